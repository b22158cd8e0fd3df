"""The types of the JavaScript library, and its method for each request."""
from typing import Iterator, Sequence

from description.codes import BYES
from description.language import (AnyOf, Anything, Field, Flag, Id, Index, ListOf, MapOf, Number, Record, Request,
                                  Target, Text, Type, Union, Whole, Words)
from description.matches import MATCH_TYPES
from description.requests import REQUESTS

from .shapes import NOTICE, always_required, named_types, plain, who_and_when

SIMPLE: dict[type, str] = {Flag: "boolean", Text: "string", Whole: "number", Index: "number", Number: "number",
                           Target: "number | string", Id: "number | string", Anything: "unknown"}


def literals(words: Words) -> str:
    return " | ".join(f"'{word}'" for word in words.words)


def use(shape: Type) -> str:
    if isinstance(shape, (Record, Union, Words)) and shape.name:
        return shape.name
    if isinstance(shape, Words):
        return literals(shape)
    if isinstance(shape, ListOf):
        return f"({use(shape.item)})[]" if " " in use(shape.item) else f"{use(shape.item)}[]"
    if isinstance(shape, AnyOf):
        return " | ".join(use(each) for each in shape.types)
    if isinstance(shape, MapOf):
        return f"Record<string, {use(shape.value)}>"
    return SIMPLE[type(shape)]


def interface(name: str, doc: str, fields: Sequence[Field]) -> Iterator[str]:
    yield f"/** {plain(doc)} */\nexport interface {name} {{"
    for field in fields:
        if field.doc:
            yield f"  /** {plain(field.doc)} */"
        yield f"  {field.name}{'' if always_required(field) else '?'}: {use(field.type)};"
    if not fields:
        yield "  [field: string]: never;"
    yield "}\n"


def types() -> str:
    lines = [f"// {NOTICE}\n"]
    for shape in named_types(*MATCH_TYPES):
        if isinstance(shape, Record):
            lines += interface(shape.name, shape.doc, shape.fields)
        elif isinstance(shape, Union):
            lines.append(f"/** {shape.doc} */\nexport type {shape.name} = {' | '.join(map(use, shape.variants))};\n")
        else:
            lines.append(f"export type {shape.name} = {literals(shape)};\n")
    for request in REQUESTS:
        lines += interface(f"{request.pascal_name}Request", f"The fields of `{request.name}`.", request.fields)
    for suffix, name in (("Request", "Requests"), ("Reply", "Replies")):
        lines += [f"export interface {name} {{",
                  *(f"  '{request.name}': {request.pascal_name}{suffix};" for request in REQUESTS), "}\n"]
    return "\n".join(lines)


def method(request: Request) -> str:
    name = request.pascal_name[0].lower() + request.pascal_name[1:]
    needs_fields = request.either or any(map(always_required, request.fields))
    parameter = f"{{Requests['{request.name}']}} {'fields' if needs_fields else '[fields]'}"
    return "\n".join([
        "  /**", f"   * {plain(request.doc)} {who_and_when(request)}",
        *([f"   * @param {parameter}"] if request.fields else []), "   */",
        f"  {name}({'fields' if request.fields else ''}) {{",
        f"    return this.request('{request.name}'{', fields' if request.fields else ''});", "  }"])


def methods() -> str:
    final = [bye.reason for bye in BYES if bye.is_final]
    return "\n".join([
        f"// {NOTICE}\n",
        "/** @import { Replies, Requests } from '../generated/protocol.js' */\n",
        "/** After a `bye` for one of these, coming back would fight another window, the host or the operator. */",
        f"export const FINAL_REASONS = {final};\n",
        "/** Sending one of these twice does no harm, provided that it has its `key`, `turn` or `stop`. */",
        f"export const REPEATABLE = {[request.name for request in REQUESTS if request.repeatable]};\n",
        "/** A method for each request. */",
        "export class RequestMethods {",
        "  /**", "   * @template {keyof Requests} T", "   * @param {T} _type", "   * @param {Requests[T]} [_fields]",
        "   * @returns {Promise<Replies[T]>}", "   */",
        "  request(_type, _fields) {", "    throw new TypeError('A subclass says how a request is sent.');", "  }\n",
        "\n\n".join(map(method, REQUESTS)), "}", ""])
