"""What `beamwright solve --plot` draws."""

import math
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TextIO

from game.api.drawing import write_picture
from game.files.problems import printable
from game.puzzle.model.level import Level
from game.puzzle.model.state import AT_REST, State
from game.puzzle.simulate.light import trace_light
from game.puzzle.simulate.result import simulate
from game.render.picture import Picture
from game.solver.solve import Report, windows_by_aim
from game.solver.windows import Window, widest_first

_TICK = 45
_LEAST_SECONDS = 0.5
_PICTURE_SIZE = 1280, 720
_MOST_FANS, _RAYS_A_FAN = 40, 64


def plot_aims(level: Level, report: Report, picture: Path | None, stream: TextIO, seconds: float) -> None:
    windows = windows_by_aim(level, report, max(seconds, _LEAST_SECONDS))
    if picture:
        write_picture(picture, _fan_picture(level, report.solution or State(), windows), _PICTURE_SIZE)
    if not windows:
        print("\nThere is no winning aim to plot.", file=stream)
        return
    columns = max(_TICK, shutil.get_terminal_size().columns - 8) // 8 * 8
    for name, found in windows.items():
        print(f"\n{printable(name)}\n{strip(found, columns)}\n{_axis(columns)}", file=stream)
    print("# all wins   + some wins   | one aim wins   . nothing wins", file=stream)


def _fan_picture(level: Level, solution: State, windows: Mapping[str, Sequence[Window]]) -> Picture:
    """The solution, with each one-ray laser shining through its widest windows all at once.

    The switches are as in the last step of the solution's own run: the fans do not set them.
    """
    on = simulate(level, solution).run.steps[-1] if level.switch else AT_REST
    lasers = []
    for laser in level.laser:
        widest = widest_first(windows.get(laser.id, ()))[:_MOST_FANS]
        fans = [
            {"id": f"{laser.id} {low}", "angle": (low + high) / 2, "aim": None, "spread": high - low}
            | {"rays": _RAYS_A_FAN if high > low else 1}
            for low, high in widest
        ]
        is_fanned = (
            fans and laser.rays == 1 and not (laser.move and laser.move.angle is not None and laser.is_moved(on))
        )
        lasers += [laser.model_copy(update=fan) for fan in fans] if is_fanned else [laser]
    fanned = level.model_copy(update={"laser": tuple(lasers)})
    return Picture.of(fanned, solution, trace_light(fanned, solution, on=on), on)


def strip(windows: Sequence[Window], columns: int) -> str:
    """The winning aims over 0° to 360°, as a row of characters."""
    cells = ["."] * columns
    for low, high in sorted(windows, key=lambda window: window[1] - window[0]):
        first, last = low * columns / 360, high * columns / 360
        for cell in range(min(math.floor(first), columns - 1), max(math.ceil(last), min(int(first) + 1, columns))):
            cells[cell] = "|" if low == high else "#" if first <= cell and cell + 1 <= last else "+"
    return "".join(cells)


def _axis(columns: int) -> str:
    return "".join(str(degrees).ljust(columns * _TICK // 360) for degrees in range(0, 360, _TICK)) + "360°"
