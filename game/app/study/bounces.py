"""The angles, refractive indices, powers, polarisations and time at the end of a leg of light."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from game.geometry.shapes.outline import Floats, Point
from game.optics.ended import Ended
from game.puzzle.measuring.polarization import Ellipse
from game.puzzle.model.components import Optic
from game.puzzle.model.fields import id_list
from game.puzzle.model.kinds.wave_optics import Diffuser, Grating
from game.puzzle.model.phrases import british
from game.puzzle.model.receivers import Receiver, Switch
from game.puzzle.simulate.light import Light
from game.styles.markings.letters import switch_letters

_ENDINGS = {
    Ended.PARTED: "A corner ahead parts the beam in two",
    Ended.ESCAPED: "It leaves the field",
    Ended.BOUNCE_LIMIT: "Cut by the limit on bounces",
    Ended.POWER_LIMIT: "Too faint to follow further",
    Ended.LEG_LIMIT: "Cut by the limit on legs",
    Ended.STEP_LIMIT: "Cut by the limit on steps in graded glass",
}
_DIRECTION_TOLERANCE = 0.1
"""Directions within about this many radians are grouped."""
_MOST_LISTED = 7
_LOSSES = {Ended.TARGET: "taken", Ended.ABSORBED: "absorbed", Ended.CLADDING: "lost in cladding"}


@dataclass(frozen=True)
class BounceRay:
    """Light that arrives at a bounce or leaves it."""

    name: str
    direction: Point
    """Away from the bounce."""
    degrees: float | None
    """From the normal, where there is a surface."""
    index: float
    power: float
    ellipse: Ellipse


@dataclass(frozen=True)
class Bounce:
    at: Point
    normal: Point | None
    title: str
    wavelength: float
    branches: tuple[BounceRay, ...]
    """The arriving light comes first."""
    loss: tuple[str, float] | None
    remark: str
    time: float
    """Since the light left the laser."""
    leg_count: int = 1
    """How many legs end at about this point."""


def step_count(light: Light) -> int:
    """The number of legs in the longest path."""
    return int(light.depth.max()) + 1 if len(light.depth) else 0


def next_directions(light: Light, shown: int, cell_size: float, most: int) -> Floats:
    """Rows of a point, a direction and a power: where the next step leads, brightest first.

    Legs that start within `cell_size` of each other in nearly one direction, like white light, count as one.
    Dense light is grouped more coarsely, to come near `most` rows.
    """
    rows = np.flatnonzero((light.depth == shown) & (light.length > 0))
    parents = light.parent[rows]
    rows = rows[(parents < 0) | ~np.isin(light.ended[parents], (Ended.PARTED, Ended.CURVED))]
    starts = light.segments[rows, :2]
    ways = (light.segments[rows, 2:] - starts) / light.length[rows, None]
    for coarseness in (1, 2, 4):
        cells = (np.column_stack([starts / cell_size, ways / _DIRECTION_TOLERANCE]) / coarseness).round()
        group = np.unique(cells, axis=0, return_inverse=True)[1].ravel()
        power = np.bincount(group, light.power[rows])
        if len(power) <= most:
            break
    # The leg in the middle of each group represents it.
    counts = np.bincount(group)
    middles = group.argsort(kind="stable")[counts.cumsum() - counts // 2 - 1]
    return np.column_stack([starts[middles], ways[middles], power])[np.argsort(-power, kind="stable")[: 3 * most]]


def bounce_near(light: Light, point: Point, reach: float, shown: int | None) -> Bounce | None:
    """The nearest end of a leg within `reach`. Of several at about the same point, the brightest."""
    gaps = np.hypot(light.segments[:, 2] - point[0], light.segments[:, 3] - point[1])
    rows = np.flatnonzero((gaps <= reach) & (light.ended != Ended.CURVED) & (shown is None or light.depth < shown))
    if not len(rows):
        return None
    rows = rows[gaps[rows] <= gaps[rows].min() + reach / 4]
    return replace(bounce_at(light, int(rows[light.arriving[rows].argmax()])), leg_count=len(rows))


def bounce_at(light: Light, row: int) -> Bounce:
    ended, (x, y) = Ended(light.ended[row]), light.segments[row, 2:].tolist()
    if ended == Ended.POWER_LIMIT and not light.is_cut[row]:
        ended = Ended.ABSORBED
    part = light.parts[light.struck[row]] if light.struck[row] >= 0 else None
    nx, ny = light.normal[row].tolist()
    normal = (nx, ny) if part and (nx or ny) else None
    children = np.flatnonzero(light.parent == row).tolist()
    leaving = [_leaving(light, child, row, normal) for child in children]
    leaving.sort(key=lambda branch: -branch.power)
    backwards = -_direction(light, row)[0], -_direction(light, row)[1]
    arriving = BounceRay(
        "arrives", backwards, _degrees(backwards, normal), light.index[row], light.arriving[row], _ellipse(light, row)
    )
    letters = switch_letters(light.level)
    lost = float(light.lost[row])
    has_loss = lost > 1e-9 * arriving.power and ended not in _ENDINGS
    is_clear = part is not None and part.kind in ("glass", "fiber")
    is_total = is_clear and [b.name for b in leaving] == ["reflected"] and not has_loss
    return Bounce(
        (x, y),
        normal,
        _title(part, letters) if part else "Beam",
        light.wavelength[row],
        (arriving, *_listed(leaving)),
        (_LOSSES.get(ended, "too faint" if is_clear else "absorbed"), lost) if has_loss else None,
        "Total reflection" if is_total else _ENDINGS.get(ended) or _role(part, letters),
        float(light.delay[row] + light.duration[row]),
    )


def _listed(leaving: list[BounceRay]) -> list[BounceRay]:
    """Of a large fan, the faintest are summed in one row."""
    if len(leaving) <= _MOST_LISTED:
        return leaving
    listed, rest = leaving[: _MOST_LISTED - 1], leaving[_MOST_LISTED - 1 :]
    power = math.fsum(branch.power for branch in rest)
    return [*listed, replace(rest[0], name=f"{len(rest):,} more", degrees=None, power=power)]


def _title(part: Optic | Receiver, letters: Mapping[str, str]) -> str:
    if isinstance(part, Switch):
        return f"{'Latch' if part.latch else 'Switch'} {letters[part.id]}"
    if part.has_own_id:
        return part.id
    is_door = isinstance(part, Optic) and part.kind == "wall" and bool(part.when or part.unless)
    return "Door" if is_door else british(part.kind).capitalize()


def _role(part: Optic | Receiver | None, letters: Mapping[str, str]) -> str:
    """What it belongs to, or which switches drive it."""
    if not isinstance(part, Optic):
        return "Once lit, it stays so" if part and part.latch else ""
    if part.part_of:
        return f"Part of {part.part_of}"
    needs = [f"{letters[name]} is on" for name in id_list(part.when)]
    needs += [f"{letters[name]} is off" for name in id_list(part.unless)]
    if needs:
        return f"There while {' and '.join(needs)}"
    return f"Moved by {' and '.join(letters[name] for name in id_list(part.move.when))}" if part.move else ""


def _direction(light: Light, row: int) -> Point:
    x0, y0, x1, y1 = light.segments[row].tolist()
    length = math.hypot(x1 - x0, y1 - y0) or 1
    return (x1 - x0) / length, (y1 - y0) / length


def _leaving(light: Light, row: int, parent: int, normal: Point | None) -> BounceRay:
    way = _direction(light, row)
    if normal is None:
        name = "goes on"
    elif isinstance(part := light.parts[light.struck[parent]], Diffuser):
        name = "scattered"
    elif isinstance(part, Grating):
        is_sent_back = np.dot(way, normal) > 0 and not part.reflects
        name = f"order {light.order[row]:+d}".replace("+0", "0").replace("-", "−") + ", back" * bool(is_sent_back)
    elif np.dot(way, normal) > 0:
        name = "reflected"
    else:
        name = "passes" if math.isclose(light.index[row], light.index[parent], rel_tol=1e-6) else "refracted"
    return BounceRay(name, way, _degrees(way, normal), light.index[row], light.power[row], _ellipse(light, row))


def _ellipse(light: Light, row: int) -> Ellipse:
    return Ellipse.of(*light.stokes[row].tolist())


def _degrees(way: Point, normal: Point | None) -> float | None:
    if normal is None:
        return None
    along, across = way[0] * normal[0] + way[1] * normal[1], way[0] * normal[1] - way[1] * normal[0]
    return math.degrees(math.atan2(abs(across), abs(along)))
