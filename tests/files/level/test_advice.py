"""Advice is right when it is followed."""

import random
import re
import zipfile

import pytest

import game
from game import places
from game.files.level.pack import level_files
from game.optics.materials import MATERIALS
from game.puzzle.model.level import PART_TYPES
from tests.files.level.test_problems import MISTAKES
from tests.support.levels import problems_in

LINE = re.compile(r"`([\w-]+ = [^`]+)`")
LASER = "[[laser]]\nat = [1, 1]\n"
RETYPED = {
    "[[wall]]\ncircle = {center = [3,4], radius = .5}": "circle = {center = [3,4], radius = 0.5}",
    "[[wall]]\nline = [[1,2],[3,4.]]": "line = [[1,2],[3,4.0]]",
    "[[wall]]\nline = [[1,2]; [3,4]]": "line = [[1,2], [3,4]]",
    "[[wall]]\nline = [(1,2), (3,4)]": "line = [[1,2], [3,4]]",
    "[[target]]\nat = [2; 3,5]": "at = [2, 3.5]",
    "[[target]]\nat = 2,5": "at = [2, 5]",
    "target = [{ at = [3,4], needs = 1e-05, radius = 1° }]": "target = [{ at = [3,4], needs = 1e-05, radius = 1 }]",
    'wall = [{ path = "M.5,1 L 2 3", hollow = True }]': 'wall = [{ path = "M.5,1 L 2 3", hollow = true }]',
    "fresnel = False # (or 0,5 .5 45°)": "fresnel = false # (or 0,5 .5 45°)",
    'name = "Bank shot”': 'name = "Bank shot"',
    'fresnel = "False"': "fresnel = false",
    "brief = Turn it 45° (or 1 2), by .5": 'brief = "Turn it 45° (or 1 2), by .5"',
    "laser = [{ color = red, at = [1,2] }]": 'laser = [{ color = "red", at = [1,2] }]',
    "[[target]]\nat = [1, 2,025]": "at = [1, 2.025]",
    "[[target]]\nat = [2,025, 1]": "at = [2.025, 1]",
    "[[target]]\nat = [2,05]": "at = [2,5]",
    "name = 12": 'name = "12"',
}
OTHERS = [
    LASER + "color = 5",
    LASER + "aim = nan",
    LASER + "turn = '45'",
    "[[target]]\nat = '3'",
    "[[target]]\nat = [1, 1]\nband = [700.1234567, 700.1234561]",
    "[[filter]]\nline = [[1, 1], [1, 2]]",
    "[[mirror]]\nline = [[1, 1], [1, 2]]\ninvert = true",
    "[[wall]]\nid = 'wall'\ncircle = { radius = 1 }\n[[wall]]\ncircle = { radius = 1 }\ntray = 1",
    *(f"[[wall]]\n{key} = 1" for key in ("line", "polygon", "rectangle", "regular", "circle", "ellipse", "lens")),
    "[[wall]]\ngasket = 1",
    "[[wall]]\ncircle = { radius = 1 }\ncopies = 3",
    "[[fiber]]\nline = [[4, 2], [12, 2], [12, 7]]\nwidth = 0.4\nbend = 30",
]


def followed(text, problem, line):
    """The text with a suggested line added below the faulty one, or in its place."""
    lines = text.split("\n")
    is_added = problem.suggestion.startswith("add") or " needs `" in problem.cause
    if table := re.search(r"to th\w+ (\[\[\w+\]\])", problem.suggestion):
        return text.replace(table[1], f"{table[1]}\n{line}").replace("[{ at", f"[{{ {line}, at")
    lines[problem.line - 1] = f"{problem.text}\n{line}" if is_added else line
    return "\n".join(lines)


@pytest.mark.parametrize("text", RETYPED)
def test_a_slip_is_mended_and_nothing_else(text):
    (problem,) = problems_in(text)
    assert LINE.findall(problem.suggestion) == [RETYPED[text]]
    assert ";" not in problem.cause or "; 3,5" in text


