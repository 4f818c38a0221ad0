"""The optics that a generated route is made of."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

TomlTable = dict[str, Any]
"""One table of a level file, as plain data."""


class Role(Enum):
    SCENERY = auto()
    PIVOT = auto()
    PIECE = auto()


@dataclass(frozen=True, eq=False)
class Element:
    name: str
    kind: str
    table: TomlTable
    role: Role = Role.PIECE
    turns: tuple[float, float] = (55, 140)
    """The least and the most degrees by which it should turn the beam."""
    reach: float = 0.7
    """The distance from its origin to its farthest point."""
    branches: int = 1
    """How many beams leave it."""
    new_legs: int = 1
    """How many legs it adds to each ray."""
    fans: bool = False
    """Whether it spreads white light into a spectrum, which then ends the route."""

    def acting_as(self, role: Role) -> "Element":
        return replace(self, role=role)


def _line(half_length: float) -> TomlTable:
    return {"line": [[-half_length, 0], [half_length, 0]]}


def _prism(radius: float) -> TomlTable:
    return {"regular": {"sides": 3, "radius": radius}}


MIRROR = Element("mirror", "mirror", _line(0.6), reach=0.6)
PIVOT = MIRROR.acting_as(Role.PIVOT)
FIXED_MIRROR = Element("mirror", "mirror", _line(0.9), Role.SCENERY, reach=0.9)
CUSHION = Element("mirror", "mirror", _line(1.2), Role.SCENERY, turns=(70, 130), reach=1.2)
SPLITTER = Element("splitter", "splitter", _line(0.6), turns=(65, 115), reach=0.6, branches=2, new_legs=2)
RED_MIRROR = replace(
    SPLITTER, name="red-mirror", kind="mirror", table=_line(0.7) | {"band": [590, 780]}, reach=0.7, new_legs=1
)
BLUE_MIRROR = replace(RED_MIRROR, name="blue-mirror", table=_line(0.7) | {"band": [380, 495]})
RIGHT_PRISM = Element(
    "prism", "glass", {"polygon": [[-0.75, 0], [0.75, 0], [0, 0.75]], "index": 1.6}, turns=(65, 100), new_legs=3
)
WEDGE = Element("wedge", "glass", _prism(0.9) | {"index": 1.6}, Role.SCENERY, turns=(44, 50), reach=0.9, new_legs=2)
FLINT_PRISM = replace(WEDGE, name="prism", table=_prism(0.9) | {"index": 1.55, "abbe": 7}, role=Role.PIECE, fans=True)
