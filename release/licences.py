"""Gathers the licence of every file that a download carries. A file of unknown origin stops the build."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

_IS_LICENCE = re.compile(r"licen[cs]e|copying|notice|^l?gpl|^ofl", re.IGNORECASE)
_LEFT_OUT_OF_WHEELS = Path(__file__).parent / "licences"

Component = tuple[str, list[Path]]
"""A name with its version, and the files of its licences."""


def collect(carried: Iterable[Path], folder: Path, own: Iterable[Path]) -> None:
    """Writes a folder of licences for each component. What is left over in the `own` folders is the game's."""
    unclaimed = {_key(path) for path in carried if path.is_file()}
    components = [_python(), _wheel(metadata.distribution("pyinstaller"))]  # Its loader is in the program.
    for wheel in metadata.distributions():
        if unclaimed & (files := {_key(wheel.locate_file(file)) for file in wheel.files or ()}):
            unclaimed -= files
            components.append(_wheel(wheel))
    for record in Path(sys.base_prefix).glob("conda-meta/*.json"):
        package = json.loads(record.read_text(encoding="utf-8"))
        if unclaimed & (files := {_key(Path(sys.base_prefix, file)) for file in package["files"]}):
            unclaimed -= files
            texts = Path(package["link"]["source"], "info", "licenses").rglob("*")
            components.append((f"{package['name']}-{package['version']}", [text for text in texts if text.is_file()]))
    known = tuple(map(_key, (sysconfig.get_path("stdlib"), sys.prefix, sys.base_prefix, *own)))
    components += [_debian_package(path) for path in sorted(unclaimed) if not path.startswith(known)]

    for name, texts in dict(components).items():
        if not texts:
            sys.exit(f"{name} has no licence file. Put its text in {_LEFT_OUT_OF_WHEELS}.")
        (folder / name).mkdir(parents=True)
        for text in texts:
            is_ambiguous = sum(other.name == text.name for other in texts) > 1
            shutil.copyfile(text, folder / name / ("-".join(text.parts[-3:]) if is_ambiguous else text.name))


def _key(path: object) -> str:
    return os.path.normcase(os.path.abspath(str(path)))  # noqa: PTH100 (links are not followed)


def _wheel(wheel: metadata.Distribution) -> Component:
    name = re.sub(r"[-_.]+", "-", wheel.name).lower()
    texts = [
        Path(str(wheel.locate_file(file)))
        for file in wheel.files or ()
        if (_IS_LICENCE.search(file.name) and file.suffix not in (".py", ".pyc", ".pyi"))
        or {"licenses", "sboms"} & set(file.parts)
    ]
    texts += _LEFT_OUT_OF_WHEELS.glob(f"{name}.txt")
    # With no text, its metadata names the licence.
    texts = texts or [Path(str(file.locate())) for file in wheel.files or () if file.name == "METADATA"]
    return f"{name}-{wheel.version}", texts


def _python() -> Component:
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    return f"python-{sys.version.split()[0]}", [text for folder in folders for text in folder.glob("LICENSE*.txt")][:1]


def _debian_package(path: str) -> Component:
    """A library of the system that builds the download."""
    if shutil.which("dpkg-query"):
        search = ["dpkg-query", "--search", f"*/{Path(path).resolve().name}"]
        if package := subprocess.run(search, capture_output=True, text=True).stdout.partition(":")[0]:
            return package, [Path("/usr/share/doc", package, "copyright")]
    name = Path(path).name.partition(".")[0]
    return name, list(_LEFT_OUT_OF_WHEELS.glob(f"{name}.txt"))
