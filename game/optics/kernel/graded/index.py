"""The index of a graded medium at a point, with its gradient."""

import math
from typing import NamedTuple

from game.compiled import Records, inlined, inner, integer
from game.geometry.rays.edges import EdgeRow
from game.geometry.rays.intersect import encloses
from game.geometry.rays.traverse import EdgeIndex
from game.optics.kernel.grade_tables import CopyRow, GradeRow, Grades, StretchRow
from game.optics.kernel.graded.bytecode import run_code
from game.optics.media import LEAST_INDEX, NOMINAL_INDEX

_ROUNDER = 2.0**14
"""Added and taken away, it rounds to 2⁻³⁸."""


class Medium(NamedTuple):
    """One copy of a graded body where it stands, for light of one colour."""

    body: int
    x: float
    y: float
    cos: float
    sin: float
    base: float
    """Its entry in `Scene.indices`."""
    wavelength: float


class Sample(NamedTuple):
    n: float
    by_x: float
    by_y: float
    stretch: int
    """In a fibre, the stretch that holds the point. The search for a point nearby starts there."""


@inner
def locate(grades: Grades, space: EdgeIndex, body: int, base: float, wavelength: float, x: float, y: float) -> Medium:
    """The copy of a body that holds a point."""
    grade: GradeRow = grades.bodies[body]
    edges, is_fixed = space.edges, grade.first_edge >= 0
    first = integer(grade.first_edge if is_fixed else space.first_loose)
    found = Medium(body, 0.0, 0.0, 1.0, 0.0, base, wavelength)
    while first < (grade.first_edge + 1 if is_fixed else len(edges)):
        if edges[first].body != body:
            first += 1
            continue
        for row in range(grade.first_copy, grade.stop_copy):
            copy: CopyRow = grades.copies[row]
            edge: EdgeRow = edges[first + copy.anchor]
            if (x - edge.ax) ** 2 + (y - edge.ay) ** 2 <= copy.reach**2:
                at_x = edge.ax + copy.along * edge.ny + copy.across * edge.nx
                at_y = edge.ay - copy.along * edge.nx + copy.across * edge.ny
                cos, sin = copy.cos * edge.ny + copy.sin * edge.nx, copy.sin * edge.ny - copy.cos * edge.nx
                found = Medium(body, at_x, at_y, cos, sin, base, wavelength)
                is_only = is_fixed and grade.stop_copy - grade.first_copy == 1
                if is_only or _is_within(edges, first + copy.first, first + copy.stop, x, y):
                    return found
        first += grade.edges
    return found


@inlined
def _is_within(edges: Records, first: int, stop: int, x: float, y: float) -> bool:
    is_within = False
    for row in range(first, stop):
        is_within ^= encloses(edges[row], x, y)
    return is_within


@inlined
def own_coordinates(medium: Medium, x: float, y: float) -> tuple[float, float]:
    x, y = x - medium.x, y - medium.y
    return medium.cos * x + medium.sin * y, medium.cos * y - medium.sin * x


@inner
def sample(grades: Grades, medium: Medium, x: float, y: float, stretch: int) -> Sample:
    """`stretch` is that of a sample nearby, or −1. The index goes on smoothly past the outline, or is NaN there."""
    grade: GradeRow = grades.bodies[medium.body]
    u, v = own_coordinates(medium, x, y)
    if grade.profile:
        stretch = _stretch_at(grades.stretches, grade, u, v, stretch)
        n, by_u, by_v = _fiber_index(grades.stretches, stretch, grade, medium.base, u, v)
    elif grade.first < grade.stop:
        n, by_u, by_v = run_code(
            grades.code, integer(grade.first), integer(grade.stop), u, v, medium.wavelength, grade.blur
        )
        if medium.base != NOMINAL_INDEX:  # with one Abbe number throughout, n − 1 changes by one factor
            scale = (medium.base - 1) / (NOMINAL_INDEX - 1)
            n, by_u, by_v = 1 + (n - 1) * scale, by_u * scale, by_v * scale
    else:
        n, by_u, by_v = medium.base, 0.0, 0.0
    return Sample(n, medium.cos * by_u - medium.sin * by_v, medium.sin * by_u + medium.cos * by_v, stretch)


