"""Turns the window's events into play. It draws nothing, so tests drive it without a window."""

import math

import pygame

from game.app.platform.events import wheel_notches
from game.app.play.input.mouse import CLICK_SLACK, DragOptions, Mouse, Slide
from game.app.play.input.nudges import Nudges, place_somewhere
from game.app.play.input.picking import Draggable, Hit, draggables, pick, selected_draggable
from game.app.play.layout import PlayLayout
from game.app.play.session import PlaySession
from game.app.ui.camera_controller import CameraController
from game.app.ui.controls import ARROWS, COMMAND, CONFIRM
from game.geometry.shapes.outline import Point
from game.puzzle.dragging.snap_grid import ANGLE_STEP, FINE_ANGLE_STEP

_TURN_KEYS = {pygame.K_q: 1, pygame.K_e: -1}
_SHIFT_KEYS = pygame.K_LSHIFT, pygame.K_RSHIFT


class Controller:
    def __init__(self, session: PlaySession, view: CameraController, size: Point) -> None:
        self.session, self.view = session, view
        self.mouse, self.nudges = Mouse(session), Nudges(session)
        self.snap = True
        self.pointer: Point | None = None
        self._rolled_at: Point = (0, 0)
        self.fit(size, 1)

    def fit(self, size: Point, density: float, right: float = 0, below: float = 0) -> None:
        """`right` and `below` are points that the field keeps clear of, besides its usual margins."""
        self.layout = PlayLayout(self.session.level, size)
        margins = self.layout.margins
        self.view.fit(size, (*margins[:2], margins[2] + right, margins[3] + below), density)

    @property
    def hovered(self) -> Hit | None:
        if self.pointer is None or self.mouse.press or self.layout.tray.holds(self.pointer):
            return None
        return pick(self.session, self.view.camera, self.pointer)

    @property
    def errand(self) -> str:
        """What to do with a piece on its way between the tray and the field, where being outside is no fault."""
        gesture, press = self.mouse.gesture, self.mouse.press
        if not (isinstance(gesture, Slide) and press and self.pointer):
            return ""
        if isinstance(press.on, Hit):
            return "Let go to put it back" if self.layout.takes_back(self.pointer) else ""
        on_field = all(0 <= value <= end for value, end in zip(gesture.pointer, self.session.level.size, strict=True))
        return "Drag it onto the bench" if gesture.drag.objection and not on_field else ""

    def cancel(self) -> None:
        self.nudges.end()
        self.mouse.cancel()

    def handle(self, event: pygame.Event) -> bool:
        """Returns whether play or the camera had a use for the event."""
        if self.view.wants(event):
            return self.view.handle(event)
        return self._plays(event) or (not self.mouse.press and self.view.handle(event))

    def _plays(self, event: pygame.Event) -> bool:
        match event.type:
            case pygame.MOUSEMOTION:
                self.pointer = event.pos
                self.mouse.move(self.view.camera, event.pos, self._manner(event.mod))
            case pygame.MOUSEBUTTONDOWN:
                self.pointer = event.pos
                return self._press(event.button, event.pos)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self.mouse.move(self.view.camera, event.pos, self._manner(event.mod))
                self.mouse.up(self.layout, event.pos)
            case pygame.MOUSEWHEEL:
                self.pointer = event.pos
                return self._roll(wheel_notches(event), event.pos, self._is_fine(event.mod))
            case pygame.KEYDOWN:
                return self._key_while_dragging(event) if self.mouse.press else self._key(event)
            case pygame.WINDOWFOCUSLOST:
                self.cancel()
            case pygame.WINDOWLEAVE:
                self.pointer = None
        return False

    def _manner(self, modifiers: int) -> DragOptions:
        return DragOptions(self.snap, bool(modifiers & pygame.KMOD_SHIFT), bool(modifiers & COMMAND))

    def _is_fine(self, modifiers: int) -> bool:
        return bool(modifiers & pygame.KMOD_SHIFT) == self.snap

    def _press(self, button: int, pixel: Point) -> bool:
        self.nudges.end()
        if button == pygame.BUTTON_LEFT:
            self.mouse.down(self.view.camera, self.layout, pixel)
            return self.mouse.press is not None
        if button == pygame.BUTTON_RIGHT and self.mouse.press:
            self.mouse.cancel()
            return True
        if button == pygame.BUTTON_RIGHT and (hit := self.hovered) and isinstance(hit.grip.handle, int):
            self.session.put_back(hit.grip.handle)
            return True
        return False

    def _roll(self, notches: int, pixel: Point, fine: bool) -> bool:
        """The wheel turns what is in hand or under the pointer."""
        hit = self.hovered
        if not (self.mouse.press or hit or self.nudges.is_turning):
            return False
        has_moved = math.dist(pixel, self._rolled_at) > CLICK_SLACK
        self._rolled_at = pixel
        if hit and has_moved and hit.grip.handle != self.session.selected and self.nudges.is_turning:
            self.nudges.end()
        for _ in range(abs(notches)):
            way = 1 if notches > 0 else -1
            if self.mouse.press:
                self._turn_in_hand(way, fine)
                continue
            if hit and not self.nudges.is_turning:
                self.session.selected = hit.grip.handle
            if grip := selected_draggable(self.session):
                self.nudges.turn(grip, way, fine)
        return True

    def _turn_in_hand(self, way: int, fine: bool) -> None:
        if isinstance(self.mouse.gesture, Slide):
            drag = self.mouse.gesture.drag
            with self.session.watching(drag):
                drag.turn_to(drag.angle + way * (FINE_ANGLE_STEP if fine else ANGLE_STEP), fine=fine)

    def _key_while_dragging(self, event: pygame.Event) -> bool:
        if event.key == pygame.K_ESCAPE:
            self.mouse.cancel()
        elif event.key in _TURN_KEYS:
            self._turn_in_hand(_TURN_KEYS[event.key], self._is_fine(event.mod))
        return True

    def _key(self, event: pygame.Event) -> bool:
        if event.key in _SHIFT_KEYS:
            return False
        if event.key in (*ARROWS, *_TURN_KEYS) and not event.mod & COMMAND:
            self._nudge(event.key, self._is_fine(event.mod))
            return True
        in_hand = self.session.drag is not None
        self.nudges.end()
        return self._command(event) or (in_hand and event.key == pygame.K_ESCAPE)

    def _command(self, event: pygame.Event) -> bool:
        session, key, shifted = self.session, event.key, event.mod & pygame.KMOD_SHIFT
        if key == pygame.K_y or (key == pygame.K_z and shifted):
            session.redo()
        elif key == pygame.K_z:
            session.undo()
        elif event.repeat or event.mod & COMMAND:
            return False
        elif key == pygame.K_r:
            session.reset()
        elif key == pygame.K_TAB:
            self._select_next(-1 if shifted else 1)
        elif key in (pygame.K_DELETE, pygame.K_BACKSPACE) and isinstance(session.selected, int):
            session.put_back(session.selected)
        elif key in CONFIRM and session.level.prediction:
            session.fire()
        elif (slot := event.scancode - pygame.KSCAN_1) in range(min(len(session.level.pieces), 9)):
            place_somewhere(session, session.level.pieces[slot].id)
        else:
            return False
        return True

    def _select_next(self, step: int) -> None:
        handles = [grip.handle for grip in draggables(self.session)]
        if self.session.selected in handles:
            self.session.selected = handles[(handles.index(self.session.selected) + step) % len(handles)]
        elif handles:
            self.session.selected = handles[0]

    def _nudge(self, key: int, fine: bool) -> None:
        grip = selected_draggable(self.session)
        if grip is None:
            self._select_next(1)
        elif key in _TURN_KEYS:
            self.nudges.turn(grip, _TURN_KEYS[key], fine)
        elif grip.slides:
            self.nudges.slide(grip, self._on_field(grip, ARROWS[key]), fine)
        else:
            self.nudges.turn(grip, -sum(ARROWS[key]), fine)

    def _on_field(self, grip: Draggable, on_screen: Point) -> tuple[int, int]:
        """The field's axis that looks most like a direction on screen, however the bench is turned."""
        camera = self.view.camera
        x, y = camera.to_pixel(grip.at)
        there = camera.to_field((x + on_screen[0], y + on_screen[1]))
        right, up = there[0] - grip.at[0], there[1] - grip.at[1]
        return (1 if right > 0 else -1, 0) if abs(right) > abs(up) else (0, 1 if up > 0 else -1)
