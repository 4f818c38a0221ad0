"""Machines are built with the mouse, and their wires follow every edit."""

import pytest

import game
from game.app.editor.canvas import commands
from game.app.editor.document.edits import item_edits, links, wiring
from tests.support.editing import Designer

PARTS = """\
[[laser]]
at = [1, 2]

[[switch]]  # on the way
at = [4, 2]
through = true

[[wall]]
line = [[7, 1], [7, 3]]

[[mirror]]
line = [[9, 5], [11, 7]]

[[target]]
at = [14, 2]
"""
WIRED = """\
[[switch]]
id = "key"  # the first
at = [4, 2]

[[switch]]
id = 'other'
at = [4, 7]

[[wall]]
line = [[7, 1], [7, 3.0]]
unless = ["key", 'other']  # a door

[[mirror]]
line = [[-1, 0], [1, 0]]
at = [10, 4]
when = "key"
move = { when = "key", at = [10, 2] }
"""


def tag(designer):
    return next(gizmo for gizmo in designer.mouse.gizmos() if gizmo.role == "wire")


def plug(designer, point):
    designer.click((4, 2))
    designer.drag(designer.gizmo("plug"), point)


def test_a_plug_makes_a_wall_a_door_and_turns_other_parts_on_in_one_undo_step():
    designer = Designer(PARTS)
    plug(designer, (7, 2.5))
    assert (designer.level.switch[0].id, designer.level.wall[0].unless) == ("switch", "switch")
    assert game.trace(designer.level).solved
    designer.session.undo()
    assert designer.text == PARTS
    plug(designer, (12, 8.5))
    assert designer.text == PARTS
    plug(designer, (10, 6))
    assert designer.level.mirror[0].when == "switch"


def test_a_tag_flips_moves_and_cuts_its_wire():
    designer = Designer(PARTS)
    plug(designer, (7, 2.5))
    designer.click(tag(designer).at)
    assert designer.data["wall"] == [{"line": [[7, 1], [7, 3]], "when": "switch"}]
    designer.drag(tag(designer).at, (10, 6))
    assert (designer.level.wall[0].is_driven, designer.level.mirror[0].when) == (False, "switch")
    assert designer.right_click(tag(designer).at)
    assert not designer.level.mirror[0].is_driven


def test_a_second_pose_is_dragged_and_turned_and_follows_its_part():
    designer = Designer(PARTS)
    designer.session.commit(wiring.connected(designer.data, wiring.Wire(("switch", 0), ("mirror", 0), links.MOVE)))
    x, y = designer.item("mirror", 0, "move").at
    designer.drag((x + 0.5, y + 0.5), (12.5, 4.5))
    designer.drag(designer.gizmo("turn"), (10, 4))
    mirror = designer.level.mirror[0]
    assert (mirror.at, mirror.angle, mirror.second_pose(0)) == ((10, 6), 0, ((12, 4), 90))
    designer.drag((10.5, 6.5), (9.5, 7.5))
    assert designer.level.mirror[0].second_pose(0) == ((11, 5), 90)
    designer.click((11.5, 4.5))
    commands.delete(designer.session)
    assert designer.level.mirror[0].move is None


@pytest.mark.parametrize("move", ["at = [1, -3]", "angle = 10"])
def test_a_part_in_field_coordinates_keeps_its_second_pose_beside_it(move):
    text = f"[[switch]]\nid = 's'\nat = [1, 1]\n[[wall]]\nline = [[7, 4], [7, 6]]\nmove = {{ when = 's', {move} }}\n"
    designer = Designer(text)
    before = designer.item("wall", 0, "move").points
    designer.drag((7, 5), (9, 5))
    assert designer.item("wall", 0).center == (9, 5)
    assert designer.item("wall", 0, "move").points == pytest.approx(before + (2, 0))  # noqa: RUF005


def test_a_renamed_switch_keeps_its_wires_and_the_rest_stays_as_typed():
    designer = Designer(WIRED)
    designer.session.commit(item_edits.with_value(designer.data, ("switch", 0), ("id",), "bell"))
    assert designer.text == WIRED.replace('"key"', '"bell"')


def test_a_deleted_switch_takes_its_wires_along():
    designer = Designer(WIRED)
    designer.click((4, 2))
    commands.delete(designer.session)
    assert (designer.level.wall[0].unless, designer.level.mirror[0].is_driven) == (("other",), False)
    assert "3.0]]" in designer.text
    designer.session.undo()
    assert designer.text == WIRED


def test_copies_are_wired_to_each_other_and_lose_the_wires_that_lead_nowhere():
    designer, elsewhere = Designer(WIRED), Designer()
    designer.session.select([("switch", 0), ("wall", 0), ("mirror", 0)])
    commands.paste(elsewhere.mouse, commands.copied(designer.session))
    assert elsewhere.level.wall[0].unless == ("key",)
    commands.duplicate(designer.mouse)
    assert [wall.unless for wall in designer.level.wall] == [("key", "other"), ("key2", "other")]
    copy = designer.level.mirror[1]
    assert (copy.when, copy.move.when, copy.at, copy.move.at) == ("key2", "key2", (10.5, 3.5), (10.5, 1.5))


@pytest.mark.parametrize(
    "fault", ["when = 'nothing'", "when = 'key'\n[[switch]]\nid = 'key'\nat = [1, 1]\nradius = -1"]
)
def test_a_part_whose_switch_is_missing_stays_out_of_the_light_with_its_members(fault):
    member = "[[wall]]\nline = [[5, 5], [6, 6]]\npart_of = 'door'\n"
    designer = Designer(f"{PARTS}{member}[[mirror]]\nid = 'door'\nline = [[3, 1], [3, 3]]\n{fault}\n")
    preview = designer.session.preview
    assert preview.faults
    assert not list(preview.level.faults())
    assert (len(preview.level.mirror), len(preview.level.wall)) == (1, 1)
    assert designer.picture.level is preview.level


def test_the_run_comes_from_the_full_light_even_in_a_drag():
    """One ray in 20,001 hits the switch, and no thinned beam has that ray's power."""
    laser = "[[laser]]\nat = [1, 4]\nrays = 20001\nwidth = 4\n"
    designer = Designer(
        f"{laser}[[switch]]\nid = 's'\nat = [4, 4.0002]\nradius = 0.00005\nneeds = 0.00004\n[[gem]]\nat = [9, 8]\n"
    )
    assert designer.picture.on == {"s"}
    designer.drag((9, 8), (10, 8), release=False)
    assert designer.picture.on == {"s"}


def test_the_last_step_shows_unless_the_timeline_holds_an_earlier_one():
    designer = Designer(PARTS)
    assert not designer.picture.met
    plug(designer, (7, 2.5))
    assert (designer.picture.on, designer.picture.met) == ({"switch"}, {"target1"})
    designer.lighting.playback.seek(0)
    designer.drag((10, 6), (10, 7))
    assert (designer.picture.on, designer.picture.met) == (set(), set())
