"""Draws the bars around the field: the heading, the tool buttons and the footer."""

import math

from game.app.play.context import PlayContext
from game.app.play.dialogs import open_study
from game.app.play.hud.board import board_advice, pencil_tip
from game.app.play.hud.dials import dial_advice
from game.app.play.hud.goals import draw_goals, goals_left, in_row_order
from game.app.play.input.board_controller import BoardController
from game.app.play.input.mouse import Turn
from game.app.play.input.picking import selected_draggable
from game.app.play.layout import PlayLayout
from game.app.play.session import HOLD_SECONDS
from game.app.play.tools.hud import tools_button
from game.app.study.pulse import PULSE_ICON, offers_pulse
from game.app.ui import icons, shortcuts, theme
from game.app.ui.box import Box
from game.app.ui.camera_controller import camera_buttons
from game.app.ui.painter import CENTER, LEFT, RIGHT, Painter
from game.app.ui.screen import Shell
from game.app.ui.widgets import Action
from game.puzzle.rules.verdict import spent

_HINT_TIPS = "Put the hint away", "Hint: the idea", "Hint: where", "Hint: show one move"
_QUARTER = f"{shortcuts.QUARTER_TURN} turns a quarter"
# Keyed by whether the selection slides, and whether it turns.
_MOUSE_ADVICE = {
    (False, True): ("Pull farther out for a finer angle", "Shift is finer still"),
    (True, True): ("Knobs and wheel turn it, Shift is finer", f"{_QUARTER}, right-click puts it back"),
    (True, False): ("It slides but does not turn", "Shift is finer, right-click puts it back"),
}
_ALL_KEYS = f"{shortcuts.HELP} lists all the keys"
_PUT_BACK = f"Shift is finer, {shortcuts.PUT_BACK} puts it back"
_TURNS = f"{shortcuts.TURN_LEFT} and {shortcuts.TURN_RIGHT} turn, {shortcuts.QUARTER_TURN} a quarter"
_KEYS_ADVICE = {
    (False, False): (f"{shortcuts.SELECT_NEXT} chooses, {shortcuts.TRAY_LABEL} take a piece", _ALL_KEYS),
    (False, True): (f"{shortcuts.MOVE} turn it, Shift is finer", f"{_QUARTER}, {_ALL_KEYS}"),
    (True, True): (f"{shortcuts.MOVE} move it, {_TURNS}", _PUT_BACK),
    (True, False): (f"{shortcuts.MOVE} move it, it does not turn", _PUT_BACK),
}
_BLOCKED_ADVICE = "Something solid is in the way", "Keep going to lift it over"
_FIRST_LINE = 26
_ACTION_WIDTH = 150
_TAG_WIDTH = 100


def draw_menu_button(shell: Shell, play: PlayContext, pause: Action) -> None:
    if play.source.on_win:
        shell.ui.icon_button(
            "menu", Box(10, 5, 44, 44), icons.BACK, shell.pop, shortcuts.END_TEST_PLAY.tip("Back to the editor")
        )
    else:
        shell.ui.icon_button("menu", Box(10, 5, 44, 44), icons.MENU, pause, shortcuts.PAUSE.tip("Pause"))


def draw_heading(shell: Shell, play: PlayContext) -> None:
    """It has no controls, since it stays in view under the win card."""
    paint, width, level = shell.paint, shell.size[0], play.session.level
    status = play.keeper.status if play.keeper else ""
    side = max(width - _draw_score(paint, play, width - 24), 320 if status else 270)
    point = pointer_coordinates(play)
    caption = paint.shortened(play.source.caption, theme.SMALL, side - 66 - 104 * bool(point)) + point
    caption += f"  ·  {status}" * bool(status)
    paint.text((58, _FIRST_LINE), caption, theme.SMALL, theme.FAINT, LEFT)
    name = paint.shortened(level.name, theme.NAME, width - 2 * side - 16 - _TAG_WIDTH * level.challenge)
    title = paint.text(((width - _TAG_WIDTH * level.challenge) / 2, _FIRST_LINE), name, theme.NAME, anchor=CENTER)
    if level.challenge:
        shell.ui.tag((title.right + 12, _FIRST_LINE + 1), "CHALLENGE")
    if play.hints.thinking and play.hints.step > 1:
        _draw_subtitle(shell, "Looking for a way on…", theme.MUTED)
    elif (hint := play.hints.line(play.session.history.state)) and play.since_win is None:
        _draw_subtitle(shell, hint, theme.ACCENT)
    else:
        _draw_subtitle(shell, level.brief, theme.MUTED.toward(theme.TEXT, 0.5))


