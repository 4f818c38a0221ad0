"""The shape keys of a level, and the outline that each stands for."""

from game.geometry.outline import Outline
from game.puzzle.fields import Count, Number, Point, Positive, Table


class Circle(Table):
    center: Point = (0, 0)
    radius: Positive


class Ellipse(Table):
    center: Point = (0, 0)
    radii: tuple[Positive, Positive]
    angle: Number = 0


class Gasket(Table):
    triangle: tuple[Point, Point, Point]
    depth: Count


class Shaped(Table):
    """A table with exactly one shape key."""

    line: tuple[Point, ...] | None = None
    """An open chain of points."""
    polygon: tuple[Point, ...] | None = None
    """A closed chain of points, convex or not, in either direction."""
    circle: Circle | None = None
    ellipse: Ellipse | None = None
    path: str | None = None
    """SVG path text in level coordinates. Sweep flag 1 is anticlockwise."""
    gasket: Gasket | None = None
    """A Sierpinski triangle."""

    def outline(self) -> Outline:
        """The shape about its own origin, before `at` and `angle`."""
        if self.line:
            return Outline.through(self.line, closed=False)
        if self.polygon:
            return Outline.through(self.polygon, closed=True)
        if self.circle:
            return Outline.ellipse(self.circle.center, (self.circle.radius, self.circle.radius))
        assert self.ellipse
        return Outline.ellipse(self.ellipse.center, self.ellipse.radii, self.ellipse.angle)
