"""Fits a parametric curve with lines and conic arcs that share their tangents. Points are complex numbers.

The curve is cut at its corners, and each piece is halved until one arc, or two parabolas across an inflection, lie
within the tolerance. A parabola or an ellipse is therefore met exactly.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.geometry.shapes.outline import Flags, Floats, Outline
from game.geometry.shapes.pen import ROUNDING, Pen, ShapeError

Points = NDArray[np.complex128]
Parametric = Callable[[Floats], tuple[Points, Points]]
"""The point and the velocity at each value of the parameter."""

FIT_ERROR = 1e-7
"""The default tolerance, as a share of the curve's size."""
LEAST_FIT_ERROR = 1e-11

_SAMPLES = 2048
"""Over the whole curve. A detail that lies between two of them may be missed."""
_CHECKS = 12
"""The least number of points at which an arc is compared with the curve."""
_OFFSET = (3 - math.sqrt(5)) / 2
"""Keeps samples off round values of the parameter, where corners and removable singularities usually are."""
_LEAST_WEIGHT = math.sqrt(0.5)
_LEAST_CORNER = 1e-3
"""Radians. A slighter corner is rounded, within the tolerance."""


class NoValueError(ShapeError):
    def __init__(self, t: float) -> None:
        super().__init__(f"the curve has no point at t = {t:.6g}", "keep `t` to where `x` and `y` have values")
        self.t = t


class _Curve(NamedTuple):
    parametric: Parametric
    first: float
    last: float
    largest: float

    @property
    def resolution(self) -> float:
        """The least step of the parameter that rounding leaves meaningful."""
        return ROUNDING * max(abs(self.first), abs(self.last))

    @property
    def step(self) -> float:
        return math.copysign(self.resolution, self.last - self.first)

    def points(self, t: Floats) -> Points:
        points = self.parametric(t)[0]
        if (bad := np.isnan(points)).any():  # Such as sin(t) / t at 0, or a root of what rounds below 0.
            inward = np.copysign(self.resolution, self.first + self.last - 2 * t[bad])
            points[bad] = self.parametric(t[bad] + inward)[0]
        if (bad := ~np.isfinite(points)).any():
            raise NoValueError(float(t[bad][0]))
        if (far := np.maximum(abs(points.real), abs(points.imag)) > self.largest).any():
            cause = f"near t = {t[far][0]:.6g} the curve runs past the limit of {self.largest:g} on coordinates"
            raise ShapeError(cause, "keep `t` away from there")
        return points

    def tangents(self, t: Floats, toward: Floats) -> Points:
        """Unit tangents as limits from one side, since the speed at `t` itself may be zero or infinite."""
        nudge = np.minimum(1e-9 * abs(self.last - self.first), abs(toward - t) / 64) * np.sign(toward - t)
        exact, near = _unit(self.parametric(np.array([t, t + nudge]))[1]) * np.sign(self.last - self.first)
        tangents: Points = np.where(abs(exact - near) < 1e-6, exact, near)
        return tangents


def fit_curve(
    parametric: Parametric,
    span: tuple[float, float],
    *,
    tolerance: float | None,
    closed: bool,
    most_edges: int,
    largest: float,
) -> Outline:
    """A curve whose ends meet is closed, and with `closed` any other is, by a line. Raises `ShapeError`."""
    curve = _Curve(parametric, *span, largest)
    if abs(span[1] - span[0]) <= _SAMPLES * curve.resolution:
        raise ShapeError("the two ends of `t` are the same", 'for example `t = [0, "2 * pi"]`')
    with np.errstate(all="ignore"):
        t = _within(np.array(span[:1]), np.array(span[1:]), _SAMPLES)[0]
        points = curve.points(np.concatenate([span[:1], t, span[1:]]))
        size = float(max(np.ptp(points.real), np.ptp(points.imag)))
        noise = 8 * ROUNDING * float(abs(points).max())
        if size <= noise:
            raise ShapeError("the curve has no length", "let `x` or `y` depend on `t`")
        tolerance = max(tolerance or FIT_ERROR * size, LEAST_FIT_ERROR * size, 4 * noise)
        before, after = _corners(curve, t, size)
        # A jump at the very end, such as that of floor(t) at a whole number, is left out.
        inside = np.add(span, (curve.step, -curve.step))
        first, last = np.where(abs(curve.points(inside) - points[[0, -1]]) > _LEAST_CORNER * size, inside, span)
        fits = _fit(curve, np.append(first, after), np.append(before, last), tolerance, noise, most_edges)
    return _drawn(fits, tolerance, closed)


