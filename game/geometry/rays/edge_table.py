"""Outlines as rows of the table that rays are tested against."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from game.compiled import Records
from game.geometry.rays.edges import EDGE
from game.geometry.shapes.outline import CONTROL, END, START, WEIGHT, Flags, Floats, Indices, Outline

# A joint that turns by less than this many radians was meant to be smooth: typed tangents agree far better.
_SMOOTH = 2.0**-32
# Each halving at least halves an arc's lopsidedness, so a double's mantissa runs out before this many.
_MOST_HALVINGS = 60
# The rise of an arc, as a share of the field, above which halving it pays; unless that would multiply many edges.
_TALLEST, _FEW_EDGES = 1 / 80, 10_000


def edge_table(outlines: Sequence[Outline], field: float) -> tuple[Records, Indices]:
    """The unposed rows for some outlines, and for each row which of their edges, counted through, it came from."""
    edges = np.concatenate([outline.edges for outline in outlines])
    sharp_a, sharp_b = _sharp_ends(outlines, edges)
    parts, origin = _split_far_lines(*_split_arcs(edges, field), field)
    is_first, is_last = np.diff(origin, prepend=-1) != 0, np.diff(origin, append=-1) != 0

    table = np.zeros(len(parts), EDGE)
    table["ax"], table["ay"], table["bx"], table["by"] = parts[:, :4].T
    table["sharp_a"], table["sharp_b"] = sharp_a[origin] & is_first, sharp_b[origin] & is_last
    arcs = parts[:, WEIGHT] > 0
    _, table["skew"][arcs], table["rise"][arcs] = _chord_frame(parts[arcs])
    table["conic"][arcs] = np.maximum(parts[arcs, WEIGHT] ** -2 - 1, 0)
    return table, origin


def _sharp_ends(outlines: Sequence[Outline], edges: Floats) -> tuple[Flags, Flags]:
    firsts, count = [], 0
    for outline in outlines:
        firsts += [count + start for start in outline.chain_starts]
        count += len(outline.edges)
    following = np.arange(1, count + 1)
    following[np.array([*firsts[1:], count]) - 1] = firsts

    is_arc = edges[:, WEIGHT, None] > 0
    leaving = np.where(is_arc, edges[:, CONTROL], edges[:, END]) - edges[:, START]
    arriving = edges[:, END] - np.where(is_arc, edges[:, CONTROL], edges[:, START])
    onward = leaving[following]
    turn = np.abs(arriving[:, 0] * onward[:, 1] - arriving[:, 1] * onward[:, 0])
    joined = (edges[:, END] == edges[following, START]).all(axis=1)
    sharp_b = ~(joined & (turn < _SMOOTH * (arriving * onward).sum(axis=1)))
    sharp_a = np.empty_like(sharp_b)
    sharp_a[following] = sharp_b
    return sharp_a, sharp_b


def _chord_frame(arcs: Floats) -> tuple[Floats, Floats, Floats]:
    """Half the chord, and the control point along and across it from its middle."""
    chord = arcs[:, END] - arcs[:, START]
    control = arcs[:, CONTROL] - arcs[:, START] - chord / 2
    length = np.hypot(*chord.T)
    x, y = chord.T / np.where(length > 0, length, 1)
    return length / 2, control[:, 0] * x + control[:, 1] * y, control[:, 1] * x - control[:, 0] * y


def _split_arcs(edges: Floats, field: float) -> tuple[Floats, Indices]:
    """Halve arcs until each is a gentle hump over its chord, for which its equation is well conditioned.

    Tall ones are halved further, so that a ray that passes under them need not test them.
    """
    origin, tallest = np.arange(len(edges)), _TALLEST * field if len(edges) <= _FEW_EDGES else np.inf
    for _ in range(_MOST_HALVINGS):
        half, skew, rise = _chord_frame(edges)
        too_tall = np.abs(rise) > np.clip(tallest, half / 8, 1.01 * half)
        halved = (edges[:, WEIGHT] > 0) & (too_tall | (np.abs(skew) > half / 2))
        if not halved.any():
            break
        arcs = edges[halved]
        weight = arcs[:, WEIGHT, None]
        early, late = ((arcs[:, end] + weight * arcs[:, CONTROL]) / (1 + weight) for end in (START, END))
        middle, weight = (early + late) / 2, np.sqrt((1 + weight) / 2)
        edges, origin = np.repeat(edges, 1 + halved, axis=0), np.repeat(origin, 1 + halved)
        seconds = np.cumsum(1 + halved)[halved] - 1
        edges[seconds - 1] = np.hstack([arcs[:, START], middle, early, weight])
        edges[seconds] = np.hstack([middle, arcs[:, END], late, weight])
    return edges, origin


def _split_far_lines(edges: Floats, origin: Indices, field: float) -> tuple[Floats, Indices]:
    """Cut out the part near the field from lines that reach far past it, so that it gets the field's thin skin."""
    far = np.flatnonzero((edges[:, WEIGHT] == 0) & (np.abs(edges[:, :4]).max(axis=1) > 16 * field))
    counts = np.ones(len(edges), dtype=np.intp)
    chains = {row: _cut_at_box(edges[row, :4].tolist(), 2 * field) for row in far.tolist()}
    counts[far] = [len(chain) - 1 for chain in chains.values()]
    parts, stops = np.repeat(edges, counts, axis=0), np.cumsum(counts)
    for row, chain in chains.items():
        parts[stops[row] - counts[row] : stops[row]] = Outline.through(chain, closed=False).edges
    return parts, np.repeat(origin, counts)


def _cut_at_box(ends: list[float], extent: float) -> list[tuple[float, float]]:
    """A line's ends and, between them, where it crosses the square ±extent: Cyrus–Beck, in exact fractions."""
    ax, ay, bx, by = map(Fraction, ends)
    enters, leaves = Fraction(0), Fraction(1)
    for start, step in ((ax, bx - ax), (ay, by - ay)):
        if step:
            near, far = sorted((side * Fraction(extent) - start) / step for side in (-1, 1))
            enters, leaves = max(enters, near), min(leaves, far)
    cuts = sorted({Fraction(0), Fraction(1), *((enters, leaves) if enters < leaves else ())})
    return [(float(ax + t * (bx - ax)), float(ay + t * (by - ay))) for t in cuts]
