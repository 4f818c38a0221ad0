"""The Dear ImGui backend: its renderer, fonts and style, and the forwarding of pygame's events."""

import string
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import pygame
from imgui_bundle import imgui

from game.app.ui import theme
from game.app.ui.controls import COMMAND
from game.app.ui.imgui_renderer import ImguiRenderer, Layer
from game.geometry.shapes.outline import Point
from game.places import ASSETS

_BUTTONS = {pygame.BUTTON_LEFT: 0, pygame.BUTTON_RIGHT: 1, pygame.BUTTON_MIDDLE: 2}
_KEYS = {
    pygame.K_TAB: imgui.Key.tab,
    pygame.K_LEFT: imgui.Key.left_arrow,
    pygame.K_RIGHT: imgui.Key.right_arrow,
    pygame.K_UP: imgui.Key.up_arrow,
    pygame.K_DOWN: imgui.Key.down_arrow,
    pygame.K_PAGEUP: imgui.Key.page_up,
    pygame.K_PAGEDOWN: imgui.Key.page_down,
    pygame.K_HOME: imgui.Key.home,
    pygame.K_END: imgui.Key.end,
    pygame.K_DELETE: imgui.Key.delete,
    pygame.K_BACKSPACE: imgui.Key.backspace,
    pygame.K_SPACE: imgui.Key.space,
    pygame.K_RETURN: imgui.Key.enter,
    pygame.K_KP_ENTER: imgui.Key.keypad_enter,
    pygame.K_ESCAPE: imgui.Key.escape,
}
# For shortcuts only: imgui takes one key change a frame, so typed text would lag behind its keys.
_LETTERS = {ord(letter): imgui.Key[letter] for letter in string.ascii_lowercase}
_MODIFIERS = {
    pygame.KMOD_CTRL: imgui.Key.mod_ctrl,
    pygame.KMOD_SHIFT: imgui.Key.mod_shift,
    pygame.KMOD_ALT: imgui.Key.mod_alt,
    pygame.KMOD_GUI: imgui.Key.mod_super,
}
# imgui multiplies size and density in single precision and truncates, which would leave its viewport a pixel short.
_ROUND_UP = 1 + 1e-6
_NAVIGATION, _ANY_POPUP = imgui.ConfigFlags_.nav_enable_keyboard.value, imgui.PopupFlags_.any_popup.value


def clipboard_text() -> str:
    with suppress(pygame.error):
        return pygame.scrap.get_text()
    return ""


