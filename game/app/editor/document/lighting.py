"""The light in the preview: one trace or, for a machine, a step of its run."""

from collections.abc import Iterator
from dataclasses import replace

from game.app.editor.document.preview import Preview
from game.app.machine.playback import MIN_STEP_SECONDS, Playback
from game.app.machine.traced_run import RunTracer
from game.puzzle.model.bodies import Body
from game.puzzle.model.components import Optic
from game.puzzle.simulate.light import trace_light
from game.render.picture import Picture
from game.render.quality import DRAG_RAYS

_MOST_RAYS = 10_000
"""The most rays shown for each laser of a level with no switch. More would slow every edit and look no different."""


class Lighting:
    """A machine shows the last step of its run, unless the timeline was left at an earlier one."""

    def __init__(self) -> None:
        self.playback: Playback | None = None
        """None for a level with no switch."""
        self._tracer = RunTracer()
        self._preview: Preview | None = None

    def show(self, preview: Preview, in_motion: bool) -> bool:
        """Returns whether the preview is a new one."""
        if preview is self._preview:
            return False
        self._preview, self._shelf = preview, tuple(_shelf(preview))
        level, state, playback = preview.level, preview.state, self.playback
        if not level.switch:
            light = trace_light(level, state, DRAG_RAYS if in_motion else _MOST_RAYS)
            self.playback, self._still = None, replace(Picture.of(level, state, light), ghosts=self._shelf)
            return True
        traced = self._tracer.trace(level, state, in_motion)
        is_held = playback is not None and playback.is_paused and playback.step < playback.traced.last
        if playback and in_motion and not is_held and playback.traced.can_preview(level):
            playback.show(traced, in_hand=True)
        else:
            self.playback = Playback(traced)
            self.playback.seek(playback.step if playback and is_held else traced.last)
            self.playback.update(MIN_STEP_SECONDS)  # An edit shows its step at once, with no sliding.
        return True

    def update(self, seconds: float, reduced_motion: bool) -> None:
        if self.playback:
            self.playback.reduced_motion = reduced_motion
            self.playback.update(seconds)
            self.playback.cues.clear()

    @property
    def picture(self) -> Picture:
        """The optics on the shelf are its ghosts."""
        return replace(self.playback.picture(), ghosts=self._shelf) if self.playback else self._still


def _shelf(preview: Preview) -> Iterator[Body]:
    for item in preview.items.values():
        if item.is_on_shelf and item.ref not in preview.faulty and isinstance(item.part, Optic) and item.outline:
            lead = item.lead or item
            yield Body(item.part, lead.at, lead.angle, item.outline)
