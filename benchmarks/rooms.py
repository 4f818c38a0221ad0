"""Sealed rooms of perfect mirrors that are built to make a tracer leak or stick.

Each is drawn about the origin within a radius of 4, then turned, moved and scaled at random.
"""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from game.geometry.rays.edges import CORNER_RADIUS, HOP
from game.geometry.shapes.outline import Point
from game.puzzle.model.level import Level

Table = dict[str, Any]


@dataclass
class Room:
    mirrors: list[Table]
    start: Point
    corners: list[Point]
    """What the lasers aim at."""
    glass: list[Table] = field(default_factory=list)
    walls: list[Table] = field(default_factory=list)
    """Hidden inside closed mirrors, to catch light that leaks into them."""
    fibers: list[Table] = field(default_factory=list)


def _polar(radius: float, radians: float) -> Point:
    return radius * math.cos(radians), radius * math.sin(radians)


def _star_points(rng: random.Random, least_radius: float = 0.3) -> list[Point]:
    sides = rng.randint(4, 14)
    return [
        _polar(rng.uniform(least_radius, 3.5), (i + rng.uniform(-0.3, 0.3)) * math.tau / sides) for i in range(sides)
    ]


def _circle(center: Point, radius: float, k: float) -> Table:
    return {"circle": {"center": _times(center, k), "radius": radius * k}}


def _times(point: Point, k: float) -> Point:
    return point[0] * k, point[1] * k


def _text(point: Point, k: float) -> str:
    return f"{point[0] * k!r} {point[1] * k!r}"


def star(rng: random.Random, k: float) -> Room:
    points = _star_points(rng)
    return Room([{"polygon": [_times(p, k) for p in points]}], (0, 0), points)


def slivers(rng: random.Random, k: float) -> Room:
    """A small room with spikes as thin as a millionth of a radian."""
    points, tips = [], []
    for i in range(5):
        middle, half = i * math.tau / 5, 10 ** rng.uniform(-6, -1)
        tips.append(_polar(rng.uniform(2, 4), middle))
        points += [_polar(0.7, middle - half), tips[-1], _polar(0.7, middle + half)]
    return Room([{"polygon": [_times(p, k) for p in points]}], (0, 0), points + tips)


def butted_lines(rng: random.Random, k: float) -> Room:
    """Separate lines, each ending part-way along the next: they meet on paper only."""
    points = [_polar(2, (i + rng.uniform(-0.2, 0.2)) * math.tau / 6) for i in range(6)]
    lines = [
        [_times((a[0] - (b[0] - a[0]) / 3, a[1] - (b[1] - a[1]) / 3), k), _times(b, k)]
        for a, b in zip(points, points[1:] + points[:1], strict=True)
    ]
    return Room([{"line": line} for line in lines], (0.1, 0.2), points)


def tangent_circles(rng: random.Random, k: float) -> Room:
    """The gap between a ring of round mirrors that touch, with no other wall."""
    count = rng.randint(3, 7)
    radius = 2 * math.sin(math.pi / count)
    centers = [_polar(2, i * math.tau / count) for i in range(count)]
    cusps = [_polar(2 * math.cos(math.pi / count), (i + 0.5) * math.tau / count) for i in range(count)]
    walls = [_circle(center, radius * 0.99, k) for center in centers]
    return Room([_circle(center, radius, k) for center in centers], (0.03, 0.07), cusps, walls=walls)


def cusp(rng: random.Random, k: float) -> Room:
    """The crescent between a circle and a smaller one that touches it from inside."""
    radius = rng.uniform(0.5, 3)
    inner = (4 - radius, 0.0)
    mirrors = [_circle((0, 0), 4, k), _circle(inner, radius, k)]
    aims = [(4, 0), (0, 4), (inner[0], radius), (inner[0], -radius)]
    return Room(mirrors, (-3.3, 0.4), aims, walls=[_circle(inner, radius * 0.99, k)])


def curve_joints(rng: random.Random, k: float) -> Room:
    """Lines, arcs and parabolas end to end, from nearly flat to strongly bowed."""
    points = _star_points(rng, least_radius=2)
    path = f"M {_text(points[-1], k)}"
    for a, b in zip(points[-1:] + points[:-1], points, strict=True):
        bow, length = rng.choice((-0.1, 0.3)) * 10 ** rng.choice((0, 0, -2, -6)), math.dist(a, b)
        along = rng.uniform(0.1, 0.9)
        control = (
            a[0] + along * (b[0] - a[0]) + bow * (b[1] - a[1]),
            a[1] + along * (b[1] - a[1]) - bow * (b[0] - a[0]),
        )
        radius = k * length * min(0.5 + 0.1 / abs(bow), 1e5)
        step = rng.choice(("L", f"Q {_text(control, k)}", f"A {radius!r} {radius!r} 0 0 {int(bow > 0)}"))
        path += f" {step} {_text(b, k)}"
    return Room([{"path": path + " Z"}], (0, 0), points)


