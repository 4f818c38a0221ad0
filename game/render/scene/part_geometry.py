"""Turns parts into outlines and triangles. Parts of one style are batched, and so share their draw calls."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import shapely

from game.geometry.shapes.outline import START, Floats, Outline, Point
from game.geometry.shapes.winding import is_anticlockwise
from game.optics.color import beam_color
from game.puzzle.model.bodies import Body
from game.puzzle.model.components import Laser
from game.puzzle.model.parts import Detector, Zone
from game.puzzle.model.receivers import Switch
from game.puzzle.model.shapes import Shaped
from game.render.scene import solids
from game.render.scene.solids import edge_rows
from game.styles.base import OpticStyle
from game.styles.markings.discs import switch_body
from game.styles.markings.silhouettes import laser_casing
from game.styles.optics import style_of
from game.styles.shading import Shading, posed, shading_of
from game.styles.solid import (
    CASING,
    CONTOUR,
    DETECTOR,
    FIBER_END,
    LENS_BODY,
    MARKING,
    SWITCH_BODY,
    ZONE,
    Material,
    SolidStyle,
    laser_stripe,
)

# A curve's chords stray less than a pixel from it until the view is zoomed some eight times.
_FLATTENING = 0.0018
# A bigger metal ball would hide the play behind it.
_LARGEST_METAL_BALL = 0.8
# Each ball is a draw call. More than this are drawn as pillars.
_MOST_BALLS = 100
_OVERHANG = 0.06

Ball = tuple[float, float, float, Material]
"""x, y, radius, material."""


@dataclass
class PartGeometry:
    """The shapes of parts that share a style, in bench units. A ring has its inside on the left."""

    style: SolidStyle
    lines: list[Floats] = field(default_factory=list)
    polygons: list[list[Floats]] = field(default_factory=list)
    tubes: list[Floats] = field(default_factory=list)
    """Ready triangles: a fibre's tube, or the shading of a graded medium."""
    balls: list[Ball] = field(default_factory=list)
    rims: list[Floats] = field(default_factory=list)
    """Chains that are only stroked, and not extruded."""
    silhouettes: list[Floats] = field(default_factory=list)
    """Whole rings for the highlight and for hints, where the other chains are only parts of them."""

    def edges(self) -> Floats:
        return edge_rows([*self.lines, *self.rims, *(ring for rings in self.polygons for ring in rings)])

    def triangles(self) -> Floats:
        style, parts = self.style, [np.empty((0, solids.COLUMNS)), *self.tubes]
        if self.lines and style.material.opacity:
            table = edge_rows(self.lines)
            parts.append(solids.sides(table, style.top, style.back or style.material, style.thickness))
            parts.append(solids.sides(table, style.top, style.material, style.thickness, facing=-1))
        if self.polygons and style.material.opacity:
            table = edge_rows([ring for rings in self.polygons for ring in rings])
            parts.append(solids.sides(table, style.top, style.material, 0))
        if self.polygons and style.cap:
            parts.append(solids.cap(self.polygons, style.top, style.cap))
        return np.concatenate(parts)


def body_style(body: Body) -> OpticStyle:
    return style_of(body.optic, closed=body.outline.closed)


