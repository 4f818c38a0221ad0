"""The arrows that show the way from a part's first pose to its second."""

import numpy as np
import shapely

from game.puzzle.model.bodies import components
from game.puzzle.model.components import Component
from game.puzzle.model.level import Level, per_level
from game.puzzle.rules.turns import shortest_turn
from game.styles.markings.ink import Ink, Marking, arc, placed
from game.styles.markings.silhouettes import assembly, posed_silhouette, whole_silhouette
from game.styles.palette import SIGNAL
from game.styles.solid import bench_unit

_TRACK, _ARROW = Ink(2, SIGNAL, 0.018, 0.55, dash=(0.09, 0.35)), Ink(2, SIGNAL, 0.02, 0.7)
_HEAD = shapely.LineString([(-0.08, 0.07), (0, 0), (-0.08, -0.07)])


@per_level
def motion_arrows(level: Level) -> tuple[Marking, ...]:
    markings = []
    for part in components(level).values():
        for track in _tracks(level, part) if part.move else ():
            (x0, y0), (x1, y1) = track.coords[-2:]
            head = placed(_HEAD, (x1, y1), np.degrees(np.arctan2(y1 - y0, x1 - x0)))
            markings += [Marking(_TRACK, track), Marking(_ARROW, head)]
    return tuple(markings)


def _tracks(level: Level, part: Component) -> list[shapely.LineString]:
    """A line between its two places, or if it only turns, an arc past each end."""
    unit, (there, angle) = bench_unit(level.size), part.second_pose(part.opening_angle)
    origin = part.at[0] / unit, part.at[1] / unit
    if there != part.at:
        poses = [posed_silhouette(level, part, moved=moved).convex_hull for moved in (False, True)]
        line = shapely.LineString([pose.centroid for pose in poses])
        between = line - shapely.union_all(shapely.buffer(poses, 0.2))
        track = between if isinstance(between, shapely.LineString) and between.length > 0.1 else line
        return [track] if track.length else []
    points = shapely.get_coordinates(whole_silhouette(assembly(level, part), unit)) @ (1, 1j)
    tip, turn = points[abs(points).argmax()], float(shortest_turn(part.opening_angle, angle))
    start = part.opening_angle + float(np.angle(tip, deg=True))
    ends = (start, start + 180) if abs(points + tip).min() < 0.1 and abs(turn) < 150 else (start,)
    return [arc(origin, abs(tip) + 0.2, end, end + turn) for end in ends if turn]
