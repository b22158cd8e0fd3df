"""The states that a client's owner has yet to look at."""
from collections import deque
from dataclasses import dataclass

from .protocol import State


@dataclass
class Change:
    state: State
    missed: bool


def progress(state: State) -> object:
    """Two states that agree in this have no shot between them."""
    if "battle" not in state:
        return None
    battle = state["battle"]
    stacks = [each["dice"]["stacks"] if "dice" in each else 0 for each in battle["participants"]]
    return battle["seedhash"], battle["turn"], battle["outcome"], stacks


class Backlog:
    def __init__(self, limit: int) -> None:
        self.latest: State | None = None
        self.changes: deque[Change] = deque()
        self._limit = limit

    def add(self, state: State, after_gap: bool) -> None:
        missed = after_gap and self.latest is not None and progress(self.latest) != progress(state)
        self.latest = state
        self.changes.append(Change(state, missed))
        if len(self.changes) > self._limit:
            dropped = self.changes.popleft()
            if self.changes and (dropped.missed or "battle" in dropped.state and dropped.state["battle"]["turns"]):
                self.changes[0].missed = True

    def clear(self) -> None:
        self.latest = None
        self.changes.clear()


def awaits(state: State, seat: int) -> bool:
    """Whether the battle waits for the player in this seat, for their own hero or for one that they command."""
    battle = state.get("battle")
    if not battle or not battle["waiting"] or state["room"]["paused"] or seat < 0:
        return False
    open_seat = battle["participants"][battle["open"]]["seat"]
    return open_seat == seat or any(each["seat"] == open_seat and each.get("commander") == seat
                                    for each in state["room"]["seats"])
