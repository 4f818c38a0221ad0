"""`game.trace_many`: many plays of one level in a few calls of the kernel."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.geometry.shapes.outline import Flags, Floats
from game.puzzle.model.level import Level
from game.puzzle.rules.arguments import require_level
from game.puzzle.rules.play_table import PlayTable
from game.puzzle.rules.verdict import met, stars, wins
from game.puzzle.simulate.batch import BatchLayout, run_batch
from game.puzzle.simulate.result import simulate

_PLAYS_A_CALL = 1 << 14
"""It bounds the memory of a machine's steps."""


@dataclass(frozen=True, eq=False, repr=False)
class Results:
    """One entry for each play, equal to what `trace` gives for it."""

    solved: Flags
    stars: NDArray[np.int64]
    targets: dict[str, Floats]
    """The power that counts, by id. NaN for a play that is not legal."""
    gems: dict[str, Floats]
    legal: Flags

    def __len__(self) -> int:
        return len(self.solved)

    def __repr__(self) -> str:
        return f"<Results: {len(self)} plays, {self.solved.sum()} solved, {(~self.legal).sum()} illegal>"


def trace_many(level: Level, plays: Iterable[Mapping[str, Any]], *, skip_illegal: bool = False) -> Results:
    """Judge many plays, each a dict of `trace`'s `aim` and `place`. No legs are kept.

    The first play that the level forbids raises `MoveError`, with its number. With `skip_illegal` it only loses.
    """
    require_level(level, "trace_many")
    table = PlayTable(level, plays, skip_illegal=skip_illegal)
    decisive, last = np.full((2, len(table.legal), len(level.receivers)), np.nan)
    spent = np.zeros(len(table.legal), int)
    for pieces, rows, poses in table.groups if level.receivers else ():
        layout, spent[rows] = BatchLayout(level, pieces, only_short=True), len(pieces)
        for first in range(0, len(rows), _PLAYS_A_CALL):
            part = slice(first, first + _PLAYS_A_CALL)
            outcomes, last[rows[part]] = run_batch(layout, layout.poses(table.aims[rows[part]], poses[part]))
            decisive[rows[part]] = outcomes.power
    solved, has_gems = wins(level, decisive), np.asarray(met(level, decisive)[:, len(level.target) :].all(axis=1))
    earned = np.zeros(len(solved), np.int64)
    for count, every_gem in set(zip(spent[solved].tolist(), has_gems[solved].tolist(), strict=True)):
        award = stars(solved=True, spent=0 if level.prediction else count, par=level.par, every_gem=every_gem)
        earned[solved & (spent == count) & (has_gems == every_gem)] = award
    # A long play is shared among the threads by its rays, and is under the limits of a single trace.
    for row in np.flatnonzero(table.legal & np.isnan(decisive).any(axis=1)).tolist():
        result = simulate(level, table.state(row))
        solved[row], earned[row] = result.solved, result.stars
        last[row] = [*result.targets.values(), *result.gems.values()]
    columns = dict(zip((each.id for each in level.receivers), last.T.copy(), strict=True))
    targets, gems = ({each.id: columns[each.id] for each in kind} for kind in (level.target, level.gem))
    return Results(solved, earned, targets, gems, table.legal)
