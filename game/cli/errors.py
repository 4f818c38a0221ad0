"""Exit codes, and the errors that end a command with a message instead of a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.api.drawing import OptionError, PictureError
from game.files.problems import LevelError, printable, without_controls

CHECK_FAILED, BAD_INPUT = 1, 2


class CommandError(Exception):
    """Ends a command with this message and exit code 2."""


def bad_input_message(error: Exception) -> str | None:
    """The message for an error in the user's input. None for any other error, which is a bug."""
    from game.puzzle.rules.moves import MoveError

    if isinstance(error, LevelError):
        return str(error)
    if isinstance(error, OptionError):
        return f"beamwright: --{printable(str(error))}"
    if isinstance(error, CommandError | MoveError | PictureError):
        return "\n".join(map(without_controls, f"beamwright: {error}".split("\n")))
    if isinstance(error, OSError):
        return f"{printable(str(error.filename or 'beamwright'))}: {error.strerror or error}"
    return None


@contextmanager
def opengl_errors() -> Iterator[None]:
    """Turns missing OpenGL into a `CommandError` that says what to install."""
    from game.render.gl.context import NoOpenGLError

    try:
        yield
    except NoOpenGLError as error:
        raise CommandError(str(error)) from error
