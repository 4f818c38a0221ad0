"""Plays a run out in time: which step shows, how far its doors have slid, and what it sounds like."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

from game.app.machine.traced_run import TracedRun, spread
from game.app.platform.sound import Cue
from game.puzzle.model.bodies import posed_components
from game.puzzle.model.components import Laser
from game.puzzle.model.state import Setting
from game.puzzle.rules.goal_text import Reason
from game.puzzle.rules.run import Run
from game.puzzle.rules.verdict import Goal, judge
from game.puzzle.simulate.light import Light
from game.render.picture import Picture

MIN_STEP_SECONDS = 0.34
"""Whatever the input, the bench changes step no more than three times a second."""

_STEP_SECONDS, _LOOP_STEP_SECONDS, _SLIDE_SECONDS = 0.55, 1.0, 0.28
_RUN_SECONDS = 3.0
_MAX_STOPS = 8
_LIGHT_FOLLOWS_AT = 0.6
"""How far doors have slid when the light changes."""


@dataclass(frozen=True, eq=False)
class Frame:
    """One step of a run, as the bench shows it."""

    traced: TracedRun
    step: int
    has_looped: bool = False
    """The step has come round again, so all the others lie before it."""

    @property
    def on(self) -> Setting:
        return self.traced.run.steps[self.step]

    @property
    def light(self) -> Light:
        return self.traced.light(self.step)

    @cached_property
    def goals(self) -> tuple[Goal, ...]:
        """As this step lights them, except that a latched target stays lit and a tripped sensor stays tripped."""
        traced, run = self.traced, self.traced.run
        if not traced.last:
            return traced.verdict.goals
        past = [*range(traced.last + 1 if self.has_looped else self.step), self.step]
        so_far = Run(tuple(run.steps[k] for k in past), tuple(run.readings[k] for k in past), len(past) - 1)
        goals = judge(traced.level, traced.state, so_far).goals
        return tuple(replace(goal, lapse=None) if goal.receiver.least_power else goal for goal in goals)


class Playback:
    """Call `show` whenever the position may have changed, and `update` on each frame.

    Input moves `step` at once. The bench's `frame` follows it no faster than `MIN_STEP_SECONDS` allows.
    """

    def __init__(self, traced: TracedRun) -> None:
        self.traced, self.frame = traced, Frame(traced, 0)
        self.step = 0
        self.in_hand = self.is_paused = False
        self.has_played = False
        """Whether the run has been seen to its end, or skipped."""
        self.reduced_motion = False
        """Doors do not slide, and a loop stops after it has shown once."""
        self.cues: list[tuple[Cue, int]] = []
        """Sounds for the screen to play."""
        self._previous = self.frame
        self._since_change = math.inf
        self._was_moving = False
        self._stops: list[int] = []
        """The steps still to show as the run plays out."""
        self.restart()

    def show(self, traced: TracedRun, in_hand: bool = False) -> None:
        """In hand, the last step shows over the echoes of the others. Otherwise a new run plays from its start."""
        if traced is self.traced and in_hand == self.in_hand:
            return
        self.traced, self.in_hand = traced, in_hand
        if in_hand:
            self._stops, self.is_paused = [], False
            self._go(traced.last)
        else:
            self.restart()

    def restart(self) -> None:
        self.has_played = not self.traced.last
        self._play_from(0)

    def toggle(self) -> None:
        """Pauses, resumes, or at the end plays again."""
        if self.is_playing:
            self.seek(self.step)
        elif not self.in_hand:
            self._play_from(self.step if self.step < self.traced.last else 0)

    def seek(self, step: int) -> None:
        """Pauses at a step."""
        if not self.in_hand:
            self._stops, self.is_paused = [], True
            self.has_played |= step >= self.traced.last
            self._go(min(max(step, 0), self.traced.last))

    def step_by(self, way: int, wraps: bool = True) -> None:
        """With `wraps`, the step after the last is the start of the loop."""
        if wraps and self.loops and not self.in_hand and self.step + way > self.traced.last:
            self._stops, self.is_paused, self.has_played = [], True, True
            self._go(self.traced.run.loop.start, has_looped=True)
        else:
            self.seek(self.step + way)

    def skip(self) -> None:
        """Goes to the last step. A loop goes on from there."""
        self.seek(self.traced.last)
        self.is_paused = False

    def open_at_end(self) -> None:
        """Pauses at the last step with no animation or sound."""
        self._since_change = math.inf
        self.seek(self.traced.last)
        self._since_change = math.inf
        self.cues.clear()

    def update(self, seconds: float) -> None:
        self._was_moving = self._is_busy
        self._since_change += seconds
        if not self._is_behind and self.traced.result:
            self._waited += seconds
        if self._stops and self._waited >= self._pace:
            step = self._stops.pop(0)
            self._go(step, has_looped=step < self.step)
        elif self._repeats and self._waited >= _LOOP_STEP_SECONDS:
            step = self.step + 1 if self.step < self.traced.last else self.traced.run.loop.start
            self._go(step, has_looped=True)
        self._catch_up()
        self.has_played |= not (self._is_busy or self.is_paused or self.in_hand)

    @property
    def loops(self) -> bool:
        return len(self.traced.run.loop) > 1

    @property
    def is_playing_out(self) -> bool:
        return bool(self._stops) or not (self.has_played or self.is_paused or self.in_hand)

    @property
    def is_playing(self) -> bool:
        return self.is_playing_out or self._repeats

    @property
    def is_over(self) -> bool:
        """Whether the run has played out, and the bench shows a step of its loop."""
        is_there = not (self.in_hand or self._stops or self._is_behind)
        return self.has_played and is_there and self.step in self.traced.run.loop

    @property
    def is_silent(self) -> bool:
        """A loop sounds only the first time round."""
        return self.frame.has_looped and not self.is_paused

    @property
    def moving(self) -> bool:
        """Whether a frame is needed. It stays true for one update more, so that the end of a slide is drawn."""
        return self._was_moving or self._is_busy

    @property
    def goals(self) -> tuple[Goal, ...]:
        """For the goal row: those of the step that shows while the run plays out, and then the verdict's."""
        if not (self.has_played or self.in_hand):
            return self.lit_frame.goals
        verdict = self.frame.traced.verdict
        if not verdict.is_cut:
            return verdict.goals
        cut = Reason("run too long", verdict.shortfall)
        return tuple(
            replace(goal, met=False, lapse=cut) if goal.receiver.least_power and not goal.optional else goal
            for goal in verdict.goals
        )

    @property
    def lit_frame(self) -> Frame:
        """The frame whose light shows. It lags while doors slide, so that no beam passes a door that looks shut."""
        lags = self._transition < _LIGHT_FOLLOWS_AT and self._previous.traced is self.frame.traced and not self.in_hand
        return self._previous if lags else self.frame

    def picture(self) -> Picture:
        frame, lit, level = self.frame, self.lit_frame, self.frame.traced.level
        fills = {goal.id: goal.fill for goal in lit.goals}
        fills |= {each.id: min(1.0, lit.light.readings[each.id].power / each.least_power) for each in level.switch}
        return Picture(
            level,
            frame.traced.state,
            lit.light,
            fills=fills,
            met=frozenset(goal.id for goal in lit.goals if goal.met),
            on=frame.on,
            previous=self._previous.on if self._transition < 1 else frame.on,
            transition=self._transition,
            echoes=frame.traced.echoes(range(frame.step)) if self.in_hand else (),
        )

    @property
    def _transition(self) -> float:
        is_still = self.reduced_motion or self._previous.on == self.frame.on
        return 1 if is_still else min(self._since_change / _SLIDE_SECONDS, 1)

    @property
    def _repeats(self) -> bool:
        return self.loops and not (self._stops or self.in_hand or self.is_paused or self.reduced_motion)

    @property
    def _is_behind(self) -> bool:
        return self.frame.traced is not self.traced or self.frame.step != self.step

    @property
    def _is_busy(self) -> bool:
        return bool(self._stops) or self._is_behind or self._since_change < _SLIDE_SECONDS

    def _play_from(self, start: int) -> None:
        """A long run skips steps. A looping one ends back at the start of its loop."""
        loop = self.traced.run.loop
        stops = {*spread(range(start, loop.stop), _MAX_STOPS), loop.start}
        self._stops = sorted(step for step in stops if step > start) + [loop.start] * self.loops
        self._pace = min(max(_RUN_SECONDS / (len(self._stops) or 1), MIN_STEP_SECONDS), _STEP_SECONDS)
        self.is_paused = False
        self._go(start)

    def _go(self, step: int, has_looped: bool = False) -> None:
        self.step = step
        self._has_looped, self._waited = has_looped, 0.0
        self._catch_up()

    def _catch_up(self) -> None:
        """Until the bench may change step, it shows the step that it has in the new position."""
        shown, traced = self.frame, self.traced
        if not self._is_behind:
            return
        wanted, run = Frame(traced, self.step, self._has_looped), shown.traced.run
        if (shown.step, run.steps, run.loop_start) == (self.step, traced.run.steps, traced.run.loop_start):
            self.frame = wanted
        elif self._since_change >= MIN_STEP_SECONDS or not shown.traced.can_preview(traced.level):
            self.frame, self._previous, self._since_change = wanted, shown, 0.0
            is_rewinding = self.step == 0 and not (self.is_paused or self.in_hand)
            if not (is_rewinding or self.is_silent):
                self.cues += [cue for cue in _cues(wanted, shown.on) if cue not in self.cues]
        elif not shown.traced.is_at(traced.level, traced.state):
            self.frame = replace(shown, traced=shown.traced.preview(traced.level, traced.state))


def _cues(frame: Frame, before: Setting) -> list[tuple[Cue, int]]:
    """One sound for each kind of change. A switch's pitch is its place in the level."""
    level, state = frame.traced.level, frame.traced.state
    pitches: dict[Cue, int] = {}
    for degree, switch in enumerate(level.switch):
        if switch.id in frame.on ^ before:
            pitches["release" if switch.id in before else "latch" if switch.latch else "switch"] = degree
    for was, now in zip(posed_components(level, state, before), posed_components(level, state, frame.on), strict=True):
        if was.is_present != now.is_present:
            pitches["laser" if isinstance(now.part, Laser) else "door"] = 2 * now.is_present
        elif now.is_present and (was.at, was.angle) != (now.at, now.angle):
            pitches["slide"] = 0
    return list(pitches.items())
