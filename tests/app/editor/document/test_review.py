import time

import pytest

import game
from game.app.editor.document.review import BackgroundReview

OPEN_SHOT = """
[[laser]]
id = "laser"
at = [2, 2]
angle = 90

[[mirror]]
id = "needless"
line = [[-1, 0], [1, 0]]
tray = 1

[[target]]
at = [14, 2]
"""


def reviewed(text):
    review, deadline = BackgroundReview(), time.monotonic() + 120
    while not (review.findings.is_complete and review.findings.text == text):
        assert time.monotonic() < deadline
        review.update(text, 1, is_busy=False)
        time.sleep(0.01)
    return review


def test_the_solver_finds_a_side_solution_and_a_win_and_an_edit_makes_them_stale():
    review = reviewed(OPEN_SHOT)
    findings = review.findings
    side = next(gate.side_solution for gate in findings.gates if gate.name == "no side door")
    assert game.trace(findings.level, aim=side.aims).solved
    assert game.trace(findings.level, aim=findings.win.aims, place=findings.win.placed).solved
    review.update(OPEN_SHOT + "radius = 1\n", 1, is_busy=False)
    assert not review.findings.gates


def test_an_invalid_level_has_no_gates():
    assert not reviewed(OPEN_SHOT + "radius = -1\n").findings.gates


def test_warnings_come_with_their_part_and_line():
    text = "laser = [{ at = [1, 1] }]\ngem = [{ at = [5, 1] },\n{ at = [50, 1] }]"
    ((fault, problem),) = reviewed(text).findings.warnings
    assert (fault.path[:2], problem.line) == (("gem", 1), 3)


BOARD = """
laser = [{ at = [1, 2], angle = 0, turn = false }]
mirror = [{ id = "rod", tray = 2, line = [[-0.4, 0], [0.4, 0]], angle = 45 }]
target = [{ at = [5, 7] }]
board = { holes = [[5, 2], [8, 2], [8, 7]], turn = 90 }
"""


def test_a_board_has_its_solutions_counted_until_the_next_edit():
    review = reviewed(BOARD)
    assert review.findings.solution_count == "2 solutions  ·  fewest pieces: 1"
    assert len(review.findings.win.placed) == 1
    review.update(BOARD + "# more", 0, is_busy=False)
    assert review.findings.solution_count == "Counting solutions…"


@pytest.mark.parametrize(
    ("limit", "value", "count"),
    [("_PROVING_SECONDS", 0, "Solutions unknown"), ("_MOST_SOLUTIONS", 1, "At least 1 solution")],
)
def test_a_proof_that_is_cut_short_claims_no_count(limit, value, count, monkeypatch):
    monkeypatch.setattr(f"game.app.editor.document.review.{limit}", value)
    assert reviewed(BOARD).findings.solution_count == count


def test_a_switch_that_drives_nothing_is_a_warning_with_its_line():
    ((fault, problem),) = reviewed("laser = [{ at = [1, 1] }]\nswitch = [{ at = [5, 1] }]").findings.warnings
    assert (fault.cause, problem.line) == ("this switch drives nothing", 2)
