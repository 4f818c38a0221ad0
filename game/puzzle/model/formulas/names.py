"""The `[let]` table: names for numbers and formulas, in any order, and the sliders among them."""

import graphlib
import math
import re
from collections.abc import Iterator, Mapping
from numbers import Real
from typing import Annotated, Any

from pydantic import ValidationError

from game.formulas.evaluate import substitute
from game.formulas.parser import NAME, did_you_mean, parse
from game.formulas.tree import MAX_MAGNITUDE, Formula, FormulaError
from game.puzzle.model.fault import Fault, KeyPath, listed
from game.puzzle.model.fields import MIN_SIZE, Number, Positive, Table
from game.puzzle.model.formulas.variables import Variables

MAX_NAMES = 2000
MAX_FORMULA_WORK = 300_000
"""Characters in all of a level's different formulas, counting in full each named formula with a variable."""

VARIABLES = ("x", "y", "t", "wavelength")
_SLIDER_EXAMPLE = "for example `f = { value = 3, range = [1, 5] }`"
_LEAST_LENGTH = 20
"""What a shorter formula counts as, since each takes some time."""
_QUOTED = 60
_MOST_STOPS = 1_000_000_000


class Slider(Table):
    """A name whose value can be changed in the window."""

    value: Number
    """What the name stands for, until the slider is moved."""
    range: tuple[Number, Number]
    """Its least and its greatest value."""
    step: Positive | None = None
    """It stops only this far apart, counted from the least value."""
    label: str = ""
    """Shown in place of the name."""

    @property
    def share(self) -> float:
        """How far along its range the value is, from 0 to 1."""
        return (self.value - self.range[0]) / (self.range[1] - self.range[0])

    @property
    def grain(self) -> float:
        """The distance between its stops. With no `step` it is a power of ten, and there are 200 or more."""
        return self.step or 10.0 ** math.floor(math.log10((self.range[1] - self.range[0]) / 200))

    def at(self, share: float) -> float:
        return self.nearest(self.range[0] + share * (self.range[1] - self.range[0]))

    def nearest(self, value: float) -> float:
        """The nearest stop, with no rounding noise."""
        (low, high), grain = self.range, self.grain
        first = low if self.step else 0
        if self.step:
            high = min(high, low + grain * math.floor((high - low) / grain + 1e-9))
        stop = min(max(first + round((value - first) / grain) * grain, low), high)
        return min(max(round(stop, 9 - math.floor(math.log10(grain))), low), self.range[1]) + 0.0


Definition = float | Slider | Annotated[Formula, Variables(VARIABLES)]


class _BrokenError(Exception):
    """A formula uses a name whose own fault has been reported."""


