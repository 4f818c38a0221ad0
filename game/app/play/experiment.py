"""Play with the sliders moved. That is another level than the file's, so nothing in it is won or saved."""

from collections.abc import Mapping

from game.app.play.context import PlayContext
from game.app.play.hints import Hints
from game.app.play.layout import PlayLayout
from game.app.sliders.values import SliderValues
from game.puzzle.rules.history import History
from game.puzzle.rules.moves import keep_legal


class Experiment:
    def __init__(self, play: PlayContext, start: Mapping[str, float]) -> None:
        """`start` has the values of the sliders that start out moved."""
        self._play = play
        self.values = SliderValues(play.session.level)
        self.values.set_all(start)
        self._at_home = play.session.history, play.session.stars
        self._wanted = self._given = play.session.history.state
        """The position that the player last made, and as much of it as the sliders allow."""

    @property
    def notice(self) -> str:
        is_won = self.values.is_varied and self._play.session.verdict.solved
        return self.values.problem or "A win counts only with the sliders put back." * is_won

    def update(self) -> None:
        """Call it before the session's own `update`."""
        if self.values.update():
            self._follow_sliders()
        if self.values.is_varied:
            self._play.session.held_for = None

    def _follow_sliders(self) -> None:
        play, session, level = self._play, self._play.session, self.values.level
        play.controller.cancel()
        if session.level is self.values.home:
            self._at_home = session.history, session.stars
        if session.level is self.values.home or session.history.state != self._given:
            self._wanted = session.history.state
        # A piece that a moving wall pushes off comes back once there is room again.
        state = keep_legal(self._wanted, level)
        if level.size != session.level.size:
            play.controller.view.show(level.size)
        session.level, play.controller.layout = level, PlayLayout(level, play.controller.layout.size)
        session.history, session.stars = (History(level, state), 0) if self.values.is_varied else self._at_home
        self._given = session.history.jump(state)
        if session.selected not in (*session.turnables, *range(len(state.placed))):
            session.selected = None
        session.still_for, session.flight, session.is_adjusting = 0.0, None, True
        play.hints, play.tools.mirror = Hints(level), None
