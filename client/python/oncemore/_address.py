import re


def base_url(address: str, secure: bool = False) -> str:
    """The base of a server's HTTP addresses, from HOST:PORT or from an http(s) or ws(s) URL."""
    if not re.match(r"(http|ws)s?://", address):
        address = f"{'https' if secure else 'http'}://{address}"
    return re.sub(r"^ws(s?://.+?)(/ws)?$", r"http\1", address.rstrip("/"))


def socket_url(address: str, secure: bool = False) -> str:
    return f"ws{base_url(address, secure).removeprefix('http')}/ws"
