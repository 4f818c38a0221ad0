"""The mouse on a board: a click turns, a drag carries, and a click on the tray takes a piece until the next click."""

from game.app.play.input.mouse import DragOptions, Mouse, Press, Slide, Turn
from game.app.play.input.picking import Draggable, on_table, pick
from game.app.play.layout import PlayLayout
from game.app.play.session import PlaySession
from game.geometry.shapes.outline import Point
from game.puzzle.dragging.board_drag import BoardDrag
from game.puzzle.rules.moves import tray_left
from game.render.camera.camera import Camera


class _FromTray(Slide):
    """The piece goes to the hole that the pointer is on, which in the tilted view is not quite under the light."""

    def follow(self, camera: Camera, pixel: Point, options: DragOptions) -> None:
        self.drag.slide_to(on_table(camera, pixel))


class BoardMouse(Mouse):
    def __init__(self, session: PlaySession) -> None:
        super().__init__(session)
        self.last_taken: str | None = None
        self._camera: Camera | None = None
        self._click_way = -1

    def down(self, camera: Camera, layout: PlayLayout, pixel: Point) -> None:
        session, piece = self.session, layout.slot_at(pixel)
        if self.gesture and piece in (None, self.gesture.drag.part.id):
            return  # The piece that a click took is let go when the button comes up.
        self.cancel()
        if piece and tray_left(session.level, session.state)[piece]:
            self.press = Press(pixel, piece)
        elif not piece and (hit := pick(session, camera, pixel)):
            self.press = Press(pixel, hit)
        session.selected = self.press.on.item.handle if self.press and not isinstance(self.press.on, str) else None
        session.mouse_down = self.press is not None

    def move(self, camera: Camera, pixel: Point, options: DragOptions) -> None:
        self._camera, self._click_way = camera, 1 if options.geared else -1
        was_at = self.gesture and self.gesture.drag.at
        super().move(camera, pixel, DragOptions())
        if isinstance(self.gesture, Slide):
            self.session.selected = self.gesture.drag.index
            if was_at != self.gesture.drag.at and not self.gesture.drag.objection:
                self.session.cue("tick")

    def up(self, layout: PlayLayout, pixel: Point) -> None:
        session, press, gesture = self.session, self.press, self.gesture
        if press and isinstance(press.on, str) and not gesture and self._camera:
            self.gesture = self._begin(self._camera, press, DragOptions())
            session.drag = self.gesture.drag
            session.cue("pick")
            return
        self.cancel()
        if press and not isinstance(press.on, str):
            if gesture is None:
                turn_step(session, press.on.item, self._click_way)
            elif isinstance(gesture, Slide) and layout.takes_back(pixel) and isinstance(press.on.item.handle, int):
                session.put_back(press.on.item.handle)
                return
        if (
            gesture
            and isinstance(gesture.drag, BoardDrag)
            and (isinstance(gesture, Turn) or not layout.takes_back(pixel))
        ):
            let_go(session, gesture.drag)

    def _begin(self, camera: Camera, press: Press, options: DragOptions) -> Slide | Turn:
        if not isinstance(press.on, str):
            return super()._begin(camera, press, options)
        drag, start = (
            BoardDrag.from_tray(self.session.level, self.session.state, press.on),
            camera.to_field(press.pixel),
        )
        drag.hand, self.last_taken = start, press.on
        return _FromTray(drag, start, start)


def let_go(session: PlaySession, drag: BoardDrag) -> None:
    """Makes the moves of a drag that has ended, as one step of undo."""
    for number, move in enumerate(drag.moves):
        session.do(move, merge=number > 0)
    session.selected = drag.index if drag.part.tray else drag.part.id
    if not drag.objection:
        session.cue("place")
    elif drag.moves:
        session.cue("remove")
    elif not drag.is_off_board:
        session.refuse(f"The piece went back: there it {drag.objection}.")


def turn_step(session: PlaySession, item: Draggable, way: int, *, wraps: bool = True) -> None:
    """One step anticlockwise, or with -1 clockwise."""
    drag = BoardDrag(session.level, session.state, item.part, item.handle if isinstance(item.handle, int) else None)
    session.selected = item.handle
    if cause := drag.step(way, wraps=wraps):
        session.refuse(f"It has no room to turn: it then {cause}.")
    elif drag.moves:
        session.do(drag.moves[0])
        session.cue("place", 3)
    elif not item.turns:
        session.refuse("This piece does not turn.")
