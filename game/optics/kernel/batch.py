"""Many plays of one scene in a single call, for searches."""

import math
from typing import NamedTuple

from game.compiled import Ints, Records, compiled, integer
from game.geometry.rays.edges import pose_edges
from game.geometry.rays.traverse import EdgeIndex
from game.geometry.shapes.outline import Floats
from game.optics.kernel.receivers import read_receivers
from game.optics.kernel.tables import UNFINISHED, Legs, Scene, Scratch, SourceRow
from game.optics.kernel.trace import trace_rays


class Plays(NamedTuple):
    emitters: Floats
    """x, y and degrees, by play and laser. NaN turns the laser off."""
    sources: Records
    """Their rows, whose `laser` is a column of `emitters`."""
    poses: Floats
    """x, y and degrees, by play and movable shape. NaN leaves the shape off the field. A fourth is its dial."""
    shape_starts: Ints
    shape_edges: Records
    readings: Floats
    """Filled in by play, receiver and column."""


@compiled
def trace_plays(
    scene: Scene,
    sources: Records,
    receivers: Records,
    plays: Plays,
    first: int,
    scratch: Scratch,
    legs: Legs,
    paths: Records,
    ledger: Floats,
) -> int:
    """Trace the plays from `first` on. Returns where it stopped: the end, or after a play whose legs did not fit.

    The scene's loose edges and the sources are overwritten.
    """
    field, edges, first_loose, grid = scene.space
    rays = plays.sources[-1].first_ray + plays.sources[-1].rays if len(sources) else 0
    for play in range(first, len(plays.emitters)):
        for slot in range(len(sources)):
            sources[slot] = plays.sources[slot]
            source: SourceRow = sources[slot]
            pose = plays.emitters[play, source.laser]
            source.x, source.y, source.degrees = pose[0], pose[1], pose[2]
            source.rays *= not math.isnan(source.x + source.y + source.degrees)
        count = first_loose
        for shape in range(len(plays.shape_starts) - 1):
            x, y, degrees = plays.poses[play, shape, 0], plays.poses[play, shape, 1], plays.poses[play, shape, 2]
            if not math.isnan(x + y + degrees):
                local = plays.shape_edges[plays.shape_starts[shape] : plays.shape_starts[shape + 1]]
                pose_edges(local, x, y, degrees, field, edges[count:])
                for edge in range(count, count + len(local) if plays.poses.shape[2] > 3 else 0):
                    edges[edge].dial = plays.poses[play, shape, 3]
                count += len(local)
        posed = Scene(EdgeIndex(field, edges[:count], first_loose, grid), *scene[1:])
        used = trace_rays(posed, sources, integer(0), rays, scratch, legs, ledger)
        read_receivers(posed, receivers, Legs(legs.segments[:used], legs.rows[:used]), paths, plays.readings[play])
        if ledger[UNFINISHED]:
            return play + 1
    return len(plays.emitters)
