"""Drives the compiled search in short calls, so that it keeps to its budget and to bounded memory."""

import sys
from collections.abc import Iterator

import numpy as np

from game.geometry.shapes.outline import Indices
from game.optics.batch import FIRST_ROOM, GROWTH
from game.optics.deadline import current_deadline
from game.optics.kernel.receivers import PATH, READINGS
from game.optics.kernel.tables import LEDGER_ENTRIES, SOURCE
from game.optics.memory import new_legs, new_scratch
from game.optics.scene import with_loose_edges
from game.puzzle.model.level import Level
from game.puzzle.rules.run import MAX_STEPS
from game.puzzle.simulate.tables import level_tables
from game.solver.budget import Budget
from game.solver.exact.board.choices import BoardTooLargeError, Choices
from game.solver.exact.board.kernel import rows
from game.solver.exact.board.kernel.search import FINISHED, NEEDS_ROOM, explore
from game.solver.exact.board.tables import board_tables

# A test is of one leg against an edge, a site or a receiver. A call makes about this many, in hundredths of a second.
_TESTS_A_CALL = 1 << 22
_MOST_TESTS_A_PLAY = 1 << 27
_MOST_LEGS_A_PLAY = 1 << 19
_TOUCHES_A_LEG = 8
_WINS_A_CALL = 256
_MOST_ROWS = 1 << 21
"""Of the edges of one play, of its sources, and of the children that wait along the path."""


class BoardSearch:
    """Finds a set of plays that holds every win from which no piece can be taken."""

    def __init__(self, level: Level, choices: tuple[Choices, ...], most_pieces: int | None) -> None:
        self._board, self._numbers = board_tables(level, choices)
        board, shared = self._board, level_tables(level)
        left = np.ones(len(board.parts), np.intp)
        left[: len(choices)] = [len(each.copies) if each.part.tray else 1 for each in choices]
        aims = int(board.sites["is_aim"].sum())
        pieces = min(int(left[board.parts["is_piece"]].sum()), len(board.sites) - aims)
        pieces = pieces if most_pieces is None else min(pieces, most_pieces)
        edges, self._sources = (
            int(left @ (board.parts[f"stop_{name}"] - board.parts[f"first_{name}"])) for name in ("edge", "source")
        )
        if max(edges, self._sources, (pieces + aims) * len(board.poses) // 8) > _MOST_ROWS:
            raise BoardTooLargeError("the tray holds too much for the memory allowed")

        self._search = _new_search(board, left, pieces, aims)
        self._scene = with_loose_edges(shared.scene, [(np.resize(board.edges, edges), (0, 0), 0)])
        self._receivers, self._scratch = shared.receivers, new_scratch(self._scene)
        self._tests_a_leg = len(self._scene.space.edges) + len(board.poses) + len(board.receivers)
        self._work = self._new_workspace(FIRST_ROOM)
        self.is_finished = False

    @property
    def decisions(self) -> int:
        return int(self._search.counts[rows.DECISIONS])

    @property
    def untraced(self) -> int:
        """How many plays had too much light. What would follow from them is not searched."""
        return int(self._search.counts[rows.UNTRACED])

    def plays(self, budget: Budget) -> Iterator[Indices]:
        """Batches of plays, as rows of the choices' pose numbers, filled up with −1. They may be illegal."""
        search, counts, most_legs = self._search, self._search.counts, max(1, _TESTS_A_CALL // self._tests_a_leg)
        while not self.is_finished and not budget.exhausted and current_deadline().allows():
            before, counts[rows.WINS] = self.decisions, 0
            most = before + max(1, int(min(budget.traces - budget.spent, sys.maxsize // 2)))
            tables = self._scene, self._receivers, self._scratch, self._board, search, self._work
            status = explore(*tables, most, most_legs)
            budget.spend(self.decisions - before)
            self.is_finished = status == FINISHED
            if status == NEEDS_ROOM:
                self._make_room()
            if counts[rows.WINS]:
                yield self._numbered(search.wins[: counts[rows.WINS]])

    def _numbered(self, wins: Indices) -> Indices:
        return np.where(wins < 0, -1, self._numbers[wins])

    def _make_room(self) -> None:
        room = GROWTH * len(self._work.paths)
        if room <= min(_MOST_LEGS_A_PLAY, _MOST_TESTS_A_PLAY // self._tests_a_leg):
            self._work = self._new_workspace(room)
        else:
            self._search.counts[rows.UNTRACED] += 1
            self._search.counts[rows.IS_EXPANDED] = 1

    def _new_workspace(self, legs: int) -> rows.Workspace:
        board = self._board
        steps = min(MAX_STEPS, 2 ** len(board.switches))
        candidates = np.zeros(len(board.poses), rows.CANDIDATE)
        candidates["rank"] = -1
        return rows.Workspace(
            sources=np.zeros(self._sources, SOURCE),
            legs=new_legs(legs, self._scene),
            paths=np.empty(legs, PATH),
            ledger=np.zeros(LEDGER_ENTRIES),
            leg_starts=np.zeros(steps + 1, np.intp),
            settings=np.zeros((steps + 1, len(board.switches)), bool),
            readings=np.empty((steps, len(board.receivers), READINGS)),
            candidates=candidates,
            ranked=np.empty(len(board.poses), np.intp),
            touches=np.empty((_TOUCHES_A_LEG * legs + len(board.poses), 2), np.intp),
            last_ranks=np.empty((legs, 2), np.intp),
            meets_driven=np.empty(legs, bool),
            changes=np.empty(len(board.poses)),
            failing=np.empty(len(board.targets), np.intp),
        )


def _new_search(board: rows.BoardTables, left: Indices, pieces: int, aims: int) -> rows.Search:
    counts, deepest = np.zeros(rows.IS_EXPANDED + 1, np.intp), board.first_depth + pieces + aims
    counts[[rows.DEPTH, rows.PIECES_LEFT, rows.AIMS_LEFT]] = board.first_depth, pieces, aims
    first_fixed, path = len(board.poses) - board.first_depth, np.zeros(deepest, np.intp)
    path[: board.first_depth] = np.arange(first_fixed, len(board.poses))
    return rows.Search(
        counts,
        path,
        frames=np.zeros(deepest + 1, rows.FRAME),
        stack=np.empty((pieces + aims) * len(board.poses) + 1, np.intp),
        barred=np.bincount(board.conflicts[board.conflict_starts[first_fixed] :], minlength=len(board.poses)),
        taken=np.zeros(len(board.sites), bool),
        left=left,
        wins=np.empty((_WINS_A_CALL, pieces + aims), np.intp),
    )
