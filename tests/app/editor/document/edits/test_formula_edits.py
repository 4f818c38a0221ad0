import pytest

from game.app.editor.canvas import commands
from game.app.editor.document import formulas
from game.app.editor.document.data import put
from game.app.editor.document.edits import item_edits, names
from tests.support.editing import Designer

TEXT = """\
[let]
h = "sqrt(2)"
r = { value = 0.5, range = [0, "2h"], label = "h" }
t = 3

[[target]]
at = ["t", "2 + h"]  # the goal
radius = "r"

[[target]]
at = [3, 7]

[[wall]]
polygon = [["5 + h", 1], [9, "h"], [8, "t"]]

[[mirror]]
curve = { x = "10 + t", y = "5 + h * t^2", t = ["-r", 1] }
"""


@pytest.fixture
def designer():
    return Designer(TEXT)


def typed(designer):
    return designer.session.document.data


def test_a_drag_along_x_leaves_the_formula_of_y(designer):
    designer.drag((3, 3.4), (5, 3.45))
    assert designer.text == TEXT.replace('["t", "2 + h"]', '[5, "2 + h"]')


def test_a_drag_there_and_back_changes_nothing(designer):
    designer.drag((3, 3.4), (5, 5), (3.02, 3.4))
    assert designer.text == TEXT


def test_a_dragged_vertex_keeps_its_other_formula(designer):
    designer.session.select([("wall", 0)])
    designer.drag((9, 1.41), (11, 1.43))
    assert designer.text == TEXT.replace('[9, "h"]', '[11, "h"]')


def test_a_removed_vertex_or_part_passes_no_formula_on(designer):
    designer.session.select([("target", 0)])
    commands.delete(designer.session)
    assert typed(designer)["target"] == [{"at": [3, 7]}]


def test_a_curve_is_moved_and_turned_with_its_formulas(designer):
    designer.session.select([("mirror", 0)])
    before = designer.item("mirror", 0).points
    commands.nudge(designer.mouse, 1, 0, fine=False)
    assert designer.item("mirror", 0).points - before == pytest.approx(before * 0 + (0.25, 0))
    commands.turn(designer.session, 1, fine=False)
    assert typed(designer)["mirror"][0]["curve"].items() >= typed(Designer(TEXT))["mirror"][0]["curve"].items()


def test_copies_keep_the_formulas_that_they_do_not_change(designer):
    designer.session.select([("target", 0)])
    text = commands.copied(designer.session)
    assert 'at = ["t", "2 + h"]' in text
    commands.paste(designer.mouse, text)
    commands.duplicate(designer.mouse)
    assert [table.get("radius") for table in typed(designer)["target"]] == ["r", None, "r", "r"]
    assert len({target.at for target in designer.level.target}) == 4


def test_a_typed_number_replaces_a_formula_of_the_same_value(designer):
    designer.session.commit(
        item_edits.with_value(designer.data, ("target", 0), ("radius",), formulas.computed(0.5, 0.5))
    )
    assert designer.text == TEXT.replace('radius = "r"', "radius = 0.5")


def test_a_formula_is_tried_by_the_rules_of_its_key(designer):
    assert formulas.tried(designer.data, ("target", 0, "at", 0), "2t") == (6, "")
    assert formulas.tried(designer.data, ("mirror", 0, "curve", "x"), "2r * t") == ("1 * t", "")
    assert "not known" in formulas.tried(designer.data, ("target", 0, "radius"), "x")[1]


def test_a_changed_name_moves_what_uses_it(designer):
    designer.session.commit(put(designer.data, ("let", "h"), 1))
    assert designer.item("target", 0).at == (3, 3)
    assert designer.text == TEXT.replace('"sqrt(2)"', "1")


@pytest.mark.parametrize("old", ["h", "r", "t"])
def test_a_renamed_name_means_the_same(designer, old):
    before = designer.level
    designer.session.commit_typed(names.renamed(typed(designer), old, "other"))
    assert designer.level.parts == before.parts
    assert "other" in designer.level.let
    assert 'label = "h"' in designer.text


def test_a_removed_name_is_a_fault_that_loses_no_formula(designer):
    designer.session.commit(names.without_name(designer.data, "r"))
    assert [fault.path[0] for fault in designer.session.preview.faults] == ["target", "mirror"]
    designer.drag((3, 7), (4, 7))
    designer.session.commit(put(designer.data, ("let", "r"), 0.5))
    assert designer.level.target[0].radius == 0.5


def test_a_name_becomes_a_slider_and_back(designer):
    designer.session.commit(names.with_slider_toggled(designer.data, "t", 3))
    assert designer.level.let["t"].range == (1.5, 4.5)
    designer.session.commit(names.with_slider_toggled(designer.data, "t", 3))
    assert typed(designer) == typed(Designer(TEXT))
