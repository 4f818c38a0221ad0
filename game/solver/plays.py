"""Encodes plays as rows of numbers, so that thousands can be made and traced in one batch."""

from functools import cached_property

import numpy as np
import shapely
from numpy.random import Generator

from game.geometry.shapes.outline import Flags, Floats, Indices
from game.puzzle.dragging.snap_grid import ANGLE_STEP, GRID_STEP, grid_unit
from game.puzzle.model.bodies import local_shapes, mounted_dials
from game.puzzle.model.components import Component, Optic
from game.puzzle.model.kinds.dials import HALF_TURN, has_dial, has_mounted_dial, reduced
from game.puzzle.model.level import Level
from game.puzzle.model.state import Placement, State
from game.puzzle.rules.dials import SNAP_STEP, dial_stops, stored_axis
from game.puzzle.rules.holes import board_angles
from game.puzzle.rules.legality import allowed_area, holes_for, legal
from game.puzzle.rules.moves import MoveError, aimables, checked_state, solution_state
from game.puzzle.rules.turns import turn_range
from game.puzzle.rules.verdict import wins
from game.puzzle.simulate.batch import Outcomes, trace_batch, trace_power

# Slots for one kind of piece. A tray's count can be huge, so it is capped to keep rows short.
_MOST_COPIES = 12


