"""Warnings about power and keys, and the list of all that show without tracing."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, chain, islice

from game.optics.materials import MATERIALS
from game.puzzle.model.bodies import components
from game.puzzle.model.components import Laser
from game.puzzle.model.fault import Fault
from game.puzzle.model.kinds.media import Fiber, Glass
from game.puzzle.model.kinds.wave_optics import NM_A_MM
from game.puzzle.model.level import Level
from game.puzzle.model.receivers import Receiver, Target
from game.puzzle.warnings.placement import placement_warnings

MOST_WARNINGS = 100

_ROUNDING = 1 + 1e-9


def level_warnings(level: Level) -> list[Fault]:
    """Those that show without tracing, for a level that has no faults."""
    found = chain(placement_warnings(level), _power_warnings(level), _key_warnings(level), _material_warnings(level))
    return list(islice(found, MOST_WARNINGS))


class _Spectrum:
    """The power that the lasers emit, by wavelength."""

    def __init__(self, lasers: tuple[Laser, ...]) -> None:
        power: Counter[float] = Counter()
        for laser in lasers:
            power.update(dict.fromkeys(laser.wavelengths, laser.power * (laser.tray or 1) / len(laser.wavelengths)))
        self.wavelengths = sorted(power)
        self._sums = list(accumulate((power[wavelength] for wavelength in self.wavelengths), initial=0.0))
        self.total = self._sums[-1]

    def within(self, shortest: float, longest: float) -> float | None:
        """None if no laser shines in the band."""
        first, stop = bisect_left(self.wavelengths, shortest), bisect_right(self.wavelengths, longest)
        return self._sums[stop] - self._sums[first] if stop > first else None


def _power_warnings(level: Level) -> Iterator[Fault]:
    if not level.laser:
        if level.target:
            yield Fault(("target",), "the level has a target and no laser", "add a [[laser]]")
        elif not level.parts:
            yield Fault(("laser",), "the level is empty", "add a [[laser]] and a [[target]]")
        return
    spectrum, each_is_possible = _Spectrum(level.laser), True
    for kind in ("target", "gem", "switch"):
        for index, receiver in enumerate(getattr(level, kind)):
            if warning := _receiver_warning(receiver, spectrum):
                each_is_possible = False
                yield warning.under(kind, index)
    needed = math.fsum(target.least_power for target in level.target if not (target.through or target.latch))
    if each_is_possible and needed > spectrum.total * _ROUNDING:
        cause = f"the targets need {needed:g} in all, and the lasers emit {spectrum.total:g}"
        yield Fault(("target", len(level.target) - 1, "needs"), cause, "lower `needs`, or raise a laser's `power`")


def _receiver_warning(receiver: Receiver, spectrum: _Spectrum) -> Fault | None:
    for color in receiver.colors or ():
        if warning := _receiver_warning(receiver.model_copy(update={"color": color, "colors": None}), spectrum):
            return warning._replace(path=("colors",), suggestion="change its `colors` or `needs`, or a laser")
    shortest, longest = receiver.passband
    emitted = spectrum.within(shortest, longest)
    light = f"{receiver.color or f'{shortest:g}–{longest:g} nm'} light" if receiver.color or receiver.band else "light"
    if emitted is None:
        key = "color" if receiver.color else "band"
        cause = f"this {receiver.kind} counts only {light}, and no laser emits any"
        return Fault((key,), cause, f"change its `{key}`, or a laser's")
    if receiver.least_power > emitted * _ROUNDING:
        cause = f"this {receiver.kind} needs {receiver.least_power:g}, and all the {light} emitted is {emitted:g}"
        return Fault(("needs",), cause, "lower `needs`, or raise a laser's `power`")
    if isinstance(receiver, Target) and receiver.is_sensor and (receiver.below or 0) > emitted * _ROUNDING:
        cause = f"this sensor trips at {receiver.below:g}, and all the {light} emitted is {emitted:g}"
        return Fault(("below",), cause, "lower `below`")
    return None


def _key_warnings(level: Level) -> Iterator[Fault]:
    for index, laser in enumerate(level.laser):
        if laser.rays == 1 and (laser.width or laser.spread):
            key = "width" if laser.width else "spread"
            yield Fault(("laser", index, key), f"`{key}` does nothing to a single ray", "give it `rays = 20`, say")
        elif laser.rays > 1 and not (laser.width or laser.spread):
            cause = f"all {laser.rays:,} rays take the same path"
            yield Fault(("laser", index, "rays"), cause, "give the laser a `width` or a `spread`")
    for index, fiber in enumerate(level.fiber):
        if _guides_nothing(fiber):
            cause = f"this fibre guides no light: its cladding, {fiber.cladding:g}, is not below its core's index"
            yield Fault(("fiber", index, "cladding"), cause, f"make `cladding` less than {fiber.core_index:g}")
    for index, target in enumerate(level.target):
        if (fewest := target.bounce_range[0]) > level.max_bounces:
            cause = f"this target wants {fewest:,} bounces, and light is cut after {level.max_bounces:,}"
            yield Fault(("target", index, "bounces"), cause, f"set the level's `max_bounces = {fewest}`, or more")
    shortest = min((laser.wavelengths[0] for laser in level.laser), default=0)
    for index, grating in enumerate(() if level.glass or level.fiber else level.grating):
        lowest = min((abs(order) for order in grating.orders if order), default=0)
        if lowest * shortest * grating.lines >= 2 * NM_A_MM:
            cause = f"at {grating.lines:g} lines a mm, no order but 0 exists for {shortest:g} nm at any angle"
            yield Fault(("grating", index, "lines"), cause, f"make `lines` less than {NM_A_MM / lowest / shortest:.0f}")
    wired = {name for part in components(level).values() for ids in part.wires.values() for name in ids}
    for index, switch in enumerate(level.switch):
        if switch.id not in wired:
            suggestion = "name its `id` in the `when`, `unless` or `move` of an optic or a laser"
            yield Fault(("switch", index), "this switch drives nothing", suggestion)
    if level.zone and not level.pieces:
        yield Fault(("zone", 0), "a zone says where pieces go, and the level has none", "give an optic a `tray`")


def _material_warnings(level: Level) -> Iterator[Fault]:
    wavelengths = level.environment.wavelengths
    lacking = cache(lambda name: wavelengths[~MATERIALS[name].has_index(wavelengths)])
    media: list[tuple[int, Glass | Fiber]] = [*enumerate(level.glass), *enumerate(level.fiber)]
    for index, part in media:
        if part.material and len(missing := lacking(part.material)):
            cause = f"{part.material} is opaque at {missing[0]:g} nm and has no index there, so it reflects that light"
            yield Fault((part.kind, index, "material"), cause, '"fused-silica" is clear in the ultraviolet')


def _guides_nothing(fiber: Fiber) -> bool:
    return isinstance(fiber.cladding, float) and fiber.cladding >= fiber.core_index
