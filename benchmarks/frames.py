"""Milliseconds for a frame of the real game while something is dragged, at 1280×720, beside an empty frame.

A frame is all of it: the event, the move, the trace, the bench, the interface and the flip. With no display it draws
off screen, where a flip costs nothing; `xvfb-run -s "-screen 0 1280x720x24"` gives it one.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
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
SAMPLE = "bank-shot", "periscope", "marbles", "party-line", "newtons-prism", "caustic"
"""From one ray to dense and white light. The first release has all of them."""
_HEADING = f"{'Frame while dragging, ms':34}{'flat':>9}{'99%':>7}{'tilted':>9}{'99%':>7}"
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
    handles = [each for each in draggables(screen.session) if each.slides or each.knobs(view.camera)]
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


class Case(NamedTuple):
    level: str
    """Empty for `WHITE_LIGHT`."""
    quality: str = Quality.AUTO
    camera_moves: bool = False


Runs = list[list[float]]
"""The milliseconds of each frame: flat and tilted, and then the same for the baseline if there is one."""


def row(name: str, runs: Runs) -> None:
    medians = [np.median(run) if run else math.nan for run in runs]
    cells = [
        f"{median:9.1f}{np.percentile(run or [math.nan], 99):7.1f}" for median, run in zip(medians, runs, strict=True)
    ]
    ratios = [f"{ours / theirs:8.2f}" for ours, theirs in zip(medians, medians[2:], strict=False)]
    print(f"{name:34}" + "".join(cells + ratios), flush=True)


def table(names: list[str], timed: Callable[[Case], Runs]) -> None:
    runs = {Path(name).stem.lstrip("0123456789-"): timed(Case(name)) for name in names}
    for name in sorted(runs, key=lambda name: -np.median(runs[name][0])):
        row(name, runs[name])
    shared = [each for each in runs.values() if all(each)]
    row(f"all {len(shared)} levels", [[ms for run in view for ms in run] for view in zip(*shared, strict=True)])
    row("10,000 rays of white light", timed(Case("")))
    first = next(iter(runs))
    row(f"{first}, moving the camera", timed(Case(names[0], camera_moves=True)))
    for quality in (Quality.LOW, Quality.MEDIUM, Quality.HIGH):
        row(f"{first}, quality {quality}", timed(Case(names[0], quality)))


def report(shell: Application, names: list[str]) -> None:
    def timed(case: Case) -> Runs:
        level = load_level(find_level(case.level)) if case.level else level_from_data(WHITE_LIGHT)
        shell.change_settings(quality=Quality(case.quality))
        return [dragged(shell, level, tilted, case.camera_moves) for tilted in (False, True)]

    print(f"{GL.glGetString(GL.GL_RENDERER).decode()}, {pygame.display.get_driver()}, {shell.window.pixels}")
    print(_HEADING)
    row("an empty frame", [list(empty_frames(shell))])
    table(names, timed)


def compare(baseline: Path, names: list[str], clock: str) -> None:
    """Each drag is timed in this checkout and then in the other, so that both meet the same load."""
    here = Path(__file__).parent

    def timed(case: Case) -> Runs:
        return [ask(case, tilted) for ask in (ours, theirs) for tilted in (False, True)]

    with _server(here.parent, clock) as ours, _server(baseline.resolve(), clock) as theirs:
        print(f"{_HEADING}{'baseline':>9}{'99%':>7}{'tilted':>9}{'99%':>7}{'ratio':>8}{'tilted':>8}")
        table(names, timed)


@contextmanager
def _server(checkout: Path, clock: str) -> Iterator[Callable[[Case, bool], list[float]]]:
    def ask(case: Case, tilted: bool) -> list[float]:
        assert process.stdin and process.stdout
        print(json.dumps([case.level, case.quality, tilted, case.camera_moves]), file=process.stdin, flush=True)
        return list(json.loads(next(line for line in process.stdout if line.startswith("["))))

    command = [sys.executable, "-P", str(Path(__file__).with_name("frame_server.py").resolve()), clock]
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, text=True
    ) as process:
        yield ask


@contextmanager
def running_game() -> Iterator[Application]:
    """With the tracer loaded, and saves of its own."""
    headless = {"SDL_VIDEODRIVER": "offscreen"} if sys.platform == "linux" and "DISPLAY" not in os.environ else {}
    settings = {"SDL_AUDIODRIVER": "dummy", "LIBGL_ALWAYS_SOFTWARE": "1", "vblank_mode": "0", **headless}
    settings["BEAMWRIGHT_KERNEL"] = "compiled"  # With a cold cache, small traces would be interpreted.
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, settings, BEAMWRIGHT_HOME=home):
        # The window would shrink to fit a smaller desktop, such as the off-screen one.
        with mock.patch.object(sdl, "usable_bounds", return_value=pygame.Rect((0, 0), SIZE)):
            shell = Application(Window(), preloader := Preloader(), Navigation)
        preloader.load()
        preloader.loaded.result()
        shell.change_settings(snap=False)
        try:
            yield shell
        finally:
            pygame.quit()


def main(*arguments: str) -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.frames", description=__doc__)
    parser.add_argument("levels", nargs="*", metavar="LEVEL", help=f"by default {', '.join(SAMPLE)}")
    parser.add_argument("--all", action="store_true", help="every bundled level")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="time another checkout too, as the baseline")
    parser.add_argument("--cpu", action="store_true", help="with --against, compare processor time")
    options = parser.parse_args(arguments)
    if options.against and not (options.against / "benchmarks" / "frames.py").is_file():
        parser.error(f"{options.against} is not a checkout of Beamwright")
    if options.cpu and not options.against:
        parser.error("--cpu needs --against")
    names = [entry.id for entry in (*campaign(), *examples())] if options.all else options.levels or list(SAMPLE)
    for name in names:
        load_level(find_level(name))  # So that a wrong name fails at once.
    if options.against:
        compare(options.against, names, "process_time" if options.cpu else "perf_counter")
    else:
        with running_game() as shell:
            report(shell, names)


if __name__ == "__main__":
    main(*sys.argv[1:])
