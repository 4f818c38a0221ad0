"""Machine code, by numba. Importing this module takes longer than interpreting a small trace."""

import functools
import hashlib
import inspect
import pickle
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numba
from numba.core import caching, cgutils, codegen, compiler, serialize, types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.datamodel import models
from numba.core.registry import cpu_target
from numba.extending import lower_builtin, type_callable
from numba.np.arrayobj import populate_array

from game.jit import native_lanes  # noqa: F401
from game.jit.marks import INNER, LOCAL_FLOATS, Function, local_floats
from game.kernel_cache import read_entry, write_entry

Signature = tuple[Any, ...]

# Compiled code allocates nothing, so it can do without reference counts, over which threads would contend.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_inner: dict[Function, Any] = {}
"""Numba holds these only weakly."""


class MachineCode:
    """The forms of one entry point, one for each signature. `call` hands one that is not loaded to `otherwise`."""

    def __init__(self, function: Function, otherwise: Function) -> None:
        self.call = numba.njit(nogil=True, **_OPTIONS)(function)
        self._cache = self.call._cache = _CheckedCache(function)
        self.call._compile_for_args = lambda *_: otherwise

    def signature(self, arguments: tuple[Any, ...]) -> Signature:
        return tuple(map(self.call.typeof_pyval, arguments))

    def entry_name(self, signature: Signature) -> str:
        return self._cache.entry_name(signature)

    def get(self, signature: Signature) -> Function:
        """Loads the form from the cache, or compiles it and keeps it there."""
        with global_compiler_lock:
            for function in INNER.keys() - _inner.keys():
                _register(function)
            code: Function = self.call.compile(signature)
            return code


def prepare() -> None:
    """Does what would otherwise hold up the first form that is loaded."""
    with global_compiler_lock:
        cpu_target.target_context.refresh()


class _CheckedCache(caching.NullCache):  # type: ignore[misc]
    """In place of numba's cache, which has no checksum, must be writable, and depends on where the source lies."""

    def __init__(self, function: Function) -> None:
        self._name, self._sources = function.__name__, _sources_in(Path(inspect.getfile(function)).parent)

    def entry_name(self, signature: Signature) -> str:
        processor = cpu_target.target_context.codegen().magic_tuple()
        key = self._sources + repr((tuple(signature), processor)).encode()
        return f"{self._name}-{hashlib.sha256(key).hexdigest()[:16]}"

    def load_overload(self, signature: Signature, context: Any) -> Any:
        context.refresh()
        data = read_entry(self.entry_name(signature))
        return data and compiler.CompileResult._rebuild(context, *pickle.loads(data))

    def save_overload(self, signature: Signature, result: Any) -> None:
        write_entry(self.entry_name(signature), serialize.dumps(result._reduce()))

    def enable(self) -> None:
        pass


@functools.cache
def _sources_in(folder: Path) -> bytes:
    """An entry's callees may be in the files beside it, and not every such folder is part of the cache's name."""
    return hashlib.sha256(b"".join(map(Path.read_bytes, sorted(folder.glob("*.py"))))).digest()


def _register(function: Function) -> None:
    """Not by `register_jitable`, which compiles a function again for each set of options among its callers."""
    options = {"forceinline": INNER[function], "no_cpython_wrapper": True, **_OPTIONS}
    _inner[function] = numba.njit(pipeline_class=_InnerCompiler, **options)(function)
    cpu_target.typing_context.insert_global(function, _InnerType(_inner[function]))


class _InnerType(types.Dispatcher):  # type: ignore[misc]
    def get_call_type(self, context: Any, arguments: Signature, keywords: Any) -> Any:
        """Numba would compile the function again for each constant that it is given."""
        return super().get_call_type(context, tuple(map(types.unliteral, arguments)), keywords)


models.register_default(_InnerType)(models.OpaqueModel)


class _LinkedLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """An inner function only ever runs as part of an entry point, and is optimised and made machine code there.

    Numba would do both for each function, together with all that it calls, and so again at every depth.
    """

    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0


class _InnerCompiler(compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Function) -> Any:
        self.state.library = _LinkedLibrary(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


@type_callable(local_floats)  # type: ignore[untyped-decorator]
def _type_of_local_floats(context: Any) -> Any:
    return lambda: types.float64[::1]


@lower_builtin(local_floats)  # type: ignore[untyped-decorator]
def _local_floats_in_frame(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.return_type)(context, builder)
    size, stride = (context.get_constant(types.intp, each) for each in (LOCAL_FLOATS, 8))
    data = cgutils.alloca_once(builder, context.get_data_type(types.float64), LOCAL_FLOATS)
    populate_array(array, data, [size], [stride], stride, None)
    return array._getvalue()
