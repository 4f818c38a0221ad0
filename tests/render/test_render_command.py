import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from tests.support.command import beamwright


def test_png_and_ppm_hold_the_same_picture_and_the_options_change_it(tmp_path):
    def rendered(name, *options):
        assert beamwright("render", "bank-shot", "-o", tmp_path / name, "--size", "320x200", *options).code == 0
        return np.asarray(Image.open(tmp_path / name))

    opening = rendered("a.png")
    assert opening.shape == (200, 320, 3)
    assert np.array_equal(opening, rendered("a.PPM"))
    assert (tmp_path / "a.PPM").read_bytes().startswith(b"P6")
    assert not np.array_equal(opening, rendered("b.png", "--solution"))
    assert not np.array_equal(opening, rendered("c.png", "--view", "3d"))


@pytest.mark.parametrize("name", ["a.ppm", "a.svg"])
def test_each_step_of_a_machine_is_drawn_and_the_last_by_default(tmp_path, name):
    def rendered(*options):
        assert (
            beamwright("render", "airlock", "--solution", "-o", tmp_path / name, "--size", "160x90", *options).code == 0
        )
        return (tmp_path / name).read_bytes()

    first, last = rendered("--step", "0"), rendered("--step", "3")
    assert first != last == rendered()


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.gif", [], ".png"),
        ("a.png", ["--size", "0x9"], "--size"),
        ("a.png", ["--size", "big"], "1920x1080"),
        ("a.png", ["--step", "1"], "only step 0"),
        ("a.svg", ["--step", "-1"], "--step -1"),
    ],
)
def test_a_bad_option_is_named_and_writes_nothing(tmp_path, name, options, cause):
    run = beamwright("render", "bank-shot", "-o", tmp_path / name, *options)
    assert run.code == 2
    assert cause in run.err
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="hides OpenGL by Linux's own means")
def test_a_machine_with_no_opengl_is_told_what_to_install(tmp_path):
    command = [sys.executable, "-m", "game", "render", "bank-shot", "-o", tmp_path / "a.png"]
    env = {**os.environ, "SDL_VIDEO_EGL_DRIVER": "absent.so", "__EGL_VENDOR_LIBRARY_DIRS": str(tmp_path)}
    run = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    assert run.returncode == 2
    assert "apt install" in run.stderr
    assert "Traceback" not in run.stderr
