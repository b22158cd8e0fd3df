"""One WebSocket: requests with their replies, and whatever else the server sends."""
import asyncio
import importlib
import inspect
import json
from dataclasses import dataclass
from typing import Any, Callable, Mapping
from urllib.parse import urlsplit

from . import protocol as p
from ._errors import RequestError, offline
from ._patch import patched

# All that the server sends unasked, with a patch as the whole state that it leads to.
Message = (p.StateMessage | p.ChatMessage | p.NewsMessage | p.NoticeMessage | p.WatchPackMessage
           | p.WatchScriptMessage)

# The name has stayed since version 10, while the classes behind it have been replaced.
websockets: Any = importlib.import_module("websockets")
# A dead network closes nothing, so the socket is pinged.
SOCKET_OPTIONS = {"open_timeout": 15, "ping_interval": 10, "ping_timeout": 15, "close_timeout": 1}


def open_socket(url: str) -> Any:
    """From version 15 on, websockets would send even a connection to this machine through HTTP_PROXY."""
    is_local = urlsplit(url).hostname in ("127.0.0.1", "::1", "localhost")
    direct = {"proxy": None} if is_local and "proxy" in inspect.signature(websockets.connect).parameters else {}
    return websockets.connect(url, **SOCKET_OPTIONS, **direct)


@dataclass
class Question:
    text: bytes
    reply: "asyncio.Future[dict[str, Any]]"
    sent: bool = False


class Link:
    def __init__(self, url: str, on_message: Callable[[Message, bool], None],
                 on_close: Callable[["Link", str], None]) -> None:
        """`on_message` is also told whether states before this one may be missing."""
        self.url = url
        self._on_message, self._on_close = on_message, on_close
        self._waiting: dict[int, Question] = {}
        self._unsent: asyncio.Queue[Question] = asyncio.Queue()
        self._held: p.StateMessage | None = None  # what the next patch applies to
        self._last_id = 0
        self._closed = False
        self.cancelled = False
        self.task = asyncio.create_task(self._run())

    def ask(self, type: str, fields: Mapping[str, object]) -> "asyncio.Future[dict[str, Any]]":
        if self._closed:
            raise offline(unsent=True)
        given = {name: value for name, value in fields.items() if value is not None}
        # Encoded here, so that text that cannot be sent fails its own request.
        text = json.dumps({**given, "type": type, "id": self._last_id + 1}, ensure_ascii=False).encode()
        self._last_id += 1
        question = self._waiting[self._last_id] = Question(text, asyncio.get_running_loop().create_future())
        self._unsent.put_nowait(question)
        return question.reply

    def close(self, reason: str = "") -> None:
        if self._closed:
            return
        self._closed = True
        if self.task is not asyncio.current_task():
            self.task.cancel()
        self._on_close(self, reason)
        for question in self._waiting.values():
            if not question.reply.done():
                question.reply.set_exception(offline(reason, not question.sent))
                question.reply.exception()  # Nobody need be waiting for it.

    async def _run(self) -> None:
        try:
            async with open_socket(self.url) as socket:
                writer = asyncio.create_task(self._write(socket))
                try:
                    while not self._closed:
                        self._receive(json.loads(await socket.recv()))
                except websockets.ConnectionClosed as error:
                    self.close(error.rcvd.reason if error.rcvd else "")
                finally:
                    writer.cancel()
        except (OSError, EOFError, ValueError, websockets.WebSocketException):
            pass
        except asyncio.CancelledError:
            # The loop is ending, unless close() did this. Nothing must reconnect then.
            self.cancelled = True
            raise
        finally:
            self.close()

    async def _write(self, socket: Any) -> None:
        try:
            while True:
                question = await self._unsent.get()
                question.sent = True
                await socket.send(question.text)
        except websockets.ConnectionClosed:
            pass

    def _receive(self, message: Any) -> None:
        if message["type"] == "bye":
            self.close(message["reason"])
        elif message["type"] in ("ok", "error"):
            self._settle(message)
        elif message["type"] == "state":
            self._hold(message)
        elif message["type"] != "patch":
            self._on_message(message, False)
        elif self._held and message["base"] == self._held["seq"]:
            state = patched(self._held["state"], message["patch"])
            self._hold({"type": "state", "seq": message["seq"], "state": state})
        else:
            self._held = None
            self.ask("state.get", {}).cancel()

    def _settle(self, reply: dict[str, Any]) -> None:
        # Replies come in order, so one without an id (the request was unreadable) is the oldest's.
        question = self._waiting.pop(reply.get("id", next(iter(self._waiting), 0)), None)
        if not question or question.reply.done():
            return
        if reply["type"] == "ok":
            question.reply.set_result(reply)
        else:
            question.reply.set_exception(RequestError(reply["code"], reply["message"], reply.get("address", "")))

    def _hold(self, message: p.StateMessage) -> None:
        after_gap, self._held = self._held is None, message
        self._on_message(message, after_gap)
