"""A strike in one submission. Drewitz is in 1030, Tanks in 1020, the HQ in 1018 and Home in 1010."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from referee.rules.strike.counters.units import Marker
from tests.support.air import MISS, SEEN, UNARMED, UNSEEN, AirWar, on_patrol

SENTRY = "nato Sentry ewda hex=1015 ecm=3"
"""It has a try at range 10, in 1025 [13.2]."""
FORWARD = "wp Forward base hex=1026 nation=USSR capacity=3\nwp Frogfoot air role=strike base=Forward b=6 capacity=3"


def names(war, ids):
    return [(war.view().lookup(id) or war.view("wp").lookup(id)).name for id in ids]


def suggestions(war, side):
    return {field.name: field.suggested for field in war.question(side).fields if field.suggested is not None}


def is_over(war):
    return not (war.view().all(Marker) or war.question("umpire"))


def raid_on_home(more="", **options):
    """It is found in 1025, and the defender is asked."""
    war = AirWar(f"{UNARMED}\n{SENTRY}\n{more}", **options)
    war.do("wp", "fly-strike", target="Home", strike=["Fencer", "Fitter"], escort=["Fulcrum"], dice=[SEEN])
    return war


def test_it_lists_who_can_get_there_and_back_and_preselects_the_strongest_base():
    war = AirWar(f"{FORWARD}\nwp Fitter air ma=19\nwp Fencer air ma=20")
    fields = war.fields("wp", "fly-strike", target="Tanks")
    assert [label for _, label in fields["strike"].choices] == [
        "Frogfoot\nForward 1026 · 12 MP · B\xa06",
        "Fencer\nDrewitz 1030 · 20 of 20 MP · AS\xa05 B\xa07 ECM\xa06",
    ]
    assert names(war, fields["strike"].default) == ["Fencer"]
    assert names(war, fields["escort"].suggested) == ["Fulcrum"]
    assert fields["strike"].help == "1 striker and 1 escort, 3 SP."  # [8.6]


def test_a_target_that_nobody_can_reach_is_not_offered():
    war = AirWar("wp Fitter air ma=20\nwp Fencer air ma=24")
    assert names(war, (id for id, _ in war.fields("wp", "fly-strike")["target"].choices)) == ["HQ", "Tanks"]


def test_the_package_is_one_that_can_be_paid_for():
    war = AirWar(wp_supply=0)
    war.do("wp", "adjust-supply", points=3 - war.points("wp"))
    assert names(war, war.fields("wp", "fly-strike", target="Tanks")["strike"].default) == ["Fencer"]


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_one_deed_launches_strikes_and_lands(mode):
    war = AirWar(UNARMED, mode=mode)
    points = war.points("wp")
    war.do("wp", "fly-strike", target="Tanks", strike=["Fencer"], anyway=True)
    war.settle()
    assert ("Fencer", "Tanks") in war.attacks()
    assert (war["Fencer"].sorties, war.points("wp")) == (1, points - 2)  # [16.1.2, 8.6]
    assert is_over(war)


def test_it_interdicts_a_hex_and_can_be_amended_and_undone():
    war = AirWar(solo=True)
    war.do("wp", "fly-strike", hex="1025", strike=["Fitter"], dice=[6])
    war.settle()
    assert "1025 is interdicted" not in war.log()
    war.do("wp", "amend", drm=-5)
    war.settle()
    assert "1025 is interdicted" in war.log()
    assert is_over(war)
    war.do("wp", "undo")
    assert war["Fitter"].sorties == 2


def test_the_defender_is_asked_where_it_is_found_with_the_nearest_pair_suggested():
    war = raid_on_home()
    assert war.marker("Fencer").hex == "1025"
    assert names(war, suggestions(war, "nato")["units"]) == ["Eagle", "Hornet"]
    assert not war.knows("nato", "1010")
    assert war.view("nato").all(Marker)[0].course == ()


def test_interceptors_fly_two_hexes_for_two_and_go_for_the_escort_and_the_heaviest_load():
    """15 hexes apart, they meet in 1017 [16.4.3.5]."""
    war = raid_on_home()
    war.answer("nato", units=["Eagle", "Hornet"], aim=True)
    assert war.question("wp").title.startswith("Air A is being intercepted")
    war.answer("wp")
    war.settle()
    assert "Air A is attacked in 1017." in war.log()
    assert {("Eagle", "Fulcrum"), ("Hornet", "Fencer")} <= set(war.attacks())
    assert is_over(war)


def test_the_defender_may_pick_its_own_targets():
    war = raid_on_home()
    war.answer("nato", units=["Eagle", "Hornet"])
    war.answer("wp")
    while war.question("wp"):
        war.answer("wp")
    assert war.question("nato").title == "Allocate your attacks"


def test_an_intercepted_mission_may_turn_back():
    war = raid_on_home()
    war.answer("nato", units=["Eagle"])
    war.answer("wp", onward="home")
    war.settle()
    assert not war.attacks()
    assert (war["Fencer"].sorties, war["Eagle"].sorties) == (1, 2)  # Each has used a sortie [16.4.3.5].
    assert is_over(war)


def test_or_go_on_by_another_way():
    war = raid_on_home()
    war.answer("nato", units=["Eagle"])
    with pytest.raises(Refusal):
        war.answer("wp", via="nowhere")
    war.answer("wp", via="1525")
    war.settle()
    assert "attacked in 1017" not in war.log()
    assert is_over(war)


def test_interceptors_come_from_one_base():
    war = raid_on_home("nato Lightning air role=fighter base=Spare aa=4 capacity=3")
    with pytest.raises(Refusal, match="one base"):
        war.answer("nato", units=["Eagle", "Lightning"])


def test_a_defender_that_lets_it_pass_is_asked_again_near_its_base_and_over_it():
    war = raid_on_home()
    war.answer("nato")
    assert war.marker("Fencer").hex == "1020"
    war.answer("nato")
    assert war.marker("Fencer").hex == "1010"
    assert "alert" in [field.name for field in war.question("nato").fields]  # [16.4.3.3]


def test_or_in_every_hex_if_it_says_so():
    war = raid_on_home()
    war.answer("nato", again="hex")
    assert war.marker("Fencer").hex == "1024"
    war.answer("nato")
    assert war.marker("Fencer").hex == "1023"


def test_guns_fire_on_the_way_out_and_home_without_a_question():
    war = AirWar(f"{UNARMED}\n{SENTRY}\nnato Tanks ground aa=1\nwp Fencer air ecm=20")
    war.do("wp", "fly-strike", target="HQ", strike=["Fencer"], dice=[SEEN])
    war.settle()
    assert war.log().count("NATO fires at Air A in 1020.") == 2  # [15.7.3]


def test_a_cap_is_offered_as_the_mission_comes_into_its_reach():
    war = on_patrol(f"{UNARMED}\nnato Sentry ewda hex=1018", hex="1019")
    war.do("wp", "fly-strike", target="Home", strike=["Fencer"], dice=[SEEN])
    war.answer("nato")
    assert war.marker("Fencer").hex == "1023"  # [16.4.3.6.2]
    assert names(war, suggestions(war, "nato")["units"]) == ["Eagle"]


def test_fighters_that_were_surprised_rise_after_the_bombs():
    war = AirWar(f"{UNARMED}\nnato Tanks ground hex=1520\nnato HQ ground hex=1518")
    war.do("wp", "fly-strike", target="Home", strike=["Fitter"], dice=[UNSEEN, MISS])
    assert names(war, suggestions(war, "nato")["units"]) == ["Eagle", "Hornet"]  # [16.4.3.5]
    war.answer("nato", units=["Eagle"])
    war.settle()
    assert ("Eagle", "Fitter") in war.attacks()


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_two_bases_form_up_and_each_goes_home(mode):
    war = AirWar(f"{UNARMED}\n{FORWARD}", mode=mode)
    war.do("wp", "fly-strike", hex="1023", strike=["Fencer", "Frogfoot"], anyway=True)
    war.settle()
    assert {firer for firer, _ in war.attacks()} == {"Fencer", "Frogfoot"}
    assert "is at 1025" in war.log()  # [16.4.2]
    assert names(war, [war["Fencer"].base, war["Frogfoot"].base]) == ["Drewitz", "Forward"]
    assert is_over(war)


def test_turning_points_are_flown_both_ways_and_count_against_its_mp():
    war = AirWar("wp Fitter air ma=20")
    with pytest.raises(Refusal, match="Fitter has 20"):
        war.do("wp", "fly-strike", hex="1025", strike=["Fitter"], via="2030")
    war.do("wp", "fly-strike", hex="1025", strike=["Fitter"], via="1230")
    war.settle()
    assert war.log().count("is at 1230") == 1
    assert is_over(war)


def test_cas_is_flown_for_the_declared_combat():
    war = AirWar(UNARMED).fight_on_the_ground()
    assert names(war, [war.fields("wp", "fly-strike")["target"].default]) == ["Tanks"]
    war.do("wp", "fly-strike", strike=["Fencer"], dice=[UNSEEN, 1, MISS])
    war.settle()
    assert "flies CAS against Tanks" in war.log()
    with pytest.raises(Refusal, match="already succeeded"):  # [16.4.3.12]
        war.do("wp", "fly-strike", strike=["Fitter"])
    assert war.view().one(Turn).phase == "combat-1"
