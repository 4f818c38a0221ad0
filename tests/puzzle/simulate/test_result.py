import subprocess
import sys

import numpy as np
import pytest

import game
from game.files.saves.progress import Saves
from game.files.saves.share_codes import decode, encode
from game.puzzle.dragging.drag import Drag
from game.puzzle.model.state import State
from game.puzzle.rules.moves import Place, apply
from game.puzzle.simulate.result import simulate
from tests.support.bench import bench, box

LEVEL = bench(
    laser=[{"id": "laser", "at": [2, 2], "angle": 0}],
    target=[{"id": "goal", "at": [14, 2]}],
    solution={"aim": {"laser": 45}, "place": [{"piece": "rod", "at": [8, 8]}]},
    wall=[{"id": "block", "polygon": box(7.5, 0, 8.5, 5)}],
)


def test_the_opening_position():
    result = game.trace(LEVEL)
    assert result.segments == pytest.approx(np.array([[2, 2, 7.5, 2]]))
    assert (result.ended.tolist(), result.parent.tolist()) == ([game.Ended.ABSORBED], [-1])
    assert result.energy == {"emitted": 1, "targets": 0, "absorbed": 1, "escaped": 0, "cut": 0}
    assert (result.targets, result.solved, result.stars, result.truncated) == ({"goal": 0}, False, 0, False)


def test_a_play_and_the_stored_solution():
    assert game.trace(LEVEL, aim={"laser": 45}, place=[{"piece": "rod", "at": (8, 8), "angle": 0}]).solved
    assert game.trace(LEVEL, solution=True).stars == 3
    assert game.trace(LEVEL, solution=True, aim={"laser": 45.1}).solved
    assert not game.trace(LEVEL, solution=True, place=[]).solved


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"aim": 45}, "aim must map ids to degrees"),
        ({"aim": {"laser": None}}, "must be a number"),
        ({"aim": {1: 1}}, "no laser or pivot 1"),
        ({"place": {"piece": "rod", "at": [3, 3]}}, "must be a list"),
        ({"place": 3}, "must be a list"),
        ({"place": [("rod", 3, 3)]}, "a placement must be like"),
        ({"place": [{"piece": "rod"}]}, "needs 'at'"),
        ({"place": [{"piece": ["rod"], "at": [3, 3]}]}, "no piece"),
        ({"place": [{"piece": "rod", "at": "33"}]}, "must be a number"),
        ({"place": [{"piece": "rod", "at": [3, 3], "angel": 3}]}, "did you mean 'angle'"),
        ({"place": [{"piece": "rod", "at": [8, 3]}]}, "overlaps wall 'block'"),
        ({"solution": "yes"}, "True or False"),
        ({"solution": np.zeros(2)}, "True or False"),
    ],
)
def test_a_bad_argument_names_its_cause(arguments, cause):
    with pytest.raises(game.MoveError, match=cause):
        game.trace(LEVEL, **arguments)


def test_a_missing_level_or_solution_is_named():
    with pytest.raises(game.MoveError, match="load_level"):
        game.trace("bank-shot.toml")
    with pytest.raises(game.MoveError, match=r"no \[solution\]"):
        game.trace(bench(), solution=True)


def test_a_prism_laid_flush_taps_a_fibre_after_saving_and_sharing(tmp_path):
    """An air gap of any width would reflect all of this light back into the core."""
    for slant in np.random.default_rng(6).uniform(0, 360, 20).tolist():
        along = np.exp(1j * np.radians(slant))

        def point(x, y, along=along):
            place = 9.1 + 4.3j + (x + 1j * y) * along
            return float(place.real), float(place.imag)

        fiber = {"line": [point(-3, -0.2), point(3, -0.2)], "width": 0.4}
        level = bench(fiber=[fiber], laser=[{"id": "laser", "at": point(-1, -0.3), "aim": point(0, 0)}])
        state = apply(level, State(), Place("prism", point(0, 1), slant + 4))
        drag = Drag.of_piece(level, state, 0)
        drag.slide_to(point(0, 0))
        Saves(tmp_path).keep_position("level", apply(level, state, drag.drop()))
        light = simulate(level, decode(encode("level", Saves(tmp_path).position("level", level))).state(level)).light
        assert (light.parts[light.medium[1]].id, light.power[1]) == ("prism", pytest.approx(1))


def test_rules_load_without_the_compiler():
    modules = (
        "game.puzzle.dragging.drag, game.puzzle.rules.history, game.puzzle.rules.verdict, game.files.saves.progress"
    )
    subprocess.run([sys.executable, "-c", f"import sys, {modules}; assert 'numba' not in sys.modules"], check=True)
