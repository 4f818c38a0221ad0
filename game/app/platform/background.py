"""Work in subprocesses, which keeps the window responsive, and the preloading of the tracer."""

import atexit
import gc
import importlib
import subprocess
import sys
import threading
from pathlib import Path

import game
from game.jit import waiting
from game.jit.entry import chosen_way, load_numba
from game.threads import in_background

# Few, so that no frame pauses for long.
_OBJECTS_BETWEEN_COLLECTIONS = 2000
# On a first start the driver is compiling shaders, which should not have to share the processor.
_FIRST_FRAMES, _LONGEST_FRAME_SECONDS = 3, 10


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
    """Imports `modules` and the tracer while the first screen shows. Then it has all missing kernels compiled."""

    def __init__(self, *modules: str) -> None:
        self._modules = modules
        self._drawn = threading.Event()
        self.loaded = in_background(self._prepare)

    def load(self) -> None:
        """Starts the imports. They compete with drawing for the GIL, so call this after each frame."""
        self._drawn.set()

    def _prepare(self) -> None:
        self._drawn.wait()
        for module in self._modules:
            importlib.import_module(module)
        from game.kernel_cache import is_complete
        from game.puzzle.model.level import Level
        from game.puzzle.simulate.result import trace
        from game.render.scene.crystal import shattered

        shattered(0)  # Caches the shard meshes, which would otherwise stall the first win.
        if is_complete() or not waiting.has_window():
            load_numba()
        elif chosen_way() != "interpreted":
            in_background(self._start_compiling)
        trace(Level.model_validate({"laser": [{"at": (1, 1), "angle": 0}], "wall": [{"line": ((2, 0), (2, 2))}]}))
        # A full garbage collection over the loaded modules would stall a drag for 0.1 s.
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)

    def _start_compiling(self) -> None:
        from game.jit import worker

        self.loaded.exception()
        for _ in range(_FIRST_FRAMES):
            self._drawn.clear()
            if not self._drawn.wait(_LONGEST_FRAME_SECONDS):
                break
        worker.start("game.api.precompile")
        load_numba()
        gc.freeze()
