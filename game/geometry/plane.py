"""Products of plane vectors that are written as complex numbers."""


def dot(a: complex, b: complex) -> float:
    return a.real * b.real + a.imag * b.imag


def cross(a: complex, b: complex) -> float:
    """Positive when `b` points to the left of `a`."""
    return a.real * b.imag - a.imag * b.real
