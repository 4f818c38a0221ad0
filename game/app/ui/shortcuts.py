"""The keyboard shortcuts of the menus and of play. Tooltips and the controls card take their key names from here.

Of two that share a key the first handler wins, so `test_shortcuts.py` lists the pairs that may. The editor has keys of
its own in `editor/bindings.py`, and passes the rest on to those of the timeline, study mode and the camera.
"""

from collections.abc import Mapping
from typing import TypeVar

import pygame

from game.app.ui.controls import ARROWS, COMMAND, CONFIRM

T = TypeVar("T")


class Shortcut:
    """Any of `keys`, with `modifier` held. It prints as its label."""

    def __init__(self, label: str, *keys: int, modifier: int = 0, repeats: bool = False) -> None:
        self.label, self.keys, self.modifier, self.repeats = label, keys, modifier, repeats

    def __str__(self) -> str:
        return self.label

    def matches(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN or event.key not in self.keys:
            return False
        return (self.repeats or not event.repeat) and (not self.modifier or bool(event.mod & self.modifier))

    def tip(self, text: str) -> str:
        return f"{text}  ·  {self}"


def lookup(event: pygame.Event, table: Mapping[Shortcut, T]) -> T | None:
    """The value of the first shortcut in the table that the event matches."""
    return next((value for shortcut, value in table.items() if shortcut.matches(event)), None)


# Menus and the window.
BACK = Shortcut("Esc", pygame.K_ESCAPE)
FULLSCREEN = Shortcut("F11", pygame.K_F11)
PREVIOUS_CHAPTER = Shortcut("Page Up", pygame.K_PAGEUP, repeats=True)
NEXT_CHAPTER = Shortcut("Page Down", pygame.K_PAGEDOWN, repeats=True)

# Moves, handled in play/input/controller.py.
SELECT_NEXT = Shortcut("Tab", pygame.K_TAB)
MOVE = Shortcut("Arrows", *ARROWS, repeats=True)
TURN_LEFT = Shortcut("Q", pygame.K_q, repeats=True)
TURN_RIGHT = Shortcut("E", pygame.K_e, repeats=True)
TURN_WAYS = {TURN_LEFT: 1, TURN_RIGHT: -1}
PUT_BACK = Shortcut("Delete", pygame.K_DELETE, pygame.K_BACKSPACE)
CANCEL_DRAG = Shortcut("Esc", pygame.K_ESCAPE, repeats=True)
FIRE = Shortcut("Space", *CONFIRM)
UNDO = Shortcut("Z", pygame.K_z, repeats=True)
REDO = Shortcut("Y", pygame.K_y, repeats=True)
SHIFT_REDO = Shortcut("Shift+Z", pygame.K_z, modifier=pygame.KMOD_SHIFT, repeats=True)
RESTART = Shortcut("R", pygame.K_r)
TRAY_SCANCODES = range(pygame.KSCAN_1, pygame.KSCAN_9 + 1)
"""One key for each tray slot. They go by position, since some layouts need Shift for digits."""
TRAY_LABEL = "1 to 9"

# A dial, handled in play/input/dials.py.
DIAL_LEFT = Shortcut(",", pygame.K_COMMA, repeats=True)
DIAL_RIGHT = Shortcut(".", pygame.K_PERIOD, repeats=True)

# On a board, handled in play/input/board_controller.py.
CARRY = Shortcut("Enter", pygame.K_RETURN, pygame.K_KP_ENTER)
MARK_MUST = Shortcut("M", pygame.K_m)
MARK_CANNOT = Shortcut("X", pygame.K_x)

# The tools, handled in play/tools/toolbox.py.
PROBE = Shortcut("B", pygame.K_b)
RULER = Shortcut("D", pygame.K_d)
IMAGE = Shortcut("V", pygame.K_v)
FOCI = Shortcut("F", pygame.K_f)
AIM_BEAM = Shortcut("A", pygame.K_a)
QUARTER_TURN = Shortcut("W", pygame.K_w)
PULSE = Shortcut("C", pygame.K_c)

# The play screen and the win card, handled in play/screen.py and play/win.py.
PAUSE = Shortcut("Esc", pygame.K_ESCAPE, pygame.K_p)
END_TEST_PLAY = Shortcut("Esc", pygame.K_ESCAPE, pygame.K_F5)
HELP = Shortcut("F1", pygame.K_F1)
HINT = Shortcut("H", pygame.K_h)
SNAP = Shortcut("G", pygame.K_g)
CONTINUE = Shortcut("N", pygame.K_n)
COPY_CODE = Shortcut("Ctrl+C", pygame.K_c, modifier=COMMAND)
PASTE_CODE = Shortcut("Ctrl+V", pygame.K_v, modifier=COMMAND)

# A machine's timeline, handled in machine/timeline.py.
PREVIOUS_STEP = Shortcut("[", pygame.K_LEFTBRACKET, pygame.K_PAGEUP, repeats=True)
NEXT_STEP = Shortcut("]", pygame.K_RIGHTBRACKET, pygame.K_PAGEDOWN, repeats=True)
LAST_STEP = Shortcut("End", pygame.K_END)
RUN = Shortcut("Space", *CONFIRM)

# A level's sliders, handled in sliders/values.py.
RESET_SLIDERS = Shortcut("Shift+U", pygame.K_u, modifier=pygame.KMOD_SHIFT)
SLIDERS = Shortcut("U", pygame.K_u)

# The camera, handled in ui/camera_controller.py.
ZOOM_IN = Shortcut("+", pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS, repeats=True)
ZOOM_OUT = Shortcut("−", pygame.K_MINUS, pygame.K_KP_MINUS, repeats=True)
PAN_UP = Shortcut("I", pygame.K_i, repeats=True)
PAN_LEFT = Shortcut("J", pygame.K_j, repeats=True)
PAN_DOWN = Shortcut("K", pygame.K_k, repeats=True)
PAN_RIGHT = Shortcut("L", pygame.K_l, repeats=True)
RESET_VIEW = Shortcut("Home", pygame.K_HOME, pygame.K_0, pygame.K_KP_0, repeats=True)
TILT = Shortcut("T", pygame.K_t)
PERSPECTIVE = Shortcut("O", pygame.K_o)

# Study mode, handled in study/.
STUDY = Shortcut("S", pygame.K_s)
PREVIOUS_BOUNCE = Shortcut("Left", pygame.K_LEFT, pygame.K_COMMA, repeats=True)
NEXT_BOUNCE = Shortcut("Right", pygame.K_RIGHT, pygame.K_PERIOD, repeats=True)
VIRTUAL_RAYS = Shortcut("V", pygame.K_v)
NORMALS = Shortcut("N", pygame.K_n, repeats=True)
