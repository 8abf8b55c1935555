import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.served import Served
from tests.support.twins import NOT_AN_ID

UNITS = """side,name,type,hex,capacity,strength
nato,Frigate,surface,412,3,
nato,Brigade,ground,04.14,,6
wp,Hidden boat,submarine,0505,2,
wp,Parked jet,air,0909,3,"""


@pytest.fixture
def game(tmp_path):
    return Served(tmp_path, "red-strike", UNITS)


def units(game, seat):
    return game.request(seat, "/api/view").json["units"]


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer wrong"}, {"Authorization": "Bearer "}])
def test_no_seat_without_a_token(game, headers):
    for path in ("/play", "/api/view", "/api/log", "/api/actions", "/play/stream"):
        assert game.app.test_client().get(path, headers=headers).status_code == 401
    assert game.app.test_client().post("/api/actions", headers=headers, json={}).status_code == 401


def test_a_view_holds_own_units_and_contacts_with_nulls_for_secrets(game):
    seen = {(u["side"], u["name"], u["hex"], u["hits"], u["detected"]) for u in units(game, "nato")}
    own = {("nato", "Frigate", "0412", 0, False), ("nato", "Brigade", "0414", 0, True)}
    assert seen == own | {("wp", None, "0505", None, False)}
    assert [unit["name"] for unit in units(game, "table") if unit["name"]] == ["Brigade"]
    assert len(units(game, "umpire")) == 4


def test_ids_are_opaque_and_never_shared_by_two_units(game):
    owners = {}
    for seat in game.tokens:
        for unit in units(game, seat):
            assert re.fullmatch(r"[\w-]{12,}", unit["id"])
            assert owners.setdefault(unit["id"], unit["hex"]) == unit["hex"]


def test_corrections_and_undo(game):
    frigate = game.id_of("nato", "Frigate")
    game.do("nato", "set-hits", unit="Frigate", hits=2)
    game.do("nato", "place", unit="Frigate", hex="713")
    assert [(u["hex"], u["hits"]) for u in units(game, "nato") if u["id"] == frigate] == [("0713", 2)]
    game.do("nato", "undo")
    assert [(u["hex"], u["hits"]) for u in units(game, "nato") if u["id"] == frigate] == [("0412", 2)]


def test_an_enemys_unit_a_dead_one_and_none_at_all_get_one_answer(game):
    dead = game.id_of("nato", "Frigate")
    game.do("nato", "set-hits", unit="Frigate", hits=3)
    contact = next(unit["id"] for unit in units(game, "nato") if unit["side"] == "wp")
    seq = game.view("nato").seq
    tried = [
        game.post("nato", "set-hits", {"unit": id, "hits": 1})
        for id in (NOT_AN_ID, dead, contact, game.id_of("wp", "Hidden boat"))
    ]
    assert len({(response.status_code, response.data) for response in tried}) == 1
    assert tried[0].status_code == 422
    assert game.view("nato").seq == seq


def test_a_unit_taken_out_can_be_brought_back(game):
    before = units(game, "nato")
    game.do("nato", "remove-unit", unit="Brigade")
    assert len(units(game, "nato")) == len(before) - 1
    game.do("nato", "restore-unit", unit="Brigade")
    assert units(game, "nato") == before


def test_the_table_may_do_nothing(game):
    assert game.request("table", "/api/actions").json == []
    assert game.post("table", "next-phase").status_code == 422


def test_a_key_acts_once_per_seat_even_at_once_and_after_a_restart(game):
    roll = {"procedure": "naval-activation"}
    with ThreadPoolExecutor(8) as pool:
        answers = {r.data for r in pool.map(lambda _: game.post("nato", "roll", roll, key="same"), range(8))}
    game.post("wp", "roll", roll, key="same")
    game.restart()
    assert answers == {game.post("nato", "roll", roll, key="same").data}
    rolls = [entry.text[:2] for entry in game.view("table").log if "rolls:" in entry.text]
    assert rolls == ["NA", "WP"]


def test_two_seats_acting_at_once_are_both_kept(game):
    jobs = [
        (side, "add-unit", {"type": "ground", "name": f"Extra {side} {n}"}) for n in range(5) for side in ("nato", "wp")
    ]
    with ThreadPoolExecutor(10) as pool:
        assert {r.status_code for r in pool.map(lambda job: game.post(*job), jobs)} == {200}
    game.restart()
    assert sum("Extra" in unit["name"] for unit in units(game, "umpire")) == 10


