"""The light in a level, as it stands."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.compiled import Ints, Records
from game.geometry.shapes.outline import Flags, Floats, Indices
from game.optics import tracer
from game.optics.detectors import Arrivals, Hits, Paths, Profile, arrivals, hits, profile
from game.optics.ended import Ended
from game.optics.kernel import receivers
from game.optics.kernel.tables import ABSORBED, AIR, CUT, ESCAPED, UNFINISHED, WHOLE_SHARE
from game.optics.polarization import stokes_of
from game.puzzle.model.level import Level
from game.puzzle.model.receivers import Reading, Switch
from game.puzzle.model.state import AT_REST, Setting, State
from game.puzzle.simulate.orders import fan_table, orders_between, sines_along
from game.puzzle.simulate.tables import PosedTables, group_indices, level_tables, posed_tables

_MOST_FLOORS_CUT = 4
"""`min_power` takes at most its floor from each of two branches. Of more than this, the surface absorbed over half."""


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
    rays = int(sources["first_ray"][-1] + sources["rays"][-1]) if len(sources) else 0
    trace = tracer.run(scene, sources, rays) if most_legs is None else tracer.run_some(scene, sources, rays, most_legs)
    return Light(level, PosedTables(scene, sources, emitted), trace)


def _thinned(sources: Records, most_rays: int) -> Records:
    thin = sources.copy()
    thin["rays"] = sources["rays"].clip(1, max(most_rays, 1))
    thin["power"] *= sources["rays"] / thin["rays"]
    thin["first_ray"] = np.cumsum(thin["rays"]) - thin["rays"]
    return thin


def _of_colors(rows: list[list[float]]) -> Reading:
    """One reading from one for each colour, each of which took the other colours for wrong."""
    counted, _, *refused = zip(*rows, strict=True)
    others = [math.fsum(column) for column in refused]
    wrong_color = max(math.fsum(rows[0]) - math.fsum(counted) - math.fsum(others), 0.0)
    return Reading._make([min(counted), wrong_color, *others, counted])


class Light:
    """One row a leg, parents before their children. What few callers need is worked out on first use."""

    def __init__(self, level: Level, tables: PosedTables, trace: tracer.Trace) -> None:
        self.level, self._scene, self._sources, self._legs = level, tables.scene, tables.sources, trace.legs
        self.parts = level_tables(level).parts
        """What `struck` and `medium` point into."""
        self.segments: Floats = trace.legs.segments
        """x0, y0, x1, y1."""
        self.power: Floats = trace.legs.rows["power"]
        """At the leg's start."""
        self.wavelength: Floats = trace.legs.rows["wavelength"]
        self.ended: NDArray[np.uint8] = trace.legs.rows["ended"]
        """Values of `Ended`."""
        self.medium: Ints = trace.legs.rows["medium"]
        """The part that the leg runs through, or −1 in air."""
        self.readings = self._read_receivers()
        """For each target, gem and switch, by id."""

        self._emitted, self._ledger = tables.emitted, trace.ledger
        self.cut_power = float(trace.ledger[CUT])
        self.truncated = bool(trace.ledger[UNFINISHED])
        """Whether the limit on legs cut the trace short."""

    @property
    def rows(self) -> Records:
        """The kernel's own table of legs."""
        return self._legs.rows

    def with_legs(self, segments: Floats, rows: Records) -> "Light":
        """The same trace, with other legs to stand for its paths."""
        trace = tracer.Trace(self._legs._replace(segments=segments, rows=rows), self._ledger)
        other = Light(self.level, PosedTables(self._scene, self._sources, self._emitted), trace)
        other.readings = self.readings
        return other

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

    def _read_receivers(self) -> dict[str, Reading]:
        table = level_tables(self.level).receivers
        if not len(table):
            return {}
        readings, paths = np.empty((len(table), receivers.READINGS)), np.empty(len(self.power), receivers.PATH)
        receivers.read_receivers(self._scene, table, self._legs, paths, readings)
        rows = iter(readings[:, : receivers.MISS].tolist())
        return {
            disc.id: _of_colors([next(rows) for _ in disc.colors]) if disc.colors else Reading._make([*next(rows), ()])
            for disc in self.level.discs
        }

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
            table["earliest"][is_own], table["latest"][is_own] = 0, math.inf
            rows, paths = map(np.concatenate, zip(*self._counted(number, table), strict=True))
            before = (paths["this"] / np.maximum(self.length[rows], 1e-300)).clip(0, 1)
            powers = self.power[rows] * np.exp(-self._fading[rows] * before)
            if disc.polarization is not None:
                powers *= (1 + self.stokes[rows] @ stokes_of(disc.polarization)) / 2
            times = paths["arrival"]  # What is on an end of the window but for rounding is put on it.
            found[number] = np.where((times >= earliest) & (times <= latest), times.clip(*window), times), powers
        return found

    def _counted(self, disc: int, table: Records) -> Iterator[tuple[Indices, Records]]:
        """For each band that a disc wants, the legs on which light that counts reaches it, and their `PathRow`."""
        first = level_tables(self.level).first_rows[disc]
        readings, paths = np.empty((len(table), receivers.READINGS)), np.empty(len(self.power), receivers.PATH)
        for slot in range(first, first + len(self.level.discs[disc].passbands)):
            # `paths` is left as the last receiver saw it. One with an order needs those of lower orders before it.
            this = table["slot"] == slot
            earlier = (table["order"] > 0) & (table["order"] < table["order"][this])
            receivers.read_receivers(self._scene, table[earlier | this], self._legs, paths, readings)
            has_passed = np.isfinite(paths["this"])
            rows = np.flatnonzero(has_passed & ~(has_passed[self.parent] & (self.parent >= 0)))
            yield rows, paths[rows]

    @cached_property
    def detectors(self) -> dict[str, Profile]:
        colors = np.asarray(level_tables(self.level).wavelengths, dtype=float)
        return {
            d.id: profile(d.line, d.bin_span, self._paths, colors, signed=d.signed, one_sided=d.one_sided)
            for d in self.level.detector
        }

    @cached_property
    def hits(self) -> dict[str, Hits]:
        """By detector."""
        return {
            d.id: hits(d.line, self._paths, self.delay, self.duration, signed=d.signed, one_sided=d.one_sided)
            for d in self.level.detector
        }

    @cached_property
    def arrivals(self) -> dict[str, Arrivals]:
        """By detector."""
        return {
            each.id: arrivals(each.line, self._paths, self.delay, self.duration, one_sided=each.one_sided)
            for each in self.level.detector
        }

    @cached_property
    def _paths(self) -> Paths:
        space = self._scene.space
        edge = self._legs.rows["edge"]
        skins = np.where(edge >= 0, space.edges["skin"][edge], 0.0)
        return Paths(space.field, self.segments, self.parent, self.power, self._fading, skins, self.wavelength)

    @cached_property
    def parent(self) -> Ints:
        """The row that a leg continues, or −1."""
        back = self._legs.rows["back"]
        return np.where(back > 0, np.arange(len(back), dtype=np.int32) - back, -1)

    @cached_property
    def laser(self) -> Ints:
        """The index of the laser that the leg comes from."""
        return np.asarray(self._sources["laser"][self._origin[0]], dtype=np.int32)

    @cached_property
    def source(self) -> Ints:
        """The row of the sources that the leg comes from. Each wavelength of each laser on the field has its own."""
        return self._origin[0]

    @cached_property
    def emitter(self) -> Ints:
        """Which laser on the field the leg comes from. Unlike `laser`, it tells the copies of a piece apart."""
        firsts = np.array([laser.wavelengths[0] for laser in self.level.laser])
        is_first = self._sources["wavelength"] == firsts[self._sources["laser"]]
        return np.asarray(np.cumsum(is_first)[self.source] - 1, dtype=np.int32)

    @cached_property
    def ray(self) -> Ints:
        """Which of its laser's rays the leg comes from."""
        return self._origin[1]

    @cached_property
    def launched(self) -> Ints:
        """The ray that the leg comes from, numbered through all lasers and wavelengths."""
        is_first = self.parent < 0
        number = np.cumsum(is_first, dtype=np.int32) - 1
        if not self.truncated and np.count_nonzero(is_first) == self._sources["rays"].sum():
            return number
        # A ray that starts along an edge has two first legs, each with half of its power.
        powers, rays, done = self.power[is_first], np.empty(np.count_nonzero(is_first), np.int32), 0
        for power, first_ray, count in self._sources[["power", "first_ray", "rays"]].tolist():
            halves = np.cumsum(np.where(powers[done : done + 2 * count] < 0.75 * power, 1, 2))
            halves = halves[halves <= 2 * count]
            rays[done : done + len(halves)] = first_ray + (halves - 1) // 2
            done += len(halves)
        return rays[number]

    @cached_property
    def _origin(self) -> tuple[Ints, Ints]:
        """The source, and the ray within it. The legs of one ray follow each other."""
        launched, first_ray = self.launched, self._sources["first_ray"]
        source = np.searchsorted(first_ray, launched, side="right") - 1
        return source.astype(np.int32), (launched - first_ray[source]).astype(np.int32)

    @cached_property
    def struck(self) -> Ints:
        """The part at the leg's end, or −1."""
        edge = self._legs.rows["edge"]
        body = self._scene.space.edges["body"][edge]
        return np.where((edge >= 0) & (body < len(self.parts)), body, -1)

    @cached_property
    def length(self) -> Floats:
        dx, dy = self.segments[:, 2] - self.segments[:, 0], self.segments[:, 3] - self.segments[:, 1]
        return np.sqrt(dx * dx + dy * dy)

    @cached_property
    def arriving(self) -> Floats:
        """The power at the leg's end."""
        return self.power * np.exp(-self._fading)

    @cached_property
    def lost(self) -> Floats:
        """The power that arrives at the leg's end and goes on in no other leg."""
        going_on = np.bincount(self.parent + 1, self.power, len(self.power) + 1)[1:]
        return np.maximum(self.arriving - going_on, 0)

    @cached_property
    def is_cut(self) -> Flags:
        """Whether a limit ended the leg. Not so if a surface absorbed it and only a trace was left for `min_power`."""
        floor = self.level.min_power * self._sources["power"][self.source]
        is_absorbed = (self.ended == Ended.POWER_LIMIT) & (self.arriving > _MOST_FLOORS_CUT * floor)
        return np.asarray((self.ended >= Ended.BOUNCE_LIMIT) & (self.ended != Ended.CURVED) & ~is_absorbed)

    @cached_property
    def depth(self) -> Ints:
        """The surfaces that the path has met before this leg."""
        return self.sum_before(self._legs.rows["edge"] >= 0).astype(np.int32)

    @cached_property
    def reflections(self) -> Ints:
        """How often the path has been reflected before this leg."""
        reflected = self._legs.rows["reflected"]
        return np.asarray(self.sum_before(reflected) + reflected, dtype=np.int32)

    @cached_property
    def distance(self) -> Floats:
        """The length of the path from the laser to the leg's start."""
        return self.sum_before(self.length)

    @cached_property
    def normal(self) -> Floats:
        """The unit normal of the surface at the leg's end, facing the light; zero if it ends on none."""
        normals = np.zeros((len(self.power), 2))
        receivers.find_normals(self._scene.space.edges, self._legs, normals)
        return normals

    @cached_property
    def index(self) -> Floats:
        """The refractive index along the leg."""
        return self._legs.rows["index"] if self._scene.full else self._of_medium(self._scene.indices)

    @cached_property
    def duration(self) -> Floats:
        """The time that a pulse takes along the leg: its length times the group index."""
        if self._scene.full:
            return np.asarray(self.length * self._legs.rows["group_index"])
        return self.length * self._of_medium(group_indices(self.level))

    @cached_property
    def delay(self) -> Floats:
        """The time from the laser to the leg's start."""
        return self.sum_before(self.duration)

    @cached_property
    def optical_path(self) -> Floats:
        """The sum of index times length from the laser to the leg's start."""
        return self.sum_before(self.index * self.length)

    @cached_property
    def stokes(self) -> Floats:
        """(n, 3): `Stokes` of each leg. Where s and p never mix, it is kept to 2⁻¹⁵ only."""
        rows = self._legs.rows
        if self._scene.full:
            return np.column_stack([rows["q"], rows["u"], rows["v"]])
        return np.outer(rows["s_share"] * (2 / WHOLE_SHARE) - 1, (1, 0, 0))

    def _of_medium(self, indices: Floats) -> Floats:
        """Each leg's entry of a table by material and colour, or 1 in air."""
        index, in_glass = np.ones(len(self.power)), self.medium != AIR
        color = np.searchsorted(level_tables(self.level).wavelengths, self.wavelength[in_glass])
        index[in_glass] = indices[self._scene.bodies["material"][self.medium[in_glass]], color]
        return index

    @cached_property
    def _fading(self) -> Floats:
        # Air is −1, which finds the last body: the border, which absorbs nothing.
        fading: Floats = self._scene.bodies["absorption"][self.medium] * self.length
        if self._scene.grades:  # absorption may vary, and a short leg's only child is the next row
            rows = np.flatnonzero((self.ended[:-1] == Ended.CURVED) & (self.power[1:] > 0))
            fading[rows] = np.log(self.power[rows] / self.power[rows + 1]).clip(0)
        return fading

    @cached_property
    def route(self) -> Floats:
        """A number that is equal for legs whose paths have met the same parts in the same ways."""
        met = np.where(self.struck >= 0, np.sqrt(self.struck + 1.5 + self.depth * math.pi), 0)
        turned = self._legs.rows["reflected"] * np.sqrt(self.depth + math.e)
        if self.level.grating or self.level.diffuser:
            turned = turned + self.order * np.sqrt(self.depth + math.tau)
        return np.asarray(self.sum_before(met + turned) + turned).round(9)

    @cached_property
    def order(self) -> Ints:
        """For a leg that leaves a grating, its order; for one that leaves a diffuser, its place in the fan; else 0."""
        order = np.zeros(len(self.power), np.int32)
        if self.level.grating or self.level.diffuser:
            fans = fan_table(self.parts)
            rows = np.flatnonzero((self.parent >= 0) & (fans.sum(axis=1) > 0)[self.struck[self.parent]])
            before = self.parent[rows]
            edges, fronts = self._scene.space.edges[self._legs.rows["edge"][before]], self.normal[before]
            fronts *= np.sign(fronts[:, 0] * edges["nx"] + fronts[:, 1] * edges["ny"])[:, None]
            arriving, index = sines_along(self.segments[before], fronts), self.index[before]
            leaving = sines_along(self.segments[rows], fronts) * self.index[rows] / index
            order[rows] = orders_between(fans[self.struck[before]], arriving, leaving, self.wavelength[rows] / index)
        return order

    def legs_of_ray(self, row: int) -> slice:
        """The rows of all legs that grow from the same first leg as this one."""
        after = np.searchsorted(self._first_legs, row, side="right")
        return slice(*self._first_legs[after - 1 : after + 1].tolist())

    @cached_property
    def _first_legs(self) -> Indices:
        return np.append(np.flatnonzero(self.parent < 0), len(self.power))

    def s_share(self, row: int) -> float:
        """The share of a leg's power that is s.

        Plain legs hold it only roughly. As s and p never mix there, its ray is traced again with one of them alone.
        """
        if self._scene.full:
            return float(1 + self._legs.rows["q"][row]) / 2
        source = self._sources[self.source[row] : self.source[row] + 1].copy()
        emitted = float(source["s_share"][0])
        if emitted in (0, 1):
            return emitted
        rows, segment = self.legs_of_ray(row), self.segments[row]
        total = self.power[rows][(self.segments[rows] == segment).all(axis=1)].sum()

        def share_of(s_share: float) -> float:
            source["s_share"], source["first_ray"] = s_share, -self.ray[row]
            legs = tracer.run(self._scene, source, 1).legs
            return float(legs.rows["power"][(legs.segments == segment).all(axis=1)].sum() / total)

        # One of the two may be too faint to follow.
        return min(max(emitted * share_of(1) or 1 - (1 - emitted) * share_of(0), 0), 1)

    def sum_before(self, values: Floats | Flags) -> Floats:
        """For each leg, the sum of `values` over the legs before it on its path."""
        sums = np.where(self.parent >= 0, values[self.parent], 0.0)
        receivers.sum_along_paths(self._legs.rows, sums)
        return sums
