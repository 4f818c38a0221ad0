"""Compiles and imports the tracer in the background while the first screen shows."""

import gc
import importlib
import threading

from game.app.platform.background import in_background, run_module
from game.optics.warmup import is_compiled


class Preloader:
    def __init__(self) -> None:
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
        for module in "game.app.play.screen", "game.render.renderer":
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
