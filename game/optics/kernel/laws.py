"""The laws of reflection and refraction."""

import math

from game.compiled import inlined, inner
from game.geometry.rays.edges import EdgeRow
from game.optics.kernel.tables import BeamRow


@inlined
def reflect(beam: BeamRow, nx: float, ny: float, edge: EdgeRow) -> None:
    """Mirror a beam's direction in a surface whose normal faces it."""
    twice = 2 * min(beam.dx * nx + beam.dy * ny, 0.0)
    beam.dx, beam.dy = leaving(beam.dx - twice * nx, beam.dy - twice * ny, nx, ny, edge)
    beam.reflected = True


@inlined
def refract(beam: BeamRow, nx: float, ny: float, edge: EdgeRow, ratio: float, cos_in: float, cos_out: float) -> None:
    """Snell's law. `ratio` is the index before the surface over the index after it."""
    bend = ratio * cos_in - cos_out
    beam.dx, beam.dy = leaving(ratio * beam.dx + bend * nx, ratio * beam.dy + bend * ny, -nx, -ny, edge)


@inner
def fresnel(cos_in: float, ratio: float, partial: bool) -> tuple[float, float, float]:
    """The reflectances for s and p, and the cosine of refraction. Unless `partial`, only total reflection reflects."""
    square = 1 - ratio * ratio + ratio * ratio * cos_in * cos_in
    if square <= 0:
        return 1.0, 1.0, 0.0
    cos_out = math.sqrt(square)
    if not partial:
        return 0.0, 0.0, cos_out
    s = (ratio * cos_in - cos_out) / (ratio * cos_in + cos_out)
    p = (cos_in - ratio * cos_out) / (cos_in + ratio * cos_out)
    return s * s, p * p, cos_out


@inner
def focus(beam: BeamRow, edge: EdgeRow, focal: float) -> None:
    """An ideal lens or mirror: the beam's slope falls by its distance from the axis over `focal`."""
    bend = abs(beam.dx * edge.nx + beam.dy * edge.ny) / focal
    off_axis = (beam.x - (edge.ax + edge.bx) / 2) * edge.ny - (beam.y - (edge.ay + edge.by) / 2) * edge.nx
    dx, dy = beam.dx - bend * off_axis * edge.ny, beam.dy + bend * off_axis * edge.nx
    length = math.hypot(dx, dy)
    beam.dx, beam.dy = dx / length, dy / length


@inlined
def leaving(dx: float, dy: float, nx: float, ny: float, edge: EdgeRow) -> tuple[float, float]:
    """A direction at unit length, lifted if need be so that it surely leaves a surface with this normal."""
    # Over a line that is the error of a dot product. In a hollow, the chord must be deeper than the skin.
    least = math.sqrt(4 * edge.skin / edge.half) if edge.curved else 2.0**-48
    climb = dx * nx + dy * ny
    if climb < least:
        dx, dy = dx + (least - climb) * nx, dy + (least - climb) * ny
        length = math.sqrt(dx * dx + dy * dy)
        return dx / length, dy / length
    correction = 1.5 - 0.5 * (dx * dx + dy * dy)  # one Newton step keeps rounding from piling up
    return dx * correction, dy * correction
