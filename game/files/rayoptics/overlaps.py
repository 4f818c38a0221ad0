"""A scene multiplies the indices of glass that overlaps. In a level the later holds, so each overlap gets a table."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely

from game.files.writer import value_text
from game.puzzle.kinds import Glass

_MOST_OVERLAPS = 500
_MOST_TERMS = 8
_FLATNESS = 1e-6
"""How far the chords that stand for a curve may stray, in the level's units."""


@dataclass(frozen=True, eq=False)
class _Region:
    shape: dict[str, Any]
    area: shapely.Geometry
    terms: tuple[float, ...]
    layers: int = 1
    is_curved: bool = False
    is_approximate: bool = False


def multiplied(glasses: list[dict[str, Any]]) -> tuple[list[dict[str, Any]], list[str]]:
    """The tables that have the effect of these in a scene, and notes on where they fall short."""
    regions: list[_Region] = []
    notes = []
    for region in map(_region, glasses):
        nearby = np.flatnonzero(shapely.intersects([other.area for other in regions], region.area)) if regions else ()
        if len(regions) + len(nearby) > len(glasses) + _MOST_OVERLAPS:
            notes.append("there are too many overlaps of glass: in some the later index holds, not the product")
            nearby = ()
        regions += [region, *filter(None, [_overlap(regions[index], region) for index in nearby])]
    # A shape that is wholly inside another needs only its deepest table.
    shown = {id(region.shape): region for region in sorted(regions, key=lambda region: region.layers)}
    if any(region.is_approximate for region in shown.values()):
        notes.append("where curved glass crosses other glass, the overlap has many short straight edges")
    return [_table(region) for region in sorted(shown.values(), key=lambda region: region.layers)], notes


def uncrossed(table: dict[str, Any]) -> dict[str, Any]:
    """A glass whose outline crosses itself, as the rings that the even-odd rule makes of it."""
    return _outline_of(_region(table).area) | {"cauchy": table["cauchy"]}


def _region(table: dict[str, Any]) -> _Region:
    outline = Glass.model_validate(table).outline()
    rings = [shapely.make_valid(shapely.Polygon(ring)) for ring in outline.polylines(_FLATNESS) if len(ring) > 3]
    area: shapely.Geometry = shapely.Polygon()
    for ring in rings:
        area = shapely.symmetric_difference(area, _solid(ring))
    shape = {key: value for key, value in table.items() if key != "cauchy"}
    return _Region(shape, area, tuple(table["cauchy"]), is_curved=bool(outline.edges[:, -1].any()))


def _overlap(first: _Region, second: _Region) -> _Region | None:
    common = _solid(shapely.intersection(first.area, second.area))
    if _is_sliver(common):
        return None
    terms, layers = tuple(np.convolve(first.terms, second.terms)[:_MOST_TERMS].tolist()), first.layers + 1
    for inner, outer in ((first, second), (second, first)):
        if _is_sliver(shapely.difference(inner.area, outer.area)):
            return _Region(inner.shape, inner.area, terms, layers, inner.is_curved, inner.is_approximate)
    is_curved = first.is_curved or second.is_curved
    return _Region(_outline_of(common), common, terms, layers, is_curved, is_approximate=is_curved)


def _is_sliver(area: shapely.Geometry) -> bool:
    """Whether it is no more than what lies between a curve and its chords."""
    return bool(shapely.area(area) <= 4 * _FLATNESS * shapely.length(area))


def _solid(geometry: shapely.Geometry) -> shapely.MultiPolygon:
    pieces = shapely.get_parts(shapely.get_parts(geometry))
    return shapely.MultiPolygon([piece for piece in pieces if isinstance(piece, shapely.Polygon)])


def _outline_of(area: shapely.Geometry) -> dict[str, Any]:
    rings = [shapely.get_coordinates(ring)[:-1].tolist() for ring in shapely.get_rings(shapely.get_parts(area))]
    if len(rings) == 1:
        return {"polygon": rings[0]}
    return {"path": " ".join(f"M {' '.join(value_text(v) for point in ring for v in point)} Z" for ring in rings)}


def _table(region: _Region) -> dict[str, Any]:
    terms = [float(f"{term:.14g}") for term in region.terms]
    return region.shape | ({"cauchy": terms} if len(terms) > 1 else {"index": terms[0]})
