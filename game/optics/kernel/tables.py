"""The tables that the kernel reads and writes."""

from typing import NamedTuple

from game.compiled import Ints, Records, record
from game.geometry.outline import Floats
from game.geometry.rays.sight import Space

# An edge's kind. Where surfaces coincide, the highest acts.
CLEAR, GLASS, BORDER, LENS, SPLITTER, POLARIZER, FILTER, CLADDING, MIRROR, WALL, TARGET = range(11)

AIR = -1

BODY = record(
    reflectance="f8",
    passes_s="f8",  # a polariser passes this share of s, and the rest of p
    shortest="f8",  # the band that a mirror or splitter acts on, or that a filter passes
    longest="f8",
    focal="f8",  # 0 for a plain mirror
    cladding="f8",
    absorption="f8",
    material="i4",  # a row of `Scene.indices`, or AIR for a body that is no medium
    inverted="?",
    back="u1",  # the kind that a mirror is from behind, which is on the right of its edges
)

SOURCE = record(  # one wavelength of one laser
    x="f8",
    y="f8",
    degrees="f8",
    width="f8",
    spread="f8",
    power="f8",  # of each ray
    s_share="f8",
    wavelength="f8",
    first_ray="i8",  # rays are numbered through all sources
    rays="i8",
    color="i4",  # a column of `Scene.indices`
    laser="i4",
)

BEAM = record(
    x="f8",
    y="f8",
    dx="f8",
    dy="f8",
    s="f8",  # the power in each polarisation
    p="f8",
    floor="f8",  # with no more power than this it is cut
    bounces="i4",
    parent="i4",
    medium="i4",  # the body that holds where it is
    media="i4",  # how many bodies it is inside
    hop="i1",  # the side to which a new half has yet to step: 1 left, −1 right
    whole="?",
    trapped="?",  # it starts between edges that are too close together to hold light
    reflected="?",
)

LEG = record(
    power="f8",
    wavelength="f8",
    back="i4",  # how many rows before it its parent is, or 0
    edge="i4",
    medium="i4",
    ended="u1",
    reflected="?",  # whether it began as a reflection
)

# The entries of a ledger.
TO_TARGETS, ABSORBED, ESCAPED, CUT, UNFINISHED = range(5)
"""UNFINISHED counts the beams that were cut because there was no room for their legs."""
LEDGER_ENTRIES = 5


class Scene(NamedTuple):
    space: Space
    bodies: Records
    indices: Floats
    """The refractive index of each material for each colour."""
    strip_starts: Ints
    strip_edges: Ints
    """The fixed edges of media by horizontal strip, to find what a point is inside."""
    width: float
    height: float
    max_bounces: int
    min_power: float
    fresnel: bool


class Scratch(NamedTuple):
    """One thread's working memory."""

    beams: Records
    """A stack of the branches that are still to follow."""
    inside: Ints
    """For each of them, the bodies that it is inside."""
    near: Ints
    contacts: Records


class Legs(NamedTuple):
    segments: Floats
    rows: Records
