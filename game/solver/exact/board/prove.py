"""Proves how many solutions a board has, and the fewest pieces that win."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from game.geometry.shapes.outline import Flags, Floats, Indices
from game.jit.entry import machine_code
from game.puzzle.model.bodies import components
from game.puzzle.model.kinds.dials import has_dial
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.state import Placement, State
from game.puzzle.rules.dials import stored_axis
from game.puzzle.rules.legality import legal
from game.puzzle.rules.moves import opening_aim
from game.puzzle.rules.verdict import wins
from game.puzzle.simulate.batch import trace_batch
from game.solver.budget import Budget
from game.solver.exact.board.choices import BoardTooLargeError, Choices, Identity, board_choices, kind_of_each_pose
from game.solver.exact.board.driver import BoardSearch
from game.solver.kernel_forms import tiny_level_like

MAX_SOLUTIONS = 100_000
"""A proof stops at this many, which bounds its memory."""


@dataclass(frozen=True)
class BoardProof:
    solutions: tuple[State, ...]
    """The wins found from which no piece can be taken, those with the fewest pieces first."""
    decisions: int
    """How many plays the search traced."""
    why_incomplete: str = ""

    @property
    def complete(self) -> bool:
        """Whether there is no other solution."""
        return not self.why_incomplete

    @property
    def fewest(self) -> int | None:
        """The fewest pieces that win. None if nothing wins, or the proof is not complete."""
        return len(self.solutions[0].placed) if self.complete and self.solutions else None


def prove_board(
    level: Level, budget: Budget | None = None, *, stop_after: int = MAX_SOLUTIONS, most_pieces: int | None = None
) -> BoardProof:
    """All the solutions of a level with a board. Each decision spends one trace of the budget.

    `stop_after=2` is the cheap test for a single solution. With `most_pieces`, the proof covers only plays that small.
    """
    if not level.target:
        return BoardProof((), 0)
    budget, found = budget or Budget(), dict[object, State]()
    try:
        choices = board_choices(level)
        search = BoardSearch(level, choices, most_pieces)
    except BoardTooLargeError as error:
        return BoardProof((), 0, str(error))
    judge, why = _Judge(level, choices), ""
    with budget.enforced() as deadline:
        for key, state in (each for plays in search.plays(budget) for each in judge.solutions(plays)):
            found.setdefault(key, state)
            if len(found) >= stop_after:
                why = f"the search stopped at {stop_after:,} solutions"
                break
    if not why and not search.is_finished:
        why = f"the budget ended after {search.decisions:,} of the board's plays"
    if not why and (search.untraced or deadline.untraced):
        why = "some of the board's plays could not be traced within the time and memory allowed"
    return BoardProof(tuple(sorted(found.values(), key=lambda state: len(state.placed))), search.decisions, why)


def compile_search(level: Level) -> None:
    """Compiles the search that this board needs on a first run, and loads it on any other."""
    with machine_code():
        _prove_once(tiny_level_like(level))


_prove_once = per_level(prove_board)


@functools.lru_cache(maxsize=4096)
def _placement(piece: str, x: float, y: float, angle: float, axis: float | None) -> Placement:
    """Solutions share these, which would otherwise be most of a proof's memory."""
    return Placement(piece=piece, at=(x, y), angle=angle, axis=axis)


class _Judge:
    """Holds the search's plays to the game's own rules and verdict."""

    def __init__(self, level: Level, choices: tuple[Choices, ...]) -> None:
        self._level, self._choices = level, choices
        self._kinds = np.r_[kind_of_each_pose(choices), -1]
        self._poses = np.concatenate([*(np.c_[each.poses, each.axes] for each in choices), np.full((1, 4), np.nan)])
        self._identities: list[Identity] = [identity for each in choices for identity in each.identities]
        self._aimed = [each for each in choices if not each.part.tray]

    def solutions(self, plays: Indices) -> Iterator[tuple[object, State]]:
        """The legal wins from which no piece can be taken, each with a key that the same solution shares."""
        pieces, aims, poses = self._batch(plays)
        kept = self._wins(pieces, aims, poses)
        for slot in reversed(range(len(pieces))):
            rows = np.flatnonzero(kept & ~np.isnan(poses[:, slot, 0]))
            without = poses[rows]
            without[:, slot] = np.nan
            kept[rows] = ~self._wins(pieces, aims[rows], without)
        if kept.any():
            kept[kept] = legal(self._level, pieces, poses[kept], aims[kept])
        for play in plays[kept].tolist():
            chosen = [pose for pose in play if pose >= 0]
            yield tuple(sorted(self._identities[pose] for pose in chosen)), self._state(chosen)

    def _wins(self, pieces: list[str], aims: Floats, poses: Floats) -> Flags:
        if not len(aims):
            return np.zeros(0, bool)
        return wins(self._level, trace_batch(self._level, pieces, aims, poses).power)

    def _batch(self, plays: Indices) -> tuple[list[str], Floats, Floats]:
        """The plays as `trace_batch` takes them."""
        aims = np.tile([opening_aim(each.part) for each in self._aimed], (len(plays), 1)).astype(float)
        pieces, slots = list[str](), [plays[:, :0]]
        for kind, choices in enumerate(self._choices):
            is_own = self._kinds[plays] == kind
            if choices.part.tray:
                copies = int(is_own.sum(axis=1).max())
                pieces += choices.copies[:copies]
                slots.append(-np.sort(-np.where(is_own, plays, -1), axis=1)[:, :copies])
            else:
                aims[is_own.any(axis=1), kind] = self._poses[plays[is_own], 2 + has_dial(choices.part)]
        return pieces, aims, self._poses[np.concatenate(slots, axis=1)]

    def _state(self, chosen: list[int]) -> State:
        aims, placed, copies = {}, [], [iter(each.copies) for each in self._choices]
        for kind, (x, y, angle, axis) in zip(self._kinds[chosen].tolist(), self._poses[chosen].tolist(), strict=True):
            if (part := self._choices[kind].part).tray:
                name = next(copies[kind])
                piece = components(self._level)[name]
                placed.append(_placement(name, x, y, angle, stored_axis(piece, axis) if has_dial(piece) else None))
            else:
                aims[part.id] = axis if has_dial(part) else angle
        return State(aims, tuple(placed))
