"""Builds a level around a route: the tray and its zones, decoys, a gem and walls."""

import math
from collections import Counter
from itertools import permutations

import numpy as np
import shapely
from numpy.random import Generator

from game.geometry.collision.footprint import Geometries
from game.geometry.shapes.outline import Point
from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.puzzle.simulate.light import trace_light
from game.solver.generator.route import MARGIN, SIZE, TARGET_RADIUS, PlacedElement, Route, snapped
from game.solver.generator.themes import CUSHION, PIVOT, Role, Theme, TomlTable, one_of
from game.solver.generator.walls import WallPlacer

_LINES_PER_SHORTCUT = 12


class CandidateLevel:
    def __init__(self, theme: Theme, route: Route, difficulty: int, rng: Generator) -> None:
        self._theme, self._route, self._rng = theme, route, rng
        self._pieces = [part for part in route.placed if part.element.role is Role.PIECE]
        self._zones: list[shapely.Geometry] = []
        for part in self._pieces:
            self._zones.append(self._zone_around(part.at))
        self._gems = self._gem()
        self._decoys: list[PlacedElement] = []
        for _ in range((difficulty + (not self._pieces)) // 2):
            self._add_decoy()
        self._walls = WallPlacer(self._occupied(), self._shortcuts(), rng)
        self._tables = self._text_and_par() | self._parts()

    def level(self) -> Level:
        return Level.unchecked(self._tables | {"wall": self._walls.tables})

    def block(self, side_solution: State) -> bool:
        """Puts a wall across a side solution's light, if there is room for one."""
        light = trace_light(self.level(), side_solution)
        useful = np.array([part.kind == "target" for part in light.parts] + [False])[light.struck]
        for row in reversed(range(len(useful))):
            if useful[row] and light.parent[row] >= 0:
                useful[light.parent[row]] = True
        return self._walls.block(shapely.MultiLineString(light.segments[useful].reshape(-1, 2, 2).tolist()))

    def _text_and_par(self) -> TomlTable:
        theme = self._theme
        par = 1 + len(self._route.placed) if theme.predicts else len(self._pieces)
        words = {"name": theme.name(self._rng), "brief": theme.brief, "hint": theme.hint, "lesson": theme.lesson}
        return words | {"par": par} | ({"prediction": {}} if theme.predicts else {})

    def _parts(self) -> TomlTable:
        route, aims = self._route, {}
        laser = route.laser | {"turn": False}
        if self._theme.predicts:
            aims["laser"] = laser["angle"]
            laser = route.laser | {"angle": (laser["angle"] + one_of((-45, -30, 30, 45), self._rng)) % 360}
        tables: TomlTable = {"size": SIZE, "laser": [laser], "target": route.targets, "gem": self._gems}
        tables["fresnel"] = all(part.element.kind != "glass" for part in route.placed)
        tables["zone"] = [{"rectangle": np.reshape(shapely.bounds(zone), (2, 2)).tolist()} for zone in self._zones]
        for element, count in Counter(part.element for part in self._pieces).items():
            tables.setdefault(element.kind, []).append({"id": element.name, "tray": count} | element.table)
        # Sorted by position, so that the ids do not reveal the order of the route.
        standing = sorted(
            (part for part in (*route.placed, *self._decoys) if part not in self._pieces), key=lambda s: s.at
        )
        for number, part in enumerate(standing, 1):
            table = part.table
            if part.element.role is Role.PIVOT:
                opening = (45 * round(part.angle / 45) + one_of((45, 90, 135), self._rng)) % 180
                table |= {"id": f"pivot{number}", "turn": True, "angle": opening}
                aims |= {} if part in self._decoys else {table["id"]: part.angle}
            tables.setdefault(part.element.kind, []).append(table)
        place = [{"piece": part.element.name, "at": part.at, "angle": part.angle} for part in self._pieces]
        return tables | {"solution": {"aim": aims, "place": place}}

    def _zone_around(self, at: Point) -> shapely.Geometry:
        """A square that holds the point, though seldom in its middle."""
        middles = np.clip(at + self._rng.integers(-2, 3, (8, 2)) / 4, 1, np.subtract(SIZE, 1))
        squares = np.asarray(shapely.box(*(middles - 0.75).T, *(middles + 0.75).T))
        # A zone near another leg would let a piece intercept the beam early.
        legs = shapely.linestrings(self._route.light.segments.reshape(-1, 2, 2))
        avoided = [*np.asarray(legs)[~shapely.dwithin(legs, shapely.Point(at), 0.9)], *self._zones]
        room = shapely.distance(squares[:, None], avoided).min(axis=1, initial=0.6)
        square: shapely.Geometry = squares[room.argmax()]
        return square

    def _occupied(self) -> shapely.Geometry:
        route = self._route
        discs = [(part.at, part.element.reach) for part in (*route.placed, *self._decoys)]
        discs += [(table["at"], TARGET_RADIUS + 0.1) for table in (route.laser, *route.targets, *self._gems)]
        return shapely.union_all([route.lines, *self._zones, *(shapely.Point(at).buffer(r, 3) for at, r in discs)])

    def _add_decoy(self) -> None:
        """Adds a zone, pivot or mirror that the route does not use."""
        element = CUSHION if self._theme.predicts else PIVOT
        places = np.round(self._rng.uniform(MARGIN + 0.4, np.subtract(SIZE, MARGIN + 0.4), (60, 2)) * 4) / 4
        room = shapely.distance(self._occupied(), shapely.points(places))
        roomy = places[room > element.reach + 0.7]
        if len(roomy) and self._pieces:
            self._zones.append(self._zone_around(snapped(roomy[0])))
        elif len(roomy):
            self._decoys.append(PlacedElement(element, snapped(roomy[0]), 15 * int(self._rng.integers(12))))

    def _gem(self) -> list[TomlTable]:
        """At most one gem, on a long leg after the first reflection, so that the third star takes some care."""
        light = self._route.light
        legs = light.segments[(light.reflections > 0) & (light.length > 3.5)]
        middles = [snapped((leg[:2] + leg[2:]) / 2, 0.05) for leg in self._rng.permutation(legs)]
        roomy = [at for at in middles if np.hypot(*(self._route.points - at).T).min() > 1.7]
        return [{"at": at, "radius": 0.18, "needs": 0.05} for at in roomy[:1]]

    def _shortcuts(self) -> Geometries:
        """Sight lines from each place where the player steers to each place that the route does not join it to."""
        route, rng = self._route, self._rng
        steering = [part.at for part in route.placed if part.element.role is not Role.SCENERY]
        steering += [route.laser["at"]] * self._theme.predicts
        targets = [target["at"] for target in route.targets]
        places = [route.laser["at"], *(part.at for part in route.placed), *targets]
        pairs = [
            (a, b) for a, b in permutations(places, 2) if a in steering and b != places[0] and not self._joined(a, b)
        ]
        decoys = [part.at for part in self._decoys]
        decoys += shapely.get_coordinates(shapely.centroid(self._zones[len(self._pieces) :])).tolist()
        pairs += [(decoy, target) for decoy in decoys for target in targets]
        # Lines to a target count twice.
        pairs += [(a, b) for a, b in pairs if b in targets]
        ends = np.repeat(np.reshape(pairs, (-1, 2, 2)), _LINES_PER_SHORTCUT, axis=0)
        return np.asarray(shapely.linestrings(ends + rng.uniform(-1, 1, ends.shape) * [[1], [0.4]]))

    def _joined(self, a: Point, b: Point) -> bool:
        legs = self._route.light.segments.tolist()
        return any(math.dist(p, leg[:2]) < 1 and math.dist(q, leg[2:]) < 1 for leg in legs for p, q in ((a, b), (b, a)))
