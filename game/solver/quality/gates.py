"""Quality gates: the checks that a good level passes. docs/gates.md gives the reason for each."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.puzzle.rules.moves import MoveError, solution_state
from game.puzzle.simulate.result import simulate
from game.solver.budget import Budget
from game.solver.exact.board.prove import prove_board
from game.solver.plays import PlaySpace, is_win, piece_par
from game.solver.quality.depth import earned_gem, not_greedy, shared, tight
from game.solver.quality.duplicates import is_duplicate
from game.solver.quality.gate import PROOF_TRACES, Allowance, Gate, Outcome, allowance
from game.solver.quality.tolerance import LEAST_DEGREES, LEAST_UNITS, tolerances
from game.solver.search.luck import luck
from game.solver.search.random_search import search
from game.solver.solve import solve, warm_up

__all__ = ["Gate", "Outcome", "cheap_gates", "measure"]

MOST_LUCK_IN_AIMING = 0.05
MOST_LUCK_WITH_PIECES = 0.01

# At an effort of 1, in traces of cost 1.
_LUCK_TRACES = 12_000
_AIM_ALONE_TRACES = 40_000
_TRACES_PER_PIECE = 40_000
_INTENDED_TRACES = 300_000
# Fewer random plays than this give no useful estimate.
_LEAST_SAMPLE = 20
# For each gate, at an effort of 1. Only a level whose traces are very slow comes near it.
_MOST_SECONDS = 60
_NO_PAR = "there is neither a par nor a [solution] to hold a win against"

_Judge = Callable[[Level, Allowance, int], Gate]


def measure(
    level: Level,
    *,
    teaches: bool = False,
    deep: bool = False,
    others: Mapping[str, Level] | None = None,
    effort: float = 1,
    seed: int = 0,
    seconds: float = _MOST_SECONDS,
    cancelled: Callable[[], bool] = lambda: False,
    depth: bool = True,
) -> Iterator[Gate]:
    """Every gate, the cheap ones first. Once cancelled it stops, and gives no gate that it had not finished.

    `teaches` marks a chapter's first level, and `deep` one that must pass "not greedy" and "earned gem" though it is
    no challenge. Without `depth`, the gates for depth are left out.
    `others` are the levels, by name, that this one must not repeat.
    `effort` multiplies the searches' budgets, and at 0 there are only the cheap gates.
    A gate that takes longer than `seconds`, times an effort above 1, is unsure.
    """
    yield from cheap_gates(level, others, seconds)

    def costly(judge: _Judge, whole: Budget) -> Gate:
        return judge(level, allowance(level, effort, whole), seed)

    is_binding: dict[_Judge, bool] = {_exempt_from_luck if teaches else _not_luck: True, _no_side_solution: True}
    if depth:
        is_binding |= {not_greedy: deep or level.challenge, shared: level.challenge}
        is_binding |= {tight: level.challenge, earned_gem: deep or level.challenge}
    for judge, binds in is_binding.items():
        if effort and level.target and level.laser and not cancelled():
            gate = _within_budget(partial(costly, judge), Budget(seconds=seconds * max(1, effort), cancelled=cancelled))
            if not cancelled():
                yield gate if binds or gate.outcome is not Outcome.FAILED else replace(gate, outcome=Outcome.NOTED)


def _within_budget(judge: Callable[[Budget], Gate], budget: Budget) -> Gate:
    """The gate, made unsure if its work was cut short. A side solution that was found still counts."""
    with budget.enforced() as deadline:
        gate = judge(budget)
    if gate.side_solution or gate.outcome is Outcome.EXEMPT or not (deadline.untraced or budget.exhausted):
        return gate
    return Gate(gate.name, Outcome.UNSURE, "the light could not be traced within the time and memory allowed")


def cheap_gates(
    level: Level, others: Mapping[str, Level] | None = None, seconds: float = _MOST_SECONDS
) -> Iterator[Gate]:
    """The gates that need no search: at most some hundreds of traces."""
    # The first trace may have to compile the kernel, which is no fault of the level's.
    warm_up(level)
    yield _within_budget(lambda _: _opens_unsolved(level), Budget(seconds=seconds))
    yield (wins := _within_budget(lambda _: _solution_wins(level), Budget(seconds=seconds)))
    if wins.outcome is Outcome.PASSED:
        yield _within_budget(lambda _: _forgiving(level), Budget(seconds=seconds))
    if others:
        duplicates = [name for name, other in others.items() if other is not level and is_duplicate(level, other)]
        yield Gate.judged(
            "not a repeat",
            not duplicates,
            f"it repeats {', '.join(duplicates)}" if duplicates else "no level is like it",
        )


def _opens_unsolved(level: Level) -> Gate:
    opens_won = is_win(level, State())
    return Gate.judged("opens unsolved", not opens_won, "it is won untouched" if opens_won else "there is work to do")


def _solution_wins(level: Level) -> Gate:
    name = "solution wins"
    if level.solution is None:
        return Gate(name, Outcome.FAILED, "there is no [solution]")
    try:
        state = solution_state(level)
    except MoveError as error:
        return Gate(name, Outcome.FAILED, str(error))
    if is_win(level, state) is None:
        return Gate(name, Outcome.UNSURE, "its trace was given up")
    result = simulate(level, state)
    return Gate.judged(
        name, result.solved, f"with {result.stars} of 3 stars" if result.solved else result.verdict.shortfall
    )


def _forgiving(level: Level) -> Gate:
    if level.board:
        return Gate("forgiving", Outcome.EXEMPT, "a board's holes and steps leave nothing to aim finely")
    measured = sorted(tolerances(level, solution_state(level)), key=lambda tolerance: tolerance.share)
    if strict := [str(tolerance) for tolerance in measured if not tolerance.forgives]:
        needed = f"off the snap steps, an angle needs {LEAST_DEGREES}° and a position {LEAST_UNITS}"
        return Gate("forgiving", Outcome.FAILED, f"{'; '.join(strict)} ({needed})")
    if not measured:
        return Gate("forgiving", Outcome.PASSED, "the solution lies on the snap steps")
    return Gate("forgiving", Outcome.PASSED, f"at the tightest, {measured[0]}")


def _exempt_from_luck(*_: object) -> Gate:
    return Gate("not luck", Outcome.EXEMPT, "a chapter's first level teaches by doing")


def _not_luck(level: Level, budget: Allowance, seed: int) -> Gate:
    plays = PlaySpace(level)
    most = MOST_LUCK_WITH_PIECES if plays.slots else MOST_LUCK_IN_AIMING
    if (sample := budget(8 * _LUCK_TRACES)).traces < _LEAST_SAMPLE:
        return Gate("not luck", Outcome.UNSURE, "its traces are too dear to sample at this effort")
    if plays.has_single_aim and not level.board:
        share = solve(level, sample, seed).luck
    else:
        share = luck(level, budget(_LUCK_TRACES), seed)
        # Near the limit, the noise of a small sample must not decide.
        if most / 2 < share < most * 2:
            share = luck(level, budget(5 * _LUCK_TRACES), seed)
    what = "random drops on the beam" if plays.slots else "random aims"
    if level.board:
        what += ", in holes and on steps," if plays.slots else " on the board's steps"
    return Gate.judged("not luck", share < most, f"{share:.2%} of {what} win; the limit is {most:.0%}")


def _no_side_solution(level: Level, budget: Allowance, seed: int) -> Gate:
    name = "no side door"
    if not level.pieces:
        return Gate(name, Outcome.EXEMPT, "there are no pieces")
    if level.board:
        return _no_side_solution_on_a_board(level, budget)
    alone = solve(_without_pieces(level), budget(_AIM_ALONE_TRACES), seed)
    if alone.solution:
        return Gate(name, Outcome.FAILED, "it can be won with no piece", alone.solution)
    par = piece_par(level)
    if par is None:
        return Gate(name, Outcome.UNSURE, _NO_PAR)
    found = search(level, control := budget(_INTENDED_TRACES), seed, most_pieces=par)
    side = found if found and len(found.placed) < par else None
    if par > 1 and side is None:
        # Search at least as long as the intended win took to find, or finding nothing would mean little.
        side_budget = budget(_TRACES_PER_PIECE * min(par - 1, 4))
        side_budget.traces = max(side_budget.traces, control.spent if found else 0)
        side = search(level, side_budget, seed, most_pieces=par - 1)
    if side:
        return Gate(name, Outcome.FAILED, f"it can be won with {len(side.placed)} of the {par} pieces of par", side)
    if found is None:
        return Gate(name, Outcome.UNSURE, f"none found, but {control.spent:,} traces did not find a win at par either")
    proof = "is proved not to" if alone.proved else "was not seen to"
    return Gate(name, Outcome.PASSED, f"a win at par took {control.spent:,} traces; aim alone {proof} win")


def _no_side_solution_on_a_board(level: Level, budget: Allowance) -> Gate:
    name, par = "no side door", piece_par(level)
    if par is None:
        return Gate(name, Outcome.UNSURE, _NO_PAR)
    proof = prove_board(level, budget(PROOF_TRACES), stop_after=1, most_pieces=max(par - 1, 0))
    for side in proof.solutions:
        return Gate(name, Outcome.FAILED, f"it can be won with {len(side.placed)} of the {par} pieces of par", side)
    if not proof.complete:
        return Gate(name, Outcome.UNSURE, f"none found, but {proof.why_incomplete}")
    return Gate(name, Outcome.PASSED, f"it is proved that no play wins with fewer than {max(par, 1)} of the pieces")


def _without_pieces(level: Level) -> Level:
    kinds = {piece.kind for piece in level.pieces}
    return level.model_copy(update={kind: tuple(o for o in getattr(level, kind) if not o.tray) for kind in kinds})
