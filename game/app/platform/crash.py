"""What the player is told, and what is logged, when the game cannot start or cannot go on."""

import datetime
import faulthandler
import os
import platform
import sys
import tempfile
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from game.files.disk import encodable
from game.places import user_home
from game.version import VERSION

_FAULT_FILE = "fault.txt"
_KEPT_LOGS = 20
_has_shown_box = False


def show_box(text: str) -> None:
    """Only a download shows one, since it is started with no terminal in sight, and only for its first failure."""
    global _has_shown_box
    if getattr(sys, "frozen", False) and not _has_shown_box:
        _has_shown_box = True
        with suppress(ImportError, RuntimeError):  # There may be no desktop.
            import pygame

            pygame.display.message_box("Beamwright", encodable(text), "error")


def report(error: BaseException) -> str:
    """Prints and logs a bug's traceback. Returns the message for the player, which it has also printed."""
    details = "".join(traceback.format_exception(error))
    log = _write_log(details)
    place = f"The details are in this file:\n{log}" if log else details.splitlines()[-1]
    message = f"Beamwright has stopped because of an error. Your progress is kept.\n{place}"
    print(details, message, sep="\n", file=sys.stderr)
    return message


@contextmanager
def logging_faults() -> Iterator[str | None]:
    """A fault in machine code, such as a driver's, leaves no time for a message. It yields one for the last run's."""
    path, message = user_home() / "logs" / _FAULT_FILE, None
    with ExitStack() as cleanup:
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            file = cleanup.enter_context(path.open("a+", encoding="utf-8", errors="replace"))
            file.seek(0)
            if (details := file.read()) and (log := _write_log(details)):
                message = f"The game crashed last time. The details are in {log}"
                file.truncate(0)
            if not faulthandler.is_enabled():
                faulthandler.enable(file)
                cleanup.callback(file.truncate, 0)  # Windows also reports faults that were handled.
                cleanup.callback(faulthandler.disable)
        yield message


def _write_log(details: str) -> Path | None:
    """Beside the saves, or else in the temporary folder."""
    name = f"beamwright-crash-{datetime.datetime.now():%Y%m%d-%H%M%S}-{os.getpid()}.txt"
    heading = f"Beamwright {VERSION}, Python {platform.python_version()}, {platform.platform()}"
    for folder in (user_home() / "logs", None):
        with suppress(OSError):
            log = (folder or Path(tempfile.gettempdir())) / name
            log.parent.mkdir(parents=True, exist_ok=True)
            with log.open("x", encoding="utf-8", errors="backslashreplace") as file:
                file.write(f"{heading}\nArguments: {sys.argv[1:]}\n\n{details}")
            for old in sorted(folder.glob("beamwright-crash-*.txt"))[:-_KEPT_LOGS] if folder else ():
                old.unlink()
            return log
    return None
