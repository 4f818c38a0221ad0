"""The three steps of a hint, computed in the background."""

from concurrent.futures import Future
from functools import partial

from game.geometry.shapes.outline import Point
from game.puzzle.model.kinds.dials import has_dial
from game.puzzle.model.level import Level
from game.puzzle.model.state import Placement, State
from game.puzzle.rules.moves import Aim, Place, Shift, aimables
from game.solver.hints import STEPS, Hint, hint
from game.threads import in_background


class Hints:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.step = 0
        self.shown: Hint | None = None
        self._asked_at = State()
        self._pending: Future[Hint] | None = None

    @property
    def thinking(self) -> bool:
        return self._pending is not None

    @property
    def is_on(self) -> bool:
        return self.thinking or self.shown is not None

    def next_step(self, state: State) -> int:
        """After the last step: 0 to hide the hint, or 2 (the next move's region) if the player has moved since."""
        return self.step + 1 if self.step < STEPS else 0 if state == self._asked_at else 2

    def ask(self, state: State, stars: int = 0) -> None:
        """`stars` are those that the player has already won."""
        if self._pending:
            return
        self.step, self._asked_at = self.next_step(state), state
        if self.step:
            self._pending = in_background(partial(hint, self.level, state, self.step, stars=stars))
        else:
            self.shown = None

    def update(self) -> bool:
        """Returns whether a hint has just become ready."""
        if not (self._pending and self._pending.done()):
            return False
        self.shown, self._pending = self._pending.result(), None
        return True

    def follow(self, state: State) -> None:
        """On a board, a hint about a piece ends when that piece changes. The next one starts again at a region."""
        if self.level.board and self.shown and self.shown.region and not self._pending:
            center = self.shown.region[0]
            if any(each.at == center and each not in state.placed for each in self._asked_at.placed):
                self.step, self.shown = 1, None

    def line(self, state: State) -> str:
        """The current hint's text for the heading, or nothing."""
        if not self.shown:
            return ""
        has_acted = self.shown.move and state != self._asked_at
        return f"Hint {self.step} of {STEPS}:  {self.shown.text}" + " Then ask again." * bool(has_acted)

    @property
    def region(self) -> tuple[Point, float] | None:
        """None while a ghost shows, since two dashed outlines are hard to tell apart."""
        return self.shown.region if self.shown and not self.ghosts else None

    @property
    def ghosts(self) -> tuple[Placement, ...]:
        match self.shown.move if self.shown else None:
            case Aim(name, degrees) if not has_dial(aimables(self.level)[name]):
                return (Placement(piece=name, at=aimables(self.level)[name].at, angle=degrees),)
            case Place(piece, at, angle):
                return (Placement(piece=piece, at=at, angle=angle),)
            case Shift(index, at, angle):
                return (Placement(piece=self._asked_at.placed[index].piece, at=at, angle=angle),)
        return ()
