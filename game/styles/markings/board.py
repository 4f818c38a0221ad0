"""Where pieces may go: a board's plate and holes, rails, and the label of a zone that takes only some pieces."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.collision.footprint import copies, flattened
from game.geometry.shapes.outline import Floats, Point
from game.puzzle.model.bodies import components
from game.puzzle.model.components import Component
from game.puzzle.model.fields import id_list
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.parts import Zone
from game.puzzle.rules.holes import board_holes
from game.puzzle.rules.legality import holes_for, open_holes
from game.styles.markings.ink import DARK, Ink, Marking, arc, disc, placed, rounded_box
from game.styles.markings.silhouettes import assembly, part_color, silhouette, whole_silhouette
from game.styles.palette import ACCENT, STEEL, mixed
from game.styles.solid import POST, bench_unit

PLATE = Ink(1, mixed((0.2, 0.23, 0.3), ACCENT, 0.2), 0.022, fill=(0.092, 0.108, 0.148))
_PLATE_SHADOW = Ink(0, DARK, 0.001, glow=0.9)
_PAD = Ink(2, ACCENT, 0.012, 0.4, ACCENT, 0.015)
_RAIL_BED = Ink(3, DARK, 0, fill=DARK, fill_opacity=0.6)
_SLEEPERS = Ink(4, (0.2, 0.22, 0.27), 0.3, dash=(0.2, 0.3))
_RAIL = Ink(5, mixed(STEEL, ACCENT, 0.7), 0.02, 0.75)
_COUNTERSINK = Ink(6, mixed(STEEL, ACCENT, 0.6), 0.012, 0.42, (0.135, 0.152, 0.195))
_BORE = Ink(7, DARK, 0.012, fill=(0.008, 0.01, 0.016))
_LIP = Ink(8, STEEL, 0.014, 0.6)
_POST = Ink(9, POST.strokes[0].color, 0.024, fill=(0.07, 0.08, 0.1))
LABEL = Ink(9, ACCENT, 0.014, 0.6, DARK)
_LABEL_CELL, _LABEL_HEIGHT = 0.42, 0.42


@per_level
def placing_markings(level: Level) -> tuple[Marking, ...]:
    unit = bench_unit(level.size)
    rails = dict.fromkeys(piece.rail for piece in level.pieces if piece.rail)
    return (
        *(_board(level, unit) if level.board else ()),
        *(marking for rail in rails for marking in _rail(shapely.LineString(np.divide(rail, unit)))),
        *(marking for zone in level.zone if zone.takes for marking in _taking_zone(level, zone, unit)),
    )


@per_level
def _least_pitch(level: Level) -> float:
    """The distance between the two closest holes, in bench units. Scattered holes count as at most 1 apart."""
    unit = bench_unit(level.size)
    if level.board and level.board.step:
        return level.board.step / unit
    points = np.asarray(shapely.points(board_holes(level) / unit))
    _, distances = shapely.STRtree(points).query_nearest(points, exclusive=True, return_distance=True)
    return float(np.min(distances, initial=1))


def _hole_radius(level: Level) -> float:
    return min(0.2 * _least_pitch(level), 0.125)


def post_radius(level: Level) -> float:
    return 1.25 * _hole_radius(level)


def post(level: Level) -> list[Marking]:
    """What holds a piece in its hole, seen from above."""
    return [Marking(_POST, disc((0, 0), post_radius(level)))]


def _board(level: Level, unit: float) -> list[Marking]:
    plate, radius = _plate(level, holes_for(level) / unit), _hole_radius(level)
    shapes = {_COUNTERSINK: disc((0, 0), radius), _BORE: disc((0, 0), 0.62 * radius)}
    shapes[_LIP] = arc((0, 0), 0.66 * radius, -110, 20)
    holes = [Marking(ink, _repeated(shape, open_holes(level) / unit)) for ink, shape in shapes.items()]
    return [Marking(_PLATE_SHADOW, placed(plate, (0.02, -0.03))), Marking(PLATE, plate), *holes]


def _repeated(shape: BaseGeometry, places: Floats) -> BaseGeometry:
    return shapely.GeometryCollection(list(copies(shape, np.pad(places, ((0, 0), (0, 1))))))


def _plate(level: Level, holes: Floats, inset: float = 0) -> BaseGeometry:
    """A square round each hole, joined to its neighbours, with rounded corners."""
    half, unit = _least_pitch(level) / 2, bench_unit(level.size)
    margin, corner = min(half, 0.5), min(0.4 * half, 0.16)
    squares = shapely.union_all(shapely.box(*(holes - 1.3 * half).T, *(holes + 1.3 * half).T))
    plate = squares.buffer(margin - 1.3 * half, join_style="mitre") & shapely.box(0, 0, *np.divide(level.size, unit))
    return plate.buffer(corner).buffer(-2 * corner - min(inset, 0.2 * half)).buffer(corner)


def _rail(line: shapely.LineString) -> list[Marking]:
    return [
        Marking(_RAIL_BED, line.buffer(0.09)),
        Marking(_SLEEPERS, line),
        Marking(_RAIL, line.buffer(0.09).boundary),
    ]


def _taking_zone(level: Level, zone: Zone, unit: float) -> list[Marking]:
    """A label on its top edge. On a board it also gets a pad, as the plate does not show where it ends."""
    area, markings = placed(flattened(zone.outline(), 0.003 * unit, filled=True), scale=1 / unit), []
    if level.board:
        holes = board_holes(level) / unit
        area = _plate(level, holes[shapely.dwithin(area, shapely.points(holes), 1e-6)], inset=0.07)
        markings.append(Marking(_PAD, area))
    area &= shapely.box(0, 0, *np.divide(level.size, unit))
    if area.is_empty:
        return markings
    pieces, (left, _, right, top) = [components(level)[name] for name in id_list(zone.takes)], area.bounds
    x, y = shapely.shortest_line(area, shapely.Point((left + right) / 2, top)).coords[0]
    y = min(y + 0.07 * bool(level.board), level.size[1] / unit - _LABEL_HEIGHT / 2)
    markings.append(Marking(LABEL, rounded_box((x, y), len(pieces) * _LABEL_CELL / 2 + 0.05, _LABEL_HEIGHT / 2, 0.1)))
    for index, piece in enumerate(pieces):
        markings += _small_picture(level, piece, (x + (index - (len(pieces) - 1) / 2) * _LABEL_CELL, y), unit)
    return markings


def _small_picture(level: Level, piece: Component, at: Point, unit: float) -> list[Marking]:
    parts, angle = assembly(level, piece), piece.opening_angle
    low, high = np.reshape(placed(whole_silhouette(parts, unit), angle=angle).bounds, (2, 2))
    scale = 0.26 / max(*(high - low), 1e-9)
    origin, markings = at - scale * (low + high) / 2, []
    for part in parts:
        color, dash = part_color(part), (0.09, 0.55) if part.kind == "splitter" else (1, 1)
        ink = Ink(10, color, 0.026, 0.95, color, 0.25, dash)
        markings.append(Marking(ink, placed(silhouette(part, unit), origin, angle, scale)))
    return markings
