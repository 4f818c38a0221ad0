"""The inspector's rows, on an imgui that draws to nowhere."""

from typing import Literal

import pytest
from imgui_bundle import imgui

from game.app.editor.canvas.tools import default_tool
from game.app.editor.document.schema import keys_of
from game.app.editor.inspector.rows import Rows
from game.app.editor.widgets import fields, form
from game.app.ui.box import Box
from game.app.ui.imgui_backend import Fonts
from game.puzzle.model.fields import Share
from game.puzzle.model.kinds.ray_optics import Mirror
from game.puzzle.model.level import PART_TYPES, Level
from game.puzzle.model.shapes import SHAPE_KEYS
from tests.support.editing import Designer

NAMEABLE = """
[[switch]]
at = [9, 7]

[[splitter]]
id = "piece"
tray = 1
line = [[-1, 0], [1, 0]]
"""


@pytest.fixture(scope="module")
def paint():
    context = imgui.create_context()
    io = imgui.get_io()
    io.set_ini_filename(None)
    io.display_size, io.backend_flags = (400, 2000), imgui.BackendFlags_.renderer_has_textures.value
    yield form.FormPainter(Fonts())
    imgui.destroy_context(context)


@pytest.fixture
def frame(paint, monkeypatch):
    def draw(designer, owner, key, **answers):
        """One row, whose first widget of each named sort gives that answer. Returns where its boxes are."""
        boxes = {}
        with monkeypatch.context() as patch:
            for widget, answer in answers.items():
                real, pending = getattr(fields, widget), [answer]

                def answering(*arguments, real=real, pending=pending, **options):
                    result = real(*arguments, **options)
                    return pending.pop()(*arguments) if pending else result

                patch.setattr(fields, widget, answering)
            imgui.new_frame()
            with form.window("rows", Box(0, 0, 300, 2000)):
                Rows(paint, lambda text: None, designer.session, owner, boxes).draw([key])
            imgui.render()
        return boxes

    return draw


def with_one(kind):
    designer, mode = Designer(), default_tool(kind).mode
    designer.draw(kind, *((3, 2), (7, 3), (5, 6))[: len(mode.prompts)])
    return designer


def key_of(model, name):
    return next(key for key in keys_of(model) if key.name == name)


def test_a_new_key_gets_its_type_limits_default_and_help_from_the_model():
    class Frosted(Mirror):
        haze: Share = 0.1
        """How much it scatters."""
        grain: Literal["fine", "coarse"] | None = None

    haze, grain = key_of(Frosted, "haze"), key_of(Frosted, "grain")
    assert (haze.default, haze.help, haze.types[0].low, haze.types[0].high) == (0.1, "How much it scatters.", 0, 1)
    assert grain.types[0].choices == ("fine", "coarse")


@pytest.mark.parametrize("kind", PART_TYPES)
def test_the_mouse_alone_can_set_every_key_to_a_value_of_its_type(kind, frame):
    designer, owner = with_one(kind), (kind, 0)
    designer = Designer(f"{designer.text}\n{NAMEABLE}")
    text = designer.text
    for key in keys_of(PART_TYPES[kind]):
        is_typed = all(each.type == "text" for each in key.types) and key.name not in ("part_of", "path")
        if is_typed or (key.name in SHAPE_KEYS and key.name not in designer.data[kind][0]):
            continue
        options, texts = [], set()
        assert frame(
            designer, owner, key, menu=lambda _, shown, offered, width, options=options: options.extend(offered)
        )
        answers = [{"menu": lambda *_, option=option: option} for option in options]
        for answer in [*answers, {"spinner": lambda _: 1}, {"spinner": lambda _: -1}, {"switch": lambda *_: True}]:
            frame(designer, owner, key, **answer)
            frame(designer, owner, key)
            assert designer.item(*owner).parsed.fits, designer.text
            texts.add(designer.text)
            if designer.text != text:
                designer.session.undo()
        assert texts - {text}, key.name


@pytest.mark.parametrize(
    ("typed", "expected"), [("0,5", 0.5), (" .25 ", 0.25), ("1e-1", 0.1), ("1.0", 1), ("", None), ("nan", None)]
)
def test_a_number_is_taken_as_people_type_it(typed, expected, frame):
    designer = with_one("mirror")
    frame(designer, ("mirror", 0), key_of(Mirror, "reflectance"), text_box=lambda *_: typed)
    assert designer.data["mirror"][0].get("reflectance") == expected


def test_a_number_out_of_range_is_kept_and_its_cause_is_shown(frame):
    designer = with_one("mirror")
    frame(designer, ("mirror", 0), key_of(Mirror, "reflectance"), text_box=lambda *_: "2")
    assert designer.session.preview.faults[0].cause == "`reflectance` must be at most 1, not 2"


def test_a_typed_angle_turns_a_part_in_place(frame):
    designer = with_one("mirror")
    frame(designer, ("mirror", 0), key_of(Mirror, "angle"), text_box=lambda *_: "90")
    assert designer.data["mirror"] == [{"line": [[-2, -0.5], [2, 0.5]], "at": [5, 2.5], "angle": 90}]


def test_one_number_of_a_default_pair_can_be_typed(frame):
    designer = Designer()
    frame(designer, (), key_of(Level, "size"), text_box=lambda *_: "20")
    assert designer.data["size"] == [20, 9]


def test_retyping_an_id_through_nothing_and_through_another_id_keeps_the_solution(frame):
    lasers = "".join(f'[[laser]]\nid = "{name}"\nat = [1, 1]\nangle = 0\n' for name in ("left", "a"))
    designer = Designer(f"{lasers}[solution]\naim = {{ left = 10, a = 20 }}\n")
    for typed in ("", "a", "ab"):
        frame(designer, ("laser", 0), key_of(PART_TYPES["laser"], "id"), text_box=lambda *_, typed=typed: typed)
    assert designer.level.solution.aim == {"ab": 10, "a": 20}


def test_an_aim_that_is_typed_goes_to_the_solution(paint, monkeypatch):
    designer = with_one("laser")
    opening = designer.level.laser[0].angle
    monkeypatch.setattr(fields, "text_box", lambda *_: "42,5")
    imgui.new_frame()
    with form.window("rows", Box(0, 0, 300, 2000)):
        Rows(paint, lambda text: None, designer.session, ("laser", 0), {}).draw_aim(opening)
    imgui.render()
    assert (designer.level.solution.aim, designer.level.laser[0].angle) == ({"laser": 42.5}, opening)


def test_colours_are_ticked_one_at_a_time(frame):
    designer, tables = with_one("gem"), []
    for color in ("blue", "red", "blue", "red"):
        frame(designer, ("gem", 0), key_of(PART_TYPES["gem"], "colors"), menu=lambda *_, color=color: color)
        tables.append({key: value for key, value in designer.data["gem"][0].items() if key != "at"})
    assert tables == [{"color": "blue"}, {"colors": ["red", "blue"]}, {"color": "red"}, {}]


def test_a_switch_with_no_id_gets_one_when_it_is_ticked_and_keeps_it_while_it_is_wired(frame):
    designer = Designer(with_one("mirror").text + NAMEABLE)
    frame(designer, ("mirror", 0), key_of(Mirror, "unless"), menu=lambda _, shown, offered, width: offered[0])
    for typed in ("", "b", "bell"):
        frame(designer, ("switch", 0), key_of(PART_TYPES["switch"], "id"), text_box=lambda *_, typed=typed: typed)
        assert designer.level.mirror[0].unless == (typed or "switch")
