"""Where a formula jumps, as `floor` and `sign` do, light refracts by Snell's law, or is totally reflected."""

import math

from game.compiled import inner
from game.optics.kernel.grade_tables import Grades
from game.optics.kernel.graded.index import Medium, sample
from game.optics.kernel.graded.steps import Motion, Step

# The jump is sought on a circle of this many steps' radius, to as many bits as the coordinates have left.
_RADIUS, _HALVINGS = 16.0, 32


@inner
def cross_jump(grades: Grades, medium: Medium, x: float, y: float, start: Motion, step: Step) -> tuple[Motion, bool]:
    """For a step from (x, y) over a jump: the motion at its end and True, or the one reflected at its start."""
    left_x, left_y = _jump_beside(grades, medium, x, y, start, step, math.pi)
    right_x, right_y = _jump_beside(grades, medium, x, y, start, step, -math.pi)
    length = math.hypot(left_x - right_x, left_y - right_y)
    nx, ny = (left_y - right_y) / length, (right_x - left_x) / length
    onward, there = start.vx * nx + start.vy * ny, step.end.here
    square = onward * onward + there.n * there.n - start.here.n * start.here.n
    change = math.sqrt(square) - onward if square > 0 else -2 * onward
    return Motion(
        there if square > 0 else start.here, start.vx + change * nx, start.vy + change * ny, 0.0, 0.0
    ), square > 0


@inner
def _jump_beside(
    grades: Grades, medium: Medium, x: float, y: float, start: Motion, step: Step, behind: float
) -> tuple[float, float]:
    """Bisect the half circle from straight ahead to `behind`. Returns the point, from (x, y)."""
    ahead = to_x = to_y = 0.0
    for _ in range(_HALVINGS):
        angle = (ahead + behind) / 2
        cos, sin = _RADIUS * math.cos(angle), _RADIUS * math.sin(angle)
        to_x, to_y = cos * step.x - sin * step.y, sin * step.x + cos * step.y
        n = sample(grades, medium, x + to_x, y + to_y, start.here.stretch).n
        ahead, behind = (angle, behind) if abs(n - step.end.here.n) < abs(n - start.here.n) else (ahead, angle)
    return to_x, to_y
