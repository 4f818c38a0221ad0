"""A long seeded stream of random input over every screen raises nothing, and loses no position, star or draft."""

import os

import pytest

from tests.support.packs import make_folder, make_zip, pack_members
from tests.support.window import Game, needs_window

pytestmark = [needs_window, pytest.mark.slow]

MONKEY = "__import__('tests.support.game_fuzz', fromlist=['']).monkey(shell)"
SEED = int(os.environ.get("FUZZ_SEED", "1"))
PLACES = {
    **dict.fromkeys(["title", "map", "pack", "calendar", "endless", "settings", "win bank-shot"], 30),
    **dict.fromkeys(["win periscope", "win needles-eye return"], 10),
    **dict.fromkeys(["play still-water", "play periscope", "play both-ways-up", "play trombones"], 70),
    **dict.fromkeys(["play doorbell", "play magnifier", "play race", "play prism s", "daily"], 70),
    **dict.fromkeys(["edit new.toml", "edit airlock", "edit magnifier"], 70),
    **dict.fromkeys(["edit prism ctrl+p", "edit levels/mine/1-a.toml ctrl+p", "edit prism ctrl+o"], 20),
    **dict.fromkeys(["edit pegboard f5", "edit prism f1", "play periscope f1", "play periscope escape"], 20),
}
"""How many gestures start from each."""
SIZES = (640, 360), (400, 600), (320, 240)
SCREENS = """TitleScreen MapScreen PackScreen CalendarScreen EndlessScreen SettingsScreen PlayScreen WinScreen
ChapterEndScreen PauseScreen StudyScreen ControlsCard EditorScreen AddToPackDialog PackDialog OpenDialog"""


def test_random_input_on_every_screen_raises_nothing_and_loses_nothing(tmp_path):
    make_folder(tmp_path / "levels" / "mine", pack_members())
    pack = make_zip(tmp_path / "theirs.zip", pack_members("Theirs"))
    # Mesa draws nothing, and a pack's zip is saved in the home folder.
    with Game(home=tmp_path, size=SIZES[0], env={"GALLIUM_NOOP": "1", "HOME": str(tmp_path)}) as game:
        game.post("DROPFILE", file=str(pack))
        game.wait("showing == 'PackScreen'")
        for number, (place, gestures) in enumerate(PLACES.items()):
            game.resize(*SIZES[number % len(SIZES)])
            for done in range(0, gestures, 10):
                game.ask(f"{MONKEY}.visit({place!r}, {1000 * SEED + done})")
        gestures, checks, stars = game.ask(f"[(m := {MONKEY}).gestures, m.checks, m.stars]")
        assert set(gestures) >= set(SCREENS.split())
        assert checks["positions"] > 100 and checks["drafts"] > 30 and any(stars.values())
        assert "Traceback" not in game.output

        game.ask(f"{MONKEY}.go_to('edit last.toml')")
        game.key("2", "space")
        text = game.wait("screen.workspace.file.is_dirty and screen.workspace.session.document.text")
        game.kill()
        game.start("edit", tmp_path / "last.toml")
        assert game.wait("screen.workspace.session.document.text") == text
        assert all(game.ask(f"shell.saves.record({name!r}).stars") >= stars[name] for name in stars)
