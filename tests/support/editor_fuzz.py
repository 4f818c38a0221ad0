"""Random input for the editor's screen. It runs inside the game: see tests/app/editor/test_editor_window.py."""

import random

import pygame

from game.app.editor.document import file_sync
from game.app.editor.screen import EditorScreen
from game.files.level.document import Document

KEYS = [*b"acdegnpqstvxyz12345690,.\t\r\b\x7f\x1b", pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN]
MODS = [0, 0, 0, 0, pygame.KMOD_SHIFT, pygame.KMOD_CTRL, pygame.KMOD_ALT]
TEXTS = ["0", "1", "-3", "2,5", "0.01", "40", "1e99", "1e11", "1e-9", "nan", "é", "%s##", '"']


def fuzz(shell, seed, steps, edits):
    """Goes on until there have been enough steps and enough edits. Returns how many texts the level went through."""
    file_sync._IS_INSTALLED = True  # So that a bundled level is saved as a copy.
    rng, editor, texts = random.Random(seed), shell.screen, set()
    assert isinstance(editor, EditorScreen)
    for step in range(10 * steps):
        if step >= steps and len(texts) > edits:
            break
        for events in gesture(shell, editor, rng):
            shell.step(events, 0.05)
        if shell.screen is not editor and rng.random() < 0.3:
            shell.pop()
        document = editor.workspace.session.document
        if document.text not in texts:
            texts.add(document.text)
            assert Document.parse(document.text).data == document.data, document.text
    return len(texts)


def gesture(shell, editor, rng):
    """The events of each of a few frames."""
    chance, modifiers = rng.random(), [pygame.Event(pygame.KEYUP, key=0, mod=rng.choice(MODS))]
    if chance < 0.2:
        key = {"key": rng.choice(KEYS), "mod": rng.choice(MODS), "scancode": 0}
        return [[pygame.Event(pygame.KEYDOWN, **key), pygame.Event(pygame.KEYUP, **key)]]
    if chance < 0.23:
        return [[pygame.Event(rng.choice([pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED, pygame.WINDOWLEAVE]))]]
    if chance < 0.26:
        return [[pygame.Event(pygame.MOUSEWHEEL, x=0, y=(notches := rng.choice([-2, 1])), precise_y=notches)]]
    start, button = place(shell, editor, rng), rng.choice([1] * 8 + [2, 3, 3, 7])
    on_field = editor.layout.bench.holds((start[0] / shell.density, start[1] / shell.density))
    end = place(shell, editor, rng) if on_field and rng.random() < 0.5 else start
    frames = [
        [*modifiers, pygame.Event(pygame.MOUSEMOTION, pos=start)],
        [pygame.Event(pygame.MOUSEBUTTONDOWN, pos=start, button=button), pygame.Event(pygame.MOUSEMOTION, pos=end)],
        [pygame.Event(pygame.MOUSEBUTTONUP, pos=end, button=button)] * (rng.random() < 0.95),
    ]
    return frames if on_field else [*frames, [pygame.Event(pygame.TEXTINPUT, text=rng.choice(TEXTS))]]


def place(shell, editor, rng):
    """In pixels, and mostly on something."""
    camera, bench = editor.view.camera, editor.layout.bench
    controls = [control for control in shell.controls.shown.values() if control.is_live]
    boxes = list(editor.inspector.boxes.values())
    below_box = [(box.center[0], box.bottom + rng.uniform(10, 90)) for box in boxes]
    kinds = [
        [camera.to_pixel(gizmo.at) for gizmo in editor.workspace.mouse.gizmos()],
        [camera.to_pixel(rng.choice(item.points)) for item in editor.workspace.session.items],
        [control.box.center for control in controls if control.name not in ("back", "new")],
        [box.center for box in boxes] + [(box.right + 7, box.top + 5) for box in boxes] + below_box,
        [bench.at(rng.random(), rng.random())],
        [editor.layout.side.at(rng.random(), rng.random())],
    ]
    x, y = rng.choice(rng.choice([kind for kind in kinds if kind]))
    if (back := shell.controls.shown.get("back")) and back.box.holds((x, y)):  # That would end the game.
        return place(shell, editor, rng)
    return x * shell.density, y * shell.density
