"""The player's settings."""

from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from game.render.quality import Quality

if TYPE_CHECKING:
    from game.render.renderer import Renderer


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    volume: float = Field(0.7, ge=0, le=1)
    fullscreen: bool = False
    quality: Quality = Quality.AUTO
    bloom: float = Field(0.5, ge=0, le=1)
    interface_scale: float = Field(1, ge=0.5, le=2)
    reduced_motion: bool = False
    patterns: bool = False
    """Beams differ by pattern as well as by colour."""
    snap: bool = True
    recent_files: tuple[str, ...] = ()
    """Levels that were opened from outside the game's folders."""

    @classmethod
    def from_saved(cls, saved: dict[str, Any]) -> "Settings":
        """An invalid value falls back to its default, and leaves the others as they are."""
        try:
            return cls.model_validate(saved)
        except ValidationError as error:
            unusable = {problem["loc"][0] for problem in error.errors()}
            return cls.model_validate({key: value for key, value in saved.items() if key not in unusable})

    def apply_to(self, renderer: "Renderer") -> None:
        renderer.quality, renderer.bloom = self.quality, 2 * self.bloom
        renderer.reduced_motion, renderer.patterns = self.reduced_motion, self.patterns
