"""The player's progress, unfinished positions and settings. Each level has its own file, to limit damage."""

import hashlib
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import Field, JsonValue

from game import places
from game.files.saves.share_codes import encode
from game.files.saves.store import SaveFile, Store
from game.puzzle.model.fields import Count, Number, Point, Table
from game.puzzle.model.level import Level
from game.puzzle.model.state import Placement, State
from game.puzzle.rules.moves import keep_legal

_PLAYER = "player.json"

Mark = Literal["must", "cannot"]
"""A pencil mark on a hole of a board."""


class Record(NamedTuple):
    """How a player has done in one level."""

    stars: int
    skipped: bool
    code: str
    """The share code of the best win, or empty."""


class _Position(Table):
    aim: dict[str, Number] = Field(default_factory=dict)
    place: tuple[Placement, ...] = ()
    shots: Count = 0


class _LevelSave(SaveFile):
    stars: int = Field(0, ge=0, le=3)
    skipped: bool = False
    code: str = ""
    position: _Position = _Position()


class _MarksSave(SaveFile):
    must: tuple[Point, ...] = ()
    cannot: tuple[Point, ...] = ()


class _PlayerSave(SaveFile):
    last_played: str | None = None
    settings: dict[str, JsonValue] = Field(default_factory=dict)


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
        return Record(save.stars, save.skipped, save.code)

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


def _file_name(key: str) -> str:
    """Readable, safe on every system, and different for every key."""
    words = re.sub(r"[^a-z0-9]+", "-", key.lower())[-40:].strip("-")
    return f"{words or 'level'}-{hashlib.sha256(_storable(key).encode()).hexdigest()[:10]}.json"


def _marks_name(key: str) -> str:
    """Marks have their own file, since a release that does not know them would take the level's file for damaged."""
    return _file_name(key).replace(".json", ".marks.json")


def _storable(key: str) -> str:
    """Escapes the undecodable bytes that a path may hold."""
    return key.encode(errors="backslashreplace").decode()
