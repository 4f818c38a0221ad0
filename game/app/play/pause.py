"""The pause menu."""

from typing import TYPE_CHECKING

from game.app import theme
from game.app.courses import open_map
from game.app.dialog import Dialog
from game.app.help import HelpScreen
from game.app.play.sharing import copy_code, paste_code
from game.app.settings_screen import SettingsScreen
from game.app.widgets import Action

if TYPE_CHECKING:
    from game.app.play.screen import PlayScreen


class PauseScreen(Dialog):
    def __init__(self, play: "PlayScreen") -> None:
        super().__init__(play.shell)
        self.play = play

    def draw(self) -> None:
        shell, play = self.shell, self.play
        pairs: list[tuple[str, str, Action | None]] = [
            ("restart", "Start over", self._then(play.session.reset)),
            (
                "skip",
                play.source.onward_label if play.best else "Skip this level",
                play.skip if play.source.onward else None,
            ),
            ("copy", "Copy code", self._then(lambda: copy_code(play))),
            ("paste", "Paste code", self._then(lambda: paste_code(play))),
            ("settings", "Settings", lambda: shell.push(SettingsScreen(shell))),
            ("controls", "Controls", lambda: shell.push(HelpScreen(shell))),
            ("levels", "All levels", lambda: open_map(shell, play.source.key)),
            ("title", "Main menu", shell.show),
        ]
        with self.card("Paused", 400, 5 * theme.BUTTON + 4 * 10) as box:
            first, *rows = box.rows(5, 10)
            shell.ui.button("resume", first, "Resume", shell.pop, look="primary")
            for (name, label, action), cell in zip(pairs, (c for row in rows for c in row.columns(2, 10)), strict=True):
                shell.ui.button(name, cell, label, action)

    def _then(self, action: Action) -> Action:
        def resume_and_act() -> None:
            self.shell.pop()
            action()

        return resume_and_act
