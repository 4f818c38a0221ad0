"""Draws what the level still asks for, in a row below the field."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from game.app import icons, theme
from game.app.box import Box
from game.app.painter import LEFT, Painter
from game.app.play.chips import Chip, arrange, name_of
from game.app.theme import Color
from game.geometry.shapes.outline import Point
from game.optics.color import beam_color
from game.puzzle.rules.verdict import Goal
from game.render import palette

if TYPE_CHECKING:
    from game.app.shell import Shell

_DIAL, _GAP = 25, 22


def draw_goals(shell: "Shell", goals: Sequence[Goal], box: Box) -> float:
    """Returns the left edge of what it drew."""
    paint = shell.paint
    text_width = cache(lambda text: paint.measure(text, theme.SMALL)[0])

    def width_of(chip: Chip) -> float:
        return float(_DIAL * len(chip.dials) + 4 + max(map(text_width, chip.possible_texts)) + _GAP)

    chips = arrange(goals, width_of, box.width + _GAP)
    widths = [width_of(chip) for chip in chips]
    squeeze = min(1, (box.width + _GAP) / sum(widths))
    left = x = box.center[0] - (sum(widths) * squeeze - _GAP) / 2
    for chip, width in zip(chips, widths, strict=True):
        _draw_chip(shell, chip, box._replace(left=x, width=width * squeeze))
        x += width * squeeze
    return left


def draw_pointed_goal(shell: "Shell", goal: Goal, at: Point) -> None:
    text = name_of(goal) + goal.sentence.removeprefix(goal.label)
    width = shell.paint.measure(text, theme.SMALL)[0]
    box = Box.around((at[0], at[1] - 30), width + 20, 26).within(shell.box.inset(8))
    shell.paint.panel(box, 13)
    shell.paint.text((box.left + 10, box.center[1]), text, theme.SMALL, theme.TEXT, LEFT)


def _draw_chip(shell: "Shell", chip: Chip, box: Box) -> None:
    paint, y = shell.paint, box.center[1]
    for index, goal in enumerate(chip.dials):
        _draw_dial(paint, (box.left + 10 + _DIAL * index, y), goal, shell.ui.eased(("goal", goal.id), goal.fill))
    x = box.left + _DIAL * len(chip.dials) + 4
    for text, ink, down in (chip.title, theme.MUTED, -9), (chip.status, _ink(chip.pressing), 9):
        paint.text((x, y + down), paint.shortened(text, theme.SMALL, box.right - x - 4), theme.SMALL, ink, LEFT)


def _ink(goal: Goal) -> Color:
    return theme.WARNING if goal.too_bright else theme.MUTED if goal.met or goal.optional else theme.TEXT


def _draw_dial(paint: Painter, center: Point, goal: Goal, fill: float) -> None:
    color = theme.WARNING if goal.too_bright else _color_of(goal)
    if goal.met:
        paint.disc(center, 10, color.faded(0.9 if goal.power else 0.45))
        paint.icon(icons.CHECK, center, 13, theme.NIGHT)
        return
    paint.ring(center, 9.5, color.faded(0.6), 2)
    if fill > 0.01:
        paint.line(icons.arc(*center, 9.5, -90, 360 * fill - 90), color, 2.5)
    if goal.too_bright or goal.optional:
        paint.icon(icons.CLOSE if goal.too_bright else icons.GEM, center, 11, color)
    elif tint := goal.receiver.tint:
        paint.glyph(palette.glyph_of(*tint), center, 5.5, color.toward(theme.WHITE, 0.25))


def _color_of(goal: Goal) -> Color:
    if tint := goal.receiver.tint:
        return Color.of(beam_color(*tint))
    return Color.of(palette.GEM if goal.optional else palette.PALE)
