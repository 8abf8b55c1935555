"""Supply states, and the WP chain [8.1, 8.2, 29]."""

import pytest

from referee.rules.red_strike.theatre.supply import off_the_chain
from tests.support.ground import V_CORPS, front, is_allowed, reinforcement_row


def test_a_formation_is_cut_off_at_once_and_its_clock_runs():
    play = front(units=V_CORPS, phase="supply")
    play.do("nato", "set-supply", formations=["3AD"])
    assert [play[name].supply for name in ("3AD HQ", "1/3", "1/4")] == ["warned", "warned", "in"]
    assert play.go_to("supply", 2)["1/3"].supply == "out"
    play.do("nato", "set-supply", formations=["V Corps"])
    assert [play[name].supply for name in ("1/3", "1/4")] == ["out", "warned"]
    play.do("nato", "set-supply", formations=["V Corps"], state="in")
    assert play.go_to("supply", 3)["1/3"].supply == "in"


@pytest.mark.parametrize(
    ("red", "front_hq", "cut"),
    [("1010", "2210", []), ("0910", "2210", ["Red"]), ("1010", "2310", ["3 Army HQ", "Red"])],
)
def test_the_wp_supply_chain(red, front_hq, cut):
    play = front(f"wp,Front HQ,ground,hq,{front_hq},1,,front,West", phase="assignment", advanced=True)
    play.set("Red", hex=red)
    assert [unit.name for unit in off_the_chain(play.view())] == cut
    assert ("29" in play.go_to("supply").cited("wp")) == bool(cut)


@pytest.mark.parametrize("phase", ["assignment", "supply", "initiative-1", "combat-1", "end"])
def test_a_supply_state_changes_only_in_the_supply_phase(phase):
    """[8.1]"""
    assert is_allowed(front(phase=phase), "nato", "set-supply", units=["Blue"]) == (phase == "supply")


def test_naming_a_unit_again_does_not_wind_its_clock_back():
    """[8.2]"""
    play = front(phase="supply")
    play.do("nato", "set-supply", units=["Blue"])
    play.go_to("supply", 2).do("nato", "set-supply", units=["Blue"])
    assert play["Blue"].supply == "out"


def test_a_unit_is_not_out_of_supply_in_the_turn_it_is_first_cut_off():
    """[8.2]"""
    assert not is_allowed(front(phase="supply"), "nato", "set-supply", units=["Blue"], state="out")


def test_troops_are_in_supply_in_the_turn_in_which_they_disembark():
    """[8.1]"""
    play = front(reinforcement_row("24th", "GT2-C3")).go_to("supply", 2)
    assert not is_allowed(play, "nato", "set-supply", units=["24th"])
    assert is_allowed(play.go_to("supply", 3), "nato", "set-supply", units=["24th"])


def test_naming_a_unit_twice_in_a_phase_does_not_put_it_out_of_supply():
    """[8.2]"""
    play = front(phase="supply")
    play.do("nato", "set-supply", units=["Blue"])
    assert not is_allowed(play, "nato", "set-supply", units=["Blue"], state="out")


def test_a_formation_takes_in_the_units_of_an_hq_that_has_yet_to_arrive():
    """[2.2]"""
    late = "nato,3AD HQ,ground,hq,1120,1,,division,3AD,V Corps,,,,GT4\nnato,1/3,ground,armor,1021,6,4,brigade,3AD"
    play = front(late, phase="supply")
    play.do("nato", "set-supply", formations=["V Corps"])
    assert play["1/3"].supply == "warned"


@pytest.mark.parametrize(
    ("late", "cut"),
    [
        ("wp,28 HQ,ground,hq,1510,1,,army,28,,,,,GT4\nwp,Early,ground,armor,1510,9,6,division,28", ["Early"]),
        ("wp,Front HQ,ground,hq,1510,1,,front,West,,,,,GT4", ["3 Army HQ", "Red"]),
    ],
)
def test_no_supply_is_traced_to_an_hq_that_has_yet_to_arrive(late, cut):
    """[29]"""
    assert [unit.name for unit in off_the_chain(front(late, phase="assignment", advanced=True).view())] == cut
