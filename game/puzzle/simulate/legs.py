"""The legs of a trace, and what can be measured along them."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.compiled import Ints, Records
from game.geometry.shapes.outline import Flags, Floats
from game.optics.detectors import Arrivals, Hits, Paths, Profile, arrivals, hits, profile
from game.optics.ended import Ended
from game.optics.kernel import receivers
from game.optics.kernel.tables import AIR, WHOLE_SHARE, Legs, Scene
from game.puzzle.model.level import Level
from game.puzzle.simulate.tables import PosedTables, group_indices, level_tables


class LegTable:
    """One row a leg, parents before their children. What few callers need is worked out on first use."""

    def __init__(self, level: Level, tables: PosedTables, legs: Legs) -> None:
        self.level, self._scene, self._sources, self._legs = level, tables.scene, tables.sources, legs
        self.parts = level_tables(level).parts
        """What `struck` and `medium` point into."""
        self.segments: Floats = legs.segments
        """x0, y0, x1, y1."""
        self.power: Floats = legs.rows["power"]
        """At the leg's start."""
        self.wavelength: Floats = legs.rows["wavelength"]
        self.ended: NDArray[np.uint8] = legs.rows["ended"]
        """Values of `Ended`."""
        self.medium: Ints = legs.rows["medium"]
        """The part that the leg runs through, or −1 in air."""

    @property
    def rows(self) -> Records:
        """The kernel's own table of legs."""
        return self._legs.rows

    @property
    def traced(self) -> tuple[Scene, Records, Legs]:
        """The kernel's scene, sources and legs, for another kernel."""
        return self._scene, self._sources, self._legs

    @cached_property
    def parent(self) -> Ints:
        """The row that a leg continues, or −1."""
        back = self._legs.rows["back"]
        return np.where(back > 0, np.arange(len(back), dtype=np.int32) - back, -1)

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

    def sum_before(self, values: Floats | Flags) -> Floats:
        """For each leg, the sum of `values` over the legs before it on its path."""
        sums = np.where(self.parent >= 0, values[self.parent], 0.0)
        receivers.sum_along_paths(self._legs.rows, sums)
        return sums

    @cached_property
    def _paths(self) -> Paths:
        space = self._scene.space
        edge = self._legs.rows["edge"]
        skins = np.where(edge >= 0, space.edges["skin"][edge], 0.0)
        return Paths(space.field, self.segments, self.parent, self.power, self._fading, skins, self.wavelength)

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
