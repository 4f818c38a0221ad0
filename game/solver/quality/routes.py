"""The routes of a play: the paths by which its light meets a goal or sets a switch, without stray reflections."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np
import shapely

from game.geometry.rays.edges import CORNER_RADIUS
from game.geometry.shapes.outline import Flags, Floats, Indices
from game.optics.polarization import stokes_of
from game.puzzle.model.bodies import local_shapes, posed_components, scenery
from game.puzzle.model.components import Laser
from game.puzzle.model.kinds.ray_optics import Wall
from game.puzzle.model.level import Level
from game.puzzle.model.receivers import Gem, Receiver, Switch, Target
from game.puzzle.model.state import Setting, State
from game.puzzle.rules.solids import posed_pieces
from game.puzzle.rules.verdict import is_lit
from game.puzzle.simulate.light import Light, trace_light
from game.puzzle.simulate.result import simulate

Handle = str | int
"""A placed piece's index in the state, or else a part's id."""

# A route that brings less than this share of the brightest one's power is stray, unless the receiver needs it.
_CROSSED = -1 + 1e-12
"""The product of two Stokes vectors at which none of the one counts as the other."""
_STRAY = 0.2
# The paths that are followed back from one receiver in one step, the brightest first.
_MOST_PATHS = 500


class Route(NamedTuple):
    step: int
    receiver: Receiver
    stops: tuple[Handle, ...]
    """The laser, then the parts that the light meets. One pass through glass or fibre is one stop."""
    points: Floats
    """The corners of its brightest path."""


def routes(level: Level, state: State) -> Iterator[Route]:
    run = simulate(level, state).run
    for step, on in enumerate(run.steps):
        light = trace_light(level, state, on=on)
        handles = _Handles(level, state, on, light)
        for receiver, arrives in _arrivals(level, light):
            counts = receiver.least_power and (receiver.latch or isinstance(receiver, Switch) or step in run.loop)
            if counts and is_lit(receiver, light.readings[receiver.id]):
                yield from _routes_to(receiver, step, light, np.flatnonzero(arrives), handles)


def uses(level: Level, state: State) -> dict[Handle, int]:
    """How often each pivot and placed piece serves: once for each beam, and for each pass of one.

    The same pass serves again in another step only if it gives up one receiver for another.
    """
    served: dict[tuple[Handle, ...], dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))
    for route in routes(level, state):
        for end in range(1, len(route.stops)):
            served[route.stops[: end + 1]][route.step].add(route.receiver.id)
    counts: dict[Handle, int] = {pivot.id: 0 for pivot in level.pivots}
    counts |= dict.fromkeys(range(len(state.placed)), 0)
    for stops, by_step in served.items():
        if stops[-1] in counts:
            jobs = set(map(frozenset, by_step.values()))
            counts[stops[-1]] += sum(not any(job < other for other in jobs) for job in jobs)
    return counts


def plan(level: Level, state: State) -> frozenset[object]:
    """Equal for two plays whose light goes the same way to the targets and switches, give or take a nudge.

    That is by the same kinds of piece, in the same order, and on the same side of each wall. A board has no
    nudges, so there the paths themselves are compared.
    """
    needed = [route for route in routes(level, state) if not isinstance(route.receiver, Gem)]
    if level.board:
        return frozenset((route.receiver.id, *(route.points / max(level.size)).round(6).flat) for route in needed)
    walls = [body.outline for body in scenery(level) if isinstance(body.optic, Wall) and not body.optic.hollow]
    inside = np.array([complex(*outline.edges[0, :2]) for outline in walls])

    def windings(route: Route) -> tuple[int, ...]:
        """How often the path, closed by a straight line, goes round each wall."""
        corners = np.append(route.points @ [1, 1j], complex(*route.receiver.at))
        from_walls = np.append(corners, corners[0])[:, None] - inside
        turns = np.angle(from_walls[1:] * from_walls[:-1].conj()).sum(axis=0) / (2 * np.pi)
        return tuple(turns.round().astype(int).tolist())

    return frozenset(
        (route.receiver.id, windings(route), *(state.placed[s].piece if isinstance(s, int) else s for s in route.stops))
        for route in needed
    )


class _Handles:
    """Tells apart the copies of a piece, which are one part to the tracer."""

    def __init__(self, level: Level, state: State, on: Setting, light: Light) -> None:
        self._light, self._pieces = light, posed_pieces(level, state)
        self._owners = {optic.id: name for name, shapes in local_shapes(level).items() for optic, _ in shapes}
        self._sources = [
            posed.handle
            for posed in posed_components(level, state, on)
            if posed.is_present and isinstance(posed.part, Laser)
            for _ in posed.part.wavelengths
        ]

    def stops(self, legs: list[int]) -> tuple[Handle, ...]:
        """For a path, given from its laser on."""
        met = [self._struck(leg) for leg in legs[:-1] if self._light.struck[leg] >= 0]
        return tuple(stop for stop, _ in groupby([self._sources[self._light.source[legs[0]]], *met]))

    def _struck(self, leg: int) -> Handle:
        name = self._light.parts[self._light.struck[leg]].id
        name = self._owners.get(name, name)
        copies = [index for index, piece in enumerate(self._pieces) if piece.part.id == name]
        if len(copies) < 2:
            return copies[0] if copies else name
        end = shapely.Point(self._light.segments[leg, 2:])
        return min(copies, key=lambda index: self._pieces[index].shape.distance(end))


def _routes_to(receiver: Receiver, step: int, light: Light, arrivals: Indices, handles: _Handles) -> Iterator[Route]:
    powers: dict[tuple[Handle, ...], float] = defaultdict(float)
    points: dict[tuple[Handle, ...], Floats] = {}
    for last in arrivals[np.argsort(-light.power[arrivals], kind="stable")[:_MOST_PATHS]].tolist():
        legs = [last]
        while (parent := int(light.parent[legs[-1]])) >= 0:
            legs.append(parent)
        stops = handles.stops(legs[::-1])
        powers[stops] += light.power[last]
        points.setdefault(stops, light.segments[legs[::-1], :2])
    brightest, spare = max(powers.values(), default=0), light.readings[receiver.id].counted - receiver.least_power
    for stops, power in powers.items():
        if power >= _STRAY * brightest or power > spare:
            yield Route(step, receiver, stops, points[stops])


def _arrivals(level: Level, light: Light) -> Iterator[tuple[Receiver, Flags]]:
    """For each target, gem and switch, the legs on which a path first counts there."""
    starts, along = light.segments[:, :2], light.segments[:, 2:] - light.segments[:, :2]
    passed: dict[int, Flags] = {}
    for disc in sorted(level.discs, key=_order):
        if disc.absorbs:
            arrives = light.struck == next(body for body, part in enumerate(light.parts) if part is disc)
        else:
            share = ((disc.at - starts) * along).sum(axis=1) / np.where(light.length, light.length**2, 1)
            arrives = np.hypot(*(starts + share.clip(0, 1)[:, None] * along - disc.at).T) <= disc.radius
        arrives &= np.any([(low <= light.wavelength) & (light.wavelength <= high) for low, high in disc.passbands], 0)
        if isinstance(disc, Target | Switch) and disc.facing is not None:
            arrives &= along @ [np.cos(np.radians(disc.facing)), np.sin(np.radians(disc.facing))] <= CORNER_RADIUS
        if isinstance(disc, Target):
            arrives &= (disc.bounce_range[0] <= light.reflections) & (light.reflections <= disc.bounce_range[1])
        if disc.polarization is not None:
            arrives &= light.stokes @ stokes_of(disc.polarization) > _CROSSED
        if disc.delay:
            arrives &= _is_in_time(light, disc, disc.delay, max(level.size))
        for order, has_passed in passed.items():
            arrives &= has_passed | (not 0 < order < _order(disc))
        is_after = light.sum_before(arrives) > 0
        passed[_order(disc)] = passed.get(_order(disc), False) | arrives | is_after
        yield disc, arrives & ~is_after


def _is_in_time(light: Light, disc: Receiver, window: tuple[float, float], field: float) -> Flags:
    """Whether each leg, if it reaches the disc, crosses its rim within the window."""
    starts, length = light.segments[:, :2], np.where(light.length, light.length, 1)
    ahead, offset = (light.segments[:, 2:] - starts) / length[:, None], disc.at - starts
    along = (offset * ahead).sum(axis=1)
    enters = along - np.sqrt(np.maximum(disc.radius**2 - (offset**2).sum(axis=1) + along**2, 0))
    time = light.delay + light.duration * (enters / length).clip(0, 1)
    is_entry = (enters > 0) | (light.parent < 0) | disc.absorbs
    return np.asarray(is_entry & (np.abs(time - time.clip(*window)) <= 1e-9 * field))


def _order(disc: Receiver) -> int:
    return disc.order if isinstance(disc, Target) else 0
