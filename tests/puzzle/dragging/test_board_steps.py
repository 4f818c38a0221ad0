"""Which steps of a turn change a piece."""

import pytest

from game.puzzle.dragging.board_steps import next_angles
from tests.support.bench import board, box

LINE = [[-0.4, 0], [0.4, 0]]


@pytest.mark.parametrize(
    ("kind", "tables", "angles"),
    [
        ("mirror", [{"line": LINE}], [90, 270]),
        ("mirror", [{"line": LINE, "back": "wall"}], [90, 180, 270]),
        ("mirror", [{"line": [[0, 0], [0.4, 0]]}], [90, 180, 270]),
        ("mirror", [{"line": LINE}, {"line": [[0, -0.4], [0, 0.4]], "part_of": "it"}], []),
        ("mirror", [{"line": LINE}, {"line": [[0, -0.4], [0, 0.4]], "part_of": "it", "reflectance": 0.5}], [90, 270]),
        ("glass", [{"polygon": box(-0.3, -0.3, 0.3, 0.3)}], []),
        ("glass", [{"circle": {"radius": 0.3}}], []),
        ("fiber", [{"line": LINE, "width": 0.8}], [90, 270]),
        ("laser", [{}], [90, 180, 270]),
    ],
)
def test_steps_that_look_and_act_the_same_are_skipped(kind, tables, angles):
    first, *others = tables
    level = board(board={"step": 1, "turn": 90}, zone=[], **{kind: [{"id": "it", "tray": 1, **first}, *others]})
    (part,) = (piece for piece in level.pieces if piece.id == "it")
    assert list(next_angles(level, part, 0, 1)) == angles
    assert list(next_angles(level, part, 0, -1)) == angles[::-1]
