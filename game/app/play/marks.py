"""The player's pencil marks on the holes of a board. They are notes: no rule, undo or share code knows of them."""

from collections.abc import Callable
from functools import partial

from game.files.saves.progress import Mark, Saves
from game.geometry.shapes.outline import Point

_NEXT: dict[Mark | None, Mark | None] = {None: "cannot", "cannot": "must", "must": None}


class PencilMarks:
    def __init__(self) -> None:
        self.by_hole: dict[Point, Mark] = {}
        self._save: Callable[[dict[Point, Mark]], None] = lambda _: None

    def open(self, saves: Saves, key: str) -> None:
        """Takes up a level's saved marks, and saves each change from now on."""
        self.by_hole, self._save = saves.marks(key), partial(saves.keep_marks, key)

    def cycle(self, hole: Point) -> None:
        self._set(hole, _NEXT[self.by_hole.get(hole)])

    def toggle(self, hole: Point, mark: Mark) -> None:
        self._set(hole, None if self.by_hole.get(hole) == mark else mark)

    def erase(self) -> None:
        self.by_hole = {}
        self._save(self.by_hole)

    def _set(self, hole: Point, mark: Mark | None) -> None:
        if mark:
            self.by_hole[hole] = mark
        else:
            self.by_hole.pop(hole, None)
        self._save(self.by_hole)
