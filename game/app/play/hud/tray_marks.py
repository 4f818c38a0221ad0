"""Draws the marks that tell a thin piece in the tray from a mirror: rulings, a frame, grain."""

from collections.abc import Sequence

import numpy as np

from game.app.ui.painter import Painter
from game.app.ui.theme import Color
from game.geometry.shapes.outline import Point
from game.styles.base import TrayMark


def draw_marks(paint: Painter, chain: Sequence[Point], marks: Sequence[TrayMark]) -> None:
    """`chain` is the piece's line, in pixels."""
    points = np.array(chain) @ (1, 1j)
    lengths = np.r_[0, np.abs(np.diff(points)).cumsum()]
    if not lengths[-1]:
        return
    shares = lengths / lengths[-1]
    for mark in marks:
        along, aside = np.array(mark.points).T
        behind, here, ahead = (np.interp(along + step, shares, points) for step in (-0.01, 0, 0.01))
        placed = here + 1j * aside * np.exp(1j * np.angle(ahead - behind))
        paint.line([(point.real, point.imag) for point in placed.tolist()], Color.of(mark.color), mark.width)
