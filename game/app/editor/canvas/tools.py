"""Drawing tools: how clicks become a shape, and which draw modes each kind of part has."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from game.app.editor.canvas.handles import rounded_length
from game.app.editor.document import paths
from game.app.editor.document.data import pair
from game.app.editor.document.formulas import computed
from game.app.editor.document.schema import initial_values
from game.app.editor.document.transform import direction, minus, plus, wrapped
from game.files.level.toml_patch import Data
from game.geometry.shapes.outline import Point
from game.puzzle.model.components import Laser
from game.puzzle.model.level import ANNOTATION_KINDS, PART_TYPES
from game.puzzle.model.parts import ShapeRule

Points = Sequence[Point]


@dataclass(frozen=True)
class DrawMode:
    """One way to make a shape from clicks."""

    name: str
    prompts: tuple[str, ...]
    """The instruction for each click that it needs."""
    shape: Callable[[Points], Data]
    open_ended: bool = False
    """Whether it takes more clicks until the user ends it."""


def _chain(key: str) -> Callable[[Points], Data]:
    return lambda points: {key: [pair(point) for point in points]}


def _ray(points: Points) -> Data:
    return {"at": pair(points[0]), "angle": wrapped(round(direction(*points), 12))}


def _circle(points: Points) -> Data:
    return {"circle": {"center": pair(points[0]), "radius": rounded_length(math.dist(*points))}}


def _ellipse(points: Points) -> Data:
    return {"ellipse": {"center": pair(points[0]), "radii": pair(map(abs, minus(*points)))}}


def _regular(points: Points) -> Data:
    # At angle 0 a triangle's apex points up.
    angle = wrapped(round(direction(*points) - 90, 2) % 120)
    triangle = {"center": pair(points[0]), "sides": 3, "radius": rounded_length(math.dist(*points))}
    return {"regular": triangle | ({"angle": angle} if angle else {})}


def _lens(points: Points) -> Data:
    diameter, angle = rounded_length(math.dist(*points)), wrapped(round(direction(*points) - 90, 2) % 180)
    lens = {"center": pair(value / 2 for value in plus(*points)), "diameter": diameter, "radius": diameter}
    return {"lens": lens | ({"angle": angle} if angle else {})}


def _curve(start: Point, step: paths.PathStep) -> Data:
    return {"path": paths.path_text([paths.PathStep("M", (start,)), step])}


def _arc(points: Points) -> Data:
    return _curve(points[0], paths.arc_through(*points))


def _parabola(points: Points) -> Data:
    start, end, apex = points
    control = 2 * apex[0] - (start[0] + end[0]) / 2, 2 * apex[1] - (start[1] + end[1]) / 2
    return _curve(start, paths.PathStep("Q", (control, end)))


def _gasket(points: Points) -> Data:
    return {"gasket": {"triangle": [pair(point) for point in points], "depth": 2}}


def _wave(points: Points) -> Data:
    """Something to type other formulas over."""
    length, angle = rounded_length(math.dist(*points)), wrapped(round(direction(*points), 2))
    wave = {"x": "t", "y": f"{length / 8:.2g} * sin(2 * pi * t / {length})", "t": [0, length]}
    return {"curve": wave | {"origin": pair(points[0])} | ({"angle": angle} if angle else {})}


def _egg(points: Points) -> Data:
    radius = f"{math.dist(*points):.3g}"
    egg = {
        "x": f"{radius} * cos(t)",
        "y": f"{radius} * sin(t) * (0.7 - cos(t) / 8)",
        "t": [0, computed("2 * pi", math.tau)],
    }
    return {"curve": egg | {"origin": pair(points[0])}}


def _closed(mode: DrawMode) -> DrawMode:
    """A curve's draw mode, with the curve closed by its chord."""
    return replace(mode, shape=lambda points: {"path": f"{mode.shape(points)['path']} Z"})


_ENDS = "Click one end", "Click the other end"
_CORNERS = "Click the first corner", "Click the next corner"

SPOT = DrawMode("spot", ("Click where it goes",), lambda points: {"at": pair(points[0])})
RAY = DrawMode("ray", ("Click where the beam starts", "Click where it points"), _ray)
SEGMENT = DrawMode("line", _ENDS, _chain("line"))
CHAIN = DrawMode("chain", ("Click where it starts", "Click the next point"), _chain("line"), open_ended=True)
CORNER = DrawMode("corner", ("Click on one arm", "Click the corner", "Click on the other arm"), _chain("line"))
POLYGON = DrawMode("polygon", (*_CORNERS, _CORNERS[1]), _chain("polygon"), open_ended=True)

