"""Likely mistakes get a warning on their line, and sound levels get none."""

import pytest

import game
from game import places
from game.files.level.checking import remarks
from game.files.level.pack import level_files
from game.puzzle.warnings.level import MOST_WARNINGS

LASER = "[[laser]]\nat = [1, 4]\n"
BOX = "rectangle = [[6, 2], [10, 6]]\n"
ROOM = "[[mirror]]\ncircle = { center = [3, 4], radius = 3 }\n"
# The line that is warned of ends in `#!`.
MISTAKES = {
    "target is outside the field": LASER + "[[target]]\nat = [16.2, 9.2] #!",
    "gem is outside the field": LASER + "[[gem]]\nat = [3, -1] #!",
    "detector is outside": "[[detector]] #!\nline = [[17, 0], [17, 9]]",
    "glass is outside": "[[glass]] #!\ncircle = { radius = 1 }\nat = [80, 45]",
    "inside `wall1`": LASER + "[[wall]]\n" + BOX + "[[target]]\nat = [8, 4] #!",
    "inside the mirror `m`": LASER + "[[mirror]]\nid = 'm'\n" + BOX + "[[gem]]\nat = [8, 4] #!",
    "where no light can reach": LASER
    + "[[wall]]\nline = [[4, 1], [6, 1], [5, 4], [4, 1]]\ncopies = { count = 3, step = [3, 0] }\n"
    + "[[target]]\nat = [11, 2] #!",
    "laser is shut inside": "[[laser]]\nat = [1, 4] #!\n" + ROOM + "[[target]]\nat = [12, 4]",
    "which no light can leave": LASER + ROOM + "[[target]]\nat = [4, 4]\n[[gem]]\nat = [12, 4] #!",
    "hidden by `target2`": LASER + "[[target]]\nat = [8, 4] #!\n[[target]]\nat = [8, 4]",
    "gem is hidden": LASER + "[[target]]\nat = [8, 4]\nradius = 1\n[[gem]]\nat = [8.5, 4] #!",
    "no laser": "[[target]] #!\nat = [8, 4]",
    "needs 30": LASER + "[[target]]\nat = [8, 4]\nneeds = 30 #!",
    "all the yellow light emitted is 0.125": LASER + "color = 'white'\n[[target]] #!\nat = [8, 4]\ncolor = 'yellow'",
    "only 400–500 nm light": LASER + "[[gem]]\nat = [8, 4]\nband = [400, 500] #!",
    "need 1.2 in all": LASER + "[[target]]\nat = [8, 4]\nneeds = 0.6\n[[target]]\nat = [8, 6]\nneeds = 0.6 #!",
    "trips at 5": LASER + "[[target]]\nat = [8, 4]\nbelow = 5 #!",
    "wants 4 bounces": "max_bounces = 3\n" + LASER + "[[target]]\nat = [8, 4]\nbounces = [4, 5] #!",
    "single ray": LASER + "spread = 30 #!",
    "the same path": LASER + "rays = 30 #!",
    "no order but 0": LASER + "[[grating]]\nline = [[4, 1], [4, 5]]\nlines = 15000 #!",
    "opaque at 245 nm": LASER + "wavelength = 245\n[[glass]]\n" + BOX + "material = 'N-SF11' #!",
    "guides no light": "[[fibre]]\nline = [[1, 1], [5, 1]]\nwidth = 1\ncladding = 2 #!",
    "take [8, 4] from its points": "[[wall]] #!\nid = 'a'\ntray = 1\n" + BOX,
    "`at = [8, 4]`": "[[mirror]] #!\nturn = true\n" + BOX,
    "the level has none": "[[zone]] #!\n" + BOX,
}
SOUND = [
    LASER + "[[target]]\nat = [16.2, 4]",
    LASER + "[[detector]]\nline = [[16, 0], [16, 9]]\n[[glass]]\ncircle = { radius = 99 }",
    LASER + "[[wall]]\n" + BOX + "[[target]]\nat = [6.1, 4]",
    LASER + "[[wall]]\ncircle = { center = [8, 4], radius = 0.25 }\n[[target]]\nat = [8, 4]",
    LASER + "[[wall]]\nline = [[6, 2], [10, 2], [10, 6], [6, 6]]\n[[target]]\nat = [8, 4]",
    LASER + "[[wall]]\npolygon = [[6, 2], [10, 2], [10, 6], [9, 6], [9, 3], [6, 3]]\n[[target]]\nat = [7, 5]",
    LASER + "[[mirror]]\nband = [400, 500]\n" + BOX + "[[target]]\nat = [8, 4]",
    LASER + "[[glass]]\n" + BOX + "[[target]]\nat = [8, 4]",
    LASER + ROOM + "[[target]]\nat = [4, 4]",
    LASER + ROOM + "back = 'clear'\n[[target]]\nat = [12, 4]",
    LASER + "rays = 9\nwidth = 7\n" + ROOM + "[[target]]\nat = [12, 4]",
    LASER + "[[target]]\nat = [8, 4]\n[[target]]\nat = [8.3, 4]",
    LASER + "[[target]]\nat = [8, 4]\nradius = 1\nthrough = true\nneeds = 1\n[[target]]\nat = [8, 4]\nneeds = 1",
    LASER + "color = 'white'\npower = 0.3\n[[target]]\nat = [8, 4]\nneeds = 0.3",
    "[[mirror]]\nid = 'a'\ntray = 1\nline = [[0, 0], [2, 0]]",
    "[[mirror]]\nturn = true\nat = [8, 4]\nline = [[2, -0.5], [2, 0.5]]",
]


def warnings_in(text, traced=False):
    found = remarks(game.parse_level(text), text, "level.toml", traced=traced)
    return [problem for _, problem in found if problem.severity == "warning"]


@pytest.mark.parametrize("words", MISTAKES)
def test_one_mistake_is_one_warning(words):
    (warning,) = warnings_in(MISTAKES[words])
    assert words in f"{warning.cause} {warning.suggestion}"
    assert warning.text.endswith("#!")


@pytest.mark.parametrize("text", SOUND)
def test_a_sound_level_has_none(text):
    assert not warnings_in(text)


def test_no_bundled_level_has_one():
    for path in (*level_files(places.LEVELS), places.ASSETS / "starter.toml"):
        assert not warnings_in(path.read_text(encoding="utf-8"), traced=True), path


def test_the_target_that_is_called_hidden_is_the_one_that_gets_no_light():
    assert game.trace(game.parse_level(MISTAKES["hidden by `target2`"])).targets == {"target1": 0, "target2": 1}


def test_a_heap_of_mistakes_gets_a_limited_list():
    assert len(warnings_in(LASER + "[[target]]\nat = [8, 4]\n" * 2000)) == MOST_WARNINGS


def test_an_empty_file_has_one():
    assert [(warning.line, warning.cause) for warning in warnings_in("")] == [(1, "the level is empty")]
