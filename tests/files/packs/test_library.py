"""Installing packs from zips as people make them, and refusing the rest."""

import stat
import struct
import sys
import unicodedata
import zipfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game import LevelError, parse_level, places
from game.files.level import catalog
from game.files.level.pack import open_pack
from game.files.packs import authoring, library
from game.files.saves.progress import Saves
from game.files.saves.shared_level import find_shared_level, fingerprint
from game.puzzle.model.state import State
from tests.support.levels import BANK_SHOT
from tests.support.packs import make_folder, make_zip, pack_members

NFD = unicodedata.normalize("NFD", "été.toml")


def files_of(pack):
    return [entry.path.relative_to(pack.folder).as_posix() for entry in pack.entries]


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("top", ["", "Top/", "a/b/", "./", "Top\\"])
def test_any_top_folder_and_a_macs_litter(tmp_path, top):
    members = {top + name: text for name, text in pack_members(files=["10.toml", "2.toml"]).items()}
    litter = {"__MACOSX/Top/._2.toml": "\0", "__MACOSX/x.toml": "\0", f"{top}._10.toml": "\0", f"{top}notes.txt": ""}
    pack = library.install(make_zip(tmp_path / "p.ZIP", members | litter)).pack
    assert (pack.title, files_of(pack)) == ("Mine", ["2.toml", "10.toml"])
    assert catalog.packs() == (pack,)
    assert [path.name for path in catalog.packs_folder().iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("member", "title"), [("a.toml", "Café"), ("Lenses/a.toml", "Lenses"), ("levels/a.toml", "Café")]
)
def test_with_no_manifest_a_pack_is_named_by_its_folder_or_its_zip(tmp_path, member, title):
    library.install(make_zip(tmp_path / "Café (1).zip", {member: BANK_SHOT}))
    assert [(pack.title, files_of(pack)) for pack in catalog.packs()] == [(title, ["a.toml"])]


@pytest.mark.parametrize("listed", ["été.toml", NFD, "./ÉTÉ.toml"])
@pytest.mark.parametrize("stored", ["été.toml".encode(), NFD.encode(), "été.toml".encode("cp437"), None])
def test_accents_in_any_form(tmp_path, listed, stored):
    name = "x" * len(stored) if stored else NFD
    path = make_zip(tmp_path / "p.zip", pack_members(files=[name], more=f'levels = ["{listed}"]'))
    if stored:  # Without the flag that says UTF-8.
        path.write_bytes(path.read_bytes().replace(name.encode(), stored))
    assert files_of(library.install(path).pack) == ["été.toml"]


def test_names_become_safe_on_windows_and_the_manifest_still_finds_them(tmp_path):
    names = ["why?.toml", "con.toml", "sub./a:b.toml", "hard\\z.toml"]
    members = pack_members("NUL", names, f"levels = {names}".replace("\\\\", "\\"))
    pack = library.install(make_zip(tmp_path / "p.zip", members)).pack
    assert files_of(pack) == ["why_.toml", "con_.toml", "sub/a_b.toml", "hard/z.toml"]
    assert pack.folder.name.startswith("nul_-")


def link_member():
    info = zipfile.ZipInfo("link.toml")
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


@pytest.mark.parametrize(
    ("members", "words"),
    [
        *(({name: ""}, "points outside") for name in ("../a.toml", "a/../../b.txt", "..\\a.toml", "/a.toml", "C:\\a")),
        ({link_member(): "1-a.toml"}, "is a link"),
        ({"1-A.toml": BANK_SHOT}, "one file on Windows"),
        ({"n" * 200 + ".toml": BANK_SHOT}, "limit of 140"),
        ({"big.toml": " " * (8 * 2**20 + 1)}, "limit of 8 MB"),
        ({f"{n}.toml": " " * 7 * 2**20 for n in range(5)}, "limit of 32 MB"),
        ({f"{n}.toml": "" for n in range(499)}, "limit of 500 levels"),
        ({f"{n}.txt": "" for n in range(5000)}, "limit of 5,000"),
        ({"2-b.toml": "[[laser"}, r"new\.zip.2-b\.toml:1"),
        ({"pack.toml": 'name = "Mine"\nlevels = ["gone.toml"]'}, r"new\.zip.pack\.toml:2"),
        ({"pack.toml": 'name = "Mine"\nlevels = []'}, "no levels"),
        ({"1-a.toml/b.toml": BANK_SHOT}, r"new\.zip: it cannot be unpacked"),
    ],
)
def test_a_refused_zip_changes_nothing(tmp_path, members, words):
    library.install(make_zip(tmp_path / "old.zip", pack_members()))
    new = make_zip(tmp_path / "new.zip", pack_members() | members)
    before = snapshot(tmp_path), snapshot(places.user_home())
    with pytest.raises(LevelError, match=words):
        library.install(new)
    assert (snapshot(tmp_path), snapshot(places.user_home())) == before


