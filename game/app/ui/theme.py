"""The colours, type and spacing of every screen. Lengths are in points."""

from typing import NamedTuple, Self

from game.styles import palette


class Color(NamedTuple):
    red: int
    green: int
    blue: int
    alpha: float = 1.0

    @classmethod
    def of(cls, shares: tuple[float, float, float]) -> Self:
        red, green, blue = (round(255 * share) for share in shares)
        return cls(red, green, blue)

    def faded(self, opacity: float) -> Self:
        return type(self)(self.red, self.green, self.blue, self.alpha * opacity)

    def toward(self, other: "Color", share: float) -> "Color":
        red, green, blue, alpha = (a + (b - a) * share for a, b in zip(self, other, strict=True))
        return Color(round(red), round(green), round(blue), alpha)

    @property
    def shares(self) -> tuple[float, float, float, float]:
        return self.red / 255, self.green / 255, self.blue / 255, self.alpha


NIGHT = Color.of(palette.ROOM)
PANEL = Color(17, 21, 30)
WHITE = Color(255, 255, 255)
LINE = WHITE.faded(0.1)
TEXT = Color.of(palette.TEXT)
MUTED = Color.of(palette.MUTED)
FAINT = Color(122, 133, 153)
ACCENT = Color.of(palette.ACCENT)
"""Only for what the player can move or press."""
GOLD = Color(255, 224, 150)
WARNING = Color(255, 118, 124)


class TextStyle(NamedTuple):
    font: str
    size: float


REGULAR, BOLD, DISPLAY = "Inter-Regular.otf", "Inter-SemiBold.otf", "InterDisplay-Light.otf"
TITLE = TextStyle(DISPLAY, 92)
HEADING = TextStyle(DISPLAY, 42)
SUBHEADING = TextStyle(DISPLAY, 29)
NAME = TextStyle(DISPLAY, 26)
LARGE = TextStyle(REGULAR, 21)
BODY = TextStyle(REGULAR, 18)
STRONG = TextStyle(BOLD, 18)
SMALL = TextStyle(REGULAR, 16)
TINY = TextStyle(REGULAR, 14)
LABEL = TextStyle(BOLD, 14)
TEXT_STYLES = TITLE, HEADING, SUBHEADING, NAME, LARGE, BODY, STRONG, SMALL, TINY, LABEL

LEADING = 1.25

MARGIN = 28
GAP = 12
ROUNDING = 10
BUTTON = 44
"""The height of a button."""
