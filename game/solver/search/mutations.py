"""The search's mutation operators. Each makes a batch of rows from one play."""

import numpy as np
import shapely
from numpy.random import Generator

from game.geometry.shapes.outline import END, START, WEIGHT, Floats, Outline, points_on
from game.puzzle.model.bodies import movables, scenery
from game.puzzle.model.kinds.media import Fiber, Glass
from game.puzzle.rules.solids import movable_solids
from game.solver.plays import PlaySpace, varied
from game.solver.search.beam_sampling import BeamPoints, TracedBeam
from game.solver.search.free_space import free_space
from game.solver.vectors import degrees

# As a share of the field's size. A leg that ends this near a face has hit it.
_HIT_TOLERANCE = 1e-6


def turned(plays: PlaySpace, row: Floats, column: int, count: int, rng: Generator) -> Floats:
    """One angle swept through its whole range, through the snap steps and between them."""
    rows = varied(row, column, plays.low[column] + plays.span[column] * (np.arange(count) + rng.random()) / count)
    rows[::2, column] = plays.snapped(rows[::2])[:, column]
    return rows


def nudged(plays: PlaySpace, row: Floats, count: int, rng: Generator) -> Floats:
    """A few of the play's numbers changed, by between a fiftieth of a snap step and five steps."""
    columns = plays.adjustable(row)
    chosen = rng.random((count, len(columns))) < rng.uniform(0.1, 1, (count, 1))
    chosen[np.arange(count), rng.integers(len(columns), size=count)] = True
    sizes = plays.steps[columns] * 10 ** rng.uniform(-1.7, 0.7, (count, 1))
    rows = np.tile(row, (count, 1))
    rows[:, columns] += chosen * sizes * rng.standard_normal(chosen.shape)
    on_steps = chosen & (rng.random((count, 1)) < 0.25)
    rows[:, columns] = np.where(on_steps, plays.snapped(rows)[:, columns], rows[:, columns])
    return plays.within_range(rows)


def exchanged(plays: PlaySpace, row: Floats, slot: int, other: int) -> Floats:
    """Two slots' pieces in each other's places, whether on the field or in the tray."""
    rows, first, second = row[None].copy(), plays.columns(slot), plays.columns(other)
    rows[:, first], rows[:, second] = row[second], row[first]
    return plays.within_range(rows)


def dropped(plays: PlaySpace, row: Floats, slot: int, samples: BeamPoints, rng: Generator) -> Floats:
    """A piece at any angle, with its origin or a random point of its outline on each of the points."""
    edges, count = outline_of(plays, slot).edges, len(samples)
    anchors = points_on(edges[rng.integers(len(edges), size=count)], rng.random(count))
    anchors *= rng.random((count, 1)) < 0.5
    # Multiples of 45° to the field or to the beam are common in solutions.
    square = 45 * rng.integers(8, size=count) + degrees(samples.directions) * rng.integers(2, size=count)
    angles = np.where(rng.random(count) < 0.15, square, random_angles(plays, slot, count, rng))
    return posed(plays, row, slot, samples.points, anchors, angles)


def steered(plays: PlaySpace, row: Floats, slot: int, samples: BeamPoints, onward: Floats, rng: Generator) -> Floats:
    """A piece on each point, with its longest flat face set to reflect the beam along `onward`."""
    faces = flat_faces(outline_of(plays, slot))
    if not len(faces):
        return dropped(plays, row, slot, samples, rng)
    start, end = faces[np.linalg.norm(faces[:, 1] - faces[:, 0], axis=1).argmax()]
    count = len(samples)
    off_middle = rng.uniform(-0.45, 0.45, (count, 1)) * (rng.random((count, 1)) < 0.5)
    angles = degrees(samples.directions + onward) - degrees(end - start) + 180 * rng.integers(2, size=count)
    return posed(plays, row, slot, samples.points, start + (0.5 + off_middle) * (end - start), angles)


def with_snaps(plays: PlaySpace, rows: Floats, slot: int, share: float) -> Floats:
    """Snaps the slot's pose in the first `share` of the rows, in place."""
    first, columns = int(share * len(rows)), plays.columns(slot)
    rows[:first, columns] = plays.snapped(rows[:first])[:, columns]
    return rows


def centered(plays: PlaySpace, row: Floats, slot: int, samples: BeamPoints, rng: Generator) -> Floats:
    """A piece with its origin on each point, at any angle."""
    angles = random_angles(plays, slot, len(samples), rng)
    return posed(plays, row, slot, samples.points, np.zeros_like(samples.points), angles)


def scattered(plays: PlaySpace, row: Floats, slot: int, count: int, rng: Generator) -> Floats:
    """A piece anywhere in its area, on the light or not, and at any angle."""
    triangles = shapely.get_parts(shapely.constrained_delaunay_triangles(free_space(plays.level, plays.slot_ids[slot])))
    if not len(triangles):
        return np.zeros((0, len(row)))
    areas, corners = shapely.area(triangles), shapely.get_coordinates(triangles).reshape(-1, 4, 2)[:, :3]
    chosen = corners[rng.choice(len(areas), count, p=areas / areas.sum())]
    points = (rng.dirichlet(np.ones(3), count)[:, :, None] * chosen).sum(axis=1)
    return plays.constrained(centered(plays, row, slot, BeamPoints(points, points), rng))


