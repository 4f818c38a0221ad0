"""Unlimited undo and redo."""

from dataclasses import replace

from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.puzzle.rules.moves import Move, apply


class History:
    """The positions that a player has been through. Shots are counted beside them, so undo refunds none."""

    def __init__(self, level: Level, state: State | None = None) -> None:
        """Start from the opening position, or from a legal `state`."""
        self.level = level
        self.state = state or State()
        self._undone: list[State] = []
        self._earlier: list[State] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def do(self, move: Move, *, merge: bool = False) -> State:
        """Make a move; raises `MoveError` and changes nothing if it is forbidden.

        With `merge` it is undone together with the move before, as the notches of one spin of the wheel should be.
        """
        return self._step(apply(self.level, self.state, move), merge)

    def jump(self, state: State) -> State:
        """Go to a legal position, such as a pasted one, in one step that can be undone."""
        return self._step(replace(state, shots=max(state.shots, self.state.shots)), merge=False)

    def undo(self) -> State:
        return self._travel(self._earlier, self._undone)

    def take_back(self) -> State:
        """Undo the last move, so that it cannot be redone."""
        return self._travel(self._earlier, [])

    def redo(self) -> State:
        return self._travel(self._undone, self._earlier)

    def _step(self, state: State, merge: bool) -> State:
        if (state.aims, state.placed) != (self.state.aims, self.state.placed):
            if not merge or not self._earlier or self._undone:
                self._earlier.append(self.state)
            self._undone.clear()
        self.state = state
        return state

    def _travel(self, source: list[State], sink: list[State]) -> State:
        if source:
            sink.append(self.state)
            self.state = replace(source.pop(), shots=self.state.shots)
        return self.state
