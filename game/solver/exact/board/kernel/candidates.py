"""Finds the poses that could change the light of a play, and ranks them along that light."""

import math

from game.compiled import inlined, inner
from game.solver.exact.board.kernel.rows import (
    AIMS_LEFT,
    DEPTH,
    PIECES_LEFT,
    BoardTables,
    CandidateRow,
    PoseRow,
    Search,
    SiteRow,
    Workspace,
)

BAND_BITS = 62


@inlined
def rank_candidates(board: BoardTables, search: Search, work: Workspace, steps: int) -> int:
    """Fills in `ranked` and `last_ranks`. Returns how many poses there are, or −1 if `touches` has no room."""
    legs, ranks, touches = work.leg_starts[steps], 0, 0
    if search.counts[PIECES_LEFT] or search.counts[AIMS_LEFT]:
        for step in range(steps):
            for row in range(work.leg_starts[step], work.leg_starts[step + 1]):
                if touches + len(board.poses) > len(work.touches):
                    forget_candidates(work, ranks)
                    return -1
                ranks, touches = _follow_leg(board, search, work, step, row, ranks, touches)
        ranks = _add_unlit(board, search, work, legs, ranks)
        _sort(work, ranks)
    for row in range(legs):
        work.last_ranks[row, 0] = -1
    for touch in range(touches):
        row, rank = work.touches[touch, 0], work.candidates[work.touches[touch, 1]].rank
        work.last_ranks[row, 0] = max(work.last_ranks[row, 0], rank)
    for row in range(legs):
        parent = row - work.legs.rows[row].back
        work.last_ranks[row, 1] = max(work.last_ranks[parent, 0], work.last_ranks[parent, 1]) if parent < row else -1
    return ranks


@inlined
def forget_candidates(work: Workspace, ranks: int) -> None:
    for rank in range(ranks):
        work.candidates[work.ranked[rank]].rank = -1


@inlined
def mark_driven_legs(board: BoardTables, search: Search, work: Workspace) -> None:
    """Fills in `meets_driven`."""
    for row in range(work.leg_starts[1]):
        x, y, dx, dy, length = _leg(work, row)
        back = work.legs.rows[row].back
        meets = back > 0 and work.meets_driven[row - back]
        for depth in range(search.counts[DEPTH]):
            pose: PoseRow = board.poses[search.path[depth]]
            meets = meets or (board.parts[pose.part].is_driven and _meets_box(pose, x, y, dx, dy, length))
        for number in range(len(board.second_poses)):
            meets = meets or _meets_box(board.second_poses[number], x, y, dx, dy, length)
        work.meets_driven[row] = meets


@inlined
def _leg(work: Workspace, row: int) -> tuple[float, float, float, float, float]:
    """Its start, direction and length."""
    x, y = work.legs.segments[row, 0], work.legs.segments[row, 1]
    dx, dy = work.legs.segments[row, 2] - x, work.legs.segments[row, 3] - y
    length = math.sqrt(dx * dx + dy * dy)
    return (x, y, dx / length, dy / length, length) if length > 0 else (x, y, 1.0, 0.0, 0.0)


@inlined
def _is_open(board: BoardTables, search: Search, pose: int) -> bool:
    return bool(search.barred[pose] == 0 and search.left[board.poses[pose].part] > 0)


@inlined
def _follow_leg(
    board: BoardTables, search: Search, work: Workspace, step: int, row: int, ranks: int, touches: int
) -> tuple[int, int]:
    """Note each open pose that a leg reaches. Returns the new counts."""
    x, y, dx, dy, length = _leg(work, row)
    leg, bands = work.legs.rows[row], 0
    for bit in range(min(len(board.receivers), BAND_BITS)):
        bands |= (board.receivers[bit].shortest <= leg.wavelength <= board.receivers[bit].longest) << bit
    for number in range(len(board.sites)):
        site: SiteRow = board.sites[number]
        if abs((site.y - y) * dx - (site.x - x) * dy) > site.radius:
            continue
        along = (site.x - x) * dx + (site.y - y) * dy
        if along < -site.radius or along > length + site.radius or search.taken[number]:
            continue
        if not (site.is_aim or search.counts[PIECES_LEFT]):
            continue
        for pose in range(site.first_pose, site.stop_pose):
            if _is_open(board, search, pose) and _meets_box(board.poses[pose], x, y, dx, dy, length):
                found: CandidateRow = work.candidates[pose]
                if found.rank < 0:
                    work.ranked[ranks], found.rank, found.bands, found.step, found.power = pose, ranks, 0, step, -1.0
                    ranks += 1
                if found.step == step and leg.power > found.power:
                    found.power, found.leg, found.along = leg.power, row, along
                found.bands |= bands
                work.touches[touches, 0], work.touches[touches, 1] = row, pose
                touches += 1
    return ranks, touches


@inlined
def _meets_box(pose: PoseRow, x: float, y: float, dx: float, dy: float, length: float) -> bool:
    """By the three axes that could separate a segment from a box."""
    half, cos, sin = length / 2, pose.box_cos, pose.box_sin
    x, y = x + half * dx - pose.box_x, y + half * dy - pose.box_y
    along, across = abs(dx * cos + dy * sin), abs(dy * cos - dx * sin)
    return (
        abs(x * cos + y * sin) <= pose.half_length + half * along
        and abs(y * cos - x * sin) <= pose.half_width + half * across
        and abs(x * dy - y * dx) <= pose.half_length * across + pose.half_width * along
    )


@inlined
def _add_unlit(board: BoardTables, search: Search, work: Workspace, legs: int, ranks: int) -> int:
    """Add the lasers, which need no light to matter, and last of all the pivots, which must point somewhere."""
    for number in range(len(board.sites)):
        site: SiteRow = board.sites[number]
        if search.taken[number] or not (site.is_aim or (site.emits and search.counts[PIECES_LEFT])):
            continue
        for pose in range(site.first_pose, site.stop_pose):
            part = board.parts[board.poses[pose].part]
            emits = part.stop_source > part.first_source
            if (emits or site.is_aim) and _is_open(board, search, pose):
                found: CandidateRow = work.candidates[pose]
                if found.rank < 0:
                    work.ranked[ranks], found.rank, found.leg, found.along = pose, ranks, legs, 0.0
                    found.step = 0 if emits and not part.is_driven else len(work.leg_starts)
                    found.power = board.sources[part.first_source].power if emits else 0.0
                    ranks += 1
                found.bands = -1
    return ranks


@inlined
def _sort(work: Workspace, ranks: int) -> None:
    """Shell's sort. Strong light comes first, so that the bounds soon rule out what only stray reflections reach."""
    gap = ranks
    while gap > 1:
        gap = gap // 3 if gap > 12 else 1
        for rank in range(gap, ranks):
            pose, slot = work.ranked[rank], rank
            while slot >= gap and _is_before(work.candidates[pose], work.candidates[work.ranked[slot - gap]]):
                work.ranked[slot] = work.ranked[slot - gap]
                slot -= gap
            work.ranked[slot] = pose
    for rank in range(ranks):
        work.candidates[work.ranked[rank]].rank = rank


@inner
def _is_before(one: CandidateRow, other: CandidateRow) -> bool:
    if one.step != other.step:
        return one.step < other.step
    if one.power != other.power:
        return one.power > other.power
    return one.leg < other.leg if one.leg != other.leg else one.along < other.along
