"""The plays that a search goes on from: the nearest to a win, and those that bring light somewhere new."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import numpy as np

from game.geometry.shapes.outline import Floats, Indices
from game.solver.plays import PlaySpace
from game.solver.search.evaluation import Evaluations
from game.solver.vectors import Random

_KEPT = 6
_LIT_SETS_A_BATCH, _LANDMARKS_A_LIT_SET = 4, 6
# Legality is dear, so only this many of a batch's plays are considered for each shelf,
_RIVALS_FOR_NEAREST, _RIVALS_FOR_LANDMARK = 8, 3
# and a full shelf takes in a newcomer only this often.
_TURNOVER = 0.15
# A shelf's appeal is multiplied by this for each target that is lit,
_FOR_A_TARGET = 4.0
# and by this if fewer pieces have done as much.
_FOR_WASTE = 0.15
# A landmark is newly reached if it gets this share of the light more than so many times what it had.
_FAINT, _GAIN = 0.01, 1.15
_SHARE_FOR_NEAREST = 0.3


class _Label(NamedTuple):
    """What the plays on one shelf have in common."""

    pieces: tuple[str, ...]
    lit: tuple[bool, ...]
    landmark: int | None
    """What they reach that the play before them did not. None for the shelf of those nearest to a win."""


@dataclass(frozen=True, eq=False)
class Elite:
    row: Floats
    cost: float
    reached: Floats
    landmark: int | None

    @property
    def rank(self) -> float:
        """On its shelf, the lowest is the best."""
        return self.cost if self.landmark is None else -round(float(self.reached[self.landmark]), 3)


@dataclass
class _Shelf:
    leads: list[Elite] = field(default_factory=list)
    worth: float = 1
    visits: int = 0


class Archive:
    """Cost alone leads astray, since the way to a target seldom heads for it. So where light gets to counts too."""

    def __init__(self, plays: PlaySpace, rng: Random) -> None:
        self._plays, self._rng = plays, rng
        self._shelves: dict[_Label, _Shelf] = {}
        self._alike: dict[tuple[tuple[bool, ...], int | None], dict[_Label, Counter[str]]] = defaultdict(dict)

    def add(self, trials: Evaluations, reached_before: Floats | None) -> None:
        """Keeps the notable legal plays of a batch, all of which use the same pieces."""
        contests = list(self._contests(trials, reached_before)) if len(trials.rows) else []
        if not contests:
            return
        entrants = np.unique(np.concatenate([rivals for _, rivals in contests]))
        allowed = set(entrants[self._plays.legal(trials.rows[entrants])].tolist())
        for label, rivals in contests:
            for winner in [rival for rival in rivals.tolist() if rival in allowed][:1]:
                row, reached = trials.rows[winner].copy(), trials.reached[winner].copy()
                self._shelve(label, Elite(row, float(trials.cost[winner]), reached, label.landmark))

    def pick(self) -> Elite:
        """A lead, more likely from a shelf that is far on and has had few turns."""
        nearest = self._rng.random() < _SHARE_FOR_NEAREST
        shelves = [shelf for label, shelf in self._shelves.items() if (label.landmark is None) == nearest]
        shelves = shelves or list(self._shelves.values())
        appeal = np.array([shelf.worth / (2 + shelf.visits) for shelf in shelves])
        shelf = shelves[self._rng.choice(len(shelves), p=appeal / appeal.sum())]
        shelf.visits += 1
        return shelf.leads[self._rng.integers(len(shelf.leads))]

    def best(self) -> Elite:
        return min((lead for shelf in self._shelves.values() for lead in shelf.leads), key=lambda lead: lead.cost)

    def _contests(self, trials: Evaluations, reached_before: Floats | None) -> Iterator[tuple[_Label, Indices]]:
        """Among the plays that light the same targets: the cheapest, and some that newly reach each landmark."""
        pieces = tuple(self._plays.slot_ids[slot] for slot in self._plays.placed(trials.rows[0]))
        # The powers repeat before they overflow. Sets that are then taken for one only share a contest.
        lit_sets = trials.lit @ 2.0 ** (np.arange(trials.lit.shape[1]) % 1000)
        fresh = trials.reached > _FAINT + (0 if reached_before is None else _GAIN * reached_before)
        # Once a target has its light, every other place that the light reaches is worth another look.
        fresh |= fresh[:, -trials.lit.shape[1] :].any(axis=1, keepdims=True) & (trials.reached > _FAINT)
        # A random few of the sets, drawn in proportion to their worth.
        _, examples = np.unique(lit_sets, return_index=True)
        chance = trials.lit[examples].sum(axis=1) * np.log(_FOR_A_TARGET) + self._rng.gumbel(size=len(examples))
        for example in examples[np.argsort(-chance)[:_LIT_SETS_A_BATCH]]:
            members = self._rng.permutation(np.flatnonzero(lit_sets == lit_sets[example]))
            label = _Label(pieces, tuple(trials.lit[example].tolist()), None)
            cheapest = members[trials.cost[members].argsort(kind="stable")[:_RIVALS_FOR_NEAREST]]
            if self._has_room(label) or trials.cost[cheapest[0]] < self._shelves[label].leads[-1].cost - 1e-4:
                yield label, cheapest
            reached = self._rng.permutation(np.flatnonzero(fresh[members].any(axis=0))).tolist()
            entries = (self._pioneers(trials, label, k, members[fresh[members, k]]) for k in reached)
            yield from islice(filter(None, entries), _LANDMARKS_A_LIT_SET)

    def _pioneers(
        self, trials: Evaluations, label: _Label, landmark: int, members: Indices
    ) -> tuple[_Label, Indices] | None:
        """Those that bring most light to a landmark, if its shelf would take one."""
        label, light = label._replace(landmark=landmark), trials.reached[members, landmark].round(3)
        brighter = self._has_room(label) or light.max() > -_GAIN * self._shelves[label].leads[-1].rank
        if brighter or self._rng.random() < _TURNOVER:
            return label, members[(-light).argsort(kind="stable")[:_RIVALS_FOR_LANDMARK]]
        return None

    def _has_room(self, label: _Label) -> bool:
        return label not in self._shelves or len(self._shelves[label].leads) < _KEPT

    def _shelve(self, label: _Label, lead: Elite) -> None:
        if label not in self._shelves:
            self._open_shelf(label)
        shelf = self._shelves[label]
        # Among equals the newest stay.
        shelf.leads = sorted([lead, *shelf.leads], key=lambda lead: lead.rank)[:_KEPT]

    def _open_shelf(self, label: _Label) -> None:
        self._shelves[label] = _Shelf()
        alike = self._alike[label.lit, label.landmark]
        alike[label] = Counter(label.pieces)
        for other, pieces in alike.items():
            wasteful = other.landmark is not None and any(fewer < pieces for fewer in alike.values())
            self._shelves[other].worth = _FOR_A_TARGET ** min(sum(other.lit), 30) * (_FOR_WASTE if wasteful else 1)
