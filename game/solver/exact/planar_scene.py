"""Converts a level of straight surfaces and target discs to the arrays that beam tracing reads."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import shapely

from game.geometry.shapes.outline import WEIGHT, Flags, Floats, Indices
from game.geometry.shapes.primitives import box
from game.optics.surfaces import Law, Rank, Response, Surface
from game.puzzle.model.bodies import mounted_dials, scenery
from game.puzzle.model.components import Laser
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.receivers import Target
from game.solver.vectors import cross, left_normals

# The table of which edges share a line grows with the square of this.
MOST_EDGES = 4000
# Every wedge is split at every crossing.
MOST_CROSSINGS = 100_000
# The targets that a path has passed are the bits of one integer.
MOST_TARGETS = 62
# As a share of the field's size: 64 rounding errors. Points this near a line are taken to be on it.
COINCIDENCE = 2.0**-46
_EDGES_PER_CHUNK = 16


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
    collinear: Flags
    """Which edges lie on the line of each edge. One more row holds those that the laser stands on."""
    corners: Floats
    """Every point at which a ray's first hit can change: ends, vertices, intersections and tangent points."""
    tangent_points: Floats
    """Where a target's circle touches an edge or another. A ray through one may differ from those on both sides."""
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
    """Why the sweep cannot handle a level, or an empty string if it can."""
    turnable = [laser for laser in level.laser if laser.turn]
    if level.pieces or level.pivots or mounted_dials(level) or len(turnable) != 1:
        return "the player moves something other than one laser"
    if level.board:
        return "the laser turns in a board's steps"
    if level.switch:
        return "the light sets switches"
    if several := next((target for target in level.target if target.colors), None):
        return f"{several.id} wants several colours"
    if picky := next((target for target in level.target if target.delay or target.polarization is not None), None):
        return f"{picky.id} counts light by its {'time' if picky.delay else 'polarisation'}"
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
        if surface.front.plate:
            return f"{body.optic.id} mixes s and p"
        if body.outline.edges[:, WEIGHT].any():
            return f"{body.optic.id} is curved"
    if sum(len(body.outline.edges) for body in scenery(level)) > MOST_EDGES:
        return f"there are more than {MOST_EDGES} edges"
    lines = [line for body in scenery(level) if body.optic.rank < Rank.WALL for line in body.outline.polylines(1)]
    surfaces = shapely.MultiLineString(lines)
    overlapping = (target for target in level.target if _may_start_counting_inside(level, target, surfaces))
    return next((f"{target.id} overlaps a surface or a gate" for target in overlapping), "")


def _may_start_counting_inside(level: Level, target: Target, surfaces: shapely.Geometry) -> bool:
    """The sweep tests light only where it enters a target, so it would miss light that qualifies inside it."""
    if not target.through or (target.facing is None and target.bounces is None and not target.order):
        return False
    gates = (other for other in level.target if 0 < other.order < target.order)
    return any(math.dist(gate.at, target.at) < gate.radius + target.radius for gate in gates) or bool(
        shapely.dwithin(surfaces, shapely.Point(target.at), target.radius)
    )


def planar_scene(level: Level, laser: Laser) -> PlanarScene | None:
    """None if the edges cross too often."""
    bodies = sorted(scenery(level), key=lambda body: body.optic.rank)[::-1]
    outlines = [*(body.outline for body in bodies), box((0, 0), level.size)]
    surfaces = [*(body.optic.makeup().surface for body in bodies), Surface(Response(Rank.BORDER))]
    shares = np.array([_surface_table(surface, laser.wavelengths) for surface in surfaces])
    shares = np.repeat(shares, [len(outline.edges) for outline in outlines], axis=0)
    edges = np.vstack([outline.edges[:, :4] for outline in outlines]).reshape(-1, 2, 2)
    starts, ends = edges[:, 0], edges[:, 1]
    centers = np.array([target.at for target in level.target], dtype=float).reshape(-1, 2)
    radii = np.array([target.radius for target in level.target], dtype=float)
    tolerance = COINCIDENCE * max(level.size)
    collinear, crossing = _collinear_and_crossing(starts, ends, tolerance)
    if crossing.sum() > MOST_CROSSINGS:
        return None
    under_laser = np.abs(_signed_distances(np.array([laser.at]), starts, ends)) <= tolerance
    # What passes a surface on the border has escaped.
    shares[collinear[-4:].any(axis=0), 1] = 0
    edge_tangents = _edge_circle_tangents(starts, ends, centers, radii, tolerance)
    tangent_points = np.vstack([edge_tangents, _circle_circle_tangents(centers, radii, tolerance)])
    corners = [starts, ends, tangent_points, _edge_intersections(starts, ends, *np.nonzero(crossing))]
    corners += [_edge_circle_intersections(starts, ends, centers, radii), _circle_circle_intersections(centers, radii)]
    lows, highs = np.array([target.passband for target in level.target]).reshape(-1, 2).T[..., None]
    on_sides = np.concatenate([laser.at, np.subtract(level.size, laser.at)]) <= tolerance
    return PlanarScene(
        starts=starts,
        ends=ends,
        reflected=shares[:, 0],
        passed=shares[:, 1],
        ranks=shares[:, 2, ..., 0],
        collinear=np.vstack([collinear, under_laser]),
        corners=np.unique(np.vstack(corners), axis=0),
        tangent_points=tangent_points,
        outward=np.vstack([-np.eye(2), np.eye(2)])[on_sides],
        centers=centers,
        radii=radii,
        disc_order=np.argsort([not target.through for target in level.target], kind="stable")[::-1],
        accepts=(lows <= laser.wavelengths) & (highs >= laser.wavelengths),
    )


