"""What the light of one step comes to, and a trace that keeps nothing else."""

import math
from abc import ABC, abstractmethod
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.geometry.shapes.outline import Floats
from game.optics import tracer
from game.optics.detectors import Profile
from game.optics.ended import Ended
from game.optics.kernel import receivers
from game.optics.kernel.tables import ABSORBED, CUT, ESCAPED, UNFINISHED, Legs
from game.optics.memory import new_legs
from game.puzzle.model.level import Level
from game.puzzle.model.receivers import Reading, Switch
from game.puzzle.model.state import AT_REST, Setting, State
from game.puzzle.simulate.legs import LegTable
from game.puzzle.simulate.tables import PosedTables, level_tables, posed_tables, ray_count

_LIMITS = [limit for limit in Ended if limit.name.endswith("_LIMIT")]


class Totals(ABC):
    """The part of a trace whose size does not depend on its legs."""

    def __init__(self, level: Level, emitted: float, ledger: Floats, readings: dict[str, Reading], legs: int) -> None:
        self.level, self._emitted, self._ledger, self.leg_count = level, emitted, ledger, legs
        self.readings = readings
        """For each target, gem and switch, by id."""
        self.cut_power = float(ledger[CUT])
        self.truncated = bool(ledger[UNFINISHED])
        """Whether the limit on legs cut the trace short."""

    @property
    @abstractmethod
    def detectors(self) -> dict[str, Profile]: ...

    @property
    @abstractmethod
    def limits_met(self) -> set[Ended]:
        """Those at which a leg ended."""

    @cached_property
    def energy(self) -> dict[str, float]:
        """`emitted`, and where it went. What a switch takes, and what a target does not count, is `absorbed`."""
        stopped = [(disc, self.readings[disc.id]) for disc in self.level.discs if disc.absorbs]
        taken = [reading.counted for disc, reading in stopped if isinstance(disc, Switch)]
        refused = [power for _, reading in stopped for power in reading.refused]
        return {
            "emitted": self._emitted,
            "targets": math.fsum(reading.counted for disc, reading in stopped if not isinstance(disc, Switch)),
            "absorbed": float(self._ledger[ABSORBED]) + math.fsum([*taken, *refused]),
            "escaped": float(self._ledger[ESCAPED]),
            "cut": self.cut_power,
        }


def trace_totals(level: Level, state: State, *, on: Setting = AT_REST) -> Totals:
    """`trace_light` in constant memory. Detectors are summed batch by batch, so they alone differ, by rounding."""
    return _StreamedTotals(level, posed_tables(level, state, on))


class _StreamedTotals(Totals):
    def __init__(self, level: Level, tables: PosedTables) -> None:
        self.level, self._tables, self._receivers = level, tables, level_tables(level).receivers
        self._sums, self.leg_count = np.zeros((len(self._receivers), receivers.READINGS)), 0
        self._detectors, self._limits = LegTable(level, tables, new_legs(0, tables.scene)).detectors, set[Ended]()
        ledger = tracer.stream(tables.scene, tables.sources, ray_count(tables.sources), self._read)
        super().__init__(level, tables.emitted, ledger, readings_by_id(level, self._sums), self.leg_count)

    @property
    def detectors(self) -> dict[str, Profile]:
        return self._detectors

    @property
    def limits_met(self) -> set[Ended]:
        return self._limits

    def _read(self, legs: Legs) -> None:
        self.leg_count += len(legs.rows)
        self._limits |= limits_among(legs.rows["ended"])
        if len(self._receivers):
            paths = np.empty(len(legs.rows), receivers.PATH)
            receivers.add_readings(self._tables.scene, self._receivers, legs, paths, self._sums)
        for name, more in LegTable(self.level, self._tables, legs).detectors.items():
            bins, spectrum = self._detectors[name].bins + more.bins, self._detectors[name].spectrum + more.spectrum
            self._detectors[name] = replace(more, power=float(bins.sum()), bins=bins, spectrum=spectrum)


def limits_among(ended: NDArray[np.uint8]) -> set[Ended]:
    packed = np.ascontiguousarray(ended)
    return {limit for limit in _LIMITS if (packed == limit.value).any()}


def readings_by_id(level: Level, sums: Floats) -> dict[str, Reading]:
    """From the kernel's table, which has a row for each colour that a disc wants."""
    rows = iter(sums[:, : receivers.MISS].tolist())
    return {
        disc.id: _of_colors([next(rows) for _ in disc.colors]) if disc.colors else Reading._make([*next(rows), ()])
        for disc in level.discs
    }


def _of_colors(rows: list[list[float]]) -> Reading:
    """One reading from one for each colour, each of which took the other colours for wrong."""
    counted, _, *refused = zip(*rows, strict=True)
    others = [math.fsum(column) for column in refused]
    wrong_color = max(math.fsum(rows[0]) - math.fsum(counted) - math.fsum(others), 0.0)
    return Reading._make([min(counted), wrong_color, *others, counted])
