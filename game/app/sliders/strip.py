"""Draws the sliders in a strip under the bench."""

import math

from game.app.sliders.values import SliderValues
from game.app.ui import icons, shortcuts, theme
from game.app.ui.box import Box
from game.app.ui.controls import Control
from game.app.ui.painter import CENTER, LEFT, RIGHT
from game.app.ui.widgets import Widgets
from game.geometry.shapes.outline import Point
from game.puzzle.model.formulas.names import Slider
from game.puzzle.model.level import Level

_ROW, _MOST_ROWS, _PADDING = 50, 2, 6
_NARROWEST, _WIDEST = 190, 330
_BUTTON = 44
_HOME_PULL = 4
"""In points: how near its own value a knob must come to go back to it."""


def strip_box(level: Level, above: Box) -> Box:
    """Centred on top of a box, and no wider. It has no height in a level with no slider."""
    count = sum(isinstance(each, Slider) for each in level.let.values())
    if not (count or level.formulas.overrides):
        return above._replace(height=0)
    columns, rows = _grid(count, above.width)
    width = min(above.width, columns * _WIDEST + 2 * _PADDING + _BUTTON) if count else _BUTTON + 2 * _PADDING
    height = rows * _ROW + 2 * _PADDING
    return Box(above.center[0] - width / 2, above.top - height - 2, width, height)


def _grid(count: int, width: float) -> tuple[int, int]:
    most = max(int((width - 2 * _PADDING - _BUTTON) / _NARROWEST + 1e-9), 1)
    rows = min(math.ceil(count / most), _MOST_ROWS) or 1
    return min(math.ceil(count / rows), most) or 1, rows


def draw_strip(ui: Widgets, values: SliderValues, above: Box) -> None:
    if not (box := strip_box(values.level, above)).height:
        return
    ui.panel("sliders", box)
    sliders, inner = values.sliders, box.inset(_PADDING)
    columns, rows = _grid(len(sliders), above.width)
    names, shown = list(sliders), columns * rows
    pages = math.ceil(len(names) / shown) or 1
    values.page = names.index(values.focus) // shown if values.focus in names else values.page % pages
    grid = inner._replace(width=inner.width - _BUTTON)
    cells = [cell for row in grid.rows(rows, 0) for cell in row.columns(columns, 0)]
    for name, cell in zip(names[values.page * shown :], cells, strict=False):
        _draw_slider(ui, values, name, sliders[name], cell)
    side = Box(grid.right, inner.top, _BUTTON, inner.height).rows(1 + (pages > 1), 0)
    reset, tip = values.reset if values.moved else None, shortcuts.RESET_SLIDERS.tip("Put the sliders back")
    ui.icon_button("reset sliders", Box.around(side[0].center, _BUTTON, _BUTTON), icons.RESET, reset, tip)
    if pages > 1:
        _draw_pager(ui, values, pages, Box.around(side[1].center, _BUTTON, _BUTTON))


def _draw_pager(ui: Widgets, values: SliderValues, pages: int, box: Box) -> None:
    def turn() -> None:
        values.page, values.focus = values.page + 1, None

    ui.button("more sliders", box, "", turn, look="quiet", tip="More sliders")
    ui.paint.text(box.center, f"{values.page + 1}/{pages}", theme.TINY, theme.MUTED, CENTER)


def _draw_slider(ui: Widgets, values: SliderValues, name: str, slider: Slider, cell: Box) -> None:
    paint, home = ui.paint, values.home.let[name]
    assert isinstance(home, Slider)
    track = Box(cell.left + 16, cell.top + 35, cell.width - 32, 4)
    home_x = track.at(slider.model_copy(update={"value": home.value}).share, 0)[0]
    has_home = track.left <= home_x <= track.right

    def slide(at: Point) -> None:
        is_home = has_home and abs(at[0] - home_x) <= _HOME_PULL
        values.set(name, home.value if is_home else slider.at((at[0] - track.left) / track.width))

    control = Control(f"slider {name}", cell, slide=slide, mouse_only=True)
    is_held = ui.controls.held == control.name
    tip = "" if is_held or values.moved else shortcuts.SLIDERS.tip(f"{slider.range[0]:g} to {slider.range[1]:g}")
    glow = max(ui.area(control, tip), is_held)
    if values.focus == name:
        paint.frame(cell, theme.TEXT, theme.ROUNDING, 1.5)
    is_moved = name in values.moved
    ink = theme.WARNING if values.problem and is_moved else theme.ACCENT
    top = cell.top + 16
    reading = paint.text((track.right, top), _reading(slider), theme.SMALL, ink if is_moved else theme.TEXT, RIGHT)
    label = paint.shortened(slider.label or name, theme.SMALL, track.width - reading.width - 12)
    paint.text((track.left, top), label, theme.SMALL, theme.MUTED.toward(theme.TEXT, glow), LEFT)
    share = min(max(slider.share, 0), 1)
    share = ui.eased((control.name, "knob"), share) if not is_held else share
    paint.fill(track, theme.LINE, 2)
    paint.fill(track._replace(width=track.width * share), ink.faded(0.75), 2)
    if has_home:
        paint.fill(Box.around((home_x, track.center[1]), 2, 12), theme.MUTED, 1)
    paint.disc(track.at(share, 0.5), 7 + 1.5 * glow, ink)


def _reading(slider: Slider) -> str:
    """With as many decimals as its stops have, so that the text does not jitter."""
    decimals = next((n for n in range(7) if all(round(x, n) == x for x in (slider.grain, slider.value))), None)
    return (f"{slider.value:.6g}" if decimals is None else f"{slider.value:.{decimals}f}").replace("-", "−")
