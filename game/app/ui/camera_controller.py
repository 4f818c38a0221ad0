"""The player's control of the camera. It takes the events that play has no use for, and needs no OpenGL."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pygame

from game.app.platform.events import wheel_notches
from game.app.ui import icons
from game.app.ui.controls import COMMAND
from game.geometry.shapes.outline import Point
from game.render.camera.camera import Camera
from game.render.camera.rotation import Rotation
from game.render.camera.trackball import Trackball, on_ball
from game.styles.icons import Icon

_TILT_SECONDS, _LENS_SECONDS, _EASING_SECONDS = 0.7, 0.35, 0.07
_ZOOM_STEP, _PAN_STEP, _TURN_STEP = math.log(1.18), 40, math.radians(5)
_CLICK_SLOP = 5
_ZOOM_KEYS = {pygame.K_PLUS: 1, pygame.K_EQUALS: 1, pygame.K_KP_PLUS: 1, pygame.K_MINUS: -1, pygame.K_KP_MINUS: -1}
_MOVE_KEYS = {pygame.K_j: (-1, 0), pygame.K_l: (1, 0), pygame.K_i: (0, -1), pygame.K_k: (0, 1)}
_RESET_KEYS = pygame.K_HOME, pygame.K_0, pygame.K_KP_0
_DRAG_BUTTONS = pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT


class CameraController:
    """A drag pans the flat view. Tilted, it works the trackball, and pans with the middle button or Shift."""

    def __init__(self, field: Point) -> None:
        self.camera = Camera(field, (1, 1))
        self.reduced_motion = False
        self.tilted = False
        self.orthographic = False
        self.trackball = Trackball()
        self._tilting = 0.0
        self._homing = False
        self._button: int | None = None
        self._pressed_at: Point | None = None
        self._holding: Point | None = None
        self._zoom_at: Point = (0, 0)
        self._owed = np.zeros(5)
        """What is still to be eased in, in steps: zoom, pan right and down, turn about the table and towards it."""

    @property
    def moving(self) -> bool:
        easing = self._tilting != self.tilted or self._homing or self._owed.any()
        lens = self.camera.perspective != (not self.orthographic)
        return bool(easing or lens or self.trackball.spinning or self.trackball.held)

    @property
    def is_home(self) -> bool:
        return self.camera == self.camera.reset()

    def fit(self, window: Point, margins: tuple[float, float, float, float], density: float) -> None:
        self._set(replace(self.camera, window=window, margins=margins, density=density))

    def show(self, field: Point) -> None:
        """Go on to another level, tilted or flat as before."""
        self.trackball.stop()
        self.camera = replace(self.camera.reset(), field=field)

    def toggle_tilt(self) -> None:
        self.tilted = not self.tilted
        self._let_go(flick=False)
        self.trackball.stop()

    def toggle_perspective(self) -> None:
        self.orthographic = not self.orthographic

    def reset(self) -> None:
        self.trackball.stop()
        self._homing, self._owed = True, np.zeros(5)

    def wants(self, event: pygame.Event) -> bool:
        """Whether the view comes before play: for a drag of its own, or the click that stops a spin."""
        if event.type == pygame.MOUSEBUTTONDOWN:
            return self.trackball.spinning or self._button is not None
        return self._button is not None and event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP)

    def handle(self, event: pygame.Event) -> bool:
        """Returns whether the camera had a use for the event."""
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button in _DRAG_BUTTONS:
                self._press(event)
            case pygame.MOUSEMOTION if self._button:
                self._drag(event.pos)
            case pygame.MOUSEBUTTONUP if event.button == self._button:
                self._drag(event.pos)
                self._let_go(flick=not self.reduced_motion)
            case pygame.MOUSEWHEEL:
                self._zoom(min(max(wheel_notches(event), -5), 5), event.pos)
            case pygame.KEYDOWN if not event.mod & COMMAND:
                return self._key(event)
            case pygame.WINDOWFOCUSLOST:
                self._let_go(flick=False)
                return False
            case _:
                return False
        return True

    def update(self, seconds: float) -> None:
        if self.reduced_motion:
            self.trackball.stop()
        self._spin(seconds)
        # One slow frame must not swallow most of a move.
        eased = math.inf if self.reduced_motion else min(seconds, 0.1)
        self._tilting = _approach(self._tilting, self.tilted, eased / _TILT_SECONDS)
        perspective = _approach(self.camera.perspective, not self.orthographic, eased / _LENS_SECONDS)
        self._set(replace(self.camera, tilt=self._tilting**2 * (3 - 2 * self._tilting), perspective=perspective))
        share = 1 - math.exp(-eased / _EASING_SECONDS)
        if self._owed.any():
            self._pay(share if np.abs(self._owed).max() > 0.02 else 1)
        if self._homing:
            self._go_home(share)

    def _set(self, camera: Camera) -> None:
        """An equal camera is kept, with all that it has worked out."""
        if camera != self.camera:
            self.camera = camera

    def _press(self, event: pygame.Event) -> None:
        if self._button:
            return
        self.trackball.stop()
        self._button, self._pressed_at, self._homing = event.button, event.pos, False
        pans = not self.tilted or event.button == pygame.BUTTON_MIDDLE or event.mod & pygame.KMOD_SHIFT
        if not pans:
            self._roll(event.pos)
        elif self.tilted or event.button != pygame.BUTTON_LEFT or self.camera.zoom > 1:
            # Otherwise a slip beside a piece would drag the whole table away.
            self._holding = self.camera.to_field(event.pos)

    def _drag(self, pixel: Point) -> None:
        if self._pressed_at and math.dist(pixel, self._pressed_at) < _CLICK_SLOP:
            return
        self._pressed_at = None
        if self._holding:
            self._set(self.camera.holding(self._holding, pixel))
        elif self.trackball.held:
            self._roll(pixel)

    def _roll(self, pixel: Point) -> None:
        touch = on_ball(pixel, self.camera.center, 0.55 * max(self.camera.room))
        if (turn := self.trackball.drag(touch)).radians:
            self.camera = self.camera.turned(turn)

    def _let_go(self, *, flick: bool) -> None:
        self.trackball.release(flick=flick)
        self._button = self._holding = None

    def _zoom(self, steps: float, pixel: Point) -> None:
        self._zoom_at, self._homing = pixel, False
        self._owed[0] += steps

    def _key(self, event: pygame.Event) -> bool:
        if event.key in _ZOOM_KEYS:
            self._zoom(_ZOOM_KEYS[event.key], self.camera.center)
        elif event.key in _MOVE_KEYS:
            first = 3 if event.mod & pygame.KMOD_SHIFT and self.tilted else 1
            self._owed[first : first + 2] += _MOVE_KEYS[event.key]
            self._homing = False
            self.trackball.stop()
        elif event.key in _RESET_KEYS:
            self.reset()
        elif event.key == pygame.K_t and not event.repeat:
            self.toggle_tilt()
        elif event.key == pygame.K_o and not event.repeat and self.tilted:
            self.toggle_perspective()
        else:
            return False
        return True

    def _spin(self, seconds: float) -> None:
        """The part of a spin that would tip the table dies away, and it goes on like a turntable."""
        turn = self.trackball.advance(seconds)
        if self.trackball.spinning:
            self.camera = self.camera.turned(turn)
            up = self.camera.pose.matrix()[:, 2]
            turning = up * (self.trackball.spin @ up)
            self.trackball.spin = turning + (self.trackball.spin - turning) * math.exp(-seconds / 0.15)
            if math.hypot(*self.trackball.spin) < 0.05:
                self.trackball.stop()

    def _pay(self, share: float) -> None:
        zoom, right, down, around, towards = self._owed * share
        self._owed *= 1 - share
        camera, (x, y) = self.camera, self.camera.center
        if zoom:
            camera = camera.zoomed(math.exp(zoom * _ZOOM_STEP), self._zoom_at)
        if right or down:
            camera = camera.holding(camera.to_field((x + right * _PAN_STEP, y + down * _PAN_STEP)), (x, y))
        if around or towards:
            camera = camera.turned(Rotation.about(camera.pose.matrix()[:, 2], around * _TURN_STEP))
            camera = camera.turned(Rotation.about((1, 0, 0), towards * _TURN_STEP))
        self.camera = camera

    def _go_home(self, share: float) -> None:
        camera, home = self.camera, self.camera.reset()
        left = abs(math.log(camera.zoom)) + math.hypot(*camera.pan) / camera.unit
        self._homing = share < 1 and left + camera.pose.inverse().then(home.pose).radians > 0.003
        pan = camera.pan[0] * (1 - share), camera.pan[1] * (1 - share)
        nearer = replace(camera, zoom=camera.zoom ** (1 - share), pan=pan, pose=camera.pose.towards(home.pose, share))
        self.camera = nearer.turned(Rotation()) if self._homing else home


def _approach(value: float, goal: float, step: float) -> float:
    return float(min(value + step, goal) if value < goal else max(value - step, goal))


ToolButton = tuple[str, Icon, Callable[[], None] | None, str, bool]
"""A name, an icon, an action unless it is greyed out, a tip, and whether it is on."""

_WHOLE: Icon = [[(8 * x, 3 * y), (8 * x, 7 * y), (4 * x, 7 * y)] for x in (1, -1) for y in (1, -1)]
_PERSPECTIVE: Icon = [[(-4.5, -6), (4.5, -6), (9, 6), (-9, 6), (-4.5, -6)], [(0, -6), (0, 6)], [(-6.3, -1), (6.3, -1)]]


def camera_buttons(view: CameraController) -> list[ToolButton]:
    tools: list[ToolButton] = [
        ("tilt", icons.CUBE, view.toggle_tilt, f"{'Flatten' if view.tilted else 'Tilt'} the bench  ·  T", view.tilted),
        ("home", _WHOLE, None if view.is_home else view.reset, "Show the whole bench  ·  Home", False),
    ]
    if view.tilted:
        tip = f"Perspective is {'off' if view.orthographic else 'on'}  ·  O"
        tools.append(("perspective", _PERSPECTIVE, view.toggle_perspective, tip, not view.orthographic))
    return tools
