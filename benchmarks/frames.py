"""Milliseconds for a frame of the real game while something is dragged, at 1280×720, beside an empty frame.

A frame is all of it: the event, the move, the trace, the bench, the interface and the flip. With no display it draws
off screen, where a flip costs nothing; `xvfb-run -s "-screen 0 1280x720x24"` gives it one.
Name levels to time only those.
"""

import math
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from unittest import mock

import numpy as np
import pygame

from game.app.application import Application
from game.app.navigation import Navigation
from game.app.platform import sdl
from game.app.platform.background import Preloader
from game.app.platform.window import Window
from game.app.play.input.picking import draggables
from game.app.play.screen import PlayScreen
from game.app.play.source import LevelSource
from game.files.level.catalog import campaign, examples, find_level
from game.files.level.reader import level_from_data, load_level
from game.geometry.shapes.outline import Point
from game.puzzle.model.level import Level
from game.puzzle.rules.moves import solution_state
from game.render.gl.resources import GL  # as the game sets it up
from game.render.quality import Quality

SIZE = 1280, 720
FRAMES, WARM_UP = 60, 6
WHITE_LIGHT = {
    "laser": [{"at": [1, 6.6], "angle": 0, "color": "white", "rays": 10_000, "width": 1}],
    "glass": [{"circle": {"center": [11, 5.2], "radius": 2}, "material": "water"}],
}


def frame(shell: Application, *events: pygame.Event) -> float:
    start = time.perf_counter()
    shell.redraw()
    shell.step(list(events), 1 / 60)
    GL.glFinish()
    return 1000 * (time.perf_counter() - start)


def wiggle(shell: Application, start: Point, button: int, outward: float = 0) -> Iterator[float]:
    """Presses, moves enough to start a drag, then circles closely: every frame differs, and the light stays in play."""
    frame(shell, pygame.Event(pygame.MOUSEBUTTONDOWN, pos=start, button=button))
    for number in range(WARM_UP + FRAMES):
        radius, angle = 3 if number else 15, outward + number * 0.7
        at = start[0] + radius * math.cos(angle), start[1] + radius * math.sin(angle)
        milliseconds = frame(shell, pygame.Event(pygame.MOUSEMOTION, pos=at))
        if number >= WARM_UP:
            yield milliseconds


def dragged(shell: Application, level: Level, tilted: bool, camera_moves: bool = False) -> list[float]:
    """From the solution, drags a placed piece if there is one, else a laser; or with `camera_moves` the bench."""
    shell.quit()
    shell.push(screen := PlayScreen(shell, LevelSource(level)))
    if level.solution:
        screen.session.jump(solution_state(level))
    view = screen.controller.view
    view.tilted = tilted
    while view.moving:
        view.update(1)
    frame(shell)
    handles = draggables(screen.session)
    if camera_moves or not handles:
        return list(wiggle(shell, (8, 360), pygame.BUTTON_RIGHT))
    item = handles[-1]
    x, y = view.camera.to_pixel(item.at)
    start = (x, y) if item.slides else item.knobs(view.camera)[0]
    return list(wiggle(shell, start, pygame.BUTTON_LEFT, math.atan2(start[1] - y, start[0] - x)))


def empty_frames(shell: Application) -> Iterator[float]:
    for _ in range(FRAMES):
        start = time.perf_counter()
        GL.glClear(GL.GL_COLOR_BUFFER_BIT)
        shell.window.flip()
        GL.glFinish()
        yield 1000 * (time.perf_counter() - start)


def row(name: str, *runs: list[float]) -> None:
    print(f"{name:34}" + "".join(f"{np.median(run):9.1f}{np.percentile(run, 99):7.1f}" for run in runs), flush=True)


def report(shell: Application, levels: dict[str, Level]) -> None:
    print(f"{GL.glGetString(GL.GL_RENDERER).decode()}, {pygame.display.get_driver()}, {shell.window.pixels}")
    print(f"{'Frame while dragging, ms':34}{'flat':>9}{'99%':>7}{'tilted':>9}{'99%':>7}")
    row("an empty frame", list(empty_frames(shell)))
    runs = {name: [dragged(shell, level, tilted) for tilted in (False, True)] for name, level in levels.items()}
    for name in sorted(runs, key=lambda name: -np.median(runs[name][0])):
        row(name, *runs[name])
    row(f"all {len(runs)} levels", *([ms for run in runs.values() for ms in run[view]] for view in (0, 1)))
    white = level_from_data(WHITE_LIGHT)
    row("10,000 rays of white light", *(dragged(shell, white, tilted) for tilted in (False, True)))
    name, first = next(iter(levels.items()))
    row(f"{name}, moving the camera", *(dragged(shell, first, tilted, True) for tilted in (False, True)))
    for quality in (Quality.LOW, Quality.MEDIUM, Quality.HIGH):
        shell.change_settings(quality=quality)
        row(f"{name}, quality {quality}", *(dragged(shell, first, tilted) for tilted in (False, True)))


def main(*names: str) -> None:
    paths = [find_level(name) for name in names] or [entry.path for entry in (*campaign(), *examples())]
    levels = {path.stem.lstrip("0123456789-"): load_level(path) for path in paths}
    headless = {"SDL_VIDEODRIVER": "offscreen"} if sys.platform == "linux" and "DISPLAY" not in os.environ else {}
    quiet = {"SDL_AUDIODRIVER": "dummy", "LIBGL_ALWAYS_SOFTWARE": "1", "vblank_mode": "0", **headless}
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, quiet, BEAMWRIGHT_HOME=home):
        # The window would shrink to fit a smaller desktop, such as the off-screen one.
        with mock.patch.object(sdl, "usable_bounds", return_value=pygame.Rect((0, 0), SIZE)):
            shell = Application(Window(), preloader := Preloader(), Navigation)
        preloader.load()
        preloader.loaded.result()
        shell.change_settings(snap=False)
        try:
            report(shell, levels)
        finally:
            pygame.quit()


if __name__ == "__main__":
    main(*sys.argv[1:])
