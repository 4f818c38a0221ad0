"""Every level of the campaign can be won with the mouse, in whole pixels at 1280×720."""

import pygame
import pytest

from game import load_level, trace
from game.files.level.catalog import campaign
from tests.support.player import Player


@pytest.mark.parametrize("entry", campaign(), ids=lambda entry: entry.id)
@pytest.mark.parametrize("tilted", [False, True], ids=["flat", "tilted"])
def test_the_solution_can_be_played(entry, tilted):
    level = load_level(entry.path)
    player = Player(level)
    if tilted:
        player.key(pygame.K_t)
        player.wait(1)
        assert player.camera.tilt == 1
    player.play_solution()
    assert player.session.stars == trace(level, solution=True).stars > 0, player.state
