"""A level that is built in Python is held to the rules of a file."""

import pytest

from game import Level
from game.puzzle.model.kinds.ray_optics import Wall


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ({"glass": [{"polygon": [[1, 1], [3, 3], [3, 1], [1, 3]]}]}, "crosses itself"),
        ({"target": [{"id": "a", "at": [1, 1]}], "gem": [{"id": "a", "at": [2, 2]}]}, "repeated"),
    ],
)
def test_it_refuses_what_a_file_may_not_hold(tables, cause):
    with pytest.raises(ValueError, match=cause):
        Level(**tables)


def test_it_leaves_the_parts_that_it_is_given_as_they_are():
    wall = Wall(line=[(1, 1), (2, 2)])
    level = Level(wall=(wall, wall))
    assert [wall.id, *(each.id for each in level.wall)] == ["", "wall1", "wall2"]
    assert not level.wall[0].has_own_id
