"""Turning the axis of a polariser or a waveplate by its dial: a click, a drag, the wheel or the keys."""

import math
from dataclasses import dataclass

import pygame

from game.app.platform.events import wheel_notches
from game.app.play.input.mouse import CLICK_SLACK
from game.app.play.input.nudges import RUN_SECONDS, next_step
from game.app.play.session import PlaySession
from game.app.ui import shortcuts
from game.app.ui.controls import ARROWS, COMMAND
from game.app.ui.signs import sign_scale
from game.geometry.shapes.outline import Point
from game.puzzle.measuring.polarization import AxisMark, axis_marks
from game.puzzle.model.bodies import has_turning_axes
from game.puzzle.model.kinds.dials import Polarizing, has_dial
from game.puzzle.model.state import AT_REST
from game.puzzle.rules.dials import BOARD_STEP, SNAP_STEP, dial_step, nearest_stop
from game.puzzle.rules.moves import Aim, Dial
from game.render.camera.camera import Camera
from game.render.picture import Handle
from game.styles.signs.polarization import FACE_RADIUS

FINE_STEP = 0.1
_DIAL_KEYS = {shortcuts.DIAL_LEFT: 1, shortcuts.DIAL_RIGHT: -1}
_LEAST_REACH, _DEAD_ZONE = 12, 7
"""In points."""


@dataclass
class _Grip:
    mark: AxisMark
    """As it was when pressed."""
    pixel: Point
    is_drag: bool = False
    has_turned: bool = False


