"""A quarter turn in one press."""

from game.app.play.input.picking import Draggable
from game.app.play.session import PlaySession
from game.puzzle.dragging.drag import Drag
from game.puzzle.rules.moves import Aim, MoveError, Shift, apply
from game.puzzle.rules.turns import may_turn_to


def quarter_turn(session: PlaySession, item: Draggable, way: int) -> None:
    """Exactly 90° anticlockwise, or with -1 clockwise. Only where it ends must it have room."""
    angle, board = (item.angle + 90 * way) % 360, session.level.board
    move = Shift(item.handle, item.at, angle) if isinstance(item.handle, int) else Aim(item.handle, angle)
    session.selected = item.handle
    if not may_turn_to(item.part, angle):
        session.refuse("It does not turn that far." if item.turns else "This piece does not turn.")
    elif board and board.turns % 4:
        session.refuse(f"This board turns things in steps of {board.turn:g}°, which make no quarter turn.")
    else:
        try:
            apply(session.level, session.state, move)
        except MoveError:
            session.refuse("It has no room for a quarter turn.")
        else:
            session.do(move)
            session.cue("place", 3)


def quarter_turn_in_hand(session: PlaySession, drag: Drag, way: int) -> None:
    with session.tracking(drag):
        drag.turn_to(drag.angle + 90 * way, fine=True, lift=True)
