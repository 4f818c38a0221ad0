"""The length of the light's path, against lengths worked out by hand."""

import pytest

from game.puzzle.model.level import Level
from game.puzzle.simulate.economy import best_known, light_path
from game.puzzle.simulate.result import trace
from tests.support.bench import bench

LASER = {"at": [1, 4], "angle": 0}
SPLITTER = {"line": [[4.5, 3.5], [5.5, 4.5]]}
CASES = {
    "two targets and a sensor": (
        {"splitter": [SPLITTER], "target": [{"at": [9, 4]}, {"at": [5, 8]}, {"at": [1, 1], "below": 0.1}]},
        7.75 + 7.75,
    ),
    "a ring that light passes": ({"target": [{"at": [4, 4], "through": True}], "gem": [{"at": [8, 4]}]}, 2.75),
    "light of the wrong colour is left out": (
        {
            "laser": [{**LASER, "color": "red"}, {"at": [9, 6], "angle": 270, "color": "blue"}],
            "target": [{"at": [9, 4], "color": "red"}],
        },
        7.75,
    ),
    "two colours are weighted by power": (
        {
            "laser": [{**LASER, "color": "red", "power": 3}, {"at": [9, 6], "angle": 270, "color": "blue"}],
            "target": [{"at": [9, 4], "colors": ["red", "blue"]}],
        },
        (3 * 7.75 + 1.75) / 4,
    ),
    "an order is met on the way back": (
        {
            "mirror": [{"line": [[10, 3], [10, 5]]}],
            "target": [{"at": [4, 4], "through": True, "order": 2}, {"at": [8, 4], "through": True, "order": 1}],
        },
        6.75 + 9 + 5.75,
    ),
    "a latch that is dark in the last step": (
        {
            "switch": [{"id": "key", "at": [3, 4], "through": True}],
            "wall": [{"line": [[6, 3], [6, 5]], "when": "key"}],
            "target": [{"at": [9, 4], "latch": True}],
        },
        7.75,
    ),
}


@pytest.mark.parametrize(("parts", "length"), CASES.values(), ids=CASES)
def test_the_light_path(parts, length):
    level = Level.model_validate({"laser": [LASER], **parts})
    assert (win := trace(level)).solved
    assert light_path(level, win) == pytest.approx(length)


def test_the_best_known_comes_from_a_winning_solution_and_from_par():
    spare = {"place": [{"piece": "rod", "at": [4, 4]}, {"piece": "rod", "at": [8, 4]}]}
    assert best_known(bench(solution=spare)) == (2, 14.75)
    assert best_known(bench(solution=spare, par=1)) == (1, 14.75)
    assert best_known(bench(solution=spare, par=1, prediction={})) == (2, 14.75)
    assert best_known(bench(solution={"aim": {"laser": -30}})) == best_known(bench()) == (None, None)
