"""The processor that a download's kernels are compiled for. Numba reads this once, when it is imported."""

import os
import platform
from pathlib import Path


def use_kernels(folder: Path) -> None:
    """x86-64-v2 is what numpy's own wheels need."""
    is_x86 = platform.machine().lower() in ("x86_64", "amd64")
    for name in [name for name in os.environ if name.startswith("NUMBA_")]:  # Settings for other programs.
        del os.environ[name]
    os.environ["BEAMWRIGHT_CACHE"] = str(folder)
    os.environ["NUMBA_CPU_NAME"] = "x86-64-v2" if is_x86 else "generic"
    os.environ["NUMBA_CPU_FEATURES"] = "+sse4.2" if is_x86 else "+neon"
