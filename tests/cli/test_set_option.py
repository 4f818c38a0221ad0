import json

import pytest

from tests.support.command import beamwright

LEVEL = """
let = { y = { value = 2, range = [1, 8] }, r = 0.3 }
laser = [{ id = "laser", at = [1, 4], turn = false }]
target = [{ at = [9, "y"], radius = "r" }]
solution = {}
"""


@pytest.fixture
def level(tmp_path):
    (path := tmp_path / "level.toml").write_text(LEVEL)
    return path


def test_each_command_sees_the_value(level):
    for values, wins in (([], False), (["--set", "y=2^2"], True), (["--set", "y = 5", "--set", "r=1.5"], True)):
        assert json.loads(beamwright("trace", level, "--json", *values).out)["solved"] is wins
        assert beamwright("check", level, *values).code == (0 if wins else 1)
    assert json.loads(beamwright("solve", level, "--json", "--set", "y=4").out)["solvable"]
    pictures = set()
    for y in (2, 6):
        beamwright("render", level, "-o", picture := level.with_suffix(".svg"), "--set", f"y={y}")
        pictures.add(picture.read_text())
    assert len(pictures) == 2


@pytest.mark.parametrize("command", ["trace", "play"])
@pytest.mark.parametrize(
    ("option", "words"),
    [("y", "like focal=2.5"), ("y=1,5", "`,` is not expected"), ("y=9", "1 to 8"), ("Y=3", "did you mean `y`")],
)
def test_a_bad_value_is_bad_input(level, command, option, words):
    run = beamwright(command, level, "--set", option)
    assert run.code == 2
    assert words in run.err
