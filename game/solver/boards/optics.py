"""What can stand in a hole of a lattice, and what it does to light. Directions are quarter turns from +x."""

from enum import IntEnum

from game.solver.boards.kernel.search import LOST, MOST_BEAMS, SPLITS

EAST, NORTH, WEST, SOUTH = range(4)


class Optic(IntEnum):
    """An optic in one pose. Each pose is a quarter turn on from the one before."""

    NONE = 0
    MIRROR_45 = 1
    MIRROR_135 = 2
    SPLITTER_45 = 3
    SPLITTER_135 = 4
    DICHROIC_45 = 5
    """Reflects beam 0, and passes the others."""
    DICHROIC_135 = 6
    FLAP_45 = 7
    """Beam 0 is the light before the switch is set, and meets this angle. The others meet it a quarter turn on."""
    FLAP_135 = 8
    ELBOW_0 = 9
    """Open to the east and the north."""
    ELBOW_90 = 10
    ELBOW_180 = 11
    ELBOW_270 = 12
    FIBER_0 = 13
    FIBER_90 = 14


POSES = {
    "mirror": (Optic.MIRROR_45, Optic.MIRROR_135),
    "splitter": (Optic.SPLITTER_45, Optic.SPLITTER_135),
    "dichroic": (Optic.DICHROIC_45, Optic.DICHROIC_135),
    "flap": (Optic.FLAP_45, Optic.FLAP_135),
    "elbow": (Optic.ELBOW_0, Optic.ELBOW_90, Optic.ELBOW_180, Optic.ELBOW_270),
    "fiber": (Optic.FIBER_0, Optic.FIBER_90),
}
KIND = {optic: kind for kind, poses in POSES.items() for optic in poses}


def degrees(optic: Optic) -> int:
    return int(optic.name.rpartition("_")[2])


def _turned(optic: Optic, beam: int, direction: int) -> int:
    if not optic:
        return direction
    pose = POSES[KIND[optic]].index(optic)
    reflected = direction ^ (3 if pose % 2 else 1)
    match KIND[optic]:
        case "splitter":
            return reflected + SPLITS
        case "dichroic":
            return direction if beam else reflected
        case "flap":
            return reflected ^ 2 if beam else reflected
        case "elbow":
            one, other = pose, (pose + 1) % 4
            return {one ^ 2: other, other ^ 2: one}.get(direction, LOST)
        case "fiber":
            return direction if direction % 2 == pose else LOST
    return reflected


TURNS = [[[_turned(optic, beam, way) for way in range(4)] for beam in range(MOST_BEAMS)] for optic in Optic]
"""By optic, beam and direction: the new direction, as the search takes it."""
