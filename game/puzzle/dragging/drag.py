"""A drag of a piece, pivot or laser. It is not part of the state: it ends in one move, or in none.

Each pointer position is snapped to the grid (`snap_grid`), approached until something is in the way (`collision`), and
then snapped onto a nearby face (`snap_flush`, `snap_curves`).
"""

import functools
import math
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple, Self

from game.geometry.shapes.outline import Point
from game.puzzle.dragging.collision import Surroundings
from game.puzzle.dragging.rail import Rail
from game.puzzle.dragging.snap_curves import seat_curves
from game.puzzle.dragging.snap_flush import lay_flush
from game.puzzle.dragging.snap_grid import (
    ANGLE_STEP,
    FINE_ANGLE_STEP,
    FINE_GRID_STEP,
    GRID_STEP,
    grid_unit,
    snap_angle,
    snap_point,
)
from game.puzzle.model.bodies import components
from game.puzzle.model.components import Component
from game.puzzle.model.fields import MAX_COORDINATE
from game.puzzle.model.level import Level
from game.puzzle.model.state import Placement, State
from game.puzzle.rules.legality import nearest_allowed
from game.puzzle.rules.moves import Aim, Move, MoveError, Place, Shift, aimables, angle_of, tray_left
from game.puzzle.rules.solids import Solid, movable_solids, posed_pieces, posed_pivots
from game.puzzle.rules.turns import clamp_turn, may_turn_to, shortest_turn

_LIFT_DISTANCE = 1 / 16
"""How far the pointer gets ahead of a blocked piece before the piece lifts, as a share of the field's size."""
_LIFT_ANGLE = 30


class _Snapping(NamedTuple):
    grid: float
    angle: float
    flush_steps: float
    """The gap across which a parallel face snaps flush, in grid steps."""
    flush_angle: float
    """The degrees through which a piece that is pressed against a face turns to lie on it."""


_COARSE = _Snapping(GRID_STEP, ANGLE_STEP, flush_steps=0.4, flush_angle=10)
_FINE = _Snapping(FINE_GRID_STEP, FINE_ANGLE_STEP, flush_steps=0.6, flush_angle=1)


