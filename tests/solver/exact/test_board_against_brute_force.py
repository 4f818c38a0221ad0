"""The proof against a trial of every play, on small random boards of mixed optics with switches."""

import itertools
import random
from collections import Counter

import numpy as np
import pytest

from game.puzzle.model.level import Level
from game.puzzle.model.state import Placement, State
from game.puzzle.rules.holes import board_angles
from game.puzzle.rules.legality import legal
from game.puzzle.rules.moves import aimables, angle_of
from game.puzzle.rules.verdict import wins
from game.puzzle.simulate.batch import trace_batch
from game.solver.exact.board.prove import prove_board
from game.solver.plays import is_win

LINE = {"line": [[-0.4, 0], [0.4, 0]], "angle": 45}
SQUARE = {"rectangle": {"center": [0, 0], "size": [0.5, 0.5]}}
# Each piece with the turn after which it is the same again.
PIECES = [
    ("mirror", LINE, 180),
    ("mirror", LINE, 180),
    ("splitter", LINE, 180),
    ("mirror", LINE | {"back": "wall"}, 360),
    ("mirror", LINE | {"band": [600, 700]}, 180),
    ("mirror", {"line": [[-1.7, 0], [1.7, 0]], "angle": 45}, 180),
    ("mirror", LINE | {"unless": "switch"}, 180),
    ("mirror", LINE | {"rail": [[4, 1], [4, 9]]}, 180),
    ("wall", SQUARE, 90),
    ("glass", {"polygon": [[-0.4, -0.3], [0.5, -0.3], [-0.4, 0.6]], "index": 1.6}, 360),
    ("fiber", {"line": [[-0.6, 0], [0, 0], [0, 0.7]], "width": 0.2, "bend": 0.3, "cladding": "mirror"}, 360),
    ("lens", {"line": [[0, -0.5], [0, 0.5]], "focal": 2}, 180),
    ("laser", {"angle": 0, "color": "green"}, 360),
]
PLACES = [[x, y] for x in (4, 6, 8) for y in (2, 4, 6)]
RIM = [[4, 8], [6, 8], [8, 8], [10, 2], [10, 4], [10, 6], [2, 4], [2, 6], [4, 0.5], [6, 0.5]]
BETWEEN = [[5, 2], [7, 2], [5, 4], [7, 4], [4, 3], [6, 3], [4, 5], [6, 5]]


def random_board(rng):
    """A level's tables, and the period of each part that turns."""
    places, rim, between = rng.sample(PLACES[1:], 4), rng.sample(RIM, 4), rng.sample(BETWEEN, 2)
    beam = rng.choice([{}, {}, {"width": 0.3, "rays": 3}, {"color": "white"}])
    tables = {kind: [] for kind in ("mirror", "splitter", "wall", "glass", "fiber", "lens")}
    tables["laser"] = [{"id": "first", "at": [1, 2], "angle": 0, "turn": False} | beam]
    tables["switch"] = [{"id": "switch", "at": between[0], "through": True, "latch": rng.random() < 0.4, "needs": 0.2}]
    if rng.random() < 0.3:
        tables["switch"][0] |= rng.choice([{"color": "red"}, {"through": False}, {"needs": 0.7}])
    periods = {"first": 360, "second": 360, "pivot": 180}
    for number, (kind, keys, period) in enumerate(rng.sample(PIECES, 2)):
        tables[kind].append({"id": f"piece{number}", "tray": 2 - number} | keys)
        periods[f"piece{number}"] = period
    if rng.random() < 0.4:
        driven = rng.choice([{}, {"unless": "switch"}])
        tables["mirror"].append(LINE | {"id": "pivot", "at": places[3], "turn": True} | driven)
    if rng.random() < 0.4:
        keys = rng.choice([{"turn": [0, 90]}, {"turn": False, "when": "switch"}])
        tables["laser"].append({"id": "second", "at": rim[3], "angle": 270, "color": "blue"} | keys)
    if rng.random() < 0.5:
        wire = rng.choice([{"when": "switch"}, {"unless": "switch"}, {"move": {"when": "switch", "angle": 135}}])
        tables[rng.choice(["wall", "mirror"])].append(LINE | {"at": between[1]} | wire)
    if rng.random() < 0.2:
        tables["mirror"].append({"line": [[0.5, -0.3], [0.6, 0.3]], "part_of": "piece1"})
        periods["piece1"] = 360
    wants = [{}, {"needs": 0.1}, {"needs": 0.1, "below": 0.7}, {"latch": True}, {"through": True}, {"color": "red"}]
    wants += [{"bounces": [1, 2]}, {"colors": ["red", "green"], "needs": 0.05}, {"facing": 180}]
    tables["target"] = [{"at": rim[0], "radius": 0.4} | rng.choice(wants)]
    if rng.random() < 0.5:
        tables["target"].append({"at": rim[1]} | rng.choice([{"below": 0.05}, {"below": 0.6}, {"needs": 0.1}]))
    return tables | {"size": [12, 10], "board": {"holes": [[4, 2], *places[:3]], "turn": 90}}, periods


