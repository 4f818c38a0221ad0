"""The state that the play screen shares with its HUD, its dialogs and the win card."""

from game.app.play.hints import Hints
from game.app.play.input.board_controller import controller_for
from game.app.play.marks import PencilMarks
from game.app.play.scorekeeper import Scorekeeper
from game.app.play.session import PlaySession
from game.app.play.source import LevelSource
from game.app.play.tools.toolbox import Toolbox
from game.app.ui.camera_controller import CameraController
from game.geometry.shapes.outline import Point


class PlayContext:
    """A replay or a reload replaces the session, so read it from here each time."""

    def __init__(self, source: LevelSource, session: PlaySession, view: CameraController, size: Point) -> None:
        self.source = source
        self.marks = PencilMarks()
        self.controller = controller_for(session, view, size, self.marks)
        self.tools = Toolbox(self.controller)
        self.hints = Hints(session.level)
        self.best_stars = 0
        """The most stars ever earned in this level."""
        self.keeper: Scorekeeper | None = None
        """None in a level that is not saved."""
        self.since_win: float | None = None
        """Seconds since the win, while the win animation shows."""
        self.win_card_height = 0.0
        """Extra bottom margin for the win card, in points."""

    @property
    def session(self) -> PlaySession:
        return self.controller.session

    @property
    def may_study(self) -> bool:
        """Study mode waits for a win only where there is a puzzle to spoil."""
        level = self.session.level
        is_authors = self.source.is_users and not level.prediction
        return bool(not level.target or self.best_stars or self.session.stars or is_authors)

    def start(self, session: PlaySession) -> None:
        before = self.controller
        self.controller = controller_for(session, before.view, before.layout.size, self.marks)
        self.controller.pointer = before.pointer
        self.tools = Toolbox(self.controller)
        self.hints = Hints(session.level)

    def ask_hint(self) -> None:
        if self.session.level.target:
            self.hints.ask(self.session.history.state, self.session.stars or self.best_stars)
