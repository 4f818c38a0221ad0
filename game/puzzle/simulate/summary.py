"""What a play comes to, without its legs."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from game.optics.detectors import Profile
from game.optics.ended import Ended
from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.puzzle.rules.run import Run
from game.puzzle.rules.verdict import Goal, Verdict
from game.puzzle.simulate.totals import Totals

_OF_LEGS = {
    "segments",
    "power",
    "wavelength",
    "ended",
    "parent",
    "ray",
    "distance",
    "optical_path",
    "delay",
    "stokes",
    "hits",
    "arrivals",
    "path",
    "path_rows",
}


@dataclass(frozen=True, eq=False, repr=False)
class Summary:
    """The verdict on one play, and where its light went. In a machine, the light is that of the last step."""

    state: State
    light: Totals
    verdict: Verdict
    run: Run
    cut_power: tuple[float, ...]
    """What the limits cut in each step."""
    legs_in_run: int = 0
    """The legs of all the steps together."""

    @property
    def level(self) -> Level:
        return self.light.level

    @property
    def leg_count(self) -> int:
        return self.light.leg_count

    @property
    def solved(self) -> bool:
        return self.verdict.solved

    @property
    def stars(self) -> int:
        return self.verdict.stars

    @property
    def goals(self) -> tuple[Goal, ...]:
        return self.verdict.goals

    @property
    def targets(self) -> dict[str, float]:
        """The power that counts at each target, by id."""
        return {goal.id: self.light.readings[goal.id].power for goal in self.goals if not goal.optional}

    @property
    def gems(self) -> dict[str, float]:
        """The power that counts at each gem, by id."""
        return {goal.id: self.light.readings[goal.id].power for goal in self.goals if goal.optional}

    @property
    def steps(self) -> list[list[str]]:
        """The ids of the switches that are on in each step of the run, sorted."""
        return [sorted(on) for on in self.run.steps]

    @property
    def settled(self) -> bool:
        """Whether the run ends in one step that repeats."""
        return self.run.settled

    @property
    def energy(self) -> dict[str, float]:
        """`emitted`, and where it went: `targets`, `absorbed`, `escaped` and `cut`."""
        return self.light.energy

    @property
    def detectors(self) -> dict[str, Profile]:
        return self.light.detectors

    @property
    def cut_by(self) -> list[str]:
        """The limits that cut some light, such as "bounce_limit"."""
        met = set(self.light.limits_met)
        if self.truncated:
            met.add(Ended.LEG_LIMIT)
        if self.energy["cut"] > 0 and not met:
            met.add(Ended.POWER_LIMIT)  # A weak reflection is cut without a leg of its own.
        return [limit.name.lower() for limit in sorted(met)]

    @property
    def truncated(self) -> bool:
        """Whether the trace stopped at the limit on legs."""
        return bool(self.light.truncated)

    def __repr__(self) -> str:
        verdict = f"solved={self.solved}, stars={self.stars}, targets={self.targets}"
        return f"<{type(self).__name__}: {self.leg_count} legs, {verdict}>"

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name in _OF_LEGS and type(self) is Summary:
                raise AttributeError(f"{name!r} needs the legs, which trace(..., legs=False) does not keep")
            return object.__getattribute__(self, name)
