"""Whether the light wins a level, with how many stars, and what is still missing."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from game.geometry.shapes.outline import Flags, Floats
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.parts import Gem, Reading, Receiver, Target
from game.puzzle.model.state import State
from game.puzzle.rules.goal_text import Reason, labels, progress_words, reason_for

_ON_PAPER = 1 - 1e-9
"""Power this near a limit is at it. A sum of ten million legs is rounded by less: 1e7 × 2^-53."""


@dataclass(frozen=True)
class Goal:
    """How one target, sensor or gem is doing."""

    receiver: Receiver
    label: str
    """What the player calls it: "blue target", "left sensor"."""
    reading: Reading
    met: bool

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
        return self.power >= _limits(self.receiver)[1]

    def could_change(self, more: float) -> bool:
        """Whether up to this much more power could change `met`."""
        return any(self.power < limit <= self.power + more for limit in _limits(self.receiver))

    @property
    def fill(self) -> float:
        """From 0 to 1: the share of what it needs, or for a sensor the share of what trips it."""
        least, most = _limits(self.receiver)
        return min(1.0, self.power / (least or most))

    @property
    def progress(self) -> str:
        """Such as "12% of 30%" or "lit"."""
        return progress_words(self.receiver, self.power, self.met, self.too_bright)

    @property
    def longest_progress(self) -> str:
        """About as many words as `progress` can come to, whatever the light does."""
        least, most = _limits(self.receiver)
        is_capped = math.isfinite(most)
        return progress_words(self.receiver, 1.0 if is_capped else 0.888 * least, met=False, too_bright=is_capped)

    @property
    def reason(self) -> Reason | None:
        """Why light that arrives does not count, if that is part of what is missing."""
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

    @property
    def missing(self) -> tuple[Goal, ...]:
        """What stands between this play and the win."""
        return tuple(goal for goal in self.goals if not (goal.met or goal.optional))

    @property
    def shortfall(self) -> str:
        """Why a play that is not solved is not."""
        return "; ".join(goal.sentence for goal in self.missing) or "there is no target"


def judge(level: Level, state: State, readings: Mapping[str, Reading]) -> Verdict:
    goals = tuple(
        Goal(receiver, label, readings[receiver.id], bool(least <= readings[receiver.id].power < most))
        for receiver, label, (least, most) in _goal_limits(level)
    )
    targets, gems = goals[: len(level.target)], goals[len(level.target) :]
    solved = bool(targets) and all(goal.met for goal in targets)
    earned = stars(solved=solved, spent=spent(level, state), par=level.par, every_gem=all(gem.met for gem in gems))
    return Verdict(solved, earned, goals)


def stars(*, solved: bool, spent: int, par: int | None, every_gem: bool) -> int:
    """One for the win, two within par, three within par with every gem. With no par, any win is within it."""
    if not solved:
        return 0
    if par is not None and spent > par:
        return 1
    return 3 if every_gem else 2


def spent(level: Level, state: State) -> int:
    """What par counts: the shots in a prediction level, and otherwise the placed pieces."""
    return state.shots if level.prediction else len(state.placed)


def met(level: Level, power: Floats) -> Flags:
    """For rows of counted power, one column for each target and then each gem: which of them are met."""
    least, most = np.array([limits for _, _, limits in _goal_limits(level)]).reshape(-1, 2).T
    return np.asarray((least <= power) & (power < most))


def wins(level: Level, power: Floats) -> Flags:
    """`judge(...).solved` for each row of counted power."""
    return np.asarray(met(level, power)[:, : len(level.target)].all(axis=1) & bool(level.target))


@per_level
def _goal_limits(level: Level) -> list[tuple[Receiver, str, tuple[float, float]]]:
    receivers = level.receivers
    return list(zip(receivers, labels(receivers), map(_limits, receivers), strict=True))


def _limits(receiver: Receiver) -> tuple[float, float]:
    """Met when least <= power < most."""
    below = receiver.below if isinstance(receiver, Target) else None
    return receiver.least_power * _ON_PAPER, (below or math.inf) * _ON_PAPER
