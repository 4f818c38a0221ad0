"""Immediate-mode buttons, switches, sliders, tooltips and toasts. Their actions run when the input arrives."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from game.app.ui import theme
from game.app.ui.box import Box
from game.app.ui.controls import Control, Controls
from game.app.ui.imgui_renderer import Layer
from game.app.ui.painter import CENTER, LEFT, RIGHT, Painter
from game.styles.icons import Icon

Action = Callable[[], object]
Look = Literal["primary", "plain", "quiet"]

_EASING_SECONDS = 0.06
_SETTING_WIDTH = 180
_EDGE = 15
_KEPT_SECONDS = 0.25


@dataclass
class _Kept:
    """What drawing a layer left behind."""

    layer: Layer
    key: object = None
    age: float = math.inf
    controls: dict[str, Control] = field(default_factory=dict)
    eased: dict[Hashable, float] = field(default_factory=dict)
    easing: dict[Hashable, float] = field(default_factory=dict)
    """The goals of those values that had not reached them."""


class Widgets:
    """Each widget has a name, unique on its screen, by which the focus and the tests find it."""

    def __init__(self, paint: Painter, controls: Controls, layers: list[Layer]) -> None:
        self.paint, self.controls, self._layers = paint, controls, layers
        self._kept: dict[str, _Kept] = {}
        self._drag_seconds = math.inf
        self.live = True
        """False while a screen is drawn beneath another."""
        self.navigable = True
        """Whether the screen lets the keyboard operate its widgets."""
        self._easing: dict[Hashable, float] = {}
        self._blend = 1.0
        self._eased: dict[Hashable, float] = {}
        self._eased_before: dict[Hashable, float] = {}
        self._hovered: Control | None = None
        self._tip: tuple[Box, str] | None = None
        self._main: Box | None = None
        """The frame's primary button, which no tip may cover."""

    @property
    def moving(self) -> bool:
        return bool(self._easing)

    def begin(self, seconds: float, *, eases: bool = True, only_dragged: bool = False) -> None:
        """Start a frame, this long after the last. `only_dragged` says that all its input was a drag on the bench."""
        self._blend = 1 - math.exp(-seconds / _EASING_SECONDS) if eases else 1
        self._drag_seconds = seconds if only_dragged else math.inf
        self._eased, self._eased_before = {}, self._eased
        self._hovered = self.controls.hovered
        self.controls.shown = {}
        self._easing, self._tip, self._main = {}, None, None

    def eased(self, key: Hashable, goal: float, start: float | None = None) -> float:
        """A value that eases toward `goal` over frames. It begins at `start` on the first frame that asks for it."""
        value = self._eased_before.get(key, goal if start is None else start)
        value += (goal - value) * self._blend
        if abs(goal - value) < 0.004:
            value = goal
        else:
            self._easing[key] = goal
        self._eased[key] = value
        return value

    def layer(self, name: str, key: object, draw: Callable[[], object]) -> None:
        """Calls `draw`, whose result is shown from a texture for as long as it comes out the same.

        In the middle of a drag, a steady layer is not even drawn, unless `key` has changed or a quarter of a second has
        passed. So `key` need only hold what a drag can change, and leaving something out of it only delays that.
        """
        if name not in self._kept:
            self._kept[name] = _Kept(Layer(name))
        kept, canvas = self._kept[name], self.paint.canvas
        layer, key = kept.layer, (key, self._hovered and self._hovered.name)
        first_index, first_vertex = canvas.idx_buffer.size(), canvas.vtx_buffer.size()
        kept.age += self._drag_seconds
        if layer.area and kept.age < _KEPT_SECONDS and key == kept.key:
            layer.indices, layer.vertices = range(first_index, first_index), None
            self.controls.shown.update(kept.controls)
            self._eased.update(kept.eased)
            kept.eased.update({value: self.eased(value, goal) for value, goal in kept.easing.items()})
        else:
            shown, eased, easing, tip = self.controls.shown, self._eased, self._easing, self._tip
            kept.controls, kept.eased, kept.easing = self.controls.shown, self._eased, self._easing = {}, {}, {}
            draw()
            self.controls.shown, self._eased, self._easing = (
                shown | kept.controls,
                eased | kept.eased,
                easing | kept.easing,
            )
            kept.key, kept.age = key, 0 if self._tip is tip else math.inf
            layer.indices = range(first_index, canvas.idx_buffer.size())
            layer.vertices = range(first_vertex, canvas.vtx_buffer.size())
        self._layers.append(layer)

    def area(self, control: Control, tip: str = "", default: bool = False) -> float:
        """Registers a control that the caller draws itself. Returns its highlight, from 0 to 1."""
        if not self.live:
            return 0.0
        controls = self.controls
        controls.shown[control.name] = control
        if default and controls.focus is None:
            controls.focus = control.name
        hovered = self._hovered is not None and self._hovered.name == control.name
        focused = self.navigable and controls.keyboard_in_use and controls.focus == control.name
        pointed = focused if controls.keyboard_in_use else hovered
        if focused:
            self.paint.frame(control.box.inset(-3), theme.TEXT, theme.ROUNDING + 3, 1.5)
        if tip and pointed:
            self._tip = control.box, tip
        return self.eased((control.name, "highlight"), float(pointed and control.is_live))

    def panel(self, name: str, box: Box) -> None:
        """A card that blocks clicks on what is beneath it."""
        self.area(Control(name, box))
        self.paint.panel(box)

    def tag(self, left: tuple[float, float], text: str) -> None:
        """A word in a gold pill, which starts at `left`."""
        box = Box(left[0], left[1] - 10, self.paint.measure(text, theme.LABEL)[0] + 16, 20)
        self.paint.fill(box, theme.NIGHT.faded(0.85), 10)
        self.paint.frame(box, theme.GOLD.faded(0.55), 10)
        self.paint.text(box.center, text, theme.LABEL, theme.GOLD, CENTER)

    def button(
        self,
        name: str,
        box: Box,
        label: str,
        press: Action | None,
        *,
        icon: Icon | None = None,
        look: Look = "plain",
        on: bool = False,
        tip: str = "",
    ) -> None:
        """With no action it is greyed out. The first primary button starts with the focus."""
        paint = self.paint
        glow = self.area(Control(name, box, press), tip, default=look == "primary")
        if look == "primary" and self.live:
            self._main = box
        ink = theme.ACCENT if on else theme.TEXT
        if look == "primary" and press:
            paint.fill(box, theme.ACCENT.toward(theme.WHITE, 0.35 * glow))
            ink = theme.NIGHT
        elif look == "quiet":
            paint.fill(box, ink.faded(0.1 * on + 0.09 * glow))
            ink = ink if on else theme.MUTED.toward(theme.TEXT, glow)
        else:
            paint.fill(box, ink.faded(0.05 + 0.08 * glow))
            paint.frame(box, theme.LINE.toward(theme.ACCENT, max(0.6 * glow, on)))
        ink = ink if press else theme.FAINT.faded(0.7)
        style = theme.STRONG if look == "primary" else theme.BODY
        icon_width = 0 if icon is None else 28 if label else 18
        label = paint.shortened(label, style, box.width - icon_width - 12)
        x, y = box.center
        x -= (paint.measure(label, style)[0] + icon_width) / 2
        if icon is not None:
            paint.icon(icon, (x + 9, y), 18, ink)
        paint.text((x + icon_width, y), label, style, ink, LEFT)

    def icon_button(self, name: str, box: Box, icon: Icon, press: Action | None, tip: str, on: bool = False) -> None:
        self.button(name, box, "", press, icon=icon, look="quiet", on=on, tip=tip)

    def switch(self, name: str, box: Box, label: str, on: bool, change: Callable[[bool], object]) -> None:
        self._row(Control(name, box, lambda: change(not on), step=lambda way: change(way > 0)), label)
        track = Box(box.right - 58, box.center[1] - 12, 44, 24)
        share = self.eased((name, "on"), float(on))
        self.paint.fill(track, theme.LINE.toward(theme.ACCENT, share), 12)
        self.paint.disc((track.left + 12 + 20 * share, track.center[1]), 8, theme.MUTED.toward(theme.NIGHT, share))

    def slider(self, name: str, box: Box, label: str, share: float, change: Callable[[float], object]) -> None:
        """Sets a value from 0 to 1, in steps of 0.05."""
        track = Box(box.right - _SETTING_WIDTH - 14, box.center[1] - 2, _SETTING_WIDTH - 8, 4)

        def set_to(wanted: float) -> None:
            if (rounded := min(max(round(wanted * 20), 0), 20) / 20) != share:
                change(rounded)

        self._row(Control(name, box, step=lambda way: set_to(share + way / 20)), label)
        grip = Box.around(track.center, track.width + 24, box.height)
        self.area(
            Control(f"{name} track", grip, slide=lambda at: set_to((at[0] - track.left) / track.width), mouse_only=True)
        )
        self.paint.text((grip.left - 6, box.center[1]), f"{share:.0%}", theme.SMALL, theme.MUTED, RIGHT)
        self.paint.fill(track, theme.LINE, 2)
        self.paint.fill(track._replace(width=track.width * share), theme.ACCENT, 2)
        self.paint.disc(track.at(share, 0.5), 8, theme.ACCENT)

    def choice(
        self, name: str, box: Box, label: str, options: list[str], chosen: int, change: Callable[[int], object]
    ) -> None:
        """One of a few options, side by side."""
        self._row(Control(name, box, step=lambda way: change(min(max(chosen + way, 0), len(options) - 1))), label)
        width = 66 * len(options)
        strip = Box(box.right - width - 14, box.center[1] - 15, width, 30)
        self.paint.fill(strip, theme.WHITE.faded(0.05), 8)
        cells = strip.columns(len(options), 0)
        self.paint.fill(cells[0].moved(66 * self.eased((name, "chosen"), chosen), 0), theme.ACCENT, 8)
        for index, (option, cell) in enumerate(zip(options, cells, strict=True)):
            glow = self.area(Control(f"{name} {option}", cell, partial(change, index), mouse_only=True))
            ink = theme.NIGHT if index == chosen else theme.MUTED.toward(theme.TEXT, glow)
            self.paint.text(cell.center, option, theme.SMALL, ink, CENTER)

    def show_tip(self, box: Box, text: str) -> None:
        """Shows a tooltip for something that is not a control."""
        if self.live:
            self._tip = box, text

    def draw_tip(self, window: Box) -> None:
        if self._tip:
            near, text = self._tip
            width, height = self.paint.measure(text, theme.SMALL, 360)
            box = tip_box(near, width + 20, height + 12, window, self._main)
            with self.paint.faded(self.eased(("tip", near), 1, start=0)):
                self.paint.panel(box, 7)
                self.paint.text(box.center, text, theme.SMALL, theme.TEXT, CENTER, 360)

    def _row(self, control: Control, label: str) -> None:
        box = control.box
        self.paint.fill(box, theme.WHITE.faded(0.05 * self.area(control)))
        self.paint.text((box.left + 14, box.center[1]), label, anchor=LEFT)


def tip_box(near: Box, width: float, height: float, window: Box, keep_clear: Box | None = None) -> Box:
    """Below or above `near`. At the window's sides it goes beside it, so as not to hide a column of buttons.

    If it would cover `keep_clear`, it goes on past that.
    """
    x, y = near.center
    across, down = (near.width + width) / 2 + 8, (near.height + height) / 2 + 8
    if near.left < _EDGE:
        x += across
    elif near.right > window.right - _EDGE:
        x -= across
    else:
        y += down if y + down + height / 2 + 4 < window.bottom else -down
    box = Box.around((x, y), width, height).within(window.inset(6))
    if keep_clear and box.overlaps(keep_clear):
        is_above = y < near.center[1] or keep_clear.bottom + height + 14 > window.bottom
        return box._replace(top=keep_clear.top - height - 8 if is_above else keep_clear.bottom + 8)
    return box
