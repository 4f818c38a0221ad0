import numpy as np
import pytest

import game
from game import places
from game.app.editor.canvas.handles import handles
from game.app.editor.document.edits import item_edits
from game.app.editor.document.items import ParsedPart
from game.app.editor.document.paths import parse_steps, path_text
from game.files.level.pack import level_files
from game.geometry.shapes.svg_path import path_outline
from tests.support.editing import Designer
from tests.support.levels import DOUBLET


@pytest.mark.parametrize(
    "text",
    [
        "m1 1 2 0v2h-1.5z l1 -1",
        "M0 0q1 2 2 0t2 0T6 1L7 1t1 1",
        "M0 0c0 1 1 1 1 0s1-1 1 0Q3 1 4 0S5 5 6 0",
        "M1 1a1 2 30 101 1A1 1 0 0 0 5 2zm3 3h1",
    ],
)
def test_a_path_that_is_spelled_out_is_the_same_path(text):
    before, after = (path_outline(each, 10_000, 100) for each in (text, path_text(parse_steps(text))))
    assert after.edges == pytest.approx(before.edges, abs=1e-12)


def test_a_turned_zone_keeps_its_curves():
    designer = Designer("[[zone]]\npath = 'M 4 4 a 2 1 0 0 1 4 0 z'\n")
    designer.session.commit(item_edits.turned(designer.data, designer.session.items, 90))
    assert designer.item("zone", 0).bounds == pytest.approx([5.5, 1.5, 6.5, 5.5])


@pytest.mark.parametrize("radius", [4.2426, 4.2427])
def test_an_arc_turns_about_its_middle_whether_it_is_one_edge_or_two(radius):
    item = Designer(f"[[mirror]]\npath = 'M 6 7 A {radius} {radius} 0 0 0 12 7'\n").item("mirror", 0)
    assert len(item.outline.edges) == (2 if radius < 18**0.5 else 1)
    assert item.center == pytest.approx((9, 7 + (radius - (radius**2 - 9) ** 0.5) / 2))


@pytest.mark.parametrize("path", level_files(places.LEVELS), ids=lambda path: path.stem)
def test_every_bundled_part_has_handles_that_leave_it_as_it_is_until_they_move(path):
    designer = Designer(path.read_text(encoding="utf-8"))
    assert not designer.session.preview.faults
    for item in designer.session.items:
        for handle in handles(item.table, item.model):
            if handle.role != "add" and not item.is_part:
                assert handle.drag(handle.at) == item.table
            elif handle.role != "add":
                parsed = ParsedPart.of(type(item.part), handle.drag(handle.at))
                assert parsed.middle == pytest.approx(item.parsed.middle, abs=1e-3)


@pytest.mark.parametrize("degrees", [0, 17.5, 90, 100 / 7])
def test_a_doublet_stays_cemented_when_it_is_moved_and_turned(degrees):
    designer = Designer(DOUBLET.replace("[2, 45]", "[2, 45]\nrays = 9\nwidth = 10"))
    designer.session.commit(item_edits.moved(designer.data, designer.session.items, (40.1, 0.3)))
    assert [glass.lens.vertex for glass in designer.level.glass] == [(70.1, 45.3), (74.1, 45.3)]
    for _ in range(10):
        designer.session.commit(item_edits.turned(designer.data, designer.session.items, degrees))
    assert len({(glass.at, glass.angle) for glass in designer.level.glass}) == 1
    assert game.trace(designer.level).light.index == pytest.approx([1, 1.5168, 1.6727, 1] * 9)


def test_the_handles_of_a_lens_follow_the_hand_and_leave_its_vertex():
    item = Designer("[[glass]]\nlens = { vertex = [4, 4], diameter = 2, radius = 3 }").item("glass", 0)
    for number, handle in enumerate(handles(item.table, item.model)):
        wanted = 4 + 1.5 * (np.array(handle.at) - 4)
        parsed = ParsedPart.of(type(item.part), handle.drag(tuple(wanted)))
        assert parsed.part.lens.vertex == (4, 4)
        assert handles(parsed.table, parsed.part)[number].at == pytest.approx(wanted, abs=1e-4)
    assert number == 1


def test_a_lens_stays_put_when_it_is_switched_between_vertex_and_center():
    designer = Designer(DOUBLET)
    before = designer.level.glass[0].outline().edges
    for vertex, key in (None, "center"), ([30, 45], "vertex"):
        designer.session.commit(item_edits.with_value(designer.data, ("glass", 0), ("lens", "vertex"), vertex))
        assert designer.data["glass"][0]["lens"].keys() & {"center", "vertex"} == {key}
        assert designer.level.glass[0].outline().edges == pytest.approx(before)
