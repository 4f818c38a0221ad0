"""A scene's mirrors, blockers, splitters, ideal lenses and detectors."""

from collections.abc import Iterator
from typing import Any

from game.files.rayoptics.scene import (
    CircleObject,
    ColoredObject,
    NonNegative,
    Number,
    PartData,
    Positive,
    SceneFile,
    SceneTransform,
    Share,
    Spot,
    TwoPointObject,
    arc_extent,
)
from game.geometry.vectors import cross


class FilteredObject(ColoredObject):
    """With `filter`, it acts on one band of wavelengths and lets the others pass, or with `invert` the reverse."""

    filter: bool = False
    invert: bool = False
    bandwidth: NonNegative = 10

    def band(self, scene: SceneFile) -> dict[str, Any]:
        if not (self.filter and scene.simulate_colors):
            return {}
        band = [max(self.wavelength - self.bandwidth, 0), self.wavelength + self.bandwidth]
        return {"band": band, "invert": True} if self.invert else {"band": band}

    def blocker(self, scene: SceneFile, shape: dict[str, Any]) -> PartData:
        if band := self.band(scene):
            return "filter", shape | band | {"invert": not self.invert}
        return "wall", shape


class ReflectingObject(FilteredObject):
    def parts(self, scene: SceneFile, frame: SceneTransform) -> Iterator[PartData]:
        yield "mirror", self.shape(frame) | self.band(scene)

    def shape(self, frame: SceneTransform) -> dict[str, Any]:
        raise NotImplementedError


class MirrorObject(TwoPointObject, ReflectingObject):
    def shape(self, frame: SceneTransform) -> dict[str, Any]:
        return self.line(frame)


class ArcObject(TwoPointObject):
    p3: Spot

    def extent(self) -> list[complex]:
        return arc_extent(self.p1, self.p3, self.p2)

    def shape(self, frame: SceneTransform) -> dict[str, Any]:
        return {"path": f"{frame.step('M', self.p1)} {frame.arc(self.p1, self.p3, self.p2)}"}


class ArcMirrorObject(ArcObject, ReflectingObject):
    pass


class ParabolicMirrorObject(MirrorObject):
    p3: Spot

    def extent(self) -> list[complex]:
        return [complex(end) + offset for end in (self.p1, self.p2) for offset in (0, self.depth())]

    def depth(self) -> complex:
        """From the middle of its chord to its vertex."""
        along = self.span / (abs(self.span) or 1)
        return 1j * along * cross(along, complex(self.p3) - complex(self.p1))

    def shape(self, frame: SceneTransform) -> dict[str, Any]:
        control = complex(self.p1) + self.span / 2 + 2 * self.depth()
        return {"path": f"{frame.step('M', self.p1)} {frame.step('Q', control, self.p2)}"}


class IdealMirrorObject(MirrorObject):
    focal_length: Number = 100

    def shape(self, frame: SceneTransform) -> dict[str, Any]:
        return self.line(frame) | {"focal": frame.length(self.focal_length)}


class IdealLensObject(TwoPointObject):
    focal_length: Number = 100

    def parts(self, scene: SceneFile, frame: SceneTransform) -> Iterator[PartData]:
        yield "lens", self.line(frame) | {"focal": frame.length(self.focal_length)}


class BeamSplitterObject(TwoPointObject, FilteredObject):
    trans_ratio: Share = 0.5

    def parts(self, scene: SceneFile, frame: SceneTransform) -> Iterator[PartData]:
        yield "splitter", self.line(frame) | {"reflectance": round(1 - self.trans_ratio, 12)} | self.band(scene)


class BlockerObject(TwoPointObject, FilteredObject):
    def parts(self, scene: SceneFile, frame: SceneTransform) -> Iterator[PartData]:
        yield self.blocker(scene, self.line(frame))


class CircleBlockerObject(CircleObject, FilteredObject):
    def parts(self, scene: SceneFile, frame: SceneTransform) -> Iterator[PartData]:
        yield self.blocker(scene, self.circle(frame))


class ApertureObject(TwoPointObject, FilteredObject):
    p3: Spot
    p4: Spot

    def parts(self, scene: SceneFile, frame: SceneTransform) -> Iterator[PartData]:
        for outer, inner in ((self.p1, self.p3), (self.p2, self.p4)):
            if outer != inner:
                yield self.blocker(scene, {"line": [frame.point(outer), frame.point(inner)]})


class DetectorObject(TwoPointObject):
    bin_size: Positive = 1
    two_sided: bool = True

    def parts(self, scene: SceneFile, frame: SceneTransform) -> Iterator[PartData]:
        sides = {"signed" if self.two_sided else "one_sided": True}
        yield "detector", self.line(frame) | {"bin_size": frame.length(self.bin_size)} | sides
