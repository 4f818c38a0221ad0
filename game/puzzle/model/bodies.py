"""Where a level's optics and lasers stand, for a position and a setting of the switches."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from game.geometry.shapes.outline import Outline, Point
from game.puzzle.model.components import Component, Optic
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.state import AT_REST, Setting, State


@dataclass(frozen=True, eq=False)
class Body:
    """An optic on the field."""

    optic: Optic
    at: Point
    angle: float
    outline: Outline
    """In field coordinates."""


class Posed(NamedTuple):
    """A laser, pivot, placed piece or driven optic, and where its origin is."""

    part: Component
    at: Point
    angle: float
    is_present: bool
    """False while the switches keep it away, as for an open door or a laser that is off."""
    handle: str | int
    """A placed piece's index in the state, or else the part's id."""


@per_level
def scenery(level: Level) -> tuple[Body, ...]:
    """The bodies that neither the player nor a switch can move."""
    return tuple(
        Body(optic, optic.at, optic.angle, optic.outline().moved(optic.at, optic.angle))
        for optic in level.optics
        if not (optic.tray or optic.turn or optic.is_driven or optic.part_of)
    )


@per_level
def driven_scenery(level: Level) -> tuple[Optic, ...]:
    """The optics that only switches move or take away."""
    return tuple(optic for optic in level.optics if optic.is_driven and not (optic.tray or optic.turn))


@per_level
def components(level: Level) -> dict[str, Component]:
    """By id: the mounted lasers, the pivots, the driven scenery and the pieces."""
    parts: tuple[Component, ...] = (*level.mounted_lasers, *level.pivots, *driven_scenery(level), *level.pieces)
    return {part.id: part for part in parts}


@per_level
def local_shapes(level: Level) -> dict[str, tuple[tuple[Optic, Outline], ...]]:
    """For each of `components`, the optics that it is made of, about its origin: itself, then those `part_of` it."""
    members = defaultdict(list)
    for optic in level.optics:
        if optic.part_of:
            members[optic.part_of].append((optic, optic.outline().moved(optic.at, optic.angle)))
    return {
        name: (*([(part, part.outline())] if isinstance(part, Optic) else []), *members[name])
        for name, part in components(level).items()
    }


def posed_components(level: Level, state: State, on: Setting = AT_REST) -> list[Posed]:
    """The mounted ones in the order of `components`, then the placed pieces in the state's."""
    known = components(level)
    poses: list[tuple[Component, Point, float, str | int]] = [
        (part, part.at, state.aims.get(name, part.opening_angle), name) for name, part in known.items() if not part.tray
    ]
    poses += [(known[placed.piece], placed.at, placed.angle, index) for index, placed in enumerate(state.placed)]
    if not level.switch:
        return [Posed(part, at, angle, True, handle) for part, at, angle, handle in poses]
    return [
        Posed(part, *(part.second_pose(angle) if part.is_moved(on) else (at, angle)), part.is_present(on), handle)
        for part, at, angle, handle in poses
    ]


def bodies_of(level: Level, part: Component, at: Point, angle: float) -> list[Body]:
    """The optics of one component in a pose."""
    return [Body(optic, at, angle, outline.moved(at, angle)) for optic, outline in local_shapes(level)[part.id]]


def movables(level: Level, state: State, on: Setting = AT_REST) -> tuple[Body, ...]:
    """All the bodies that are present and are not `scenery`."""
    present = (posed for posed in posed_components(level, state, on) if posed.is_present)
    return tuple(body for part, at, angle, _, _ in present for body in bodies_of(level, part, at, angle))
