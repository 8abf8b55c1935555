"""Joining, the host's link, and the guards on every request."""

import mimetypes
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from flask import flash, get_flashed_messages

from tests.support.seating import invite, phone, send
from tests.support.served import Served


@pytest.fixture
def game(tmp_path, toy):
    return Served(tmp_path, *toy)


def test_a_new_browser_has_no_seat_and_is_not_the_host(game):
    stranger = game.app.test_client()
    assert stranger.get("/play").status_code == 401
    assert game.id not in stranger.get("/").text
    for path in (f"/table/{game.id}", f"/host/games/{game.id}/seats", "/host/import", "/?host=guess"):
        assert stranger.get(path).status_code == 403


def test_an_invitation_survives_a_look_and_is_redeemed_once(game):
    link, first, second = invite(game, "blue"), game.app.test_client(), game.app.test_client()
    assert second.get(link).status_code == 200
    send(first, link)
    assert first.get("/api/view").json["seat"] == "blue"
    assert second.get(link).status_code == 410


def test_only_the_code_on_the_screen_works(game):
    earlier = invite(game, "blue")
    invite(game, "red")
    assert game.app.test_client().get(earlier).status_code == 410


def test_a_phone_keeps_its_seat_over_a_restart(game):
    cookie = phone(game, "blue").get_cookie("referee_seat").value
    game.restart()
    client = game.app.test_client()
    client.set_cookie("referee_seat", cookie)
    assert client.get("/api/view").json["seat"] == "blue"


def test_a_new_address_costs_a_phone_one_scan_and_nothing_else(game):
    """The test client opens no socket. Like a browser, it keeps its cookies by address."""
    blue = phone(game, "blue")
    game.do("blue", "duel")
    question = blue.get("/api/actions").json[0]
    game.restart()
    moved = game.app.test_client()
    moved.set_cookie("referee_seat", blue.get_cookie("referee_seat").value)
    link = invite(game, "blue")

    game.app.config["SERVER_NAME"] = "127.0.0.2"
    assert moved.get("/play").status_code == 401
    assert send(moved, link).location == f"/game/{game.id}"
    assert question["question"] and moved.get("/api/actions").json[0] == question


def test_a_second_phone_shares_a_seat_and_a_replacement_ends_the_others(game):
    old, mate = phone(game, "blue"), phone(game, "blue")
    assert [client.get(f"/game/{game.id}").status_code for client in (old, mate)] == [200, 200]
    new = phone(game, "blue", replace="yes")
    assert [client.get(f"/game/{game.id}").status_code for client in (old, mate, new)] == [401, 401, 200]
    log = [entry.text for entry in game.view("red").log]
    assert "a seat that is taken: Blue" in log[-2]
    assert "other phones are signed out" in log[-1]


def test_each_phone_of_a_seat_has_its_own_csrf_token_and_a_program_has_none(game):
    pages = [phone(game, "umpire").get(f"/game/{game.id}", headers={"HX-Request": "true"}).text for _ in range(2)]
    first, second = (re.search(r'name="csrf_token" value="([^"]+)"', page)[1] for page in pages)
    assert first != second
    assert not any("<html" in page for page in pages)
    assert "csrf_token" not in game.request("umpire", "/play").text


def test_hosting_is_not_umpiring(game):
    host = game.host()
    assert "Fox" not in host.get(f"/table/{game.id}/forces?of=red").text
    assert host.get(f"/solo/{game.id}/red").status_code == 403
    assert game.request("blue", "/as/red").status_code == 403


def test_the_umpires_first_use_is_announced_once_and_it_can_see_as_a_side(game):
    assert "Fox" in game.request("umpire", "/play/forces?of=red").text
    assert "Fox" not in game.request("umpire", "/as/blue/forces?of=red").text
    assert sum("umpire's seat is in use" in entry.text for entry in game.view("table").log) == 1


def test_tokens_are_stored_hashed(game):
    cookie = phone(game, "blue").get_cookie("referee_seat").value
    stored = b"".join(path.read_bytes() for path in game.folder.glob("referee.sqlite3*"))
    assert game.id.encode() in stored
    assert not any(token.encode() in stored for token in (cookie, game.site.host_token, *game.tokens.values()))


