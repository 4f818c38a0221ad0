"""The strip that shows a run's steps, its loop and the switches that are on, and steps through them."""

from functools import lru_cache, partial
from itertools import groupby

import pygame

from game.app.machine.playback import Playback
from game.app.ui import icons, shortcuts, theme
from game.app.ui.box import Box
from game.app.ui.controls import Control
from game.app.ui.painter import CENTER, LEFT, Painter
from game.app.ui.screen import Shell
from game.app.ui.theme import Color
from game.app.ui.widgets import Action
from game.geometry.shapes.outline import Point
from game.puzzle.model.level import Level
from game.puzzle.model.state import Setting
from game.puzzle.rules.run import Run
from game.styles.icons import Icon
from game.styles.markings.letters import switch_letters
from game.styles.palette import SIGNAL

HEIGHT = 44
TIMELINE_KEYS = shortcuts.PREVIOUS_STEP, shortcuts.NEXT_STEP, shortcuts.LAST_STEP, shortcuts.RUN

_MAX_WIDTH, _LABEL_WIDTH, _BUTTON = 640, 118, 32
_MARK, _CELL_PADDING = 19, 16
_SIGNAL = Color.of(SIGNAL)
_MAX_LANES, _MAX_NAMES = 8, 6
_STEP_KEYS = {shortcuts.PREVIOUS_STEP: -1, shortcuts.NEXT_STEP: 1}


def handle_timeline_key(playback: Playback, event: pygame.Event) -> bool:
    """Returns whether the event was one of the timeline's keys. A level with no switch has none."""
    if not playback.traced.level.switch:
        return False
    if way := shortcuts.lookup(event, _STEP_KEYS):
        playback.step_by(way, wraps=not event.repeat)
    elif shortcuts.LAST_STEP.matches(event) or (shortcuts.RUN.matches(event) and playback.is_playing_out):
        playback.skip()
    elif shortcuts.RUN.matches(event):
        playback.toggle()
    else:
        return False
    return True


def draw_timeline(shell: Shell, playback: Playback, room: Box, concealed_by: str = "") -> None:
    """Centred in `room`, unless the level has no switch. With `concealed_by`, that text shows in place of the run."""
    traced = playback.frame.traced
    if not traced.level.switch:
        return
    box = Box.around(room.center, min(room.width, _MAX_WIDTH), HEIGHT)
    shell.ui.area(Control("timeline", box))
    shell.paint.panel(box, 12)
    if concealed_by:
        shell.paint.text(box.center, concealed_by, theme.SMALL, theme.FAINT, CENTER)
        return
    step = playback.step if traced.run.steps == playback.traced.run.steps else playback.frame.step
    _draw_label(shell.paint, traced.run, step, box)
    buttons = Box(box.right - 4 * _BUTTON - 6, box.top + 6, 4 * _BUTTON, HEIGHT - 12)
    _draw_buttons(shell, playback, buttons)
    track = Box(box.left + _LABEL_WIDTH, box.top + 8, buttons.left - 8 - box.left - _LABEL_WIDTH, 25)
    _draw_track(shell, playback, step, track)


def _ending_words(run: Run) -> str:
    if run.loop_start is None:
        return "Run too long"
    return f"Settles at {run.loop_start}" if run.settled else f"Loops {run.loop_start}–{run.loop[-1]}"


def _step_words(level: Level, run: Run, step: int) -> str:
    """Such as "Step 2: A, C on"."""
    names = [letter for name, letter in switch_letters(level).items() if name in run.steps[step]]
    more = f" and {len(names) - _MAX_NAMES} more" * (len(names) > _MAX_NAMES)
    return f"Step {step}: " + (f"{', '.join(names[:_MAX_NAMES])}{more} on" if names else "every switch off")


def _draw_label(paint: Painter, run: Run, step: int, box: Box) -> None:
    x, y = box.left + 14, box.center[1]
    paint.text((x, y - 8), f"Step {step}", theme.SMALL, theme.TEXT, LEFT)
    ending = _ending_words(run) if len(run.steps) > 1 else "No switch lit"
    paint.text((x, y + 9), ending, theme.TINY, theme.WARNING if run.loop_start is None else theme.MUTED, LEFT)


def _draw_buttons(shell: Shell, playback: Playback, box: Box) -> None:
    step, last, is_playing = playback.step, playback.traced.last, playback.is_playing
    play_tip = "Pause" if is_playing else "Play the run"
    play_tip = play_tip if playback.is_playing_out else shortcuts.RUN.tip(play_tip)
    skip_key = shortcuts.RUN if playback.is_playing_out else shortcuts.LAST_STEP
    back, forward = partial(playback.step_by, -1), partial(playback.step_by, 1)
    buttons: list[tuple[str, Icon, Action, bool, str]] = [
        ("run back", icons.BACK, back, step > 0, shortcuts.PREVIOUS_STEP.tip("Step back")),
        ("run", icons.PAUSE if is_playing else icons.PLAY, playback.toggle, last > 0, play_tip),
        ("run forward", icons.NEXT, forward, step < last or playback.loops, shortcuts.NEXT_STEP.tip("Step forward")),
        (
            "run skip",
            icons.LAST,
            playback.skip,
            step < last or playback.is_playing_out,
            skip_key.tip("Skip to the end"),
        ),
    ]
    for (name, icon, action, is_possible, tip), cell in zip(buttons, box.columns(4, 0), strict=True):
        shell.ui.icon_button(name, cell, icon, action if is_possible and not playback.in_hand else None, tip)