def _surface_table(surface: Surface, wavelengths: Sequence[float]) -> Floats:
    """What is reflected, what passes and the rank, each by side, wavelength and polarisation."""
    shares = np.zeros((3, 2, len(wavelengths), 2))
    for side, (column, wavelength) in product((0, 1), enumerate(wavelengths)):
        response = surface.response(wavelength, from_behind=side == 1)
        shares[2, side, column] = response.rank
        for branch in response.branches:
            shares[int(not branch.reflects), side, column] += branch.s, branch.p
    return shares


def _signed_distances(points: Floats, starts: Floats, ends: Floats) -> Floats:
    """How far each point is to the left of the line of each edge."""
    along = (ends - starts) / np.hypot(*(ends - starts).T)[:, None]
    return np.asarray(along[:, 0] * (points[:, 1:] - starts[:, 1]) - along[:, 1] * (points[:, :1] - starts[:, 0]))


def _collinear_and_crossing(starts: Floats, ends: Floats, tolerance: float) -> tuple[Flags, Flags]:
    """Which edges share a line, and which cross. Each crossing is marked once."""
    collinear, straddles = np.empty((2, len(starts), len(starts)), dtype=bool)
    for first in range(0, len(starts), _EDGES_PER_CHUNK):
        some = slice(first, first + _EDGES_PER_CHUNK)
        a, b = _signed_distances(starts[some], starts, ends), _signed_distances(ends[some], starts, ends)
        collinear[some], straddles[some] = np.maximum(np.abs(a), np.abs(b)) <= tolerance, a * b < 0
    collinear |= collinear.T
    return collinear, np.triu(straddles & straddles.T & ~collinear)


def _edge_intersections(starts: Floats, ends: Floats, first: Indices, second: Indices) -> Floats:
    along = ends - starts
    share = cross(starts[second] - starts[first], along[second]) / cross(along[first], along[second])
    return np.asarray(starts[first] + share[:, None] * along[first])


def _edge_circle_tangents(starts: Floats, ends: Floats, centers: Floats, radii: Floats, tolerance: float) -> Floats:
    distances = _signed_distances(centers, starts, ends)
    disc, edge = np.nonzero(np.abs(np.abs(distances) - radii[:, None]) <= tolerance)
    along = (ends - starts)[edge]
    points = centers[disc] - distances[disc, edge, None] * left_normals(along)
    share = ((points - starts[edge]) * along).sum(axis=1) / (along**2).sum(axis=1)
    return np.asarray(points[np.abs(share - 0.5) <= 0.5 + COINCIDENCE])


def _circle_circle_tangents(centers: Floats, radii: Floats, tolerance: float) -> Floats:
    """Both external and internal tangent points."""
    apart = np.linalg.norm(centers[:, None] - centers, axis=-1)
    a, b = np.nonzero((apart > 0) & (np.abs(np.abs(apart - radii[:, None]) - radii) <= tolerance))
    return np.asarray(centers[a] + (centers[b] - centers[a]) * (radii[a] / apart[a, b])[:, None])


def _edge_circle_intersections(starts: Floats, ends: Floats, centers: Floats, radii: Floats) -> Floats:
    lengths = np.hypot(*(ends - starts).T)
    along = (ends - starts) / lengths[:, None]
    offsets = centers[:, None] - starts
    half_chord_squared = radii[:, None] ** 2 - cross(along, offsets) ** 2
    disc, edge = np.nonzero(half_chord_squared >= 0)
    middle, half_chord = (offsets * along).sum(axis=-1)[disc, edge], np.sqrt(half_chord_squared[disc, edge])
    distance, edge = np.concatenate([middle - half_chord, middle + half_chord]), np.tile(edge, 2)
    points = starts[edge] + distance[:, None] * along[edge]
    return np.asarray(points[(distance >= 0) & (distance <= lengths[edge])])


def _circle_circle_intersections(centers: Floats, radii: Floats) -> Floats:
    apart = np.linalg.norm(centers[:, None] - centers, axis=-1)
    a, b = np.nonzero((apart > np.abs(radii[:, None] - radii)) & (apart <= radii[:, None] + radii))
    along = (centers[b] - centers[a]) / apart[a, b, None]
    middle = (apart[a, b] ** 2 + radii[a] ** 2 - radii[b] ** 2) / (2 * apart[a, b])
    half_chord = np.sqrt(np.maximum(radii[a] ** 2 - middle**2, 0))
    # Each pair comes in both orders, which gives the crossings on both sides.
    points: Floats = centers[a] + middle[:, None] * along + half_chord[:, None] * along[:, ::-1] * (-1, 1)
    return points
