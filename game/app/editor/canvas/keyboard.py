"""Drawing by keyboard: while a tool is in hand, the keys stand in for the pointer."""

from game.app.editor.canvas.mouse import CanvasMouse
from game.app.editor.canvas.snapping import Snapping
from game.app.editor.canvas.tools import PALETTE, palette_entry, tools_beside
from game.geometry.shapes.outline import Point
from game.puzzle.model.level import PART_TYPES

_GRID_STEPS = 2
"""How many an arrow key moves the pointer by, unless Shift is held."""


def move_pointer(mouse: CanvasMouse, right: int, up: int, fine: bool) -> None:
    grid = Snapping(mouse.pixel)
    (x, y), step = grid.on_grid(_start(mouse)), grid.step * (1 if fine else _GRID_STEPS)
    width, height = mouse.session.preview.level.size
    mouse.move((min(max(x + right * step, 0), width), min(max(y + up * step, 0), height)))


def click(mouse: CanvasMouse) -> None:
    mouse.move(_start(mouse))
    mouse.press()
    mouse.release()


def next_kind(mouse: CanvasMouse, way: int) -> None:
    if mouse.tool and mouse.tool.kind in PART_TYPES:
        mouse.choose_kind(PALETTE[(PALETTE.index(palette_entry(mouse.tool.kind)) + way) % len(PALETTE)])


def next_shape(mouse: CanvasMouse, way: int) -> None:
    if mouse.tool and mouse.tool.kind in PART_TYPES and mouse.tool in (tools := tools_beside(mouse.tool.kind)):
        mouse.set_tool(tools[(tools.index(mouse.tool) + way) % len(tools)])


def _start(mouse: CanvasMouse) -> Point:
    """Where the pointer is, or the middle of the field if it is not on it."""
    width, height = mouse.session.preview.level.size
    x, y = mouse.at
    is_inside = (mouse.is_on_field or mouse.is_keyed) and 0 <= x <= width and 0 <= y <= height
    mouse.is_keyed, mouse.is_snap_off = True, False
    return mouse.at if is_inside else (width / 2, height / 2)
