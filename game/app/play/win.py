"""The card shown after a win: the stars, the level's lesson, and buttons to go on."""

import pygame

from game.app.play import win_figures
from game.app.play.context import PlayContext
from game.app.play.session import PlaySession
from game.app.play.sharing import copy_code
from game.app.study.screen import StudyScreen
from game.app.ui import icons, shortcuts, theme
from game.app.ui.box import Box
from game.app.ui.controls import Control
from game.app.ui.painter import CENTER
from game.app.ui.screen import Screen, Shell
from game.puzzle.model.state import State
from game.puzzle.rules.goal_text import next_star_advice

# Seconds since the win.
_CARD_DELAY = 0.7
_FIRST_STAR, _STAR_INTERVAL = 1.0, 0.22
_ANIMATION_END = 2.2

_STARS_WIDTH, _BUTTONS_WIDTH = 190, 260
_HEIGHT = 136


class WinScreen(Screen):
    """It sits below the field, so the solved level stays visible. Any click or key skips the animation."""

    overlay = takes_drops = True

    def __init__(self, shell: Shell, play: PlayContext, animate: bool) -> None:
        super().__init__(shell)
        self.play, self.stars = play, play.session.stars
        self.figures = win_figures.win_figures(play.keeper, play.session.level) if play.keeper else []
        self.age = 0.0 if animate and not self.shell.settings.reduced_motion else _ANIMATION_END

    @property
    def moving(self) -> bool:
        return self.age < _ANIMATION_END

    def handle(self, event: pygame.Event) -> None:
        key = event.type == pygame.KEYDOWN and not event.repeat and event.key
        if self.moving and (key or event.type == pygame.MOUSEBUTTONDOWN):
            self.age = _ANIMATION_END
            self.play.since_win = None if self.play.since_win is None else max(self.play.since_win, _ANIMATION_END)
        elif self.moving and event.type == pygame.MOUSEWHEEL:
            pass  # The player is still turning the winning piece, and does not mean to zoom.
        elif shortcuts.STUDY.matches(event):
            self._study()
        elif shortcuts.CONTINUE.matches(event) or (self.play.source.on_win and shortcuts.END_TEST_PLAY.matches(event)):
            self._go_on()
        elif shortcuts.COPY_CODE.matches(event):
            copy_code(self.shell, self.play)
        elif not self.play.controller.view.handle(event):
            super().handle(event)

    def update(self, seconds: float) -> None:
        before, self.age = self.age, self.age + seconds
        for star in range(self.stars):
            if before < _FIRST_STAR + star * _STAR_INTERVAL <= self.age:
                self.shell.sound.play("star", 2 * star)

    def draw(self) -> None:
        if self.age < _CARD_DELAY:
            return
        ui, paint, (width, height) = self.shell.ui, self.shell.paint, self.shell.size
        shown = ui.eased("win card", 1, start=0)
        strip = win_figures.HEIGHT * bool(self.figures)
        self.play.win_card_height = (_HEIGHT + strip - 34) * shown
        card_width = min(width - 28, 1040)
        card = Box((width - card_width) / 2, height - 16 - _HEIGHT + 40 * (1 - shown), card_width, _HEIGHT)
        with paint.faded(shown):
            whole = card._replace(top=card.top - strip, height=_HEIGHT + strip)
            ui.panel("win card", whole)
            if self.play.keeper and self.figures:
                win_figures.draw_figures(self.shell, self.play.keeper, self.figures, whole._replace(height=strip))
            self._draw_stars(card._replace(width=_STARS_WIDTH))
            room = card.width - _STARS_WIDTH - _BUTTONS_WIDTH - 44
            self._draw_lesson(card._replace(left=card.left + _STARS_WIDTH, width=room))
            self._draw_buttons(Box(card.right - _BUTTONS_WIDTH - 20, card.top + 20, _BUTTONS_WIDTH, _HEIGHT - 40))

    def _draw_stars(self, box: Box) -> None:
        paint = self.shell.paint
        for star in range(3):
            center = box.center[0] + 46 * (star - 1), box.center[1] - 14
            grown = min(max((self.age - _FIRST_STAR - star * _STAR_INTERVAL) / 0.3, 0), 1) * (star < self.stars)
            if grown < 1:
                paint.star(center, 19, earned=False)
            if grown:
                paint.glow(center, 44, theme.GOLD.faded(0.12 + 0.4 * (1 - grown)))
                paint.star(center, 20 * (1 + 0.6 * (1 - grown) ** 2), earned=True)
        paint.text(
            (box.center[0], box.center[1] + 30),
            ("Solved", "Well solved", "Perfect")[self.stars - 1],
            theme.LARGE,
            anchor=CENTER,
        )

    def _draw_lesson(self, box: Box) -> None:
        paint, level = self.shell.paint, self.play.session.level
        lesson, more = level.lesson or "Every target has its light.", next_star_advice(level, self.stars)
        fitting = (s for s in (theme.LARGE, theme.BODY) if paint.measure(lesson, s, box.width)[1] * theme.LEADING <= 92)
        style = next(fitting, theme.SMALL)
        rows = [(line, style, theme.TEXT) for line in paint.lines(lesson, style, box.width)[:5]]
        rows += [(more, theme.SMALL, theme.GOLD)] * bool(more)
        y = box.center[1] - sum(style.size * theme.LEADING for _, style, _ in rows) / 2
        for text, style, color in rows:
            paint.text((box.left, y + 5 * (text == more)), text, style, color)
            y += style.size * theme.LEADING

    def _draw_buttons(self, box: Box) -> None:
        ui, source = self.shell.ui, self.play.source
        main, others = box._replace(height=44), box._replace(top=box.top + 50, height=54)
        label = "Back to the editor" if source.on_win else source.next_label if source.open_next else "All levels"
        ui.button("next", main, label, self._go_on, look="primary")
        extras = [
            ("stay", icons.BACK, self.shell.pop, "Keep playing this position"),
            ("replay", icons.RESET, self._replay, "Play again from the start"),
            ("study", icons.STUDY, self._study, shortcuts.STUDY.tip("Study the light")),
            ("copy", icons.COPY, lambda: copy_code(self.shell, self.play), "Copy the solution’s code"),
            ("levels", icons.MAP, None if source.on_win else self._open_map, "All levels"),
        ]
        for (name, icon, action, tip), cell in zip(extras, others.columns(len(extras), 3), strict=True):
            glow = ui.area(Control(name, cell, action), tip)
            ink = theme.MUTED.toward(theme.TEXT, glow).faded(1 if action else 0.3)
            ui.paint.fill(cell, theme.WHITE.faded(0.08 * glow))
            ui.paint.icon(icon, cell.at(0.5, 0.36), 18, ink)
            ui.paint.text(cell.at(0.5, 0.77), name.title(), theme.TINY, ink, CENTER)

    def _go_on(self) -> None:
        source = self.play.source
        if source.on_win:
            self.shell.pop(2)
        else:
            (source.open_next or self._open_map)()

    def _open_map(self) -> None:
        self.shell.navigator.open_map(self.play.source.key)

    def _replay(self) -> None:
        session = self.play.session
        self.play.start(PlaySession(session.level, State(), session.is_designing))
        self.play.marks.erase()
        self.shell.pop()

    def _study(self) -> None:
        self.shell.push(StudyScreen(self.shell, self.play.session.level, self.play.session.state))
