"""What the player is told about a piece."""

import pytest

from tests.support.bench import bench

LINE = {"line": [[-1, 0], [1, 0]]}


@pytest.mark.parametrize(
    ("kind", "keys", "words"),
    [
        ("mirror", LINE, "mirror"),
        ("mirror", {**LINE, "band": [380, 495], "invert": True}, "mirror for all but 380–495 nm; the rest passes"),
        ("splitter", {**LINE, "reflectance": 0.25}, "splitter that reflects 25%"),
        ("filter", {**LINE, "color": "red"}, "filter that passes 600–780 nm"),
        ("lens", {**LINE, "focal": -2}, "diverging lens of focal length 2"),
        ("glass", {"circle": {"center": [0, 0], "radius": 1}, "material": "water"}, "glass of index 1.33"),
        ("wall", LINE, "blocker"),
    ],
)
def test_a_piece_says_what_it_does(kind, keys, words):
    level = bench(**{kind: [{"id": "new", "tray": 1, **keys}]})
    assert [piece.description for piece in level.pieces if piece.id == "new"] == [words]
