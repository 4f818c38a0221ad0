"""Work in subprocesses, which keeps the window responsive, and the preloading of the tracer."""

import atexit
import gc
import importlib
import subprocess
import sys
import threading
from pathlib import Path

import game
from game.optics.warmup import is_compiled
from game.threads import in_background


def run_module(module: str, *arguments: str) -> str:
    """Runs one of our modules in a subprocess, to avoid the GIL.

    Returns its stdout. If it fails, raises `ChildProcessError` with the last line of its stderr.
    """
    command = [sys.executable, "-m", module, *arguments]
    package_parent = Path(game.__file__).parents[1]
    process = subprocess.Popen(
        command, cwd=package_parent, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    atexit.register(process.kill)
    stdout, stderr = process.communicate()
    atexit.unregister(process.kill)
    if process.returncode:
        raise ChildProcessError(stderr.decode(errors="replace").strip().rpartition("\n")[2] or "it was stopped")
    return stdout.decode()


class Preloader:
    """Compiles the tracer and imports `modules` while the first screen shows."""

    def __init__(self, *modules: str) -> None:
        self._modules = modules
        self._compiled = None if is_compiled() else in_background(lambda: run_module("game.optics.warmup"))
        self._window_is_up = threading.Event()
        self.loaded = in_background(self._prepare)

    @property
    def compiling(self) -> bool:
        return self._compiled is not None and not self._compiled.done()

    def load(self) -> None:
        """Starts the imports. They compete with drawing for the GIL, so call this after the first frame."""
        self._window_is_up.set()

    def _prepare(self) -> None:
        self._window_is_up.wait()
        for module in self._modules:
            importlib.import_module(module)
        from game.puzzle.model.level import Level
        from game.puzzle.simulate.result import trace
        from game.render.scene.crystal import shattered

        shattered(0)  # Caches the shard meshes, which would otherwise stall the first win.
        if self._compiled:
            self._compiled.exception()  # If it failed, the trace below compiles here, and raises the error.
        trace(Level.model_validate({"laser": [{"at": (1, 1), "angle": 0}], "wall": [{"line": ((2, 0), (2, 2))}]}))
        # A full garbage collection over the loaded modules would stall a drag for 0.1 s.
        gc.freeze()
