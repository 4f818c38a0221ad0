"""Builds this system's download from the installed wheel. `scripts/package` installs that, and runs this."""

import compileall
import os
import platform
import py_compile
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import licences
import pygame
from baseline import use_kernels
from PIL import Image

HERE = Path(__file__).resolve().parent
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
MACHINE = platform.machine().lower().replace("amd64", "x86_64")
NAME = f"beamwright-{metadata.version('beamwright')}-{SYSTEM}-{MACHINE}"
WORK, DIST = HERE.parent / ".build" / SYSTEM, HERE.parent / "dist"
STAGE = WORK / "stage"
MAX_BYTES = 150_000_000


def python(*arguments: object) -> None:
    """Away from the checkout, so that `game` is the wheel's."""
    subprocess.run([sys.executable, "-P", "-m", *map(str, arguments)], cwd=WORK, check=True)


def compile_kernels() -> None:
    use_kernels(WORK / "kernels")
    python("game", "compile")
    from game.kernel_cache import cache_folder

    shutil.copytree(cache_folder(), STAGE / "kernels" / cache_folder().name, ignore=shutil.ignore_patterns("*.lock"))


def compile_bytecode() -> None:
    """The game is shipped as sources, and Python could not keep their bytecode in a read-only folder."""
    wheel, mode = metadata.distribution("beamwright"), py_compile.PycInvalidationMode.UNCHECKED_HASH
    for path in wheel.files or ():
        if path.suffix == ".py":
            compileall.compile_file(path.locate(), str(path.parent), force=True, quiet=1, invalidation_mode=mode)


def draw_icons() -> None:
    from game.app.platform.icon import icon

    surface = icon(512)
    image = Image.frombytes("RGBA", surface.size, pygame.image.tobytes(surface, "RGBA"))
    image.save(STAGE / "beamwright.png")
    image.save(STAGE / "beamwright.ico")


def freeze() -> None:
    options = "--log-level", "ERROR", "--distpath", STAGE / "frozen", "--workpath", STAGE / "work"
    python("PyInstaller", *options, HERE / "beamwright.spec", "--", STAGE)


def lay_out() -> Path:
    """Returns the folder that the archive holds."""
    frozen, top = STAGE / "frozen", STAGE / NAME
    carried = (STAGE / "carried.txt").read_text(encoding="utf-8").splitlines()
    licences.collect(map(Path, carried), STAGE / "licences", own=(HERE, WORK))
    if SYSTEM == "macos":
        top.mkdir()
        (frozen / "Beamwright.app").rename(top / "Beamwright.app")
        (top / "beamwright").symlink_to("Beamwright.app/Contents/MacOS/beamwright")
    else:
        (frozen / "beamwright").rename(top)
    if SYSTEM == "windows":
        # A terminal takes `beamwright` to mean the .com, and waits for it. A double click on the .exe opens no console.
        (top / "console.exe").rename(top / "beamwright.com")
    if SYSTEM == "linux":
        for file in (HERE / "beamwright.desktop", HERE / "add-to-menu", STAGE / "beamwright.png"):
            shutil.copy(file, top)
    (STAGE / "licences").rename(top / "licences")
    shutil.copy(HERE / "README.txt", top)
    shutil.copytree(HERE.parent / "docs", top / "manual")
    return top


def archive(top: Path) -> Path:
    DIST.mkdir(exist_ok=True)
    if SYSTEM == "windows":
        return Path(shutil.make_archive(str(DIST / NAME), "zip", top.parent, top.name))
    path = DIST / f"{NAME}.tar.xz"
    owner = ["--owner=0", "--group=0"] if SYSTEM == "linux" else []
    command = ["tar", "-cJf", str(path), *owner, top.name]
    subprocess.run(command, cwd=top.parent, env=os.environ | {"XZ_OPT": "-2 --threads=0"}, check=True)
    return path


if __name__ == "__main__":
    shutil.rmtree(STAGE, ignore_errors=True)
    STAGE.mkdir(parents=True)
    compile_kernels()
    compile_bytecode()
    draw_icons()
    freeze()
    download = archive(lay_out())
    if (size := download.stat().st_size) > MAX_BYTES:
        sys.exit(f"{download.name} has {size / 1e6:.0f} MB, and the limit is {MAX_BYTES / 1e6:.0f} MB")
    print(f"dist/{download.name}: {size / 1e6:.0f} MB")
