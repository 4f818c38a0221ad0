"""Pans, zooms, tilts and orbits the camera from the events that a screen leaves unused. It needs no OpenGL."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pygame

from game.app.platform.events import wheel_notches
from game.app.ui import icons, shortcuts
from game.app.ui.controls import COMMAND
from game.geometry.shapes.outline import Floats, Point
from game.render.camera.camera import HOME_POSE, LEAST_ZOOM, Camera
from game.render.camera.framing import View, framed
from game.render.camera.rotation import Rotation
from game.render.camera.trackball import Trackball, on_ball
from game.styles.icons import Icon

_TILT_SECONDS, _PERSPECTIVE_SECONDS, _EASING_SECONDS = 0.7, 0.35, 0.07
_ZOOM_STEP, _PAN_STEP, _TURN_STEP = math.log(1.18), 40, math.radians(5)
_CLICK_SLOP = 5
_ZOOM_KEYS = {shortcuts.ZOOM_IN: 1, shortcuts.ZOOM_OUT: -1}
_PAN_KEYS = {
    shortcuts.PAN_LEFT: (-1, 0),
    shortcuts.PAN_RIGHT: (1, 0),
    shortcuts.PAN_UP: (0, -1),
    shortcuts.PAN_DOWN: (0, 1),
}
_DRAG_BUTTONS = pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT


class CameraController:
    """A drag pans the flat view. In the tilted view it orbits, and pans with the middle button or Shift."""

    def __init__(self, field: Point, view: View = None) -> None:
        self._view = view
        self.camera = framed(Camera(field, (1, 1)), view)
        self.reduced_motion = False
        self.tilted = False
        self.orthographic = False
        self.trackball = Trackball()
        self._tilting = 0.0
        self._homing = False
        self._home: tuple[float, Point] = 1, (0, 0)
        """The zoom and the pan that the camera is easing to."""
        self._button: int | None = None
        self._pressed_at: Point | None = None
        self._pan_anchor: Point | None = None
        self._zoom_at: Point = (0, 0)
        self._pending = np.zeros(5)
        """Steps still to be eased in: zoom, pan right, pan down, yaw and pitch."""

    @property
    def moving(self) -> bool:
        easing = self._tilting != self.tilted or self._homing or any(self._pending.tolist())
        lens = self.camera.perspective != (not self.orthographic)
        return bool(easing or lens or self.trackball.spinning or self.trackball.held)

    @property
    def is_home(self) -> bool:
        return (self.camera.zoom, self.camera.pan) == self._opening and self.camera.pose == HOME_POSE

    @property
    def _opening(self) -> tuple[float, Point]:
        """The zoom and the pan of the level's opening view."""
        if self._view is None:
            return 1, (0, 0)
        camera = framed(self.camera, self._view)
        return camera.zoom, camera.pan

    def fit(self, window: Point, margins: tuple[float, float, float, float], density: float) -> None:
        if (window, margins, density) != (self.camera.window, self.camera.margins, self.camera.density):
            was_home = self.is_home
            self.camera = replace(self.camera, window=window, margins=margins, density=density)
            if was_home:
                self.camera = framed(self.camera, self._view)

    def show(self, field: Point, view: View = None) -> None:
        """Resets the camera for another level, and keeps the tilt."""
        self.trackball.stop()
        self.camera, self._view, self._homing = framed(replace(self.camera, field=field), view), view, False

    def toggle_tilt(self) -> None:
        self.tilted = not self.tilted
        self._end_drag(flick=False)
        self.trackball.stop()

    def toggle_perspective(self) -> None:
        self.orthographic = not self.orthographic

    def reset(self) -> None:
        self.trackball.stop()
        self._homing, self._pending, self._home = True, np.zeros(5), self._opening

    def take_in(self, points: Floats) -> bool:
        """If any of the points is out of view, eases out to show them with the field. Returns whether it does."""
        camera, field = self.camera, np.array(self.camera.field)
        if np.all(abs(np.reshape(camera.to_pixels(points), (-1, 2)) - camera.center) <= np.divide(camera.room, 2)):
            return False
        shown = np.vstack([points - camera.unit / 2, points + camera.unit / 2, (0, 0), field])
        low, high = shown.min(axis=0), shown.max(axis=0)
        x, y = np.clip((low + high - field) / 2, -field / 2, field / 2).tolist()
        self.reset()
        self._home = max(float(min(field / (high - low))), LEAST_ZOOM), (x, y)
        return True

    def wants(self, event: pygame.Event) -> bool:
        """Whether the camera must get the event first: during its own drag, or for the click that stops a spin."""
        if event.type == pygame.MOUSEBUTTONDOWN:
            return self.trackball.spinning or self._button is not None
        return self._button is not None and event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP)

    def handle(self, event: pygame.Event) -> bool:
        """Returns whether the camera consumed the event."""
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button in _DRAG_BUTTONS:
                self._press(event)
            case pygame.MOUSEMOTION if self._button:
                self._drag(event.pos)
            case pygame.MOUSEBUTTONUP if event.button == self._button:
                self._drag(event.pos)
                self._end_drag(flick=not self.reduced_motion)
            case pygame.MOUSEWHEEL:
                self._zoom(min(max(wheel_notches(event), -5), 5), event.pos)
            case pygame.KEYDOWN if not event.mod & COMMAND:
                return self._key(event)
            case pygame.WINDOWFOCUSLOST:
                self._end_drag(flick=False)
                return False
            case _:
                return False
        return True

    def update(self, seconds: float) -> None:
        if not self.moving:
            return
        if self.reduced_motion:
            self.trackball.stop()
        self._spin(seconds)
        # Capped, so that one slow frame does not skip most of an animation.
        eased = math.inf if self.reduced_motion else min(seconds, 0.1)
        self._tilting = _approach(self._tilting, self.tilted, eased / _TILT_SECONDS)
        perspective = _approach(self.camera.perspective, not self.orthographic, eased / _PERSPECTIVE_SECONDS)
        self._set(replace(self.camera, tilt=self._tilting**2 * (3 - 2 * self._tilting), perspective=perspective))
        share = 1 - math.exp(-eased / _EASING_SECONDS)
        if self._pending.any():
            self._apply_pending(share if np.abs(self._pending).max() > 0.02 else 1)
        if self._homing:
            self._go_home(share)

    def _set(self, camera: Camera) -> None:
        """Keeps the old camera if it is equal, to keep its cached properties."""
        if camera != self.camera:
            self.camera = camera

    def _press(self, event: pygame.Event) -> None:
        if self._button:
            return
        self.trackball.stop()
        self._button, self._pressed_at, self._homing = event.button, event.pos, False
        pans = not self.tilted or event.button == pygame.BUTTON_MIDDLE or event.mod & pygame.KMOD_SHIFT
        if not pans:
            self._orbit(event.pos)
        elif self.tilted or event.button != pygame.BUTTON_LEFT or self.camera.zoom > 1:
            # Otherwise a drag that just misses a piece would pan the table away.
            self._pan_anchor = self.camera.to_field(event.pos)

    def _drag(self, pixel: Point) -> None:
        if self._pressed_at and math.dist(pixel, self._pressed_at) < _CLICK_SLOP:
            return
        self._pressed_at = None
        if self._pan_anchor:
            self._set(self.camera.holding(self._pan_anchor, pixel))
        elif self.trackball.held:
            self._orbit(pixel)

    def _orbit(self, pixel: Point) -> None:
        touch = on_ball(pixel, self.camera.center, 0.55 * max(self.camera.room))
        if (turn := self.trackball.drag(touch)).radians:
            self.camera = self.camera.turned(turn)

    def _end_drag(self, *, flick: bool) -> None:
        self.trackball.release(flick=flick)
        self._button = self._pan_anchor = None

    def _zoom(self, steps: float, pixel: Point) -> None:
        self._zoom_at, self._homing = pixel, False
        self._pending[0] += steps

    def _key(self, event: pygame.Event) -> bool:
        if steps := shortcuts.lookup(event, _ZOOM_KEYS):
            self._zoom(steps, self.camera.center)
        elif direction := shortcuts.lookup(event, _PAN_KEYS):
            first = 3 if event.mod & pygame.KMOD_SHIFT and self.tilted else 1
            self._pending[first : first + 2] += direction
            self._homing = False
            self.trackball.stop()
        elif shortcuts.RESET_VIEW.matches(event):
            self.reset()
        elif shortcuts.TILT.matches(event):
            self.toggle_tilt()
        elif shortcuts.PERSPECTIVE.matches(event) and self.tilted:
            self.toggle_perspective()
        else:
            return False
        return True

    def _spin(self, seconds: float) -> None:
        """Damps the spin's pitch and roll, so that it settles into yaw like a turntable."""
        turn = self.trackball.advance(seconds)
        if self.trackball.spinning:
            self.camera = self.camera.turned(turn)
            up = self.camera.pose.matrix()[:, 2]
            turning = up * (self.trackball.spin @ up)
            self.trackball.spin = turning + (self.trackball.spin - turning) * math.exp(-seconds / 0.15)
            if math.hypot(*self.trackball.spin) < 0.05:
                self.trackball.stop()

    def _apply_pending(self, share: float) -> None:
        zoom, right, down, yaw, pitch = self._pending * share
        self._pending *= 1 - share
        camera, (x, y) = self.camera, self.camera.center
        if zoom:
            camera = camera.zoomed(math.exp(zoom * _ZOOM_STEP), self._zoom_at)
        if right or down:
            camera = camera.holding(camera.to_field((x + right * _PAN_STEP, y + down * _PAN_STEP)), (x, y))
        if yaw or pitch:
            camera = camera.turned(Rotation.about(camera.pose.matrix()[:, 2], yaw * _TURN_STEP))
            camera = camera.turned(Rotation.about((1, 0, 0), pitch * _TURN_STEP))
        self.camera = camera

    def _go_home(self, share: float) -> None:
        camera, home = self.camera, replace(self.camera.reset(), zoom=self._home[0], pan=self._home[1])
        left = abs(math.log(camera.zoom / home.zoom)) + math.dist(camera.pan, home.pan) / camera.unit
        self._homing = share < 1 and left + camera.pose.inverse().then(home.pose).radians > 0.003
        x, y = (now + (goal - now) * share for now, goal in zip(camera.pan, home.pan, strict=True))
        zoom = camera.zoom * (home.zoom / camera.zoom) ** share
        nearer = replace(camera, zoom=zoom, pan=(x, y), pose=camera.pose.towards(home.pose, share))
        self.camera = nearer.turned(Rotation()) if self._homing else home


