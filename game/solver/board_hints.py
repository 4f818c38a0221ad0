"""Hints on a board, which know all its solutions: first what is in none, then what is in all that remain."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.optics.deadline import current_deadline
from game.puzzle.model.bodies import components
from game.puzzle.model.kinds.dials import has_dial
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.state import Placement, State
from game.puzzle.rules.holes import board_holes
from game.puzzle.rules.moves import Aim, Dial, Place, Remove, Shift, aimables, angle_of
from game.solver.budget import Budget
from game.solver.exact.board.choices import Identity, board_choices, pose_identity
from game.solver.exact.board.prove import compile_search, prove_board
from game.solver.hint_moves import Hint, HintedMove, hint_of, legal_moves_towards

UNWINNABLE = Hint("No play wins this board.")

# A board with more is no puzzle of deduction, and gets the usual hints.
_MOST_SOLUTIONS = 2_000
_POINTER_RADIUS = 0.6
"""Of the disc around a wrong piece, as a share of the distance to the next hole."""


class _Solution(NamedTuple):
    state: State
    pieces: dict[Identity, Placement]
    aims: dict[str, Identity]

    def has(self, pose: Identity) -> bool:
        return pose in self.pieces or pose in self.aims.values()


def board_hint(level: Level, state: State, step: int, seconds: float, most_pieces: int | None = None) -> Hint | None:
    """Step 2 or 3, for a position that does not win with `most_pieces`. None if the solutions were not all found."""
    solutions = _solutions(level, seconds)
    if solutions and most_pieces is not None:
        solutions = [each for each in solutions if len(each.pieces) <= most_pieces]
    if not solutions:
        return None if solutions is None else UNWINNABLE
    own = _described(level, state)
    remaining = _nearest(level, solutions, own)
    goal = _with_players_poses(level, remaining[0], own)
    if wrong := [index for index, pose in enumerate(own.pieces) if pose not in remaining[0].pieces]:
        return _about_wrong_piece(level, solutions, own, goal, wrong, step)
    moves = list(legal_moves_towards(level, state, goal))
    forced = (move for move in moves if all(each.has(_pose_of(level, move)) for each in remaining))
    if move := next(forced, None):
        return hint_of(level, state, goal, move, step)
    if not moves:
        return None
    found = hint_of(level, state, goal, moves[0], step)
    return replace(found, text=f"There is more than one way on. {found.text}") if step == 2 else found


@per_level
def _remembered(level: Level) -> list[list[_Solution] | None]:
    """Empty until a proof has been tried."""
    return []


def _solutions(level: Level, seconds: float) -> list[_Solution] | None:
    if not (known := _remembered(level)):
        compile_search(level)
        proof = prove_board(level, Budget(seconds=seconds), stop_after=_MOST_SOLUTIONS)
        if not current_deadline().allows():
            return None
        known.append([_described(level, state) for state in proof.solutions] if proof.complete else None)
    return known[0]


def _described(level: Level, state: State) -> _Solution:
    pieces = {pose_identity(level, each.piece, each.at, each.angle, each.axis): each for each in state.placed}
    parts = aimables(level).items()
    aims = {name: pose_identity(level, name, part.at, angle_of(level, state, name)) for name, part in parts}
    return _Solution(state, pieces, aims)


def _pose_of(level: Level, move: HintedMove) -> Identity:
    if isinstance(move, Aim):
        return pose_identity(level, move.id, aimables(level)[move.id].at, move.degrees)
    assert isinstance(move, Place)
    return pose_identity(level, move.piece, move.at, move.angle, move.axis)


def _nearest(level: Level, solutions: list[_Solution], own: _Solution) -> list[_Solution]:
    """Those that keep the most of the player's pieces, then the earliest of them, then the aims that were changed.

    Of those, the ones for which the player need only turn dials.
    """

    with_dials = (each for each in own.state.placed if has_dial(components(level)[each.piece]))
    dials = {(each.piece, each.at, each.angle % 180) for each in with_dials}

    def likeness(solution: _Solution) -> tuple[int, list[bool], list[bool], int]:
        kept = [pose in solution.pieces for pose in own.pieces]
        aims = [solution.aims[name] == own.aims[name] for name in own.aims if name in own.state.aims]
        stands = {(each.piece, each.at, each.angle % 180) for each in solution.pieces.values()}
        return sum(kept), kept, aims, len(dials & stands)

    best = max(map(likeness, solutions))
    return [solution for solution in solutions if likeness(solution) == best]


def _with_players_poses(level: Level, solution: _Solution, own: _Solution) -> State:
    """The solution in the player's own terms, where that differs only by symmetry or by like pieces."""
    aims = {
        name: angle_of(level, (own if pose == own.aims[name] else solution).state, name)
        for name, pose in solution.aims.items()
    }
    placed = [own.pieces[pose] for pose in solution.pieces if pose in own.pieces]
    for wanted in (each for pose, each in solution.pieces.items() if pose not in own.pieces):
        copies = next(each.copies for each in board_choices(level) if wanted.piece in each.copies)
        spare = Counter(copies) - Counter(each.piece for each in placed)
        placed.append(wanted.model_copy(update={"piece": next(iter(spare), wanted.piece)}))
    return State(aims, tuple(placed))


def _about_wrong_piece(
    level: Level, solutions: list[_Solution], own: _Solution, goal: State, wrong: list[int], step: int
) -> Hint:
    poses = list(own.pieces)
    in_none = [index for index in wrong if not any(poses[index] in each.pieces for each in solutions)]
    index = (in_none or wrong)[0]
    placed = own.state.placed[index]
    spacing = np.sort(np.hypot(*(board_holes(level) - placed.at).T))[1:2].min(initial=max(level.size) / 8)
    region = placed.at, _POINTER_RADIUS * float(spacing)
    moves = [move for move in legal_moves_towards(level, own.state, goal) if isinstance(move, Shift | Dial)]
    turn = next((move for move in moves if move.index == index and getattr(move, "at", placed.at) == placed.at), None)
    if isinstance(turn, Dial):
        if step > 2:
            return hint_of(level, own.state, goal, turn, step)
        return Hint("This piece is in a good hole, but its dial is set wrong.", region)
    if step > 2:
        return Hint(
            "Turn it to match the ghost." if turn else "Put it back in the tray.", region, turn or Remove(index)
        )
    if turn:
        return Hint("This piece is in a good hole, but faces the wrong way.", region)
    return Hint("This piece is in no solution." if in_none else "No solution has this piece with your others.", region)
