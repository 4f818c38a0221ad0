"""Which tools are out, and their input. It gets each event before the controller does, and draws nothing."""

import math
from functools import lru_cache

import numpy as np
import pygame

from game.app.play.input.board_controller import BoardController
from game.app.play.input.controller import Controller
from game.app.play.input.mouse import CLICK_SLACK, Press, Turn
from game.app.play.input.picking import Draggable, Hit, selected_draggable
from game.app.play.tools.beam_drag import BeamGrip, aim_at, beam_grip
from game.app.play.tools.quarter_turn import quarter_turn, quarter_turn_in_hand
from game.app.play.tools.ruler import Grip, Ruler, snapped
from game.app.play.tools.visible import Visible
from game.app.study.pulse import Pulse
from game.app.ui import shortcuts
from game.app.ui.controls import COMMAND
from game.geometry.shapes.outline import Floats, Point
from game.puzzle.measuring.images import Face, MirrorLine, face_near, flat_edges, is_two_sided
from game.puzzle.measuring.probe import BeamReading, read_beam
from game.puzzle.model.state import Placement
from game.render.camera.camera import Camera

TOOL_KEYS = {shortcuts.PROBE: "probe", shortcuts.RULER: "ruler", shortcuts.IMAGE: "image", shortcuts.FOCI: "foci"}
_REACH = 12
"""In points: how near the pointer must be to a beam or a mirror."""

_read_beam = lru_cache(1)(read_beam)
_beam_grip = lru_cache(1)(beam_grip)


