"""The player's progress, unfinished positions and settings. Each level has its own file, to limit damage."""

import datetime
import hashlib
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple, Self

from pydantic import Field, JsonValue, NonNegativeFloat, NonNegativeInt

from game import places
from game.files.saves.runs import EndlessRun
from game.files.saves.share_codes import CodeError, decode, encode
from game.files.saves.store import SaveFile, Store
from game.puzzle.model.fields import Count, Number, Point, Table
from game.puzzle.model.level import Level
from game.puzzle.model.state import Placement, State
from game.puzzle.rules.moves import keep_legal

_PLAYER, _DAILY, _ENDLESS = "player.json", "daily.json", "endless.json"

Mark = Literal["must", "cannot"]
"""A pencil mark on a hole of a board."""


class Record(NamedTuple):
    """How a player has done in one level."""

    stars: int
    skipped: bool
    code: str
    """The share code of the best win, or empty."""
    pieces: int | None = None
    """The fewest in any win."""
    path: float | None = None
    """The shortest light path in any win."""
    gems: bool = False
    """Whether some win lit every gem."""
    seconds: float = 0
    """In a timed level, the time spent until the first win."""
    hints: int = 0
    """Likewise, the hints shown."""


class _Position(Table):
    aim: dict[str, Number] = Field(default_factory=dict)
    place: tuple[Placement, ...] = ()
    shots: Count = 0


class _LevelSave(SaveFile):
    stars: int = Field(0, ge=0, le=3)
    skipped: bool = False
    code: str = ""
    position: _Position = _Position()
    pieces: NonNegativeInt | None = None
    path: NonNegativeFloat | None = None
    gems: bool = False
    seconds: NonNegativeFloat = 0
    hints: NonNegativeInt = 0

    def from_format_1(self) -> Self:
        """Its one win gives the pieces, and three stars mean every gem. The path is measured when the level opens."""
        pieces = None
        with suppress(CodeError):
            pieces = len(decode(self.code).placed)
        return super().from_format_1().model_copy(update={"pieces": pieces, "gems": self.stars == 3})


class _MarksSave(SaveFile):
    must: tuple[Point, ...] = ()
    cannot: tuple[Point, ...] = ()


class _PlayerSave(SaveFile):
    last_played: str | None = None
    settings: dict[str, JsonValue] = Field(default_factory=dict)


class _DailySave(SaveFile):
    on_time: tuple[datetime.date, ...] = ()


class _EndlessSave(SaveFile):
    runs: tuple[EndlessRun, ...] = ()


