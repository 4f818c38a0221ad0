"""What holds for every scene."""

import random

import numpy as np
import pytest
from pytest import approx

from game import Ended
from game.optics import tracer
from game.puzzle.model.state import Placement, State
from game.puzzle.simulate.batch import trace_batch
from game.puzzle.simulate.light import trace_light
from tests.support.bench import box, cluttered
from tests.support.optics import angles, traced


def shapes(rng, count, k=1.0, size=1.5):
    def shape():
        pose = {"at": [rng.uniform(3, 13) * k, rng.uniform(2, 7) * k], "angle": rng.uniform(0, 360)}
        a, b = rng.uniform(0.2, 1) * size * k, rng.uniform(0.2, 1) * size * k
        return pose | rng.choice([{"polygon": [[-a, 0], [a, 0], [0, b]]}, {"ellipse": {"radii": [a, b]}}])

    return [shape() for _ in range(count)]


def scene(seed, k=1.0):
    rng = random.Random(seed)
    return {
        "size": [16 * k, 9 * k],
        "laser": {"at": [k, 4.5 * k], "angle": rng.uniform(-15, 15)},
        "mirror": shapes(rng, 2, k),
        "glass": [shape | {"index": rng.uniform(1.2, 2.4)} for shape in shapes(rng, 4, k)],
        "max_bounces": 10,
    }


@pytest.mark.parametrize("seed", range(30))
def test_a_path_can_be_run_backwards(seed):
    tables = scene(seed) | {"fresnel": False}
    there = traced(**tables)
    middle = (there.segments[-1, :2] + there.segments[-1, 2:]) / 2
    back = traced(**tables | {"laser": {"at": middle.tolist(), "angle": float(angles(there)[-1]) + 180}})
    bounces = len(there.segments) - 1
    assert back.segments[:bounces, 2:] == approx(there.segments[:bounces, 2:][::-1], abs=1e-6)


@pytest.mark.parametrize("seed", range(30))
def test_a_scene_scales(seed):
    plain = traced(**scene(seed))
    for k in (2.0**-200, 2.0**30):
        assert traced(**scene(seed, k)).segments / k == approx(plain.segments, abs=1e-7)
    for k in (1e-6, 1e6):
        assert traced(**scene(seed, k)).energy == approx(plain.energy, abs=1e-7)


@pytest.mark.parametrize("seed", range(30))
def test_the_ledger_agrees_with_the_legs(seed):
    rng = random.Random(seed)
    tables = scene(seed) | {
        "splitter": shapes(rng, 1),
        "wall": shapes(rng, 1),
        "target": [{"at": [14, 4], "radius": 1}],
    }
    light = traced(**tables)
    for entry, ended in (("escaped", Ended.ESCAPED), ("targets", Ended.TARGET), ("absorbed", Ended.ABSORBED)):
        assert light.energy[entry] == approx(light.power[light.ended == ended].sum())
    assert light.lost.sum() == approx(1)
    assert (np.isin(light.ended, [Ended.SURFACE, Ended.PARTED]) == np.isin(range(len(light.power)), light.parent)).all()


@pytest.mark.parametrize("crowded", [False, True])
def test_the_grid_finds_what_testing_every_edge_finds(crowded):
    many = shapes(random.Random(1), 900, k=0.1 if crowded else 1, size=0.1)
    many.append({"line": [[-3, 0.1], [20, 8]]})
    laser = {"at": [0.8, 0.45], "angle": 1, "spread": 360, "rays": 150}
    pivots = [shape | {"turn": True} for shape in many]
    fixed, loose = (traced(laser, glass=each[:-1], mirror=each[-1:], max_bounces=3) for each in (many, pivots))
    assert len(fixed.segments) > 200
    assert fixed.segments == approx(loose.segments, abs=1e-6)


def test_threads_change_no_bit(monkeypatch):
    tables = scene(3) | {"laser": {"at": [1, 4.5], "angle": 0, "spread": 50, "rays": 400, "color": "white"}}
    found = []
    for threads in ("1", "2", "7"):
        monkeypatch.setenv("BEAMWRIGHT_THREADS", threads)
        light = traced(**tables)
        found.append((light.segments.tobytes(), light.power.tobytes(), light.ended.tobytes(), light.energy))
    assert len(light.power) > 50_000
    assert found[0] == found[1] == found[2]


@pytest.mark.parametrize("rays", [1, 5000])
def test_the_leg_limit_books_the_rest_as_cut(monkeypatch, rays):
    monkeypatch.setattr(tracer, "MAX_LEGS", 100_000)
    laser = {"at": [2, 2], "angle": 20, "spread": 10, "rays": rays}
    light = traced(laser, mirror=[{"polygon": box(1, 1, 15, 8)}], max_bounces=1_000_000 // rays)
    assert (light.truncated, len(light.power), light.ended[-1]) == (True, 100_000, Ended.LEG_LIMIT)
    assert light.energy["cut"] == approx(1)


def test_limits_say_which_of_them_cut_the_light():
    room, laser = {"polygon": box(1, 1, 15, 8)}, {"at": [2, 2], "angle": 20}
    assert traced(laser, mirror=[room], max_bounces=3).ended.tolist() == [Ended.SURFACE] * 3 + [Ended.BOUNCE_LIMIT]
    faint = traced(laser, mirror=[room | {"reflectance": 0.5}], min_power=0.25)
    assert faint.ended.tolist() == [Ended.SURFACE, Ended.POWER_LIMIT]
    assert faint.energy["cut"] == 0.25


def test_each_ray_of_a_wide_beam_finds_its_own_medium():
    light = traced(
        {"at": [8, 4.5], "angle": 0, "width": 12, "rays": 6}, glass=[{"circle": {"center": [8, 4.5], "radius": 2}}]
    )
    assert light.medium[light.parent < 0].tolist() == [-1, -1, 0, 0, -1, -1]
    assert light.ended[0] == Ended.ESCAPED  # it starts off the field


def test_a_batch_reads_what_single_traces_read():
    level, rng = cluttered(), np.random.default_rng(1)
    level = level.model_copy(update={"target": (level.target[0].model_copy(update={"at": (15, 7), "radius": 0.9}),)})
    aims, poses = rng.uniform(-20, 5, (300, 2)), rng.uniform((1, 6, 0), (15, 9, 360), (300, 2, 3))
    poses[::3, 0] = np.nan
    expected = []
    for (laser, door), rows in zip(aims.tolist(), poses.tolist(), strict=True):
        named = zip(("rod", "ball"), rows, strict=True)
        placed = tuple(Placement(piece=name, at=(x, y), angle=angle) for name, (x, y, angle) in named if x == x)
        expected.append(trace_light(level, State({"laser": laser, "door": door}, placed)).readings["goal"].power)
    outcomes = trace_batch(level, ["rod", "ball"], aims, poses)
    assert outcomes.power[:, 0].tolist() == expected
    assert 0 < np.count_nonzero(expected) < 300
    assert ((outcomes.miss == 0) == (outcomes.power > 0)).all()


def test_a_thread_count_that_is_no_number_is_named_and_ignored(monkeypatch):
    monkeypatch.setenv("BEAMWRIGHT_THREADS", "auto")
    with pytest.warns(UserWarning, match="BEAMWRIGHT_THREADS must be a whole number"):
        assert traced({"at": [1, 4], "angle": 0, "rays": 5000, "width": 1}).energy["escaped"] == pytest.approx(1)