class Toolbox:
    def __init__(self, controller: Controller) -> None:
        self.controller, self.session = controller, controller.session
        self.is_open = False
        """Whether the tools' buttons show."""
        self.out: set[str] = set()
        self.ruler: Ruler | None = None
        self.held_grip: Grip | None = None
        self.mirror: Face | None = None
        self.pointer: Point | None = None
        self._is_free = False
        """Whether Shift is held, so that the ruler does not snap."""
        self.last_used = "probe"
        self._visible: Visible | None = None
        self._press: tuple[pygame.Event, Grip | BeamGrip] | None = None
        """A press on a grip or a beam. If it turns out to be a click, the controller gets it after all."""
        self._pressed_at: Point = (0, 0)
        self._clicked_face: Face | None = None
        self._has_zoomed = False
        self.pulse = Pulse()

    @property
    def camera(self) -> Camera:
        return self.controller.view.camera

    @property
    def visible(self) -> Visible:
        before, self._visible = self._visible, Visible.of(self.session, self._visible)
        if before and before is not self._visible:
            self._renumber_mirror(before.state.placed, self._visible.state.placed)
        return self._visible

    @property
    def waiting(self) -> str | None:
        """The tool that is out but has not been put anywhere yet."""
        unset = {"ruler": self.ruler is None, "image": self.mirror is None}
        return self.last_used if self.last_used in self.out and unset.get(self.last_used) else None

    @property
    def mirror_line(self) -> MirrorLine | None:
        visible = self.mirror and self.visible
        return self.mirror.line(visible.bodies) if visible and self.mirror else None

    @property
    def has_flat_mirror(self) -> bool:
        return any(len(flat_edges(body)) for body in self.visible.bodies.values())

    @property
    def reading(self) -> BeamReading | None:
        """What the probe reads under the pointer."""
        if "probe" not in self.out or self._takes_click or not (pixel := self._idle_pointer) or not self.visible.light:
            return None
        return _read_beam(self.visible.light, self.camera.to_field(pixel), _REACH / self.camera.scale)

    @property
    def pointed_grip(self) -> Grip | None:
        pixel = self._idle_pointer
        return self.ruler.grip_at(self.camera, pixel) if self.ruler and pixel else None

    @property
    def pointed_beam(self) -> BeamGrip | None:
        """The beam that a drag would aim."""
        if not (pixel := self._idle_pointer) or self._takes_click or self.pointed_grip or self.controller.hovered:
            return None
        return _beam_grip(self.session, self.visible, self.camera, pixel)

    @property
    def pointed_face(self) -> Face | None:
        """The mirror that a click would choose."""
        pixel = self._idle_pointer
        if "image" not in self.out or not pixel or self.waiting == "ruler":
            return None
        if self.mirror and (self.controller.hovered or self.pointed_grip):
            return None
        point, visible = self.camera.to_field(pixel), self.visible
        return face_near(visible.bodies, point, _REACH / self.camera.scale, visible.ends)

    @property
    def snapped_point(self) -> Point | None:
        """The landmark at the pointer, or else the point under it."""
        if self.pointer is None:
            return None
        return snapped(self.camera, self.pointer, np.empty((0, 2)) if self._is_free else self._landmarks())

    @property
    def _takes_click(self) -> bool:
        return bool(self._idle_pointer if self.waiting == "ruler" else self.waiting and self.pointed_face)

    @property
    def _idle_pointer(self) -> Point | None:
        """The pointer, while it is over the bench with nothing in hand."""
        pixel, layout = self.pointer, self.controller.layout
        if pixel is None or self.controller.mouse.press or self.session.drag or self.held_grip:
            return None
        if self.controller.dials.pointed(self.camera, pixel):
            return None
        return pixel if layout.bench.holds(pixel) and not layout.tray.holds(pixel) else None

    def toggle_open(self) -> None:
        """It opens with the tool that was last used, and closes on all of them."""
        if self.is_open:
            for tool in list(self.out):
                self.toggle(tool)
            self.is_open = False
        else:
            self.toggle(self.last_used)

    def toggle(self, tool: str) -> None:
        self.cancel()
        if tool in self.out:
            self.out.remove(tool)
        else:
            self.out -= {self.waiting}
            self.out.add(tool)
            self.is_open, self.last_used = True, tool
        if "ruler" not in self.out:
            self.ruler = None
        if "image" not in self.out:
            self._choose(None)

    def send_pulse(self) -> None:
        if light := self.visible.light:
            self.pulse.send(light)
            self.session.cue("fire")
        else:
            self.session.refuse("A pulse can be sent once you have fired.")

    def quarter_turn(self, way: int, item: Draggable | None = None) -> None:
        """Of what is in hand, or else of the item or the selection."""
        session = self.session
        if not self.controller.mouse.press:
            self.controller.nudges.end()
        if session.drag and not isinstance(self.controller.mouse.gesture, Turn):
            quarter_turn_in_hand(session, session.drag, way)
        elif self.controller.mouse.press:
            return
        elif item := item or selected_draggable(session):
            quarter_turn(session, item, way)
        else:
            session.refuse("Choose something to turn first.")

    def cancel(self) -> None:
        self._press = self.held_grip = self._clicked_face = None
        if self.ruler and not self.ruler.length:
            self.ruler = None

    def handle(self, event: pygame.Event) -> bool:
        """Passes on to the controller what the tools leave. Returns whether either consumed the event."""
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.pointer, self._is_free = event.pos, bool(event.mod & pygame.KMOD_SHIFT)
        is_cameras = event.type != pygame.MOUSEBUTTONUP and self.controller.view.wants(event)
        is_used = (not is_cameras and self._handle(event)) or self.controller.handle(event)
        if self.held_grip or self._takes_click:
            self.controller.pointer = None  # Nothing lights up that a click would not take.
        return is_used

    def _handle(self, event: pygame.Event) -> bool:
        match event.type:
            case pygame.KEYDOWN if not event.mod & COMMAND:
                return self._key(event)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                return self._down(event)
            case pygame.MOUSEMOTION:
                return self._move(event.pos)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self._up(event.pos)
            case pygame.WINDOWFOCUSLOST:
                self.cancel()
            case pygame.WINDOWLEAVE:
                self.pointer = None
        return False

    def _key(self, event: pygame.Event) -> bool:
        controller = self.controller
        if shortcuts.QUARTER_TURN.matches(event):
            item = controller.item_at_cursor() if isinstance(controller, BoardController) else None
            self.quarter_turn(-1 if event.mod & pygame.KMOD_SHIFT else 1, item)
        elif shortcuts.PULSE.matches(event):
            self.send_pulse()
        elif controller.mouse.press or self.session.drag or controller.dials.grip:
            return False
        elif shortcuts.AIM_BEAM.matches(event) and (point := self.snapped_point):
            controller.nudges.end()
            aim_at(self.session, self.visible, selected_draggable(self.session), point)
        elif tool := shortcuts.lookup(event, TOOL_KEYS):
            self.toggle(tool)
            self.is_open = bool(self.out)
        elif shortcuts.BACK.matches(event) and self.is_open:
            self.toggle_open()
        else:
            return False
        return True

    def _down(self, event: pygame.Event) -> bool:
        self._pressed_at, self._press = event.pos, None
        self.controller.pointer = event.pos
        self._clicked_face = self.pointed_face if self.mirror else None
        if self.held_grip:
            self.cancel()
        elif self.waiting == "ruler" and self._idle_pointer and (point := self.snapped_point):
            self.ruler, self.held_grip = Ruler(point, point), "end"
        elif self._takes_click:
            self._choose(self.pointed_face)
        elif grip := self.pointed_grip or self.pointed_beam:
            self._press = event, grip
        else:
            return False
        return True

    def _move(self, pixel: Point) -> bool:
        if self._press and math.dist(pixel, self._pressed_at) > CLICK_SLACK:
            (_, grip), self._press = self._press, None
            if isinstance(grip, str):
                self.held_grip = grip
            else:
                self._take_beam()
        if self.ruler and self.held_grip and (point := self.snapped_point):
            self.ruler = self.ruler.with_grip(self.held_grip, point)
        return bool(self.held_grip)

    def _take_beam(self) -> None:
        """It is looked for again, since a key or a machine may have changed the bench since the press."""
        self.controller.cancel()
        if grip := beam_grip(self.session, self.visible, self.camera, self._pressed_at):
            press = Press(self._pressed_at, Hit(grip.item, on_knob=True))
            self.controller.mouse.take_over(press, grip.take(self.session, self.camera))
            self.session.selected = grip.item.handle

    def _up(self, pixel: Point) -> None:
        is_click = math.dist(pixel, self._pressed_at) <= CLICK_SLACK
        # After a click, a new ruler's end follows the pointer until the next click.
        if self.held_grip and not (is_click and self.ruler and self.ruler.length * self.camera.scale < 2 * _REACH):
            self.cancel()
        if self._press:
            self.controller.handle(self._press[0])
            self._press = None
        if is_click and self._clicked_face:
            self._choose_again(self._clicked_face)
        self._clicked_face = None

    def _choose_again(self, face: Face) -> None:
        """A click on another mirror chooses it, and one on the chosen mirror its other side."""
        if self.mirror and (body := self.visible.bodies.get(face.body)):
            flips = face[:2] == self.mirror[:2] and is_two_sided(body)
            self._choose(face._replace(is_back=not self.mirror.is_back) if flips else face)

    def _choose(self, face: Face | None) -> None:
        """The view makes room for the images of the lasers and targets, and goes back afterwards."""
        view, self.mirror = self.controller.view, face
        if line := self.mirror_line:
            self._has_zoomed |= view.take_in(self._imaged_ends(line))
            self.session.cue("press")
        elif self._has_zoomed:
            view.reset()
            self._has_zoomed = False

    def _renumber_mirror(self, before: tuple[Placement, ...], now: tuple[Placement, ...]) -> None:
        """A placed piece is known by its index, which changes when another is put back."""
        if self.mirror and isinstance(index := self.mirror.body[0], int):
            if before[index] in now:
                self.mirror = self.mirror._replace(body=(now.index(before[index]), self.mirror.body[1]))
            elif len(now) < len(before):
                self.out.discard("image")
                self._choose(None)

    def _imaged_ends(self, line: MirrorLine) -> Floats:
        ends = self.visible.ends
        return line.reflect(ends[line.height(ends) > 0])

    def _landmarks(self) -> Floats:
        foci = [focus.at for element in self.visible.elements for focus in element.foci] if "foci" in self.out else []
        images = [self._imaged_ends(line)] if (line := self.mirror_line) else []
        return np.vstack([self.visible.landmarks, *images, *((at.real, at.imag) for at in foci)])
