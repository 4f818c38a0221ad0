"""Mistakes in machines and boards are reported with their lines."""

import pytest

import game
from game.files.level.writer import level_text
from game.puzzle.warnings.level import level_warnings
from tests.support.levels import problems_in

START = """laser = [{ at = [1, 1] }]
switch = [{ id = "key", at = [9, 1] }]
"""
LINE = "line = [[-1, 0], [1, 0]]"


@pytest.mark.parametrize(
    ("line", "cause", "suggestion"),
    [
        (f'wall = [{{ {LINE}, when = "keys" }}]', "`when` names `keys`, which is no switch", "did you mean `key`?"),
        (f'wall = [{{ {LINE}, unless = ["key", "x"] }}]', "`unless` names `x`", "the level has `key`"),
        (f'wall = [{{ {LINE}, move = {{ when = "x", angle = 5 }} }}]', "`when` names `x`", "`key`"),
        (f'wall = [{{ {LINE}, move = {{ when = "key" }} }}]', "the same as the first", "`at` or `angle`"),
        (f'wall = [{{ {LINE}, turn = true, move = {{ when = "key", angle = 5 }} }}]', "the player moves", "remove"),
        (f'wall = [{{ {LINE}, when = "key", unless = "key" }}]', "never there", "keep one"),
        (f"wall = [{{ {LINE}, rail = [[1, 1], [2, 2]] }}]", "only a piece", "`tray = 1`"),
        (f'wall = [{{ id = "w", tray = 1, {LINE}, rail = [[1, 1]] }}]', "at least 2 points", "rail = "),
        (f'wall = [{{ {LINE}, part_of = "key" }}]', "no piece, pivot or driven optic", "has no"),
        ('zone = [{ circle = { radius = 2 }, takes = "x" }]', "`takes` names `x`, which is no piece", "has no piece"),
        ("target = [{ at = [3, 3], below = 0.1, latch = true }]", "cannot latch", "remove"),
        ('target = [{ at = [3, 3], colors = ["red", "Red"] }]', "repeated", "once"),
        ("board = { turn = 90 }", "where its holes are", "`step = 1`"),
        ("board = { step = 1, turn = 50 }", "full turn", "45"),
        ("board = { step = 1e-9 }", "10,000 holes", "raise `step`"),
        ("board = { holes = [[1, 1], [1, 1]] }", "repeated", "remove"),
    ],
)
def test_a_mistake_is_named_on_its_line(line, cause, suggestion):
    (problem,) = problems_in(START + line)
    assert (problem.line, cause in problem.cause, suggestion in problem.suggestion) == (3, True, True), problem


def test_too_many_switches_are_refused():
    (problem,) = problems_in("[[switch]]\nat = [1, 1]\n" * 1001)
    assert "1,000 switches" in problem.cause


def test_a_switch_that_drives_nothing_is_a_warning():
    assert [(fault.path, fault.cause) for fault in level_warnings(game.parse_level(START))] == [
        (("switch", 0), "this switch drives nothing")
    ]
    assert level_warnings(game.parse_level(START + f'wall = [{{ {LINE}, unless = "key" }}]')) == []


def test_machines_and_boards_are_written_as_they_were_read():
    level = game.parse_level(f"""
board = {{ step = 1, turn = 90 }}
laser = [{{ id = "lamp", tray = 1, rail = [[1, 1], [1, 5]] }}]
switch = [{{ id = "key", at = [9, 1], latch = true }}]
wall = [{{ {LINE}, unless = ["key"], move = {{ when = "key", at = [4, 4] }} }}, {{ {LINE}, part_of = "lamp" }}]
target = [{{ at = [3, 3], colours = ["red", "blue"] }}]
""")
    assert game.parse_level(level_text(level)) == level
