"""Numbers and messages in words, as every screen and report writes them."""

import re

from game.puzzle.model.fields import BRITISH

_NARROW_WINDOW = 0.2
"""As a share of its end: a window this narrow is named by its middle."""


def british(name: str) -> str:
    """A kind or an id as a player reads it: "fiber2" is "fibre2"."""
    return re.sub("[a-z]+", lambda word: BRITISH.get(word[0], word[0]), name)


def plural(count: float, noun: str) -> str:
    return noun if count == 1 else f"{noun}s"


def counted(count: int, noun: str) -> str:
    """Such as "no hints", "1 hint" or "2 hints"."""
    return f"{count or 'no'} {plural(count, noun)}"


def percent(power: float, decimals: int = 0) -> str:
    """Whole per cents, with more digits where the number is small or was typed with them."""
    share = 100 * power
    if 0 < share < 1:
        return f"{share:.{2 + decimals}g}%"
    is_typed = abs(share - round(share, 1)) < 1e-9
    return f"{round(share, max(decimals, is_typed)):.12g}%"


def band_words(band: tuple[float, float], invert: bool = False) -> str:
    return "all but " * invert + f"{band[0]:g}–{band[1]:g} nm"


def polarization_words(polarization: str | float) -> str:
    """Such as "s", "30°" or "left-circular"."""
    if isinstance(polarization, str):
        return f"{polarization}-circular" if polarization in ("left", "right") else polarization
    return f"{polarization:g}°"


def sentence(cause: str, suggestion: str = "") -> str:
    """A fault's words as the window shows them."""
    text = f"{cause}: {suggestion}" if suggestion else cause
    return re.sub(r"`([^`]*)`", r"‘\1’", text[:1].upper() + text[1:300])


def time_text(time: float, digits: int = 4) -> str:
    """
    >>> time_text(12.3456), time_text(123.4, 2), time_text(0.0004, 2)
    ('12.35', '123', '0.0004')
    """
    return f"{time:.0f}" if time >= 10 ** (digits - 1) else f"{time:.{digits}g}"


def due_time(window: tuple[float, float]) -> float | None:
    """The middle of a `delay` that is narrow enough to be named by it."""
    start, end = window
    return (start + end) / 2 if start > 0 and end - start <= _NARROW_WINDOW * end else None


def due_words(window: tuple[float, float]) -> str:
    start, end = window
    if start <= 0:
        return f"due by {time_text(end)}"
    due = due_time(window)
    return f"due {time_text(start)} to {time_text(end)}" if due is None else f"due at {time_text(due)}"
