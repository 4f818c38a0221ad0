"""Scenes on a small integer lattice, where everything coincides. No result may depend on how they are typed."""

import random

import numpy as np
import pytest
from pytest import approx

from tests.support.bench import box
from tests.support.optics import traced

SIDE = 6
POINTS = [[x, y] for x in range(SIDE + 1) for y in range(SIDE + 1)]
INNER = [point for point in POINTS if min(point) > 0 and max(point) < SIDE]


def lattice_scene(seed):
    rng = random.Random(seed)

    def line():
        return {"line": rng.sample(POINTS, 2)}

    def area():
        (x, y), w, h = rng.choice(INNER), rng.choice((-2, -1, 1, 2)), rng.choice((-2, -1, 1, 2))
        return {"polygon": rng.choice([box(x, y, x + w, y + h), [[x, y], [x + w, y], [x + rng.randint(-1, 1), y + h]]])}

    def face():
        corners = rng.choice(glass)["polygon"]
        return {"line": corners[:2]} if rng.random() < 0.7 else line()

    glass = [area() | {"index": index} for index in (1.3, 1.9)]
    scene = {
        "glass": glass,
        "mirror": [rng.choice((line, area, face))() | {"reflectance": 0.8} for _ in range(2)],
        "wall": [rng.choice((line, area))()],
        "splitter": [face() | {"reflectance": 0.3}],
        "polarizer": [face()],
    }
    corners = [point for parts in scene.values() for part in parts for point in part.get("line") or part["polygon"]]
    at = rng.choice([point for point in corners if point in POINTS] + INNER)
    return scene | {
        "size": [SIDE, SIDE],
        "max_bounces": 6,
        "min_power": 0,
        "laser": {"at": at, "aim": rng.choice([point for point in corners if point != at])},
        "detector": [face() | {"bins": 2}, line() | {"bins": 2}],
        "gem": [{"at": rng.choice(INNER), "radius": 1}],
    }


def retyped(value, point=lambda at: at, chain=lambda points: points, length=1, key=""):
    if isinstance(value, dict):
        return {name: retyped(item, point, chain, length, name) for name, item in value.items()}
    if key in ("line", "polygon"):
        return chain([point(at) for at in value])
    if key in ("at", "aim"):
        return point(value)
    if isinstance(value, list):
        return [retyped(item, point, chain, length, key) for item in value]
    return value * length if key in ("size", "radius") else value


def outcome(scene):
    light = traced(**scene)
    bins = [np.sort(profile.bins) for profile in light.detectors.values()]
    travelled = light.length @ light.power / scene["size"][0]
    return [*light.energy.values(), *np.concatenate(bins), light.readings["gem1"].power, travelled]


def scaled(k):
    return {"point": lambda at: [float(f"{value * k:.15g}") for value in at], "length": k}


RETYPINGS = {
    "reversed": {"chain": lambda points: points[::-1]},
    "rotated": {"chain": lambda points: points[1:] + points[:1]},
    "mirrored": {"point": lambda at: [SIDE - at[0], at[1]]},
    "transposed": {"point": lambda at: at[::-1]},
    "shrunk": scaled(0.001),
    "grown": scaled(70),
}


@pytest.mark.parametrize("first_seed", range(2400, 2520, 20))
def test_a_result_does_not_depend_on_how_the_scene_is_typed(first_seed):
    for seed in range(first_seed, first_seed + 20):
        scene = lattice_scene(seed)
        expected = outcome(scene)
        for name, change in RETYPINGS.items():
            assert outcome(retyped(scene, **change)) == approx(expected, abs=1e-6), f"seed {seed}, {name}"
