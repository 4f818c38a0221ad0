"""The tracer's tables for a level's graded glass and graded fibres."""

import cmath
import math
from collections.abc import Mapping

import numpy as np

from game.compiled import Records
from game.geometry.shapes.outline import Floats
from game.optics.grades import GradedBody, build_grades
from game.optics.kernel.grade_tables import Grades
from game.puzzle.model.kinds.media import Glass, grade_of
from game.puzzle.model.level import Level


def level_grades(
    level: Level, fixed: Records, movable: Mapping[str, Records], bodies: int, wavelengths: Floats
) -> Grades:
    """From the scenery's edges, and those of each component about its origin."""
    graded = {}
    for body, optic in enumerate(level.optics):
        if not (grade := grade_of(optic)):
            continue
        edges = movable.get(optic.part_of or optic.id, fixed)
        rows = np.flatnonzero(edges["body"] == body)
        at, angle = (complex(*optic.at), optic.angle) if edges is fixed or optic.part_of else (0j, 0)
        copies = optic.frames if isinstance(optic, Glass) else [((0, 0), 0)]
        frames = [(at + complex(*shift) * cmath.rect(1, math.radians(angle)), angle + turn) for shift, turn in copies]
        graded[body] = GradedBody(grade, edges[rows], frames, int(rows[0]) if edges is fixed else -1)
    return build_grades(graded, bodies, float(max(level.size)), wavelengths)
