"""One step along a ray in a graded medium.

With ds = n dt the ray equation is d²r/dt² = n∇n, at speed n. A step is Simpson's rule on that pull, as in the
Runge–Kutta–Nyström method of Sharma, Kumar and Ghatak (1982). The pull at the step's start, and its rate of change,
are kept from the step before, so the fourth order costs two samples of the index.
"""

import math
from typing import NamedTuple

from game.compiled import inlined
from game.optics.kernel.grade_tables import Grades
from game.optics.kernel.graded.index import Medium, Sample, sample
from game.optics.media import LEAST_INDEX

SAG = 2.0**-18
"""How far a short leg may stray from the curve between its ends, as a share of the field's size."""
_TURN_ERROR = 2.0**-27
"""In radians a step. Some hundred steps cross the field."""


class Motion(NamedTuple):
    here: Sample
    vx: float
    vy: float
    jerk_x: float
    jerk_y: float


class Step(NamedTuple):
    x: float
    y: float
    """The chord."""
    end: Motion
    middle: Sample
    time: float
    """The step in t."""
    excess: float
    """By what factor it is too long. It is infinite if the index had no value on the way."""


@inlined
def take_step(grades: Grades, medium: Medium, x: float, y: float, start: Motion, length: float, field: float) -> Step:
    here, h = start.here, length / start.here.n
    ax, ay = here.n * here.by_x, here.n * here.by_y
    half_x = h * (0.5 * start.vx + h * (0.125 * ax + h * start.jerk_x * (1 / 48)))
    half_y = h * (0.5 * start.vy + h * (0.125 * ay + h * start.jerk_y * (1 / 48)))
    middle = sample(grades, medium, x + half_x, y + half_y, here.stretch)
    bx, by = middle.n * middle.by_x, middle.n * middle.by_y
    sixth = h * (1 / 6)
    chord_x, chord_y = h * (start.vx + sixth * (ax + 2 * bx)), h * (start.vy + sixth * (ay + 2 * by))
    there = sample(grades, medium, x + chord_x, y + chord_y, middle.stretch)
    cx, cy = there.n * there.by_x, there.n * there.by_y
    vx, vy = start.vx + sixth * (ax + 4 * bx + cx), start.vy + sixth * (ay + 4 * by + cy)

    # The speed's drift from n shows what fell between the samples. The pull's second difference shows a kink.
    ratio = (vx * vx + vy * vy) / (there.n * there.n)
    bent = (ax - 2 * bx + cx) ** 2 + (ay - 2 * by + cy) ** 2
    pull = math.sqrt(max(ax * ax + ay * ay, bx * bx + by * by, cx * cx + cy * cy))
    error = abs(ratio - 1) + (h * bent / (4 * pull * here.n) if pull else 0.0)
    sag = h * max(abs(ax * chord_y - ay * chord_x), abs(cx * chord_y - cy * chord_x), abs(bx * chord_y - by * chord_x))
    excess = math.sqrt(max(math.sqrt(error / _TURN_ERROR), sag / (8 * SAG * field * here.n), 1e-6))
    if not (math.isfinite(ratio + bent) and ratio > 0 and there.n >= LEAST_INDEX / 2):
        return Step(h * start.vx, h * start.vy, start, here, h, math.inf)
    scale = 1 / math.sqrt(ratio)
    end = Motion(there, vx * scale, vy * scale, (3 * cx - 4 * bx + ax) / h, (3 * cy - 4 * by + ay) / h)
    return Step(chord_x, chord_y, end, middle, h, excess)
