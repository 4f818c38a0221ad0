"""In each level, thousands of random input events raise nothing and never lead to an illegal position."""

import random

import pygame
import pytest

from game.app.play.input.picking import draggables
from game.puzzle.rules.moves import checked_state
from tests.support.bench import bench, board, box, machine
from tests.support.player import CTRL, SHIFT, Player

PIVOT = {"id": "vane", "line": [[-1, 0], [1, 0]], "at": [11, 6], "turn": [-60, 100]}
SCENERY = {"wall": [{"polygon": box(7, 0, 8, 4)}], "glass": [{"polygon": box(2, 5, 5, 6)}], "mirror": [PIVOT]}
DIALS = {
    "waveplate": [{"id": "plate", "tray": 3, "line": [[0, -0.4], [0, 0.4]]}],
    "polarizer": [{"id": "gate", "line": [[5.5, 1], [5.5, 3]], "dial": 15}],
}
LEVELS = {
    "open": bench(**SCENERY),
    "zones": bench(**SCENERY, zone=[{"polygon": box(1, 1, 6, 7)}, {"circle": {"center": [12, 3], "radius": 2}}]),
    "prediction": bench(**SCENERY, prediction={}, par=2),
    "one easy target": bench(target=[{"at": [9, 5], "radius": 2}], laser=[{"id": "laser", "at": [2, 2], "angle": 0}]),
    "board": board(),
    "machine": machine(),
    "machine on a board": machine(board={"step": 1, "turn": 30}),
    "dials": bench(**DIALS),
    "dials on a board": bench(**DIALS, board={"step": 1}),
}
KEYS = [getattr(pygame, f"K_{name}") for name in "q e z y r t o i l m x 0 1 2 3 4 9 TAB SPACE DELETE".split()]  # noqa: SIM905
KEYS += [pygame.K_a, pygame.K_b, pygame.K_d, pygame.K_v, pygame.K_f, pygame.K_w]
KEYS += [pygame.K_ESCAPE, pygame.K_RETURN, pygame.K_COMMA, pygame.K_PERIOD, pygame.K_c]
KEYS += [pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN, pygame.K_LSHIFT, pygame.K_EQUALS, 0]
SIZES = [(1280, 720)] * 6 + [(800, 600), (2560, 1440), (1, 1), (3, 900), (90, 40)]


def somewhere(player, rng):
    """Often on something that can be taken, and sometimes outside the window."""
    places = [box.center for box in player.controller.layout.slots.values()]
    if rng.random() < 0.3:
        for grip in draggables(player.session):
            places += [player.pixel(grip.at), *grip.knobs(player.camera)]
        return rng.choice(places + [player.pixel(mark.at) for mark in player.controller.dials.marks])
    if rng.random() < 0.2 and len(legs := player.tools.visible.brightest_legs):
        return player.pixel(legs[rng.randrange(len(legs))].mean(axis=0))
    return tuple(rng.uniform(-0.1, 1.1) * side for side in player.controller.layout.size)


def look_at_tools(tools):
    """Reads what drawing them does."""
    reading = tools.reading
    assert reading is None or (reading.power > 0 and 0 <= reading.s_share <= 1 and not tools.session.concealed)
    return tools.mirror_line, tools.pointed_face, "foci" in tools.out and tools.visible.elements


def random_event(player, rng):
    mod, chance = rng.choice([0, 0, 0, SHIFT, CTRL]), rng.random()
    mouse = {"pos": player.pointer, "mod": mod}
    if chance < 0.2:
        player.pointer = somewhere(player, rng)
        player.send(pygame.MOUSEMOTION, pos=player.pointer, mod=mod, buttons=(0, 0, 0))
        look_at_tools(player.tools)
    elif chance < 0.7:
        kind = rng.choice([pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP])
        player.send(kind, button=rng.choice([1, 1, 1, 2, 3, 6, 7, 12]), **mouse)
    elif chance < 0.75:
        player.roll(rng.choice([-1, 1, 2, -3, 0]), mod)
    elif chance < 0.92:
        key, kind = rng.choice(KEYS), rng.choice([pygame.KEYDOWN, pygame.KEYUP])
        player.send(kind, key=key, scancode=pygame.KSCAN_1 + key - pygame.K_1, mod=mod, repeat=rng.random() < 0.1)
    elif chance < 0.96:
        player.send(rng.choice([pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED, pygame.WINDOWLEAVE]))
    elif chance < 0.98:
        player.controller.fit(rng.choice(SIZES), rng.choice([0.5, 1, 2]))
    else:
        player.wait(0.6, step=0.6)


@pytest.mark.parametrize("name", LEVELS)
@pytest.mark.slow
def test_random_input_keeps_the_position_legal(name):
    player, rng = Player(LEVELS[name]), random.Random(name)
    positions, most_placed, last = 0, 0, player.state
    events = 2_500 if name.startswith("dials") else 25_000
    for _ in range(events):
        random_event(player, rng)
        if player.state is not last:
            last = player.state
            checked_state(player.level, last.aims, last.placed)
            positions, most_placed = positions + 1, max(most_placed, len(last.placed))
    assert positions > 0.012 * events and most_placed > 3
