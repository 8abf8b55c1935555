"""Set-up, corrections and new units open none of the enemy's secrets."""

import json

import pytest

from referee.engine.actions import replay, umpire
from referee.engine.play import holds
from referee.engine.state.facts import Record
from referee.rules.strike.counters.units import Unit, where
from referee.web.seat.importing import add_imported
from tests.support.blind import airborne
from tests.support.ghosts import picture
from tests.support.play import Play, scenario_of

HEAD = "side,name,type,model,role,nation,hex,base,ma,capacity,strength\n"
FLEETS = {
    "red-strike": "nato,Frigate,surface,,,US,1010,,30,3\nwp,Victor,submarine,,,USSR,3030,,30,2\n",
    "gulf-strike": "a,Frigate,surface,,,US,1010,,30,3\nb,Victor,submarine,,,USSR,3030,,30,2\n",
}
TROOPS = {
    "red-strike": "nato,Cavalry,ground,,armor,,1010,,12,,4\nwp,Tanks,ground,,armor,,2020,,12,,4\n",
    "gulf-strike": "a,Cavalry,ground,,armor,,1010,,12,,4\nb,Tanks,ground,,armor,,2020,,12,,4\n",
}
both_titles = pytest.mark.parametrize("title", FLEETS)


@pytest.fixture(autouse=True)
def every_die_detects(monkeypatch):
    monkeypatch.setattr("referee.engine.play.table.derive_roll", lambda *_: 1)


def at_sea(title, more=""):
    """A blind game in its first movement segment, with its hunted and hunting sides."""
    play = Play(title, HEAD + FLEETS[title] + more, mode="blind").go_to("initiative-1")
    return play, *play.view().sides


def place(play, side):
    play.do(side, "place", unit="Victor", hex="1010")


def add(play, side):
    play.do(side, "add-unit", type="submarine", name="Alfa", hex="1010", nation="USSR")


def restore(play, side):
    play.do(side, "remove-unit", unit="Victor")
    play.do(side, "restore-unit", unit="Victor", hex="1010")


def bring_a_file(play, side):
    rows = scenario_of(play.state.game.id, f"side,name,type,nation,hex\n{side},Alfa,submarine,USSR,1010").units
    play._close(play.match.run(lambda t: add_imported(t, rows[-1:]), Record("", side, "import/1"), side))


every_way = pytest.mark.parametrize("put", [place, add, restore, bring_a_file])


@both_titles
@every_way
def test_a_unit_put_beside_the_enemy_is_found_but_finds_nothing_until_the_next_segment(title, put):
    play, hunted, hunter = at_sea(title)
    put(play, hunter)
    assert [unit.type for unit in play.view(hunted).theirs(Unit) if unit.is_naval] == ["submarine"]
    assert not play.knows(hunter, "Frigate")
    play.go_to("reaction-1")
    assert play.knows(hunter, "Frigate")


@both_titles
@every_way
def test_the_debrief_marks_every_way_of_putting_a_unit_down(title, put):
    play, _, hunter = at_sea(title)
    put(play, hunter)
    play.do("umpire", "propose-debrief")
    frames = replay.story(play.state.game, {}, [Record.from_stored(json.loads(each)) for each in play.records]).frames
    assert [frame.is_correction for frame in frames[-2:]] == [True, False]


def test_submarines_added_in_hex_after_hex_find_none_of_the_convoys():
    play = Play("red-strike-convoy", mode="blind").go_to("initiative-1")
    known = list(play.view("wp").theirs(Unit))
    for n, ship in enumerate(unit for unit in play.view().all(Unit, "nato") if unit.is_naval):
        play.do("wp", "add-unit", type="submarine", name=f"Scout {n}", hex=where(play.view(), ship))
    assert list(play.view("wp").theirs(Unit)) == known