class PlaySpace:
    """A level's search space. A row has an aim for each of `aimables`, then x, y and angle for each slot.

    A slot is one copy of a piece, and holds NaN while that copy is in the tray. Last come the axes of the slots
    that have a dial, which are never NaN.
    """

    def __init__(self, level: Level) -> None:
        self.level = level
        aimed = list(aimables(level).values())
        self.aimed = [part.id for part in aimed]
        self.slots = [piece for piece in level.pieces for _ in range(min(piece.tray, _MOST_COPIES))]
        self.slot_ids = [piece.id for piece in self.slots]
        aims = [reduced(part.own_axis) if has_mounted_dial(part) else part.opening_angle for part in aimed]
        dialled = {slot: piece for slot, piece in enumerate(self.slots) if has_dial(piece)}
        self.axis_columns = {slot: column for column, slot in enumerate(dialled, len(aims) + 3 * len(self.slots))}
        """By slot, for the pieces that have a dial."""
        self.dials = dict(enumerate(mounted_dials(level), len(aims) - len(mounted_dials(level))))
        """By column, the part whose axis it holds."""
        self.dials |= {self.axis_columns[slot]: piece for slot, piece in dialled.items()}
        axes = [reduced(piece.own_axis) for piece in dialled.values()]
        self.opening = np.array(aims + [np.nan] * 3 * len(self.slots) + axes, dtype=float)
        ranges = [(0, HALF_TURN) if has_mounted_dial(part) else turn_range(part) for part in aimed]
        for piece in self.slots:
            ranges += [(0, level.size[0]), (0, level.size[1]), turn_range(piece)]
        self.low, self.span = np.array(ranges + [(0, HALF_TURN)] * len(axes), dtype=float).reshape(-1, 2).T
        self.is_angle = np.array([True] * len(aims) + [False, False, True] * len(self.slots) + [True] * len(axes), bool)
        self.steps = np.where(self.is_angle, ANGLE_STEP, GRID_STEP * grid_unit(max(level.size)))
        self._periods = np.full(len(self.opening), 360.0)
        self.steps[list(self.dials)], self._periods[list(self.dials)] = SNAP_STEP, HALF_TURN
        # A range of one angle is still a choice, if the part opens at another.
        self.controls = [column for column, aim in enumerate(aims) if self.span[column] or self.low[column] != aim]
        """The columns of the lasers, pivots and mounted dials that turn."""
        self.board_steps: dict[int, Floats] = {}
        """The angles that a column may have: every column of angles on a board, and dials with steps anywhere."""
        if board := level.board:
            turning = zip(np.flatnonzero(self.is_angle).tolist(), (*aimed, *self.slots), strict=False)
            self.board_steps = {column: np.array(board_angles(board, part)) for column, part in turning}
        for column, dial in self.dials.items():
            if stops := dial_stops(level, dial):
                self.board_steps[column] = np.array(stops)
        if level.board:
            self.controls = [column for column in self.controls if len(self.board_steps[column]) > 1]

    @cached_property
    def board_poses(self) -> dict[str, Floats]:
        """By piece, all values of `all_columns` that the board allows. A solid may still be in the way."""
        poses = {}
        for slot in self.spare(self.opening):
            found = holes_for(self.level, self.slot_ids[slot])
            for angles in (self.board_steps[column] for column in self.all_columns(slot)[2:]):
                found = np.c_[np.repeat(found, len(angles), axis=0), np.tile(angles, len(found))]
            poses[self.slot_ids[slot]] = found
        return poses

    @property
    def has_single_aim(self) -> bool:
        """Whether one laser, pivot or free dial is all that the player moves."""
        return not self.slots and len(self.controls) == 1 and not self.dials.keys() & self.board_steps.keys()

    def poses(self, rows: Floats) -> Floats:
        """A view of the rows' slots, as (..., slot, 3)."""
        first = len(self.aimed)
        return rows[..., first : first + 3 * len(self.slots)].reshape(*rows.shape[:-1], len(self.slots), 3)

    def columns(self, slot: int) -> Indices:
        return len(self.aimed) + 3 * slot + np.arange(3)

    def all_columns(self, slot: int) -> Indices:
        """x, y and angle, and the axis if it has a dial."""
        return np.array([*self.columns(slot), *([self.axis_columns[slot]] if slot in self.axis_columns else [])])

    def pin(self, slot: int, row: Floats) -> None:
        """Shrinks a slot's ranges to its pose in the row, so that the piece cannot move. Its dial can."""
        columns = self.columns(slot)
        self.low[columns], self.span[columns] = row[columns], 0

    def is_made_of(self, slot: int, *kinds: type[Optic]) -> bool:
        """Whether the slot's piece, or an optic that is part of it, is of one of the kinds."""
        return any(isinstance(optic, kinds) for optic, _ in local_shapes(self.level)[self.slot_ids[slot]])

    def placed(self, row: Floats) -> Indices:
        return np.flatnonzero(~np.isnan(self.poses(row)[:, 0]))

    def spare(self, row: Floats) -> list[int]:
        """For each kind of piece that is still in the tray, one empty slot."""
        empty = np.flatnonzero(np.isnan(self.poses(row)[:, 0])).tolist()
        return list({self.slot_ids[slot]: slot for slot in reversed(empty)}.values())

    def adjustable(self, row: Floats) -> Indices:
        """The columns that can be changed without touching the tray."""
        is_free = (self.span > 0) & ~np.isnan(row)
        for slot, column in self.axis_columns.items():
            is_free[column] = not np.isnan(row[self.columns(slot)[0]])
        return np.flatnonzero(is_free)

    def within_range(self, rows: Floats) -> Floats:
        """Each number clamped to its column's range. Angles wrap first."""
        middle, period = self.low + self.span / 2, self._periods
        unwound = np.where(self.is_angle, rows - period * np.floor((rows - middle + period / 2) / period), rows)
        return np.asarray(unwound.clip(self.low, self.low + self.span))

    def snapped(self, rows: Floats) -> Floats:
        return self.within_range(np.round(rows / self.steps) * self.steps)

    def constrained(self, rows: Floats) -> Floats:
        """The rows with each piece at the nearest point of its rail, and on a board in holes and on steps."""
        if not (self.level.board or self.board_steps or any(piece.rail for piece in self.slots)):
            return rows
        rows = rows.copy()
        for slot, piece in enumerate(self.slots):
            x, y, _ = self.columns(slot)
            placed = np.flatnonzero(~np.isnan(rows[:, x]))
            if self.span[x] and len(placed):
                rows[placed, x : y + 1] = _nearest_places(self.level, piece, rows[placed, x : y + 1])
        for column, steps in self.board_steps.items():
            if self.span[column]:
                half = self._periods[column] / 2
                nearest = steps[np.abs((rows[:, column, None] - steps + half) % (2 * half) - half).argmin(axis=1)]
                rows[:, column] = np.where(np.isnan(rows[:, column]), np.nan, nearest)
        return rows

    def with_random_aims(self, row: Floats, count: int, rng: Generator) -> Floats:
        turned = self.controls
        if self.level.board:
            aims = [rng.choice(self.board_steps[column], count) for column in turned]
            return varied(row, turned, np.reshape(aims, (len(turned), count)).T)
        rows = varied(row, turned, self.low[turned] + self.span[turned] * rng.random((count, len(turned))))
        return self.constrained(rows) if self.board_steps else rows

    def with_random_axis(self, rows: Floats, slot: int, rng: Generator) -> Floats:
        """Turns the slot's dial, if it has one, in place. Half the axes are multiples of 22.5°, which often win."""
        if slot in self.axis_columns:
            axes = HALF_TURN * rng.random(len(rows))
            rows[:, self.axis_columns[slot]] = np.where(rng.random(len(rows)) < 0.5, axes - axes % 22.5, axes)
        return rows

    def in_zones(self, rows: Floats) -> Flags:
        """A cheap part of legality: whether every placed piece's origin is on its rail, or in a zone that takes it."""
        x, y = self.poses(rows)[..., 0], self.poses(rows)[..., 1]
        areas = np.array([allowed_area(self.level, piece) for piece in self.slot_ids], dtype=object)
        return np.asarray((np.isnan(x) | shapely.intersects_xy(areas, x, y)).all(axis=1))

    def legal(self, rows: Floats) -> Flags:
        """Which rows the rules allow. This is much slower than tracing them, so filter the rows first."""
        if not len(rows) or not (self.slots or self.level.pivots):
            return np.ones(len(rows), dtype=bool)
        used = np.flatnonzero(~np.isnan(self.poses(rows)[:, :, 0]).all(axis=0))
        pieces = [self.slot_ids[slot] for slot in used]
        return legal(self.level, pieces, self.poses(rows)[:, used], rows[:, : len(self.aimed)])

    def trace(self, rows: Floats, level: Level | None = None) -> Outcomes:
        """Runs the rows, legal or not, in the level or in a variant of it."""
        poses = self.poses(rows)
        if self.axis_columns:
            poses = np.dstack([poses, np.full(poses.shape[:2], np.nan)])
            poses[:, list(self.axis_columns), 3] = rows[:, list(self.axis_columns.values())]
        return trace_batch(level or self.level, self.slot_ids, rows[:, : len(self.aimed)], poses)

    def judge(self, rows: Floats) -> tuple[Flags, Flags]:
        """Which rows would win, legal or not, and which were traced to the end. An aborted trace is no win."""
        power = self.trace(rows).power
        return wins(self.level, power), np.asarray(~np.isnan(power).any(axis=1))

    def win(self, rows: Floats) -> Flags:
        return self.judge(rows)[0]

    def legal_wins(self, rows: Floats) -> Flags:
        won = self.win(rows)
        won[won] = self.legal(rows[won])
        return won

    def describe(self, row: Floats, slot: int) -> str:
        x, y, _ = self.poses(row)[slot]
        return f"{self.slot_ids[slot]} at [{x:g}, {y:g}]"

    def state(self, row: Floats) -> State:
        poses = self.poses(row).tolist()
        axes = {k: stored_axis(self.dials[column], float(row[column])) for k, column in self.axis_columns.items()}
        return State(
            {self.aimed[column]: float(row[column]) for column in self.controls},
            tuple(
                Placement(piece=self.slot_ids[k], at=poses[k][:2], angle=poses[k][2], axis=axes.get(k))
                for k in self.placed(row).tolist()
            ),
        )

    def row(self, state: State) -> Floats:
        row = self.opening.copy()
        for name, degrees in state.aims.items():
            row[self.aimed.index(name)] = degrees
        for placed in state.placed:
            for slot in self.spare(row):
                if self.slot_ids[slot] == placed.piece:
                    row[self.columns(slot)] = (*placed.at, placed.angle)
                    if placed.axis is not None:
                        row[self.axis_columns[slot]] = placed.axis
        return row


