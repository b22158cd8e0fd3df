"""What a game's author calls: requests that survive a drop, and the room's updates in order."""
import math
import time
from dataclasses import dataclass, field
from typing import Any, AsyncIterator, Callable, Generator, Literal, Mapping

from ._connection import Connection
from ._errors import RequestError
from ._methods import REPEATABLE
from ._retry import PATIENCE, back_off
from ._updates import awaits
from .protocol import Action, Battle, Option, State

# The turn went by, perhaps by the first copy of our own request.
OVERTAKEN = {"stale_turn", "wrong_phase"}


@dataclass(frozen=True)
class Update:
    state: State
    missed: bool  # Some shots before these are lost, so draw `state` afresh.
    my_turn: bool  # The battle waits for this client, and no later update is waiting.
    _client: "Client" = field(repr=False)

    @property
    def battle(self) -> Battle | None:
        return self.state.get("battle")

    @property
    def shots(self) -> list[list[Action]]:
        """What has happened since the update before, to be shown in order."""
        return self.battle["turns"] if self.battle else []

    async def choose(self, option: Option | Literal["auto"], target: int | str | None = None) -> bool:
        """Plays this update's turn, on the option's first target by default. False if the turn had passed."""
        turn = self.battle["turn"] if self.battle else None
        try:
            if isinstance(option, str):
                await self._client.battle_act(action=option, turn=turn)
            else:
                await self._client.battle_act(
                    action=option["action"], spellindex=option["spellindex"], item=option.get("item"), turn=turn,
                    targetindex=next(iter(option["targets"]), None) if target is None else target)
        except RequestError as error:
            if error.code in OVERTAKEN:
                return False
            raise
        return True


class Client(Connection):
    """Awaiting a client connects it, and so does `async with`, which also closes it."""

    def __await__(self) -> Generator[Any, None, "Client"]:
        return self.__aenter__().__await__()

    async def __aenter__(self) -> "Client":
        try:
            await self.request_once("ping")
        except BaseException as error:
            await self.close()
            if isinstance(error, RequestError) and error.code == "offline":
                raise RequestError("offline", f"No server answers at {self._home}.", unsent=True) from None
            raise
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    @property
    def state(self) -> State:
        """The room's latest state. A state is never changed, but replaced."""
        if not self._backlog.latest:
            raise RequestError("not_in_room", "Create or join a room first.")
        return self._backlog.latest

    @property
    def my_turn(self) -> bool:
        """Whether the battle waits for this client, for its own hero or for one that it commands."""
        return bool(self.place and self._backlog.latest and awaits(self._backlog.latest, self.place.seat))

    async def request(self, type: str, fields: Mapping[str, object] | None = None) -> dict[str, Any]:
        """Waits while the client reconnects. If the connection drops before the reply, a request that is safe
        to repeat is sent again, and any other fails with "offline"."""
        guarded = self._guard(type, fields or {})
        place, give_up_at, may_have_counted, attempt = self.place, math.inf, False, 0
        while True:
            while self.reconnecting:
                await self._changed.wait()
            if place and self.place is not place:
                raise self._why_outside()
            try:
                return await self.request_once(type, guarded)
            except RequestError as error:
                if may_have_counted and error.code in OVERTAKEN:
                    return {"type": "ok"}
                if self._ending and (place or self._ending.code == "closed"):
                    raise self._ending from None
                in_doubt = error.code == "offline" and not error.unsent
                may_retry = (not in_doubt or type in REPEATABLE if error.code == "offline"
                             else error.code == "moved" and self.reconnecting)
                give_up_at = min(give_up_at, time.monotonic() + self.patience)
                if not may_retry or time.monotonic() > give_up_at:
                    raise
                may_have_counted |= in_doubt and type in ("battle.act", "journey.vote")
            if not self.reconnecting:
                await back_off(attempt)
            attempt += 1

    async def updates(self) -> AsyncIterator[Update]:
        """Every state since the room was entered, each once and in order. It ends when the client leaves or is
        closed, and raises if the place is lost."""
        changes = self._backlog.changes
        while changes or self.place:
            if changes:
                change = changes.popleft()
                yield Update(change.state, change.missed, not changes and self.my_turn, self)
            else:
                await self._changed.wait()
        if self._ending and self._ending.code != "closed":
            raise self._ending

    async def until(self, test: Callable[[State], object]) -> State:
        """Waits until the latest state passes a test, and takes nothing from `updates`."""
        while self.reconnecting or not test(self.state):
            if not self.place:
                raise self._why_outside()
            await self._changed.wait()
        return self.state

    def _why_outside(self) -> RequestError:
        return self._ending or RequestError("not_in_room", "The client has left the room.")

    def _guard(self, type: str, fields: Mapping[str, object]) -> Mapping[str, object]:
        """Ties a move or a vote to the present turn or stop, so that a second copy cannot count."""
        state = self._backlog.latest
        if type == "battle.act" and fields.get("turn") is None and state and "battle" in state:
            return {**fields, "turn": state["battle"]["turn"]}
        if type == "journey.vote" and fields.get("stop") is None and state and "journey" in state:
            return {**fields, "stop": state["journey"]["stop"]}
        return fields


def connect(address: str, *, key: str | None = None, patience: float = PATIENCE, backlog: int = 1000) -> Client:
    """Use it as `async with connect(…) as client`, or await it. It fails at once if there is no server.

    `address` is HOST:PORT, or a URL such as https://game.example. `key` leads back to this player's seat in any
    room, and is random by default. The server may be out of reach for `patience` seconds, and `backlog` unread
    updates are kept.
    """
    return Client(address, key=key, patience=patience, backlog=backlog)