def test_a_placed_unit_does_not_detect_what_passes_it_until_it_has_moved():
    play, _, _ = at_sea("red-strike")
    play.do("wp", "place", unit="Victor", hex="1013")
    play.do("nato", "move-path", path="1012", stop=False, anyway=True)
    assert not play.knows("wp", "Frigate")
    play.do("wp", "move-path", path="1012", anyway=True)
    assert play.knows("wp", "Frigate")


def test_a_unit_that_is_corrected_into_a_better_detector_waits_too_but_a_renamed_one_does_not():
    play, _, _ = at_sea("red-strike", "wp,Hind,helicopter,,strike,USSR,2020\n")
    play.do("wp", "edit-unit", unit="Hind", role="patrol")
    play.do("wp", "edit-unit", unit="Victor", name="Victor III")
    assert (play["Hind"].is_just_placed, play["Victor III"].is_just_placed) == (True, False)


def test_aircraft_that_are_placed_with_their_base_find_nothing_by_taking_off():
    play, _, _ = at_sea("red-strike", "wp,Field,base,,,,3535,,,4\nwp,May,mpa,,,USSR,,Field,150,2\n")
    play.do("wp", "place", unit="Field", hex="1011")
    airborne(play, "May")
    play.do("nato", "move-path", path="1009", anyway=True)
    assert not play.knows("wp", "Frigate")


def test_an_adn_site_that_is_added_gives_no_raid_away():
    play, _, _ = at_sea("red-strike", "wp,Fencer,air,,,USSR,2530,,60,3\n")
    airborne(play, "Fencer")
    play.do("nato", "add-unit", type="adn", name="Radar", hex="2527")
    play.do("wp", "move-path", path="2528")
    assert not play.knows("nato", "Fencer")


@both_titles
@pytest.mark.parametrize("answer", ["yes", "no"])
def test_the_enemy_hears_of_a_correction_only_when_asked_to_agree(title, answer, monkeypatch):
    play, hunted, hunter = at_sea(title)
    before = picture(play.view(hunted))
    with monkeypatch.context() as unlucky:
        unlucky.setattr("referee.engine.play.table.derive_roll", lambda *_: 10)
        place(play, hunter)
    assert picture(play.view(hunted)) == before
    play.do(hunter, "agree-to-placement")
    assert not any("?." in line for line in holds.waiting(play.view(hunter)))
    assert "Victor" not in repr(play.question(hunted)) and "1010" not in repr(play.question(hunted).help)
    play.answer(hunted, agree=answer)
    assert play.knows(hunter, "Frigate") == (answer == "yes")


@both_titles
@pytest.mark.parametrize(("action", "fields"), [("remove-unit", {}), ("set-hits", {"hits": 2})])
def test_a_contact_that_is_corrected_out_of_play_is_lifted_and_a_hidden_unit_goes_unnoticed(title, action, fields):
    play, hunted, hunter = at_sea(title)
    before = picture(play.view(hunted))
    play.do(hunter, action, unit="Victor", **fields)
    assert picture(play.view(hunted)) == before

    play, hunted, hunter = at_sea(title)
    place(play, hunter)
    before = picture(play.view("table"))
    play.do(hunter, action, unit="Victor", **fields)
    assert play.view(hunted).log[-1].text == "Victor is no longer in 1010: lift that contact."
    assert "lift that contact" not in play.view(hunter).log[-1].text
    assert picture(play.view("table")) == before


@both_titles
def test_a_found_ground_unit_that_is_placed_is_followed_by_its_finder(title):
    play = Play(title, HEAD + TROOPS[title], mode="blind", hidden_ground=True).go_to("initiative-1")
    finder, owner = play.view().sides
    play.do(owner, "place", unit="Tanks", hex="1011")
    play.do(owner, "place", unit="Tanks", hex="1009")
    assert play.view(finder).log[-1].text == "Contact Tanks is at 1009."


def test_the_request_neither_shows_nor_shields_the_contact_that_was_corrected():
    play, _, _ = at_sea("red-strike")
    place(play, "wp")
    play.do("wp", "agree-to-placement")
    assert play.knows("nato", "Victor") and play.question("nato")
    assert not holds.held(play.view("nato"), play.state.game.actions["naval-attack"])


