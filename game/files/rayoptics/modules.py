"""Expands a scene's modules into the objects that they stand for."""

import itertools
import math
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
from pydantic import Field

from game.files.rayoptics.expressions.evaluation import Evaluator, Scope
from game.files.rayoptics.expressions.functions import MODULE_FUNCTIONS
from game.files.rayoptics.expressions.latex import latex_text
from game.files.rayoptics.expressions.mathjs import parse_mathjs
from game.files.rayoptics.expressions.tree import ExpressionError, number_text
from game.files.rayoptics.scene import JsonModel, SceneFile, Spot

MAX_OBJECTS = 20_000
"""From all of a scene's modules, with the modules inside them."""
MAX_NESTING = 20
MAX_TURNS = 100_000
"""Of one loop."""

_BLOCK = re.compile(r"``(.*?)``|`([^`]*)`?", re.DOTALL)


class _Definition(JsonModel):
    num_points: int = Field(0, ge=0, le=10_000)
    params: tuple[str, ...] = ()
    vars: tuple[str, ...] = ()
    objs: list[Any]


class _Use(JsonModel):
    module: str
    points: list[Spot] | None = None
    params: dict[str, Any] | None = None
    not_done: bool = False


def is_module(data: Any) -> bool:
    return isinstance(data, dict) and data.get("type") == "ModuleObj"


class ModuleExpander:
    """One for a scene, as the limits and the random numbers are the whole scene's."""

    def __init__(self, scene: SceneFile) -> None:
        self._scene = scene
        self._definitions: dict[str, _Definition] = {}
        self._evaluator = Evaluator(MODULE_FUNCTIONS | {"random": lambda: next(scene.random_numbers)})
        self._count = 0

    def expand(self, data: Any, depth: int = 1) -> list[Any]:
        """The objects of a `ModuleObj`, none of them a module. Raises `ValueError` with the reason."""
        if depth > MAX_NESTING:
            raise ValueError(f"modules are nested past the limit of {MAX_NESTING} deep")
        use = _Use.model_validate(data)
        if use.not_done:
            return []
        definition = self._definition(use.module)
        objects = self._list(definition.objs, self._scope(use, definition))
        self._count += len(objects)
        if self._count > MAX_OBJECTS:
            raise ValueError(f"the scene's modules are past the limit of {MAX_OBJECTS:,} objects")
        return [each for item in objects for each in (self.expand(item, depth + 1) if is_module(item) else [item])]

    def _definition(self, name: str) -> _Definition:
        if name not in self._scene.modules:
            raise ValueError(f"the scene has no module `{name[:40]}`")
        if name not in self._definitions:
            self._definitions[name] = _Definition.model_validate(self._scene.modules[name])
        return self._definitions[name]

    def _scope(self, use: _Use, definition: _Definition) -> Scope:
        scope: dict[str, Any] = {name: _from_json(value) for name, value in (use.params or {}).items()}
        for text in definition.params:
            self._evaluator.spend()
            name, bounds = _range_parts(text)
            if name not in scope:
                scope[name] = self._value(bounds[3 if bounds[3:] else 0], {})
        points = [complex(point) for point in use.points or ()] or [0j] * definition.num_points
        self._evaluator.spend(len(points))
        for number, point in enumerate(points, 1):
            scope |= {f"x_{number}": point.real, f"y_{number}": point.imag}
        for text in definition.vars:
            if text.strip():
                self._value(text, scope)
        return scope

    def _value(self, text: Any, scope: Scope) -> Any:
        return self._evaluator.evaluate(parse_mathjs(text.strip()), scope) if isinstance(text, str) else text

    def _template(self, item: Any, scope: Scope) -> Any:
        self._evaluator.spend()
        if isinstance(item, dict):
            return {key: self._template(value, scope) for key, value in item.items() if key not in ("for", "if")}
        if isinstance(item, list):
            return self._list(item, scope)
        return self._text(item, scope) if isinstance(item, str) and "`" in item else item

    def _list(self, items: list[Any], scope: Scope) -> list[Any]:
        expanded = []
        for item in items:
            rules = item if isinstance(item, dict) else {}
            for inner in self._turns(rules.get("for", []), scope):
                if self._value(rules.get("if", True), inner):
                    expanded.append(self._template(item, inner))
        return expanded

    def _turns(self, loops: Any, scope: Scope) -> Iterator[Scope]:
        ranges = dict(self._loop(str(text), scope) for text in (loops if isinstance(loops, list) else [loops]))
        if math.prod(map(len, ranges.values())) > MAX_TURNS:
            raise ValueError(f"a loop is past the limit of {MAX_TURNS:,} turns")
        for values in itertools.product(*ranges.values()):
            self._evaluator.spend(1 + len(scope) // 100)
            yield {**scope, **dict(zip(ranges, values, strict=True))} if ranges else scope

    def _loop(self, text: str, scope: Scope) -> tuple[str, list[float]]:
        """Steps are summed one by one, to round as in the simulator."""
        name, bounds = _range_parts(text)
        first, step, last = (float(self._value(bound, scope)) for bound in bounds[:3])
        if first <= last and not (step > 0 and (last - first) / step < MAX_TURNS):
            raise ValueError(f"the loop over `{name}` is past the limit of {MAX_TURNS:,} turns")
        sums = itertools.islice(itertools.accumulate(itertools.repeat(step), initial=first), MAX_TURNS + 1)
        values = list(itertools.takewhile(lambda value: value <= last, sums))
        self._evaluator.spend(len(values) // 10)
        return name, values

    def _text(self, text: str, scope: Scope) -> Any:
        """`…` is a value, and ``…`` an equation. Text that is nothing but a value becomes that value."""
        if (whole := _BLOCK.fullmatch(text)) and whole[2]:
            return _to_json(self._value(whole[2], scope))

        def block(found: re.Match[str]) -> str:
            if found[1] is None:
                return _shown(_to_json(self._value(found[2], scope)))
            return latex_text(self._evaluator.inline(parse_mathjs(found[1].strip()), scope, {}))

        expanded = _BLOCK.sub(block, text)
        self._evaluator.spend(len(expanded) // 20)
        return expanded


def _range_parts(text: str) -> tuple[str, list[str]]:
    name, _, rest = text.partition("=")
    if len(bounds := rest.split(":")) < 3:
        raise ExpressionError(f"`{text[:60]}` is not of the form name=start:step:end")
    return name.strip(), bounds


def _from_json(value: Any) -> Any:
    if isinstance(value, list):
        return np.array(value, float)
    try:
        return value if isinstance(value, bool) else float(value)
    except (TypeError, ValueError):
        return value


def _to_json(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray) else value


def _shown(value: Any) -> str:
    if isinstance(value, float):
        return number_text(value)
    return str(value).lower() if isinstance(value, bool) else str(value)[:1000]
