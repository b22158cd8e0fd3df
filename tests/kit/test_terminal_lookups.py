"""The terminal client finds fields by their names, so its source is checked against the description."""
import re
import unittest
from collections import defaultdict

from served import ROOT

from description.language import Flag, Id, Index, ListOf, MapOf, Number, Record, Target, Text, Whole, Words
from description.requests import REQUESTS
from generator.shapes import named_types

TEXTS, NUMBERS = (Text, Words), (Whole, Index, Number, Id)
# What each of the terminal's lookups takes its field to be.
READS = {
    "json_get": object, "dump_differs": object, "json_get_text": TEXTS, "dump_is": TEXTS, "json_get_bool": Flag,
    "json_get_int": NUMBERS, "dump_int": NUMBERS, "dump_real": NUMBERS, "dump_at": ListOf, "dump_place_of": ListOf,
    **dict.fromkeys(["dump_count", "dump_first", "FOR_EACH_IN"], (ListOf, MapOf, Record)),
}
WRITES = {"json_string": (*TEXTS, Target), "json_int": (*NUMBERS, Target), "json_bool": Flag, "json_list": ListOf}
READ_NO_MESSAGES = {"saved.c", "terms.c"}
# A line that reads something other than a message, such as the catalog, says so in a comment.
ELSEWHERE = "not in the protocol"


def by_name(fields):
    types = defaultdict(list)
    for field in fields:
        types[field.name].append(field.type)
    return types


RECEIVED = by_name(field for shape in named_types() if isinstance(shape, Record) for field in shape.fields)
SENT = by_name(field for request in REQUESTS for field in request.fields) | {"type": [Text()], "id": [Id()]}


def calls(source):
    """Each call's name and line, and those of its own arguments that are string literals."""
    open_calls = []
    for token in re.finditer(r"/\*.*?\*/|'(?:\\.|[^'])'|\"((?:\\.|[^\"\\])*)\"|(\w*)\(|\)", source, re.DOTALL):
        if token[2] is not None:
            open_calls.append((token[2], source.count("\n", 0, token.start()) + 1, []))
        elif token[0] == ")":
            yield open_calls.pop()
        elif token[1] is not None and open_calls:
            open_calls[-1][2].append(token[1])


def mistakes(source):
    lines = source.split("\n")
    for function, line, texts in calls(source):
        if not any(texts[:1]) or ELSEWHERE in lines[line - 1]:
            continue
        known, wanted = (RECEIVED, READS) if function in READS else (SENT, WRITES)
        if function in wanted:
            types = [each for each in known.get(texts[0], []) if isinstance(each, wanted[function])]
            if not types:
                yield f"{line}: no field {texts[0]} suits {function}"
            elif function == "dump_is" and texts[1:] and not any(
                    isinstance(each, Text) or texts[1] in each.words for each in types):
                yield f"{line}: {texts[0]} is never {texts[1]}"
        for text in texts:
            if re.fullmatch(r"(room|hero|battle|dice|journey|state)\.[a-z]+", text) and not any(
                    request.name == text for request in REQUESTS):
                yield f"{line}: there is no request {text}"


class Lookups(unittest.TestCase):
    def test_the_terminal_names_only_what_is_declared(self):
        sources = {path.relative_to(ROOT): path.read_text(encoding="utf-8")
                   for path in (ROOT / "client/terminal").rglob("*.c") if path.name not in READ_NO_MESSAGES}
        found = [f"{name}:{mistake}" for name, source in sources.items() for mistake in mistakes(source)]
        self.assertFalse(found, "\n".join(found))
        self.assertGreater(sum(call[0] in READS for source in sources.values() for call in calls(source)), 200)

    def test_each_kind_of_mistake_is_noticed(self):
        for source in ['dump_int(json_get(s, "battle"), "trun", 0)', 'json_get_bool(room, "code")',
                       'dump_is(room, "phase", "camp")', 'game_send(game, "room.lok", NULL)',
                       'json_int(&fields, "spectate", 1)']:
            self.assertEqual(len(list(mistakes(source))), 1, source)


if __name__ == "__main__":
    unittest.main()
