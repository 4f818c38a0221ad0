"""Packs to test with."""

import zipfile

from tests.support.levels import BANK_SHOT


def make_zip(path, members, method=zipfile.ZIP_DEFLATED):
    """`members` maps a name or a `ZipInfo` to its text."""
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return path


def pack_members(name="Mine", files=("1-a.toml", "2-b.toml"), more=""):
    return {"pack.toml": f'name = "{name}"\n{more}'} | dict.fromkeys(files, BANK_SHOT)


def make_folder(folder, members):
    for name, text in members.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder
