"""The request readers, and the constants that C shares with the description."""
import json
from typing import Iterator

from description.codes import BYES, ERRORS, LIMITS
from description.language import (Field, Flag, Index, ListOf, Request, Sender, Target, Text, When, Whole,
                                  Words)
from description.requests import REQUESTS

from .shapes import NOTICE, listed

HEAD = f"/* {NOTICE} */\n/* clang-format off */"


def header(name: str, *lines: str) -> str:
    guard = f"ONCEMORE_PROTOCOL_GENERATED_{name}_H"
    return "\n".join([HEAD, f"#ifndef {guard}", f"#define {guard}", "", *lines, "", "#endif", ""])


def macro(name: str, rows: list[str]) -> str:
    return " \\\n    ".join([f"#define {name}(X)", *(f"X({row})" for row in rows)])


def constants() -> str:
    errors = [f'{error.code.upper()}, "{error.code}", {json.dumps(error.message)}' for error in ERRORS]
    byes = [f'{bye.reason.upper()}, "{bye.reason}", {bye.close_code}, {json.dumps(bye.is_final)}'
            for bye in BYES]
    return header("CONSTANTS", "enum {", *(f"    {name} = {value}," for name, value in LIMITS.items()), "};",
                  "", macro("ERROR_CODES", ['NONE, "", ""', *errors]), "", macro("BYE_REASONS", byes))


def is_read(field: Field) -> bool:
    """A list of objects is left in the document, for the handler."""
    return not isinstance(field.type, ListOf) or isinstance(field.type.item, Text)


def member_and_reading(field: Field) -> tuple[str, str]:
    """A field's declaration in its struct, and the statement that fills it."""
    name, type = field.name, field.type
    at = f'in, "{name}", {"REQUIRED" if field.required else "OPTIONAL"}'
    if isinstance(type, Flag):
        return f"bool {name};", f"out->{name} = field_flag({at});"
    if isinstance(type, Text):
        rules = [f".min = {type.min}"] + [f".max = {type.max}"] * bool(type.max)
        rules += [".may_be_blank = true"] * type.may_be_blank + [f".check = {type.check}"] * bool(type.check)
        return f"const char *{name};", f"out->{name} = field_text({at}, (text_rules){{{', '.join(rules)}}});"
    if isinstance(type, Index):
        return f"int32_t {name};", f"out->{name} = field_index({at});"
    if isinstance(type, Target):
        return f"request_target {name};", f"out->{name} = field_target({at});"
    if isinstance(type, Whole):
        low = "INT64_MIN" if type.min is None else type.min
        high = "INT64_MAX" if type.max is None else type.max
        c_type = "int32_t" if type.min is not None and type.max is not None and type.max < 2**31 else "int64_t"
        return f"{c_type} {name};", f"out->{name} = ({c_type})field_whole({at}, {low}, {high}, {field.default or 0});"
    if isinstance(type, Words):
        words = ", ".join(json.dumps(word) for word in type.words)
        fallback = type.words.index(str(field.default)) if field.default else 0
        place = f"field_word({at}, (const char *const[]){{{words}, NULL}}, {fallback})"
        value = f"(const {type.c_type}[]){{{', '.join(type.c_values)}}}[{place}]" if type.c_values else place
        return f"{type.c_type} {name};", f"out->{name} = {value};"
    assert isinstance(type, ListOf) and type.max, f"{name} has a type that no request can have"
    return (f"const char *{name}[{type.max}];\n    uint8_t {name}_count;",
            f"out->{name}_count = field_names({at}, out->{name}, {type.max});")


def presence(field: Field) -> str:
    """Whether an optional field was given. A blank or an empty list counts as left out."""
    if isinstance(field.type, Text):
        return f"out->{field.name} != NULL"
    if isinstance(field.type, ListOf):
        return f"out->{field.name}_count > 0"
    if isinstance(field.type, Whole) and field.default == -1:
        return f"out->{field.name} != -1"
    finder = "field_is_worded" if isinstance(field.type, Words) else "field_is_given"
    return f'{finder}(in, "{field.name}")'