class Dials:
    """It gets each event first. Angles here are as the player sees them, so they are mirrored from behind."""

    def __init__(self, session: PlaySession) -> None:
        self.session = session
        self.grip: _Grip | None = None
        self._last_step: tuple[Handle | None, object] = None, None
        """The dial that the keys or the wheel last turned, and the position after that."""
        self._marks: tuple[object, list[AxisMark]] = None, []

    @property
    def marks(self) -> list[AxisMark]:
        """Of the parts that have a dial."""
        session = self.session
        if not has_turning_axes(session.level):
            return []
        key = session.state, AT_REST if session.concealed else session.playback.lit_frame.on, session.light
        if key != self._marks[0]:
            self._marks = key, [mark for mark in axis_marks(session.level, *key) if has_dial(mark.optic)]
        return self._marks[1]

    @property
    def stepping(self) -> Handle | None:
        """The dial that the keys or the wheel have just turned."""
        handle, state = self._last_step
        return handle if state is self.session.state and self.session.still_for < RUN_SECONDS else None

    def mark_of(self, handle: Handle | None) -> AxisMark | None:
        return next((mark for mark in self.marks if mark.handle == handle), None)

    def pointed(self, camera: Camera, pixel: Point | None) -> AxisMark | None:
        if self.grip:
            return self.mark_of(self.grip.mark.handle)
        if pixel is None or self.session.drag or self.session.mouse_down or not self.marks:
            return None
        gap, mark = min(((math.dist(pixel, camera.to_pixel(m.at)), m) for m in self.marks), key=lambda each: each[0])
        return mark if gap <= max(1.1 * FACE_RADIUS * sign_scale(camera), _LEAST_REACH) else None

    def handle(self, event: pygame.Event, camera: Camera, snap: bool) -> bool:
        """Returns whether it consumed the event."""
        if not has_turning_axes(self.session.level):
            return False
        fine = bool(getattr(event, "mod", 0) & pygame.KMOD_SHIFT) == snap
        if self.grip:
            return self._handle_held(self.grip, event, camera, fine)
        if event.type == pygame.KEYDOWN:
            return not (event.mod & COMMAND or self.session.drag or self.session.mouse_down) and self._key(event, fine)
        if event.type not in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL):
            return False
        if not (mark := self.pointed(camera, event.pos)):
            return False
        if event.type == pygame.MOUSEWHEEL:
            for _ in range(abs(notches := wheel_notches(event))):
                self._step(mark.handle, 1 if notches > 0 else -1, FINE_STEP if fine else SNAP_STEP)
        elif event.button == pygame.BUTTON_LEFT:
            self.grip, self.session.selected, self.session.mouse_down = _Grip(mark, event.pos), mark.handle, True
        else:
            return False
        return True

    def cancel(self) -> None:
        """A dial that is being dragged goes back."""
        if grip := self.grip:
            if grip.has_turned:
                self.session.take_back()
            self.grip, self.session.mouse_down = None, False

    def _handle_held(self, grip: _Grip, event: pygame.Event, camera: Camera, fine: bool) -> bool:
        match event.type:
            case pygame.MOUSEMOTION:
                grip.is_drag |= math.dist(grip.pixel, event.pos) > CLICK_SLACK
                x, y = camera.to_pixel(grip.mark.at)
                if grip.is_drag and math.dist((x, y), event.pos) > _DEAD_ZONE:
                    seen, step = math.degrees(math.atan2(x - event.pos[0], y - event.pos[1])), SNAP_STEP
                    step = FINE_STEP if fine or self._step_of(grip.mark) else step
                    grip.has_turned |= self._set(grip.mark, round(seen / step) * step, merge=grip.has_turned)
                return False
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self.grip, self.session.mouse_down = None, False
                if not grip.is_drag:
                    self._step(grip.mark.handle, -1, BOARD_STEP, merges=False)
            case pygame.MOUSEBUTTONDOWN | pygame.WINDOWFOCUSLOST:
                self.cancel()
            case pygame.KEYDOWN if shortcuts.CANCEL_DRAG.matches(event):
                self.cancel()
        return event.type in (pygame.MOUSEBUTTONUP, pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL, pygame.KEYDOWN)

    def _key(self, event: pygame.Event, fine: bool) -> bool:
        """Scenery has nothing else to turn, so the keys that turn a laser turn its dial too."""
        session, way = self.session, shortcuts.lookup(event, _DIAL_KEYS)
        mark = self.mark_of(session.selected)
        if mark and not mark.optic.tray and not way:
            way = shortcuts.lookup(event, shortcuts.TURN_WAYS)
            if not session.level.board and shortcuts.MOVE.matches(event):
                way = -sum(ARROWS[event.key])
            elif session.level.board and shortcuts.CARRY.matches(event):
                way = -1
        if not way:
            return False
        if mark := mark or (self.marks[0] if len(self.marks) == 1 else None):
            self._step(mark.handle, way, FINE_STEP if fine else SNAP_STEP)
        else:
            session.refuse("Choose something that has a dial first.")
        return True

    def _step_of(self, mark: AxisMark) -> float | None:
        assert isinstance(mark.optic, Polarizing)
        return dial_step(self.session.level, mark.optic)

    def _step(self, handle: Handle | None, way: int, free_step: float, merges: bool = True) -> None:
        """To the next stop anticlockwise, or with −1 clockwise. A quick run of steps is undone as one."""
        if not (mark := self.mark_of(handle)):
            return
        step = self._step_of(mark)
        seen = mark.seen + way * step if step else next_step(mark.seen, way, free_step)
        self._set(mark, seen, merge=merges and self.stepping == handle)
        self.session.selected, self._last_step = handle, (handle, self.session.state)

    def _set(self, mark: AxisMark, seen: float, merge: bool) -> bool:
        """Returns whether the axis changed."""
        session, now = self.session, self.mark_of(mark.handle) or mark
        assert isinstance(mark.optic, Polarizing) and mark.handle is not None
        axis = nearest_stop(session.level, mark.optic, round(mark.side * seen % 180, 6))
        if axis == nearest_stop(session.level, mark.optic, now.axis):
            return False
        session.do(Dial(mark.handle, axis) if isinstance(mark.handle, int) else Aim(mark.handle, axis), merge)
        session.is_adjusting = True
        session.cue("tick")
        return True
