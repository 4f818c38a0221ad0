"""What is past a limit is refused by name, in a process that could not hold it."""

import subprocess
import sys
import tomllib

import pytest
from pydantic import ValidationError

import game
from game.puzzle.model.fields import ENOUGH_ERRORS

_LOAD_EACH = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
import game
for path in sys.argv[1:]:
    try:
        game.load_level(path)
        print("loaded")
    except game.LevelError as error:
        print(error.problems[0].cause, error.problems[0].suggestion)
"""
GASKET = "[[wall]]\ngasket = {{ triangle = [[0, 0], [1, 0], [0, 1]], depth = {} }}\n"
LASER = "[[laser]]\nat = [1, 1]\nrays = {}\n"
TOO_MUCH = [
    ("#" * 9_000_000, "8 MB"),
    (GASKET.format(40), "200,000 edges"),
    (GASKET.format(10) * 2000, "200,000 edges"),
    (GASKET.format(10) + "copies = { count = 200000, step = [1, 0] }", "200,000 edges"),
    ("[[glass]]\nregular = { sides = 200000, radius = 1 }\n" * 2000, "200,000 edges"),
    (f"[[wall]]\npath = 'M0 0{'c1 5 6-4 4 2' * 4000}'\n" * 100, "200,000 edges"),
    (f"wall = [{'{},' * 200_001}]", "200,000 edges"),
    (f"[solution]\nplace = [{'1,' * 200_001}]", "200,000"),
    (f"[[wall]]\npath = 'M0 0{'l1 1' * 500_000}'", "200,000 edges"),
    (LASER.format(2_000_000_000), "1,000,000"),
    (LASER.format(600_000) * 2, "1,000,000 rays"),
    ("size = [1e-101, 1]", "1e-100"),
    ("max_bounces = 10_000_001", "10,000,000"),
    ("[[wall]]\nline = [[0, 0], [2e12, 0]]", "1e+12"),
    ("[[wall]]\npath = 'M 0 0 H 2e12'", "1e+12"),
    ("[[wall]]\ncircle = { radius = 1 }\ncopies = { count = 9, step = [1e12, 0] }", "1e+12"),
    ("x = " + "[" * 100_000, "nested too deeply"),
    ("a" + ".a" * 1_000_000 + " = 1", "nested too deeply"),
    ("a" + ".a" * 5000 + " = 1", "nested too deeply"),
    ("[[detector]]\nline = [[0, 0], [1, 1]]\nbins = 100000\n" * 101, "10,000,000 bins"),
    ("par = " + "9" * 100_000, "too long"),
]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
def test_limits_are_named_under_a_cap_of_2_gb(tmp_path):
    paths = [tmp_path / f"{number}.toml" for number in range(len(TOO_MUCH))]
    for path, (text, _) in zip(paths, TOO_MUCH, strict=True):
        path.write_text(text)
    done = subprocess.run([sys.executable, "-c", _LOAD_EACH, *paths], capture_output=True, text=True, check=True)
    for message, (_, limit) in zip(done.stdout.splitlines(), TOO_MUCH, strict=True):
        assert limit in message


@pytest.mark.parametrize(
    ("good", "bad", "line"),
    [
        ("", "".join(f"key{n} = 1\n" for n in range(5000)), 1),
        ("[[wall]]\nline = [[0, 0], [1, 1]]\n", "".join(f"key{n} = 1\n" for n in range(5000)), 3),
        ("[[gem]]\nat = [1, 1]\n" * 1500, "[[gem]]\nat = true\n" * 5000, 3002),
    ],
    ids=["level", "part", "parts"],
)
def test_a_flood_of_errors_is_not_gathered_whole(good, bad, line):
    with pytest.raises(ValidationError) as invalid:
        game.Level.model_validate(tomllib.loads(good + bad))
    assert invalid.value.error_count() <= 2 * ENOUGH_ERRORS
    with pytest.raises(game.LevelError) as error:
        game.parse_level(good + bad)
    assert (len(error.value.problems), error.value.problems[0].line) == (100, line)


def test_errors_far_apart_in_a_long_file_are_all_found_on_their_lines():
    gems = f"[[gem]]\nat = [1, 1]  # {'-' * 300}\n" * 1500
    with pytest.raises(game.LevelError) as error:
        game.parse_level(f"{gems}oops = 1\n{gems}[[gem]]\n{gems}radius = -1")
    assert [problem.line for problem in error.value.problems] == [3001, 6002, 9003]


def test_a_level_at_the_limits_loads():
    edges = "[[wall]]\nregular = { sides = 200000, radius = 1e12 }"
    assert game.parse_level("max_bounces = 1e7\n" + LASER.format(1_000_000) + edges).wall[0].edge_count == 200_000
