"""The kinds of value that a level holds, and the limits on them."""

from collections.abc import Mapping
from itertools import islice
from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import (
    AliasChoices,
    AliasGenerator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetJsonSchemaHandler,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from game.optics.color import ColorName
from game.optics.materials import MaterialName
from game.optics.polarization import PolarizationName
from game.puzzle.model.docstrings import key_help

MAX_COORDINATE = 1e12
MIN_SIZE = 1e-100
"""In a smaller field, the squares of lengths would underflow."""
MAX_EDGES = 200_000
MAX_RAYS = 1_000_000
MAX_BOUNCES = 10_000_000
MAX_BRANCHES = 1000
"""A grating's orders, a diffuser's rays and a laser's wavelengths."""
MAX_BINS = 100_000
MAX_SWITCHES = 1000
MAX_HOLES = 10_000
ENOUGH_ERRORS = 1000
"""A large file can hold millions, and listing them would take far longer than parsing it."""

BRITISH = {
    "center": "centre",
    "color": "colour",
    "colors": "colours",
    "fiber": "fibre",
    "polarization": "polarisation",
    "polarizer": "polariser",
}
"""The other spelling that a key may have."""
_AMERICAN = {british: key for key, british in BRITISH.items()}


def canonical(key: str) -> str:
    """A key as the model spells it."""
    return _AMERICAN.get(key, key)


def id_list(ids: str | tuple[str, ...] | None) -> tuple[str, ...]:
    return (ids,) if isinstance(ids, str) else ids or ()


def _whole(value: object) -> object:
    """5.0 and 1e6 are whole numbers too."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def any_case(*literals: Any) -> BeforeValidator:
    words = {_plain(word): word for literal in literals for word in get_args(literal)}
    return BeforeValidator(lambda value: words.get(_plain(value), value) if isinstance(value, str) else value)


def _plain(word: str) -> str:
    return word.strip().lower().replace(" ", "-").replace("_", "-")


WHOLE = BeforeValidator(_whole)

Number = Annotated[float, Field(strict=True, ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Positive = Annotated[float, Field(strict=True, gt=0, le=MAX_COORDINATE)]
NonNegative = Annotated[float, Field(strict=True, ge=0, le=MAX_COORDINATE)]
Share = Annotated[float, Field(strict=True, ge=0, le=1)]
Count = Annotated[int, Field(strict=True, ge=0, le=MAX_BOUNCES), WHOLE]
Flag = Annotated[bool, Field(strict=True)]
Index = Annotated[float, Field(strict=True, ge=0.01, le=100)]
Wavelength = Annotated[float, Field(strict=True, ge=200, le=2500)]
Point = tuple[Number, Number]
Points = Annotated[tuple[Point, ...], Field(fail_fast=True, max_length=MAX_EDGES + 1)]
Band = tuple[NonNegative, NonNegative]
Turn = Flag | tuple[Number, Number]
Ids = str | Annotated[tuple[str, ...], Field(fail_fast=True, max_length=MAX_SWITCHES)]
"""One id, or a list."""

_White = Literal["white"]
_Axis = Literal["s", "p"]
_Component = Literal["s", "p", "left", "right"]
_Back = Literal["mirror", "wall", "clear"]
_Silvered = Literal["mirror"]

Color = Annotated[ColorName, any_case(ColorName)]
LaserColor = Annotated[Literal[ColorName, _White], any_case(ColorName, _White)]
Material = Annotated[MaterialName, any_case(MaterialName)]
Axis = Annotated[Number | _Axis, any_case(_Axis)]
Polarization = Annotated[Number | PolarizationName, any_case(PolarizationName)]
PolarizedComponent = Annotated[Number | _Component, any_case(_Component)]
Back = Annotated[_Back, any_case(_Back)]
SplitterBack = Annotated[Share | _Back, any_case(_Back)]
Reflected = Annotated[_Axis, any_case(_Axis)]
Cladding = Annotated[Index | _Silvered, any_case(_Silvered)]


def _spellings(key: str) -> str | AliasChoices:
    return AliasChoices(key, BRITISH[key]) if key in BRITISH else key


UNCHECKED = object()
"""The validation context of `Table.unchecked`."""


class Table(BaseModel):
    """A table of the level file: immutable, and strict about its keys."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        alias_generator=AliasGenerator(validation_alias=_spellings),
        loc_by_alias=False,
        defer_build=True,
    )

    @classmethod
    def unchecked(cls, data: Mapping[str, Any]) -> Self:
        """Checks each value alone, so a level may still have `faults`."""
        return cls.model_validate(data, context=UNCHECKED)

    @classmethod
    def __get_pydantic_json_schema__(cls, core_schema: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        schema = handler(core_schema)
        for key, value in handler.resolve_ref_schema(schema).get("properties", {}).items():
            text = key_help(cls, canonical(key))
            if text and text != handler.resolve_ref_schema(value).get("description"):
                value["description"] = text
        return schema

    @model_validator(mode="before")
    @classmethod
    def _with_enough_keys(cls, table: Any) -> Any:
        """So many keys are mostly unknown ones, and the first of those will do to refuse the table."""
        if isinstance(table, dict) and len(table) > ENOUGH_ERRORS:
            known = {key: value for key, value in table.items() if canonical(key) in cls.__pydantic_fields__}
            return dict(islice(table.items(), ENOUGH_ERRORS)) | known
        return table


def _until_enough_errors(tables: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    if not isinstance(tables, list) or len(tables) <= ENOUGH_ERRORS:
        return validate(tables)
    seen: list[object] = []
    errors = 0
    while len(seen) < len(tables) and errors < ENOUGH_ERRORS:
        batch = tables[len(seen) : len(seen) + ENOUGH_ERRORS]
        try:
            seen += validate(batch)
        except ValidationError as invalid:
            seen += batch
            errors += invalid.error_count()
    # Raised from the whole list, each error has its right index.
    return validate(seen) if errors else tuple(seen)


_T = TypeVar("_T", bound=Table)
Tables = Annotated[tuple[_T, ...], WrapValidator(_until_enough_errors)]
