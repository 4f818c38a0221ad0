"""An edge that is an arc of a parabola or an ellipse: how far points are from it, and its parts as path commands."""

import math
from typing import Any

import numpy as np

from game.geometry.shapes.conics import Arc
from game.geometry.vectors import cross

_SLACK = 1e-7


def _barycentric(arc: Arc, points: Any) -> tuple[list[Any], list[complex]]:
    """The points' shares of the arc's start, control point and end, and the gradient of each share."""
    corners = arc.start, arc.control, arc.end
    area = cross(arc.control - arc.start, arc.end - arc.start)
    slopes = [1j * (corners[k - 1] - corners[k - 2]) / area for k in range(3)]
    return [((points - corners[k - 1]) * slope.conjugate()).real for k, slope in enumerate(slopes)], slopes


def conic_offset(arc: Arc, points: Any) -> tuple[Any, Any]:
    """To first order: the signed distance from the whole conic, and the direction in which it grows."""
    (u, v, w), (du, dv, dw) = _barycentric(arc, points)
    factor = 4 * arc.weight**2
    gradient = 2 * v * dv - factor * (u * dw + w * du)
    steepness = np.maximum(abs(gradient), 1e-300)
    return (v * v - factor * u * w) / steepness, gradient / steepness


def arc_distance(arc: Arc, points: Any) -> Any:
    """Infinite for a point that is not beside the arc itself."""
    (_, v, _), (_, dv, _) = _barycentric(arc, points)
    is_beside = (v / abs(dv) > -_SLACK) & (v < 1)
    return np.where(is_beside, abs(conic_offset(arc, points)[0]), np.inf)


def conic_head(arc: Arc, start: complex, end: complex) -> str:
    """The path command for its part between two of its points, without the end point."""
    first, last = (w + v / 2 for (_, v, w), _ in (_barycentric(arc, point) for point in (start, end)))
    if arc.weight == 1:  # Those are then the points' parameters.
        out, bend = arc.control - arc.start, arc.start - 2 * arc.control + arc.end
        control = arc.start + (first + last) * out + first * last * bend
        return f"Q {float(control.real)!r} {float(control.imag)!r}"
    sine_squared = 1 - arc.weight**2
    # Two conjugate radii: to the arc's middle, and along its chord.
    out = (arc.control - (arc.start + arc.end) / 2) * arc.weight / sine_squared
    along = (arc.end - arc.start) / 2 / math.sqrt(sine_squared)
    axes, (major, minor), _ = np.linalg.svd([[out.real, along.real], [out.imag, along.imag]])
    angle, is_anticlockwise = (
        math.degrees(math.atan2(axes[1, 0], axes[0, 0])),
        (cross(out, along) > 0) == (last > first),
    )
    return f"A {float(major)!r} {float(minor)!r} {angle!r} 0 {is_anticlockwise:d}"
