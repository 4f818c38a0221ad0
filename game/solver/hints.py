"""Hints in three steps: the idea, then a region, then a ghost. They continue from the player's position."""

from dataclasses import replace

from game.puzzle.model.level import Level, per_level
from game.puzzle.model.phrases import percent
from game.puzzle.model.receivers import Target
from game.puzzle.model.state import State
from game.puzzle.rules.goal_text import next_star_advice
from game.puzzle.rules.moves import Remove, aimables, angle_of
from game.puzzle.rules.verdict import met
from game.puzzle.simulate.batch import trace_power
from game.solver.board_hints import UNWINNABLE, board_hint
from game.solver.budget import Budget
from game.solver.hint_moves import Hint as Hint
from game.solver.hint_moves import hint_of, legal_moves_towards
from game.solver.plays import is_win, piece_par, stored_win
from game.solver.quality.tolerance import tolerances
from game.solver.search.random_search import search
from game.solver.solve import try_warm_up, warm_up
from game.solver.trace_cost import scaled_traces

STEPS = 3

# In traces of cost 1: to finish the player's own play, and to solve a level that has no stored solution.
_FINISHING_TRACES = 20_000
_SOLVING_TRACES = 150_000
# The time allowed for checking the stored solution, and again for the searches.
_MOST_SECONDS = 10
# Between a gem and the ring round it, as a share of the field's size.
_RING_MARGIN = 1 / 40
_IDEA_FOR_ANY_LEVEL = "Work backwards: from where could light reach the target?"


def hint(level: Level, state: State, step: int, seconds: float = _MOST_SECONDS, *, stars: int = 0) -> Hint:
    """The hint of step 1, 2 or 3. For the same state, steps 2 and 3 describe the same move.

    For a player who has won one or two `stars`, it is about the next.
    """
    advice = next_star_advice(level, stars)
    if step <= 1 and stars != 2:
        return Hint(f"{advice} {level.hint or _IDEA_FOR_ANY_LEVEL}".lstrip())
    with Budget().enforced() as deadline:
        if step <= 1:
            return _about_gems(level, state, advice, seconds)
        sought = _with_gems_as_targets(level) if stars == 2 else level
        found = _next_move(sought, state, step, seconds, level.par if advice else None)
    if found and advice and found.region and step == 2:
        return replace(found, text=f"For the next star: {found.text[0].lower()}{found.text[1:]}")
    if found and not (advice and found is UNWINNABLE):
        return found
    if deadline.untraced:
        return Hint("This level's light takes too long to trace for a way on to be found.")
    way = "to the next star" if advice else "on"
    return Hint(f"No way {way} was found from here. Try putting a piece back, or start again.")


@per_level
def _with_gems_as_targets(level: Level) -> Level:
    """The level that only a play with every gem wins."""
    gates = (
        Target(**gem.model_dump(exclude_none=True) | {"needs": gem.least_power}, through=True) for gem in level.gem
    )
    return level.model_copy(update={"target": (*level.target, *gates), "gem": ()})


def _about_gems(level: Level, state: State, advice: str, seconds: float) -> Hint:
    """Rings the first gem that is dark."""
    with Budget(seconds=seconds).enforced():
        are_met = met(level, trace_power(level, state)[None])[0, len(level.target) :]
    gem = next((gem for gem, is_met in zip(level.gem, are_met, strict=True) if not is_met), None)
    if gem is None:
        return Hint(advice)
    light = f"{gem.color} light" if gem.color else "its colours" if gem.tint else "the light"
    ring = gem.at, gem.radius + _RING_MARGIN * max(level.size)
    return Hint(f"{advice} The ringed one needs {percent(gem.least_power)} of {light}.", ring)


def _next_move(level: Level, state: State, step: int, seconds: float, par: int | None) -> Hint | None:
    """Towards any win, or with `par` one that is within it."""
    most_pieces = None if level.prediction else par
    with Budget(seconds=seconds).enforced():
        if is_win(level, state):
            if _is_within(state, most_pieces):
                return Hint(_about_a_win(level, state, par))
            if not level.board and _is_within(lean := _without_spare_pieces(level, state), most_pieces):
                spare = next(index for index, placed in enumerate(state.placed) if placed not in lean.placed)
                found = hint_of(level, state, lean, Remove(spare), step)
                return replace(found, text="You can do without a piece in here.") if step == 2 else found
        stored = stored_win(level)
        goal = _keeping_players_moves(level, stored, state) if stored and _is_within(stored, most_pieces) else None
    if not goal:
        warm_up(level)
    may_search = try_warm_up(level)  # Until the search is compiled, the stored solution will do.
    if level.board and may_search and (deduced := board_hint(level, state, step, seconds, most_pieces)):
        return deduced
    if not goal or (may_search and any(placed not in goal.placed for placed in state.placed)):
        goal = _searched_goal(level, state, goal, Budget(seconds=seconds), most_pieces)
    move = goal and next(legal_moves_towards(level, state, goal), None)
    return hint_of(level, state, goal, move, step) if goal and move else None


def _is_within(state: State, most_pieces: int | None) -> bool:
    return most_pieces is None or len(state.placed) <= most_pieces


def _about_a_win(level: Level, state: State, par: int | None) -> str:
    if not level.prediction:
        return "That is it: this wins as it stands."
    if par is not None and state.shots >= par:
        return "That will do it, but your shots are spent. Remember it, and choose Replay after the win."
    return "That will do it. Fire!"


def _without_spare_pieces(level: Level, win: State) -> State:
    for spare in win.placed:
        trial = replace(win, placed=tuple(placed for placed in win.placed if placed != spare))
        win = trial if is_win(level, trial) else win
    return win


def _searched_goal(
    level: Level, state: State, goal: State | None, budget: Budget, most_pieces: int | None
) -> State | None:
    """A win that keeps as much as it can of what the player has done. `goal` is the one to fall back on."""
    with budget.enforced():
        if state.placed and _is_within(state, most_pieces):
            finishing = budget.part(traces=scaled_traces(level, _FINISHING_TRACES))
            # The player's aims are left out. Otherwise following a hint about an aim would change the goal.
            own = search(level, finishing, most_pieces=piece_par(level), start=State(placed=state.placed))
            if own and all(tolerance.forgives for tolerance in tolerances(level, own)):
                goal = own
        goal = goal or search(level, budget.part(traces=scaled_traces(level, _SOLVING_TRACES)), most_pieces=most_pieces)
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