def test_every_suggested_line_loads():
    tried = 0
    # That one has a second mistake behind the first.
    single = (text for words, text in MISTAKES.items() if words != "`size` has too few")
    for text in (*single, *RETYPED, *OTHERS):
        (problem,) = problems_in(text)
        lines = LINE.findall(problem.suggestion)
        assert lines or text not in OTHERS
        for line in lines:
            game.parse_level(followed(text, problem, line))
            tried += 1
    assert tried > 50


def test_following_the_advice_on_a_slip_restores_a_bundled_level():
    slips = {r"\b0\.(?=\d)": ".", r"(?<=\d), (?=\d)": " ", r"\[([\d.]+, [\d.]+)\]": r"(\1)", r'"([^"\n]*)"': r"“\1”"}
    chance, restored = random.Random(1), 0
    for path in level_files(places.LEVELS):
        text = path.read_text(encoding="utf-8")
        pattern, typed = chance.choice([*slips.items()])
        lines = text.split("\n")
        # A slip in a comment or in quoted text is no error.
        rows = [n for n, line in enumerate(lines) if re.search(pattern, line) and "#" not in line]
        if rows := [n for n in rows if '"' in pattern or '"' not in lines[n]]:
            row = chance.choice(rows)
            right, lines[row] = lines[row], re.sub(pattern, typed, lines[row], count=1)
            (problem,) = problems_in("\n".join(lines))
            assert (problem.line, problem.suggestion) == (row + 1, f"write `{right.strip()}`")
            restored += 1
    assert restored > 50


def test_each_line_of_a_list_gets_its_own_advice():
    problems = problems_in("[[wall]]\nline = [\n[.5,1],\n[2,2],\n[3.,1],\n]")
    assert [(each.line, each.suggestion) for each in problems] == [(3, "write `[0.5,1],`"), (5, "write `[3.0,1],`")]


@pytest.mark.parametrize("text", ["par = '2.5'", "fresnel = '1'", "min_power = 'true'", "min_power = '1.2.3'"])
def test_quotes_are_not_blamed_for_a_value_that_is_wrong_without_them(text):
    assert "quotes" not in problems_in(text)[0].suggestion


def test_an_advised_bend_fits_the_whole_fibre():
    chance, advised = random.Random(1), 0
    for _ in range(150):
        points = [[3 * n + chance.uniform(0, 2.5), chance.uniform(0, 2)] for n in range(chance.randint(3, 6))]
        widths = [chance.uniform(0.1, 0.9) for _ in points]
        fibre = f"[[fiber]]\nline = {points}\nwidth = {widths}\n"
        (problem,) = problems_in(fibre + f"bend = {chance.choice([0.01, 1e5])}")
        for line in LINE.findall(problem.suggestion):
            game.parse_level(fibre + line)
            advised += 1
    assert advised > 100


@pytest.mark.parametrize("header", ["[[portal]]", "[[lazer]]", "[level]", "[[circle]]"])
def test_an_unknown_table_lists_the_tables(header):
    (problem,) = problems_in(header)
    assert "unknown table" in problem.cause
    assert all(f"[{name}]" in str(problem) for name in (*PART_TYPES, "solution", "prediction", "meta"))


@pytest.mark.parametrize("name", ["amber", "N-SF6"])
def test_an_unknown_material_lists_the_materials(name):
    (problem,) = problems_in(f"[[glass]]\ncircle = {{ radius = 1 }}\nmaterial = '{name}'")
    assert all(material in str(problem) for material in MATERIALS)


@pytest.mark.parametrize("given_as", [str, lambda path: path])
def test_a_folder_and_a_zip_are_called_what_they_are(tmp_path, given_as):
    with zipfile.ZipFile(tmp_path / "levels.toml", "w") as archive:
        archive.writestr("a.toml", "#" * 9_000_000)
    with pytest.raises(game.LevelError, match="is a zip archive"):
        game.load_level(given_as(tmp_path / "levels.toml"))
    with pytest.raises(game.LevelError, match="is a folder"):
        game.load_level(given_as(tmp_path))
