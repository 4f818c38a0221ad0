"""Makes the README's pictures: `python -m scripts.readme_pictures`, after `scripts/test` has installed the tools.

The animation is the real game in a window on Xvfb, played with real mouse events.
"""

import math
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageDraw, ImageGrab

import game
from game.geometry.shapes.outline import Point
from game.render.offscreen import framing, hidden_renderer
from game.render.picture import Picture
from tests.support.window import Game

IMAGES = Path(__file__).parents[1] / "docs" / "images"
GALLERY = ("cats-cradle", "about-turn", "three-doors", "stepping-stones", "heat-haze", "rainbows-end")
TILE, COLUMNS = (640, 360), 3
FILM_SIZE, FRAME_SECONDS = (800, 450), 0.08
ARROW = ((0, 0), (0, 22), (6, 17), (10, 26), (14, 24), (10, 16), (17, 16))


class Film:
    def __init__(self, window: Game) -> None:
        self.window, self.pointer = window, (640.0, 620.0)
        self.frames: list[Image.Image] = []

    def shoot(self) -> None:
        frame = ImageGrab.grab(xdisplay=self.window.display)
        x, y = self.pointer
        ImageDraw.Draw(frame).polygon([(x + dx, y + dy) for dx, dy in ARROW], fill="white", outline="black")
        self.frames.append(frame)

    def watch(self, seconds: float) -> None:
        start = time.monotonic()
        for frame in range(round(seconds / FRAME_SECONDS)):
            time.sleep(max(0, start + frame * FRAME_SECONDS - time.monotonic()))
            self.shoot()

    def glide(self, to: Point, frames: int) -> None:
        x, y = self.pointer
        for frame in range(1, frames + 1):
            share = (1 - math.cos(math.pi * frame / frames)) / 2
            self.pointer = (x + share * (to[0] - x), y + share * (to[1] - y))
            self.window.move(self.pointer)
            self.shoot()

    def save(self, path: Path) -> None:
        frames = [frame.resize(FILM_SIZE, Image.Resampling.LANCZOS) for frame in self.frames]
        frames[0].save(path, save_all=True, append_images=frames[1:], duration=FRAME_SECONDS * 1000, loop=0, quality=82)


def film_play(home: str) -> None:
    with Game("play", "newtons-prism", home=home) as window:
        window.wait("showing == 'PlayScreen' and not shell.ui.moving")
        film = Film(window)
        film.glide(window.ask("screen.controller.layout.slots['prism'].center"), 8)
        window.xdotool("mousedown", 1)
        for spot, frames in (((4.75, 3.5), 8), ((7.5, 5.25), 12), ((5.75, 5), 12)):
            film.glide(window.ask(f"screen.controller.view.camera.to_pixel({spot})"), frames)
        film.watch(0.4)
        window.xdotool("mouseup", 1)
        window.key("t")
        film.watch(4.4)
        window.wait("showing == 'WinScreen'")
    film.save(IMAGES / "play.webp")


def draw_gallery() -> None:
    sheet = Image.new("RGB", (TILE[0] * COLUMNS, TILE[1] * len(GALLERY) // COLUMNS))
    with hidden_renderer() as renderer:
        for number, name in enumerate(GALLERY):
            level = game.load_level(name)
            result = game.trace(level, solution=True)
            picture = Picture.of(level, result.state, result.light, result.run.steps[-1])
            row, column = divmod(number, COLUMNS)
            tile = Image.fromarray(renderer.image(picture, framing(picture, TILE)))
            sheet.paste(tile, (column * TILE[0], row * TILE[1]))
    sheet.save(IMAGES / "levels.jpg", quality=90, subsampling=0)


if __name__ == "__main__":
    draw_gallery()
    with tempfile.TemporaryDirectory() as folder:
        film_play(folder)
