"""Each mistake is reported once, on its own line, with its cause."""

import pytest

import game
from tests.support.levels import BANK_SHOT, problems_in

# The line that is at fault ends in `#!`.
MISTAKES = {
    "did you mean `reflectance`": "[[mirror]]\nline = [[1, 1], [2, 2]]\nreflectence = 0.5 #!",
    "did you mean `polygon`": "[[glass]]\npolgon = [[1, 1], [2, 2], [1, 3]] #!",
    "did you mean `laser`": "[[lazer]] #!\nid = 'a'\n[solution]\naim = { a = 1 }",
    "did you mean `at`": "[[target]]\nposition = [1, 1] #!",
    "did you mean `radius`": "[[wall]]\n[wall.circle]\nradus = 1 #!",
    "did you mean `N-BK7`": "[[glass]]\ncircle = { radius = 1 }\nmaterial = 'bk7' #!",
    "it belongs under [[laser]]": "name = 'a'\ncolour = 'red' #!",
    "move it above": "[[target]]\nat = [1, 1]\nmax_bounces = 3 #!",
    "write its header as [[laser]]": "[laser] #!\nat = [1, 1]",
    "write its header as [solution]": "[[solution]] #!",
    "write `angle = 45`": "[[laser]]\nat = [1, 1]\naim = 45 #!",
    "write `wavelength = 500`": "[[laser]]\nat = [1, 1]\ncolour = 500 #!",
    "`rectangle = [[1, 1], [4, 2]]`": "[[wall]]\nrectangle = [1, 1, 4, 2] #!",
    "its keys are `center`": "[[wall]]\ncircle = { radius = 1, width = 2 } #!",
    'add `id = "red"` to the [[laser]]': "[[laser]]\nat = [1, 1]\n[solution]\naim = { red = 1 } #!",
    "one spelling": "[[laser]]\nat = [1, 1]\ncolour = 'red' #!\ncolor = 'red'",
    "[[target]] needs `at`": "[[target]]\nat = [1, 1]\n[[target]] #!",
    "finite number, not nan": "[[wall]]\nline = [\n[1, 1],\n[nan, 2], #!\n]",
    "must be at most 1": "[[mirror]]\nline = [[1, 1], [2, 2]]\nreflectance = 90 #!",
    "a whole number": "[[laser]]\nat = [1, 1]\nrays = 2.5 #!",
    "without quotes": "fresnel = 'true' #!",
    "newer": "\nformat = 2 #!\nanything = 1",
    "write `min_power = 0.5": "min_power = 0,5 #!",
    "write 2.5, not 2,5": "[[target]]\nat = [2,5, 3] #!",
    "write `at = [2.5, 3.5]": "[[target]]\nat = [2,5; 3,5] #!",
    "curly quotes": "name = “Bank shot” #!",
    'write `name = "Bob’s bank"': "name = “Bob’s bank” #!",
    "Markdown fence": "```toml #!\nname = 'a'",
    "plain hyphen": "[[laser]]\nat = [1, 1]\nangle = −45 #!",
    "no-break space": "par =\u00a03 #!",
    "takes no unit": "[[laser]]\nat = [1, 1]\nangle = 45° #!",
    "text goes in quotes": "[[laser]]\nat = [1, 1]\ncolor = red #!",
    "never closed": "[[wall]]\nline = [[1, 1], [2, 2] #!\n\n[[target]]\nat = [1, 1]",
    "given twice": "[[target]]\nat = [1, 1]\nat = [2, 2] #!",
    "has no shape": "[[wall]] #!",
    "one shape": "[[wall]]\nline = [[1, 1], [2, 2]]\ncircle = { radius = 1 } #!",
    "at least 3 points": "[[wall]]\npolygon = [[1, 1], [2, 2], [1, 1]] #!",
    "zero length": "[[wall]]\nline = [\n[1, 1],\n[2, 2],\n[2, 2], #!\n]",
    "no area": "[[wall]]\nrectangle = [[1, 1], [1, 2]] #!",
    "must be closed": "[[glass]]\npath = 'M 1 1 L 2 2 L 3 1' #!",
    "crosses itself at [2, 2]": "[[glass]]\npolygon = [[1, 1], [3, 3], [3, 1], [1, 3]] #!",
    "outline crosses itself": "[[zone]]\npath = 'M 1 1 Q 2 6 5 1 L 5 2 L 1 2 Z' #!",
    "lacks a number": "[[mirror]]\npath = 'M 1 1 A 2 2 3 3' #!",
    "copies overlap": "[[glass]]\ncircle = { radius = 1 }\ncopies = { count = 3, step = [1.9, 0] } #!",
    "too thin for its faces": "[[glass]]\nlens = { diameter = 2, radius = 1, thickness = 1 } #!",
    "tighter than its width at": "[[fibre]]\nline = [[0, 0], [3, 0], [3, 3]]\nwidth = 1\nbend = 0.4 #!",
    "tighter than its width from": "[[fibre]]\nline = [[0, 0], [3, 0], [3, 0.5], [0, 0.5]] #!\nwidth = 1",
    "does not fit": "[[fibre]]\nline = [[0, 0], [3, 0], [3, 3]]\nwidth = 1\nbend = 4 #!",
    "fibre crosses itself": "[[fibre]]\nline = [[0, 1], [3, 1], [3, 3], [1, 3], [1, 0]] #!\nwidth = 0.1",
    "2 widths for 3 points": "[[fibre]]\nline = [[0, 0], [3, 0], [3, 3]]\nwidth = [1, 1] #!",
    "`angle` and `aim`": "[[laser]]\nat = [1, 1]\nangle = 0\naim = [2, 2] #!",
    "its own position": "[[laser]]\nat = [1, 1]\naim = [1, 1] #!",
    "outside the field": "[[laser]]\nat = [17, 1] #!",
    "`size` has too few": "size = [20] #!\n[[laser]]\nat = [17, 1]",
    "focal length cannot be 0": "[[lens]]\nline = [[1, 1], [1, 2]]\nfocal = 0 #!",
    "`line` of two points": "[[lens]]\ncircle = { radius = 1 }\nfocal = 1 #!",
    "at 650 nm": "laser = [{ at = [1, 1] }]\n[[glass]]\ncircle = { radius = 1 }\ncauchy = [1.5, -1] #!",
    "runs backwards": "[[filter]]\nline = [[1, 1], [1, 2]]\nband = [600, 500] #!",
    "raise `below`": "[[target]]\nat = [1, 1]\nneeds = 0.5\nbelow = 0.2 #!",
    "through = true": "[[target]]\nat = [1, 1]\norder = 1 #!\n[[target]]\nat = [2, 2]\norder = 2",
    "is repeated": "laser = [{ id = 'a', at = [1, 1] }]\n[[target]]\nid = 'a' #!\nat = [1, 1]",
    "a piece needs its own `id`": "[[wall]]\ncircle = { radius = 1 }\ntray = 1 #!",
    "`laser1` needs its own `id`": "laser = [{ at = [1, 1] }]\n[solution]\naim = { laser1 = 4 } #!",
    "did you mean `left`": "laser = [{ id = 'left', at = [1, 1] }]\n[solution.aim]\nlefy = 4 #!",
    "the level has no piece": "[[solution.place]]\nat = [1, 1]\npiece = 'rod' #!",
}


