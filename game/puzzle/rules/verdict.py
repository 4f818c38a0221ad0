"""Whether a run wins a level, with how many stars, and what is still missing."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from game.geometry.shapes.outline import Flags, Floats, Indices
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.receivers import Gem, Reading, Receiver, Target
from game.puzzle.model.state import State
from game.puzzle.rules.goal_text import Reason, labels, progress_words, reason_for, run_reason
from game.puzzle.rules.run import MAX_STEPS, ON_PAPER, Run


@dataclass(frozen=True)
class Goal:
    """How one target, sensor or gem is doing."""

    receiver: Receiver
    label: str
    """What the player calls it: "blue target", "left sensor"."""
    reading: Reading
    """In the step that decides: for a target that latches its best, and for any other its worst."""
    met: bool
    step: int = 0
    lapse: Reason | None = None
    """Why it is not met, if it is in some step of the run."""

    @property
    def id(self) -> str:
        return self.receiver.id

    @property
    def power(self) -> float:
        """The power that counts."""
        return self.reading.power

    @property
    def optional(self) -> bool:
        return isinstance(self.receiver, Gem)

    @property
    def too_bright(self) -> bool:
        return self.power >= power_limits(self.receiver)[1]

    def could_change(self, more: float) -> bool:
        """Whether up to this much more power could change `met`."""
        return any(self.power < limit <= self.power + more for limit in power_limits(self.receiver))

    @property
    def fill(self) -> float:
        """From 0 to 1: the share of what it needs, or for a sensor the share of what trips it."""
        least, most = power_limits(self.receiver)
        powers = self.reading.by_color or (self.power,)
        return sum(min(1.0, power / (least or most)) for power in powers) / len(powers)

    @property
    def progress(self) -> str:
        """Such as "12% of 30%" or "lit"."""
        return progress_words(self.receiver, self.power, self.met, self.too_bright)

    @property
    def longest_progress(self) -> str:
        """About as many words as `progress` can come to, whatever the light does."""
        least, most = power_limits(self.receiver)
        is_capped = math.isfinite(most)
        return progress_words(self.receiver, 1.0 if is_capped else 0.888 * least, met=False, too_bright=is_capped)

    @property
    def reason(self) -> Reason | None:
        """Why light that arrives does not count, if that is part of what is missing."""
        if self.lapse:
            return self.lapse
        return None if self.met or self.too_bright else reason_for(self.receiver, self.reading)

    @property
    def sentence(self) -> str:
        """Such as "blue target: 12% of 30%", with the reason if light arrives and does not count."""
        return f"{self.label}: {self.progress}" + (f" ({self.reason.full})" if self.reason else "")


@dataclass(frozen=True)
class Verdict:
    solved: bool
    stars: int
    goals: tuple[Goal, ...]
    """The targets in the level's order, then the gems."""
    is_cut: bool = False
    """The run was too long, so it does not win."""

    @property
    def missing(self) -> tuple[Goal, ...]:
        """What stands between this play and the win."""
        return tuple(goal for goal in self.goals if not (goal.met or goal.optional))

    @property
    def shortfall(self) -> str:
        """Why a play that is not solved is not."""
        if self.is_cut:
            return f"the machine does not repeat itself within {MAX_STEPS} steps, or within the limit on legs"
        return "; ".join(goal.sentence for goal in self.missing) or "there is no target"


def judge(level: Level, state: State, run: Run) -> Verdict:
    goals = tuple(_goal(*each, run) for each in _goal_limits(level))
    targets, gems, is_cut = goals[: len(level.target)], goals[len(level.target) :], run.loop_start is None
    solved = bool(targets) and not is_cut and all(goal.met for goal in targets)
    earned = stars(solved=solved, spent=spent(level, state), par=level.par, every_gem=all(gem.met for gem in gems))
    return Verdict(solved, earned, goals, is_cut)


def disc_progress(level: Level, state: State, run: Run) -> tuple[dict[str, float], frozenset[str]]:
    """In a run's last step: how full each target, gem and switch is, and the goals that are met."""
    goals = judge(level, state, run.until(len(run.steps) - 1)).goals
    fills = {each.id: min(1.0, run.readings[-1][each.id].power / each.least_power) for each in level.switch}
    return {goal.id: goal.fill for goal in goals} | fills, frozenset(goal.id for goal in goals if goal.met)


