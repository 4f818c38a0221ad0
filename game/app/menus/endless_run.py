"""The page of the endless run: its score, skips and rounds, how it ended, and the best runs."""

from functools import partial

from game.app.menus.series_page import begin_page, draw_grade, draw_totals
from game.app.play.endless import POINTS_PER_GRADE, best_runs, current_run
from game.app.ui import icons, theme
from game.app.ui.box import Box
from game.app.ui.controls import Control
from game.app.ui.painter import CENTER, LEFT, RIGHT
from game.app.ui.screen import Screen, Shell
from game.files.saves.runs import SKIPS, EndlessRun
from game.puzzle.model.phrases import counted
from game.solver.generator.series import BoardRound, EndlessRound, from_id

_COLUMNS, _ROWS, _GAP = 5, 3, 8
_BEST_RUNS, _LINE = 3, 32
_RULES = (
    f"The boards get harder. Each is worth {POINTS_PER_GRADE} points a grade, and up to half again for speed. "
    f"A hint costs a quarter. You have {SKIPS} skips: after those, giving up a board ends the run."
)


class EndlessScreen(Screen):
    takes_drops = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._asks_to_end = False

    @property
    def run(self) -> EndlessRun:
        """The one in play, or else the last, or else an empty one that has ended."""
        runs = self.shell.saves.runs
        return current_run(self.shell.saves) or (runs[-1] if runs else EndlessRun(seed=0, ended=True))

    def draw(self) -> None:
        shell, run, best = self.shell, self.run, best_runs(self.shell.saves)
        above = f"ROUND {len(run.rounds) + 1}  ·  {counted(run.skips_left, 'skip').upper()} LEFT"
        if run.ended:
            above = (
                "RUN OVER" + "  ·  YOUR BEST YET" * (best[:1] == [run]) if shell.saves.runs else "HOW FAR CAN YOU GO?"
            )
        column, tiles = begin_page(shell, above, "Endless run")
        draw_totals(shell.paint, column, {"score": run.score, "best run": best[0].score if best else 0})
        shell.paint.fill(Box(column.left, column.top + 104, column.width, 1), theme.LINE, 0)
        rules = shell.paint.text((column.left, column.top + 124), _RULES, theme.SMALL, theme.MUTED, wrap=column.width)
        self._draw_buttons(run, Box(column.left, rules.bottom + 24, column.width, 2 * theme.BUTTON + 10))
        list_height = _LINE * (_BEST_RUNS + 1)
        self._draw_rounds(run, tiles._replace(height=tiles.height - list_height - 24))
        self._draw_best(best, run, Box(tiles.left, tiles.bottom - list_height, tiles.width, list_height))

    def _draw_buttons(self, run: EndlessRun, box: Box) -> None:
        shell, (first, second) = self.shell, box.rows(2, 10)
        label = "Start a run" if run.ended else f"Play round {len(run.rounds) + 1}"
        shell.ui.button("play", first, label, shell.navigator.play_endless, icon=icons.PLAY, look="primary")
        if not run.ended:
            label = "Press again to end it" if self._asks_to_end else "End this run"
            shell.ui.button("end", second, label, partial(self._end, run), on=self._asks_to_end)
        elif isinstance(last := from_id(shell.saves.last_played or ""), EndlessRound):
            record = shell.saves.record(last.id)
            resume = partial(shell.navigator.play_generated, last.next if record.stars or record.skipped else last)
            shell.ui.button("classic", second, "Resume your classic run", resume, look="quiet")

    def _end(self, run: EndlessRun) -> None:
        if self._asks_to_end:
            self.shell.saves.keep_run_ended(run.seed)
            self.shell.controls.focus = "play"
        self._asks_to_end = not self._asks_to_end

    def _draw_rounds(self, run: EndlessRun, box: Box) -> None:
        """In a long run the first rows give way, so that the round to play always shows."""
        paint, first = self.shell.paint, max(len(run.rounds) // _COLUMNS - _ROWS + 1, 0) * _COLUMNS
        cells = (cell for row in box.rows(_ROWS, _GAP) for cell in row.columns(_COLUMNS, _GAP))
        for number, cell in enumerate(cells, first):
            words, style, ink = "", theme.SMALL, theme.FAINT
            if number >= len(run.rounds):
                paint.frame(cell, theme.LINE.faded(0.7))
            elif (points := run.rounds[number]) is None:
                paint.fill(cell, theme.WHITE.faded(0.04))
                words = "skipped"
            else:
                paint.fill(cell, theme.GOLD.faded(0.12))
                words, style, ink = str(points), theme.NAME, theme.GOLD
            if run.is_at(number):
                glow = self.shell.ui.area(Control("round", cell, self.shell.navigator.play_endless, mouse_only=True))
                paint.fill(cell, theme.WHITE.faded(0.07 * glow))
                paint.frame(cell, theme.ACCENT, thickness=2)
                words, ink = "next", theme.ACCENT
            paint.text((cell.left + 10, cell.top + 17), str(number + 1), theme.SMALL, theme.MUTED, LEFT)
            paint.text(cell.center, words, style, ink, CENTER)
            draw_grade(paint, (cell.center[0], cell.bottom - 16), BoardRound(run.seed, number).grade, 9, ink)

    def _draw_best(self, best: list[EndlessRun], shown: EndlessRun, box: Box) -> None:
        paint, (head, *rows) = self.shell.paint, box.rows(_BEST_RUNS + 1, 0)
        paint.text(head.at(0, 0.5), "BEST RUNS", theme.LABEL, theme.MUTED, LEFT)
        if not best:
            paint.text(rows[0].at(0, 0.5), "None yet", theme.SMALL, theme.FAINT, LEFT)
        for place, (run, row) in enumerate(zip(best, rows, strict=False)):
            paint.fill(row._replace(height=1), theme.LINE.faded(0.6), 0)
            paint.text(row.at(0, 0.5), str(place + 1), theme.SMALL, theme.FAINT, LEFT)
            words = f"{counted(run.solved, 'board').capitalize()} solved" + "  ·  this run" * (run == shown)
            paint.text((row.left + 28, row.center[1]), words, theme.SMALL, theme.MUTED, LEFT)
            paint.text(row.at(1, 0.5), str(run.score), theme.STRONG, theme.TEXT if place else theme.GOLD, RIGHT)
