"""Copies of the game that do nothing but save, for tests that kill them or run two at once."""

import itertools
import multiprocessing

from game.files.saves.progress import Saves
from game.puzzle.model.state import State
from tests.support.bench import bench

LEVEL = bench()


def processes():
    """Forked from a server that has done the imports, where the system can, so that each starts in milliseconds."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["pytest", __name__])
    return context


def move_for_ever(home, pipe):
    """Goes on from the saved aim, and reports each move once it is saved."""
    saves = Saves(home)
    for aim in itertools.count(saves.position("level", LEVEL).aims["laser"] + 1):
        saves.keep_position("level", State({"laser": aim}))
        pipe.send(aim)


def change_settings(home, prefix, barrier):
    saves = Saves(home)
    barrier.wait()
    for number in range(30):
        saves.keep_settings(saves.settings | {f"{prefix}{number}": number})
    saves.flush()