def body_geometry(bodies: Sequence[Body], unit: float, field_size: Point | None = None) -> list[PartGeometry]:
    """For bodies of one `SolidStyle`: theirs, then any decorations. Given `field_size`, it is clipped to the field."""
    main = PartGeometry(body_style(bodies[0]).solid())
    arrowheads, fiber_ends, lenses, contours = map(PartGeometry, (MARKING, FIBER_END, LENS_BODY, CONTOUR))
    for body in bodies:
        style, chains = body_style(body), _chains(body.outline, unit)
        if shading := shading_of(body.optic):
            _add_shading(main, contours, shading, body, unit, field_size)
        may_be_ball = style.circle_is_sphere and not shading and len(main.balls) + len(chains) <= _MOST_BALLS
        if body.outline.mouths:
            _add_fiber(main, fiber_ends, body.outline, unit)
        elif may_be_ball and (balls := _balls(body, unit, main.style, field_size)):
            main.balls += balls
            main.rims += chains
        elif style.filled:
            main.polygons += _polygons(chains, unit, field_size)
        else:
            main.lines += _clipped_lines(chains, unit, field_size)
        if style.focal is not None:
            arrowheads.rims += [head for line in chains for head in _arrowheads(line, style.focal > 0)]
            if style.has_lens_body:
                lenses.polygons += [[_lens_profile(line, style.focal > 0)] for line in chains]
    if main.balls and not (main.polygons or main.lines):
        main.style = replace(main.style, top=0)  # A ball's strokes go round its equator.
    return [main, *(extra for extra in (arrowheads, fiber_ends, lenses, contours) if extra.rims or extra.polygons)]


def zone_geometry(zones: Iterable[Zone], unit: float, field_size: Point) -> PartGeometry:
    areas = (_polygons(_chains(zone.outline(), unit), unit, field_size) for zone in zones)
    return PartGeometry(ZONE, polygons=[polygon for area in areas for polygon in area])


def switch_geometry(switches: Iterable[Switch], unit: float) -> PartGeometry:
    rings = (shapely.get_coordinates(shapely.orient_polygons(switch_body(switch, unit))) for switch in switches)
    return PartGeometry(SWITCH_BODY, polygons=[[ring] for ring in rings])


def detector_geometry(detectors: Iterable[Detector], unit: float) -> PartGeometry:
    return PartGeometry(DETECTOR, rims=[np.divide(detector.line, unit) for detector in detectors])


def laser_geometry(laser: Laser, unit: float, scale: float = 1) -> list[PartGeometry]:
    """About its own origin, from which it shines along +x."""
    ring, stripe = (points * scale for points in laser_casing(laser, unit * scale))
    return [
        PartGeometry(CASING, polygons=[[ring]]),
        PartGeometry(laser_stripe(beam_color(*laser.wavelengths)), rims=[stripe]),
    ]


def sight_line() -> PartGeometry:
    """The line that shows a hinted laser's aim."""
    return PartGeometry(MARKING, rims=[np.array([(0.1, 0), (3.0, 0)])])


def circle(radius: float) -> Floats:
    return Outline.ellipse((0, 0), (radius, radius)).polylines(_FLATTENING)[0]


def _chains(outline: Outline, unit: float) -> list[Floats]:
    return [chain / unit for chain in outline.polylines(_FLATTENING * unit)]


def _overhangs(chains: list[Floats], unit: float, field_size: Point) -> bool:
    far = np.divide(field_size, unit) + _OVERHANG
    return any(chain.min() < -_OVERHANG or (chain > far).any() for chain in chains)


def _clipped_lines(lines: list[Floats], unit: float, field_size: Point | None) -> list[Floats]:
    if not field_size or not _overhangs(lines, unit, field_size):
        return lines
    inside = shapely.clip_by_rect(shapely.MultiLineString(lines), -1e-6, -1e-6, *np.divide(field_size, unit) + 1e-6)
    return [shapely.get_coordinates(line) for line in shapely.get_parts(inside)]


def _polygons(rings: list[Floats], unit: float, field_size: Point | None) -> list[list[Floats]]:
    """The area inside rings by the even-odd rule, as polygons with holes."""
    overhangs = field_size and _overhangs(rings, unit, field_size)
    if len(rings) == 1 and not overhangs:
        return [[rings[0] if is_anticlockwise(rings[0]) else rings[0][::-1]]]
    area = shapely.make_valid(shapely.MultiPolygon([shapely.Polygon(ring) for ring in rings]))
    if field_size and overhangs:
        area = area.intersection(shapely.box(0, 0, *np.divide(field_size, unit)))
    parts = shapely.orient_polygons(shapely.get_parts(shapely.get_parts(area)))
    polygons = (part for part in parts if isinstance(part, shapely.Polygon) and not part.is_empty)
    return [[shapely.get_coordinates(ring) for ring in shapely.get_rings(polygon)] for polygon in polygons]