class Saves:
    """Every `keep_` method writes at once and never raises: failures are reported by `take_messages`.

    A `key` is any text that stands for one level, such as its id or its path.
    """

    def __init__(self, home: Path | None = None) -> None:
        self._store = Store((home or places.user_home()) / "saves")

    def take_messages(self) -> list[str]:
        """The messages for the player since the last call."""
        messages, self._store.messages = self._store.messages, []
        return messages

    def flush(self) -> None:
        """Retries the writes that failed earlier."""
        self._store.flush()

    @property
    def settings(self) -> dict[str, JsonValue]:
        return dict(self._store.read(_PLAYER, _PlayerSave).settings)

    @property
    def last_played(self) -> str | None:
        """The key of the level in which the last move was made."""
        return self._store.read(_PLAYER, _PlayerSave).last_played

    def record(self, key: str) -> Record:
        save = self._store.read(_file_name(key), _LevelSave)
        return Record(*(getattr(save, name) for name in Record._fields))

    def is_begun(self, key: str) -> bool:
        """Whether the level has an unfinished position."""
        return self._store.read(_file_name(key), _LevelSave).position != _Position()

    @property
    def days_on_time(self) -> frozenset[datetime.date]:
        """The days whose daily puzzle was solved on that day."""
        return frozenset(self._store.read(_DAILY, _DailySave).on_time)

    @property
    def runs(self) -> tuple[EndlessRun, ...]:
        """Every endless run, in the order in which they were started."""
        return self._store.read(_ENDLESS, _EndlessSave).runs

    def run(self, seed: int) -> EndlessRun | None:
        return next((run for run in self.runs if run.seed == seed), None)

    def position(self, key: str, level: Level) -> State:
        """The saved position, without any move that the level no longer allows."""
        saved = self._store.read(_file_name(key), _LevelSave).position
        before = State(saved.aim, saved.place, saved.shots)
        state = keep_legal(before, level)
        if state != before:
            self._store.messages.append("This level has changed since you played it. What no longer fits is put back.")
        return state

    def marks(self, key: str) -> dict[tuple[float, float], Mark]:
        """The pencil marks of the unfinished position, by hole."""
        save = self._store.read(_marks_name(key), _MarksSave)
        return {**dict.fromkeys(save.must, "must"), **dict.fromkeys(save.cannot, "cannot")}

    def keep_marks(self, key: str, marks: Mapping[tuple[float, float], Mark]) -> None:
        if marks != self.marks(key):
            holes = {kind: tuple(hole for hole in marks if marks[hole] == kind) for kind in ("must", "cannot")}
            self._store.update(_marks_name(key), _MarksSave, lambda _: holes)

    def keep_settings(self, settings: Mapping[str, JsonValue]) -> None:
        known = self.settings
        changed = {name: value for name, value in settings.items() if name not in known or known[name] != value}
        if changed:
            self._store.update(_PLAYER, _PlayerSave, lambda save: {"settings": save.settings | changed})

    def keep_position(self, key: str, state: State) -> None:
        position = _Position(aim=dict(state.aims), place=state.placed, shots=state.shots)
        self._store.update(_file_name(key), _LevelSave, lambda _: {"position": position})
        if (last := _storable(key)) != self.last_played:
            self._store.update(_PLAYER, _PlayerSave, lambda _: {"last_played": last})

    def keep_win(self, key: str, state: State, stars: int, level_id: str = "") -> None:
        """The best win is kept. The level is finished, so it opens afresh next time, with no shots or marks.

        `level_id` names the level in the win's share code, where that is not `key`.
        """
        win = {"stars": stars, "code": encode(level_id or key, state)}
        reset = {"skipped": False, "position": _Position()}
        self._store.update(_file_name(key), _LevelSave, lambda save: reset | win if stars >= save.stars else reset)
        self.keep_marks(key, {})

    def keep_skip(self, key: str) -> None:
        self._store.update(_file_name(key), _LevelSave, lambda save: {"skipped": not save.stars})

    def keep_bests(self, key: str, pieces: int, path: float, gems: bool) -> None:
        """Of a win. Each best is kept apart, so they may come from different wins."""

        def improve(save: _LevelSave) -> dict[str, object]:
            return {
                "pieces": pieces if save.pieces is None else min(pieces, save.pieces),
                "path": path if save.path is None else min(path, save.path),
                "gems": gems or save.gems,
            }

        self._store.update(_file_name(key), _LevelSave, improve)

    def keep_effort(self, key: str, seconds: float, hints: int) -> None:
        """Adds to the level's time and hints, unless it has been won."""

        def add(save: _LevelSave) -> dict[str, object]:
            return {} if save.stars else {"seconds": round(save.seconds + seconds, 3), "hints": save.hints + hints}

        self._store.update(_file_name(key), _LevelSave, add)

    def keep_day_on_time(self, day: datetime.date) -> None:
        self._store.update(_DAILY, _DailySave, lambda save: {"on_time": tuple(sorted({*save.on_time, day}))})

    def keep_new_run(self, seed: int) -> None:
        self._store.update(_ENDLESS, _EndlessSave, lambda save: {"runs": (*save.runs, EndlessRun(seed=seed))})

    def keep_round(self, seed: int, number: int, points: int | None) -> None:
        """None skips it. Nothing changes unless it is the round that its run is at."""
        self._change_run(seed, lambda run: run.after(number, points))

    def keep_run_ended(self, seed: int) -> None:
        self._change_run(seed, EndlessRun.end)

    def _change_run(self, seed: int, change: Callable[[EndlessRun], EndlessRun]) -> None:
        def in_runs(save: _EndlessSave) -> dict[str, object]:
            return {"runs": tuple(change(run) if run.seed == seed else run for run in save.runs)}

        self._store.update(_ENDLESS, _EndlessSave, in_runs)


def _file_name(key: str) -> str:
    """Readable, safe on every system, and different for every key."""
    words = re.sub(r"[^a-z0-9]+", "-", key.lower())[-40:].strip("-")
    return f"{words or 'level'}-{hashlib.sha256(_storable(key).encode()).hexdigest()[:10]}.json"


def _marks_name(key: str) -> str:
    return _file_name(key).replace(".json", ".marks.json")


def _storable(key: str) -> str:
    """Escapes the undecodable bytes that a path may hold."""
    return key.encode(errors="backslashreplace").decode()
