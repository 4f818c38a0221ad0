"""The type of a key whose formula keeps variables, such as a curve's `t`."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import GetCoreSchemaHandler
from pydantic_core import core_schema

from game.formulas.evaluate import substitute
from game.formulas.parser import parse
from game.formulas.tree import Formula


@dataclass(frozen=True)
class Variables:
    """Marks a `Formula` field. Its value has no other names than these, and is written out as text."""

    names: tuple[str, ...]
    takes_numbers: bool = False
    """Whether a number becomes a constant formula."""

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        return core_schema.no_info_before_validator_function(
            self._read,
            core_schema.is_instance_schema(Formula),
            json_schema_input_schema=core_schema.str_schema(metadata={"pydantic_js_updates": {"format": "formula"}}),
            serialization=core_schema.plain_serializer_function_ser_schema(
                lambda value: str(value) if isinstance(value, Formula) else value
            ),
        )

    def _read(self, value: object) -> object:
        if self.takes_numbers and isinstance(value, int | float) and not isinstance(value, bool):
            value = repr(value)
        return substitute(parse(value), {}, self.names) if isinstance(value, str) else value


FormulaInT = Annotated[Formula, Variables(("t",), takes_numbers=True)]
