"""Draws the tray: each piece's shape, its name and how many are left."""

import numpy as np

from game.app.play.input.controller import Controller
from game.app.play.input.mouse import Slide
from game.app.ui import theme
from game.app.ui.box import Box
from game.app.ui.painter import CENTER, Painter
from game.app.ui.screen import Shell
from game.app.ui.theme import Color
from game.geometry.shapes.outline import Floats, Point
from game.puzzle.model.components import Optic
from game.puzzle.model.level import Level, per_level
from game.puzzle.rules.goal_text import piece_name
from game.puzzle.rules.moves import tray_left
from game.puzzle.rules.solids import movable_solids
from game.styles.optics import style_of

_MOST_POINTS = 400
_DASHES = 4


def draw_tray(shell: Shell, controller: Controller, ripple: float) -> None:
    level, paint, pointer = controller.session.level, shell.paint, controller.pointer
    left = tray_left(level, controller.session.state)
    returning = isinstance(controller.mouse.gesture, Slide) and controller.mouse.gesture.drag.part.id
    for key, (piece, box) in enumerate(zip(level.pieces, controller.layout.slots.values(), strict=True), 1):
        count = left[piece.id]
        pointed = pointer is not None and box.holds(pointer) and not controller.mouse.gesture
        glow = shell.ui.eased(("slot", piece.id), float((pointed and count > 0) or returning == piece.id))
        if ripple:
            paint.frame(box.inset(-7 * ripple), theme.ACCENT.faded(0.6 * (1 - ripple) ** 2), 12 + 7 * ripple)
        paint.fill(box, theme.PANEL.toward(theme.ACCENT, 0.1 * glow), 12)
        paint.frame(box, theme.ACCENT.faded(0.45 + 0.55 * glow) if count or glow else theme.LINE, 12)
        with paint.faded(1 if count else 0.28):
            if isinstance(piece, Optic):
                _draw_piece(paint, piece, _sketches(level)[piece.id], box)
        if shell.controls.keyboard_in_use and key < 10:
            paint.text((box.left + 7, box.top + 5), str(key), theme.LABEL, theme.MUTED)
        if pointed:
            words = piece.description
            shell.ui.show_tip(box, words[0].upper() + words[1:])
        if piece.tray > 1:
            badge = box.right - 5, box.top + 5
            paint.disc(badge, 11, theme.ACCENT if count else theme.PANEL.toward(theme.FAINT, 0.4))
            paint.text(badge, str(count) if count < 100 else "∞", theme.LABEL, theme.NIGHT, CENTER)


def _draw_piece(paint: Painter, piece: Optic, chains: list[Floats], box: Box) -> None:
    has_room_for_name = box.height > 56
    middle = np.array(box.at(0.5, 0.4 if has_room_for_name else 0.5))
    style = style_of(piece, closed=np.array_equal(chains[0][0], chains[0][-1])).tray()
    color = Color.of(style.color)
    for chain in chains:
        points = [(x, y) for x, y in (middle + chain * min(box.width, box.height) * 0.5).tolist()]
        if len(points) > 3 and np.array_equal(chain[0], chain[-1]) and not piece.hollow:
            paint.polygon(points[:-1], color.faded(style.fill))
            paint.line(points, color, 1.4)
        elif style.dashes is not None:
            for dash in dashes(points[0], points[-1], style.dashes):
                paint.line(dash, color, 3)
        elif style.focal:
            paint.line(_lens_outline(points[0], points[-1], style.focal > 0), color, 1.4)
        else:
            paint.line(points, color, 3)
    if has_room_for_name:
        name = paint.shortened(piece_name(piece.id), theme.TINY, box.width - 8)
        paint.text(box.at(0.5, 0.83), name, theme.TINY, theme.MUTED, CENTER)


def dashes(start: Point, end: Point, reflectance: float) -> list[list[Point]]:
    """They cover the share of the line that a splitter reflects, within what still looks dashed."""
    share = min(max(reflectance, 0.15), 0.85)
    first, period = complex(*start), (complex(*end) - complex(*start)) / (_DASHES - 1 + share)
    ends = ((first + period * dash, first + period * (dash + share)) for dash in range(_DASHES))
    return [[(point.real, point.imag) for point in pair] for pair in ends]


def _lens_outline(start: Point, end: Point, converges: bool) -> list[Point]:
    """An ideal lens has no thickness, so it is shown with the shape that a real one would have."""
    along = np.linspace(-1, 1, 13)
    half_width = 0.26 * (1 - along**2) if converges else 0.06 + 0.2 * along**2
    ring = np.concatenate([along + 1j * half_width, (along - 1j * half_width)[::-1], along[:1] + 1j * half_width[:1]])
    first, last = complex(*start), complex(*end)
    return [(point.real, point.imag) for point in ((first + last + ring * (last - first)) / 2).tolist()]


@per_level
def _sketches(level: Level) -> dict[str, list[Floats]]:
    """Each piece's chains within a unit square about the origin, with y down and rings clockwise."""
    shapes = {}
    for piece in level.pieces:
        outline = movable_solids(level)[piece.id].outline.moved((0, 0), piece.opening_angle)
        shapes[piece.id] = outline.polylines(float(np.ptp(outline.edges[:, :4])) / 200)[:_MOST_POINTS]
    sizes = {name: max(np.ptp(np.vstack(chains), axis=0) / (1.3, 1)) for name, chains in shapes.items()}
    sketches = {}
    for name, chains in shapes.items():
        points = np.vstack(chains)
        middle = (points.min(axis=0) + points.max(axis=0)) / 2
        # A smaller piece looks smaller, but stays large enough to make out.
        scale = np.array([1, -1]) * (0.35 / sizes[name] + 0.65 / max(sizes.values()))
        chains = [(chain[:: len(chain) // _MOST_POINTS + 1] - middle) * scale for chain in chains]
        sketches[name] = [chain if _area(chain) >= 0 else chain[::-1] for chain in chains]
    return sketches


def _area(ring: Floats) -> float:
    return float(ring[:-1, 0] @ ring[1:, 1] - ring[1:, 0] @ ring[:-1, 1]) / 2
