"""The tables that describe graded media. `optics.grades` builds them."""

from typing import NamedTuple

from game.compiled import Int32, Records, UInt8, row_dtype
from game.geometry.shapes.outline import Floats


class GradeRow:
    """One for each body. A body that is not graded has no copies."""

    longest_step: float
    blur: float
    """A kink in the index is rounded over this distance. A ray along a sharp ridge would zigzag infinitely fast."""
    cladding: float
    profile: float
    """A fibre's. It is 0 for glass."""
    first: Int32
    stop: Int32
    """Its rows of `Grades.stretches` for a fibre, or else of `Grades.code`; none if the index is even."""
    first_absorption: Int32
    stop_absorption: Int32
    first_copy: Int32
    stop_copy: Int32
    first_edge: Int32
    """−1 if it moves. Its edges are then among the loose ones, once for each piece on the field."""
    edges: Int32
    has_wavelength: bool
    """Whether the formula for its index uses the wavelength."""


class CopyRow:
    """One copy of a shape. Its frame is given against one of its edges, and so goes wherever that is posed."""

    along: float
    across: float
    """The shape's origin, from the start of that edge."""
    cos: float
    sin: float
    """The shape's x axis, against the edge's chord."""
    reach: float
    """No point of the shape is further from the start of that edge."""
    anchor: Int32
    first: Int32
    stop: Int32
    """That edge, and all of this copy's, counted from the body's first."""


class StretchRow:
    """A straight or circular stretch of a fibre's centre line. A last row of no length closes the fibre."""

    x: float
    y: float
    dx: float
    dy: float
    onward_x: float
    onward_y: float
    """The normal of the line that parts it from the stretch before."""
    lean: float
    """The tangent of half the turn at its start, if that is a sharp corner."""
    half_width: float
    curvature: float
    length: float


class InstructionRow:
    constant: float
    operation: UInt8
    operands: UInt8


GRADE, COPY, STRETCH, INSTRUCTION = map(row_dtype, (GradeRow, CopyRow, StretchRow, InstructionRow))


class Grades(NamedTuple):
    bodies: Records
    copies: Records
    stretches: Records
    code: Records
    wavelengths: Floats
    """By colour."""