def random_angles(plays: PlaySpace, slot: int, count: int, rng: Generator) -> Floats:
    column = plays.columns(slot)[2]
    return np.asarray(plays.low[column] + plays.span[column] * rng.random(count))


def posed(plays: PlaySpace, row: Floats, slot: int, points: Floats, anchors: Floats, angles: Floats) -> Floats:
    """Rows in which each anchor, in the piece's own coordinates, lies on its point of the field."""
    x, y, angle = plays.columns(slot)
    rows = varied(row, angle, angles)
    rows[:, angle] = plays.within_range(rows)[:, angle]
    cos, sin = np.cos(np.radians(rows[:, angle])), np.sin(np.radians(rows[:, angle]))
    rows[:, x] = points[:, 0] - (cos * anchors[:, 0] - sin * anchors[:, 1])
    rows[:, y] = points[:, 1] - (sin * anchors[:, 0] + cos * anchors[:, 1])
    return rows


def outline_of(plays: PlaySpace, slot: int) -> Outline:
    return movable_solids(plays.level)[plays.slot_ids[slot]].outline


def flat_faces(outline: Outline) -> Floats:
    straight = outline.edges[outline.edges[:, WEIGHT] == 0]
    return np.stack([straight[:, START], straight[:, END]], axis=1)


def laid_flush(plays: PlaySpace, row: Floats, slot: int, beam: TracedBeam, count: int, rng: Generator) -> Floats:
    """A piece face to face with other glass, mostly where light hits it. Random poses never close the gap."""
    bodies = (*scenery(plays.level), *movables(plays.level, plays.state(row)))
    glass_faces = [
        face for body in bodies if isinstance(body.optic, Glass | Fiber) for face in flat_faces(body.outline)
    ]
    faces = flat_faces(outline_of(plays, slot))
    if not glass_faces or not len(faces):
        return np.zeros((0, len(row)))
    host, on_host = _contact_points(np.array(glass_faces), beam, _HIT_TOLERANCE * max(plays.level.size), count, rng)
    face, on_face = faces[rng.integers(len(faces), size=count)], rng.random((count, 1))
    host_along, face_along = host[:, 1] - host[:, 0], face[:, 1] - face[:, 0]
    # Faces of similar length, such as the ends of two fibres, are usually centred on each other.
    alike = np.abs(np.log(np.hypot(*host_along.T) / np.hypot(*face_along.T))) < 0.3
    centered = rng.random(count) < np.where(alike, 0.8, 0.1)
    on_host[centered] = on_face[centered] = 0.5
    angles = degrees(host_along) - degrees(face_along) + 180 * rng.integers(2, size=count)
    return posed(plays, row, slot, host[:, 0] + on_host * host_along, face[:, 0] + on_face * face_along, angles)


def _contact_points(
    glass_faces: Floats, beam: TracedBeam, tolerance: float, count: int, rng: Generator
) -> tuple[Floats, Floats]:
    """Random faces, and a fraction of the way along each. Four in five are where the beam hits, if it does."""
    chosen, fractions = rng.integers(len(glass_faces), size=count), rng.random(count)
    lines = np.asarray(shapely.linestrings(glass_faces))
    ends = np.asarray(shapely.points(beam.starts + beam.lengths[:, None] * beam.directions))
    legs, struck = shapely.STRtree(lines).query(ends, predicate="dwithin", distance=tolerance)
    if len(legs):
        # Each face that is struck at all gets the same share, however many times it is struck.
        weights = 1 / np.bincount(struck)[struck]
        hits = rng.choice(len(legs), 4 * count // 5, p=weights / weights.sum())
        chosen[: len(hits)] = struck[hits]
        fractions[: len(hits)] = shapely.line_locate_point(lines[struck[hits]], ends[legs[hits]], normalized=True)
    return glass_faces[chosen], fractions[:, None]


def slid(plays: PlaySpace, row: Floats, slots: list[int], count: int, rng: Generator) -> Floats:
    """Pieces moved along their own flat faces, which keeps a flush one flush."""
    rows = np.tile(row, (count, 1))
    for slot in slots:
        x, y, angle = plays.columns(slot)
        faces = flat_faces(outline_of(plays, slot).moved((0, 0), row[angle]))
        if len(faces):
            along = rng.choice(faces[:, 1] - faces[:, 0], count)
            distance = plays.steps[x] * 10 ** rng.uniform(-1, 1, count) * rng.standard_normal(count)
            moves = rng.random(count) < 1.5 / len(slots)
            rows[:, [x, y]] += along * (moves * distance / np.hypot(*along.T))[:, None]
    return rows
