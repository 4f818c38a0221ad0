"""Input widgets: text and number boxes, spinners, switches, drop-down lists and tab bars."""

import math
from collections.abc import Callable, Collection, Sequence
from functools import partial

from imgui_bundle import imgui

from game.app.editor.document.data import tidy
from game.app.ui import theme
from game.app.ui.box import Box
from game.app.ui.controls import Control
from game.app.ui.painter import CENTER, RIGHT, Painter
from game.app.ui.screen import Shell
from game.styles.icons import Icon

UNSET = "–"
_SPIN_WIDTH = 15
_NAVIGABLE = imgui.ButtonFlags_.enable_nav.value


def shown_number(number: float) -> str:
    """With every digit, because editing a rounded number would change it."""
    return repr(number).removesuffix(".0")


def typed_number(text: str) -> float | None:
    """Parse a number, allowing a decimal comma and a degree sign. None if it is not finite or no number."""
    try:
        number = float(text.replace(",", ".").replace("−", "-").removesuffix("°"))
    except ValueError:
        return None
    if not math.isfinite(number):
        return None
    return tidy(number) if number.is_integer() else number


def text_box(text: str, width: float, hint: str = "", lines: int = 1) -> str | None:
    """Returns the new text if it changed in this frame."""
    flags = imgui.InputTextFlags_
    if lines > 1:
        size = width, lines * imgui.get_text_line_height() + 12
        wrapping = flags.word_wrap.value | flags.ctrl_enter_for_new_line.value
        changed, text = imgui.input_text_multiline("##text", text, size, wrapping)
    else:
        imgui.set_next_item_width(width)
        changed, text = imgui.input_text_with_hint("##text", hint, text, flags.auto_select_all.value)
    return text if changed else None


def spinner(paint: Painter) -> int:
    """Two small arrows beside the last box, which repeat while held. Returns 1, −1 or 0."""
    imgui.same_line(0, 0)
    imgui.push_item_flag(imgui.ItemFlags_.button_repeat.value, True)
    is_pressed = imgui.invisible_button("##spin", (_SPIN_WIDTH, imgui.get_frame_height()))
    imgui.pop_item_flag()
    x, y = (imgui.get_item_rect_min() + imgui.get_item_rect_max()) / 2
    way = 1 if imgui.get_mouse_pos().y < y else -1
    for each in (1, -1):
        color = theme.ACCENT if imgui.is_item_hovered() and way == each else theme.FAINT
        corners = (x - 4, y - 3 * each), (x, y - 8 * each), (x + 4, y - 3 * each)
        imgui.get_window_draw_list().add_triangle_filled(*corners, paint.packed(color))
    return way * is_pressed


def number_width(width: float) -> float:
    """The width of a number box that fills `width` together with its spinner."""
    return width - _SPIN_WIDTH


def switch(paint: Painter, on: bool) -> bool:
    """Returns whether it was pressed."""
    is_pressed = imgui.invisible_button("##switch", (40, imgui.get_frame_height()), _NAVIGABLE)
    x, y = imgui.get_item_rect_min().x, (imgui.get_item_rect_min().y + imgui.get_item_rect_max().y) / 2
    canvas = imgui.get_window_draw_list()
    canvas.add_rect_filled((x, y - 10), (x + 38, y + 10), paint.packed(theme.ACCENT if on else theme.LINE), 10)
    canvas.add_circle_filled((x + 10 + 18 * on, y), 7, paint.packed(theme.NIGHT if on else theme.MUTED))
    return is_pressed


def icon_button(paint: Painter, name: str, icon: Icon, width: float, on: bool = False) -> bool:
    is_pressed = imgui.invisible_button(f"##{name}", (width, imgui.get_frame_height()), _NAVIGABLE)
    x, y = (imgui.get_item_rect_min() + imgui.get_item_rect_max()) / 2
    paint.icon(icon, (x, y), 15, theme.ACCENT if on else theme.TEXT if imgui.is_item_hovered() else theme.FAINT)
    return is_pressed


def track(paint: Painter, share: float) -> float | None:
    """A slider that fills the row. Returns the share to which it is being dragged."""
    imgui.invisible_button("##track", (imgui.get_content_region_avail().x, imgui.get_frame_height()))
    (left, top), (right, bottom) = imgui.get_item_rect_min(), imgui.get_item_rect_max()
    rail = Box(left + 8, (top + bottom) / 2 - 2, right - left - 16, 4)
    paint.fill(rail, theme.LINE, 2)
    paint.fill(rail._replace(width=rail.width * share), theme.ACCENT, 2)
    paint.disc(rail.at(share, 0.5), 7, theme.ACCENT)
    return min(max((imgui.get_mouse_pos().x - rail.left) / rail.width, 0), 1) if imgui.is_item_active() else None


def menu(
    paint: Painter, shown: str, options: Sequence[str], width: float, ticked: Collection[str] | None = None
) -> str | None:
    """A drop-down list. Returns the option that was picked. With `ticked`, each option has a tick box."""
    picked = None
    left, top = imgui.get_cursor_screen_pos()
    x, y = left + width - 14, top + imgui.get_frame_height() / 2
    canvas = imgui.get_window_draw_list()
    imgui.set_next_item_width(width)
    flags = imgui.ComboFlags_.no_arrow_button.value | imgui.ComboFlags_.height_large.value
    if imgui.begin_combo("##menu", _label(paint.shortened(shown, theme.SMALL, width - 30)), flags):
        for index, option in enumerate(options):
            label = f"{_label(option)} ##{index}"
            if ticked is not None:
                picked = option if imgui.checkbox(label, option in ticked)[0] else picked
            elif imgui.selectable(label, option == shown)[0] and option != shown:
                picked = option
        imgui.end_combo()
    canvas.add_triangle_filled((x - 4, y - 2), (x + 4, y - 2), (x, y + 3), paint.packed(theme.MUTED))
    return picked


def _label(text: str) -> str:
    """imgui hides what follows ## in a label, and an id may hold that."""
    return text.replace("#", "# ") if "##" in text else text


def tab_bar(
    shell: Shell, box: Box, labels: list[str], chosen: int, choose: Callable[[int], object], badge: int = 0
) -> None:
    """`badge` is a count of problems, shown on the last tab."""
    for index, (label, cell) in enumerate(zip(labels, box.columns(len(labels), 2), strict=True)):
        on = index == chosen
        glow = shell.ui.area(Control(f"tab {label.lower()}", cell, None if on else partial(choose, index)))
        ink = theme.ACCENT if on else theme.MUTED.toward(theme.TEXT, glow)
        shell.paint.fill(cell, ink.faded(0.13 * on + 0.08 * glow))
        shell.paint.text(cell.center, label, theme.SMALL, ink, CENTER)
    if badge:
        shell.paint.text((box.right - 9, box.center[1]), str(min(badge, 99)), theme.LABEL, theme.WARNING, RIGHT)
