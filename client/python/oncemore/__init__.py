"""A client for the Oncemore battle server. Start with `connect`; `oncemore.protocol` has the types."""
from ._backend import ApiError, Backend
from ._client import Client, Update, connect
from ._connection import Place
from ._errors import RequestError
from ._link import Message

__all__ = ["ApiError", "Backend", "Client", "Message", "Place", "RequestError", "Update", "connect"]
