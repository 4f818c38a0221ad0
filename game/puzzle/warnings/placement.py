"""Warnings about where parts are: off the field, shut in, hidden, or far from where they are held."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from game.geometry.shapes.outline import END, START, WEIGHT, Floats, Indices, Outline
from game.puzzle.model.bodies import Body, local_shapes, scenery
from game.puzzle.model.components import Laser
from game.puzzle.model.fault import Fault, KeyPath
from game.puzzle.model.kinds.ray_optics import Mirror, Wall
from game.puzzle.model.level import PART_TYPES, Level
from game.puzzle.model.parts import Part
from game.puzzle.model.phrases import british
from game.puzzle.model.receivers import Receiver

# Curves are tested as chords that stray by this share of their size, and what is that near one is left unreported.
_FLATNESS = 1e-4
# Shapes and discs whose boxes overlap are tested pair by pair. Past this many pairs the rest go unreported.
_MOST_PAIRS = 500_000

_Paths = dict[int, KeyPath]
"""The place of each part in the level, by its `id()`."""


def placement_warnings(level: Level) -> Iterator[Fault]:
    paths: _Paths = {id(part): (kind, n) for kind in PART_TYPES for n, part in enumerate(getattr(level, kind))}
    yield from _outside_field(level, paths)
    yield from _far_from_origin(level, paths)
    if level.discs and not any(laser.tray or laser.move for laser in level.laser):
        discs = _Discs((*level.laser, *level.discs))
        yield from _shut_in(level, discs, paths)
        yield from _hidden(discs, paths)


def _bounds(outlines: Sequence[Outline]) -> Floats:
    """Left, bottom, right and top of a box around each. A curve lies within the box of its control points."""
    if not outlines:
        return np.zeros((0, 4))
    firsts = np.cumsum([0, *(len(outline.edges) for outline in outlines[:-1])])
    points = np.concatenate([outline.edges for outline in outlines])[:, :WEIGHT].reshape(-1, 3, 2)
    return np.hstack([np.minimum.reduceat(points.min(1), firsts), np.maximum.reduceat(points.max(1), firsts)])


def _outside_field(level: Level, paths: _Paths) -> Iterator[Fault]:
    width, height = level.size
    shapes: list[tuple[Part, Outline]] = [(body.optic, body.outline) for body in scenery(level)]
    shapes += [(zone, zone.outline()) for zone in level.zone]
    shapes += [(detector, Outline.through(detector.line, closed=False)) for detector in level.detector]
    left, bottom, right, top = _bounds([outline for _, outline in shapes]).T
    slack = 1e-9 * max(level.size)
    is_outside = (right < -slack) | (top < -slack) | (left > width + slack) | (bottom > height + slack)
    outside = [shapes[row][0] for row in np.flatnonzero(is_outside)]
    for receiver in level.discs:
        x, y = receiver.at
        if math.hypot(max(-x, 0, x - width), max(-y, 0, y - height)) > receiver.radius + slack:
            outside.append(receiver)
    suggestion = f"the field runs from [0, 0] to [{width:g}, {height:g}]; `size` makes it larger"
    for part in outside:
        path = (*paths[id(part)], "at") if isinstance(part, Receiver) else paths[id(part)]
        yield Fault(path, f"this {british(part.kind)} is outside the field", suggestion)


def _far_from_origin(level: Level, paths: _Paths) -> Iterator[Fault]:
    """A piece or pivot that was drawn in field coordinates. A pivot that has an `at` may be meant as an arm."""
    held = (optic for optic in level.optics if optic.tray or (optic.turn and optic.at == (0, 0)))
    shapes = [(optic, Outline.joined([outline for _, outline in local_shapes(level)[optic.id]])) for optic in held]
    for (optic, _), (left, bottom, right, top) in zip(shapes, _bounds([s[1] for s in shapes]).tolist(), strict=True):
        gap = math.hypot(max(left, 0, -right), max(bottom, 0, -top))
        if gap > max(right - left, top - bottom) / 2 and gap > 0.02 * max(level.size):
            x, y = (left + right) / 2, (bottom + top) / 2
            away, middle = f"{math.hypot(x, y):.2g}", f"[{x:z.6g}, {y:z.6g}]"
            redraw = f"draw it around [0, 0]: take {middle} from its points"
            if optic.tray:
                yield Fault(paths[id(optic)], f"this piece is drawn {away} units from where it is held", redraw)
            else:
                cause = f"this pivot turns about [0, 0], which is {away} units away"
                yield Fault(paths[id(optic)], cause, f"{redraw}, and give it `at = {middle}`")


class _Discs:
    """The lasers, as wide as their beams, and the targets and gems."""

    def __init__(self, parts: Sequence[Laser | Receiver]) -> None:
        self.parts = parts
        self.at = np.array([part.at for part in parts], dtype=float)
        self.radius = np.array([part.width / 2 if isinstance(part, Laser) else part.radius for part in parts], float)
        self.is_laser = np.array([isinstance(part, Laser) for part in parts])
        self.bounds = np.hstack([self.at - self.radius[:, None], self.at + self.radius[:, None]])
        self._tree = shapely.STRtree(shapely.box(*self.bounds.T))

    def near(self, bounds: Floats) -> Iterator[tuple[int, Indices]]:
        """Each row of `bounds` that meets some discs' boxes, with those discs."""
        pairs = 0
        for row, box in enumerate(np.asarray(shapely.box(*bounds.T))):
            if len(found := self._tree.query(box)):
                yield row, np.sort(found)
                if (pairs := pairs + len(found)) > _MOST_PAIRS:
                    return


