"""Tries the downloads in dist/ as a player would: `pytest release -k linux`. Linux tries Windows's under Wine."""

import json
import os
import shutil
import stat
import struct
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from PIL import Image, ImageGrab

from game.files.saves.progress import Saves
from game.version import VERSION
from tests.support.window import PATIENCE, ROOT, WINE, needs_window, start_xvfb

# Any turn of the laser to its left wins.
EASY = "laser = [{ at = [1, 1], angle = 0 }]\ntarget = [{ at = [6, 4.1], radius = 3 }]\n"
WINDOWED, CONSOLE = 2, 3


class Download:
    """Unpacked, read-only, in a folder with spaces and accents."""

    def __init__(self, system, folder):
        (archive,) = (ROOT / "dist").glob(f"beamwright-{VERSION}-{system}-*")
        shutil.unpack_archive(archive, folder / "Téléchargés à l'œil")
        (self.top,) = (folder / "Téléchargés à l'œil").iterdir()
        self.system, self.is_under_wine = system, system == "windows" and sys.platform == "linux"
        for path in [self.top, *self.top.rglob("*")]:
            path.chmod(path.stat().st_mode & ~0o222)
        self.folder, self.home = folder / "Mes niveaux é", folder / "Zoë"
        self.folder.mkdir()
        unwanted = ("PYTHON", "BEAMWRIGHT", "NUMBA", "VIRTUAL_ENV", "WAYLAND", "SDL")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(unwanted)}
        self.env |= {"BEAMWRIGHT_HOME": str(self.home), "XDG_CACHE_HOME": str(self.home), "SDL_AUDIODRIVER": "dummy"}
        if not self.is_under_wine:
            self.env["PATH"] = ""

    def files(self):
        return {path: path.stat().st_size for path in self.top.rglob("*") if path.is_file()}

    def start(self, *arguments, suffix=".com", **env):
        program = self.top / ("beamwright" + suffix * (self.system == "windows"))
        command = [*[WINE] * self.is_under_wine, program, *arguments]
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, cwd=self.folder, env=self.env | env, errors="replace", **pipes)

    def run(self, *arguments, code=0, **options):
        with self.start(*arguments, BEAMWRIGHT_KERNEL="compiled", **options) as process:
            try:
                out, err = process.communicate(timeout=5 * PATIENCE)
            finally:
                process.kill()
        assert process.returncode == code and "Compiling" not in err and "Warning" not in err, out + err
        return out if code == 0 else err

    def stop_wine(self):
        """Its server stays with the display that it first used."""
        if self.is_under_wine:
            subprocess.run([WINE, "--stop"], check=True)

    @contextmanager
    def on_desktop(self, *arguments, **env):
        """Yields the process, and a function that presses keys in its window if there is one."""
        self.stop_wine()
        server, display = start_xvfb((1280, 720))
        process = self.start(*arguments, suffix=".exe", DISPLAY=display, **env)

        def xdotool(*words):
            env = os.environ | {"DISPLAY": display}
            return subprocess.run(["xdotool", *words], env=env, capture_output=True, text=True, timeout=PATIENCE).stdout

        def press(*keys):
            """A window of SDL's on X has no name that xdotool finds, so that is the one under the pointer."""
            if box := ImageGrab.grab(xdisplay=display).getbbox():
                xdotool("mousemove", str((box[0] + box[2]) // 2), str((box[1] + box[3]) // 2))
                named = xdotool("search", "--onlyvisible", "--name", "^Beamwright$").split()
                xdotool("windowfocus", named[-1] if named else xdotool("getmouselocation").split(":")[-1].strip())
                xdotool("key", "--delay", "200", *keys)
            return bool(box)

        try:
            yield process, press
        finally:
            process.kill()
            self.stop_wine()
            server.terminate()
            server.wait()
            print(*process.communicate(timeout=PATIENCE))


@pytest.fixture(scope="module", params=["linux", "windows", "macos"])
def download(request, tmp_path_factory):
    download = Download(request.param, tmp_path_factory.mktemp(request.param))
    unpacked = download.files()
    yield download
    # Root can write there all the same, and would have added any kernel that had to be compiled.
    assert download.files() == unpacked
    assert not list(download.home.rglob("*.nbc"))
    for path in [download.top, *download.top.rglob("*")]:
        path.chmod(path.stat().st_mode | stat.S_IWUSR)
    shutil.rmtree(download.top)


def tries():
    """Goes on until the test breaks out of it."""
    deadline = time.monotonic() + 2 * PATIENCE
    while time.monotonic() < deadline:
        yield
        time.sleep(1)
    pytest.fail("it never happened")


def test_it_has_its_licences_and_what_its_desktop_needs(download, tmp_path):
    licensed = {folder.name.rpartition("-")[0] for folder in (download.top / "licences").iterdir()}
    assert licensed >= {"beamwright", "python", "pyinstaller", "numpy", "llvmlite", "pygame-ce", "imgui-bundle"}
    assert list((download.top / "licences").glob("beamwright-*/*OFL.txt"))
    if download.system == "windows":
        for name, subsystem in ("beamwright.exe", WINDOWED), ("beamwright.com", CONSOLE):
            program = (download.top / name).read_bytes()
            (header,) = struct.unpack_from("<I", program, 0x3C)
            assert struct.unpack_from("<H", program, header + 92) == (subsystem,)
    if download.system == "linux":
        subprocess.run([download.top / "add-to-menu"], env=os.environ | {"XDG_DATA_HOME": str(tmp_path)}, check=True)
        entry = tmp_path / "applications" / "beamwright.desktop"
        subprocess.run(["desktop-file-validate", entry, download.top / "beamwright.desktop"], check=True)
        keys = dict(line.split("=", 1) for line in entry.read_text(encoding="utf-8").splitlines()[1:])
        assert Image.open(keys["Icon"]).size == (512, 512)
        assert VERSION in subprocess.check_output([*keys["Exec"].split(), "--version"], cwd=keys["Path"], text=True)


def test_the_commands_work(download):
    assert download.run("--version") == download.run("--version", suffix=".exe") == f"Beamwright {VERSION}\n"
    assert "no-such-level" in download.run("trace", "no-such-level", code=2)
    assert "verify" in download.run("--help") and "--oops" in download.run("--oops", code=2)
    assert "bank-shot" in download.run("levels")
    download.run("new", "été.toml")
    download.run("render", "été.toml", "--solution", "-o", "été.svg")
    assert (download.folder / "été.svg").stat().st_size > 1000
    scene = {"version": 5, "objs": [{"type": "SingleRay", "p1": {"x": 0, "y": 0}, "p2": {"x": 9, "y": 9}}]}
    (download.folder / "scene.json").write_text(json.dumps(scene))
    download.run("import", "scene.json", "-o", "scene.toml")
    assert "[[laser]]" in (download.folder / "scene.toml").read_text(encoding="utf-8")
    assert "[[laser]]" in download.run("-m", "game.app.level_generation", "daily-v2-2026-01-05")


def test_every_level_is_checked_and_every_solver_runs_with_the_kernels_that_it_carries(download):
    levels = next(download.top.rglob("bundled/levels"))
    assert len(list(levels.rglob("*.toml"))) > 100
    download.run("check", Path(os.path.relpath(levels, download.folder)))
    download.run("compile")  # It runs each form of each kernel.
    assert json.loads(download.run("solve", "bank-shot", "--json"))


@needs_window
def test_a_level_is_won_in_the_window(download):
    (level := download.home / "levels" / "easy.toml").parent.mkdir(parents=True)
    level.write_text(EASY)
    with download.on_desktop("play", level) as (process, press):
        for _ in tries():
            assert process.poll() is None
            if Saves(download.home).record("user/easy").stars:
                break
            if press("Tab", "q", "q"):
                time.sleep(2)


@needs_window
def test_with_an_old_opengl_a_message_box_waits_to_be_closed(download):
    with download.on_desktop(MESA_GL_VERSION_OVERRIDE="2.1") as (process, press):
        for _ in tries():
            assert process.poll() is None
            # The game's own window, if it opens at all, is gone in a moment.
            if all(press("Shift_L") and not time.sleep(1) for _ in range(3)):
                break
        for _ in tries():
            if not press("Return") and process.poll() is not None:
                break
        assert process.returncode == 2
