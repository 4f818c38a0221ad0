"""Draws what the level still asks for, in a row below the field."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from game.app import icons, theme
from game.app.box import Box
from game.app.painter import LEFT, Painter
from game.app.theme import Color
from game.geometry.outline import Point
from game.optics.color import band_wavelengths, beam_color
from game.optics.spectrum import COLORS
from game.puzzle.verdict import Goal
from game.render import palette

if TYPE_CHECKING:
    from game.app.shell import Shell

_DIAL, _GAP = 28, 24


def draw_goals(shell: "Shell", goals: Sequence[Goal], box: Box) -> float:
    """In one row if they fit, or else in two, where goals that are met may lose their words. Returns the left edge."""
    paint = shell.paint
    full = [(goal, _sentence(goal)) for goal in goals]
    terse = [(goal, "" if goal.met else text) for goal, text in full]
    by_urgency = sorted(terse, key=lambda chip: (chip[0].met, chip[0].optional, -chip[0].fill))
    rows = next(
        (rows for chips, most in ((full, 1), (full, 2), (terse, 2)) if len(rows := _rows(paint, chips, box)) <= most),
        None,
    ) or _rows(paint, by_urgency[:30], box)
    left = box.center[0]
    for row, line in zip(rows, box.inset(-3).rows(min(len(rows), 2), 0), strict=False):
        x = line.center[0] - (sum(_width(paint, text) for _, text in row) - _GAP) / 2
        left = min(left, x)
        for goal, text in row:
            _draw_dial(paint, (x + 10, line.center[1]), goal, shell.ui.eased(("goal", goal.id), goal.fill))
            ink = theme.WARNING if goal.too_bright else theme.MUTED if goal.met or goal.optional else theme.TEXT
            paint.text((x + _DIAL, line.center[1]), text, theme.BODY, ink, LEFT)
            x += _width(paint, text)
    if len(rows) > 2:
        rest = len(goals) - len(rows[0]) - len(rows[1])
        paint.text((box.right, box.at(1, 0.78)[1]), f"+{rest}", theme.BODY, theme.MUTED, LEFT)
    return left


def draw_pointed_goal(shell: "Shell", goal: Goal, at: Point) -> None:
    width = shell.paint.measure(_sentence(goal), theme.SMALL)[0]
    box = Box.around((at[0], at[1] - 30), width + 20, 26).within(shell.box.inset(8))
    shell.paint.panel(box, 13)
    shell.paint.text((box.left + 10, box.center[1]), _sentence(goal), theme.SMALL, theme.TEXT, LEFT)


def _sentence(goal: Goal) -> str:
    return f"Bonus {goal.sentence}" if goal.label == "gem" else goal.sentence[:1].upper() + goal.sentence[1:]


def _width(paint: Painter, text: str) -> float:
    return _DIAL + paint.measure(text)[0] + _GAP if text else _DIAL + 4


def _rows(paint: Painter, chips: list[tuple[Goal, str]], box: Box) -> list[list[tuple[Goal, str]]]:
    rows: list[list[tuple[Goal, str]]] = []
    room = -math.inf
    for chip in chips:
        width = _width(paint, chip[1])
        if width - _GAP > room:
            rows.append([])
            room = box.width
        rows[-1].append(chip)
        room -= width
    return rows


def _draw_dial(paint: Painter, center: Point, goal: Goal, fill: float) -> None:
    color = theme.WARNING if goal.too_bright else _color_of(goal)
    if goal.met:
        paint.disc(center, 10, color.faded(0.9 if goal.power else 0.45))
        paint.icon(icons.CHECK, center, 13, theme.NIGHT)
        return
    paint.ring(center, 9, color.faded(0.35), 2)
    if fill > 0.01:
        paint.line(icons.arc(*center, 9, -90, 360 * fill - 90), color, 2.5)
    if goal.too_bright or goal.optional:
        paint.icon(icons.CLOSE if goal.too_bright else icons.GEM, center, 11, color)


def _color_of(goal: Goal) -> Color:
    receiver = goal.receiver
    if receiver.color:
        return Color.of(beam_color(COLORS[receiver.color].wavelength))
    if receiver.band:
        return Color.of(beam_color(*band_wavelengths(receiver.band)))
    return Color.of(palette.GEM if goal.optional else palette.PALE)
