"""The player's settings."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

Quality = Literal["auto", "low", "medium", "high"]


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    volume: float = Field(0.7, ge=0, le=1)
    fullscreen: bool = False
    quality: Quality = "auto"
    interface_scale: float = Field(1, ge=0.5, le=2)
    reduced_motion: bool = False
    patterns: bool = False
    """Beams differ by pattern as well as by colour."""
    snap: bool = True

    @classmethod
    def from_saved(cls, saved: dict[str, Any]) -> "Settings":
        """A value that makes no sense falls back to its default, and leaves the others as they are."""
        try:
            return cls.model_validate(saved)
        except ValidationError as error:
            unusable = {problem["loc"][0] for problem in error.errors()}
            return cls.model_validate({key: value for key, value in saved.items() if key not in unusable})
