"""Plane vectors. The products take them as complex numbers."""

import math


def unit_vector(degrees: float) -> tuple[float, float]:
    """The unit vector at an angle, exact at quarter turns."""
    turned = degrees - 360.0 * math.floor(degrees / 360.0 + 0.5)
    x, y = math.cos(math.radians(turned)), math.sin(math.radians(turned))
    if turned % 90.0 == 0:
        return float(math.floor(x + 0.5)), float(math.floor(y + 0.5))
    return x, y


def dot(a: complex, b: complex) -> float:
    return a.real * b.real + a.imag * b.imag


def cross(a: complex, b: complex) -> float:
    """Positive when `b` points to the left of `a`."""
    return a.real * b.imag - a.imag * b.real
