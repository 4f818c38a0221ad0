"""Level thumbnails: traced in the background, drawn one per frame, and cached until the file or the win changes."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial

from game.app.play.session import PlaySession
from game.files.disk import file_stamp
from game.files.level.catalog import LevelEntry
from game.files.level.reader import load_level
from game.files.problems import LevelError
from game.files.saves.progress import Record
from game.files.saves.share_codes import CodeError, decode
from game.puzzle.model.state import State
from game.puzzle.rules.moves import MoveError
from game.render.picture import Picture
from game.render.renderer import Renderer
from game.threads import in_background

Size = tuple[int, int]


class Thumbnails:
    def __init__(self, renderer: Renderer, record: Callable[[str], Record]) -> None:
        self._renderer, self._record = renderer, record
        self.textures: dict[str, int | None] = {}
        """By the entry's id. None for a file that does not load."""
        self._cache_keys: dict[str, object] = {}
        self._pending: tuple[LevelEntry, Future[Picture | None]] | None = None

    @property
    def busy(self) -> bool:
        return self._pending is not None

    def update(self, entries: list[LevelEntry], size: Size) -> bool:
        """Returns whether a new thumbnail is ready."""
        arrived = bool(self._pending and self._pending[1].done())
        if self._pending and arrived:
            (entry, future), self._pending = self._pending, None
            self._forget(entry.id)
            picture = future.result()
            self.textures[entry.id] = self._renderer.thumbnail(picture, size) if picture else None
        for entry in () if self._pending else entries:
            code = self._record(entry.id).code
            if self._cache_keys.get(entry.id) != (key := (file_stamp(entry.path), code, size)):
                self._cache_keys[entry.id] = key
                self._pending = entry, in_background(partial(_picture_of, entry, code))
                break
        return arrived

    def release(self) -> None:
        for name in list(self.textures):
            self._forget(name)

    def _forget(self, name: str) -> None:
        if texture := self.textures.pop(name, None):
            self._renderer.forget(texture)


def _picture_of(entry: LevelEntry, code: str) -> Picture | None:
    """The player's winning position, or else the starting one."""
    try:
        level = load_level(entry.path)
    except LevelError:
        return None
    state = State()
    with suppress(CodeError, MoveError):
        state = decode(code).state(level)
    session = PlaySession(level, state)
    if state != State():
        session.flight = 1
        session.playback.open_at_end()
    return session.picture()
