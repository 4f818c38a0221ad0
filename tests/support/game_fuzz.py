"""Random input for every screen. It runs inside the game: see tests/app/test_random_input.py."""

import datetime
import json
import random
from collections import Counter
from concurrent.futures import wait

import pygame

from game.app.editor.document import file_sync
from game.app.editor.screen import EditorScreen
from game.app.menus.loading import LoadingScreen
from game.app.play.input.picking import draggables
from game.app.play.screen import PlayScreen
from game.app.ui import shortcuts
from game.files.level.catalog import campaign, examples, packs
from game.files.level.document import Document
from game.files.saves.progress import Saves
from game.places import user_home
from game.puzzle.model.state import State
from game.puzzle.rules.moves import solution_state
from game.solver.generator.series import BoardDaily
from tests.support import editor_fuzz

SHORTCUT_KEYS = {key for each in vars(shortcuts).values() if isinstance(each, shortcuts.Shortcut) for key in each.keys}
KEYS = [*sorted(SHORTCUT_KEYS - {pygame.K_F11}), *b"123456789", pygame.K_F2, pygame.K_F3, pygame.K_F4]
KEYS += [pygame.K_TAB, pygame.K_RETURN, pygame.K_SPACE, pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN] * 3
CTRL = pygame.KMOD_CTRL


def key(code, mod=0):
    scancode = pygame.KSCAN_1 + code - pygame.K_1 if pygame.K_1 <= code <= pygame.K_9 else 0
    keys = {"key": code, "mod": mod, "scancode": scancode}
    return [pygame.Event(pygame.KEYDOWN, **keys), pygame.Event(pygame.KEYUP, **keys)]


