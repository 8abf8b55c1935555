"""Breaking a special forces battalion into detachments, deploying them and re-forming it [Special Forces]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.gulf_strike.ground.ambush import Detachment
from tests.support.gulf import Gulf
from tests.support.gulf_positions import RANGERS, lying_in_wait, ready


def test_a_battalion_that_lost_a_detachment_cannot_re_form_alone():
    play = Gulf(RANGERS, "b|Home|base|nation=US hex=4040")
    play.do("b", "detach", unit="Rangers")
    play.set("Rangers #1", dead=True)
    with pytest.raises(Refusal, match="8 are back"):
        play.do("b", "reform-special-forces")
    play.set("Rangers #1", dead=False)
    play.do("b", "reform-special-forces")
    assert (play["Rangers"].hex, play.view().all(Detachment)) == ("4040", [])


@pytest.mark.parametrize("is_used", [True, False])
def test_an_lrrp_adds_three_and_is_withdrawn_at_the_end_of_the_turn_if_used(is_used):
    bomber = ("b|Home|base|nation=US hex=3030", "b|Pig|air|nation=US b=4 capacity=3 base=Home")
    play = lying_in_wait("a|Field|base|nation=USSR hex=3030", *bomber, mission="lrrp", hex="3030").at("reaction-1")
    play.fly("b", "Pig")
    play.do("b", "strike", target="Field", terrain="rough", lrrp=is_used, dice=[10, 7])
    assert play["Field"].hits == is_used
    assert play["Rangers #1"].mission == "lrrp"
    assert play.at("assignment", 2)["Rangers #1"].mission == ("" if is_used else "lrrp")


def test_reforming_does_not_cut_a_detachments_rest_short():
    play = lying_in_wait("b|Camp|base|nation=US hex=2010", mission="ambush", hex="2013")
    play.do("b", "recall-detachment", units=["Rangers #1"])
    play.at("assignment", 2).do("b", "reform-special-forces", unit="Rangers", base="Camp")
    play.do("b", "detach", unit="Rangers")
    assert ready(play) == 8


def test_no_detachment_deploys_before_the_us_is_at_war():
    """[Scenario 1]"""
    play = Gulf(RANGERS, start="gulf-strike-1")
    play.do("b", "detach", unit="Rangers")
    with pytest.raises(Refusal, match="before it is at war"):
        play.do("b", "deploy-detachment", mission="ambush", hex="2013")


def test_it_is_the_battalion_that_must_be_in_supply_and_not_its_hosts():
    play = Gulf(f"{RANGERS} hex=4040", "b|Host|base|nation=Oman hex=4040")
    play.stock("US", 0)
    with pytest.raises(Refusal, match="in supply"):
        play.do("b", "detach", unit="Rangers")
    play.stock("US", 40)
    play.stock("Oman", 0)
    play.do("b", "detach", unit="Rangers")
    play.do("b", "reform-special-forces")
    assert play["Rangers"].hex == "4040"


@pytest.mark.parametrize(
    ("scenario", "host", "reason"), [(1, "Oman", "before it is at war"), (2, "Iran", "never stack")]
)
def test_a_battalion_re_forms_only_where_it_may_stand(scenario, host, reason):
    """[Scenario 1; Scenario 2]"""
    play = Gulf(RANGERS, f"b|Host|base|nation={host} hex=4040", start=f"gulf-strike-{scenario}").at("assignment", 2)
    play.do("b", "detach", unit="Rangers")
    with pytest.raises(Refusal, match=reason):
        play.do("b", "reform-special-forces")


@pytest.mark.parametrize(("die", "is_placed"), [(8, True), (9, False)])
def test_an_lrrp_adds_three_to_an_interdiction_under_fire(die, is_placed):
    strike = ("b|Home|base|nation=US hex=2010", "b|Eagle|air|nation=US b=5 capacity=3 ma=6 base=Home")
    play = lying_in_wait(*strike, mission="lrrp", hex="2016").at("reaction-1")
    play.fly("b", "Eagle", to="2016")
    play.run(lambda t: t.change(play.marker("Eagle"), fired_on_in="2016"))
    play.do("b", "interdict", dice=[die])
    assert (play.site("2016").interdicted, ready(play.at("assignment", 2))) == (is_placed, 8)
    assert not any(each.mission for each in play.view().all(Detachment))


@pytest.mark.parametrize("others", [[], ["2020"]])
def test_an_lrrp_adds_three_against_a_target_whose_hex_the_app_lacks(others):
    bomber = ("b|Home|base|nation=US", "b|Pig|air|nation=US b=4 capacity=3 base=Home")
    play = lying_in_wait("a|Field|base|nation=USSR", *bomber, mission="lrrp", hex="3030").at("reaction-1")
    for hex in others:
        play.do("b", "deploy-detachment", mission="lrrp", hex=hex)
    play.fly("b", "Pig")
    play.do("b", "strike", target="Field", terrain="rough", lrrp=True)
    play.let_pass("a", dice=[10] if others else [10, 7])
    if others:
        play.answer("b", hex="3030", dice=[7])
    assert play["Field"].hits == 1
    assert [each.hex for each in play.at("assignment", 2).view().all(Detachment) if each.mission] == others
