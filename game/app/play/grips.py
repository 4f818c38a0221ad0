"""What the player can take hold of, and which of it is under the pointer."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import shapely

from game.app.play.session import Session
from game.geometry.outline import Point, heading
from game.puzzle.drag import Drag
from game.puzzle.level import Level
from game.puzzle.moves import aimables, angle_of
from game.puzzle.parts import Laser, Optic
from game.puzzle.solids import LASER_RADIUS, movable_solids
from game.puzzle.state import State
from game.puzzle.turns import turn_range
from game.render.camera import Camera
from game.render.picture import Handle

# In points.
_LASER_DIAL = 62
_KNOB_STALK = 22
_KNOB_REACH = 15
_BODY_REACH = 12


@dataclass(frozen=True)
class Grip:
    """A laser, a pivot or a placed piece, as it stands."""

    level: Level
    handle: Handle
    part: Laser | Optic
    at: Point
    angle: float

    @property
    def is_laser(self) -> bool:
        return isinstance(self.part, Laser)

    @property
    def slides(self) -> bool:
        return isinstance(self.handle, int)

    @property
    def turns(self) -> bool:
        return turn_range(self.part)[1] > 0

    def dial(self, camera: Camera) -> float:
        """The radius, on the field, of the circle that its knobs run on."""
        if self.is_laser:
            return _LASER_DIAL / camera.scale
        return movable_solids(self.level)[self.part.id].footprint.reach + _KNOB_STALK / camera.scale

    def toward(self, degrees: float, distance: float) -> Point:
        x, y = heading(degrees)
        return self.at[0] + x * distance, self.at[1] + y * distance

    def knob_angles(self) -> list[float]:
        """An optic has a knob at each end, so that one is always within reach."""
        if not self.turns:
            return []
        if self.is_laser:
            return [self.angle]
        left, bottom, right, top = movable_solids(self.level)[self.part.id].footprint.shape.bounds
        along = self.angle + 90 * (top - bottom > 1.2 * (right - left))
        return [along, along + 180]

    def knobs(self, camera: Camera) -> list[Point]:
        return [camera.to_pixel(self.toward(angle, self.dial(camera))) for angle in self.knob_angles()]

    def distance(self, point: Point) -> float:
        """From its body, on the field."""
        if self.is_laser:
            return max(math.dist(point, self.at) - 1.5 * LASER_RADIUS * max(self.level.size), 0)
        body = movable_solids(self.level)[self.part.id].posed(self.at, self.angle).shape
        return min(float(body.distance(shapely.Point(point))), math.dist(point, self.at))

    def take(self, state: State) -> Drag:
        if isinstance(self.handle, int):
            return Drag.of_piece(self.level, state, self.handle)
        return Drag.of_aim(self.level, state, self.handle)


class Hit(NamedTuple):
    grip: Grip
    on_knob: bool

    @property
    def turning(self) -> bool:
        return self.on_knob or not self.grip.slides


def grips(session: Session) -> list[Grip]:
    level, state = session.level, session.state
    fixed = [(name, aimables(level)[name]) for name in session.turnables]
    pieces = {piece.id: piece for piece in level.pieces}
    return [Grip(level, name, part, part.at, angle_of(level, state, name)) for name, part in fixed] + [
        Grip(level, index, pieces[placed.piece], placed.at, placed.angle) for index, placed in enumerate(state.placed)
    ]


def selected_grip(session: Session) -> Grip | None:
    return next((grip for grip in grips(session) if grip.handle == session.selected), None)


def pick(session: Session, camera: Camera, pixel: Point) -> Hit | None:
    """The nearest body or knob within reach. The selected thing's knobs lie on top of everything."""
    point = camera.to_field(pixel)
    near: list[tuple[float, Hit]] = []
    for grip in grips(session):
        if (gap := grip.distance(point) * camera.scale) <= _BODY_REACH:
            near.append((gap, Hit(grip, on_knob=False)))
        if (gap := min((math.dist(pixel, knob) for knob in grip.knobs(camera)), default=math.inf)) <= _KNOB_REACH:
            near.append((gap - _KNOB_REACH / 2 * (grip.handle == session.selected), Hit(grip, on_knob=True)))
    return min(near, key=lambda entry: entry[0])[1] if near else None
