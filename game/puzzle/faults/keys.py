"""Keys of one part that contradict each other, or that would have no effect."""

from collections.abc import Iterator

import numpy as np

from game.geometry.outline import Floats
from game.puzzle.faults.fault import Fault
from game.puzzle.fields import MAX_BINS
from game.puzzle.kinds import Filter, Glass, Lens, Mirror
from game.puzzle.level import Level
from game.puzzle.memo import per_level
from game.puzzle.parts import Detector, Laser, Optic, Part, Target

RIVALS = (
    ("angle", "aim"),
    ("wavelength", "color"),
    ("band", "color"),
    ("index", "material"),
    ("index", "cauchy"),
    ("material", "cauchy"),
    ("material", "abbe"),
    ("cauchy", "abbe"),
    ("bins", "bin_size"),
)


def key_faults(part: Part, level: Level) -> Iterator[Fault]:
    given = {key: value for key in part.model_fields_set if (value := getattr(part, key)) is not None}
    for first, second in RIVALS:
        if first in given and second in given:
            yield Fault((second,), f"`{first}` and `{second}` cannot both be given", "keep one of them")
    for key in ("band", "bounces"):
        if isinstance(span := given.get(key), tuple) and span[0] > span[1]:
            yield Fault((key,), f"`{key}` runs backwards", f"write `{key} = [{span[1]:.12g}, {span[0]:.12g}]`")
    if "band" in given and max(given["band"]) < 100:
        yield Fault(("band",), "`band` is in nm, and no light is that short", "visible light is [380, 780]")
    if given.get("invert") and "band" not in given and not isinstance(part, Filter):
        yield Fault(("invert",), "`invert` has no `band` to invert", "add one, such as `band = [500, 570]`", ("band",))
    match part:
        case Laser():
            yield from _laser_faults(part, level)
        case Target() if part.needs is not None and part.below is not None and part.needs >= part.below:
            yield Fault(("below",), "no power is both at least `needs` and under `below`", "raise `below`")
        case Filter() if part.band is None and part.color is None:
            suggestion = 'add `color = "green"`, say, or `band = [500, 570]`'
            yield Fault((), "a filter must say what passes", suggestion, ("band", "color"))
        case Lens() | Mirror() if part.focal is not None:
            yield from _focal_faults(part)
        case Detector() if part.bin_size and not 0 < part.bin_span <= MAX_BINS:
            yield Fault(("bin_size",), f"`bin_size` must give from 1 to {MAX_BINS:,} bins", rests_on=("line",))
        case Glass() if part.cauchy or part.abbe:
            yield from _dispersion_faults(part, level)
    if isinstance(part, Optic) and part.tray and not part.has_own_id:
        yield Fault(("tray",), "a piece needs its own `id`", f'add `id = "{part.id or part.kind}"`', ("id",))


def _laser_faults(laser: Laser, level: Level) -> Iterator[Fault]:
    (x, y), (width, height) = laser.at, level.size
    if not (0 <= x <= width and 0 <= y <= height):
        suggestion = f"the field runs from [0, 0] to [{width:g}, {height:g}]; `size` makes it larger"
        yield Fault(("at",), "the laser is outside the field", suggestion, ("size",))
    if laser.aim == laser.at:
        yield Fault(("aim",), "the laser aims at its own position", "aim at another point, or give `angle`", ("at",))


def _focal_faults(part: Lens | Mirror) -> Iterator[Fault]:
    if part.focal == 0:
        yield Fault(("focal",), "a focal length cannot be 0", "positive converges and negative diverges")
    if part.shape_keys and (len(part.line or ()) != 2 or part.copies):
        cause = f"an ideal {part.kind} must be one `line` of two points"
        yield Fault(("focal",), cause, "a real lens is a [[glass]] with a `lens` shape", ("line",))


def _dispersion_faults(glass: Glass, level: Level) -> Iterator[Fault]:
    wavelengths = _laser_wavelengths(level)
    with np.errstate(all="ignore"):
        indices = glass.medium.index(wavelengths)
    for row in np.flatnonzero(~((indices >= 0.01) & (indices <= 100)))[:1]:
        cause = f"the index would be {indices[row]:.3g} at {wavelengths[row]:g} nm, and must be from 0.01 to 100"
        if glass.cauchy:
            yield Fault(("cauchy",), cause, "the terms take λ in µm: crown glass is [1.5046, 0.0042]")
        else:
            yield Fault(("abbe",), cause, "raise `abbe`: real glasses lie between 20 and 90")


@per_level
def _laser_wavelengths(level: Level) -> Floats:
    return np.array(sorted({wavelength for laser in level.laser for wavelength in laser.wavelengths}))
