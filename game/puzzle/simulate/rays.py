"""The laser and the ray that each leg comes from, and the way that it took."""

import math
from functools import cached_property

import numpy as np

from game.compiled import Ints
from game.geometry.shapes.outline import Flags, Floats, Indices
from game.optics import tracer
from game.optics.ended import Ended
from game.optics.kernel.drawn import MOST_FLOORS_CUT
from game.puzzle.simulate.legs import LegTable
from game.puzzle.simulate.orders import fan_table, orders_between, sines_along


class RayTable(LegTable):
    """All the legs of a trace, from its first ray on."""

    truncated: bool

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
    def is_cut(self) -> Flags:
        """Whether a limit ended the leg. Not so if a surface absorbed it and only a trace was left for `min_power`."""
        floor = self.level.min_power * self._sources["power"][self.source]
        is_absorbed = (self.ended == Ended.POWER_LIMIT) & (self.arriving > MOST_FLOORS_CUT * floor)
        return np.asarray((self.ended >= Ended.BOUNCE_LIMIT) & (self.ended != Ended.CURVED) & ~is_absorbed)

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

    def brightest_path(self, ray: int) -> Indices:
        """The rows from the laser on, along the branch with most power at each fork. Empty if the ray has no leg."""
        rays = int(self._sources["rays"].sum())
        if not (isinstance(ray, int | np.integer) and -rays <= ray < rays):
            known = f"they are numbered from 0 to {rays - 1}" if rays else "no laser shines"
            raise IndexError(f"there is no ray {ray!r}: {known}")
        first, stop = np.searchsorted(self.launched, np.array([ray % rays, ray % rays + 1], np.int32)).tolist()
        by_power = first + np.argsort(-self.power[first:stop], kind="stable")[::-1]
        brightest_child = dict(zip(self.parent[by_power].tolist(), by_power.tolist(), strict=True))
        rows = [-1]
        while rows[-1] in brightest_child:
            rows.append(brightest_child[rows[-1]])
        return np.array(rows[1:], np.intp)
