"""A scene's graded-index glass. Its equations become formulas in the level's coordinates."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import shapely

from game.files.rayoptics.expressions.latex import parse_latex
from game.files.rayoptics.expressions.tree import Call, ExpressionError, Name, Node, call, infix_text, names_in
from game.files.rayoptics.expressions.tree import substitute as with_values
from game.files.rayoptics.objects.curves import CurveGlassObject, ParamGlassObject
from game.files.rayoptics.objects.glass import CircleGlassObject, GlassObject, RefractingObject
from game.files.rayoptics.scene import ORIGIN, PLAIN_WAVELENGTH, SceneFile, SceneTransform, Spot
from game.formulas.evaluate import evaluate, substitute
from game.formulas.parser import parse
from game.formulas.tree import Formula
from game.geometry.shapes.outline import Floats
from game.puzzle.model.shapes import Shaped

_BUMP = r"1+e^{-\frac{x^2+y^2}{50^2}}"
_LEAST_INDEX, _MOST_INDEX = 0.01, 100
_SAMPLES = 101
_VARIABLES = ("x", "y", "wavelength")
_INVERSES = {"sec": "cos", "csc": "sin", "cot": "tan", "sech": "cosh", "csch": "sinh", "coth": "tanh"}


class GradedObject(RefractingObject):
    # The simulator's step and tolerance are those of its own integration.
    ignored_keys = RefractingObject.ignored_keys | {"stepSize", "intersectTol", "plotFns"}

    ref_index_fn: str = r"1.1+0.1\cos(0.1y)"
    absorption_fn: str = "0"
    origin: Spot = ORIGIN

    _changes: tuple[str, ...] = ()

    def medium(self, scene: SceneFile, frame: SceneTransform) -> dict[str, Any]:
        x, y = frame.point(self.origin)
        unit = 1 / frame.length(1)
        names: dict[str, Node] = {
            "x": call("*", unit, call("-", Name("x"), x)),
            "y": call("*", unit, call("-", y, Name("y"))),
            "lambda": Name("wavelength") if scene.simulate_colors else PLAIN_WAVELENGTH,
        }
        index, loss = (_equation(text, names) for text in (self.ref_index_fn, self.absorption_fn or "0"))
        points = _points_inside(self.shape(frame))
        formula, absorption = _formula(self._in_range(index, points)), self._absorption(call("*", unit, loss), points)
        keys: dict[str, Any] = {"index": str(formula)} if formula.constant is None else {"cauchy": [formula.constant]}
        if absorption.constant != 0:
            keys["absorption"] = absorption.constant or str(absorption)
        return keys

    def notes(self, scene: SceneFile) -> Iterator[str]:
        yield from super().notes(scene)
        yield from self._changes

    def _in_range(self, index: Node, points: dict[str, Any]) -> Node:
        """Only the ratios of indices bend light, so one that is too low is scaled before it is clamped."""
        values = evaluate(_formula(index), points)
        if ((values >= _LEAST_INDEX) & (values <= _MOST_INDEX)).all():
            return index
        if 0 < values.min() < _LEAST_INDEX and np.quantile(values, 0.01) < _LEAST_INDEX:
            factor = 10.0 ** math.ceil(math.log10(_LEAST_INDEX / values.min()))
            index = call("*", factor, index)
            self._changes += (f"has its index multiplied by {factor:g}, which changes the light only at its edge",)
        self._changes += (f"has its index held between {_LEAST_INDEX} and {_MOST_INDEX}",)
        return call("min", call("max", _with_real_roots(index), _LEAST_INDEX), float(_MOST_INDEX))

    def _absorption(self, loss: Node, points: dict[str, Any]) -> Formula:
        if (evaluate(formula := _formula(loss), points) >= 0).all():
            return formula
        self._changes += ("does not amplify light: its absorption is 0 where it was negative",)
        return _formula(call("max", _with_real_roots(loss), 0.0))


class GrinGlassObject(GradedObject, GlassObject):
    pass


class CurveGrinGlassObject(GradedObject, CurveGlassObject):
    pass


class CircleGrinGlassObject(GradedObject, CircleGlassObject):
    ref_index_fn: str = _BUMP

    def extent(self) -> list[complex]:
        return CircleGlassObject.extent(self)


class ParamGrinGlassObject(GradedObject, ParamGlassObject):
    ref_index_fn: str = _BUMP


def _equation(text: str, names: dict[str, Node]) -> Node:
    tree = parse_latex(text)
    if unknown := sorted(names_in(tree) - {*names, "pi", "e"}):
        raise ExpressionError(f"`{unknown[0]}` is not defined")
    return with_values(_with_level_functions(tree), names)


def _with_level_functions(node: Node) -> Node:
    """Spells out the functions that a level's formulas lack."""
    if not isinstance(node, Call):
        return node
    first, *rest = map(_with_level_functions, node.arguments)
    if node.name in _INVERSES:
        return call("/", 1.0, call(_INVERSES[node.name], first, *rest))
    match node.name, rest:
        case "^", [power] if first == Name("e"):
            return call("exp", power)
        case "pow", [power]:
            return call("^", first, power)
        case "nthRoot", [degree]:
            return call("*", call("sign", first), call("^", call("abs", first), call("/", 1.0, degree)))
        case "log", [base]:
            return call("/", call("log", first), call("log", base))
        case "fix", []:
            return call("*", call("sign", first), call("floor", call("abs", first)))
    return call(node.name, first, *rest)


def _with_real_roots(node: Node) -> Node:
    if not isinstance(node, Call):
        return node
    inner = tuple(map(_with_real_roots, node.arguments))
    return call("sqrt", call("max", *inner, 0.0)) if node.name == "sqrt" else Call(node.name, inner)


def _formula(node: Node) -> Formula:
    return substitute(parse(infix_text(node)), {}, _VARIABLES)


def _points_inside(shape: dict[str, Any]) -> dict[str, Floats]:
    """The variables of a formula, on a grid inside the shape and along its edge."""
    outline = Shaped.model_validate(shape).outline()
    area = shapely.make_valid(shapely.Polygon(outline.polylines(1e-5 * outline.extent)[0]))
    left, bottom, right, top = area.bounds
    grid = np.reshape(np.meshgrid(np.linspace(left, right, _SAMPLES), np.linspace(bottom, top, _SAMPLES)), (2, -1)).T
    x, y = np.vstack([grid[shapely.intersects_xy(area, grid)], shapely.get_coordinates(area)]).T
    return {"x": x, "y": y, "wavelength": np.array(PLAIN_WAVELENGTH)}