class Names:
    """Works out a `[let]` table, and then the formulas that use it. `faults` collects what is wrong."""

    def __init__(self, table: object, overrides: Mapping[str, float]) -> None:
        self.faults: list[Fault] = []
        self.values: dict[str, float | Formula] = {}
        self.definitions: dict[str, Definition] = {}
        """Those that are sound, in the file's order."""
        self._results: dict[tuple[str, tuple[str, ...]], float | Formula] = {}
        self._work = 0
        self._typed = dict(self._entries(table))
        self._declared = set(table) if isinstance(table, dict) else set()
        overrides = dict(self._sound_overrides(overrides))
        for name in self._in_order():
            if (definition := self._define(name, overrides.get(name))) is not None:
                self.definitions[name] = definition
                self.values[name] = definition.value if isinstance(definition, Slider) else definition
        self.definitions = {name: self.definitions[name] for name in self._typed if name in self.definitions}

    def __contains__(self, name: str) -> bool:
        return name in self._declared

    def evaluate(self, text: str, path: KeyPath, variables: tuple[str, ...] = ()) -> float | Formula | None:
        """A number, unless a variable is left in it. None if it has a fault."""
        if (text, variables) not in self._results:
            try:
                self._results[text, variables] = self._evaluate(text, variables)
            except FormulaError as error:
                self.faults.append(formula_fault(path, text, error))
            except _BrokenError:
                pass
        return self._results.get((text, variables))

    def _evaluate(self, text: str, variables: tuple[str, ...]) -> float | Formula:
        self._spend(max(len(text), _LEAST_LENGTH))
        formula = parse(text)
        used = [self.values.get(name) for name in formula.names if name in self and name not in variables]
        if None in used:
            raise _BrokenError
        formula = substitute(formula, self.values, variables)
        self._spend(formula.size * any(isinstance(each, Formula) for each in used))
        return formula if formula.constant is None else formula.constant

    def _spend(self, work: int) -> None:
        if self._work > MAX_FORMULA_WORK:
            raise _BrokenError
        self._work += work
        if self._work > MAX_FORMULA_WORK:
            cause = f"the level is past the limit of {MAX_FORMULA_WORK:,} characters of formulas"
            raise FormulaError(cause, None, "use fewer or shorter ones")

    def _entries(self, table: object) -> Iterator[tuple[str, Any]]:
        if not isinstance(table, dict):
            self.faults.append(Fault(("let",), "`let` must be one table of names", "write its header as [let]"))
        elif len(table) > MAX_NAMES:
            self.faults.append(Fault(("let",), f"[let] is past the limit of {MAX_NAMES:,} names", "use fewer"))
        else:
            for name, typed in table.items():
                if cause := name_fault(name):
                    self.faults.append(Fault(("let", name), cause, "use letters, digits and `_`, such as `focal_2`"))
                else:
                    yield name, typed.model_dump(exclude_defaults=True) if isinstance(typed, Slider) else typed

    def _sound_overrides(self, overrides: Mapping[str, Any]) -> Iterator[tuple[str, float]]:
        for name, value in overrides.items():
            if name not in self:
                known = f"its names are {listed(list(self._typed)[:20], 'and')}" if self._typed else "it has no [let]"
                advice = did_you_mean(str(name), self._typed) or known
                self.faults.append(Fault(("let",), f"the level has no name `{name}` to set", advice))
            elif not (_is_number(value) and abs(value) <= MAX_MAGNITUDE):
                self.faults.append(Fault(("let", name), f"`{name}` can only be set to a finite number"))
            else:
                yield name, float(value)

    def _in_order(self) -> list[str]:
        """Each name after those that it uses. The names of a cycle are reported and left out."""
        uses: dict[str, list[str]] = {}
        length = 0
        for name, typed in self._typed.items():
            texts = list(_texts(typed))
            length += sum(map(len, texts))
            used = (each for text in texts if length <= MAX_FORMULA_WORK for each in _names_in(text))
            uses[name] = [each for each in used if each in self._typed]
        while True:
            try:
                return [name for name in graphlib.TopologicalSorter(uses).static_order() if name in uses]
            except graphlib.CycleError as error:
                cycle = error.args[1][::-1]
            chain = " → ".join(cycle if len(cycle) < 9 else [*cycle[:6], "…", cycle[-1]])
            cause = f"`{cycle[0]}` depends on itself, in a cycle of names: {chain}"
            self.faults.append(Fault(("let", cycle[0]), cause, "give one of them a plain number"))
            uses = {name: used for name, used in uses.items() if name not in cycle and len(self.faults) < 20}

    def _define(self, name: str, override: float | None) -> Definition | None:
        typed, path = self._typed[name], ("let", name)
        if isinstance(typed, dict):
            return self._slider(name, typed, override)
        if override is not None:
            return override
        if isinstance(typed, str | Formula):
            return self.evaluate(str(typed), path, tuple(each for each in VARIABLES if each not in self))
        if isinstance(typed, bool) or not isinstance(typed, int | float):
            cause = f"`{name}` must be a number, a formula in quotes or a slider"
            self.faults.append(Fault(path, cause, _SLIDER_EXAMPLE))
        elif not abs(typed) <= MAX_MAGNITUDE:
            self.faults.append(Fault(path, f"`{name}` must be a finite number, up to {MAX_MAGNITUDE:g}"))
        else:
            return float(typed)
        return None

    def _slider(self, name: str, typed: dict[str, Any], override: float | None) -> Slider | None:
        def number(value: Any, *keys: str | int) -> Any:
            if isinstance(value, list | tuple) and len(value) == 2 and len(keys) == 1:
                return [number(item, *keys, index) for index, item in enumerate(value)]
            if not isinstance(value, str) or keys[0] not in ("value", "range", "step"):
                return value
            if (result := self.evaluate(value, ("let", name, *keys))) is None:
                raise _BrokenError
            return result

        try:
            slider = Slider.unchecked({key: number(value, key) for key, value in typed.items()})
        except _BrokenError:
            return None
        except ValidationError as invalid:
            key = str(invalid.errors()[-1]["loc"][0])
            self.faults.append(Fault(("let", name, key), _slider_cause(name, key, key in typed), _SLIDER_EXAMPLE))
            return None
        (low, high), value = slider.range, slider.value if override is None else override
        if high - low < MIN_SIZE:
            self.faults.append(Fault(("let", name, "range"), f"the `range` of `{name}` must go from low to high"))
        elif slider.step and slider.step < (high - low) / _MOST_STOPS:
            cause = f"the slider `{name}` is past the limit of {_MOST_STOPS:,} steps"
            self.faults.append(Fault(("let", name, "step"), cause, "raise `step`, or leave it out"))
        elif not (low <= value <= high or math.isclose(value, low) or math.isclose(value, high)):
            cause = f"`{name}` cannot be {value:g}, because its range is {low:g} to {high:g}"
            self.faults.append(Fault(("let", name, "value"), cause, "widen its `range`"))
        else:
            return slider.model_copy(update={"value": value})
        return None


