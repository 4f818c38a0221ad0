"""Where a level's optics and lasers stand, for a position and a setting of the switches."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from game.geometry.shapes.outline import Outline, Point
from game.puzzle.model.components import Component, Optic
from game.puzzle.model.kinds.dials import Polarizing, has_dial, has_mounted_dial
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
        if not (optic.tray or optic.turn or optic.is_driven or optic.part_of or has_dial(optic))
    )


@per_level
def mounted_dials(level: Level) -> tuple[Polarizing, ...]:
    """The scenery whose axis the player turns."""
    return tuple(filter(has_mounted_dial, level.optics))


@per_level
def driven_scenery(level: Level) -> tuple[Optic, ...]:
    """The optics that only switches move or take away, and whose dials are not the player's."""
    return tuple(each for each in level.optics if each.is_driven and not (each.tray or each.turn or has_dial(each)))


@per_level
def has_turning_axes(level: Level) -> bool:
    """Whether the player or a switch can turn any axis."""
    return any(has_dial(optic) or (optic.move and optic.move.axis is not None) for optic in level.optics)


@per_level
def components(level: Level) -> dict[str, Component]:
    """By id: the mounted lasers, the pivots, the mounted dials, the driven scenery and the pieces."""
    aimed: tuple[Component, ...] = (*level.mounted_lasers, *level.pivots, *mounted_dials(level))
    return {part.id: part for part in (*aimed, *driven_scenery(level), *level.pieces)}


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
    known, aims = components(level), state.aims
    if dials := mounted_dials(level):
        aims = {**aims, **{part.id: part.angle for part in dials}}
    poses: list[tuple[Component, Point, float, str | int]] = [
        (part, part.at, aims.get(name, part.opening_angle), name) for name, part in known.items() if not part.tray
    ]
    poses += [(known[placed.piece], placed.at, placed.angle, index) for index, placed in enumerate(state.placed)]
    if not level.switch:
        return [Posed(part, at, angle, True, handle) for part, at, angle, handle in poses]
    return [
        Posed(part, *(part.second_pose(angle) if part.is_moved(on) else (at, angle)), part.is_present(on), handle)
        for part, at, angle, handle in poses
    ]


def axis_of(level: Level, state: State, handle: str | int, on: Setting = AT_REST) -> float | None:
    """The axis of one of `posed_components`, or None if it has none."""
    part = components(level)[state.placed[handle].piece if isinstance(handle, int) else handle]
    if not isinstance(part, Polarizing):
        return None
    if isinstance(handle, int):
        axis = state.placed[handle].axis
    elif part.has_dial:
        axis = state.aims.get(handle)
    else:
        axis = part.move.axis if part.move and part.is_moved(on) else None
    return part.own_axis if axis is None else axis


def dial_turn(part: Component, axis: float | None) -> float:
    """By how much an axis is turned from the part's own. Those of its members turn with it."""
    return axis - part.own_axis if axis is not None and isinstance(part, Polarizing) else 0.0


def bodies_of(level: Level, part: Component, at: Point, angle: float) -> list[Body]:
    """The optics of one component in a pose."""
    return [Body(optic, at, angle, outline.moved(at, angle)) for optic, outline in local_shapes(level)[part.id]]


def movables(level: Level, state: State, on: Setting = AT_REST) -> tuple[Body, ...]:
    """All the bodies that are present and are not `scenery`."""
    present = (posed for posed in posed_components(level, state, on) if posed.is_present)
    return tuple(body for part, at, angle, _, _ in present for body in bodies_of(level, part, at, angle))
