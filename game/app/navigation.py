"""The ways into a level, and what comes after each. Nothing here loads the tracer before it is ready."""

import datetime
import random
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from game.app import level_generation
from game.app.menus.loading import LoadingScreen
from game.app.play.source import LevelSource
from game.app.ui.screen import Shell
from game.files.level.catalog import Chapter, LevelEntry, campaign, chapters, examples, read_level_name, user_levels
from game.files.level.reader import load_level
from game.files.problems import LevelError
from game.files.saves.progress import Saves
from game.files.saves.shared_level import find_shared_level
from game.puzzle.model.level import Level
from game.solver.generator import series

if TYPE_CHECKING:
    from game.app.play.screen import PlayScreen

Opened = Callable[["PlayScreen"], object]

_MOST_RECENT_FILES = 12


def next_up(saves: Saves, entries: Sequence[LevelEntry]) -> LevelEntry | None:
    """The first level neither won nor skipped, counting on from the one played last."""
    last = next((index for index, entry in enumerate(entries) if entry.id == saves.last_played), 0)
    onward = [*entries[last:], *entries[:last]]
    unwon = [entry for entry in onward if not saves.record(entry.id).stars]
    return next(iter([entry for entry in unwon if not saves.record(entry.id).skipped] or unwon or onward), None)


def file_entry(path: Path) -> LevelEntry:
    """The game's own entry for a file, or a new one for a file from elsewhere."""
    path = path.resolve()
    known = (entry for entry in _known_entries() if entry.path.resolve() == path)
    return next(known, None) or loose_entry(path)


def loose_entry(path: Path) -> LevelEntry:
    return LevelEntry(str(path), "", read_level_name(path), path)


def play_file(shell: Shell, path: Path, opened: Opened | None = None) -> None:
    """A file from elsewhere is listed among the player's own from then on."""
    entry = file_entry(path)

    def remember(screen: "PlayScreen") -> None:
        if not entry.chapter:
            others = [name for name in shell.settings.recent_files if name != entry.id]
            shell.change_settings(recent_files=(entry.id, *others)[:_MOST_RECENT_FILES])
        if opened:
            opened(screen)

    play_entry(shell, entry, remember)


def play_entry(shell: Shell, entry: LevelEntry, opened: Opened | None = None) -> None:
    try:
        level = load_level(entry.path)
    except LevelError as error:
        shell.toast(error.briefly, warning=True)
        return
    caption, onward = _place_of(shell, entry)
    is_bundled = entry in (*campaign(), *examples())
    source = LevelSource(level, entry.id, entry.id if is_bundled else "", caption, entry.path, onward)
    if any(entry == chapter.entries[-1] for chapter in chapters()):
        source = replace(source, onward_label="End of the chapter")
    when_ready(shell, lambda: _play(shell, source, opened))


def play_id(shell: Shell, level_id: str, opened: Opened) -> bool:
    """Opens the level of a share code. Returns whether it was found."""
    if puzzle := series.from_id(level_id):
        _play_generated(shell, puzzle, opened)
        return True
    if path := find_shared_level(level_id, shell.settings.recent_files):
        play_file(shell, path, opened)
    return bool(path)


def play_daily(shell: Shell) -> None:
    _play_generated(shell, series.Daily(datetime.date.today()))


def play_endless(shell: Shell) -> None:
    """Goes on with the run if that is what was played last. Otherwise a new one starts."""
    last = series.from_id(shell.saves.last_played or "")
    if isinstance(last, series.EndlessRound):
        record = shell.saves.record(last.id)
        _play_generated(shell, last.next if record.stars or record.skipped else last)
    else:
        _play_generated(shell, series.EndlessRound(random.randrange(1_000_000), 0))


def open_map(shell: Shell, key: str) -> None:
    """At the chapter of the level with this key."""

    def show() -> None:
        from game.app.menus.chapter_map import MapScreen

        shell.show(MapScreen(shell, key))

    when_ready(shell, show)


def open_sandbox(shell: Shell) -> None:
    def show() -> None:
        from game.app.editor.screen import EditorScreen

        shell.show(EditorScreen(shell))

    when_ready(shell, show)


def when_ready(shell: Shell, then: Callable[[], object], work: Future[Level] | None = None, caption: str = "") -> None:
    """Call `then` as soon as the tracer is loaded and `work` is done, with the caustic on screen meanwhile."""
    wait = LoadingScreen(shell, work or shell.preloader.loaded, then, caption)
    if wait.waiting:
        shell.show(wait)
    else:
        then()


def _known_entries() -> tuple[LevelEntry, ...]:
    return *campaign(), *examples(), *user_levels()


def _place_of(shell: Shell, entry: LevelEntry) -> tuple[str, Callable[[], object] | None]:
    """Its caption, and the way to what follows it."""
    for chapter, following in pairwise([*chapters(), None]):
        if chapter and entry in chapter.entries:
            number = chapter.entries.index(entry) + 1
            caption = f"{chapter.title}  ·  {number} of {len(chapter.entries)}"
            if entry == chapter.entries[-1]:
                return caption, partial(_end_chapter, shell, chapter, following)
            return caption, partial(play_entry, shell, chapter.entries[number])
    after = dict(pairwise(examples())).get(entry)
    return entry.path.name, partial(play_entry, shell, after) if after else None


def _end_chapter(shell: Shell, chapter: Chapter, following: Chapter | None) -> None:
    from game.app.menus.chapter_end import ChapterEndScreen

    shell.show(ChapterEndScreen(shell, chapter, following))


def _play_generated(shell: Shell, puzzle: series.Daily | series.EndlessRound, opened: Opened | None = None) -> None:
    def play(making: Future[Level]) -> None:
        if error := making.exception():
            level_generation.order.cache_clear()
            shell.show()
            shell.toast(f"The puzzle could not be made: {error}", warning=True)
            return
        onward = None
        if isinstance(puzzle, series.EndlessRound):
            level_generation.order(puzzle.next)
            onward = partial(_play_generated, shell, puzzle.next)
        _play(shell, LevelSource(making.result(), puzzle.id, puzzle.id, puzzle.caption, onward=onward), opened)

    def order() -> None:
        making = level_generation.order(puzzle)
        when_ready(shell, lambda: play(making), making, "Making a new puzzle, and checking that it is fair")

    when_ready(shell, order)


def _play(shell: Shell, source: LevelSource, opened: Opened | None) -> None:
    from game.app.play.screen import PlayScreen

    screen = PlayScreen(shell, source)
    shell.show(screen)
    if opened:
        opened(screen)
