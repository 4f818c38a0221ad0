"""How clicks become shapes."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from game.app.editor import paths
from game.app.editor.data import pair
from game.app.editor.handles import measured
from game.app.editor.transform import direction, minus, plus, wrapped
from game.files.level.toml_patch import Data
from game.geometry.shapes.outline import Point

Points = Sequence[Point]


@dataclass(frozen=True)
class Drawing:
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
    return [{"circle": {"center": pair(points[0]), "radius": measured(math.dist(*points))}}]


def _ellipse(points: Points) -> list[Data]:
    return [{"ellipse": {"center": pair(points[0]), "radii": pair(map(abs, minus(*points)))}}]


def _regular(points: Points) -> list[Data]:
    # At angle 0 a triangle's apex points up.
    angle = wrapped(round(direction(*points) - 90, 2) % 120)
    triangle = {"center": pair(points[0]), "sides": 3, "radius": measured(math.dist(*points))}
    return [{"regular": triangle | ({"angle": angle} if angle else {})}]


def _lens(points: Points) -> list[Data]:
    diameter, angle = measured(math.dist(*points)), wrapped(round(direction(*points) - 90, 2) % 180)
    lens = {"center": pair(value / 2 for value in plus(*points)), "diameter": diameter, "radius": diameter}
    return [{"lens": lens | ({"angle": angle} if angle else {})}]


def _curve(start: Point, step: paths.Step) -> list[Data]:
    text = paths.path_text([paths.Step("M", (start,)), step])
    return [{"path": text}, {"path": f"{text} Z"}]


def _arc(points: Points) -> list[Data]:
    return _curve(points[0], paths.bowed(*points))


def _parabola(points: Points) -> list[Data]:
    start, end, apex = points
    control = 2 * apex[0] - (start[0] + end[0]) / 2, 2 * apex[1] - (start[1] + end[1]) / 2
    return _curve(start, paths.Step("Q", (control, end)))


def _gasket(points: Points) -> list[Data]:
    return [{"gasket": {"triangle": [pair(point) for point in points], "depth": 2}}]


_ENDS = "Click one end", "Click the other end"
_CORNERS = "Click the first corner", "Click the next corner"

SPOT = Drawing("spot", ("Click where it goes",), _spot)
RAY = Drawing("ray", ("Click where the beam starts", "Click where it points"), _ray)
SEGMENT = Drawing("line", _ENDS, _chain("line"))
CHAIN = Drawing("chain", ("Click where it starts", "Click the next point"), _chain("line"), open_ended=True)
POLYGON = Drawing("polygon", (*_CORNERS, _CORNERS[1]), _chain("polygon"), open_ended=True)

SHAPES = (
    SEGMENT,
    CHAIN,
    POLYGON,
    Drawing("rectangle", ("Click one corner", "Click the opposite corner"), _chain("rectangle")),
    Drawing("regular polygon", ("Click its centre", "Click a corner"), _regular),
    Drawing("circle", ("Click its centre", "Click its rim"), _circle),
    Drawing("ellipse", ("Click its centre", "Click a corner of its box"), _ellipse),
    Drawing("lens", ("Click one tip", "Click the other tip"), _lens),
    Drawing("arc", (*_ENDS, "Click how far it bulges"), _arc),
    Drawing("parabola", (*_ENDS, "Click its middle"), _parabola),
    Drawing("gasket", (*_CORNERS, "Click the last corner"), _gasket),
)