def test_other_refusals(tmp_path):
    two = {f"{top}/{name}": text for top in "ab" for name, text in pack_members().items()}
    lying = bytearray(make_zip(tmp_path / "lies.zip", {"a.toml": "#" * 10**6}).read_bytes())
    struct.pack_into("<I", lying, lying.index(b"PK\x01\x02") + 24, 10)
    (tmp_path / "lies.zip").write_bytes(lying)
    for path, words in [
        (make_zip(tmp_path / "two.zip", two), "holds 2 packs"),
        (make_zip(tmp_path / "none.zip", {"a.txt": ""}), "no levels"),
        (make_zip(tmp_path / "bz.zip", pack_members(), zipfile.ZIP_BZIP2), "other than Deflate"),
        (tmp_path / "lies.zip", "damaged"),
    ]:
        with pytest.raises(LevelError, match=words):
            library.install(path)
    assert catalog.packs() == ()


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege there")
def test_a_link_in_a_folder_is_refused(tmp_path):
    (make_folder(tmp_path / "linked", pack_members()) / "c.toml").symlink_to("1-a.toml")
    with pytest.raises(LevelError, match="is a link"):
        library.install(tmp_path / "linked")
    assert catalog.packs() == ()


@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.integers(0, 999), st.integers(0, 255)), min_size=1, max_size=3))
def test_a_damaged_zip_installs_or_raises_a_level_error(tmp_path, changes):
    data = bytearray(make_zip(tmp_path / "p.zip", pack_members(files=["a.toml"])).read_bytes())
    for place, value in changes:
        data[-place % len(data)] = value
    (tmp_path / "p.zip").write_bytes(data)
    try:
        assert library.install(tmp_path / "p.zip").pack.entries
    except LevelError as error:
        assert "p.zip" in error.problems[0].file


def test_an_update_that_fails_at_the_last_step_puts_the_old_copy_back(tmp_path, monkeypatch):
    old, rename = library.install(make_zip(tmp_path / "p.zip", pack_members())).pack, Path.rename

    def fail_for_the_new_copy(path, to):
        if ".new-" in str(path):
            raise OSError(28, "No space left on device")
        return rename(path, to)

    monkeypatch.setattr(Path, "rename", fail_for_the_new_copy)
    with pytest.raises(LevelError, match="No space"):
        library.install(make_zip(tmp_path / "p.zip", pack_members(files=["c.toml"])))
    assert catalog.packs() == (old,)


def test_stars_outlive_a_newer_copy_and_a_removal_and_stay_with_their_pack(tmp_path):
    def stars(members):
        installed = library.install(make_zip(tmp_path / "p.zip", members))
        return installed.is_update, [Saves().record(entry.id).stars for entry in installed.pack.entries]

    first = library.install(make_folder(tmp_path / "first", pack_members())).pack
    Saves().keep_win(first.entries[1].id, State(), 2)
    assert stars(pack_members(files=["1-b.toml", "2-new.toml", "3-a.toml"])) == (True, [2, 0, 0])
    for other in pack_members("Yours"), pack_members("Mine!"), pack_members(more='author = "Ann"'):
        assert stars(other) == (False, [0, 0])
    library.remove(first)
    assert len(catalog.packs()) == 3
    assert stars(pack_members()) == (False, [0, 2])


def test_levels_of_one_name_have_their_own_ids(tmp_path):
    pack = library.install(make_zip(tmp_path / "p.zip", pack_members(files=["1-a.toml", "2-a.toml", "3-b.toml"]))).pack
    assert [entry.id for entry in pack.entries] == ["pack/mine/a", "pack/mine/2-a", "pack/mine/b"]
    assert catalog.find_level("pack/mine/b") == pack.folder / "3-b.toml"
    library.install(make_zip(tmp_path / "p.zip", pack_members(files=["1-a.toml", "a.toml"])))
    assert [entry.id for entry in catalog.pack_levels()] == ["pack/mine/1-a", "pack/mine/a"]


@pytest.mark.parametrize("add", [library.install, library.link])
def test_a_share_code_finds_a_level_in_a_pack_and_removal_spares_the_source(tmp_path, add):
    text = BANK_SHOT.replace("0.75", "0.625")
    code_id, folder = fingerprint(parse_level(text)), make_folder(tmp_path / "set", {"a.toml": text})
    add(folder)
    (pack,) = catalog.packs()
    assert find_shared_level(code_id, ()) == pack.entries[0].path
    library.remove(pack)
    assert (find_shared_level(code_id, ()), catalog.packs()) == (None, ())
    assert (folder / "a.toml").read_text() == text


def test_a_new_order_keeps_the_manifests_comments_and_line_ends(tmp_path):
    make_folder(tmp_path, pack_members())
    (tmp_path / "pack.toml").write_bytes(b'# Mine\r\nname = "Mine"  # short\r\n')
    pack = open_pack(tmp_path)
    authoring.set_levels(pack, pack.levels[::-1])
    assert open_pack(tmp_path).levels == pack.levels[::-1]
    assert pack.manifest.read_bytes() == b'# Mine\r\nname = "Mine"  # short\r\nlevels = ["2-b.toml", "1-a.toml"]\r\n'
