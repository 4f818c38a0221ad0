from pathlib import Path

import pytest

import game
from game.files.saves.share_codes import decode
from game.files.saves.shared_level import fingerprint, is_fingerprint
from game.puzzle.model.fields import Tables
from game.puzzle.model.kinds.ray_optics import Mirror
from game.puzzle.model.level import Level

FIXTURES = Path(__file__).parents[2] / "fixtures"
LEVEL = """
[[laser]]
at = [2, 2]

[[mirror]]
circle = { center = [8, 0], radius = 1 }
"""


def of(text, name="level.toml"):
    return fingerprint(game.parse_level(text, name))


def test_a_released_code_still_names_its_level_file():
    level_id = decode((FIXTURES / "file-code-1.txt").read_text()).level_id
    assert is_fingerprint(level_id)
    assert level_id == fingerprint(game.load_level(FIXTURES / "level-format-1.toml"))


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff# A comment" + LEVEL.replace("\n", "\r\n"),
        "mirror = [{ circle = { radius = 1.0, centre = [8e0, -0.0] } }]\nlaser = [{ at = [2.0, 2] }]",
        "format = 1\nsize = [16, 9]\nmax_bounces = 1e3" + LEVEL + "reflectance = 1\nid = 'mirror1'",
        "name = 'N'\nbrief = 'B'\nhint = 'H'\nlesson = 'L'" + LEVEL + "[solution]\naim = {}\n[meta]\nby = 'me'",
    ],
)
def test_the_same_puzzle_has_the_same_fingerprint_however_it_is_written(text):
    assert of(text, "elsewhere/renamed.toml") == of(LEVEL)


def test_any_change_to_the_puzzle_changes_the_fingerprint():
    texts = [LEVEL, "par = 1" + LEVEL, "fresnel = false" + LEVEL, LEVEL + "id = 'm'", LEVEL + "[prediction]"]
    texts += [LEVEL.replace("mirror", "wall"), LEVEL.replace("= 1", "= 1.0000000000000002")]
    assert len(set(map(of, texts))) == len(texts)


def test_new_optional_keys_leave_the_fingerprint_as_it_is():
    class LaterMirror(Mirror):
        roughness: float = 0.5

    class LaterLevel(Level):
        gravity: float = 9.8
        mirror: Tables[LaterMirror] = ()

    data = {"laser": [{"at": [2, 2]}], "mirror": [{"circle": {"center": [8, 0], "radius": 1}}]}
    assert fingerprint(LaterLevel.model_validate(data)) == of(LEVEL)
