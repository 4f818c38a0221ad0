"""Seconds from starting a process to its result, on a first run and on later ones.

A first run has an empty cache folder. Later ones share a folder that is filled beforehand, so each checkout is compiled
at least once. The rows of the window need a display, and are left out without one.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

EMPTY_WINDOW = """
import time, pygame
pygame.display.init()
pygame.Window(size=(1280, 720), opengl=True).flip()
print("frame", time.time())
"""
# Reports each frame, and ends after the first one of a level, or after a hint at a region there.
GAME = """
import importlib, os, pathlib, sys, time
from game.cli import main

is_nested = pathlib.Path("game/app/platform").exists()
Window = importlib.import_module("game.app.platform.window" if is_nested else "game.app.window").Window

def flip(window, flip=Window.flip, asks_for_hint=sys.argv.pop(1) == "hint"):
    flip(window)
    print("frame", time.time(), flush=True)
    screen = sys._getframe(1).f_locals["self"].screen
    if type(screen).__name__ == "PlayScreen":
        if asks_for_hint:
            from game.solver.hints import hint
            hint(screen.session.level, screen.session.state, 2)
        print("done", time.time(), flush=True)
        os._exit(0)

Window.flip = flip
main()
"""
SMALL_TRACES = """
import game, pathlib
level = game.load_level(next(pathlib.Path("levels").glob("*/*bank-shot.toml")))
laser = level.laser[0].id
for number in range(2000):
    game.trace(level, aim={laser: number / 25})
"""
HEAVY_TRACE = """
import game
laser = {"at": [1, 1], "angle": 0, "spread": 90, "rays": 100_000}
game.trace(game.Level.model_validate({"laser": [laser], "target": [{"at": [5, 2]}]}))
"""
COMMANDS = {
    "trace bank-shot": ["-m", "game", "trace", "bank-shot"],
    "2,000 small traces": ["-c", SMALL_TRACES],
    "a heavy trace": ["-c", HEAVY_TRACE],
}
WINDOWS = {
    "into a level": ["-c", GAME, "", "play", "bank-shot"],
    "to its first hint": ["-c", GAME, "hint", "play", "bank-shot"],
}


class Run(NamedTuple):
    seconds: float
    cpu: float
    """Of the process and of the children that it waited for."""
    first_frame: float
    longest_gap: float


def measure(checkout: Path, arguments: list[str], cache: str | None) -> Run:
    with tempfile.TemporaryDirectory() as home:
        env = os.environ | {"BEAMWRIGHT_HOME": home, "SDL_AUDIODRIVER": "dummy", "PYTHONPATH": str(checkout)}
        env |= {"XDG_CACHE_HOME": cache or home, "BEAMWRIGHT_CACHE": cache or home}
        began, cpu = time.time(), _children_cpu()
        done = subprocess.run([sys.executable, *arguments], cwd=checkout, env=env, capture_output=True, text=True)
        ended, cpu = time.time(), _children_cpu() - cpu
    if done.returncode:
        sys.exit(f"{checkout}: {done.stderr}")
    lines = [line.split() for line in done.stdout.splitlines() if line.startswith(("frame ", "done "))]
    frames = [float(at) - began for word, at in lines if word == "frame"]
    gap = max((b - a for a, b in pairwise(frames)), default=0)
    return Run((float(lines[-1][1]) if lines else ended) - began, cpu, frames[0] if frames else 0, gap)


def _children_cpu() -> float:
    return os.times().children_user + os.times().children_system


def _fill(checkout: Path, cache: str) -> Run:
    """All that the checkout can compile ahead, and then what a hint needs."""
    filled = measure(checkout, ["-m", "game.optics.warmup"], cache)
    measure(checkout, ["-m", "game", "solve", "bank-shot"], cache)
    return filled


def _row(name: str, runs: list[list[Run]]) -> None:
    """`runs` has a run of each checkout for each repeat."""
    ours, *others = (Run(*map(statistics.median, zip(*each, strict=True))) for each in zip(*runs, strict=True))
    frames = f"{ours.first_frame:13.2f}{ours.longest_gap:13.2f}" if ours.first_frame else " " * 26
    cells = (f"{each.seconds:10.2f}{ours.seconds / each.seconds:7.2f}{ours.cpu / each.cpu:8.2f}" for each in others)
    print(f"{name:28}{ours.seconds:9.2f}{ours.cpu:8.2f}{frames}{''.join(cells)}".rstrip(), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="WORD", help="only the rows whose names have one of these")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="time another checkout too, as the baseline")
    parser.add_argument("--runs", type=int, default=5, help="of each later start; a first one runs once")
    parser.add_argument("--cache", metavar="FOLDER", help="for the later starts, to be kept for the next time")
    options = parser.parse_args()
    if options.against and not (options.against / "game").is_dir():
        parser.error(f"{options.against} is not a checkout of Beamwright")
    checkouts = [Path(__file__).parents[1], *([options.against.resolve()] if options.against else [])]
    has_display = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")

    heading = f"{'median':28}{'seconds':>9}{'CPU':>8}{'first frame':>13}{'longest gap':>13}"
    print(heading + f"{'baseline':>10}{'ratio':>7}{'of CPU':>8}" * bool(options.against))
    if has_display:
        _row(
            "an empty pygame window", [[measure(checkouts[0], ["-c", EMPTY_WINDOW], None)] for _ in range(options.runs)]
        )
    with tempfile.TemporaryDirectory() as temporary:
        filled = str(Path(options.cache or temporary).absolute())
        _row("filling the cache", [[_fill(checkout, filled) for checkout in checkouts][:1]])
        for name, arguments in (COMMANDS | (WINDOWS if has_display else {})).items():
            for title, cache, runs in (f"later, {name}", filled, options.runs), (f"first, {name}", None, 1):
                if not options.rows or any(word in title for word in options.rows):
                    _row(title, [[measure(each, arguments, cache) for each in checkouts] for _ in range(runs)])


if __name__ == "__main__":
    main()
