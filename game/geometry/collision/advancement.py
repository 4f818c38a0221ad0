"""Moving a shape among obstacles until it meets one, by conservative advancement on convex parts."""

import cmath
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from game.geometry.collision.closest_features import Features, Gap, closest
from game.geometry.collision.convex import ConvexParts, Points, distance_from_axis
from game.geometry.shapes.outline import Floats
from game.geometry.vectors import dot

_MOST_SLIDES = 24
# As a share of the shape's reach: how far it may go before what is near it is looked up again.
_LEEWAY = 0.25
_MOST_MEASURED = 6
_LOOSENING_DIRECTIONS = [cmath.rect(1, math.tau * step / 16) for step in range(16)]


class Contact(NamedTuple):
    point: complex
    normal: complex
    """From the moving shape into the obstacle."""


_Pair = tuple[int, ConvexParts, int]
"""A part of the moving shape, an obstacle, and a part of that."""


class _Nearby(NamedTuple):
    """Cheap bounds, with one row for each part of the moving shape and one column for each part near it."""

    parts: list[tuple[ConvexParts, int]]
    offsets: Points
    """Between the centres of the two parts' circles."""
    radii: Floats
    """The sum of their radii, and the skin."""
    room: Floats
    """The two parts are at least this and a skin apart."""

    def soonest_first(self, earliest: Floats, limit: float) -> Iterator[tuple[float, _Pair]]:
        """The pairs that can meet within `limit`, given the earliest that each could."""
        rows, columns = (earliest <= limit).nonzero()
        if not len(rows):
            return
        pairs = zip(earliest[rows, columns].tolist(), rows.tolist(), columns.tolist(), strict=True)
        for time, row, column in sorted(pairs):
            yield time, (row, *self.parts[column])


class _Region(NamedTuple):
    """The parts of obstacles that reach into a circle, with their own circles."""

    center: complex
    radius: float
    parts: list[tuple[ConvexParts, int]]
    centers: Points
    margins: Floats
    """Their radii, and the skin."""


