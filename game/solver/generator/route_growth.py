"""Grows a route one element at a time, on the snap steps, by depth-first search with backtracking."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely
from numpy.random import Generator

from game.geometry.shapes.outline import Floats, Point
from game.geometry.vectors import unit_vector
from game.puzzle.dragging.snap_grid import GRID_STEP, snap_angle
from game.solver.generator.route import MARGIN, SIZE, TARGET_RADIUS, OpenBeam, PlacedElement, Route, snapped
from game.solver.generator.themes import RIGHT_PRISM, Element, Role, TomlTable, one_of
from game.solver.vectors import cross, degrees

_LEAST_LEG, _LONGEST_LEG = 2.6, 8
_ROOM_FOR_FAN, _ROOM_FOR_WALL, _LEAST_SCREENED_DISTANCE = 5.5, 1.1, 4
# Between the origins of two elements, and between an element's rim and a leg that is not its own.
_SPACING, _CLEARANCE = 2.4, 0.45
_TRIES, _CANDIDATES = 14, 3
# The wavelength, in nm, on whose ray a target of each colour is placed.
_HUES = {"red": 660, "green": 530, "blue": 450}


def grow_route(elements: list[Element], color: str, rng: Generator) -> Route | None:
    """A route through all the elements with a target at each of its ends, or None if it ran out of room."""
    return next(_completions(Route(_laser(color, rng)), elements, rng), None)


def _completions(route: Route, elements: list[Element], rng: Generator) -> Iterator[Route]:
    if elements:
        for longer in _with_element(route, elements[0], rng):
            yield from _completions(longer, elements[1:], rng)
    elif ended := _with_targets(route, rng):
        yield ended


def _with_targets(route: Route, rng: Generator) -> Route | None:
    if route.placed[-1].element.fans:
        return _with_fan_targets(route, route.open_beams[0])
    ended: Route | None = route
    while ended and ended.open_beams:
        ended = _with_target(ended, ended.open_beams[0], rng)
    return ended


def _laser(color: str, rng: Generator) -> TomlTable:
    """A laser near the left or right border, aimed inwards."""
    at = snapped(np.array([one_of((1, 1.5, 14.5, 15), rng), rng.uniform(1, 8)]), 0.5)
    inwards = float(degrees(np.divide(SIZE, 2) - at)) + rng.uniform(-45, 45)
    return {"id": "laser", "at": at, "angle": round(inwards / 15) * 15 % 360, "color": color}


def _with_element(route: Route, element: Element, rng: Generator) -> list[Route]:
    """Up to two routes with the element added, the better spaced first."""
    # A dichroic mirror goes on the beam with most colours. Otherwise, extend the beam with fewest reflections.
    sorts = "band" in element.table
    beam = min(route.open_beams, key=lambda b: (-len(b.rows) * sorts, route.light.reflections[b.rows[0]], -b.length))
    found: list[Route] = []
    for _ in range(_TRIES):
        at = _free_point(route, beam, element.reach, GRID_STEP, rng)
        part = at and _oriented(element, beam, at, rng)
        longer = part and replace(route, placed=(*route.placed, part))
        if longer and _behaves_as_intended(route, longer, beam):
            found.append(longer)
        if len(found) == _CANDIDATES:
            break
    return sorted(found, key=_spacing_score, reverse=True)[:2]


def _oriented(element: Element, beam: OpenBeam, at: Point, rng: Generator) -> PlacedElement | None:
    """The element set to turn the beam to the side where there is more room, if there is enough."""
    arriving, turn = float(degrees(beam.direction)), rng.uniform(*element.turns)
    leaving = {side: np.array(unit_vector(arriving + side * turn)) for side in (-1, 1)}
    ahead = {side: at + rng.uniform(3, 6) * direction for side, direction in leaving.items()}
    side = min(ahead, key=lambda side: np.abs(ahead[side] / SIZE - 0.5).max().clip(0.35) + rng.uniform(0, 0.1))
    if not _is_inside(at + _room_after(element) * leaving[side]):
        return None
    halfway = arriving + side * turn / 2
    # At angle 0 a prism's base is on the right of a beam along +x. Light bends towards it, or is reflected from it.
    upside_down = (side > 0) != (element.table is RIGHT_PRISM.table)
    angle = (halfway + 180 * upside_down) % (360 if element.kind == "glass" else 180)
    return PlacedElement(element, at, snap_angle(angle))


def _room_after(element: Element) -> float:
    return _ROOM_FOR_FAN if element.fans else _LEAST_LEG


def _free_point(route: Route, beam: OpenBeam, reach: float, step: float, rng: Generator) -> Point | None:
    """A point on a beam that has room around it, if one random try finds one."""
    distance = rng.uniform(_LEAST_LEG, max(_LEAST_LEG, min(_LONGEST_LEG, beam.length - MARGIN)))
    at = snapped(beam.start + distance * beam.direction, step)
    if not _is_inside(at) or np.hypot(*(route.points - at).T).min() < _SPACING:
        return None
    others = shapely.linestrings(np.delete(route.light.segments, beam.rows, axis=0).reshape(-1, 2, 2))
    crowded = shapely.dwithin(others, shapely.Point(at), reach + _CLEARANCE).any()
    return at if not crowded and _can_be_screened(route, beam, at) else None


def _can_be_screened(route: Route, beam: OpenBeam, at: Point) -> bool:
    """Whether there is room for a wall between a new point and each piece that should not see it."""
    pieces = [s.at for s in route.placed if s.element.role is Role.PIECE and not _on_beam(beam, s)]
    if not pieces:
        return True
    if min(math.dist(at, piece) for piece in pieces) < _LEAST_SCREENED_DISTANCE:
        return False
    legs = [*np.delete(route.light.segments, beam.rows, axis=0).reshape(-1, 2, 2), [beam.start, at]]
    way = np.linspace(0.2, 0.8, 7)[:, None, None]
    room = shapely.distance(shapely.multilinestrings(np.array(legs)), shapely.points(way * pieces + (1 - way) * at))
    return bool((room.max(axis=0) > _ROOM_FOR_WALL).all())


def _on_beam(beam: OpenBeam, part: PlacedElement) -> bool:
    """Whether the beam comes from this element in a straight line."""
    offset = part.at - beam.start
    return bool(abs(cross(beam.direction, offset)) < part.element.reach and offset @ beam.direction < 1)


def _is_inside(at: Point | Floats) -> bool:
    return all(MARGIN <= value <= side - MARGIN for value, side in zip(at, SIZE, strict=True))


def _behaves_as_intended(before: Route, after: Route, beam: OpenBeam) -> bool:
    """Whether the new element adds just the expected legs and beams, and they have room and graze nothing."""
    part = after.placed[-1]
    element = part.element
    if len(after.light.power) != len(before.light.power) + len(beam.rows) * element.new_legs:
        return False
    leaving = [b for b in after.open_beams if math.dist(b.start, part.at) <= element.reach]
    if len(leaving) != element.branches or len(after.open_beams) != len(before.open_beams) + element.branches - 1:
        return False
    legs = np.vstack([after.light.segments[b.rows] for b in leaving]).reshape(-1, 2, 2)
    reaches = np.array([0.3, *(earlier.element.reach for earlier in before.placed)]) + _CLEARANCE
    grazes = shapely.dwithin(shapely.multilinestrings(legs), shapely.points(before.points), reaches).any()
    return not grazes and all(_is_inside(b.start + _room_after(element) * b.direction) for b in leaving)


def _spacing_score(route: Route) -> float:
    """The newest element's distance from the others, plus a third of the shortest open beam's length."""
    points = route.points
    return float(np.hypot(*(points[:-1] - points[-1]).T).min() + min(b.length for b in route.open_beams) / 3)


def _with_target(route: Route, beam: OpenBeam, rng: Generator) -> Route | None:
    places = [at for _ in range(8) if (at := _free_point(route, beam, TARGET_RADIUS, 0.05, rng))]
    if not places:
        return None
    at = max(places, key=lambda at: np.hypot(*(route.points - at).T).min())
    wavelength = float(np.median(route.light.wavelength[beam.rows]))
    color = min(_HUES, key=lambda name: abs(_HUES[name] - wavelength))
    return _with_lit_targets(route, [{"at": at} | ({"color": color} if route.laser["color"] == "white" else {})])


def _with_fan_targets(route: Route, beam: OpenBeam) -> Route | None:
    """A target for each colour that has room for one, as far out as the fan goes."""
    rows = {name: beam.rows[np.abs(route.light.wavelength[beam.rows] - nm).argmin()] for name, nm in _HUES.items()}
    legs = {name: route.light.segments[row].reshape(2, 2) for name, row in rows.items()}
    for distance in np.arange(9, _ROOM_FOR_FAN - 1, -0.5):
        places = {n: snapped(a + distance * (b - a) / math.dist(a, b), 0.05) for n, (a, b) in legs.items()}
        if all(_is_inside(at) for at in places.values()):
            if math.dist(places["red"], places["green"]) < 2.1 * TARGET_RADIUS:
                del places["green"]
            return _with_lit_targets(route, [{"at": at, "color": name} for name, at in places.items()])
    return None


def _with_lit_targets(route: Route, targets: list[TomlTable]) -> Route | None:
    """Adds targets that each need 70% of the power that they get. None if one gets little, or blocks other light."""
    targets = [{"id": f"goal{len(route.targets) + k}", "radius": TARGET_RADIUS} | t for k, t in enumerate(targets, 1)]
    light = replace(route, targets=(*route.targets, *targets)).light
    needs = [math.floor(70 * light.readings[target["id"]].power) / 100 for target in targets]
    if min(needs) < 0.05 or len(light.power) != len(route.light.power):
        return None
    return replace(route, targets=(*route.targets, *(t | {"needs": n} for t, n in zip(targets, needs, strict=True))))
