"""Compiling every kernel ahead of its use. Run as a module, it does so for a parent process."""

import gc
import os
import sys
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.jit import waiting, worker
from game.jit.entry import machine_code
from game.kernel_cache import is_complete, mark_complete
from game.puzzle.model.level import Level
from game.puzzle.simulate.drawn import drawn_legs
from game.puzzle.simulate.result import trace
from game.render.camera.camera import Camera
from game.render.light.echoes import echo_rows
from game.render.light.legs import visible_legs
from game.render.light.rows import light_rows
from game.render.light.sheet_buffer import Sheets, lit_tiles
from game.render.picture import Picture
from game.solver.boards.generate import EASIEST, generate_board
from game.solver.kernel_forms import tiny_level
from game.solver.solve import warm_up

_FORMS = {"plain": (False, False), "full": (True, False), "graded": (True, True)}
"""Whether each is full, and graded."""


class Step(NamedTuple):
    form: str
    kernel: str
    work: Callable[[], object]


def _trace(level: Level) -> object:
    light = trace(level).light
    return light.normal, light.distance, drawn_legs(light, 1)


def _draw() -> object:
    light = trace(level := tiny_level(has_board=False, is_full=False, is_graded=False)).light
    picture = Picture(level, light=light, echoes=(light,))
    legs = visible_legs(picture, light, 1)
    sheets = light_rows(legs).sheets
    return Sheets(sheets), lit_tiles(sheets, Camera(level.size, (16, 9)), 1), echo_rows(picture, legs.drawn)


def _step(form: str, kernel: str) -> Step:
    is_full, is_graded = _FORMS[form]
    level = tiny_level(has_board=kernel == "board prover", is_full=is_full, is_graded=is_graded)
    return Step(form, kernel, partial(_trace if kernel == "tracer" else warm_up, level))


def steps() -> list[Step]:
    """In the order in which a new player needs them."""
    return [
        _step("plain", "tracer"),
        Step("plain", "renderer", _draw),
        Step("plain", "board generator", partial(generate_board, 0, EASIEST)),
        _step("plain", "search"),
        _step("plain", "board prover"),
        *(_step(form, kernel) for kernel in ("tracer", "search", "board prover") for form in ("full", "graded")),
    ]


def compile_all() -> None:
    """With a line of progress for each that takes time. Spare cores take the other forms."""
    for form in [] if is_complete() else ["graded", "full"][: (os.cpu_count() or 1) - 1]:
        worker.start(__name__, form)
    in_turn = sorted(steps(), key=lambda step: list(_FORMS).index(step.form))
    for number, step in enumerate(in_turn, 1):
        with waiting.notice(f"{number} of {len(in_turn)}: the {step.form} {step.kernel} "), machine_code():
            step.work()
    mark_complete()


def _serve(form: str | None = None) -> None:
    """One form, or else all of them at a low priority."""
    worker.serve(is_idle=form is None)
    gc.disable()  # Collecting takes a tenth of the time, so it is done once a step.
    for step in steps():
        if form in (None, step.form):
            with machine_code():
                step.work()
            gc.collect()
    if form is None:
        mark_complete()


if __name__ == "__main__":
    _serve(*sys.argv[1:])
