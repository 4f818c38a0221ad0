"""Input on a board. The keys act on a cursor, which the arrows move from hole to hole and which follows the pointer."""

import math

import numpy as np
import pygame

from game.app.play.input.board_mouse import BoardMouse, let_go, turn_step
from game.app.play.input.controller import Controller
from game.app.play.input.mouse import CLICK_SLACK, Slide
from game.app.play.input.picking import Draggable, Hit, draggables, on_table, selected_draggable
from game.app.play.marks import PencilMarks
from game.app.play.session import PlaySession
from game.app.ui import shortcuts
from game.app.ui.camera_controller import CameraController
from game.app.ui.controls import ARROWS, COMMAND
from game.files.saves.progress import Mark
from game.geometry.shapes.outline import Point
from game.puzzle.dragging.board_drag import BoardDrag
from game.puzzle.dragging.board_steps import hole_under, next_in_rows, next_point
from game.puzzle.rules.goal_text import piece_name
from game.puzzle.rules.legality import holes_for, open_holes
from game.puzzle.rules.moves import tray_left

_MARK_KEYS: dict[shortcuts.Shortcut, Mark] = {shortcuts.MARK_MUST: "must", shortcuts.MARK_CANNOT: "cannot"}


def controller_for(session: PlaySession, view: CameraController, size: Point, marks: PencilMarks) -> Controller:
    return BoardController(session, view, size, marks) if session.level.board else Controller(session, view, size)


