"""What the game costs when nothing happens, and whether its memory grows over an hour of play.

The hour is accelerated: each frame counts as a second, in six rounds that play the same levels afresh.
"""

import gc
import math
import sys
import threading
import time
from pathlib import Path

import pygame

from benchmarks.frames import SAMPLE, running_game
from game.app.application import Application
from game.app.play.input.picking import draggables
from game.app.play.screen import PlayScreen
from game.app.play.source import LevelSource
from game.files.level.catalog import find_level
from game.files.level.reader import load_level
from game.puzzle.rules.moves import solution_state

ROUNDS, FRAMES_A_LEVEL = 6, 100
DRIFTING, STILL = (2, 5), (10, 15)
"""The seconds after the last input over which the processor's time is measured."""


def open_level(shell: Application, name: str) -> PlayScreen:
    shell.quit()
    shell.push(screen := PlayScreen(shell, LevelSource(load_level(find_level(name)))))
    return screen


def idle(shell: Application) -> None:
    """Runs the real loop, and watches it from another thread."""

    def watch() -> None:
        start = time.perf_counter()
        for name, (first, last) in {"while the beams drift": DRIFTING, "once still": STILL}.items():
            time.sleep(max(start + first - time.perf_counter(), 0))
            used = time.process_time()
            time.sleep(last - first)
            print(f"{(time.process_time() - used) / (last - first):6.1%} of a core {name}")
        pygame.event.post(pygame.Event(pygame.QUIT))

    open_level(shell, SAMPLE[0])
    shell.step([], 0)
    threading.Thread(target=watch, daemon=True).start()
    shell.run()


def play(shell: Application, name: str, swing: float) -> None:
    """Drags, drops, undoes, tilts, zooms, pauses and wins."""
    screen = open_level(shell, name)
    session, view, start = screen.session, screen.controller.view, shell.time

    def act(kind: int, **details: object) -> None:
        shell.step([pygame.Event(kind, **details)], 1)

    def press(key: int) -> None:
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            act(kind, key=key, mod=0, scancode=0)

    if session.level.solution:
        session.jump(solution_state(session.level))
    for _ in range(2):
        for item in draggables(session)[-1:]:
            x, y = view.camera.to_pixel(item.at) if item.slides else item.knobs(view.camera)[0]
            act(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=pygame.BUTTON_LEFT)
            for step in range(30):
                act(pygame.MOUSEMOTION, pos=(x + swing * math.sin(step / 3), y + swing * math.cos(step / 4)))
            act(pygame.MOUSEBUTTONUP, pos=(x + swing, y), button=pygame.BUTTON_LEFT)
            session.undo()
        view.toggle_tilt()
        press(pygame.K_PLUS)
    press(pygame.K_ESCAPE)
    press(pygame.K_ESCAPE)
    while shell.time < start + FRAMES_A_LEVEL:
        act(pygame.MOUSEMOTION, pos=(shell.time * 37 % 1280, shell.time * 23 % 720))


def resident_megabytes() -> float:
    """On Linux, and otherwise NaN."""
    status = Path("/proc/self/status")
    lines = status.read_text().splitlines() if status.exists() else []
    return next((int(line.split()[1]) / 1024 for line in lines if line.startswith("VmRSS")), math.nan)


def hour(shell: Application) -> None:
    print(f"{'Minutes':>8}{'Resident MB':>13}{'Python blocks':>15}")
    start = shell.time
    for number in range(ROUNDS):
        for name in SAMPLE:
            play(shell, name, swing=20 + 3 * number)
        gc.collect()
        print(f"{(shell.time - start) / 60:8.0f}{resident_megabytes():13.1f}{sys.getallocatedblocks():15,}", flush=True)


def main(*parts: str) -> None:
    """`parts` may name `idle` or `hour` alone."""
    with running_game() as shell:
        for part in (idle, hour):
            if not parts or part.__name__ in parts:
                part(shell)


if __name__ == "__main__":
    main(*sys.argv[1:])
