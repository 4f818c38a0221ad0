"""A scene's glass. Each becomes a part with Cauchy terms; `overlaps` then makes them add up as they did there."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field

from game.files.rayoptics.scene import Frame, Number, Pair, PartData, Positive, Round, Scene, Spot, Thing, arc_extent


class Refracting(Thing):
    ref_index: Positive = 1.5
    cauchy_b: Number = 0.004
    partial_reflect: bool = True

    def parts(self, scene: Scene, frame: Frame) -> Iterator[PartData]:
        terms = [self.ref_index, self.cauchy_b] if scene.simulate_colors else [self.ref_index]
        yield "glass", self.shape(frame) | {"cauchy": terms}

    def shape(self, frame: Frame) -> dict[str, Any]:
        raise NotImplementedError


class Glass(Refracting):
    path: Annotated[list[Spot], Field(min_length=3, fail_fast=True)]
    not_done: bool = False

    def extent(self) -> list[complex]:
        return [point for a, b, c in self.steps() for point in (arc_extent(a, b, c) if b else [complex(c)])]

    def shape(self, frame: Frame) -> dict[str, Any]:
        if self.not_done:
            raise ValueError("it is still being drawn, and has no effect there either")
        steps = [step for step in self.steps() if complex(step[0]) != complex(step[2])]
        if not any(through for _, through, _ in steps):
            return {"polygon": [frame.point(start) for start, _, _ in steps]}
        commands = (frame.arc(a, b, c) if b else frame.step("L", c) for a, b, c in steps)
        return {"path": " ".join([frame.step("M", steps[0][0]), *commands, "Z"])}

    def steps(self) -> Iterator[tuple[Spot, Spot | None, Spot]]:
        """Each edge's start, the point that makes it an arc, and its end."""
        count = len(self.path)
        for index, start in enumerate(self.path):
            following = self.path[(index + 1) % count]
            if not start.arc:
                yield (start, following, self.path[(index + 2) % count]) if following.arc else (start, None, following)


class CircleGlass(Round, Refracting):
    def shape(self, frame: Frame) -> dict[str, Any]:
        return self.circle(frame)


class PlaneGlass(Pair, Refracting):
    def shape(self, frame: Frame) -> dict[str, Any]:
        """A box that reaches past the field on three sides."""
        if not self.span:
            raise ValueError("its two points are the same")
        along = self.span * (sum(frame.size) / frame.length(abs(self.span)) // 1 + 1)
        first, last = complex(self.p1) - along, complex(self.p1) + along
        return {"polygon": [frame.point(corner) for corner in (first, last, last + 1j * along, first + 1j * along)]}
