"""Study mode's options and panel, shared by the study screen and the editor."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pygame

from game.app.study import overlay
from game.app.study.arrivals import draw_times
from game.app.study.bounces import bounce_near, step_count
from game.app.study.overlay import normals
from game.app.study.pulse import PULSE_ICON, PULSE_TIP, Pulse
from game.app.ui import icons, shortcuts, theme
from game.app.ui.box import Box
from game.app.ui.camera_controller import CameraController
from game.app.ui.controls import COMMAND, Control
from game.app.ui.painter import CENTER, LEFT
from game.app.ui.screen import Shell
from game.geometry.shapes.outline import Floats
from game.puzzle.model.bodies import movables, scenery
from game.puzzle.simulate.light import Light
from game.render.picture import Picture, Shading, Study
from game.styles.solid import bench_unit

PANEL_WIDTH, PANEL_HEIGHT = 300, 464
"""With the options for solids unfolded."""

_STEP_KEYS = {shortcuts.PREVIOUS_BOUNCE: -1, shortcuts.NEXT_BOUNCE: 1}
_FIRST = icons.mirrored(icons.LAST)
_UNFOLDED = [[(y, x) for x, y in stroke] for stroke in icons.NEXT]
_SHADINGS = {Shading.FLAT: "Flat", Shading.GOURAUD: "Gouraud", Shading.PER_PIXEL: "Pixel"}
_FINEST_SPHERE = 5
_HOVER_PIXELS = 14
_ROW = 40


class StudyMode:
    def __init__(self, view: CameraController) -> None:
        self._view = view
        self.legs: int | None = None
        """How many legs of each path show. None shows all."""
        self.shows_normals = False
        self.shows_virtual_rays = False
        self.solids = Study()
        self.shows_solids = False
        """Whether the options for solids are unfolded."""
        self.pulse = Pulse()
        self._light: Light | None = None
        self._steps = 0
        self._normals: tuple[Picture | None, Floats] = None, np.empty((0, 4))

    @property
    def panel_height(self) -> float:
        return PANEL_HEIGHT if self.shows_solids else PANEL_HEIGHT - 3 * _ROW

    def step(self, way: int) -> None:
        """Stepping forward from the whole beam wraps round to the first leg."""
        shown = self._steps if self.legs is None else min(self.legs, self._steps)
        self.show(1 if self.legs is None and way > 0 else max(shown + way, 0))

    def show(self, legs: int | None) -> None:
        self.legs = legs if legs is not None and legs < self._steps else None

    def send_pulse(self) -> None:
        if self._light:
            self.legs = None
            self.pulse.send(self._light)

    def handle(self, event: pygame.Event) -> bool:
        if way := shortcuts.lookup(event, _STEP_KEYS):
            if not (event.repeat and self.legs is None):
                self.step(way)
        elif shortcuts.NORMALS.matches(event):
            self.shows_normals = not self.shows_normals
        elif shortcuts.VIRTUAL_RAYS.matches(event) and not event.mod & COMMAND:
            self.shows_virtual_rays = not self.shows_virtual_rays
        elif shortcuts.PULSE.matches(event) and not event.mod & COMMAND:
            self.send_pulse()
        else:
            return False
        return True

    def apply_to(self, picture: Picture) -> Picture:
        """The picture with the study options applied. Targets stay empty until the whole beam shows."""
        self._steps = step_count(picture.light) if picture.light else 0
        self._light, pulse = picture.light, self.pulse.frame if self.legs is None else None
        picture = replace(picture, legs=self.legs, study=self.solids, pulse=pulse, virtual_rays=self.shows_virtual_rays)
        return picture if self.legs is None else replace(picture, fills={}, met=frozenset())

    def draw_overlay(self, shell: Shell, picture: Picture, bounds: Box, hovering: bool) -> None:
        camera = self._view.camera
        if self.shows_normals:
            overlay.draw_normals(shell.paint, camera, self._normals_of(picture))
        if picture.light is None:
            return
        if self.legs is not None:
            overlay.draw_next_directions(shell.paint, camera, picture.light, self.legs)
        with shell.paint.clipped(bounds):
            draw_times(shell.paint, camera, self.apply_to(picture), bounds, shell.pointer if hovering else None)
        pointer, reach = camera.to_field(shell.pointer), _HOVER_PIXELS / camera.scale
        if hovering and (bounce := bounce_near(picture.light, pointer, reach, self.legs)):
            with shell.paint.on_top():
                overlay.draw_bounce(shell.paint, camera, bounce, bounds)

    def draw_panel(self, shell: Shell, box: Box) -> None:
        ui, paint = shell.ui, shell.paint
        row = Box(box.left + 4, box.top + 6, box.width - 8, _ROW)

        def heading(text: str) -> None:
            paint.text((row.left + 14, row.bottom - 14), text, theme.LABEL, theme.FAINT, LEFT)

        heading("THE LIGHT")
        button = Box.around((row.right - 24, row.center[1] + 3), 38, 34)
        ui.icon_button("pulse", button, PULSE_ICON, self.send_pulse, PULSE_TIP, self.pulse.is_running)
        self._stepper(shell, row := row.moved(0, _ROW))
        row = row.moved(0, _ROW + 4)
        advice = "Point at a bounce for its angles, power, polarisation and time."
        paint.text((row.left + 14, row.top + 2), advice, theme.SMALL, theme.MUTED, wrap=row.width - 28)
        row = row.moved(0, _ROW)
        toggle = partial(setattr, self, "shows_virtual_rays")
        ui.switch("virtual rays", row, "Virtual rays and images", self.shows_virtual_rays, toggle)
        row = row.moved(0, _ROW)
        heading("SURFACES")
        row = row.moved(0, _ROW)
        ui.switch("normals", row, "Normals", self.shows_normals, partial(setattr, self, "shows_normals"))
        row = row.moved(0, _ROW)
        ui.switch("colour by normal", row, "Colour by normal", self.solids.normals, partial(self._set, "normals"))
        row = row.moved(0, _ROW)
        self._fold(shell, row)
        if self.shows_solids:
            self._solids(shell, row.moved(0, _ROW))

    def _fold(self, shell: Shell, row: Box) -> None:
        toggle = partial(setattr, self, "shows_solids", not self.shows_solids)
        glow = shell.ui.area(Control("solids", row, toggle))
        ink = theme.MUTED.toward(theme.TEXT, glow)
        shell.paint.fill(row, theme.WHITE.faded(0.05 * glow))
        shell.paint.text((row.left + 14, row.center[1]), "How solids are drawn in 3D", color=ink, anchor=LEFT)
        shell.paint.icon(_UNFOLDED if self.shows_solids else icons.NEXT, (row.right - 26, row.center[1]), 14, ink)

    def _stepper(self, shell: Shell, row: Box) -> None:
        ui = shell.ui
        first, back, _, _, _, forward, last = row.inset(3).columns(7, 0)
        can_go_back = self.legs != 0 and self._steps > 0
        step_back = partial(self.step, -1) if can_go_back else None
        ui.icon_button("first step", first, _FIRST, partial(self.show, 0) if can_go_back else None, "Only the lasers")
        ui.icon_button("step back", back, icons.BACK, step_back, f"Back ({shortcuts.PREVIOUS_BOUNCE})")
        ui.icon_button(
            "step forward", forward, icons.NEXT, partial(self.step, 1), f"Next bounce ({shortcuts.NEXT_BOUNCE})"
        )
        show_all = None if self.legs is None else partial(self.show, None)
        ui.icon_button("last step", last, icons.LAST, show_all, "The whole beam")
        shown = self._steps if self.legs is None else min(self.legs, self._steps)
        shell.paint.text(row.center, f"Leg {shown} of {self._steps}", anchor=CENTER)

    def _solids(self, shell: Shell, row: Box) -> None:
        ui, solids, shadings = shell.ui, self.solids, list(_SHADINGS)
        chosen = shadings.index(solids.shading)
        ui.choice("shading", row, "Shade", [*_SHADINGS.values()], chosen, lambda i: self._set("shading", shadings[i]))
        row = row.moved(0, _ROW)
        ui.switch("ray-traced", row, "Ray-traced spheres", solids.ray_traced, partial(self._set, "ray_traced"))
        row = row.moved(0, _ROW)
        ink = theme.FAINT if solids.ray_traced else theme.TEXT
        label = f"{8 * 4**solids.tessellation:,} triangles a sphere"
        shell.paint.text((row.left + 14, row.center[1]), label, color=ink, anchor=LEFT)
        for name, icon, way, right in (("coarser", icons.MINUS, -1, 62), ("finer", icons.PLUS, 1, 26)):
            wanted = solids.tessellation + way
            is_possible = 0 <= wanted <= _FINEST_SPHERE and not solids.ray_traced
            press = partial(self._set, "tessellation", wanted) if is_possible else None
            ui.icon_button(name, Box.around((row.right - right, row.center[1]), 34, 34), icon, press, name.capitalize())

    def _set(self, name: str, value: Any) -> None:
        self.solids = replace(self.solids, **{name: value})
        if name != "normals" and not self._view.tilted:  # The others show only on solids.
            self._view.toggle_tilt()

    def _normals_of(self, picture: Picture) -> Floats:
        known, level = self._normals[0], picture.level
        if known is None or known.level is not level or known.state is not picture.state or known.on != picture.on:
            bodies = *scenery(level), *movables(level, picture.state, picture.on)
            self._normals = picture, normals((body.outline for body in bodies), bench_unit(level.size))
        return self._normals[1]
