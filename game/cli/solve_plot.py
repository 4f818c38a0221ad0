"""What `beamwright solve --plot` draws."""

import math
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

from game.files.problems import printable
from game.puzzle.level import Level
from game.solver.solve import Report, windows_by_aim
from game.solver.windows import Window

_TICK = 45


def plot_aims(level: Level, report: Report, picture: Path | None, stream: TextIO) -> None:
    windows = windows_by_aim(level, report)
    if not windows:
        print("\nThere is no winning aim to plot.", file=stream)
        return
    columns = max(_TICK, shutil.get_terminal_size().columns - 8) // 8 * 8
    for name, found in windows.items():
        print(f"\n{printable(name)}\n{strip(found, columns)}\n{_axis(columns)}", file=stream)
    print("# all wins   + some wins   | one aim wins   . nothing wins", file=stream)


def strip(windows: Sequence[Window], columns: int) -> str:
    """The full turn, a character for each equal part of it."""
    cells = ["."] * columns
    for low, high in sorted(windows, key=lambda window: window[1] - window[0]):
        first, last = low * columns / 360, high * columns / 360
        for cell in range(min(math.floor(first), columns - 1), max(math.ceil(last), min(int(first) + 1, columns))):
            cells[cell] = "|" if low == high else "#" if first <= cell and cell + 1 <= last else "+"
    return "".join(cells)


def _axis(columns: int) -> str:
    return "".join(f"{degrees}°".ljust(columns * _TICK // 360) for degrees in range(0, 360, _TICK)) + "360°"
