"""Where compiled code is kept between runs."""

import functools
import hashlib
import sys
from importlib.metadata import version
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
_SOURCES = ("compiled.py", "geometry/rays/*.py", "optics/kernel/*.py", "optics/ended.py")


@functools.cache
def cache_folder() -> Path:
    """A folder named after all the kernel's sources, since numba itself misses a change in a callee's file."""
    digest = hashlib.sha256(f"{_PACKAGE} {sys.version} {version('numba')}".encode())
    for pattern in _SOURCES:
        for source in sorted(_PACKAGE.glob(pattern)):
            digest.update(source.read_bytes())
    return platformdirs.user_cache_path("beamwright", appauthor=False) / f"kernel-{digest.hexdigest()[:16]}"
