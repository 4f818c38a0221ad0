"""Settings, sound and the scale of the interface."""

import numpy as np
import pytest

from game.app.platform.settings import Settings
from game.app.platform.sound import SCORES, Sound, synthesise
from game.app.platform.window import density_for


def test_a_senseless_setting_falls_back_alone():
    saved = {"volume": 7, "quality": "ultra", "interface_scale": None, "reduced_motion": True, "from the future": 1}
    assert Settings.from_saved(saved) == Settings(reduced_motion=True)


@pytest.mark.parametrize("cue", SCORES)
def test_a_sound_is_audible_and_neither_clips_nor_clicks(cue):
    samples = np.abs(synthesise(cue))
    assert 0.02 < samples.max() < 0.9
    assert samples[0] == 0 and samples[-1] < 0.002


def test_with_no_audio_device_the_game_is_silent(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none at all")
    sound = Sound()
    sound.volume = 1
    assert sound.play("win") is None


@pytest.mark.parametrize("pixels", [(800, 600), (1280, 720), (2560, 1440), (3440, 1440), (700, 1200), (1, 1)])
@pytest.mark.parametrize("scale", [0.5, 1, 2])
def test_every_window_holds_the_smallest_layout(pixels, scale):
    width, height = np.divide(pixels, density_for(pixels, scale))
    assert width > 899.9 and height > 559.9
