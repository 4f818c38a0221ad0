"""A drag on a board. A piece is lifted over everything, and shows in the nearest hole that takes it."""

import functools
import math
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.shapes.outline import Point
from game.puzzle.dragging.board_steps import hole_pitch, next_angles
from game.puzzle.dragging.drag import Drag
from game.puzzle.model.components import Component
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.state import State
from game.puzzle.rules.holes import nearest_step
from game.puzzle.rules.legality import holes_for, objection
from game.puzzle.rules.moves import Aim, Move, Place, Remove, Shift, Swap, apply
from game.puzzle.rules.solids import movable_solids, posed_pieces, posed_pivots
from game.puzzle.rules.turns import clamp_turn, may_turn_to

_MOST_HOLES = 12
_MOST_ANGLES = 24
"""How many holes near the hand are tried, and how many other angles in each."""
_LEAST_MARGIN = 1 / 32
"""Of the board beyond its outer holes, as a share of the field's size."""


class _Landing(NamedTuple):
    at: Point
    angle: float
    moves: tuple[Move, ...]
    state: State


def arrival_angle(state: State, piece: Component) -> float:
    """A piece comes from the tray turned like the last of its kind that was put on the board."""
    return next((each.angle for each in reversed(state.placed) if each.piece == piece.id), piece.opening_angle)


