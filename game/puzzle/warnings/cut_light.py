"""Light that a limit cut: how much, whether it matters, and which key to change."""

from dataclasses import dataclass, replace
from itertools import chain

from game.optics.ended import Ended
from game.optics.media import MAX_STEPS
from game.optics.tracer import MAX_LEGS
from game.puzzle.model.fault import Fault
from game.puzzle.model.level import Level
from game.puzzle.model.phrases import percent, plural
from game.puzzle.rules.verdict import Goal
from game.puzzle.simulate.light import Light, trace_light
from game.puzzle.simulate.result import Result, simulate

NOTICEABLE = 0.01
"""The share of the emitted light above which a cut is always reported."""

_VISIBLE = 0.02
_KEYS = {Ended.BOUNCE_LIMIT: "max_bounces", Ended.POWER_LIMIT: "min_power"}
_FIXED = {
    Ended.LEG_LIMIT: f"the limit of {MAX_LEGS:,} legs",
    Ended.STEP_LIMIT: f"the limit of {MAX_STEPS:,} short legs between two surfaces",
}
_MOST_LEGS_TO_RETRACE = 5000


@dataclass(frozen=True)
class Cut:
    share: float
    """Of the emitted light."""
    limits: tuple[Ended, ...]
    """Those that cut a tenth of it or more, the greatest first."""
    doubtful: Goal | None
    """A target or gem whose state the cut light could change."""
    is_chosen: bool
    """Whether it changes no goal, and the level sets those limits itself."""
    remedy: str

    @property
    def cause(self) -> str:
        by = " and ".join(f"`{_KEYS[limit]}`" if limit in _KEYS else _FIXED[limit] for limit in self.limits)
        words = f"{percent(self.share, 1)} of the light is cut at {by}"
        if goal := self.doubtful:
            words += f", perhaps enough to {'trip' if goal.met else 'light'} the {goal.label}"
        return words

    def fault(self, play: str = "") -> Fault:
        """It points at the key, or at the top of a level that lacks it. `play` says which position was traced."""
        return Fault((_KEYS.get(self.limits[0], "min_power"),), play + self.cause, self.remedy)


def cut_light(level: Level, result: Result) -> Cut | None:
    """None unless the cut light is over 1% of what was emitted, or could change whether a goal is met."""
    if not any(result.cut_power):
        return None
    doubtful = _doubtful(level, result)
    if max(result.cut_power) > result.cut_power[-1]:
        worst = result.run.steps[result.cut_power.index(max(result.cut_power))]
        result = replace(result, light=trace_light(level, result.state, on=worst))
    share = result.energy["cut"] / result.energy["emitted"]
    limits = _main_limits(result)
    if doubtful and limits == (Ended.POWER_LIMIT,) and _holds_when_finer(level, result):
        doubtful = None
    if share <= NOTICEABLE and not doubtful and not result.truncated:
        return None
    is_chosen = not doubtful and all(_KEYS.get(limit) in level.model_fields_set for limit in limits)
    return Cut(share, limits, doubtful, is_chosen, "; ".join(_remedy(level, limit) for limit in limits))


def visible_cut(level: Level, result: Result) -> str:
    """For a player, who cannot change the keys: why a beam of a play that does not win stops in mid-air."""
    light, most = result.light, level.max_bounces
    if result.solved:
        return ""
    cut, emitted = result.energy["cut"], result.energy["emitted"]
    if light.truncated:
        share = percent(cut / emitted)
        return f"There is too much light to follow, so {share} of it is cut."
    if light.power @ (light.ended >= Ended.BOUNCE_LIMIT.value) <= _VISIBLE * emitted:
        return ""  # This is quicker than the rest, and a drag asks in every frame.
    bounced, faded = (_stopped_at(light, limit) for limit in (Ended.BOUNCE_LIMIT, Ended.POWER_LIMIT))
    if bounced > _VISIBLE * emitted:
        allowed = f"{most:,} {plural(most, 'bounce')}"
        return f"{percent(bounced / emitted)} of the light is cut: this level allows {allowed}."
    if (circling := _stopped_at(light, Ended.STEP_LIMIT)) > _VISIBLE * emitted:
        return f"{percent(circling / emitted)} of the light circles in the glass for ever, and is cut."
    could_win = faded > _VISIBLE * emitted and all(goal.could_change(cut) for goal in result.verdict.missing)
    if could_win and level.target and not _holds_when_finer(level, result):
        return f"{percent(cut / emitted)} of the light is cut where it has grown too faint."
    return ""


def _stopped_at(light: Light, limit: Ended) -> float:
    return float(light.arriving[light.ended == limit.value].sum())


def _doubtful(level: Level, result: Result) -> Goal | None:
    """Each path counts once at a goal or a switch, so the cut light can add at most its own power to it."""
    switches = (
        Goal(switch, f"switch `{switch.id}`", readings[switch.id], met=False)
        for readings in result.run.readings
        for switch in level.switch
    )
    return next((goal for goal in chain(result.goals, switches) if goal.could_change(max(result.cut_power))), None)


def _holds_when_finer(level: Level, result: Result) -> bool:
    """Whether a short trace, done again with a tenth of `min_power`, shows that no goal depends on the cut light."""
    if len(result.power) > _MOST_LEGS_TO_RETRACE:
        return False
    finer = simulate(level.model_copy(update={"min_power": level.min_power / 10}), result.state)
    return not _doubtful(level, finer) and [goal.met for goal in finer.goals] == [goal.met for goal in result.goals]


def _main_limits(result: Result) -> tuple[Ended, ...]:
    if result.truncated:
        return (Ended.LEG_LIMIT,)
    power = result.energy["cut"]
    # A weak reflection is cut without a leg of its own, so `min_power` gets all that the others did not take.
    stopped = [(_stopped_at(result.light, limit), limit) for limit in (Ended.BOUNCE_LIMIT, Ended.STEP_LIMIT)]
    taken = sorted([*stopped, (power - sum(part for part, _ in stopped), Ended.POWER_LIMIT)], reverse=True)
    return tuple(limit for part, limit in taken if part >= power / 10)


def _remedy(level: Level, limit: Ended) -> str:
    if limit == Ended.BOUNCE_LIMIT:
        return f"raise `max_bounces` from {level.max_bounces}, unless the light is trapped"
    if limit == Ended.POWER_LIMIT:
        return f"lower `min_power` from {level.min_power:g}"
    if limit == Ended.STEP_LIMIT:
        return "the light circles in graded glass, or the index changes too finely: put a wall in its way, or smooth it"
    return "use fewer `rays`, a higher `min_power` or a lower `max_bounces`"
