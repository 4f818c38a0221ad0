"""The plays that a search goes on from: the nearest to a win, and those that bring light somewhere new."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from game.geometry.outline import Floats
from game.solver.arrays import Bools, Ints, Random
from game.solver.plays import Plays
from game.solver.trials import Trials

_KEPT = 6
# Legality is dear, so only this many of a batch's plays are considered for each place in the archive.
_RIVALS_FOR_BEST, _RIVALS_FOR_LANDMARK = 6, 2
_LANDMARKS_A_BATCH = 6


@dataclass(frozen=True, eq=False)
class Lead:
    row: Floats
    cost: float
    reached: Bools


@dataclass
class _Stage:
    """The plays that use the same pieces and light the same targets."""

    targets_lit: int
    best: list[Lead] = field(default_factory=list)
    pioneers: dict[int, deque[Lead]] = field(default_factory=dict)
    """For each landmark, the latest plays that reached it when the play that they came from did not."""
    visits: int = 0


class Archive:
    """Cost alone leads astray, since the way to a target seldom heads for it. So where light gets to counts too."""

    def __init__(self, plays: Plays, rng: Random) -> None:
        self._plays, self._rng = plays, rng
        self._stages: dict[tuple[tuple[str, ...], bytes], _Stage] = {}

    def add(self, trials: Trials, reached_before: Bools | None) -> None:
        """Keeps the notable legal plays of a batch, all of which use the same pieces."""
        if not len(trials.rows):
            return
        pieces = tuple(self._plays.slot_ids[slot] for slot in self._plays.placed(trials.rows[0]))
        contests = list(self._contests(trials, reached_before))
        entrants = np.unique(np.concatenate([rivals for _, rivals in contests]))
        allowed = set(entrants[self._plays.legal(trials.rows[entrants])].tolist())
        for landmark, rivals in contests:
            if (winner := next((rival for rival in rivals.tolist() if rival in allowed), None)) is None:
                continue
            lit = trials.lit[winner]
            stage = self._stages.setdefault((pieces, lit.tobytes()), _Stage(int(lit.sum())))
            lead = Lead(trials.rows[winner].copy(), float(trials.cost[winner]), trials.reached[winner].copy())
            if landmark is None or not stage.best:
                stage.best = sorted([lead, *stage.best], key=lambda lead: lead.cost)[:_KEPT]
            if landmark is not None:
                stage.pioneers.setdefault(landmark, deque(maxlen=_KEPT)).append(lead)

    def _contests(self, trials: Trials, reached_before: Bools | None) -> Iterator[tuple[int | None, Ints]]:
        """Among the plays that light the same targets: the cheapest, and some that newly reach each landmark."""
        lit_sets = trials.lit @ 2.0 ** np.arange(trials.lit.shape[1])
        fresh = trials.reached if reached_before is None else trials.reached & ~reached_before
        for lit_set in np.unique(lit_sets):
            members = self._rng.permutation(np.flatnonzero(lit_sets == lit_set))
            yield None, members[trials.cost[members].argsort(kind="stable")[:_RIVALS_FOR_BEST]]
            for landmark in self._rng.permutation(np.flatnonzero(fresh[members].any(axis=0)))[:_LANDMARKS_A_BATCH]:
                yield int(landmark), members[fresh[members, landmark]][:_RIVALS_FOR_LANDMARK]

    def pick(self) -> Lead:
        """A lead, more likely from a stage that is far on and has had few turns."""
        rng, stages = self._rng, list(self._stages.values())
        weights = np.array([3.0 ** min(stage.targets_lit, 30) / np.sqrt(1 + stage.visits) for stage in stages])
        stage = stages[rng.choice(len(stages), p=weights / weights.sum())]
        stage.visits += 1
        shelves = list(stage.pioneers.values())
        leads = shelves[rng.integers(len(shelves))] if shelves and rng.random() < 0.7 else stage.best
        return leads[rng.integers(len(leads))]

    def best(self) -> Lead:
        return min((stage.best[0] for stage in self._stages.values()), key=lambda lead: lead.cost)