class BoardDrag(Drag):
    """While the piece has no hole, it is not in `state`, and `index` is None."""

    def __init__(self, level: Level, state: State, part: Component, index: int | None) -> None:
        super().__init__(level, state, part, index)
        if self._is_new:
            self.angle = arrival_angle(state, part)
        self.hand = self.at
        self.is_off_board = self._is_new
        self.moves: tuple[Move, ...] = ()
        """What letting go does. They are undone as one."""
        self.taken = index
        """Its `index` when it was picked up."""
        self._held_angle, self._shown = self.angle, state
        self._landing = functools.cache(self._find_landing)
        self._other_angles = functools.cache(lambda angle: [*islice(next_angles(level, part, angle, 1), _MOST_ANGLES)])
        if self._is_new:
            self.index = None

    @property
    def state(self) -> State:
        return self._shown

    @property
    def replaces(self) -> bool:
        """Whether it comes from the tray, and sends another piece back there."""
        return self._is_new and len(self.moves) > 1

    @property
    def swaps_with(self) -> Point | None:
        """Its old hole, if another piece is to go there."""
        is_swap = self.moves and not (self._is_new or self.objection) and self._occupant(self.at) is not None
        return self._start[0] if is_swap else None

    def slide_to(self, at: Point, *, fine: bool = False, lift: bool = False) -> None:
        """With `fine`, only the nearest hole is tried."""
        if self.taken is None or not math.isfinite(at[0] + at[1]):
            return
        self.hand = at
        self.is_off_board = not shapely.intersects_xy(_board_area(self.level), *at)
        if self.is_off_board:
            self._lift("is off the board")
            return
        causes: list[str] = []
        for hole in self._holes_to_try()[: 1 if fine else None]:
            if causes and self._occupant(hole) is not None and not self.part.rail:
                continue  # Only a piece that is pointed at gives up its hole.
            if isinstance(landing := self._any_landing(hole), _Landing):
                self._show(landing)
                return
            causes.append(landing)
            if self._occupant(hole) is not None and not self.part.rail:
                break
        self._lift(causes[0] if causes else "has no hole to go in")

    def turn_to(self, degrees: float, *, fine: bool = False, lift: bool = False) -> None:
        """Turn it to the nearest step, if it fits there."""
        if self.level.board and math.isfinite(degrees):
            angle = nearest_step(self.level.board, self.part, clamp_turn(self.part, degrees))
            if may_turn_to(self.part, angle):
                self._turn(angle)

    def step(self, way: int, *, wraps: bool = True) -> str | None:
        """Turn it to the next step that differs and fits. Returns why it cannot, if something is in the way."""
        causes = []
        for angle in next_angles(self.level, self.part, self.angle, way, wraps=wraps):
            if (cause := self._turn(angle)) is None:
                return None
            causes.append(cause)
        return causes[0] if causes else None

    def _turn(self, angle: float) -> str | None:
        if self.objection:
            self.angle = self._held_angle = angle
        elif isinstance(landing := self._landing(self.at, angle), str):
            return landing
        else:
            self._held_angle = angle
            self._show(landing)
        return None

    def _show(self, landing: _Landing) -> None:
        self.at, self.angle, self.moves, self._shown = landing
        self.objection = None
        if self.taken is not None:
            self.index = [placed.at for placed in landing.state.placed].index(landing.at)

    def _lift(self, cause: str) -> None:
        others = tuple(placed for index, placed in enumerate(self._before.placed) if index != self.taken)
        self.at, self.angle, self.index, self.objection = self.hand, self._held_angle, None, cause
        self._shown = replace(self._before, placed=others)
        self.moves = (Remove(self.taken),) if self.is_off_board and self.taken is not None and not self._is_new else ()

    def _holes_to_try(self) -> list[Point]:
        """Nearest first: those within a pitch of the hole under the hand, or any on the piece's rail."""
        holes = holes_for(self.level, self.part.id if self.part.rail else None)
        gaps = np.hypot(*(holes - self.hand).T)
        reach = math.inf if self.part.rail else gaps.min(initial=math.inf) + 1.01 * hole_pitch(self.level)
        nearest = np.argsort(gaps, kind="stable")[:_MOST_HOLES]
        return [(x, y) for x, y in holes[nearest[gaps[nearest] <= reach]].tolist()]

    def _occupant(self, hole: Point) -> int | None:
        placed = enumerate(self._before.placed)
        return next((index for index, each in placed if each.at == hole and index != self.taken), None)

    def _any_landing(self, hole: Point) -> _Landing | str:
        """As it is held, or else turned so that it fits."""
        held = self._landing(hole, self._held_angle)
        if isinstance(held, _Landing):
            return held
        turned = (self._landing(hole, angle) for angle in self._other_angles(self._held_angle))
        return next((landing for landing in turned if isinstance(landing, _Landing)), held)

    def _find_landing(self, at: Point, angle: float) -> _Landing | str:
        """The result of letting go in this pose, or why that is not allowed."""
        other = None if self.taken is None else self._occupant(at)
        if cause := self._objection_to(at, angle, other):
            return cause
        moves = self._moves_to(at, angle, other)
        return _Landing(at, angle, moves, functools.reduce(functools.partial(apply, self.level), moves, self._before))

    def _objection_to(self, at: Point, angle: float, other: int | None) -> str | None:
        level = self.level
        if self.part.id not in movable_solids(level):
            return None
        held, pieces = movable_solids(level)[self.part.id].posed(at, angle), posed_pieces(level, self._before)
        still = [pivot for pivot in posed_pivots(level, self._before) if pivot.part is not self.part]
        still += [piece for index, piece in enumerate(pieces) if index not in (self.taken, other)]
        cause = objection(level, held, still)
        if cause or other is None or self._is_new:
            return cause
        cause = objection(level, pieces[other].posed(self._start[0], pieces[other].angle), [*still, held])
        return cause and f"cannot swap with that piece, which then {cause}"

    def _moves_to(self, at: Point, angle: float, other: int | None) -> tuple[Move, ...]:
        index, name = self.taken, self.part.id
        if (at, angle) == self._start and not self._is_new:
            return ()
        if index is None:
            return (Aim(name, angle),)
        if other is None:
            return (Place(name, at, angle) if self._is_new else Shift(index, at, angle),)
        there = self._before.placed[other]
        if self._is_new:
            is_same = (there.piece, there.angle, there.axis) == (name, angle, None)
            return () if is_same else (Remove(other), Place(name, at, angle))
        if angle == self._start[1]:
            return (Swap(index, other),)
        # It may fit there only as it has been turned, so the other piece leaves first.
        moved = Shift(index - (other < index), at, angle)
        return Remove(other), moved, Place(there.piece, self._start[0], there.angle, there.axis)


@per_level
def _board_area(level: Level) -> BaseGeometry:
    margin = max(hole_pitch(level), _LEAST_MARGIN * max(level.size))
    return shapely.MultiPoint(holes_for(level)).convex_hull.buffer(0.9 * margin, cap_style="square", join_style="mitre")
