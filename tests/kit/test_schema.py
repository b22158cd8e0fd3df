"""Real traffic fits the schema that the server serves, and wrong messages do not."""
import copy
import http.client
import json
import subprocess
import tempfile
import unittest

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from served import PROGRAM, ROOT, serve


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
    """Everything that was received, and each request beside the type of its reply."""
    with tempfile.NamedTemporaryFile("r", encoding="utf-8") as file:
        subprocess.run([PROGRAM, "test", "--timeout", "60000", "--record", file.name,
                        ROOT / "tests/scenarios"], check=True)
        lines = [json.loads(line) for line in file]
    received, accepted, unanswered = [], [], {}
    for line in lines:
        if "sent" in line:
            unanswered[line["client"]] = line["sent"]
            continue
        received.append(line["received"])
        if line["received"]["type"] in ("ok", "error"):
            request = unanswered.pop(line["client"], None)
            if request and line["received"].get("code") not in ("bad_request", "unknown_type"):
                accepted.append(request)
    return received, accepted


class Schema(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        connection = http.client.HTTPConnection("127.0.0.1", int(serve(cls)))
        cls.addClassCleanup(connection.close)
        connection.request("GET", "/schema.json")
        cls.schema = json.load(connection.getresponse())
        cls.validator = Draft202012Validator(cls.schema)
        cls.received, cls.requests = record_scenarios()
        cls.battles = [m for m in cls.received if m.get("state", {}).get("battle", {}).get("turns")]
        cls.dump = next(m for m in cls.battles if m["state"]["battle"]["waiting"]
                        and m["state"]["battle"]["turns"][0][0]["kind"] == "damage")

    def test_it_is_a_valid_schema(self):
        Draft202012Validator.check_schema(self.schema)

    def test_real_traffic_fits(self):
        seen = set()
        for message in self.received + self.requests:
            if new := set(features(message)) - seen:
                seen |= new
                if error := best_match(self.validator.iter_errors(message)):
                    self.fail(f"{error.json_path}: {error.message[:300]} in {json.dumps(message)}")

    def test_the_scenarios_reach_every_request_code_and_kind(self):
        named = self.schema["$defs"]
        self.assertEqual({request["type"] for request in self.requests},
                         {choice["$ref"].split("/")[-1] for choice in named["request"]["oneOf"]})
        self.assertEqual({m["code"] for m in self.received if m["type"] == "error"},
                         set(named["errorcode"]["enum"]) - {"moved"})
        self.assertEqual({m["reason"] for m in self.received if m["type"] == "bye"},
                         set(named["bye"]["properties"]["reason"]["enum"]) - {"moved", "too_slow", "banned"})
        self.assertEqual({action["kind"] for m in self.battles
                          for shot in m["state"]["battle"]["turns"] for action in shot},
                         set(named["action"]["properties"]["kind"]["enum"]))

    def test_every_field_that_the_server_sends_is_described(self):
        described = json.dumps(self.schema)
        paths = {feature[0] for message in self.received for feature in features(message)}
        keys = {path.rsplit(".", 1)[1].strip("[]") for path in paths if path}
        self.assertEqual({key for key in keys if f'"{key}"' not in described}, set())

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
