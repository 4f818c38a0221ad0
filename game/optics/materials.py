"""Refractive index as a function of wavelength.

The Sellmeier terms are from the refractiveindex.info database (CC0): Schott for the catalogue glasses, Malitson for
fused silica, sapphire and fluorite, Dodge for magnesium fluoride, Ghosh for quartz and calcite, Wood for cubic
zirconia, Szczurowski for acrylic, Sultanova for polycarbonate, Daimon for water at 20 °C and Peter for diamond. A
birefringent crystal has its ordinary index.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from game.geometry.shapes.outline import Floats
from game.optics.media import LEAST_INDEX, MOST_INDEX

MaterialName = Literal[
    "N-BK7", "N-K5", "N-BAK4", "N-SK16", "N-FK51A", "N-BAF10", "N-LAK22", "N-LASF9", "F2", "N-SF5", "N-SF10", "N-SF11",
    "fused-silica", "quartz", "sapphire", "fluorite", "magnesium-fluoride", "calcite", "cubic-zirconia", "diamond",
    "acrylic", "polycarbonate", "water",
]  # fmt: skip

# The Fraunhofer lines that define the Abbe number, in µm.
_BLUE_F, _YELLOW_D, _RED_C = 0.48613, 0.58756, 0.65627


@dataclass(frozen=True)
class Sellmeier:
    """n² = 1 + Σ Bλ²/(λ² − C), with λ in µm."""

    b: tuple[float, ...]
    c: tuple[float, ...]

    def index(self, nanometres: Floats) -> Floats:
        """Where the formula has no root, the least index allowed: as n² < 0 does, that reflects the light."""
        return np.asarray(np.sqrt(np.clip(self._index_squared(nanometres), LEAST_INDEX**2, MOST_INDEX**2)))

    def group_index(self, nanometres: Floats) -> Floats:
        """n − λ·dn/dλ: the speed of light over that of a pulse."""
        square, index = (nanometres[:, None] / 1000) ** 2, self.index(nanometres)
        with np.errstate(divide="ignore"):
            slope = (self.b * square * self.c / (square - self.c) ** 2).sum(axis=1) / index
        return np.where(self.has_index(nanometres), index + slope, index)

    def has_index(self, nanometres: Floats) -> NDArray[np.bool_]:
        """Just short of an absorption line in the ultraviolet, the formula has no real root."""
        squared = self._index_squared(nanometres)
        return (squared >= LEAST_INDEX**2) & (squared <= MOST_INDEX**2)

    def _index_squared(self, nanometres: Floats) -> Floats:
        square = (nanometres[:, None] / 1000) ** 2
        with np.errstate(divide="ignore"):
            return np.asarray(1 + (self.b * square / (square - self.c)).sum(axis=1))


@dataclass(frozen=True)
class Cauchy:
    """n = A + B/λ² + C/λ⁴ + …, with λ in µm."""

    terms: tuple[float, ...]

    @classmethod
    def from_abbe(cls, index: float, abbe: float) -> "Cauchy":
        """The two terms that give this index at the d line, and this Abbe number."""
        b = (index - 1) / abbe / (_BLUE_F**-2 - _RED_C**-2)
        return cls((index - b / _YELLOW_D**2, b))

    def index(self, nanometres: Floats) -> Floats:
        return np.asarray(np.polyval(self.terms[::-1], (1000 / nanometres) ** 2))

    def group_index(self, nanometres: Floats) -> Floats:
        return Cauchy(tuple((2 * power + 1) * term for power, term in enumerate(self.terms))).index(nanometres)


Material = Sellmeier | Cauchy

MATERIALS: dict[MaterialName, Sellmeier] = {
    "N-BK7": Sellmeier((1.03961212, 0.231792344, 1.01046945), (0.00600069867, 0.0200179144, 103.560653)),
    "N-K5": Sellmeier((1.08511833, 0.199562005, 0.930511663), (0.00661099503, 0.024110866, 111.982777)),
    "N-BAK4": Sellmeier((1.28834642, 0.132817724, 0.945395373), (0.00779980626, 0.0315631177, 105.965875)),
    "N-SK16": Sellmeier((1.34317774, 0.241144399, 0.994317969), (0.00704687339, 0.0229005, 92.7508526)),
    "N-FK51A": Sellmeier((0.971247817, 0.216901417, 0.904651666), (0.00472301995, 0.0153575612, 168.68133)),
    "N-BAF10": Sellmeier((1.5851495, 0.143559385, 1.08521269), (0.00926681282, 0.0424489805, 105.613573)),
    "N-LAK22": Sellmeier((1.14229781, 0.535138441, 1.04088385), (0.00585778594, 0.0198546147, 100.834017)),
    "N-LASF9": Sellmeier((2.00029547, 0.298926886, 1.80691843), (0.0121426017, 0.0538736236, 156.530829)),
    "F2": Sellmeier((1.34533359, 0.209073176, 0.937357162), (0.00997743871, 0.0470450767, 111.886764)),
    "N-SF5": Sellmeier((1.52481889, 0.187085527, 1.42729015), (0.011254756, 0.0588995392, 129.141675)),
    "N-SF10": Sellmeier((1.62153902, 0.256287842, 1.64447552), (0.0122241457, 0.0595736775, 147.468793)),
    "N-SF11": Sellmeier((1.73759695, 0.313747346, 1.89878101), (0.013188707, 0.0623068142, 155.23629)),
    "fused-silica": Sellmeier((0.6961663, 0.4079426, 0.8974794), (0.0684043**2, 0.1162414**2, 9.896161**2)),
    "quartz": Sellmeier((0.28604141, 1.07044083, 1.10202242), (0, 0.0100585997, 100)),
    "sapphire": Sellmeier((1.4313493, 0.65054713, 5.3414021), (0.0726631**2, 0.1193242**2, 18.028251**2)),
    "fluorite": Sellmeier((0.5675888, 0.4710914, 3.8484723), (0.050263605**2, 0.1003909**2, 34.649040**2)),
    "magnesium-fluoride": Sellmeier((0.48755108, 0.39875031, 2.3120353), (0.04338408**2, 0.09461442**2, 23.793604**2)),
    "calcite": Sellmeier((0.73358749, 0.96464345, 1.82831454), (0, 0.0194325203, 120)),
    "cubic-zirconia": Sellmeier((1.347091, 2.117788, 9.452943), (0.062543**2, 0.166739**2, 24.320570**2)),
    "acrylic": Sellmeier((0.99654, 0.18964, 0.00411), (0.00787, 0.02191, 3.85727)),
    "polycarbonate": Sellmeier((1.4182,), (0.021304,)),
    "water": Sellmeier(
        (0.5684027565, 0.1726177391, 0.02086189578, 0.1130748688),
        (0.005101829712, 0.01821153936, 0.02620722293, 10.69792721),
    ),
    "diamond": Sellmeier((0.3306, 4.3356), (0.1750**2, 0.1060**2)),
}
