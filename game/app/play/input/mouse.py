"""Play with the mouse: pressing, dragging and dropping."""

import math
from dataclasses import dataclass

from game.app.play.input.nudges import place_somewhere
from game.app.play.input.picking import Hit, pick, selected_draggable
from game.app.play.layout import PlayLayout
from game.app.play.session import PlaySession
from game.geometry.shapes.outline import Point
from game.puzzle.dragging.drag import Drag
from game.puzzle.dragging.snap_grid import snap_angle
from game.puzzle.rules.moves import Aim, tray_left
from game.puzzle.rules.turns import shortest_turn
from game.render.camera.camera import Camera

FINE_GEARING = 0.2
# In points: turning snaps this far beyond the dial, and farther out only this near to a step.
SNAPPING_BAND = 45
_MAGNET = 2.5
# Near the centre, the pointer's direction is noise.
_DEAD_ZONE = 6


@dataclass(frozen=True)
class DragOptions:
    """How the player wants it moved."""

    snap: bool = True
    geared: bool = False
    """It moves only a share of the pointer's way, and does not snap."""
    lift: bool = False


@dataclass
class Slide:
    drag: Drag
    pointer: Point
    """On the field."""
    wanted: Point
    """Where the piece would be if nothing snapped or stopped it."""

    def follow(self, camera: Camera, pixel: Point, manner: DragOptions) -> None:
        (x, y), gearing = camera.to_field(pixel), FINE_GEARING if manner.geared else 1
        self.wanted = self.wanted[0] + (x - self.pointer[0]) * gearing, self.wanted[1] + (y - self.pointer[1]) * gearing
        self.pointer = x, y
        self.drag.slide_to(self.wanted, fine=manner.geared or not manner.snap, lift=manner.lift)


@dataclass
class Turn:
    drag: Drag
    dial: float
    bearing: float
    """Of the pointer from the centre, in degrees."""
    wanted: float

    def follow(self, camera: Camera, pixel: Point, manner: DragOptions) -> None:
        point = camera.to_field(pixel)
        lever = math.dist(point, self.drag.at) * camera.scale
        if lever < _DEAD_ZONE:
            return
        now = bearing(self.drag.at, point)
        self.wanted += shortest_turn(self.bearing, now) * (FINE_GEARING if manner.geared else 1)
        self.bearing = now
        off_step = math.radians(abs(shortest_turn(self.wanted, snap_angle(self.wanted)))) * lever
        snaps = lever < self.dial * camera.scale + SNAPPING_BAND or off_step < _MAGNET
        self.drag.turn_to(self.wanted, fine=manner.geared or not (manner.snap and snaps), lift=manner.lift)


def bearing(center: Point, point: Point) -> float:
    return math.degrees(math.atan2(point[1] - center[1], point[0] - center[0]))


CLICK_SLACK = 5
"""Points that the pointer may stray before a click becomes a drag."""


@dataclass(frozen=True)
class Press:
    pixel: Point
    on: Hit | str
    """Something on the bench, or a piece in the tray by its id."""


class Mouse:
    def __init__(self, session: PlaySession) -> None:
        self.session = session
        self.press: Press | None = None
        self.gesture: Slide | Turn | None = None

    def down(self, camera: Camera, layout: PlayLayout, pixel: Point) -> None:
        session = self.session
        self.cancel()
        if piece := layout.slot_at(pixel):
            if tray_left(session.level, session.state)[piece]:
                self.press = Press(pixel, piece)
        elif hit := pick(session, camera, pixel):
            session.selected = hit.grip.handle
            self.press = Press(pixel, hit)
        elif (grip := selected_draggable(session)) and grip.is_laser and not camera.tilt:
            self.press = Press(pixel, Hit(grip, on_knob=False))
        elif not camera.tilt:  # There, a drag on the table turns it.
            session.selected = None
        session.gripped = self.press is not None

    def move(self, camera: Camera, pixel: Point, manner: DragOptions) -> None:
        session = self.session
        if self.press and not self.gesture and math.dist(self.press.pixel, pixel) > CLICK_SLACK:
            self.gesture = self._begin(camera, self.press, manner)
            session.drag = self.gesture.drag
            session.cue("pick")
        if self.gesture:
            with session.watching(self.gesture.drag):
                self.gesture.follow(camera, pixel, manner)

    def up(self, layout: PlayLayout, pixel: Point) -> None:
        session, press, gesture = self.session, self.press, self.gesture
        self.cancel()
        if press is None:
            return
        if gesture is None:
            if isinstance(press.on, str):
                place_somewhere(session, press.on)
        elif isinstance(gesture, Slide) and layout.takes_back(pixel):
            if isinstance(press.on, Hit) and isinstance(press.on.grip.handle, int):
                session.put_back(press.on.grip.handle)
        elif move := gesture.drag.drop():
            session.do(move)
            session.selected = move.id if isinstance(move, Aim) else gesture.drag.index
            session.cue("place")
        elif gesture.drag.objection:
            session.refuse(f"The piece went back: where you let go, it {gesture.drag.objection}.")

    def cancel(self) -> None:
        """Whatever is in hand returns to where it was."""
        self.press = self.gesture = None
        self.session.let_go()

    def _begin(self, camera: Camera, press: Press, manner: DragOptions) -> Slide | Turn:
        session, start = self.session, camera.to_field(press.pixel)
        if isinstance(press.on, str):
            drag = Drag.from_tray(session.level, session.state, press.on)
            session.selected = drag.index
            return Slide(drag, start, start)
        grip = press.on.grip
        drag = grip.take(session.state)
        if not press.on.turning:
            return Slide(drag, start, grip.at)
        # A laser points at the pointer; an optic, or a geared laser, turns from where it stands.
        pressed = bearing(grip.at, start)
        return Turn(drag, grip.dial(camera), pressed, pressed if grip.is_laser and not manner.geared else grip.angle)
