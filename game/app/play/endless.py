"""The points of a round in an endless run, and which runs are the current and the best."""

from game.files.saves.progress import Saves
from game.files.saves.runs import EndlessRun

POINTS_PER_GRADE = 100
_SPEED_BONUS, _HINT_COST = 0.5, 0.25


def round_points(grade: int, seconds: float, hints: int) -> int:
    """The bonus for speed falls to nothing over 2 minutes at grade 1, and over 20 at grade 7."""
    time_left = max(1 - seconds / (60 * (3 * grade - 1)), 0)
    return round(POINTS_PER_GRADE * grade * max(1 + _SPEED_BONUS * time_left - _HINT_COST * hints, 0))


def current_run(saves: Saves) -> EndlessRun | None:
    """The newest that has not ended. Two copies of the game may each have started one."""
    return next((run for run in reversed(saves.runs) if not run.ended), None)


def best_runs(saves: Saves) -> list[EndlessRun]:
    """Those with a score, highest first. Of equals, the earlier leads."""
    return sorted((run for run in saves.runs if run.score), key=lambda run: -run.score)
