"""An endless run as it is saved: the outcome of each round, from which its score and its skips follow."""

from pydantic import NonNegativeInt

from game.puzzle.model.fields import Table

SKIPS = 3


class EndlessRun(Table):
    seed: NonNegativeInt
    rounds: tuple[NonNegativeInt | None, ...] = ()
    """The points of each finished round, or None for one that was skipped."""
    ended: bool = False

    @property
    def score(self) -> int:
        return sum(points or 0 for points in self.rounds)

    @property
    def solved(self) -> int:
        return len(self.rounds) - self.rounds.count(None)

    @property
    def skips_left(self) -> int:
        return max(SKIPS - self.rounds.count(None), 0)

    def is_at(self, number: int) -> bool:
        """Whether this round, counted from 0, is the one to play."""
        return not self.ended and number == len(self.rounds)

    def after(self, number: int, points: int | None) -> "EndlessRun":
        """With this round won or skipped. A round counts once, and a skip with none left ends the run."""
        if not self.is_at(number):
            return self
        if points is None and not self.skips_left:
            return self.end()
        return self.model_copy(update={"rounds": (*self.rounds, points)})

    def end(self) -> "EndlessRun":
        return self.model_copy(update={"ended": True})
