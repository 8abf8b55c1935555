"""Twelve clients that wait to be woken and then fetch their page, as a program or as a phone does."""

import http.client
import json
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from referee.web.access import SEAT_COOKIE


class Program:
    """It sends a bearer token, and waits on the API's log."""

    home = "/play"

    def __init__(self, port: int, token: str) -> None:
        self.port, self.headers = port, {"Authorization": f"Bearer {token}"}
        self.connection = http.client.HTTPConnection("127.0.0.1", port)

    def fetch(self, path: str, body: dict | None = None) -> bytes:
        self.connection.request("POST" if body else "GET", path, body and json.dumps(body), self.headers)
        self.response = self.connection.getresponse()
        data = self.response.read()
        assert self.response.status == 200, data
        return data

    def listen(self) -> None:
        self.seq = json.loads(self.fetch("/api/log?after=999999999&wait=0"))["seq"]

    def wait(self) -> None:
        self.seq = json.loads(self.fetch(f"/api/log?after={self.seq}&wait=30"))["seq"]

    def leave(self) -> None:
        self.connection.close()


class Phone(Program):
    """It sends cookies, waits on an event stream, and fetches the live part of its page, with a CSRF token."""

    def __init__(self, port: int, token: str) -> None:
        super().__init__(port, token)
        self.headers = {"Cookie": f"{SEAT_COOKIE}={token}"}
        self.connection.request("GET", "/play", headers=self.headers)
        (response := self.connection.getresponse()).read()
        self.home = response.getheader("Location", "/play")
        self.first_page = self.fetch(self.home)
        if session := self.response.getheader("Set-Cookie"):
            self.headers["Cookie"] += "; " + session.partition(";")[0]
        self.headers["HX-Request"] = "true"

    def listen(self) -> None:
        self.stream = http.client.HTTPConnection("127.0.0.1", self.port)
        self.stream.request("GET", f"{self.home}/stream", headers=self.headers)
        self.events = self.stream.getresponse()
        self.wait()

    def wait(self) -> None:
        while not (line := self.events.readline()).startswith(b"data:"):
            assert line, "the stream ended"

    def leave(self) -> None:
        self.events.close()
        self.stream.close()
        super().leave()


def attack_times(attacker: Program, seats: Sequence[Program], attacks: Sequence[dict]) -> list[float]:
    """Milliseconds from posting each attack until the last of the seats holds its new page."""
    ready, times = threading.Barrier(len(seats) + 1), []

    def refreshed(seat: Program) -> float:
        ready.wait()
        seat.wait()
        seat.fetch(seat.home)
        return time.perf_counter()

    for seat in seats:
        seat.listen()
    with ThreadPoolExecutor(len(seats)) as pool, closing(attacker.connection):
        attacker.listen()
        for attack in attacks:
            waiting = [pool.submit(refreshed, seat) for seat in seats]
            ready.wait()
            time.sleep(0.06)
            start = time.perf_counter()
            attacker.fetch("/api/actions", attack)
            times.append((max(each.result() for each in waiting) - start) * 1000)
    for seat in seats:
        seat.leave()
    return times
