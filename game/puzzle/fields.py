"""The kinds of value that a level holds, and the limits on them."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

MAX_COORDINATE = 1e12
MAX_EDGES = 200_000
MAX_RAYS = 1_000_000
MAX_BOUNCES = 10_000_000

Number = Annotated[float, Field(strict=True, ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Positive = Annotated[float, Field(strict=True, gt=0, le=MAX_COORDINATE)]
NonNegative = Annotated[float, Field(strict=True, ge=0, le=MAX_COORDINATE)]
Share = Annotated[float, Field(strict=True, ge=0, le=1)]
Count = Annotated[int, Field(strict=True, ge=0)]
Index = Annotated[float, Field(strict=True, ge=0.01, le=100)]
Wavelength = Annotated[float, Field(strict=True, ge=200, le=2500)]
Point = tuple[Number, Number]
Band = tuple[NonNegative, NonNegative]
Turn = bool | tuple[Number, Number]


class Table(BaseModel):
    """A table of the level file: immutable, and strict about its keys."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True)
