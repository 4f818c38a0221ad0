"""Machine code between runs. A small function stands in for the kernel, which takes long to compile."""

import os
import shutil
import time

import numpy as np
import pytest

from game import kernel_cache
from game.compiled import compiled, inner, row_dtype
from game.jit.entry import machine_code


def twice(x):
    return 2 * x


def compilations():
    """In what is to numba a new run."""
    entry = compiled(twice)
    with machine_code():
        assert (entry(21), entry(0.25)) == (42, 0.5)
    return sum(entry.code.call.stats.cache_misses.values())


@pytest.fixture
def use_cache(monkeypatch):
    def use(folder):
        monkeypatch.setenv("BEAMWRIGHT_CACHE", str(folder))
        kernel_cache.cache_folder.cache_clear()
        return kernel_cache.cache_folder()

    yield use
    kernel_cache.cache_folder.cache_clear()


DAMAGE = {
    "empty": lambda data: b"",
    "truncated": lambda data: data[: len(data) // 2],
    "garbage": lambda data: data[::-1],
    "a block of zeros": lambda data: data[:512] + bytes(512) + data[1024:],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_alone_is_compiled_again_and_then_kept(use_cache, tmp_path, damage):
    cache = use_cache(tmp_path)
    assert (compilations(), compilations()) == (2, 0)
    entry = min(cache.glob("*.nbc"))
    entry.write_bytes(DAMAGE[damage](entry.read_bytes()))
    assert (compilations(), compilations()) == (1, 0)


def test_code_that_cannot_be_kept_still_runs(use_cache, tmp_path):
    cache = use_cache(tmp_path)
    compilations()
    for entry in cache.glob("*.nbc"):
        entry.unlink()
        entry.mkdir()
    assert compilations() == 2
    assert not list(cache.glob("*.tmp"))
    (tmp_path / "file").touch()
    use_cache(tmp_path / "file")
    assert compilations() == 2


def test_the_cache_can_be_moved(use_cache, tmp_path):
    use_cache(tmp_path / "here")
    compilations()
    use_cache(shutil.move(tmp_path / "here", tmp_path / "there"))
    assert compilations() == 0


def test_compiling_removes_only_our_own_folders_that_have_not_been_used_for_a_month(use_cache, tmp_path):
    for name, days in {f"kernel-{'a' * 16}": 31, f"kernel-{'b' * 16}": 29, "kernel-notes": 99}.items():
        (tmp_path / name).mkdir()
        os.utime(tmp_path / name, (0, time.time() - days * 86400))
    cache = use_cache(tmp_path)
    os.utime(cache, (0, 0))
    assert use_cache(tmp_path).stat().st_mtime > time.time() - 86400
    compilations()
    assert {path.name for path in tmp_path.iterdir()} == {cache.name, f"kernel-{'b' * 16}", "kernel-notes"}


class ShortRow:
    x: float


class LongRow(ShortRow):
    y: float


@inner
def x_of(row):
    return row.x


def first_x(rows):
    return x_of(rows[0])


def test_a_row_that_extends_another_compiles_with_no_warning(use_cache, tmp_path, recwarn):
    use_cache(tmp_path)
    entry = compiled(first_x)
    with machine_code():
        assert [entry(np.ones(1, row_dtype(row))) for row in (ShortRow, LongRow)] == [1, 1]
    assert not recwarn.list
