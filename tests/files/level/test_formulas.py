import math

import pytest

from game import Level, LevelError, parse_level, trace
from game.files.level.reader import with_values
from game.files.level.writer import data_text, level_text
from game.files.saves.shared_level import fingerprint
from game.puzzle.model.formulas.slots import Slot
from tests.support.levels import problems_in

DISH = """\
[let]
focus = "12 - f"
f = { value = 3, range = [1, "2 * half"], step = 0.5 }
half = 3
tilt = 0

[[laser]]
at = [1, 4.5]
rays = "0.1 * 3 * 20"
width = "2 * half - 1"

[[mirror]]
curve = { x = "12 - t^2 / (4f)", y = "4.5 + t", t = ["-half", "half"] }
angle = "tilt"

[[target]]
id = "t"
at = ["focus", 4.5]
radius = 1e-9
"""


def numbers_as_formulas(value):
    if isinstance(value, dict):
        return {key: item if key == "meta" else numbers_as_formulas(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [numbers_as_formulas(item) for item in value]
    return f"{value!r} * one" if type(value) in (int, float) else value


def test_every_number_of_every_kind_can_be_a_formula():
    from game.files.level.catalog import examples
    from game.files.level.reader import load_level

    for level in (load_level(entry.path) for entry in examples()):
        if not level.let:
            data = numbers_as_formulas(level.model_dump(exclude_defaults=True)) | {"let": {"one": 1}}
            assert parse_level(data_text(data)).model_copy(update={"let": {}}) == level, level.name


def test_no_number_in_the_format_shares_its_place_with_free_text():
    slots, seen = [(Slot(models=[Level]), "level")], set()
    while slots:
        slot, name = slots.pop()
        assert slot.takes_formula or not slot.numbers, name
        slots += [(slot.items, name)] if slot.items else []
        slots += [(slot.under(key), key) for model in set(slot.models) - seen for key in model.model_fields]
        seen.update(slot.models)
    assert len(seen) > 20


@pytest.mark.parametrize("f", [1, 3, 4.75])
def test_a_parabola_brings_every_ray_to_its_focus(f):
    level = parse_level(DISH, let={"f": f})
    assert level.laser[0].rays == 6
    assert level.target[0].at == (12 - f, 4.5)
    assert trace(level).targets["t"] == pytest.approx(1)


def test_a_level_can_be_built_with_formulas():
    level = Level(let={"a": "pi"}, laser=[{"at": ("a", 1)}])
    assert level.laser[0].at == (math.pi, 1)
    with pytest.raises(ValueError, match="divides by zero"):
        Level(size=("1 / 0", 1))


def test_written_text_keeps_the_formulas_and_the_values_that_were_set():
    level = with_values(parse_level(DISH), {"f": 2, "half": 2.5})
    again = parse_level(text := level_text(level))
    assert again == level == parse_level(DISH, let={"f": 2, "half": 2.5})
    assert with_values(again, {"tilt": 5}) == with_values(level, {"tilt": 5}) != level, text


def test_a_copy_with_other_parts_is_written_with_its_own_numbers():
    level = parse_level(DISH)
    copy = level.model_copy(update={"mirror": (), "target": (level.target[0].model_copy(update={"at": (1, 2)}),)})
    assert parse_level(level_text(copy)) == copy


def test_a_share_code_names_the_formulas_and_the_values():
    assert fingerprint(parse_level(DISH)) == fingerprint(parse_level(DISH, let={"f": 3}))
    assert fingerprint(parse_level(DISH)) != fingerprint(parse_level(DISH, let={"f": 2}))
    assert fingerprint(parse_level(DISH)) == fingerprint(parse_level(level_text(parse_level(DISH))))


@pytest.mark.parametrize(("typed", "meant"), [("s", "s"), (" S", "s"), ("(s)", 30), ("s + 1", 31), ("a", 45)])
def test_a_word_wins_over_a_name(typed, meant):
    level = parse_level(f'let = {{ s = 30, a = 45 }}\nlaser = [{{ at = [1, 1], polarisation = "{typed}" }}]')
    assert level.laser[0].polarization == meant


def test_text_stays_text():
    level = parse_level('name = "1 + 1"\nlaser = [{ id = "2 * 3", at = [1, 1] }]\n[meta]\nangle = "1 / 0"')
    assert (level.name, level.laser[0].id, level.meta) == ("1 + 1", "2 * 3", {"angle": "1 / 0"})


def test_a_name_can_hold_a_variable_for_a_curve():
    text = 'let = { r = "2 + cos(t) / 4" }\nglass = [{ curve = { x = "r cos(t)", y = "r sin(t)", t = [0, "tau"] } }]'
    assert parse_level(text).glass[0].outline().edges[0, :2].tolist() == [2.25, 0]


@pytest.mark.parametrize("r", ["3 + cos(5t) / 2", "2 + abs(sin(3t))", "1.5 * (1 - cos(t))", "3 + sign(sin(4t)) / 2"])
def test_a_closed_curve_lets_no_light_out(r):
    curve = {"x": "r * cos(t)", "y": "r * sin(t)", "t": [0.1, "0.1 + tau"], "origin": [8, 4.5]}
    laser = {"at": [7, 4.4], "rays": 200, "spread": 360}
    level = Level(
        let={"r": r}, laser=[laser], mirror=[{"curve": curve | {"closed": True}, "hollow": True}], max_bounces=100
    )
    assert trace(level).energy["cut"] == pytest.approx(1)


def doubling(first, count):
    return f'[let]\na0 = "{first}"\n' + "".join(f'a{n + 1} = "a{n} + a{n}"\n' for n in range(count))


MISTAKES = {
    'the name `focl` is not known, at character 5 of "2 * focl" did you mean `focal`?': (
        '[let]\nfocal = 1\n[[lens]]\nline = [[0, 0], [1, 1]]\nfocal = "2 * focl" #!'
    ),
    "for `line`, it divides by zero, at character 2": '[[wall]]\nline = [\n[0, 0],\n["1/0", 1], #!\n]',
    "grows past the limit": 'par = "9^9^9^9" #!',
    "past the limit of 200 brackets": f'par = "{"(" * 4999}1{")" * 4999}" #!',
    "a → b → a": '[let]\na = "b" #!\nb = "a + 1"\nc = "b"\n[[laser]]\nat = ["c", 1]',
    "a → a": '[let]\na = "a + 1" #!',
    "`a997`, it grows past": doubling(1, 1100).replace('"a996 + a996"', '"a996 + a996" #!'),
    "10,000 terms": doubling("t", 100).replace('"a12 + a12"', '"a12 + a12" #!'),
    "limit of 2,000 names": doubling(0, 2000).replace("]", "] #!"),
    "300,000 characters": "[let]\n" + "".join(f'a{n} = "{n:<9990}"{" #!" * (n == 30)}\n' for n in range(40)),
    "limit of 1,000 curves": '[[wall]] #!\ncurve = { x = "t", y = 0, t = [0, 1] }\n' * 1001,
    "`r` depends on `t`": 'par = "r" #!\nlet = { r = "2t" }',
    "must be a whole number, not 2.5": 'par = "5 / 2" #!',
    "must be at most 1, not 2": 'min_power = "1 + 1" #!',
    "with a point": 'min_power = "0,5" #!',
    "did you mean `left`?": '[[laser]]\nat = [1, 1]\npolarization = "lefft" #!',
    "`my-name` cannot be a name": "[let]\nmy-name = 1 #!",
    "`pi` is a constant": "[let]\npi = 3 #!",
    "a formula in quotes or a slider": "[let]\na = [1, 2] #!",
    "finite number": "[let]\na = nan #!",
    "header as [let]": "[[let]] #!\na = 1",
    "did you mean `let`?": "[variables] #!\na = 1",
    "needs `range`": "[let]\na = { value = 1 } #!",
    "unknown key `min`": "[let]\na = { value = 1, min = 0 } #!",
    "from low to high": "[let]\na = { value = 1, range = [2, 0] } #!",
    "its range is 2 to 3": "[let]\na = { value = 1, range = [2, 3] } #!",
    "`closed = true`": '[[glass]]\ncurve = { x = "cos(t)", y = "sin(t)", t = [0, 6.28] } #!',
    "crosses itself": '[[glass]]\ncurve = { x = "cos(t)", y = "sin(2t + 1)", t = [0, "2pi"] } #!',
    "the name `x` is not known": '[[mirror]]\ncurve = { x = "t", y = "x^2", t = [0, 1] } #!',
    "must be a formula in quotes": '[[mirror]]\ncurve = { x = true, y = "t", t = [0, 1] } #!',
    "two ends of `t`": '[[mirror]]\ncurve = { x = 1, y = "t", t = [1, 1] } #!',
}


@pytest.mark.parametrize("words", MISTAKES)
def test_one_mistake_is_one_problem_on_its_line(words):
    (problem,) = problems_in(MISTAKES[words])
    assert words in f"{problem.cause} {problem.suggestion}"
    assert problem.text.endswith("#!")


def test_other_mistakes_are_reported_with_those_of_formulas():
    problems = problems_in('par = "1 +"\n[[wall]]\nline = [[0, 0], [0, 0]]\n[[laser]]\nat = [1, "b"]\npower = -1')
    assert [problem.line for problem in problems] == [1, 3, 5, 6]


@pytest.mark.parametrize(
    ("let", "words"),
    [({"F": 2}, "did you mean `f`"), ({"f": 7}, "1 to 6"), ({"f": "2"}, "finite"), ({3: 1}, "no name")],
)
def test_a_value_that_cannot_be_set_is_refused(let, words):
    with pytest.raises(LevelError, match=words):
        parse_level(DISH, let=let)
