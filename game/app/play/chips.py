"""Fits what the level still asks for into one or two rows, with fewer words the more there is to say."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from game.puzzle.verdict import Goal

_MOST_DIALS = 8
_NOUNS = "target", "sensor", "gate", "gem"


class Chip(NamedTuple):
    goals: Sequence[Goal]
    """Each is drawn as a dial."""
    text: str


def sentence(goal: Goal) -> str:
    return f"Bonus {goal.sentence}" if goal.label == "gem" else goal.sentence[:1].upper() + goal.sentence[1:]


def arrange(goals: Sequence[Goal], width_of: Callable[[Chip], float], room: float) -> list[list[Chip]]:
    """If even the tersest wording is too long, what is nearest to being met stays and the rest is counted."""
    each = [Chip([goal], sentence(goal)) for goal in goals]
    grouped = list(_grouped(goals))
    terse = [chip._replace(text="") if chip.goals[0].met else chip for chip in grouped]
    for chips, most_rows in (each, 1), (grouped, 1), (grouped, 2), (terse, 2):
        if len(rows := _rows(chips, width_of, room)) <= most_rows:
            return rows
    missing = sorted(
        (chip for chip in terse if chip.text), key=lambda chip: (chip.goals[0].optional, -chip.goals[0].fill)
    )
    first, *others = _rows(missing, width_of, room) or [[]]
    return [first, [Chip([], f"and {sum(map(len, others))} more")]] if others else [first]


def _grouped(goals: Sequence[Goal]) -> Iterator[Chip]:
    """Goals of one kind that are doing alike share their words: "3 sensors: dark"."""
    alike = defaultdict(list)
    for goal in goals:
        noun = next((word for word in goal.label.split() if word in _NOUNS), "target")
        alike[noun, goal.sentence.removeprefix(goal.label)].append(goal)
    for (noun, progress), group in alike.items():
        yield Chip(group[:_MOST_DIALS], f"{len(group)} {noun}s{progress}" if group[1:] else sentence(group[0]))


def _rows(chips: list[Chip], width_of: Callable[[Chip], float], room: float) -> list[list[Chip]]:
    rows: list[list[Chip]] = []
    left = 0.0
    for chip in chips:
        width = width_of(chip)
        if not rows or width > left:
            rows.append([])
            left = room
        rows[-1].append(chip)
        left -= width
    return rows
