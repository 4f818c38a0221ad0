"""Steps a second in graded glass, and their error, beside plain fourth-order Runge–Kutta at the same error.

Both step through the same bytecode. The error is how far the legs stray from the true path, as a share of the field.
"""

import math
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from game.compiled import compiled, inlined, integer
from game.geometry.shapes.outline import Floats
from game.optics.kernel.grade_tables import Grades
from game.optics.kernel.graded.index import Medium, sample
from game.optics.kernel.graded.steps import Motion, take_step
from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.puzzle.simulate.light import trace_light
from game.puzzle.simulate.tables import level_tables

FIELD, START, STOP, REPEATS, RAYS = 16.0, 1.0, 15.0, 200, 100


class Case(NamedTuple):
    """A ray that is level at x = START, whose path is known in closed form."""

    tables: dict[str, Any]
    height: Callable[[Any], Any]


def _glass(index: str) -> dict[str, Any]:
    return {"glass": [{"rectangle": [[0, 0], [16, 9]], "index": index}]}


_RATE = math.sqrt(2.24 / (2.25 - 2.24 * 0.3**2))
CASES = {
    "Sloping index": Case(_glass("1 + y / 16"), lambda x: 17 * np.cosh((x - START) / 17) - 16),
    "Sech guide": Case(
        _glass("1.5 / cosh(0.8 * (y - 4.5))"),
        lambda x: 4.5 + np.arcsinh(math.sinh(1.2) * np.cos(0.8 * (x - START))) / 0.8,
    ),
    "Parabolic fibre": Case(
        {"fiber": [{"line": [[0.5, 4], [15.5, 4]], "width": 1, "cladding": 1.3, "profile": 2}]},
        lambda x: 4 + 0.3 * np.cos(_RATE * (x - START)),
    ),
}


@compiled
def own_steps(grades: Grades, medium: Medium, y: float, points: Floats) -> int:
    """The tracer's steps and their control, without its tests against edges."""
    x, here, longest = START, sample(grades, medium, START, y, integer(-1)), grades.bodies[medium.body].longest_step
    motion, length, count = Motion(here, here.n, 0.0, 0.0, 0.0), longest, 0
    while x < STOP:
        step = take_step(grades, medium, x, y, motion, length, FIELD)
        if step.excess <= 1:
            x, y, motion = x + step.x, y + step.y, step.end
            points[count, 0], points[count, 1], count = x, y, count + 1
        length = min(length * min(max(0.9 / step.excess, 0.2), 4.0), longest)
    return count


@inlined
def _pull(grades: Grades, medium: Medium, at: complex) -> complex:
    here = sample(grades, medium, at.real, at.imag, integer(0))
    return complex(here.n * here.by_x, here.n * here.by_y)


@compiled
def rk4_steps(grades: Grades, medium: Medium, y: float, points: Floats, h: float) -> int:
    at, speed, count = complex(START, y), complex(sample(grades, medium, START, y, integer(0)).n, 0.0), 0
    while at.real < STOP:
        a1 = _pull(grades, medium, at)
        v2, a2 = speed + h / 2 * a1, _pull(grades, medium, at + h / 2 * speed)
        v3, a3 = speed + h / 2 * a2, _pull(grades, medium, at + h / 2 * v2)
        v4, a4 = speed + h * a3, _pull(grades, medium, at + h * v3)
        at, speed = at + h / 6 * (speed + 2 * v2 + 2 * v3 + v4), speed + h / 6 * (a1 + 2 * a2 + 2 * a3 + a4)
        points[count, 0], points[count, 1], count = at.real, at.imag, count + 1
    return count


def strays(case: Case, points: Floats) -> tuple[float, float]:
    """The worst distance from the true path of the legs' middles, and of their ends."""
    slopes = np.diff(points[:, 1]) / np.diff(points[:, 0])
    middles, ends = (
        abs(y - case.height(x)) / np.hypot(1, slopes) for x, y in (((points[1:] + points[:-1]) / 2).T, points[1:].T)
    )
    return max(middles.max(), ends.max()) / FIELD, ends.max() / FIELD


def seconds(work: Callable[[], object], repeats: int) -> float:
    """The least processor time of five rounds, for one call."""
    rounds = []
    for _ in range(5):
        started = time.process_time()
        for _ in range(repeats):
            work()
        rounds.append((time.process_time() - started) / repeats)
    return min(rounds)


@compiled
def repeated(grades: Grades, medium: Medium, y: float, points: Floats, h: float, times: int) -> int:
    """In one call, since a call from Python costs as much as a crossing. A step of 0 stands for the tracer's own."""
    count = 0
    for _ in range(times):
        count = rk4_steps(grades, medium, y, points, h) if h else own_steps(grades, medium, y, points)
    return count


def measure(name: str, case: Case) -> None:
    y, points = float(case.height(START)), np.empty((1_000_000, 2))
    beam, wall = {"at": [START, y], "rays": RAYS}, {"line": [[STOP, 0], [STOP, 9]]}
    level = Level.model_validate({"laser": [beam], "wall": [wall]} | case.tables)
    scene = level_tables(level).scene
    assert scene.grades
    grades, medium = scene.grades, Medium(0, 0.0, 0.0, 1.0, 0.0, 1.5, 650.0)

    def errors(h: float) -> tuple[float, float]:
        return strays(case, points[: repeated(grades, medium, y, points, h, 1)])

    h = 1.0
    while errors(h)[0] > errors(0.0)[0]:
        h /= 1.02
    for method, step in (("Tracer's step", 0.0), ("Plain RK4", h)):
        count, (legs, ends) = repeated(grades, medium, y, points, step, 1), errors(step)
        took = seconds(lambda step=step: repeated(grades, medium, y, points, step, REPEATS), 1) / REPEATS  # type: ignore[misc]
        print(f"{name:16} {method:14} {count:6} {count / took / 1e6:9.1f} {took * 1e6:8.1f} {legs:9.1e} {ends:9.1e}")
    light = trace_light(level, State())
    count, took = len(light.power) // RAYS, seconds(lambda: trace_light(level, State()), 2) / RAYS
    legs, ends = strays(case, light.segments[:count, 2:])
    print(f"{name:16} {'Whole trace':14} {count:6} {count / took / 1e6:9.1f} {took * 1e6:8.1f} {legs:9.1e} {ends:9.1e}")


if __name__ == "__main__":
    print(f"{'Medium':16} {'Method':14} {'steps':>6} {'M steps/s':>9} {'µs':>8} {'legs off':>9} {'ends off':>9}")
    for each in CASES.items():
        measure(*each)
