"""PyInstaller's recipe, which `build.py` runs. It freezes the installed wheel, and takes all that is in it."""

import re
import sys
from importlib import metadata
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

stage = Path(sys.argv[1])
wheel = metadata.distribution("beamwright")
sources = [path for path in wheel.files if path.suffix == ".py"]
packages = {path.parts[0] for path in sources}
imports = [".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in sources]
# A wheel that mypyc compiled, such as tomli's, imports this module from machine code, where PyInstaller cannot see it.
imports += [path.name.partition(".")[0] for path in Path(wheel.locate_file("")).glob("*__mypyc.*")]

# Imported by dependencies, for features that the game does not use.
UNUSED = [
    *("tkinter", "_tkinter", "ssl", "_ssl", "_hashlib", "sqlite3", "readline", "curses", "_curses", "_uuid", "_wmi"),
    *("setuptools", "pkg_resources", "pytest", "_pytest", "hypothesis", "PIL", "yaml", "OpenGL.Tk"),
    *("pygments", "markdown_it", "numpy.f2py"),
    *("numba.np.ufunc.tbbpool", "numba.np.ufunc.omppool"),
]
# The system's graphics driver is loaded into the process, and needs the system's own versions of these.
SYSTEM_LIBRARIES = re.compile(r"lib(stdc\+\+|gcc_s|z|expat|X\w*|xcb[\w-]*|bsd|md|GL\w*|EGL|drm|gbm|wayland[\w-]*)\.so")
# Windows 10 has its own C runtime.
WINDOWS_LIBRARIES = re.compile(r"api-ms-win-|ucrtbase\.dll", re.IGNORECASE)

analysis = Analysis(
    ["main.py"],
    hiddenimports=imports,
    datas=[
        *((wheel.locate_file(package), package) for package in packages),
        *copy_metadata("beamwright", recursive=True),
        (stage / "kernels", "kernels"),
    ],
    excludes=UNUSED,
    module_collection_mode=dict.fromkeys(packages, "py"),  # The kernels are hashed and interpreted from their sources.
)
binaries = [
    entry
    for entry in analysis.binaries
    if not (SYSTEM_LIBRARIES.match(entry[0]) or WINDOWS_LIBRARIES.match(entry[0]))
]
datas = [entry for entry in analysis.datas if not entry[0].endswith("direct_url.json")]  # It names the checkout.
carried = [str(source) for _, source, kind in [*analysis.pure, *binaries, *datas] if kind != "SYMLINK"]
(stage / "carried.txt").write_text("\n".join(carried), encoding="utf-8")

modules = PYZ(analysis.pure)


def program(name, **options):
    return EXE(modules, analysis.scripts, exclude_binaries=True, name=name, contents_directory="lib", **options)


if sys.platform == "win32":
    icon = str(stage / "beamwright.ico")
    programs = [
        program("beamwright", console=False, icon=icon),
        program("console", icon=icon),
    ]
else:
    programs = [program("beamwright", console=sys.platform != "darwin")]
folder = COLLECT(*programs, binaries, datas, name="beamwright")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Beamwright.app",
        icon=str(stage / "beamwright.png"),
        version=wheel.version,
        info_plist={"NSHighResolutionCapable": True, "LSMinimumSystemVersion": "14.0"},
    )
