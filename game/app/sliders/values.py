"""Where a level's sliders stand, and the level that they give. Nothing here draws."""

from collections.abc import Mapping

import pygame

from game.app.ui import shortcuts
from game.app.ui.controls import ARROWS
from game.files.level.reader import level_from_data, with_values
from game.files.problems import LevelError
from game.puzzle.model.formulas.names import Slider
from game.puzzle.model.level import Level
from game.puzzle.model.phrases import sentence

_KEY_STEPS = 50
"""About how many presses cross a range that has no `step`."""


class SliderValues:
    def __init__(self, level: Level) -> None:
        """The level's own overrides count as sliders that have been moved."""
        formulas = level.formulas
        self.home = level_from_data(formulas.data, level.name) if formulas.overrides else level
        """As its file has it."""
        self.level = level
        """The last sound level that the sliders gave."""
        self.moved = dict(formulas.overrides)
        self.problem = ""
        """Why `moved` gives no level."""
        self.focus: str | None = None
        """The slider that the arrow keys move."""
        self.page = 0
        self._applied = dict(self.moved)

    @property
    def sliders(self) -> dict[str, Slider]:
        """Each at the value to which it has been moved."""
        return {
            name: each.model_copy(update={"value": self.moved[name]}) if name in self.moved else each
            for name, each in self.level.let.items()
            if isinstance(each, Slider)
        }

    @property
    def is_varied(self) -> bool:
        return self.level is not self.home

    def set(self, name: str, value: float) -> None:
        home = self.home.let.get(name)
        if value == (home.value if isinstance(home, Slider) else home):
            self.moved.pop(name, None)
        else:
            self.moved[name] = value

    def set_all(self, values: Mapping[str, float]) -> None:
        """Names that the level lacks are left out."""
        for name in values.keys() & self.home.let.keys():
            self.set(name, values[name])

    def step(self, name: str, way: int, fine: bool = False) -> None:
        slider = self.sliders[name]
        stops = 1 if fine or slider.step else round((slider.range[1] - slider.range[0]) / _KEY_STEPS / slider.grain)
        self.set(name, slider.nearest(slider.value + way * stops * slider.grain))

    def reset(self) -> None:
        self.moved.clear()

    def update(self) -> bool:
        """Builds the level once for all the moves of a frame. Returns whether there is a new one."""
        if self.moved == self._applied:
            return False
        self._applied, self.problem, home = dict(self.moved), "", self.home
        try:
            self.level = with_values(home, self.moved) if self.moved else home
        except LevelError as error:
            self.problem = sentence(f"at that value, {error.problems[0].cause}")
        return not self.problem

    def handle(self, event: pygame.Event) -> bool:
        """Returns whether the event was a key for the sliders. A click elsewhere takes the focus from them."""
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.focus = None
        if event.type != pygame.KEYDOWN or not (names := list(self.sliders)):
            return False
        if shortcuts.RESET_SLIDERS.matches(event):
            self.reset()
        elif shortcuts.SLIDERS.matches(event):
            self.focus = None if self.focus else names[0]
        elif self.focus is None:
            return False
        elif event.key in ARROWS and (way := ARROWS[event.key][0]):
            self.step(self.focus, way, fine=bool(event.mod & pygame.KMOD_SHIFT))
        elif event.key in (pygame.K_UP, pygame.K_DOWN, pygame.K_TAB):
            is_back = event.key == pygame.K_UP or (event.key == pygame.K_TAB and event.mod & pygame.KMOD_SHIFT)
            self.focus = names[(names.index(self.focus) + (-1 if is_back else 1)) % len(names)]
        elif shortcuts.PUT_BACK.matches(event):
            self.moved.pop(self.focus, None)
        elif shortcuts.BACK.matches(event):
            self.focus = None
        else:
            return False
        return True
