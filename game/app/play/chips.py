"""Gives each of a level's goals a place in one row. The places depend on the level alone, so they hold still."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.puzzle.model.level import Level, per_level
from game.puzzle.rules.goal_text import bounce_words, reading_order
from game.puzzle.rules.verdict import Goal

_EMPTY = 0.1
_NOUNS = "target", "sensor", "gate", "gem"
# The kinds that share one chip, from the roomiest row to the tightest.
_SHARING = (), ("sensor",), ("sensor", "gem"), ("sensor", "gem", "gate"), _NOUNS


class Chip(NamedTuple):
    """Goals of one kind: a dial for each, and words about the one that is most pressing."""

    goals: Sequence[Goal]
    crowded: bool = False
    """There is room for one dial only."""

    @property
    def pressing(self) -> Goal:
        return min(self.goals, key=lambda goal: (goal.met, not goal.too_bright))

    @property
    def dials(self) -> Sequence[Goal]:
        return [self.pressing] if self.crowded else self.goals

    @property
    def title(self) -> str:
        alike = len({_status_of(goal) for goal in self.goals}) == 1
        return self._plural if alike and self.goals[1:] else _title_of(self.pressing)

    @property
    def status(self) -> str:
        return _status_of(self.pressing)

    @property
    def possible_texts(self) -> list[str]:
        """What its width must allow for."""
        return [self._plural, "Wrong colour"] + [
            text for goal in self.goals for text in (_title_of(goal), goal.longest_progress)
        ]

    @property
    def _plural(self) -> str:
        return f"{len(self.goals)} {'bonus ' * self.goals[0].optional}{_noun(self.goals[0])}s"


def name_of(goal: Goal) -> str:
    return "Bonus gem" if goal.label == "gem" else goal.label.capitalize()


def in_row_order(level: Level, goals: Sequence[Goal]) -> list[Goal]:
    return [goals[index] for index in _row_order(level)]


def arrange(goals: Sequence[Goal], width_of: Callable[[Chip], float], room: float) -> list[Chip]:
    """The roomiest row that fits, or else the tightest."""
    for sharing in _SHARING:
        chips = _chips(goals, sharing)
        if sum(map(width_of, chips)) <= room:
            return chips
    return [chip._replace(crowded=True) for chip in chips]


@per_level
def _row_order(level: Level) -> list[int]:
    return reading_order(level.receivers)


def _title_of(goal: Goal) -> str:
    """With its rule of bounces, which nothing on the bench shows."""
    bounces = bounce_words(goal.receiver)
    return f"{name_of(goal)}, {bounces}" if bounces else name_of(goal)


def _status_of(goal: Goal) -> str:
    """Light that reaches a goal and leaves it empty needs explaining more than counting."""
    return (goal.reason.brief if goal.reason and goal.fill < _EMPTY else goal.progress).capitalize()


def _chips(goals: Sequence[Goal], sharing: Sequence[str]) -> list[Chip]:
    groups = defaultdict(list)
    for index, goal in enumerate(goals):
        groups[_noun(goal) if _noun(goal) in sharing else index].append(goal)
    return [Chip(group) for group in groups.values()]


def _noun(goal: Goal) -> str:
    return next(word for word in goal.label.split() if word in _NOUNS)
