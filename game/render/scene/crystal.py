"""The solids of targets, gems, sensors and gates, and a crystal's shattering. Each stands on z = 0, in radius 1."""

import functools
from dataclasses import dataclass

import numpy as np

from game.geometry.shapes.outline import Floats, Point
from game.render.camera.rotation import Rotation

REST_SECONDS = 1.7
"""By then every shard is at rest."""
SECONDS = 2.2
"""The length of the shatter animation. The shards have then shrunk to nothing, and hide none of the solution."""

_SHARDS = 22
_GRAVITY = 42.0
_BOUNCE = 0.42
_BOUNCES = 4


def _lathed(sides: int, profile: list[tuple[float, float]]) -> Floats:
    """A surface of revolution with this many sides, from (radius, height) pairs."""
    angle = np.linspace(0, 2 * np.pi, sides + 1)
    rings = np.array(
        [np.column_stack([r * np.cos(angle), r * np.sin(angle), np.full(sides + 1, z)]) for r, z in profile]
    )
    a, b, c, d = rings[:-1, :-1], rings[:-1, 1:], rings[1:, 1:], rings[1:, :-1]
    triangles = np.concatenate([np.stack(corners, axis=2).reshape(-1, 3, 3) for corners in ((a, b, c), (a, c, d))])
    solid: Floats = triangles[np.linalg.norm(_normals(triangles), axis=1) > 1e-9]
    return solid


def whole() -> Floats:
    return _lathed(6, [(0, 0), (0.62, 0), (0.86, 0.62), (0.7, 1.75), (0, 2.65)])


def gem() -> Floats:
    return _lathed(4, [(0, 0.05), (0.75, 0.9), (0, 1.9)])


def stud() -> Floats:
    """A sensor's low drum."""
    return _lathed(20, [(0.55, 0), (0.55, 0.95), (0.45, 1.05), (0, 1.05)])


def posts() -> Floats:
    """A gate's four corners."""
    post = _lathed(6, [(0.14, 0), (0.12, 0.9), (0, 1.15)])
    return np.concatenate([post + np.array([x, y, 0]) * 0.707 for x in (1, -1) for y in (1, -1)])


def voronoi_cells(solid: Floats, seeds: Floats) -> list[Floats]:
    """For each seed, the triangles of the part of a convex solid that is nearer to it than to any other."""
    cells = []
    for seed in seeds:
        faces = list(solid)
        for other in seeds[np.argsort(np.linalg.norm(seeds - seed, axis=1))[1:]]:
            faces = _clipped(faces, other - seed, (other - seed) @ (other + seed) / 2)
        cells.append(np.array([face[[0, i, i + 1]] for face in faces for i in range(1, len(face) - 1)]))
    return cells


def _clipped(faces: list[Floats], normal: Floats, limit: float) -> list[Floats]:
    """Clips a convex solid to the half-space `point @ normal <= limit`."""
    if (np.concatenate(faces) @ normal <= limit).all():
        return faces
    kept, rim = [], []
    for face in faces:
        heights, corners = (face @ normal - limit).tolist(), []
        for i, height in enumerate(heights):
            if (height > 0) != (heights[i - 1] > 0):
                corners.append(face[i] + (face[i - 1] - face[i]) * height / (height - heights[i - 1]))
                rim += corners[-1:] * (height > 0)
            if height <= 0:
                corners.append(face[i])
        if corners:
            kept.append(np.array(corners))
    spokes = np.array(rim) - np.mean(rim, axis=0)
    order = np.argsort(np.arctan2(spokes @ np.cross(normal / np.linalg.norm(normal), spokes[0]), spokes @ spokes[0]))
    return [*kept, np.array(rim)[order]]


def _normals(triangles: Floats) -> Floats:
    """As long as twice each triangle's area."""
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])


@dataclass(frozen=True)
class _Shard:
    """Its flight is a formula of time, so any moment can be drawn and skipping ahead costs nothing."""

    triangles: Floats
    """About its centre."""
    center: Floats
    velocity: Floats
    resting: Rotation
    """Lays it on its largest face."""
    tumbles: int

    def at(self, seconds: float) -> Floats:
        height, progress = self._flight(seconds)
        eased = 1 - (1 - progress) ** 2
        axis = self.resting[1:]
        turn = Rotation.about(axis, (self.resting.radians + 2 * np.pi * self.tumbles) * eased)
        corners = self.triangles @ turn.matrix().T
        x, y = self.center[:2] + self.velocity[:2] * eased
        moved: Floats = corners + np.array([x, y, height - corners[..., 2].min()])
        return moved

    def _flight(self, seconds: float) -> tuple[float, float]:
        """How high its lowest corner is, and the share of its time that has passed."""
        start, rising = self.center[2] + self.triangles[..., 2].min(), self.velocity[2]
        landing = (rising**2 + 2 * _GRAVITY * start) ** 0.5
        hops = [(start, rising, (rising + landing) / _GRAVITY)]
        hops += [(0, speed, 2 * speed / _GRAVITY) for speed in landing * _BOUNCE ** np.arange(1, _BOUNCES + 1)]
        progress = min(seconds / sum(duration for _, _, duration in hops), 1)
        for height, speed, duration in hops:
            if seconds < duration:
                return height + speed * seconds - _GRAVITY * seconds**2 / 2, progress
            seconds -= duration
        return 0, 1


@functools.cache
def _shards() -> list[_Shard]:
    random = np.random.default_rng(5)
    seeds = random.uniform((-0.36, -0.36, 0.15), (0.36, 0.36, 2.05), (_SHARDS, 3))
    shards = []
    for cell in voronoi_cells(whole(), seeds):
        center, normals = cell.mean(axis=(0, 1)), _normals(cell)
        outward = center[:2] / np.hypot(*center[:2]) * random.uniform(1.2, 4.6)
        resting = Rotation.between(normals[np.linalg.norm(normals, axis=1).argmax()], (0, 0, -1))
        velocity = np.append(outward, random.uniform(5, 12))
        shards.append(_Shard(cell - center, center, velocity, resting, int(random.integers(1, 3))))
    return shards


@functools.lru_cache(1)
def _in_flight(seconds: float) -> list[Floats]:
    return [shard.at(seconds) for shard in _shards()]


def shattered(
    seconds: float, near: Point = (-np.inf, -np.inf), far: Point = (np.inf, np.inf), turn: float = 0
) -> Floats:
    """The triangles of all the shards, this long after the crystal burst. They rebound from the table's edges."""
    turned = Rotation.about((0, 0, 1), turn).matrix().T
    shards = [shard @ turned for shard in _in_flight(min(max(seconds, 0), REST_SECONDS))]
    centers = np.array([shard[..., :2].mean(axis=(0, 1)) for shard in shards])
    rebounds = np.pad(1.4 * (centers.clip(near, far) - centers), ((0, 0), (0, 1)))
    shrunk = min(max((seconds - REST_SECONDS) / (SECONDS - REST_SECONDS), 0), 1) ** 2
    feet = np.pad(centers, ((0, 0), (0, 1)))
    moved = zip(shards, feet, rebounds, strict=True)
    return np.concatenate([shard + (foot - shard) * shrunk + rebound for shard, foot, rebound in moved])
