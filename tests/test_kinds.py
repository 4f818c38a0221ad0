"""Every kind of optic is known to every layer. A new kind joins these tests by being in the model."""

import math

import pytest

import game
from game.app.editor.canvas.tools import default_tool
from game.app.editor.widgets.glyphs import kind_icon
from game.files.level.writer import data_text
from game.files.svg import level_svg
from game.puzzle.model.bodies import scenery
from game.puzzle.model.components import Optic
from game.puzzle.model.kinds import media, ray_optics, wave_optics
from game.puzzle.model.level import PART_TYPES
from game.puzzle.model.parts import ShapeRule
from game.puzzle.model.shapes import Shaped
from game.render.scene.part_geometry import body_geometry
from game.solver.budget import Budget
from game.solver.solve import solve
from game.styles.base import OpticStyle
from game.styles.optics import STYLES, style_of

KINDS = [kind for kind, model in PART_TYPES.items() if issubclass(model, Optic)]


def level_with(kind):
    """One of the kind as the editor draws it, across the beam and beside the way to the target."""
    tool = default_tool(kind)
    clicks = [(8, 3), (8, 6), (9, 6)][: len(tool.mode.prompts)]
    tables = {"laser": [{"at": [1, 4.5], "angle": 0}], "target": [{"at": [4, 8]}], kind: [tool.table(clicks)]}
    return game.parse_level(data_text(tables))


@pytest.mark.parametrize("kind", KINDS)
def test_it_meets_light_and_the_energy_adds_up(kind):
    light = game.trace(level_with(kind)).light
    assert light.parts[light.struck[0]].kind == kind
    assert math.fsum(light.energy.values()) == pytest.approx(2 * light.energy["emitted"])


@pytest.mark.parametrize("kind", KINDS)
def test_it_is_drawn(kind):
    result = game.trace(level := level_with(kind))
    assert f'class="{kind}"' in level_svg(level, result.state, result.light)
    geometry = body_geometry(scenery(level), unit=1)[0]
    assert geometry.style.strokes and len(geometry.edges()) and len(geometry.triangles())


@pytest.mark.parametrize("kind", KINDS)
def test_the_solver_finds_a_way_past_it(kind):
    assert solve(level_with(kind), Budget(2000)).solvable


def test_a_kind_that_leaves_something_out_cannot_be_defined():
    with pytest.raises(TypeError, match="'attenuator' must define description, faults, makeup, rank"):

        class Attenuator(Shaped, Optic):
            kind, purpose, shape_rule = "attenuator", "Dims light", ShapeRule.ANY


def test_the_level_lists_every_kind():
    names = vars(ray_optics) | vars(media) | vars(wave_optics)
    defined = [model for model in names.values() if isinstance(model, type) and "kind" in vars(model)]
    assert sorted(model.kind for model in defined) == sorted(KINDS)


def test_every_kind_has_a_style_and_an_icon_of_its_own():
    assert sorted(STYLES) == sorted(KINDS)
    assert len({str(kind_icon(kind)) for kind in PART_TYPES}) == len(PART_TYPES)


@pytest.mark.parametrize("kind", KINDS)
def test_it_shows_in_the_tray(kind):
    body = scenery(level_with(kind))[0]
    assert max(style_of(body.optic, closed=body.outline.closed).tray().color) > 0.5


@pytest.mark.parametrize("keys", [{"reflects": True}, {"reflects": False}])
@pytest.mark.parametrize("kind", ["grating", "diffuser"])
def test_the_richest_styles_fit_the_six_strokes_of_the_shader(kind, keys):
    optic = PART_TYPES[kind](line=((0, 0), (1, 1)), **keys)
    assert len(style_of(optic, closed=False).solid().strokes) <= 6


def test_a_kind_with_no_style_is_an_error_in_every_view(monkeypatch):
    result = game.trace(level := level_with("filter"))
    monkeypatch.delitem(STYLES, "filter")
    for draw in (
        lambda: level_svg(level, result.state, result.light),
        lambda: body_geometry(scenery(level), unit=1),
        lambda: style_of(level.filter[0], closed=False).tray(),
        lambda: kind_icon("filter"),
    ):
        with pytest.raises(LookupError, match="'filter' has no style"):
            draw()


def test_a_style_that_leaves_out_a_view_cannot_be_used():
    class Unfinished(OpticStyle):
        pass

    with pytest.raises(TypeError, match=r"icon.*solid.*svg.*tray"):
        Unfinished(level_with("filter").filter[0], closed=False)
