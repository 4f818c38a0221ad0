"""Turns input events into moves. It draws nothing, so tests drive it without a window."""

import math
from collections.abc import Callable

import pygame

from game.app.platform.events import wheel_notches
from game.app.play.input.dials import Dials
from game.app.play.input.mouse import CLICK_SLACK, DragOptions, Mouse, Slide
from game.app.play.input.nudges import Nudges, place_somewhere
from game.app.play.input.picking import Hit, draggables, pick, selected_draggable
from game.app.play.layout import PlayLayout
from game.app.play.session import PlaySession
from game.app.ui import shortcuts
from game.app.ui.camera_controller import CameraController
from game.app.ui.controls import ARROWS, COMMAND
from game.geometry.shapes.outline import Point
from game.puzzle.dragging.snap_grid import ANGLE_STEP, FINE_ANGLE_STEP
from game.puzzle.measuring.polarization import AxisMark

_SHIFT_KEYS = pygame.K_LSHIFT, pygame.K_RSHIFT


class Controller:
    def __init__(self, session: PlaySession, view: CameraController, size: Point) -> None:
        self.session, self.view = session, view
        self.mouse, self.nudges, self.dials = Mouse(session), Nudges(session), Dials(session)
        self.snap = True
        self.pointer: Point | None = None
        self.readout_side: tuple[object, int] = None, 0
        """The item that the readout was last beside, and on which side."""
        self._wheel_at: Point = (0, 0)
        self.layout = PlayLayout(session.level, size)
        self.fit(size, 1)

    def fit(self, size: Point, density: float, right: float = 0, below: float = 0) -> None:
        """`right` and `below` are extra margins, in points."""
        if size != self.layout.size:
            self.layout = PlayLayout(self.session.level, size)
        margins = self.layout.margins
        self.view.fit(size, (*margins[:2], margins[2] + right, margins[3] + below), density)

    @property
    def pointed_dial(self) -> AxisMark | None:
        return self.dials.pointed(self.view.camera, self.pointer)

    @property
    def hovered(self) -> Hit | None:
        if self.pointer is None or self.mouse.press or self.layout.tray.holds(self.pointer) or self.pointed_dial:
            return None
        return pick(self.session, self.view.camera, self.pointer)

    @property
    def tray_prompt(self) -> str:
        """Shown in place of the illegal-position warning while a piece is dragged to or from the tray."""
        gesture, press = self.mouse.gesture, self.mouse.press
        if not (isinstance(gesture, Slide) and press and self.pointer):
            return ""
        if isinstance(press.on, Hit):
            return "Let go to put it back" if self.layout.takes_back(self.pointer) else ""
        on_field = all(0 <= value <= end for value, end in zip(gesture.pointer, self.session.level.size, strict=True))
        return "Drag it onto the bench" if gesture.drag.objection and not on_field else ""

    @property
    def offered(self) -> str | None:
        """The piece whose tray slot is lit: the one in hand, or the one that a click would place."""
        return self.mouse.gesture.drag.part.id if isinstance(self.mouse.gesture, Slide) else None

    def cancel(self) -> None:
        self.dials.cancel()
        self.nudges.end()
        self.mouse.cancel()

    def cancelling_drag(self, action: Callable[[], object]) -> Callable[[], None]:
        """Wraps a button's action, so that it cancels any drag first."""

        def act() -> None:
            self.cancel()
            action()

        return act

    def handle(self, event: pygame.Event) -> bool:
        """Returns whether a move or the camera consumed the event."""
        if self.view.wants(event):
            return self.view.handle(event)
        if self.dials.handle(event, self.view.camera, self.snap):
            self.nudges.end()
            return True
        return self._handle_move(event) or (not self.mouse.press and self.view.handle(event))

    def _handle_move(self, event: pygame.Event) -> bool:
        match event.type:
            case pygame.MOUSEMOTION:
                self.pointer = event.pos
                self.mouse.move(self.view.camera, event.pos, self._drag_options(event.mod))
            case pygame.MOUSEBUTTONDOWN:
                self.pointer = event.pos
                return self._press(event.button, event.pos)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self.mouse.move(self.view.camera, event.pos, self._drag_options(event.mod))
                self.mouse.up(self.layout, event.pos)
            case pygame.MOUSEWHEEL:
                self.pointer = event.pos
                return self._wheel(wheel_notches(event), event.pos, self._is_fine(event.mod))
            case pygame.KEYDOWN:
                return self._key_while_dragging(event) if self.mouse.press else self._key(event)
            case pygame.WINDOWFOCUSLOST:
                self.cancel()
            case pygame.WINDOWLEAVE:
                self.pointer = None
        return False

    def _drag_options(self, modifiers: int) -> DragOptions:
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
        item = self.pointed_dial or ((hit := self.hovered) and hit.item)
        if button == pygame.BUTTON_RIGHT and item and isinstance(item.handle, int):
            self.session.put_back(item.handle)
            return True
        return False

    def _wheel(self, notches: int, pixel: Point, fine: bool) -> bool:
        """The wheel turns the dragged item, or the one under the pointer."""
        hit = self.hovered
        if not (self.mouse.press or hit or self.nudges.is_turning):
            return False
        has_moved = math.dist(pixel, self._wheel_at) > CLICK_SLACK
        self._wheel_at = pixel
        if hit and has_moved and hit.item.handle != self.session.selected and self.nudges.is_turning:
            self.nudges.end()
        for _ in range(abs(notches)):
            way = 1 if notches > 0 else -1
            if self.mouse.press:
                self._turn_dragged(way, fine)
                continue
            if hit and not self.nudges.is_turning:
                self.session.selected = hit.item.handle
            if item := selected_draggable(self.session):
                self.nudges.turn(item, way, fine)
        return True

    def _turn_dragged(self, way: int, fine: bool) -> None:
        if isinstance(self.mouse.gesture, Slide):
            drag = self.mouse.gesture.drag
            self.session.step_turn(drag, drag.angle + way * (FINE_ANGLE_STEP if fine else ANGLE_STEP), way, fine)

    def _key_while_dragging(self, event: pygame.Event) -> bool:
        if shortcuts.CANCEL_DRAG.matches(event):
            self.mouse.cancel()
        elif way := shortcuts.lookup(event, shortcuts.TURN_WAYS):
            self._turn_dragged(way, self._is_fine(event.mod))
        return True

    def _key(self, event: pygame.Event) -> bool:
        if event.key in _SHIFT_KEYS:
            return False
        turn = shortcuts.lookup(event, shortcuts.TURN_WAYS)
        if (turn or shortcuts.MOVE.matches(event)) and not event.mod & COMMAND:
            self._nudge(event.key, turn, self._is_fine(event.mod))
            return True
        dragging = self.session.drag is not None
        self.nudges.end()
        return self._command(event) or (dragging and shortcuts.CANCEL_DRAG.matches(event))

    def _command(self, event: pygame.Event) -> bool:
        session, slots = self.session, shortcuts.TRAY_SCANCODES[: len(self.session.level.pieces)]
        if shortcuts.REDO.matches(event) or shortcuts.SHIFT_REDO.matches(event):
            session.redo()
        elif shortcuts.UNDO.matches(event):
            session.undo()
        elif event.repeat or event.mod & COMMAND:
            return False
        elif shortcuts.RESTART.matches(event):
            session.reset()
        elif shortcuts.SELECT_NEXT.matches(event):
            self._select_next(-1 if event.mod & pygame.KMOD_SHIFT else 1)
        elif shortcuts.PUT_BACK.matches(event) and isinstance(session.selected, int):
            session.put_back(session.selected)
        elif shortcuts.FIRE.matches(event) and session.level.prediction:
            session.fire()
        elif event.scancode in slots:
            self._take_from_tray(session.level.pieces[slots.index(event.scancode)].id)
        else:
            return False
        return True

    def _take_from_tray(self, piece: str) -> None:
        place_somewhere(self.session, piece)

    def _select_next(self, step: int) -> None:
        handles = [item.handle for item in draggables(self.session)]
        if self.session.selected in handles:
            self.session.selected = handles[(handles.index(self.session.selected) + step) % len(handles)]
        elif handles:
            self.session.selected = handles[0]

    def _nudge(self, key: int, turn: int | None, fine: bool) -> None:
        item = selected_draggable(self.session)
        if item is None:
            self._select_next(1)
        elif turn:
            self.nudges.turn(item, turn, fine)
        elif item.slides:
            self.nudges.slide(item, self._field_axis(item.at, ARROWS[key]), fine)
        else:
            self.nudges.turn(item, -sum(ARROWS[key]), fine)

    def _field_axis(self, at: Point, on_screen: Point) -> tuple[int, int]:
        """The field axis closest to a screen direction, for any camera rotation."""
        camera = self.view.camera
        x, y = camera.to_pixel(at)
        there = camera.to_field((x + on_screen[0], y + on_screen[1]))
        right, up = there[0] - at[0], there[1] - at[1]
        return (1 if right > 0 else -1, 0) if abs(right) > abs(up) else (0, 1 if up > 0 else -1)
