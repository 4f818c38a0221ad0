"""Draws a broken file's errors beside the last good level."""

from game.app import icons, theme
from game.app.box import Box
from game.app.painter import LEFT
from game.app.widgets import Widgets
from game.files.problems import Problem, printable

WIDTH = 320

_PADDING, _HEAD, _FOOT = 18, 82, 32
_ROOM = WIDTH - 2 * _PADDING

Paragraph = tuple[str, theme.Type, theme.Color]


def draw_problems(ui: Widgets, problems: tuple[Problem, ...], space: Box) -> None:
    """As many as `space` has room for."""
    paint = ui.paint
    placed: list[tuple[float, Paragraph]] = []
    bottom, shown = space.top + _HEAD, 0
    for problem in problems:
        y, block = bottom, []
        for text, style, color in _paragraphs(problem):
            text = paint.shortened(text, style, 3.5 * _ROOM)
            block.append((y, (text, style, color)))
            y += paint.measure(text, style, _ROOM)[1] + 5
        if shown and y > space.bottom - _FOOT:
            break
        placed, bottom, shown = placed + block, y + 12, shown + 1
    if rest := len(problems) - shown:
        placed.append((bottom, (f"And {rest} more", theme.SMALL, theme.FAINT)))
    left = space.left + _PADDING
    ui.panel("problems", space._replace(height=bottom - space.top + _FOOT * bool(rest)))
    paint.icon(icons.ALERT, (left + 9, space.top + 28), 17, theme.WARNING)
    paint.text((left + 28, space.top + 28), "The file does not load", theme.STRONG, theme.WARNING, LEFT)
    paint.text((left, space.top + 48), "The last good level stays in play.", theme.SMALL, theme.FAINT)
    for y, paragraph in placed:
        paint.text((left, y), *paragraph, wrap=_ROOM)


def _paragraphs(problem: Problem) -> list[Paragraph]:
    paragraphs = [
        (f"Line {problem.line}" * bool(problem.line), theme.LABEL, theme.ACCENT),
        (printable(problem.text), theme.SMALL, theme.MUTED),
        (printable(problem.cause), theme.BODY, theme.TEXT),
        (printable(problem.suggestion), theme.SMALL, theme.MUTED),
    ]
    return [paragraph for paragraph in paragraphs if paragraph[0].strip()]