def _balls(body: Body, unit: float, style: SolidStyle, field_size: Point | None) -> list[Ball]:
    """Circles of glass, and small ones of metal, are spheres."""
    optic, metal = body.optic, style.material.opacity == 1
    if not isinstance(optic, Shaped) or not optic.circle or not style.cap:
        return []
    radius, corners = optic.circle.radius / unit, [chain[:, START] / unit for chain in body.outline.chains()]
    if (metal and radius > _LARGEST_METAL_BALL) or (field_size and _overhangs(corners, unit, field_size)):
        return []
    material = style.material if metal else style.cap._replace(gloss=1)
    return [(x, y, radius, material) for x, y in (ring.mean(axis=0).tolist() for ring in corners)]


def _add_shading(
    geometry: PartGeometry, contours: PartGeometry, shading: Shading, body: Body, unit: float, field_size: Point | None
) -> None:
    def on_bench(chains: list[Floats]) -> list[Floats]:
        return [posed(chain, body.at, body.angle) / unit for chain in chains]

    for opacity, polygons in shading.bands:
        clipped = [part for rings in polygons for part in _polygons(on_bench(rings), unit, field_size)]
        geometry.tubes.append(solids.cap(clipped, geometry.style.top, Material(shading.color, opacity)))
    contours.rims += _clipped_lines(on_bench(shading.contours), unit, field_size)


def _add_fiber(geometry: PartGeometry, mouths: PartGeometry, outline: Outline, unit: float) -> None:
    far, near = outline.mouths
    right, left = (
        _chains(Outline(side, False), unit)[0] for side in (outline.edges[:far], outline.edges[far + 1 : near])
    )
    geometry.rims += [right, left]
    geometry.silhouettes.append(np.vstack([right, left, right[:1]]))
    mouths.rims += [np.array([right[-1], left[0]]), np.array([left[-1], right[0]])]
    # Each point of either side faces its nearest point on the other.
    sides = shapely.LineString(left[::-1]), shapely.LineString(right)
    points = shapely.points(np.concatenate([left[1:-1], right[1:-1]]))
    along = np.array([np.r_[0, shapely.line_locate_point(side, points), side.length] for side in sides])
    along = along[:, np.argsort(along.sum(axis=0))]
    left, right = (shapely.get_coordinates(shapely.line_interpolate_point(sides[i], along[i])) for i in (0, 1))
    geometry.tubes.append(solids.tube(left, right, geometry.style.material))


def _frame(line: Floats) -> tuple[Floats, Floats, float]:
    """A line's local frame: its midpoint, its tangent and left normal as rows, and half its length."""
    half = math.dist(line[0], line[-1]) / 2
    along = (line[-1] - line[0]) / (2 * half)
    return (line[0] + line[-1]) / 2, np.array([along, (-along[1], along[0])]), half


def _arrowheads(line: Floats, converging: bool) -> list[Floats]:
    """The textbook symbol for an ideal lens: arrows that point outwards if it converges."""
    middle, axes, half = _frame(line)
    barb = half + min(0.13, half / 3) * (-1 if converging else 1)
    head = np.array([(barb, -0.11), (half, 0), (barb, 0.11)])
    return [middle + head * (end, 1) @ axes for end in (1, -1)]


def _lens_profile(line: Floats, converging: bool) -> Floats:
    middle, axes, half = _frame(line)
    share = np.linspace(1, -1, 17)
    side = np.column_stack([half * share, 0.015 + 0.075 * (1 - share**2 if converging else share**2)])
    ring: Floats = middle + np.vstack([side, -side, side[:1]]) @ axes
    return ring
