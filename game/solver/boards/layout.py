"""Turns a lattice into a level whose real light does just what the lattice's does."""

from typing import Any

from game.puzzle.model.level import Level
from game.solver.boards.kernel.search import FULL_POWER
from game.solver.boards.lattice import STEPS, Grid, Lattice
from game.solver.boards.optics import KIND, degrees
from game.solver.boards.recipes import Family
from game.solver.boards.splitmix import SplitMix
from game.solver.boards.walls import outlines
from game.solver.boards.words import words

Table = dict[str, Any]

# Lengths are whole hundredths of the step between holes, so that each is rounded once.
_MARGIN, _RIM, _REACH, _HALF_WALL = 200, 110, 38, 8
_PLATE = {"line": [[-_REACH / 100, 0], [_REACH / 100, 0]]}
# At a width of 2 (√2 − 1) bends, light on the axis meets the outer side once, at 45°, and leaves on the axis.
_FIBER = {"width": 0.248528137423857, "bend": 0.3, "cladding": 1}
# It keeps light off the long face, where it would be refracted out of the rows. A gap leaves the reflection total.
_PRISM_BACK = {"part_of": "prism", "polygon": [[-0.32, 0.28], [-0.37, 0.23], [0.23, -0.37], [0.28, -0.32]]}
_BANDS = {"red": [600, 780], "green": [495, 565], "blue": [380, 495], "yellow": [565, 600]}
_SWITCH = "switch"


def board_level(lattice: Lattice, family: Family, grade: int, rng: SplitMix) -> Level:
    grid, is_machine = lattice.grid, family is Family.MACHINES
    lattice, searched = lattice.with_elbows() if family is Family.FIBER else lattice, lattice
    colors = rng.shuffled(list(_BANDS)[: max(3, len(lattice.lasers))])
    colors = colors[:is_machine] + colors
    # A prism with a black back turns light just as an elbow does.
    pieces = {kind: rng.choice(("elbow", "prism")) if kind == "elbow" else kind for kind in lattice.tray}
    holes = [_at(grid, hole) for hole in range(grid.columns * grid.rows) if hole not in lattice.fixed]
    data: Table = words(searched, family, grade, colors, "prism" in pieces.values(), rng) | {
        "par": len(lattice.solution),
        "size": [count - 1 + 2 * _MARGIN // 100 for count in grid],
        "fresnel": family is not Family.FIBER,
        "board": {"holes": holes, "turn": 90},
        "wall": [{"polygon": [list(map(_wall_side, at)) for at in shape]} for shape in outlines(lattice.walls) or ()],
        "solution": {"place": _placements(lattice, pieces)},
    }
    parts = _lasers(lattice, colors, is_machine) + _goals(lattice, colors, is_machine)
    for kind, table in parts + _tray(lattice, pieces, colors) + _fixtures(lattice):
        data.setdefault(kind, []).append(table)
    return Level.model_validate(data)


def _at(grid: Grid, hole: int, direction: int = 0, distance: int = 0) -> list[float]:
    return [(_MARGIN + 100 * n + distance * d) / 100 for n, d in zip(grid.place(hole), STEPS[direction], strict=True)]


def _on_rim(grid: Grid, slot: int) -> list[float]:
    return _at(grid, slot // 4, slot % 4, _RIM)


def _wall_side(corner: int) -> float:
    return (_MARGIN + 100 * ((corner - 1) // 2) + 50 + (-_HALF_WALL if corner % 2 else _HALF_WALL)) / 100


def _placements(lattice: Lattice, pieces: dict[str, str]) -> list[Table]:
    """In the order in which the light meets them."""
    met = {hole: lattice.solution[hole] for _, hole, _ in lattice.light.visits if hole in lattice.solution}
    return [
        {"piece": pieces[KIND[optic]], "at": _at(lattice.grid, hole), "angle": degrees(optic)}
        for hole, optic in met.items()
    ]


def _lasers(lattice: Lattice, colors: list[str], is_machine: bool) -> list[tuple[str, Table]]:
    lasers = []
    for beam, slot in list(enumerate(lattice.lasers))[is_machine:]:
        table = {"at": _on_rim(lattice.grid, slot), "angle": 90 * (slot % 4 ^ 2), "turn": False, "color": colors[beam]}
        lasers.append(("laser", table | ({"when": _SWITCH} if is_machine and beam > 1 else {})))
    return lasers


def _goals(lattice: Lattice, colors: list[str], is_machine: bool) -> list[tuple[str, Table]]:
    exits, goals = lattice.light.exits, list[tuple[str, Table]]()
    for slot in dict.fromkeys(slot for _, slot in exits):
        beams = [beam for beam, other in exits if other == slot]
        table: Table = {"at": _on_rim(lattice.grid, slot), "radius": 0.3}
        table |= {"colors": [colors[beam] for beam in beams]} if beams[1:] else {"color": colors[beams[0]]}
        if "splitter" in lattice.tray:
            table["needs"] = exits[beams[0], slot] / FULL_POWER
        is_switch = is_machine and beams == [0]
        goals.append(("switch", table | {"id": _SWITCH, "latch": True}) if is_switch else ("target", table))
    return goals


def _tray(lattice: Lattice, pieces: dict[str, str], colors: list[str]) -> list[tuple[str, Table]]:
    plate = _PLATE | {"angle": 45}
    tables: dict[str, tuple[str, Table]] = {
        "mirror": ("mirror", plate),
        "splitter": ("splitter", plate),
        "dichroic": ("mirror", plate | {"band": _BANDS[colors[0]]}),
        "elbow": ("fiber", _FIBER | {"line": [[_REACH / 100, 0], [0, 0], [0, _REACH / 100]]}),
        "prism": ("glass", {"polygon": [[-0.3, 0.3], [0.3, -0.3], [0.3, 0.3]]}),
    }
    counts = {pieces[kind]: count for kind, count in lattice.tray.items()}
    tray = [(tables[name][0], tables[name][1] | {"id": name, "tray": count}) for name, count in counts.items()]
    return [*tray, ("wall", _PRISM_BACK)] if "prism" in counts else tray


def _fixtures(lattice: Lattice) -> list[tuple[str, Table]]:
    grid = lattice.grid
    for hole, optic in lattice.fixed.items():
        if KIND[optic] == "flap":
            move = {"when": _SWITCH, "angle": 180 - degrees(optic)}
            return [("mirror", _PLATE | {"id": "flap", "at": _at(grid, hole), "angle": degrees(optic), "move": move})]
        if KIND[optic] == "elbow":
            first, *_, last = ((each, way) for _, each, way in lattice.light.visits if each in lattice.fixed)
            line = [_at(grid, *first, -_REACH), _at(grid, hole), _at(grid, *last, _REACH)]
            return [("fiber", _FIBER | {"line": line})]
    return []
