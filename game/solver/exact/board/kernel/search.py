"""The compiled search. It visits each play at most once, and misses none in which light reaches every piece.

A play's children each add one pose that its light reaches, and do without the poses of their elder siblings.
"""

from game.compiled import Records, compiled, inlined
from game.optics.kernel.receivers import COUNTED
from game.optics.kernel.tables import Scene, Scratch
from game.solver.exact.board.kernel.bounds import first_hopeless_rank, first_rank_without_light
from game.solver.exact.board.kernel.candidates import BAND_BITS, forget_candidates, mark_driven_legs, rank_candidates
from game.solver.exact.board.kernel.rows import (
    AIMS_LEFT,
    DECISIONS,
    DEPTH,
    IS_EXPANDED,
    PIECES_LEFT,
    WINS,
    BoardTables,
    FrameRow,
    Search,
    Workspace,
)
from game.solver.exact.board.kernel.run import run_play

# Why `explore` returned.
FINISHED, PAUSED, NEEDS_ROOM = range(3)


@compiled
def explore(
    scene: Scene,
    receivers: Records,
    scratch: Scratch,
    board: BoardTables,
    search: Search,
    work: Workspace,
    most_decisions: int,
    most_legs: int,
) -> int:
    """Go on with the search, until about this much is traced or `wins` is full."""
    counts, legs = search.counts, 0
    while True:
        depth = counts[DEPTH]
        frame: FrameRow = search.frames[depth]
        if not counts[IS_EXPANDED]:
            if counts[DECISIONS] >= most_decisions or legs >= most_legs or counts[WINS] == len(search.wins):
                return PAUSED
            steps, loop_start = run_play(scene, receivers, scratch, board, search, work)
            ranks = rank_candidates(board, search, work, steps) if steps else -1
            if ranks < 0:
                return NEEDS_ROOM
            hopeless = first_hopeless_rank(board, work, steps, loop_start, ranks)
            if len(board.switches):
                mark_driven_legs(board, search, work)
                hopeless = min(hopeless, first_rank_without_light(board, search, work, ranks))
            if hopeless > ranks and not counts[AIMS_LEFT]:
                _note_win(board, search)
            _push_children(board, search, work, frame, min(hopeless, ranks))
            forget_candidates(work, ranks)
            counts[DECISIONS], counts[IS_EXPANDED] = counts[DECISIONS] + 1, 1
            legs += work.leg_starts[steps] + steps
        if frame.next < frame.stop:
            search.path[depth] = search.stack[frame.next]
            frame.next += 1
            _change(board, search, search.path[depth], 1)
            child: FrameRow = search.frames[depth + 1]
            child.first = child.next = child.stop = frame.stop
            counts[IS_EXPANDED] = 0
        elif depth == board.first_depth:
            return FINISHED
        else:
            for slot in range(frame.first, frame.stop):
                search.barred[search.stack[slot]] -= 1
            _change(board, search, search.path[depth - 1], -1)
            search.barred[search.path[depth - 1]] += 1


@inlined
def _change(board: BoardTables, search: Search, pose: int, change: int) -> None:
    """Add a pose to the play, or with −1 take it out."""
    part = board.poses[pose].part
    search.counts[DEPTH] += change
    search.counts[PIECES_LEFT if board.parts[part].is_piece else AIMS_LEFT] -= change
    search.left[part] -= change
    search.taken[board.poses[pose].site] = change > 0
    for slot in range(board.conflict_starts[pose], board.conflict_starts[pose + 1]):
        search.barred[board.conflicts[slot]] += change


@inlined
def _note_win(board: BoardTables, search: Search) -> None:
    for column in range(search.wins.shape[1]):
        depth = board.first_depth + column
        search.wins[search.counts[WINS], column] = search.path[depth] if depth < search.counts[DEPTH] else -1
    search.counts[WINS] += 1


@inlined
def _push_children(board: BoardTables, search: Search, work: Workspace, frame: FrameRow, ranks: int) -> None:
    wanted = _bands_for_last_piece(board, search, work)
    for rank in range(ranks):
        pose = work.ranked[rank]
        site = board.sites[board.poses[pose].site]
        if site.is_aim:  # it cannot be done without, so its angles are the last children
            for angle in range(site.first_pose, site.stop_pose):
                search.stack[frame.stop] = angle
                frame.stop += search.barred[angle] == 0
            return
        if work.candidates[pose].bands & wanted == wanted:
            search.stack[frame.stop] = pose
            frame.stop += 1


@inlined
def _bands_for_last_piece(board: BoardTables, search: Search, work: Workspace) -> int:
    """With no switches, the last piece must meet the colour of every target that lacks light. Returns their bits."""
    wanted = 0
    if search.counts[PIECES_LEFT] == 1 and not search.counts[AIMS_LEFT] and not len(board.switches):
        for number in range(len(board.targets)):
            target = board.targets[number]
            for row in range(target.first_row, min(target.stop_row, BAND_BITS)):
                wanted |= (work.readings[0, row, COUNTED] < target.least) << row
    return wanted
