"""The paper theme: the dark theme's colours with their lightness turned over, so that they print well in grey too."""

import numpy as np

from game.geometry.shapes.outline import Floats

_LUMA = np.array([0.3, 0.59, 0.11])
_LIGHTEST_RAY, _DARKEST_RAY, _WHITE_RAY = 0.44, 0.3, 0.16


def on_paper(color: Floats) -> Floats:
    """The table turns white and white turns black. A vivid colour stays light enough to keep its hue."""
    luma, chroma = color @ _LUMA, np.ptp(color)
    return _with_luma(color, np.clip(max(1.1 - 1.3 * luma, min(0.95 * chroma, 0.44)), 0.07, 1), 1.25)


def ray_ink(hues: Floats) -> Floats:
    """For (n, 3) colours of light. White light is nearly black, and no colour is paler than a mid grey."""
    luma = np.clip(0.62 * hues @ _LUMA + 0.08, _DARKEST_RAY, _LIGHTEST_RAY)
    vividness = np.minimum(2 * np.ptp(hues, axis=1), 1)
    return _with_luma(hues, _WHITE_RAY + (luma - _WHITE_RAY) * vividness, 1)


def _with_luma(color: Floats, luma: Floats, most_gain: float) -> Floats:
    """The same hue, as vivid as fits between black and white."""
    tint, grey = color - (color @ _LUMA)[..., None], np.asarray(luma)[..., None]
    room = np.where(tint > 0, 1 - grey, grey) / np.maximum(abs(tint), 1e-9)
    return np.asarray(grey + tint * np.minimum(room.min(axis=-1, keepdims=True), most_gain))
