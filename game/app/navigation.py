"""Navigation between screens. Screens that need the tracer are imported only once it has loaded."""

import datetime
import os
import random
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

from game.app.level_generation import start_generating
from game.app.menus.calendar import CalendarScreen
from game.app.menus.endless_run import EndlessScreen
from game.app.menus.loading import LoadingScreen
from game.app.menus.settings import SettingsScreen
from game.app.play.endless import current_run
from game.app.play.source import LevelSource
from game.app.ui.screen import Shell
from game.files.level.catalog import (
    Chapter,
    LevelEntry,
    PackEntry,
    campaign,
    chapters,
    examples,
    loose_entry,
    pack_levels,
    packs,
    user_levels,
)
from game.files.level.reader import load_level
from game.files.packs import library
from game.files.problems import LevelError
from game.files.saves.share_codes import ShareCode
from game.files.saves.shared_level import find_shared_level
from game.jit.waiting import NotCompiledError, without_waiting
from game.puzzle.model.level import Level
from game.puzzle.model.phrases import counted
from game.puzzle.model.state import State
from game.solver.generator import series

_MAX_RECENT_FILES = 12
_LONGEST_TITLE = 18
"""In a level's caption, where a longer one would push out the level's number."""


def _pack_with(key: str) -> PackEntry | None:
    return next((pack for pack in packs() if any(entry.id == key for entry in pack.entries)), None)


