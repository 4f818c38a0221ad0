"""`beamwright compile`, which compiles for minutes if the cache is empty."""

import subprocess
import sys

import pytest

from game.places import LEVELS


@pytest.mark.slow
def test_it_leaves_no_form_for_a_bundled_level_to_compile():
    code = """
import game
from game.files.level.catalog import campaign, examples
from game.jit import native
from game.jit.entry import machine_code
from game.solver.boards.generate import generate_board
from game.solver.budget import Budget
from game.api.precompile import compile_all
from game.solver.solve import solve

compile_all()
native.MachineCode.get = None
with machine_code():
    generate_board(3, 3)
    for entry in [*campaign()[::5], *examples()]:
        light = game.trace(level := game.load_level(entry.path)).light
        light.normal, light.depth, light.reflections, light.distance
        solve(level, Budget(traces=5, seconds=0.2))
"""
    done = subprocess.run([sys.executable, "-c", code], cwd=LEVELS.parent, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
