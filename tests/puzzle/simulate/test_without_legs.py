"""A trace that keeps no legs gives what one that keeps them does, in memory that does not grow."""

import json
import tracemalloc

import numpy as np
import pytest

import game
from game.optics import tracer
from tests.support.command import beamwright

ROOM = [[1, 1], [15, 1], [15, 8], [1, 8]]


def busy_room(rays, **keys):
    return game.build_level(
        {
            "max_bounces": 40,
            "laser": [{"at": [2, 2], "angle": 20, "spread": 90, "rays": rays, "wavelength": [450, 650]}],
            "mirror": [{"polygon": ROOM, "reflectance": 0.97}],
            "glass": [{"circle": {"center": [8, 4], "radius": 1}, "index": 1.5, "absorption": 0.1}],
            "target": [{"at": [13, 6], "radius": 0.3}, {"at": [4, 6], "color": "red"}],
            "gem": [{"at": [11, 3]}],
            "detector": [{"id": "d", "line": [[10, 2], [10, 7]]}],
        }
        | keys
    )


def bare_room(rays, legs_a_ray):
    laser = {"at": [2, 2], "angle": 20, "spread": 10, "rays": rays}
    return game.build_level({"max_bounces": legs_a_ray - 1, "laser": [laser], "mirror": [{"polygon": ROOM}]})


def assert_same(summary, result):
    for name in ("solved", "stars", "goals", "targets", "gems", "steps", "settled", "energy", "cut_by", "truncated"):
        assert getattr(summary, name) == getattr(result, name), name
    assert summary.leg_count == len(result.segments)
    for name, profile in result.detectors.items():
        for key, value in vars(profile).items():
            assert getattr(summary.detectors[name], key) == pytest.approx(value, rel=1e-12, abs=1e-15)


@pytest.mark.parametrize(("rays", "keys"), [(1, {}), (20, {"min_power": 1e-8}), (400, {})])
def test_it_agrees_with_a_whole_trace_on_any_number_of_threads(rays, keys, monkeypatch):
    level, bins = busy_room(rays, **keys), set()
    result = game.trace(level)
    for threads in "1", "2", "5":
        monkeypatch.setenv("BEAMWRIGHT_THREADS", threads)
        assert_same(summary := game.trace(level, legs=False), result)
        bins.add(summary.detectors["d"].bins.tobytes())
    assert len(bins) == 1


def test_a_machine_runs_the_same():
    level = game.load_level("airlock")
    assert_same(game.trace(level, solution=True, legs=False), game.trace(level, solution=True))


def test_memory_does_not_grow_with_the_legs(monkeypatch):
    monkeypatch.setenv("BEAMWRIGHT_THREADS", "1")
    level = bare_room(4000, 250)
    game.trace(bare_room(100, 250), legs=False)
    tracemalloc.start()
    summary = game.trace(level, legs=False)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert summary.leg_count >= 1_000_000
    assert peak < 8 << 20


@pytest.mark.parametrize("threads", ["1", "3"])
def test_its_limits_are_on_all_the_legs_and_on_those_of_one_ray(threads, monkeypatch):
    monkeypatch.setenv("BEAMWRIGHT_THREADS", threads)
    monkeypatch.setattr(tracer, "MAX_LEGS", 2000)
    monkeypatch.setattr(tracer, "MAX_STREAMED_LEGS", 30_050)
    for rays, legs_a_ray, count, is_cut in (200, 100, 20_000, False), (900, 100, 30_050, True), (3, 5000, 6000, True):
        summary = game.trace(bare_room(rays, legs_a_ray), legs=False)
        assert (summary.leg_count, summary.truncated, "leg_limit" in summary.cut_by) == (count, is_cut, is_cut)
        assert summary.energy["cut"] == pytest.approx(1)


def test_what_needs_the_legs_says_so():
    with pytest.raises(AttributeError, match="legs=False"):
        _ = game.trace(bare_room(1, 5), legs=False).segments


def test_the_command_leaves_out_only_what_needs_the_legs(tmp_path):
    (path := tmp_path / "room.toml").write_text(game.level_text(busy_room(3)))
    whole, short = (json.loads(beamwright("trace", path, "--json", *flag).out) for flag in ([], ["--no-legs"]))
    assert len(whole.pop("segments")) == short["leg_count"]
    del whole["detectors"]["d"]["hits"], whole["detectors"]["d"]["arrivals"]
    assert short == whole
    assert f"not kept: {short['leg_count']:,}" in beamwright("trace", path, "--no-legs").out
    csv = "trace", path, "--no-legs", "--csv", tmp_path / "d.csv"
    assert (beamwright(*csv).code, beamwright(*csv, "--table", "profile").code) == (2, 0)


def test_a_long_result_is_never_overwritten_while_a_view_of_it_lives():
    level = bare_room(1500, 100)
    kept = game.trace(level).segments[:, 2]
    before = kept.copy()
    for angle in 30, 40, 50:
        assert not np.shares_memory(game.trace(level, aim={"laser1": angle}).segments, kept)
    assert np.array_equal(kept, before)