class Navigation:
    """Implements `Navigator`. Where a method takes `shared`, the level opens at that share code's position."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell

    def play_file(self, path: Path, shared: ShareCode | None = None, let: Mapping[str, float] | None = None) -> None:
        """A file from outside the game's folders is added to the recent files. A zip or a folder is installed."""
        if source := library.pack_source(path):
            self.install_pack(source)
            return
        path = path.resolve()
        listed = *campaign(), *examples(), *user_levels(), *pack_levels()
        known = (entry for entry in listed if entry.path.resolve() == path)
        entry = next(known, None) or loose_entry(path)
        self.play_entry(entry, shared, remember=not entry.chapter, let=let)

    def play_entry(
        self,
        entry: LevelEntry,
        shared: ShareCode | None = None,
        remember: bool = False,
        let: Mapping[str, float] | None = None,
    ) -> None:
        try:
            level = load_level(entry.path)
        except LevelError as error:
            self._shell.toast(error.briefly, warning=True)
            return

        def play() -> None:
            self._play(replace(self._source_of(entry, level), let=let or {}), shared)
            if remember:
                others = [name for name in self._shell.settings.recent_files if name != entry.id]
                self._shell.change_settings(recent_files=(entry.id, *others)[:_MAX_RECENT_FILES])

        self._when_ready(play)

    def play_shared(self, shared: ShareCode) -> bool:
        """Returns whether the share code's level was found."""
        if puzzle := series.from_id(shared.level_id):
            self.play_generated(puzzle, shared)
            return True
        if path := find_shared_level(shared.level_id, self._shell.settings.recent_files):
            self.play_file(path, shared)
        return bool(path)

    def play_generated(self, puzzle: series.Puzzle, shared: ShareCode | None = None) -> None:
        def play(level: Future[Level]) -> None:
            if error := level.exception():
                start_generating.cache_clear()
                self._shell.show()
                self._shell.toast(f"The puzzle could not be made: {error}", warning=True)
            else:
                self._play(self._generated_source(puzzle, level.result()), shared)

        def generate() -> None:
            level = start_generating(puzzle)
            self._when_ready(lambda: play(level), level, "Making a new puzzle, and checking that it is fair")

        self._when_ready(generate)

    def play_endless(self) -> None:
        """Plays the round that the current run is at, or starts a run."""
        saves = self._shell.saves
        if run := current_run(saves):
            self.play_generated(series.BoardRound(run.seed, len(run.rounds)))
        else:
            saves.keep_new_run(seed := random.randrange(10**9))
            self.play_generated(series.BoardRound(seed, 0))

    def open_calendar(self, day: datetime.date | None = None) -> None:
        chosen = series.BoardDaily(day or datetime.date.today())
        self._shell.show(CalendarScreen(self._shell, chosen.day))
        if not (day or self._shell.saves.record(chosen.id).stars):
            start_generating(chosen)  # So that Play need not wait.

    def open_endless(self) -> None:
        self._shell.show(EndlessScreen(self._shell))

    def test_play(self, level: Level, on_win: Callable[[State], object]) -> None:
        """Plays the editor's level on top of the editor."""
        from game.app.play.screen import PlayScreen

        self._shell.push(PlayScreen(self._shell, LevelSource(level, caption="Test play", on_win=on_win)))

    def open_map(self, key: str) -> None:
        """Opens at the chapter or the pack of the level with this key."""
        if pack := _pack_with(key):
            self.open_pack(pack, key)
            return

        def show() -> None:
            from game.app.menus.chapter_map import MapScreen

            self._shell.show(MapScreen(self._shell, key))

        self._when_ready(show)

    def open_pack(self, pack: PackEntry | Chapter, key: str = "") -> None:
        """Its map, on top of the list of packs."""
        if isinstance(pack, Chapter):
            self.open_map(pack.entries[0].id)
            return

        def show() -> None:
            from game.app.menus.chapter_map import MapScreen
            from game.app.menus.pack_map import PackScreen

            below = MapScreen(self._shell, "")
            below.show_pack(pack.folder)
            self._shell.show(below, PackScreen(self._shell, pack, key))

        self._when_ready(show)

    def install_pack(self, source: Path, then_open: bool = True) -> None:
        try:
            pack, is_update = library.install(source)
        except LevelError as error:
            self._shell.toast(f"Nothing was installed. {error.briefly}", warning=True)
            return
        done, stars = ("Updated", ". Your stars are kept.") if is_update else ("Installed", "")
        self._shell.toast(f"{done} “{pack.title[:80]}”, {counted(len(pack.entries), 'level')}{stars}")
        if then_open:
            self.open_pack(pack)

    def ask_for_pack(self) -> None:
        from game.app.editor.dialogs import LineDialog

        def install(typed: str) -> None:
            if typed := typed.strip().strip("\"'"):
                self.install_pack(Path(os.path.expanduser(typed)))  # noqa: PTH111 (this never raises)

        note = "Or drop the zip or the folder on this window."
        hint = "The path of its zip or its folder"
        self._shell.push(LineDialog(self._shell, "Add a pack", "", hint, lambda _: note, "Install", install))

    def open_sandbox(self) -> None:
        def show() -> None:
            from game.app.editor.screen import EditorScreen

            self._shell.show(EditorScreen(self._shell))

        self._when_ready(show)

    def open_settings(self) -> None:
        self._shell.push(SettingsScreen(self._shell))

    def _when_ready(self, then: Callable[[], object], work: Future[Level] | None = None, caption: str = "") -> None:
        """Calls `then` once the tracer has loaded and `work` is done, showing the loading screen until then."""
        loading = LoadingScreen(self._shell, then, work, caption)
        if loading.waiting:
            self._shell.show(loading)
        else:
            then()

    def _source_of(self, entry: LevelEntry, level: Level) -> LevelSource:
        """Adds the level's caption and what comes after it."""
        share_id = entry.id if entry in (*campaign(), *examples()) else ""
        source = partial(LevelSource, level, entry.id, share_id, path=entry.path)
        groups: list[tuple[Chapter | PackEntry, Chapter | None]] = []
        if pack := _pack_with(entry.id):
            groups.append((pack, None))
        else:
            groups += zip(all_chapters := chapters(), [*all_chapters[1:], None], strict=False)
        for group, following in groups:
            if entry.id in (ids := [each.id for each in group.entries]):
                number = ids.index(entry.id) + 1
                title = group.title if len(group.title) <= _LONGEST_TITLE else group.title[: _LONGEST_TITLE - 1] + "…"
                caption = f"{title}  ·  {number} of {len(ids)}"
                if number == len(ids):
                    end = partial(self._end_chapter, group, following)
                    return source(caption, open_next=end, next_label=f"End of the {'pack' if pack else 'chapter'}")
                return source(caption, open_next=partial(self.play_entry, group.entries[number]))
        after = dict(pairwise(examples())).get(entry)
        return source(entry.path.name, open_next=partial(self.play_entry, after) if after else None)

    def _end_chapter(self, chapter: Chapter | PackEntry, following: Chapter | None) -> None:
        from game.app.menus.chapter_end import ChapterEndScreen

        self._shell.show(ChapterEndScreen(self._shell, chapter, following))

    def _generated_source(self, puzzle: series.Puzzle, level: Level) -> LevelSource:
        source = LevelSource(level, puzzle.id, puzzle.id, puzzle.caption)
        if isinstance(puzzle, series.BoardDaily):
            back, caption = partial(self.open_calendar, puzzle.day), f"Daily  ·  {puzzle.day.day} {puzzle.day:%b}"
            return replace(
                source, caption=caption, timed=puzzle, open_next=back, next_label="Calendar", skip=("Calendar", back)
            )
        if isinstance(puzzle, series.BoardRound):
            return self._round_source(puzzle, replace(source, timed=puzzle))
        if isinstance(puzzle, series.EndlessRound):
            start_generating(puzzle.next)
            return replace(source, open_next=partial(self.play_generated, puzzle.next))
        return source

    def _round_source(self, puzzle: series.BoardRound, source: LevelSource) -> LevelSource:
        """A round that no run of the player's is at, such as one from a share code, is played for no points."""
        saves = self._shell.saves
        if not ((run := saves.run(puzzle.run)) and run.is_at(puzzle.number)):
            return replace(source, caption=f"Round {puzzle.number + 1}  ·  no points")

        def go_on() -> None:
            (self.play_endless if current_run(saves) else self.open_endless)()

        def skip() -> None:
            saves.keep_round(puzzle.run, puzzle.number, None)
            go_on()

        start_generating(puzzle.next)
        return replace(
            source,
            caption=f"Round {puzzle.number + 1}",
            open_next=go_on,
            next_label="Next round",
            skip=(f"Skip  ·  {run.skips_left} left" if run.skips_left else "Give up the run", skip),
        )

    def _play(self, source: LevelSource, shared: ShareCode | None) -> None:
        from game.app.play.screen import PlayScreen
        from game.app.play.sharing import load_shared
        from game.render.light.light_pass import prepare_kernels

        try:
            with without_waiting():
                screen = PlayScreen(self._shell, source)
                prepare_kernels(screen.session.picture())
        except NotCompiledError as error:
            self._shell.show(LoadingScreen.for_compiler(self._shell, partial(self._play, source, shared), error.job))
            return
        self._shell.show(screen)
        if shared:
            load_shared(self._shell, screen.session, shared)
