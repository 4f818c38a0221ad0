"""Where each driven part's tags go, and the wires that reach them from the switches."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.shapes.outline import Flags, Floats, Point
from game.puzzle.model.bodies import components
from game.puzzle.model.components import Component, Optic
from game.puzzle.model.fields import id_list
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.receivers import Receiver
from game.puzzle.rules.legality import open_holes
from game.puzzle.rules.solids import fixtures
from game.styles.markings.board import LABEL, PLATE, placing_markings
from game.styles.markings.discs import disc_markings, face_radius
from game.styles.markings.ink import disc, placed
from game.styles.markings.motion import motion_arrows
from game.styles.markings.routing import Node, cheapest_path
from game.styles.markings.silhouettes import posed_silhouette
from game.styles.solid import bench_unit

MOST_WIRES = 64
"""More would hide the table. Past this, letters alone tie the parts to their switches."""
TAG_PITCH, TAG_HALF = 0.5, 0.14
# What a step of the grid costs, beyond 1.
_IN_A_LANE, _UNDER_A_SOLID, _UNDER_A_PART, _BESIDE_A_WIRE, _ACROSS_A_WIRE, _FORBIDDEN = 6, 7, 24, 0.5, 4, 200
_CLEARANCE = 0.12


class Condition(NamedTuple):
    switch: str
    is_negated: bool = False


class Gate(NamedTuple):
    """Conditions that must all hold, for a part to be there or else for it to move."""

    part: Component
    conditions: tuple[Condition, ...]
    moves: bool

    @property
    def offsets(self) -> list[float]:
        """Of each tag, to the right of the first."""
        return [index * TAG_PITCH for index in range(len(self.conditions))]

    @property
    def span(self) -> tuple[float, float]:
        """Of the plate under the tags. One that moves its part ends in an arrow."""
        return -TAG_HALF - 0.05, self.offsets[-1] + TAG_HALF + 0.05 + 0.25 * self.moves


class Wire(NamedTuple):
    condition: Condition
    corners: Floats
    """From the switch, or from another of its wires, to the middle of a tag."""
    is_branch: bool


class WireLayout(NamedTuple):
    places: dict[Gate, Point]
    """Of each gate's first tag. A piece carries its tags with it, and has none."""
    wires: tuple[Wire, ...]


def gates_of(part: Component) -> list[Gate]:
    presence = (*map(Condition, id_list(part.when)), *(Condition(name, True) for name in id_list(part.unless)))
    motion = tuple(map(Condition, id_list(part.move.when))) if part.move else ()
    return [Gate(part, conditions, moves) for conditions, moves in ((presence, False), (motion, True)) if conditions]


@per_level
def wire_layout(level: Level) -> WireLayout:
    gates = [gate for part in components(level).values() if not part.tray for gate in gates_of(part)]
    if not 0 < sum(len(gate.conditions) for gate in gates) <= MOST_WIRES:
        return WireLayout({}, ())
    grid = _Grid(level)
    places = {gate: grid.place(gate) for gate in gates}
    tags = [
        (condition, (x + offset, y))
        for gate, (x, y) in places.items()
        for condition, offset in zip(gate.conditions, gate.offsets, strict=True)
    ]
    tags.sort(key=lambda tag: np.hypot(*np.subtract(tag[1], grid.switches[tag[0].switch])))
    return WireLayout(places, tuple(grid.route(condition, at) for condition, at in tags))


def _drawn_disc(level: Level, receiver: Receiver) -> BaseGeometry:
    """With its dial, padlock and beads."""
    unit, unlit = bench_unit(level.size), (False, 0, (False,) * len(receiver.colors or ()))
    dial = disc((receiver.at[0] / unit, receiver.at[1] / unit), face_radius(receiver, unit) + 0.1)
    return shapely.GeometryCollection([dial, *(shape for _, shape in disc_markings(level, receiver, unlit))])


def _hiding_lines(level: Level) -> list[BaseGeometry]:
    """A wire would vanish along the edge of a plate or a zone, or in front of a laser or a hooded switch."""
    unit, ray = bench_unit(level.size), shapely.LineString([(0, 0), (20, 0)])
    rays = [(laser.at, laser.opening_angle) for laser in level.mounted_lasers]
    rays += [(switch.at, switch.facing) for switch in level.switch if switch.facing is not None]
    rings = [ring for zone in level.zone for ring in zone.outline().polylines(0.02 * unit)]
    return [
        *(shape.boundary for ink, shape in placing_markings(level) if ink == PLATE),
        *(shapely.LineString(ring / unit) for ring in rings),
        *(shapely.LineString(np.divide(piece.rail, unit)) for piece in level.pieces if piece.rail),
        *(placed(ray, np.divide(at, unit), angle) for at, angle in rays),
    ]


