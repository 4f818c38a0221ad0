"""A player's hands on the input layer, with no window: whole pixels, real event objects, and eyes on the readout."""

import math

import pygame

from game.app.play.input.board_controller import controller_for
from game.app.play.input.picking import draggables
from game.app.play.marks import PencilMarks
from game.app.play.session import PlaySession
from game.app.play.tools.toolbox import Toolbox
from game.app.ui.camera_controller import CameraController
from game.puzzle.dragging.board_steps import is_same_pose
from game.puzzle.rules.dials import SNAP_STEP, dial_step
from game.puzzle.rules.moves import solution_state
from game.puzzle.rules.turns import shortest_turn

SHIFT, CTRL = pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL


class Player:
    def __init__(self, level, size=(1280, 720), state=None):
        self.level, self.session = level, PlaySession(level, state)
        self.marks = PencilMarks()
        self.controller = controller_for(self.session, CameraController(level.size), size, self.marks)
        self.tools = Toolbox(self.controller)
        self.pointer, self.wins = (0, 0), 0

    @property
    def camera(self):
        return self.controller.view.camera

    @property
    def state(self):
        return self.session.history.state

    def grip(self, handle):
        return next(grip for grip in draggables(self.session) if grip.handle == handle)

    def pixel(self, point):
        return self.camera.to_pixel(point)

    def slot(self, piece):
        return self.controller.layout.slots[piece].center

    def send(self, kind, **attributes):
        return self.tools.handle(pygame.Event(kind, **attributes))

    def move(self, pixel, mod=0):
        size = self.controller.layout.size
        self.pointer = tuple(min(max(round(value), 0), int(end) - 1) for value, end in zip(pixel, size, strict=True))
        self.send(pygame.MOUSEMOTION, pos=self.pointer, mod=mod, buttons=(0, 0, 0))

    def down(self, pixel, button=1):
        self.move(pixel)
        self.send(pygame.MOUSEBUTTONDOWN, pos=self.pointer, button=button, mod=0)

    def up(self, button=1, mod=0):
        self.send(pygame.MOUSEBUTTONUP, pos=self.pointer, button=button, mod=mod)

    def click(self, pixel, button=1):
        self.down(pixel, button)
        self.up(button)

    def drag(self, start, *way, mod=0):
        self.down(start)
        for pixel in way:
            self.move(pixel, mod)
        self.up(mod=mod)

    def roll(self, notches, mod=0):
        self.send(pygame.MOUSEWHEEL, pos=self.pointer, x=0, y=notches, precise_x=0, precise_y=notches, mod=mod)

    def key(self, key, mod=0, times=1):
        scancode = pygame.KSCAN_1 + key - pygame.K_1 if pygame.K_1 <= key <= pygame.K_9 else 0
        for _ in range(times):
            self.send(pygame.KEYDOWN, key=key, scancode=scancode, mod=mod, repeat=False)
            self.send(pygame.KEYUP, key=key, scancode=scancode, mod=mod, repeat=False)

    def wait(self, seconds, step=0.1):
        for _ in range(round(seconds / step)):
            self.controller.view.update(step)
            self.wins += self.session.update(step)

    def aim(self, name, degrees):
        """Drag the knob round, and if the readout is not right yet, go on with Shift."""
        grip = self.grip(name)
        knob = grip.angle + grip.knob_offset
        self.down(grip.knobs(self.camera)[0])
        self.move(self.pixel(grip.toward(knob + 20, grip.dial(self.camera))), CTRL)
        bearing = knob + degrees - grip.angle
        self.move(self.pixel(grip.toward(bearing, grip.dial(self.camera))), CTRL)
        mod = CTRL
        for _ in range(40):
            if abs(shortest_turn(self.session.drag.angle, degrees)) < 0.051:
                break
            mod |= SHIFT
            self.move(self.pointer, mod)
            bearing += 4 * shortest_turn(self.session.drag.angle, degrees)
            self.move(self.pixel(grip.toward(bearing, grip.dial(self.camera))), mod)
        self.up(mod=mod)

    def place(self, placement):
        """Carry it from the tray, turn it by the wheel, and if it is not in its place yet, go on with Shift."""
        self.down(self.slot(placement.piece))
        self.move((self.pointer[0] - 10, self.pointer[1]), CTRL)
        drag = self.session.drag
        self.roll(round(shortest_turn(drag.angle, placement.angle) / 2.5))
        self.roll(round(shortest_turn(drag.angle, placement.angle) / 0.1), SHIFT)
        self.move(self.pixel(placement.at), CTRL)
        mod = CTRL
        for _ in range(40):
            if math.dist(drag.at, placement.at) < (1e-6 if mod == CTRL else 0.0075) and not drag.objection:
                break
            mod |= SHIFT
            self.move(self.pointer, mod)
            here, there = self.pixel(drag.at), self.pixel(placement.at)
            self.move([now + 4 * (b - a) for now, a, b in zip(self.pointer, here, there, strict=True)], mod)
        self.up(mod=mod)

    def click_round(self, handle, degrees):
        """On a board: click it until it stands as it would at this angle."""
        for _ in range(self.level.board.turns):
            grip = self.grip(handle)
            if not is_same_pose(self.level, grip.part, degrees, grip.angle):
                self.click(self.pixel(grip.at))

    def place_in_hole(self, placement):
        self.drag(self.slot(placement.piece), self.pixel(placement.at))
        self.click_round(len(self.state.placed) - 1, placement.angle)

    def dial(self, handle, axis):
        """Roll the wheel over its dial: by its steps or the snap steps, and then with Shift."""
        mark = self.controller.dials.mark_of(handle)
        self.move(self.pixel(mark.at))
        for step, mod in (dial_step(self.level, mark.optic) or SNAP_STEP, 0), (0.1, SHIFT):
            mark = self.controller.dials.mark_of(handle)
            self.roll(round(mark.side * shortest_turn(2 * mark.axis, 2 * axis) / 2 / step), mod)

    def play_solution(self):
        solution = solution_state(self.level)
        aim, place = (self.click_round, self.place_in_hole) if self.level.board else (self.aim, self.place)
        for name, degrees in solution.aims.items():
            if self.controller.dials.mark_of(name):
                self.dial(name, degrees)
            elif name in self.session.turnables:
                aim(name, degrees)
        for placement in solution.placed:
            place(placement)
            if mark := self.controller.dials.mark_of(index := len(self.state.placed) - 1):
                axis = mark.optic.own_axis if placement.axis is None else placement.axis
                is_reversed = abs(shortest_turn(self.state.placed[index].angle, placement.angle)) > 90
                self.dial(index, -axis if is_reversed else axis)
        if self.level.prediction:
            self.key(pygame.K_SPACE, times=2)
        self.wait(6 if self.level.switch else 0.8)  # A win waits for the run to play out.


class Puppet(Player):
    """Does each thing in a real window too, which must be 1280×720 and at the same position."""

    def __init__(self, level, game):
        super().__init__(level)
        self.game, self.mod = game, 0

    def send(self, kind, **event):
        self._hold(event["mod"])
        if kind == pygame.MOUSEMOTION:
            self.game.xdotool("mousemove", *event["pos"])
            self.game.ask("True")
        elif kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.game.xdotool("mousedown" if kind == pygame.MOUSEBUTTONDOWN else "mouseup", event["button"])
        elif kind == pygame.MOUSEWHEEL and event["y"]:
            self.game.xdotool("click", "--delay", 0, "--repeat", abs(event["y"]), 4 if event["y"] > 0 else 5)
        elif kind == pygame.KEYDOWN:
            self.game.key({pygame.K_SPACE: "space"}[event["key"]])
        return super().send(kind, **event)

    def play_solution(self):
        super().play_solution()
        self._hold(0)

    def _hold(self, mod):
        for mask, name in (SHIFT, "Shift_L"), (CTRL, "Control_L"):
            if (mod ^ self.mod) & mask:
                self.game.xdotool("keydown" if mod & mask else "keyup", name)
        self.mod = mod
