"""Switches, and the run from rest that judges a play."""

import random

import numpy as np
import pytest
from pytest import approx

import game
from game import Level
from game.puzzle.model.state import Placement, State
from game.puzzle.rules.verdict import wins
from game.puzzle.simulate.batch import trace_batch
from game.puzzle.simulate.result import simulate
from tests.support.runs import chain

LASER = {"id": "laser", "at": [1, 3], "turn": False}
KEY = {"id": "key", "at": [13, 3]}
FLAP = {"line": [[-0.5, 0], [0.5, 0]], "at": [5, 3], "angle": 45}
ABOVE = {"id": "above", "at": [5, 8]}


def run(**tables):
    result = game.trace(Level(**{"laser": [LASER], "switch": [KEY]} | tables))
    assert sum(result.energy.values()) == approx(2 * result.energy["emitted"])
    return result


def test_a_level_with_no_switch_settles_at_once():
    result = run(switch=[])
    assert (result.steps, result.settled) == ([[]], True)


def test_a_switch_absorbs_and_is_no_goal():
    result = run()
    assert (result.steps, result.targets, result.solved) == ([[], ["key"]], {}, False)
    assert result.energy["absorbed"] == 1


def test_a_beam_opens_its_own_door():
    door = {"line": [[8, 2], [8, 4]], "unless": "key"}
    result = run(switch=[KEY | {"at": [4, 3], "through": True}], wall=[door], target=[{"at": [14, 3]}])
    assert (result.steps, result.settled, result.solved) == ([[], ["key"]], True, True)


def test_a_blinking_target_does_not_win_and_says_why():
    result = run(mirror=[FLAP | {"when": "key"}], target=[ABOVE])
    assert (result.settled, result.solved, result.targets) == (False, False, {"above": 1})
    assert result.verdict.shortfall.endswith("(the machine repeats every 2 steps, and it must be lit in all of them)")


@pytest.mark.parametrize(("latch", "solved"), [(False, False), (True, True)])
def test_one_step_of_light_is_enough_only_with_a_latch(latch, solved):
    early = {"id": "early", "at": [9, 3], "through": True, "latch": latch}
    result = run(switch=[KEY | {"latch": True}], mirror=[FLAP | {"when": "key"}], target=[ABOVE, early])
    assert (result.solved, result.targets["early"]) == (solved, 0)
    assert solved or "it goes out after step 0" in result.verdict.shortfall


def test_a_sensor_must_be_dark_in_every_step():
    sensor = {"at": [9, 3], "through": True, "below": 0.5}
    result = run(switch=[KEY | {"latch": True}], mirror=[FLAP | {"when": "key"}], target=[ABOVE, sensor])
    assert result.settled
    assert result.verdict.shortfall == (
        "sensor: 100%, must stay under 50% (it trips in step 0, and must stay dark in every step)"
    )


def test_a_second_pose_keeps_what_it_leaves_out():
    mover = {"id": "mover", "at": [2, 6], "angle": 0, "move": {"when": "key", "at": [3, 7]}}
    level = Level(laser=[LASER, mover], switch=[KEY])
    assert game.trace(level, aim={"mover": 90}).segments[-1] == approx([3, 7, 3, 9])


def test_a_laser_that_is_off_emits_nothing():
    result = run(laser=[LASER | {"unless": "key"}], switch=[KEY | {"latch": True}])
    assert (len(result.segments), result.energy["emitted"], result.settled) == (0, 0, True)


@pytest.mark.parametrize(("switches", "solved"), [(255, True), (256, False)])
def test_a_run_of_over_256_steps_is_cut(switches, solved):
    level = chain(switches)
    result = game.trace(level)
    assert (len(result.steps), result.settled, result.solved) == (256, solved, solved)
    assert solved or "256 steps" in result.verdict.shortfall
    assert wins(level, trace_batch(level, [], np.zeros((1, switches)), np.zeros((1, 0, 3))).power) == [solved]


def random_machine(rng):
    spots = rng.sample([[x, y] for x in range(2, 8) for y in range(2, 6)], 12)
    names = ["a", "b", "c"]

    def wires():
        return rng.choice([{"when": rng.sample(names, rng.randint(1, 2))}, {"unless": rng.choice(names)}])

    def flap():
        return FLAP | {"at": spots.pop(), "angle": rng.choice((45, 135)), "line": [[-0.3, 0], [0.3, 0]]}

    def disc():
        return {"at": spots.pop(), "through": True, "latch": rng.random() < 0.3}

    return Level(
        size=[9, 7],
        max_bounces=20,
        laser=[
            {"at": [1, 3.5], "rays": 4, "width": 4, "power": 4, "turn": False},
            {"id": "lamp", "tray": 1, "color": "blue"} | wires(),
        ],
        switch=[disc() | {"id": name, "needs": rng.choice((0.5, 1.5))} for name in names],
        mirror=[flap() | wires(), flap() | wires(), flap() | {"move": {"when": "a", "angle": 90}}],
        splitter=[flap() | {"id": "piece", "tray": 1}],
        target=[disc(), {"at": spots.pop(), "below": 1.2, "through": True}],
        gem=[{"at": spots.pop(), "colors": ["red", "blue"], "latch": rng.random() < 0.5}],
    )


@pytest.mark.parametrize("seed", range(25))
def test_a_batch_judges_runs_as_single_traces_do(seed):
    rng = random.Random(seed)
    level = random_machine(rng)
    poses = np.array([[[rng.randint(2, 7), rng.randint(2, 5), 45 * rng.randrange(8)] for _ in "ab"] for _ in range(12)])
    power = trace_batch(level, ["piece", "lamp"], np.zeros((12, 1)), poses.astype(float)).power
    for rows, found, won in zip(poses.tolist(), power.tolist(), wins(level, power), strict=True):
        named = zip(("piece", "lamp"), rows, strict=True)
        placed = tuple(Placement(piece=name, at=(x, y), angle=angle) for name, (x, y, angle) in named)
        result = simulate(level, State(placed=placed))
        assert ([goal.power for goal in result.goals], result.solved) == (approx(found), won)