def struct(request: Request) -> Iterator[str]:
    fields = list(filter(is_read, request.fields))
    yield f"typedef struct {request.snake_name}_request {{"
    yield from (f"    {member_and_reading(field)[0]}" for field in fields)
    yield from (f"    bool has_{field.name};" for field in fields if not field.required)
    yield f"}} {request.snake_name}_request;\n"


def has_struct(request: Request) -> bool:
    return any(map(is_read, request.fields))


def for_action(request: Request, action: str, statements: list[str]) -> Iterator[str]:
    if not action:
        yield from (f"    {statement}" for statement in statements)
        return
    words = next(field.type for field in request.fields if field.name == "action")
    assert isinstance(words, Words)
    yield f"    if (out->action == {words.c_values[words.words.index(action)]}) {{"
    yield from (f"        {statement}" for statement in statements)
    yield "    }"


def reader(request: Request) -> Iterator[str]:
    yield f"static void read_{request.snake_name}(incoming *in)\n{{"
    yield f"    {request.snake_name}_request *out = &in->as.{request.snake_name};"
    for field in filter(is_read, request.fields):
        statements = [member_and_reading(field)[1]]
        statements += [] if field.required else [f"out->has_{field.name} = {presence(field)};"]
        yield from for_action(request, field.for_action, statements)
    if either := request.either:
        first, others = either.names[0], listed([f'"{name}"' for name in either.names[1:]], "or")
        given = " + ".join(f"out->has_{name}" for name in either.names)
        rules = [("== 0", f"given, or else {others}")] + [("> 1", f"left out beside {others}")] * either.exclusive
        for test, expected in rules:
            yield from for_action(request, either.for_action, [
                f"if ({given} {test})", f'    field_reject(in, "{first}", {json.dumps(expected)});'])
    yield "}\n"


def requests_header() -> str:
    with_fields = list(filter(has_struct, REQUESTS))
    return header(
        "REQUESTS",
        '#include "common/combat/combat.h"', "",
        macro("REQUEST_TYPES", [f"{each.snake_name.upper()}, {each.snake_name}" for each in REQUESTS]), "",
        "typedef enum request_type {", *(f"    REQUEST_{each.snake_name.upper()}," for each in REQUESTS),
        "    REQUEST_TYPE_COUNT", "} request_type;", "",
        "/* Each of the last three includes the one before it. */",
        "typedef enum request_sender {", *(f"    SENDER_{sender.name}," for sender in Sender),
        "} request_sender;", "",
        "enum {", *(f"    WHEN_{when.name} = {1 << bit}," for bit, when in enumerate(When)), "};", "",
        "/* By index or by name; the other is NOBODY or NULL. */",
        "typedef struct request_target {", "    int32_t index;", "    const char *name;", "} request_target;", "",
        *(line for each in with_fields for line in struct(each)),
        "typedef union request_fields {",
        *(f"    {each.snake_name}_request {each.snake_name};" for each in with_fields), "} request_fields;")


def requests_source() -> str:
    def row(request: Request) -> str:
        conditions = " | ".join(f"WHEN_{when.name}" for when in request.when) or "0"
        has_seat = json.dumps(any(field.name == "seat" for field in request.fields))
        read = f"read_{request.snake_name}" if has_struct(request) else "NULL"
        return (f'    {{REQUEST_{request.snake_name.upper()}, "{request.name}", SENDER_{request.sender.name}, '
                f"{conditions}, {has_seat}, {read}}},")

    return "\n".join([HEAD, '#include "protocol/fields.h"', "",
                      *(line for each in filter(has_struct, REQUESTS) for line in reader(each)),
                      "const request_kind request_kinds[REQUEST_TYPE_COUNT] = {", *map(row, REQUESTS), "};", ""])
