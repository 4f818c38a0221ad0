"""Short messages that come and go at the top of the window."""

from dataclasses import dataclass

from game.app.ui import icons, theme
from game.app.ui.box import Box
from game.app.ui.painter import LEFT
from game.app.ui.widgets import Widgets

_MAX_TOASTS = 3
_FADE_SECONDS = 0.3
_LETTERS_PER_SECOND = 14


@dataclass
class Toast:
    text: str
    warning: bool
    seconds_left: float


class Toasts:
    """Short messages at the top of the window that disappear by themselves."""

    def __init__(self) -> None:
        self.shown: list[Toast] = []

    def add(self, text: str, warning: bool = False) -> None:
        others = [toast for toast in self.shown if toast.text != text]
        self.shown = [*others, Toast(text, warning, 2 + 2 * warning + len(text) / _LETTERS_PER_SECOND)][-_MAX_TOASTS:]

    def update(self, seconds: float) -> bool:
        """Returns whether a redraw is needed."""
        for toast in self.shown:
            toast.seconds_left -= seconds
        fading = any(toast.seconds_left < _FADE_SECONDS for toast in self.shown)
        self.shown = [toast for toast in self.shown if toast.seconds_left > 0]
        return fading

    def draw(self, ui: Widgets, window: Box, top: float) -> None:
        wrap = min(620, window.width - 120)
        for toast in self.shown:
            width, height = ui.paint.measure(toast.text, wrap=wrap)
            shown = ui.eased(("toast", toast.text), float(toast.seconds_left > _FADE_SECONDS), start=0)
            box = Box(window.center[0] - width / 2 - 34, top - 10 * (1 - shown), width + 68, height + 24)
            icon, color = (icons.ALERT, theme.WARNING) if toast.warning else (icons.CHECK, theme.ACCENT)
            with ui.paint.faded(shown):
                ui.paint.panel(box, 12)
                ui.paint.icon(icon, (box.left + 25, box.center[1]), 17, color)
                ui.paint.text((box.left + 48, box.center[1]), toast.text, anchor=LEFT, wrap=wrap)
            top += (box.height + 8) * shown
