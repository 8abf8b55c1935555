"""Phones that vanish without closing, and many tabs."""

import socket
from contextlib import ExitStack

import pytest

from referee.web import site
from referee.web.seat import live
from tests.support.served import Served
from tests.support.server import Server

STREAM = "GET /play/stream HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {}\r\n\r\n"


@pytest.fixture
def game(tmp_path, toy):
    return Served(tmp_path, *toy)


def held_open(game, seat):
    """A stream that keeps a thread, or None if the page was told to poll."""
    stream = game.request(seat, "/play/stream").iter_encoded()
    return stream if b"retry: 300\n" in next(stream) else None


def test_one_seats_tabs_leave_waits_for_the_others_and_all_of_them_leave_threads(game, monkeypatch):
    monkeypatch.setattr(site, "MAX_WAITS", 20)
    streams = [held_open(game, seat) for seat in ["blue"] * 17 + ["red"] * 5]
    assert [bool(each) for each in streams] == [True] * 16 + [False] + [True] * 4 + [False]
    assert game.request("blue", "/api/log?after=99&wait=5").status_code == 429
    assert game.request("blue", "/play").status_code == 200
    streams[0].close()
    assert held_open(game, "blue")


def test_the_stream_of_a_phone_that_vanished_ends_by_itself(game, monkeypatch):
    monkeypatch.setattr(site, "MAX_WAITS", 1)
    monkeypatch.setattr(live, "LIFETIME", 0.01)
    vanished = held_open(game, "blue")
    assert not held_open(game, "red")
    assert list(vanished) == []
    assert held_open(game, "red")


def test_a_real_server_answers_with_more_silent_streams_than_it_has_threads(tmp_path):
    tokens = [token for _ in range(3) for token in Served(tmp_path, "red-strike").tokens.values()]
    assert len(tokens) * 14 > site.MAX_WAITS + site.SPARE_THREADS
    with ExitStack() as stack:
        stack.callback((server := Server(tmp_path)).kill)
        for token in tokens * 14:
            phone = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=20))
            phone.sendall(STREAM.format(token).encode())
            assert phone.recv(12) == b"HTTP/1.1 200"
        assert server.call(tokens[0], "/api/actions", {"action": "next-phase"})[0] == 200