def _is_opaque(body: Body) -> bool:
    optic = body.optic
    return isinstance(optic, Wall) or (isinstance(optic, Mirror) and not optic.band and optic.back != "clear")


def _shut_in(level: Level, discs: _Discs, paths: _Paths) -> Iterator[Fault]:
    """Receivers that one opaque ring parts from every laser, and lasers that it parts from every receiver."""
    rings = [
        (body.optic, chain)
        for body in scenery(level)
        if _is_opaque(body)
        for chain in body.outline.chains()
        if len(chain) > 1 and chain[0, START].tolist() == chain[-1, END].tolist()
    ]
    outlines = [Outline(chain, closed=True) for _, chain in rings]
    reported = np.zeros(len(discs.parts), dtype=bool)
    for row, near in discs.near(_bounds(outlines)):
        inside, touching = _inside_ring(outlines[row], discs, near)
        lasers = inside[discs.is_laser[inside]]
        optic = rings[row][0]
        ring = f"the {british(optic.kind)} " * optic.has_own_id + f"`{optic.id}`"
        if not discs.is_laser[touching].any():
            shut, where = inside, f"inside {ring}, where no light can reach it"
        elif discs.is_laser[touching].all():
            shut, where = lasers, f"shut inside {ring}"
        elif len(lasers) == len(level.laser):
            is_cut_off = np.ones_like(reported)
            is_cut_off[touching] = False
            shut, where = np.flatnonzero(is_cut_off), f"outside {ring}, which no light can leave"
        else:
            continue
        for disc in shut[~reported[shut]]:
            part = discs.parts[disc]
            yield Fault((*paths[id(part)], "at"), f"this {part.kind} is {where}", "move one of them, or leave a gap")
        reported[shut] = True


def _inside_ring(ring: Outline, discs: _Discs, near: Indices) -> tuple[Indices, Indices]:
    """Of the `near` discs, those wholly inside a ring, and those at least partly inside or on it."""
    tolerance = _FLATNESS * ring.extent
    (points,) = ring.polylines(tolerance)
    if len(points) < 4:
        return near[:0], near[:0]
    area, rim = shapely.Polygon(points), shapely.LineString(points)
    shapely.prepare([area, rim])
    holds = shapely.contains_xy(area, *discs.at[near].T)
    with np.errstate(all="ignore"):  # The square of a very short edge underflows.
        on_rim = shapely.dwithin(rim, shapely.points(discs.at[near]), discs.radius[near] + 2 * tolerance)
    return near[holds & ~on_rim], near[holds | on_rim]


def _hidden(discs: _Discs, paths: _Paths) -> Iterator[Fault]:
    """Receivers within the disc of a target that absorbs. Of two on one disc, the later takes the light."""
    is_solid = np.array([isinstance(part, Receiver) and part.absorbs for part in discs.parts])
    solids, reported = np.flatnonzero(is_solid)[::-1], discs.is_laser.copy()
    for row, near in discs.near(discs.bounds[solids]):
        cover = solids[row]
        if len(near) == 1 or reported[cover]:
            continue
        radius, distance = discs.radius[near], np.hypot(*(discs.at[near] - discs.at[cover]).T)
        if (discs.is_laser[near] & (distance <= discs.radius[cover] + radius)).any():
            continue
        is_same = (distance == 0) & (radius == discs.radius[cover]) & is_solid[near] & (near < cover)
        is_within = distance + radius < discs.radius[cover] * (1 - 1e-9)
        hidden = near[(is_same | is_within) & ~reported[near]]
        reported[hidden] = True
        for disc in hidden:
            part = discs.parts[disc]
            cause = f"this {part.kind} is hidden by `{discs.parts[cover].id}`, which takes all its light"
            yield Fault((*paths[id(part)], "at"), cause, "move one of them, or give that one `through = true`")
