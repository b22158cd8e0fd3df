"""A private server for a test. With pytest, use the fixture `oncemore_server`."""
import atexit
import contextlib
import os
import secrets
import socket
import subprocess
import tempfile
import threading
from pathlib import Path
from typing import Literal, Sequence

from ._backend import Backend

Folder = str | os.PathLike[str]


class Relay:
    """Stands between the clients and the server, so that the port outlasts a restart and can be cut off."""

    def __init__(self) -> None:
        self.server_port = 0
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port: int = self._listener.getsockname()[1]
        self._sockets: set[socket.socket] = set()
        self._closed = False
        self._acceptor = threading.Thread(target=self._accept, daemon=True)
        self._acceptor.start()

    def drop(self) -> None:
        for end in self._sockets.copy():
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            socket.create_connection(("127.0.0.1", self.port)).close()  # It wakes the acceptor.
            self._acceptor.join()
            self.drop()

    def _accept(self) -> None:
        with self._listener:
            while not self._closed:
                threading.Thread(target=self._serve, args=(self._listener.accept()[0],), daemon=True).start()

    def _serve(self, client: socket.socket) -> None:
        with client, contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.server_port)) as server:
            self._sockets |= {client, server}
            answers = threading.Thread(target=self._copy, args=(server, client), daemon=True)
            answers.start()
            self._copy(client, server)
            answers.join()
            self._sockets -= {client, server}

    @staticmethod
    def _copy(source: socket.socket, sink: socket.socket) -> None:
        with contextlib.suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65536):
                sink.sendall(data)
        with contextlib.suppress(OSError):
            sink.shutdown(socket.SHUT_WR)


class Server:
    """Use `start_server` to make one. As a context manager, it stops at the end."""

    def __init__(self, flags: Sequence[str]) -> None:
        self.api_token = secrets.token_hex(20)
        self._folder = tempfile.TemporaryDirectory(prefix="oncemore-")
        self._log = Path(self._folder.name, "log")
        self._flags = [*flags] if "--db" in flags else ["--db", str(Path(self._folder.name, "rooms.db")), *flags]
        self._process: subprocess.Popen[str] | None = None
        self._relay = Relay()
        self.port = self._relay.port
        self.address = f"127.0.0.1:{self.port}"
        self.backend = Backend(self.address, self.api_token)
        atexit.register(self.stop)

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    @property
    def log(self) -> str:
        """What the server has logged."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    def drop_connections(self) -> None:
        """Cuts every connection, as a failing network would. The server goes on."""
        self._relay.drop()

    def kill(self) -> None:
        """Ends the server as `kill -9` does. Its store stays, for `restart`."""
        self._relay.server_port = 0
        if self._process:
            self._process.kill()
            self._process.communicate()
            self._process = None
        self.drop_connections()

    def restart(self) -> None:
        """Kills the server if it runs, and starts it again on the same port and store."""
        self.kill()
        program = os.environ.get("ONCEMORE") or "oncemore"
        # The program takes its settings from ONCEMORE_… too, and those of a real server must not reach this one.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("ONCEMORE_")}
        with self._log.open("a") as log:
            try:
                self._process = subprocess.Popen(
                    [program, "serve", "--port", "0", "--test-mode", *self._flags], text=True,
                    env={**environment, "ONCEMORE_API_TOKEN": self.api_token},
                    stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log)
            except OSError as error:
                raise RuntimeError(
                    f"Cannot run {program}. Put it on the path, or set ONCEMORE to its file.") from error
        assert self._process.stdout
        if not (line := self._process.stdout.readline()):
            raise RuntimeError(f"{program} did not start:\n{self.log}")
        self._relay.server_port = int(line.rsplit(":", 1)[1])

    def stop(self) -> None:
        """Ends the server and deletes its store."""
        atexit.unregister(self.stop)
        self.kill()
        self._relay.close()
        self._folder.cleanup()


def start_server(*, pack: Folder | Sequence[Folder] = (), seed: str | None = None,
                 clock: Literal["manual"] | None = None, flags: Sequence[str] = ()) -> Server:
    """Starts `oncemore serve` in test mode, on a free port and with a store of its own.

    The program is the file that ONCEMORE names, or else `oncemore` on the path. `pack` is a folder, or several
    in layers. `seed` fixes all chance in every new room, and a manual `clock` moves only by `test_advance`.
    """
    layers = [pack] if isinstance(pack, (str, os.PathLike)) else pack
    server = Server([*(part for layer in layers for part in ("--data", os.fspath(layer))),
                     *([] if seed is None else ["--test-seed", seed]), *(["--manual-clock"] if clock else []), *flags])
    try:
        server.restart()
    except BaseException:
        server.stop()
        raise
    return server
