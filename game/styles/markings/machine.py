"""A machine on the table: its wires, the tags that say what drives each part, and the ghosts of other poses."""

import functools
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.shapes.outline import Floats
from game.puzzle.model.bodies import Posed, posed_components
from game.puzzle.model.components import Optic
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.state import Setting, State
from game.puzzle.rules.solids import fixtures
from game.styles.markings.discs import OFF
from game.styles.markings.ink import DARK, Ink, Marking, all_placed, disc, placed, rounded_box
from game.styles.markings.letters import lettering, switch_letters
from game.styles.markings.motion import motion_arrows
from game.styles.markings.silhouettes import assembly, ghost, posed_silhouette, surround
from game.styles.markings.wire_layout import TAG_HALF, TAG_PITCH, Gate, Wire, gates_of, wire_layout
from game.styles.palette import SIGNAL, mixed
from game.styles.solid import bench_unit

_DIM, _LIVE = mixed((0.07, 0.085, 0.12), SIGNAL, 0.3), mixed((0.07, 0.085, 0.12), SIGNAL, 0.55)
_WIRE = {False: Ink(0, _DIM, 0.02), True: Ink(0, _LIVE, 0.02)}
_CURRENT = Ink(1, mixed(_LIVE, SIGNAL, 0.6), 0.01, fill=mixed(_LIVE, SIGNAL, 0.6))
"""Beads along a live wire, which no beam has."""
_JUNCTION = {is_on: ink._replace(fill=ink.color) for is_on, ink in _WIRE.items()}
_SEAT = Ink(2, SIGNAL, 0.016, 0.55)
_STEM = Ink(1, _LIVE, 0.036)
_CORNER, _BEAD_SPACING, _BUBBLE = 0.1, 0.25, 0.055


class Driven(NamedTuple):
    now: Posed
    at_rest: Posed


def driven_parts(level: Level, state: State, on: Setting) -> list[Driven]:
    pairs = map(Driven, posed_components(level, state, on), posed_components(level, state))
    return [pair for pair in pairs if pair.now.part.is_driven]


def table_markings(level: Level, driven: Iterable[Driven], on: Setting, previous: Setting) -> list[Marking]:
    """What lies under the parts. `previous` differs from `on` while they are on their way."""
    unit, markings = bench_unit(level.size), [*_stems(level), *motion_arrows(level)]
    for name, wires in _wires(level).items():
        markings += wires[name in on]
    for (part, at, angle, is_present, _), rest in driven:
        parts, here = assembly(level, part), (at[0] / unit, at[1] / unit)
        if is_present and part.is_present(previous) and part.is_moved(on) == part.is_moved(previous):
            if isinstance(part, Optic) and not (part.tray or part.turn):
                markings.append(Marking(_SEAT, placed(surround(parts, unit), here, angle)))
        else:
            markings += all_placed(ghost(parts, unit), here, angle)
        if part.move:
            (x, y), other_angle = (rest.at, rest.angle) if part.is_moved(on) else part.second_pose(angle)
            markings += all_placed(ghost(parts, unit), (x / unit, y / unit), other_angle)
    return markings


def tag_markings(level: Level, driven: Iterable[Driven], on: Setting) -> list[Marking]:
    """What lies over the light, so that it can always be read."""
    unit, layout, letters = bench_unit(level.size), wire_layout(level), switch_letters(level)
    markings = [marking for wire in layout.wires for marking in _bubble(wire, wire.condition.switch in on)]
    for (part, (x, y), *_), _ in driven:
        for row, gate in enumerate(gates_of(part)):
            at = layout.places.get(gate, (x / unit + 0.4, y / unit + 0.45 + 0.42 * row))
            tags = tuple((letters[each.switch], each.switch in on) for each in gate.conditions)
            markings += all_placed(_gate(gate, tags), at)
    return markings


