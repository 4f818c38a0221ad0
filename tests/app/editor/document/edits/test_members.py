"""Pieces of several optics."""

import numpy as np
import pytest

import game
from game.app.editor.canvas import commands
from game.app.editor.document.edits import item_edits
from tests.support.editing import Designer

PERISCOPE = """\
[[laser]]
at = [1, 2]

[[mirror]]
line = [[4.5, 1.5], [5.5, 2.5]]

[[mirror]]
line = [[4.5, 3.5], [5.5, 4.5]]

[[target]]
at = [14, 4]
"""


@pytest.fixture
def designer():
    designer = Designer(PERISCOPE)
    designer.drag((4, 1), (6, 5))
    commands.join(designer.session)
    return designer


def test_joined_optics_are_one_piece_that_stands_where_they_stood(designer):
    assert designer.level.mirror[1].part_of == designer.level.pieces[0].id
    assert not game.trace(designer.level).solved
    assert game.trace(designer.level, solution=True).solved
    assert designer.data["mirror"][1]["at"] == [0, 2]
    assert designer.item("mirror", 1).bounds[3] < 0
    assert [ghost.at for ghost in designer.picture.ghosts] == [designer.item("mirror", 0).at] * 2


def test_a_piece_is_dragged_by_any_of_its_optics(designer):
    designer.drag((5, 4), (8, 4))
    assert designer.level.solution.place[0].at == (8, 2)
    designer.drag(designer.item("mirror", 1).center, (12, 6))
    assert len(designer.level.solution.place) == 2


@pytest.mark.parametrize("undo_it", [commands.separate, lambda session: commands.set_role(session, "scenery")])
def test_a_piece_that_is_taken_apart_leaves_its_members_in_place(designer, undo_it):
    undo_it(designer.session)
    assert designer.level.mirror[1].part_of is None
    assert designer.item("mirror", 1).points == pytest.approx(np.array([[4.5, 3.5], [5.5, 4.5]]))


def test_a_member_follows_its_lead_and_moves_alone_once_it_is_selected(designer):
    commands.set_role(designer.session, "pivot")
    designer.drag((5, 4), (8, 4))
    designer.session.commit(item_edits.turned(designer.data, designer.session.selected, 90))
    assert designer.item("mirror", 1).center == pytest.approx((6, 2))
    designer.click((6, 2))
    designer.drag((6, 2), (5, 3))
    designer.session.commit(item_edits.turned(designer.data, designer.session.selected, 45))
    assert designer.item("mirror", 0).center == (8, 2)
    assert designer.item("mirror", 1).center == pytest.approx((5, 3))


def test_members_are_renamed_copied_and_deleted_with_their_lead(designer):
    designer.session.commit(item_edits.with_value(designer.data, ("mirror", 0), ("id",), "scope"))
    commands.duplicate(designer.mouse)
    assert [mirror.part_of for mirror in designer.level.mirror] == [None, "scope", None, "scope2"]
    assert designer.level.mirror[3].at == designer.level.mirror[1].at
    designer.session.select([("mirror", 0)])
    commands.delete(designer.session)
    assert [mirror.part_of for mirror in designer.level.mirror] == [None, "scope2"]


def test_a_door_in_field_coordinates_takes_its_members_along():
    walls = "[[wall]]\nid = 'door'\nline = [[7, 1], [7, 3]]\nunless = 's'\n"
    walls += "[[wall]]\nline = [[9, 1], [9, 3]]\npart_of = 'door'\n"
    designer = Designer(f"[[switch]]\nid = 's'\nat = [1, 1]\n{walls}")
    designer.drag((7, 2), (7, 5))
    assert designer.item("wall", 1).center == (9, 5)
    designer.click((1, 1))
    commands.delete(designer.session)
    assert (designer.level.wall[1].part_of, designer.item("wall", 1).center) == (None, (9, 5))
