"""Beam tracing in 2D: traces wedges, whole intervals of aim, through straight mirrors, splitting them at corners.

All the rays of a wedge have met the same surfaces, so they diverge from one mirror image of the laser.
"""

import math
from collections import deque
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.geometry.shapes.outline import Flags, Floats, Indices
from game.geometry.vectors import unit_vector
from game.optics.polarization import stokes_of
from game.puzzle.model.components import Laser
from game.puzzle.model.level import Level
from game.puzzle.model.receivers import Target
from game.solver.budget import Budget
from game.solver.exact.planar_scene import PlanarScene
from game.solver.vectors import cross, left_normals

# In radians. Each bounce adds a rounding of about 2e-16, so corners that line up exactly stay well within this.
RESOLUTION = 2.0**-43
# The most wedges × (corners + edges) in one batch. It bounds memory and the time to cancel.
_BATCH_CELLS = 200_000
# The most queued wedges plus recorded aims. It bounds memory, and the work after the last batch.
_MOST_HELD = 1_000_000

Wedges = NDArray[Any]
_WEDGE = np.dtype(
    [
        ("low", float),  # The aims, in radians.
        ("high", float),
        ("image", float, 2),
        ("offset", float),  # The ray of an aim heads for offset + handedness × aim.
        ("handedness", float),
        ("edge", int),  # Where the rays start; -1 at the laser.
        ("power", float, 2),  # s and p, as shares of the ray's starting power.
        ("wavelength", int),
        ("surfaces", int),
        ("reflections", int),
        ("counted", np.int64),  # A bit for each target at which this path has counted,
        ("crossed", np.int64),  # and for each that it has crossed since its last surface.
    ]
)


@dataclass(frozen=True, eq=False)
class Arrivals:
    """Each row is an interval of aims, in radians, all of which bring the same power to one target."""

    spans: Floats
    target: Indices
    power: Floats
    unfinished: Floats
    """The intervals whose light was still travelling when the budget ran out, or the wedges became too many."""
    special_aims: Floats
    """Single aims for the tracer to judge: at a tangent, at a one-sided target's limit, or along a surface."""
    tangent_aims: Floats
    """The aims whose light may pass through one of `PlanarScene.tangent_points`."""