class _Grid:
    """The lines that wires may follow, and what each costs. Arrays are indexed by column, then row."""

    def __init__(self, level: Level) -> None:
        self._level, unit = level, bench_unit(level.size)
        lattice = ((level.board and level.board.step) or 1) / unit
        self._pitch = lattice / (2 * round(3 * lattice)) if 0.3 < lattice < 3 else 1 / 6
        self._size = np.divide(level.size, unit)
        axes = [np.arange(int(side / self._pitch + 1e-6) + 1) * self._pitch for side in self._size]
        self._x, self._y = np.meshgrid(*axes, indexing="ij")
        self._points = np.asarray(shapely.points(self._x, self._y))
        self._tree = shapely.STRtree(self._points.ravel())
        self.switches = {each.id: np.divide(each.at, unit) for each in level.switch}
        self._nets: dict[str, Flags] = defaultdict(lambda: np.zeros(self._x.shape, bool))

        holes, mounted = open_holes(level) / unit, [part for part in components(level).values() if not part.tray]
        self._discs = {each.id: _drawn_disc(level, each) for each in level.discs}
        parts = [posed_silhouette(level, part, moved=moved) for part in mounted for moved in (False, True)]
        parts += self._discs.values()
        solids = [
            placed(solid.shape, scale=1 / unit) for solid in fixtures(level).solids if isinstance(solid.part, Optic)
        ]
        labels = [shape for ink, shape in placing_markings(level) if ink == LABEL]
        labels += [shape for _, shape in motion_arrows(level)]
        self._crowded = self._near([*solids, *parts, *labels], 0.27) | self._near([*map(shapely.Point, holes)], 0.45)
        self._lanes = self._lane_costs(
            np.vstack([holes, np.divide([each.at for each in (*mounted, *level.discs)], unit)])
        )
        covered = self._near([*solids, *labels], 0.15) | ~self._within(0.2, 0.2, 0.2)
        self._costs = 1 + self._lanes + _UNDER_A_SOLID * covered + _UNDER_A_PART * self._near(parts, _CLEARANCE)
        self._costs += _IN_A_LANE * self._near(_hiding_lines(level), 0.1)

    def _lane_costs(self, spots: Floats) -> Floats:
        """Beams mostly run along the rows and columns of holes, lasers and discs."""
        costs = np.zeros((2, *self._x.shape))
        for axis, across in enumerate((self._y[:1], self._x[:, :1])):
            apart = abs(across[..., None] - np.unique(spots[:, 1 - axis])).min(axis=2)
            costs[axis] = np.select([apart < 0.1, apart < 0.2, apart < 0.4], [_IN_A_LANE, 1.2, 0.2])
        return costs

    def place(self, gate: Gate) -> Point:
        """A free spot beside the middle of the part, off the lanes, and if all else is equal towards its switches."""
        (left, right), shape = gate.span, posed_silhouette(self._level, gate.part)
        reach = range(round((left + 0.19) / self._pitch), round((right - 0.19) / self._pitch) + 1)
        away = np.full(self._x.shape, 4.0)
        near = self._near([shape], 2)
        away[near] = shapely.distance(shape, self._points[near])
        blocked = 30 * self._crowded + self._lanes[0] + 0.6 * self._lanes[1]
        cost = np.max([np.roll(blocked, -step, 0) for step in reach], axis=0)
        cost += 9 * abs(np.min([np.roll(away, -step, 0) for step in reach], axis=0) - 0.45)
        middle = shapely.shortest_line(shape, shape.centroid).coords[0]
        cost += 2.5 * np.hypot(self._x + (left + right) / 2 - middle[0], self._y - middle[1])
        cost += 0.5 * (self._y > middle[1])  # Tilted, the far side is hidden.
        cost += _FORBIDDEN * ~self._within(-left, right, 0.3)
        for x, y in (self.switches[condition.switch] for condition in gate.conditions):
            cost += 0.3 * np.hypot(self._x - x, self._y - y) / len(gate.conditions)
        node = np.unravel_index(cost.argmin(), cost.shape)
        x, y = float(self._x[node]), float(self._y[node])
        plate = shapely.box(x + left, y - TAG_HALF, x + right, y + TAG_HALF)
        self._crowded |= self._near([plate], 0.4)
        self._costs += _UNDER_A_PART * self._near([plate, shapely.shortest_line(plate, shape)], 0.08)
        return x, y

    def route(self, condition: Condition, tag: Point) -> Wire:
        net, end = self._nets[condition.switch], self._node(tag)
        starts, ends = np.full((2, *self._costs.shape), np.inf)
        starts[:, *self._node(self.switches[condition.switch])] = 0
        starts[:, net] = self._costs.min(axis=0)[net]
        ends[:, *end] = 0
        own_switch = self._near([self._discs[condition.switch]], _CLEARANCE)
        nodes = cheapest_path(self._costs - _UNDER_A_PART * own_switch, starts, ends)
        is_branch = bool(net[nodes[0]])
        for (x0, y0), (x1, y1) in pairwise(nodes):
            axis, run = int(x0 == x1), np.zeros_like(net)
            run[min(x0, x1) : max(x0, x1) + 1, min(y0, y1) : max(y0, y1) + 1] = True
            net |= run & (np.hypot(self._x - tag[0], self._y - tag[1]) > 0.45)
            self._costs[axis] += _FORBIDDEN * run + _BESIDE_A_WIRE * (
                np.roll(run, 1, 1 - axis) | np.roll(run, -1, 1 - axis)
            )
            self._costs[1 - axis] += _ACROSS_A_WIRE * run
        corners = np.array(nodes) * self._pitch
        if len(nodes) > 1:  # A tag may lie between two lines of the grid.
            corners[-2:, 0] += (tag[0] - corners[-1, 0]) * (corners[-2:, 0] == corners[-1, 0])
        return Wire(condition, corners, is_branch)

    def _node(self, at: Point | Floats) -> Node:
        x, y = np.clip(np.round(np.divide(at, self._pitch)), 0, np.subtract(self._x.shape, 1))
        return int(x), int(y)

    def _near(self, shapes: list[BaseGeometry], distance: float) -> Flags:
        found = np.zeros(self._x.size, bool)
        found[self._tree.query(np.array(shapes, dtype=object), "dwithin", distance)[1]] = True
        return found.reshape(self._x.shape)

    def _within(self, left: float, right: float, margin: float) -> Flags:
        width, height = self._size
        return np.asarray(
            (self._x >= left) & (self._x <= width - right) & (abs(self._y - height / 2) <= height / 2 - margin)
        )
