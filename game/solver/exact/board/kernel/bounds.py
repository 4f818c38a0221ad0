"""Which children of a play cannot win, because too little light is left that pieces could still change.

The child of rank r adds the pose of that rank, and does without all before it. So light that reaches no pose of rank
r or later is the same in every play under that child. The rank after the last stands for the play itself.
"""

from game.compiled import inlined, inner
from game.optics.kernel.receivers import COUNTED, ReceiverRow
from game.solver.exact.board.kernel.rows import BoardTables, DiscRow, Workspace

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
def _certain_ranks(board: BoardTables, work: Workspace, step: int, ranks: int, disc: DiscRow) -> tuple[int, int]:
    """The ranks from which a disc is sure to get less than `least` in this step, and sure to get `most` or more."""
    under, over = _NEVER, 0
    for row in range(disc.first_row, disc.stop_row):
        power = work.readings[step, row, COUNTED]
        if disc.least <= power < disc.most:
            over = _NEVER
            continue
        _sum_changes(board, work, step, ranks, board.receivers[row], power >= disc.most)
        margin = disc.least - power if power < disc.least else power - disc.most
        rank, change, terms = ranks, 0.0, 0.0
        while rank > 0:
            change, terms = change + work.changes[rank - 1], terms + abs(work.changes[rank - 1])
            if terms > 0 and change + _ROUNDING * terms >= margin:
                break
            rank -= 1
        under, over = (min(under, rank), _NEVER) if power < disc.least else (under, max(over, rank))
    return under, over


@inlined
def _sum_changes(
    board: BoardTables, work: Workspace, step: int, ranks: int, receiver: ReceiverRow, is_loss: bool
) -> None:
    """Fill in `changes`, so that its sum from a rank on is the most that the receiver could gain, or lose."""
    for rank in range(ranks):
        work.changes[rank] = 0.0
        part = board.parts[board.poses[work.ranked[rank]].part]
        for slot in range(part.first_source, part.first_source if is_loss else part.stop_source):
            if receiver.shortest <= board.sources[slot].wavelength <= receiver.longest:
                work.changes[rank] += board.sources[slot].power * board.sources[slot].rays
    for row in range(work.leg_starts[step], work.leg_starts[step + 1]):
        leg, own, above = work.legs.rows[row], work.last_ranks[row, 0], work.last_ranks[row, 1]
        if not receiver.shortest <= leg.wavelength <= receiver.longest:
            continue
        if is_loss:
            ends = work.legs.segments
            if max(own, above) >= 0 and _reaches(receiver, ends[row, 0], ends[row, 1], ends[row, 2], ends[row, 3]):
                work.changes[max(own, above)] += leg.power
        elif own > above:  # between these ranks, it is the first leg of its path that could be changed
            work.changes[own] += leg.power
            if above >= 0:
                work.changes[above] -= leg.power


@inner
def _reaches(receiver: ReceiverRow, x0: float, y0: float, x1: float, y1: float) -> bool:
    dx, dy, x, y = x1 - x0, y1 - y0, receiver.x - x0, receiver.y - y0
    share = min(max((x * dx + y * dy) / (dx * dx + dy * dy), 0.0), 1.0) if dx or dy else 0.0
    return (x - share * dx) ** 2 + (y - share * dy) ** 2 <= (1.001 * receiver.radius) ** 2
