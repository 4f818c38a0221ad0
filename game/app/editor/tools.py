"""Which kinds of part can be drawn in which ways. It is found by trying, so a new kind of optic has a tool at once."""

import functools
from dataclasses import dataclass

from game.app.editor.drawings import CHAIN, POLYGON, RAY, SEGMENT, SHAPES, SPOT, Drawing, Points
from game.app.editor.forms import keys_of, required_values
from game.app.editor.items import fitted
from game.files.level.toml_patch import Data
from game.puzzle.model.level import PART_TYPES, Level
from game.puzzle.model.parts import Laser, Receiver
from game.puzzle.model.validation.keys import key_faults
from game.puzzle.model.validation.shapes import shape_faults

_TRIAL = (2.0, 2.0), (6.0, 3.0), (5.0, 6.0)
_FAVOURITES = {"wall": POLYGON, "glass": POLYGON, "zone": POLYGON, "fiber": CHAIN}
_OPENING_VALUES: dict[str, Data] = {"filter": {"color": "red"}, "fiber": {"bend": 0.5}}


@dataclass(frozen=True)
class Tool:
    kind: str
    drawing: Drawing
    alternative: int = 0

    def table(self, points: Points) -> Data:
        return self.drawing.shapes(points)[self.alternative] | opening_values(self.kind)


def opening_values(kind: str) -> Data:
    """What a new part has besides its shape."""
    values = required_values(keys_of(PART_TYPES[kind])) | _OPENING_VALUES.get(kind, {})
    return {key: value for key, value in values.items() if key not in ("at", "line")}


@functools.cache
def tools_for(kind: str) -> tuple[Tool, ...]:
    model = PART_TYPES[kind]
    if issubclass(model, Laser | Receiver):
        return (Tool(kind, RAY if model is Laser else SPOT),)
    found = (next(filter(_works, (Tool(kind, drawing, n) for n in _alternatives(drawing))), None) for drawing in SHAPES)
    return tuple(tool for tool in found if tool)


def usual_tool(kind: str) -> Tool:
    tools = tools_for(kind)
    return next((tool for tool in tools if tool.drawing is _FAVOURITES.get(kind, SEGMENT)), tools[0])


def _trial(drawing: Drawing) -> Points:
    return _TRIAL if drawing.open_ended else _TRIAL[: len(drawing.prompts)]


def _alternatives(drawing: Drawing) -> range:
    return range(len(drawing.shapes(_trial(drawing))))


def _works(tool: Tool) -> bool:
    part, fits = fitted(PART_TYPES[tool.kind], tool.table(_trial(tool.drawing)))
    return fits and not [*key_faults(part, Level().environment), *shape_faults(part)]
