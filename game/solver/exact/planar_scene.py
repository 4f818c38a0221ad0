"""A level of straight surfaces and target discs, as the arrays that the sweep reads."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import shapely

from game.geometry.shapes.outline import WEIGHT, Flags, Floats, Indices
from game.geometry.shapes.primitives import box
from game.optics.surfaces import Law, Rank, Response, Surface
from game.puzzle.model.bodies import scenery
from game.puzzle.model.fields import Band
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.parts import Laser, Target
from game.solver.vectors import cross

# The table of which edges share a line grows with the square of this.
MOST_EDGES = 4000
# Every wedge is cut at each of them.
MOST_CROSSINGS = 100_000
# The targets that a path has passed are the bits of one integer.
MOST_TARGETS = 62
# Of the field's size: some dozens of roundings, within which typed points lie on a line "on paper".
COINCIDENCE = 2.0**-46
_EDGES_AT_ONCE = 16


@dataclass(frozen=True, eq=False)
class PlanarScene:
    starts: Floats
    ends: Floats
    """The edges in order of precedence, the border's last."""
    reflected: Floats
    passed: Floats
    """The share of light, by edge, side (front, back), wavelength and polarisation (s, p)."""
    ranks: Floats
    """By edge, side and wavelength. Among coincident edges of equal rank, the first acts."""
    in_line: Flags
    """Which edges lie on the line of each edge. One more row holds those that the laser stands on."""
    corners: Floats
    """Every point at which what a ray meets first can change: ends, vertices and crossings."""
    touches: Floats
    """Those at which a rim touches an edge or another rim. A ray through one may fare unlike those on both sides."""
    outward: Floats
    """The outward normals of the sides of the field that the laser stands on."""
    centers: Floats
    radii: Floats
    disc_order: Indices
    """Of targets that coincide, the first in this order acts: those that stop light, the later before the earlier."""
    accepts: Flags
    """By target and wavelength."""


@per_level
def why_not_planar(level: Level) -> str:
    """What puts a level beyond the sweep, or nothing if it is within."""
    turnable = [laser for laser in level.laser if laser.turn]
    if level.pieces or level.pivots or len(turnable) != 1:
        return "the player moves something other than one laser"
    if turnable[0].rays > 1:
        return "the laser has several rays"
    if len(level.target) > MOST_TARGETS:
        return f"there are more than {MOST_TARGETS} targets"
    tolerance = COINCIDENCE * max(level.size)
    if any(math.dist(target.at, turnable[0].at) <= target.radius + tolerance for target in level.target):
        return "the laser stands in a target"
    for body in scenery(level):
        surface, medium, _ = body.optic.makeup()
        if medium or any(branch.law is not Law.SPECULAR for each in surface.responses for branch in each.branches):
            return f"{body.optic.id} bends light"
        if body.outline.edges[:, WEIGHT].any():
            return f"{body.optic.id} is curved"
    if sum(len(body.outline.edges) for body in scenery(level)) > MOST_EDGES:
        return f"there are more than {MOST_EDGES} edges"
    lines = [line for body in scenery(level) if body.optic.rank < Rank.WALL for line in body.outline.polylines(1)]
    surfaces = shapely.MultiLineString(lines)
    entangled = (target for target in level.target if _entangled(level, target, surfaces))
    return next((f"{target.id} overlaps a surface or a gate" for target in entangled), "")


def _entangled(level: Level, target: Target, surfaces: shapely.Geometry) -> bool:
    """The sweep judges light where it enters a target. That is not enough if it can come to count once inside."""
    if not target.through or (target.facing is None and target.bounces is None and not target.order):
        return False
    gates = (other for other in level.target if 0 < other.order < target.order)
    return any(math.dist(gate.at, target.at) < gate.radius + target.radius for gate in gates) or bool(
        shapely.dwithin(surfaces, shapely.Point(target.at), target.radius)
    )


def planar_scene(level: Level, laser: Laser) -> PlanarScene | None:
    """None if the edges cross too often."""
    wavelengths = np.array(laser.wavelengths)
    bodies = sorted(scenery(level), key=lambda body: body.optic.rank)[::-1]
    outlines = [*(body.outline for body in bodies), box((0, 0), level.size)]
    surfaces = [*(body.optic.makeup().surface for body in bodies), Surface(Response(Rank.BORDER))]
    shares = np.array([_shares(surface, laser.wavelengths) for surface in surfaces])
    shares = np.repeat(shares, [len(outline.edges) for outline in outlines], axis=0)
    edges = np.vstack([outline.edges[:, :4] for outline in outlines]).reshape(-1, 2, 2)
    starts, ends = edges[:, 0], edges[:, 1]
    centers = np.array([target.at for target in level.target], dtype=float).reshape(-1, 2)
    radii = np.array([target.radius for target in level.target], dtype=float)
    tolerance = COINCIDENCE * max(level.size)
    in_line, crossing = _pairs(starts, ends, tolerance)
    if crossing.sum() > MOST_CROSSINGS:
        return None
    underfoot = np.abs(_heights(np.array([laser.at]), starts, ends)) <= tolerance
    # What passes a surface on the border has escaped.
    shares[in_line[-4:].any(axis=0), 1] = 0
    touches = np.vstack([_rim_touches(starts, ends, centers, radii, tolerance), _rims_touch(centers, radii, tolerance)])
    corners = [starts, ends, touches, _crossings(starts, ends, *np.nonzero(crossing))]
    corners += [_rim_crossings(starts, ends, centers, radii), _overlaps(centers, radii)]
    on_sides = np.concatenate([laser.at, np.subtract(level.size, laser.at)]) <= tolerance
    return PlanarScene(
        starts,
        ends,
        shares[:, 0],
        shares[:, 1],
        shares[:, 2, ..., 0],
        np.vstack([in_line, underfoot]),
        np.unique(np.vstack(corners), axis=0),
        touches,
        np.vstack([-np.eye(2), np.eye(2)])[on_sides],
        centers,
        radii,
        np.argsort([not target.through for target in level.target], kind="stable")[::-1],
        np.array([_in_band(wavelengths, target.passband) for target in level.target]).reshape(-1, len(wavelengths)),
    )


