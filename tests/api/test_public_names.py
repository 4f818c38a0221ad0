"""The Python interface, through its public names alone."""

import ast
import io
import json
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import beamwright as package
import game
from tests.support.command import beamwright

ROOT = Path(__file__).parents[2]
BANK = {
    "laser": [{"id": "laser", "at": [2, 2], "angle": 40}],
    "mirror": [{"id": "mirror", "line": [[4, 8], [12, 8]]}],
    "target": [{"id": "goal", "at": [14, 4]}],
}


def test_both_packages_have_the_same_objects_and_their_types():
    assert package.__all__ == game.__all__
    assert all(getattr(package, name) is getattr(game, name) for name in game.__all__)
    assert all((Path(each.__file__).parent / "py.typed").exists() for each in (game, package))
    assert beamwright("--version").out.split() == ["Beamwright", game.__version__]


def test_importing_them_loads_nothing_heavy():
    code = "import sys, beamwright; beamwright.__version__; print(*{'numpy', 'pydantic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip() == ""


def test_a_level_is_built_from_numpy_values_and_tuples():
    data = {
        "size": np.array([16, 9]),
        "fresnel": np.True_,
        "par": None,
        "laser": ({"id": np.str_("laser"), "at": (np.int8(2), Fraction(2)), "angle": np.array(40.0)},),
        "mirror": [{"id": "mirror", "line": np.float32([[4, 8], [12, 8]])}],
        "target": np.array([{"id": "goal", "at": [np.float64(14), 4]}]),
    }
    assert game.build_level(data) == game.build_level(BANK)


@pytest.mark.parametrize("path", sorted((ROOT / "levels/examples").glob("*.toml")), ids=lambda path: path.stem)
def test_data_and_text_give_the_level_back(path):
    level = game.load_level(path)
    assert game.build_level(game.level_data(level)) == level == game.parse_level(game.level_text(level))


def test_a_level_with_an_empty_name_comes_back_too():
    level = game.build_level({"name": "", "meta": {"points": np.eye(2)}})
    assert game.parse_level(game.level_text(level)) == level


def test_a_level_is_changed_through_its_data_and_shares_nothing_with_it():
    data = BANK | {"let": {"y": 4}, "target": [{"at": [14, "y"]}], "meta": {"tags": []}}
    level = game.build_level(data)
    data["meta"]["tags"].append("late")
    assert level.meta == {"tags": []}
    assert game.build_level(game.level_data(level), let={"y": np.int64(6)}).target[0].at == (14, 6)
    assert game.build_level({"laser": level.laser, "mirror": level.mirror}).mirror == level.mirror


def test_a_problem_shows_the_way_to_its_value():
    with pytest.raises(game.LevelError, match=r"data\['target'\]\[0\]\['radious'\]\n.*did you mean `radius`"):
        game.build_level({"target": [{"at": [1, 1], "radious": 2}]})


def test_advice_on_data_does_not_speak_of_headers():
    with pytest.raises(game.LevelError, match="give a list of dicts"):
        game.build_level({"laser": {"at": [1, 1]}})


def looped():
    data = {}
    data["meta"] = data
    return data


@pytest.mark.parametrize(
    "data",
    [
        looped(),
        {1: 2},
        {"size": np.ma.array([16, 9], mask=[False, True])},
        {"size": {16, 9}},
        {"size": [10**400, 1j]},
        {"size": range(10**30)},
        {"meta": {"when": np.datetime64("2020"), "span": np.timedelta64(1, "D")}},
        {"wall": [{"line": np.broadcast_to(0.0, (10**10, 2))}]},
        {"wall": [{"line": np.empty((10**10, 0))}]},
        {"wall": [{"line": np.array([[0, 0], [1, np.nan]])}]},
    ],
)
def test_bad_data_is_a_level_error(data):
    with pytest.raises(game.LevelError):
        game.build_level(data)


KEYS = st.sampled_from(["laser", "glass", "at", "line", "let", "index", "meta", "solution", "size", "format", "x"])
VALUES = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=3) | st.binary(max_size=1),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.dictionaries(KEYS, VALUES, max_size=2))
def test_any_data_gives_a_level_or_a_level_error(data):
    try:
        assert isinstance(game.build_level(data), game.Level)
    except game.LevelError as error:
        assert error.problems


