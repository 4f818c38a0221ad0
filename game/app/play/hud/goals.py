"""Lays out and draws the row of goals below the field. Positions depend only on the level, so they never shift."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from game.app.ui import icons, theme
from game.app.ui.box import Box
from game.app.ui.painter import LEFT, Painter
from game.app.ui.screen import Shell
from game.app.ui.theme import Color
from game.geometry.shapes.outline import Point
from game.memo import last_result
from game.optics.color import beam_color
from game.puzzle.measuring.probe import unwanted_colors
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.phrases import percent
from game.puzzle.model.receivers import Receiver
from game.puzzle.rules.goal_text import bounce_words, color_briefs, reading_order
from game.puzzle.rules.verdict import Goal
from game.puzzle.simulate.light import Light
from game.render.camera.camera import Camera
from game.styles import palette
from game.styles.icons import arc

_EMPTY = 0.1
_NOUNS = "target", "sensor", "gate", "gem"
# The kinds that share one chip, from the widest row to the narrowest.
_SHARING = (), ("sensor",), ("sensor", "gem"), ("sensor", "gem", "gate"), _NOUNS


class Chip(NamedTuple):
    """Goals of one kind: a dial for each, and the status of the most urgent one."""

    goals: Sequence[Goal]
    crowded: bool = False
    """There is room for one dial only."""

    @property
    def most_urgent(self) -> Goal:
        if len(self.goals) == 1:
            return self.goals[0]
        return min(self.goals, key=lambda goal: (goal.met, not _is_at_fault(goal)))

    @property
    def dials(self) -> Sequence[Goal]:
        return [self.most_urgent] if self.crowded else self.goals

    @property
    def title(self) -> str:
        alike = len(self.goals) > 1 and len({_status_of(goal) for goal in self.goals}) == 1
        return self._plural if alike else _title_of(self.most_urgent)

    @property
    def status(self) -> str:
        return _status_of(self.most_urgent)

    @property
    def possible_texts(self) -> list[str]:
        """Every text that it may show, so that its width can stay fixed."""
        is_polarized = any(goal.receiver.polarization is not None for goal in self.goals)
        return [self._plural, "Wrong polarisation" if is_polarized else "Wrong count"] + [
            text
            for goal in self.goals
            for text in (_title_of(goal), goal.longest_progress, *map(str.capitalize, color_briefs(goal.receiver)))
        ]

    @property
    def _plural(self) -> str:
        return f"{len(self.goals)} {'bonus ' * self.goals[0].optional}{_noun(self.goals[0])}s"


def name_of(goal: Goal) -> str:
    return "Bonus gem" if goal.label == "gem" else goal.label.capitalize()


def in_row_order(level: Level, goals: Sequence[Goal]) -> list[Goal]:
    return [goals[index] for index in _row_order(level)]


def arrange(goals: Sequence[Goal], width_of: Callable[[Chip], float], room: float) -> list[Chip]:
    """The least grouped row that fits, or else the most grouped."""
    for sharing in _SHARING:
        chips = _chips(goals, sharing)
        if sum(map(width_of, chips)) <= room:
            return chips
    return [chip._replace(crowded=True) for chip in chips]


@per_level
def _row_order(level: Level) -> list[int]:
    return reading_order(level.receivers)


def _title_of(goal: Goal) -> str:
    """Includes its bounce rule, which the bench does not show."""
    bounces = bounce_words(goal.receiver)
    return f"{name_of(goal)}, {bounces}" if bounces else name_of(goal)


def _status_of(goal: Goal) -> str:
    """If light reaches a goal but does not count or does not last, the reason is shown in place of the progress."""
    if goal.lapse:
        return (goal.lapse.brief if goal.receiver.least_power else f"trips {goal.lapse.brief}").capitalize()
    is_empty = goal.power < _EMPTY * goal.receiver.least_power if goal.receiver.colors else goal.fill < _EMPTY
    return (goal.reason.brief if goal.reason and is_empty else goal.progress + _power_if_lit(goal)).capitalize()


def _power_if_lit(goal: Goal) -> str:
    return f", {percent(goal.power)}" if goal.met and goal.receiver.least_power else ""


def _chips(goals: Sequence[Goal], sharing: Sequence[str]) -> list[Chip]:
    groups = defaultdict(list)
    for index, goal in enumerate(goals):
        groups[_noun(goal) if _noun(goal) in sharing else index].append(goal)
    return [Chip(group) for group in groups.values()]


def _noun(goal: Goal) -> str:
    return next(word for word in goal.label.split() if word in _NOUNS)


_DIAL, _GAP = 25, 22


def draw_goals(shell: Shell, goals: Sequence[Goal], box: Box) -> None:
    for members, crowded, cell in _row(shell.paint, shell.density, box, _SameGoals(goals)):
        _draw_chip(shell, Chip([goals[index] for index in members], crowded), cell)


def goals_left(shell: Shell, goals: Sequence[Goal], box: Box) -> float:
    """The left edge of what `draw_goals` draws."""
    return _row(shell.paint, shell.density, box, _SameGoals(goals))[0][2].left


@dataclass(frozen=True)
class _SameGoals:
    """Equal whatever the light does, which has no say in the layout."""

    goals: Sequence[Goal]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _SameGoals) and self._receivers == other._receivers

    @property
    def _receivers(self) -> list[Receiver]:
        return [goal.receiver for goal in self.goals]


@last_result
def _row(paint: Painter, _density: float, box: Box, same: _SameGoals) -> list[tuple[list[int], bool, Box]]:
    """For each chip: the indices of its goals, whether it is crowded, and its place."""

    def width_of(chip: Chip) -> float:
        widest = max(paint.measure(text, theme.SMALL)[0] for text in chip.possible_texts)
        return _DIAL * len(chip.dials) + 4 + widest + _GAP

    chips, indices = arrange(same.goals, width_of, box.width + _GAP), {g.id: i for i, g in enumerate(same.goals)}
    widths = [width_of(chip) for chip in chips]
    squeeze = min(1, (box.width + _GAP) / sum(widths))
    left = box.center[0] - (sum(widths) * squeeze - _GAP) / 2
    return [
        (
            [indices[goal.id] for goal in chip.goals],
            chip.crowded,
            Box(left + x * squeeze, box.top, width * squeeze, box.height),
        )
        for chip, width, x in zip(chips, widths, accumulate(widths, initial=0.0), strict=False)
    ]


def goal_tip(goal: Goal, light: Light) -> str:
    text = name_of(goal) + goal.sentence.removeprefix(goal.label) + _power_if_lit(goal)
    if goal.reason and goal.reading.wrong_color and (strays := unwanted_colors(light, goal.receiver)):
        return f"{text}  ·  it gets {strays}"
    return text


def draw_pointed_goal(shell: Shell, goals: Sequence[Goal], light: Light, camera: Camera, pointer: Point) -> None:
    """The tooltip of each goal under the pointer."""
    point = camera.to_field(pointer)
    for goal in goals:
        if math.dist(point, goal.receiver.at) <= goal.receiver.radius + 6 / camera.scale:
            x, y = camera.to_pixel(goal.receiver.at)
            _draw_tooltip(shell, goal_tip(goal, light), (x, y - goal.receiver.radius * camera.scale))


def _draw_tooltip(shell: Shell, text: str, at: Point) -> None:
    width = shell.paint.measure(text, theme.SMALL)[0]
    box = Box.around((at[0], at[1] - 30), width + 20, 26).within(shell.box.inset(8))
    shell.paint.panel(box, 13)
    shell.paint.text((box.left + 10, box.center[1]), text, theme.SMALL, theme.TEXT, LEFT)


def _draw_chip(shell: Shell, chip: Chip, box: Box) -> None:
    paint, y = shell.paint, box.center[1]
    for index, goal in enumerate(chip.dials):
        _draw_dial(paint, (box.left + 10 + _DIAL * index, y), goal, shell.ui.eased(("goal", goal.id), goal.fill))
    x = box.left + _DIAL * len(chip.dials) + 4
    for text, ink, down in (chip.title, theme.MUTED, -9), (chip.status, _status_color(chip.most_urgent), 9):
        paint.text((x, y + down), paint.shortened(text, theme.SMALL, box.right - x - 4), theme.SMALL, ink, LEFT)


def _is_at_fault(goal: Goal) -> bool:
    return goal.too_bright or bool(goal.lapse and not goal.optional)


def _status_color(goal: Goal) -> Color:
    return theme.WARNING if _is_at_fault(goal) else theme.MUTED if goal.met or goal.optional else theme.TEXT


def _draw_dial(paint: Painter, center: Point, goal: Goal, fill: float) -> None:
    color = theme.WARNING if goal.too_bright else _color_of(goal)
    if goal.met:
        paint.disc(center, 10, color.faded(0.9 if goal.power else 0.45))
        paint.icon(icons.CHECK, center, 13, theme.NIGHT)
        return
    if goal.receiver.colors and not goal.too_bright:
        _draw_color_dial(paint, center, goal)
        return
    paint.ring(center, 9.5, color.faded(0.6), 2)
    if fill > 0.01:
        paint.line(arc(*center, 9.5, -90, 360 * fill - 90), color, 2.5)
    if goal.too_bright or goal.optional:
        paint.icon(icons.CLOSE if goal.too_bright else icons.GEM, center, 11, color)
    elif tint := goal.receiver.tint:
        paint.glyph(palette.glyph_of(*tint), center, 5.5, color.toward(theme.WHITE, 0.25))


def _draw_color_dial(paint: Painter, center: Point, goal: Goal) -> None:
    """An arc for each colour that it wants, and the glyph of the one that it lacks most."""
    tint = goal.receiver.tint
    powers, span = goal.reading.by_color or (0.0,) * len(tint), 360 / len(tint)
    for index, (wavelength, power) in enumerate(zip(tint, powers, strict=True)):
        color, start = Color.of(beam_color(wavelength)), index * span - 80
        paint.line(arc(*center, 9.5, start, start + span - 20), color.faded(0.45), 2)
        if (fill := min(power / goal.receiver.least_power, 1)) > 0.01:
            paint.line(arc(*center, 9.5, start, start + (span - 20) * fill), color, 3)
    weakest = tint[powers.index(min(powers))]
    paint.glyph(palette.glyph_of(weakest), center, 5, Color.of(beam_color(weakest)).toward(theme.WHITE, 0.25))


def _color_of(goal: Goal) -> Color:
    if tint := goal.receiver.tint:
        return Color.of(beam_color(*tint))
    return Color.of(palette.GEM if goal.optional else palette.PALE)
