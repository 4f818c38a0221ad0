"""The notice that a limit of the tracer has cut some of a run's light."""

from dataclasses import replace

from game.app.machine.traced_run import TracedRun
from game.puzzle.model.level import Level
from game.puzzle.model.phrases import sentence
from game.puzzle.simulate.result import Result
from game.puzzle.warnings.cut_light import cut_light, visible_cut


class CutNotice:
    def __init__(self) -> None:
        self.text = ""
        self._result: Result | None = None

    def update(self, level: Level, traced: TracedRun, is_designing: bool) -> None:
        """A thinned trace has no result, and leaves the text as it is. A designer is also told the remedy."""
        if not (result := traced.result) or result is self._result:
            return
        self._result = result
        if not any(result.cut_power):
            self.text = ""
        elif is_designing:
            self.text = sentence(cut.cause, cut.remedy) if (cut := cut_light(level, result)) else ""
        else:
            worst = max(reversed(range(len(result.cut_power))), key=result.cut_power.__getitem__)
            self.text = visible_cut(level, replace(result, light=traced.light(worst)))
