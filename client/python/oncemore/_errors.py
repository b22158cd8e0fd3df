from typing import Literal

from .protocol import ByeReason, ErrorCode

# The library adds "offline" when the server cannot be reached, and "closed" after close().
Code = ErrorCode | ByeReason | Literal["offline", "closed"]


class RequestError(Exception):
    """A request that failed. `code` is the server's error code, or the reason why it hung up."""

    def __init__(self, code: Code, message: str, address: str = "", unsent: bool = False) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.address = address  # with "moved", the node that has the room
        self.unsent = unsent  # with "offline", the request is known not to have reached the server

    def __str__(self) -> str:
        return self.message


def offline(reason: str = "", unsent: bool = False) -> RequestError:
    code: Code = "server_full" if reason == "server_full" else "banned" if reason == "banned" else "offline"
    return RequestError(code, "The server cannot be reached.", unsent=unsent)


def ended(code: Code) -> RequestError:
    return RequestError(code, "The client was closed." if code == "closed" else f"The client lost its place: {code}.")
