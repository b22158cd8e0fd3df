"""Sends each example of the reference page to a real server, in a room where it makes sense."""
import contextlib
import json
import re

from served import ROOT, Line

from description.language import Sender, When
from description.requests import REQUESTS

PAGE = (ROOT / "docs/protocol-reference.md").read_text(encoding="utf-8")
# Each request as the page shows it, with the fields that the page shows in its reply.
EXAMPLES = [(json.loads(sent), re.findall(r'"(\w+)":', reply))
            for sent, reply in re.findall(r"^→ (.*)\n← (.*)$", PAGE, re.MULTILINE)]


class Camp:
    """Ada is the host, Grace has seat 1, a bot has seat 2, and Sam watches."""

    def __init__(self, connect):
        self.ada, self.grace, self.sam, self.outsider = (connect() for _ in range(4))
        self.grace.ask("hello", patches=True, news=True)
        self.place = self.ada.ask("room.create", name="Ada", seed="examples", clock="manual")
        self.grace.ask("room.join", room=self.place["room"], name="Grace")
        self.sam.ask("room.join", room=self.place["room"], name="Sam", spectate=True)
        self.ada.ask("test.party", bag=[{"item": "Leather Cap"}], seats=[
            {"hero": "Merchant", "level": 30}, {"hero": "Warden"}, {"hero": "Lamplighter", "bot": True}])

    def prepare(self, request):
        """Returns who is to send it."""
        if When.IN_BATTLE in request.when or request.name == "battle.restart":
            self.ada.ask("battle.start", enemies=["Puddle Slime"])
        if request.name in ("journey.vote", "journey.abandon"):
            self.ada.ask("journey.start", journey="The Long Road")
        if request.name == "dice.share":
            self.ada.ask("dice.roll")
            self.ada.ask("test.advance", ms=1000)
        if request.name == "room.reseat":
            self.grace.close()
            self.ada.until(lambda state: state["room"]["seats"][1]["presence"] == "away")
        if request.name == "room.sit":
            return self.sam
        return self.outsider if request.sender in (Sender.ANYONE, Sender.OUTSIDER) else self.ada


@contextlib.contextmanager
def camp_at(port, received):
    with contextlib.ExitStack() as lines:
        yield Camp(lambda: lines.enter_context(contextlib.closing(Line(port, received))))


def send_example(port, example, received):
    request = next(each for each in REQUESTS if each.name == example["type"])
    with camp_at(port, received) as camp:
        own = {key: camp.place[key] for key in ("room", "token") if key in example}
        return camp.prepare(request).ask(**{**example, **own})
