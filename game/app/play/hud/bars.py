"""Draws what surrounds the field: the heading, the tools and the footer."""

import math
from typing import TYPE_CHECKING

from game.app.play.hud.goals import draw_goals, in_row_order
from game.app.play.input.mouse import Turn
from game.app.play.input.picking import selected_draggable
from game.app.play.layout import PlayLayout
from game.app.play.session import HOLD_SECONDS
from game.app.ui import icons, theme
from game.app.ui.box import Box
from game.app.ui.camera_controller import camera_buttons
from game.app.ui.painter import CENTER, LEFT, RIGHT
from game.app.ui.screen import Shell
from game.puzzle.rules.verdict import spent

if TYPE_CHECKING:
    from game.app.play.screen import PlayScreen

_HINT_TIPS = "Put the hint away", "Hint: the idea", "Hint: where", "Hint: show one move"
# By whether the chosen thing slides, and whether it turns.
_MOUSE_ADVICE = {
    (False, True): ("Pull farther out for a finer angle", "Hold Shift for finer still"),
    (True, True): ("Knobs and wheel turn it, Shift is finer", "Right-click puts it back"),
    (True, False): ("It slides but does not turn", "Shift is finer, right-click puts it back"),
}
_KEYS_ADVICE = {
    (False, False): ("Tab chooses, 1 to 9 take a piece", "F1 lists all the keys"),
    (False, True): ("Arrows turn it, Shift is finer", "Tab chooses, F1 lists all the keys"),
    (True, True): ("Arrows move it, Q and E turn it", "Shift is finer, Delete puts it back"),
    (True, False): ("Arrows move it, it does not turn", "Shift is finer, Delete puts it back"),
}
_BLOCKED_ADVICE = "Something solid is in the way", "Keep going to lift it over"
_FIRST_LINE = 26
_ACTION_WIDTH = 150
_NOTICE_MARGIN = 90


def draw_heading(screen: "PlayScreen") -> None:
    shell, level = screen.shell, screen.session.level
    paint, width = shell.paint, shell.size[0]
    if screen.source.on_win:
        shell.ui.icon_button("menu", Box(10, 5, 44, 44), icons.BACK, shell.pop, "Back to the editor  ·  Esc")
    else:
        shell.ui.icon_button("menu", Box(10, 5, 44, 44), icons.MENU, screen.pause, "Pause  ·  Esc")
    side = max(width - _draw_score(screen, width - 24), 270)
    point = _pointed_place(screen)
    caption = paint.shortened(screen.source.caption, theme.SMALL, side - 66 - 104 * bool(point)) + point
    paint.text((58, _FIRST_LINE), caption, theme.SMALL, theme.FAINT, LEFT)
    name = paint.shortened(level.name, theme.NAME, width - 2 * side - 16)
    paint.text((width / 2, _FIRST_LINE), name, theme.NAME, anchor=CENTER)
    if screen.hints.thinking and screen.hints.step > 1:
        _draw_line(shell, "Looking for a way on…", theme.MUTED)
    elif (hint := screen.hints.line(screen.session.history.state)) and screen.won_for is None:
        _draw_line(shell, hint, theme.ACCENT)
    else:
        _draw_line(shell, level.brief, theme.MUTED.toward(theme.TEXT, 0.5))


def _pointed_place(screen: "PlayScreen") -> str:
    """For someone who is writing the level: where the pointer is, as a file would say it."""
    source, pointer, camera = screen.source, screen.controller.pointer, screen.controller.view.camera
    if not (source.path and source.is_users and pointer):
        return ""
    digits = max(0, -math.floor(math.log10(10 / camera.scale)))
    x, y = camera.to_field(pointer)
    return f"  ·  [{x:z.{digits}f}, {y:z.{digits}f}]"


def _draw_line(shell: Shell, text: str, color: theme.Color) -> None:
    """A long line gets smaller type and then more rows, sooner than lose its end."""
    paint, room = shell.paint, shell.size[0] - 110
    style = theme.BODY if paint.measure(text)[0] <= room else theme.SMALL
    with paint.faded(shell.ui.eased(("line", text), 1, start=0)):
        lines = paint.lines(paint.shortened(text, style, 3.8 * room), style, room)
        paint.centered((shell.size[0] / 2, 44), lines, style, color)


def draw_shade(shell: Shell, layout: PlayLayout) -> None:
    """Keeps the heading and the goals readable when the bench reaches under them."""
    (width, height), dark, clear = shell.size, theme.NIGHT.faded(0.85), theme.NIGHT.faded(0)
    top, bottom = layout.margins[1] - 10, layout.footer.top
    shell.paint.fill(Box(0, 0, width, top), dark, 0)
    shell.paint.gradient(Box(0, top, width, 24), dark, clear)
    shell.paint.gradient(Box(0, bottom - 24, width, 24), clear, dark)
    shell.paint.fill(Box(0, bottom, width, height - bottom), dark, 0)


