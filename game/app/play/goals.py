"""Draws what the level still asks for, in a row below the field."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from game.app import icons, theme
from game.app.box import Box
from game.app.painter import LEFT, Painter
from game.app.play.chips import Chip, arrange, sentence
from game.app.theme import Color
from game.geometry.outline import Point
from game.optics.color import beam_color
from game.puzzle.verdict import Goal
from game.render import palette

if TYPE_CHECKING:
    from game.app.shell import Shell

_DIAL, _GAP = 24, 24


def draw_goals(shell: "Shell", goals: Sequence[Goal], box: Box) -> float:
    """Returns the left edge of what it drew."""
    paint = shell.paint

    def width_of(chip: Chip) -> float:
        return _DIAL * len(chip.goals) + (paint.measure(chip.text)[0] + 4 if chip.text else 0) + _GAP

    rows, left = arrange(goals, width_of, box.width + _GAP), box.center[0]
    for row, line in zip(rows, box.inset(-3).rows(len(rows), 0), strict=True):
        x, y = line.center[0] - (sum(map(width_of, row)) - _GAP) / 2, line.center[1]
        left = min(left, x)
        for chip in row:
            for index, goal in enumerate(chip.goals):
                _draw_dial(paint, (x + 10 + _DIAL * index, y), goal, shell.ui.eased(("goal", goal.id), goal.fill))
            paint.text((x + _DIAL * len(chip.goals) + 4, y), chip.text, theme.BODY, _ink(chip), LEFT)
            x += width_of(chip)
    return left


def draw_pointed_goal(shell: "Shell", goal: Goal, at: Point) -> None:
    width = shell.paint.measure(sentence(goal), theme.SMALL)[0]
    box = Box.around((at[0], at[1] - 30), width + 20, 26).within(shell.box.inset(8))
    shell.paint.panel(box, 13)
    shell.paint.text((box.left + 10, box.center[1]), sentence(goal), theme.SMALL, theme.TEXT, LEFT)


def _ink(chip: Chip) -> Color:
    if any(goal.too_bright for goal in chip.goals):
        return theme.WARNING
    return theme.MUTED if all(goal.met or goal.optional for goal in chip.goals) else theme.TEXT


def _draw_dial(paint: Painter, center: Point, goal: Goal, fill: float) -> None:
    color = theme.WARNING if goal.too_bright else _color_of(goal)
    if goal.met:
        paint.disc(center, 10, color.faded(0.9 if goal.power else 0.45))
        paint.icon(icons.CHECK, center, 13, theme.NIGHT)
        return
    paint.ring(center, 9, color.faded(0.5), 2)
    if fill > 0.01:
        paint.line(icons.arc(*center, 9, -90, 360 * fill - 90), color, 2.5)
    if goal.too_bright or goal.optional:
        paint.icon(icons.CLOSE if goal.too_bright else icons.GEM, center, 11, color)


def _color_of(goal: Goal) -> Color:
    if tint := goal.receiver.tint:
        return Color.of(beam_color(*tint))
    return Color.of(palette.GEM if goal.optional else palette.PALE)
