"""A fibre's centre line as straight and circular stretches. The sides of such a line are again lines and arcs."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from game.geometry.shapes.outline import Outline
from game.geometry.shapes.pen import CUBIC_ERROR, ROUNDING, Pen, ShapeError

# In radians. A joint that turns less is a smooth one, typed to a few digits.
_KINK = 0.02
_MOST_HALVINGS = 12


class Stretch(NamedTuple):
    start: complex
    end: complex
    sweep: float
    """In radians, anticlockwise."""
    half_width: float
    """At its start."""

    @property
    def leaving(self) -> complex:
        """The direction at its start."""
        return (self.end - self.start) / abs(self.end - self.start) * cmath.rect(1, -self.sweep / 2)

    @property
    def arriving(self) -> complex:
        return self.leaving * cmath.rect(1, self.sweep)

    @property
    def curvature(self) -> float:
        return 2 * math.sin(self.sweep / 2) / abs(self.end - self.start)

    @property
    def length(self) -> float:
        return self.sweep / self.curvature if self.sweep else abs(self.end - self.start)

    def reversed(self) -> "Stretch":
        return self._replace(start=self.end, end=self.start, sweep=-self.sweep)

    def first_part(self, share: float) -> "Stretch":
        sweep = share * self.sweep
        chord = 2 * math.sin(sweep / 2) / self.curvature if sweep else share * self.length
        return self._replace(end=self.start + self.leaving * cmath.rect(chord, sweep / 2), sweep=sweep)

    def distance(self, point: complex) -> float:
        """From the whole line or circle."""
        local, bend = (point - self.start) / self.leaving, self.curvature
        return abs(2 * local.imag - bend * abs(local) ** 2) / (1 + abs(1j - bend * local))


def path_stretches(path: Outline, width: float, bend: float, most: int) -> list[Stretch]:
    """Curves other than circles become pairs of arcs, as close to them as the path's parabolas are to its cubics."""
    if len(path.chain_starts) > 1 or path.closed:
        cause = "a fibre's path must be one open line"
        raise ShapeError(cause, "give it one M and no Z, and give each line its own [[fiber]]")
    stretches: list[Stretch] = []
    tolerance = CUBIC_ERROR * path.extent
    for ax, ay, bx, by, cx, cy, weight in path.edges.tolist():
        start, end = complex(ax, ay), complex(bx, by)
        arcs = list(_arcs(start, complex(cx, cy), end, weight, tolerance, 0)) if weight else [Stretch(start, end, 0, 0)]
        stretches += [arc._replace(half_width=width / 2) for arc in arcs]
        if len(stretches) > most:
            error = ShapeError(f"the path is past the limit of {most:,} lines and arcs")
            error.edges = 2 * len(stretches)
            raise error
    return _with_round_corners(stretches, bend) if bend else stretches


def _arcs(
    start: complex, control: complex, end: complex, weight: float, tolerance: float, depth: int
) -> Iterator[Stretch]:
    early, late = (start + weight * control) / (1 + weight), (end + weight * control) / (1 + weight)
    middle, sweep = (early + late) / 2, cmath.phase((end - control) / (control - start))
    whole, weight = Stretch(start, end, sweep, 0), math.sqrt((1 + weight) / 2)
    if abs(whole.leaving - (control - start) / abs(control - start)) < 1e-12 and whole.distance(middle) <= tolerance:
        yield whole
        return
    pair = _biarc(start, control - start, end, end - control)
    quarters = [(a + 2 * weight * b + middle) / (2 + 2 * weight) for a, b in ((start, early), (end, late))]
    strays = max(min(arc.distance(point) for arc in pair) for point in (middle, *quarters))
    if strays <= tolerance or depth == _MOST_HALVINGS:
        yield from pair
    else:
        yield from _arcs(start, early, middle, weight, tolerance, depth + 1)
        yield from _arcs(middle, late, end, weight, tolerance, depth + 1)