class Monkey:
    """Starts from a place, does what it likes from there, and after each gesture checks that all work is on disk."""

    def __init__(self, shell):
        file_sync._IS_INSTALLED = True  # So that a bundled level is saved as a copy.
        self.shell, self.rng = shell, random.Random()
        self.gestures, self.checks, self.stars = Counter(), Counter(), {}
        self.place = self.first = None
        set_stack = shell._set_stack
        shell._set_stack = lambda screens: screens and set_stack(screens)  # It may not quit.

    def visit(self, place, seed):
        """A few gestures, so that the answer comes soon under any load. It goes back to the place if it has strayed."""
        self.rng.seed(f"{place} {seed}")
        random.seed(seed)  # An endless run takes its seed from here.
        if place != self.place or self.first not in self.shell.screens[-2:]:
            self.go_to(place)
            self.place, self.first = place, self.shell.screen
        for _ in range(10):
            self.gestures[type(self.shell.screen).__name__] += 1
            for events in self._gesture():
                self._step(events)
            self._check()

    def go_to(self, place):
        """Such as `play bank-shot`, and then perhaps a key: `edit prism ctrl+p`."""
        shell, go, (verb, name, chord, *_) = self.shell, self.shell.navigator, [*place.split(), "", ""]
        entry = next((each for each in (*campaign(), *examples()) if each.id == name), None)
        shell.show()
        {
            "title": shell.show,
            "map": lambda: go.open_map(""),
            "pack": lambda: go.open_pack(packs()[0]),
            "calendar": go.open_calendar,
            "daily": lambda: go.play_generated(BoardDaily(datetime.date(2026, 1, 5))),
            "endless": go.open_endless,
            "settings": go.open_settings,
            "play": lambda: go.play_entry(entry),
            "win": lambda: go.play_entry(entry),
            "edit": lambda: shell.show(EditorScreen(shell, entry.path if entry else user_home() / name)),
        }[verb]()
        self._step([])
        if verb == "win":
            session = shell.screen.session
            session.history.jump(solution_state(session.level))
            for _ in range(12):
                self._step([], 0.25)
        if chord:
            self._step(key(pygame.key.key_code(chord.removeprefix("ctrl+")), CTRL * chord.startswith("ctrl+")))

    def _step(self, events, seconds=0.05):
        self.shell.step(events, seconds)
        while isinstance(screen := self.shell.screen, LoadingScreen):
            wait([screen.work, self.shell.preloader.loaded], timeout=1)
            self.shell.step([], seconds)

    def _gesture(self):
        """The events of each of a few frames."""
        shell, rng, chance = self.shell, self.rng, self.rng.random()
        if chance < 0.35:
            return [key(rng.choice(KEYS), rng.choice([0] * 6 + [pygame.KMOD_SHIFT, CTRL]))]
        if isinstance(shell.screen, EditorScreen):
            return editor_fuzz.gesture(shell, shell.screen, rng)
        if chance < 0.39:
            kinds = pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED, pygame.WINDOWLEAVE
            return [[pygame.Event(rng.choice(kinds))]]
        if chance < 0.44:
            return [[pygame.Event(pygame.MOUSEWHEEL, x=0, y=(notches := rng.choice([-2, 1])), precise_y=notches)]]
        if chance < 0.6 and shell.gui.typing:
            return [[pygame.Event(pygame.TEXTINPUT, text=rng.choice(editor_fuzz.TEXTS))], key(pygame.K_RETURN), []]
        start, button = self._place(), rng.choice([1] * 8 + [2, 3])
        end = self._place() if rng.random() < (0.6 if isinstance(shell.screen, PlayScreen) else 0.1) else start
        down = pygame.Event(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
        return [
            [pygame.Event(pygame.MOUSEMOTION, pos=start), down, pygame.Event(pygame.MOUSEMOTION, pos=end)],
            [pygame.Event(pygame.MOUSEBUTTONUP, pos=end, button=button)] * (rng.random() < 0.95),
        ]

    def _place(self):
        """In pixels, and mostly on something."""
        shell, rng = self.shell, self.rng
        controls = [each.box.at(rng.random(), 0.5) for each in shell.controls.shown.values() if each.is_live]
        kinds = [controls, controls, [shell.box.at(rng.random(), rng.random())]]
        if isinstance(shell.screen, PlayScreen):
            controller = shell.screen.controller
            camera, grips = controller.view.camera, draggables(controller.session)
            kinds += [
                [box.center for box in controller.layout.slots.values()],
                [spot for grip in grips for spot in (camera.to_pixel(grip.at), *grip.knobs(camera))],
                [camera.to_pixel(mark.at) for mark in controller.dials.marks],
                *([controller.layout.field.at(rng.random(), rng.random())] for _ in range(2)),
            ]
        x, y = rng.choice(rng.choice([kind for kind in kinds if kind]))
        return x * shell.density, y * shell.density

    def _check(self):
        self.shell._update(0)  # What the inspector changes as it draws is written by the next turn of the loop.
        for screen in self.shell.screens:
            if isinstance(screen, PlayScreen) and screen.play.source.key:
                self._check_save(screen)
            elif isinstance(screen, EditorScreen) and screen.workspace.file.is_dirty:
                self._check_draft(screen.workspace.session.document)

    def _check_save(self, screen):
        """As the next start of the game would read it."""
        saves, name, state = Saves(), screen.play.source.key, screen.session.history.state
        stars = saves.record(name).stars
        assert stars >= max(self.stars.get(name, 0), screen.play.best_stars), name
        self.stars[name] = stars
        if not screen.experiment.values.is_varied:
            saved = saves.position(name, screen.play.source.level)
            assert saved == state or (stars and saved == State()), (name, saved, state)
            self.checks["positions"] += saved != State()
        assert not saves.take_messages(), name

    def _check_draft(self, document):
        drafts = [json.loads(file.read_bytes())["text"] for file in (user_home() / "drafts").glob("*.json")]
        assert document.text in drafts, document.text
        assert Document.parse(document.text).data == document.data, document.text
        self.checks["drafts"] += 1


def monkey(shell):
    if not hasattr(shell, "monkey"):
        shell.monkey = Monkey(shell)
    return shell.monkey