def _in_band(wavelengths: Floats, band: Band) -> Flags:
    return (band[0] <= wavelengths) & (wavelengths <= band[1])


def _shares(surface: Surface, wavelengths: Sequence[float]) -> Floats:
    """What is reflected, what passes and the rank, each by side, wavelength and polarisation."""
    shares = np.zeros((3, 2, len(wavelengths), 2))
    for side, (column, wavelength) in product((0, 1), enumerate(wavelengths)):
        response = surface.response(wavelength, from_behind=side == 1)
        shares[2, side, column] = response.rank
        for branch in response.branches:
            shares[int(not branch.reflects), side, column] += branch.s, branch.p
    return shares


def _heights(points: Floats, starts: Floats, ends: Floats) -> Floats:
    """How far each point is to the left of the line of each edge."""
    along = (ends - starts) / np.hypot(*(ends - starts).T)[:, None]
    return np.asarray(along[:, 0] * (points[:, 1:] - starts[:, 1]) - along[:, 1] * (points[:, :1] - starts[:, 0]))


def _pairs(starts: Floats, ends: Floats, tolerance: float) -> tuple[Flags, Flags]:
    """Which edges share a line, and which cross. Each crossing is marked once."""
    in_line, straddles = np.empty((2, len(starts), len(starts)), dtype=bool)
    for first in range(0, len(starts), _EDGES_AT_ONCE):
        some = slice(first, first + _EDGES_AT_ONCE)
        a, b = _heights(starts[some], starts, ends), _heights(ends[some], starts, ends)
        in_line[some], straddles[some] = np.maximum(np.abs(a), np.abs(b)) <= tolerance, a * b < 0
    in_line |= in_line.T
    return in_line, np.triu(straddles & straddles.T & ~in_line)


def _crossings(starts: Floats, ends: Floats, first: Indices, second: Indices) -> Floats:
    along = ends - starts
    share = cross(starts[second] - starts[first], along[second]) / cross(along[first], along[second])
    return np.asarray(starts[first] + share[:, None] * along[first])


def _rim_touches(starts: Floats, ends: Floats, centers: Floats, radii: Floats, tolerance: float) -> Floats:
    """Where edges are tangent to the rims of discs."""
    heights = _heights(centers, starts, ends)
    disc, edge = np.nonzero(np.abs(np.abs(heights) - radii[:, None]) <= tolerance)
    along = (ends - starts)[edge]
    left = along[:, ::-1] * (-1, 1) / np.hypot(*along.T)[:, None]
    points = centers[disc] - heights[disc, edge, None] * left
    share = ((points - starts[edge]) * along).sum(axis=1) / (along**2).sum(axis=1)
    return np.asarray(points[np.abs(share - 0.5) <= 0.5 + COINCIDENCE])


def _rims_touch(centers: Floats, radii: Floats, tolerance: float) -> Floats:
    """Where a disc touches another, or a smaller one within it."""
    apart = np.linalg.norm(centers[:, None] - centers, axis=-1)
    a, b = np.nonzero((apart > 0) & (np.abs(np.abs(apart - radii[:, None]) - radii) <= tolerance))
    return np.asarray(centers[a] + (centers[b] - centers[a]) * (radii[a] / apart[a, b])[:, None])


def _rim_crossings(starts: Floats, ends: Floats, centers: Floats, radii: Floats) -> Floats:
    """Where edges cross the rims of discs."""
    lengths = np.hypot(*(ends - starts).T)
    along = (ends - starts) / lengths[:, None]
    offsets = centers[:, None] - starts
    half_chord_squared = radii[:, None] ** 2 - cross(along, offsets) ** 2
    disc, edge = np.nonzero(half_chord_squared >= 0)
    middle, half_chord = (offsets * along).sum(axis=-1)[disc, edge], np.sqrt(half_chord_squared[disc, edge])
    distance, edge = np.concatenate([middle - half_chord, middle + half_chord]), np.tile(edge, 2)
    points = starts[edge] + distance[:, None] * along[edge]
    return np.asarray(points[(distance >= 0) & (distance <= lengths[edge])])


def _overlaps(centers: Floats, radii: Floats) -> Floats:
    """Where the rims of discs cross each other."""
    apart = np.linalg.norm(centers[:, None] - centers, axis=-1)
    a, b = np.nonzero((apart > np.abs(radii[:, None] - radii)) & (apart <= radii[:, None] + radii))
    along = (centers[b] - centers[a]) / apart[a, b, None]
    middle = (apart[a, b] ** 2 + radii[a] ** 2 - radii[b] ** 2) / (2 * apart[a, b])
    half_chord = np.sqrt(np.maximum(radii[a] ** 2 - middle**2, 0))
    # Each pair comes in both orders, which gives the crossings on both sides.
    points: Floats = centers[a] + middle[:, None] * along + half_chord[:, None] * along[:, ::-1] * (-1, 1)
    return points
