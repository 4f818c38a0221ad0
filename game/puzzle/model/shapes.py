"""The shape keys of a level, and the outline that each stands for."""

import functools
from typing import Annotated

from pydantic import AfterValidator, Field

from game.geometry.shapes import primitives
from game.geometry.shapes.outline import Outline
from game.geometry.shapes.pen import ShapeError
from game.geometry.shapes.svg_path import path_outline
from game.geometry.vectors import unit_vector
from game.puzzle.model.fields import MAX_COORDINATE, MAX_EDGES, WHOLE, Flag, Number, Point, Points, Positive, Table
from game.puzzle.model.formulas.curves import FittedCurve, fitted_curve
from game.puzzle.model.formulas.variables import FormulaInT

SHAPE_KEYS = ("line", "polygon", "rectangle", "regular", "circle", "ellipse", "lens", "path", "curve", "gasket")

Center = Annotated[Point, Field(description="Where its middle is.")]
Tilt = Annotated[Number, Field(description="Degrees by which it is turned about its centre.")]


class Figure(Table):
    """A shape that is given by a few numbers."""

    def outline(self) -> Outline:
        raise NotImplementedError

    @property
    def edge_count(self) -> int:
        return 4


class Circle(Figure):
    center: Center = (0, 0)
    radius: Positive
    """From the centre to the rim."""

    def outline(self) -> Outline:
        return Outline.ellipse(self.center, (self.radius, self.radius))


class Ellipse(Figure):
    center: Center = (0, 0)
    radii: tuple[Positive, Positive]
    """Half its width and half its height."""
    angle: Tilt = 0

    def outline(self) -> Outline:
        return Outline.ellipse(self.center, self.radii, self.angle)


class Rectangle(Figure):
    center: Center = (0, 0)
    size: tuple[Positive, Positive]
    """Its width and height."""
    angle: Tilt = 0

    def outline(self) -> Outline:
        x, y = self.size[0] / 2, self.size[1] / 2
        return primitives.box((-x, -y), (x, y)).moved(self.center, self.angle)


class Regular(Figure):
    """A regular polygon. At angle 0 it stands on a level side."""

    center: Center = (0, 0)
    sides: Annotated[int, Field(strict=True, ge=3, le=MAX_EDGES), WHOLE]
    """How many sides it has."""
    radius: Positive
    """From the centre to a corner."""
    angle: Tilt = 0

    def outline(self) -> Outline:
        return primitives.regular_polygon(self.sides, self.radius).moved(self.center, self.angle)

    @property
    def edge_count(self) -> int:
        return self.sides


class SphericalLens(Figure):
    """Two circular faces. At angle 0 its axis runs along x."""

    center: Point = (0, 0)
    """Where the middle of its rim is, which is not halfway between unequal faces."""
    vertex: Point | None = None
    """Where its left face crosses the axis, in place of `center`."""
    diameter: Positive
    """From rim to rim."""
    radius: Number | tuple[Number, Number]
    """Of both faces, or of the left and the right: positive is convex, negative concave and 0 flat."""
    thickness: Positive | None = None
    """On its axis. Left out, the lens is as thin as it can be."""
    angle: Number = 0
    """Degrees by which it is turned about its `center` or its `vertex`."""

    @property
    def radii(self) -> Point:
        return self.radius if isinstance(self.radius, tuple) else (self.radius, self.radius)

    @property
    def rim_center(self) -> Point:
        """The middle of its rim, whichever key places it."""
        if self.vertex is None:
            return self.center
        return self._along_axis(self.vertex, -primitives.lens_vertices(self.diameter, self.radii, self.thickness)[0])

    @property
    def vertices(self) -> list[Point]:
        """Where its left and its right face cross the axis."""
        offsets = primitives.lens_vertices(self.diameter, self.radii, self.thickness)
        return [self._along_axis(self.rim_center, offset) for offset in offsets]

    def outline(self) -> Outline:
        if self.vertex is not None and "center" in self.model_fields_set:
            raise ShapeError("`center` and `vertex` cannot both be given", "keep one of them")
        return primitives.spherical_lens(self.diameter, self.radii, self.thickness).moved(self.rim_center, self.angle)

    def _along_axis(self, start: Point, distance: float) -> Point:
        cos, sin = unit_vector(self.angle)
        return start[0] + distance * cos, start[1] + distance * sin


