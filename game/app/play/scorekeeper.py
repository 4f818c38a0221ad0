"""Keeps what a level remembers beside its stars: the bests, and in a daily or a round the time, streak and points."""

import datetime
from contextlib import suppress

from game.app.play.daily import clock_text
from game.app.play.endless import round_points
from game.app.play.session import HOLD_SECONDS, PlaySession
from game.app.play.source import LevelSource
from game.files.saves.progress import Saves
from game.files.saves.share_codes import CodeError, decode
from game.puzzle.model.level import Level
from game.puzzle.rules.moves import MoveError
from game.puzzle.simulate.economy import Economy, light_path
from game.puzzle.simulate.result import Result, simulate
from game.solver.generator.series import BoardDaily, BoardRound
from game.solver.hints import Hint

_SAVE_SECONDS = 5.0


class Scorekeeper:
    """For a level that has a key in the saves."""

    def __init__(self, saves: Saves, source: LevelSource, today: datetime.date) -> None:
        self.saves, self.source = saves, source
        self.today = today
        """The day on which the level was opened, so that a daily finished after midnight is still on time."""
        self.latest = Economy(None, None)
        """Of the last winning position."""
        self._measured: Result | None = None
        self._hint: Hint | None = None
        self._unsaved_seconds = 0.0
        self._measure_saved_win()
        self.before = saves.record(source.key)
        """The record before the last winning position."""

    @property
    def clock(self) -> str:
        """Empty in a level that is not timed."""
        seconds = self.saves.record(self.source.key).seconds + self._unsaved_seconds
        return clock_text(seconds) if self.source.timed else ""

    @property
    def status(self) -> str:
        """For the heading: the clock, after the score in a round of the player's run."""
        puzzle = self.source.timed
        run = self.saves.run(puzzle.run) if isinstance(puzzle, BoardRound) and self.source.skip else None
        return f"score {run.score}  ·  {self.clock}" if run else self.clock

    def tick(self, seconds: float, hint: Hint | None) -> bool:
        """Counts time spent in front, and each new hint, until the first win. Returns whether `clock` has changed."""
        if not self.source.timed or self.saves.record(self.source.key).stars:
            return False
        shown, is_new_hint = self.clock, hint is not None and hint is not self._hint
        self._unsaved_seconds, self._hint = self._unsaved_seconds + seconds, hint
        if is_new_hint or self._unsaved_seconds >= _SAVE_SECONDS:
            self.save_effort(hints=int(is_new_hint))
        return self.clock != shown

    def save_effort(self, hints: int = 0) -> None:
        if self._unsaved_seconds or hints:
            self.saves.keep_effort(self.source.key, self._unsaved_seconds, hints)
            self._unsaved_seconds = 0.0

    def win(self, session: PlaySession) -> None:
        """Call it before the stars are saved: if the game is killed in between, the position wins again."""
        self.save_effort()
        if win := session.traced.result:
            self._measure(session.level, win)
        record, puzzle = self.saves.record(self.source.key), self.source.timed
        if isinstance(puzzle, BoardRound):
            self.saves.keep_round(puzzle.run, puzzle.number, round_points(puzzle.grade, record.seconds, record.hints))
        elif isinstance(puzzle, BoardDaily) and puzzle.day == self.today and not record.stars:
            self.saves.keep_day_on_time(puzzle.day)

    def watch(self, session: PlaySession) -> str:
        """Measures each winning position that comes to rest, even with no more stars. Returns any new best in words."""
        # With nothing to undo, it is a level that was reloaded in a winning position, and no play.
        if not (session.stars and session.history.can_undo) or session.drag or session.still_for < HOLD_SECONDS:
            return ""
        win = session.traced.result
        if not win or win is self._measured or not (session.verdict.solved and session.playback.is_over):
            return ""
        self._measure(session.level, win)
        after = self.saves.record(self.source.key)
        news = [f"fewest pieces, {after.pieces}"] * (after.pieces != self.before.pieces)
        news += [f"shortest light path, {after.path:g}"] * (after.path != self.before.path)
        return "New best: " + "; ".join(news) if news else ""

    def _measure(self, level: Level, win: Result) -> None:
        self._measured, self.before = win, self.saves.record(self.source.key)
        self.latest = self._keep(level, win)

    def _keep(self, level: Level, win: Result) -> Economy:
        pieces, path = len(win.state.placed), light_path(level, win)
        self.saves.keep_bests(self.source.key, pieces, path, all(goal.met for goal in win.goals))
        return Economy(pieces, path)

    def _measure_saved_win(self) -> None:
        """A save of format 1 has a winning code and no path."""
        record, level = self.saves.record(self.source.key), self.source.level
        if record.code and record.path is None:
            with suppress(CodeError, MoveError):
                state = decode(record.code).state(level)
                if (win := simulate(level, state)).solved:
                    self._keep(level, win)
