"""Which kinds of part can be drawn in which ways. It is found by trying, so a new kind of optic has a tool at once."""

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from game.app.editor.canvas.handles import rounded_length
from game.app.editor.document import paths
from game.app.editor.document.data import pair
from game.app.editor.document.items import parse_leniently
from game.app.editor.document.schema import keys_of, required_values
from game.app.editor.document.transform import direction, minus, plus, wrapped
from game.files.level.toml_patch import Data
from game.geometry.shapes.outline import Point
from game.puzzle.model.level import PART_TYPES, Level
from game.puzzle.model.parts import Laser, Receiver
from game.puzzle.model.validation.keys import key_faults
from game.puzzle.model.validation.shapes import shape_faults

Points = Sequence[Point]


@dataclass(frozen=True)
class DrawMode:
    """One way to draw. `shapes` gives alternatives, of which a kind of part takes the first that it can be."""

    name: str
    prompts: tuple[str, ...]
    """What to do for each click. There are as many as it needs at least."""
    shapes: Callable[[Points], list[Data]]
    open_ended: bool = False


def _chain(key: str) -> Callable[[Points], list[Data]]:
    return lambda points: [{key: [pair(point) for point in points]}]


def _spot(points: Points) -> list[Data]:
    return [{"at": pair(points[0])}]


def _ray(points: Points) -> list[Data]:
    return [{"at": pair(points[0]), "angle": wrapped(round(direction(*points), 12))}]


def _circle(points: Points) -> list[Data]:
    return [{"circle": {"center": pair(points[0]), "radius": rounded_length(math.dist(*points))}}]


def _ellipse(points: Points) -> list[Data]:
    return [{"ellipse": {"center": pair(points[0]), "radii": pair(map(abs, minus(*points)))}}]


def _regular(points: Points) -> list[Data]:
    # At angle 0 a triangle's apex points up.
    angle = wrapped(round(direction(*points) - 90, 2) % 120)
    triangle = {"center": pair(points[0]), "sides": 3, "radius": rounded_length(math.dist(*points))}
    return [{"regular": triangle | ({"angle": angle} if angle else {})}]


def _lens(points: Points) -> list[Data]:
    diameter, angle = rounded_length(math.dist(*points)), wrapped(round(direction(*points) - 90, 2) % 180)
    lens = {"center": pair(value / 2 for value in plus(*points)), "diameter": diameter, "radius": diameter}
    return [{"lens": lens | ({"angle": angle} if angle else {})}]


def _curve(start: Point, step: paths.PathStep) -> list[Data]:
    text = paths.path_text([paths.PathStep("M", (start,)), step])
    return [{"path": text}, {"path": f"{text} Z"}]


def _arc(points: Points) -> list[Data]:
    return _curve(points[0], paths.arc_through(*points))


def _parabola(points: Points) -> list[Data]:
    start, end, apex = points
    control = 2 * apex[0] - (start[0] + end[0]) / 2, 2 * apex[1] - (start[1] + end[1]) / 2
    return _curve(start, paths.PathStep("Q", (control, end)))


def _gasket(points: Points) -> list[Data]:
    return [{"gasket": {"triangle": [pair(point) for point in points], "depth": 2}}]


_ENDS = "Click one end", "Click the other end"
_CORNERS = "Click the first corner", "Click the next corner"

SPOT = DrawMode("spot", ("Click where it goes",), _spot)
RAY = DrawMode("ray", ("Click where the beam starts", "Click where it points"), _ray)
SEGMENT = DrawMode("line", _ENDS, _chain("line"))
CHAIN = DrawMode("chain", ("Click where it starts", "Click the next point"), _chain("line"), open_ended=True)
POLYGON = DrawMode("polygon", (*_CORNERS, _CORNERS[1]), _chain("polygon"), open_ended=True)

SHAPES = (
    SEGMENT,
    CHAIN,
    POLYGON,
    DrawMode("rectangle", ("Click one corner", "Click the opposite corner"), _chain("rectangle")),
    DrawMode("regular polygon", ("Click its centre", "Click a corner"), _regular),
    DrawMode("circle", ("Click its centre", "Click its rim"), _circle),
    DrawMode("ellipse", ("Click its centre", "Click a corner of its box"), _ellipse),
    DrawMode("lens", ("Click one tip", "Click the other tip"), _lens),
    DrawMode("arc", (*_ENDS, "Click how far it bulges"), _arc),
    DrawMode("parabola", (*_ENDS, "Click its middle"), _parabola),
    DrawMode("gasket", (*_CORNERS, "Click the last corner"), _gasket),
)


_TRIAL = (2.0, 2.0), (6.0, 3.0), (5.0, 6.0)
_FAVOURITES = {"wall": POLYGON, "glass": POLYGON, "zone": POLYGON, "fiber": CHAIN}
_INITIAL_KEYS: dict[str, Data] = {"filter": {"color": "red"}, "fiber": {"bend": 0.5}}


@dataclass(frozen=True)
class Tool:
    kind: str
    mode: DrawMode
    alternative: int = 0

    def table(self, points: Points) -> Data:
        return self.mode.shapes(points)[self.alternative] | initial_values(self.kind)


def initial_values(kind: str) -> Data:
    """What a new part has besides its shape."""
    values = required_values(keys_of(PART_TYPES[kind])) | _INITIAL_KEYS.get(kind, {})
    return {key: value for key, value in values.items() if key not in ("at", "line")}


@functools.cache
def tools_for(kind: str) -> tuple[Tool, ...]:
    model = PART_TYPES[kind]
    if issubclass(model, Laser | Receiver):
        return (Tool(kind, RAY if model is Laser else SPOT),)
    found = (next(filter(_works, (Tool(kind, mode, n) for n in _alternatives(mode))), None) for mode in SHAPES)
    return tuple(tool for tool in found if tool)


def default_tool(kind: str) -> Tool:
    tools = tools_for(kind)
    return next((tool for tool in tools if tool.mode is _FAVOURITES.get(kind, SEGMENT)), tools[0])


def _trial(mode: DrawMode) -> Points:
    return _TRIAL if mode.open_ended else _TRIAL[: len(mode.prompts)]


def _alternatives(mode: DrawMode) -> range:
    return range(len(mode.shapes(_trial(mode))))


def _works(tool: Tool) -> bool:
    part, fits = parse_leniently(PART_TYPES[tool.kind], tool.table(_trial(tool.mode)))
    return fits and not [*key_faults(part, Level().environment), *shape_faults(part)]