@pytest.mark.parametrize("words", MISTAKES)
def test_one_mistake_is_one_problem(words):
    text = MISTAKES[words]
    (problem,) = problems_in(text)
    assert words in f"{problem.cause} {problem.suggestion}"
    assert problem.text.endswith("#!")
    assert text.split("\n")[problem.line - 1] == problem.text


def test_lines_are_right_in_and_after_a_huge_list():
    points = "".join(f"[{n}, 1],\n" for n in range(20_000))
    text = f"[[wall]]\nline = [\n{points}[1],\n]\n\n[[target]]\nat = [1, 1]\nneeds = -1"
    assert [problem.line for problem in problems_in(text)] == [2, 20_008]


def test_mistakes_of_syntax_type_and_meaning_are_reported_in_one_go():
    text = BANK_SHOT
    for right, wrong in {
        '"Bank shot"': "“Bank shot”",
        "[2.0, 2.0]": "[22, 2]",
        '"red"': '"rot"',
        "[12, 8]]": "[12, 8]",
        "0.75": "0,75",
        "[8.5, 5],": "[8.5, 0],",
        "at = [14, 2]": "at = [14, 2]\nneed = 1",
        "laser = 45": "lamp = 45",
    }.items():
        text = text.replace(right, wrong)
    assert [problem.line for problem in problems_in(text)] == [2, 6, 8, 11, 12, 15, 20, 23]


@pytest.mark.parametrize(
    "text",
    [
        "[[mirror]]\npolygon = [[1, 1], [3, 3], [3, 1], [1, 3]]",
        "[[glass]]\npolygon = [[0, 0], [4, 0], [4, 2], [2, 0], [0, 2]]",
        "[[glass]]\npath = 'M 0 0 A 2 2 0 0 1 4 0 L 3.8 0 A 1.9 1.9 0 0 0 0 0 Z'",
        "[[glass]]\npath = 'M 0 0 H 4 V 4 H 0 Z M 1 1 H 2 V 2 H 1 Z'",
        "[[glass]]\ncircle = { radius = 1 }\ncopies = { count = 3, step = [2, 0] }",
        "[[glass]]\npolygon = [[1e-6, 1e-6], [2e-6, 1e-6], [2e-6, 2e-6], [1.5e-6, 1.1e-6], [1e-6, 2e-6]]",
        "[[fibre]]\nline = [[0, 0], [1, 0], [1, 2], [0, 2]]\nwidth = 2\nbend = 1\ncladding = 1",
        f"[[wall]]\npath = 'M1,1{'l.1.2' * 100}'",
        "[[laser]]\nat = [16, 0]\nrays = 1e3",
    ],
)
def test_odd_but_legal_levels_load(text):
    assert len(game.parse_level(text).parts) == 1
