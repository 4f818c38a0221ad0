"""A chapter's trophy: a Sierpinski tetrahedron with one colour for each of its four directions of face."""

import numpy as np

from game.geometry.shapes.outline import Floats
from game.optics.color import Color
from game.render.scene import solids
from game.styles.solid import Material

MOST_DEPTH = 3

_CORNERS = np.array([(0, 0, 3), (0, -(8**0.5), -1), (6**0.5, 2**0.5, -1), (-(6**0.5), 2**0.5, -1)]) / 3
_FACES = (0, 1, 2), (0, 2, 3), (0, 3, 1), (1, 3, 2)
_COLORS: tuple[Color, ...] = (1.0, 0.3, 0.3), (0.25, 0.9, 0.5), (0.3, 0.55, 1.0), (1.0, 0.8, 0.25)


def trophy_depth(stars: int, most_stars: int) -> int:
    """A subdivision for each third of a chapter's stars."""
    return min(MOST_DEPTH * stars // max(most_stars, 1), MOST_DEPTH)


def tetrahedra(depth: int) -> Floats:
    """The four corners of each of the 4^depth pieces, inside the unit sphere."""
    pieces: Floats = _CORNERS[None]
    for _ in range(depth):
        pieces = np.concatenate([(pieces + corner) / 2 for corner in _CORNERS])
    return pieces


def trophy_vertices(depth: int, turn: Floats) -> Floats:
    """`turn` is a rotation matrix."""
    pieces = tetrahedra(depth) @ turn.T
    faces = zip(_FACES, _COLORS, strict=True)
    return np.concatenate([solids.faceted(pieces[:, face], Material(color, gloss=0.8)) for face, color in faces])
