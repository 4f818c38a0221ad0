"""The items that the player can drag, and which of them is under the pointer."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import shapely

from game.app.play.session import PlaySession
from game.geometry.shapes.outline import Point
from game.geometry.vectors import unit_vector
from game.memo import last_result
from game.puzzle.dragging.board_drag import BoardDrag
from game.puzzle.dragging.board_steps import hole_pitch
from game.puzzle.dragging.drag import Drag
from game.puzzle.model.components import Laser, Optic
from game.puzzle.model.kinds.dials import dial_center, has_mounted_dial
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.state import State
from game.puzzle.rules.moves import aimables, angle_of
from game.puzzle.rules.solids import movable_solids, round_optics
from game.puzzle.rules.turns import turn_range
from game.render.camera.camera import Camera
from game.render.picture import Handle
from game.styles.solid import TABLE, bench_unit

_HOUSING = 0.25
"""The radius of a laser's body, in bench units."""
# In points.
_LASER_DIAL = 62
_KNOB_STALK = 22
_KNOB_REACH = 15
_BODY_REACH = 12


@dataclass(frozen=True)
class Draggable:
    """A laser, a pivot or a placed piece, in its current pose."""

    level: Level
    handle: Handle
    part: Laser | Optic
    at: Point
    angle: float

    @property
    def is_laser(self) -> bool:
        return isinstance(self.part, Laser)

    @property
    def is_mounted_dial(self) -> bool:
        """It can be chosen by the keys, but only `Dials` turns it."""
        return has_mounted_dial(self.part)

    @property
    def slides(self) -> bool:
        return isinstance(self.handle, int)

    @cached_property
    def turns(self) -> bool:
        return turn_range(self.part)[1] > 0 and self.part.id not in round_optics(self.level)

    def dial(self, camera: Camera) -> float:
        """The radius, on the field, of the circle that its knobs run on."""
        if self.is_laser or self.is_mounted_dial:
            return _LASER_DIAL / camera.scale
        return movable_solids(self.level)[self.part.id].footprint.reach + _KNOB_STALK / camera.scale

    def toward(self, degrees: float, distance: float) -> Point:
        x, y = unit_vector(degrees)
        return self.at[0] + x * distance, self.at[1] + y * distance

    @property
    def knob_offset(self) -> float:
        """Degrees from its angle to its first knob, which lies on its long axis."""
        return 90 if not self.is_laser and self.part.id in _upright_parts(self.level) else 0

    def knobs(self, camera: Camera) -> list[Point]:
        """An optic has one at each end, so that one is always within reach. A board has none."""
        if self.level.board or self.is_mounted_dial:
            return []
        first, radius = self.angle + self.knob_offset, self.dial(camera)
        angles = [] if not self.turns else [first] if self.is_laser else [first, first + 180]
        return [camera.to_pixel(self.toward(angle, radius)) for angle in angles]

    def distance(self, point: Point) -> float:
        """From its body, on the field."""
        gap = math.dist(point, self.at)
        if self.is_laser:
            radius = _HOUSING * bench_unit(self.level.size)
            gap = max(math.dist(point, self.toward(self.angle, -radius)) - radius, 0)
        if solid := movable_solids(self.level).get(self.part.id):
            gap = min(gap, float(solid.posed(self.at, self.angle).shape.distance(shapely.Point(point))))
        return gap

    def poses(self) -> list["Draggable"]:
        """Where it can be picked: in both poses, if a switch moves it."""
        if self.is_mounted_dial:
            return []
        if not self.part.move:
            return [self]
        at, angle = self.part.second_pose(self.angle)
        return [replace(self, at=self.part.at), replace(self, at=at, angle=angle)]

    def take(self, state: State) -> Drag:
        kind = BoardDrag if self.level.board else Drag
        if isinstance(self.handle, int):
            return kind.of_piece(self.level, state, self.handle)
        return kind.of_aim(self.level, state, self.handle)


class Hit(NamedTuple):
    item: Draggable
    on_knob: bool

    @property
    def turning(self) -> bool:
        return self.on_knob or not self.item.slides


def draggables(session: PlaySession) -> list[Draggable]:
    parts = aimables(session.level)
    return _draggables(
        session.level, session.state, {name: _center(session, parts[name]) for name in session.turnables}
    )


@last_result
def _draggables(level: Level, state: State, centers: dict[str, Point]) -> list[Draggable]:
    pieces = {piece.id: piece for piece in level.pieces}
    return [
        Draggable(level, name, aimables(level)[name], at, angle_of(level, state, name)) for name, at in centers.items()
    ] + [
        Draggable(level, index, pieces[placed.piece], placed.at, placed.angle)
        for index, placed in enumerate(state.placed)
    ]


@per_level
def _upright_parts(level: Level) -> set[str]:
    """Those whose long axis is their own y."""
    bounds = {name: solid.footprint.shape.bounds for name, solid in movable_solids(level).items()}
    return {name for name, (left, bottom, right, top) in bounds.items() if top - bottom > 1.2 * (right - left)}


def _keeps_aim(part: Laser | Optic) -> bool:
    """Whether it has a second pose, in which the player's aim holds too."""
    return part.move is not None and part.move.angle is None


def _center(session: PlaySession, part: Laser | Optic) -> Point:
    """Where it is aimed from: where it now stands, unless its second pose ignores the aim."""
    if has_mounted_dial(part):
        return dial_center(part, part.at, part.angle)
    is_moved = _keeps_aim(part) and not session.concealed and part.is_moved(session.playback.frame.on)
    return part.second_pose(0)[0] if is_moved else part.at


def on_table(camera: Camera, pixel: Point) -> Point:
    """The point of the table under a pixel. Holes lie there, a little below the light."""
    x, y = camera.to_pixel(camera.to_field(pixel), TABLE)
    return camera.to_field((2 * pixel[0] - x, 2 * pixel[1] - y))


def selected_draggable(session: PlaySession) -> Draggable | None:
    return next((item for item in draggables(session) if item.handle == session.selected), None)


def pick(session: PlaySession, camera: Camera, pixel: Point) -> Hit | None:
    """The nearest body or knob within reach. The selected item's knobs take priority."""
    point, foot = camera.to_field(pixel), on_table(camera, pixel)
    near: list[tuple[float, Hit]] = []
    for item in draggables(session):
        for pose in item.poses():
            gap = pose.distance(point) * camera.scale
            if gap <= _BODY_REACH or (item.level.board and math.dist(foot, pose.at) < hole_pitch(item.level) / 2):
                near.append((gap, Hit(pose if _keeps_aim(item.part) else item, on_knob=False)))
        if (gap := min((math.dist(pixel, knob) for knob in item.knobs(camera)), default=math.inf)) <= _KNOB_REACH:
            near.append((gap - _KNOB_REACH / 2 * (item.handle == session.selected), Hit(item, on_knob=True)))
    return min(near, key=lambda entry: entry[0])[1] if near else None
