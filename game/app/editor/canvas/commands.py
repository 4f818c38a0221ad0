"""Commands on the selection, run by buttons and keys: delete, copy, paste, nudge, turn and so on."""

from game.app.editor.canvas.mouse import CanvasMouse
from game.app.editor.canvas.snapping import Snapping
from game.app.editor.document.edits import boards, item_edits, links, members
from game.app.editor.document.formulas import as_typed, with_numbers
from game.app.editor.document.session import EditSession
from game.app.editor.document.transform import minus
from game.files.level.document import Document
from game.files.level.writer import data_text
from game.puzzle.dragging.snap_grid import ANGLE_STEP, FINE_ANGLE_STEP
from game.puzzle.model.components import Component, Optic


def delete(session: EditSession) -> None:
    session.commit(item_edits.deleted(session.data, session.selected), select=())


def select_all(session: EditSession) -> None:
    session.select(item.ref for item in session.items if not item.is_on_shelf)


def select_next(session: EditSession, way: int) -> None:
    if refs := list(session.preview.items):
        index = refs.index(session.selection[0]) + way if session.selection else min(way, 0)
        session.select([refs[index % len(refs)]])


def duplicate(mouse: CanvasMouse) -> None:
    session, step = mouse.session, 2 * Snapping(mouse.pixel).step
    session.commit(*item_edits.duplicated(session.data, session.selected, (step, -step)))


def copied(session: EditSession) -> str:
    """The selection as TOML, which can also be pasted into a text editor."""
    return data_text(as_typed(item_edits.tables_of(session.data, session.selected))).lstrip()


def paste(mouse: CanvasMouse, text: str) -> bool:
    """Paste, offset from any identical parts. Returns whether `text` had parts. Raises `LevelError`."""
    session = mouse.session
    tables = with_numbers(Document.parse(text, "clipboard").data | {"let": session.data.get("let", {})})
    step, shift = 2 * Snapping(mouse.pixel).step, 0.0
    while True:
        data, refs = item_edits.pasted(session.data, tables, (shift, -shift))
        if not refs or shift > 20 * step or not item_edits.repeats_a_part(data, refs[0]):
            break
        shift += step
    session.commit(data, refs)
    return bool(refs)


def nudge(mouse: CanvasMouse, right: int, up: int, fine: bool) -> None:
    session, step = mouse.session, Snapping(mouse.pixel).step / (25 if fine else 1)
    shift, level, items = (right * step, up * step), session.preview.level, session.selected
    if level.board and items and items[0].is_placed:
        shift = minus(boards.next_hole(level, items[0].part.id, items[0].at, (right, up)), items[0].at)
    session.commit(item_edits.moved(session.data, items, shift), merge="nudge")


def turn(session: EditSession, way: int, fine: bool) -> None:
    if session.selected:
        degrees = way * (FINE_ANGLE_STEP if fine else ANGLE_STEP)
        board, item = session.preview.level.board, session.selected[0]
        if board and (item.is_placed or (session.shows_solution and item_edits.is_aimable(item))):
            degrees = way * board.turn
        session.commit(item_edits.turned(session.data, session.selected, degrees, session.shows_solution), merge="turn")


def set_role(session: EditSession, role: item_edits.Role) -> None:
    width, height = session.preview.level.size
    data = item_edits.with_role(session.data, session.selected[0], role, (width / 2, height / 2))
    session.shows_solution |= role == "piece"
    session.commit(data)


def next_role(session: EditSession) -> None:
    """Fixed, pivot, tray piece, and round again. A laser is no pivot."""
    if len(session.selected) == 1 and isinstance(part := session.selected[0].model, Component):
        roles: list[item_edits.Role] = ["scenery", "pivot", "piece"]
        if not isinstance(part, Optic):
            roles.remove("pivot")
        if not session.selected[0].lead:
            set_role(session, roles[(roles.index(item_edits.role_of(part)) + 1) % len(roles)])


def join(session: EditSession) -> None:
    data, lead = item_edits.joined(session.data, session.selected, session.items)
    session.shows_solution |= members.parsed_at(data, lead).table.get("tray") is not None
    session.commit(data, [lead])


def separate(session: EditSession) -> None:
    """Take a member out of its piece, or all the members from a lead."""
    data, item = session.data, session.selected[0]
    for ref in [item.ref] if item.lead else links.members_of(data, item.part.id):
        data = members.separated(data, ref)
    session.commit(data)


def change_kind(session: EditSession, kind: str) -> None:
    data, ref = item_edits.as_kind(session.data, session.selected[0], kind)
    session.commit(data, [ref])


def curve(session: EditSession) -> None:
    session.commit(item_edits.as_path(session.data, session.selected[0]))
