"""The gates for depth: whether a level makes the player think. A script can call each with the level alone."""

from collections.abc import Iterator

import numpy as np

from game.puzzle.model.level import Level
from game.puzzle.model.phrases import plural
from game.puzzle.model.receivers import Gem, Target
from game.puzzle.model.state import State
from game.puzzle.simulate.result import simulate
from game.solver.exact.board.prove import prove_board
from game.solver.plays import piece_par, stored_win
from game.solver.quality.gate import PROOF_TRACES, Allowance, Gate, Outcome, allowance
from game.solver.quality.greedy import TRIES, play_greedily, weighs_every_move
from game.solver.quality.routes import plan, uses
from game.solver.search.random_search import search

MOST_GREEDY_WINS = 0.05
LEAST_SHARED_PIECES = 2
MOST_SOLUTIONS = 3

# A proof for a gate stops at this many solutions.
_ENOUGH_SOLUTIONS = 100

# At an effort of 1, in traces of cost 1.
_GREEDY_TRACES = 600_000
_GREEDY_TRACES_ON_A_BOARD = 20_000_000
_TRACES_PER_PLAIN_WIN = 60_000
_SEARCHES_FOR_A_PLAIN_WIN = 8


def not_greedy(level: Level, budget: Allowance | None = None, seed: int = 0) -> Gate:
    name, traces = "not greedy", _GREEDY_TRACES_ON_A_BOARD if weighs_every_move(level) else _GREEDY_TRACES
    tries, wins, _ = play_greedily(level, (budget or allowance(level))(traces), seed)
    passed = not wins if level.challenge else wins < MOST_GREEDY_WINS * TRIES
    moves = "every legal move" if weighs_every_move(level) else "a sample of moves"
    limit = "a challenge allows none" if level.challenge else f"the limit is under {MOST_GREEDY_WINS:.0%}"
    detail = f"taking the best of {moves}, and nothing back, wins {wins} of {tries} tries; {limit}"
    if passed and tries < TRIES:
        return Gate(name, Outcome.UNSURE, f"{detail}, but {TRIES} tries need more effort")
    return Gate.judged(name, passed, detail)


def shared(level: Level, budget: Allowance | None = None, seed: int = 0) -> Gate:
    if (state := stored_win(level)) is None:
        return Gate("shared", Outcome.UNSURE, "there is no winning [solution] to measure")
    counts = uses(level, state)
    twice = [handle for handle, count in counts.items() if count > 1]
    names = [
        "{} at [{:g}, {:g}]".format(state.placed[each].piece, *state.placed[each].at) if isinstance(each, int) else each
        for each in twice
    ]
    which = f" ({', '.join(names)})" if names else ""
    detail = f"{len(twice)} of the solution's {len(counts)} pieces and pivots serve two beams, passes or steps{which}"
    return Gate.judged("shared", len(twice) >= LEAST_SHARED_PIECES, f"{detail}; at least {LEAST_SHARED_PIECES} must")


def tight(level: Level, budget: Allowance | None = None, seed: int = 0) -> Gate:
    if not level.board:
        return Gate("tight", Outcome.EXEMPT, "only a board's solutions can be counted")
    proof = prove_board(level, (budget or allowance(level))(PROOF_TRACES), stop_after=_ENOUGH_SOLUTIONS)
    count, par = len(proof.solutions), piece_par(level)
    if not count:
        if proof.complete:
            return Gate("tight", Outcome.FAILED, "it is proved that no play wins")
        return Gate("tight", Outcome.UNSURE, f"no solution was found, but {proof.why_incomplete}")
    fewest = len(proof.solutions[0].placed)
    detail = (
        f"it {'is proved to have' if proof.complete else 'has at least'} {count} {plural(count, 'solution')}, "
        f"the smallest with {fewest} {plural(fewest, 'piece')}; the limit is {MOST_SOLUTIONS} solutions, and "
        f"{'there is no par' if par is None else f'par is {par}'}"
    )
    if count > MOST_SOLUTIONS or par is None or fewest < par or (proof.complete and fewest > par):
        return Gate("tight", Outcome.FAILED, detail)
    if not proof.complete:
        return Gate("tight", Outcome.UNSURE, f"{detail}, but {proof.why_incomplete}")
    return Gate("tight", Outcome.PASSED, detail)


def earned_gem(level: Level, budget: Allowance | None = None, seed: int = 0) -> Gate:
    name, budget = "earned gem", budget or allowance(level)
    if not level.gem:
        return Gate(name, Outcome.EXEMPT, "there is no gem")
    if (best := stored_win(level)) is None:
        return Gate(name, Outcome.UNSURE, "there is no winning [solution] to measure")
    if simulate(level, best).stars < 3:
        return Gate(name, Outcome.FAILED, "the [solution] does not take every gem within par")
    route, with_gem, nudged, proof = plan(level, best), 0, None, None
    if level.board:
        proof = prove_board(level, budget(PROOF_TRACES), stop_after=_ENOUGH_SOLUTIONS, most_pieces=piece_par(level))
    for win in proof.solutions if proof else _wins_avoiding_gems(level, best, budget, seed):
        if _takes_every_gem(level, win):
            with_gem += 1
        elif plan(level, win) != route:
            return Gate(name, Outcome.PASSED, "another route wins within par, and misses a gem")
        else:
            nudged = win
    if proof and not proof.complete:
        return Gate(name, Outcome.UNSURE, f"no other route was found to miss the gem, but {proof.why_incomplete}")
    if nudged:
        earns = "one more piece" if proof else "a nudge"
        detail = f"the wins without the gem reach the targets as the [solution] does, so {earns} earns it"
        return Gate(name, Outcome.FAILED, detail, nudged)
    if with_gem:
        return Gate(
            name, Outcome.FAILED, f"the gem lies on the plain route: all {with_gem} wins that were found take it"
        )
    return Gate(name, Outcome.UNSURE, "the search found no win within par, with the gem or without")


def _takes_every_gem(level: Level, state: State) -> bool:
    return all(goal.met for goal in simulate(level, state).goals)


def _wins_avoiding_gems(level: Level, best: State, budget: Allowance, seed: int) -> Iterator[State]:
    """Searches within par: two by two with a gem that must stay dark, and with none that must.

    Every other search keeps some pieces of the best win, since a large level is seldom solved from nothing.
    """
    rng = np.random.default_rng(seed)
    for number in range(_SEARCHES_FOR_A_PLAIN_WIN):
        gem = level.gem[number // 4 % len(level.gem)]
        sought = level if number // 2 % 2 else level.model_copy(update={"target": (*level.target, _as_sensor(gem))})
        start = State(placed=tuple(placed for placed in best.placed if number % 2 and rng.random() < 0.5))
        within = budget(_TRACES_PER_PLAIN_WIN)
        if found := search(sought, within, seed + number, most_pieces=piece_par(level), start=start):
            yield found


def _as_sensor(gem: Gem) -> Target:
    keys = gem.model_dump(include={"id", "at", "radius", "color", "band", "colors"})
    return Target(**keys, below=gem.least_power, through=True)
