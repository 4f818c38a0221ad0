from itertools import permutations

import numpy as np
import pytest

import game
from game.puzzle.model.level import Level
from game.puzzle.model.receivers import Target
from game.puzzle.model.state import State
from game.puzzle.rules.goal_text import labels, piece_name
from game.puzzle.rules.places import place_names
from game.puzzle.rules.verdict import stars, wins
from game.puzzle.simulate.result import simulate
from tests.support.bench import ROD


def scene(*targets, laser=None, **keys):
    """A beam along y = 4, and targets on it at x = 14 unless they say otherwise."""
    lasers = [{"id": "laser", "at": [1, 4], "angle": 0} | (laser or {})]
    return Level.model_validate({"laser": lasers, "target": [{"at": [14, 4]} | t for t in targets], **keys})


@pytest.mark.parametrize(
    ("laser", "target", "sentence"),
    [
        ({"color": "blue", "power": 0.12}, {"color": "blue", "needs": 0.3}, "blue target: 12% of 30%"),
        ({"power": 0.2996}, {"needs": 0.3}, "target: 29.96% of 30%"),
        ({"power": 0.0012}, {"needs": 0.005}, "target: 0.12% of 0.5%"),
        ({"power": 1 / 9}, {"needs": 0.125}, "target: 11% of 12.5%"),
        ({"angle": 90}, {}, "target: 0% of 25%"),
        ({}, {}, "target: lit"),
        ({}, {"through": True, "color": "red"}, "red gate: lit"),
        ({}, {"color": "blue"}, "blue target: 0% of 25% (only blue light counts)"),
        ({}, {"band": [400, 450]}, "target: 0% of 25% (only 400–450 nm light counts)"),
        ({}, {"facing": 0}, "target: 0% of 25% (light arrives from behind)"),
        ({}, {"bounces": [2, 3]}, "target: 0% of 25% (light must arrive after 2 to 3 bounces)"),
        ({}, {"bounces": [1, 1]}, "target: 0% of 25% (light must arrive after exactly 1 bounce)"),
        ({}, {"below": 0.05}, "sensor: 100%, must stay under 5%"),
        ({"angle": 90}, {"below": 0.05}, "sensor: dark"),
        ({"power": 0.1}, {"needs": 0.2, "below": 0.4}, "target: 10% of 20% to 40%"),
        ({}, {"needs": 0.2, "below": 0.4}, "target: 100%, must stay under 40%"),
    ],
)
def test_a_goal_says_what_is_missing(laser, target, sentence):
    result = game.trace(scene(target, laser=laser))
    assert result.goals[0].sentence == sentence
    assert result.solved == sentence.endswith(("lit", "dark"))


def test_gates_out_of_order_say_so():
    result = game.trace(scene({"at": [5, 4], "order": 2, "through": True}, {"order": 1, "through": True}))
    assert [goal.sentence for goal in result.verdict.missing] == [
        "gate 2: 0% of 25% (light must pass the gates in order)"
    ]


@pytest.mark.parametrize(
    ("places", "labels"),
    [
        ([(9, 2), (3, 1)], ["right target", "left target"]),
        ([(9, 1), (8, 7), (9, 3)], ["lower target", "upper target", "middle target"]),
        ([(x, 1) for x in range(4)], [f"target {number} from the left" for number in (1, 2, 3, 4)]),
        ([(5, 4), (5, 1.5), (1.1, 2.75)], ["upper right target", "lower right target", "left target"]),
        ([(4, 8), (6, 8.1), (5, 1)], ["upper left target", "upper right target", "lower target"]),
        (
            [(x, y) for x in (3, 9) for y in (1, 6)],
            ["lower left target", "upper left target", "lower right target", "upper right target"],
        ),
        (
            [(2, 2), (4, 2), (6, 1), (6, 3), (8, 2)],
            [
                "target in column 1",
                "target in column 2",
                "lower target in column 3",
                "upper target in column 3",
                "target in column 4",
            ],
        ),
        ([(5, 2), (5, 2)], ["target at 5, 2"] * 2),
    ],
)
def test_like_targets_are_told_apart_by_place(places, labels):
    assert [goal.label for goal in game.trace(scene(*({"at": at} for at in places))).goals] == labels


