"""The light in a level, as it stands."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from game.compiled import Records
from game.geometry.shapes.outline import Flags, Floats, Indices
from game.optics import tracer
from game.optics.ended import Ended
from game.optics.kernel import receivers
from game.optics.polarization import stokes_of
from game.puzzle.model.level import Level
from game.puzzle.model.state import AT_REST, Setting, State
from game.puzzle.simulate.rays import RayTable
from game.puzzle.simulate.tables import PosedTables, level_tables, posed_tables, ray_count
from game.puzzle.simulate.totals import Totals, limits_among, readings_by_id

_MOST_EARLY_PASSES = 8


def trace_light(
    level: Level, state: State, most_rays: int | None = None, most_legs: int | None = None, *, on: Setting = AT_REST
) -> "Light":
    """Trace one step of a position, legal or not, with the switches `on`.

    `most_rays` thins each laser and `most_legs` cuts the trace short. That gives a quick picture, and must never set a
    switch or decide a verdict.
    """
    scene, sources, emitted = posed_tables(level, state, on)
    if most_rays is not None:
        sources = _thinned(sources, most_rays)
    rays = ray_count(sources)
    trace = tracer.run(scene, sources, rays) if most_legs is None else tracer.run_some(scene, sources, rays, most_legs)
    return Light(level, PosedTables(scene, sources, emitted), trace)


def _thinned(sources: Records, most_rays: int) -> Records:
    thin = sources.copy()
    thin["rays"] = sources["rays"].clip(1, max(most_rays, 1))
    thin["power"] *= sources["rays"] / thin["rays"]
    thin["first_ray"] = np.cumsum(thin["rays"]) - thin["rays"]
    return thin


class Light(RayTable, Totals):
    """The legs of one step, and what they come to."""

    def __init__(self, level: Level, tables: PosedTables, trace: tracer.Trace) -> None:
        RayTable.__init__(self, level, tables, trace.legs)
        readings = {}
        if len(table := level_tables(level).receivers):
            sums = np.zeros((len(table), receivers.READINGS))
            receivers.add_readings(self._scene, table, self._legs, np.empty(len(self.power), receivers.PATH), sums)
            readings = readings_by_id(level, sums)
        Totals.__init__(self, level, tables.emitted, trace.ledger, readings, len(self.power))

    @cached_property
    def limits_met(self) -> set[Ended]:
        return limits_among(self.ended)

    def distance_to(self, disc: int) -> float:
        """How far the light that counts at one of `Level.discs` has come, as a mean weighted by power; 0 if dark."""
        moment = power = 0.0
        for rows, paths in self._counted(disc, level_tables(self.level).receivers):
            moment += float(np.sum(self.arriving[rows] * (self.distance[rows] + paths["this"])))
            power += float(self.arriving[rows].sum())
        return moment / power if power else 0.0

    @cached_property
    def disc_arrivals(self) -> dict[int, tuple[Floats, Floats]]:
        """For each of `Level.discs` with a `delay`, by index: the times and powers of what would count without it."""
        found = {}
        for number, disc in enumerate(self.level.discs):
            if not (window := disc.delay):
                continue
            tables = level_tables(self.level)
            table = tables.receivers.copy()
            is_own = np.isin(table["slot"], tables.first_rows[number] + np.arange(len(disc.passbands)))
            earliest, latest = table[is_own][["earliest", "latest"]][0].tolist()
            rows, paths = map(np.concatenate, zip(*self._passes(number, table, is_own, earliest, latest), strict=True))
            before = (paths["this"] / np.maximum(self.length[rows], 1e-300)).clip(0, 1)
            powers = self.power[rows] * np.exp(-self._fading[rows] * before)
            if disc.polarization is not None:
                powers *= (1 + self.stokes[rows] @ stokes_of(disc.polarization)) / 2
            times = paths["arrival"]  # What is on an end of the window but for rounding is put on it.
            found[number] = np.where((times >= earliest) & (times <= latest), times.clip(*window), times), powers
        return found

    def _passes(
        self, disc: int, table: Records, is_own: Flags, earliest: float, latest: float
    ) -> list[tuple[Indices, Records]]:
        """As `_counted`, at any time. A path counts only once in a window, so a gate is read in several."""

        def between(start: float, end: float) -> list[tuple[Indices, Records]]:
            table["earliest"][is_own], table["latest"][is_own] = start, end
            return list(self._counted(disc, table))

        if self.level.discs[disc].absorbs:
            return between(0, math.inf)
        found, start = between(earliest, latest) + between(math.nextafter(latest, math.inf), math.inf), 0.0
        for _ in range(_MOST_EARLY_PASSES):
            if start >= earliest:
                break
            early = between(start, math.nextafter(earliest, 0))
            times = np.concatenate([paths["arrival"] for _, paths in early])
            found, start = found + early, math.nextafter(times.max(), math.inf) if len(times) else earliest
        return found

    def _counted(self, disc: int, table: Records) -> Iterator[tuple[Indices, Records]]:
        """For each band that a disc wants, the legs on which light that counts reaches it, and their `PathRow`."""
        first = level_tables(self.level).first_rows[disc]
        readings, paths = np.zeros((len(table), receivers.READINGS)), np.empty(len(self.power), receivers.PATH)
        for slot in range(first, first + len(self.level.discs[disc].passbands)):
            # `paths` is left as the last receiver saw it. One with an order needs those of lower orders before it.
            this = table["slot"] == slot
            earlier = (table["order"] > 0) & (table["order"] < table["order"][this])
            receivers.add_readings(self._scene, table[earlier | this], self._legs, paths, readings)
            has_passed = np.isfinite(paths["this"])
            rows = np.flatnonzero(has_passed & ~(has_passed[self.parent] & (self.parent >= 0)))
            yield rows, paths[rows]
