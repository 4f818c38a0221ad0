"""Compiling the kernel ahead of its first use: `python -m game.optics.warmup`."""

import gc
from contextlib import suppress

from game.kernel_cache import cache_folder, damaged_entries

_DONE = "complete"


def is_compiled() -> bool:
    return (cache_folder() / _DONE).exists() and not damaged_entries()


def warm_up() -> None:
    """Call each entry point that play needs, on an empty field."""
    import numpy as np

    from game.geometry.rays.edges import EDGE, pose_edges
    from game.optics.kernel import receivers
    from game.optics.kernel.tables import SOURCE
    from game.optics.scene import Limits, build_scene
    from game.optics.tracer import run

    pose_edges(np.zeros(0, EDGE), 0.0, 0.0, 0.0, 1.0, np.zeros(0, EDGE))
    scene = build_scene((1, 1), np.zeros(0, EDGE), [], np.ones(1), Limits(1, 0.5, fresnel=True))
    legs = run(scene, np.zeros(0, SOURCE), 0).legs
    receivers.read_receivers(
        scene, np.zeros(0, receivers.RECEIVER), legs, np.zeros(0, receivers.PATH), np.zeros((0, 1))
    )
    receivers.find_normals(scene.space.edges, legs, np.zeros((0, 2)))
    receivers.sum_along_paths(legs.rows, np.zeros(0))
    with suppress(OSError):  # with nowhere to keep the cache, every start compiles
        for entry in damaged_entries():  # of entry points that play does not need
            entry.unlink()
        (cache_folder() / _DONE).touch()


if __name__ == "__main__":
    gc.disable()  # the process is short, and collecting takes a tenth of it
    warm_up()
