"""One sitting at a level: the position, what is in hand, the light, and the moment of winning."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from game.app.platform.sound import Cue
from game.puzzle.dragging.drag import Drag
from game.puzzle.dragging.snap_grid import snap_angle
from game.puzzle.model.level import Level
from game.puzzle.model.parts import Reading
from game.puzzle.model.phrases import sentence
from game.puzzle.model.state import State
from game.puzzle.rules.history import History
from game.puzzle.rules.moves import Fire, Move, Remove, Reset, aimables
from game.puzzle.rules.turns import turn_range
from game.puzzle.rules.verdict import Goal, Verdict, judge
from game.puzzle.simulate.light import Light, trace_light
from game.puzzle.simulate.result import Result
from game.puzzle.warnings.cut_light import cut_light, visible_cut
from game.render.picture import Handle, Picture
from game.render.quality import DRAG_RAYS

HOLD_SECONDS = 0.5
"""How long the light must win, with nothing in hand, before it counts."""

_MANY_LEGS = 4000
_SETTLE_SECONDS = 0.3
_FIELDS_A_SECOND = 1.1
_LONGEST_FLIGHT_SECONDS = 3.0
_DARK = Reading(0, 0, 0, 0, 0)


class _Traced(NamedTuple):
    position: object
    thinned: bool
    light: Light


class PlaySession:
    def __init__(self, level: Level, state: State | None = None, is_designing: bool = False) -> None:
        self.level = level
        self._is_designing = is_designing
        self.history = History(level, state)
        self.drag: Drag | None = None
        self.gripped = False
        """Whether the mouse is down on the bench."""
        self.selected: Handle | None = None if level.pieces else next(iter(self.turnables), None)
        self.stars = 0
        """The best win of this sitting."""
        self.flight: float | None = None
        """In a prediction level, the share of its way that the fired beam has gone; None until it is fired."""
        self.last_shot: Light | None = None
        self.still_for = _SETTLE_SECONDS
        self.held_for: float | None = None
        """Seconds for which the light has been winning, with nothing in hand."""
        self.cues: list[tuple[Cue, int]] = []
        """Sounds that are due."""
        self.refusal = ""
        """Why the last move was not made, until something changes."""
        self._dense = False
        self._traced: _Traced | None = None
        self._judged: tuple[object, Verdict] | None = None
        self._cut: tuple[Light | None, str] = None, ""
        self._met: dict[str, bool] = {}

    @property
    def turnables(self) -> list[str]:
        """The lasers and pivots that the player may turn."""
        return [name for name, part in aimables(self.level).items() if turn_range(part)[1]]

    @property
    def state(self) -> State:
        """The position as shown. While something is in hand it need not be legal."""
        return self.drag.state if self.drag else self.history.state

    @property
    def light(self) -> Light:
        """Dense light is thinned until the hand has stopped. No win is judged on that."""
        state, in_motion = self.state, self.still_for < _SETTLE_SECONDS
        position, traced = (state.aims, state.placed), self._traced
        if traced is None or traced.position != position or (traced.thinned and not in_motion):
            thinned = self._dense and in_motion
            light = trace_light(self.level, state, DRAG_RAYS if thinned else None)
            self._dense = thinned or len(light.power) > _MANY_LEGS
            self._traced = traced = _Traced(position, thinned, light)
        return traced.light

    @property
    def guiding(self) -> bool:
        return self.level.prediction is not None and self.flight is None

    @property
    def in_flight(self) -> bool:
        return self.flight is not None and self.flight < 1

    @property
    def travelled(self) -> float | None:
        return self.flight * self._longest_path() if self.flight is not None and self.in_flight else None

    @property
    def verdict(self) -> Verdict:
        """What the player may know: a beam that has not been fired, or has not landed, lights nothing."""
        key = self.light, self.state.shots
        if self._judged is None or self._judged[0] != key:
            self._judged = key, judge(self.level, self.state, self.light.readings)
        verdict = self._judged[1]
        if self.guiding or self.in_flight:
            return Verdict(False, 0, tuple(_unlit(goal) for goal in verdict.goals))
        return verdict

    @property
    def moving(self) -> bool:
        return self.in_flight or self.still_for < _SETTLE_SECONDS or self.held_for is not None

    @property
    def cut_notice(self) -> str:
        """What a limit has cut. It stays as it was while the light is thinned, and for a designer while it moves."""
        if self.guiding or self.in_flight:
            return ""
        light, in_motion = self.light, self.still_for < _SETTLE_SECONDS
        is_thinned = self._traced is not None and self._traced.thinned
        if light is not self._cut[0] and not is_thinned and not (self._is_designing and in_motion):
            self._cut = light, self._cut_words(Result(self.state, light, self.verdict))
        return self._cut[1]

    def _cut_words(self, result: Result) -> str:
        if not self._is_designing:
            return visible_cut(self.level, result)
        cut = cut_light(self.level, result)
        return sentence(cut.cause, cut.remedy) if cut else ""

    @property
    def next_notice(self) -> str:
        """What to do now, where the bench alone does not show it."""
        verdict = self.verdict
        if self.flight == 1 and not verdict.solved:
            return "Not yet. Change something, and fire again."
        if self.drag and not self.drag.objection and verdict.stars > self.stars:
            return "That does it. Let go."
        return ""

    def picture(self) -> Picture:
        goals, prediction = self.verdict.goals, self.level.prediction
        return Picture(
            self.level,
            self.state,
            self.light,
            fills={goal.id: goal.fill for goal in goals},
            met=frozenset(goal.id for goal in goals if goal.met),
            held=self.selected if self.drag else None,
            illegal=bool(self.drag and self.drag.objection),
            legs=prediction.guide if prediction and self.guiding else None,
            guide=self.guiding,
            travelled=self.travelled,
        )

    def do(self, move: Move, merge: bool = False) -> None:
        before = self.history.state
        self.history.do(move, merge=merge)
        if self.history.state != before:
            self.disturb()

    def put_back(self, index: int) -> None:
        self.do(Remove(index))
        self.selected = None
        self.cue("remove")

    def undo(self) -> None:
        if self.history.can_undo:
            self.history.undo()
            self._jumped()

    def redo(self) -> None:
        if self.history.can_redo:
            self.history.redo()
            self._jumped()

    def reset(self) -> None:
        self.history.do(Reset())
        self.stars = 0
        self._jumped()

    def jump(self, state: State) -> None:
        self.history.jump(state)
        self.stars = 0
        self._jumped()

    def fire(self) -> None:
        """Firing again lands a beam in flight at once. The same shot is never charged twice."""
        if self.guiding and not self.drag:
            self.do(Fire())
            self.flight, self.last_shot = 0.0, self.light
            self.cue("fire")
        elif self.in_flight:
            self._land()

    @contextmanager
    def watching(self, drag: Drag) -> Iterator[None]:
        """Around each change to what is in hand."""
        at, angle, flush = drag.at, drag.angle, drag.flush
        yield
        if (at, angle) != (drag.at, drag.angle):
            self.disturb()
            if snap_angle(angle) != snap_angle(drag.angle):
                self.cue("tick")
            if drag.flush and not flush:
                self.cue("place", 2)

    def let_go(self) -> None:
        """Nothing is in hand any more. Whatever was not dropped returns."""
        if self.drag and self.drag.state != self.history.state:
            self.disturb()
        self.drag, self.gripped = None, False
        if isinstance(self.selected, int) and self.selected >= len(self.state.placed):
            self.selected = None

    def disturb(self) -> None:
        """The position has changed: the light must hold, or be fired, anew."""
        self.still_for = 0.0
        self.held_for = self.flight = None
        self.refusal = ""

    def refuse(self, reason: str) -> None:
        self.refusal = reason
        self.cue("refuse")

    def cue(self, cue: Cue, degree: int = 0) -> None:
        if (cue, degree) not in self.cues:
            self.cues.append((cue, degree))

    def update(self, seconds: float) -> bool:
        """Let time pass. Returns whether the level has just been won, or won with more stars than before."""
        self.still_for += seconds
        if self.flight is not None and self.in_flight:
            crossing = self._longest_path() / max(self.level.size) / _FIELDS_A_SECOND
            self.flight += seconds / min(max(crossing, 0.2), _LONGEST_FLIGHT_SECONDS)
            if not self.in_flight:
                self._land()
        verdict = self.verdict
        self._announce(verdict)
        if verdict.stars <= self.stars or self.gripped or self.drag or self.state == State():
            self.held_for = None
            return False
        self.held_for = 0.0 if self.held_for is None else self.held_for + seconds
        if self.held_for < HOLD_SECONDS:
            return False
        self.stars, self.held_for = verdict.stars, None
        return True

    def _jumped(self) -> None:
        self.let_go()
        self.disturb()
        self.cue("pick")

    def _land(self) -> None:
        self.flight = 1.0
        if not self.verdict.solved:
            self.cue("miss")

    def _longest_path(self) -> float:
        light = self.light
        return float((light.distance + light.length).max(initial=0))

    def _announce(self, verdict: Verdict) -> None:
        for degree, goal in enumerate(verdict.goals):
            if self._met.get(goal.id, goal.met) != goal.met:
                if goal.too_bright:
                    self.cue("trip")
                elif goal.met and goal.power:
                    self.cue("lit", degree)
            self._met[goal.id] = goal.met


def _unlit(goal: Goal) -> Goal:
    return replace(goal, reading=_DARK, met=not goal.receiver.least_power)
