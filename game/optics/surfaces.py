"""What a surface does to light, as data. The tracer and the solver's proofs both read it."""

from enum import IntEnum
from typing import NamedTuple

from game.optics.materials import Material


class Rank(IntEnum):
    """Of surfaces that coincide, the one with the highest rank acts."""

    CLEAR = 0
    GLASS = 1
    BORDER = 2
    LENS = 3
    WAVEPLATE = 4
    SPLITTER = 5
    POLARIZER = 6
    FILTER = 7
    GRATING = 8
    DIFFUSER = 9
    CLADDING = 10
    MIRROR = 11
    WALL = 12
    TARGET = 13


class Law(IntEnum):
    """How a branch's direction and share follow from the light that arrives. `kernel/scatter.py` applies it."""

    SPECULAR = 0
    """Mirrored, or straight on."""
    FOCUS = 1
    """Bent as by an ideal lens or mirror, whose focal length is the parameter."""
    FRESNEL = 2
    """Mirrored with Fresnel's shares, as from a medium whose index is the parameter."""
    GRATING = 3
    """n·sin θ grows by the parameter times the wavelength in nm. Sines are positive the way that the edge runs."""
    FAN = 4
    """It leaves at the sine that is the parameter, however it came."""


class Branch(NamedTuple):
    """One beam that leaves a surface."""

    reflects: bool
    s: float
    p: float
    """Its share of each polarisation."""
    law: Law = Law.SPECULAR
    parameter: float = 0

    @property
    def is_mirrored(self) -> bool:
        """Whether it leaves as from a plane mirror."""
        return self.reflects and self.law in (Law.SPECULAR, Law.FRESNEL)


class Plate(NamedTuple):
    """A sheet that changes the polarisation. From behind, its axis is mirrored."""

    axis: float | None
    """Degrees from s. With none, it depolarises."""
    across: float = 1
    """The share that passes of the power across the axis."""
    retardance: float = 0
    """The waves by which the field across the axis falls behind."""


DEPOLARIZER = Plate(None)


class Response(NamedTuple):
    """What a surface does to one band from one side. What no branch takes is absorbed.

    A branch that passes then meets the interface between the media on the two sides, if they differ.
    """

    rank: Rank
    branches: tuple[Branch, ...] = ()
    plate: Plate | None = None
    """It acts ahead of the branches."""

    @property
    def needs_full_kernel(self) -> bool:
        return self.plate is not None or any(branch.law in (Law.GRATING, Law.FAN) for branch in self.branches)


def reflected(share: float, law: Law = Law.SPECULAR, parameter: float = 0) -> Branch:
    return Branch(True, share, share, law, parameter)


def transmitted(share: float, law: Law = Law.SPECULAR, parameter: float = 0) -> Branch:
    return Branch(False, share, share, law, parameter)


CLEAR = Response(Rank.CLEAR, (transmitted(1),))
"""Light takes no notice, so a surface that coincides with this one acts."""
INTERFACE = Response(Rank.GLASS, (transmitted(1),))
OPAQUE = Response(Rank.WALL)


class Surface(NamedTuple):
    """A response for each side and band.

    >>> dichroic = Surface(Response(Rank.MIRROR, (reflected(1),)), band=(600, 700))
    >>> dichroic.response(650).rank.name, dichroic.response(530).rank.name
    ('MIRROR', 'CLEAR')
    """

    front: Response
    back: Response | None = None
    """If it differs. The back is the inside of a medium, and otherwise the right of each edge."""
    band: tuple[float, float] | None = None
    """The wavelengths that meet `front` or `back`."""
    invert: bool = False
    out_of_band: Response = CLEAR

    @property
    def responses(self) -> tuple[Response, Response, Response]:
        return self.front, self.back or self.front, self.out_of_band

    @property
    def is_sided(self) -> bool:
        """Whether its branches would differ if its edges ran the other way: it has a back, or a blaze."""
        orders = {branch for branch in self.front.branches if branch.law is Law.GRATING}
        return self.back is not None or orders != {branch._replace(parameter=-branch.parameter) for branch in orders}

    def response(self, wavelength: float, *, from_behind: bool = False) -> Response:
        if self.band and (self.band[0] <= wavelength <= self.band[1]) == self.invert:
            return self.out_of_band
        return self.back if from_behind and self.back else self.front


class Makeup(NamedTuple):
    """What a body is made of."""

    surface: Surface
    medium: Material | None = None
    absorption: float = 0
