"""The row of figures on the win card: the bests, a daily's time and streak, or a run's score."""

from typing import NamedTuple

from game.app.play.daily import copy_result, longest_streak, streak
from game.app.play.endless import best_runs
from game.app.play.scorekeeper import Scorekeeper
from game.app.ui import icons, theme
from game.app.ui.box import Box
from game.app.ui.painter import LEFT
from game.app.ui.screen import Shell
from game.puzzle.model.level import Level
from game.puzzle.model.phrases import counted
from game.puzzle.simulate.economy import best_known
from game.solver.generator.series import BoardDaily, BoardRound

HEIGHT = 44
_BUTTON_WIDTH = 170


class Figure(NamedTuple):
    label: str
    value: str
    note: str
    is_best: bool = False


def win_figures(keeper: Scorekeeper, level: Level) -> list[Figure]:
    """A timed board has one solution, so it has no pieces or path to improve."""
    saves, puzzle, record = keeper.saves, keeper.source.timed, keeper.saves.record(keeper.source.key)
    if puzzle is None:
        (pieces, path), known, before = keeper.latest, best_known(level), keeper.before
        figures = [_against_bests("PIECES", pieces, before.pieces, known.pieces)] if level.pieces else []
        # With only lasers to aim, the path is worth a line once the player comes back to better it.
        shows_path = bool(path and (level.pieces or before.path is not None))
        return figures + [_against_bests("LIGHT PATH", path, before.path, known.path)] * shows_path
    figures = [Figure("TIME", keeper.clock, counted(record.hints, "hint"))]
    if isinstance(puzzle, BoardDaily):
        days = saves.days_on_time
        note = f"longest {longest_streak(days)}" if puzzle.day in days else "only a day’s own puzzle adds to it"
        figures.append(Figure("STREAK", str(streak(days, keeper.today)), note, puzzle.day in days))
    elif isinstance(puzzle, BoardRound) and (run := saves.run(puzzle.run)) and puzzle.number < len(run.rounds):
        best = next(iter(best_runs(saves)), run)
        figures.append(Figure("POINTS", f"+{run.rounds[puzzle.number] or 0}", f"grade {puzzle.grade}"))
        figures.append(
            Figure("SCORE", str(run.score), "your best run" if best == run else f"best {best.score}", best == run)
        )
    return figures


def _against_bests(label: str, now: float | None, before: float | None, known: float | None) -> Figure:
    now = now or 0
    notes = [] if before is None else [f"your best {before:g}"]
    if before is not None and now < before:
        notes = [f"new best, was {before:g}"]
    if known is not None:
        notes.append(f"beats the best known, {known:g}" if now < known else f"best known {known:g}")
    return Figure(label, f"{now:g}", "  ·  ".join(notes), known is not None and now <= known)


def draw_figures(shell: Shell, keeper: Scorekeeper, figures: list[Figure], box: Box) -> None:
    paint, puzzle = shell.paint, keeper.source.timed
    x, y, right = box.left + 28, box.center[1] + 1, box.right - 20
    paint.fill(Box(box.left + 20, box.bottom, box.width - 40, 1), theme.LINE, 0)
    if isinstance(puzzle, BoardDaily):
        button = Box(right - _BUTTON_WIDTH, box.top + 6, _BUTTON_WIDTH, box.height - 11)
        shell.ui.button("result", button, "Copy result", lambda: copy_result(shell, puzzle), icon=icons.COPY)
    for figure in figures:
        x = paint.text((x, y), figure.label, theme.LABEL, theme.MUTED, LEFT).right + 10
        x = paint.text((x, y), figure.value, theme.LARGE, theme.GOLD if figure.is_best else theme.TEXT, LEFT).right + 12
        note = paint.shortened(figure.note, theme.SMALL, right - x)
        x = paint.text((x, y), note, theme.SMALL, theme.FAINT, LEFT).right + 40
