"""A released daily, endless round or seed keeps giving the very same level."""

import hashlib
from pathlib import Path

import pytest

from game.files.level.writer import level_text
from game.solver.generator.generate import generate
from game.solver.generator.series import from_id, level_of

LINES = (Path(__file__).parents[2] / "fixtures" / "generated-levels-1.txt").read_text().splitlines()
SHA256 = dict(line.split() for line in LINES)
QUICK = {
    *("daily-2026-11-03", "daily-2026-11-04", "daily-2026-11-07", "daily-2026-11-11"),
    *("endless-17-0", "endless-17-3", "endless-17-12", "endless-17-15"),
    *("seed-35-1", "seed-42-2", "seed-77-2", "seed-84-3"),
}


@pytest.mark.parametrize(
    "name", [name if name in QUICK else pytest.param(name, marks=pytest.mark.slow) for name in SHA256]
)
def test_the_level_is_as_released(name):
    puzzle = from_id(name)
    level = level_of(puzzle) if puzzle else generate(*map(int, name.split("-")[1:]))
    assert hashlib.sha256(level_text(level).encode()).hexdigest() == SHA256[name]
