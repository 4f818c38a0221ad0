"""Draws a file's errors beside the last good level, or its warnings beside the level itself."""

from collections.abc import Callable

from game.app.ui import icons, theme
from game.app.ui.box import Box
from game.app.ui.painter import LEFT
from game.app.ui.widgets import Widgets
from game.files.problems import Problem, printable
from game.puzzle.model.phrases import plural, sentence

WIDTH = 320

_PADDING, _TITLE, _HEAD, _FOOT = 18, 28, 82, 32
_ROOM = WIDTH - 2 * _PADDING

Paragraph = tuple[str, theme.TextStyle, theme.Color]


def draw_problems(ui: Widgets, problems: tuple[Problem, ...], space: Box) -> None:
    _draw_list(ui, problems, space, _HEAD)
    left, top = space.left + _PADDING, space.top + _TITLE
    ui.paint.icon(icons.ALERT, (left + 9, top), 17, theme.WARNING)
    ui.paint.text((left + 28, top), "The file does not load", theme.STRONG, theme.WARNING, LEFT)
    ui.paint.text((left, top + 20), "The last good level stays in play.", theme.SMALL, theme.FAINT)


def draw_warnings(ui: Widgets, warnings: tuple[Problem, ...], space: Box, close: Callable[[], object]) -> None:
    _draw_list(ui, warnings, space, 2 * _TITLE)
    left, top = space.left + _PADDING, space.top + _TITLE
    ui.paint.icon(icons.ALERT, (left + 9, top), 17, theme.GOLD)
    ui.paint.text((left + 28, top), warning_count(warnings), theme.STRONG, theme.GOLD, LEFT)
    ui.icon_button("close warnings", Box.around((space.right - 28, top), 36, 36), icons.CLOSE, close, "Put away")


def warning_count(warnings: tuple[Problem, ...]) -> str:
    return f"{len(warnings)} {plural(len(warnings), 'warning')}"


def _draw_list(ui: Widgets, problems: tuple[Problem, ...], space: Box, head: float) -> None:
    """A panel with as many problems as fit in `space`."""
    paint = ui.paint
    placed: list[tuple[float, Paragraph]] = []
    bottom, shown = space.top + head, 0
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
    for y, paragraph in placed:
        paint.text((left, y), *paragraph, wrap=_ROOM)


def _paragraphs(problem: Problem) -> list[Paragraph]:
    """A warning is set smaller and without its line's text, so that more of them fit."""
    if problem.severity != "error":
        return [
            (f"Line {problem.line}", theme.LABEL, theme.ACCENT),
            (sentence(printable(problem.cause)), theme.SMALL, theme.TEXT),
            (sentence(printable(problem.suggestion)), theme.TINY, theme.MUTED),
        ]
    paragraphs = [
        (f"Line {problem.line}" * bool(problem.line), theme.LABEL, theme.ACCENT),
        (printable(problem.text), theme.SMALL, theme.MUTED),
        (printable(problem.cause), theme.BODY, theme.TEXT),
        (printable(problem.suggestion), theme.SMALL, theme.MUTED),
    ]
    return [paragraph for paragraph in paragraphs if paragraph[0].strip()]
