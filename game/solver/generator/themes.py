"""The kinds of level that the generator makes: the optics that their routes use, and their names and texts."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, TypeVar

from numpy.random import Generator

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


T = TypeVar("T")

# By difficulty, from 1.
_PIECES = (2, 2, 3, 3, 3)
_FIXED_MIRRORS = (0, 1, 1, 2, 1)

_ADJECTIVES = (
    *("Quiet", "Crooked", "Patient", "Narrow", "Winding", "Distant", "Hidden", "Restless", "Silver", "Midnight"),
    *("Stubborn", "Wandering", "Folded", "Forgotten", "Early", "Northern", "Borrowed", "Second", "Long", "Little"),
)


@dataclass(frozen=True)
class Theme:
    elements: Callable[[int, Generator], list[Element]]
    """For a difficulty, in the order in which the light meets them."""
    nouns: tuple[str, ...]
    brief: str
    hint: str
    lesson: str
    colors: tuple[str, ...] = ("red", "green", "blue", "yellow")
    predicts: bool = False
    easiest: int = 1

    def name(self, rng: Generator) -> str:
        return f"{one_of(_ADJECTIVES, rng)} {one_of(self.nouns, rng)}"


def one_of(choices: tuple[T, ...] | list[T], rng: Generator) -> T:
    return choices[rng.integers(len(choices))]


def _with_fixed_mirrors(movable: list[Element], fixed_mirrors: int, rng: Generator) -> list[Element]:
    """Inserts fixed mirrors at random, but never first, so that the route starts with something movable."""
    elements = list(movable)
    for _ in range(fixed_mirrors):
        elements.insert(rng.integers(1, len(elements) + 1), FIXED_MIRROR)
    return elements


def _relay(difficulty: int, rng: Generator) -> list[Element]:
    movable = [MIRROR] * _PIECES[difficulty - 1] + [PIVOT] * (difficulty == 5)
    return _with_fixed_mirrors(movable, _FIXED_MIRRORS[difficulty - 1], rng)


def _pivots(difficulty: int, rng: Generator) -> list[Element]:
    chain = _with_fixed_mirrors([PIVOT] * (3, 3, 4, 4, 5)[difficulty - 1], min(1, difficulty - 1), rng)
    if difficulty >= 4:
        chain.insert(2, SPLITTER.acting_as(Role.SCENERY))
    return chain


def _bank_shot(difficulty: int, _: Generator) -> list[Element]:
    return [CUSHION] * (1, 2, 2, 3, 3)[difficulty - 1]


def _fork(difficulty: int, rng: Generator) -> list[Element]:
    splitters = 1 + (difficulty >= 4)
    mirrors = [MIRROR] * (_PIECES[difficulty - 1] - splitters) + [PIVOT] * (difficulty == 5)
    return _with_fixed_mirrors([SPLITTER, *mirrors, *[SPLITTER] * (splitters - 1)], min(1, difficulty - 1), rng)


def _sorting(difficulty: int, rng: Generator) -> list[Element]:
    first, second = rng.permutation(2).tolist()
    sorters = (RED_MIRROR, BLUE_MIRROR)
    middle = [MIRROR] * (difficulty >= 3) + [PIVOT] * (difficulty == 5)
    return [sorters[first], *_with_fixed_mirrors([sorters[second], *middle], difficulty in (2, 4), rng)]


def _prisms(difficulty: int, rng: Generator) -> list[Element]:
    prisms = [RIGHT_PRISM] * (2 + (difficulty == 4)) + [PIVOT] * (difficulty == 5)
    return _with_fixed_mirrors(prisms, difficulty in (3, 5), rng) + [WEDGE] * (difficulty != 4)


def _rainbow(difficulty: int, rng: Generator) -> list[Element]:
    return [*_with_fixed_mirrors([MIRROR] + [PIVOT] * (difficulty >= 4), difficulty in (3, 5), rng), FLINT_PRISM]


THEMES = (
    Theme(
        _relay,
        ("relay", "corridor", "detour", "passage", "errand"),
        "Hand the beam from mirror to mirror until it reaches the target.",
        "Work backwards. Which zone or fixed mirror can see the target, and which can see that one?",
        "A mirror turns a beam by twice the angle between them.",
    ),
    Theme(
        _pivots,
        ("carousel", "weathervanes", "signal towers", "compass", "clockwork"),
        "These mirrors only turn. Choose which of them the beam should visit.",
        "Start from the target, and ask which mirror can see it. Not every mirror is needed.",
        "A mirror on a pivot can hand the beam to anything that it can see.",
    ),
    Theme(
        _bank_shot,
        ("bank shot", "ricochet", "rebound", "carom", "glance"),
        "The beam shows only once you fire. Think first.",
        "Reflect the target in the last mirror, and that image in the one before. Aim at the image that is left.",
        "Unfolded through its mirrors, any path of light is one straight line.",
        predicts=True,
    ),
    Theme(
        _fork,
        ("fork", "parting", "delta", "crossroads", "branches"),
        "One beam, and every target must be lit at once.",
        "A splitter lets half go straight on. Put it where that half is already heading somewhere useful.",
        "A splitter shares a beam's power between two ways, and loses none.",
    ),
    Theme(
        _sorting,
        ("palette", "sorting house", "ribbons", "bouquet", "pennants"),
        "Send each target its own colour.",
        "Each coloured mirror takes one colour out and lets the rest go on. Follow the colour that is left.",
        "A dichroic mirror reflects a band of wavelengths, and is clear to all the others.",
        colors=("white",),
    ),
    Theme(
        _prisms,
        ("periscope", "facets", "glasshouse", "icicles", "crystal"),
        "There is only glass in the tray, but glass can be a mirror.",
        "Let the beam in through a short face of a prism, so that it meets the long face from inside.",
        "Light that meets a face from inside, beyond the critical angle, is reflected totally.",
        easiest=2,
    ),
    Theme(
        _rainbow,
        ("rainbow", "fan", "spectrum", "peacock", "dawn"),
        "Spread the white beam so that each colour finds its target.",
        "The prism comes last. Blue bends most, which tells you from which side the beam must reach it.",
        "Glass slows blue light more than red, so a prism bends blue further.",
        colors=("white",),
        easiest=2,
    ),
)