def test_a_seated_umpire_agrees_unnoticed():
    play, _, _ = at_sea("red-strike")
    play.run(umpire.take_seat)
    place(play, "wp")
    before = picture(play.view("nato"))
    play.do("wp", "agree-to-placement")
    play.answer("umpire", agree="yes")
    assert play.knows("wp", "Frigate")
    assert picture(play.view("nato")) == before


def test_an_agreement_does_not_cover_a_hex_chosen_after_asking():
    play, _, _ = at_sea("red-strike")
    play.do("wp", "place", unit="Victor", hex="3031")
    play.do("wp", "agree-to-placement")
    place(play, "wp")
    if play.question("nato"):
        play.answer("nato", agree="yes")
    assert not play.knows("wp", "Frigate")


def test_a_unit_that_the_umpire_places_detects_at_once():
    play, _, _ = at_sea("red-strike")
    place(play, "umpire")
    assert play.knows("wp", "Frigate")


@both_titles
@pytest.mark.parametrize("is_kept", [True, False])
def test_a_slip_in_set_up_detects_nothing(title, is_kept):
    units = HEAD + FLEETS[title] + TROOPS[title].replace("1010", "0505")
    play = Play(title, units, mode="blind", hidden_ground=True, track_sequence=is_kept)
    side = play.view().sides[1]
    for unit, slip, meant in (("Victor", "1010", "3030"), ("Tanks", "0506", "2020")):
        play.do(side, "place", unit=unit, hex=slip)
        play.do(side, "place", unit=unit, hex=meant)
    assert not any(unit.detected for unit in play.view().all(Unit))


@both_titles
def test_ground_units_that_start_side_by_side_are_found_when_play_begins(title):
    play = Play(title, HEAD + TROOPS[title].replace("2020", "1011"), mode="blind", hidden_ground=True)
    assert not play["Tanks"].detected
    play.go_to("initiative-1")
    assert play["Tanks"].detected and play["Cavalry"].detected


@both_titles
def test_a_placed_ground_unit_finds_its_neighbour_only_as_it_sets_out_and_does_not_walk_over_it(title):
    play = Play(title, HEAD + TROOPS[title], mode="blind", hidden_ground=True).go_to("initiative-1")
    side = play["Tanks"].side
    play.do(side, "place", unit="Tanks", hex="1011")
    assert (play["Tanks"].detected, play["Cavalry"].detected) == (True, False)
    terrain = {"in_1010": "clear"} if title == "gulf-strike" else {}
    play.do(side, "move-ground" if terrain else "march", units=["Tanks"], path="1010", anyway=True, **terrain)
    assert (play["Tanks"].hex, play["Cavalry"].detected) == ("1011", True)


def test_at_a_table_a_placement_finds_no_hidden_hq():
    units = HEAD + TROOPS["red-strike"] + "wp,Army,ground,,hq,,2525"
    play = Play("red-strike", units, hidden_hqs=True).go_to("initiative-1")
    play.do("nato", "place", unit="Cavalry", hex="2526")
    assert not play.knows("nato", "Army")
    play.do("nato", "agree-to-placement")
    play.answer("wp", agree="yes")
    assert play.knows("nato", "Army")


def test_a_placed_division_finds_nothing_by_breaking_down_or_recombining():
    units = """side,name,type,role,nation,size,hex,strength
        a,Tanks,ground,armor,USSR,division,2020,12
        b,Rifles,ground,,,,1010,4"""
    play = Play("gulf-strike", units, mode="blind", hidden_ground=True).go_to("initiative-1")
    play.do("a", "place", unit="Tanks", hex="1011")
    play.do("a", "break-down", unit="Tanks", anyway=True)
    assert play["Tanks/1"].is_just_placed
    play.do("a", "recombine", anyway=True)
    assert play["Tanks"].is_just_placed and not play["Rifles"].detected
