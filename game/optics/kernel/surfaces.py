"""What each kind of surface does to the light that meets it."""

import math
from typing import NamedTuple

from game.compiled import Record, inlined, inner
from game.optics.kernel.tables import CLEAR, MIRROR, SPLITTER


class Shares(NamedTuple):
    """Of each polarisation, what is reflected and what goes on. The rest is absorbed."""

    back_s: float
    back_p: float
    on_s: float
    on_p: float


@inlined
def in_series(first: Shares, second: Shares) -> Shares:
    """The shares of two coincident surfaces, each of which acts once."""
    back_s, back_p = first.back_s + first.on_s * second.back_s, first.back_p + first.on_p * second.back_p
    return Shares(back_s, back_p, first.on_s * second.on_s, first.on_p * second.on_p)


@inlined
def in_band(body: Record, wavelength: float) -> bool:
    return bool((body.shortest <= wavelength <= body.longest) != body.inverted)


@inlined
def kind_met(edge: Record, body: Record, contact: Record, wavelength: float) -> int:
    """What an edge is to this light: a mirror or splitter may care about its colour or its side."""
    if edge.kind in (MIRROR, SPLITTER):
        if not in_band(body, wavelength):
            return CLEAR
        if body.back != MIRROR and contact.nx * edge.nx + contact.ny * edge.ny < 0:
            return int(body.back)
    return int(edge.kind)


@inlined
def leaving(dx: float, dy: float, nx: float, ny: float, edge: Record) -> tuple[float, float]:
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


@inner
def interface(cos_in: float, ratio: float, fresnel: bool) -> tuple[Shares, float]:
    """Fresnel's shares and Snell's cosine, going from one index to another. `ratio` is the first over the second."""
    square = 1 - ratio * ratio + ratio * ratio * cos_in * cos_in
    if square <= 0:
        return Shares(1.0, 1.0, 0.0, 0.0), 0.0
    cos_out = math.sqrt(square)
    if not fresnel:
        return Shares(0.0, 0.0, 1.0, 1.0), cos_out
    s = (ratio * cos_in - cos_out) / (ratio * cos_in + cos_out)
    p = (cos_in - ratio * cos_out) / (cos_in + ratio * cos_out)
    return Shares(s * s, p * p, 1 - s * s, 1 - p * p), cos_out


@inner
def focused(dx: float, dy: float, x: float, y: float, edge: Record, focal: float) -> tuple[float, float]:
    """The direction after an ideal lens or mirror: its slope falls by the distance from the axis over `focal`."""
    bend = abs(dx * edge.nx + dy * edge.ny) / focal
    off_axis = (x - (edge.ax + edge.bx) / 2) * edge.ny - (y - (edge.ay + edge.by) / 2) * edge.nx
    dx, dy = dx - bend * off_axis * edge.ny, dy + bend * off_axis * edge.nx
    length = math.hypot(dx, dy)
    return dx / length, dy / length
