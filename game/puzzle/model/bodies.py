"""The optics of a level where they stand on the field."""

from dataclasses import dataclass

from game.geometry.shapes.outline import Outline, Point
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.parts import Optic
from game.puzzle.model.state import State


@dataclass(frozen=True, eq=False)
class Body:
    optic: Optic
    at: Point
    angle: float
    outline: Outline
    """In field coordinates."""


@per_level
def scenery(level: Level) -> tuple[Body, ...]:
    """The bodies that the player cannot move."""
    return tuple(
        Body(optic, optic.at, optic.angle, optic.outline().moved(optic.at, optic.angle))
        for optic in level.optics
        if not (optic.tray or optic.turn)
    )


@per_level
def movable_optics(level: Level) -> dict[str, tuple[Optic, Outline]]:
    """Each pivot and piece by id, with its outline about its own origin."""
    return {optic.id: (optic, optic.outline()) for optic in (*level.pivots, *level.pieces)}


def movable_poses(level: Level, state: State) -> list[tuple[str, Point, float]]:
    """Id, place and angle of the pivots in the level's order, then of the placed pieces in the state's."""
    known = movable_optics(level)
    pivots = [(name, o.at, state.aims.get(name, o.angle)) for name, (o, _) in known.items() if not o.tray]
    return pivots + [(placed.piece, placed.at, placed.angle) for placed in state.placed]


def movables(level: Level, state: State) -> tuple[Body, ...]:
    """The pivots and placed pieces, in the order of `movable_poses`."""
    known = movable_optics(level)
    return tuple(
        Body(known[name][0], at, angle, known[name][1].moved(at, angle))
        for name, at, angle in movable_poses(level, state)
    )
