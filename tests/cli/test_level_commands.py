import json
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
import typer

import game
from game.cli import app
from game.cli.output import print_table
from game.files.level.writer import level_text
from game.files.saves.progress import Saves
from game.files.saves.share_codes import encode
from game.puzzle.model.state import State
from tests.support.command import beamwright
from tests.support.levels import BANK_SHOT, PANES
from tests.support.scenes import EVERY_OBJECT
from tests.support.solver.machines import relay


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("good.toml").write_text(BANK_SHOT)
    return tmp_path


def test_levels_lists_the_campaign_in_order():
    first = json.loads(beamwright("levels", "--json").out)[0]
    assert first.keys() == {"id", "chapter", "name", "path", "stars", "challenge"}
    assert game.load_level(first["path"]).name == first["name"]
    assert first["id"] in beamwright("levels").out


def test_levels_shows_the_players_stars_and_the_challenges(tmp_path, monkeypatch):
    monkeypatch.setenv("BEAMWRIGHT_HOME", str(tmp_path))
    Path("levels").mkdir()
    Path("levels/hard.toml").write_text(f"challenge = true\n{BANK_SHOT}")
    Saves().keep_win("user/hard", State(), 2)
    first, *_, last = json.loads(beamwright("levels", "--all", "--json").out)
    assert [(each["stars"], each["challenge"]) for each in (first, last)] == [(0, False), (2, True)]
    assert re.search(r"user/hard .* \*\* +yes\n", beamwright("levels", "--all").out)


@pytest.mark.parametrize(("depth_from", "word", "code"), [(1, "FAILED", 1), (2, "noted", 0)])
def test_a_manifest_says_from_which_level_depth_is_required(depth_from, word, code):
    Path("pack.toml").write_text(f'name = "Pack"\ndepth_from = {depth_from}')
    Path("good.toml").write_text(level_text(relay()))
    run = beamwright("check", "--quality", "--effort", "0.05", "good.toml")
    assert re.search(f"{word} +not greedy", run.out) and re.search("noted +shared", run.out)
    assert run.code == code


def test_trace_prints_json():
    report = json.loads(beamwright("trace", "good.toml", "--aim", "laser=45", "--json").out)
    assert (report["solved"], report["targets"], report["energy"]["absorbed"]) == (True, {"goal": 0.75}, 0.25)
    first, second = report["segments"]
    assert (first["from"], first["to"], first["wavelength"]) == ([2, 2], pytest.approx([8, 8]), 650)
    assert (second["power"], second["ended"], second["parent"]) == (0.75, "target", 0)


def test_trace_prints_a_table_in_which_text_stays_text():
    Path("odd.toml").write_text(BANK_SHOT.replace("goal", "[/bold]:smile:"))
    out = beamwright("trace", "odd.toml", "--solution").out
    assert "Bank shot: solved" in out
    assert re.search(r"1 +2, 2 +8, 8 +1 +650 +8.4853 +goes on from mirror1", out)
    assert "reaches [/bold]:smile:" in out


def test_trace_says_when_a_limit_cut_the_light():
    Path("short.toml").write_text("max_bounces = 0\n" + BANK_SHOT)
    assert "cut at `max_bounces`" in beamwright("trace", "short.toml", "--solution").out
    assert json.loads(beamwright("trace", "short.toml", "--solution", "--json").out)["cut_by"] == ["bounce_limit"]


def test_trace_places_pieces():
    Path("rod.toml").write_text(BANK_SHOT + "[[mirror]]\nid = 'rod'\ntray = 1\nline = [[-1, 0], [1, 0]]")
    assert "goes on from rod" in beamwright("trace", "rod.toml", "--place", "rod=5,2,45").out


