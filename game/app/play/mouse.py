"""Play with the mouse: pressing, dragging and dropping."""

import math
from dataclasses import dataclass

from game.app.play.gestures import Manner, Slide, Turn, bearing
from game.app.play.grips import Hit, pick, selected_grip
from game.app.play.layout import Layout
from game.app.play.nudges import place_somewhere
from game.app.play.session import Session
from game.geometry.shapes.outline import Point
from game.puzzle.dragging.drag import Drag
from game.puzzle.rules.moves import Aim, tray_left
from game.render.camera import Camera

CLICK_SLACK = 5
"""Points that the pointer may stray before a click becomes a drag."""


@dataclass(frozen=True)
class Press:
    pixel: Point
    on: Hit | str
    """Something on the bench, or a piece in the tray by its id."""


class Mouse:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.press: Press | None = None
        self.gesture: Slide | Turn | None = None

    def down(self, camera: Camera, layout: Layout, pixel: Point) -> None:
        session = self.session
        self.cancel()
        if piece := layout.slot_at(pixel):
            if tray_left(session.level, session.state)[piece]:
                self.press = Press(pixel, piece)
        elif hit := pick(session, camera, pixel):
            session.selected = hit.grip.handle
            self.press = Press(pixel, hit)
        elif (grip := selected_grip(session)) and grip.is_laser and not camera.tilt:
            self.press = Press(pixel, Hit(grip, on_knob=False))
        elif not camera.tilt:  # There, a drag on the table turns it.
            session.selected = None
        session.gripped = self.press is not None

    def move(self, camera: Camera, pixel: Point, manner: Manner) -> None:
        session = self.session
        if self.press and not self.gesture and math.dist(self.press.pixel, pixel) > CLICK_SLACK:
            self.gesture = self._begin(camera, self.press, manner)
            session.drag = self.gesture.drag
            session.cue("pick")
        if self.gesture:
            with session.watching(self.gesture.drag):
                self.gesture.follow(camera, pixel, manner)

    def up(self, layout: Layout, pixel: Point) -> None:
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

    def _begin(self, camera: Camera, press: Press, manner: Manner) -> Slide | Turn:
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
