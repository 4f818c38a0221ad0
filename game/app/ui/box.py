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
        return self.left + self.width / 2, self.top + self.height / 2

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
        return Box(self.left + right, self.top + down, self.width, self.height)

    def within(self, bounds: "Box") -> "Box":
        """Moved the shortest distance that puts it inside `bounds`."""
        left = max(bounds.left, min(self.left, bounds.right - self.width))
        return Box(left, max(bounds.top, min(self.top, bounds.bottom - self.height)), self.width, self.height)

    def columns(self, count: int, gap: float) -> list["Box"]:
        width = (self.width - gap * (count - 1)) / max(count, 1)
        return [Box(self.left + i * (width + gap), self.top, width, self.height) for i in range(count)]

    def rows(self, count: int, gap: float) -> list["Box"]:
        height = (self.height - gap * (count - 1)) / max(count, 1)
        return [Box(self.left, self.top + i * (height + gap), self.width, height) for i in range(count)]
