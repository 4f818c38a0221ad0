"""An entry point of a kernel, and the choice between its source and its machine code."""

import functools
import math
import os
import sys
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any

from game.jit import waiting
from game.jit.interpreter import interpret
from game.jit.marks import Function
from game.jit.memory import Memory, TooLongError

if TYPE_CHECKING:
    from game.jit.native import MachineCode

# Work is counted in reads of arrays. A leg takes about 130, and each is one or two microseconds in the interpreter.
WORTH_LOADING = 60_000
"""After this much in all, numba is imported. After half of it in one entry point, a worker compiles that."""
WORTH_WAITING = 600_000
"""One call that is longer than this waits for the compiler."""
_WORTH_WAITING_IN_A_WINDOW = 80_000
_SECONDS_BETWEEN_LOOKS = 0.25
# What Python refuses and machine code does not, such as NaN as an integer, is left to machine code.
_GIVING_UP = TooLongError, ArithmeticError, ValueError, IndexError

_is_demanded = ContextVar("machine code is demanded", default=False)


@contextmanager
def machine_code() -> Iterator[None]:
    """Within it, this thread's calls load or compile their kernels, however small they are."""
    token = _is_demanded.set(True)
    try:
        yield
    finally:
        _is_demanded.reset(token)


def load_numba() -> None:
    """For a thread in the background. Meanwhile the others interpret, and do not queue behind the import."""
    Entry.is_loading = True
    try:
        from game.jit import forms, native  # noqa: F401

        native.prepare()
    finally:
        Entry.is_loading = False


@functools.cache
def chosen_way() -> str:
    """`BEAMWRIGHT_KERNEL`: "interpreted", "compiled", or "" for whichever is sooner."""
    way = os.environ.get("BEAMWRIGHT_KERNEL", "").strip().lower()
    if way not in ("", "interpreted", "compiled"):
        warnings.warn(f"BEAMWRIGHT_KERNEL must be interpreted or compiled, so {way!r} is ignored", stacklevel=1)
        way = ""
    return "interpreted" if os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0") else way


class Entry:
    all_reads, is_loading = 0.0, False

    def __init__(self, function: Function) -> None:
        functools.update_wrapper(self, function)
        self.kernel_function, self._call = function, self._without_code
        self._reads, self._next_look = 0.0, 0.0

    def __call__(self, *arguments: Any) -> Any:
        return self._call(*arguments)

    @functools.cached_property
    def code(self) -> "MachineCode":
        from game.jit.native import MachineCode

        code = MachineCode(self.kernel_function, self._without_code)
        self._call = code.call
        return code

    @property
    def _numba_type_(self) -> Any:
        """By this numba knows it where another entry point calls it."""
        return self.code.call._numba_type_

    def _without_code(self, *arguments: Any) -> Any:
        """A call for whose types no machine code is loaded."""
        if chosen_way() == "interpreted":
            return interpret(self.kernel_function, arguments, Memory(math.inf))
        may_interpret = not (chosen_way() or _is_demanded.get())
        patience = _WORTH_WAITING_IN_A_WINDOW if waiting.has_window() else WORTH_WAITING
        if may_interpret and (Entry.is_loading or "game.jit.native" not in sys.modules):
            with suppress(*_GIVING_UP):
                return self._interpret(arguments, patience if waiting.has_window() else WORTH_LOADING - Entry.all_reads)

        from game.jit.forms import form_of

        is_missing = time.monotonic() < self._next_look
        if may_interpret and not is_missing:
            form = form_of(self.kernel_function, self.code, arguments)
            if is_missing := not form.is_cached:
                self._next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
                if self._reads >= WORTH_LOADING / 2 and not form.order():
                    may_interpret = self._reads < WORTH_WAITING  # No worker can do it, so a long loop has to wait.
        if may_interpret and is_missing:
            with suppress(*_GIVING_UP):
                return self._interpret(arguments, patience)
        return form_of(self.kernel_function, self.code, arguments).get()(*arguments)

    def _interpret(self, arguments: tuple[Any, ...], reads: float) -> Any:
        memory = Memory(reads)
        try:
            return interpret(self.kernel_function, arguments, memory)
        finally:
            spent = reads - memory.reads_left + 100  # Setting a call up is work too.
            self._reads += spent
            Entry.all_reads += spent