def pointer_coordinates(play: PlayContext) -> str:
    """The pointer's field coordinates as TOML, shown to level authors."""
    source, pointer, camera = play.source, play.controller.pointer, play.controller.view.camera
    if not (source.path and source.is_users and pointer):
        return ""
    digits = max(0, -math.floor(math.log10(10 / camera.scale)))
    x, y = camera.to_field(pointer)
    return f"  ·  [{x:z.{digits}f}, {y:z.{digits}f}]"


def _draw_subtitle(shell: Shell, text: str, color: theme.Color) -> None:
    """Long text shrinks and then wraps before it is truncated."""
    paint, room = shell.paint, shell.size[0] - 110
    style = theme.BODY if paint.measure(text)[0] <= room else theme.SMALL
    with paint.faded(shell.ui.eased(("line", text), 1, start=0)):
        lines = paint.lines(paint.shortened(text, style, 3.8 * room), style, room)
        paint.centered((shell.size[0] / 2, 44), lines, style, color)


def draw_scrim(shell: Shell, layout: PlayLayout) -> None:
    """Darkens the top and bottom, so text stays readable when the bench extends under it."""
    (width, height), dark, clear = shell.size, theme.NIGHT.faded(0.85), theme.NIGHT.faded(0)
    top, bottom = layout.margins[1] - 10, layout.timeline.top
    shell.paint.fill(Box(0, 0, width, top), dark, 0)
    shell.paint.gradient(Box(0, top, width, 24), dark, clear)
    shell.paint.gradient(Box(0, bottom - 24, width, 24), clear, dark)
    shell.paint.fill(Box(0, bottom, width, height - bottom), dark, 0)


def _draw_score(paint: Painter, play: PlayContext, right: float) -> float:
    """The stars earned so far, and the pieces or shots used against par. Returns its left edge."""
    session, level = play.session, play.session.level
    if not level.target:
        return right
    for star in range(3):
        paint.star((right - 9 - 22 * (2 - star), _FIRST_LINE), 9, star < max(play.best_stars, session.stars))
    if not (level.prediction or level.pieces):
        return right - 66
    count = spent(level, session.state)
    text = f"{'Shots' if level.prediction else 'Pieces'} {count}" + f"  ·  par {level.par}" * (level.par is not None)
    over = level.par is not None and count > level.par
    return paint.text((right - 80, _FIRST_LINE), text, theme.SMALL, theme.WARNING if over else theme.MUTED, RIGHT).left


def draw_tools(shell: Shell, play: PlayContext, toggle_snap: Action) -> None:
    session, view = play.session, play.controller.view
    history, snap, hints = session.history, shell.settings.snap, play.hints
    moved = bool(history.state.aims or history.state.placed)
    hint_tip = shortcuts.HINT.tip(_HINT_TIPS[hints.next_step(history.state)])
    tools = [
        ("undo", icons.UNDO, session.undo if history.can_undo else None, shortcuts.UNDO.tip("Undo"), False),
        ("redo", icons.REDO, session.redo if history.can_redo else None, shortcuts.REDO.tip("Redo"), False),
        ("reset", icons.RESET, session.reset if moved else None, shortcuts.RESTART.tip("Start over"), False),
        ("snap", icons.MAGNET, toggle_snap, shortcuts.SNAP.tip(f"Snapping is {'on' if snap else 'off'}"), snap),
        ("hint", icons.HINT, play.ask_hint if session.level.target else None, hint_tip, hints.is_on),
        tools_button(play.tools),
        *camera_buttons(view),
    ]
    if not session.level.target:
        tools[4] = "study", icons.STUDY, lambda: open_study(shell, play), shortcuts.STUDY.tip("Study the light"), False
    if isinstance(board := play.controller, BoardController):
        tools[3] = "pencil", icons.PENCIL, board.toggle_pencil, pencil_tip(), board.has_pencil
        if play.marks.by_hole and not moved:
            tools[2] = "reset", icons.RESET, play.marks.erase, shortcuts.RESTART.tip("Erase the marks"), False
    top = play.controller.layout.middle - 4.6 * 46
    for index, (name, icon, action, tip, on) in enumerate(tools):
        box = Box(shell.size[0] - 55, top + 46 * index + 16 * (index > 2), 44, 44)
        shell.paint.fill(box, theme.NIGHT.faded(0.7))
        shell.ui.icon_button(name, box, icon, action and play.controller.cancelling_drag(action), tip, on)


