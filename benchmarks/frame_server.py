"""Times frames in one checkout for `frames.py`, which starts it there and asks for one drag a line.

It is run by its path, so `benchmarks.frames` and `game` are those of the checkout, which may be any release.
"""

import json
import sys
import time
from types import SimpleNamespace
from typing import Any

from benchmarks import frames


def serve(shell: Any, _levels: object) -> None:
    for line in sys.stdin:
        name, quality, tilted, camera_moves = json.loads(line)
        try:
            level = frames.load_level(frames.find_level(name)) if name else frames.level_from_data(frames.WHITE_LIGHT)
        except Exception:  # Each release has its own error for a level that it lacks or cannot read.
            print("[]", flush=True)
            continue
        shell.change_settings(quality=frames.Quality(quality))
        print(json.dumps(frames.dragged(shell, level, tilted, camera_moves)), flush=True)


if __name__ == "__main__":
    vars(frames).update(report=serve, time=SimpleNamespace(perf_counter=getattr(time, sys.argv[1])))
    frames.main("bank-shot")