class BoardController(Controller):
    mouse: BoardMouse

    def __init__(self, session: PlaySession, view: CameraController, size: Point, marks: PencilMarks) -> None:
        super().__init__(session, view, size)
        self.mouse, self.marks = BoardMouse(session), marks
        self.has_pencil = False
        """Whether a left click marks a hole."""
        holes = [(x, y) for x, y in open_holes(session.level).tolist()] or [*map(_stop, draggables(session)), (0, 0)][
            :1
        ]
        middle = np.mean(holes, axis=0)
        self.cursor: Point = min(holes, key=lambda hole: math.dist(hole, middle))
        self._bare_press: tuple[int, Point] | None = None
        """A button and where it went down on nothing. The camera has it too, since it may become a drag."""

    @property
    def held(self) -> BoardDrag | None:
        """The piece in hand, by the mouse or the keys."""
        drag = self.session.drag
        return drag if isinstance(drag, BoardDrag) and drag.part.tray else None

    @property
    def hovered(self) -> Hit | None:
        return None if self.has_pencil or self.session.drag else super().hovered

    @property
    def pointed_hole(self) -> Point | None:
        """The hole that a click would fill or mark."""
        if self.pointer is None or self.mouse.press or self.held or self.layout.takes_back(self.pointer):
            return None
        if self.pointed_dial:
            return None
        hole = hole_under(self.session.level, on_table(self.view.camera, self.pointer))
        is_taken = any(placed.at == hole for placed in self.session.state.placed)
        return hole if self.has_pencil or not (is_taken or self.hovered) else None

    @property
    def offered(self) -> str | None:
        """With an empty hand it is the kind last taken, or else the first that is left and that the hole takes."""
        if self.held:
            return self.held.part.id
        if self.has_pencil or (hole := self.pointed_hole) is None:
            return None
        level = self.session.level
        left = [name for name, count in tray_left(level, self.session.state).items() if count]
        left.sort(key=lambda name: name != self.mouse.last_taken)
        return next((name for name in left if (holes_for(level, name) == hole).all(axis=1).any()), None)

    @property
    def tray_prompt(self) -> str:
        if not (self.held and self.held.is_off_board and self.mouse.press):
            return ""
        return "Let go to put it back" if isinstance(self.mouse.press.on, Hit) else "Put it in a hole"

    def toggle_pencil(self) -> None:
        self.has_pencil = not self.has_pencil

    def handle(self, event: pygame.Event) -> bool:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP) and self._bare_press:
            button, pixel = self._bare_press
            if math.dist(pixel, event.pos) > CLICK_SLACK:
                self._bare_press = None
            elif event.type == pygame.MOUSEBUTTONUP and event.button == button:
                self._bare_press = None
                self._click_hole(button)
        if event.type == pygame.KEYDOWN and self.dials.marks and not (self.session.drag or self.dials.grip):
            self.session.selected = item.handle if (item := self.item_at_cursor()) else None
        is_used = super().handle(event)
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP) and not self.session.drag:
            self.cursor = _stop(hit.item) if (hit := self.hovered) else self.pointed_hole or self.cursor
            if dial := self.pointed_dial:
                self.cursor = next(_stop(item) for item in draggables(self.session) if item.handle == dial.handle)
        return is_used

    def cancel(self) -> None:
        self._bare_press = None
        super().cancel()

    def _press(self, button: int, pixel: Point) -> bool:
        if self.session.drag and not self.mouse.press:
            self.cancel()
        self.has_pencil &= not self.layout.slot_at(pixel)
        if not self.has_pencil and super()._press(button, pixel):
            return True
        self._bare_press = button, pixel
        return False

    def _click_hole(self, button: int) -> None:
        if (hole := self.pointed_hole) is None:
            return
        self.cursor = hole
        if button == pygame.BUTTON_RIGHT or (button == pygame.BUTTON_LEFT and self.has_pencil):
            self.marks.cycle(hole)
            self.session.cue("press")
        elif button == pygame.BUTTON_LEFT and (piece := self.offered):
            self._take_from_tray(piece)

    def _wheel(self, notches: int, pixel: Point, fine: bool) -> bool:
        hit = self.hovered
        for _ in range(abs(notches)):
            self._turn(hit and hit.item, 1 if notches > 0 else -1)
        return bool(hit or self.session.drag or self.mouse.press)

    def _turn_dragged(self, way: int, fine: bool) -> None:
        if isinstance(self.mouse.gesture, Slide):
            self._turn(None, way)

    def _turn(self, item: Draggable | None, way: int) -> None:
        """Turns the piece in hand, or else the item."""
        if drag := self.held:
            with self.session.tracking(drag):
                drag.step(way, wraps=False)
            self.session.selected = drag.index
        elif item:
            turn_step(self.session, item, way, wraps=False)
            self.session.is_adjusting = self.session.still_for == 0

    def _key(self, event: pygame.Event) -> bool:
        session, item = self.session, self.item_at_cursor()
        is_plain = not event.mod & COMMAND
        if is_plain and (way := shortcuts.lookup(event, shortcuts.TURN_WAYS)):
            self._turn(item, way)
        elif is_plain and shortcuts.MOVE.matches(event):
            self._move_cursor(ARROWS[event.key], in_rows=bool(event.mod & pygame.KMOD_SHIFT))
        elif is_plain and shortcuts.CARRY.matches(event):
            self._lift_or_drop(item)
        elif is_plain and (mark := shortcuts.lookup(event, _MARK_KEYS)):
            if hole_under(session.level, self.cursor) == self.cursor:
                self.marks.toggle(self.cursor, mark)
                session.cue("press")
        elif shortcuts.CANCEL_DRAG.matches(event) and (self.held or self.has_pencil):
            self.has_pencil = False
            self.cancel()
        elif is_plain and shortcuts.RESTART.matches(event) and not (session.state.aims or session.state.placed):
            self.marks.erase()
            session.reset()
        else:
            return self._other_key(event)
        return True

    def _other_key(self, event: pygame.Event) -> bool:
        """Those that act as on any bench do so on what is at the cursor, and end a carry."""
        if event.key in (pygame.K_LSHIFT, pygame.K_RSHIFT):
            return False
        if self.held:
            lifted_from = self.held.taken
            self.cancel()
            self.session.selected = lifted_from
        else:
            item = self.item_at_cursor()
            self.session.selected = item.handle if item else None
        return self._command(event)

    def item_at_cursor(self) -> Draggable | None:
        return next((item for item in reversed(draggables(self.session)) if _stop(item) == self.cursor), None)

    def _select_next(self, step: int) -> None:
        super()._select_next(step)
        if item := selected_draggable(self.session):
            self.cursor = _stop(item)

    def _move_cursor(self, on_screen: tuple[int, int], in_rows: bool) -> None:
        session, drag = self.session, self.held
        stops = holes_for(session.level, drag.part.id if drag and drag.part.rail else None)
        if not drag:
            stops = np.vstack([stops, *map(_stop, draggables(session))])
        if in_rows:
            self.cursor = next_in_rows(stops, self.cursor, sum(on_screen))
        else:
            self.cursor = next_point(stops, self.cursor, self._field_axis(self.cursor, on_screen))
        session.cue("tick")
        if drag:
            with session.tracking(drag):
                drag.slide_to(self.cursor, fine=True)
            session.selected = drag.index
        else:
            item = self.item_at_cursor()
            session.selected = item.handle if item else None

    def _lift_or_drop(self, item: Draggable | None) -> None:
        session = self.session
        if drag := self.held:
            session.end_drag()
            let_go(session, drag)
        elif item and item.slides:
            session.drag, session.selected = item.take(session.state), item.handle
            session.cue("pick")
        elif item:
            turn_step(session, item, -1)

    def _take_from_tray(self, piece: str) -> None:
        """Puts it in the cursor's hole, in place of any piece there."""
        session = self.session
        if not tray_left(session.level, session.state)[piece]:
            session.refuse(f"The tray has no “{piece_name(piece)}” left.")
            return
        drag, self.mouse.last_taken = BoardDrag.from_tray(session.level, session.state, piece), piece
        drag.slide_to(self.cursor, fine=not drag.part.rail)
        if drag.objection:
            session.refuse(f"The piece cannot go there: it {drag.objection}.")
        else:
            let_go(session, drag)
            self.cursor = drag.at


def _stop(item: Draggable) -> Point:
    """Where the cursor finds it, whatever the switches do."""
    return item.at if item.slides or item.is_mounted_dial else item.part.at
