"""A scene's mirrors and glass whose shapes are equations or Bézier curves."""

import functools
import math
from itertools import pairwise
from typing import Annotated, Any, ClassVar, Literal

import numpy as np
from pydantic import Field

from game.files.rayoptics.expressions.evaluation import Evaluator, equation_of
from game.files.rayoptics.expressions.latex import parse_latex
from game.files.rayoptics.fitting import ERROR, Curve, Edge, fit_curve, reversed_edges
from game.files.rayoptics.objects.glass import RefractingObject
from game.files.rayoptics.objects.surfaces import ReflectingObject
from game.files.rayoptics.scene import (
    ORIGIN,
    JsonModel,
    NoEffect,
    Number,
    Positive,
    SceneObject,
    SceneTransform,
    Spot,
    TwoPointObject,
)
from game.geometry.shapes.outline import Floats

_HALF_ELLIPSE = r"0.5\cdot\sqrt{1-x^2}"
_CIRCLE = {"eqnX": r"50\cos t", "eqnY": r"50\sin t", "tMin": 0, "tMax": math.tau}
_TALLEST = 1000
"""A graph ends where it is this many half-widths high, as beside a pole."""
_MOST_CORNERS = 50_000


class CurvedObject(SceneObject):
    """An object with a shape of any edges."""

    is_solid: ClassVar[bool] = False
    """Its outline is closed, with a straight edge across any gap."""

    def trace_edges(self) -> list[Edge]:
        raise NotImplementedError

    @functools.cached_property
    def edges(self) -> list[Edge]:
        if not (edges := self.trace_edges()):
            raise NoEffect("its shape has no length")
        return edges

    def extent(self) -> list[complex]:
        points = [point for edge in self.edges for point in edge.points]
        for (start, end), _ in (edge for edge in self.edges if edge.ellipse):
            points += [(start + end) / 2 + (end - start) * side for side in (0.25j, -0.25j)]
        return points

    def shape(self, frame: SceneTransform) -> dict[str, Any]:
        first = at = self.edges[0].points[0]
        joined = 2 * ERROR * max(abs(point - first) for point in self.extent())
        commands = [frame.step("M", first)]
        for edge in self.edges:
            start, *controls, end = edge.points
            if abs(start - at) > joined:
                commands.append(frame.step("L" if self.is_solid else "M", start))
            at = first if edge is self.edges[-1] and abs(end - first) <= joined else end
            commands.append(frame.step(_command(edge, frame), *controls, at))
        return {"path": " ".join([*commands, "Z"] if self.is_solid else commands)}


def _command(edge: Edge, frame: SceneTransform) -> str:
    if not edge.ellipse:
        return "LQC"[len(edge.points) - 2]
    major, minor, angle, grows = edge.ellipse
    return f"A {frame.length(major)!r} {frame.length(minor)!r} {0 - math.degrees(angle)!r} 0 {not grows:d}"


class _SampledObject(CurvedObject):
    """The simulator samples its equations. Only a polygon keeps those samples here: the others get the true curve."""

    curve_type: Literal["polygonal", "smoothNormal", "cubicBezier"] = "smoothNormal"

    def fit(self, curve: Curve, first: float, last: float, step: float, offset: float = 0) -> list[Edge]:
        if self.curve_type != "polygonal":
            return fit_curve(curve, first, last)
        if last - first > step * _MOST_CORNERS:
            raise ValueError(f"its polygon is past the limit of {_MOST_CORNERS:,} corners")
        self._scene.equations.spend(int(10 * (last - first) / step))
        corners = curve(np.concatenate([[first], np.arange(first + offset * step, last, step), [last]])).tolist()
        return [Edge(pair) for pair in pairwise(corners) if abs(pair[1] - pair[0]) > 0]


class _GraphObject(TwoPointObject, _SampledObject):
    """Its equations give y from x. `p1` is (−1, 0) and `p2` is (1, 0)."""

    curve_step_size: Positive = 0.1000001

    def extent(self) -> list[complex]:
        return CurvedObject.extent(self)

    def graph(self, equation: str) -> list[Edge]:
        if not self.span:
            raise NoEffect("its two points are the same")
        height, first, last = (
            equation_of(parse_latex(equation), "x", self._scene.equations),
            complex(self.p1),
            complex(self.p2),
        )

        def curve(x: Floats) -> Any:
            y = height(x)
            on_axis = np.where(x < 0, first + self.span * (1 + x) / 2, last - self.span * (1 - x) / 2)
            return on_axis - 0.5j * self.span * np.where(abs(y) <= _TALLEST, y, np.nan)

        return self.fit(curve, -1, 1, 2 * self.curve_step_size * self.length_scale / abs(self.span), offset=0.5)


class CustomMirrorObject(_GraphObject, ReflectingObject):
    eqn: str = _HALF_ELLIPSE

    def trace_edges(self) -> list[Edge]:
        return self.graph(self.eqn)


class CustomGlassObject(_GraphObject, RefractingObject):
    is_solid = True

    eqn1: str = "0"
    eqn2: str = _HALF_ELLIPSE

    def trace_edges(self) -> list[Edge]:
        return self.graph(self.eqn1) + reversed_edges(self.graph(self.eqn2))


class _Piece(JsonModel):
    eqn_x: str
    eqn_y: str
    t_min: Number
    t_max: Number
    t_step: Positive = 0.01

    def curve(self, origin: complex, evaluator: Evaluator) -> Curve:
        x, y = (equation_of(parse_latex(text), "t", evaluator) for text in (self.eqn_x, self.eqn_y))
        return lambda t: origin + x(t) + 1j * y(t)


class ParametricObject(_SampledObject):
    origin: Spot = ORIGIN
    pieces: Annotated[tuple[_Piece, ...], Field(max_length=1000, default=(_CIRCLE,), validate_default=True)]

    def trace_edges(self) -> list[Edge]:
        edges: list[Edge] = []
        for piece in self.pieces:
            if piece.t_min >= piece.t_max:
                raise NoEffect("a piece's `tMin` is not below its `tMax`")
            curve = piece.curve(complex(self.origin), self._scene.equations)
            own = self.fit(curve, piece.t_min, piece.t_max, piece.t_step)
            start = own[0].points[0] if own else complex(curve(np.array([piece.t_min]))[0])
            if edges and self.curve_type != "cubicBezier" and _is_gap(edges[-1], start):
                edges.append(Edge((edges[-1].points[-1], start)))
            edges += own
        return edges


def _is_gap(edge: Edge, point: complex) -> bool:
    return abs(point - edge.points[-1]) > ERROR * abs(edge.points[-1] - edge.points[0])


class ParamMirrorObject(ParametricObject, ReflectingObject):
    pass


class ParamGlassObject(ParametricObject, RefractingObject):
    is_solid = True


class _Anchor(JsonModel):
    """The start of a cubic curve and its control points. The last point of an open chain has none."""

    a1: Spot
    c1: Spot | None = None
    c2: Spot | None = None


class BezierObject(CurvedObject):
    points: list[_Anchor]
    not_done: bool = False
    is_closed: bool = True

    def trace_edges(self) -> list[Edge]:
        if self.not_done:
            raise NoEffect("it is still being drawn")
        anchors = self.points + self.points[:1] if self.is_closed else self.points
        spots = ((a.a1, a.c1 or a.a1, a.c2 or b.a1, b.a1) for a, b in pairwise(anchors))
        return [Edge(tuple(map(complex, four))) for four in spots]


class CurveMirrorObject(BezierObject, ReflectingObject):
    pass


class CurveGlassObject(BezierObject, RefractingObject):
    is_solid = True
