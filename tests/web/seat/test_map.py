"""A seat's map, through the routes that its page uses."""

import gzip
import html
import json
import re
from itertools import count

import pytest

from referee.engine.map import map_layers, notes
from referee.importers.scenarios import shipped
from referee.rules.red_strike.politics.escalation import Cloud
from referee.rules.strike.counters import markers
from tests.support.pages import visit
from tests.support.served import Served
from tests.support.twins import assert_twins

FORCES = """side,name,type,model,role,hex,base,strength,capacity,ma,aa
nato,Field,base,,,1216,,,5,,3
nato,Eagle,air,F-15,fighter,,Field,,3,,8
nato,Sentry,ewda,E-3A,,1418,,,,,
nato,Frigate,surface,FF,sag,1505,,,3,12,4
nato,First,ground,,armor,1916,,8,,,
nato,Second,ground,,infantry,1916,,4,,,
nato,Spare,ground,,infantry,,,4,,,
wp,Tank,ground,,armor,2016,,12,,,
"""
RAIDER = "wp,Raider,submarine,SSN,ssn,{},,,2,,\n"
KEYS = count()


def game_with(folder, raiders=("4040",), mode="blind"):
    return Served(folder, "red-strike", FORCES + "".join(map(RAIDER.format, raiders)), mode=mode)


@pytest.fixture
def game(tmp_path):
    return game_with(tmp_path)


def picture(game, seat):
    return game.request(seat, "/play/map/picture").json


def piles(game, seat):
    return {(hex, side, style): rest for hex, side, style, *rest in picture(game, seat)["piles"]}


def act(game, seat, action, fields, **form):
    form = {"action": action, "seat": seat, "key": f"k{next(KEYS)}", **form}
    return game.request(seat, "/play/map/act", "POST", query_string=fields, data=form)


def test_a_stack_is_its_top_counter_and_a_count_and_parked_aircraft_are_only_listed(game):
    drawn = piles(game, "nato")
    assert drawn["1916", 0, "counter"] == ["armor", "III", "8", "First", 0, 2, 0]
    assert drawn["1216", 0, "counter"][-4:] == ["Field", 0, 1, 0]
    assert "Eagle" in game.request("nato", "/play/map/hex?at=1216").text
    assert "Eagle" not in game.request("wp", "/play/map/hex?at=1216").text


def test_an_undetected_submarine_is_a_marker_at_a_table_and_nothing_in_a_blind_game(game, tmp_path):
    assert "4040" not in {hex for hex, *_ in piles(game, "nato")}
    assert piles(game, "umpire")["4040", 1, "undetected"][3] == "Raider"
    table = game_with(tmp_path / "table", mode="table")
    assert piles(table, "nato")["4040", 1, "counter"][0] == "unknown"
    assert "Raider" not in json.dumps(picture(table, "nato")) + table.request("nato", "/play/map/hex?at=4040").text


def test_a_lost_track_stays_where_it_was_and_shows_its_age(game):
    raider = game.view("umpire").lookup(game.id_of("umpire", "Raider"))
    game.open_game.run(lambda t: markers.reveal(t, [raider], ""))
    assert piles(game, "nato")["4040", 1, "counter"][0] == "submarine"
    assert piles(game, "wp")["4040", 1, "counter"][0] == "submarine"
    game.open_game.run(lambda t: markers.conceal(t, [raider]))
    game.do("wp", "place", unit="Raider", hex="5050")
    assert piles(game, "nato")["4040", 1, "ghost"][2:4] == ["now", "Raider"]
    game.open_game.run(lambda t: t.change(t.one(t.game.kinds["turn"]), number=3))
    assert piles(game, "nato")["4040", 1, "ghost"][2] == "2 GT"
    assert not [key for key in piles(game, "wp") if key[2] == "ghost"]


def test_ranges_are_those_of_the_rulebook(game):
    """[13.2] for NATO's EWDA and ships, and [16.4.3.6.2] for CAP."""
    rings = game.request("nato", "/play/map/coverage").json
    assert ["Detects air", "1418", 10, 0] in rings
    assert ["Detects submarine", "1505", 1, 0] in rings
    game.post("nato", "place-cap", {"unit": game.id_of("nato", "Eagle"), "hex": "1512"}, anyway=True)
    assert picture(game, "nato")["patrols"] == [["CAP", "1512", 4, 0]]
    assert picture(game, "wp")["patrols"] == []


def test_twins_have_the_same_map_in_every_hex_that_holds_a_secret(tmp_path):
    a, b = game_with(tmp_path / "a"), game_with(tmp_path / "b", ("4141", "6060", "E20"))
    assert act(b, "wp", "note", {"hex": "1916", "text": "Attack here"}).status_code == 200
    assert act(b, "wp", "place", {"unit": b.id_of("umpire", "Tank"), "hex": "not a hex"}).status_code == 422
    assert_twins(a, b, "nato")
    frigate = a.view("nato").lookup(a.id_of("nato", "Frigate")).marker
    hidden = next(u.id for u in b.view("wp").things.by_id.values() if u.name == "Raider")
    paths = [f"hex?at={hex}" for hex in ("4040", "4141", "6060", "E20", "1916")]
    paths += [f"plot?thing={frigate}&path=4040+4141", f"plot?thing={hidden}&path=4040", f"things/{hidden}"]
    for seat in ("nato", "table"):
        for path in ("picture", *paths):
            assert a.request(seat, f"/play/map/{path}").data == b.request(seat, f"/play/map/{path}").data


