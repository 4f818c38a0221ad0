"""The intended route of the light through a generated level."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely

from game.geometry.shapes.outline import Floats, Indices, Point
from game.optics.ended import Ended
from game.puzzle.dragging.snap_grid import GRID_STEP
from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.puzzle.rules.turns import shortest_turn
from game.puzzle.simulate.light import Light, trace_light
from game.solver.generator.themes import Element, TomlTable
from game.solver.vectors import degrees

SIZE = 16, 9
MARGIN = 0.9
"""The least distance from an element or target to the border."""
TARGET_RADIUS = 0.3


@dataclass(frozen=True)
class PlacedElement:
    element: Element
    at: Point
    angle: float

    @property
    def table(self) -> TomlTable:
        return self.element.table | {"at": self.at, "angle": self.angle}


@dataclass(frozen=True, eq=False)
class OpenBeam:
    """A beam that ends at the border. `rows` indexes its legs in the route's light, one for each wavelength."""

    rows: Indices
    start: Floats
    direction: Floats
    length: float


@dataclass(frozen=True, eq=False)
class Route:
    laser: TomlTable
    placed: tuple[PlacedElement, ...] = ()
    targets: tuple[TomlTable, ...] = ()

    @cached_property
    def light(self) -> Light:
        tables: TomlTable = {"size": SIZE, "fresnel": False, "laser": [self.laser], "target": self.targets}
        for part in self.placed:
            tables.setdefault(part.element.kind, []).append(part.table)
        return trace_light(Level.unchecked(tables), State())

    @cached_property
    def lines(self) -> shapely.Geometry:
        return shapely.MultiLineString(np.unique(self.light.segments, axis=0).reshape(-1, 2, 2).tolist())

    @property
    def points(self) -> Floats:
        """Where the laser, the elements and the targets are."""
        return np.array([self.laser["at"], *(s.at for s in self.placed), *(t["at"] for t in self.targets)], dtype=float)

    @cached_property
    def open_beams(self) -> list[OpenBeam]:
        """The beams that need a next element or a target. Colours that leave an element together are one beam."""
        segments, beams = self.light.segments, list[OpenBeam]()
        rows = np.flatnonzero(self.light.ended == Ended.ESCAPED)
        while len(rows):
            along = segments[rows, 2:] - segments[rows, :2]
            together = np.abs(shortest_turn(float(degrees(along[0])), degrees(along))) < 40
            together &= np.hypot(*(segments[rows, :2] - segments[rows[0], :2]).T) < 1
            middle = np.flatnonzero(together)[together.sum() // 2]
            length = float(np.hypot(*along[middle]))
            beams.append(OpenBeam(rows[together], segments[rows[middle], :2], along[middle] / length, length))
            rows = rows[~together]
        return beams


def snapped(point: Floats, step: float = GRID_STEP) -> Point:
    x, y = (np.round(point / step) * step).round(6).tolist()
    return x, y
