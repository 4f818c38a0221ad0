"""The state of a level being played: the position, the current drag, the traced light and win detection."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

from game.app.machine.cut_notice import CutNotice
from game.app.machine.playback import Playback
from game.app.machine.traced_run import RunTracer, TracedRun
from game.app.platform.sound import Cue
from game.puzzle.dragging.drag import Drag
from game.puzzle.dragging.snap_grid import snap_angle
from game.puzzle.model.bodies import mounted_dials
from game.puzzle.model.level import Level
from game.puzzle.model.receivers import Reading
from game.puzzle.model.state import State
from game.puzzle.rules.history import History
from game.puzzle.rules.moves import Fire, Move, Remove, Reset, aimables
from game.puzzle.rules.solids import round_optics
from game.puzzle.rules.turns import turn_range
from game.puzzle.rules.verdict import Goal, Verdict, judge
from game.puzzle.simulate.light import Light
from game.render.picture import Handle, Picture

HOLD_SECONDS = 0.5
"""How long a winning position must last, with no drag, before it counts."""

_SETTLE_SECONDS = 0.3
_REST_SECONDS = 0.6
"""How long after a step of the keys or the wheel a run plays. It is longer than the delay before a key repeats."""
_FIELDS_PER_SECOND = 1.1
_LONGEST_FLIGHT_SECONDS = 3.0
_DARK = Reading(0, 0, 0, 0, 0)


class PlaySession:
    def __init__(self, level: Level, state: State | None = None, is_designing: bool = False) -> None:
        self.level = level
        self.is_designing = is_designing
        """Whether the player is the level's author, who gets fuller notices."""
        self.history = History(level, state)
        self.drag: Drag | None = None
        self.mouse_down = False
        """Whether the mouse is down on the bench."""
        self.selected: Handle | None = None if level.pieces else next(iter(self.turnables), None)
        self.stars = 0
        """The stars of the best win since the level was opened or restarted."""
        self.flight: float | None = None
        """In a prediction level, the fired beam's progress from 0 to 1. None until it is fired."""
        self.last_shot: Light | None = None
        self.still_for = _SETTLE_SECONDS
        self.held_for: float | None = None
        """Seconds for which the light has been winning, with no drag."""
        self.cues: list[tuple[Cue, int]] = []
        """Sounds for the screen to play."""
        self.refusal = ""
        """Why the last move was refused. The next change clears it."""
        self.is_adjusting = False
        """Whether the keys or the wheel are moving a piece, which counts as having it in hand."""
        self._tracer = RunTracer()
        self._playback: Playback | None = None
        self._cached_verdict: tuple[object, Verdict] | None = None
        self._cut = CutNotice()
        self._awaits_outcome = False
        self._met: dict[str, bool] = {}

    @cached_property
    def turnables(self) -> list[str]:
        """The lasers and pivots that the player may turn, if that changes anything, and the mounted dials."""
        parts = aimables(self.level).items()
        turning = [name for name, part in parts if turn_range(part)[1] and name not in round_optics(self.level)]
        return turning + [dial.id for dial in mounted_dials(self.level)]

    @property
    def state(self) -> State:
        """The position as shown. During a drag it may be illegal."""
        return self.drag.state if self.drag else self.history.state

    @property
    def traced(self) -> TracedRun:
        """Dense light is traced with fewer rays during motion. Only the full trace sets switches or wins."""
        return self._tracer.trace(self.level, self.state, in_motion=self.still_for < _SETTLE_SECONDS)

    @property
    def playback(self) -> Playback:
        """In a prediction level it waits at the first step until the fired beam has landed."""
        traced, is_held = self.traced, bool(self.drag or self.is_adjusting)
        self._playback = self._playback or Playback(traced)
        self._playback.show(traced, in_hand=is_held and bool(self.level.switch) and not self.concealed)
        return self._playback

    @property
    def light(self) -> Light:
        """The light of the step that shows."""
        return self.traced.light(0) if self.concealed else self.playback.lit_frame.light

    @property
    def concealed(self) -> bool:
        """Whether a prediction level still hides what the light does."""
        return self.guiding or self.in_flight

    @property
    def guiding(self) -> bool:
        """Whether a prediction level shows only its aiming guide, because the beam has not been fired."""
        return self.level.prediction is not None and self.flight is None

    @property
    def in_flight(self) -> bool:
        return self.flight is not None and self.flight < 1

    @property
    def travelled(self) -> float | None:
        return self.flight * self._longest_path() if self.flight is not None and self.in_flight else None

    @property
    def verdict(self) -> Verdict:
        """The verdict on the whole run. In a prediction level, no goal is lit until the fired beam has landed."""
        traced, shots = self.traced, self.state.shots
        verdict = traced.verdict
        if shots != traced.state.shots and traced.result:
            if self._cached_verdict is None or self._cached_verdict[0] != (traced, shots):
                self._cached_verdict = (traced, shots), judge(self.level, self.state, traced.run)
            verdict = self._cached_verdict[1]
        return Verdict(False, 0, tuple(_unlit(goal) for goal in verdict.goals)) if self.concealed else verdict

    @property
    def goals(self) -> tuple[Goal, ...]:
        """For the goal row, which follows a run as it plays out."""
        return self.verdict.goals if self.concealed else self.playback.goals

    @property
    def moving(self) -> bool:
        is_running = not self.guiding and self.playback.moving
        return self.in_flight or self.still_for < _SETTLE_SECONDS or self.held_for is not None or is_running

    @property
    def cut_notice(self) -> str:
        """Says what light a tracer limit has cut. Not updated while thinned, or for a designer during motion."""
        if self.concealed:
            return ""
        if not (self.is_designing and self.still_for < _SETTLE_SECONDS):
            self._cut.update(self.level, self.traced, self.is_designing)
        return self._cut.text

    def picture(self) -> Picture:
        held, illegal = self.selected if self.drag else None, bool(self.drag and self.drag.objection)
        if not self.concealed:
            return replace(self.playback.picture(), state=self.state, held=held, illegal=illegal)
        goals, prediction = self.verdict.goals, self.level.prediction
        return Picture(
            self.level,
            self.state,
            self.light,
            fills={goal.id: goal.fill for goal in goals} | {switch.id: 0.0 for switch in self.level.switch},
            met=frozenset(goal.id for goal in goals if goal.met),
            held=held,
            illegal=illegal,
            legs=prediction.guide if prediction and self.guiding else None,
            guide=self.guiding,
            travelled=self.travelled,
        )

    def do(self, move: Move, merge: bool = False) -> None:
        before = self.history.state
        self.history.do(move, merge=merge)
        if self.history.state != before:
            self._position_changed()

    def put_back(self, index: int) -> None:
        self.do(Remove(index))
        self.selected = None
        self.cue("remove")

    def undo(self) -> None:
        if self.history.can_undo:
            self.history.undo()
            self._after_jump()

    def take_back(self) -> None:
        """Cancels a gesture that has already made its move."""
        self.history.take_back()
        self._position_changed()

    def redo(self) -> None:
        if self.history.can_redo:
            self.history.redo()
            self._after_jump()

    def reset(self) -> None:
        self.history.do(Reset())
        self.stars = 0
        self._after_jump()

    def jump(self, state: State) -> None:
        self.history.jump(state)
        self.stars = 0
        self._after_jump()

    def fire(self) -> None:
        """Firing again lands a beam in flight at once, and then skips its run. The same shot is never counted twice."""
        if self.guiding and not self.drag:
            self.do(Fire())
            self.flight, self.last_shot = 0.0, self.light
            self.cue("fire")
        elif self.in_flight:
            self._land()
        elif self.playback.is_playing_out:
            self.playback.skip()
        else:
            self.playback.toggle()

    @contextmanager
    def tracking(self, drag: Drag) -> Iterator[None]:
        """Wraps each change to a drag, to reset the win timer and play its sounds."""
        at, angle, flush = drag.at, drag.angle, drag.flush
        yield
        if (at, angle) != (drag.at, drag.angle):
            self._position_changed()
            self.is_adjusting = True
            if snap_angle(angle) != snap_angle(drag.angle):
                self.cue("tick")
            if drag.flush and not flush:
                self.cue("place", 2)

    def step_turn(self, drag: Drag, degrees: float, way: int, fine: bool) -> None:
        """One step of the keys or the wheel towards an angle. If something prevents it, the player is told."""
        with self.tracking(drag):
            refusal = drag.step_to(degrees, way, fine=fine)
        if refusal:
            self.refuse(refusal)

    def end_drag(self) -> None:
        """Ends the drag. An item that was not dropped returns to where it was."""
        if self.drag and self.drag.state != self.history.state:
            self._position_changed()
        self.drag, self.mouse_down, self.is_adjusting = None, False, False
        if isinstance(self.selected, int) and self.selected >= len(self.state.placed):
            self.selected = None

    def _position_changed(self) -> None:
        """Resets the win timer and any fired shot."""
        self.still_for = 0.0
        self.held_for = self.flight = None
        self._awaits_outcome = False
        self.refusal = ""

    def refuse(self, reason: str) -> None:
        self.refusal = reason
        self.cue("refuse")

    def cue(self, cue: Cue, degree: int = 0) -> None:
        if (cue, degree) not in self.cues:
            self.cues.append((cue, degree))

    def update(self, seconds: float) -> bool:
        """Returns whether the level has just been won, or won with more stars than before."""
        self.still_for += seconds
        self.is_adjusting &= self.still_for < _REST_SECONDS
        if self.flight is not None and self.in_flight:
            crossing = self._longest_path() / max(self.level.size) / _FIELDS_PER_SECOND
            self.flight += seconds / min(max(crossing, 0.2), _LONGEST_FLIGHT_SECONDS)
            if not self.in_flight:
                self._land()
        self.run_machine(seconds)
        verdict, is_over = self.verdict, self.playback.is_over
        if self._awaits_outcome and self.playback.has_played and self.traced.result:
            self._awaits_outcome = False
            if not verdict.solved:
                self.cue("miss")
        if verdict.stars <= self.stars or not is_over or self.mouse_down or self.drag or self.state == State():
            self.held_for = None
            return False
        self.held_for = 0.0 if self.held_for is None else self.held_for + seconds
        if self.held_for < HOLD_SECONDS or not self.traced.result:
            return False
        self.stars, self.held_for = verdict.stars, None
        return True

    def run_machine(self, seconds: float) -> None:
        """Advances the playback alone, as behind the win card."""
        playback = self.playback
        if not self.concealed:
            playback.update(seconds)
            for cue in playback.cues:
                self.cue(*cue)
        playback.cues.clear()
        self._cue_goal_changes(self.verdict.goals if self.concealed else playback.lit_frame.goals, playback.is_silent)

    def _after_jump(self) -> None:
        self.end_drag()
        self._position_changed()
        self.cue("pick")

    def _land(self) -> None:
        self.flight, self._awaits_outcome = 1.0, True
        self._playback = Playback(self.traced)

    def _longest_path(self) -> float:
        light = self.light
        return float((light.distance + light.length).max(initial=0))

    def _cue_goal_changes(self, goals: tuple[Goal, ...], is_silent: bool) -> None:
        for degree, goal in enumerate(goals):
            if self._met.get(goal.id, goal.met) != goal.met and not is_silent:
                if goal.too_bright:
                    self.cue("trip")
                elif goal.met and goal.power:
                    self.cue("lit", degree)
            self._met[goal.id] = goal.met


def _unlit(goal: Goal) -> Goal:
    return replace(goal, reading=_DARK, met=not goal.receiver.least_power, lapse=None)
