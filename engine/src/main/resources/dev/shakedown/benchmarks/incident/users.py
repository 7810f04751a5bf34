"""What an estate's traffic.py is written with."""

import http.client
import json
import os
import random
import socket
import ssl
import threading
import time
from dataclasses import dataclass, field
from typing import Any, Callable

MOST_STRETCH = 8
LARGEST_BODY = 8 << 20

variables: dict[str, Any] = {}
"""The trial's seeded values."""

acknowledged: dict[str, Any] = {}
"""Each write that the estate has acknowledged, in order. Copy it before you loop over it."""


class Failed(Exception):
    """A user did not get what they came for. Any other exception counts as that too."""


@dataclass(frozen=True)
class Journey:
    name: str
    run: Callable[["User"], None]
    per_round: int
    at_peak: int


journeys: list[Journey] = []
audits: list[Callable[["User"], list[str]]] = []


def journey(name: str, per_round: int = 1, at_peak: int = 0) -> Callable:
    """Declares something that users do: how often in a round, and how many of them at once at the peak."""

    def declare(run: Callable[["User"], None]) -> Callable:
        journeys.append(Journey(name, run, per_round, at_peak))
        return run

    return declare


def audit(run: Callable[["User"], list[str]]) -> Callable:
    """Declares a function that returns what is wrong with the acknowledged writes. It is repeated while they settle."""
    audits.append(run)
    return run


def stretch() -> float:
    """How many times longer than usual things may take on this machine now."""
    with open("/proc/loadavg", encoding="ascii") as file:
        average, _, _, running, _ = file.read().split()
    waiting = max(float(average), int(running.split("/")[0]))
    return min(max(waiting / len(os.sched_getaffinity(0)), 1), MOST_STRETCH)


def eventually(condition: Callable[[], Any], seconds: float = 10) -> bool:
    """Repeats it until it is true, for so many seconds of an idle machine."""
    pause = 0.2
    while True:
        before = time.monotonic()
        if condition():
            return True
        if seconds <= 0:
            return False
        time.sleep(pause)
        pause = min(pause * 2, stretch())
        seconds -= (time.monotonic() - before) / stretch()


@dataclass(frozen=True)
class Response:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


@dataclass
class User:
    """One journey of one user. Its random numbers depend only on the seed, the journey and the number."""

    number: int
    random: random.Random
    patience: float
    crowd: threading.Barrier | None = None
    written: list[str] = field(default_factory=list)

    @property
    def timeout(self) -> float:
        """The seconds to wait for one answer."""
        return self.patience * stretch()

    def acknowledge(self, key: str, value: Any) -> None:
        """Records a write that the estate has said is safe."""
        acknowledged[key] = value
        self.written.append(key)

    def together(self) -> None:
        """At the peak, waits until all who are on this journey have come as far. Call it once at most."""
        if self.crowd:
            try:
                self.crowd.wait(self.timeout)
            except threading.BrokenBarrierError:
                pass

    def request(
        self,
        method: str,
        address: tuple[str, int],
        path: str,
        body: Any = None,
        *,
        host: str | None = None,
        tls: ssl.SSLContext | None = None,
        headers: dict[str, str] | None = None,
        expect: tuple[int, ...] | None = (200,),
        source: str | None = None,
    ) -> Response:
        """Sends one request on a new connection, from the address source. A body that is not bytes goes as JSON."""
        headers = dict(headers or {})
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(body).encode()
            headers.setdefault("Content-Type", "application/json")
        connection = http.client.HTTPConnection(host or address[0], address[1])
        try:
            connection.sock = socket.create_connection(address, self.timeout, (source, 0) if source else None)
            if tls:
                connection.sock = tls.wrap_socket(connection.sock, server_hostname=connection.host)
            connection.request(method, path, body, headers)
            reply = connection.getresponse()
            response = Response(reply.status, reply.headers, reply.read(LARGEST_BODY))
        except (OSError, http.client.HTTPException) as error:
            raise Failed(f"{method} {path} got no answer: {error}") from error
        finally:
            connection.close()
        if expect and response.status not in expect:
            said = " ".join(response.body[:150].decode(errors="replace").split())
            raise Failed(f"{method} {path} was answered with {response.status}, not {expect[0]}: {said}")
        return response
