"""Media whose index varies from place to place, and the kernel's tables for them."""

import cmath
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from game.compiled import Records
from game.formulas.tree import Call, Constant, Formula, Name, Node
from game.geometry.shapes.center_line import Stretch, leans
from game.geometry.shapes.outline import Floats
from game.optics.kernel.grade_tables import COPY, GRADE, INSTRUCTION, STRETCH, Grades
from game.optics.kernel.graded.bytecode import Op, Operands
from game.optics.media import Grade

_OPERATORS = {"+": Op.ADD, "-": Op.SUB, "*": Op.MUL, "/": Op.DIV, "^": Op.POW}
# As a share of the field and of the shape. A feature much narrower than a step can fall between the samples.
_LONGEST_STEP, _LONGEST_STEP_IN_SHAPE = 1 / 256, 1 / 32
# In radians of a ray's swing about a fibre's axis.
_LONGEST_SWING = 0.1
# As a share of the field: a hundredth of the error that a path may have.
_BLUR = 2.0**-23

Instruction = tuple[float, Op, Operands]


class GradedBody(NamedTuple):
    grade: Grade
    edges: Records
    """Its rows of an edge table."""
    frames: Sequence[tuple[complex, float]]
    """Each copy's origin and its angle in degrees, in the coordinates of those edges."""
    first_edge: int
    """Where its edges are in the scene, or −1 if they are loose."""


def build_grades(graded: Mapping[int, GradedBody], bodies: int, field: float, wavelengths: Floats) -> Grades:
    """`graded` is by body, and `bodies` counts the border too."""
    table = np.zeros(bodies, GRADE)
    copies, stretches, code = list[tuple[float, ...]](), list[tuple[float, ...]](), list[Instruction]()
    for number, body in graded.items():
        row, grade, own_copies = table[number], body.grade, list(_copy_rows(body))
        row["first_copy"], row["stop_copy"] = len(copies), len(copies) + len(own_copies)
        copies += own_copies
        row["first_edge"], row["edges"] = body.first_edge, len(body.edges)
        row["longest_step"] = min(_LONGEST_STEP * field, _LONGEST_STEP_IN_SHAPE * own_copies[0][4])
        row["blur"] = _BLUR * field
        if core := grade.core:
            row["first"], row["cladding"], row["profile"] = len(stretches), core.cladding, core.profile
            stretches += _stretch_rows(core.stretches, core.last_half_width)
            row["stop"] = len(stretches)
            narrowest = min(core.last_half_width, *(each.half_width for each in core.stretches))
            aperture = max(math.sqrt(abs(1 - (core.cladding / core.index) ** 2)), 1e-3)
            row["longest_step"] = min(row["longest_step"], _LONGEST_SWING * narrowest / aperture)
        if grade.index:
            row["first"], row["has_wavelength"] = len(code), "wavelength" in grade.index.names
            code += compile_formula(grade.index)
            row["stop"] = len(code)
        if grade.absorption:
            row["first_absorption"] = len(code)
            code += compile_formula(grade.absorption)
            row["stop_absorption"] = len(code)
    return Grades(table, np.array(copies, COPY), np.array(stretches, STRETCH), np.array(code, INSTRUCTION), wavelengths)


def compile_formula(formula: Formula) -> list[Instruction]:
    return _compiled(formula.root)[0]


def _compiled(node: Node) -> tuple[list[Instruction], int]:
    """The code, and the stack that it needs. The deeper argument goes first, as Sethi and Ullman have it."""
    if isinstance(node, Constant):
        return [(node.value, Op.CONSTANT, Operands.NONE)], 1
    if isinstance(node, Name):
        return [(0, Op[node.name.upper()], Operands.NONE)], 1
    op = _OPERATORS.get(node.function) or Op[node.function.upper()]
    match node:
        case Call("^", (argument, Constant(2))):
            last = (0.0, Op.SQUARE, Operands.TOP_CONSTANT)
        case Call(_, (argument,)):
            last = (0, op, Operands.TOP_CONSTANT)
        case Call("/", (argument, Constant(value))) if value:
            last = (1 / value, Op.MUL, Operands.TOP_CONSTANT)
        case Call(_, (argument, Constant(value))):
            last = (value, op, Operands.TOP_CONSTANT)
        case Call(_, (Constant(value), argument)):
            last = (value, op, Operands.CONSTANT_TOP)
        case _:
            (left, left_depth), (right, right_depth) = map(_compiled, node.arguments)
            if left_depth >= right_depth:
                return [*left, *right, (0, op, Operands.BELOW_TOP)], max(left_depth, right_depth + 1)
            return [*right, *left, (0, op, Operands.TOP_BELOW)], right_depth
    code, depth = _compiled(argument)
    return [*code, last], depth


def _copy_rows(body: GradedBody) -> Iterator[tuple[float, ...]]:
    starts, ends = body.edges["ax"] + 1j * body.edges["ay"], body.edges["bx"] + 1j * body.edges["by"]
    rings = [0]
    for row, end in enumerate(ends.tolist(), 1):
        if end == starts[rings[-1]]:
            rings.append(row)
    bounds = rings[:: (len(rings) - 1) // len(body.frames)]
    for (origin, degrees), first, stop in zip(body.frames, bounds, bounds[1:], strict=False):
        chords = ends[first:stop] - starts[first:stop]
        longest = int(np.argmax(abs(chords)))
        start, chord = starts[first + longest], chords[longest] / abs(chords[longest])
        offset, axis = (origin - start) / chord, cmath.rect(1, math.radians(degrees)) / chord
        reach = 1.01 * (abs(starts[first:stop] - start).max() + abs(body.edges["rise"][first:stop]).max())
        yield offset.real, offset.imag, axis.real, axis.imag, reach, first + longest, first, stop


def _stretch_rows(stretches: Sequence[Stretch], last_half_width: float) -> Iterator[tuple[float, ...]]:
    for stretch, lean in zip(stretches, leans(stretches), strict=False):
        at, way = stretch.start, stretch.leaving
        onward = way * cmath.rect(1, -math.atan(lean))
        shape = lean, stretch.half_width, stretch.curvature, stretch.length
        yield at.real, at.imag, way.real, way.imag, onward.real, onward.imag, *shape
    at, way = stretches[-1].end, stretches[-1].arriving
    yield at.real, at.imag, way.real, way.imag, way.real, way.imag, 0, last_half_width, 0, 0
