import pickle
from pathlib import Path

import pytest

import game
from game.files.level.catalog import campaign, examples
from game.files.level.writer import level_text
from tests.support.levels import BANK_SHOT, problems_in

FORMAT_1 = Path(__file__).parents[2] / "fixtures" / "level-format-1.toml"
swap = BANK_SHOT.replace


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + swap("\n", "\r\n").encode(),
        swap("\n", "\r").encode(),
        swap(".0", "").encode(),
        swap("format = 1", "format = 1.0").encode(),
        swap('color = "red"', "colour = ' Red'").encode(),
        swap("[7.5, 5]]", "[7.5, 5], [7.5, 0],\n]").encode(),
        swap(" = ", "\t=\t").rstrip().encode(),
    ],
)
def test_a_file_as_people_save_it_loads_like_a_clean_one(tmp_path, data):
    path = tmp_path / "mes niveaux é 光.TOML"
    path.write_bytes(data)
    assert game.load_level(path) == game.parse_level(BANK_SHOT)


def test_british_spelling_and_any_case_mean_the_same():
    text = """
        [[fibre]]
        line = [[0, 0], [1, 0]]
        width = 0.2
        cladding = "Mirror"
        [[polariser]]
        circle = { centre = [1, 1], radius = 1 }
        passes = "P"
        [[glass]]
        circle = { radius = 1 }
        material = "Fused Silica"
    """
    level = game.parse_level(text)
    assert (level.fiber[0].cladding, level.glass[0].material) == ("mirror", "fused-silica")
    assert (level.polarizer[0].circle.center, level.polarizer[0].passes) == ((1, 1), "p")


def test_ids_are_generated_by_place_and_never_collide():
    level = game.parse_level('target = [{ at = [1, 1] }, { at = [2, 2] }, { at = [3, 3], id = "target1" }]')
    assert [(t.id, t.has_own_id) for t in level.target] == [("target1_", False), ("target2", False), ("target1", True)]


def test_a_level_without_a_name_takes_its_files():
    assert game.parse_level("", "folder/Réflexion.toml").name == "Réflexion"


def test_format_1_keeps_its_meaning():
    result = game.trace(game.load_level(FORMAT_1))
    assert result.targets["blue"] == pytest.approx(2 * 8 / 24)
    assert result.targets["green"] == pytest.approx(2 * 5 / 24 / 4)
    assert result.energy["emitted"] == 4


@pytest.mark.parametrize("entry", [*campaign(), *examples()], ids=lambda entry: entry.id)
def test_every_bundled_level_loads_and_is_written_back_equal(entry):
    level = game.load_level(entry.path)
    assert level.name == entry.name
    assert game.parse_level(level_text(level)) == level


def test_the_writer_keeps_text_and_numbers_exactly():
    awkward = "\"a\" \\ '''\n\x7f\x00 é 🌈 # [x]"
    level = game.Level.model_validate(
        {
            "name": awkward,
            "laser": [{"id": awkward, "at": [0.1 + 0.2, 1e-17]}],
            "solution": {"aim": {awkward: 1 / 3}},
            "prediction": {},
            "meta": {awkward: {"list": [1, {"deep": True}]}},
        }
    )
    assert game.parse_level(level_text(level)) == level


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_another_encoding_is_named(tmp_path, encoding):
    (tmp_path / "a.toml").write_text(swap("Bank", "Bänk"), encoding=encoding)
    with pytest.raises(game.LevelError, match="not UTF-8"):
        game.load_level(tmp_path / "a.toml")


@pytest.mark.parametrize("name", ["missing.toml", "", "nul\0.toml"])
def test_a_file_that_cannot_be_read_is_a_level_error(tmp_path, name):
    with pytest.raises(game.LevelError, match="cannot be read"):
        game.load_level(tmp_path / name)


def test_an_error_shows_its_place_and_cannot_steer_a_terminal():
    error = game.LevelError(problems_in(swap("reflectance", '"reflectance\\u001b"')))
    assert str(pickle.loads(pickle.dumps(error))).splitlines() == [
        "level.toml:12: unknown key `reflectance\ufffd` in [[mirror]]",
        '    | "reflectance\\u001b" = 0.75',
        "    did you mean `reflectance`?",
    ]


@pytest.mark.parametrize("number", ["0", "-1", "1e40"])
def test_a_format_that_never_was_is_refused(number):
    with pytest.raises(game.LevelError, match="`format` must be"):
        game.parse_level(f"format = {number}")