def _unit(vectors: Points) -> Points:
    units = vectors / abs(vectors)
    return np.where(np.isfinite(units), units, 0)


def _within(starts: Floats, ends: Floats, count: int) -> Floats:
    """A row of evenly spaced values strictly inside each interval."""
    return starts[:, None] + (ends - starts)[:, None] * ((np.arange(count) + _OFFSET) / count)


def _breaks(curve: _Curve, t: Floats, size: float) -> Floats:
    """Between each two neighbours in a row: the turn, plus the jump as a share of the size."""
    points, velocities = curve.points(t), curve.parametric(t)[1]
    speed = np.nan_to_num(abs(velocities), posinf=0)
    jump = abs(np.diff(points)) - np.minimum(speed[..., 1:], speed[..., :-1]) * abs(np.diff(t))
    total: Floats = abs(np.diff(_unit(velocities))) + jump.clip(0) / size
    return total


def _corners(curve: _Curve, t: Floats, size: float) -> tuple[Floats, Floats]:
    """The parameter just before and just after each corner or jump. Unlike a bend, those outlast any zooming in."""
    breaks = _breaks(curve, t, size)
    around = np.pad(breaks, 1, mode="edge")
    found = np.flatnonzero(breaks > 1.25 * np.minimum(around[:-2], around[2:]) + _LEAST_CORNER / 2)
    before, after = t[found], t[found + 1]
    while len(before) and abs(after - before).max() > curve.resolution:
        rows = np.column_stack([before, _within(before, after, 31), after])
        breaks = _breaks(curve, rows, size)
        kept = np.flatnonzero(breaks.max(axis=1) > _LEAST_CORNER / 2)
        worst = breaks[kept].argmax(axis=1)
        before, after = rows[kept, worst], rows[kept, worst + 1]
    if (poles := abs(curve.points(after) - curve.points(before)) > 10 * size).any():
        raise ShapeError(f"near t = {before[poles][0]:.6g} the curve runs off without end", "keep `t` away from there")
    before, after = before - curve.step, after + curve.step
    # A corner at a round value is cut there exactly, unless the curve jumps.
    exact = np.round(before, 12 - math.ceil(math.log10(max(abs(curve.first), abs(curve.last)))))
    is_round = abs(exact - before) < 4 * curve.resolution
    is_round &= abs(curve.points(after) - curve.points(before)) < FIT_ERROR * size
    return np.where(is_round, exact, before), np.where(is_round, exact, after)


class _Fit(NamedTuple):
    t: float
    start: complex
    end: complex
    controls: tuple[complex, ...]
    """None for a line, one for an arc, or two for parabolas that meet halfway between them."""
    weight: float


def _fit(curve: _Curve, starts: Floats, ends: Floats, tolerance: float, noise: float, most_edges: int) -> list[_Fit]:
    fits: list[_Fit] = []
    edges = 0
    while len(starts):
        share = float(abs(ends - starts).max()) / abs(curve.last - curve.first)
        inner = curve.points(_within(starts, ends, max(_CHECKS, math.ceil(_SAMPLES * share))))
        start, end = curve.points(np.array([starts, ends]))
        chord = end - start
        # From here on the chord runs from 0 to 1.
        inner, slack = (inner - start[:, None]) / chord[:, None], 0.8 * tolerance / abs(chord)
        out, back = curve.tangents(starts, ends) / _unit(chord), curve.tangents(ends, starts) / _unit(chord)
        advances = (np.maximum.accumulate(inner.real, axis=1) - inner.real).max(axis=1) <= slack
        advances &= abs(inner.real - 0.5).max(axis=1) <= 0.5 + slack

        is_line = advances & (abs(inner.imag).max(axis=1) * abs(chord) <= noise)
        is_speck = abs(curve.points((starts + ends) / 2) - start) + abs(chord) <= tolerance / 2
        is_line |= (is_speck & (abs(ends - starts) < 1e-3 * abs(curve.last - curve.first))) | _is_still(inner, chord)
        is_line |= abs(ends - starts) <= curve.resolution
        control, weight, error = _conic(inner, out, back)
        is_arc = ~is_line & advances & (error <= slack)
        first, second, error = _parabolas(inner, out, back)
        is_pair = ~is_line & ~is_arc & advances & (error <= slack)

        for controls, chosen in (((), is_line), ((control,), is_arc), ((first, second), is_pair)):
            for k in np.flatnonzero(chosen):
                placed = tuple(complex(start[k] + each[k] * chord[k]) for each in controls)
                fits.append(_Fit(starts[k], complex(start[k]), complex(end[k]), placed, float(weight[k])))
        rest = ~(is_line | is_arc | is_pair)
        edges += int((~rest).sum() + is_pair.sum())
        if edges + 2 * rest.sum() > most_edges:
            too_many = ShapeError(f"the curve is past the limit of {most_edges:,} edges", "raise its `tolerance`")
            too_many.edges = most_edges
            raise too_many
        middles = (starts[rest] + ends[rest]) / 2
        starts, ends = np.append(starts[rest], middles), np.append(middles, ends[rest])
    return sorted(fits, key=lambda fit: fit.t, reverse=curve.last < curve.first)


