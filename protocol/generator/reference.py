"""The reference page: an entry for each request, message, record and code."""
import json
from typing import Iterator, Sequence

from description.actions import ACTION, COMMON
from description.codes import BYES, ERRORS
from description.language import (Anything, Field, Flag, Id, Index, ListOf, MapOf, Number, Record, Request,
                                  Target, Text, Type, Union, Whole, Words)
from description.messages import MESSAGES
from description.requests import SECTIONS
from description.state import STATE

from .shapes import NOTICE, listed, named_types, tag_of, walk, who_and_when

SIMPLE: dict[type, str] = {Flag: "boolean", Index: "integer", Number: "number", Anything: "any value",
                           Target: "integer or string", Id: "number or string"}
# The first of these that a request has is what makes a second copy of it harmless.
GUARDS = ("turn", "stop", "token", "key")
INTRODUCTION = """# Protocol reference

This page lists every request, every message and every field. [protocol.md](protocol.md) explains how
they fit together, and is the place to start. A field that is marked *optional* may be left out.

The examples use the built-in game. A line with `→` is sent, and a line with `←` is the reply. Any new
state arrives ahead of the reply, and is not shown."""


def describe(shape: Type) -> str:
    if isinstance(shape, (Record, Union)):
        return f"[{shape.name}](#{shape.name.lower()})"
    if isinstance(shape, Words):
        if ERRORS[0].code in shape.words:
            return "[error code](#errors)"
        return listed([f"`{word or json.dumps(word)}`" for word in shape.words], "or")
    if isinstance(shape, Text):
        return f"string of {shape.min} to {shape.max} characters" if shape.min and shape.max else "string"
    if isinstance(shape, Whole):
        return f"integer from {shape.min} to {shape.max:,}" if shape.max else "integer"
    if isinstance(shape, ListOf):
        return f"list of {f'up to {shape.max} ' if shape.max else ''}{describe(shape.item)}"
    if isinstance(shape, MapOf):
        return f"map of {describe(shape.value)}"
    return SIMPLE[type(shape)]


def bullets(fields: Sequence[Field]) -> Iterator[str]:
    for field in fields:
        notes = [describe(field.type)]
        if not field.required:
            notes.append("*optional*" if field.default in (None, -1) else f"*optional*, {field.default} by default")
        if field.for_action:
            notes.append(f"for the action `{field.for_action}`")
        yield f"- `{field.name}` ({'; '.join(notes)}): {field.doc}".removesuffix(": ")


def entry(title: str, doc: str, fields: Sequence[Field]) -> list[str]:
    return [f"### {title}", doc, "\n".join(bullets(fields))]


def request_entry(request: Request) -> list[str]:
    guard = next((f" with its `{field.name}`" for field in request.fields if field.name in GUARDS), "")
    repeating = f" It is safe to repeat{guard}." * request.repeatable
    parts = entry(f"`{request.name}`", f"{request.doc} {who_and_when(request)}{repeating}", request.fields)
    if either := request.either:
        subject = f"The action `{either.for_action}`" if either.for_action else "It"
        names = listed([f"`{name}`" for name in either.names], "and")
        parts.append(f"{subject} needs {'exactly ' * either.exclusive}one of {names}.")
    if request.reply:
        parts += ["The reply has these fields:", "\n".join(bullets(request.reply))]
    sent = json.dumps({"type": request.name, **request.example}, separators=(",", ":"))
    added = "".join(f',"{field.name}":…' for field in request.reply if field.required)
    return [*parts, f'```\n→ {sent}\n← {{"type":"ok"{added}}}\n```']


def page() -> str:
    parts = [f"<!-- {NOTICE} -->", INTRODUCTION]
    for section, requests in SECTIONS.items():
        parts += [f"## {section}", *(part for request in requests for part in request_entry(request))]
    parts += ["## Messages", "Besides `ok`, the server sends messages with these values of `type`."]
    for message in MESSAGES:
        parts += entry(f"The message `{tag_of(message)}`", message.doc, message.fields[1:])
    in_actions = list(walk(ACTION))
    in_state = [shape for shape in dict.fromkeys(reversed(list(walk(STATE)))) if shape not in in_actions]
    others = [shape for shape in named_types() if shape not in in_state + [ACTION, *ACTION.variants]
              and not shape.name.endswith(("Reply", "Message"))]
    for title, shapes in (("The state", in_state), ("Other records", others)):
        parts.append(f"## {title}")
        parts += [part for shape in shapes if isinstance(shape, Record)
                  for part in entry(shape.name, shape.doc, shape.fields)]
    parts += ["## Action", f"{ACTION.doc} Every action has a `kind` and these fields:", "\n".join(bullets(COMMON))]
    for variant in ACTION.variants:
        parts += entry(f"The action `{tag_of(variant)}`", variant.doc, variant.fields[1 + len(COMMON):])
    parts += ["## Errors", "\n".join(f"- `{error.code}`: {error.cause}" for error in ERRORS), "## Reasons for `bye`"]
    for is_final, advice in ((False, "Reconnect after these:"), (True, "Do not reconnect after these:")):
        parts += [advice, "\n".join(f"- `{bye.reason}`: {bye.cause}" for bye in BYES if bye.is_final == is_final)]
    return "\n\n".join(filter(None, parts)) + "\n"
