"""Hints in three steps: the idea, then a region, then a ghost. They continue from the player's position."""

from dataclasses import replace

from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.puzzle.rules.moves import aimables, angle_of
from game.solver.board_hints import board_hint
from game.solver.budget import Budget
from game.solver.hint_moves import Hint as Hint
from game.solver.hint_moves import hint_of, legal_moves_towards
from game.solver.plays import is_win, piece_par, stored_win
from game.solver.quality.tolerance import tolerances
from game.solver.search.random_search import search
from game.solver.solve import warm_up
from game.solver.trace_cost import scaled_traces

STEPS = 3

# In traces of cost 1: to finish the player's own play, and to solve a level that has no stored solution.
_FINISHING_TRACES = 20_000
_SOLVING_TRACES = 150_000
# The time allowed for checking the stored solution, and again for the searches.
_MOST_SECONDS = 10
_IDEA_FOR_ANY_LEVEL = "Work backwards: from where could light reach the target?"


def hint(level: Level, state: State, step: int, seconds: float = _MOST_SECONDS) -> Hint:
    """The hint of step 1, 2 or 3. For the same state, steps 2 and 3 describe the same move."""
    if step <= 1:
        return Hint(level.hint or _IDEA_FOR_ANY_LEVEL)
    with Budget().enforced() as deadline:
        found = _next_move(level, state, step, seconds)
    if found:
        return found
    if deadline.untraced:
        return Hint("This level's light takes too long to trace for a way on to be found.")
    return Hint("No way on was found from here. Try putting a piece back, or start again.")


def _next_move(level: Level, state: State, step: int, seconds: float) -> Hint | None:
    with Budget(seconds=seconds).enforced():
        if is_win(level, state):
            return Hint("That will do it. Fire!" if level.prediction else "That is it: this wins as it stands.")
        stored = stored_win(level)
        goal = stored and _keeping_players_moves(level, stored, state)
    if level.board and (deduced := board_hint(level, state, step, seconds)):
        return deduced
    if not goal or any(placed not in goal.placed for placed in state.placed):
        warm_up(level)
        goal = _searched_goal(level, state, goal, Budget(seconds=seconds))
    move = goal and next(legal_moves_towards(level, state, goal), None)
    return hint_of(level, state, goal, move, step) if goal and move else None


def _searched_goal(level: Level, state: State, goal: State | None, budget: Budget) -> State | None:
    """A win that keeps as much as it can of what the player has done. `goal` is the one to fall back on."""
    with budget.enforced():
        if state.placed:
            finishing = budget.part(traces=scaled_traces(level, _FINISHING_TRACES))
            # The player's aims are left out. Otherwise following a hint about an aim would change the goal.
            own = search(level, finishing, most_pieces=piece_par(level), start=State(placed=state.placed))
            if own and all(tolerance.forgives for tolerance in tolerances(level, own)):
                goal = own
        goal = goal or search(level, budget.part(traces=scaled_traces(level, _SOLVING_TRACES)))
        return goal and _keeping_players_moves(level, goal, state)


def _keeping_players_moves(level: Level, goal: State, state: State) -> State:
    """The goal, with the player's own aims and pieces in place of its own wherever it still wins."""
    for name in aimables(level):
        trial = replace(goal, aims={**goal.aims, name: angle_of(level, state, name)})
        goal = trial if is_win(level, trial) else goal
    for placed in state.placed:
        for number, wanted in enumerate(goal.placed):
            if wanted.piece == placed.piece and wanted not in state.placed and placed not in goal.placed:
                trial = replace(goal, placed=(*goal.placed[:number], placed, *goal.placed[number + 1 :]))
                goal = trial if is_win(level, trial) else goal
    return goal