_FIGURES = (
    DrawMode("rectangle", ("Click one corner", "Click the opposite corner"), _chain("rectangle")),
    DrawMode("regular polygon", ("Click its centre", "Click a corner"), _regular),
    DrawMode("circle", ("Click its centre", "Click its rim"), _circle),
    DrawMode("ellipse", ("Click its centre", "Click a corner of its box"), _ellipse),
    DrawMode("lens", ("Click one tip", "Click the other tip"), _lens),
)
_CURVES = (
    DrawMode("arc", (*_ENDS, "Click how far it bulges"), _arc),
    DrawMode("parabola", (*_ENDS, "Click its middle"), _parabola),
)
_GASKET = DrawMode("gasket", (*_CORNERS, "Click the last corner"), _gasket)
_WAVE = DrawMode("formula", _ENDS, _wave)
_EGG = DrawMode("formula", ("Click its centre", "Click its rim"), _egg)

_MODES = {
    ShapeRule.POINT: (SPOT,),
    ShapeRule.SEGMENT: (SEGMENT,),
    ShapeRule.CORNER: (CORNER,),
    ShapeRule.CHAIN: (SEGMENT, CHAIN),
    ShapeRule.CENTER_LINE: (SEGMENT, CHAIN, *_CURVES),
    ShapeRule.CLOSED: (POLYGON, *_FIGURES, *map(_closed, _CURVES), _EGG, _GASKET),
    ShapeRule.ANY: (SEGMENT, CHAIN, POLYGON, *_FIGURES, *_CURVES, _WAVE, _GASKET),
}

SELECT_KEY = "V"
TOOL_KEYS = {
    "laser": "1",
    "target": "2",
    "mirror": "3",
    "wall": "4",
    "glass": "5",
    "fiber": "6",
    "splitter": "7",
    "filter": "8",
    "lens": "9",
    "switch": "W",
}
"""The digit or letter that takes each tool, in the palette's order."""
PALETTE = (*TOOL_KEYS, *(kind for kind in PART_TYPES if kind not in (*TOOL_KEYS, *ANNOTATION_KINDS[1:])))
"""Every kind of part, with those that a first level needs at the top. The first annotation stands for them all."""


@dataclass(frozen=True)
class Tool:
    kind: str
    mode: DrawMode

    def table(self, points: Points) -> Data:
        table = self.mode.shape(points) | initial_values(self.kind)
        if "line" not in table:
            table.pop("bend", None)  # A curve has no corner.
        return table


HOLE_TOOL = Tool("board", replace(SPOT, prompts=("Click to make a hole, or on a hole to fill it  ·  Esc ends",)))
"""It draws no part: each click changes the board's list of holes."""
VIEW_TOOL = Tool("view", replace(_FIGURES[0], name="view"))
"""It draws no part: its two corners become the level's opening view."""


def tools_for(kind: str) -> tuple[Tool, ...]:
    model = PART_TYPES[kind]
    if kind == "protractor":
        return (Tool(kind, replace(SEGMENT, prompts=("Click its centre", "Click the zero on its rim"))),)
    if kind == "arrow":
        return Tool(kind, replace(SEGMENT, prompts=("Click its tail", "Click its head"))), Tool(kind, CHAIN)
    modes = (RAY,) if issubclass(model, Laser) else _MODES[model.shape_rule]
    return tuple(Tool(kind, mode) for mode in modes)


def palette_entry(kind: str) -> str:
    return ANNOTATION_KINDS[0] if kind in ANNOTATION_KINDS else kind


def tools_beside(kind: str) -> tuple[Tool, ...]:
    """All that share its entry in the palette."""
    return tuple(tool for each in PART_TYPES if palette_entry(each) == palette_entry(kind) for tool in tools_for(each))


def default_tool(kind: str) -> Tool:
    if PART_TYPES[kind].shape_rule is ShapeRule.CENTER_LINE:
        return Tool(kind, CHAIN)
    return Tool(kind, POLYGON) if kind == "wall" else tools_for(kind)[0]