def test_a_dark_scene_traces():
    Path("dark.toml").write_text("")
    assert json.loads(beamwright("trace", "dark.toml", "--json").out)["segments"] == []
    assert "no target" in beamwright("trace", "dark.toml").out


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("trace god.toml", "did you mean `good.toml`"),
        ("trace good.toml --aim 45", "laser=42.5"),
        ("trace good.toml --aim laser=4,5", "laser=42.5"),
        ("trace good.toml --aim laser=nan", "finite"),
        ("trace good.toml --aim lazer=4", "did you mean 'laser'"),
        ("check missing.toml", "no such level"),
        ("new good.toml", "already exists"),
        ("import good.toml -o out.toml", "not valid JSON"),
        ("schema -o no/such/folder.json", "folder.json"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(command, words):
    run = beamwright(*command.split())
    assert (run.code, run.out) == (2, "")
    assert words in run.err


def test_check_goes_through_a_folder_and_fails_on_any_level():
    assert beamwright("check", ".").code == 0
    Path("broken.toml").write_text(BANK_SHOT.replace("0.75", "0,75"))
    Path("loses.toml").write_text(BANK_SHOT.replace("= 45", "= 10"))
    Path("cheats.toml").write_text(BANK_SHOT.replace("angle = 0.0", "turn = false"))
    run = beamwright("check", ".")
    assert run.code == 1
    for line in ("broken.toml:12: a decimal comma", "cheats.toml:21: the solution is not a", "loses.toml:21: the"):
        assert f"\n{line}" in f"\n{run.out}"
    assert "1 of 4 levels passed" in run.out


def test_the_starter_passes_and_loads_with_all_its_suggestions():
    assert beamwright("new", "pack/bob's level").code == 0
    assert beamwright("check", "pack").code == 0
    text = Path("pack/bob's level.toml").read_text(encoding="utf-8")
    level = game.parse_level(re.sub(r"(?m)^# (?=\[\[|\w+ = )", "", text))
    assert (level.name, len(level.parts)) == ("Bob's level", 8)


def test_import_writes_a_level_and_never_over_its_scene():
    Path("scene.json").write_text(json.dumps(EVERY_OBJECT))
    assert beamwright("import", "scene.json", "-o", "scene.json").code == 2
    assert "Wrote scene.toml" in beamwright("import", "scene.json", "-o", "scene.toml").out
    assert beamwright("check", "scene.toml").code == 0


def test_render_writes_svg():
    assert beamwright("render", "good.toml", "-o", "a.SVG", "--solution", "--size", "640x400").code == 0
    root = ElementTree.parse("a.SVG").getroot()
    assert (root.get("width"), root.findtext("{*}text")) == ("640", "Bank shot")


def test_only_tracing_loads_the_compiler_and_nothing_headless_loads_a_window(folder):
    script = """
import sys, game, game.cli
level = game.load_level(sys.argv[1])
assert not {"numba", "shapely"} & sys.modules.keys()
assert all(getattr(game, name) for name in game.__all__) and game.trace(level, solution=True).solved
assert not {"pygame", "OpenGL"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script, folder / "good.toml"], check=True, cwd=Path(game.__file__).parents[1])


def test_only_play_and_edit_import_the_window(folder):
    script = """
import sys
from game.cli import app, output
output.prepare_streams()
for command in sys.argv[1:]:
    try:
        app(command.split(), standalone_mode=False)
    except Exception:
        assert "missing" in command, command
    assert not {"game.app", "pygame", "imgui_bundle", "OpenGL"} & sys.modules.keys(), command
"""
    Path("scene.json").write_text(json.dumps(EVERY_OBJECT))
    code = encode("bank-shot", State())
    commands = [
        *("--help", "--version", "play --help", "play missing", "edit missing", "levels", f"verify {code}"),
        *(f"{name} {folder}/good.toml" for name in ("trace", "check", "solve --plot", f"render -o {folder}/a.svg")),
        *("schema", f"new {folder}/new", "generate --seed 1 --difficulty 1"),
        f"import {folder}/scene.json -o {folder}/scene.toml",
    ]
    subprocess.run([sys.executable, "-c", script, *commands], check=True, cwd=Path(game.__file__).parents[1])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such name")
def test_a_file_name_cannot_steer_the_terminal():
    name = "a\x1b[2Jb\a.toml"
    runs = [beamwright("new", name), beamwright("new", name), beamwright("check", name)]
    Path(name).write_text("par = -1")
    runs += beamwright("check", name), beamwright("trace", name), beamwright("trace", name + "x")
    assert [run.code for run in runs] == [0, 2, 0, 1, 2, 2]
    assert all("a\ufffd[2Jb\ufffd.toml" in run.out + run.err and "\x1b" not in run.out + run.err for run in runs)


@pytest.mark.parametrize("command", ["", *typer.main.get_command(app).commands])
def test_help_shows_no_value_after_a_flag(command):
    out = beamwright(*command.split(), "--help").out
    assert "--help" in out and "bool" not in out.lower()
    assert not re.search(r"<[^=].*>", out), "a Python type is shown in place of a metavar"


def test_a_table_lines_up_wide_letters_and_numbers(capsys):
    print_table(["Id", "Power"], [["光纤", "1"], ["a", "0.25"]], numeric=("Power",))
    assert capsys.readouterr().out.splitlines() == ["Id     Power", "─" * 12, "光纤       1", "a       0.25"]


def test_warnings_have_lines_and_change_no_exit_code():
    Path("good.toml").write_text(BANK_SHOT + "[[gem]]\nat = [40, 1]")
    run = beamwright("check", "good.toml")
    assert run.code == 0
    assert run.out.startswith("good.toml:24: warning: this gem is outside the field")
    assert run.out.endswith("good.toml: ok, and its solution wins (1 warning)\n")


def test_trace_and_check_say_how_much_light_is_cut_and_which_key_to_change():
    Path("panes.toml").write_text(PANES)
    as_json = beamwright("trace", "panes.toml", "--json")
    share = f"{100 * json.loads(as_json.out)['energy']['cut']:.2g}% of the light is cut"
    for said in as_json.err, beamwright("trace", "panes.toml").out, beamwright("check", "panes.toml").out:
        assert share in said and "lower `min_power` from 0.0001" in said


def test_a_solution_that_loses_to_a_limit_is_told_why():
    Path("short.toml").write_text("max_bounces = 0\n" + BANK_SHOT)
    run = beamwright("check", "short.toml")
    assert run.code == 1
    assert "short.toml:1: warning: in the solution, 100% of the light is cut at `max_bounces`, perhaps" in run.out
