"""The types of the Python library, and its method for each request."""
import json
import keyword

from description.codes import BYES
from description.language import (AnyOf, Anything, Flag, Id, Index, ListOf, MapOf, Number, Record, Request, Target,
                                  Text, Type, Union, Whole, Words)
from description.matches import MATCH_TYPES
from description.requests import REQUESTS

from .shapes import NOTICE, always_required, named_types, plain, who_and_when

HEAD = f"# {NOTICE}\n# flake8: noqa"
SIMPLE: dict[type, str] = {Flag: "bool", Text: "str", Whole: "int", Index: "int", Number: "float",
                           Target: "int | str", Id: "float | str", Anything: "object"}


def literals(words: Words) -> str:
    return f"Literal{json.dumps(list(words.words))}"


def use(shape: Type, module: str = "") -> str:
    if isinstance(shape, (Record, Union, Words)) and shape.name:
        return module + shape.name
    if isinstance(shape, Words):
        return literals(shape)
    if isinstance(shape, ListOf):
        # A list of one of the kinds is not a list of their union, but it is a Sequence of it.
        return f"{'Sequence' if isinstance(shape.item, AnyOf) else 'list'}[{use(shape.item, module)}]"
    if isinstance(shape, AnyOf):
        return " | ".join(use(each, module) for each in shape.types)
    if isinstance(shape, MapOf):
        return f"dict[str, {use(shape.value, module)}]"
    return SIMPLE[type(shape)]


def define(shape: Record | Union | Words) -> str:
    if isinstance(shape, Words):
        return f"{shape.name} = {literals(shape)}"
    if isinstance(shape, Union):
        return f"# {shape.doc}\n{shape.name} = Union[{', '.join(map(use, shape.variants))}]"
    # The class syntax cannot have a key such as "from".
    lines = [f"# {plain(shape.doc)}", f'{shape.name} = TypedDict("{shape.name}", {{']
    for field in shape.fields:
        annotation = use(field.type) if field.required else f"NotRequired[{use(field.type)}]"
        lines.append(f'    "{field.name}": {annotation},{"  # " + plain(field.doc) if field.doc else ""}')
    return "\n".join([*lines, "})"])


def types() -> str:
    return "\n\n".join([f'{HEAD}\n"""The types of all that a server sends."""\n'
                        "from typing import Literal, NotRequired, Sequence, TypedDict, Union",
                        *map(define, named_types(*MATCH_TYPES))]) + "\n"


def method(request: Request) -> str:
    parameters, entries = ["self", "*"] if request.fields else ["self"], []
    for field in request.fields:
        name = field.name + "_" * keyword.iskeyword(field.name)
        parameters.append(f"{name}: {use(field.type, 'p.')}{'' if always_required(field) else ' | None = None'}")
        entries.append(f'"{field.name}": {name}')
    reply = f"p.{request.pascal_name}Reply"
    return "\n".join([f"    async def {request.snake_name}({', '.join(parameters)}) -> {reply}:",
                      f'        """{plain(request.doc)} {who_and_when(request)}"""',
                      f'        return cast({reply}, await self.request("{request.name}", {{{", ".join(entries)}}}))'])


def methods() -> str:
    final = json.dumps([bye.reason for bye in BYES if bye.is_final])
    repeatable = json.dumps([request.name for request in REQUESTS if request.repeatable])
    return "\n\n".join([
        f"{HEAD}\nfrom abc import ABC, abstractmethod\nfrom typing import Any, Literal, Mapping, cast",
        "from . import protocol as p",
        f"# A client should not reconnect after these.\nFINAL_REASONS = frozenset({final})\n"
        "# Sending one of these twice does no harm, provided that it has its `key`, `turn` or `stop`.\n"
        f"REPEATABLE = frozenset({repeatable})\n",
        'class RequestMethods(ABC):\n    """A method for each request."""',
        "    @abstractmethod\n"
        "    async def request(self, type: str, fields: Mapping[str, object] | None = None) -> dict[str, Any]: ...",
        *map(method, REQUESTS)]) + "\n"
