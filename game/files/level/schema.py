"""The JSON Schema of level files, for completion in text editors."""

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from game.puzzle.model.components import Laser
from game.puzzle.model.fields import BRITISH
from game.puzzle.model.level import Level
from game.puzzle.model.shapes import Curve


class _TomlSchema(GenerateJsonSchema):
    """Leaves out null, which TOML lacks, and adds formulas and the British spelling of each key."""

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def float_schema(self, schema: core_schema.FloatSchema) -> JsonSchemaValue:
        return super().float_schema(schema) | {"type": ["number", "string"]}

    def int_schema(self, schema: core_schema.IntSchema) -> JsonSchemaValue:
        return super().int_schema(schema) | {"type": ["integer", "string"]}

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        is_blank = schema.get("default") in (None, "", ())
        return self.generate_inner(schema["schema"]) if is_blank else super().default_schema(schema)

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_fields_schema(self, schema: core_schema.ModelFieldsSchema) -> JsonSchemaValue:
        table = super().model_fields_schema(schema)
        keys = table["properties"]
        keys |= {british: dict(keys[key]) for key, british in BRITISH.items() if key in keys}
        if schema.get("model_name") == Curve.__name__:
            for axis in "xy":
                keys[axis]["type"] = ["string", "number"]
        if schema.get("model_name") == Laser.__name__:  # one in the tray needs no `at`
            table["anyOf"] = [{"required": table.pop("required")}, {"required": ["tray"]}]
        return table


def schema_text() -> str:
    schema = Level.model_json_schema(schema_generator=_TomlSchema)
    return json.dumps({"$schema": _TomlSchema.schema_dialect} | schema, indent=1, ensure_ascii=False) + "\n"
