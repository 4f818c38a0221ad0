"""The outlines of lasers and pieces as markings: small pictures of them, ghosts, and the struts of a compound."""

import functools

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.collision.footprint import flattened
from game.geometry.shapes.outline import Floats, Outline
from game.optics.color import Color, beam_color
from game.puzzle.model.bodies import local_shapes
from game.puzzle.model.components import Component, Laser, Optic
from game.puzzle.model.level import Level
from game.styles.markings.ink import Ink, Marking, disc, placed
from game.styles.optics import style_of
from game.styles.palette import ACCENT, SIGNAL, STEEL
from game.styles.solid import bench_unit

Assembly = tuple[Component, ...]
"""A component, then the optics that are `part_of` it."""

_FLATTENING = 0.003
_BULB_RADIUS = 0.12


def assembly(level: Level, part: Component) -> Assembly:
    return part, *(optic for optic, _ in local_shapes(level)[part.id] if optic is not part)


def own_outline(optic: Optic) -> Outline:
    """About the origin of the component that it is, or is part of."""
    return optic.outline().moved(optic.at, optic.angle) if optic.part_of else optic.outline()


def is_bulb(laser: Laser, unit: float) -> bool:
    """A small lamp that shines all round."""
    return laser.spread > 120 and laser.width < 0.2 * unit


def laser_casing(laser: Laser, unit: float) -> tuple[Floats, Floats]:
    """Its ring and its coloured stripe, about the origin from which it shines along +x."""
    half = min(laser.width / unit / 2, 20)
    if is_bulb(laser, unit):
        ring = Outline.ellipse((0, 0), (_BULB_RADIUS, _BULB_RADIUS)).polylines(0.0018)[0]
        return ring, np.array([(-0.01, 0), (0.01, 0)])
    if half > 0.1:
        body = [(0, half + 0.07), (-0.2, half + 0.07), (-0.3, half - 0.03), (-0.3, 0.13), (-0.42, 0.1)]
        stripe = [(-0.05, -half), (-0.05, half)]
    else:
        body = [(0, 0.06), (-0.06, 0.075), (-0.1, 0.15), (-0.43, 0.15), (-0.48, 0.1)]
        stripe = [(-0.125, -0.095), (-0.125, 0.095)]
    return np.array([*body, *((x, -y) for x, y in reversed(body)), body[0]]), np.array(stripe)


@functools.lru_cache(1024)
def silhouette(part: Component, unit: float) -> BaseGeometry:
    if isinstance(part, Laser):
        return shapely.Polygon(laser_casing(part, unit)[0])
    outline = own_outline(part)
    filled = style_of(part, closed=outline.closed).filled
    return placed(flattened(outline, _FLATTENING * unit, filled=filled), scale=1 / unit)


def whole_silhouette(parts: Assembly, unit: float) -> BaseGeometry:
    return shapely.GeometryCollection([silhouette(part, unit) for part in parts])


def posed_silhouette(level: Level, part: Component, *, moved: bool = False) -> BaseGeometry:
    """Where a mounted component stands as the level opens, or in its second pose."""
    unit = bench_unit(level.size)
    (x, y), angle = part.second_pose(part.opening_angle) if moved else (part.at, part.opening_angle)
    return placed(whole_silhouette(assembly(level, part), unit), (x / unit, y / unit), angle)


def part_color(part: Component) -> Color:
    if isinstance(part, Laser):
        return beam_color(*part.wavelengths)
    return style_of(part, closed=own_outline(part).closed).tray().color


@functools.lru_cache(1024)
def surround(parts: Assembly, unit: float) -> BaseGeometry:
    """A little larger than the parts are drawn."""
    shapes = [silhouette(part, unit) for part in parts]
    return shapely.union_all([shape.buffer(0.05 if shape.area else 0.1, quad_segs=6) for shape in shapes])


@functools.lru_cache(1024)
def ghost(parts: Assembly, unit: float) -> tuple[Marking, ...]:
    """Where a driven part is not: a dashed outline, with a trace of what belongs in it."""
    markings = [Marking(Ink(2, SIGNAL, 0.016, 0.62, SIGNAL, 0.035, dash=(0.11, 0.55)), surround(parts, unit))]
    for part in parts:
        if isinstance(part, Laser):
            markings.append(
                Marking(Ink(3, part_color(part), 0.03, 0.7), shapely.LineString(laser_casing(part, unit)[1]))
            )
            markings.append(Marking(Ink(3, STEEL, 0.012, 0.35), silhouette(part, unit)))
        elif part.kind != "wall":
            markings.append(Marking(Ink(3, part_color(part), 0.018, 0.3), silhouette(part, unit)))
    return tuple(markings)


@functools.lru_cache(1024)
def struts(parts: Assembly, unit: float) -> tuple[Marking, ...]:
    """Bars on the table, from each optic of a compound to the nearest one before it. Light passes over them."""
    if len(parts) < 2:
        return ()
    shapes = [silhouette(part, unit) for part in parts]
    joints = [shapely.shortest_line(shape, shape.centroid).coords[0] for shape in shapes]
    bars = [
        shapely.LineString([joint, min(joints[:index], key=lambda other: np.hypot(*np.subtract(joint, other)))])
        for index, joint in enumerate(joints[1:], 1)
    ]
    color = ACCENT if parts[0].tray or parts[0].turn else SIGNAL
    frame = shapely.union_all([*shapely.buffer(bars, 0.11), *(disc((x, y), 0.22) for x, y in joints)])
    return (Marking(Ink(1, color, 0.014, 0.55, color, 0.07), frame.buffer(0.05).buffer(-0.05)),)
