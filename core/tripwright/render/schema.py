"""The JSON Schema of an exported plan. Run as a module, it prints it."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core.core_schema import TaggedUnionSchema

from tripwright.contracts.plan import Plan
from tripwright.render.text import json_text


class _Compatible(GenerateJsonSchema):
    """Requires only what a plan cannot be read without, so that earlier plans stay valid."""

    def tagged_union_schema(self, schema: TaggedUnionSchema) -> JsonSchemaValue:
        # A stop without its `item` can fit two kinds.
        return {"anyOf": super().tagged_union_schema(schema)["oneOf"]}

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        written = super().model_schema(schema)
        computed = schema["cls"].model_computed_fields
        written["required"] = [name for name in written.get("required", ()) if name not in computed]
        return written


def plan_schema() -> dict[str, Any]:
    schema = Plan.model_json_schema(mode="serialization", schema_generator=_Compatible)
    return {"$schema": GenerateJsonSchema.schema_dialect, **schema}


if __name__ == "__main__":
    print(json_text(plan_schema()), end="")
