"""Where compiled code is kept between runs."""

import functools
import hashlib
import os
import shutil
import stat
import sys
import tempfile
import time
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
_SOURCES = (
    "compiled.py",
    "jit/*lanes.py",
    "jit/marks.py",
    "jit/native.py",
    "geometry/vectors.py",
    "geometry/rays/*.py",
    "optics/kernel/*.py",
    "optics/kernel/graded/*.py",
    "optics/color.py",
    "optics/ended.py",
    "optics/media.py",
    "optics/surfaces.py",
)
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_COMPLETE = "complete"
_UNUSED_SECONDS = 30 * 24 * 3600


@functools.cache
def cache_folder() -> Path:
    """A folder named after all the kernel's sources, since numba itself misses a change in a callee's file."""
    digest = hashlib.sha256(f"{sys.version} {version('numba')}".encode())
    for pattern in _SOURCES:
        for source in sorted(_PACKAGE.glob(pattern)):
            digest.update(source.read_bytes())
    folder = Path(os.environ.get("BEAMWRIGHT_CACHE") or _writable_cache(), f"kernel-{digest.hexdigest()[:16]}")
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)  # It is in use: see `remove_unused`.
    return folder.absolute()


def has_entry(name: str) -> bool:
    return read_entry(name) is not None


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


def is_complete() -> bool:
    """Whether every kernel has been compiled. One that has since been lost is compiled when it is needed."""
    return os.path.exists(cache_folder() / _COMPLETE)  # noqa: PTH110 (this never raises)


def mark_complete() -> None:
    with suppress(OSError):
        (cache_folder() / _COMPLETE).touch()


def remove_unused() -> None:
    """Removes the folders of other versions that have not run for a month."""
    for folder in cache_folder().parent.glob("kernel-" + "[0-9a-f]" * 16):
        with suppress(OSError):
            if folder != cache_folder() and time.time() - folder.stat().st_mtime > _UNUSED_SECONDS:
                shutil.rmtree(folder)


def is_writable(folder: Path) -> bool:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        return True
    return False


def _writable_cache() -> Path:
    """A read-only home is stood in for by a temporary folder."""
    usual = platformdirs.user_cache_path("beamwright", appauthor=False)
    if is_writable(usual):
        return usual
    if sys.platform != "win32":
        spare = Path(tempfile.gettempdir(), f"beamwright-{os.getuid()}")
        with suppress(OSError):
            spare.mkdir(stat.S_IRWXU, exist_ok=True)
            # The cache holds code, so nobody else may have been able to write there.
            if (status := spare.lstat()).st_uid == os.getuid() and status.st_mode == stat.S_IFDIR | stat.S_IRWXU:
                return spare
    return Path(tempfile.mkdtemp(prefix="beamwright-"))
