"""SVG path text as an outline, in full precision and with nothing skipped in silence."""

import math
import re
from collections.abc import Iterator

from game.geometry.shapes.outline import Outline
from game.geometry.shapes.pen import ROUNDING, Pen, ShapeError
from game.geometry.vectors import unit_vector

_NUMBER = re.compile(r"[\s,]*+([-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?)")
_FLAG = re.compile(r"[\s,]*+([01])")
_COMMAND = re.compile(r"[\s,]*+([MLHVQTCSAZmlhvqtcsaz]|\Z)")
_ARGUMENTS = {
    "M": "x y",
    "L": "x y",
    "H": "x",
    "V": "y",
    "Q": "cx cy x y",
    "T": "x y",
    "C": "cx1 cy1 cx2 cy2 x y",
    "S": "cx2 cy2 x y",
    "A": "rx ry angle large-flag sweep-flag x y",
    "Z": "",
}
_PATTERNS = {
    command: [_FLAG if name.endswith("flag") else _NUMBER for name in names.split()]
    for command, names in _ARGUMENTS.items()
}


def path_outline(text: str, most_edges: int, largest: float) -> Outline:
    """Raises `ShapeError` for text that is no path, or as soon as it passes either limit."""
    if not text.lstrip().startswith(("M", "m")):
        raise ShapeError("a path must start with M and a point", 'for example "M 1 1 L 4 1 A 2 2 0 0 1 4 5 Z"')
    pen = Pen(0)
    try:
        _draw_all(pen, text, most_edges, largest)
    except ShapeError as error:
        error.edges = len(pen.edges)
        raise
    return pen.outline()


def _draw_all(pen: Pen, text: str, most_edges: int, largest: float) -> None:
    too_long = ShapeError(f"the path is past the limit of {most_edges:,} edges")
    if len(text) > most_edges and sum(map(text.upper().count, "LHVQTCSAZ")) > 2 * most_edges:
        raise too_long
    previous, control = "", 0j
    for count, (letter, numbers) in enumerate(path_commands(text)):
        if any(abs(number) > largest for number in numbers):
            raise ShapeError(f"a number in the path is past the limit of {largest:g} on coordinates")
        command, origin = letter.upper(), pen.at if letter.islower() else 0j
        smooth = previous + command in ("QT", "TT", "CS", "SS")
        control = _draw(pen, command, numbers, origin, 2 * pen.at - control if smooth else pen.at)
        previous = command
        if len(pen.edges) > most_edges or count > 3 * most_edges:
            raise too_long


def path_commands(text: str) -> Iterator[tuple[str, list[float]]]:
    """Each command's letter and numbers, as typed."""
    position, letter = 0, ""
    while True:
        if found := _COMMAND.match(text, position):
            position, letter = found.end(), found[1]
            if not letter:
                return
        elif letter in "Zz" or not _NUMBER.match(text, position):
            rest = text[position : position + 20].strip()
            raise ShapeError(f"the path cannot be read from `{rest}`", f"its commands are {', '.join(_ARGUMENTS)}")
        else:  # More numbers repeat the command, and after a move they are lines.
            letter = {"M": "L", "m": "l"}.get(letter, letter)
        numbers, start = [], position
        for pattern in _PATTERNS[letter.upper()]:
            if not (found := pattern.match(text, position)):
                raise ShapeError(
                    f"`{letter} {text[start : position + 10].strip()}` in the path lacks a number",
                    f"its form is `{letter} {_ARGUMENTS[letter.upper()]}`",
                )
            numbers.append(float(found[1]))
            position = found.end()
        yield letter, numbers


def _draw(pen: Pen, command: str, numbers: list[float], origin: complex, mirrored: complex) -> complex:
    """Draw one command, and return its last control point for a smooth one to mirror."""
    pairs = numbers[5:] if command == "A" else numbers
    points = [origin + complex(x, y) for x, y in zip(pairs[::2], pairs[1::2], strict=False)]
    if command in "TS":
        points.insert(0, mirrored)
    match command:
        case "M":
            pen.move_to(*points)
        case "L":
            pen.line_to(*points)
        case "H":
            pen.line_to(complex(origin.real + numbers[0], pen.at.imag))
        case "V":
            pen.line_to(complex(pen.at.real, origin.imag + numbers[0]))
        case "Q" | "T":
            pen.parabola_to(*points)
        case "C" | "S":
            pen.cubic_to(*points)
        case "A":
            _arc(pen, points[0], *numbers[:5])
        case "Z":
            pen.close()
    return points[-2] if len(points) > 1 else pen.at


def _arc(pen: Pen, end: complex, rx: float, ry: float, angle: float, large: float, anticlockwise: float) -> None:
    rx, ry, axis = abs(rx), abs(ry), complex(*unit_vector(angle))
    if end == pen.at or min(rx, ry) <= ROUNDING * max(rx, ry):
        pen.line_to(end)
        return

    def across(direction: complex) -> complex:
        local = direction / axis
        return complex(local.imag * (rx / ry), -local.real * (ry / rx)) * axis

    half_chord = (end - pen.at) / 2 / axis
    sine = math.hypot(half_chord.real / rx, half_chord.imag / ry)
    # Near a half turn the arcsine magnifies rounding to 1e-8, so a half turn on paper is taken as one.
    is_half_turn = sine >= 1 - ROUNDING * (1 + abs(end) / min(rx, ry))
    sweep = math.pi if is_half_turn else 2 * math.asin(sine)
    if large:
        sweep = math.tau - sweep
    pen.arc_to(end, sweep if anticlockwise else -sweep, across)
