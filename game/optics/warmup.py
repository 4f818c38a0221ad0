"""`python -m game.optics.warmup` is `beamwright compile`."""

import runpy
import sys

if __name__ == "__main__":
    sys.argv[1:] = ["compile"]
    runpy.run_module("game", run_name="__main__")
