"""`game.trace`: check the play, build the tables and trace the light of each step, then judge the run."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from game.geometry.shapes.outline import Floats, Indices
from game.notebook import svg_of
from game.optics.detectors import Arrivals, Hits
from game.optics.tracer import MAX_STREAMED_LEGS
from game.puzzle.model.level import Level
from game.puzzle.model.state import Placement, Setting, State
from game.puzzle.rules.arguments import require_level, require_play
from game.puzzle.rules.moves import MoveError, checked_state, solution_state
from game.puzzle.rules.run import Readings, Run, run_from_rest
from game.puzzle.rules.verdict import Verdict, judge
from game.puzzle.simulate.light import Light, trace_light
from game.puzzle.simulate.summary import Summary
from game.puzzle.simulate.totals import Totals, trace_totals

MAX_LEGS_IN_A_RUN = 50_000_000
"""A run that has had more is cut before its next step."""

_FLAGS = int, np.bool_
_Step = TypeVar("_Step", bound=Totals)
_Aim = Mapping[str, float] | None
_Place = Iterable[Mapping[str, Any] | Placement] | None


@dataclass(frozen=True, eq=False, repr=False)
class Result(Summary):
    """A `Summary` with the light itself: one row a leg, with parents before children."""

    light: Light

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
    def hits(self) -> dict[str, Hits]:
        """The place, angle and time of each crossing of each detector, by id."""
        return self.light.hits

    @property
    def arrivals(self) -> dict[str, Arrivals]:
        """When light crosses each detector, by id."""
        return self.light.arrivals

    def path_rows(self, ray: int = 0) -> Indices:
        """The rows of one ray's legs, from the laser on. Where it branches, they follow the brighter way."""
        return self.light.brightest_path(ray)

    def path(self, ray: int = 0) -> Floats:
        """(n, 2): where each of `path_rows` starts, and then where the last one ends."""
        legs = self.segments[self.path_rows(ray)]
        return np.vstack([legs[:, :2], legs[-1:, 2:]])

    def _repr_svg_(self) -> str:
        return svg_of(self)


@overload
def trace(
    level: Level, *, aim: _Aim = None, place: _Place = None, solution: bool = False, legs: Literal[True] = True
) -> Result: ...
@overload
def trace(level: Level, *, aim: _Aim = None, place: _Place = None, solution: bool = False, legs: bool) -> Summary: ...
def trace(
    level: Level, *, aim: _Aim = None, place: _Place = None, solution: bool = False, legs: bool = True
) -> Summary:
    """Simulate a level as it opens, or after a play. Raises `MoveError` if the level forbids the play.

    `aim` gives degrees by the id of a laser or pivot. `place` lists pieces as `{"piece": id, "at": [x, y],
    "angle": degrees}`. `solution` starts from the stored solution: `aim` then overrides its aims one by one, and
    `place` replaces its pieces.

    With `legs=False` the legs are not kept, so memory stays constant and there may be a hundred times as many.
    """
    require_level(level, "trace")
    if not (isinstance(solution, _FLAGS) and isinstance(legs, _FLAGS)):
        name, value = ("legs", legs) if isinstance(solution, _FLAGS) else ("solution", solution)
        raise MoveError(f"{name} must be True or False, not {value!r}")
    state = solution_state(level) if solution else State()
    if aim is not None or place is not None:
        require_play(aim, place)
        aims = {**state.aims, **(aim or {})}
        state = checked_state(level, aims, state.placed if place is None else place, state.shots)
    return simulate(level, state) if legs else Summary(state, *_run(level, state, trace_totals, MAX_STREAMED_LEGS))


def simulate(level: Level, state: State) -> Result:
    """Run and judge a position, without checking that it is legal."""
    return Result(state, *_run(level, state, trace_light, MAX_LEGS_IN_A_RUN))


def _run(
    level: Level, state: State, trace_step: Callable[..., _Step], most_legs: int
) -> tuple[_Step, Verdict, Run, tuple[float, ...], int]:
    """The fields of a `Summary` after its state."""
    if not level.switch:
        light = trace_step(level, state)
        run = Run.still(light.readings)
        return light, judge(level, state, run), run, (light.cut_power,), light.leg_count
    last: list[_Step] = []
    legs, cut_power = 0, list[float]()

    def read(on: Setting) -> Readings | None:
        nonlocal legs
        if legs > most_legs:
            return None
        last.clear()  # one step's legs at a time
        last.append(light := trace_step(level, state, on=on))
        legs += light.leg_count
        cut_power.append(light.cut_power)
        return light.readings

    run = run_from_rest(level, read)
    return last[0], judge(level, state, run), run, tuple(cut_power), legs
