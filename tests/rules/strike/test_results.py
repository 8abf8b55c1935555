"""The table view's cards for anti-air fire, and for the combats of a blind game."""

import pytest

from referee.engine.state.results import Party
from referee.web.seat.onlooking.table_view import last_result
from tests.support.air import MISS, SEEN, UNSEEN, AirWar
from tests.support.fleets import airborne, fire, position
from tests.support.gulf import CRUISER, PIG, US_BASE, Gulf


def card(play):
    shown = last_result(play.view("table"))
    return shown and shown.result


def fired_on(dice, **options):
    war = AirWar("nato Flak ground role=support hex=1020 aa=2", **options)
    war.launch("Fencer", seen=True, at="1020")
    raid = war.marker("Fencer").name
    war.do("nato", "anti-air", units=["Flak", "Tanks"], dice=dice)
    return war, raid


@pytest.mark.parametrize(("dice", "outcome"), [([MISS, MISS], "No hits"), ([2, MISS, 2, 5], "2 hits")])
@pytest.mark.parametrize("mode", ["table", "blind"])
def test_guns_that_fire_in_turn_are_one_card(mode, dice, outcome):
    war, raid = fired_on(dice, mode=mode)
    result = card(war)
    assert (result.title, result.outcome, result.hex) == ("Anti-air fire", outcome, "1020")
    assert result.parties == (Party("nato", "Flak and Tanks"), Party("wp", raid))
    assert [die.value for die in result.dice] == (dice if mode == "table" else [])


def test_where_the_working_is_kept_back_the_card_says_only_whether_it_hit():
    war, raid = fired_on([2, MISS, 2, 5], mode="blind", jamming=True)
    assert (card(war).parties, card(war).outcome) == ((Party("nato"), Party("wp", raid)), "It hits")
    assert war.log("table").count("Anti-air fire") == 1


def test_undo_takes_a_blind_games_card_back():
    war, _ = fired_on([MISS, MISS], mode="blind")
    war.do("nato", "undo")
    war.answer("nato", ask="yes")
    war.answer("wp", agree="yes")
    assert card(war) is None and "Fencer" not in war.log("table")


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_gulf_strikes_undetected_ship_fires_without_its_name_or_its_hits(mode):
    play = Gulf(US_BASE, PIG, CRUISER, mode=mode).at("initiative-1")
    play.fly("a", "Pig")
    play.run(lambda t: t.change(play.marker("Pig"), hex="2028"))
    play.spot("Pig")
    play.do("b", "anti-air", units=["Cruiser"], dice=[1])
    result = card(play)
    assert (result.parties[0].units, result.outcome, result.dice) == ("A naval unit", "It hits", ())
    assert result.hex == ("2028" if mode == "table" else "")


def intercepted(dice, **fields):
    war = AirWar("nato Hornet air mode=offensive", mode="blind")
    war.launch("Fitter", seen=True, at="1012")
    war.do("nato", "intercept", units=["Eagle"], **fields)
    war.go("Fitter", "1010", dice=dice)
    return war


def test_a_blind_games_air_combat_names_those_who_fought_and_no_place():
    result = card(intercepted([SEEN, 8, MISS]))
    assert result.parties == (Party("nato", "Eagle", loss="0 hits"), Party("wp", "Fitter", loss="1 hit"))
    assert (result.title, result.hex) == ("Air combat", "")


def test_fire_from_afar_does_not_show_its_side_whether_it_was_detected():
    seen, unseen = (intercepted([look, MISS, MISS], bvr=2) for look in (SEEN, UNSEEN))
    assert "BVR 6" in seen.log("nato") and seen.log("table") == unseen.log("table")
    assert seen.log("table").count("Air combat") == 1, "that of the dogfight which follows"


def test_a_missiles_card_is_the_same_whether_or_not_its_launcher_is_known():
    def struck(*seen):
        units = "wp Backfire air as=9 missile=AS-4 capacity=3", "nato Cedar surface 1010 role=convoy"
        play = airborne(position(*units, seen=["Cedar"], initiative="wp", mode="blind"), "Backfire", "1024")
        for name in seen:
            play.set(name, detected=True)
        fire(play, "Backfire", target="Cedar", dice=[99])
        return card(play), play.log("table")

    assert struck() == struck("Backfire")
    assert (struck()[0].parties, struck()[0].outcome) == ((Party("wp"), Party("nato", "Cedar")), "It misses")
