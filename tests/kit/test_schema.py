"""Real traffic is exactly what the description says, and wrong messages do not fit the served schema."""
import contextlib
import copy
import http.client
import json
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from reference_examples import EXAMPLES, camp_at, send_example
from served import PROGRAM, ROOT, Line, serve

from description.actions import ACTION
from description.codes import BYES, ERRORS
from description.language import ListOf, Record, Union
from description.messages import MESSAGES
from description.requests import REQUESTS
from generator.shapes import REPLIES, SERVER_MESSAGE, tag_of, walk
from rig import TOKEN, Server

# It needs a cluster, and is left to the tests of one.
OUT_OF_REACH = {"ErrorMessage.address"}


def features(value, path=""):
    """What a schema could object to. A message that adds none is not worth validating again."""
    if isinstance(value, dict):
        yield path, tuple(value), value.get("kind"), value.get("type")
        for key, member in value.items():
            yield from features(member, f"{path}.{key}")
    elif isinstance(value, list):
        yield path, len(value)
        for item in value:
            yield from features(item, f"{path}[]")
    elif isinstance(value, str):
        yield path, value if value.replace("_", "").isalpha() else len(value)
    else:
        yield path, type(value), value and max(-2, min(value, 12))


def changed(message, path, value):
    """A copy with one member replaced, or removed if the value is Ellipsis."""
    result = owner = copy.deepcopy(message)
    *parents, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    for key in parents:
        owner = owner[key]
    if value is ...:
        del owner[last]
    else:
        owner[last] = value
    return result


def record_scenarios():
    """Each message beside the type of the request that it answers, and the well-formed requests."""
    with tempfile.NamedTemporaryFile("r", encoding="utf-8") as file:
        subprocess.run([PROGRAM, "test", "--timeout", "60000", "--record", file.name,
                        ROOT / "tests/scenarios"], stdout=subprocess.DEVNULL)  # Their verdict is another test's.
        lines = [json.loads(line) for line in file]
    received, accepted, unanswered = [], [], {}
    for line in lines:
        if "sent" in line:
            unanswered[line["client"]] = line["sent"]
            continue
        message = line["received"]
        request = unanswered.pop(line["client"], None) if message["type"] in ("ok", "error") else None
        received.append((request and request.get("type"), message))
        if request and message.get("code") not in ("bad_request", "unknown_type"):
            accepted.append(request)
    return received, accepted


def play_a_long_battle(port, received):
    """The built-in game, with patches, has some things that the scenarios' small packs lack."""
    with camp_at(port, received) as camp:
        camp.ada.ask("test.party", seats=[{"hero": "Merchant", "level": 9, "equipment": {"legwear": "Travel Boots"}},
                                          {"hero": "Warden", "level": 9}])
        camp.grace.ask("hero.auto", on=True)
        camp.ada.ask("hero.auto", on=True)
        camp.ada.ask("battle.start", powerlevel=5)
        camp.ada.until(lambda state: state["battle"]["outcome"])
        camp.grace.ask("ping")


def play_the_mishaps(port, received):
    with contextlib.closing(Line(port, received)) as line:
        line.ask("room.create", name="Ada", seed="mishaps")
        line.ask("test.party", seats=[{"hero": "Warden", "level": 30, "spells": ["Mishap", "Pile"]}])
        line.ask("battle.start", enemies=["Puddle Slime"])
        for spell in "Mishap", "Pile", "Pile":
            line.ask("battle.act", spellname=spell)


def enter_a_match_wounded(server, received):
    """Only a backend wounds a hero ahead of a battle, and only an operator sends a notice."""
    seats = [{"player": name, "name": name, "hero": "Warden", "hp": 7, "sp": 3} for name in ("Ada", "Bo")]
    match = server.ok("PUT", "/matches/wounded", {"enemies": ["Puddle Slime"], "seats": seats})
    with contextlib.closing(Line(server.port, received)) as line:
        line.ask("room.resume", room=match["room"], token=match["seats"][0]["token"])
        server.ok("POST", "/announcements", {"text": "Closing at ten"})
        while line.read()["type"] != "notice":
            pass


