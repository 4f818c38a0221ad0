"""Fits imported gratings to the light that reaches them, where the simulator's differ from a level's.

There, an order turns to one hand of the ray from either side, and the orders together may be brighter than the ray.
Here, an order turns along the grating's line, and no light is made.
"""

import math
from typing import Any

import numpy as np
import shapely

from game.files.level.reader import level_from_data
from game.files.rayoptics.limits import sample_light
from game.files.rayoptics.scene import PLAIN_WAVELENGTH
from game.geometry.shapes.outline import Flags
from game.puzzle.model.level import Level
from game.puzzle.simulate.light import Light

_NM_PER_MM = 1e6
_MOST_PASSES = 6
_NOTICEABLE = 0.01

Table = dict[str, Any]


def fit_gratings(data: Table) -> list[str]:
    """Changes the gratings and lasers in a level's data, and returns notes on what still differs."""
    lasers, gratings = data.get("laser", []), data["grating"]
    for laser in lasers:
        if laser.pop("color", None):  # The colour of plain light would leave at another angle.
            laser["wavelength"] = PLAIN_WAVELENGTH
    notes = _allow_for_glass(data) if lasers and data.get("glass") else []
    shortest = min((laser["wavelength"] for laser in lasers), default=PLAIN_WAVELENGTH)
    gains = [_normalize(table, shortest) for table in gratings]
    if not lasers or (max(gains) == 1 and all(map(_is_symmetric, gratings))):
        return notes
    level, light, sides = _face_the_light(data)
    return notes + sides + _brighten(lasers, level, light, gains)


def _allow_for_glass(data: Table) -> list[str]:
    """The simulator's gratings turn light as in air, wherever they are. Finer lines make up for the shorter waves."""
    clear = [table | {"orders": [0], "shares": [1]} for table in data["grating"]]
    light = sample_light(level := level_from_data(data | {"grating": clear}))
    notes = []
    for number, table in enumerate(data["grating"]):
        rows = _strikes(light, level, number)
        if rows.any() and (index := round(np.average(light.index[rows], weights=light.power[rows]), 3)) != 1:
            table["lines"] = float(f"{table['lines'] * index:.6g}")
            notes.append(
                f"`{level.grating[number].id}` is in glass, so it has {index:g} times the lines for the same angles"
            )
    return notes


def _normalize(table: Table, shortest: float) -> float:
    """Drops the orders that cannot exist, and scales the shares to add up to at most 1. Returns by what factor."""
    highest = 2 * _NM_PER_MM / table["lines"] / shortest
    kept = sorted(pair for pair in zip(table["orders"], table["shares"], strict=True) if abs(pair[0]) <= highest)
    orders, shares = zip(*kept or [(0, 0.0)], strict=True)
    gain = max(math.fsum(shares), 1)
    table |= {"orders": list(orders), "shares": [math.floor(share / gain * 1e12 + 1e-3) / 1e12 for share in shares]}
    return gain


def _is_symmetric(table: Table) -> bool:
    return bool(table["shares"] == table["shares"][::-1] and table["orders"] == [-m for m in table["orders"][::-1]])


def _face_the_light(data: Table) -> tuple[Level, Light, list[str]]:
    """Mirrors the orders of each grating that is lit from its left. That may change the light of the next one."""
    uneven = [number for number, table in enumerate(data["grating"]) if not _is_symmetric(table)]
    mirrored: set[int] = set()
    for _ in range(_MOST_PASSES):
        level = level_from_data(data)
        light = sample_light(level)
        from_left = {number: _share_from_left(light, level, number) for number in uneven}
        wanted = {number for number, share in from_left.items() if share > 0.5}
        if wanted == mirrored:
            break
        for table in (data["grating"][number] for number in wanted ^ mirrored):
            table |= {"orders": [-order for order in table["orders"][::-1]], "shares": table["shares"][::-1]}
        mirrored = wanted
    both = [level.grating[number].id for number, share in from_left.items() if min(share, 1 - share) > _NOTICEABLE]
    return level, light, [f"`{name}` is lit from both sides, and from one its orders are mirrored" for name in both]


def _strikes(light: Light, level: Level, number: int) -> Flags:
    return np.isin(light.struck, [body for body, part in enumerate(light.parts) if part is level.grating[number]])


def _share_from_left(light: Light, level: Level, number: int) -> float:
    rows, outline = _strikes(light, level, number), level.grating[number].outline()
    line = shapely.LineString(outline.polylines(1e-4 * outline.extent)[0])
    places = shapely.line_locate_point(line, shapely.points(light.segments[rows, 2:]), normalized=True)
    before, after = (
        shapely.get_coordinates(shapely.line_interpolate_point(line, (places + step).clip(0, 1), normalized=True))
        for step in (-1e-3, 1e-3)
    )
    is_left = ((after - before) @ (1, -1j) * (light.normal[rows] @ (1, 1j))).imag > 0
    return float(light.arriving[rows][is_left].sum() / (light.arriving[rows].sum() or 1))


def _brighten(lasers: list[Table], level: Level, light: Light, gains: list[float]) -> list[str]:
    """Gives each laser the gain of the first grating on its light's way, so that its orders are as bright as there."""
    gain = np.zeros(len(light.power))
    for number in np.flatnonzero(np.array(gains) > 1).tolist():
        gain[_strikes(light, level, number)] = gains[number]
    first = np.flatnonzero((gain > 0) & (light.sum_before(gain) == 0))
    first = first[np.argsort(light.arriving[first])]
    factors = dict(zip(light.laser[first].tolist(), gain[first].tolist(), strict=True))  # of each, the brightest leg's
    for number, factor in factors.items():
        lasers[number]["power"] = float(f"{lasers[number]['power'] * factor:.12g}")
    if max(gains) == 1:
        return []
    return [
        f"a grating gives out {max(gains):.3g} times the light that it gets, so its `shares` are scaled down and its"
        " lasers up: only light that has met one such grating, once, is as bright as in the scene"
    ]
