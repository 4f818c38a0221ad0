"""The real game in a window on its own Xvfb, worked with real mouse and key events.

    with Game("play", "bank-shot", home=tmp_path) as game:
        game.wait("showing == 'PlayScreen'")
        game.drag((200, 500), (400, 300))
        game.press("undo")
        game.screenshot(tmp_path / "undone.png")

Expressions run inside the game, with `shell`, `screen` (the top one) and `showing` (its class's name).
Positions are in points, as everywhere in the game. Nothing sleeps for a fixed time.
With `GAME_UNDER_WINE=1` the game runs on Windows Python, one at a time. `.ci/downloads` sets that up.
"""

import json
import os
import select
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import groupby
from pathlib import Path

import pytest
from PIL import ImageGrab

ROOT = Path(__file__).parents[2]
WINE = ROOT / "release" / "wine"
PATIENCE = 120
UNDER_WINE = bool(os.environ.get("GAME_UNDER_WINE"))

needs_window = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="window tests need Xvfb and xdotool"
)


def start_xvfb(size):
    """Returns the server's process and its display name."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size[0]}x{size[1]}x24", "-nolisten", "tcp", "-noreset"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    with server.stdout:
        return server, f":{int(server.stdout.readline())}"


class Game:
    def __init__(self, *arguments, home, size=(1280, 720), env=None, layout=None):
        self.arguments, self.size = [str(argument) for argument in arguments], size
        frame = 64 * UNDER_WINE  # Windows keeps a window, with its frame, to the size of the screen.
        self.server, self.display = start_xvfb((size[0] + frame, size[1] + frame))
        self.env = {
            **os.environ,
            "DISPLAY": self.display,
            "BEAMWRIGHT_HOME": str(home),
            "SDL_VIDEODRIVER": "windows" if UNDER_WINE else "x11",
            "SDL_AUDIODRIVER": "dummy",
            "MESA_GL_VERSION_OVERRIDE": "3.3",
            "MESA_GLSL_VERSION_OVERRIDE": "330",
            "PYGAME_HIDE_SUPPORT_PROMPT": "1",
            **(env or {}),
        }
        self.env.pop("WAYLAND_DISPLAY", None)
        self.layout = layout
        self.log = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self.process = None

    def __enter__(self):
        try:
            if self.layout:
                self.set_layout(*self.layout.split())
            self.start(*self.arguments)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.kill()
        self.server.terminate()
        self.server.wait()
        self.log.close()

    def start(self, *arguments):
        """Start the game, or start it again after `quit` or `kill`."""
        python = [WINE, "python"] if UNDER_WINE else [sys.executable]
        command = [*python, "-m", "tests.support.probe", *map(str, arguments)]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            command, cwd=ROOT, env=self.env, stdin=pipe, stdout=pipe, stderr=self.log, text=True, bufsize=1
        )
        self.ask("True")
        owner = ("--name", "^Beamwright$") if UNDER_WINE else ("--pid", self.process.pid)
        self.window = self.xdotool("search", "--sync", "--onlyvisible", *owner).split()[0]
        self.xdotool("windowmove", self.window, 0, 0, "windowfocus", self.window)
        self.resize(*self.size)

    def kill(self):
        if self.process:
            self.process.kill()
            if UNDER_WINE:  # Its server stays with the display that it first used.
                subprocess.run([WINE, "--stop"], check=True)
            self.process.communicate()
            self.process = None

    def wait_for_exit(self):
        """Returns the exit code."""
        code = self.process.wait(PATIENCE)
        self.kill()
        return code

    def quit(self):
        """As the desktop does when it logs out: SDL turns the signal into a request to close."""
        if UNDER_WINE:
            self.tell("pygame.event.post(pygame.Event(pygame.QUIT))")
        else:
            self.process.terminate()
        assert self.wait_for_exit() == 0, self.output

    @property
    def output(self):
        self.log.seek(0)
        return self.log.read()

    def ask(self, expression):
        """The expression's value, once the game has taken all input so far and drawn it."""
        reply = self._reply(expression)
        assert "value" in reply, f"{expression}: {reply['error']}"
        return reply["value"]

    def tell(self, expression):
        """For an expression that ends the game, so that no answer may come."""
        self.process.stdin.write(json.dumps(expression) + "\n")

    def wait(self, expression):
        """The expression's value, once it is true. An error in it counts as not yet."""
        deadline = time.monotonic() + PATIENCE
        while not (reply := self._reply(expression)).get("value"):
            assert time.monotonic() < deadline, f"never true: {expression} ({reply}, on {self.ask('showing')})"
            time.sleep(0.03)
        return reply["value"]

    def _reply(self, expression):
        assert self.process.poll() is None, f"the game has ended:\n{self.output}"
        self.tell(expression)
        assert select.select([self.process.stdout], [], [], PATIENCE)[0], f"the game hangs:\n{self.output}"
        line = self.process.stdout.readline()
        assert line, f"the game has ended:\n{self.output}"
        return json.loads(line)

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(
            command, env=self.env, check=True, capture_output=True, text=True, timeout=PATIENCE
        ).stdout

    def set_layout(self, *layout):
        """By setxkbmap's arguments, such as `ru` or `us dvorak`."""
        self.xdotool("key", "Shift_L")  # The first key from xdotool would put the server's own layout back.
        subprocess.run(["setxkbmap", *layout], env=self.env, check=True)

    def resize(self, width, height):
        self.xdotool("windowsize", self.window, width, height)
        self.wait(f"shell.window.pixels == {(width, height)}")

    def move(self, point):
        density = self.ask("shell.density")
        self.xdotool("mousemove", round(point[0] * density), round(point[1] * density))
        self.ask("True")

    def click(self, point, button=1):
        """Buttons 4 and 5 are the wheel, up and down."""
        self.move(point)
        self.xdotool("click", "--delay", 0, button)

    def drag(self, *points, button=1, release=True):
        self.move(points[0])
        self.xdotool("mousedown", button)
        for point in points[1:]:
            self.move(point)
        if release:
            self.xdotool("mouseup", button)

    def key(self, *keys):
        """By xdotool's names, such as `Return` or `ctrl+z`."""
        for _, run in groupby(keys):
            self.ask("True")
            self.xdotool("key", "--delay", 12, *run)  # With no gap, SDL takes the next press for a repeat.

    def type(self, text):
        self.ask("True")
        self.xdotool("type", "--", text)

    def press(self, name):
        """Click the widget of this name, once it is there and has stopped moving."""
        control = f"shell.controls.shown[{name!r}]"
        self.click(self.wait(f"not shell.ui.moving and {control}.is_live and {control}.box.center"))

    def post(self, kind, **attributes):
        """An event that xdotool cannot make, by pygame's name for its kind."""
        self.ask(f"pygame.event.post(pygame.Event(pygame.{kind}, {attributes!r}))")

    def play_solution(self, level):
        """On the play screen: the events of `Player`, made real."""
        from tests.support.player import Puppet

        Puppet(level, self).play_solution()

    def screenshot(self, path=None):
        """The screen as a Pillow image, once the widgets have settled."""
        self.wait("not shell.ui.moving")
        image = ImageGrab.grab(xdisplay=self.display)
        if path:
            image.save(path)
        return image
