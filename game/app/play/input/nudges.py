"""Moves and turns the selection in steps, by keys and the wheel."""

import math
from contextlib import suppress

import numpy as np

from game.app.play.input.picking import Draggable
from game.app.play.session import PlaySession
from game.geometry.shapes.outline import Point
from game.puzzle.dragging.drag import Drag
from game.puzzle.dragging.snap_grid import ANGLE_STEP, FINE_ANGLE_STEP, FINE_GRID_STEP, GRID_STEP, grid_unit, snap_point
from game.puzzle.model.bodies import components
from game.puzzle.model.level import Level
from game.puzzle.rules.legality import allowed_area, legal, nearest_allowed
from game.puzzle.rules.moves import MoveError, Place, tray_left
from game.puzzle.rules.turns import clamp_turn, shortest_turn

RUN_SECONDS = 0.8
"""Steps that follow each other within this time are one move."""
_SPOTS_ACROSS = 33


class Nudges:
    """A run of steps is one drag, so a piece can be walked through a wall, and is undone as one move."""

    def __init__(self, session: PlaySession) -> None:
        self.session = session
        self._drag: Drag | None = None
        self._run: object = None
        self._way: object = None
        self._at: Point = (0, 0)
        self._angle = 0.0
        self._merge = False

    @property
    def is_turning(self) -> bool:
        """Whether a turn is under way, which continues even if the item has rotated away from the pointer."""
        return self._run == (self.session.selected, "turn") and self.session.still_for < RUN_SECONDS

    def turn(self, item: Draggable, way: int, fine: bool) -> None:
        """One step anticlockwise, or with -1 clockwise."""
        if not item.turns:
            return
        drag = self._continue_drag(item, "turn", way)
        self._angle = clamp_turn(item.part, next_step(self._angle, way, FINE_ANGLE_STEP if fine else ANGLE_STEP))
        before = drag.angle
        self.session.step_turn(drag, self._angle, way, fine)
        if abs(shortest_turn(before, drag.angle)) > ANGLE_STEP:  # The steps go on from a fit that it has jumped to.
            self._angle = drag.angle
        self._commit(drag, item)

    def slide(self, item: Draggable, way: tuple[int, int], fine: bool) -> None:
        drag, (width, height) = self._continue_drag(item, "slide", way), item.level.size
        step = (FINE_GRID_STEP if fine else GRID_STEP) * grid_unit(max(width, height))
        x, y = next_step(self._at[0], way[0], step), next_step(self._at[1], way[1], step)
        self._at = min(max(x, 0), width), min(max(y, 0), height)
        with self.session.tracking(drag):
            drag.slide_to(self._at, fine=fine)
        self._commit(drag, item)

    def end(self) -> None:
        if self._drag and self.session.drag is self._drag:
            self.session.end_drag()
        self._drag = self._run = self._way = None

    def _continue_drag(self, item: Draggable, kind: str, way: object) -> Drag:
        session = self.session
        continues = self._run == (item.handle, kind) and (session.drag or session.still_for < RUN_SECONDS)
        if not (continues and self._drag):
            self.end()
            self._drag, self._run, self._merge = item.take(session.state), (item.handle, kind), False
        if way != self._way:
            self._at, self._angle, self._way = self._drag.at, self._drag.angle, way
        return self._drag

    def _commit(self, drag: Drag, item: Draggable) -> None:
        """Each step to a legal place is a move. While the piece overlaps something, the drag stays open."""
        session = self.session
        session.drag = drag if drag.objection else None
        if move := drag.drop():
            session.do(move, merge=self._merge)
            self._drag, self._merge = item.take(session.state), True


def place_somewhere(session: PlaySession, piece: str) -> None:
    """Take a piece from the tray to the free spot nearest the middle of the allowed area."""
    level = session.level
    if tray_left(level, session.state)[piece]:
        angle = next(each.opening_angle for each in level.pieces if each.id == piece)
        for spot in _free_spots(level, piece, angle):
            with suppress(MoveError):
                session.do(Place(piece, spot, angle))
                session.selected = len(session.state.placed) - 1
                session.cue("place")
                return
    session.refuse("There is no room for that piece.")


def _free_spots(level: Level, piece: str, angle: float) -> list[Point]:
    """Grid points clear of the scenery, nearest to the middle first."""
    area = allowed_area(level, piece)
    if area.is_empty:
        return []
    left, bottom, right, top = area.bounds
    inside = area.representative_point()
    middle = inside.x, inside.y
    grid = [(x, y) for x in np.linspace(left, right, _SPOTS_ACROSS) for y in np.linspace(bottom, top, _SPOTS_ACROSS)]
    step = GRID_STEP * grid_unit(max(level.size))
    spots = sorted({snap_point(spot, step) for spot in [middle, *grid]}, key=lambda spot: math.dist(spot, middle))
    if components(level)[piece].rail:
        spots = list(dict.fromkeys(nearest_allowed(level, piece, spot) for spot in spots))
    spots.append(middle)  # A small zone may hold no point of the grid.
    free = legal(level, [piece], np.array([[(*spot, angle)] for spot in spots]))
    return [spot for spot, is_free in zip(spots, free, strict=True) if is_free]


def next_step(value: float, way: int, step: float) -> float:
    """The next multiple of `step` in that direction."""
    if not way:
        return value
    steps = round(value / step, 6)
    return (math.floor(steps) + 1 if way > 0 else math.ceil(steps) - 1) * step