class ImguiBackend:
    def __init__(self) -> None:
        imgui.create_context()
        self._io = imgui.get_io()
        self._io.set_ini_filename(None)
        platform = imgui.get_platform_io()
        platform.platform_get_clipboard_text_fn = lambda _: clipboard_text()
        platform.platform_set_clipboard_text_fn = lambda _, text: pygame.scrap.put_text(text)
        self._renderer = ImguiRenderer()
        self.layers: list[Layer] = []
        """Those of this frame, in order."""
        self.fonts = Fonts()
        _set_style(imgui.get_style())

    @property
    def typing(self) -> bool:
        return self._io.want_text_input

    @property
    def has_keyboard(self) -> bool:
        """Whether Tab, the arrows, Space and Enter work imgui's widgets. Escape, a click or another key ends that."""
        return bool(self._io.config_flags & _NAVIGATION)

    @has_keyboard.setter
    def has_keyboard(self, has: bool) -> None:
        self._io.config_flags = self._io.config_flags & ~_NAVIGATION | _NAVIGATION * has
        imgui.set_nav_cursor_visible(has)

    def handle(self, event: pygame.Event) -> bool:
        """Returns whether the event is consumed by an imgui window. Releases never are, so that no drag sticks."""
        io, had_keyboard = self._io, self.has_keyboard
        if had_keyboard and self._takes_keyboard_back(event):
            self.has_keyboard = False
        match event.type:
            case pygame.MOUSEMOTION:
                io.add_mouse_pos_event(*event.pos)
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                io.add_mouse_pos_event(*event.pos)
                if event.button in _BUTTONS:
                    io.add_mouse_button_event(_BUTTONS[event.button], event.type == pygame.MOUSEBUTTONDOWN)
                return event.type == pygame.MOUSEBUTTONDOWN and _has_window_at(event.pos)
            case pygame.MOUSEWHEEL:
                io.add_mouse_wheel_event(-event.x, event.y)  # Not the precise ones: see `wheel_notches`.
                return _has_window_at(event.pos)
            case pygame.KEYDOWN | pygame.KEYUP:
                for mask, modifier in _MODIFIERS.items():
                    io.add_key_event(modifier, bool(event.mod & mask))
                if event.key in _KEYS:
                    io.add_key_event(_KEYS[event.key], event.type == pygame.KEYDOWN)
                elif event.key in _LETTERS:
                    io.add_key_event(_LETTERS[event.key], event.type == pygame.KEYDOWN and bool(event.mod & COMMAND))
                return event.type == pygame.KEYDOWN and (self.typing or (had_keyboard and event.key in _KEYS))
            case pygame.TEXTINPUT:
                io.add_input_characters_utf8(event.text)
                return self.typing
            case pygame.WINDOWFOCUSGAINED | pygame.WINDOWFOCUSLOST:
                io.add_focus_event(event.type == pygame.WINDOWFOCUSGAINED)
        return False

    def _takes_keyboard_back(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN or self.typing or imgui.is_popup_open("", _ANY_POPUP):
            return event.type == pygame.MOUSEBUTTONDOWN
        return event.key == pygame.K_ESCAPE or event.key not in (*_KEYS, pygame.K_LSHIFT, pygame.K_RSHIFT)

    @contextmanager
    def frame(self, size: Point, density: float, seconds: float) -> Iterator[None]:
        self._io.display_size = imgui.ImVec2(size[0] * _ROUND_UP, size[1] * _ROUND_UP)
        self._io.delta_time = max(seconds, 1e-4)
        self.fonts.new_frame(density)
        self.layers.clear()
        background = imgui.get_background_draw_list()
        yield
        imgui.render()
        self._renderer.draw(background, self.layers, (round(size[0] * density), round(size[1] * density)), density)


def _has_window_at(point: Point) -> bool:
    """imgui's own `want_capture_mouse` is a frame old, which would send a quick move and click to the wrong place."""
    windows = imgui.get_current_context().windows
    return imgui.is_popup_open("", _ANY_POPUP) or any(
        window.active and not window.hidden and not window.flags & imgui.WindowFlags_.no_mouse_inputs.value
        for window in windows
        if window.rect().contains(point)
    )


def _set_style(style: imgui.Style) -> None:
    style.font_size_base = theme.SMALL.size
    style.window_rounding = style.popup_rounding = style.child_rounding = theme.ROUNDING
    style.frame_rounding = style.grab_rounding = style.scrollbar_rounding = 6
    style.window_padding, style.frame_padding = imgui.ImVec2(16, 14), imgui.ImVec2(8, 5)
    style.item_spacing, style.scrollbar_size = imgui.ImVec2(8, 7), 10
    style.circle_tessellation_max_error = 0.08
    slot = imgui.Col_
    for color, slots in (
        (theme.TEXT, [slot.text]),
        (theme.MUTED, [slot.text_disabled]),
        (theme.PANEL, [slot.window_bg, slot.popup_bg, slot.title_bg, slot.title_bg_active]),
        (theme.LINE, [slot.border, slot.separator, slot.scrollbar_grab]),
        (theme.LINE.faded(0), [slot.scrollbar_bg]),
        (theme.WHITE.faded(0.06), [slot.frame_bg, slot.button, slot.header]),
        (theme.WHITE.faded(0.12), [slot.frame_bg_hovered, slot.button_hovered, slot.header_hovered]),
        (theme.ACCENT.faded(0.22), [slot.frame_bg_active, slot.button_active, slot.header_active]),
        (theme.ACCENT.faded(0.3), [slot.text_selected_bg]),
        (theme.ACCENT, [slot.check_mark, slot.slider_grab, slot.slider_grab_active, slot.nav_cursor]),
    ):
        for each in slots:
            style.set_color_(each.value, imgui.ImVec4(*color.shares))


# FreeType's hinting rounds each letter's width, which spaces words unevenly.
_NO_HINTING = 1


class Fonts:
    """The font atlas.

    When imgui drops some sizes of a face and keeps others, it may rasterise the next letter at the wrong one.
    So every size counts as used in every frame, and all are dropped together when the density changes.
    """

    def __init__(self) -> None:
        self._atlas = imgui.get_io().fonts
        self._atlas.font_loader_flags = _NO_HINTING
        self._faces = {
            name: self._atlas.add_font_from_file_ttf(str(ASSETS / "fonts" / name), theme.SMALL.size)
            for name in (theme.REGULAR, theme.BOLD, theme.DISPLAY)
        }
        self._density: float | None = None

    def __getitem__(self, name: str) -> imgui.ImFont:
        return self._faces[name]

    def new_frame(self, density: float) -> None:
        """Begins imgui's frame, at this many pixels per point."""
        if self._density not in (None, density):
            for face in self._faces.values():
                imgui.internal.im_font_atlas_font_discard_bakes(self._atlas, face, 0)
        self._density = density
        imgui.get_io().display_framebuffer_scale = imgui.ImVec2(density, density)
        imgui.new_frame()
        for style in theme.TEXT_STYLES:
            self._faces[style.font].current_rasterizer_density = density
            self._faces[style.font].get_font_baked(style.size)
