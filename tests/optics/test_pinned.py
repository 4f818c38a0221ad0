"""The legs of some scenes are pinned, so that a change in the light is never an accident."""

import hashlib
import json
from pathlib import Path

import pytest

import game
from tests.optics.test_lattice import lattice_scene
from tests.support.optics import traced

FIXTURES = Path(__file__).parents[1] / "fixtures"
PINNED = json.loads((FIXTURES / "legs.json").read_text())


def digest(light):
    """Rounded, since another platform's sine may differ in the last bit."""
    columns = (light.segments.round(8) + 0.0, light.power.round(10), light.wavelength, light.ended, light.parent)
    return hashlib.sha256(b"".join(column.astype("<f8").tobytes() for column in columns)).hexdigest()[:16]


def light_of(name):
    if name.startswith("lattice-"):
        return traced(**lattice_scene(int(name.removeprefix("lattice-"))))
    return game.trace(game.load_level(FIXTURES / name)).light


@pytest.mark.parametrize("name", PINNED)
def test_the_legs_are_as_pinned(name):
    assert digest(light_of(name)) == PINNED[name]
