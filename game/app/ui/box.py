"""Rectangles for laying out a screen, in points with y down."""

from typing import NamedTuple

from game.geometry.shapes.outline import Point


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, center: Point, width: float, height: float) -> "Box":
        return cls(center[0] - width / 2, center[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def center(self) -> Point:
        return self.at(0.5, 0.5)

    @property
    def corners(self) -> tuple[Point, Point]:
        return (self.left, self.top), (self.right, self.bottom)

    def at(self, across: float, down: float) -> Point:
        """The point at these fractions of the width and height."""
        return self.left + across * self.width, self.top + down * self.height

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] < self.right and self.top <= point[1] < self.bottom

    def inset(self, by: float) -> "Box":
        return Box(self.left + by, self.top + by, self.width - 2 * by, self.height - 2 * by)

    def moved(self, right: float, down: float) -> "Box":
        return self._replace(left=self.left + right, top=self.top + down)

    def within(self, bounds: "Box") -> "Box":
        """Moved the shortest distance that puts it inside `bounds`."""
        left = max(bounds.left, min(self.left, bounds.right - self.width))
        return self._replace(left=left, top=max(bounds.top, min(self.top, bounds.bottom - self.height)))

    def columns(self, count: int, gap: float) -> list["Box"]:
        width = (self.width - gap * (count - 1)) / max(count, 1)
        return [self._replace(left=self.left + i * (width + gap), width=width) for i in range(count)]

    def rows(self, count: int, gap: float) -> list["Box"]:
        height = (self.height - gap * (count - 1)) / max(count, 1)
        return [self._replace(top=self.top + i * (height + gap), height=height) for i in range(count)]
