import tomllib

import pytest

import game
from game.app.editor.document.edits import item_edits, solutions
from game.files.level.reader import parse_level
from game.puzzle.model.state import Placement, State
from tests.support.editing import Designer

LEVEL = """\
[[laser]]
at = [2.0, 2.0]
aim = [8, 8]  # at the roof

# The roof.
[[mirror]]
line = [[6, 8], [10, 8]]

[[glass]]
polygon = [[1.00, 5], [3, 5], [3, 7], [1, 7], [1.00, 5]]

[[target]]
at = [14, 2]
"""


@pytest.fixture
def designer():
    return Designer(LEVEL)


def change(designer, edit, *arguments):
    designer.session.commit(edit(designer.data, *arguments))


def test_a_drag_reads_and_writes_no_text_until_it_ends(designer, monkeypatch):
    glass = designer.session.preview.level.glass[0]
    with monkeypatch.context() as patch:
        patch.delattr("game.files.level.document.patched")
        patch.delattr("tomli.loads")
        designer.drag((7, 8), (7, 7.5), (7, 7), release=False)
    assert designer.session.preview.level.mirror[0].line == ((6, 7), (10, 7))
    assert designer.session.preview.level.glass[0] is glass
    designer.mouse.release()
    assert designer.text == LEVEL.replace("[[6, 8], [10, 8]]", "[[6, 7], [10, 7]]")


def test_a_click_with_an_unsteady_hand_moves_nothing(designer):
    designer.drag((7, 8), (7.05, 8.05))
    assert designer.session.selection == (("mirror", 0),)
    assert not designer.session.can_undo


def test_undo_brings_back_comments_and_redo_takes_them_again(designer):
    designer.click((7, 8))
    change(designer, item_edits.deleted, designer.session.selected)
    after = designer.text
    designer.session.undo()
    assert (designer.text, designer.session.selection) == (LEVEL, (("mirror", 0),))
    designer.session.redo()
    assert designer.text == after
    assert "roof." not in after


def test_nudges_in_a_row_are_undone_together(designer):
    designer.click((14, 2))
    for _ in range(3):
        designer.session.commit(item_edits.moved(designer.data, designer.session.selected, (0.1, 0)), merge="nudge")
    assert designer.data["target"] == [{"at": [14.3, 2]}]
    designer.session.undo()
    assert designer.text == LEVEL


def test_a_box_selects_and_the_selection_moves_and_turns_as_one(designer):
    designer.drag((0.5, 8.5), (7, 4))
    assert set(designer.session.selection) == {("mirror", 0), ("glass", 0)}
    designer.drag((2, 6), (3, 5))
    assert designer.data["mirror"] == [{"line": [[7, 7], [11, 7]]}]
    change(designer, item_edits.turned, designer.session.selected, 180)
    assert designer.data["mirror"] == [{"line": [[-2, 0], [2, 0]], "at": [4, 4], "angle": 180}]


def test_a_click_inside_a_zone_selects_it_and_a_drag_there_selects_what_it_holds():
    designer = Designer("[[zone]]\nrectangle = [[1, 1], [9, 8]]\n[[gem]]\nat = [5, 5]\n")
    designer.click((3, 3))
    assert designer.session.selection == (("zone", 0),)
    designer.drag((4, 4), (6, 6))
    assert designer.session.selection == (("gem", 0),)


def test_vertices_are_moved_added_and_removed(designer):
    designer.click((2, 6))
    designer.drag((1, 5), (0.5, 4.5))
    designer.drag((3, 6), (4, 6))
    assert designer.right_click((1, 7))
    assert designer.data["glass"] == [{"polygon": [[0.5, 4.5], [3, 5], [4, 6], [3, 7]]}]


def test_a_tapered_fibre_keeps_one_width_for_each_point():
    designer = Designer("[[fibre]]\nline = [[2, 2], [8, 2]]\nwidth = [0.2, 0.4]\n")
    designer.click((4, 2))
    designer.drag((5, 2), (5, 3))
    assert designer.level.fiber[0].width == (0.2, 0.3, 0.4)


def test_an_edge_bends_into_an_arc(designer):
    change(designer, item_edits.as_path, designer.item("glass", 0))
    designer.click((2, 6))
    designer.drag((3, 6), (4, 6))
    assert designer.data["glass"] == [{"path": "M 1 5 L 3 5 A 1 1 0 0 1 3 7 L 1 7 Z"}]


def test_an_invalid_edit_shows_its_cause_and_can_be_mended_in_place(designer):
    designer.click((2, 6))
    designer.drag((3, 5), (2, 8.5))
    preview = designer.session.preview
    assert "crosses itself" in preview.faults[0].cause
    assert preview.faulty == {("glass", 0)}
    assert (len(preview.level.glass), len(preview.level.mirror)) == (0, 1)
    designer.drag((2, 8.5), (3, 4))
    assert not designer.session.preview.faults
    assert designer.level.glass[0].polygon[1] == (3, 4)


