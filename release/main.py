"""Where a download starts."""

import ctypes
import io
import os
import runpy
import sys
from pathlib import Path

from baseline import use_kernels


def attach_console() -> None:
    """A windowed program has no streams on Windows, even when it is started in a terminal."""
    parent_process = -1
    if (
        sys.platform == "win32"
        and not (sys.stdout and sys.stderr)
        and ctypes.windll.kernel32.AttachConsole(parent_process)
    ):
        console = open("CONOUT$", "w", encoding="utf-8")  # noqa: PTH123, SIM115
        sys.stdout, sys.stderr = sys.stdout or console, sys.stderr or console


def run_command() -> None:
    """What has no terminal to go to, as after a double click, goes into a message box if the command fails."""
    unseen = None
    if sys.stderr is None:
        unseen = sys.stderr = io.StringIO()
    try:
        runpy.run_module("game", run_name="__main__")
    except SystemExit as ending:
        if ending.code and unseen and unseen.getvalue():
            from game.app.platform import crash

            crash.show_box(unseen.getvalue()[-2000:])
        raise
    except Exception as error:
        from game.app.platform import crash

        message = crash.report(error)
        if unseen or not sys.argv[1:]:
            crash.show_box(message)
        sys.exit(1)


use_kernels(Path(__file__).parent / "kernels")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
match sys.argv[1:]:
    case ["-m", module, *arguments] if module.startswith("game."):  # The game starts its subprocesses as with Python.
        sys.argv[1:] = arguments
        runpy.run_module(module, run_name="__main__", alter_sys=True)
    case _:
        attach_console()
        run_command()