class Gasket(Figure):
    """A Sierpinski triangle."""

    triangle: tuple[Point, Point, Point]
    """Its three outer corners."""
    depth: Annotated[int, Field(strict=True, ge=0, le=10), WHOLE]
    """How often each triangle is replaced by the three at its corners."""

    def outline(self) -> Outline:
        return primitives.sierpinski(self.triangle, self.depth)

    @property
    def edge_count(self) -> int:
        return int(3 ** (self.depth + 1))


class Curve(Figure):
    """The points (x, y) of two formulas in `t`. It is closed if its ends meet."""

    x: FormulaInT
    """A formula in `t`."""
    y: FormulaInT
    """A formula in `t`."""
    t: tuple[Number, Number]
    """Where `t` starts and ends."""
    closed: Flag = False
    """A straight edge joins its ends."""
    tolerance: Positive | None = None
    """How far the arcs that stand for it may stray. Left out, it is a ten-millionth of its size."""
    origin: Point = (0, 0)
    """Where the formulas' (0, 0) is."""
    angle: Number = 0
    """Degrees by which it is turned about its `origin`."""

    @property
    def fitted(self) -> FittedCurve:
        return fitted_curve(self.x, self.y, self.t, self.tolerance, self.closed)

    def outline(self) -> Outline:
        if isinstance(outline := self.fitted.outline, ShapeError):
            raise outline.with_traceback(None)
        return outline.moved(self.origin, self.angle)

    @property
    def edge_count(self) -> int:
        return len(self.outline().edges)


class Copies(Table):
    """Repeats a shape. The copies are one part: they share its id and move together."""

    count: Annotated[int, Field(strict=True, ge=1, le=MAX_EDGES), WHOLE]
    """How many there are, with the first."""
    step: Point = (0, 0)
    """From one copy to the next."""
    angle: Number = 0
    """Degrees by which each copy is turned further about the shape's origin."""


def _without_closing_point(ring: Points) -> Points:
    return ring[:-1] if len(ring) > 1 and ring[0] == ring[-1] else ring


@functools.lru_cache(maxsize=64)
def _path_outline(text: str) -> Outline:
    return path_outline(text, MAX_EDGES, MAX_COORDINATE)


class Shaped(Table):
    """A table with exactly one shape key."""

    line: Points | None = None
    """An open chain of points."""
    polygon: Annotated[Points, AfterValidator(_without_closing_point)] | None = None
    """A closed chain of points, convex or not, in either direction."""
    rectangle: tuple[Point, Point] | Rectangle | None = None
    """Two opposite corners, or a centre and a size."""
    regular: Regular | None = None
    """A regular polygon."""
    circle: Circle | None = None
    """A true circle."""
    ellipse: Ellipse | None = None
    """A true ellipse."""
    lens: SphericalLens | None = None
    """The shape of a lens with two circular faces."""
    path: str | None = None
    """SVG path text in level coordinates. Sweep flag 1 is anticlockwise."""
    curve: Curve | None = None
    """A curve that is given by formulas in `t`."""
    gasket: Gasket | None = None
    """A Sierpinski triangle."""
    copies: Copies | None = None
    """Repeats the shape in a row or a ring."""

    @property
    def shape_keys(self) -> list[str]:
        """The shape keys that are given: exactly one, in a level that was read from a file."""
        return [key for key in SHAPE_KEYS if getattr(self, key) is not None]

    @property
    def edge_count(self) -> int:
        """About how many edges `outline` has, without building any that the text does not spell out."""
        if self.line or self.polygon:
            single = len(self.line) - 1 if self.line else len(self.polygon or ())
        else:
            figure = self._figure()
            single = figure.edge_count if figure else len(self.single_outline().edges)
        return single * (self.copies.count if self.copies else 1)

    def outline(self) -> Outline:
        """The shape about its own origin, before `at` and `angle`."""
        if self.copies is None:
            return self.single_outline()
        return primitives.repeated(self.single_outline(), self.copies.count, self.copies.step, self.copies.angle)

    def single_outline(self) -> Outline:
        """The first of the copies."""
        if self.line:
            return Outline.through(self.line, closed=False)
        if self.polygon:
            return Outline.through(self.polygon, closed=True)
        if isinstance(self.rectangle, tuple):
            return primitives.box(*self.rectangle)
        if self.path is not None:
            return _path_outline(self.path)
        if figure := self._figure():
            return figure.outline()
        raise ShapeError("it has no shape")

    def _figure(self) -> Figure | None:
        given = self.circle or self.ellipse or self.regular or self.lens or self.curve or self.gasket or self.rectangle
        return given if isinstance(given, Figure) else None