@pytest.mark.parametrize(
    "table",
    [
        "[[mirror]]",
        "[[mirror]]\nline = 'x'\nreflectence = 2",
        "[[glass]]\nline = [[1, 1]]",
        "[[fiber]]\nwidth = []",
        "[[laser]]\nid = 3\ncolor = 'red'\ncolour = 'red'",
        "[[wall]]\npath = 'M 1'\ntray = 1",
        "[[wall]]\ngasket = { triangle = [[0, 0], [1, 0], [0, 1]], depth = 10 }\ncopies = { count = 9999 }",
        "[[detector]]",
        "[solution]\nplace = 3",
    ],
)
def test_a_level_with_mistakes_opens_with_the_causes_that_check_gives(table):
    designer = Designer(LEVEL + table)
    with pytest.raises(game.LevelError) as caught:
        parse_level(designer.text)
    assert {fault.cause for fault in designer.session.preview.faults} == {p.cause for p in caught.value.problems}
    game.trace(designer.session.preview.level)
    designer.drag((-1, -1), (17, 10))
    designer.mouse.gizmos()
    change(designer, item_edits.turned, designer.session.selected, 10)
    change(designer, item_edits.deleted, designer.session.selected)
    assert set(tomllib.loads(designer.text)) <= {"solution"}


def test_a_key_takes_the_place_of_its_rival(designer):
    change(designer, item_edits.with_value, ("laser", 0), ("angle",), 10)
    assert designer.data["laser"] == [{"at": [2, 2], "angle": 10}]


def test_a_part_that_goes_to_the_tray_leaves_a_solution_and_can_come_back(designer):
    change(designer, item_edits.with_role, designer.item("mirror", 0), "piece", (8, 4.5))
    assert not game.trace(designer.level).solved
    assert game.trace(designer.level, solution=True).solved
    change(designer, item_edits.with_value, ("mirror", 0), ("id",), "roof")
    assert game.trace(designer.level, solution=True).solved
    change(designer, item_edits.with_role, designer.item("mirror", 0), "pivot", (0, 0))
    assert designer.level.solution is None
    assert designer.level.pivots[0].at == (8, 8)
    assert game.trace(designer.level).solved


@pytest.mark.parametrize("role", ["piece", "pivot"])
def test_a_slanted_mirror_that_the_player_may_turn_has_the_angle_that_it_shows(role):
    designer = Designer("[[laser]]\nat = [1, 2]\n[[mirror]]\nline = [[3, 1], [5, 3]]\n[[target]]\nat = [4, 7]\n")
    change(designer, item_edits.with_role, designer.item("mirror", 0), role, (8, 4.5))
    level = designer.level
    assert level.mirror[0].line == ((-(2**0.5), 0), (2**0.5, 0))
    posed = level.solution.place[0] if role == "piece" else level.mirror[0]
    assert (posed.at, posed.angle) == ((4, 2), 45)
    assert game.trace(level, solution=role == "piece").solved


def test_a_piece_dragged_from_the_tray_joins_the_solution():
    designer = Designer("[[mirror]]\nid = 'rod'\nline = [[-1, 0], [1, 0]]\ntray = 1\n")
    x, y = designer.item("mirror", 0).at
    designer.drag((x + 0.4, y), (8.4, 4))
    assert designer.level.solution.place == (Placement(piece="rod", at=(8, 4)),)
    change(designer, item_edits.deleted, [designer.item("mirror", 0)])
    assert designer.data == {}


def test_with_the_solution_shown_a_laser_turns_in_the_solution_alone(designer):
    designer.session.show_solution(True)
    designer.click((2, 2))
    designer.drag(designer.gizmo("turn"), (2, 4))
    assert (designer.level.laser[0].opening_angle, designer.level.solution.aim) == (45, {"laser": 90})


def test_a_kept_win_names_its_laser_and_loses_no_digit(designer):
    change(designer, solutions.with_solution, designer.level, State({"laser1": 45.123456789012345}))
    assert designer.level.solution.aim == {"laser": 45.123456789012345}


def test_copies_get_ids_of_their_own():
    designer = Designer()
    designer.draw("target", (3, 3))
    data, refs = item_edits.duplicated(designer.data, designer.session.selected, (1, 0))
    designer.session.commit(data, refs)
    assert [(target.id, target.at) for target in designer.level.target] == [("target", (3, 3)), ("target2", (4, 3))]


@pytest.mark.parametrize(
    "shape", ["path = 'M 4 4 l 2 0 l 0 2 z'", f"line = {[[4 + i / 20, 4 + 2 * (i == 40)] for i in range(41)]}"]
)
def test_a_dragged_path_or_long_line_keeps_its_centre(shape):
    designer = Designer(f"[[wall]]\n{shape}\n")
    designer.drag((5, 4), (8, 5))
    assert designer.item("wall", 0).center == (8, 6)
