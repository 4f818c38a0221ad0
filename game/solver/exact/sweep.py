"""Every winning aim of one laser among straight mirrors and walls, found by intervals rather than samples.

Beam tracing finds the intervals of aim with equal power. The tracer judges their ends, and checks their middles.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from game.geometry.shapes.outline import Flags, Floats
from game.optics.deadline import current_deadline
from game.puzzle.dragging.snap_grid import ANGLE_STEP
from game.puzzle.model.components import Laser
from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.puzzle.rules.turns import may_turn_to, turn_range
from game.puzzle.rules.verdict import wins
from game.puzzle.simulate.batch import trace_power
from game.solver.budget import Budget
from game.solver.exact.beam_tracing import RESOLUTION, Arrivals, trace_wedges
from game.solver.exact.planar_scene import MOST_CROSSINGS, planar_scene
from game.solver.plays import PlaySpace, varied
from game.solver.windows import Window, true_runs

# Radians swept past both ends of the range, so that a corner at an end is seen from both its sides.
_MARGIN = 1e-9
# A running sum of powers is rounded to this many places, so that adding and removing a power leaves exactly 0.
_POWER_PLACES = 12
_NUMBERS_PER_BATCH = 20_000
# The rest are in degrees.
_RESOLUTION = math.degrees(RESOLUTION)
# A window stops this far short of an end that does not win.
_OPEN_END = 1e-13
# The tracer's surfaces have a thickness, so a target that touches one is in contact with it over a range of aims.
# The edges of that range are looked for between these distances from the aim that touches.
_LEAST_CONTACT, _MOST_CONTACT = 1e-8, 1e-3
_BISECTIONS = 24
# The share of the time that the wedges may take. The tracer needs the rest.
_BEAM_TRACING_SHARE = 0.8


@dataclass(frozen=True)
class SweepResult:
    windows: tuple[Window, ...]
    """Aims that win. One that wins alone, as by the corner rule, is a window of no width."""
    why_incomplete: str = ""
    """Empty if no other aim wins."""


def sweep(level: Level, budget: Budget) -> SweepResult:
    """The windows of a level for which `why_not_planar` is empty."""
    (laser,) = (laser for laser in level.laser if laser.turn)
    if not level.target:
        return SweepResult(())
    with budget.enforced():
        return _sweep(level.model_copy(update={"gem": ()}) if level.gem else level, laser, budget)


def _sweep(level: Level, laser: Laser, budget: Budget) -> SweepResult:
    if (scene := planar_scene(level, laser)) is None:
        return SweepResult((), f"the edges cross more than {MOST_CROSSINGS:,} times")
    if np.isnan(fixed_power := _fixed_laser_power(level)).any():
        return SweepResult((), "the light of the fixed lasers could not be traced")
    first, span = turn_range(laser)
    low, high = math.radians(first), math.radians(first + span)
    tracing = budget.part()
    tracing.seconds *= _BEAM_TRACING_SHARE
    arrivals = trace_wedges(level, scene, laser, low - _MARGIN, high + _MARGIN, tracing)
    bounds, power, settled = _power_steps(arrivals, len(level.target), low, high)
    step_wins = wins(level, power + fixed_power) & settled

    def swept(aims: Floats) -> tuple[Flags, Flags]:
        step = (bounds.searchsorted(np.radians(first + (aims - first) % 360)) - 1).clip(0, len(settled) - 1)
        return step_wins[step], settled[step]

    plays = PlaySpace(level)
    aims = np.append(bounds[1:-1][settled[:-1] | settled[1:]], arrivals.special_aims)
    aims = np.degrees(aims[(low <= aims) & (aims <= high)])
    tangent_aims = np.unique(np.degrees(arrivals.tangent_aims))
    breakpoints = _breakpoints(laser, np.append(aims, _contact_edges(plays, tangent_aims[swept(tangent_aims)[1]])))
    windows, why_incomplete = _traced_windows(plays, laser, breakpoints, swept)
    if not settled.all():
        cause = "the budget ran out" if tracing.exhausted else "the routes became too many"
        why_incomplete = f"{cause} before every aim was followed to its end"
    return SweepResult(windows, why_incomplete)


def _power_steps(arrivals: Arrivals, targets: int, low: float, high: float) -> tuple[Floats, Floats, Flags]:
    """The bounds of the intervals within which nothing changes, their power by target, and whether that is final."""
    bounds = np.unique(np.concatenate([arrivals.spans, arrivals.unfinished, [(low - _MARGIN, high + _MARGIN)]]))
    changes, travelling = np.zeros((len(bounds), targets), dtype=np.longdouble), np.zeros(len(bounds), dtype=int)
    for end, sign in enumerate((1, -1)):
        np.add.at(changes, (bounds.searchsorted(arrivals.spans[:, end]), arrivals.target), sign * arrivals.power)
        np.add.at(travelling, bounds.searchsorted(arrivals.unfinished[:, end]), sign)
    scale = arrivals.power.max(initial=0) or 1
    power = (changes.cumsum(axis=0)[:-1] / scale).astype(float).round(_POWER_PLACES) * scale
    return bounds, power, travelling.cumsum()[:-1] == 0


def _fixed_laser_power(level: Level) -> Floats:
    """What the lasers that cannot turn bring to each target."""
    fixed = tuple(laser for laser in level.laser if not laser.turn)
    if not fixed:
        return np.zeros(len(level.target))
    return trace_power(level.model_copy(update={"laser": fixed}), State())


def _contact_edges(plays: PlaySpace, tangent_aims: Floats) -> Floats:
    """The aims close to these at which the tracer's verdict changes."""
    near, far = ((tangent_aims[:, None] + (-gap, gap)).ravel() for gap in (_LEAST_CONTACT, _MOST_CONTACT))
    near_wins = _judge(plays, near)[0]
    changes = near_wins != _judge(plays, far)[0]
    near, far, near_wins = near[changes], far[changes], near_wins[changes]
    for _ in range(_BISECTIONS):
        middle = (near + far) / 2
        like_near = _judge(plays, middle)[0] == near_wins
        near, far = np.where(like_near, middle, near), np.where(like_near, far, middle)
    return np.asarray(np.where(near_wins, near, far))