def _nearest_places(level: Level, piece: Component, points: Floats) -> Floats:
    if level.board and len(holes := holes_for(level, piece.id)):
        return np.asarray(holes[np.abs((points @ [1, 1j])[:, None] - holes @ [1, 1j]).argmin(axis=1)])
    if piece.rail:
        rail = shapely.LineString(piece.rail)
        along = shapely.line_locate_point(rail, shapely.points(points))
        return shapely.get_coordinates(shapely.line_interpolate_point(rail, along))
    return points


def varied(row: Floats, columns: int | list[int] | Indices, values: Floats) -> Floats:
    """A copy of the row for each of the values, which is put in these columns."""
    rows = np.tile(row, (len(values), 1))
    rows[:, columns] = values
    return rows


def is_win(level: Level, play: State) -> bool | None:
    """Whether a play is legal and wins. None if its trace was aborted."""
    try:
        power = trace_power(level, checked_state(level, play.aims, play.placed))
    except MoveError:
        return False
    return None if np.isnan(power).any() else bool(wins(level, power[None])[0])


def stored_win(level: Level) -> State | None:
    """The level's [solution], if it is legal and wins."""
    try:
        stored = solution_state(level)
    except MoveError:
        return None
    return stored if is_win(level, stored) else None


def piece_par(level: Level) -> int | None:
    """In a prediction level par counts shots, so there the stored solution sets the number of pieces."""
    if level.par is not None and not level.prediction:
        return level.par
    return len(level.solution.place) if level.solution else None
