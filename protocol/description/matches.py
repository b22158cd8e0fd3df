"""The bodies of the calls about matches. They are declared in openapi.json, and only read here."""
import json
from dataclasses import replace
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

from .creatures import EQUIPMENT
from .language import FLAG, NUMBER, TEXT, WHOLE, AnyOf, Field, ListOf, MapOf, Record, Type, Words

SCHEMAS = json.loads((Path(__file__).parent.parent / "openapi.json").read_bytes())["components"]["schemas"]
SIMPLE = {"boolean": FLAG, "string": TEXT, "integer": WHOLE, "number": NUMBER}
known: dict[str, Type] = {"Equipment": EQUIPMENT}


def component(name: str) -> Type:
    if name not in known:
        known[name] = convert(SCHEMAS[name], name if name.startswith("Match") else f"Match{name}")
    return known[name]


def convert(schema: dict[str, Any], name: str) -> Type:
    """An object that has no name of its own is named after the way to it."""
    if "$ref" in schema:
        owner, *path = schema["$ref"].removeprefix("#/components/schemas/").split("/")
        return convert(reduce(getitem, path, SCHEMAS[owner]), name) if path else component(owner)
    if "enum" in schema:
        return Words(schema["enum"])
    # The API also takes a null or an empty object in some places, which a typed caller has no use for.
    json_type = schema["type"] if isinstance(schema["type"], str) else schema["type"][0]
    if json_type == "array":
        return ListOf(convert(schema["items"], name.removesuffix("s")), schema.get("maxItems"))
    if json_type != "object":
        return SIMPLE[json_type]
    if "properties" not in schema:
        return MapOf(convert(schema["additionalProperties"], name))
    return Record(name, schema.get("description", "A part of a [match](backend.md)."), [
        Field(key, convert(member, name + key.title()), member.get("description", ""),
              key in schema.get("required", []))
        for key, member in schema["properties"].items()])


def record(name: str) -> Record:
    found = component(name)
    assert isinstance(found, Record)
    return found


def type_of(name: str, key: str) -> Type:
    return next(field.type for field in record(name).fields if field.name == key)


# A result's seats go into the next match as they are.
RESULT_SEATS = type_of("Result", "seats")
assert isinstance(RESULT_SEATS, ListOf)
SEATS = ListOf(AnyOf([record("Seat"), RESULT_SEATS.item]))
BODY = replace(record("MatchBody"), fields=[replace(field, type=SEATS) if field.name == "seats" else field
                                            for field in record("MatchBody").fields])
MATCH_TYPES = [BODY, record("Match"), record("MatchWithSeats")]