def _is_still(inner: Points, chord: Points) -> Flags:
    """Whether the curve rests at one point, which makes every share of the chord 0 / 0."""
    is_still: Flags = (chord == 0) & (np.isnan(inner.real) & np.isnan(inner.imag)).all(axis=1)
    return is_still


def _conic(inner: Points, out: Points, back: Points) -> tuple[Points, Floats, Floats]:
    """The control point, weight and error of the arc that has both tangents and goes through a middle point."""
    turn = back / out
    control = out * back.imag / turn.imag
    middle = inner[np.arange(len(inner)), abs(inner.real - 0.5).argmin(axis=1)]
    of_control = middle.imag / control.imag  # barycentric coordinates
    of_end = middle.real - of_control * control.real
    weight = (of_control / (2 * np.sqrt(of_end * (1 - of_end - of_control)))).clip(_LEAST_WEIGHT, 1)
    weight = np.where(weight < 1 - 1e-10, weight, 1)
    error = abs(inner.imag - _heights(inner.real, 0, control[:, None], 1, weight[:, None])).max(axis=1)
    is_sound = (control.real > 0) & (control.real < 1) & (turn.real > -1e-9) & (out.real > 0) & (back.real > 0)
    return control, weight, np.where(is_sound, error, np.inf)


def _parabolas(inner: Points, out: Points, back: Points) -> tuple[Points, Points, Floats]:
    """The two control points and the error of a pair of parabolas that has both tangents."""
    first, second = (out / out.real / 4)[:, None], (1 - back / back.real / 4)[:, None]
    joint, along = (first + second) / 2, inner.real
    heights = np.where(along < 0.5, _heights(along, 0, first, joint, 1), _heights(along, joint, second, 1, 1))
    is_sound = (out.real > 0.9) & (back.real > 0.9)
    return first[:, 0], second[:, 0], np.where(is_sound, abs(inner.imag - heights).max(axis=1), np.inf)


def _heights(x: Floats, start: Points | int, control: Points, end: Points | int, weight: Floats | int) -> Floats:
    """The y of a rational quadratic Bézier at each x. It is never nearer to a point than the true distance."""
    a, b, c = (x - start.real).clip(0), weight * (control.real - x), (end.real - x).clip(0)
    root = np.sqrt(b * b + a * c)
    s, r = np.where(b > 0, a, root - b), np.where(b > 0, root + b, c)  # the parameter and its complement, scaled
    top = r * r * start.imag + 2 * r * s * weight * control.imag + s * s * end.imag
    heights: Floats = top / (r * r + 2 * r * s * weight + s * s)
    return heights


def _drawn(fits: list[_Fit], tolerance: float, closed: bool) -> Outline:
    pen = Pen(fits[0].start)
    if abs(fits[-1].end - pen.start) <= min(tolerance, max(abs(fit.end - pen.start) for fit in fits) / 1000):
        fits[-1] = fits[-1]._replace(end=pen.start)
    for fit in fits:
        if abs(fit.start - pen.at) > tolerance / 2:  # a jump
            pen.line_to(fit.start)
        match fit.controls:
            case (first, second):
                pen.parabola_to(first, (first + second) / 2)
                pen.parabola_to(second, fit.end)
            case (control,):
                pen.conic_to(control, fit.weight, fit.end)
            case _:
                pen.line_to(fit.end)
    if closed:
        pen.close()
    return pen.outline()