def _draw_score(screen: "PlayScreen", right: float) -> float:
    """The stars earned here so far, and what par counts. Returns its left edge."""
    paint, session = screen.shell.paint, screen.session
    level = session.level
    if not level.target:
        return right
    for star in range(3):
        paint.star((right - 9 - 22 * (2 - star), _FIRST_LINE), 9, star < max(screen.best, session.stars))
    if not (level.prediction or level.pieces):
        return right - 66
    count = spent(level, session.state)
    text = f"{'Shots' if level.prediction else 'Pieces'} {count}" + f"  ·  par {level.par}" * (level.par is not None)
    over = level.par is not None and count > level.par
    return paint.text((right - 80, _FIRST_LINE), text, theme.SMALL, theme.WARNING if over else theme.MUTED, RIGHT).left


def draw_tools(screen: "PlayScreen") -> None:
    shell, session, view = screen.shell, screen.session, screen.controller.view
    history, snap, hints = session.history, shell.settings.snap, screen.hints
    moved = bool(history.state.aims or history.state.placed)
    hint_tip = f"{_HINT_TIPS[hints.next_step(history.state)]}  ·  H"
    tools = [
        ("undo", icons.UNDO, session.undo if history.can_undo else None, "Undo  ·  Z", False),
        ("redo", icons.REDO, session.redo if history.can_redo else None, "Redo  ·  Y", False),
        ("reset", icons.RESET, session.reset if moved else None, "Start over  ·  R", False),
        ("snap", icons.MAGNET, screen.toggle_snap, f"Snapping is {'on' if snap else 'off'}  ·  G", snap),
        ("hint", icons.HINT, screen.hint if session.level.target else None, hint_tip, hints.step > 0),
        *camera_buttons(view),
    ]
    top = screen.controller.layout.middle - 4 * 46
    for index, (name, icon, action, tip, on) in enumerate(tools):
        box = Box(shell.size[0] - 55, top + 46 * index + 16 * (index > 2), 44, 44)
        shell.paint.fill(box, theme.NIGHT.faded(0.7))
        shell.ui.icon_button(name, box, icon, action and screen.after_letting_go(action), tip, on)


def draw_footer(screen: "PlayScreen") -> None:
    shell, session, footer = screen.shell, screen.session, screen.controller.layout.footer
    corner = footer._replace(left=footer.right - _ACTION_WIDTH, width=_ACTION_WIDTH)
    has_action = bool(session.stars or session.level.prediction)
    if session.level.prediction and not (session.stars and session.verdict.solved):
        fire = screen.after_letting_go(session.fire) if session.guiding else None
        shell.ui.button("fire", corner, "Fire", fire, icon=icons.PLAY, look="primary", tip="Space")
    elif session.stars:
        shell.ui.button("result", corner, "Continue", screen.show_win, icon=icons.CHECK, look="primary", tip="N")
    side = 30 + _ACTION_WIDTH * has_action
    room = footer._replace(left=footer.left + side, width=footer.width - 2 * side)
    if session.level.target:
        left = draw_goals(shell, in_row_order(session.level, session.verdict.goals), room)
        _draw_advice(screen, footer._replace(width=left - footer.left - 30))
    else:
        shell.paint.text(room.center, "A scene to play with: it has no target.", theme.BODY, theme.FAINT, CENTER)
    if session.held_for:
        bar = Box.around((footer.center[0], footer.bottom + 2), 240 * session.held_for / HOLD_SECONDS, 2)
        shell.paint.fill(bar, theme.GOLD, 1)


def _draw_advice(screen: "PlayScreen", box: Box) -> None:
    """What else can be done with the chosen thing, as far as the goals leave room to say."""
    shell, grip = screen.shell, selected_draggable(screen.session)
    slides = bool(grip and grip.slides) and not isinstance(screen.controller.mouse.gesture, Turn)
    advice = _KEYS_ADVICE if shell.controls.keyboard_in_use else _MOUSE_ADVICE
    lines = advice.get((slides, bool(grip and grip.turns)), ("", ""))
    if (drag := screen.session.drag) and drag.contact and not drag.flush:
        lines = _BLOCKED_ADVICE
    for line, row in zip(lines, box.inset(4).rows(2, 0), strict=True):
        if shell.paint.measure(line, theme.TINY)[0] <= row.width:
            shell.paint.text(row.at(0, 0.5), line, theme.TINY, theme.FAINT, LEFT)


def draw_notices(screen: "PlayScreen", texts: list[str]) -> None:
    """Lines along the bottom of the field. The first is the brightest."""
    paint, footer = screen.shell.paint, screen.controller.layout.footer
    room = footer.width - screen.panel_room - 2 * _NOTICE_MARGIN
    middle, bottom = footer.center[0] - screen.panel_room / 2, footer.top - 16
    for row, text in reversed(list(enumerate(texts))):
        lines = paint.lines(text, theme.SMALL, room)
        width = max(paint.measure(line, theme.SMALL)[0] for line in lines) + 28
        height = 8 + len(lines) * theme.SMALL.size * theme.LEADING
        box = Box(middle - width / 2, bottom - height, width, height)
        paint.fill(box, theme.NIGHT.faded(0.8), 14)
        for line, cell in zip(lines, box.inset(4).rows(len(lines), 0), strict=True):
            paint.text(cell.center, line, theme.SMALL, theme.MUTED if row else theme.TEXT, CENTER)
        bottom = box.top - 2
