"""When a kernel is interpreted, compiled in the background, or waited for. Each test is a run with an empty cache."""

import os
import subprocess
import sys

import pytest

from game.places import LEVELS

PRELUDE = "import sys, time\nfrom tests.jit.counting import counted, is_machine_code\n"


@pytest.fixture
def python(tmp_path):
    def run(code, **variables):
        env = os.environ | {"BEAMWRIGHT_CACHE": str(tmp_path), "BEAMWRIGHT_KERNEL": "", **variables}
        command = [sys.executable, "-c", PRELUDE + code]
        done = subprocess.run(command, cwd=LEVELS.parent, env=env, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stderr
        return done

    return run


def test_a_small_trace_needs_no_numba_and_says_nothing(python, tmp_path):
    done = python("""
from game.cli import app
app(["trace", "bank-shot", "--solution"], standalone_mode=False)
assert "numba" not in sys.modules
""")
    assert done.stdout.startswith("Bank shot: solved")
    assert (done.stderr, list(tmp_path.iterdir())) == ("", [])


def test_a_loop_of_small_calls_turns_to_machine_code_without_waiting(python):
    done = python("""
from game.jit import waiting
waiting.notice = None
while not is_machine_code():
    counted(5000)
    time.sleep(0.02)
counted(10**8)
from tests.jit.counting import count
assert not count.code.call.stats.cache_misses
""")
    assert done.stderr == ""


@pytest.mark.slow
def test_a_loop_compiles_for_itself_where_no_worker_can_start(python):
    python("sys.executable = ''\nwhile not is_machine_code():\n    counted(50_000)")


@pytest.mark.slow
def test_a_heavy_call_waits_and_says_so(python):
    """No worker can start, since one might finish while the call is still being interpreted."""
    done = python("from game.jit import waiting\nwaiting._QUIET_SECONDS, sys.executable = 0, ''\ncounted(10**8)")
    assert done.stderr.startswith("Compiling the tracer")
    assert done.stderr.endswith(" s\n")


def test_a_window_draws_while_it_waits_or_is_told_what_to_wait_for(python):
    python("""
from game.jit import entry, waiting
from game.optics.tracer import thread_pool
entry._WORTH_WAITING_IN_A_WINDOW, frames = 100, []
waiting.use_window(lambda: frames.append(1))
try:
    with waiting.without_waiting():
        counted(10**8)
except waiting.NotCompiledError as error:
    job = error.job
assert not frames
waiting.result_of(thread_pool(1).submit(counted, 10**8))
assert frames and job.done()
""")


@pytest.mark.slow
def test_closing_the_window_ends_a_helper_threads_wait(python):
    python("""
from game.jit import forms, waiting
from game.optics.tracer import thread_pool
forms.Form.order = lambda form: True
waiting.use_window(lambda: waiting.use_window(None))
try:
    waiting.result_of(thread_pool(1).submit(counted, 10**8))
except waiting.NotCompiledError:
    sys.exit(0)
sys.exit(1)
""")


def test_the_switch_keeps_even_a_demand_in_the_interpreter(python):
    code = """
from game.jit.entry import machine_code
with machine_code():
    counted(70_000)
assert "numba" not in sys.modules
"""
    python(code, BEAMWRIGHT_KERNEL="interpreted")


def test_a_worker_ends_with_its_parent_however_that_ends():
    """They share a pipe, which closes only when both have ended."""
    child = "from game.jit.worker import serve; import time; serve(); time.sleep(600)"
    parent = (
        f"import os, subprocess as s, sys; p = s.Popen([sys.executable, '-c', {child!r}], stdin=s.PIPE); os._exit(0)"
    )
    done = subprocess.run([sys.executable, "-c", parent], cwd=LEVELS.parent, capture_output=True, timeout=60)
    assert done.stderr == b""
