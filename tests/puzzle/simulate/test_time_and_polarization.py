"""Time of flight, and goals that ask for a time or a polarisation, in every way that a play is judged."""

import itertools
import math

import numpy as np
import pytest
from pytest import approx

import game
from game.puzzle.simulate.batch import trace_batch
from game.solver.budget import Budget
from game.solver.exact.planar_scene import why_not_planar
from game.solver.quality.routes import _arrivals
from game.solver.solve import solve
from tests.support.bench import box

EAST = {"id": "laser", "at": [1, 4], "angle": 0}
GOAL = {"id": "goal", "at": [12, 4]}


def level(**tables):
    return game.Level.model_validate({"laser": [EAST], "target": [GOAL]} | tables)


def test_distance_optical_path_and_delay_run_to_each_legs_end():
    slab = {"polygon": box(3, 1, 5, 8), "cauchy": [1.5, 0.01]}
    result = game.trace(level(laser=[EAST | {"wavelength": 500}], glass=[slab], fresnel=False))
    assert result.distance == approx([2, 4, 10.75])
    assert result.optical_path == approx([2, 5.08, 11.83])
    assert result.delay == approx([2, 5.24, 11.99])


def test_rays_are_numbered_through_all_lasers_even_if_one_starts_in_halves():
    lasers = [{"at": [2, 1]}, {"at": [2, 6], "rays": 2, "width": 1, "wavelength": [600, 500]}]
    result = game.trace(level(laser=lasers, mirror=[{"line": [[1, 1], [16, 1]]}]))
    assert result.ray[result.parent < 0].tolist() == [0, 0, 1, 2, 3, 4]
    assert result.wavelength[result.parent < 0].tolist() == [650, 650, 500, 500, 600, 600]
    assert result.power[-1] == 0.25 and result.cut_by == []


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"delay": [10.75, 10.75]}, "target: lit"),
        ({"delay": [11, 12]}, "target: 0% of 25% (light arrives too early, before time 11)"),
        ({"delay": [0, 10.7499]}, "target: 0% of 25% (light arrives too late, after time 10.7499)"),
        ({"polarization": "right"}, "target: 0% of 25% (only light that is polarised right-circular counts)"),
        ({"polarization": 20, "needs": 0.6}, "target: 50% of 60% (only light that is polarised 20° counts)"),
    ],
)
def test_a_goal_says_why_light_does_not_count(keys, words):
    result = game.trace(level(laser=[EAST | {"polarization": "left"}], target=[GOAL | keys]))
    assert result.goals[0].sentence == words
    assert result.energy["targets"] + result.energy["absorbed"] == approx(1)


@pytest.mark.parametrize(("window", "power"), [([4, 4.2], 1), ([4.9, 5.5], 0), ([11, 13], 1), ([0, 20], 1)])
def test_a_gem_times_each_entry_at_its_rim(window, power):
    """The beam enters at time 4, passes a plate at 5, and returns at 12."""
    optics = {"waveplate": [{"line": [[6, 1], [6, 8]]}], "mirror": [{"line": [[10, 1], [10, 8]]}]}
    timed = level(gem=[{"id": "gem", "at": [6, 4], "radius": 1, "delay": window}], **optics)
    assert (result := game.trace(timed)).gems == {"gem": power}
    assert [legs.sum() for _, legs in _arrivals(timed, result.light)] == [0, power]


def machine():
    """The light must reach the switch in time, by the ceiling, to open the door of another laser."""
    return level(
        laser=[EAST | {"polarization": 30}, {"at": [1, 1], "turn": False, "polarization": "s", "when": "key"}],
        mirror=[{"line": [[0, 8], [16, 8]]}],
        waveplate=[{"line": [[5, 0.5], [5, 1.5]]}],
        switch=[{"id": "key", "at": [7, 4], "radius": 1, "delay": [8.5, 9.5], "polarization": -30, "needs": 0.9}],
        target=[{"id": "goal", "at": [12, 1], "polarization": "right", "needs": 0.9}],
    )


def test_a_batch_of_machines_agrees_with_the_game():
    aims = np.arange(0.0, 70, 2)
    power = trace_batch(machine(), [], np.column_stack([aims, 0 * aims]), np.empty((len(aims), 0, 3))).power[:, 0]
    assert power.tolist() == [game.trace(machine(), aim={"laser": aim}).goals[0].power for aim in aims]
    assert power[0] == 0 and power[aims == 54] == approx(1)


