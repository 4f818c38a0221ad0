"""The manual's examples run as they are printed, and its reference leaves nothing out."""

import re
import runpy
import shlex
from pathlib import Path

import pytest
import typer

import game
from game.cli import app
from game.puzzle.model.annotations import Annotation
from game.puzzle.model.board import Board
from game.puzzle.model.components import Optic, SecondPose
from game.puzzle.model.level import PART_TYPES, Level, Prediction
from game.puzzle.model.parts import Part
from game.puzzle.model.shapes import Copies, Figure, Shaped
from game.puzzle.model.state import Placement, Solution
from tests.support.command import beamwright
from tests.support.levels import check_level

DOCS = Path(__file__).parents[1] / "docs"


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def run_session(text):
    """Each line that is shown must be among those printed, in order."""
    for command, shown in re.findall(r"^\$ beamwright (.*)\n([^$]*)", text, re.MULTILINE):
        run = beamwright(*shlex.split(command))
        printed = (line.rstrip() for line in run.out.splitlines())
        assert all(line in printed for line in shown.splitlines()), run.out
        assert run.code == (1 if re.match(r"\S+:\d+:", shown) else 0), run.err


def run_block(label, text, names):
    match label.split():
        case [_, ">", name]:
            Path(name).write_text(text, encoding="utf-8")
        case [_, ">>", name]:
            Path(name).write_text(Path(name).read_text(encoding="utf-8") + "\n" + text, encoding="utf-8")
        case ["diff", name]:
            old, new = (line[1:] for line in text.splitlines())
            Path(name).write_text(Path(name).read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
        case ["toml"]:
            Path("example.toml").write_text(text, encoding="utf-8")
            check_level(Path("example.toml"))
        case ["python"]:
            exec(text, names)
        case ["console"]:
            run_session(text)
        case other:
            assert other == ["sh"], "only a command that opens a window is not run"


@pytest.mark.parametrize(
    "name",
    [
        "tutorial",
        "level-format",
        "formulas",
        "command-line",
        "python",
        "experiments",
        "importing",
        "saves",
        "solver",
        "gates",
        "figures",
    ],
)
def test_examples(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks, names = re.findall(r"^```(.+)\n((?s:.*?))^```$", page(name), re.MULTILINE), {}
    assert blocks
    for label, text in blocks:
        run_block(label, text, names)


def test_the_pack_of_the_manual_passes_its_pytest_recipe(tmp_path, monkeypatch):
    test_examples("packs", tmp_path, monkeypatch)
    recipe = runpy.run_path("first-steps/test_levels.py")
    assert len(recipe["LEVELS"]) == 3
    for path in recipe["LEVELS"]:
        recipe["test_level"](path)


def test_the_readme_simulates_a_win_with_public_names(capsys):
    (example,) = re.findall(r"^```python\n((?s:.*?))^```$", page("../README"), re.MULTILINE)
    exec(example, {})
    assert capsys.readouterr().out.startswith("True ")
    assert set(re.findall(r"\bgame\.(\w+)", example)) <= set(game.__all__)


@pytest.mark.parametrize("path", [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda path: path.stem)
def test_links_lead_somewhere(path):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", path.read_text(encoding="utf-8")):
        target = path.parent / file if file else path
        assert target.exists(), file
        headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page():
    assert {path.name for path in DOCS.glob("*.md")} <= set(re.findall(r"\(docs/([\w-]+\.md)\)", page("../README")))


def section(heading):
    return re.search(rf"^#+ `?{re.escape(heading)}`?\n((?s:.*?))^##", page("level-format"), re.MULTILINE)[1]


def keys(*tables):
    return {key for table in tables for key in table.model_fields}


DRIVEN = {"when", "unless", "move"}
SHARED = Part, Optic, Shaped, Annotation
SECTIONS = {
    "The level": keys(Level, Part) - {*PART_TYPES, "prediction", "board", "solution"},
    "Shapes": keys(Shaped, Copies, *Figure.__subclasses__()),
    "Optics": keys(Optic) - keys(Part) - DRIVEN,
    "Driven parts": DRIVEN | keys(SecondPose),
    "Boards": keys(Board),
    "Annotations": keys(Annotation) - keys(Part),
    "[prediction]": keys(Prediction),
    "[solution]": keys(Solution, Placement),
} | {
    f"[[{kind}]]": keys(part) - DRIVEN - keys(*(shared for shared in SHARED if issubclass(part, shared)))
    for kind, part in PART_TYPES.items()
}


@pytest.mark.parametrize("heading", SECTIONS)
def test_the_format_reference_has_every_key_in_its_section(heading):
    assert SECTIONS[heading] - {"meta"} <= set(re.findall(r"`(\w+)[` ]", section(heading)))


def test_every_command_and_public_name_is_in_the_manual():
    assert set(typer.main.get_command(app).commands) <= set(re.findall(r"\| `(\w+)", page("command-line")))
    assert {*game.__all__, *game.Ended.__members__} <= set(re.findall(r"`(\w+)", page("python")))