@pytest.mark.parametrize("seed", range(40))
def test_names_of_places_are_distinct_and_true_in_any_arrangement(seed):
    random = np.random.default_rng(seed)
    cells = random.choice(20, random.integers(2, 9), replace=False)
    points = [(float(cell % 5), float(cell // 5)) for cell in cells]
    names = dict(place_names(points))
    assert len(set(names.values())) == len(points)
    for (one, name), (other, other_name) in permutations(names.items(), 2):
        for first, last, axis in ("left", "right", 0), ("lower", "upper", 1):
            if name.replace(first, last) == other_name or name.replace(first, "middle") == other_name:
                assert points[one][axis] < points[other][axis]


def test_pieces_are_named_in_british_english():
    names = [piece_name(name) for name in ("fiber1", "s-polarizer", "fiberglass")]
    assert names == ["fibre1", "s polariser", "fiberglass"]


@pytest.mark.parametrize("rays", [1, 3, 7, 1000])
@pytest.mark.parametrize(("target", "solved"), [({"needs": 0.01}, True), ({"below": 0.01}, False)])
def test_exactly_the_limit_on_paper_is_the_limit(rays, target, solved):
    splitters = [{"line": [[x, 3], [x + 2, 5]], "reflectance": 0.9} for x in (3, 9)]
    level = scene(target, laser={"rays": rays, "width": 0.1}, splitter=splitters)
    result = game.trace(level)
    assert result.solved == solved == wins(level, np.array([list(result.targets.values())]))[0]


def test_every_target_counts_at_once_and_no_gem_does():
    level = scene({}, {"at": [3, 1], "below": 0.1}, gem=[{"at": [5, 5]}])
    assert wins(level, np.array([[1, 0, 0], [1, 0.1, 1], [0.2, 0, 1]])).tolist() == [True, False, False]
    assert not game.trace(scene()).solved
    assert wins(scene(), np.zeros((1, 0))).tolist() == [False]


@pytest.mark.parametrize(
    ("solved", "spent", "par", "every_gem", "earned"),
    [
        (False, 0, 1, True, 0),
        (True, 2, 1, True, 1),
        (True, 1, 1, False, 2),
        (True, 1, 1, True, 3),
        (True, 9, None, True, 3),
    ],
)
def test_stars(solved, spent, par, every_gem, earned):
    assert stars(solved=solved, spent=spent, par=par, every_gem=every_gem) == earned


def test_par_counts_pieces_or_else_shots():
    level = scene({}, par=0, mirror=[ROD], gem=[{"id": "gem", "at": [8, 4]}])
    assert (game.trace(level).stars, game.trace(level).gems) == (3, {"gem": 1})
    assert game.trace(level, place=[{"piece": "rod", "at": [5, 7]}]).stars == 1
    level = scene({}, par=2, prediction={}, gem=[{"at": [8, 7]}])
    assert [simulate(level, State(shots=shots)).stars for shots in (2, 3)] == [2, 1]


def test_an_ordered_target_that_absorbs_is_no_gate():
    result = game.trace(scene({"at": [5, 4], "order": 1, "through": True}, {"order": 2}))
    assert [goal.label for goal in result.goals] == ["gate 1", "target 2"]


def test_like_targets_are_named_by_their_times_if_each_has_its_own():
    def names(*delays):
        return labels([Target(at=(x, 1), delay=delay) for x, delay in enumerate(delays)])

    assert names((22.5, 23.5), (0, 5), (6, 12)) == ["target due at 23", "target due by 5", "target due 6 to 12"]
    assert names((4.5, 5.5), (4.5, 5.5)) == names((4.5, 5.5), None) == ["left target", "right target"]