def _approach(value: float, goal: float, step: float) -> float:
    return float(min(value + step, goal) if value < goal else max(value - step, goal))


ToolButton = tuple[str, Icon, Callable[[], None] | None, str, bool]
"""A name, an icon, an action (None if disabled), a tooltip, and whether it is on."""

_FIT_ICON: Icon = [[(8 * x, 3 * y), (8 * x, 7 * y), (4 * x, 7 * y)] for x in (1, -1) for y in (1, -1)]
_PERSPECTIVE_ICON: Icon = [
    [(-4.5, -6), (4.5, -6), (9, 6), (-9, 6), (-4.5, -6)],
    [(0, -6), (0, 6)],
    [(-6.3, -1), (6.3, -1)],
]


def camera_buttons(view: CameraController) -> list[ToolButton]:
    tilt_tip = shortcuts.TILT.tip(f"{'Flatten' if view.tilted else 'Tilt'} the bench")
    tools: list[ToolButton] = [
        ("tilt", icons.CUBE, view.toggle_tilt, tilt_tip, view.tilted),
        (
            "home",
            _FIT_ICON,
            None if view.is_home else view.reset,
            shortcuts.RESET_VIEW.tip("Show the whole bench"),
            False,
        ),
    ]
    if view.tilted:
        tip = shortcuts.PERSPECTIVE.tip(f"Perspective is {'off' if view.orthographic else 'on'}")
        tools.append(("perspective", _PERSPECTIVE_ICON, view.toggle_perspective, tip, not view.orthographic))
    return tools