def _goal(receiver: Receiver, label: str, limits: tuple[float, float], run: Run) -> Goal:
    """`decisive_power` does the same for many runs at once."""
    least, most = limits
    if len(run.steps) == 1:
        reading = run.readings[0][receiver.id]
        return Goal(receiver, label, reading, bool(least <= reading.power < most))
    margins = _margins(np.array([readings[receiver.id].power for readings in run.readings]), least, most).tolist()
    judged = range(len(run.steps)) if receiver.latch or not least else run.loop
    # Of equals: the step with most of its colours, then the one in which it latched or tripped; otherwise the last.
    if receiver.latch:
        step = max(judged, key=lambda number: (margins[number], run.readings[number][receiver.id].counted))
    else:
        step = min(judged[::-1] if least else judged, key=margins.__getitem__)
    is_met, met_in = margins[step] >= 0, [number for number, margin in enumerate(margins) if margin >= 0]
    lapse = run_reason(receiver, step, met_in, run.loop) if met_in and not is_met else None
    return Goal(receiver, label, run.readings[step][receiver.id], is_met, step, lapse)


def decisive_power(level: Level, steps: Iterable[tuple[Indices, Floats]], loop_starts: Indices) -> Floats:
    """For many runs, the power in the step that decides each goal, so that `met` and `wins` apply.

    Each of `steps` has the runs that are still going, and their power. A cut run has a loop start of −1, and
    meets no target.
    """
    least, most = _limit_columns(level)
    latches = np.array([receiver.latch for receiver in level.receivers], dtype=bool)
    decisive, worst = np.full((2, len(loop_starts), len(least)), np.inf)
    for step, (runs, power) in enumerate(steps):
        margins = _margins(power, least, most) * np.where(latches, -1, 1)
        takes = ((step >= loop_starts[runs, None]) | latches | (least == 0)) & (margins <= worst[runs])
        decisive[runs], worst[runs] = np.where(takes, power, decisive[runs]), np.where(takes, margins, worst[runs])
    decisive[loop_starts < 0] = np.where(least > 0, 0, most)
    return np.asarray(decisive)


def _margins(power: Floats, least: Floats | float, most: Floats | float) -> Floats:
    """How far power is within its limits. It is negative where a goal is not met."""
    return np.minimum(np.where(least, power - least, np.inf), np.nextafter(most, 0) - power)


def stars(*, solved: bool, spent: int, par: int | None, every_gem: bool) -> int:
    """One for the win, two within par, three within par with every gem. With no par, any win is within it."""
    if not solved:
        return 0
    if par is not None and spent > par:
        return 1
    return 3 if every_gem else 2


def is_lit(receiver: Receiver, reading: Reading) -> bool:
    """Whether one step gives it what it needs, or trips it if it is a sensor."""
    least, most = power_limits(receiver)
    return reading.power >= (least or most)


def spent(level: Level, state: State) -> int:
    """What par counts: the shots in a prediction level, and otherwise the placed pieces."""
    return state.shots if level.prediction else len(state.placed)


def met(level: Level, power: Floats) -> Flags:
    """For rows of counted power, one column for each target and then each gem: which of them are met."""
    least, most = _limit_columns(level)
    return np.asarray((least <= power) & (power < most))


def wins(level: Level, power: Floats) -> Flags:
    """`judge(...).solved` for each row of counted power."""
    return np.asarray(met(level, power)[:, : len(level.target)].all(axis=1) & bool(level.target))


def _limit_columns(level: Level) -> Floats:
    return np.array([limits for _, _, limits in _goal_limits(level)]).reshape(-1, 2).T


@per_level
def _goal_limits(level: Level) -> list[tuple[Receiver, str, tuple[float, float]]]:
    receivers = level.receivers
    return list(zip(receivers, labels(receivers), map(power_limits, receivers), strict=True))


def power_limits(receiver: Receiver) -> tuple[float, float]:
    """Met when least <= power < most."""
    below = receiver.below if isinstance(receiver, Target) else None
    return receiver.least_power * ON_PAPER, (below or math.inf) * ON_PAPER
