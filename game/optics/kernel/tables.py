"""The tables that the kernel reads and writes.

The kernel is compiled in two forms. The plain one carries only the power in s and in p. The full one also carries
their phase and the time of flight, and knows gratings and diffusers. A function that differs takes `Scene.full` as
an argument, because numba then drops `if full is not None` from the plain form before it compiles anything.
"""

from typing import NamedTuple

from game.compiled import Int8, Int32, Ints, Records, UInt8, UInt16, row_dtype
from game.geometry.rays.traverse import EdgeIndex
from game.geometry.shapes.outline import Floats
from game.optics.kernel.grade_tables import Grades

AIR = -1


class BodyRow:
    """An optic or a target. The last body is the field's border."""

    absorption: float
    material: Int32
    """A row of `Scene.indices`, or AIR for a body that is no medium."""
    surface: Int32
    """A row of `Scene.surfaces`."""


class SurfaceRow:
    """See `optics.surfaces`. Surface k has three rows of `Scene.responses` from 3k: front, back and out of band."""

    shortest: float
    longest: float
    inverted: bool
    two_sided: bool


class ResponseRow:
    first_branch: Int32
    branches: Int32
    rank: UInt8
    is_mirror: bool
    """Whether its only branch is a specular reflection, for which there is a faster way."""


class BranchRow:
    s: float
    p: float
    parameter: float
    law: UInt8
    reflects: bool
    is_mirrored: bool
    """Whether it leaves as from a plane mirror."""


class PlateRow:
    """What a response does to the polarisation, ahead of its branches."""

    axis: float
    across: float
    """The share of the power across the axis that passes."""
    lag: complex
    """The factor on the cross term of the fields along and across the axis."""
    has_axis: bool
    depolarizes: bool


class SourceRow:
    """One wavelength of one laser."""

    x: float
    y: float
    degrees: float
    width: float
    spread: float
    power: float
    """Of each ray."""
    s_share: float
    wavelength: float
    first_ray: int
    """Rays are numbered through all sources."""
    rays: int
    color: Int32
    """A column of `Scene.indices`."""
    laser: Int32
    coherence: complex


class BeamRow:
    """A branch that is waiting on the stack."""

    x: float
    y: float
    dx: float
    dy: float
    s: float
    p: float
    """The power in each polarisation."""
    floor: float
    """With no more power than this it is cut."""
    bounces: Int32
    parent: Int32
    medium: Int32
    """The body whose index holds where it is."""
    media: Int32
    """How many bodies it is inside."""
    hop: Int8
    """The side to which a new half has yet to step: 1 left, −1 right."""
    whole: bool
    """False once a corner has parted it."""
    trapped: bool
    """It starts between edges that are too close together to hold light."""
    reflected: bool


class FullBeamRow(BeamRow):
    coherence: complex
    """Of s with p: see `waves`."""


class LegRow:
    power: float
    wavelength: float
    back: Int32
    """How many rows before it its parent is, or 0."""
    edge: Int32
    medium: Int32
    ended: UInt8
    reflected: bool
    """Whether it began as a reflection."""
    s_share: UInt16
    """In parts of WHOLE_SHARE. It fits where the row would be padded."""


class FullLegRow(LegRow):
    q: float
    u: float
    v: float
    """Its Stokes vector, over its power."""
    index: float
    group_index: float
    """Its optical path and its time of flight, over its length."""


BODY, SURFACE, RESPONSE, BRANCH = map(row_dtype, (BodyRow, SurfaceRow, ResponseRow, BranchRow))
SOURCE, BEAM, LEG = map(row_dtype, (SourceRow, BeamRow, LegRow))
PLATE, FULL_BEAM, FULL_LEG = map(row_dtype, (PlateRow, FullBeamRow, FullLegRow))

WHOLE_SHARE = 1 << 15

BARE_INTERFACE = 0
"""The surface of a fibre's open end."""

# The entries of a ledger.
TO_TARGETS, ABSORBED, ESCAPED, CUT, UNFINISHED = range(5)
"""UNFINISHED counts the beams that were cut because there was no room for their legs."""
LEDGER_ENTRIES = 5


class FullTables(NamedTuple):
    plates: Records
    """One for each of `Scene.responses`."""
    wavelengths: Floats
    group_indices: Floats
    """Laid out as `Scene.indices`."""


class Scene(NamedTuple):
    space: EdgeIndex
    bodies: Records
    surfaces: Records
    responses: Records
    branches: Records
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
    stack_depth: int
    full: FullTables | None
    """With these, beams are FULL_BEAM and legs are FULL_LEG."""
    grades: Grades | None = None
    """Only a full scene has them. They make a third form of the kernel."""


class Scratch(NamedTuple):
    """One thread's working memory."""

    beams: Records
    """A stack of the branches that are still to follow."""
    inside: Ints
    """For each of them, the bodies that it is inside."""
    contacts: Records


class Legs(NamedTuple):
    segments: Floats
    rows: Records
