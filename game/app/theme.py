"""The colours, type and spacing of every screen. Lengths are in points."""

from typing import NamedTuple, Self


class Color(NamedTuple):
    red: int
    green: int
    blue: int
    alpha: float = 1.0

    def faded(self, opacity: float) -> Self:
        return self._replace(alpha=self.alpha * opacity)

    def toward(self, other: "Color", share: float) -> "Color":
        red, green, blue, alpha = (a + (b - a) * share for a, b in zip(self, other, strict=True))
        return Color(round(red), round(green), round(blue), alpha)

    @property
    def shares(self) -> tuple[float, float, float, float]:
        return self.red / 255, self.green / 255, self.blue / 255, self.alpha


NIGHT = Color(7, 9, 14)
PANEL = Color(17, 21, 30, 0.96)
WHITE = Color(255, 255, 255)
LINE = WHITE.faded(0.1)
TEXT = Color(232, 237, 245)
MUTED = Color(152, 163, 182)
FAINT = Color(92, 102, 121)
ACCENT = Color(94, 234, 212)
"""Only for what the player can move or press."""
GOLD = Color(255, 209, 112)
WARNING = Color(255, 143, 112)


class Type(NamedTuple):
    font: str
    size: float


REGULAR, BOLD, DISPLAY = "Inter-Regular.otf", "Inter-SemiBold.otf", "InterDisplay-Light.otf"
TITLE = Type(DISPLAY, 92)
HEADING = Type(DISPLAY, 42)
SUBHEADING = Type(DISPLAY, 29)
LARGE = Type(REGULAR, 21)
BODY = Type(REGULAR, 18)
STRONG = Type(BOLD, 18)
SMALL = Type(REGULAR, 16)
LABEL = Type(BOLD, 14)

LEADING = 1.25

MARGIN = 28
GAP = 12
ROUNDING = 10
BUTTON = 44
"""The height of a button."""