@inlined
def _fiber_index(
    stretches: Records, row: int, grade: GradeRow, core: float, x: float, y: float
) -> tuple[float, float, float]:
    """n² = core² − (core² − cladding²)·|share|^profile, where `share` is 0 on the centre line and ±1 on the sides."""
    share, by_x, by_y = _share_of_width(stretches[row], stretches[row + 1], x, y)
    drop = core * core - grade.cladding * grade.cladding
    # Within the blur, a parabola takes the power's place.
    size = max(abs(share), grade.blur / stretches[row].half_width)
    lower = 1.0 if grade.profile == 2 else size ** (grade.profile - 2)
    power = lower * (size * size + grade.profile / 2 * (share * share - size * size))
    n = math.sqrt(max(core * core - drop * power, 0.25 * LEAST_INDEX**2))
    slope = -0.5 * drop * grade.profile * lower * share / n
    return n, slope * by_x, slope * by_y


@inner
def _share_of_width(stretch: StretchRow, after: StretchRow, x: float, y: float) -> tuple[float, float, float]:
    """How far a point is to the left of the centre line, in half widths, and the gradient of that."""
    x, y = x - stretch.x, y - stretch.y
    along, left, bend = x * stretch.dx + y * stretch.dy, y * stretch.dx - x * stretch.dy, stretch.curvature
    half, flare = stretch.half_width, after.half_width - stretch.half_width
    if bend:  # without the arc's centre, which may be too far away to be precise
        radii = max(math.sqrt((1 - bend * left) ** 2 + (bend * along) ** 2), 1e-100)
        share = (2 * left - bend * (along * along + left * left)) / (1 + radii) / half
        by_along, by_left = -bend * along / radii / half, (1 - bend * left) / radii / half
    elif flare:
        length = stretch.length - left * (stretch.lean + after.lean)
        done = (along - left * stretch.lean) / length
        half += flare * done
        share = left / half
        by_along = -share * flare / (half * length)
        by_left = 1 / half + by_along * (done * (stretch.lean + after.lean) - stretch.lean)
    else:
        share, by_along, by_left = left / half, 0.0, 1 / half
    return share, by_along * stretch.dx - by_left * stretch.dy, by_along * stretch.dy + by_left * stretch.dx


@inlined
def _stretch_at(stretches: Records, grade: GradeRow, x: float, y: float, row: int) -> int:
    if row < 0:
        least, row = math.inf, integer(grade.first)
        for each in range(grade.first, grade.stop - 1):
            outside = max(-_past_start(stretches[each], x, y), _past_start(stretches[each + 1], x, y), 0.0)
            share = _share_of_width(stretches[each], stretches[each + 1], x, y)[0]
            score = abs(share) + 2.0**20 * outside / stretches[each].half_width
            if score < least:
                least, row = score, integer(each)
        return row
    while row + 2 < grade.stop and _past_start(stretches[row + 1], x, y) > 0:
        row += 1
    while row > grade.first and _past_start(stretches[row], x, y) < 0:
        row -= 1
    return row


@inlined
def _past_start(stretch: StretchRow, x: float, y: float) -> float:
    return (x - stretch.x) * stretch.onward_x + (y - stretch.y) * stretch.onward_y


@inner
def index_at(grades: Grades, space: EdgeIndex, body: int, base: float, wavelength: float, x: float, y: float) -> float:
    """The index at a point inside any medium. `base` is its entry in `Scene.indices`."""
    if not is_graded(grades, body):
        return base
    n = sample(grades, locate(grades, space, body, base, wavelength, x, y), x, y, integer(-1)).n
    # Rounded, so that a rim where the index is 1 on paper, as a Luneburg lens's, is no interface.
    return (n + _ROUNDER) - _ROUNDER if LEAST_INDEX <= n < math.inf else LEAST_INDEX


@inlined
def is_graded(grades: Grades, body: int) -> bool:
    """Air is −1, which finds the last body: the border."""
    return bool(grades.bodies[body].first_copy < grades.bodies[body].stop_copy)
