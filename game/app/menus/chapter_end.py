"""The page that closes a chapter or a pack, with its trophy."""

from functools import partial

from game.app.menus.trophy import Trophy
from game.app.ui import theme
from game.app.ui.box import Box
from game.app.ui.painter import CENTER
from game.app.ui.screen import Screen, Shell
from game.files.level.catalog import Chapter, PackEntry


class ChapterEndScreen(Screen):
    takes_drops = True

    def __init__(self, shell: Shell, chapter: Chapter | PackEntry, following: Chapter | None) -> None:
        super().__init__(shell)
        self.chapter, self.following = chapter, following
        self.stars = [shell.saves.record(entry.id).stars for entry in chapter.entries]
        self.trophy = Trophy(shell)

    @property
    def moving(self) -> bool:
        return self.trophy.moving

    def update(self, seconds: float) -> None:
        self.trophy.update(seconds)

    def draw(self) -> None:
        shell, paint, (x, y) = self.shell, self.shell.paint, self.shell.box.center
        earned, most, unsolved = sum(self.stars), 3 * len(self.stars), self.stars.count(0)
        above = f"CHAPTER {self.chapter.number}" if isinstance(self.chapter, Chapter) else "PACK"
        above += " COMPLETE" * (not unsolved)
        title = paint.shortened(self.chapter.title, theme.HEADING, shell.size[0] - 2 * theme.MARGIN)
        below = f"{earned} of {most} stars" + f"  ·  {unsolved} still to solve" * bool(unsolved)
        with paint.faded(shell.ui.eased(self, 1, start=0)):
            paint.text((x, y - 246), above, theme.LABEL, theme.ACCENT, CENTER)
            paint.text((x, y - 210), title, theme.HEADING, anchor=CENTER)
            paint.glow((x, y + 4), 230, theme.GOLD.faded(0.07))
            self.trophy.draw(Box.around((x, y + 4), 290, 290), earned, most)
            paint.text((x, y - 170), below, theme.LARGE, theme.GOLD, CENTER)
            levels, onward = Box.around((x, y + 230), 490, 48).columns(2, 10)
            shell.ui.button(
                "levels", levels, "All levels", partial(shell.navigator.open_map, self.chapter.entries[0].id)
            )
            if self.following:
                play = partial(shell.navigator.play_entry, self.following.entries[0])
                shell.ui.button("next", onward, f"On to {self.following.title}", play, look="primary")
            elif isinstance(self.chapter, PackEntry):
                shell.ui.button("next", onward, "Main menu", shell.show, look="primary")
            else:
                shell.ui.button("next", onward, "On to the endless run", shell.navigator.open_endless, look="primary")
