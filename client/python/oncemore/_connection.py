"""A place in a room that outlasts its links: it follows `moved`, and resumes after a drop."""
import asyncio
import itertools
import secrets
import time
from dataclasses import dataclass
from typing import Any, Callable, Mapping, cast

from ._address import socket_url
from ._errors import Code, RequestError, ended, offline
from ._link import Link, Message
from ._methods import FINAL_REASONS, RequestMethods
from ._retry import PATIENCE, back_off
from ._updates import Backlog
from .protocol import HelloReply

MAX_HOPS = 4
ADOPTION_PATIENCE = 20  # A dead node's rooms are adopted within 10 s.
ENTERING = {"room.create", "room.join", "room.quickjoin", "room.resume"}
PASSING_ERRORS = {"offline", "moved", "storage_failed", "rate_limited", "server_full"}


@dataclass
class Place:
    """What it takes to get back into a room."""
    room: str
    token: str
    seat: int  # -1 for a spectator
    name: str  # the one that was asked for, or "" if the token came from elsewhere
    key: str


class Connection(RequestMethods):
    def __init__(self, address: str, *, key: str | None = None, patience: float = PATIENCE,
                 backlog: int = 1000) -> None:
        self.key = key or secrets.token_hex(16)
        self.patience = patience
        self.greeting: HelloReply | None = None  # the server's latest answer to `hello`
        self.place: Place | None = None
        self._home = socket_url(address)
        self._instance = secrets.token_hex(16)
        self._link: Link | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._resuming: asyncio.Task[None] | None = None
        self._ending: RequestError | None = None  # why the place was lost, or that the client is closed
        self._early: list[tuple[Message, bool]] = []  # held back until the reply says which seat is ours
        self._listeners: list[Callable[[Message], object]] = []
        self._changed = asyncio.Event()
        self._backlog = Backlog(backlog)

    @property
    def reconnecting(self) -> bool:
        return self._resuming is not None

    def on_message(self, listener: Callable[[Message], object]) -> Callable[[], None]:
        """Calls `listener` with each state, line of chat, piece of news and notice. Returns what stops that."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    async def close(self) -> None:
        """Hangs up for good. The seat stays the player's, unless `room_leave` was called first."""
        self._end("closed")
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def request_once(self, type: str, fields: Mapping[str, object] | None = None) -> dict[str, Any]:
        """Like `request`, but it fails with "offline" where that would wait or resend."""
        fields = fields or {}
        self._check_is_open()
        if self.reconnecting:
            raise offline(unsent=True)
        if type in ENTERING and not self.place:
            return await self._enter(type, fields)
        if type == "room.peek":
            return await self._ask_owner(type, fields)
        link = self._link or self._connect(self._home)
        try:
            reply = await link.ask(type, fields)
        except RequestError as error:
            if error.code == "moved":
                link.close()
            raise
        if type == "room.sit" and self.place:
            self.place.seat, self.place.token = reply["seat"], reply["token"]
        if type == "room.leave":
            self._vacate()
        return reply

    def _check_is_open(self) -> None:
        if self._ending and self._ending.code == "closed":
            raise self._ending

    def _notify(self) -> None:
        """Wakes those who wait for the state, the place or `reconnecting` to change."""
        self._changed.set()
        self._changed = asyncio.Event()

    def _keep(self, task: "asyncio.Task[None]") -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _enter(self, type: str, fields: Mapping[str, Any]) -> dict[str, Any]:
        key = fields.get("key") or self.key
        give_up_at = time.monotonic() + ADOPTION_PATIENCE
        for attempt in itertools.count():
            try:
                reply = await self._ask_owner(type, {**fields, "key": key})
                break
            except RequestError as error:
                if error.code != "moved" or time.monotonic() > give_up_at:
                    raise
            await back_off(attempt)
        self._check_is_open()
        self._backlog.clear()
        self._ending = None
        self.place = Place(reply["room"], reply.get("token") or fields["token"], reply["seat"],
                           fields.get("name") or "", key)
        self._arrive()
        if not self._link:
            self._start_resuming(self.place)
        return reply

    def _start_resuming(self, place: Place) -> None:
        self._resuming = asyncio.create_task(self._resume(place))
        self._keep(self._resuming)
        self._notify()

    async def _resume(self, place: Place) -> None:
        give_up_at = time.monotonic() + self.patience
        common = {"room": place.room, "key": place.key, "yield": True}
        for attempt in itertools.count():
            try:
                # A restart may void a spectator's token, and trying it would count against the whole address.
                if place.seat < 0 and place.name:
                    reply = await self._ask_owner("room.join", {**common, "name": place.name, "spectate": True})
                else:
                    reply = await self._ask_owner("room.resume", {**common, "token": place.token})
                place.seat, place.token = reply["seat"], reply.get("token", place.token)
                if self._link:
                    return self._arrive()
            except RequestError as error:
                if error.code not in PASSING_ERRORS or time.monotonic() > give_up_at:
                    return self._end(error.code)
            await back_off(attempt)

    async def _ask_owner(self, type: str, fields: Mapping[str, object]) -> dict[str, Any]:
        """Asks the node that hosts a room, and fails with "moved" if that node cannot be reached."""
        seated = self.place and not self.reconnecting
        url = self._home
        for hop in range(MAX_HOPS):
            self._check_is_open()
            self._early = []
            # The link that holds our seat must stay where it is.
            link = Link(url, lambda *_: None, lambda *_: None) if seated else self._connect(url)
            self._keep(link.task)
            try:
                return await link.ask(type, fields)
            except RequestError as error:
                if error.code == "offline" and hop:
                    break
                if error.code != "moved":
                    raise
                url = socket_url(error.address, self._home.startswith("wss"))
            finally:
                if seated:
                    link.close()
        raise RequestError("moved", "The server that hosts this room cannot be reached.")

    def _arrive(self) -> None:
        self._resuming = None
        early, self._early = self._early, []
        for message, after_gap in early:
            self._receive(message, after_gap)
        self._notify()

    def _vacate(self) -> None:
        if self._resuming and self._resuming is not asyncio.current_task():
            self._resuming.cancel()
        self.place = self._resuming = None
        self._notify()

    def _end(self, code: Code) -> None:
        self._ending = ended(code)
        self._vacate()
        self._hang_up()

    def _hang_up(self) -> None:
        link, self._link = self._link, None
        if link:
            link.close()

    def _connect(self, url: str) -> Link:
        if self._link and self._link.url == url:
            return self._link
        self._hang_up()
        self._link = Link(url, self._receive, self._closed)
        self._keep(self._link.task)
        hello = self._link.ask("hello", {"patches": True, "news": True, "instance": self._instance})
        hello.add_done_callback(self._greeted)
        return self._link

    def _greeted(self, hello: "asyncio.Future[dict[str, Any]]") -> None:
        if not hello.exception():
            self.greeting = cast(HelloReply, hello.result())

    def _receive(self, message: Message, after_gap: bool) -> None:
        if (not self.place or self.reconnecting) and message["type"] != "notice":
            self._early.append((message, after_gap))
            return
        if message["type"] == "state":
            self._backlog.add(message["state"], after_gap)
            self._notify()
        # Through the loop, so that a listener's exception is reported and does not end the connection.
        for listener in self._listeners:
            asyncio.get_running_loop().call_soon(listener, message)

    def _closed(self, link: Link, reason: str) -> None:
        if link is not self._link:
            return
        self._link = None
        if link.cancelled:
            self._end("closed")
        elif self.place and reason in FINAL_REASONS:
            self._end(cast(Code, reason))
        elif self.place and not self.reconnecting:
            self._start_resuming(self.place)
