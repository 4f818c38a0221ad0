"""What only the full kernel does: the phase between s and p, and the directions of gratings and diffusers.

A beam's `coherence` is ⟨Es·Ep*⟩ over the two amplitudes, with fields that vary as exp(−iωt). Dimming either
polarisation leaves it as it is. The p axis turns with the beam, so a perfect conductor multiplies it by −1.
"""

import math

from game.compiled import inner
from game.geometry.rays.edges import EdgeRow
from game.geometry.rays.intersect import ContactRow
from game.geometry.shapes.outline import Floats
from game.geometry.vectors import unit_vector
from game.optics.kernel.laws import leaving
from game.optics.kernel.tables import ABSORBED, BranchRow, FullBeamRow, PlateRow
from game.optics.surfaces import Law

EXTINCT = 1e-13
"""A smaller share of a beam is what rounding leaves of a component that is 0 on paper."""
# An order that grazes the surface on paper does not exist, however its sine is rounded.
_GRAZING = 1 - 2.0**-46


@inner
def cross_term(beam: FullBeamRow) -> complex:
    """U + iV of its Stokes vector."""
    return 2 * math.sqrt(beam.s) * math.sqrt(beam.p) * beam.coherence


@inner
def cross_plate(beam: FullBeamRow, plate: PlateRow, contact: ContactRow, edge: EdgeRow, ledger: Floats) -> None:
    """Apply a polariser, a waveplate or a depolariser."""
    power = beam.s + beam.p
    if plate.depolarizes:
        beam.s, beam.p, beam.coherence = power / 2, power / 2, 0j
    if not plate.has_axis:
        return
    # The Stokes vector is turned into the plate's frame, where the two axes do not mix, and back.
    cos, sin = unit_vector(2 * _side(contact, edge) * (plate.axis + edge.dial))
    q, cross = beam.s - beam.p, cross_term(beam)
    q, cross = cos * q + sin * cross.real, complex(cos * cross.real - sin * q, cross.imag) * plate.lag
    along, across = (power + q) / 2, (power - q) / 2 * plate.across
    passed = power if plate.across == 1 else along + across
    passed = min(passed, power) if passed > EXTINCT * power else 0.0
    ledger[ABSORBED] += power - passed
    q, cross = cos * (along - across) - sin * cross.real, complex(sin * (along - across) + cos * cross.real, cross.imag)
    beam.s = min(max((passed + q) / 2, 0.0), passed)
    beam.p = passed - beam.s
    most = max(2 * math.sqrt(beam.s) * math.sqrt(beam.p), abs(cross))
    beam.coherence = cross / most if most > 0 else 0j


@inner
def reflection_phase(cos_in: float, ratio: float) -> complex:
    """What Fresnel reflection does to the coherence. `ratio` is the index before the surface over that after it."""
    square = 1 - ratio * ratio + ratio * ratio * cos_in * cos_in
    root = math.sqrt(abs(square))
    if square > 0:
        return complex(math.copysign(1.0, (ratio * cos_in - root) * (cos_in - ratio * root)), 0.0)
    lag = 2 * (math.atan2(ratio * root, cos_in) - math.atan2(root, ratio * cos_in))
    return complex(math.cos(lag), math.sin(lag))


@inner
def mix_reflections(beam: FullBeamRow, amplitudes: complex, share_s: float, share_p: float) -> None:
    """Reflections that leave as one beam add as powers. `amplitudes` sums each one's √(s·p) × phase."""
    most = math.sqrt(share_s * share_p)
    beam.coherence = beam.coherence * amplitudes / most if most > 0 else 0j


@inner
def leaving_sine(beam: FullBeamRow, branch: BranchRow, contact: ContactRow, edge: EdgeRow, wavelength: float) -> float:
    """The sine at which a grating's or a diffuser's branch leaves, positive the way that the edge runs.

    `wavelength` is that in the beam's medium. It is NaN for an order that cannot exist.
    """
    if branch.law == Law.FAN.value:
        return branch.parameter
    sine = _side(contact, edge) * (beam.dx * contact.ny - beam.dy * contact.nx) + branch.parameter * wavelength
    return sine if abs(sine) < _GRAZING else math.nan


@inner
def leave_at(beam: FullBeamRow, sine: float, reflects: bool, contact: ContactRow, edge: EdgeRow) -> None:
    """Give a beam the direction of `leaving_sine`."""
    nx, ny = (contact.nx, contact.ny) if reflects else (-contact.nx, -contact.ny)
    along, cosine = _side(contact, edge) * sine, math.sqrt((1 - sine) * (1 + sine))
    beam.dx, beam.dy = leaving(cosine * nx + along * contact.ny, cosine * ny - along * contact.nx, nx, ny, edge)


@inner
def _side(contact: ContactRow, edge: EdgeRow) -> float:
    """1 for light that meets the front, which is the edge's left, and −1 for light from behind."""
    return -1.0 if contact.nx * edge.nx + contact.ny * edge.ny < 0 else 1.0
