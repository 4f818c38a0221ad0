"""The named materials against their published figures."""

import numpy as np
import pytest
from pytest import approx

import game
from game.optics.materials import MATERIALS, Cauchy

# nd and the Abbe number: from Schott's data sheets, and for the rest the usual figures, rounded.
SCHOTT = {
    "N-K5": (1.52249, 59.48),
    "N-BAK4": (1.56883, 55.98),
    "N-SK16": (1.62041, 60.32),
    "N-FK51A": (1.48656, 84.47),
    "N-BAF10": (1.67003, 47.11),
    "N-LAK22": (1.65113, 55.89),
    "N-LASF9": (1.85025, 32.17),
    "N-SF5": (1.67271, 32.25),
    "N-SF10": (1.72828, 28.53),
}
OTHERS = {
    "quartz": (1.544, 70),
    "sapphire": (1.768, 72),
    "fluorite": (1.434, 95),
    "magnesium-fluoride": (1.378, 106),
    "calcite": (1.658, 49),
    "cubic-zirconia": (2.159, 34),
    "acrylic": (1.491, 58),
    "polycarbonate": (1.585, 28),
}


@pytest.mark.parametrize("name", SCHOTT | OTHERS)
def test_index_and_abbe_number(name):
    blue, yellow, red = MATERIALS[name].index(np.array([486.1327, 587.5618, 656.2725]))
    index, abbe = (SCHOTT | OTHERS)[name]
    assert yellow == approx(index, abs=1e-5 if name in SCHOTT else 1e-3)
    assert (yellow - 1) / (blue - red) == approx(abbe, abs=0.02 if name in SCHOTT else 1)


@pytest.mark.parametrize("material", [*MATERIALS.values(), Cauchy((1.5, 0.004, 0.0002))])
def test_the_group_index_follows_from_the_slope_of_the_index(material):
    nm = np.array([400.0, 650, 1550])
    slope = (material.index(nm + 0.01) - material.index(nm - 0.01)) / 0.02
    assert material.group_index(nm) == approx(material.index(nm) - nm * slope, abs=1e-7)


@pytest.mark.parametrize("name", MATERIALS)
def test_every_wavelength_has_an_index_and_a_speed(name):
    material = MATERIALS[name]
    nm = np.r_[np.arange(200, 2500.1, 0.1), 1000 * np.sqrt(material.c)]
    nm = nm[(nm >= 200) & (nm <= 2500)]
    assert ((material.index(nm) >= 0.01) & (material.index(nm) <= 100)).all()
    assert (np.isfinite(material.group_index(nm)) & (material.group_index(nm) > 0)).all()


def test_glass_with_no_index_at_the_wavelength_opens_and_reflects():
    level = game.parse_level("""
        laser = [{ at = [1, 1], angle = 45, wavelength = 245 }]
        glass = [{ rectangle = [[2, 4], [8, 6]], material = "N-SF11" }]
        target = [{ id = "goal", at = [7, 1] }]
    """)
    assert game.trace(level).targets == {"goal": approx(1)}