def smooth(rng: random.Random, k: float) -> Room:
    """A stadium or a thin ellipse, with shots that creep along its wall."""
    if rng.random() < 0.5:
        short = 10 ** rng.uniform(-3, 0.5)
        return Room([{"ellipse": {"radii": (4 * k, short * k)}}], (0.5, short / 3), [(4, 0), (0, short), (-4, 0)])
    arc = f"A {k!r} {k!r} 0 0 1"
    a, b, c, d = (_text(point, k) for point in ((-2, -1), (2, -1), (2, 1), (-2, 1)))
    path = f"M {a} L {b} {arc} {c} L {d} {arc} {a} Z"
    low = -1 + 10 ** rng.uniform(-10, -1)
    return Room([{"path": path}], (0, low), [(2, -1), (2, 1), (3, 0), (2, low)])


def glazed(rng: random.Random, k: float) -> Room:
    """Glass that shares edges and corners with the room and with other glass."""
    points = _star_points(rng, least_radius=1.5)
    wedges = [[(0, 0), a, b] for a, b in pairwise(points[:4])]
    glass = [{"polygon": [_times(p, k) for p in wedge], "index": rng.uniform(1.1, 2.4)} for wedge in wedges]
    glass.append(_circle((0.4, 0), 0.4, k) | {"index": 1.33})
    return Room([{"polygon": [_times(p, k) for p in points]}], (-0.1, -0.2), [*points, (0, 0)], glass)


ROOMS: tuple[Callable[[random.Random, float], Room], ...] = (
    star,
    slivers,
    butted_lines,
    tangent_circles,
    cusp,
    curve_joints,
    smooth,
    glazed,
)


def graded_glass(rng: random.Random, k: float) -> Room:
    """Any of the rooms, sunk in glass whose index slopes and ripples, so that light curves into its walls."""
    room, x, y = rng.choice(ROOMS)(rng, k), f"(x / {k!r})", f"(y / {k!r})"
    ripple = rng.choice(("0", f"0.05 * sin(3 * {x}) * cos(2 * {y})", f"0.1 * abs({x})"))
    room.glass.insert(0, _circle((0, 0), 4.4, k) | {"index": f"2 + {rng.uniform(-0.3, 0.3)!r} * {y} + {ripple}"})
    return room


def graded_shards(rng: random.Random, k: float) -> Room:
    """Graded glass that shares edges and corners with the room and with other glass."""
    room = glazed(rng, k)
    for table in room.glass:
        table["index"] = f"{table['index']!r} + ({rng.uniform(-0.2, 0.2)!r} * x + 0.05 * y) / {k!r}"
    return room


def graded_fiber(rng: random.Random, k: float) -> Room:
    """Any of the rooms without glass, inside the core of a bent, graded fibre."""
    room = rng.choice(ROOMS[:-1])(rng, k)
    path = f"M {_text((-8, 0.5), k)} Q {_text((0, -0.5), k)} {_text((8, 0.5), k)}"
    room.fibers.append({"path": path, "width": 8.8 * k, "core": 2, "cladding": 1.2, "profile": rng.choice((1, 2, 3.5))})
    return room


GRADED_ROOMS: tuple[Callable[[random.Random, float], Room], ...] = (graded_glass, graded_shards, graded_fiber)


def hostile_level(build: Callable[[random.Random, float], Room], seed: int, lasers: int, bounces: int) -> Level:
    """A room at a scale from 1e-6 to 1e6, with lasers aimed at its corners, at hairs beside them, and anywhere."""
    rng = random.Random(seed)
    k = 10.0 ** rng.choice((-6, -3, 0, 0, 3, 6))
    room, angle = build(rng, k), rng.choice((0, 45, rng.uniform(0, 360)))
    pose = {"at": (8 * k, 4.5 * k), "angle": angle}
    cos, sin = _polar(1, math.radians(angle))

    def placed(x: float, y: float) -> Point:
        return (8 + cos * x - sin * y) * k, (4.5 + sin * x + cos * y) * k

    def aim() -> Point:
        x, y = rng.choice(room.corners)
        miss = rng.choice((0, 0, 1e-15, 1e-13, 16 * CORNER_RADIUS, 16 * HOP, 1e-7, 3))
        return placed(x + miss * rng.uniform(-2, 2), y + miss * rng.uniform(-2, 2))

    return Level.model_validate(
        {
            "size": (16 * k, 9 * k),
            "max_bounces": bounces,
            "fresnel": False,
            "laser": [{"at": placed(*room.start), "aim": aim()} for _ in range(lasers)],
            "mirror": [table | pose for table in room.mirrors],
            "glass": [table | pose for table in room.glass],
            "fiber": [table | pose for table in room.fibers],
            "wall": [table | pose for table in room.walls],
        }
    )
