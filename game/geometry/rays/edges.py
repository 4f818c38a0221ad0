"""The table of edges that rays are tested against."""

import math

from game.compiled import Int32, Records, compiled, inner, row_dtype
from game.geometry.vectors import unit_vector

# As shares of the field's size. A point's height over an edge is computed to within 8 × 2^-53 of it, and the skin
# is four times that. Each bounce shifts a beam by up to two skins, so the corner radius forgives 500 bounces. The
# hop takes each half well clear of that radius, and is still far below the 1e-9 at which a miss must stay a miss.
SKIN = 2.0**-48
CORNER_RADIUS = 2.0**-38
HOP = 2.0**-36
# A cell of the grid also lists the edges that pass this near to it.
CELL_OVERLAP = 2.0**-24


class EdgeRow:
    """A straight edge or an arc, from a to b."""

    ax: float
    ay: float
    bx: float
    by: float
    nx: float
    ny: float
    """The unit normal on the left of the chord."""
    reach: float
    """How far from the chord a ray can still concern the edge."""
    skin: float
    body: Int32
    is_open: bool
    """Whether it is one of `Outline.mouths`."""
    curved: bool
    sharp_a: bool
    sharp_b: bool
    """Whether that end is a corner, rather than a smooth joint."""
    half: float
    """Half the chord's length."""
    skew: float
    rise: float
    """An arc's control point: along the chord from its middle, and along the normal."""
    conic: float
    """1/weight² − 1: 0 for a parabola, up to 1 for a quarter ellipse."""
    dial: float
    """Degrees that are added to the axis of a polariser or a waveplate."""


EDGE = row_dtype(EdgeRow)


inner(unit_vector)  # lets compiled code call it


@compiled
def pose_edges(local: Records, x: float, y: float, degrees: float, field: float, posed: Records) -> None:
    """Copy edges to `posed`, turned and shifted, and work out the columns that depend on where they are."""
    cos, sin = unit_vector(degrees)
    for i in range(len(local)):
        posed[i] = local[i]
        edge: EdgeRow = posed[i]
        edge.ax, edge.ay = cos * edge.ax - sin * edge.ay + x, sin * edge.ax + cos * edge.ay + y
        edge.bx, edge.by = cos * edge.bx - sin * edge.by + x, sin * edge.bx + cos * edge.by + y
        length = math.hypot(edge.bx - edge.ax, edge.by - edge.ay)
        edge.half = length / 2
        edge.nx, edge.ny = ((edge.ay - edge.by) / length, (edge.bx - edge.ax) / length) if length > 0 else (0.0, 1.0)
        edge.skin = SKIN * max(field, abs(edge.ax), abs(edge.ay), abs(edge.bx), abs(edge.by))
        # An arc that is flat to within a few skins has no inside to speak of.
        edge.curved = abs(edge.rise) > 32 * edge.skin
        bulge = abs(edge.rise) / (1 + math.sqrt(1 + edge.conic))
        edge.reach = 1.001 * bulge + CORNER_RADIUS * field + 4 * edge.skin
