"""The search's archive of elites, as in MAP-Elites: the cheapest plays, and those that bring light somewhere new."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from game.geometry.shapes.outline import Floats, Indices
from game.solver.plays import PlaySpace
from game.solver.search.evaluation import Evaluations

_CELL_SIZE = 6
_LIT_SETS_PER_BATCH, _WAYPOINTS_PER_LIT_SET = 4, 6
# Checking legality is slow, so only this many of a batch's plays are considered for each cell.
_CHEAPEST_CHECKED, _BRIGHTEST_CHECKED = 8, 3
# The chance that a full cell considers a play that is not clearly brighter than those in it.
_TURNOVER = 0.15
# A cell's weight is multiplied by this for each target that is lit,
_LIT_TARGET_BONUS = 4.0
# and by this if fewer pieces have done as much.
_EXTRA_PIECE_PENALTY = 0.15
# A waypoint is newly reached if its share of the light is above _FAINT + _GAIN × its share in the parent play.
_FAINT, _GAIN = 0.01, 1.15
_CHEAPEST_PICK_CHANCE = 0.3


class _CellKey(NamedTuple):
    """What the plays in one cell have in common."""

    pieces: tuple[str, ...]
    lit: tuple[bool, ...]
    waypoint: int | None
    """The waypoint or target that they reach and their parent did not. None for the cell of the cheapest plays."""


@dataclass(frozen=True, eq=False)
class Elite:
    row: Floats
    cost: float
    reached: Floats
    waypoint: int | None

    @property
    def rank(self) -> float:
        """The sort key within a cell. Lower is better."""
        return self.cost if self.waypoint is None else -round(float(self.reached[self.waypoint]), 3)


@dataclass
class _Cell:
    elites: list[Elite] = field(default_factory=list)
    weight: float = 1
    visits: int = 0


class Archive:
    """Keeps plays by what they light as well as by cost, since a route seldom heads straight for its target."""

    def __init__(self, plays: PlaySpace, rng: Generator) -> None:
        self._plays, self._rng = plays, rng
        self._cells: dict[_CellKey, _Cell] = {}
        self._same_result: dict[tuple[tuple[bool, ...], int | None], dict[_CellKey, Counter[str]]] = defaultdict(dict)

    def add(self, batch: Evaluations, reached_before: Floats | None) -> None:
        """Keeps the notable legal plays of a batch, all of which use the same pieces."""
        shortlists = list(self._shortlists(batch, reached_before)) if len(batch.rows) else []
        if not shortlists:
            return
        candidates = np.unique(np.concatenate([shortlist for _, shortlist in shortlists]))
        allowed = set(candidates[self._plays.legal(batch.rows[candidates])].tolist())
        for key, shortlist in shortlists:
            if (winner := next((index for index in shortlist.tolist() if index in allowed), None)) is not None:
                row, reached = batch.rows[winner].copy(), batch.reached[winner].copy()
                self._insert(key, Elite(row, float(batch.cost[winner]), reached, key.waypoint))

    def pick(self) -> Elite:
        """A random elite, more likely from a cell that lights many targets and has seldom been picked."""
        cheapest = self._rng.random() < _CHEAPEST_PICK_CHANCE
        cells = [cell for key, cell in self._cells.items() if (key.waypoint is None) == cheapest]
        cells = cells or list(self._cells.values())
        odds = np.array([cell.weight / (2 + cell.visits) for cell in cells])
        cell = cells[self._rng.choice(len(cells), p=odds / odds.sum())]
        cell.visits += 1
        return cell.elites[self._rng.integers(len(cell.elites))]

    def best(self) -> Elite:
        return min((elite for cell in self._cells.values() for elite in cell.elites), key=lambda elite: elite.cost)

    def _shortlists(self, batch: Evaluations, reached_before: Floats | None) -> Iterator[tuple[_CellKey, Indices]]:
        """Cells, and the rows that may enter each, best first: the cheapest, or the brightest at a new waypoint."""
        pieces = tuple(self._plays.slot_ids[slot] for slot in self._plays.placed(batch.rows[0]))
        # Hashes each set of lit targets. The exponent wraps to avoid overflow, and a collision only merges two groups.
        lit_sets = batch.lit @ 2.0 ** (np.arange(batch.lit.shape[1]) % 1000)
        newly_reached = batch.reached > _FAINT + (0 if reached_before is None else _GAIN * reached_before)
        # When a target is newly reached, every other lit waypoint counts as new too.
        newly_reached |= newly_reached[:, -batch.lit.shape[1] :].any(axis=1, keepdims=True) & (batch.reached > _FAINT)
        # Samples a few of the sets in proportion to their weight, by the Gumbel top-k trick.
        _, examples = np.unique(lit_sets, return_index=True)
        chance = batch.lit[examples].sum(axis=1) * np.log(_LIT_TARGET_BONUS) + self._rng.gumbel(size=len(examples))
        for example in examples[np.argsort(-chance)[:_LIT_SETS_PER_BATCH]]:
            members = self._rng.permutation(np.flatnonzero(lit_sets == lit_sets[example]))
            key = _CellKey(pieces, tuple(batch.lit[example].tolist()), None)
            cheapest = members[batch.cost[members].argsort(kind="stable")[:_CHEAPEST_CHECKED]]
            if self._has_room(key) or batch.cost[cheapest[0]] < self._cells[key].elites[-1].cost - 1e-4:
                yield key, cheapest
            reached = self._rng.permutation(np.flatnonzero(newly_reached[members].any(axis=0))).tolist()
            entries = (self._brightest(batch, key, k, members[newly_reached[members, k]]) for k in reached)
            yield from islice(filter(None, entries), _WAYPOINTS_PER_LIT_SET)

    def _brightest(
        self, batch: Evaluations, key: _CellKey, waypoint: int, members: Indices
    ) -> tuple[_CellKey, Indices] | None:
        """The rows that bring most light to a waypoint, if its cell would take one."""
        key, light = key._replace(waypoint=waypoint), batch.reached[members, waypoint].round(3)
        brighter = self._has_room(key) or light.max() > -_GAIN * self._cells[key].elites[-1].rank
        if brighter or self._rng.random() < _TURNOVER:
            return key, members[(-light).argsort(kind="stable")[:_BRIGHTEST_CHECKED]]
        return None

    def _has_room(self, key: _CellKey) -> bool:
        return key not in self._cells or len(self._cells[key].elites) < _CELL_SIZE

    def _insert(self, key: _CellKey, elite: Elite) -> None:
        if key not in self._cells:
            self._add_cell(key)
        cell = self._cells[key]
        # Among equals the newest stay.
        cell.elites = sorted([elite, *cell.elites], key=lambda elite: elite.rank)[:_CELL_SIZE]

    def _add_cell(self, key: _CellKey) -> None:
        self._cells[key] = _Cell()
        same_result = self._same_result[key.lit, key.waypoint]
        same_result[key] = Counter(key.pieces)
        for other, pieces in same_result.items():
            wasteful = other.waypoint is not None and any(fewer < pieces for fewer in same_result.values())
            bonus = _LIT_TARGET_BONUS ** min(sum(other.lit), 30)
            self._cells[other].weight = bonus * (_EXTRA_PIECE_PENALTY if wasteful else 1)