def trace_wedges(level: Level, scene: PlanarScene, laser: Laser, low: float, high: float, budget: Budget) -> Arrivals:
    """Where every aim between two angles sends its light. Each wedge's leg costs one trace."""
    batch = max(1, _BATCH_CELLS // (len(scene.corners) + len(scene.starts)))
    queue = deque([_first_wedges(laser, low, high)] if level.min_power < 1 else [])
    arrived, targets = [np.zeros(0, _WEDGE)], [np.zeros(0, dtype=int)]
    special_aims, tangent_aims, held = [np.zeros(0)], [np.zeros(0)], 0
    while queue and held < _MOST_HELD and not budget.exhausted:
        whole = _pop_oldest(queue, batch)
        if (parts := _split(scene, level.target, whole, budget)) is None:
            queue.appendleft(whole)
            break
        budget.spend(len(whole))
        wedges, hit = parts
        target = hit - len(scene.starts)
        at_disc, at_edge = target >= 0, (hit >= 0) & (target < 0)
        counts, through = _hit_targets(scene, level.target, wedges[at_disc], target[at_disc])
        arrived.append(wedges[at_disc][counts])
        targets.append(target[at_disc][counts])
        onward = np.concatenate([through, *_scatter_at_edges(scene, wedges[at_edge], hit[at_edge])])
        alive = (onward["power"].sum(axis=1) > level.min_power) & (onward["surfaces"] <= level.max_bounces)
        onward = onward[alive & (onward["high"] - onward["low"] > RESOLUTION)]
        towards = _aims_towards(whole, _headings_to(scene.tangent_points, whole), RESOLUTION)
        tangent_aims.append(towards[towards <= whole["high"][:, None] + RESOLUTION])
        special_aims.append(np.union1d(_spans(wedges[at_disc | (wedges["edge"] < 0)]), tangent_aims[-1]))
        # The sweep keeps a power for each target at each arrival.
        held += len(onward) - len(whole) + len(special_aims[-1]) + len(targets[-1]) * len(level.target) // 2
        if len(onward):
            queue.append(onward)
    lit, left = np.concatenate(arrived), np.concatenate([np.zeros(0, _WEDGE), *queue])
    power = lit["power"].sum(axis=1) * laser.power / len(laser.wavelengths)
    return Arrivals(
        _spans(lit),
        np.concatenate(targets),
        power,
        _spans(left),
        np.concatenate(special_aims),
        np.concatenate(tangent_aims),
    )


def _spans(wedges: Wedges) -> Floats:
    return np.column_stack([wedges["low"], wedges["high"]])


def _first_wedges(laser: Laser, low: float, high: float) -> Wedges:
    # Three for each wavelength, so that none is as wide as a half turn.
    bounds = np.linspace(low, high, 4)
    wedges = np.zeros((len(laser.wavelengths), 3), _WEDGE)
    wedges["low"], wedges["high"] = bounds[:-1], bounds[1:]
    wedges["image"], wedges["handedness"], wedges["edge"] = laser.at, 1, -1
    s_share = stokes_of(laser.polarization).s_share
    wedges["power"] = s_share, 1 - s_share
    wedges["wavelength"] = np.arange(len(laser.wavelengths))[:, None]
    return wedges.ravel()


def _pop_oldest(queue: deque[Wedges], most: int) -> Wedges:
    """The oldest wedges, so that short routes are known first."""
    taken = [queue.popleft()]
    while queue and sum(map(len, taken)) < most:
        taken.append(queue.popleft())
    wedges = np.concatenate(taken)
    if len(wedges) > most:
        queue.appendleft(wedges[most:])
    return wedges[:most]


def _split(
    scene: PlanarScene, targets: tuple[Target, ...], wedges: Wedges, budget: Budget
) -> tuple[Wedges, Indices] | None:
    """Splits wedges so that each hits one thing, and says which. None if the budget runs out first."""
    low, high = wedges["low"][:, None], wedges["high"][:, None]
    cuts = _aims_towards(wedges, _critical_headings(scene, targets, wedges))
    cuts = np.sort(np.hstack([low, np.minimum(cuts, high), high]), axis=1)
    parent, column = np.nonzero(cuts[:, 1:] > cuts[:, :-1])
    parts = wedges[parent]
    parts["low"], parts["high"] = cuts[parent, column], cuts[parent, column + 1]
    step = max(1, _BATCH_CELLS // len(scene.starts))
    hit = np.empty(len(parts), dtype=int)
    for first in range(0, len(parts), step):
        if budget.exhausted:
            return None
        hit[first : first + step] = _first_hit(scene, parts[first : first + step])
    # Rejoins parts that hit the same edge, as most cuts are at hidden corners. A cut on a target may be its facing.
    same = (parent[1:] == parent[:-1]) & (hit[1:] == hit[:-1]) & (hit[1:] < len(scene.starts))
    firsts, lasts = np.append(True, ~same), np.append(~same, True)
    joined = parts[firsts]
    joined["high"] = parts["high"][lasts]
    return joined, hit[firsts]


def _aims_towards(wedges: Wedges, headings: Floats, margin: float = 0) -> Floats:
    """For each wedge, the first aims from a margin before its low end whose rays would have these headings."""
    low = wedges["low"][:, None] - margin
    return np.asarray(low + (wedges["handedness"][:, None] * (headings - wedges["offset"][:, None]) - low) % math.tau)


def _headings_to(points: Floats, wedges: Wedges) -> Floats:
    image: Floats = wedges["image"]
    return np.arctan2(points[:, 1] - image[:, 1:], points[:, 0] - image[:, :1])


def _critical_headings(scene: PlanarScene, targets: tuple[Target, ...], wedges: Wedges) -> Floats:
    """The directions from each wedge's image at which a ray's first hit, or whether it counts, can change."""
    to_centers, centers = scene.centers - wedges["image"][:, None], _headings_to(scene.centers, wedges)
    half_width = np.arcsin(scene.radii / np.maximum(np.linalg.norm(to_centers, axis=-1), scene.radii))
    sides = np.radians([t.facing + side for t in targets if t.facing is not None for side in (-90, 90)])
    return np.hstack(
        [
            _headings_to(scene.corners, wedges),
            centers - half_width,
            centers + half_width,
            np.tile(sides, (len(wedges), 1)),
        ]
    )


def _middle_rays(wedges: Wedges) -> Floats:
    headings = wedges["offset"] + wedges["handedness"] * (wedges["low"] + wedges["high"]) / 2
    return np.column_stack([np.cos(headings), np.sin(headings)])


def _first_hit(scene: PlanarScene, wedges: Wedges) -> Indices:
    """What each wedge's middle ray meets: an edge, a target (numbered after the edges), or -1 for nothing."""
    rows, edge = np.arange(len(wedges)), wedges["edge"]
    direction, image = _middle_rays(wedges)[:, None], wedges["image"][:, None]
    to_starts, along = scene.starts - image, scene.ends - scene.starts
    with np.errstate(divide="ignore", invalid="ignore"):
        distance = cross(to_starts, along) / cross(direction, along)
    start_distance = np.where(edge < 0, 0, distance[rows, edge])[:, None]
    crosses = (cross(direction, to_starts) > 0) != (cross(direction, scene.ends - image) > 0)
    crosses &= (distance > start_distance) & ~scene.collinear[edge]
    distance = np.where(crosses, distance, np.inf)
    acting = _highest_ranked(scene, wedges, crosses & scene.collinear[distance.argmin(axis=1)])

    to_centers = scene.centers - image
    half_chord_squared = scene.radii**2 - cross(direction, to_centers) ** 2
    entry = (direction * to_centers).sum(axis=-1) - np.sqrt(np.abs(half_chord_squared))
    behind = (wedges["crossed"][:, None] >> np.arange(len(scene.radii))) & 1 == 1
    entry = np.where((half_chord_squared > 0) & (entry > start_distance) & ~behind, entry, np.inf)
    disc = scene.disc_order[entry[:, scene.disc_order].argmin(axis=1)]
    hit = np.where(entry[rows, disc] < distance.min(axis=1), len(scene.starts) + disc, -1)
    hit = np.where((hit < 0) & crosses.any(axis=1), acting, hit)
    return np.where((edge < 0) & (direction[:, 0] @ scene.outward.T > 0).any(axis=1), -1, hit)


def _highest_ranked(scene: PlanarScene, wedges: Wedges, coinciding: Flags) -> Indices:
    """Of the coincident edges that a wedge hits, the one that acts."""
    acting: Indices = coinciding.argmax(axis=1)
    tied = coinciding.sum(axis=1) > 1
    from_behind = cross(scene.ends - scene.starts, wedges["image"][tied, None] - scene.starts) < 0
    ranks = scene.ranks[np.arange(len(scene.starts)), from_behind.astype(int), wedges["wavelength"][tied, None]]
    acting[tied] = (coinciding[tied] * (1 + ranks)).argmax(axis=1)
    return acting


def _scatter_at_edges(scene: PlanarScene, wedges: Wedges, edge: Indices) -> tuple[Wedges, Wedges]:
    """The light that is reflected, and the light that passes."""
    along = scene.ends[edge] - scene.starts[edge]
    left = left_normals(along)
    height = ((wedges["image"] - scene.starts[edge]) * left).sum(axis=1)
    where = edge, (height < 0).astype(int), wedges["wavelength"]
    passed = wedges.copy()
    passed["edge"], passed["crossed"] = edge, 0
    passed["surfaces"] += 1
    reflected = passed.copy()
    passed["power"] *= scene.passed[where]
    reflected["power"] *= scene.reflected[where]
    reflected["image"] -= 2 * height[:, None] * left
    reflected["offset"] = np.fmod(2 * np.arctan2(along[:, 1], along[:, 0]) - wedges["offset"], math.tau)
    reflected["handedness"] *= -1
    reflected["reflections"] += 1
    return reflected, passed


def _hit_targets(scene: PlanarScene, targets: tuple[Target, ...], wedges: Wedges, hit: Indices) -> tuple[Flags, Wedges]:
    """Which wedges count at the target that they hit, and the light that goes on through."""
    counts = scene.accepts[hit, wedges["wavelength"]] & (wedges["counted"] >> hit & 1 == 0)
    for number in np.unique(hit):
        here = hit == number
        counts[here] &= _meets_rules(targets, targets[number], wedges[here])
    through = wedges.copy()
    through["counted"] |= counts.astype(np.int64) << hit
    through["crossed"] |= 1 << hit
    return counts, through[np.array([target.through for target in targets])[hit]]


def _meets_rules(targets: tuple[Target, ...], target: Target, wedges: Wedges) -> Flags:
    """Whether light meets a target's rules on side, bounces and order."""
    meets = np.ones(len(wedges), dtype=bool)
    if target.facing is not None:
        meets &= _middle_rays(wedges) @ unit_vector(target.facing) < 0
    if target.bounces is not None:
        fewest, most = target.bounce_range
        meets &= (fewest <= wedges["reflections"]) & (wedges["reflections"] <= most)
    for order in {other.order for other in targets if 0 < other.order < target.order}:
        meets &= wedges["counted"] & sum(1 << k for k, other in enumerate(targets) if other.order == order) != 0
    return meets