@pytest.mark.parametrize(
    ("call", "argument", "right_call"),
    [
        ("parse_level", BANK, "build_level"),
        ("parse_level", Path("first.toml"), "load_level"),
        ("parse_level", "levels/first.toml", "load_level"),
        ("parse_level", b"par = 1", r"parse_level\(data.decode"),
        ("load_level", BANK, "build_level"),
        ("load_level", "[[laser]]\nat = [1, 1]", "parse_level"),
        ("load_level", io.StringIO(), r"parse_level\(file.read"),
        ("build_level", "par = 1", "parse_level"),
        ("build_level", game.Level(), "level_data"),
        ("level_text", BANK, "build_level"),
        ("level_data", "bank-shot", "load_level"),
        ("trace", BANK, "build_level"),
        ("solve", "bank-shot", "load_level"),
        ("outlines", None, "load_level"),
    ],
)
def test_a_wrong_argument_names_the_right_call(call, argument, right_call):
    with pytest.raises((game.LevelError, game.MoveError), match=rf"(?s){call} needs .*game\.{right_call}"):
        getattr(game, call)(argument)


def test_a_path_follows_the_brighter_branch_of_its_own_ray():
    level = game.build_level(
        {
            "laser": [{"at": [1, 4], "angle": 0, "width": 2, "rays": 2}],
            "splitter": [{"line": [[4, 2], [8, 6]], "reflectance": 0.7}],
        }
    )
    result = game.trace(level)
    assert result.path() == pytest.approx(np.array([[1, 3.5], [5.5, 3.5], [5.5, 9]]))
    assert result.path(-1) == pytest.approx(np.array([[1, 4.5], [6.5, 4.5], [6.5, 9]]))
    assert result.power[result.path_rows(1)] == pytest.approx([0.5, 0.35])
    with pytest.raises(IndexError, match="from 0 to 1"):
        result.path(2)


def test_outlines_stand_where_the_play_put_them():
    piece = {"id": "piece", "line": [[-1, 0], [1, 0]], "tray": 1}
    level = game.build_level(BANK | {"wall": [piece]})
    mirror, goal = game.outlines(level)
    assert (mirror.id, mirror.kind, mirror.closed, mirror.points.tolist()) == (
        "mirror",
        "mirror",
        False,
        [[4, 8], [12, 8]],
    )
    assert goal.closed and np.hypot(*(goal.points - (14, 4)).T) == pytest.approx(level.target[0].radius)
    result = game.trace(level, place=[{"piece": "piece", "at": [8, 2], "angle": 90}])
    assert {each.id: each.points.tolist() for each in game.outlines(result)}["piece"] == [[8, 1], [8, 3]]


def test_solve_has_the_keys_of_the_command():
    level = game.load_level("bank-shot")
    report = game.solve(level, traces=100_000)
    assert vars(report) == json.loads(beamwright("solve", "bank-shot", "--traces", 100_000, "--json").out)
    assert report.proved and game.trace(level, **report.solution).solved
    with pytest.raises(ValueError, match="seconds must be"):
        game.solve(level, float("nan"))


def test_draw_writes_what_render_does(tmp_path):
    game.draw(game.load_level("airlock"), str(tmp_path / "a.svg"), solution=True, size=(640, 360), step=1)
    beamwright("render", "airlock", "-o", tmp_path / "b.svg", "--solution", "--size", "640x360", "--step", 1)
    assert (tmp_path / "a.svg").read_bytes() == (tmp_path / "b.svg").read_bytes()


@pytest.mark.parametrize("options", [{"size": "4x4"}, {"size": (0, 9)}, {"view": "top"}, {"step": 1}, {"view": "3d"}])
def test_a_picture_that_cannot_be_drawn_is_not_written(tmp_path, options):
    with pytest.raises(game.PictureError):
        game.draw(game.build_level(BANK), tmp_path / "a.svg", **options)
    assert not list(tmp_path.iterdir())


def test_a_notebook_gets_pictures_without_opengl():
    code = f"""
import sys
sys.modules["OpenGL"] = sys.modules["pygame"] = None
import game
level = game.build_level({BANK})
print(ascii([level._repr_svg_(), game.trace(level, aim={{"laser": 10}})._repr_svg_()]))
"""
    opening, aimed = ast.literal_eval(subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True))
    assert opening != aimed
    assert all(ElementTree.fromstring(each).tag.endswith("svg") for each in (opening, aimed))
