"""Gets the tracer ready while the window is already alive."""

import importlib
import threading
from contextlib import suppress

from game.app.background import in_background, run_module
from game.optics.warmup import is_compiled


class Engine:
    def __init__(self) -> None:
        self.compiling = not is_compiled()
        self._window_is_up = threading.Event()
        self.loaded = in_background(self._prepare)

    def load(self) -> None:
        """Importing takes turns with drawing, so it waits for this call. Compiling does not."""
        self._window_is_up.set()

    def _prepare(self) -> None:
        if self.compiling:
            with suppress(ChildProcessError):  # The first trace then compiles here, and raises what went wrong.
                run_module("game.optics.warmup")
            self.compiling = False
        self._window_is_up.wait()
        from game.puzzle.level import Level
        from game.puzzle.result import trace

        trace(Level.model_validate({"laser": [{"at": (1, 1), "angle": 0}], "wall": [{"line": ((2, 0), (2, 2))}]}))
        importlib.import_module("game.app.play.screen")
