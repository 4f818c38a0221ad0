"""Tracing small scenes that are given as keyword arguments."""

import math

import numpy as np
import pytest

import game


def traced(laser, **tables):
    """The light of a scene, whose energy has been seen to add up."""
    lasers = laser if isinstance(laser, list) else [laser]
    light = game.trace(game.Level.model_validate({"laser": lasers, **tables})).light
    spent = math.fsum(power for entry, power in light.energy.items() if entry != "emitted")
    assert spent == pytest.approx(light.energy["emitted"], rel=1e-10)
    return light


def angles(light):
    """Each leg's direction in degrees."""
    x0, y0, x1, y1 = light.segments.T
    return np.degrees(np.arctan2(y1 - y0, x1 - x0))


def exits(light):
    """The power that escapes, by direction to a thousandth of a degree."""
    found = {}
    escaped = light.ended == game.Ended.ESCAPED
    for angle, power in zip(angles(light)[escaped].round(3) % 360, light.power[escaped], strict=True):
        found[float(angle)] = found.get(float(angle), 0) + float(power)
    return found
