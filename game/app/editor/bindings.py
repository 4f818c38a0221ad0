"""Turns the window's events into the editor's actions."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import pygame

from game.app.editor import file_commands
from game.app.editor.canvas import commands
from game.app.editor.canvas.mouse import CanvasMouse
from game.app.ui.controls import ARROWS, COMMAND
from game.app.ui.imgui_backend import clipboard_text
from game.files.problems import LevelError
from game.puzzle.model.level import PART_TYPES

if TYPE_CHECKING:
    from game.app.editor.screen import EditorScreen

Action = Callable[[], object]

TOOL_KEYS = dict(
    zip(("laser", "target", "mirror", "wall", "glass", "fiber", "splitter", "filter", "lens"), "123456789", strict=True)
)
PALETTE = (*TOOL_KEYS, *(kind for kind in PART_TYPES if kind not in TOOL_KEYS))
"""Every kind of part, with those that a first level needs at the top."""


def handle_mouse(editor: "EditorScreen", event: pygame.Event) -> bool:
    """Returns whether the editor had a use for the event."""
    mouse, camera = editor.mouse, editor.view.camera
    mouse.is_snap_off = bool(event.mod & (pygame.KMOD_ALT | COMMAND))
    mouse.pixel = 1 / camera.scale
    mouse.move(camera.to_field(event.pos))
    document = editor.session.document
    is_used = _button(mouse, event)
    if editor.session.document is not document:
        editor.shell.sound.play("place")
    return is_used


def _button(mouse: CanvasMouse, event: pygame.Event) -> bool:
    if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
        mouse.press(adding=bool(event.mod & pygame.KMOD_SHIFT))
    elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
        mouse.release()
    else:
        return event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT and mouse.right_click()
    return True


def key(editor: "EditorScreen", event: pygame.Event) -> bool:
    """Returns whether the editor had a use for the key."""
    shift = bool(event.mod & pygame.KMOD_SHIFT)
    command = bool(event.mod & COMMAND)
    if editor.mouse.is_busy and (action := _while_drawing(editor, command).get(event.key)):
        action()
        return True
    repeating, once = _with_command(editor, shift) if command else _plain(editor, shift)
    action = repeating.get(event.key) or once.get(event.key)
    if action and (event.key in repeating or not event.repeat):
        editor.mouse.cancel()
        action()
    return action is not None


def _while_drawing(editor: "EditorScreen", command: bool) -> dict[int, Action]:
    mouse = editor.mouse
    if command:
        return {pygame.K_z: mouse.undo_click}
    return {
        pygame.K_ESCAPE: mouse.cancel,
        pygame.K_g: editor.toggle_grid,
        **dict.fromkeys((pygame.K_BACKSPACE, pygame.K_DELETE), mouse.undo_click),
        **dict.fromkeys((pygame.K_RETURN, pygame.K_KP_ENTER) if mouse.can_finish else (), mouse.finish),
    }


def _plain(editor: "EditorScreen", fine: bool) -> tuple[dict[int, Action], dict[int, Action]]:
    """The keys that repeat while held, and those that do not."""
    mouse, session = editor.mouse, editor.session
    repeating: dict[int, Action] = {
        **{arrow: partial(commands.nudge, mouse, right, -down, fine) for arrow, (right, down) in ARROWS.items()},
        pygame.K_q: partial(commands.turn, session, 1, fine),
        pygame.K_e: partial(commands.turn, session, -1, fine),
    }
    return repeating, {
        pygame.K_ESCAPE: editor.put_down,
        pygame.K_v: partial(mouse.set_tool, None),
        pygame.K_g: editor.toggle_grid,
        pygame.K_s: editor.toggle_study,
        pygame.K_TAB: partial(_select_next, editor, -1 if fine else 1),
        **dict.fromkeys((pygame.K_F5, pygame.K_p), editor.test_play),
        **dict.fromkeys((pygame.K_DELETE, pygame.K_BACKSPACE), partial(commands.delete, session)),
        **{ord(digit): partial(editor.take_tool, kind) for kind, digit in TOOL_KEYS.items()},
    }


def _with_command(editor: "EditorScreen", shift: bool) -> tuple[dict[int, Action], dict[int, Action]]:
    session = editor.session
    return {pygame.K_z: session.redo if shift else session.undo, pygame.K_y: session.redo}, {
        pygame.K_s: partial(file_commands.save_as if shift else file_commands.save, editor),
        pygame.K_o: partial(file_commands.choose, editor),
        pygame.K_n: partial(file_commands.open_level, editor, None),
        pygame.K_a: partial(commands.select_all, session),
        pygame.K_d: partial(commands.duplicate, editor.mouse),
        pygame.K_c: partial(_copy, editor, cut=False),
        pygame.K_x: partial(_copy, editor, cut=True),
        pygame.K_v: partial(_paste, editor),
    }


def _select_next(editor: "EditorScreen", way: int) -> None:
    session = editor.session
    if refs := list(session.preview.items):
        index = refs.index(session.selection[0]) + way if session.selection else min(way, 0)
        session.select([refs[index % len(refs)]])


def _copy(editor: "EditorScreen", cut: bool) -> None:
    if text := commands.copied(editor.session):
        try:
            pygame.scrap.put_text(text)
        except pygame.error as error:
            editor.shell.toast(f"The clipboard is out of reach: {error}", warning=True)
            return
        if cut:
            commands.delete(editor.session)


def _paste(editor: "EditorScreen") -> None:
    try:
        if not commands.paste(editor.mouse, clipboard_text()):
            editor.shell.toast("The clipboard holds no parts", warning=True)
    except LevelError as error:
        editor.shell.toast(f"The clipboard is not level text: {error.problems[0].cause}", warning=True)
