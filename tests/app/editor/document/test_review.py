import time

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
