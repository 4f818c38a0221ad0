"""Draws the tray: each piece's shape, its name and how many are left."""

from collections.abc import Callable

import numpy as np

from game.app.play.hud.tray_marks import draw_marks
from game.app.play.input.controller import Controller
from game.app.ui import theme
from game.app.ui.box import Box
from game.app.ui.painter import CENTER, Painter
from game.app.ui.screen import Shell
from game.app.ui.signs import draw_sign
from game.app.ui.theme import Color
from game.geometry.shapes.outline import Floats, Point
from game.geometry.vectors import unit_vector
from game.optics.color import beam_color
from game.puzzle.measuring.foci import describe_piece
from game.puzzle.model.bodies import local_shapes
from game.puzzle.model.components import Component, Laser, Optic
from game.puzzle.model.kinds.dials import has_dial
from game.puzzle.model.level import Level, per_level
from game.puzzle.rules.goal_text import piece_name
from game.puzzle.rules.moves import tray_left
from game.styles.optics import style_of
from game.styles.shading import shading_of
from game.styles.signs.polarization import piece_face
from game.styles.solid import bench_unit

_MOST_CONTOURS = 16
_MOST_POINTS = 400
_DASHES = 4
# In bench units: a laser's housing, and the start of its beam.
_LASER = (
    [(0, -0.08), (0, 0.08), (-0.1, 0.15), (-0.5, 0.15), (-0.5, -0.15), (-0.1, -0.15), (0, -0.08)],
    [(0, 0), (0.35, 0)],
)

Placer = Callable[[Floats], list[Point]]
"""Gives the pixels for points about a piece's origin."""


def draw_tray(shell: Shell, controller: Controller, ripple: float) -> None:
    level, paint, pointer = controller.session.level, shell.paint, controller.pointer
    left = tray_left(level, controller.session.state)
    offered = controller.offered
    for key, (piece, box) in enumerate(zip(level.pieces, controller.layout.slots.values(), strict=True), 1):
        count = left[piece.id]
        pointed = pointer is not None and box.holds(pointer) and not controller.mouse.gesture
        glow = shell.ui.eased(("slot", piece.id), float((pointed and count > 0) or offered == piece.id))
        if ripple:
            paint.frame(box.inset(-7 * ripple), theme.ACCENT.faded(0.6 * (1 - ripple) ** 2), 12 + 7 * ripple)
        paint.fill(box, theme.PANEL.toward(theme.ACCENT, 0.1 * glow), 12)
        paint.frame(box, theme.ACCENT.faded(0.45 + 0.55 * glow) if count or glow else theme.LINE, 12)
        with paint.faded(1 if count else 0.28):
            _draw_slot(paint, level, piece, box)
        if count:
            draw_sign(paint, piece_face(level, piece), (box.right - 16, box.at(0, 0.45)[1]), 12)
        if shell.controls.keyboard_in_use and key < 10:
            paint.text((box.left + 7, box.top + 5), str(key), theme.LABEL, theme.MUTED)
        if pointed:
            words = describe_piece(level, piece)
            shell.ui.show_tip(box, words[0].upper() + words[1:] + ", with a dial" * has_dial(piece))
        if piece.tray > 1:
            badge = box.right - 5, box.top + 5
            paint.disc(badge, 11, theme.ACCENT if count else theme.PANEL.toward(theme.FAINT, 0.4))
            paint.text(badge, str(count) if count < 100 else "∞", theme.LABEL, theme.NIGHT, CENTER)


def _draw_slot(paint: Painter, level: Level, piece: Component, box: Box) -> None:
    has_room_for_name = box.height > 56
    center, size = box.at(0.5, 0.4 if has_room_for_name else 0.5), min(box.width, box.height) * 0.5
    (middle, scale), (cos, sin) = _framing(level)[piece.id], unit_vector(piece.opening_angle)

    def place(points: Floats) -> list[Point]:
        shown = (points @ ((cos, sin), (-sin, cos)) - middle) * (scale * size, -scale * size) + center
        return [(x, y) for x, y in shown.tolist()]

    draw_piece(paint, level, piece, place)
    if has_room_for_name:
        name = paint.shortened(piece_name(piece.id), theme.TINY, box.width - 8)
        paint.text(box.at(0.5, 0.83), name, theme.TINY, theme.MUTED, CENTER)