@pytest.mark.parametrize(
    ("path", "problem"),
    [("1507 1707", ""), ("1507 oops", "not a hex"), ("1530", "too long at 1518"), ("1506 " * 61, "60 turning points")],
)
def test_a_path_is_previewed_and_nothing_moves(game, path, problem):
    frigate, seq = game.view("nato").lookup(game.id_of("nato", "Frigate")), game.view("umpire").seq
    course = game.request("nato", "/play/map/plot", query_string={"thing": frigate.marker, "path": path}).json
    assert problem in course["problem"] and bool(problem) == bool(course["problem"])
    assert problem or (course["hexes"][:2], course["text"]) == (["1506", "1507"], "4 hexes, 4 of 12 MP.")
    assert game.view("umpire").seq == seq


def test_an_action_from_the_map_acts_once_and_only_for_its_seat(game):
    fields = {"unit": game.id_of("nato", "Spare"), "hex": "1010"}
    assert picture(game, "nato")["unplaced"] == 1
    assert act(game, "nato", "place", fields, key="").status_code == 400
    assert (
        game.request("nato", "/play/map/act", "POST", query_string=fields, data={"seat": "wp", "key": "k"}).status_code
        == 409
    )
    assert act(game, "wp", "place", fields).status_code == act(game, "table", "place", fields).status_code == 422
    seq = act(game, "nato", "place", fields, key="same").json["seq"]
    assert "1010" in game.request("nato", "/play/map").text
    assert act(game, "nato", "place", fields, key="same").status_code == 200
    assert (game.view("nato").seq, picture(game, "nato")["unplaced"]) == (seq, 0)


def test_a_note_is_private_text_that_can_be_changed_and_erased(game, monkeypatch):
    monkeypatch.setattr(notes, "MAX_NOTES", 1)
    seq = game.view("wp").seq
    for text in ("First thought", '"><script>'):
        act(game, "nato", "note", {"hex": "2016", "text": text})
    told = game.request("nato", "/play/map").text
    page = game.request("nato", "/play/map/hex?at=2016").text
    assert "&lt;script&gt;" in page and "<script>" not in page + told and "First thought" not in page
    assert game.view("wp").seq == seq
    assert "Erase one first" in act(game, "nato", "note", {"hex": "0101", "text": "More"}).json["error"]
    act(game, "nato", "note", {"hex": "2016"})
    assert ("2016", 0, "note") not in piles(game, "nato")


def test_the_ground_is_sent_once_and_compressed_on_request(game):
    first = picture(game, "nato")
    assert "sheets" in first
    assert "sheets" not in game.request("nato", f"/play/map/picture?have={first['version']}").json
    headers = {"Authorization": f"Bearer {game.tokens['nato']}", "Accept-Encoding": "gzip"}
    assert json.loads(gzip.decompress(game.app.test_client().get("/play/map/picture", headers=headers).data)) == first


def test_a_marker_of_any_kind_with_a_hex_is_a_token(game):
    game.open_game.run(lambda t: t.add(Cloud(hex="3030")))
    assert piles(game, "wp")["3030", 2, "token"][2] == "N"
    assert "Nuclear Attack" in game.request("wp", "/play/map/hex?at=3030").text


@pytest.mark.parametrize("id", [id for id, scenario in shipped().items() if scenario.units])
def test_every_shipped_force_is_drawn_with_signs_that_exist(tmp_path, id):
    game = Served(tmp_path, id)
    side = game.view("table").sides[0]
    signs = re.findall(r'id="sign-(.*?)"', game.request(side, "/play/map/frame").text)
    assert {mark.symbol for mark in map_layers.marks(game.view("umpire"))} <= set(signs)
    own = {unit["hex"] for unit in game.request(side, "/api/view").json["units"] if unit["side"] == side}
    assert own - {None} <= {hex for hex, *_ in piles(game, side)}
    assert game.request(side, "/play/map/coverage").status_code == 200
    for mark in {mark.symbol: mark for mark in map_layers.marks(game.view(side)) if mark.hex}.values():
        assert game.request(side, f"/play/map/things/{mark.thing.id}").status_code == 200


def test_a_tapped_ship_is_offered_its_stacks_move_and_an_enemy_is_not(game):
    own = game.request("nato", f"/play/map/things/{game.id_of('nato', 'Frigate')}").text
    marker = game.view("nato").lookup(game.id_of("nato", "Frigate")).marker
    assert re.search(rf'data-target="path"[^>]*data-thing="{marker}"', own)
    assert 'data-action="place"' in own
    assert "data-target" not in game.request("nato", "/play/map/hex?at=2016").text


@pytest.mark.parametrize(
    ("start", "side", "hex"), [("red-strike-practice", "wp", 1916), ("gulf-strike-practice", "a", 1918)]
)
def test_a_strike_begun_on_the_map_is_flown_as_offered_and_returns_to_the_map(tmp_path, start, side, hex):
    game = Served(tmp_path, start).go_to("initiative-1")
    phone = game.app.test_client()
    phone.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {game.tokens[side]}"
    link = re.search(r'href="([^"]*fly-strike[^"]*)"', phone.get(f"/play/map/hex?at={hex}").text)[1]
    flown = visit(phone, html.unescape(link)).send(form="fly-strike")
    assert (flown.status, flown.url.rpartition("/")[2]) == (200, "map")