def test_the_log_waits_for_this_seat_alone(game):
    seq = game.view("nato").seq

    def secret_then_public():
        game.do("wp", "set-hits", unit="Hidden boat", hits=1)
        game.do("wp", "roll", procedure="naval-activation")

    threading.Timer(0.1, secret_then_public).start()
    answer = game.request("nato", f"/api/log?after={seq}&wait=30").json
    assert [entry["seq"] for entry in answer["entries"]] == [answer["seq"]] == [seq + 1]
    assert "WP rolls" in answer["entries"][0]["text"]
    assert game.request("nato", f"/api/log?after={seq + 1}&wait=0.05").json == {"seq": seq + 1, "entries": []}


def test_a_bad_query_is_named(game):
    for query in ("after=x", "wait=-1", "wait=nan", "after=inf"):
        response = game.request("nato", f"/api/log?{query}")
        assert (response.status_code, query.split("=")[0] in response.json["error"]) == (400, True)


def test_a_bad_body_is_refused(game):
    for body in (
        b"",
        b"[]",
        b"{",
        b"\xff",
        b"[" * 100_000,
        b'{"action": 1}',
        b'{"action": "undo", "fields": []}',
        b'{"action": "undo", "key": {}}',
    ):
        response = game.request("nato", "/api/actions", "POST", data=body)
        assert (response.status_code, list(response.json)) == (400, ["error"])


def test_a_bad_body_is_told_its_first_fault(game):
    for body, named in (
        ({"fields": [], "key": {}}, "Send a JSON object"),
        ({"action": "undo", "fields": [], "key": {}}, "`fields` must be an object."),
        ({"action": "undo", "key": 1.0}, "`key` must be text"),
        ({"action": "undo", "key": "k" * 201}, "`key` must be text"),
        ({"action": "undo", "key": 10**200}, "`key` must be text"),
    ):
        response = game.request("nato", "/api/actions", "POST", json=body)
        assert (response.status_code, response.json["error"].startswith(named)) == (400, True)


def test_a_key_may_be_a_number_and_what_is_optional_may_be_null(game):
    for more in ({"key": 7}, {"key": True}, {"key": "k" * 200}, {"key": None, "fields": None, "anyway": None}):
        response = game.request("nato", "/api/actions", "POST", json={"action": "no-such-action", **more})
        assert response.status_code == 422


junk = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=8)


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["nato", "wp", "umpire"]),
    st.integers(0, 999),
    st.lists(junk | st.lists(junk, max_size=2), max_size=4),
)
def test_junk_in_any_field_is_no_server_error_and_a_refusal_changes_nothing(game, seat, which, values):
    offered = game.request(seat, "/api/actions").json
    action, position = offered[which % len(offered)], game.open_game.state.position
    response = game.post(
        seat, action["id"], dict(zip((field["name"] for field in action["fields"]), values, strict=False))
    )
    assert response.status_code in (200, 422)
    assert response.status_code == 200 or game.open_game.state.position == position


@pytest.mark.parametrize("scrap", ["\ud83d", "a\0b"])
def test_what_is_not_text_is_refused_anywhere_in_a_body(game, scrap):
    good = {"action": "place", "fields": {"unit": game.id_of("nato", "Brigade"), "hex": "0415"}}
    fields = [{**good["fields"], **more} for more in ({"hex": scrap}, {"unit": [scrap]}, {scrap: 1})]
    changes = [{name: scrap} for name in ("action", "key", "anyway", "other")] + [{"fields": each} for each in fields]
    before = list(game.open_game.payloads())
    for change in changes:
        reply = game.request("nato", "/api/actions", "POST", json=good | change)
        assert (reply.status_code, "is not text" in reply.json["error"]) == (400, True)
    assert list(game.open_game.payloads()) == before
    assert game.request("nato", "/api/actions", "POST", json=good | {"key": "\U0001f600"}).status_code == 200


def test_a_deep_or_long_body_is_refused_before_it_is_worked_on(game):
    deep = []
    for _ in range(600):
        deep = {"a": deep}
    assert "nested too deeply" in game.post("nato", "place", {"hex": deep}).json["error"]
    assert game.post("nato", "place", {"hex": [[]] * 200_000}).json["error"] == "An action may have up to 500 kB."
