import pytest

from game.app.editor.canvas.tools import VIEW_TOOL, default_tool, tools_for
from game.puzzle.model.level import PART_TYPES
from game.puzzle.model.shapes import SHAPE_KEYS
from tests.support.editing import Designer

TOOLS = [tool for kind in PART_TYPES for tool in tools_for(kind)]
POINTS = (3, 2), (7, 3), (5, 6)


def drawn(tool):
    designer = Designer()
    count = 3 if tool.mode.open_ended else len(tool.mode.prompts)
    designer.draw(tool.kind, *POINTS[:count], shape=tool.mode.name)
    return designer


def test_every_kind_and_every_shape_has_a_tool():
    assert {tool.kind for tool in TOOLS} == set(PART_TYPES)
    assert {key for tool in tools_for("mirror") for key in drawn(tool).data["mirror"][0]} == set(SHAPE_KEYS)


def test_a_fibre_can_be_drawn_as_a_line_or_as_a_path():
    assert {"line", "path"} <= {key for tool in tools_for("fiber") for key in drawn(tool).data["fiber"][0]}


@pytest.mark.parametrize("like", ["mirror", "lens", "glass", "fiber"])
def test_a_new_kind_gets_its_tools_from_its_shape_rule(like, monkeypatch):
    monkeypatch.setitem(PART_TYPES, "novelty", type("Novelty", (), {"shape_rule": PART_TYPES[like].shape_rule}))
    assert [tool.mode for tool in tools_for("novelty")] == [tool.mode for tool in tools_for(like)]
    assert default_tool("novelty").mode is default_tool(like).mode


@pytest.mark.parametrize("tool", TOOLS, ids=lambda tool: f"{tool.kind}-{tool.mode.name}")
def test_whatever_is_drawn_loads_and_can_be_moved_turned_and_reshaped(tool):
    designer = drawn(tool)
    ref = (tool.kind, 0)
    assert designer.session.selection == (ref,)
    assert len(designer.level.parts) == 1

    before = designer.item(*ref).points
    designer.session.select(())
    start = tuple(before[0])
    designer.drag(start, (start[0] + 2, start[1] + 1))
    shift = designer.item(*ref).points - before
    assert shift == pytest.approx(shift[:1].repeat(len(shift), axis=0), abs=1e-9)
    assert shift[0] == pytest.approx((2, 1), abs=0.13)

    for x, y in [gizmo.at for gizmo in designer.mouse.gizmos() if gizmo.role != "plug"]:
        text = designer.text
        designer.drag((x, y), (x + 0.4, y + 0.3))
        assert designer.text != text
        assert designer.level.parts
        designer.session.undo()


def test_two_corners_set_the_opening_view():
    designer = Designer()
    designer.mouse.set_tool(VIEW_TOOL)
    designer.drag((2, 1), (10, 5.5))
    assert (designer.level.view, designer.mouse.tool) == (((2, 1), (10, 5.5)), None)


def test_clicks_place_a_polygons_vertices_on_the_grid_and_a_right_click_closes_it():
    designer = Designer()
    designer.draw("wall", (1.03, 0.98), (4.1, 1.2), (2.49, 3))
    assert designer.text == "format = 1\n\n[[wall]]\npolygon = [[1, 1], [4, 1.25], [2.5, 3]]\n"


@pytest.mark.parametrize("last", [(1, 1), (2, 3)])
def test_a_click_on_the_first_or_last_vertex_closes_a_polygon_too(last):
    designer = Designer()
    designer.mouse.set_tool(default_tool("wall"))
    designer.click((1, 1), (4, 1), (2, 3), last)
    assert designer.data["wall"] == [{"polygon": [[1, 1], [4, 1], [2, 3]]}]


def test_two_clicks_or_one_stroke_set_a_laser():
    designer = Designer()
    designer.draw("laser", (2, 2), (5, 5.02))
    designer.mouse.set_tool(default_tool("laser"))
    designer.drag((2, 6), (2, 4))
    assert designer.data["laser"] == [
        {"id": "laser", "at": [2, 2], "angle": 45},
        {"id": "laser2", "at": [2, 6], "angle": 270},
    ]


def test_a_part_is_in_the_preview_before_its_last_click_and_not_in_the_text():
    designer = Designer()
    designer.mouse.set_tool(default_tool("mirror"))
    designer.click((1, 1))
    designer.mouse.move((3, 1))
    assert designer.session.preview.level.mirror[0].line == ((1, 1), (3, 1))
    designer.mouse.cancel()
    assert not designer.session.preview.level.mirror
    assert not designer.session.can_undo


def test_a_vertex_draws_the_pointer_before_the_grid_does_and_a_free_hand_neither():
    designer = Designer("[[wall]]\nline = [[1.1234567891234, 1.1], [5, 5]]\n")
    designer.draw("mirror", (1.05, 1.05), (3, 1))
    designer.mouse.is_snap_off = True
    designer.draw("mirror", (1.0512345, 1.05), (3, 1))
    assert [mirror["line"][0] for mirror in designer.data["mirror"]] == [[1.1234567891234, 1.1], [1.05, 1.05]]


def test_an_arc_passes_through_its_third_click():
    designer = Designer()
    designer.draw("glass", (2, 2), (6, 2), (4, 4), shape="arc")
    assert designer.data["glass"] == [{"path": "M 2 2 A 2 2 0 0 0 6 2 Z"}]
    assert designer.item("glass", 0).points[:, 1].max() == pytest.approx(4)