@functools.lru_cache(1024)
def _gate(gate: Gate, tags: tuple[tuple[str, bool], ...]) -> tuple[Marking, ...]:
    """A copy of each switch's key, with "&" between them. A bar over the letter, as in logic, is "not"."""
    (left, right), markings = gate.span, []
    holds = all(is_on != each.is_negated for each, (_, is_on) in zip(gate.conditions, tags, strict=True))
    line = SIGNAL if holds else _LIVE
    plate = rounded_box(((left + right) / 2, 0), (right - left) / 2, TAG_HALF + 0.05, 0.09)
    markings.append(Marking(Ink(1, line, 0.016, fill=DARK), plate))
    for condition, (letter, is_on), x in zip(gate.conditions, tags, gate.offsets, strict=True):
        face, ink = SIGNAL if is_on else mixed(DARK, SIGNAL, 0.14), Ink(5, DARK if is_on else SIGNAL, 0.026)
        markings.append(Marking(Ink(3, face, 0.012, fill=face), rounded_box((x, 0), TAG_HALF, TAG_HALF, 0.045)))
        if condition.is_negated:
            markings.append(Marking(ink, shapely.LineString([(x - 0.07, 0.095), (x + 0.07, 0.095)])))
        markings.append(
            Marking(ink, lettering(letter, (x, -0.028 * condition.is_negated), 0.16 - 0.025 * condition.is_negated))
        )
        if x:
            markings.append(Marking(Ink(5, OFF, 0.018), lettering("&", (x - TAG_PITCH / 2, 0), 0.13)))
    if gate.moves:
        markings.append(Marking(Ink(5, OFF, 0.022), lettering(">", (right - 0.155, 0), 0.15)))
    return tuple(markings)


def _bubble(wire: Wire, is_on: bool) -> list[Marking]:
    """The "not" of a logic diagram, where the wire meets its tag."""
    if not wire.condition.is_negated or len(wire.corners) < 2:
        return []
    before, tag = wire.corners[-2:]
    x, y = tag + np.sign(before - tag) * (TAG_HALF + 0.05 + _BUBBLE)
    return [Marking(Ink(2, SIGNAL if is_on else OFF, 0.02, fill=DARK), disc((x, y), _BUBBLE))]


@per_level
def _wires(level: Level) -> dict[str, tuple[list[Marking], list[Marking]]]:
    """For each switch, its wires when it is off and when it is on."""
    found: dict[str, tuple[list[Marking], list[Marking]]] = defaultdict(lambda: ([], []))
    wires = [wire for wire in wire_layout(level).wires if len(wire.corners) > 1]
    lines = [_with_round_corners(wire.corners) for wire in wires]
    for index, (wire, line) in enumerate(zip(wires, lines, strict=True)):
        # It passes under solids, and under the wires of other switches.
        others = [lines[k] for k in range(index) if wires[k].condition.switch != wire.condition.switch]
        cover = shapely.union_all(
            [_solids_over(level, line), *(other.intersection(line).buffer(0.06) for other in others)]
        )
        beads = shapely.line_interpolate_point(line, np.arange(_BEAD_SPACING, line.length, _BEAD_SPACING))
        off, on = found[wire.condition.switch]
        on += [Marking(_CURRENT, bead.buffer(0.02, quad_segs=3)) for bead in beads if not cover.intersects(bead)]
        for markings, is_on in ((off, False), (on, True)):
            markings.append(Marking(_WIRE[is_on], line - cover))
            if wire.is_branch:
                markings.append(Marking(_JUNCTION[is_on], disc(wire.corners[0], 0.04)))
    return dict(found)


def _solids_over(level: Level, line: BaseGeometry) -> BaseGeometry:
    unit = bench_unit(level.size)
    strip = placed(line.buffer(0.1), scale=unit)
    near = [solid.shape & strip for solid in fixtures(level).near(strip) if solid.part.kind != "switch"]
    return placed(shapely.union_all(near), scale=1 / unit).buffer(0.06)


def _with_round_corners(corners: Floats) -> shapely.LineString:
    points, share = [corners[0]], np.linspace(0, 1, 6)[:, None]
    for before, corner, after in zip(corners, corners[1:], corners[2:], strict=False):
        back, on = (
            (end - corner) * min(_CORNER / max(np.hypot(*(end - corner)), 1e-9), 0.5) for end in (before, after)
        )
        points += list(corner + back * (1 - share) ** 2 + on * share**2)
    return shapely.LineString([*points, corners[-1]])


@per_level
def _stems(level: Level) -> tuple[Marking, ...]:
    """From each gate to its part."""
    stems = []
    for gate, (x, y) in wire_layout(level).places.items():
        tags = shapely.LineString([(x, y), (x + gate.span[1] - TAG_HALF, y)])
        stems.append(Marking(_STEM, shapely.shortest_line(tags, posed_silhouette(level, gate.part).buffer(0.1))))
    return tuple(stems)
