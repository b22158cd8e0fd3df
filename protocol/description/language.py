"""What a declaration is made of."""
from __future__ import annotations

from dataclasses import dataclass, field as dataclass_field
from enum import Enum
from functools import cached_property
from typing import Mapping, Sequence


class Type:
    """The type of a JSON value."""


@dataclass(frozen=True)
class Flag(Type):
    pass


@dataclass(frozen=True)
class Text(Type):
    min: int = 0
    max: int | None = None
    pattern: str = ""
    # In a request, "" counts as left out, since a typed engine cannot leave a string out.
    may_be_blank: bool = False
    # A function of protocol/fields.h that checks more than the length.
    check: str = ""


@dataclass(frozen=True)
class Whole(Type):
    min: int | None = None
    max: int | None = None


@dataclass(frozen=True)
class Index(Type):
    """A whole number that names something. Whether that exists is for the handler to say."""


@dataclass(frozen=True)
class Number(Type):
    pass


@dataclass(frozen=True)
class Target(Type):
    """An index or a name."""


@dataclass(frozen=True)
class Id(Type):
    """A number or a string."""


@dataclass(frozen=True)
class Anything(Type):
    pass


@dataclass(frozen=True, eq=False)
class Words(Type):
    """One of a few strings. A request's reader gives the constant at the same place in `c_values`."""
    words: Sequence[str]
    name: str = ""
    c_type: str = "int"
    c_values: Sequence[str] = ()


@dataclass(frozen=True)
class ListOf(Type):
    item: Type
    max: int | None = None


@dataclass(frozen=True)
class MapOf(Type):
    """An object whose keys are names from the pack."""
    value: Type


@dataclass(frozen=True, eq=False)
class AnyOf(Type):
    types: Sequence[Type]


@dataclass(frozen=True)
class Field:
    name: str
    type: Type
    doc: str
    required: bool = True
    default: int | str | None = None
    # The request's `action` for which the field is read at all.
    for_action: str = ""


@dataclass(frozen=True, eq=False)
class Record(Type):
    name: str
    doc: str
    fields: Sequence[Field]


@dataclass(frozen=True, eq=False)
class Union(Type):
    """Records that are told apart by the field `tag`."""
    name: str
    doc: str
    tag: str
    variants: Sequence[Record]


class Sender(Enum):
    """Who may send a request. Each of the last three includes the one before it."""
    ANYONE = "Anyone may send it"
    OUTSIDER = "A connection that is in no room may send it"
    MEMBER = "Any player or spectator in a room may send it"
    PLAYER = "A player may send it"
    HOST = "The host may send it"


class When(Enum):
    TEST_MODE = "in test mode"
    IN_BATTLE = "during a battle"
    IN_LOBBY = "between battles"
    NO_MATCH = "outside a match"
    NO_JOURNEY = "outside a journey"
    UNPAUSED = "unless the room is paused"


@dataclass(frozen=True)
class Either:
    """One of these optional fields must be given, and if `exclusive`, no more than one."""
    names: Sequence[str]
    exclusive: bool = False
    for_action: str = ""


@dataclass(frozen=True)
class Request:
    name: str
    doc: str
    sender: Sender
    when: Sequence[When] = ()
    fields: Sequence[Field] = ()
    either: Either | None = None
    reply: Sequence[Field] = ()
    # Sending it twice does what sending it once does, so the libraries resend it after a drop.
    repeatable: bool = False
    # The fields of the reference's example, which a test sends to a real server.
    example: Mapping[str, object] = dataclass_field(default_factory=dict)

    @property
    def snake_name(self) -> str:
        return self.name.replace(".", "_")

    @property
    def pascal_name(self) -> str:
        return self.name.title().replace(".", "")

    @cached_property
    def reply_record(self) -> Record:
        return Record(f"{self.pascal_name}Reply", f"The `ok` that answers `{self.name}`.",
                      [tag("type", "ok"), REPLY_ID, *self.reply])


def field(name: str, type: Type, doc: str, for_action: str = "") -> Field:
    return Field(name, type, doc, for_action=for_action)


def optional(name: str, type: Type, doc: str, default: int | str | None = None,
             for_action: str = "") -> Field:
    return Field(name, type, doc, False, default, for_action)


def tag(name: str, word: str) -> Field:
    return Field(name, Words([word]), "")


FLAG, TEXT, WHOLE, NUMBER, INDEX = Flag(), Text(), Whole(), Number(), Index()
COUNT = Whole(0)
# -1 stands for none.
MAYBE_COUNT = Whole(-1)
# The name of something, which a request may leave blank.
NAME = Text(may_be_blank=True)
REPLY_ID = optional("id", Id(), "The request's `id`, if it had one.")
