"""Overlapping glass. The simulator multiplies the indices and a level takes the later, so overlaps become parts."""

from dataclasses import dataclass
from typing import Any

import shapely

from game.files.level.reader import level_from_data
from game.files.problems import LevelError
from game.files.rayoptics.arcs import FLATNESS, Carrier, carriers_of, curved_shape, straight_shape
from game.files.rayoptics.media import MEDIUM_KEYS, product_medium
from game.files.rayoptics.scene import NoEffect
from game.puzzle.model.shapes import Shaped

_MOST_PAIRS = 5000
"""The limit on pairs of glasses that touch or overlap."""
_MOST_OVERLAPS = 2000
_TOO_MANY = "there are too many overlaps of glass: in some the later index holds, not the product"


@dataclass(frozen=True, eq=False)
class _Region:
    shape: dict[str, Any]
    area: shapely.Geometry
    medium: dict[str, Any]
    carriers: list[Carrier]


def multiply_overlaps(glasses: list[dict[str, Any]]) -> tuple[list[dict[str, Any]], list[str]]:
    """Glass tables that refract as these do in the simulator, and notes on where they differ.

    Each glass keeps its shape, and takes the product of all that wholly contain it. The outlines cut the plane into
    cells, and a table is added for each cell whose index is still not the right product.
    """
    regions = [_region(table) for table in glasses]
    tree = shapely.STRtree([region.area for region in regions])
    touching = _touching(regions, tree)
    if touching is None:
        return [_table(region.shape, [region]) for region in regions], [_TOO_MANY]
    layers = {region: [other for other in near if _contains(other, region)] for region, near in touching.items()}
    ordered = sorted(regions, key=lambda region: len(layers[region]))
    tables = [_table(region.shape, layers[region]) for region in ordered]
    notes: list[str] = []
    borders = [shapely.boundary(region.area) for region, near in touching.items() if len(near) > 1]
    for cell in shapely.get_parts(shapely.polygonize([shapely.union_all(borders)])):
        if _is_sliver(cell):
            continue
        covering = [regions[index] for index in sorted(tree.query(shapely.point_on_surface(cell), "intersects"))]
        if len(covering) <= max((len(layers[region]) for region in covering), default=0):
            continue
        if len(tables) == len(regions) + _MOST_OVERLAPS:
            return tables, [*notes, _TOO_MANY]
        carriers = [each for region in touching[covering[0]] for each in region.carriers]
        if not (shape := _valid(curved_shape(cell, carriers))):
            shape = straight_shape(cell)
            notes.append("where curved glass grazes other glass, the overlap has many short straight edges")
        tables.append(_table(shape, covering))
    return tables, notes


def split_self_crossing(table: dict[str, Any]) -> tuple[dict[str, Any], bool]:
    """A glass that crosses itself, as the rings that the even-odd rule makes of it, and whether its curves are kept."""
    region = _region(table)
    if shapely.is_empty(region.area):
        raise NoEffect("it has no area")
    shape = _valid(curved_shape(region.area, region.carriers))
    return (shape or straight_shape(region.area)) | region.medium, shape is not None


def _region(table: dict[str, Any]) -> _Region:
    shape = {key: value for key, value in table.items() if key not in MEDIUM_KEYS}
    outline = Shaped.model_validate(shape).outline()
    rings = [shapely.make_valid(shapely.Polygon(ring)) for ring in outline.polylines(FLATNESS) if len(ring) > 3]
    area: shapely.Geometry = shapely.Polygon()
    for ring in rings:
        area = shapely.symmetric_difference(area, _polygons_only(ring))
    shapely.prepare(area)
    return _Region(shape, area, {key: table[key] for key in MEDIUM_KEYS if key in table}, carriers_of(outline))


def _touching(regions: list[_Region], tree: shapely.STRtree) -> dict[_Region, list[_Region]] | None:
    """Each region's neighbours, itself among them, or None if there are too many."""
    found, pairs = {}, 0.0
    for region in regions:
        found[region] = [regions[index] for index in sorted(tree.query(region.area, "intersects"))] or [region]
        pairs += (len(found[region]) - 1) / 2
        if pairs > _MOST_PAIRS:
            return None
    return found


def _contains(outer: _Region, inner: _Region) -> bool:
    if outer is inner or shapely.covers(outer.area, inner.area):
        return True
    overhang = (shapely.bounds(inner.area) - shapely.bounds(outer.area)) * (-1, -1, 1, 1)
    return bool(overhang.max() <= 10 * FLATNESS) and _is_sliver(shapely.difference(inner.area, outer.area))


def _valid(shape: dict[str, Any] | None) -> dict[str, Any] | None:
    try:
        level_from_data({"glass": [shape]})
    except LevelError:
        return None
    return shape


def _is_sliver(area: shapely.Geometry) -> bool:
    """Whether it is as thin as the gap between a curve and its chords."""
    return bool(shapely.area(area) <= 4 * FLATNESS * shapely.length(area))


def _polygons_only(geometry: shapely.Geometry) -> shapely.MultiPolygon:
    pieces = shapely.get_parts(shapely.get_parts(geometry))
    return shapely.MultiPolygon([piece for piece in pieces if isinstance(piece, shapely.Polygon)])


def _table(shape: dict[str, Any], layers: list[_Region]) -> dict[str, Any]:
    return shape | product_medium([region.medium for region in layers])
