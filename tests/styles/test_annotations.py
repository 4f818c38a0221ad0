from xml.etree import ElementTree

import numpy as np
import pytest

import game
from game.app.ui.camera_controller import CameraController
from game.files.level.writer import data_text
from game.files.saves.shared_level import fingerprint
from game.files.svg import level_svg
from game.puzzle.model.state import State
from game.styles.annotations import Head, Line, Text, annotation_marks

BENCH = {"laser": [{"at": [1, 4.5], "angle": 0}], "target": [{"at": [15, 4.5]}]}
ACROSS = [[8, 2], [8, 7]]
NOTES = {
    "view": [[12, 7], [4, 2.5]],
    "label": [{"text": "a < b & </text>\x00\n  e\u0301", "at": [8, 4.5]}],
    **{kind: [{"line": ACROSS}] for kind in ("arrow", "ruler", "protractor")},
    "angle_mark": [{"line": [*ACROSS, [5, 4]]}],
}


def level_of(**data):
    return game.parse_level(data_text(data))


def marks(kind, mark_type, **keys):
    (annotation,) = level_of(**{kind: [keys]}).annotations
    return [mark for mark in annotation_marks(annotation, 1) if isinstance(mark, mark_type)]


def test_they_change_neither_the_light_nor_the_share_code():
    plain, annotated = level_of(**BENCH), level_of(**BENCH, **NOTES)
    assert np.array_equal(game.trace(plain).segments, game.trace(annotated).segments)
    assert fingerprint(plain) == fingerprint(annotated)


def test_an_svg_keeps_text_as_text_and_is_cut_to_the_view():
    root = ElementTree.fromstring(level_svg(level_of(**NOTES), State(), None))
    first, second = root.findall(".//*[@class='label']/{*}text")
    assert (first.text, second.text) == ("a < b & </text>", "  é")
    assert float(first.get("x")) == float(root.find(".//{*}clipPath/{*}rect").get("width")) / 2
    assert float(first.get("font-size")) == pytest.approx(0.3 * 1216 / 8)


@pytest.mark.parametrize(
    ("end", "keys", "words"),
    [([1, 1], {}, ["45°"]), ([1, -1], {"reflex": True}, ["315°"]), ([0, 1], {}, []), ([-1, 0], {"text": "π"}, ["π"])],
)
def test_an_angle_mark_reads_its_angle_unless_it_is_right(end, keys, words):
    assert [text.text for text in marks("angle_mark", Text, line=[[1, 0], [0, 0], end], **keys)] == words


def test_a_ruler_reads_its_scale_at_the_right_places():
    texts = marks("ruler", Text, line=[[1, 1], [6.5, 1]], scale=0.1, step=0.2, unit="m")
    assert [text.text for text in texts] == ["0", "0.2", "0.4 m"]
    assert [text.at.real for text in texts] == pytest.approx([1, 3, 5])


@pytest.mark.parametrize(("heads", "tips"), [("end", [9]), ("start", [1]), ("both", [1, 9]), ("none", [])])
def test_an_arrows_heads_end_on_its_points(heads, tips):
    assert [head.tip for head in marks("arrow", Head, line=[[1, 0], [9, 0]], heads=heads)] == tips


@pytest.mark.parametrize(("kind", "keys"), [("arrow", {"dashed": True}), ("ruler", {}), ("protractor", {})])
def test_a_huge_one_has_few_lines(kind, keys):
    assert 20 < len(marks(kind, Line, line=[[0, 0], [1e12, 0]], size=1e-9, **keys)) < 1100


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ({"view": [[1, 1], [1, 5]]}, "no area"),
        ({"view": [[20, 1], [30, 5]]}, "outside the field"),
        ({"label": [{"at": [1, 1]}]}, "`text`"),
        ({"label": [{"at": [1, 1], "text": "x" * 2001}]}, "2,?000"),
        ({"arrow": [{"line": [[1, 1], [1, 1]]}]}, "zero length"),
        ({"arrow": [{"line": ACROSS, "heads": "bot"}]}, "both"),
        ({"angle_mark": [{"line": ACROSS}]}, "three|3"),
        ({"ruler": [{"line": ACROSS, "step": 0.01}]}, "100 numbers"),
    ],
)
def test_a_mistake_is_named(data, words):
    with pytest.raises(game.LevelError, match=words):
        level_of(**data)


def test_the_window_opens_on_the_view_and_returns_to_it():
    view = CameraController((16, 9), ((12, 7), (4, 2.5)))
    view.reduced_motion = True
    view.fit((800, 900), (0, 0, 0, 0), 1)
    opening = view.camera
    assert opening.to_pixel((4, 4.75)) == pytest.approx((0, 450))
    view.camera = opening.zoomed(2, (9, 9))
    assert not view.is_home
    view.reset()
    view.update(1)
    assert view.is_home and view.camera == opening
