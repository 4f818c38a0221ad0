"""Draws the scale that unfolds round a dial in use, and a hint's ghost of an axis."""

from game.app.play.input.controller import Controller
from game.app.play.input.dials import Dials
from game.app.ui import shortcuts, theme
from game.app.ui.box import Box
from game.app.ui.painter import CENTER, Painter
from game.app.ui.screen import Shell
from game.app.ui.signs import draw_sign, sign_scale
from game.geometry.shapes.outline import Point
from game.geometry.vectors import unit_vector
from game.puzzle.measuring.polarization import AxisMark
from game.puzzle.model.kinds.dials import HALF_TURN, Polarizing, has_dial, reduced
from game.puzzle.rules.dials import SNAP_STEP, dial_stops
from game.puzzle.rules.moves import Aim, Dial, Place
from game.solver.hint_moves import HintedMove
from game.styles.signs.polarization import FACE_RADIUS, axis_face

# In points.
_SCALE_WIDTH, _GROWTH = 22, 4
_MOST_TICKS = 36
_KEYS = f"“{shortcuts.DIAL_LEFT}” and “{shortcuts.DIAL_RIGHT}”"


def draw_dials(shell: Shell, controller: Controller, ripple: float, hint: HintedMove | None) -> None:
    dials, camera, paint = controller.dials, controller.view.camera, shell.paint
    if not (dials.marks or hint):
        return
    pointed, radius = controller.pointed_dial, FACE_RADIUS * sign_scale(camera)
    with paint.clipped(controller.layout.bench):
        for mark in dials.marks:
            center, is_selected = camera.to_pixel(mark.at), mark.handle == controller.session.selected
            is_keyed = is_selected and shell.controls.keyboard_in_use and not mark.optic.tray
            is_open = mark is pointed or mark.handle == dials.stepping or is_keyed
            if ripple:
                paint.ring(center, radius + 20 * ripple, theme.ACCENT.faded(0.7 * (1 - ripple) ** 2))
            if opening := shell.ui.eased(("axis", mark.handle), float(is_open)):
                with paint.faded(opening):
                    _draw_scale(paint, controller, mark, center, radius + _GROWTH * opening, opening)
        if hint and (ghost := _ghost(controller, dials, hint)):
            _draw_ghost(paint, camera.to_pixel(ghost.at), ghost.seen, radius)


def dial_advice(controller: Controller, by_keys: bool) -> tuple[str, str] | None:
    """Two lines of control tips, if a dial is pointed at or chosen."""
    if controller.pointed_dial and not by_keys:
        return "Drag round the dial to turn the axis", "A click or the wheel steps it"
    if by_keys and (mark := controller.dials.mark_of(controller.session.selected)) and not controller.session.drag:
        turns = f"{shortcuts.TURN_LEFT} and {shortcuts.TURN_RIGHT} turn the piece"
        return f"{_KEYS} turn its dial", turns if mark.optic.tray else f"{shortcuts.SELECT_NEXT} chooses another"
    return None


def _along(center: Point, axis: float, distance: float) -> Point:
    cos, sin = unit_vector(axis)
    return center[0] - sin * distance, center[1] - cos * distance


def _draw_scale(
    paint: Painter, controller: Controller, mark: AxisMark, center: Point, radius: float, opening: float
) -> None:
    assert isinstance(mark.optic, Polarizing)
    rim = radius + _SCALE_WIDTH * opening
    paint.disc(center, rim, theme.NIGHT.faded(0.94))
    paint.ring(center, rim, theme.ACCENT.faded(0.7), 1.2)
    stops = [mark.side * stop for stop in dial_stops(controller.session.level, mark.optic)]
    if not 0 < len(stops) <= _MOST_TICKS:
        stops = [SNAP_STEP * 2 * step for step in range(round(HALF_TURN / SNAP_STEP / 2))]
    for way in (-1, 1):
        for stop in stops:
            ends = (_along(center, stop, way * (rim - inset)) for inset in (0, 4 if stop % 45 else 8))
            paint.line(ends, theme.ACCENT.faded(0.75), 1.2)
        paint.segment(center, knob := _along(center, mark.seen, way * rim), theme.ACCENT, 2)
        paint.disc(knob, 6.5, theme.NIGHT)
        paint.disc(knob, 5, theme.ACCENT)
    draw_sign(paint, axis_face(mark.optic, mark.seen, 1), center, radius)
    text = f"{reduced(round(mark.seen, 1)):g}°"
    box = Box.around((center[0], center[1] - rim - 22), paint.measure(text, theme.SMALL)[0] + 20, 26)
    box = box if box.top > controller.layout.bench.top else box.moved(0, 2 * rim + 44)
    paint.fill(box, theme.NIGHT.faded(0.93), 13)
    paint.text(box.center, text, theme.SMALL, theme.ACCENT, CENTER)


def _ghost(controller: Controller, dials: Dials, move: HintedMove) -> AxisMark | None:
    """The dial as the hint wants it."""
    session = controller.session
    match move:
        case Dial(handle, axis) | Aim(handle, axis) if mark := dials.mark_of(handle):
            return mark._replace(axis=axis)
        case Place(piece, at, _, axis):
            # Once the piece is there, the light says from which side its axis is seen.
            there = [n for n, each in enumerate(session.state.placed) if (each.piece, each.at) == (piece, at)]
            if there and (mark := dials.mark_of(there[0])) and has_dial(mark.optic):
                return mark._replace(axis=mark.optic.own_axis if axis is None else axis)
    return None


def _draw_ghost(paint: Painter, center: Point, axis: float, radius: float) -> None:
    for way in (-1, 1):
        for start in range(3, 30, 9):
            dash = [_along(center, axis, way * (radius + start + length)) for length in (0, 5)]
            paint.line(dash, theme.NIGHT, 5)
            paint.line(dash, theme.WHITE, 2.5)