def break_the_pack(port, folder, received):
    with contextlib.closing(Line(port, received)) as line:
        line.ask("room.create", name="Ada")
        (folder / "spells/broken.json").write_text('{"name": "Broken", "target": "NOBODY"}')
        while line.read().get("loaded") is not False:
            pass


def play_another_game(port, received):
    """A pack with rules of its own has other stats, elements and scopes."""
    with contextlib.closing(Line(port, received)) as line:
        offer = line.ask("hello")
        line.ask("room.create", name="Ada", seed="another game")
        line.ask("test.party", seats=[{"hero": hero["name"], "level": 5, "bot": bool(seat)}
                                      for seat, hero in enumerate(offer["heroes"][:4])])
        line.ask("room.command", on=True)
        for encounter in offer["encounters"]:
            line.ask("hero.sheet")
            line.ask("battle.start", encounter=encounter["name"])
            while not line.state["battle"]["outcome"]:
                line.ask("battle.act", action="auto")
                line.until(lambda state: state["battle"]["waiting"] or state["battle"]["outcome"])


def closed(node):
    """The served schema lets objects gain fields. What this release sends must have none to spare."""
    if node.get("type") == "object" and "properties" in node and "allOf" not in node:
        node["additionalProperties"] = False
    return node


def shape_of(request_type, message):
    if message["type"] == "ok" and request_type:
        return next(request.reply_record for request in REQUESTS if request.name == request_type)
    return SERVER_MESSAGE


def fields_in(value, shape):
    """The declared fields that a valid value has."""
    if isinstance(shape, Union):
        yield from fields_in(value, next(each for each in shape.variants if tag_of(each) == value[shape.tag]))
    elif isinstance(shape, ListOf):
        for item in value:
            yield from fields_in(item, shape.item)
    elif isinstance(shape, Record):
        for field in shape.fields:
            if field.name in value:
                yield field
                yield from fields_in(value[field.name], field.type)


