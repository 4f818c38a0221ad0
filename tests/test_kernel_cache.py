"""Compiled code between runs. A small function stands in for the kernel, which takes long to compile."""

import pytest

from game import kernel_cache
from game.compiled import compiled
from game.optics import warmup


def twice(x):
    return 2 * x


def compilations():
    """In what is to numba a new run."""
    entry = compiled(twice)
    assert (entry(21), entry(0.25)) == (42, 0.5)
    return sum(entry.stats.cache_misses.values())


@pytest.fixture
def cache(tmp_path, monkeypatch):
    for module in "game.kernel_cache", "game.compiled", "game.optics.warmup":
        monkeypatch.setattr(f"{module}.cache_folder", lambda: tmp_path)
    return tmp_path


DAMAGE = {
    "empty": lambda data: b"",
    "truncated": lambda data: data[: len(data) // 2],
    "garbage": lambda data: data[::-1],
    "a block of zeros": lambda data: data[:512] + bytes(512) + data[1024:],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_alone_is_compiled_again_and_then_kept(cache, damage):
    assert (compilations(), compilations()) == (2, 0)
    (cache / "complete").touch()
    assert warmup.is_compiled()
    entry = min(cache.glob("*.nbc"))
    entry.write_bytes(DAMAGE[damage](entry.read_bytes()))
    assert not warmup.is_compiled()
    assert (compilations(), compilations()) == (1, 0)
    assert warmup.is_compiled()


def test_code_that_cannot_be_kept_still_runs(cache):
    compilations()
    for entry in kernel_cache.cache_folder().glob("*.nbc"):
        entry.unlink()
        entry.mkdir()
    assert compilations() == 2
    assert not list(cache.glob("*.tmp"))
