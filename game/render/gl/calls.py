"""The OpenGL functions that every frame calls, bound straight to the driver: `calls.glViewport(0, 0, 4, 3)`.

PyOpenGL takes 2 to 30 µs over a call and gives up the GIL each time. These take a fraction of one, and keep it.
They convert nothing, so an array is passed as its address or as bytes. Use PyOpenGL for everything that is rare.
"""

import ctypes
import os
import sys
from typing import Any

import pygame

SDL = ctypes.CDLL("SDL2" if sys.platform == "win32" else pygame.base.__file__)
SDL.SDL_GL_GetProcAddress.restype = ctypes.c_void_p

_TYPES = {"i": ctypes.c_int, "f": ctypes.c_float, "n": ctypes.c_ssize_t, "p": ctypes.c_void_p}
# A function that is not listed must take only integers and return nothing.
_SIGNATURES = {
    "glBufferData": "inpi",
    "glClearColor": "ffff",
    "glDrawElements": "iiip",
    "glDrawElementsInstanced": "iiipi",
    "glGetIntegerv": "ip",
    "glUniform1f": "if",
    "glUniform2f": "iff",
    "glUniform3f": "ifff",
    "glUniform4f": "iffff",
    "glUniform4fv": "iip",
    "glUniformMatrix4fv": "iiip",
}


def forget_functions() -> None:
    """Call before a new context is made: its driver may be another."""
    for name in [name for name in globals() if name.startswith("gl")]:
        del globals()[name]


def __getattr__(name: str) -> Any:
    if not name.startswith("gl"):
        raise AttributeError(name)
    function = _bound(name, None)
    function.argtypes = [_TYPES[code] for code in _SIGNATURES[name]] if name in _SIGNATURES else None
    if os.environ.get("PYOPENGL_ERROR_CHECKING") == "1":
        get_error = _bound("glGetError", ctypes.c_uint)

        def check(_result: None, _function: object, arguments: tuple[object, ...]) -> None:
            if error := get_error():
                raise RuntimeError(f"OpenGL error {error:#x} in {name}{arguments}")

        function.errcheck = check
    globals()[name] = function
    return function


def _bound(name: str, result: Any) -> Any:
    if not (address := SDL.SDL_GL_GetProcAddress(name.encode())):
        raise AttributeError(f"this OpenGL has no {name}")
    return ctypes.PYFUNCTYPE(result)(address)
