"""Whatever is done to a file, reading it gives a level or a `LevelError`."""

import contextlib
import copy
import json
import math
import random
import re
import tomllib
from pathlib import Path

import numpy as np
import pytest

import game
from game.files.level.writer import data_text
from game.files.rayoptics.convert import convert_scene
from game.puzzle.model.bodies import local_shapes, scenery
from tests.support.levels import BANK_SHOT
from tests.support.scenes import EVERY_OBJECT

LEVEL = (Path(__file__).parents[1] / "fixtures" / "level-format-1.toml").read_text(encoding="utf-8")
LEVEL += '[solution]\naim = { red = 3 }\nplace = [{ piece = "prism", at = [11, 1] }]\n'
SCRAPS = [*"[]{}=,.\"'#\n\\-0 é“\0\r", "[[", '"""', "nan", "1e999", "1e-320", "true", "1979-05-27", "[[fibre]]", "a.b"]
VALUES = [
    0,
    -1,
    1,
    0.5,
    2,
    1e12,
    5e-324,
    10**40,
    math.nan,
    "",
    "red",
    "M 0 0 Z",
    True,
    [],
    {},
    [0, 0],
    [[1, 1], [1, 1]],
]
ROUNDS = 150


def scrambled_text(text, rng):
    tokens = re.findall(r"\w+|.", text, re.DOTALL)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(tokens))
        tokens[at : at + rng.randint(0, 2)] = [rng.choice(rng.choice([SCRAPS, tokens, [""]]))]
    return "".join(tokens)


def slots(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from slots(value[key])


def scrambled_data(data, rng, is_kept):
    data = copy.deepcopy(data)
    for _ in range(rng.randint(1, 4)):
        every = [(holder, key) for holder, key in slots(data) if not is_kept(holder, key, data)]
        (holder, key), (donor, other) = rng.choice(every), rng.choice(every)
        if rng.random() < 0.15:
            del holder[key]
        elif rng.random() < 0.3 and isinstance(holder, dict) and isinstance(other, str):
            holder[other] = copy.deepcopy(donor[other])
        else:
            holder[key] = copy.deepcopy(rng.choice(VALUES))
    return data


def is_table_of_level(holder, key, data):
    """The writer needs these to stay tables; `scrambled_text` breaks them."""
    return holder is data or any(holder is tables for tables in data.values())


def read(text):
    try:
        level = game.parse_level(text)
    except game.LevelError as error:
        assert error.problems
        assert all(problem.line >= 1 and problem.cause for problem in error.problems)
        return
    outlines = [body.outline for body in scenery(level)] + [
        outline for shapes in local_shapes(level).values() for _, outline in shapes
    ]
    assert all(len(outline.edges) and np.isfinite(outline.edges).all() for outline in outlines)


@pytest.mark.parametrize("text", [BANK_SHOT, LEVEL], ids=["short", "long"])
def test_scrambled_text(text, seed=1, rounds=ROUNDS):
    rng = random.Random(seed)
    for _ in range(rounds):
        read(scrambled_text(text, rng))


def test_scrambled_values(seed=1, rounds=ROUNDS):
    rng, data = random.Random(seed), tomllib.loads(LEVEL)
    for _ in range(rounds):
        read(data_text(scrambled_data(data, rng, is_table_of_level)))


def test_scrambled_scenes(seed=1, rounds=ROUNDS // 3):
    rng = random.Random(seed)
    for _ in range(rounds):
        scene = EVERY_OBJECT | {"objs": rng.sample(EVERY_OBJECT["objs"], 8)}
        data = scrambled_data(scene, rng, lambda *_: False)
        for text in (json.dumps(data), scrambled_text(json.dumps(scene), rng)):
            with contextlib.suppress(game.LevelError):
                assert convert_scene(text).text.startswith("# Imported")
