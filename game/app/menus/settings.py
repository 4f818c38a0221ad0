"""The settings card."""

from functools import partial

from game.app.ui import theme
from game.app.ui.screen import Dialog
from game.render.quality import Quality

_SCALES = 0.85, 1.0, 1.15, 1.3


class SettingsScreen(Dialog):
    def enter(self) -> None:
        self.shell.controls.focus = "volume"

    def draw(self) -> None:
        ui, settings, change = self.shell.ui, self.shell.settings, self.shell.change_settings
        qualities = list(Quality)
        scale = min(range(len(_SCALES)), key=lambda index: abs(_SCALES[index] - settings.interface_scale))
        with self.card("Settings", 500, 8 * (theme.BUTTON + 4)) as box:
            rows = iter(box.inset(-14)._replace(top=box.top, height=box.height).rows(8, 4))
            ui.slider("volume", next(rows), "Volume", settings.volume, self._set_volume)
            ui.switch("fullscreen", next(rows), "Full screen", settings.fullscreen, lambda on: change(fullscreen=on))
            ui.choice(
                "quality",
                next(rows),
                "Quality",
                [quality.title() for quality in qualities],
                qualities.index(settings.quality),
                lambda index: change(quality=qualities[index]),
            )
            ui.slider("bloom", next(rows), "Bloom", settings.bloom, lambda share: change(bloom=share))
            ui.choice(
                "scale",
                next(rows),
                "Interface scale",
                [f"{each:.0%}" for each in _SCALES],
                scale,
                lambda index: change(interface_scale=_SCALES[index]),
            )
            for name, label in (
                ("reduced_motion", "Reduced motion"),
                ("patterns", "Colour-blind patterns"),
                ("snap", "Snap to steps"),
            ):
                ui.switch(name, next(rows), label, getattr(settings, name), partial(self._set, name))

    def _set(self, name: str, on: bool) -> None:
        self.shell.change_settings(**{name: on})

    def _set_volume(self, volume: float) -> None:
        self.shell.change_settings(volume=volume)
        self.shell.sound.play("lit")
