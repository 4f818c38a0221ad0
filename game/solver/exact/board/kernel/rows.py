"""The tables of the compiled search."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.compiled import Records, row_dtype
from game.geometry.shapes.outline import Flags, Floats, Indices
from game.optics.kernel.tables import Legs


class PartRow:
    """A kind of piece, a laser, a pivot or a driven optic."""

    first_edge: int
    stop_edge: int
    first_source: int
    stop_source: int
    is_piece: bool
    is_driven: bool
    moves: bool
    second_x: float
    second_y: float
    second_degrees: float
    """NaN if its second pose keeps the angle."""
    second_dial: float
    """What its second pose adds to the pose's `dial`."""


class PoseRow:
    """One choice. The table is sorted by site, and ends with the poses that are no choice."""

    x: float
    y: float
    degrees: float
    dial: float
    """By how many degrees its axis is turned from its own."""
    part: int
    site: int
    box_x: float
    box_y: float
    box_cos: float
    box_sin: float
    half_length: float
    half_width: float
    """A turned box that holds the shape. Light that stays out of it is not changed by the pose."""


class SiteRow:
    """A hole, which takes one piece or none, or a laser or pivot, which must take one angle."""

    x: float
    y: float
    radius: float
    """This disc holds the boxes of its poses. It is negative if they have no shape."""
    first_pose: int
    stop_pose: int
    is_aim: bool
    emits: bool


class DiscRow:
    """A target or a switch."""

    first_row: int
    stop_row: int
    """Its rows of the readings."""
    least: float
    most: float
    latch: bool


class CandidateRow:
    """What the light of the current play does at a pose."""

    rank: int
    """Its place among the poses that could change the light, or −1."""
    step: int
    power: float
    leg: int
    along: float
    """The light that decides its rank: the earliest step, then the strongest leg, then the first along the leg."""
    bands: int
    """A bit for each of the first rows of the readings whose wavelengths reach it."""


class FrameRow:
    """The children of one play on the path: a range of the stack, and the next to try."""

    first: int
    next: int
    stop: int


PART, POSE, SITE, DISC = map(row_dtype, (PartRow, PoseRow, SiteRow, DiscRow))
CANDIDATE, FRAME = map(row_dtype, (CandidateRow, FrameRow))

# The bits of `BoardTables.wires`.
WHEN, UNLESS, MOVE = 1, 2, 4


class BoardTables(NamedTuple):
    parts: Records
    poses: Records
    second_poses: Records
    """Of the scenery that switches move."""
    sites: Records
    edges: Records
    sources: Records
    wires: NDArray[np.uint8]
    """By part and switch."""
    conflict_starts: Indices
    conflicts: Indices
    """For each pose, some or all of those at other sites that it overlaps."""
    targets: Records
    switches: Records
    receivers: Records
    """In the order of the readings."""
    first_depth: int
    """How many poses are no choice. They start the path."""


# The entries of `Search.counts`. UNTRACED counts the plays that were passed over, with all that would follow from them.
DEPTH, PIECES_LEFT, AIMS_LEFT, DECISIONS, WINS, UNTRACED, IS_EXPANDED = range(7)


class Search(NamedTuple):
    """A depth-first search, which can be left and taken up again."""

    counts: Indices
    path: Indices
    """The poses of the current play."""
    frames: Records
    stack: Indices
    barred: Indices
    """For each pose, how many reasons there are not to add it."""
    taken: Flags
    """By site."""
    left: Indices
    """By part."""
    wins: Indices
    """Rows of poses, filled up with −1."""


class Workspace(NamedTuple):
    """The run of the current play."""

    sources: Records
    legs: Legs
    """Of all the steps."""
    paths: Records
    ledger: Floats
    leg_starts: Indices
    settings: Flags
    readings: Floats
    """These three are by step."""
    candidates: Records
    """By pose."""
    ranked: Indices
    touches: Indices
    """Rows of a leg and a pose that it reaches."""
    last_ranks: Indices
    """By leg: the last rank among the poses that it reaches, and among those that its ancestors do."""
    meets_driven: Flags
    """By leg of the first step: whether it or an ancestor reaches a pose of a part that switches drive."""
    changes: Floats
    """By rank."""
    failing: Indices
    """By target."""