def name_fault(name: object) -> str:
    """Why it cannot be a name, if it cannot."""
    if name in ("pi", "π"):
        return f"`{name}` is a constant, and cannot be given another value"
    return "" if isinstance(name, str) and re.fullmatch(NAME, name) else f"`{name}` cannot be a name in a formula"


def formula_fault(path: KeyPath, text: str, error: FormulaError) -> Fault:
    key = next(step for step in reversed(path) if isinstance(step, str))
    if error.place is None:
        return Fault(path, f"in the formula for `{key}`, {error.cause}", error.suggestion)
    start = max(min(error.place - _QUOTED // 2, len(text) - _QUOTED), 0)
    quoted = "…" * (start > 0) + text[start : start + _QUOTED] + "…" * (start + _QUOTED < len(text))
    place = (
        f'character {error.place + 1} of "{quoted}"' if error.place < len(text.rstrip()) else f'the end of "{quoted}"'
    )
    return Fault(path, f"in the formula for `{key}`, {error.cause}, at {place}", error.suggestion)


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _slider_cause(name: str, key: str, is_given: bool) -> str:
    wanted = {"value": "a number", "range": "two numbers", "step": "a number above 0", "label": "text in quotes"}
    if key not in wanted:
        return f"unknown key `{key}` in the slider `{name}`: its keys are {listed(wanted, 'and')}"
    return f"the `{key}` of `{name}` must be {wanted[key]}" if is_given else f"the slider `{name}` needs `{key}`"


def _texts(typed: object) -> Iterator[str]:
    """The formulas of one entry."""
    if isinstance(typed, dict):
        ends = typed.get("range")
        values = typed.get("value"), typed.get("step"), *(ends[:2] if isinstance(ends, list | tuple) else ())
        yield from (value for value in values if isinstance(value, str))
    elif isinstance(typed, str | Formula):
        yield str(typed)


def _names_in(text: str) -> list[str]:
    try:
        return list(parse(text).names)
    except FormulaError:  # It is reported when it is evaluated.
        return []