def draw_footer(shell: Shell, play: PlayContext, show_win: Action) -> None:
    """All but the goals."""
    session, footer = play.session, play.controller.layout.footer
    corner = footer._replace(left=footer.right - _ACTION_WIDTH, width=_ACTION_WIDTH)
    if session.level.prediction and not (session.stars and session.verdict.solved):
        fire = play.controller.cancelling_drag(session.fire) if session.guiding else None
        shell.ui.button("fire", corner, "Fire", fire, icon=icons.PLAY, look="primary", tip=shortcuts.FIRE.label)
    elif session.stars:
        shell.ui.button(
            "result", corner, "Continue", show_win, icon=icons.CHECK, look="primary", tip=shortcuts.CONTINUE.label
        )
    if offers_pulse(session.level):
        box = corner.moved(-(_ACTION_WIDTH + 10) * _has_action(play), 0)
        send = None if session.concealed else play.tools.send_pulse
        shell.ui.button("pulse", box, "Pulse", send, icon=PULSE_ICON, tip=shortcuts.PULSE.label)
    room = _goals_room(play)
    if session.level.target:
        left = goals_left(shell, in_row_order(session.level, session.goals), room)
        _draw_advice(shell, play, footer._replace(width=left - footer.left - 30))
    else:
        shell.paint.text(room.center, "A scene to play with: it has no target.", theme.BODY, theme.FAINT, CENTER)
    if session.held_for:
        bar = Box.around((footer.center[0], footer.bottom + 2), 240 * session.held_for / HOLD_SECONDS, 2)
        shell.paint.fill(bar, theme.GOLD, 1)


def draw_goal_row(shell: Shell, play: PlayContext) -> None:
    if play.session.level.target:
        goals = play.session.goals
        shell.ui.layer(
            "goals", goals, lambda: draw_goals(shell, in_row_order(play.session.level, goals), _goals_room(play))
        )


def _has_action(play: PlayContext) -> bool:
    return bool(play.session.stars or play.session.level.prediction)


def _goals_room(play: PlayContext) -> Box:
    footer = play.controller.layout.footer
    side = 30 + _ACTION_WIDTH * (_has_action(play) + offers_pulse(play.session.level))
    return Box(footer.left + side, footer.top, footer.width - 2 * side, footer.height)


def _draw_advice(shell: Shell, play: PlayContext, box: Box) -> None:
    """Control tips for the selection. Lines that do not fit beside the goals are left out."""
    item = selected_draggable(play.session)
    slides = bool(item and item.slides) and not isinstance(play.controller.mouse.gesture, Turn)
    advice = _KEYS_ADVICE if shell.controls.keyboard_in_use else _MOUSE_ADVICE
    lines = advice.get((slides, bool(item and item.turns)), ("", ""))
    if is_blocked(play):
        lines = _BLOCKED_ADVICE
    if isinstance(play.controller, BoardController):
        lines = board_advice(play.controller, shell.controls.keyboard_in_use)
    lines = dial_advice(play.controller, shell.controls.keyboard_in_use) or lines
    for line, row in zip(lines, box.inset(4).rows(2, 0), strict=True):
        if shell.paint.measure(line, theme.TINY)[0] <= row.width:
            shell.paint.text(row.at(0, 0.5), line, theme.TINY, theme.FAINT, LEFT)


def is_blocked(play: PlayContext) -> bool:
    return bool((drag := play.session.drag) and drag.contact and not drag.flush)
