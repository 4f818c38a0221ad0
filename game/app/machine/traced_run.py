"""The run of one position with the light of each step, and a cache that keeps tracing quick during motion."""

from dataclasses import replace
from functools import cached_property, lru_cache

from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.puzzle.rules.run import Run
from game.puzzle.rules.verdict import Verdict, judge
from game.puzzle.simulate.light import Light, trace_light
from game.puzzle.simulate.result import Result, simulate
from game.render.quality import DRAG_RAYS

_MAX_ECHOES = 6
_MANY_LEGS, _MANY_STEPS = 4000, 16


class TracedRun:
    """Use `of`. Steps other than the last are traced again when they are first shown."""

    def __init__(self, level: Level, state: State, run: Run, result: Result | None, is_thinned: bool) -> None:
        self.level, self.state, self.run = level, state, run
        self.result = result
        """None in a preview, whose steps are those of another position."""
        self.is_heavy: bool = is_thinned or bool(
            result and (result.legs_in_run > _MANY_LEGS or len(run.steps) > _MANY_STEPS)
        )
        """Whether it is too slow to simulate on every frame."""
        self._is_thinned = is_thinned
        self._trace = lru_cache(_MAX_ECHOES + 2)(
            lambda step, thin: trace_light(level, state, DRAG_RAYS if thin else None, on=run.steps[step])
        )

    @classmethod
    def of(cls, level: Level, state: State) -> "TracedRun":
        result = simulate(level, state)
        return cls(level, state, result.run, result, is_thinned=False)

    def preview(self, level: Level, state: State) -> "TracedRun":
        """These same steps in another position, thinned if they are heavy. Its light sets no switch."""
        preview, readings = TracedRun(level, state, self.run, None, self.is_heavy), list(self.run.readings)
        for step in (*spread(range(self.last), _MAX_ECHOES), self.last):
            readings[step] = preview.light(step).readings
        preview.run = replace(self.run, readings=tuple(readings))
        return preview

    def can_preview(self, level: Level) -> bool:
        """Whether a level, which may be an edited one, has the targets and switches that these steps name."""
        return level is self.level or _disc_keys(level) == _disc_keys(self.level)

    def is_at(self, level: Level, state: State) -> bool:
        return level is self.level and (state.aims, state.placed) == (self.state.aims, self.state.placed)

    @property
    def last(self) -> int:
        return len(self.run.steps) - 1

    @cached_property
    def verdict(self) -> Verdict:
        """A preview of a machine is never solved, since its switches may be wrong."""
        if self.result:
            return self.result.verdict
        verdict = judge(self.level, self.state, self.run)
        return replace(verdict, solved=False, stars=0) if self.level.switch else verdict

    def light(self, step: int) -> Light:
        return self.result.light if self.result and step == self.last else self._trace(step, self._is_thinned)

    def echoes(self, steps: range) -> tuple[Light, ...]:
        """The light of a few of these steps, to be drawn faintly."""
        return tuple(self._trace(step, self.is_heavy) for step in spread(steps, _MAX_ECHOES))


class RunTracer:
    """While a heavy run's position is in motion, it gives previews."""

    def __init__(self) -> None:
        self._traced: TracedRun | None = None

    def trace(self, level: Level, state: State, in_motion: bool = False) -> TracedRun:
        """The same object for as long as the position is the same, and a real run once the motion ends."""
        traced = self._traced
        if traced is None or not traced.is_at(level, state) or not (traced.result or in_motion):
            if traced and in_motion and traced.is_heavy and traced.can_preview(level):
                traced = traced.preview(level, state)
            else:
                traced = TracedRun.of(level, state)
        self._traced = traced
        return traced


def spread(steps: range, most: int) -> list[int]:
    """At most this many of the steps, evenly spaced, with the first and the last."""
    if len(steps) <= most:
        return list(steps)
    return [steps[round(index * (len(steps) - 1) / (most - 1))] for index in range(most)]


def _disc_keys(level: Level) -> list[tuple[str, str]]:
    return [(disc.kind, disc.id) for disc in level.discs]
