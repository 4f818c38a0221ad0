"""Boards and rails: holes are clicked, and the stored solution stays on them."""

import tomllib

import pytest

import game
from game.app.editor.canvas import commands
from game.app.editor.canvas.tools import HOLE_TOOL
from game.app.editor.document.edits import boards, item_edits
from tests.support.editing import Designer

LEVEL = """\
[[laser]]
id = "laser"
at = [1, 2]

[[mirror]]
id = "rod"
tray = 2
line = [[-0.4, 0], [0.4, 0]]

[[target]]
at = [5, 7]

[solution]
aim = { laser = 3 }
place = [{ piece = "rod", at = [5.2, 2.1], angle = 40 }, { piece = "rod", at = [9, 5] }]
"""


def set_key(designer, owner, keys, value):
    designer.session.commit(item_edits.with_value(designer.data, owner, keys, value))


def poses(designer):
    return [(placed.at, placed.angle) for placed in designer.level.solution.place]


@pytest.fixture
def designer():
    designer = Designer(LEVEL)
    designer.session.show_solution(True)
    set_key(designer, (), ("board",), {"step": 1})
    return designer


def test_a_new_board_seats_the_solution_in_the_same_undo_step(designer):
    assert poses(designer) == [((5, 2), 45), ((9, 5), 0)]
    assert game.trace(designer.level, solution=True).solved
    designer.session.undo()
    assert designer.text == LEVEL


def test_a_piece_goes_from_hole_to_hole_and_never_into_one_that_is_taken(designer):
    designer.drag((9, 5), (7.3, 6.4))
    commands.nudge(designer.mouse, 1, 0, fine=False)
    commands.turn(designer.session, 1, fine=False)
    assert poses(designer)[1] == ((8, 6), 45)
    designer.drag((5, 2), (8, 6))
    assert poses(designer)[0][0] != (8, 6)
    assert poses(designer)[1][0] == (8, 6)
    commands.duplicate(designer.mouse)
    assert len({at for at, _ in poses(designer)}) == 3


def test_lasers_and_targets_are_drawn_and_dragged_into_holes(designer):
    designer.draw("target", (12.3, 3.7))
    designer.drag((5, 7), (6.3, 7.3))
    assert [target.at for target in designer.level.target] == [(6, 7), (12, 4)]


def test_clicks_make_and_fill_holes(designer):
    set_key(designer, (), ("board", "holes"), [[5, 2], [9, 5]])
    designer.mouse.set_tool(HOLE_TOOL)
    designer.click((3.5, 3.5), (9.05, 5), (40, 3))
    assert designer.data["board"] == {"holes": [[5, 2], [3.5, 3.5]]}
    assert poses(designer)[1][0] == (3.5, 3.5)


@pytest.mark.parametrize("board", ["step = 1e-9", "turn = 45", "step = 1\nturn = 7", "holes = [[99, 1]]", "step = 'x'"])
@pytest.mark.parametrize("other_fault", ["", "[[gem]]\nat = 'x'\n"])
def test_a_faulty_board_is_reported_and_left_out(board, other_fault):
    designer = Designer(f"{LEVEL}{other_fault}[board]\n{board}\n")
    designer.drag((5, 7), (6, 7))
    assert designer.session.preview.faults
    assert designer.picture.level.board is None


def test_a_rail_has_handles_and_carries_its_pieces():
    designer = Designer(LEVEL)
    designer.session.show_solution(True)
    set_key(designer, ("mirror", 0), ("rail",), [[3, 2], [12, 2]])
    assert [at for at, _ in poses(designer)] == [(5.2, 2), (9, 2)]
    designer.drag((11, 2), (11, 3))
    designer.drag((12, 3), (13, 3))
    designer.drag((9, 3), (10, 6))
    assert designer.level.mirror[0].rail == ((3, 3), (13, 3))
    assert [at for at, _ in poses(designer)] == [(5.2, 3), (10, 3)]
    designer.session.select([("mirror", 0)])
    commands.nudge(designer.mouse, 0, 1, fine=False)
    assert designer.level.mirror[0].rail == ((3, 3.25), (13, 3.25))
    commands.set_role(designer.session, "scenery")
    assert designer.level.mirror[0].rail is None


def test_a_laser_goes_to_the_shelf_and_back():
    designer = Designer("[[laser]]\nat = [1, 2]\naim = [5, 6]\nturn = false\n[[target]]\nat = [5, 6]\n")
    designer.click((1, 2))
    commands.set_role(designer.session, "piece")
    assert designer.item("laser", 0).at[1] < 0
    assert game.trace(designer.level, solution=True).solved
    assert len(designer.picture.light.segments) == 1
    commands.set_role(designer.session, "scenery")
    assert game.trace(designer.level).solved


def test_a_zone_follows_the_piece_that_it_takes():
    designer = Designer(f"{LEVEL}[[zone]]\nrectangle = [[2, 1], [12, 8]]\ntakes = 'rod'\n")
    set_key(designer, ("mirror", 0), ("id",), "bar")
    designer.session.select([("mirror", 0)])
    commands.duplicate(designer.mouse)
    assert designer.level.zone[0].takes == ("bar", "bar2")
    commands.delete(designer.session)
    assert designer.level.zone[0].takes == ("bar",)


def test_a_click_turns_a_step_into_the_holes_of_the_zones():
    designer = Designer("[board]\nstep = 1\n[[zone]]\nrectangle = [[1.5, 1.5], [3.5, 2.5]]\n")
    designer.mouse.set_tool(HOLE_TOOL)
    designer.click((7, 7))
    assert designer.data["board"] == {"holes": [[2, 2], [3, 2], [7, 7]]}


def test_a_new_board_puts_the_solutions_dials_on_their_steps():
    text = """\
laser = [{ at = [1, 2] }]
waveplate = [{ id = "plate", tray = 1, line = [[0, -0.4], [0, 0.4]] }]
polarizer = [{ id = "gate", line = [[8, 1], [8, 3]], dial = true }]
solution = { aim = { gate = 20 }, place = [{ piece = "plate", at = [4, 2], axis = 70 }] }
"""
    data = tomllib.loads(text)
    level = game.parse_level(text + "board = { step = 1 }")
    solution = boards.seated(data, level, data)["solution"]
    assert (solution["aim"]["gate"], solution["place"][0]["axis"]) == (22.5, 67.5)
