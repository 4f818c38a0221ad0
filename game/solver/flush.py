"""Guesses in which glass touches glass, face to face. Chance alone never closes the gap."""

import numpy as np
import shapely

from game.geometry.shapes.outline import Floats
from game.puzzle.model.bodies import movables, scenery
from game.puzzle.model.kinds import Fiber, Glass
from game.solver.arrays import Random, degrees
from game.solver.beams import Beam
from game.solver.guesses import flat_faces, outline_of, posed
from game.solver.plays import Plays

# Of the field's size: a leg that ends this near a face has struck it.
_STRUCK = 1e-6


def laid_flush(plays: Plays, row: Floats, slot: int, beam: Beam, count: int, rng: Random) -> Floats:
    """A piece with one of its flat faces against a flat face of other glass, mostly where light strikes that."""
    bodies = (*scenery(plays.level), *movables(plays.level, plays.state(row)))
    hosts = [face for body in bodies if isinstance(body.optic, Glass | Fiber) for face in flat_faces(body.outline)]
    faces = flat_faces(outline_of(plays, slot))
    if not hosts or not len(faces):
        return np.zeros((0, len(row)))
    host, on_host = _places(np.array(hosts), beam, _STRUCK * max(plays.level.size), count, rng)
    face, on_face = faces[rng.integers(len(faces), size=count)], rng.random((count, 1))
    host_along, face_along = host[:, 1] - host[:, 0], face[:, 1] - face[:, 0]
    # Faces of a size, such as the mouths of two fibres, belong middle to middle.
    alike = np.abs(np.log(np.hypot(*host_along.T) / np.hypot(*face_along.T))) < 0.3
    centered = rng.random(count) < np.where(alike, 0.8, 0.1)
    on_host[centered] = on_face[centered] = 0.5
    angles = degrees(host_along) - degrees(face_along) + 180 * rng.integers(2, size=count)
    return posed(plays, row, slot, host[:, 0] + on_host * host_along, face[:, 0] + on_face * face_along, angles)


def _places(hosts: Floats, beam: Beam, tolerance: float, count: int, rng: Random) -> tuple[Floats, Floats]:
    """Faces, and a fraction of the way along each."""
    chosen, fractions = rng.integers(len(hosts), size=count), rng.random(count)
    lines = np.asarray(shapely.linestrings(hosts))
    ends = np.asarray(shapely.points(beam.starts + beam.lengths[:, None] * beam.directions))
    legs, struck = shapely.STRtree(lines).query(ends, predicate="dwithin", distance=tolerance)
    if len(legs):
        # Each face that is struck at all gets the same share, however many times it is struck.
        weights = 1 / np.bincount(struck)[struck]
        hits = rng.choice(len(legs), 4 * count // 5, p=weights / weights.sum())
        chosen[: len(hits)] = struck[hits]
        fractions[: len(hits)] = shapely.line_locate_point(lines[struck[hits]], ends[legs[hits]], normalized=True)
    return hosts[chosen], fractions[:, None]


def slid(plays: Plays, row: Floats, slots: list[int], count: int, rng: Random) -> Floats:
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