def _breakpoints(laser: Laser, aims: Floats) -> Floats:
    """These aims, the snap steps, the range's ends and the opening aim, in [0, 360], with near duplicates merged."""
    first, span = turn_range(laser)
    tried = np.append(
        np.arange(0, 360 + ANGLE_STEP, ANGLE_STEP), np.mod([first, first + span, laser.opening_angle], 360)
    )
    tried, aims = np.unique(tried), np.unique(aims % 360)
    aims = aims[np.diff(aims, prepend=-np.inf) > _RESOLUTION]
    # An aim exactly at a corner is usually a round number, so the rounding error is removed.
    aims = np.where(np.abs(aims.round(6) - aims) <= _RESOLUTION, aims.round(6), aims)
    after = tried.searchsorted(aims).clip(1, len(tried) - 1)
    return np.union1d(tried, aims[np.minimum(tried[after] - aims, aims - tried[after - 1]) > _RESOLUTION])


def _traced_windows(
    plays: PlaySpace, laser: Laser, breakpoints: Floats, swept: Callable[[Floats], tuple[Flags, Flags]]
) -> tuple[tuple[Window, ...], str]:
    """The windows, and why they are not a proof, if not. `swept` tells which aims win, and which are settled."""
    first, span = turn_range(laser)
    # Each breakpoint, and after it the middle of the interval up to the next.
    aims = np.insert(breakpoints, np.arange(1, len(breakpoints)), (breakpoints[:-1] + breakpoints[1:]) / 2)
    allowed = may_turn_to(laser, aims)
    # Between breakpoints, the range's allowance for rounding does not count.
    allowed[1::2] = (aims[1::2] - first) % 360 <= span
    expected, settled = swept(aims)
    settled[::2] |= np.append(settled[1::2], False) | np.append(False, settled[1::2])
    expected, asked = expected & allowed, np.flatnonzero(allowed & settled)
    won, (verdicts, traced) = expected.copy(), _judge(plays, aims[asked])
    won[asked[traced]] = verdicts[traced]
    differs = (won != expected)[1::2] & (np.diff(breakpoints) > 2 * _MOST_CONTACT)
    if differs.any():
        return (), f"the tracer and the sweep differ at {aims[1::2][differs][0]:g}°"
    return _winning_runs(aims, won), "" if traced.all() else "the tracer could not check every window"


def _judge(plays: PlaySpace, aims: Floats) -> tuple[Flags, Flags]:
    """Which of the laser's aims win, and which were traced."""
    won, traced = np.zeros((2, len(aims)), dtype=bool)
    batch = max(1, _NUMBERS_PER_BATCH // (len(plays.opening) + len(plays.level.target)))
    for first in range(0, len(aims), batch):
        if not current_deadline().allows():
            break
        some = slice(first, first + batch)
        won[some], traced[some] = plays.judge(varied(plays.opening, plays.controls, aims[some, None]))
    return won, traced


def _winning_runs(aims: Floats, won: Flags) -> tuple[Window, ...]:
    """The unbroken runs of wins among the breakpoints, at even indices, and the intervals between them."""
    firsts, lasts = true_runs(won)
    lows = aims[firsts - firsts % 2] + _OPEN_END * (firsts % 2)
    highs = aims[lasts + lasts % 2] - _OPEN_END * (lasts % 2)
    windows = list(zip(lows.tolist(), highs.tolist(), strict=True))
    # 360° is 0°, and is listed only as the end of a wider window. So is 0° as the start of one.
    return tuple(w for w in windows if w != (360, 360) and not (w == (0, 0) and windows[-1][0] < 360 == windows[-1][1]))
