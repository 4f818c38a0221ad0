"""Seconds from starting the process to the first frame and to play, beside an empty pygame window.

It needs a display. A first start is one with an empty cache folder, which XDG_CACHE_HOME gives on Linux.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from typing import NamedTuple

RUNS = 5

EMPTY_WINDOW = """
import time, pygame
pygame.display.init()
pygame.Window(size=(1280, 720), opengl=True).flip()
print("frame", time.time())
"""
# Reports each frame, and ends after the first one of the screen named by its first argument.
GAME = """
import os, sys, time
from game.app.platform.window import Window
from game.cli import main

def flip(window, flip=Window.flip, awaited=sys.argv.pop(1)):
    flip(window)
    print("frame", time.time(), flush=True)
    if type(sys._getframe(1).f_locals["self"].screen).__name__ == awaited:
        os._exit(0)

Window.flip = flip
main()
"""


class Start(NamedTuple):
    first_frame: float
    last_frame: float
    longest_gap: float


def measure(script: str, *arguments: str, first_start: bool = False) -> Start:
    with tempfile.TemporaryDirectory() as home:
        env = os.environ | {"BEAMWRIGHT_HOME": home, "SDL_AUDIODRIVER": "dummy"}
        env |= {"XDG_CACHE_HOME": home} if first_start else {}
        began = time.time()
        printed = subprocess.check_output([sys.executable, "-c", script, *arguments], env=env, text=True)
    frames = [float(line.split()[1]) - began for line in printed.splitlines() if line.startswith("frame")]
    return Start(frames[0], frames[-1], max((b - a for a, b in pairwise(frames)), default=0))


def main() -> None:
    level = GAME, "PlayScreen", "play", "bank-shot"
    measure(*level)
    rows = {
        "empty pygame window": [measure(EMPTY_WINDOW) for _ in range(RUNS)],
        "warm, to the title": [measure(GAME, "TitleScreen") for _ in range(RUNS)],
        "warm, into a level": [measure(*level) for _ in range(RUNS)],
        "first, into a level": [measure(*level, first_start=True)],
    }
    print(f"{'start (median, s)':22}{'first frame':>13}{'playable':>10}{'longest gap':>13}")
    for name, starts in rows.items():
        first, last, gap = map(statistics.median, zip(*starts, strict=True))
        print(f"{name:22}{first:13.2f}" + (f"{last:10.2f}{gap:13.2f}" if gap else ""))


if __name__ == "__main__":
    main()
