"""Frontline and Reserve modes [15.1.3, 15.2]."""

import pytest

from referee.engine.errors import Refusal
from tests.support.ground import V_CORPS, front, is_allowed


@pytest.mark.parametrize(
    ("units", "legal"),
    [(["1/4", "ACR", "1/3"], True), (["1/4", "ACR", "1/3", "2/3"], True), (["1/4", "ACR", "1/3", "2/3", "3/3"], False)],
)
def test_the_reserve_capacity_example(units, legal):
    play = front(units=V_CORPS, phase="assignment")
    assert is_allowed(play, "nato", "assign-reserves", units=units) == legal


def test_a_division_hq_holds_one_unit_of_its_own():
    play = front(units=V_CORPS, phase="assignment")
    play.set("V Corps HQ", lost=True)
    play.do("nato", "assign-reserves", units=["2/3"])
    for units in (["1/3", "2/3"], ["1/4"]):
        with pytest.raises(Refusal, match="Reserve capacity"):
            play.do("nato", "assign-reserves", units=units)


def test_twenty_reserve_markers_are_the_limit():
    play = front(units="\n".join(f"nato,U{n},ground,armor,,1" for n in range(21)), phase="assignment")
    play.do("nato", "assign-reserves", units=[f"U{n}" for n in range(20)])
    with pytest.raises(Refusal, match="At most 20"):
        play.do("nato", "assign-reserves", units=[f"U{n}" for n in range(21)])


def test_modes_show_when_the_phase_ends_and_carry_over_while_an_hq_is_in_range():
    play = front(phase="assignment")
    play.do("nato", "assign-reserves", units=["Blue"])
    assert play["Blue"].mode == "frontline"
    assert "NATO has in Reserve: Blue" in play.go_to("supply").last("wp")
    assert play.go_to("supply", 2)["Blue"].mode == "reserve"
    play.set("Blue", hex="2020")
    assert play.go_to("supply", 3)["Blue"].mode == "frontline"


def test_a_unit_is_held_by_the_higher_hq_if_that_makes_room_for_another():
    """The Front can hold the division, which leaves the Army and the Corps for the regiments [15.1.3]."""
    units = """
    wp,Front HQ,ground,hq,1001,1,,front,Front
    wp,Army HQ,ground,hq,1010,1,,army,Army,Front
    wp,Corps HQ,ground,hq,1013,1,,corps,Corps,Army
    wp,Division,ground,armor,1008,9,6,division,Army
    wp,First,ground,armor,1012,3,2,regiment,Corps
    wp,Second,ground,armor,1012,3,2,regiment,Corps
    """
    play = front(units=units, phase="assignment")
    assert is_allowed(play, "wp", "assign-reserves", units=["Division", "First", "Second"])


def test_modes_come_before_the_weather_so_it_does_not_shorten_the_range_for_reserve():
    """[7.1, 7.2]"""
    play = front(phase="assignment")
    play.do("nato", "bad-weather")
    assert is_allowed(play, "nato", "assign-reserves", units=["Blue"])


def test_no_hq_holds_an_independent_unit_in_reserve():
    """[2.2, 15.1.3]"""
    play = front("nato,AMF,ground,infantry,1022,3,2,brigade", units=V_CORPS, phase="assignment")
    assert not is_allowed(play, "nato", "assign-reserves", units=["AMF"])


@pytest.mark.parametrize(("hex", "legal"), [("1024", True), ("1025", False)])
def test_an_hq_that_has_yet_to_arrive_holds_no_reserve_but_the_one_above_it_may(hex, legal):
    """[2.2, 15.2.2]"""
    more = f"nato,8ID HQ,ground,hq,{hex},1,,division,8ID,V Corps,,,,GT3\nnato,1/8,ground,armor,{hex},6,4,brigade,8ID"
    play = front(more, units=V_CORPS, phase="assignment")
    assert is_allowed(play, "nato", "assign-reserves", units=["1/8"]) == legal


def test_units_are_shared_among_their_hqs_in_any_way_that_holds_them_all():
    """The Front holds both divisions, the Army the regiment and the battalion, and the Corps its brigade [15.1.3]."""
    units = """
    wp,Front HQ,ground,hq,2010,1,,front,West
    wp,Army HQ,ground,hq,1410,1,,army,3 Army,West
    wp,Corps HQ,ground,hq,1310,1,,corps,1 Corps,3 Army
    wp,First,ground,armor,1510,15,10,division,3 Army
    wp,Second,ground,armor,1510,15,10,division,3 Army
    wp,Regiment,ground,armor,1610,4,2,regiment,3 Army
    wp,Brigade,ground,armor,1410,4,2,brigade,1 Corps
    wp,Scouts,ground,armor,1110,2,1,battalion,3 Army
    """
    play = front(units=units, phase="assignment")
    assert is_allowed(play, "wp", "assign-reserves", units=["First", "Second", "Regiment", "Brigade", "Scouts"])