def _draw_track(shell: Shell, playback: Playback, step: int, room: Box) -> None:
    """Each step is a cell with every switch's key, or only those that are on. Failing that, switches are lanes."""
    paint, level, run = shell.paint, playback.frame.traced.level, playback.frame.traced.run
    letters, count = switch_letters(level), len(run.steps)
    mark = _MARK + 9 * (len(letters[level.switch[-1].id]) - 1)
    choices = len(letters), max(map(len, run.steps))
    marks = next((number for number in choices if count * (mark * number + 6) <= room.width), None)
    width = min(room.width / count, max(mark * (len(letters) if marks is None else marks) + _CELL_PADDING, 48))
    track = room._replace(width=width * count)

    def step_at(point: Point) -> int:
        return min(max(int((point[0] - track.left) / width), 0), count - 1)

    grip = Box(track.left, track.top - 8, track.width, HEIGHT)
    tip = _step_words(level, run, step_at(shell.pointer)) if marks is None else ""
    shell.ui.area(Control("run track", grip, slide=lambda at: playback.seek(step_at(at)), mouse_only=True), tip)
    if width >= 8:
        for cell in track.columns(count, 0):
            paint.fill(Box.around(cell.center, width - 3, cell.height), theme.WHITE.faded(0.06), min(6, width / 4))
    else:
        paint.fill(track, theme.WHITE.faded(0.06), 3)
    if marks is None:
        _draw_lanes(paint, level, run, track)
    else:
        for cell, on in zip(track.columns(count, 0), run.steps, strict=True):
            names = [name for name in letters if name in on or marks == len(letters)]
            keys = Box.around(cell.center, mark * len(names) - 2, _MARK - 2).columns(len(names), 2)
            for name, key in zip(names, keys, strict=True):
                _draw_key(paint, key, letters[name], name in on)
    if len(run.loop) > 1:
        _draw_loop(paint, track.left + width * (run.loop.start + 0.5), track.right - width / 2, track.bottom + 2)
    x = track.left + width * (shell.ui.eased("run cursor", step) + 0.5)
    cursor = Box.around((min(x, track.right - width / 2), track.center[1]), max(width - 2, 5), track.height + 2)
    paint.frame(cursor, theme.ACCENT, min(6, cursor.width / 3), 1.5)


def _draw_key(paint: Painter, box: Box, letter: str, is_on: bool) -> None:
    """As the switch looks on the bench."""
    if is_on:
        paint.fill(box, _SIGNAL, 4)
    paint.text(box.center, letter, theme.LABEL, theme.NIGHT if is_on else _SIGNAL.faded(0.35), CENTER)


def _draw_lanes(paint: Painter, level: Level, run: Run, track: Box) -> None:
    lanes = _lanes(tuple(switch.id for switch in level.switch), run.steps)
    inner = Box.around(track.center, track.width, min(track.height - 4, 6 * len(lanes)))
    width = track.width / len(run.steps)
    for spans, row in zip(lanes, inner.rows(len(lanes), 1), strict=True):
        for start, length in spans:
            bar = row._replace(left=row.left + width * start, width=width * length)
            paint.fill(bar, _SIGNAL.faded(0.85), 0)


@lru_cache(maxsize=2)
def _lanes(switches: tuple[str, ...], steps: tuple[Setting, ...]) -> list[list[tuple[int, int]]]:
    """For each lane, the start and length of each span of steps in which it is on.

    Past `_MAX_LANES`, neighbouring switches share a lane, which is on if any of them is.
    """
    size, lanes = -(-len(switches) // _MAX_LANES), []
    for first in range(0, len(switches), size):
        lit = [not on.isdisjoint(switches[first : first + size]) for on in steps]
        spans = [list(span) for is_on, span in groupby(range(len(steps)), lit.__getitem__) if is_on]
        lanes.append([(span[0], len(span)) for span in spans])
    return lanes


def _draw_loop(paint: Painter, start: float, end: float, top: float) -> None:
    """An arrow from under the last step back up to the first of the loop."""
    low = top + 6
    paint.line([(end, top + 1), (end, low), (start, low), (start, top + 2)], theme.MUTED, 1.3)
    paint.polygon([(start, top - 0.5), (start + 3.5, top + 4.5), (start - 3.5, top + 4.5)], theme.MUTED)