def test_a_cookie_alone_cannot_act(game):
    blue = phone(game, "blue")
    position = game.open_game.state.position
    assert blue.post(f"/game/{game.id}/do/duel").status_code == 400
    assert blue.post("/api/actions", json={"action": "duel"}).status_code == 400
    assert game.open_game.state.position == position


def test_the_same_form_twice_acts_once_even_at_once(game):
    def submit(_):
        response = game.request("blue", "/play/do/seek", "POST", data={"shown": "one:hex", "hex": "0909", "seq": "3"})
        return response.status_code, response.location

    with ThreadPoolExecutor(6) as pool:
        answers = {*pool.map(submit, range(6)), submit("later")}
    assert [status for status, _ in answers] == [303]
    assert sum("searches" in entry.text for entry in game.view("red").log) == 1


def test_a_stale_form_is_refused_with_the_reason(game):
    game.do("blue", "seek", hex="0505")
    blue, fox = phone(game, "blue"), game.id_of("blue", "Fox")
    game.do("red", "sneak", unit="Fox", hex="0606")
    response = send(
        blue,
        f"/game/{game.id}/do/seek",
        f"/game/{game.id}/do/shoot",
        shown=["one:target", "one:drm"],
        target=fox,
        drm="0",
    )
    assert response.status_code == 422
    assert "Target: that is not one you can pick now" in response.text


def test_foreign_host_names_are_refused(game):
    client = game.app.test_client()
    assert client.get("/health", headers={"Host": "elsewhere.example"}).status_code == 400
    assert client.get("/health", headers={"Host": "192.168.1.20:8585"}).status_code == 200


def test_seat_pages_are_not_cached_and_users_text_stays_text(tmp_path, toy):
    game = Served(tmp_path, toy[0], "side,name,hex\nblue,<script>alert(1)</script>,0101")
    page = game.request("blue", "/play/forces")
    assert "&lt;script&gt;alert" in page.text
    assert "<script>alert" not in page.text
    assert page.headers["Cache-Control"] == "no-store"
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]


def test_a_deleted_game_can_be_brought_back(game):
    host = game.host()
    send(host, "/", f"/host/games/{game.id}/deleted", deleted="yes")
    assert game.request("blue", "/play").status_code == 401
    send(host, "/", f"/host/games/{game.id}/deleted", deleted="no")
    assert game.request("blue", "/play").status_code == 200


def test_the_code_follows_the_laptop_to_its_new_address(game):
    host, page, addresses = game.host(), f"/host/games/{game.id}/seats", ["http://127.0.0.2:8585"]
    game.site.find_addresses = lambda: tuple(addresses)
    shown = send(host, page, role="blue").location
    assert "127.0.0.2:8585/join/" in host.get(shown).text
    addresses[0] = "http://127.0.0.3:8585"
    assert "127.0.0.3:8585/join/" in host.get(shown).text


def test_scripts_are_served_as_scripts_whatever_the_system_calls_them(game):
    mimetypes.add_type("text/plain", ".js")
    game.restart()
    assert game.app.test_client().get("/static/referee.js").mimetype == "text/javascript"


def test_another_programs_cookie_that_is_not_utf_8_costs_a_phone_nothing(game):
    """A browser sends a host's cookies to every port."""
    cookies = f"theirs=caf\xe9; referee_seat={phone(game, 'blue').get_cookie('referee_seat').value}"
    client = game.app.test_client(use_cookies=False)
    assert client.get("/api/view", environ_overrides={"HTTP_COOKIE": cookies}).json["seat"] == "blue"


def test_a_message_goes_only_into_the_cookie_of_the_reply_that_made_it(game):
    """Two tabs, or a double tap, send the same cookie."""
    host = game.host()
    with host.session_transaction() as kept:
        kept["_flashes"] = [("message", "First")]
    headers = {"Cookie": f"referee_session={host.get_cookie('referee_session').value}"}
    for message in ("From one tab", "From another"):
        with game.app.test_request_context(headers=headers):
            flash(message)
            assert get_flashed_messages() == ["First", message]
