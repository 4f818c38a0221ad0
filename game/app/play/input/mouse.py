"""Mouse play: pressing, dragging and dropping, and the slide and turn gestures."""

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
# In points. Turning always snaps in this band around the dial, and outside it only very near a step.
SNAPPING_BAND = 45
_SNAP_DISTANCE = 2.5
# Near the centre, the pointer's direction is noise.
_DEAD_ZONE = 6


@dataclass(frozen=True)
class DragOptions:
    snap: bool = True
    geared: bool = False
    """The item moves a fraction of the pointer's distance, and does not snap."""
    lift: bool = False
    """The item passes over obstacles."""


@dataclass
class Slide:
    drag: Drag
    pointer: Point
    """On the field."""
    wanted: Point
    """Where the piece would be if nothing snapped or stopped it."""

    def follow(self, camera: Camera, pixel: Point, options: DragOptions) -> None:
        (x, y), gearing = camera.to_field(pixel), FINE_GEARING if options.geared else 1
        self.wanted = self.wanted[0] + (x - self.pointer[0]) * gearing, self.wanted[1] + (y - self.pointer[1]) * gearing
        self.pointer = x, y
        self.drag.slide_to(self.wanted, fine=options.geared or not options.snap, lift=options.lift)


@dataclass
class Turn:
    drag: Drag
    center: Point
    """Where it was taken hold of. A switch may move a laser away while it is aimed."""
    dial: float
    bearing: float
    """Of the pointer from the centre, in degrees."""
    wanted: float

    def follow(self, camera: Camera, pixel: Point, options: DragOptions) -> None:
        point = camera.to_field(pixel)
        lever = math.dist(point, self.center) * camera.scale
        if lever < _DEAD_ZONE:
            return
        now = bearing(self.center, point)
        self.wanted += shortest_turn(self.bearing, now) * (FINE_GEARING if options.geared else 1)
        self.bearing = now
        off_step = math.radians(abs(shortest_turn(self.wanted, snap_angle(self.wanted)))) * lever
        snaps = lever < self.dial * camera.scale + SNAPPING_BAND or off_step < _SNAP_DISTANCE
        self.drag.turn_to(self.wanted, fine=options.geared or not (options.snap and snaps), lift=options.lift)


def bearing(center: Point, point: Point) -> float:
    return math.degrees(math.atan2(point[1] - center[1], point[0] - center[0]))


CLICK_SLACK = 5
"""Points that the pointer may move before a click becomes a drag."""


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
            session.selected = hit.item.handle
            self.press = Press(pixel, hit)
        elif (item := selected_draggable(session)) and item.is_laser and item.turns and not camera.tilt:
            self.press = Press(pixel, Hit(item, on_knob=item.slides))
        elif not camera.tilt:  # In the tilted view, a drag on the table orbits the camera.
            session.selected = None
        session.mouse_down = self.press is not None

    def move(self, camera: Camera, pixel: Point, options: DragOptions) -> None:
        session = self.session
        if self.press and not self.gesture and math.dist(self.press.pixel, pixel) > CLICK_SLACK:
            self.gesture = self._begin(camera, self.press, options)
            session.drag = self.gesture.drag
            session.cue("pick")
        if self.gesture:
            with session.tracking(self.gesture.drag):
                self.gesture.follow(camera, pixel, options)

    def up(self, layout: PlayLayout, pixel: Point) -> None:
        session, press, gesture = self.session, self.press, self.gesture
        self.cancel()
        if press is None:
            return
        if gesture is None:
            if isinstance(press.on, str):
                place_somewhere(session, press.on)
        elif isinstance(gesture, Slide) and layout.takes_back(pixel):
            if isinstance(press.on, Hit) and isinstance(press.on.item.handle, int):
                session.put_back(press.on.item.handle)
        elif move := gesture.drag.drop():
            session.do(move)
            session.selected = move.id if isinstance(move, Aim) else gesture.drag.index
            session.cue("place")
        elif gesture.drag.objection:
            session.refuse(f"The piece went back: where you let go, it {gesture.drag.objection}.")

    def take_over(self, press: Press, gesture: Turn) -> None:
        """Goes on with a drag that a tool has begun."""
        self.press, self.gesture = press, gesture
        self.session.drag, self.session.mouse_down = gesture.drag, True
        self.session.cue("pick")

    def cancel(self) -> None:
        """The dragged item returns to where it was."""
        self.press = self.gesture = None
        self.session.end_drag()

    def _begin(self, camera: Camera, press: Press, options: DragOptions) -> Slide | Turn:
        session, start = self.session, camera.to_field(press.pixel)
        if isinstance(press.on, str):
            drag = Drag.from_tray(session.level, session.state, press.on)
            session.selected = drag.index
            return Slide(drag, start, start)
        item = press.on.item
        drag = item.take(session.state)
        if not press.on.turning:
            return Slide(drag, start, item.at)
        # A laser points at the pointer; an optic, or a geared laser, turns from its current angle.
        pressed = bearing(item.at, start)
        points = item.is_laser and not options.geared
        return Turn(drag, item.at, item.dial(camera), pressed, pressed if points else drag.angle)
