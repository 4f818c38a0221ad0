"""Scrolling imgui forms in the game's fonts. A user's text is never parsed as an imgui label or format string."""

from collections.abc import Iterator
from contextlib import contextmanager

from imgui_bundle import imgui

from game.app.ui import theme
from game.app.ui.box import Box
from game.app.ui.painter import Painter
from game.styles.icons import Icon

_LABEL_WIDTH = 104
_FLAGS = imgui.WindowFlags_
_BARE = _FLAGS.no_title_bar.value | _FLAGS.no_resize.value | _FLAGS.no_move.value | _FLAGS.no_background.value


class FormPainter(Painter):
    """Draws inside the current imgui window, so that what it draws scrolls and is clipped with the rows."""

    @property
    def canvas(self) -> imgui.ImDrawList:
        return imgui.get_window_draw_list()


@contextmanager
def window(name: str, box: Box) -> Iterator[None]:
    imgui.set_next_window_pos(box.corners[0])
    imgui.set_next_window_size((box.width, box.height))
    imgui.push_style_var(imgui.StyleVar_.window_padding.value, (14, 6))
    imgui.begin(name, flags=_BARE | _FLAGS.no_focus_on_appearing.value)
    imgui.pop_style_var()
    yield
    imgui.end()


def has_menu_open() -> bool:
    return imgui.is_popup_open("", imgui.PopupFlags_.any_popup.value)


@contextmanager
def id_scope(name: object) -> Iterator[None]:
    imgui.push_id(str(name).replace("#", "_"))
    yield
    imgui.pop_id()


def paragraph(text: str, color: theme.Color = theme.TEXT) -> None:
    imgui.push_style_color(imgui.Col_.text.value, color.shares)
    imgui.push_text_wrap_pos(0)
    imgui.text_unformatted(text)
    imgui.pop_text_wrap_pos()
    imgui.pop_style_color()


def heading(paint: Painter, text: str) -> None:
    imgui.dummy((0, 3))
    imgui.push_font(paint.fonts[theme.LABEL.font], theme.LABEL.size)
    paragraph(text.upper(), theme.FAINT)
    imgui.pop_font()


def label(paint: Painter, text: str, tip: str = "", color: theme.Color = theme.MUTED, own_line: bool = False) -> None:
    """A row's label. The next widget is aligned with those of the other rows."""
    imgui.align_text_to_frame_padding()
    paragraph(paint.shortened(text, theme.SMALL, _LABEL_WIDTH - 10), color)
    tooltip(tip)
    if not own_line:
        imgui.same_line(_LABEL_WIDTH + 4)


def note(text: str, color: theme.Color) -> None:
    """A remark just under the last widget, which stays put while it is typed in."""
    imgui.set_next_window_pos(
        (imgui.get_window_pos().x + imgui.get_window_width() - 12, imgui.get_item_rect_max().y + 4), pivot=(1, 0)
    )
    if imgui.begin_tooltip():
        imgui.push_text_wrap_pos(340)
        imgui.push_style_color(imgui.Col_.text.value, color.shares)
        imgui.text_unformatted(text)
        imgui.pop_style_color()
        imgui.pop_text_wrap_pos()
        imgui.end_tooltip()


def tooltip(text: str) -> None:
    if text and imgui.is_item_hovered() and imgui.begin_tooltip():
        imgui.push_text_wrap_pos(300)
        imgui.text_unformatted(text)
        imgui.pop_text_wrap_pos()
        imgui.end_tooltip()


@contextmanager
def bullet(paint: Painter, icon: Icon, color: theme.Color) -> Iterator[None]:
    """A group of widgets with an icon to their left."""
    x, y = imgui.get_cursor_screen_pos()
    paint.icon(icon, (x + 8, y + imgui.get_text_line_height() / 2), 15, color)
    imgui.dummy((18, 1))
    imgui.same_line()
    imgui.begin_group()
    yield
    imgui.end_group()


def list_item(
    paint: Painter, text: str, aside: str = "", icon: Icon | None = None, color: theme.Color = theme.TEXT
) -> bool:
    """A line of a list. Returns whether it was clicked."""
    x, y = imgui.get_cursor_screen_pos()
    width, height = imgui.get_content_region_avail().x, 22
    is_clicked = imgui.selectable("##entry", False, size=(0, height))[0]
    if icon:
        paint.icon(icon, (x + 9, y + height / 2), 16, theme.MUTED)
    indent = 28 * bool(icon)
    taken = paint.text((x + width, y + height / 2), aside, theme.SMALL, theme.FAINT, (1, 0.5)).width
    text = paint.shortened(text, theme.SMALL, width - indent - taken - 8)
    paint.text((x + indent, y + height / 2), text, theme.SMALL, color, (0, 0.5))
    return is_clicked