def without_switches(tables):
    def plain(part):
        return {key: value for key, value in part.items() if key not in ("when", "unless", "move")}

    parts = {kind: list(map(plain, tables[kind])) for kind in ("mirror", "wall", "laser")}
    return tables | parts | {"switch": []}


def key_of(level, periods, state):
    def like(name):
        part = next(part for part in level.pieces if part.id == name)
        is_compound = any(optic.part_of == name for optic in level.optics)
        return name if is_compound else repr((part.kind, part.model_dump(exclude={"id", "tray", "rail"})))

    aims = tuple(angle_of(level, state, name) % periods[name] for name in aimables(level))
    return aims, frozenset((like(each.piece), each.at, each.angle % periods[each.piece]) for each in state.placed)


def brute_force(level, periods):
    pieces = [piece for piece in level.pieces for _ in range(piece.tray)]
    names, away = [piece.id for piece in pieces], (np.nan,) * 3

    def angles(part):
        return list({angle % periods[part.id]: angle for angle in board_angles(level.board, part)}.values())

    options = [[away, *((*at, angle) for at in level.board.holes for angle in angles(piece))] for piece in pieces]
    plays = list(itertools.product(itertools.product(*map(angles, aimables(level).values())), *options))
    aims, poses = np.array([play[0] for play in plays]), np.array([play[1:] for play in plays])
    won = wins(level, trace_batch(level, names, aims, poses).power)
    won[won] = legal(level, names, poses[won], aims[won])
    keys = set()
    for aimed, *chosen in itertools.compress(plays, won):
        placed = zip(names, chosen, strict=True)
        placed = tuple(Placement(piece=name, at=pose[:2], angle=pose[2]) for name, pose in placed if pose is not away)
        keys.add(key_of(level, periods, State(dict(zip(aimables(level), aimed, strict=True)), placed)))
    return {(aims, placed) for aims, placed in keys if not any((aims, placed - {one}) in keys for one in placed)}


@pytest.mark.parametrize("seed", range(4))
def test_the_proof_finds_exactly_the_wins_from_which_no_piece_can_be_taken(seed):
    rng, solvable = random.Random(seed), 0
    for _ in range(20):
        tables, periods = random_board(rng)
        level = Level.model_validate(tables if rng.random() < 0.7 else without_switches(tables))
        proof, expected = prove_board(level), brute_force(level, periods)
        assert proof.complete
        assert Counter(key_of(level, periods, state) for state in proof.solutions) == Counter(expected), tables
        assert proof.fewest == min((len(placed) for _, placed in expected), default=None)
        assert all(is_win(level, state) for state in proof.solutions[:3])
        solvable += bool(expected)
    assert solvable >= 3
