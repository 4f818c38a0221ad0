"""Getting the machine code of an entry point for one signature: from the cache, a worker, or the compiler here."""

import functools
import pickle
import time
import warnings
from concurrent.futures import Future
from subprocess import Popen
from typing import Any

from numba.core.errors import NumbaExperimentalFeatureWarning

from game.jit import waiting, worker
from game.jit.marks import Function
from game.jit.native import MachineCode, Signature
from game.kernel_cache import has_entry, remove_unused
from game.threads import in_background

_POLL_SECONDS = 0.1


class Form:
    def __init__(self, function: Function, code: MachineCode, signature: Signature) -> None:
        self._function, self._code, self._signature = function, code, signature
        self._name = code.entry_name(signature)
        self._worker: Popen[bytes] | None = None
        self._cannot_order = False

    @property
    def is_cached(self) -> bool:
        return has_entry(self._name)

    def order(self) -> bool:
        """Has another process compile it, unless one is at it. Returns False if none can."""
        if self._worker and self._worker.poll() is None:
            return True
        self._cannot_order |= bool(self._worker and self._worker.returncode != worker.TAKEN)
        if not (self._cannot_order or worker.is_taken(self._name)):
            order = pickle.dumps((self._function.__module__, self._function.__name__, self._signature))
            self._worker = worker.start("game.jit.worker", self._name, str(len(order)), order=order)
            self._cannot_order = self._worker is None
        return not self._cannot_order

    def get(self) -> Function:
        """Waits for it if need be, and says so."""
        if not self.is_cached and waiting.has_window():
            waiting.wait_in_window(self._job)
        elif not self.is_cached:
            with waiting.notice():
                return self.compile_here()
        return self._code.get(self._signature)

    def compile_here(self) -> Function:
        with worker.turn(self._name):
            remove_unused()
            return self._compile()

    def _compile(self) -> Function:
        # Numba warns that a full row could pass for a plain one, though it then takes the exact match.
        with warnings.catch_warnings(action="ignore", category=NumbaExperimentalFeatureWarning):
            return self._code.get(self._signature)

    @functools.cached_property
    def _job(self) -> Future[Function]:
        """Compiling in this process would take the interpreter from the window, so it is the last resort."""

        def get() -> Function:
            while not self.is_cached and self.order():
                time.sleep(_POLL_SECONDS)
            return self._compile()

        return in_background(get)


_form = functools.cache(Form)


def form_of(function: Function, code: MachineCode, arguments: tuple[Any, ...]) -> Form:
    return _form(function, code, code.signature(arguments))
