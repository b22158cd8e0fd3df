"""The HTTP API's calls about matches. Each is safe to repeat, so it is, until the server answers."""
import asyncio
import contextlib
import http.client
import json
import math
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any, cast
from urllib.parse import quote, urlsplit

from ._address import base_url
from ._retry import PATIENCE, back_off
from .protocol import Match, MatchBody, MatchResult, MatchWithSeats

WAIT_SECONDS = 25  # Well within the minute after which proxies cut a quiet request.


class ApiError(Exception):
    """A call that failed. `code` is the API's error code, or "offline"; `status` is 0 if there was no answer."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(status, code, message)
        self.status, self.code, self.message = status, code, message

    def __str__(self) -> str:
        return self.message


def path_of(id: str) -> str:
    return f"/matches/{quote(id, safe='')}"


class Backend:
    def __init__(self, address: str, token: str, *, patience: float = PATIENCE) -> None:
        """`token` is the server's API token. The server may be out of reach for `patience` seconds."""
        self._url = urlsplit(f"{base_url(address)}/api/v1")
        self._token, self._patience = token, patience

    async def create_match(self, id: str, body: MatchBody) -> MatchWithSeats:
        """Makes a match, or finds the one that this id and body made before."""
        return cast(MatchWithSeats, await self._call("PUT", path_of(id), json.dumps(body)))

    async def get_match(self, id: str) -> Match:
        return cast(Match, await self._call("GET", path_of(id)))

    async def wait_for_result(self, id: str) -> MatchResult:
        """Waits for as long as the match takes."""
        while "result" not in (match := await self._call("GET", f"{path_of(id)}?wait={WAIT_SECONDS}")):
            pass
        return cast(MatchResult, match["result"])

    async def finish_match(self, id: str) -> MatchResult:
        """Lets bots play the match to its end."""
        match = cast(Match, await self._call("POST", f"{path_of(id)}/finish"))
        return match.get("result") or await self.wait_for_result(id)

    async def wait_for_finished(self) -> list[Match]:
        """Waits until there are finished matches, and gives the oldest 100. Store each result, then delete it."""
        while not (page := await self._call("GET", f"/matches?status=finished&wait={WAIT_SECONDS}"))["matches"]:
            pass
        return cast(list[Match], page["matches"])

    async def delete_match(self, id: str) -> None:
        """Collects the result, or calls the match off."""
        await self._call("DELETE", path_of(id))

    async def _call(self, method: str, path: str, body: str | None = None) -> Any:
        give_up_at, attempt = math.inf, 0
        while True:
            status, answer = await self._exchange(method, path, body)
            if 200 <= status < 300:
                return answer
            give_up_at = min(give_up_at, time.monotonic() + self._patience)
            if (status and status != 429 and status < 500) or time.monotonic() >= give_up_at:
                raise ApiError(status, answer["code"], answer["message"])
            await back_off(attempt)
            attempt += 1

    async def _exchange(self, method: str, path: str, body: str | None) -> tuple[int, Any]:
        kind = http.client.HTTPSConnection if self._url.scheme == "https" else http.client.HTTPConnection
        connection = kind(self._url.netloc, timeout=WAIT_SECONDS + 15)

        def exchange() -> tuple[int, Any]:
            status = 0
            try:
                connection.request(method, self._url.path + path, body, {"Authorization": f"Bearer {self._token}"})
                response = connection.getresponse()
                status = response.status if response.status >= 300 else 0
                return response.status, json.loads(response.read()) if response.status != 204 else None
            except (OSError, http.client.HTTPException, json.JSONDecodeError, UnicodeDecodeError):
                # A proxy's error page is not JSON.
                message = f"The server answered {status}." if status else "The server cannot be reached."
                return status, {"code": "offline", "message": message}
            finally:
                connection.close()

        # A thread of its own, since a long wait would hold up the few of the loop's pool.
        pool = ThreadPoolExecutor(1)
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, exchange)
        finally:
            pool.shutdown(wait=False)
            # If the call was cancelled, this ends the thread's wait.
            with contextlib.suppress(OSError):
                if waiting := connection.sock:
                    waiting.shutdown(socket.SHUT_RDWR)
