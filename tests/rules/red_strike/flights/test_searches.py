"""A search is a launch and a path in one."""

import pytest

from referee.engine.map import map_layers
from referee.rules.strike.counters import markers
from tests.support.pages import visit
from tests.support.play import named
from tests.support.seating import phone
from tests.support.served import Served


@pytest.fixture
def hunt(tmp_path):
    return Served(tmp_path, "red-strike-hunt", mode="blind")


def nimrod(hunt):
    return named(hunt.view("nato"), "Nimrod 1")


def test_it_uses_a_sortie_and_is_flown_home_when_the_segment_ends(hunt):
    hunt.do("nato", "fly-search", unit="Nimrod 1", path="0407")
    assert nimrod(hunt).marker
    assert nimrod(hunt).sorties == 2  # Of three [16.1.2].
    hunt.do("nato", "next-phase")
    assert not nimrod(hunt).marker


def test_a_path_with_no_way_home_is_shown_as_such_and_launches_nothing(hunt):
    too_far = "1407 1412"
    assert "cannot get back" in map_layers.plot(hunt.view("nato"), nimrod(hunt), "0207", too_far).problem
    assert hunt.post("nato", "fly-search", {"unit": nimrod(hunt).id, "path": too_far}).status_code != 200
    assert (nimrod(hunt).marker, nimrod(hunt).sorties) == ("", 3)


def test_a_tap_on_the_sea_offers_a_search_straight_there_with_the_mp_to_get_home(hunt):
    """Each hex costs an aircraft 1 MP [11.2], and 0807 is six from its base."""
    (search,) = map_layers.searches(hunt.view("nato"), "0807")
    assert (search.title, search.note) == ("Nimrod 1", "6 hexes, 6 of 24 MP and 6 to get home")
    assert hunt.post("nato", search.action, search.values).status_code == 200
    assert nimrod(hunt).marker
    assert not map_layers.searches(hunt.view("nato"), "0907")


def test_no_search_is_offered_over_land_or_past_its_range_or_out_of_turn(hunt):
    assert not map_layers.searches(hunt.view("nato"), "0108")
    assert not map_layers.searches(hunt.view("nato"), "1415")
    hunt.do("nato", "next-phase")
    assert not map_layers.searches(hunt.view("nato"), "0807")


def test_a_contact_that_nothing_can_reach_says_so_and_leads_with_no_attack(hunt):
    hunt.open_game.run(lambda t: markers.reveal(t, [named(t, "Raider Slate")], ""))
    hunt.do("nato", "fly-search", unit="Nimrod 1", path="0302")  # Too far out of its way to go on and get home.
    leading, _, folded = hunt.request("nato", "/play/map/hex?at=1412").text.partition("More actions")
    assert "Nothing of yours can attack it now." in leading
    assert "attack</a>" not in leading and "Naval attack" in folded


def test_a_strike_form_that_is_sent_after_its_flight_has_landed_says_that_it_is_over(hunt):
    hunt.open_game.run(lambda t: markers.reveal(t, [named(t, "Raider Quartz")], ""))
    hunt.do("nato", "fly-search", unit="Nimrod 1", path="0314")
    hunt.do("nato", "next-phase")
    form = visit(phone(hunt, "nato"), f"/game/{hunt.id}/do/strike")
    assert "not open to you now" in form.send(form="/do/strike").text


def test_a_ship_is_not_offered_against_what_it_found_too_late_to_attack(hunt):
    """[9.1.1.2]. NATO moves second in the third Action Stage."""
    hunt.open_game.run(lambda t: t.change(t.lookup(named(t, "Raider Quartz").marker), hex="0311"))
    hunt.go_to("initiative-3")
    frigate = named(hunt.view("nato"), "Destroyer Group Alder")
    hunt.do("nato", "move-path", marker=frigate.marker, path="0310")
    hunt.open_game.run(lambda t: markers.reveal(t, [named(t, "Raider Quartz")], ""))
    view = hunt.view("nato")
    assert [each.action for each in map_layers.approaches(view, named(view, "Raider Quartz"))] == ["fly-strike"]
