"""Every winning aim of one laser among straight mirrors and walls, found by intervals rather than samples."""

import math
from dataclasses import dataclass

import numpy as np

from game.geometry.outline import Flags, Floats
from game.puzzle.level import Level
from game.puzzle.light import shine
from game.puzzle.parts import Laser
from game.puzzle.state import State
from game.puzzle.turns import turn_range
from game.puzzle.verdict import wins
from game.solver.budget import Budget
from game.solver.plays import winning
from game.solver.wedges import RESOLUTION, Arrivals, follow
from game.solver.windows import Window, tidy

# Radians swept past both ends of the range, so that a corner at an end is seen from both its sides.
_MARGIN = 1e-9
# A running sum of powers is rounded to this many places, so that what has come and gone leaves exactly nothing.
_POWER_PLACES = 12


@dataclass(frozen=True)
class Sweep:
    windows: tuple[Window, ...]
    """Aims that win. One that wins only by the corner rule is a window of no width."""
    complete: bool
    """Whether no other aim wins."""


def sweep(level: Level, budget: Budget) -> Sweep:
    """The windows of a level that `flats.why_not_flat` finds nothing against."""
    (laser,) = (laser for laser in level.laser if laser.turn)
    if not level.target:
        return Sweep((), complete=True)
    first, span = turn_range(laser)
    arrivals = follow(level, laser, math.radians(first) - _MARGIN, math.radians(first + span) + _MARGIN, budget)
    spans, power, settled = _steps(arrivals, len(level.target), math.radians(first), math.radians(first + span))
    power = np.pad(power + _steady_power(level), ((0, 0), (0, len(level.gem))))
    won = wins(level, power) & settled

    # Steps narrower than the resolution lie between corners that line up on paper, and are no evidence by themselves.
    wide = spans[:, 1] - spans[:, 0] > RESOLUTION
    needles = spans[won & ~wide].mean(axis=1)
    spans, power, settled, won = spans[wide], power[wide], settled[wide], won[wide]
    joints = (spans[:-1, 1] + spans[1:, 0]) / 2
    spans[:-1, 1] = spans[1:, 0] = joints
    halves_win = wins(level, (power[:-1] + power[1:]) / 2) & settled[:-1] & settled[1:] & ~won[:-1] & ~won[1:]

    windows = [(max(low, first), min(high, first + span)) for low, high in np.degrees(spans[won]).tolist()]
    windows = [(low, high) for low, high in windows if high - low > math.degrees(RESOLUTION)]
    lone = np.degrees(np.concatenate([joints[halves_win], needles])).clip(first, first + span)
    # A range includes its ends, and the opening aim is allowed wherever it is.
    also = [first, first + span, laser.opening_angle] if span < 360 else []
    confirmed, looked_at_all = _confirm(level, laser, np.append(lone, also), budget)
    windows += [(aim, aim) for aim in confirmed]
    return Sweep(tidy(windows), complete=bool(settled.all()) and looked_at_all)


def _steps(arrivals: Arrivals, targets: int, low: float, high: float) -> tuple[Floats, Floats, Flags]:
    """The intervals of aim within which nothing changes, each one's power by target, and whether that is final."""
    bounds = np.unique(np.concatenate([arrivals.spans, arrivals.unfinished, [(low - _MARGIN, high + _MARGIN)]]))
    changes, travelling = np.zeros((len(bounds), targets), dtype=np.longdouble), np.zeros(len(bounds), dtype=int)
    for end, sign in enumerate((1, -1)):
        np.add.at(changes, (bounds.searchsorted(arrivals.spans[:, end]), arrivals.target), sign * arrivals.power)
        np.add.at(travelling, bounds.searchsorted(arrivals.unfinished[:, end]), sign)
    scale = arrivals.power.max(initial=0) or 1
    power = (changes.cumsum(axis=0)[:-1] / scale).astype(float).round(_POWER_PLACES) * scale
    return np.column_stack([bounds[:-1], bounds[1:]]), power, travelling.cumsum()[:-1] == 0


def _steady_power(level: Level) -> Floats:
    """What the lasers that cannot turn bring to each target."""
    fixed = tuple(laser for laser in level.laser if not laser.turn)
    if not fixed:
        return np.zeros(len(level.target))
    readings = shine(level.model_copy(update={"laser": fixed}), State()).readings
    return np.array([readings[target.id].power for target in level.target])


def _confirm(level: Level, laser: Laser, aims: Floats, budget: Budget) -> tuple[list[float], bool]:
    """The single aims that the tracer agrees with, and whether there was time to ask about all."""
    confirmed: list[float] = []
    for aim in np.unique(aims).tolist():
        if budget.exhausted:
            return confirmed, False
        budget.spend(1)
        # A corner that is hit on paper is usually hit at a round angle.
        confirmed += [a for a in (round(aim, 9), aim) if winning(level, State({laser.id: a}))][:1]
    return confirmed, True
