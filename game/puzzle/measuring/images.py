"""Flat mirrors on the field, and the image of the bench in one."""

import math
from typing import NamedTuple

import numpy as np
import shapely

from game.geometry.shapes.outline import END, START, WEIGHT, Floats, Indices, Point
from game.puzzle.model.bodies import Body, bodies_of, posed_components, scenery
from game.puzzle.model.kinds.ray_optics import Mirror, Splitter
from game.puzzle.model.level import Level
from game.puzzle.model.state import Setting, State

BodyKey = tuple[str | int | None, str]
"""The handle of the component that a body belongs to, if any, and its optic's id."""


def bodies_by_key(level: Level, state: State, on: Setting) -> dict[BodyKey, Body]:
    """All that are on the field."""
    bodies: dict[BodyKey, Body] = {(None, body.optic.id): body for body in scenery(level)}
    for part, at, angle, is_present, handle in posed_components(level, state, on):
        if is_present:
            bodies |= {(handle, body.optic.id): body for body in bodies_of(level, part, at, angle)}
    return bodies


class MirrorLine(NamedTuple):
    """A flat face, which is looked at from its left."""

    start: Point
    end: Point

    @property
    def normal(self) -> Floats:
        (x0, y0), (x1, y1) = self
        return np.asarray(np.array([y0 - y1, x1 - x0]) / math.dist(*self))

    def height(self, points: Floats) -> Floats:
        """The distance in front of it."""
        return np.asarray((points - self.start) @ self.normal)

    def reflect(self, points: Floats) -> Floats:
        return np.asarray(points - 2 * self.height(points)[..., None] * self.normal)

    def images(self, segments: Floats) -> Floats:
        """The images of the parts that lie in front of it. Segments have the shape (n, 2, 2)."""
        heights = self.height(segments)
        shown = heights.max(axis=1, initial=0) > 1e-9 * math.dist(*self)
        segments, heights = segments[shown].copy(), heights[shown]
        for end in (0, 1):
            cut = heights[:, end] < 0
            share = heights[cut, end] / (heights[cut, end] - heights[cut, 1 - end])
            segments[cut, end] += share[:, None] * (segments[cut, 1 - end] - segments[cut, end])
        return self.reflect(segments)


class Face(NamedTuple):
    """Names one side of a straight edge of a mirror, wherever that is moved to."""

    body: BodyKey
    edge: int
    is_back: bool = False

    def line(self, bodies: dict[BodyKey, Body]) -> MirrorLine | None:
        """None while it is not on the field."""
        if self.body not in bodies:
            return None
        x0, y0, x1, y1 = bodies[self.body].outline.edges[self.edge, :4].tolist()
        return MirrorLine((x1, y1), (x0, y0)) if self.is_back else MirrorLine((x0, y0), (x1, y1))


def flat_edges(body: Body) -> Indices:
    """The numbers of the edges that give a true image."""
    optic = body.optic
    is_flat_kind = isinstance(optic, Splitter) or (isinstance(optic, Mirror) and not optic.focal)
    return np.flatnonzero((body.outline.edges[:, WEIGHT] == 0) & is_flat_kind)


def is_two_sided(body: Body) -> bool:
    return not isinstance(body.optic, Mirror) or body.optic.back == "mirror"


def face_near(bodies: dict[BodyKey, Body], point: Point, reach: float, viewers: Floats) -> Face | None:
    """The nearest flat face, from the side that reflects. If both do, from the side that more `viewers` see."""
    found = []
    for key, body in bodies.items():
        if len(numbers := flat_edges(body)):
            edges = body.outline.edges[numbers]
            lines = shapely.linestrings(np.stack([edges[:, START], edges[:, END]], axis=1))
            gaps = shapely.distance(lines, shapely.Point(point))
            found.append((float(gaps.min()), Face(key, int(numbers[gaps.argmin()]))))
    gap, face = min(found, key=lambda each: each[0], default=(np.inf, None))
    if face is None or gap > reach or not (line := face.line(bodies)):
        return None
    body = bodies[face.body]
    if not is_two_sided(body) or not len(viewers):
        return face
    if body.outline.closed:
        beside = np.mean(line, axis=0) + line.normal * 1e-6 * body.outline.extent
        return face._replace(is_back=_encloses(body, beside) != _encloses(body, viewers[0]))
    sides = np.sign(line.height(viewers))
    return face._replace(is_back=bool((sides.sum() or sides[0]) < 0))


def _encloses(body: Body, point: Floats) -> bool:
    rings = body.outline.polylines(body.outline.extent / 1000)
    return sum(bool(shapely.contains_xy(shapely.Polygon(ring), *point)) for ring in rings) % 2 == 1
