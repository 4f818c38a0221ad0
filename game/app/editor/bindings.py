"""Mouse and key bindings: which event runs which editor action. The keys of the tools are in `canvas/tools.py`."""

from collections.abc import Callable
from functools import partial

import pygame

from game.app.editor import file_commands
from game.app.editor.canvas import commands, keyboard
from game.app.editor.canvas.mouse import CanvasMouse
from game.app.editor.canvas.tools import SELECT_KEY, TOOL_KEYS
from game.app.editor.help import show_controls
from game.app.editor.packs.dialogs import show_pack_dialog
from game.app.editor.widgets.form import has_menu_open
from game.app.editor.workspace import Workspace
from game.app.platform.sound import Sound
from game.app.ui.controls import ARROWS, COMMAND
from game.app.ui.imgui_backend import clipboard_text
from game.files.problems import LevelError
from game.render.camera.camera import Camera

Action = Callable[[], object]


def handle_mouse(mouse: CanvasMouse, camera: Camera, sound: Sound, event: pygame.Event) -> bool:
    """Returns whether the event was used."""
    mouse.is_snap_off = bool(event.mod & (pygame.KMOD_ALT | COMMAND))
    mouse.pixel, mouse.is_keyed = 1 / camera.scale, False
    mouse.move(camera.to_field(event.pos))
    document, is_down = mouse.session.document, event.type == pygame.MOUSEBUTTONDOWN
    if is_down and event.button == pygame.BUTTON_LEFT:
        mouse.press(adding=bool(event.mod & pygame.KMOD_SHIFT))
    elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
        mouse.release()
    elif not (is_down and event.button == pygame.BUTTON_RIGHT and mouse.right_click()):
        return False
    if mouse.session.document is not document:
        sound.play("place")
    return True


def handle_key(workspace: Workspace, event: pygame.Event) -> bool:
    """Returns whether the key was used."""
    shift = bool(event.mod & pygame.KMOD_SHIFT)
    command = bool(event.mod & COMMAND)
    if workspace.mouse.is_busy and (action := _drawing_keys(workspace.mouse, command).get(event.key)):
        action()
        return True
    if workspace.mouse.tool and not command and (action := _tool_keys(workspace.mouse, shift).get(event.key)):
        if event.key in ARROWS or not event.repeat:
            action()
        return True
    repeating, once = _command_keys(workspace, shift) if command else _plain_keys(workspace, shift)
    action = repeating.get(event.key) or once.get(event.key)
    if action and (event.key in repeating or not event.repeat):
        workspace.mouse.cancel()
        action()
    return action is not None


def _drawing_keys(mouse: CanvasMouse, command: bool) -> dict[int, Action]:
    """The keys that act on a drag or drawing in progress."""
    if command:
        return {pygame.K_z: mouse.undo_click}
    return {
        pygame.K_ESCAPE: mouse.cancel,
        pygame.K_g: mouse.toggle_grid,
        **dict.fromkeys((pygame.K_BACKSPACE, pygame.K_DELETE), mouse.undo_click),
        **dict.fromkeys((pygame.K_RETURN, pygame.K_KP_ENTER) if mouse.can_finish else (), mouse.finish),
    }


def _tool_keys(mouse: CanvasMouse, shift: bool) -> dict[int, Action]:
    """With a tool in hand nothing is selected, so the keys that would act on a selection draw instead."""
    return {
        **{key: partial(keyboard.move_pointer, mouse, right, -down, shift) for key, (right, down) in ARROWS.items()},
        pygame.K_SPACE: partial(keyboard.click, mouse),
        pygame.K_TAB: partial(keyboard.next_kind, mouse, -1 if shift else 1),
        pygame.K_q: partial(keyboard.next_shape, mouse, -1),
        pygame.K_e: partial(keyboard.next_shape, mouse, 1),
    }


def _plain_keys(workspace: Workspace, fine: bool) -> tuple[dict[int, Action], dict[int, Action]]:
    """Keys with no Ctrl or Cmd: those that repeat while held, and those that do not."""
    mouse, session = workspace.mouse, workspace.session
    repeating: dict[int, Action] = {
        **{arrow: partial(commands.nudge, mouse, right, -down, fine) for arrow, (right, down) in ARROWS.items()},
        pygame.K_q: partial(commands.turn, session, 1, fine),
        pygame.K_e: partial(commands.turn, session, -1, fine),
    }
    return repeating, {
        pygame.K_ESCAPE: partial(_escape, workspace),
        ord(SELECT_KEY.lower()): partial(mouse.set_tool, None),
        pygame.K_g: mouse.toggle_grid,
        pygame.K_s: workspace.toggle_study,
        pygame.K_r: partial(commands.next_role, session),
        pygame.K_F1: partial(show_controls, workspace.shell),
        pygame.K_F2: workspace.start_typing,
        pygame.K_F3: partial(workspace.next_tab, -1 if fine else 1),
        pygame.K_F4: partial(session.show_solution, "solution" in session.data and not session.shows_solution),
        **({pygame.K_RETURN: partial(workspace.keep_win, *win)} if (win := workspace.pending_win) else {}),
        pygame.K_TAB: partial(commands.select_next, session, -1 if fine else 1),
        **dict.fromkeys((pygame.K_F5, pygame.K_p), workspace.test_play),
        **dict.fromkeys((pygame.K_DELETE, pygame.K_BACKSPACE), partial(commands.delete, session)),
        **{ord(key.lower()): partial(mouse.choose_kind, kind) for kind, key in TOOL_KEYS.items()},
    }


def _command_keys(workspace: Workspace, shift: bool) -> tuple[dict[int, Action], dict[int, Action]]:
    session = workspace.session
    return {pygame.K_z: session.redo if shift else session.undo, pygame.K_y: session.redo}, {
        pygame.K_s: partial(file_commands.save_as if shift else file_commands.save, workspace),
        pygame.K_o: partial(file_commands.show_open_dialog, workspace),
        pygame.K_p: partial(show_pack_dialog, workspace),
        pygame.K_n: partial(file_commands.open_level, workspace, None),
        pygame.K_w: partial(file_commands.leave, workspace),
        pygame.K_a: partial(commands.select_all, session),
        pygame.K_d: partial(commands.duplicate, workspace.mouse),
        pygame.K_c: partial(_copy, workspace, cut=False),
        pygame.K_x: partial(_copy, workspace, cut=True),
        pygame.K_v: partial(_paste, workspace),
    }


def _escape(workspace: Workspace) -> None:
    """Drop the tool and the selection or, with neither, leave study mode. After that, go back to the title, if any."""
    if workspace.mouse.tool or workspace.session.selection:
        workspace.mouse.set_tool(None)
        workspace.session.select(())
    elif workspace.is_studying:
        workspace.is_studying = False
    elif len(workspace.shell.screens) > 1 and not has_menu_open():
        file_commands.leave(workspace)


def _copy(workspace: Workspace, cut: bool) -> None:
    if text := commands.copied(workspace.session):
        try:
            pygame.scrap.put_text(text)
        except pygame.error as error:
            workspace.shell.toast(f"The clipboard is out of reach: {error}", warning=True)
            return
        if cut:
            commands.delete(workspace.session)


def _paste(workspace: Workspace) -> None:
    try:
        if not commands.paste(workspace.mouse, clipboard_text()):
            workspace.shell.toast("The clipboard holds no parts", warning=True)
    except LevelError as error:
        workspace.shell.toast(f"The clipboard is not level text: {error.problems[0].cause}", warning=True)
