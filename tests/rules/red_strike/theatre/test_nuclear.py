"""Nuclear release, shells and Dr. Strangelove [18.2, 30.21]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.battlefield.battles import Battle
from referee.rules.red_strike.politics.world_opinion import Tension
from referee.rules.red_strike.theatre.nuclear import nuclear_artillery
from tests.support.fleets import airborne, position
from tests.support.ground import armed, engage, front, is_allowed, nuke, settle


def test_release_takes_two_ones_once_a_turn_and_retaliation_is_free():
    play = front()
    play.do("wp", "request-release", dice=[1, 2])
    assert not play.fields("wp", "request-release")
    with pytest.raises(Refusal, match="no release"):
        nuke(play)
    play.go_to("initiative-1").do("wp", "request-release", dice=[1, 1])
    nuke(nuke(play), side="nato")


def test_a_blast_cannot_have_a_target_in_another_hex():
    play = armed("nato,Strip,base,,0202")
    with pytest.raises(Refusal, match="Strip is in 0202, not in 0303"):
        nuke(play, hex="0303", target="Strip")
    assert not play["Strip"].lost
    assert nuke(play, hex="0202", target="Strip")["Strip"].lost


def test_nuclear_shells_can_end_a_combat_before_the_roll():
    play = armed()
    play.set("3 Army HQ", support=["artillery"])
    play.set("Blue", strength=4)
    engage(play).do("wp", "nuclear-artillery")
    play.answer("wp", advance="stay")  # The hex is vacant [15.6.2].
    assert play["Blue"].lost and not play.question("wp")
    assert [(battle.stage, battle.hits) for battle in play.view().all(Battle)] == [("over", {})]


def test_strangelove_allows_strikes_in_the_first_action_stage_only():
    """[30.21]"""
    play = front(phase="end")
    play.do("wp", "set-options", strangelove=True)
    play.do("umpire", "next-phase", dice=[1, 2, 1, 1])
    assert list(play.view("table").one(Tension).rogues) == ["wp"] and "30.21" in play.cited("table")
    assert not play.go_to("initiative-1").fields("wp", "nuclear-artillery")
    nuke(nuke(play))
    with pytest.raises(Refusal, match="no release"):
        nuke(play.go_to("initiative-2"))


@pytest.mark.parametrize(("model", "fires"), [("B-52G", True), ("F-111", False)])
def test_natos_rogue_strike_is_a_b_52s(model, fires):
    """[30.21]"""
    play = position(f"nato Bomber air model={model} missile=Practice_SSM mode=offensive", "wp Field base 1012")
    play.run(lambda t: t.change(t.one(Tension), rogues=["nato"]))
    airborne(play, "Bomber", "1010")
    assert is_allowed(play, "nato", "missile-strike", unit="Bomber", target="Field", warhead="small") == fires


def test_an_aircraft_may_drop_a_nuclear_weapon_over_its_target():
    """[18.2.2]"""
    play = position("nato Bomber air missile=Practice_SSM mode=offensive", "wp Field base 1012")
    play.do("nato", "request-release", dice=[1, 1])
    airborne(play, "Bomber", "1012")
    assert is_allowed(play, "nato", "missile-strike", unit="Bomber", target="Field", warhead="small")


@pytest.mark.parametrize(
    ("support", "target", "fires"), [("artillery", "Blue", True), ("nbc", "Blue", False), ("artillery", "Big", False)]
)
def test_outside_a_combat_shells_need_a_supported_unit_beside_the_target(support, target, fires):
    """[18.2.2]"""
    play = armed()
    play.set("3 Army HQ", support=[support])
    assert is_allowed(play, "wp", "nuclear-artillery", target=target) == fires


def test_no_blast_reaches_a_holding_box():
    """[1.4.2.1]"""
    play = position("nato Box base B02 role=holding-box", "nato Buff air base=Box b=9")
    assert not play.fields("wp", "nuclear-attack")["target"].choices
    settle(nuke(play, hex="B02", anyway=True))
    assert play["Buff"].sorties == 1


def _with_a_rogue(side, *units, **options):
    play = position(*units, initiative=side, **options)
    play.run(lambda t: t.change(t.one(Tension), rogues=[side]))
    return play


def test_a_rogue_strike_must_be_made_before_the_segment_ends():
    """[30.21]"""
    play = _with_a_rogue("wp", "wp Scud ground 1010 role=missile missile=Practice_SSM")
    assert not is_allowed(play, "wp", "next-phase")
    play.do("wp", "missile-strike", hex="1015", warhead="small")
    assert is_allowed(play, "wp", "next-phase")


@pytest.mark.parametrize("means", ["card", "missile"])
def test_no_other_nuclear_attack_stands_in_for_the_rogue_strike(means):
    """[30.21]"""
    lance = "nato Lance ground 1010 role=missile missile=Practice_SSM"
    play = _with_a_rogue("nato", lance, cards=True, phase="assignment")
    play.do("nato", "request-release", dice=[1, 1])
    if means == "card":
        play.do("nato", "play-card", use="event", nuclear=True)
    else:
        play.go_to("initiative-1").do("nato", "missile-strike", hex="1015", warhead="small")
    assert list(play.view().one(Tension).rogues) == ["nato"]


@pytest.mark.parametrize("cards", [True, False])
def test_a_cards_attack_is_recorded_without_release(cards):
    """[18.2.1]"""
    assert is_allowed(front(phase="assignment", cards=cards), "wp", "nuclear-attack", magnitude="massive") == cards


def test_embarked_troops_fire_no_shells_from_the_hex_that_they_have_left():
    """[18.2.2]"""
    play = position("nato Marines ground 1010 strength=4 lift=marine", "wp Tanks ground 1011 strength=9")
    play.do("nato", "request-release", dice=[1, 1])
    play.do("nato", "sealift", units=["Marines"], each_turn=3)
    assert not is_allowed(play, "nato", "nuclear-artillery", target="Tanks")


def test_without_cards_no_attack_comes_as_the_turn_begins():
    """[18.2.1, 18.2.2]"""
    play = front(phase="assignment")
    play.do("wp", "request-release", dice=[1, 1])
    assert not is_allowed(play, "wp", "nuclear-attack", magnitude="massive")


def test_a_blast_in_the_hex_of_ones_own_troops_is_questioned():
    play = armed()
    assert not is_allowed(play, "wp", "nuclear-attack", hex=play["Red"].hex)


@pytest.mark.parametrize("support", ["artillery", "none"])
def test_shells_are_on_the_home_page_only_for_a_side_with_artillery_in_the_combat(support):
    play = armed()
    play.set("3 Army HQ", support=[support])
    assert nuclear_artillery.now(engage(play).view("wp")) == (support == "artillery")
