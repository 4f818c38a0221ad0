"""`game.outlines`: the shapes on the field as points, for plots of one's own."""

from dataclasses import dataclass
from numbers import Real

from game.geometry.shapes.outline import Floats, Outline
from game.puzzle.model.bodies import movables, scenery
from game.puzzle.model.level import Level
from game.puzzle.model.parts import Part
from game.puzzle.model.state import AT_REST, State
from game.puzzle.rules.arguments import require_level
from game.puzzle.simulate.summary import Summary

_TOLERANCE = 1e-4
"""As a share of the field's size: a tenth of a pixel in a large plot."""


@dataclass(frozen=True, eq=False)
class Polyline:
    """One chain of a part's outline. A part with a hole or with copies has several."""

    id: str
    kind: str
    """The name of its table, such as "mirror"."""
    points: Floats
    """(n, 2), in the field's coordinates. A closed one repeats its first point last."""
    closed: bool


def outlines(scene: Level | Summary, *, tolerance: float | None = None) -> list[Polyline]:
    """The optics, discs and detectors of a level as it opens, or of a result as they stand in its last step.

    Curves become chords that stray by at most `tolerance`, down to 1,024 chords an arc.
    """
    if isinstance(scene, Summary):
        level, state, on = scene.level, scene.state, scene.run.steps[-1]
    else:
        require_level(scene, "outlines")
        level, state, on = scene, State(), AT_REST
    if tolerance is not None and not (isinstance(tolerance, Real) and tolerance > 0):
        raise ValueError(f"tolerance must be a length above 0, not {tolerance!r:.60}")
    shapes: list[tuple[Part, Outline]] = [
        *((body.optic, body.outline) for body in (*scenery(level), *movables(level, state, on))),
        *((disc, Outline.ellipse(disc.at, (disc.radius, disc.radius))) for disc in level.discs),
        *((detector, Outline.through(detector.line, closed=False)) for detector in level.detector),
    ]
    return [
        Polyline(part.id, part.kind, points, outline.closed)
        for part, outline in shapes
        for points in outline.polylines(tolerance or _TOLERANCE * max(level.size))
    ]
