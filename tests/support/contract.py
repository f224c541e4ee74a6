"""Holding answers to the published OpenAPI file, with no field left undescribed."""

import json
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator

OPENAPI = Path(__file__).parents[2] / "schemas/openapi.json"


@cache
def _validator(name):
    components = json.loads(OPENAPI.read_text(encoding="utf-8"))["components"]
    for schema in components["schemas"].values():
        if "properties" in schema:
            schema["additionalProperties"] = False
    return Draft202012Validator({"$ref": f"#/components/schemas/{name}", "components": components})


def check(name, answer):
    _validator(name).validate(answer)
