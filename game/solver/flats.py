"""A level of straight surfaces and target discs, as the arrays that the sweep reads."""

import math
from dataclasses import dataclass

import numpy as np
import shapely

from game.geometry.figures import box
from game.geometry.outline import WEIGHT, Flags, Floats
from game.puzzle.bodies import scenery
from game.puzzle.fields import Band
from game.puzzle.kinds import Fiber, Filter, Glass, Lens, Mirror, Polarizer, Splitter, Wall, rank
from game.puzzle.level import Level
from game.puzzle.parts import Laser, Optic, Target
from game.solver.arrays import cross

# The table of which edges share a line grows with the square of this.
MOST_EDGES = 4000
# The targets that a path has passed are the bits of one integer.
MOST_TARGETS = 62
# Of the field's size: some dozens of roundings, within which typed points lie on a line "on paper".
ON_PAPER = 2.0**-46
# The kinds that `_shares` knows. A level with any other is left to the search.
_SWEPT = (Wall, Mirror, Filter, Polarizer, Splitter)


@dataclass(frozen=True, eq=False)
class Flats:
    starts: Floats
    ends: Floats
    """The edges in order of precedence, the border's last."""
    reflected: Floats
    passed: Floats
    """The share of light, by edge, side (front, back), wavelength and polarisation (s, p)."""
    unseen: Flags
    """By edge, side and wavelength: whether the light takes no notice of it, so that a surface under it acts."""
    in_line: Flags
    """Which edges lie on the line of each edge. One more row holds those that the laser stands on."""
    corners: Floats
    """Every point at which what a ray meets first can change: ends, vertices and crossings."""
    centers: Floats
    radii: Floats
    accepts: Flags
    """By target and wavelength."""


def why_not_flat(level: Level) -> str:
    """What puts a level beyond the sweep, or nothing if it is within."""
    turnable = [laser for laser in level.laser if laser.turn]
    if level.pieces or level.pivots or len(turnable) != 1:
        return "the player moves something other than one laser"
    if turnable[0].rays > 1:
        return "the laser has several rays"
    if len(level.target) > MOST_TARGETS:
        return f"there are more than {MOST_TARGETS} targets"
    if any(np.hypot(*np.subtract(target.at, turnable[0].at)) <= target.radius for target in level.target):
        return "the laser stands in a target"
    for body in scenery(level):
        if isinstance(body.optic, Glass | Fiber) or (isinstance(body.optic, Lens | Mirror) and body.optic.focal):
            return f"{body.optic.id} bends light"
        if type(body.optic) not in _SWEPT:
            return f"the sweep knows no {body.optic.kind}"
        if body.outline.edges[:, WEIGHT].any():
            return f"{body.optic.id} is curved"
    if sum(len(body.outline.edges) for body in scenery(level)) > MOST_EDGES:
        return f"there are more than {MOST_EDGES} edges"
    return next(
        (f"{target.id} overlaps a surface or a gate" for target in level.target if _entangled(level, target)), ""
    )


def _entangled(level: Level, target: Target) -> bool:
    """The sweep judges light where it enters a target. That is not enough if it can come to count once inside."""
    if not target.through or (target.facing is None and target.bounces is None and not target.order):
        return False
    gates = (other for other in level.target if 0 < other.order < target.order)
    surfaces = (body.outline for body in scenery(level) if not isinstance(body.optic, Wall))
    return any(math.dist(gate.at, target.at) < gate.radius + target.radius for gate in gates) or any(
        shapely.dwithin(shapely.MultiLineString(outline.polylines(1)), shapely.Point(target.at), target.radius)
        for outline in surfaces
    )


def flatten(level: Level, laser: Laser) -> Flats:
    wavelengths = np.array(laser.wavelengths)
    bodies = sorted(scenery(level), key=lambda body: rank(body.optic))[::-1]
    outlines = [*(body.outline for body in bodies), box((0, 0), level.size)]
    shares = np.array(
        [_shares(optic, wavelengths) for optic in (*(body.optic for body in bodies), Wall.model_construct())]
    )
    shares = np.repeat(shares, [len(outline.edges) for outline in outlines], axis=0)
    edges = np.vstack([outline.edges[:, :4] for outline in outlines]).reshape(-1, 2, 2)
    starts, ends = edges[:, 0], edges[:, 1]
    centers = np.array([target.at for target in level.target], dtype=float).reshape(-1, 2)
    radii = np.array([target.radius for target in level.target], dtype=float)
    tolerance = ON_PAPER * max(level.size)
    in_line = (_off_lines(starts, starts, ends) <= tolerance) & (_off_lines(ends, starts, ends) <= tolerance)
    in_line |= in_line.T
    underfoot = _off_lines(np.array([laser.at]), starts, ends) <= tolerance
    corners = [starts, ends, _crossings(edges), _rim_crossings(starts, ends, centers, radii), _overlaps(centers, radii)]
    return Flats(
        starts,
        ends,
        shares[:, 0],
        shares[:, 1],
        shares[:, 2, ..., 0] > 0,
        np.vstack([in_line, underfoot]),
        np.unique(np.vstack(corners), axis=0),
        centers,
        radii,
        np.array([_in_band(wavelengths, target.passband) for target in level.target]).reshape(-1, len(wavelengths)),
    )


def _in_band(wavelengths: Floats, band: Band | None, invert: bool = False) -> Flags:
    if band is None:
        return np.ones(len(wavelengths), dtype=bool)
    return np.not_equal((band[0] <= wavelengths) & (wavelengths <= band[1]), invert, dtype=bool)


def _shares(optic: Optic, wavelengths: Floats) -> Floats:
    """What is reflected, what passes and what takes no notice, each by side, wavelength and polarisation."""
    shares = np.zeros((3, 2, len(wavelengths), 2))
    reflected, passed, unseen = shares
    match optic:
        case Mirror():
            acts = _in_band(wavelengths, optic.band, optic.invert)[:, None]
            reflected[:], unseen[:] = acts * optic.reflectance, ~acts
            reflected[1] *= optic.back == "mirror"
            unseen[1] = ~acts | (optic.back == "clear")
            passed[:] = unseen
        case Splitter():
            unseen[:] = ~_in_band(wavelengths, optic.band, optic.invert)[:, None]
            reflected[:] = (1 - unseen) * optic.reflectance
            passed[:] = 1 - reflected
        case Filter():
            passed[:] = _in_band(wavelengths, optic.passband, optic.invert)[:, None]
        case Polarizer():
            passed[..., "sp".index(optic.passes)] = 1
    return shares


def _off_lines(points: Floats, starts: Floats, ends: Floats) -> Floats:
    """The distance from each point to the line of each edge."""
    along = (ends - starts) / np.hypot(*(ends - starts).T)[:, None]
    return np.abs(cross(along, points[:, None] - starts))


def _crossings(edges: Floats) -> Floats:
    lines = np.asarray(shapely.linestrings(edges))
    first, second = shapely.STRtree(lines).query(lines, predicate="crosses")
    once = first < second
    return shapely.get_coordinates(shapely.intersection(lines[first[once]], lines[second[once]]))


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
