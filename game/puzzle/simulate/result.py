"""`game.trace`: check the play, build the tables and trace the light of each step, then judge the run."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.geometry.shapes.outline import Floats
from game.optics.detectors import Arrivals, Hits, Profile
from game.optics.ended import Ended
from game.puzzle.model.level import Level
from game.puzzle.model.state import Placement, Setting, State
from game.puzzle.rules.moves import MoveError, checked_state, solution_state
from game.puzzle.rules.run import Readings, Run, run_from_rest
from game.puzzle.rules.verdict import Goal, Verdict, judge
from game.puzzle.simulate.light import Light, trace_light

MAX_LEGS_IN_A_RUN = 50_000_000
"""A run that has had more is cut before its next step."""


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """The light of one play, one row a leg with parents before children, and the verdict on it.

    In a machine, the light is that of the last step.
    """

    state: State
    light: Light
    verdict: Verdict
    run: Run
    cut_power: tuple[float, ...]
    """What the limits cut in each step."""
    legs_in_run: int = 0
    """The legs of all the steps together."""

    @property
    def steps(self) -> list[list[str]]:
        """The ids of the switches that are on in each step of the run, sorted."""
        return [sorted(on) for on in self.run.steps]

    @property
    def settled(self) -> bool:
        """Whether the run ends in one step that repeats."""
        return self.run.settled

    @property
    def segments(self) -> Floats:
        """(n, 4): x0, y0, x1, y1."""
        return self.light.segments

    @property
    def power(self) -> Floats:
        """The power at the start of each leg."""
        return self.light.power

    @property
    def wavelength(self) -> Floats:
        """In nm."""
        return self.light.wavelength

    @property
    def ended(self) -> NDArray[np.integer[Any]]:
        """Why each leg ended: values of `Ended`."""
        return self.light.ended

    @property
    def parent(self) -> NDArray[np.integer[Any]]:
        """The row that each leg continues, or -1 for one that leaves a laser."""
        return self.light.parent

    @property
    def ray(self) -> NDArray[np.integer[Any]]:
        """The ray that each leg came from, numbered from 0 through all lasers and wavelengths."""
        return self.light.launched

    @cached_property
    def distance(self) -> Floats:
        """The length of the path from the laser to the end of each leg."""
        return self.light.distance + self.light.length

    @cached_property
    def optical_path(self) -> Floats:
        """The sum of index times length from the laser to the end of each leg."""
        return self.light.optical_path + self.light.index * self.light.length

    @cached_property
    def delay(self) -> Floats:
        """The time from the laser to the end of each leg: the sum of group index times length."""
        return self.light.delay + self.light.duration

    @property
    def stokes(self) -> Floats:
        """(n, 3): Q, U and V of each leg, over its power. They are 1 for s, for 45° and for right-handed light."""
        return self.light.stokes

    @property
    def cut_by(self) -> list[str]:
        """The limits that cut some light, such as "bounce_limit"."""
        met = {limit for limit in Ended if limit.name.endswith("_LIMIT") and (self.ended == limit).any()}
        if self.truncated:
            met.add(Ended.LEG_LIMIT)
        if self.energy["cut"] > 0 and not met:
            met.add(Ended.POWER_LIMIT)  # A weak reflection is cut without a leg of its own.
        return [limit.name.lower() for limit in sorted(met)]

    @property
    def energy(self) -> dict[str, float]:
        """`emitted`, and where it went: `targets`, `absorbed`, `escaped` and `cut`."""
        return self.light.energy

    @property
    def truncated(self) -> bool:
        """Whether the trace stopped at the limit on legs."""
        return bool(self.light.truncated)

    @property
    def detectors(self) -> dict[str, Profile]:
        return self.light.detectors

    @property
    def hits(self) -> dict[str, Hits]:
        """The place, angle and time of each crossing of each detector, by id."""
        return self.light.hits

    @property
    def arrivals(self) -> dict[str, Arrivals]:
        """When light crosses each detector, by id."""
        return self.light.arrivals

    @property
    def targets(self) -> dict[str, float]:
        """The power that counts at each target, by id."""
        return {goal.id: self.light.readings[goal.id].power for goal in self.goals if not goal.optional}

    @property
    def gems(self) -> dict[str, float]:
        """The power that counts at each gem, by id."""
        return {goal.id: self.light.readings[goal.id].power for goal in self.goals if goal.optional}

    @property
    def goals(self) -> tuple[Goal, ...]:
        return self.verdict.goals

    @property
    def solved(self) -> bool:
        return self.verdict.solved

    @property
    def stars(self) -> int:
        return self.verdict.stars

    def __repr__(self) -> str:
        return f"<Result: {len(self.segments)} legs, solved={self.solved}, stars={self.stars}, targets={self.targets}>"


def trace(
    level: Level,
    *,
    aim: Mapping[str, float] | None = None,
    place: Iterable[Mapping[str, Any] | Placement] | None = None,
    solution: bool = False,
) -> Result:
    """Simulate a level as it opens, or after a play. Raises `MoveError` if the level forbids the play.

    `aim` gives degrees by the id of a laser or pivot. `place` lists pieces as `{"piece": id, "at": [x, y],
    "angle": degrees}`. `solution` starts from the stored solution: `aim` then overrides its aims one by one, and
    `place` replaces its pieces.
    """
    _check_arguments(level, aim, place, solution)
    state = solution_state(level) if solution else State()
    if aim is not None or place is not None:
        aims = {**state.aims, **(aim or {})}
        state = checked_state(level, aims, state.placed if place is None else place, state.shots)
    return simulate(level, state)


def simulate(level: Level, state: State) -> Result:
    """Run and judge a position, without checking that it is legal."""
    if not level.switch:
        light = trace_light(level, state)
        run = Run.still(light.readings)
        return Result(state, light, judge(level, state, run), run, (light.cut_power,), len(light.power))
    last: list[Light] = []
    legs, cut_power = 0, list[float]()

    def read(on: Setting) -> Readings | None:
        nonlocal legs
        if legs > MAX_LEGS_IN_A_RUN:
            return None
        last.clear()  # one step's legs at a time
        last.append(light := trace_light(level, state, on=on))
        legs += len(light.power)
        cut_power.append(light.cut_power)
        return light.readings

    run = run_from_rest(level, read)
    return Result(state, last[0], judge(level, state, run), run, tuple(cut_power), legs)


def _check_arguments(level: object, aim: object, place: object, solution: object) -> None:
    if not isinstance(level, Level):
        raise MoveError(f"trace needs a level from game.load_level, not {level!r}")
    if aim is not None and not isinstance(aim, Mapping):
        raise MoveError(f"aim must map ids to degrees, like {{'laser': 45}}, not {aim!r}")
    if place is not None and (isinstance(place, str | Mapping | Placement) or not isinstance(place, Iterable)):
        raise MoveError(f"place must be a list of placements, not {place!r}")
    if not isinstance(solution, int | np.bool_):
        raise MoveError(f"solution must be True or False, not {solution!r}")
