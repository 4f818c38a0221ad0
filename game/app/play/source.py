"""Where a played level came from and what follows it, and a watcher that reloads its file."""

import contextlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from game import places
from game.files.disk import file_stamp, read_text
from game.files.level.catalog import packs_folder
from game.files.level.checking import remarks
from game.files.level.reader import parse_level
from game.files.problems import LevelError, Problem
from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.solver.generator.series import BoardDaily, BoardRound

_POLL_SECONDS = 0.2


@dataclass(frozen=True)
class LevelSource:
    level: Level
    key: str = ""
    """Its name in the saves. With none, nothing is saved."""
    id: str = ""
    """Its name in a share code, if it is bundled or generated. Any other level is named by its content."""
    caption: str = ""
    path: Path | None = None
    """The level is loaded again whenever this file is saved."""
    open_next: Callable[[], object] | None = None
    """Opens the next level."""
    next_label: str = "Next level"
    on_win: Callable[[State], object] | None = None
    """Set for the editor's test play, which returns to the editor instead of the menus."""
    timed: BoardDaily | BoardRound | None = None
    """Set for a daily board or a round, which is played against the clock."""
    skip: tuple[str, Callable[[], object]] | None = None
    """A label and an action that take the place of the pause menu's free skip, until the level is won."""
    let: Mapping[str, float] = field(default_factory=dict)
    """Where its sliders start, if not as the file has them."""

    @property
    def is_users(self) -> bool:
        """Whether it is a user's file or the editor's level, which the player can edit."""
        others = places.LEVELS, packs_folder()
        return bool(self.on_win) or (self.path is not None and not any(map(self.path.is_relative_to, others)))


class FileWatcher:
    """Notices when a level's file is saved."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problems: tuple[Problem, ...] = ()
        """What is wrong with the file as it now is."""
        self.warnings: tuple[Problem, ...] = ()
        """Likely mistakes in the last level that loaded."""
        self._loaded = self._seen = file_stamp(path)
        self._since_poll = 0.0

    def find_warnings(self, level: Level) -> None:
        """For the level that was loaded before the watcher was made."""
        with contextlib.suppress(LevelError):  # The file has changed since, and `poll` will say how.
            self._warn(level, read_text(self.path))

    def _warn(self, level: Level, text: str) -> None:
        self.warnings = tuple(remark.problem for remark in remarks(level, text, str(self.path), traced=False))

    def poll(self, seconds: float) -> Level | None:
        """The new level, once a changed file is the same in two polls, since editors save in several steps."""
        self._since_poll += seconds
        if self._since_poll < _POLL_SECONDS:
            return None
        before, self._seen, self._since_poll = self._seen, file_stamp(self.path), 0.0
        if self._seen == self._loaded or self._seen != before:
            return None
        self._loaded = self._seen
        try:
            text = read_text(self.path)
            level = parse_level(text, str(self.path))
        except LevelError as error:
            self.problems = error.problems
            return None
        self.problems = ()
        self._warn(level, text)
        return level