def draw_piece(paint: Painter, level: Level, piece: Component, place: Placer) -> None:
    """A sketch of a piece and all that is part of it."""
    for part, chain in _sketches(level)[piece.id]:
        points, is_ring = place(chain), len(chain) > 3 and np.array_equal(chain[0], chain[-1])
        if is_ring and _area(np.array(points)) < 0:
            points.reverse()
        if isinstance(part, Laser):
            _draw_laser(paint, part, points, is_ring)
            continue
        style = style_of(part, closed=is_ring).tray()
        color = Color.of(style.color)
        if is_ring and not part.hollow:
            paint.polygon(points[:-1], color.faded(style.fill))
            paint.line(points, color, 1.4)
        elif style.marks:
            draw_marks(paint, points, style.marks)
        elif style.dashes is not None:
            for dash in dashes(points[0], points[-1], style.dashes):
                paint.line(dash, color, 3)
        elif style.focal:
            paint.line(_lens_outline(points[0], points[-1], style.focal > 0), color, 1.4)
        else:
            paint.line(points, color, 3)
    if isinstance(piece, Optic) and (shading := shading_of(piece)):
        for contour in shading.contours[:_MOST_CONTOURS]:
            paint.line(
                place(np.vstack([contour[:: len(contour) // 40 + 1], contour[-1]])),
                Color.of(shading.color).faded(0.45),
                1,
            )


def _draw_laser(paint: Painter, laser: Laser, points: list[Point], is_housing: bool) -> None:
    color = Color.of(beam_color(*laser.wavelengths))
    if is_housing:
        paint.polygon(points[:-1], theme.FAINT.faded(0.45))
        paint.line(points, theme.MUTED, 1.4)
    else:
        paint.line(points, color.faded(0.3), 7)
        paint.line(points, color, 2.2)
        paint.disc(points[0], 3, color.toward(theme.WHITE, 0.6))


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
def _sketches(level: Level) -> dict[str, list[tuple[Component, Floats]]]:
    """Each piece's chains about its origin, with the part that each belongs to."""
    sketches = {}
    for piece in level.pieces:
        chains: list[tuple[Component, Floats]] = [
            (optic, chain[:: len(chain) // _MOST_POINTS + 1])
            for optic, outline in local_shapes(level)[piece.id]
            for chain in outline.polylines(outline.extent / 200)
        ]
        if isinstance(piece, Laser):
            chains += [(piece, np.array(chain) * bench_unit(level.size)) for chain in _LASER]
        sketches[piece.id] = chains[:_MOST_POINTS]
    return sketches


@per_level
def _framing(level: Level) -> dict[str, tuple[Floats, float]]:
    """For each piece at its opening angle, its middle and the scale that fits it in a unit square."""
    middles, sizes = {}, {}
    for piece in level.pieces:
        cos, sin = unit_vector(piece.opening_angle)
        points = np.vstack([chain for _, chain in _sketches(level)[piece.id]]) @ ((cos, sin), (-sin, cos))
        middles[piece.id] = (points.min(axis=0) + points.max(axis=0)) / 2
        sizes[piece.id] = float(max(np.ptp(points, axis=0) / (1.3, 1)))
    # A smaller piece looks smaller, but stays large enough to make out. A laser is a symbol, at one size.
    largest = {piece.id: sizes[piece.id] if isinstance(piece, Laser) else max(sizes.values()) for piece in level.pieces}
    return {name: (middles[name], 0.35 / size + 0.65 / largest[name]) for name, size in sizes.items()}


def _area(ring: Floats) -> float:
    return float(ring[:-1, 0] @ ring[1:, 1] - ring[1:, 0] @ ring[:-1, 1]) / 2
