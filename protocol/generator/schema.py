"""The JSON Schema that the server serves. Its objects are open, since later releases add fields."""
import json
from typing import Any

from description.language import (Anything, Field, Flag, Id, Index, ListOf, MapOf, Number, Record, Request,
                                  Target, Text, Type, Union, Whole, Words)
from description.requests import REQUESTS

from .shapes import NOTICE, always_required, named_types, plain, tag_of

Schema = dict[str, Any]

SIMPLE: dict[type, Schema] = {
    Flag: {"type": "boolean"}, Number: {"type": "number"}, Index: {"type": "integer"}, Anything: {},
    Target: {"type": ["integer", "string"]}, Id: {"type": ["number", "string"]},
}


def present(**keywords: object) -> Schema:
    return {key: value for key, value in keywords.items() if value not in (None, "", [])}


def reference(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name.lower()}"}


def use(shape: Type) -> Schema:
    return reference(shape.name) if isinstance(shape, (Record, Union, Words)) and shape.name else define(shape)


def define(shape: Type) -> Schema:
    if isinstance(shape, Text):
        return present(type="string", minLength=shape.min or None, maxLength=shape.max, pattern=shape.pattern)
    if isinstance(shape, Whole):
        return present(type="integer", minimum=shape.min, maximum=shape.max)
    if isinstance(shape, Words):
        return {"enum": list(shape.words)}
    if isinstance(shape, ListOf):
        return present(type="array", items=use(shape.item), maxItems=shape.max)
    if isinstance(shape, MapOf):
        return {"type": "object", "propertyNames": {"pattern": "^[^A-Z]+$"},
                "additionalProperties": use(shape.value)}
    if isinstance(shape, Record):
        return present(description=plain(shape.doc), type="object",
                       required=[field.name for field in shape.fields if field.required],
                       properties={field.name: {**use(field.type), **present(description=plain(field.doc))}
                                   for field in shape.fields})
    if isinstance(shape, Union):
        return tagged(shape.doc, shape.tag, {tag_of(each): each.name for each in shape.variants})
    return SIMPLE[type(shape)]


def tagged(doc: str, tag: str, variants: dict[str, str]) -> Schema:
    """Unlike with `oneOf`, a validator looks at one variant only, and reports what is wrong with it."""
    return {"description": doc, "type": "object", "required": [tag], "properties": {tag: {"enum": list(variants)}},
            "allOf": [{"if": {"properties": {tag: {"const": word}}}, "then": reference(name)}
                      for word, name in variants.items()]}


def request_field(field: Field) -> Schema:
    blank = isinstance(field.type, Words) or (isinstance(field.type, Text) and field.type.may_be_blank)
    absent = {"enum": [None, ""] if blank else [None]}
    value = use(field.type) if always_required(field) else {"anyOf": [use(field.type), absent]}
    return {**value, **present(description=plain(field.doc), default=field.default)}


def given(request: Request, name: str) -> Schema:
    shape = next(field.type for field in request.fields if field.name == name)
    return {"required": [name], "properties": {name: {"not": {"enum": [None, "", []]}, **use(shape)}}}


def for_action(request: Request, action: str, rule: Schema) -> Schema:
    if not action:
        return rule
    is_default = any(field.name == "action" and field.default == action for field in request.fields)
    chosen: Schema = {"properties": {"action": {"enum": [action, None, ""]}}} if is_default else {
        "required": ["action"], "properties": {"action": {"const": action}}}
    return {"if": chosen, "then": rule}


def define_request(request: Request) -> Schema:
    rules = [for_action(request, field.for_action, given(request, field.name))
             for field in request.fields if field.required and field.for_action]
    if either := request.either:
        rules.append(for_action(request, either.for_action,
                                {"anyOf": [given(request, name) for name in either.names]}))
    properties = {"type": {"const": request.name}, "id": {"type": ["number", "string", "null"]},
                  **{field.name: request_field(field) for field in request.fields}}
    return present(description=plain(request.doc), type="object",
                   required=["type", *(field.name for field in request.fields if always_required(field))],
                   properties=properties, allOf=rules)


def document() -> str:
    definitions = {
        "request": tagged("Anything that a client sends.", "type", {each.name: each.name for each in REQUESTS}),
        **{request.name: define_request(request) for request in REQUESTS},
        **{shape.name.lower(): define(shape) for shape in named_types()},
    }
    definitions["errormessage"] |= {"if": {"properties": {"code": {"const": "moved"}}},
                                    "then": {"required": ["address"]}}
    head = {"$comment": NOTICE, "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": "Oncemore protocol 1", "description": "One message, in either direction.",
            "anyOf": [reference("servermessage"), reference("request")]}
    # One definition to a line keeps the file small and a change easy to find.
    lines = [f"  {json.dumps(key)}: {json.dumps(value)}," for key, value in head.items()]
    entries = ",\n".join(f"    {json.dumps(name)}: {json.dumps(value)}" for name, value in definitions.items())
    return "\n".join(["{", *lines, '  "$defs": {', entries, "  }", "}", ""])
