"""A page's end of the WebSocket (RFC 6455). Unlike a library's, it can break the rules and stop reading."""
import itertools
import json
import os
import socket
import struct
import time
from collections.abc import Callable, Sequence
from typing import Any

PATIENCE = 90 * int(os.environ.get("DTC_TEST_SLOWNESS", "1"))  # s, on a loaded machine
TEXT, BINARY, CLOSE = 1, 2, 8
# The key, and the answer to it, are the example in section 1.3.
UPGRADE = ["Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13",
           "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ=="]
ACCEPTED = "s3pPLMBiTxaQ9kYGzzhZRbK+xOo="

Message = dict[str, Any]


class Closed(Exception):
    def __init__(self, code: int, reason: str) -> None:
        super().__init__(code, reason)
        self.code, self.reason = code, reason


class Caller:
    """One connection to the server."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.stream = self.socket.makefile("rb")

    def close(self) -> None:
        self.stream.close()
        self.socket.close()

    def request(self, start: str, headers: Sequence[str], body: bytes = b"") -> tuple[int, dict[str, str]]:
        """Gives the reply's status and headers, and leaves its body in the stream."""
        self.socket.sendall("\r\n".join([f"{start} HTTP/1.1", *headers, "", ""]).encode() + body)
        status, *lines = iter(lambda: self.stream.readline().decode().strip(), "")
        return int(status.split()[1]), dict(line.split(": ", 1) for line in lines)


class Page(Caller):
    def __init__(self, port: int) -> None:
        super().__init__(port)
        own = [f"Host: 127.0.0.1:{port}", f"Origin: http://127.0.0.1:{port}"]
        status, headers = self.request("GET /socket", own + UPGRADE)
        assert (status, headers.get("Sec-WebSocket-Accept")) == (101, ACCEPTED)
        self.probes = itertools.count()

    def send_frame(self, payload: bytes, kind: int = TEXT, final: bool = True) -> None:
        size = len(payload)
        length = (bytes([0x80 | size]) if size < 126 else
                  struct.pack(">BH", 0xFE, size) if size < 65536 else struct.pack(">BQ", 0xFF, size))
        self.socket.sendall(bytes([final << 7 | kind]) + length + bytes(4) + payload)  # The mask is zero.

    def send(self, kind: str, **fields: object) -> None:
        self.send_frame(json.dumps({"type": kind, **fields}).encode())

    def take(self, size: int) -> bytes:
        data = self.stream.read(size)
        if len(data) < size:
            raise Closed(1006, "")
        return data

    def receive(self) -> Message:
        """The next message. A binary one has the type "ground", and its `bytes`."""
        parts: list[tuple[int, bytes]] = []
        while True:
            first, size = self.take(2)
            if size >= 126:
                size = int.from_bytes(self.take(2 if size == 126 else 8), "big")
            payload = self.take(size)
            if first & 15 == CLOSE:
                raise Closed(int.from_bytes(payload[:2], "big"), payload[2:].decode())
            parts.append((first & 15, payload))
            if first & 0x80:
                whole = b"".join(part for _, part in parts)
                return dict(json.loads(whole)) if parts[0][0] == TEXT else {"type": "ground", "bytes": whole}

    def wait_for(self, kind: str, holds: Callable[[Message], object] = lambda _: True) -> Message:
        end = time.monotonic() + PATIENCE
        while time.monotonic() < end:
            message = self.receive()
            if message["type"] == kind and holds(message):
                return message
        raise TimeoutError(f"the {kind} message that was wanted did not come")

    def wait_for_close(self) -> tuple[int, str]:
        try:
            self.wait_for("close")
        except Closed as closed:
            return closed.code, closed.reason
        raise AssertionError("no message has that type")

    def notice_for(self, kind: str, **fields: object) -> Message:
        self.send(kind, **fields)
        return self.wait_for("notice")

    def height(self, x: float, y: float) -> float:
        number = next(self.probes)
        self.send("probe", id=number, at=[[x, y]])
        return float(self.wait_for("heights", lambda answer: answer["id"] == number)["heights"][0])

    def wait_for_height(self, x: float, y: float, holds: Callable[[float], object]) -> float:
        end = time.monotonic() + PATIENCE
        while not holds(height := self.height(x, y)):
            if time.monotonic() > end:
                raise TimeoutError(f"the ground at {x}, {y} stays at {height} m")
        return height

    def dig_crater(self, x: float, y: float) -> float:
        """On flat ground. Gives the height of its middle, once that has settled."""
        self.send("blast", at=[x, y], tnt=5)
        self.wait_for_height(x, y, lambda height: height < -0.2)
        self.wait_for("state")  # It may be older than the height.
        self.wait_for("state", lambda state: state["pendingWork"] == 0)
        return self.height(x, y)
