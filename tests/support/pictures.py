"""Reading and comparing 640 × 360 pictures of a 16 × 9 field."""

import os
from pathlib import Path

import numpy as np
from PIL import Image

from game.render.camera.camera import Camera

PICTURES = Path(__file__).parents[1] / "fixtures" / "pictures"
SIZE = 640, 360


def camera_for(picture, **pose):
    return Camera(picture.level.size, SIZE, **pose)


def at(image, x, y, reach=1):
    """The brightest of each channel near a point of the flat 16 × 9 field."""
    row, column = round((9 - y) * 40), round(x * 40)
    return image[row - reach : row + reach, column - reach : column + reach].max(axis=(0, 1))


def changed(one, other):
    """The number of pixels that clearly differ."""
    return int((np.abs(one - other).max(axis=2) > 24).sum())


def assert_matches_reference(image, name):
    path = PICTURES / f"{name}.png"
    if os.environ.get("BEAMWRIGHT_NEW_PICTURES"):
        Image.fromarray(image.astype(np.uint8)).save(path, optimize=True)
    expected = np.asarray(Image.open(path), dtype=int)
    assert np.abs(image - expected).mean() < 1
    assert changed(image, expected) < 250
