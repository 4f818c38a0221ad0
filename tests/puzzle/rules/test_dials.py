"""A dial in moves, level files, codes and saves."""

import math

import pytest

import game
from game.cli.options import parse_places
from game.files.level.reader import parse_level
from game.files.saves.share_codes import decode, encode
from game.puzzle.model.level import Level
from game.puzzle.model.state import Placement, State
from game.puzzle.rules.moves import Aim, Dial, Place, Shift, apply, keep_legal
from game.puzzle.simulate.batch import trace_power

PANE = {"line": [[0, -0.4], [0, 0.4]]}


def bench(board=None, **keys):
    return Level.model_validate(
        {
            "board": board,
            "laser": [{"at": [1, 4], "angle": 0, "polarization": "s"}],
            "polarizer": [
                {"id": "it", "tray": 2} | PANE | keys,
                {"id": "fixture", "line": [[9, 3], [9, 5]], "dial": True},
            ],
            "mirror": [{"id": "mirror", "tray": 1} | PANE],
            "target": [{"id": "end", "at": [12, 4]}],
        }
    )


def malus(*turns):
    return math.prod(math.cos(math.radians(turn)) ** 2 for turn in turns)


@pytest.mark.parametrize("keys", [{"passes": 70}, {"passes": "p", "dial": True}])
def test_each_copy_and_each_mounted_dial_has_its_own_axis(keys):
    level = bench(**keys)
    place = [{"piece": "it", "at": [3, 4], "axis": 20.5}, {"piece": "it", "at": [5, 4], "angle": 180, "axis": -33}]
    result = game.trace(level, aim={"fixture": 80}, place=place)
    assert result.targets["end"] == pytest.approx(malus(20.5, 12.5, 47), abs=1e-12)
    assert trace_power(level, result.state)[0] == result.targets["end"]


def test_the_axis_stays_when_the_piece_moves_and_equal_plays_are_equal():
    level = bench(passes=30)
    opening = apply(level, State(), Place("it", (3, 4)))
    turned = apply(level, apply(level, opening, Dial(0, 240)), Shift(0, (4, 4), 10))
    assert turned.placed == (Placement(piece="it", at=(4, 4), angle=10, axis=60),)
    assert keep_legal(turned, level) == turned
    assert apply(level, opening, Dial(0, 210)) == opening


@pytest.mark.parametrize(
    ("level", "move", "cause"),
    [
        (bench(), Place("it", (3, 4), 0, 10), "'it' has no dial: its axis stays at 0°"),
        (bench(passes=10, dial=False), Place("it", (3, 4), 0, 0), "stays at 10°"),
        (bench(passes=5, dial=45), Place("it", (3, 4), 0, 45), "in steps of 45° from 5°, not to 45°"),
        (bench({"step": 1}), Aim("fixture", 30), "in steps of 22.5° from 0°"),
        (bench(), Place("mirror", (3, 4), 0, 0), "'mirror' has no axis"),
        (bench(), Aim("fixture", math.nan), "the axis of 'fixture' must be finite"),
        (bench(passes=0), Place("it", (3, 4), 0, "s"), "the axis of 'it' must be a number"),
    ],
)
def test_an_axis_that_is_not_allowed_is_refused(level, move, cause):
    with pytest.raises(game.MoveError, match=cause):
        apply(level, State(), move)


@pytest.mark.parametrize(
    ("kind", "keys", "cause"),
    [
        ("polarizer", "dial = 50", "do not add up to half a turn"),
        ("polarizer", "dial = true\nturn = true", "a pivot cannot have a dial"),
        ("waveplate", 'dial = true\nmove = { when = "key", axis = 0 }', "the player turns this axis"),
        ("mirror", 'move = { when = "key", axis = 0 }', "only a polariser or a waveplate"),
    ],
)
def test_a_dial_that_makes_no_sense_is_a_fault(kind, keys, cause):
    with pytest.raises(game.LevelError, match=cause):
        parse_level(f'[[switch]]\nid = "key"\nat = [1, 1]\n[[{kind}]]\nline = [[5, 3], [5, 5]]\n{keys}')


def test_codes_and_the_command_line_carry_the_axis():
    level = bench(passes=0)
    place = parse_places(["it=3,4,0", "mirror=3,7", "it=5,4,10,33.333"])
    state = game.trace(level, aim={"fixture": 45}, place=place).state
    assert [each.axis for each in state.placed] == [None, None, 33.333]
    assert decode(encode("level", state)).state(level) == state
    assert "axis" not in state.placed[0].model_dump()
