from xml.etree import ElementTree

import pytest

import game
from game.files.level.catalog import find_level
from game.files.svg import level_svg
from game.files.svg.beams import MOST_LINES
from game.puzzle.model.state import State
from tests.support.levels import BANK_SHOT

SVG = "{http://www.w3.org/2000/svg}"


def drawn(level, **play):
    result = game.trace(level, **play)
    return ElementTree.fromstring(level_svg(level, result.state, result.light))


def rays(root):
    return [path.get("d") for path in root.find(".//*[@id='rays']").iter(f"{SVG}path")]


def test_the_beam_is_drawn_where_it_goes_with_y_up():
    assert rays(drawn(game.parse_level(BANK_SHOT), solution=True))[0] == "M152 532L608 76"


def test_every_part_on_the_field_is_a_group_named_by_its_id():
    level = game.load_level(find_level("every-part"))
    named = {group.findtext(f"{SVG}title"): group.get("class") for group in drawn(level).iterfind(".//*[@class]")}
    assert named == {part.id: part.kind for part in level.parts if part not in level.pieces}


def test_a_levels_text_stays_text():
    level = game.parse_level("name = '</text><script>é & ]]>'\nbrief = \"a\\u0001b\\uffff\"")
    root = ElementTree.fromstring(level_svg(level, State(), None))
    assert [text.text for text in root.iter(f"{SVG}text")] == ["</text><script>é & ]]>", "a\ufffdb\ufffd"]


@pytest.mark.parametrize("scale", [1e-6, 1e6])
def test_white_light_is_one_white_line_at_any_scale(scale):
    root = drawn(game.parse_level(f"size = [{16 * scale}, {9 * scale}]\n[[laser]]\nat = [0, {scale}]\ncolor = 'white'"))
    assert rays(root) == ["M0 608L1216 608"]
    assert root.find(".//*[@id='rays']/*").get("stroke") == "#ffffff"


def test_dense_light_is_drawn_from_a_sample():
    root = drawn(game.parse_level("[[laser]]\nat = [8, 4]\nrays = 60000\nspread = 360"))
    assert len(rays(root)) == pytest.approx(MOST_LINES, rel=0.05)


def test_a_step_has_only_the_parts_that_are_there():
    level = game.load_level(find_level("airlock"))

    def named(*on):
        root = ElementTree.fromstring(level_svg(level, State(), None, on=frozenset(on)))
        return {group.findtext(f"{SVG}title") for group in root.iterfind(".//*[@class]")}

    assert {"key", "seen", "power"} < named()
    assert (named() - named("key", "power"), named("key", "power") - named()) == ({"outer-door"}, {"green"})


def test_a_laser_from_the_tray_is_drawn_where_it_is_placed():
    level, lasers = game.load_level(find_level("pegboard")), ".//*[@class='laser']"
    assert len(drawn(level).findall(lasers)) == 1
    assert drawn(level, solution=True).findall(lasers)[1].get("transform").startswith("translate(304 228)")
