"""Windows: the intervals of aim that win, in degrees."""

from collections.abc import Iterable

Window = tuple[float, float]


def tidy(windows: Iterable[Window]) -> tuple[Window, ...]:
    """Within [0, 360] and sorted, with those that touch joined. One that spans 0° becomes two."""
    within = []
    for low, high in windows:
        turns = 360 * (low // 360)
        low, high = low - turns, high - turns
        within += [(low, 360.0), (0.0, high - 360)] if high > 360 else [(low, high)]
    joined: list[Window] = []
    for low, high in sorted(within):
        if joined and low <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(high, joined[-1][1])
        else:
            joined.append((low, high))
    return tuple(joined)


def round_middle(window: Window) -> float:
    """The aim with fewest decimal places in the middle half of a window."""
    low, high = window
    middle = (low + high) / 2
    return next(
        (aim for places in range(10) if abs((aim := round(middle, places)) - middle) <= (high - low) / 4), middle
    )


def total_width(windows: Iterable[Window]) -> float:
    return sum(high - low for low, high in windows)


def widest_first(windows: Iterable[Window]) -> list[Window]:
    return sorted(windows, key=lambda window: window[0] - window[1])
