"""Makes a pack: its folder and manifest, the order of its levels, and its zip."""

import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from game import places
from game.files.disk import write_atomically
from game.files.level.document import Document
from game.files.level.pack import MANIFEST, Pack, portable_name
from game.files.level.writer import data_text, value_text
from game.files.packs.archive import MAX_NAME, read_files, zipped
from game.files.packs.library import folder_name
from game.files.problems import LevelError, without_controls

_MANIFEST = """\
# A Beamwright pack: the levels in this folder. `beamwright play FOLDER` plays it,
# and `beamwright pack FOLDER -o FILE.zip` makes one file of it to send.
#
# Players keep their stars from copy to copy while `name` and `author` stay the same.
name = {name}
# author = "Your name"
# about = "A sentence or two for the pack's page."

# Levels are played in the order of their files' names, with 2 before 10, unless `levels` lists them:
# levels = ["1-first.toml", "2-second.toml"]
"""


def title_from(stem: str) -> str:
    words = without_controls(stem).replace("-", " ").replace("_", " ").strip()
    return words[:1].upper() + words[1:]


def starter_text(name: str) -> str:
    """A commented level to start from."""
    return (places.ASSETS / "starter.toml").read_text(encoding="utf-8").replace('"My level"', value_text(name))


def create(folder: Path, name: str) -> Path:
    """Writes a commented manifest, and returns its path. Raises `FileExistsError` if there is one."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / MANIFEST).open("x", encoding="utf-8", newline="\n") as file:
        file.write(_MANIFEST.format(name=value_text(name)))
    return folder / MANIFEST


def unused_path(folder: Path, name: str, suffix: str = "") -> Path:
    """A file or folder for something of this name, which does not exist yet."""
    stem = portable_name("-".join(re.findall(r"\w+", name.lower()))[:40] or "untitled")
    paths = (folder / f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))
    return next(path for path in paths if not path.exists() and path.name != MANIFEST)


def set_levels(pack: Pack, levels: Sequence[Path]) -> None:
    """Writes the order of play, and leaves the rest of the manifest as typed. Raises `LevelError` and `OSError`."""
    manifest = pack.manifest or create(pack.folder, pack.name)
    document = Document.read(manifest)
    names = [level.relative_to(pack.folder).as_posix() for level in levels]
    write_atomically(manifest, document.edited(document.data | {"levels": names}).text)


def write_zip(pack: Pack, output: Path) -> None:
    """Its manifest and the levels that it plays. Raises `LevelError` for a pack that could not be installed."""
    if not pack.levels:
        raise LevelError.about(pack.folder, "the pack has no levels")
    everything = read_files(pack.folder)
    top = folder_name(pack.name)
    files = {} if pack.manifest else {MANIFEST: data_text({"name": pack.name}).encode()}
    for path in filter(None, (pack.manifest, *pack.levels)):
        name = portable_name(path.relative_to(pack.folder).as_posix())
        if len(f"{top}/{name}".encode()) > MAX_NAME:
            raise LevelError.about(path, f"its path in the zip is past the limit of {MAX_NAME} bytes", "shorten it")
        files[name] = everything[name]
    write_atomically(output, zipped(files, top))
