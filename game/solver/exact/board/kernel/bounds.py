"""Which children of a play cannot win, because too little light is left that pieces could still change.

The child of rank r adds the pose of that rank, and does without all before it. So light that reaches no pose of rank
r or later is the same in every play under that child. The rank after the last stands for the play itself.
"""

from game.compiled import inlined, inner, integer
from game.optics.kernel.receivers import COUNTED, ReceiverRow
from game.solver.exact.board.kernel.rows import DEPTH, BoardTables, DiscRow, PartRow, Search, Workspace

_NEVER = 1 << 60
# Sums of power are rounded by less than this share of their terms.
_ROUNDING = 1e-13


@inlined
def first_hopeless_rank(board: BoardTables, work: Workspace, steps: int, loop_start: int, ranks: int) -> int:
    """No play wins under a child of this rank or a later one. `loop_start` is −1 for a run that was cut."""
    hopeless, certain = _NEVER, 0  # from the rank `certain` on, the settings so far are those of this run
    for number in range(len(board.targets)):
        work.failing[number] = 0 if board.targets[number].latch else _NEVER
    for step in range(steps):
        for number in range(len(board.targets)):
            target: DiscRow = board.targets[number]
            failing = min(_certain_ranks(board, work, step, ranks, target))
            if target.least == 0:
                hopeless = min(hopeless, max(certain, failing))
            elif target.latch:
                work.failing[number] = max(work.failing[number], failing)
            elif step >= loop_start:
                work.failing[number] = min(work.failing[number], failing)
        for number in range(len(board.switches)):
            switch: DiscRow = board.switches[number]
            if not (switch.latch and work.settings[step, number]):
                certain = max(certain, min(_certain_ranks(board, work, step, ranks, switch)))
    for number in range(len(board.targets)):
        hopeless = min(hopeless, max(certain, work.failing[number] if loop_start >= 0 else 0))
    return hopeless


@inlined
def first_rank_without_light(board: BoardTables, search: Search, work: Workspace, ranks: int) -> int:
    """From this rank on, some target cannot get what it needs, however the switches are set."""
    hopeless = _NEVER
    for number in range(len(board.targets)):
        target: DiscRow = board.targets[number]
        for row in range(target.first_row, target.stop_row):
            receiver: ReceiverRow = board.receivers[row]
            lacking = target.least - work.readings[0, row, COUNTED] - _driven_power(board, search, work, receiver)
            if lacking > _ROUNDING * target.least:
                _sum_gains(board, work, integer(0), ranks, receiver)
                hopeless = min(hopeless, _first_rank_under(work, ranks, lacking))
    return hopeless


@inlined
def _driven_power(board: BoardTables, search: Search, work: Workspace, receiver: ReceiverRow) -> float:
    """The most power in the receiver's band that switches could add or send elsewhere."""
    power = 0.0
    for depth in range(search.counts[DEPTH]):
        part: PartRow = board.parts[board.poses[search.path[depth]].part]
        power += _emitted(board, part, receiver) if part.is_driven else 0.0
    for row in range(work.leg_starts[1]):
        leg = work.legs.rows[row]
        is_first = work.meets_driven[row] and not (leg.back and work.meets_driven[row - leg.back])
        power += leg.power if is_first and _counts(receiver, leg.wavelength) else 0.0
    return power


@inlined
def _certain_ranks(board: BoardTables, work: Workspace, step: int, ranks: int, disc: DiscRow) -> tuple[int, int]:
    """The ranks from which a disc is sure to get less than `least` in this step, and sure to get `most` or more."""
    under, over = _NEVER, 0
    for row in range(disc.first_row, disc.stop_row):
        power = work.readings[step, row, COUNTED]
        if power >= disc.most:
            _sum_losses(work, step, ranks, board.receivers[row])
            over = max(over, _first_rank_under(work, ranks, power - disc.most))
        else:
            over = _NEVER
        if power < disc.least:
            _sum_gains(board, work, step, ranks, board.receivers[row])
            under = min(under, _first_rank_under(work, ranks, disc.least - power))
    return under, over


@inlined
def _first_rank_under(work: Workspace, ranks: int, margin: float) -> int:
    """The rank from which the sum of `changes` stays under the margin."""
    change, terms = 0.0, 0.0
    for rank in range(ranks, 0, -1):
        change, terms = change + work.changes[rank - 1], terms + abs(work.changes[rank - 1])
        if terms > 0 and change + _ROUNDING * terms >= margin:
            return rank
    return 0


@inlined
def _sum_gains(board: BoardTables, work: Workspace, step: int, ranks: int, receiver: ReceiverRow) -> None:
    """Fill in `changes`, so that its sum from a rank on is the most that the receiver could gain."""
    for rank in range(ranks):
        work.changes[rank] = _emitted(board, board.parts[board.poses[work.ranked[rank]].part], receiver)
    for row in range(work.leg_starts[step], work.leg_starts[step + 1]):
        leg, own, above = work.legs.rows[row], work.last_ranks[row, 0], work.last_ranks[row, 1]
        # Between these ranks, it is the first leg of its path that could be changed.
        if own > above and _counts(receiver, leg.wavelength):
            work.changes[own] += leg.power
            if above >= 0:
                work.changes[above] -= leg.power


@inlined
def _sum_losses(work: Workspace, step: int, ranks: int, receiver: ReceiverRow) -> None:
    """The same for the most that it could lose."""
    for rank in range(ranks):
        work.changes[rank] = 0.0
    ends = work.legs.segments
    for row in range(work.leg_starts[step], work.leg_starts[step + 1]):
        leg, last = work.legs.rows[row], max(work.last_ranks[row, 0], work.last_ranks[row, 1])
        if last >= 0 and _counts(receiver, leg.wavelength):
            is_near = _reaches(receiver, ends[row, 0], ends[row, 1], ends[row, 2], ends[row, 3])
            work.changes[last] += leg.power if is_near else 0.0


@inlined
def _emitted(board: BoardTables, part: PartRow, receiver: ReceiverRow) -> float:
    power = 0.0
    for slot in range(part.first_source, part.stop_source):
        source = board.sources[slot]
        power += source.power * source.rays if _counts(receiver, source.wavelength) else 0.0
    return power


@inlined
def _counts(receiver: ReceiverRow, wavelength: float) -> bool:
    return receiver.shortest <= wavelength <= receiver.longest


@inner
def _reaches(receiver: ReceiverRow, x0: float, y0: float, x1: float, y1: float) -> bool:
    dx, dy, x, y = x1 - x0, y1 - y0, receiver.x - x0, receiver.y - y0
    share = min(max((x * dx + y * dy) / (dx * dx + dy * dy), 0.0), 1.0) if dx or dy else 0.0
    return (x - share * dx) ** 2 + (y - share * dy) ** 2 <= (1.001 * receiver.radius) ** 2