@pytest.mark.parametrize(
    ("tables", "reason"),
    [
        ({"target": [GOAL | {"delay": [1, 2]}]}, "goal counts light by its time"),
        ({"target": [GOAL | {"polarization": 0}]}, "goal counts light by its polarisation"),
        ({"waveplate": [{"line": [[6, 1], [6, 8]]}]}, "waveplate1 mixes s and p"),
        ({"polarizer": [{"line": [[6, 1], [6, 8]], "passes": 30}]}, "polarizer1 mixes s and p"),
        ({"grating": [{"line": [[6, 1], [6, 8]]}]}, "grating1 bends light"),
        ({"diffuser": [{"line": [[6, 1], [6, 8]]}]}, "diffuser1 bends light"),
        ({"splitter": [{"line": [[6, 1], [6, 8]], "reflects": "p", "back": 0.3}]}, ""),
    ],
)
def test_the_aim_proof_declines_what_it_cannot_model(tables, reason):
    assert why_not_planar(level(**tables)) == reason


def test_the_search_finds_the_detour_that_arrives_in_time():
    detour = level(
        mirror=[{"id": "mirror", "line": [[-0.6, 0], [0.6, 0]], "tray": 1}], target=[GOAL | {"delay": [13, 13.2]}]
    )
    assert solve(detour, Budget(30_000)).solvable


@pytest.mark.slow
def test_a_board_proof_counts_what_trying_every_play_does():
    holes, rod = list(itertools.product((4, 7), (4, 7))), {"line": [[0, -0.4], [0, 0.4]], "tray": 1}
    board = level(
        board={"holes": holes, "turn": 45},
        laser=[EAST | {"turn": False, "polarization": "left", "wavelength": 500}],
        mirror=[rod | {"id": "mirror"}],
        grating=[rod | {"id": "grating", "lines": 2000 * math.sqrt(0.5), "orders": [1, 0], "shares": [0.7, 0.3]}],
        target=[{"id": "goal", "at": [5.5, 8.5], "polarization": "right", "delay": [9, 12]}],
    )
    poses = [(hole, angle) for hole in holes for angle in range(0, 360, 45)]
    plays = [
        [{"piece": "mirror", "at": a, "angle": turn}, {"piece": "grating", "at": b, "angle": other}]
        for (a, turn), (b, other) in itertools.product(poses, poses)
        if a != b and turn < 180
    ]
    wins = [play for play in plays if game.trace(board, place=play).solved]
    assert not any(game.trace(board, place=[piece]).solved for play in wins for piece in play)
    assert 0 < len(wins) == solve(board, Budget(100_000)).solutions


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[[laser]]\nat = [1, 1]\nwavelength = [500, 500]", "a wavelength is repeated"),
        ("[[laser]]\nat = [1, 1]\nwavelength = [500, 600]\nrays = 600000", "past the limit of 1,000,000 rays"),
        ("[[gem]]\nat = [1, 1]\ndelay = [3, 2]", "`delay` runs backwards"),
        ("[[grating]]\nLINE\norders = [1, 1]", "an order is repeated"),
        ("[[grating]]\nLINE\nshares = [0.5, 0.5]", "`shares` has 2 values and `orders` has 3"),
        ("[[grating]]\nLINE\nshares = [0.5, 0.5, 0.1]", "`shares` add up to 1.1"),
        (f"[[grating]]\nLINE\norders = {list(range(1001))}", "`orders` is past the limit of 1,000 values"),
        ("[[diffuser]]\nLINE\nrays = 1001", "`rays` is past the limit of 1,000"),
        ("[[waveplate]]\nLINE\nretardance = 90", "`retardance` is in waves"),
        ('[[splitter]]\nLINE\nreflects = "s"\nreflectance = 0.2', "cannot both be given"),
    ],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(game.LevelError) as caught:
        game.parse_level(text.replace("LINE", "line = [[1, 1], [2, 2]]"))
    assert cause in caught.value.problems[0].cause


@pytest.mark.parametrize(("back", "returned", "passed"), [(0.2, 0.2, 0.8), ("wall", 0, 0), ("clear", 0, 1)])
def test_a_splitter_can_differ_from_behind(back, returned, passed):
    goals, line = [GOAL, {"id": "home", "at": [0.5, 4]}], [[6, 1], [6, 8]]
    for way, wanted in ((1, (0.3, 0.7)), (-1, (passed, returned))):
        splitter = {"line": line[::way], "reflectance": 0.7, "back": back}
        assert tuple(game.trace(level(splitter=[splitter], target=goals)).targets.values()) == approx(wanted)
