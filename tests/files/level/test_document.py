import random
import tomllib

import pytest

from game import places
from game.app.editor.document.data import appended, put
from game.files.level.document import ChangedOutsideError, Document
from game.files.level.pack import level_files
from game.files.level.reader import parse_level
from game.files.problems import LevelError
from game.files.saves.drafts import DraftSlot, EditorDraft, abandoned_drafts

TEXT = """\
#:schema level.json
# About the whole file.

# The first laser.
[[laser]]
id = "a"
# where it stands
at = [2.50, 2]  # by the door
angle = 1e1
colour = "Red"
# power = 2

# --- scenery ---

# The roof.
[[wall]]
polygon = [
  [1.0, 2.00],  # left
  [3, 4_0],  # top
  [5, 6],  # right
]

[[fibre]]
line = [[1,1],[2,2]]
width = 0.30

# The floor.
[[wall]]
[wall.circle]
centre = [1, 1]
radius = 1.50

[solution]
aim = { a = 45.0 }  # it wins

# The end.
"""


def edited(*changes, text=TEXT):
    document = Document.parse(text)
    data = document.data
    for ref, value in changes:
        data = put(data, ref, value)
    result = document.edited(data)
    assert Document.parse(result.text).data == data
    return result.text


@pytest.mark.parametrize("path", level_files(places.LEVELS), ids=lambda path: path.stem)
def test_a_bundled_level_survives_open_and_save_and_an_edit_and_its_reverse(path, tmp_path):
    document = Document.read(path)
    document.save(tmp_path / "copy.toml", None)
    assert (tmp_path / "copy.toml").read_bytes() == path.read_bytes()
    changed = document.edited(appended(document.data, ("wall",), {"circle": {"radius": 1}})[0])
    assert changed.edited(document.data).text == document.text


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_mark_and_line_ends_survive_saving_and_editing(mark, newline, tmp_path):
    path, text = tmp_path / "é.toml", mark + TEXT.replace("\n", newline)
    path.write_bytes(text.encode())
    document = Document.read(path)
    document.save(path, text)
    assert path.read_bytes() == text.encode()
    document.edited(put(document.data, ("laser", 0, "angle"), 20)).save(path, text)
    assert path.read_bytes() == text.replace("1e1", "20").encode()


@pytest.mark.parametrize(
    ("ref", "value", "old", "new"),
    [
        (("laser", 0, "at"), [2.5, 3], "[2.50, 2]", "[2.50, 3]"),
        (("laser", 0, "color"), "blue", '"Red"', '"blue"'),
        (("wall", 0, "polygon", 1, 0), 7, "[3, 4_0]", "[7, 4_0]"),
        (("wall", 0, "polygon", 1), None, "  [3, 4_0],  # top\n", ""),
        (("wall", 1, "circle", "center", 0), 4, "centre = [1, 1]", "centre = [4, 1]"),
        (("fiber", 0, "bend"), 0.5, "0.30\n", "0.30\nbend = 0.5\n"),
        (("solution", "aim", "a"), 50, "45.0", "50"),
        (("laser", 0, "at"), None, "at = [2.50, 2]  # by the door\n", ""),
        (("name",), 'a "b" ## 100%\n', "# The first", 'name = "a \\"b\\" ## 100%\\n"\n\n# The first'),
    ],
)
def test_an_edit_changes_only_what_it_must(ref, value, old, new):
    assert edited((ref, value)) == TEXT.replace(old, new)


def test_a_deleted_part_takes_its_own_comment_and_no_other():
    start, stop = TEXT.index("# The roof."), TEXT.index("[[fibre]]")
    assert edited((("wall", 0), None)) == TEXT[:start] + TEXT[stop:]
    start, stop = TEXT.index("# The floor."), TEXT.index("[solution]")
    assert edited((("wall", 1), None)) == TEXT[:start] + TEXT[stop:]


def test_a_new_part_follows_the_spelling_of_its_kind():
    text = edited((("fiber", 1), {"line": [[0, 0], [1, 1]], "width": 1}))
    assert text.count("[[fibre]]") == 2


