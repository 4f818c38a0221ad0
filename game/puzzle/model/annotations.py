"""Labels, arrows, rulers, angle marks and protractors. They are only drawn: neither light nor pieces meet them."""

import cmath
import math
from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from pydantic import Field

from game.puzzle.model.fault import Fault
from game.puzzle.model.fields import Color, Flag, Number, Point, Points, Positive, any_case
from game.puzzle.model.parts import Environment, Part, ShapeRule

MAX_TEXT = 2000
MAX_READINGS = 100
"""Numbers along one ruler."""
_SCALE_EDGES = 200

Text = Annotated[str, Field(max_length=MAX_TEXT)]
_Align = Literal["center", "left", "right"]
_Heads = Literal["end", "start", "both", "none"]


class Annotation(Part):
    size: Positive | None = None
    """The height of its letters, which also sets its lines and heads. Left out, 0.3 in a field of 16 × 9."""
    color: Color | None = None
    """Left out, it has the colour of the game's text."""
    faint: Flag = False
    """It stands back, as a construction line does."""

    @property
    def edge_count(self) -> int:
        """What it counts towards the level's limit on edges."""
        return _SCALE_EDGES

    def faults(self, environment: Environment) -> Iterable[Fault]:
        return ()


class Label(Annotation):
    """Text on the field."""

    kind = "label"
    purpose = "Labels, arrows, rulers and angles, which light ignores"
    shape_rule = ShapeRule.POINT

    text: Text
    """It may have several lines."""
    at: Point
    """Halfway up the text, at its middle or at the side that `align` names."""
    angle: Number = 0
    """Degrees by which it is turned about `at`."""
    align: Annotated[_Align, any_case(_Align)] = "center"
    """How its lines are lined up."""
    bold: Flag = False
    """For a heading."""

    @property
    def edge_count(self) -> int:
        return len(self.text)


class LineAnnotation(Annotation):
    """One that is placed by the points of its `line`."""

    line: Points


class Arrow(LineAnnotation):
    """An arrow, a dimension or a plain line."""

    kind = "arrow"
    purpose = "Points, or marks a distance"
    shape_rule = ShapeRule.CHAIN

    line: Points
    """From its tail to its head."""
    heads: Annotated[_Heads, any_case(_Heads)] = "end"
    """Which of its ends have one."""
    dashed: Flag = False
    """As for a normal or an axis."""
    text: Text = ""
    """Written behind the tail of an arrow with one head, and otherwise beside the middle, on the line's left."""

    @property
    def edge_count(self) -> int:
        return len(self.line) + len(self.text) + _SCALE_EDGES * self.dashed


class Ruler(LineAnnotation):
    """A scale of lengths, with its numbers on the line's left."""

    kind = "ruler"
    purpose = "Shows a scale of lengths"
    shape_rule = ShapeRule.SEGMENT

    line: tuple[Point, Point]
    """From its zero to its end."""
    scale: Positive = 1
    """What it reads for a length of 1 on the field."""
    step: Positive | None = None
    """From one of its numbers to the next. Left out, a round value that leaves them room."""
    unit: Annotated[str, Field(max_length=40)] = ""
    """Written after its last number."""

    @property
    def reading(self) -> float:
        """At its end."""
        return math.dist(*self.line) * self.scale

    def faults(self, environment: Environment) -> Iterator[Fault]:
        if self.step and self.reading > self.step * MAX_READINGS:
            cause = f"the ruler is past the limit of {MAX_READINGS} numbers"
            yield Fault(("step",), cause, "raise `step`, or leave it out", ("line", "scale"))


class AngleMark(LineAnnotation):
    """An arc across an angle, or a square in a right one."""

    kind = "angle_mark"
    purpose = "Marks an angle"
    shape_rule = ShapeRule.CORNER

    line: tuple[Point, Point, Point]
    """A point on one arm, the corner, and a point on the other. The arms are not drawn."""
    radius: Positive | None = None
    """Of its arc. Left out, three times its `size`, or the shorter arm if that is less."""
    text: Text | None = None
    """Left out, its degrees."""
    reflex: Flag = False
    """It marks the larger of the two angles."""

    @property
    def sweep(self) -> float:
        """Radians from its first arm to its second, anticlockwise."""
        first, corner, last = (complex(*point) for point in self.line)
        smaller = cmath.phase((last - corner) * (first - corner).conjugate())
        return smaller - math.copysign(math.tau, smaller) * self.reflex

    @property
    def edge_count(self) -> int:
        return 40 + len(self.text or "")


class Protractor(LineAnnotation):
    """A circle of degrees, which count both ways from its zero."""

    kind = "protractor"
    purpose = "Shows a scale of degrees"
    shape_rule = ShapeRule.SEGMENT

    line: tuple[Point, Point]
    """Its centre, and the zero on its rim."""