class Drag:
    """Follows the pointer as far as the rules allow. Make one with `of_piece`, `from_tray` or `of_aim`."""

    def __init__(self, level: Level, state: State, part: Component, index: int | None) -> None:
        self.level, self.part, self._before = level, part, state
        self.index = index
        """The piece's place in `state.placed`; None for a laser or a pivot."""
        self.objection: str | None = None
        """Why it cannot be dropped where it is, such as "overlaps the wall"."""
        self.contact: Point | None = None
        """Where it is stopped by something solid."""
        self.flush: tuple[Point, ...] | None = None
        """The stretch along which it lies flush."""

        self._is_new = index == len(state.placed)
        self.axis = None if index is None or self._is_new else state.placed[index].axis
        """Where a piece's dial is turned to."""
        self.at: Point = part.at
        self.angle: float
        if index is None:
            self.angle = angle_of(level, state, part.id)
        elif self._is_new:
            self.angle, self.objection = movable_solids(level)[part.id].angle, "is still in the tray"
        else:
            self.at, self.angle = state.placed[index].at, state.placed[index].angle
        self._start = self._goal = self.at, self.angle
        self._has_slid = False
        self._state_with = functools.lru_cache(1)(self._make_state)
        if part.id in movable_solids(level):
            solid = movable_solids(level)[part.id].posed(self.at, self.angle)
            others = [pivot for pivot in posed_pivots(level, state) if pivot.part is not part]
            others += [piece for number, piece in enumerate(posed_pieces(level, state)) if number != index]
            self._solid, self._around = solid, Surroundings(level, solid, others)
            self._last_legal = None if self._is_new else solid

    @classmethod
    def of_piece(cls, level: Level, state: State, index: int) -> Self:
        """Pick up one of `state.placed`."""
        return cls(level, state, components(level)[state.placed[index].piece], index)

    @classmethod
    def from_tray(cls, level: Level, state: State, piece: str) -> Self:
        """Take a piece out of the tray; raises `MoveError` if none is left."""
        if tray_left(level, state).get(piece, 0) <= 0:
            raise MoveError(f"the tray holds no more of {piece!r}")
        return cls(level, state, components(level)[piece], len(state.placed))

    @classmethod
    def of_aim(cls, level: Level, state: State, name: str) -> Self:
        """Take hold of a laser or a pivot."""
        return cls(level, state, aimables(level)[name], None)

    @property
    def state(self) -> State:
        """The position to draw and to trace. It is legal unless there is an `objection`."""
        return self._state_with(self.at, self.angle, self.axis)

    def _make_state(self, at: Point, angle: float, axis: float | None) -> State:
        if self.index is None:
            return replace(self._before, aims={**self._before.aims, self.part.id: angle})
        placed, held = self._before.placed, Placement(piece=self.part.id, at=at, angle=angle, axis=axis)
        return replace(self._before, placed=(*placed[: self.index], held, *placed[self.index + 1 :]))

    def slide_to(self, at: Point, *, fine: bool = False, lift: bool = False) -> None:
        """Bring a piece's origin towards a point, which is snapped here. With `lift` nothing stops it on the way."""
        if self.index is None or not math.isfinite(at[0] + at[1]):
            return
        snapping, scale = _FINE if fine else _COARSE, max(self.level.size)
        # Far off the field nothing shows, and a position must stay within the limit on coordinates.
        x, y = (min(max(value, -scale), 2 * scale, MAX_COORDINATE) for value in at)
        step = snapping.grid * grid_unit(scale)
        snapped = snap_point((x, y), step)
        if self.part.rail:
            self._slide_on_rail(nearest_allowed(self.level, self.part.id, snapped), lift)
            return
        allowed = nearest_allowed(self.level, self.part.id, snapped)
        self._goal = allowed if math.dist(allowed, snapped) <= _LIFT_DISTANCE * scale / 2 else snapped, self._goal[1]
        self._has_slid = True
        self._follow(snapping, lift)
        if self.objection and (free := self._free_point_around((x, y), step)):
            self._goal = free, self._goal[1]
            self._follow(snapping, lift=True)
        elif self._is_stuck_on_corner and (free := self._free_point_around((x, y), step)):
            shown = self._jump_into_socket(self._solid.posed(free, self._goal[1]), snapping) or self
            self.at, self.angle = shown.at, shown.angle

    def turn_to(self, degrees: float, *, fine: bool = False, lift: bool = False) -> None:
        """Turn it towards an angle, which is snapped and kept in its range here."""
        if not math.isfinite(degrees):
            return
        snapping = _FINE if fine else _COARSE
        self._goal = self._goal[0], clamp_turn(self.part, snap_angle(degrees, snapping.angle))
        if self.part.id not in movable_solids(self.level) or (self._is_new and not self._has_slid):
            self.angle = self._goal[1]
        else:
            self._follow(snapping, lift)

    def step_to(self, degrees: float, way: int, *, fine: bool = False) -> str | None:
        """`turn_to`, for one step anticlockwise or with -1 clockwise. Returns why nothing happened, if it is blocked.

        What is seated so tightly that it can turn neither way goes on to its next fit.
        """
        before = self.angle
        self.turn_to(degrees, fine=fine)
        has_turned = abs(shortest_turn(before, self.angle)) > FINE_ANGLE_STEP / 4
        if has_turned or self.objection or self.part.id not in movable_solids(self.level):
            return None
        if not may_turn_to(self.part, self.angle + way * FINE_ANGLE_STEP):
            return None
        here = self._solid.posed(self.at, self.angle)
        ahead, behind = (
            self._around.objection(here.posed(here.at, here.angle + side * ANGLE_STEP)) for side in (way, -way)
        )
        if not (ahead and behind):
            return f"Turned that way, it {ahead}." if ahead else None
        if not (fit := self._next_fit(here, way)):
            return "There is no room to turn it here."
        self._last_legal, self.contact = fit, None
        self.at, self.angle = self._goal = fit.at, fit.angle
        return None

    def drop(self) -> Move | None:
        """The move that letting go makes. None if nothing has changed, or if the place is illegal: it then returns."""
        if self.objection or (not self._is_new and (self.at, self.angle) == self._start):
            return None
        if self.index is None:
            return Aim(self.part.id, self.angle)
        return Place(self.part.id, self.at, self.angle) if self._is_new else Shift(self.index, self.at, self.angle)

    def _next_fit(self, seated: Solid, way: int) -> Solid | None:
        """The next angle in its range at which it lies flush, or else the next at which it has room."""
        angles = (snap_angle(seated.angle + way * step * ANGLE_STEP) for step in range(1, round(360 / ANGLE_STEP)))
        poses = [seated.posed(seated.at, angle) for angle in takewhile(lambda a: may_turn_to(self.part, a), angles)]
        for pose in poses:
            fit = self._snap_flush(pose, _COARSE, ANGLE_STEP / 2)
            if fit and abs(shortest_turn(seated.angle, fit.angle)) > ANGLE_STEP / 2:
                return fit
        self.flush = None
        return next((pose for pose in poses if not self._around.objection(pose)), None)

    def _slide_on_rail(self, at: Point, lift: bool) -> None:
        """It stays on the rail, and hops over what stops it only once the hand is well ahead, at a free place."""
        rail, start = Rail(self.part.rail or (), self._around), self._last_legal
        goal = self._solid.posed(at, self._goal[1] if start is None else start.angle)
        shown, self.objection = goal, self._around.objection(goal)
        if start is None:
            shown = rail.nearest_free(goal) or goal
        elif not lift:
            reached = rail.slide(start, at)
            if self.objection or math.dist(reached.at, at) <= _LIFT_DISTANCE * self._around.scale:
                shown = reached
        self.objection = self._around.objection(shown)
        self.contact = self.flush = None
        self.at, self.angle = self._goal = shown.at, shown.angle
        self._has_slid = self._is_new
        if not self.objection:
            self._last_legal = shown

    def _follow(self, snapping: _Snapping, lift: bool) -> None:
        around, goal = self._around, self._solid.posed(*self._goal)
        self.contact = self.flush = self.objection = None
        if self._last_legal and not lift:
            reached, contact = around.approach(self._last_legal, goal, slides=self.index is not None)
            if may_turn_to(self.part, reached.angle) and not around.objection(reached):
                self._last_legal, self.contact = reached, contact
        if (
            self._last_legal
            and not lift
            and _is_near(self._last_legal, goal, _LIFT_DISTANCE * around.scale, _LIFT_ANGLE)
        ):
            shown = self._close_gap(self._last_legal, goal, snapping)
            shown = self._jump_into_socket(goal, snapping) or shown
        else:
            shown = self._teleport(goal, snapping)
        # Laying a flush piece flush again may change its last bits, and that is no move.
        is_unmoved = _is_near(shown, self._solid, 2.0**-50 * around.scale, 1e-12)
        self.at, self.angle = self._start if is_unmoved else (shown.at, shown.angle)

    def _free_point_around(self, at: Point, step: float) -> Point | None:
        """The nearest corner of the grid's cell at which the piece fits, so that a tight place is easy to hit."""
        corners = [snap_point((at[0] + x * step, at[1] + y * step), step) for x in (-0.5, 0.5) for y in (-0.5, 0.5)]
        corners.sort(key=lambda corner: math.dist(corner, at))
        return next((c for c in corners if not self._around.objection(self._solid.posed(c, self._goal[1]))), None)

    def _teleport(self, goal: Solid, snapping: _Snapping) -> Solid:
        """Go straight to the goal, past any obstacle. If it is illegal there, `objection` says why."""
        moved = (self._has_slid and self._snap_flush(goal, snapping, snapping.angle / 2)) or goal
        self.contact, self.objection = None, self._around.objection(moved)
        if not self.objection:
            self._last_legal = moved
        return moved

    def _close_gap(self, reached: Solid, goal: Solid, snapping: _Snapping) -> Solid:
        """A sweep stops one skin short. Close that gap if the piece snaps flush, or if the goal itself touches."""
        has_arrived = self._within_tolerance(reached, goal)
        if has_arrived and not self._around.objection(goal):
            # A piece that only turns is not drawn flush until it is stopped, or it could not turn past a nearby face.
            return (
                self._has_slid and self._snap_flush(self._round_off(reached, goal), snapping, snapping.angle / 2)
            ) or goal
        reached = self._round_off(reached, goal)
        slant = snapping.flush_angle if self._has_slid and not has_arrived else snapping.angle / 2
        return self._snap_flush(reached, snapping, slant) or reached

    def _jump_into_socket(self, goal: Solid, snapping: _Snapping) -> Solid | None:
        """If it is stuck on a corner, jump to a flush fit at the goal: a sweep cannot enter so tight a socket."""
        if not self._is_stuck_on_corner or not (seated := self._snap_flush(goal, snapping, snapping.angle / 2)):
            return None
        self._last_legal, self.contact = seated, None
        return seated

    def _round_off(self, reached: Solid, goal: Solid) -> Solid:
        """Remove a sweep's tiny offsets: back to the start if it barely moved, else onto the grid along a wall."""
        if not self._is_new and self._within_tolerance(reached, self._solid):
            return self._solid
        x, y = (
            asked if abs(got - asked) < self._tolerance else got for got, asked in zip(reached.at, goal.at, strict=True)
        )
        rounded = reached.posed((x, y), reached.angle)
        return reached if self._around.objection(rounded) else rounded

    @property
    def _is_stuck_on_corner(self) -> bool:
        return bool(self.contact and not self.flush)

    @property
    def _tolerance(self) -> float:
        return 4 * self._around.skin

    def _within_tolerance(self, one: Solid, other: Solid) -> bool:
        return _is_near(one, other, self._tolerance, math.degrees(self._tolerance / one.footprint.reach))

    def _snap_flush(self, solid: Solid, snapping: _Snapping, slant: float) -> Solid | None:
        reach = snapping.flush_steps * snapping.grid * grid_unit(self._around.scale)
        if self.index is None:
            return None
        if not (flush := seat_curves(self._around, solid, reach) or lay_flush(self._around, solid, reach, slant)):
            return None
        self.flush = flush.seam
        return flush.solid


def _is_near(one: Solid, other: Solid, distance: float, degrees: float) -> bool:
    return math.dist(one.at, other.at) <= distance and abs(shortest_turn(one.angle, other.angle)) <= degrees