def _biarc(start: complex, leaving: complex, end: complex, arriving: complex) -> list[Stretch]:
    """Two arcs with these tangents, which meet at the incentre of the triangle of tangents and chord."""
    first, second = cmath.phase((end - start) / leaving), cmath.phase(arriving / (end - start))
    if first * second <= 0:
        return [Stretch(start, end, first + second, 0)]
    joint = start + (end - start) * cmath.rect(math.sin(second / 2) / math.sin((first + second) / 2), -first / 2)
    if joint in (start, end):
        return [Stretch(start, end, first + second, 0)]
    return [Stretch(start, joint, first, 0), Stretch(joint, end, second, 0)]


def _with_round_corners(stretches: list[Stretch], bend: float) -> list[Stretch]:
    done, ahead = stretches[:1], [stretch.reversed() for stretch in reversed(stretches[1:])]
    while ahead:
        corner, turn = done[-1].end, abs(cmath.phase(-ahead[-1].arriving / done[-1].arriving))
        if turn > _KINK:
            if not (_shorten(done, bend * math.tan(turn / 2)) and _shorten(ahead, bend * math.tan(turn / 2))):
                cause = f"a bend of {bend:g} does not fit the corner at {_shown(corner)}"
                raise ShapeError(cause, "lower `bend`, or lengthen the path there", key="bend")
            arcs = _biarc(done[-1].end, done[-1].arriving, ahead[-1].end, -ahead[-1].arriving)
            done += [arc._replace(half_width=stretches[0].half_width) for arc in arcs]
        done.append(ahead.pop().reversed())
    return done


def _shorten(stretches: list[Stretch], by: float) -> bool:
    """Take a length off the end. Returns whether any is left."""
    while stretches and by >= stretches[-1].length * (1 - 2.0**-30):
        by = max(by - stretches.pop().length, 0)
    if stretches:
        stretches[-1] = stretches[-1].first_part(1 - by / stretches[-1].length)
    return bool(stretches)


def swept_outline(stretches: Sequence[Stretch]) -> Outline:
    """A tube of one width, as `tube_outline` makes it. Corners are mitred."""
    _require_room(stretches)
    half = stretches[0].half_width
    backwards = [stretch.reversed() for stretch in reversed(stretches)]
    pen, mouths = Pen(stretches[0].start - 1j * half * stretches[0].leaving), []
    for side, other in ((stretches, backwards), (backwards, stretches)):
        onward = [*(stretch.leaving for stretch in side[1:]), side[-1].arriving]
        for stretch, direction in zip(side, onward, strict=True):
            pen.arc_to(stretch.end - 2j * half / (stretch.arriving + direction).conjugate(), stretch.sweep)
        mouths.append(len(pen.edges))
        pen.line_to(other[0].start - 1j * half * other[0].leaving)
        if len(pen.edges) == mouths[-1]:
            raise ShapeError("the fibre is too thin to tell its sides apart", key="width")
    return replace(pen.outline(), mouths=tuple(mouths))


def leans(stretches: Sequence[Stretch]) -> list[float]:
    """The tangent of half the turn at each joint, and 0 for the two ends."""
    return [0, *(math.tan(cmath.phase(b.leaving / a.arriving) / 2) for a, b in pairwise(stretches)), 0]


def _require_room(stretches: Sequence[Stretch]) -> None:
    for stretch, (early, late) in zip(stretches, pairwise(leans(stretches)), strict=True):
        half, bend = stretch.half_width, abs(stretch.curvature)
        if half * bend > 1 + ROUNDING:
            cause = f"the fibre is bent tighter than its width at {_shown(stretch.start)}"
            raise ShapeError(cause, "ease the curve, or make the fibre narrower")
        is_kinked = 2 * max(abs(early), abs(late)) > _KINK
        if (is_kinked and stretch.sweep) or half * abs(early + late) > stretch.length * (1 - half * bend) + ROUNDING:
            corner = stretch.start if abs(early) > abs(late) else stretch.end
            cause = f"the path has a corner at {_shown(corner)} that is too sharp to mitre"
            raise ShapeError(cause, f"make it smooth, or round it with `bend = {2 * half:g}`")


def _shown(point: complex) -> str:
    return f"[{point.real:.4g}, {point.imag:.4g}]"
