"""What the controls card lists."""

from game.app.editor.help import PAGES
from game.app.play.dialogs import control_pages
from tests.support.bench import bench, machine

MOST_ROWS = 13
"""Under a heading, in the smallest layout."""


def actions(level):
    return [row[0] for row in control_pages(level, may_study=False)["This level"]]


def test_the_first_page_has_only_what_the_level_needs():
    assert "Take a piece" in actions(bench()) and "Fire" not in actions(bench())
    assert "Fire" in actions(bench(prediction={})) and "Step through the run" in actions(machine())


def test_the_longest_pages_fit_the_smallest_window():
    level = machine(prediction={}, polarizer=[{"id": "gate", "line": [[5.5, 1], [5.5, 3]], "dial": 15}])
    assert max(map(len, [*control_pages(level, may_study=True).values(), *PAGES.values()])) <= MOST_ROWS