def test_a_new_kind_of_part_goes_before_the_solution():
    text = edited((("gem", 0), {"at": [1, 1]}))
    assert text == TEXT.replace("[solution]", "[[gem]]\nat = [1, 1]\n\n[solution]")


STYLES = [
    TEXT,
    "",
    "# Only a comment",
    'wall = [{ line = [[0, 0], [1, 1]] }, { circle.radius = 1 }]\nsolution.aim.a = 1\nmeta.colour = "x"',
    '[[wall]] # note\ncircle.radius = 1\n[solution.aim]\na = 1\n[[solution.place]]\npiece = "p"\nat = [1, 1]\n',
]


@pytest.mark.parametrize("text", STYLES, ids=range(len(STYLES)))
def test_random_edits_always_read_back(text):
    rng = random.Random(1)
    for _ in range(30):
        document = Document.parse(text)
        for _ in range(10):
            data = document.data
            walls = len(data.get("wall", ()))
            wall = ("wall", rng.randrange(walls + 1))
            ref, value = rng.choice(
                [
                    (wall, None),
                    (wall, {"circle": {"radius": rng.random()}}),
                    ((*wall, "circle", "center"), [1, rng.random()]),
                    ((*wall, "polygon"), [[rng.random(), n] for n in range(rng.randrange(9))]),
                    ((*wall, "turn"), rng.choice([True, 1, [0, 90], None])),
                    (("solution",), rng.choice([None, {"aim": {"a b": 1}}])),
                    (("solution", "place", 0), rng.choice([None, {"piece": "p", "at": [1, rng.random()]}])),
                    (("solution", "aim", "a"), rng.choice([None, 2])),
                    (("prediction",), rng.choice([None, {}, {"guide": 2}])),
                    (("name",), rng.choice([None, "[[wall]]\n# no"])),
                ]
            )
            document = document.edited(put(data, ref, value))
            assert Document.parse(document.text).data == document.data, document.text


def test_an_outside_change_is_not_overwritten(tmp_path):
    path = tmp_path / "level.toml"
    path.write_text("name = 'theirs'")
    with pytest.raises(ChangedOutsideError):
        Document.parse("name = 'mine'").save(path, "name = 'original'")
    assert tomllib.loads(path.read_text()) == {"name": "theirs"}


@pytest.mark.parametrize("text", ["name = ", "[laser]\nat = [1, 1]", "format = 99", "wall = [1]"])
def test_what_cannot_be_edited_is_refused_with_its_cause(text):
    with pytest.raises(LevelError, match=r"level\.toml:1"):
        Document.parse(text)


def test_a_valid_level_that_could_not_be_written_back_is_refused_before_any_work_is_done():
    with pytest.raises(LevelError, match="cannot be edited"):
        Document.parse(f"[meta]\nseed = {2**70}")


def test_a_draft_belongs_to_its_editor_until_that_ends(tmp_path, monkeypatch):
    monkeypatch.setenv("BEAMWRIGHT_HOME", str(tmp_path))
    slot, draft = DraftSlot(), EditorDraft(path=None, saved="", text="name = 'é'\r\n")
    slot.keep(draft)
    (tmp_path / "drafts" / "damaged.json").write_text("{")
    assert not list(abandoned_drafts())
    slot.release()
    assert [found for _, found in abandoned_drafts()] == [draft]
    assert (tmp_path / "drafts" / "damaged.json").exists()


def test_a_table_in_braces_may_span_lines_and_keeps_them_when_edited():
    text = "[[wall]]\ncircle = {\n  center = [5, 5], # middle\n  radius = 1,\n}\n"
    assert parse_level(text) == parse_level("[[wall]]\ncircle = { center = [5, 5], radius = 1 }\n")
    edited = Document.parse(text).edited({"wall": [{"circle": {"center": [5, 5], "radius": 2}}]})
    assert edited.text == text.replace("radius = 1", "radius = 2")
