"""Where compiled code is kept between runs."""

import functools
import hashlib
import os
import stat
import sys
import tempfile
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
_SOURCES = (
    "compiled.py",
    "geometry/vectors.py",
    "geometry/rays/*.py",
    "optics/kernel/*.py",
    "optics/kernel/graded/*.py",
    "optics/ended.py",
    "optics/media.py",
    "optics/surfaces.py",
)
_CHECKSUM_BYTES = hashlib.sha256().digest_size


@functools.cache
def cache_folder() -> Path:
    """A folder named after all the kernel's sources, since numba itself misses a change in a callee's file."""
    digest = hashlib.sha256(f"{sys.version} {version('numba')}".encode())
    for pattern in _SOURCES:
        for source in sorted(_PACKAGE.glob(pattern)):
            digest.update(source.read_bytes())
    return _writable_cache() / f"kernel-{digest.hexdigest()[:16]}"


def read_entry(name: str) -> bytes | None:
    """What `write_entry` kept, or None if it is missing or damaged, as by a power cut."""
    with suppress(OSError):
        kept = (cache_folder() / f"{name}.nbc").read_bytes()
        if hashlib.sha256(data := kept[_CHECKSUM_BYTES:]).digest() == kept[:_CHECKSUM_BYTES]:
            return data
    return None


def write_entry(name: str, data: bytes) -> None:
    """Where it cannot be kept, as on a full disk, the next run compiles it again."""
    unfinished = cache_folder() / f"{name}.{os.getpid()}.tmp"
    with suppress(OSError):
        try:
            unfinished.write_bytes(hashlib.sha256(data).digest() + data)
            unfinished.replace(cache_folder() / f"{name}.nbc")
        finally:
            unfinished.unlink(missing_ok=True)


def damaged_entries() -> list[Path]:
    return [path for path in cache_folder().glob("*.nbc") if read_entry(path.stem) is None]


def _writable_cache() -> Path:
    """Numba will not compile with nowhere to write, so a read-only home is stood in for by a temporary folder."""
    usual = platformdirs.user_cache_path("beamwright", appauthor=False)
    with suppress(OSError):
        usual.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=usual).close()
        return usual
    if sys.platform != "win32":
        spare = Path(tempfile.gettempdir(), f"beamwright-{os.getuid()}")
        with suppress(OSError):
            spare.mkdir(stat.S_IRWXU, exist_ok=True)
            # The cache holds code, so nobody else may have been able to write there.
            if (status := spare.lstat()).st_uid == os.getuid() and status.st_mode == stat.S_IFDIR | stat.S_IRWXU:
                return spare
    return Path(tempfile.mkdtemp(prefix="beamwright-"))
