"""The tracer in a process of its own."""

import subprocess
import sys

import pytest

from game.places import LEVELS


def python(code):
    done = subprocess.run([sys.executable, "-c", code], cwd=LEVELS.parent, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_tracing_imports_no_window_and_all_plain_levels_share_one_form():
    assert python("""
import sys
import game
from game.jit.entry import machine_code
from game.optics.kernel import receivers, trace

with machine_code():
    for level in (game.parse_level("", "empty"), game.load_level("levels/examples/every-part.toml")):
        light = game.trace(level).light
        light.normal, light.depth, light.reflections, light.distance
entries = trace.trace_rays, receivers.add_readings, receivers.find_normals, receivers.sum_along_paths
print(*{len(entry.code.call.signatures) for entry in entries}, *{"pygame", "OpenGL"} & set(sys.modules))
""") == ["1"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs an enforced limit on address space")
def test_ten_million_legs_stop_within_two_gigabytes():
    assert python("""
import resource
resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
import os
os.environ.update(BEAMWRIGHT_THREADS="2", OPENBLAS_NUM_THREADS="2")  # each thread reserves address space
import game

result = game.trace(game.Level.model_validate({
    "laser": [{"at": [2, 2], "angle": 20, "spread": 10, "rays": 1_000_000, "color": "white"}],
    "mirror": [{"polygon": [[1, 1], [15, 1], [15, 8], [1, 8]]}],
    "target": [{"at": [0.5, 0.5]}],
}))
print(result.truncated, len(result.segments), round(result.energy["cut"], 6))
""") == ["True", "10000000", "1.0"]
