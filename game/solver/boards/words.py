"""A board's name, brief, hint and lesson."""

from game.solver.boards.grading import deduction, pieces_met
from game.solver.boards.lattice import Lattice
from game.solver.boards.recipes import Family
from game.solver.boards.splitmix import SplitMix

_MOODS = (
    ("Morning", "Little", "Sunny", "Quiet"),
    ("Garden", "Village", "Market", "Meadow"),
    ("Harbour", "Copper", "Autumn", "River"),
    ("Crooked", "Winding", "Busy", "Narrow"),
    ("Twilight", "Hidden", "Winter", "Smugglers'"),
    ("Tangled", "Stubborn", "Stormy", "Locksmith's"),
    ("Midnight", "Grand", "Sphinx's", "Emperor's"),
)
_NOUNS = {
    Family.MIRRORS: ("crossroads", "courtyard", "gallery", "arcade", "junction", "cloister"),
    Family.POWER: ("bargain", "ration", "dividend", "ledger", "tithe", "banquet"),
    Family.COLORS: ("palette", "mosaic", "tapestry", "tartan", "bouquet", "carnival"),
    Family.FIBER: ("conduit", "aqueduct", "tunnel", "canal", "pipeline", "burrow"),
    Family.MACHINES: ("clockwork", "turnstile", "signal box", "drawbridge", "engine", "mill"),
}
_BRIEFS = {
    Family.MIRRORS: "Bring each beam to the target of its colour. A mirror has two faces.",
    Family.POWER: "Give each target its share of its own colour. A splitter halves a beam, and no light is spare.",
    Family.COLORS: "Give each target its colours. A dichroic reflects {color} from either face, and passes the rest.",
    Family.FIBER: "Bring each beam to its colour. Light enters a fibre only by an end, and a mirror has two faces.",
    Family.MACHINES: "Light every target. Once {color} hits the switch, the flap stays turned and all lasers shine.",
}
_PRISM_BRIEF = "Bring each beam to its colour. Light enters a prism by a short face, and the fibre by an end."
_LESSONS = {
    Family.MIRRORS: "Beams cross without harm, and a mirror on a crossing turns both of them.",
    Family.POWER: "A splitter makes no light: the shares always add up to what the laser gave.",
    Family.COLORS: "A dichroic is a mirror to one colour and a window to the rest, so it can join beams or part them.",
    Family.FIBER: "Total internal reflection takes light round a corner in glass with no loss, either way.",
    Family.MACHINES: "A latch is one bit of memory: it stays set after the light that set it has gone elsewhere.",
}
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def words(
    lattice: Lattice, family: Family, grade: int, colors: list[str], has_prisms: bool, rng: SplitMix
) -> dict[str, str]:
    return {
        "name": f"{rng.choice(_MOODS[grade - 1])} {rng.choice(_NOUNS[family])}",
        "brief": _PRISM_BRIEF if has_prisms else _BRIEFS[family].format(color=colors[0]),
        "hint": _hint(lattice, family, colors),
        "lesson": _LESSONS[family],
    }


def _hint(lattice: Lattice, family: Family, colors: list[str]) -> str:
    """The first two steps of the order with the fewest false trails."""
    names = list(colors)
    if family is Family.MACHINES:
        names[:2] = f"{colors[0]}'s way to the switch", f"{colors[0]}'s way to its target"
    first, second = deduction(lattice).order[:2]
    own, other = pieces_met(lattice, (first,)), pieces_met(lattice, (second,))
    shared = "none" if own.isdisjoint(other) else _NUMBERS[len(own & other)]
    return (
        f"Begin with {names[first]}, which turns at {_NUMBERS[len(own)]} of your pieces. "
        f"Then {names[second]} turns at {_NUMBERS[len(other)]}, and they have {shared} in common."
    )
