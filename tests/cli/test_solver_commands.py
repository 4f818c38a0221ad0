import json

import pytest

import game
from game.cli.solve_plot import _fan_picture, strip
from game.files.level.writer import level_text
from game.puzzle.model.state import State
from game.puzzle.rules.moves import solution_state
from tests.support.command import beamwright
from tests.support.solver.machines import corner, latch
from tests.support.solver.puzzles import bank_shot, periscope


@pytest.fixture
def saved(tmp_path):
    def save(level):
        path = tmp_path / "level.toml"
        path.write_text(level_text(level), encoding="utf-8")
        return path

    return save


def test_solve_reports_a_proof_as_json(saved):
    found = json.loads(beamwright("solve", saved(bank_shot()), "--json", "--plot").out)
    assert (found["solvable"], found["proved"], found["why_unproved"]) == (True, True, None)
    assert found["windows"] == [pytest.approx([44.156, 45.844], abs=1e-3)]
    assert found["solution"] == {"aim": {"laser": pytest.approx(45)}}


def test_solve_counts_the_solutions_of_a_board_and_of_nothing_else(saved):
    found = json.loads(beamwright("solve", saved(corner()), "--json").out)
    assert (found["proved"], found["solutions"], found["fewest"]) == (True, 5, 2)
    assert "5 solutions, and the fewest pieces that win is 2" in beamwright("solve", saved(corner()), "--plot").out
    found = json.loads(beamwright("solve", saved(bank_shot()), "--json").out)
    assert (found["solutions"], found["fewest"]) == (None, None)


def test_the_solution_that_solve_prints_can_be_pasted(saved):
    level = periscope(solution=None)
    printed = beamwright("solve", saved(level)).out
    assert game.trace(
        game.parse_level(level_text(level) + printed[printed.index("[solution]") :]), solution=True
    ).solved


@pytest.mark.parametrize("budget", [("--seconds", 0), ("--traces", 1)])
def test_solve_with_no_budget_claims_nothing(saved, budget):
    found = json.loads(beamwright("solve", saved(periscope()), "--json", *budget).out)
    assert (found["solvable"], found["proved"]) == (None, False)


def test_the_fans_of_a_plot_set_no_switch():
    """The second window's fan lights the switch, which the solution does not."""
    level = bank_shot(switch=[{"id": "key", "at": [2, 6]}], wall=[{"line": [[4, 3], [4, 5]], "when": "key"}])
    picture = _fan_picture(level, State({"laser": 45}), {"laser": [(44.5, 45.5), (89, 91)]})
    assert picture.light.readings["key"].power and not picture.on and "goal" in picture.met


def test_a_plot_shows_the_last_step_of_a_machine():
    assert _fan_picture(latch(), solution_state(latch()), {}).on == {"key"}


def test_solve_plots_in_the_terminal_and_in_a_file(saved, tmp_path):
    run = beamwright("solve", saved(bank_shot()), "--plot", tmp_path / "aims.svg")
    assert "Proved" in run.out and ".++." in run.out
    assert (tmp_path / "aims.svg").read_text(encoding="utf-8").count("<") > 10


def test_a_strip_shows_every_window():
    assert strip([(0, 0), (90, 200), (359.9, 360)], 8) == "|.##+..+"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--seconds", "nan"], "--seconds"),
        (["--seed", "-1"], "--seed"),
        (["--plot", "a.gif"], ".png"),
        (["b"], "--plot"),
    ],
)
def test_solve_refuses_bad_options(saved, arguments, cause):
    run = beamwright("solve", saved(bank_shot()), *arguments)
    assert run.code == 2 and cause in run.err


def test_check_prints_a_side_solution_and_fails(saved):
    run = beamwright("check", "--quality", "--effort", 0.2, saved(periscope(wall=[{"rectangle": [[6, 0], [7, 2]]}])))
    assert run.code == 1
    assert "FAILED  no side door: it can be won with 1 of the 2 pieces" in run.out and 'piece = "mirror"' in run.out


def test_check_with_no_effort_runs_the_cheap_gates_alone(saved):
    run = beamwright("check", "--quality", "--effort", 0, saved(periscope()))
    assert run.code == 0 and "forgiving" in run.out and "luck" not in run.out


def test_generate_writes_the_same_good_file_for_the_same_seed(tmp_path):
    assert beamwright("generate", "--seed", 2, "-o", tmp_path / "new.toml").code == 0
    assert (tmp_path / "new.toml").read_text(encoding="utf-8") == beamwright("generate", "--seed", 2).out
    assert beamwright("check", "--quality", tmp_path / "new.toml").code == 0


def test_generate_writes_a_board_with_one_solution(tmp_path):
    options = "generate", "--kind", "board", "--seed", 2, "--difficulty", 1
    assert beamwright(*options, "-o", tmp_path / "new.toml").code == 0
    assert (tmp_path / "new.toml").read_text(encoding="utf-8") == beamwright(*options).out
    assert '"solutions": 1,' in beamwright("solve", "--json", tmp_path / "new.toml").out


def test_only_a_board_has_a_difficulty_above_five():
    assert beamwright("generate", "--difficulty", 6).code == 2
    assert beamwright("generate", "--kind", "board", "--seed", 4, "--difficulty", 6).code == 0
