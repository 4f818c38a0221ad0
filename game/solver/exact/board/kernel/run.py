"""Runs the current play of the search from rest, and keeps the legs of every step."""

import math

from game.compiled import Records, inlined, integer
from game.geometry.rays.edges import pose_edges
from game.geometry.rays.traverse import EdgeIndex
from game.optics.kernel.receivers import COUNTED, read_receivers
from game.optics.kernel.tables import UNFINISHED, Legs, Scene, Scratch, SourceRow
from game.optics.kernel.trace import trace_rays
from game.solver.exact.board.kernel.rows import (
    DEPTH,
    MOVE,
    UNLESS,
    WHEN,
    BoardTables,
    PartRow,
    PoseRow,
    Search,
    Workspace,
)


@inlined
def run_play(
    scene: Scene, receivers: Records, scratch: Scratch, board: BoardTables, search: Search, work: Workspace
) -> tuple[int, int]:
    """Returns the number of steps, or 0 if the legs have no room, and the loop's start, or −1 if the run was cut."""
    field, edges, first_loose, grid = scene.space
    for step in range(len(work.readings)):
        edge_count, source_count, rays = _pose_parts(scene, board, search, work, step)
        posed = Scene(EdgeIndex(field, edges[:edge_count], first_loose, grid), *scene[1:])
        first, work.ledger[UNFINISHED] = work.leg_starts[step], 0
        legs = Legs(work.legs.segments[first:], work.legs.rows[first:])
        used = trace_rays(posed, work.sources[:source_count], integer(0), rays, scratch, legs, work.ledger)
        if work.ledger[UNFINISHED]:
            return 0, -1
        work.leg_starts[step + 1] = first + used
        read_receivers(posed, receivers, Legs(legs.segments[:used], legs.rows[:used]), work.paths, work.readings[step])
        loop_start = _set_switches(board, work, step)
        if loop_start >= 0:
            return step + 1, loop_start
    return len(work.readings), -1


@inlined
def _pose_parts(scene: Scene, board: BoardTables, search: Search, work: Workspace, step: int) -> tuple[int, int, int]:
    """Fill in the scene's loose edges and the sources. Returns the counts of edges, sources and rays."""
    edges, sources, rays = scene.space.first_loose, 0, 0
    for depth in range(search.counts[DEPTH]):
        pose: PoseRow = board.poses[search.path[depth]]
        part: PartRow = board.parts[pose.part]
        is_present, is_moved = True, part.moves
        for switch in range(len(board.switches) if part.is_driven else 0):
            wire, is_on = board.wires[pose.part, switch], work.settings[step, switch]
            is_present = is_present and not wire & (UNLESS if is_on else WHEN)
            is_moved = is_moved and (is_on or not wire & MOVE)
        if not is_present:
            continue
        x, y = (part.second_x, part.second_y) if is_moved else (pose.x, pose.y)
        degrees = part.second_degrees if is_moved and not math.isnan(part.second_degrees) else pose.degrees
        local = board.edges[part.first_edge : part.stop_edge]
        pose_edges(local, x, y, degrees, scene.space.field, scene.space.edges[edges:])
        for edge in range(edges, edges + len(local)):
            scene.space.edges[edge].dial = pose.dial + (part.second_dial if is_moved else 0.0)
        edges += len(local)
        for slot in range(part.first_source, part.stop_source):
            work.sources[sources] = board.sources[slot]
            source: SourceRow = work.sources[sources]
            source.x, source.y, source.degrees, source.first_ray = x, y, degrees, rays
            sources, rays = sources + 1, rays + source.rays
    return edges, sources, rays


@inlined
def _set_switches(board: BoardTables, work: Workspace, step: int) -> int:
    """Fill in the next step's setting. Returns the step that had it before, or −1."""
    for number in range(len(board.switches)):
        switch, is_lit = board.switches[number], True
        for row in range(switch.first_row, switch.stop_row):
            is_lit = is_lit and work.readings[step, row, COUNTED] >= switch.least
        work.settings[step + 1, number] = is_lit or (switch.latch and work.settings[step, number])
    for earlier in range(step + 1):
        is_same = True
        for number in range(len(board.switches)):
            is_same = is_same and work.settings[earlier, number] == work.settings[step + 1, number]
        if is_same:
            return earlier
    return -1