class Schema(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory())) / "mishaps"
        port = serve(cls, "--watch", "--data", "builtin", "--data", shutil.copytree(ROOT / "tests/kit/mishaps", folder))
        connection = http.client.HTTPConnection("127.0.0.1", port)
        cls.addClassCleanup(connection.close)
        connection.request("GET", "/schema.json")
        text = connection.getresponse().read()
        cls.schema, cls.closed = json.loads(text), json.loads(text, object_hook=closed)
        cls.validator = Draft202012Validator(cls.schema)
        cls.traffic, cls.requests = record_scenarios()
        cls.example_replies = [send_example(port, example, cls.traffic) for example, _ in EXAMPLES]
        play_a_long_battle(port, cls.traffic)
        play_the_mishaps(port, cls.traffic)
        break_the_pack(port, folder, cls.traffic)
        with_api = Server(folder.parent, db="none", flags=[], data="builtin", token=TOKEN, port=0)
        cls.addClassCleanup(with_api.stop)
        enter_a_match_wounded(with_api, cls.traffic)
        play_another_game(serve(cls, "--data", ROOT / "examples/scrapyard"), cls.traffic)
        cls.received = [message for _, message in cls.traffic]
        cls.battles = [m for m in cls.received if m.get("state", {}).get("battle", {}).get("turns")]
        cls.dump = next(m for m in cls.battles if m["state"]["battle"]["waiting"]
                        and m["state"]["battle"]["turns"][0][0]["kind"] == "damage")

    @staticmethod
    def problem(schema, definition, message):
        validator = Draft202012Validator({"$defs": schema["$defs"], "$ref": f"#/$defs/{definition.lower()}"})
        error = best_match(validator.iter_errors(message))
        return error and f"{error.json_path}: {error.message[:300]} in {json.dumps(message)[:300]}"

    def test_it_is_a_valid_schema(self):
        Draft202012Validator.check_schema(self.schema)

    def test_the_server_sends_just_what_is_declared(self):
        seen = set()
        for request_type, message in self.traffic:
            definition = shape_of(request_type, message).name
            if new := {(definition, feature) for feature in features(message)} - seen:
                seen |= new
                self.assertIsNone(self.problem(self.closed, definition, message))

    def test_that_check_notices_a_field_that_only_another_record_has(self):
        for path in ("hp", "state.room.hp", "state.battle.participants.0.code", "state.battle.turns.0.0.stacks"):
            self.assertIn("Additional", self.problem(self.closed, "ServerMessage", changed(self.dump, path, 1)))
        self.assertIn("token", self.problem(self.closed, "PingReply", {"type": "ok", "token": "a"}))

    def test_every_declared_field_is_really_sent(self):
        sent = {id(field) for request_type, message in self.traffic
                for field in fields_in(message, shape_of(request_type, message))}
        records = [shape for root in [*REPLIES, *MESSAGES] for shape in walk(root) if isinstance(shape, Record)]
        self.assertEqual({f"{record.name}.{field.name}" for record in records for field in record.fields
                          if id(field) not in sent}, OUT_OF_REACH)

    def test_requests_that_the_server_accepts_fit(self):
        for request in {json.dumps({**each, "id": 1}) for each in self.requests}:
            self.assertIsNone(self.problem(self.schema, "request", json.loads(request)))

    def test_the_reference_has_a_true_example_of_every_request(self):
        self.assertEqual([example["type"] for example, _ in EXAMPLES], [request.name for request in REQUESTS])
        for (example, shown), reply in zip(EXAMPLES, self.example_replies):
            self.assertIsNone(self.problem(self.closed, "request", example))
            self.assertEqual(set(shown), set(reply))

    def test_the_scenarios_reach_every_code_and_kind(self):
        self.assertEqual({m["code"] for m in self.received if m["type"] == "error"},
                         {error.code for error in ERRORS} - {"moved"})
        self.assertEqual({m["reason"] for m in self.received if m["type"] == "bye"},
                         {bye.reason for bye in BYES} - {"moved", "too_slow", "banned"})
        self.assertEqual({action["kind"] for m in self.battles
                          for shot in m["state"]["battle"]["turns"] for action in shot},
                         set(map(tag_of, ACTION.variants)))

    def test_added_fields_fit(self):
        for path in ("novelty", "state.room.novelty", "state.battle.participants.0.novelty"):
            self.validator.validate(changed(self.dump, path, [1]))
        self.validator.validate({"type": "ping", "novelty": None})
        self.validator.validate({"type": "error", "code": "moved", "message": "", "address": "a:1"})

    def test_a_wrong_state_does_not_fit(self):
        for path, value in [
            ("seq", "1"), ("seq", ...), ("state.room", ...), ("state.battle", None),
            ("state.room.phase", "shop"), ("state.room.seats.0.presence", ...),
            ("state.battle.waiting", 1), ("state.battle.seedhash", "beef"),
            ("state.battle.participants.0.hp", -1), ("state.battle.participants.0.hp", 1.5),
            ("state.battle.participants.0.resistances", {"FIRE": 50}),
            ("state.battle.options.0.targets", ["Wolf"]), ("state.battle.options.0.blocked", "no"),
            ("state.battle.turns.0", {}), ("state.battle.turns.0.0.damage", ...),
        ]:
            with self.subTest(path=path, value=value):
                self.assertFalse(self.validator.is_valid(changed(self.dump, path, value)))

    def test_other_wrong_messages_do_not_fit(self):
        for message in [
            [], {}, {"type": "dance"}, {"type": "ping", "id": []}, {"type": "ok", "id": None},
            {"type": "error", "code": "paused"}, {"type": "error", "code": "moved", "message": ""},
            {"type": "bye"}, {"type": "chat", "seat": 0, "name": "Ada"}, {"type": "room.create"},
            {"type": "room.create", "name": "a" * 25}, {"type": "room.lock", "on": "yes"},
            {"type": "battle.start"}, {"type": "battle.start", "enemies": []}, {"type": "battle.act"},
            {"type": "battle.act", "action": "item", "spellindex": 0},
            {"type": "dice.share", "targetindex": 1, "stacks": 21},
        ]:
            with self.subTest(message):
                self.assertFalse(self.validator.is_valid(message))


if __name__ == "__main__":
    unittest.main()
