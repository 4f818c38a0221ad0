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

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        return core_schema.no_info_before_validator_function(
            lambda value: substitute(parse(value), {}, self.names) if isinstance(value, str) else value,
            core_schema.is_instance_schema(Formula),
            json_schema_input_schema=core_schema.str_schema(),
            serialization=core_schema.plain_serializer_function_ser_schema(
                lambda value: str(value) if isinstance(value, Formula) else value
            ),
        )


FormulaInXY = Annotated[Formula, Variables(("x", "y"))]
FormulaInT = Annotated[Formula, Variables(("t",))]