class Sweep:
    """One shape on the move. It stays at least half a `skin` clear of everything, so that every gap has a direction.

    It owns the closest-feature cache of each pair of parts, so keep it for as long as the shape is in hand.
    """

    def __init__(self, parts: ConvexParts, obstacles: Callable[[complex, float], Iterable[ConvexParts]], skin: float):
        """`obstacles(center, radius)` gives at least those that reach into that circle, in field coordinates."""
        self._parts, self._obstacles, self._skin = parts, obstacles, skin
        self._reach = float(parts.reaches.max())
        self._features: dict[_Pair, Features] = defaultdict(Features)
        self._last_gaps: dict[_Pair, tuple[complex, complex, float]] = {}
        """The place and the turn at which each pair was last measured, and its distance there."""
        self._region: _Region | None = None
        self._last_nearby: tuple[complex, complex, _Region, _Nearby] | None = None
        self._free = 0j, 0j, 0.0
        """A place, a turn, and how far the shape may slide from there with more than a skin to spare."""

    def is_clear(self, at: complex, angle: float) -> bool:
        """Whether a sweep can start here. Angles are in radians."""
        return self._first_clear(at, [at], cmath.rect(1, angle), 0) is not None

    def loosened(self, at: complex, angle: float, towards: complex) -> complex | None:
        """A clear place next to one that touches, or None if the shape is wedged."""

        def places() -> Iterator[complex]:
            yield at
            directions = sorted(_LOOSENING_DIRECTIONS, key=lambda direction: -dot(direction, towards - at))
            yield from (at + skins * self._skin * direction for skins in (1, 3) for direction in directions)

        return self._first_clear(at, places(), cmath.rect(1, angle), 3 * self._skin)

    def _first_clear(self, at: complex, places: Iterable[complex], turn: complex, reach: float) -> complex | None:
        """Of places within `reach` of the first, which is `at`."""
        if self._room(at, turn) > 0:
            return at
        nearby = self._nearby(at, turn, reach)
        pairs = [pair for _, pair in nearby.soonest_first(nearby.room, reach)]
        for place in places:
            doubtful = (pair for pair in pairs if self._least_gap(pair, place, turn) < self._skin)
            blocking = next(
                (pair for pair in doubtful if self._gap(pair, place, turn).distance < 0.49 * self._skin), None
            )
            if blocking is None:
                return place
            pairs.remove(blocking)
            pairs.insert(0, blocking)  # It is the likeliest to block the next place too.
        return None

    def slide(self, at: complex, angle: float, goal: complex) -> tuple[complex, Contact | None]:
        """Go towards `goal`, and along whatever is in the way, while that comes nearer. Also gives the last contact."""
        turn, stalls = cmath.rect(1, angle), 0
        blocking = contact = None
        for _ in range(_MOST_SLIDES):
            way = goal - at
            if blocking:
                way -= blocking.normal * max(0, dot(way, blocking.normal))
            if abs(way) < (self._skin / 8 if blocking else self._skin * 1e-6) or stalls > 2:
                break
            was_free = blocking is None
            travel, blocking = self._cast(at, turn, way / abs(way), abs(way))
            if was_free and not blocking:
                return goal, None
            at += way / abs(way) * travel
            contact, stalls = blocking or contact, stalls + 1 if travel < self._skin / 8 else 0
        return (at, contact) if contact else (goal, None)

    def turn(self, at: complex, angle: float, by: float) -> tuple[float, Contact | None]:
        """How much of the turn `by` is free, and the contact that stops it."""
        if by == 0:
            return 0, None
        free, contact, nearby = abs(by), None, self._nearby(at, cmath.rect(1, angle), 0)
        for earliest, pair in nearby.soonest_first(nearby.room / self._parts.reaches[:, None], free):
            if earliest > free:
                break
            if stop := self._turn_pair(pair, at, angle, math.copysign(free, by)):
                free, contact = stop
        return math.copysign(free, by), contact

    def _cast(self, at: complex, turn: complex, direction: complex, length: float) -> tuple[float, Contact | None]:
        if self._room(at, turn) > length or self._measure_room(at, turn, length) > length:
            return length, None
        nearby = self._nearby(at, turn, length)
        ahead = nearby.offsets / direction
        half_chord = np.sqrt(np.maximum(nearby.radii**2 - ahead.imag**2, 0))
        circles_meet = np.where((half_chord > 0) & (ahead.real > -half_chord), ahead.real - half_chord, np.inf)
        contact = None
        for earliest, pair in nearby.soonest_first(np.maximum(circles_meet, nearby.room), length):
            if earliest > length:
                break
            if self._least_gap(pair, at, turn) > length + self._skin:
                continue
            if stop := self._cast_pair(pair, at, turn, direction, length):
                length, contact = stop
        return length, contact

    def _room(self, at: complex, turn: complex) -> float:
        """How far it is known that the shape may slide, so that most steps through open space need no test."""
        center, known_turn, radius = self._free
        return radius - abs(at - center) if turn == known_turn else 0

    def _measure_room(self, at: complex, turn: complex, length: float) -> float:
        if length > self._reach:  # A long way has too many parts near it.
            return 0
        room = length + _LEEWAY * self._reach / 2
        nearby = self._nearby(at, turn, room)
        for number, (least, pair) in enumerate(nearby.soonest_first(nearby.room, room)):
            if number == _MOST_MEASURED or room <= max(least, length):
                room = min(room, least)
                break
            room = min(room, self._gap(pair, at, turn).distance - self._skin)
        self._free = at, turn, room
        return room

    def _cast_pair(
        self, pair: _Pair, at: complex, turn: complex, direction: complex, length: float
    ) -> tuple[float, Contact] | None:
        """Along a straight way the distance of convex parts is convex, so Newton's steps never overshoot."""
        travel, skin = 0.0, self._skin
        while True:
            gap = self._gap(pair, at + direction * travel, turn)
            contact = _contact(gap)
            closing = dot(direction, contact.normal)
            if closing <= 1e-9 or gap.distance - closing * (length - travel) >= skin / 2:
                return None
            if gap.distance < 0.55 * skin:
                # Backing off to a whole skin lets the next slide pass the seams between parts.
                return max(0, travel - (skin - gap.distance) / closing), contact
            travel += (gap.distance - skin / 2) / closing

    def _turn_pair(self, pair: _Pair, at: complex, angle: float, by: float) -> tuple[float, Contact] | None:
        """No point of the part moves faster than its farthest one, which bounds each safe step."""
        turned, speed = 0.0, float(self._parts.reaches[pair[0]])
        gap = self._gap(pair, at, cmath.rect(1, angle))
        while turned < abs(by):
            further = min(abs(by), turned + max(gap.distance - self._skin, self._skin / 4) / speed)
            next_gap = self._gap(pair, at, cmath.rect(1, angle + math.copysign(further, by)))
            if next_gap.distance < min(gap.distance, self._skin / 2):
                return turned, _contact(gap)
            turned, gap = further, next_gap
        return None

    def _nearby(self, at: complex, turn: complex, travel: float) -> _Nearby:
        own, region, reach = self._parts, self._region, self._reach + travel + self._skin
        if not (region and abs(at - region.center) + reach <= region.radius <= 2 * reach):
            region = self._region = self._find_region(at, reach + _LEEWAY * self._reach)
        if (last := self._last_nearby) and last[:2] == (at, turn) and last[2] is region:
            return last[3]
        offsets = region.centers - (own.centers * turn + at)[:, None]
        radii = abs(own.axes)[:, None] + region.margins
        by_capsule = distance_from_axis(offsets, own.axes[:, None] * turn) - own.widths[:, None] - region.margins
        nearby = _Nearby(region.parts, offsets, radii, np.maximum(by_capsule, abs(offsets) - radii))
        self._last_nearby = at, turn, region, nearby
        return nearby

    def _find_region(self, at: complex, radius: float) -> _Region:
        parts, centers, radii = [], [np.empty(0, complex)], [np.empty(0)]
        for obstacle in self._obstacles(at, radius):
            near = np.flatnonzero(abs(obstacle.centers - at) - abs(obstacle.axes) <= radius)
            parts += [(obstacle, index) for index in near.tolist()]
            centers.append(obstacle.centers[near])
            radii.append(np.abs(obstacle.axes[near]))
        return _Region(at, radius, parts, np.concatenate(centers), np.concatenate(radii) + self._skin)

    def _gap(self, pair: _Pair, at: complex, turn: complex) -> Gap:
        part, obstacle, other = pair
        gap = closest(self._parts.polygons[part], turn, at, obstacle.polygons[other], self._features[pair])
        self._last_gaps[pair] = at, turn, gap.distance
        return gap

    def _least_gap(self, pair: _Pair, at: complex, turn: complex) -> float:
        """A bound from the last measurement. A curved wall is many long slivers, which their circles bound badly."""
        last_at, last_turn, distance = self._last_gaps.get(pair, (at, turn, 0.0))
        return distance - abs(at - last_at) if turn == last_turn else 0.0


def _contact(gap: Gap) -> Contact:
    return Contact(gap.on_fixed, (gap.on_fixed - gap.on_moving) / (gap.distance or 1))
