"""Ships against ships and against the shore [Naval-Naval Combat; Naval-Ground Combat; Interception]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.gulf_strike.counters.clock import War
from tests.support.baltic import offered_now
from tests.support.gulf import CRUISER, DESTROYER, Gulf


def test_the_shadow_follows_the_carrier_and_fires_first_at_three_more():
    """Only box 0 scores, so a Hit shows that the die equalled the rating."""
    box = {("combat-track", "air-naval", str(n)): 0 for n in range(1, 13)}
    play = Gulf(start="gulf-strike-5-practice", box=box).at("initiative-1")
    play.set("CV-63", ecm=0)
    play.do("a", "move-path", marker=play.marker("CV-63").name, path="I17")
    assert play.marker("Cruiser Granite").hex == "I17"
    with pytest.raises(Refusal, match="until a Soviet unit attacks"):
        play.do("a", "naval-attack", target="Cruiser Granite", unit="CV-63")
    play.at("reaction-1")
    for hits, rating in enumerate((7 + 3, 7), 1):
        is_at_war = hits > 1  # CAP then has its chance first.
        dice = [] if is_at_war else [rating]
        play.do("b", "naval-attack", target="CV-63", unit="Cruiser Granite", rating="as", dice=dice)
        if is_at_war:
            play.let_pass("a", dice=[rating])
        while question := play.question("a"):
            play.answer("a", **({"rating": "hold"} if "fire back" in question.title else {}))
        assert play["CV-63"].hits == hits


def test_a_ship_bombards_the_shore_by_the_formula_and_is_not_fired_at():
    play = Gulf(DESTROYER, "b|Guns|ground|role=artillery aa=9 hex=2032").at("initiative-1")
    play.do("a", "naval-attack", target="Guns", unit="Destroyer", terrain="clear", dice=[4])
    assert (play["Guns"].hits, play["Destroyer"].hits, play["Destroyer"].detected) == (1, 0, False)


def test_an_attack_costs_a_strategic_point_and_a_fire_and_the_reply_is_simultaneous():
    play = Gulf(DESTROYER, CRUISER).at("initiative-1")
    play.spot("Cruiser")
    play.spot("Destroyer")
    play.do("a", "naval-attack", rating="as", dice=[1])
    play.answer("b", rating="as", dice=[7])
    assert (play["Cruiser"].hits, play["Destroyer"].hits, play["Destroyer"].spent, play["Cruiser"].spent) == (
        1,
        1,
        10,
        0,
    )
    play.do("a", "naval-attack", rating="as", dice=[10])
    play.answer("b", rating="hold")
    assert [value for value, _ in play.fields("a", "naval-attack")["rating"].choices] == ["b"]
    with pytest.raises(Refusal, match="has 0"):
        play.do("a", "naval-attack")


@pytest.mark.parametrize(("rating", "dice", "is_found"), [("as", [10, 1], False), ("b", [10, 1], True)])
def test_guns_in_the_same_hex_reveal_a_ship_and_missiles_do_not(rating, dice, is_found):
    play = Gulf(DESTROYER, CRUISER).at("initiative-1")
    play.spot("Cruiser")
    play.do("a", "move-path", path="2030")
    play.do("a", "naval-attack", rating=rating, dice=dice)
    assert (play["Destroyer"].detected, "Destroyer" in play.log("b"), bool(play.question("b"))) == (is_found,) * 3


def test_a_ship_intercepts_a_moving_ship_with_one_attack():
    play = Gulf(DESTROYER, CRUISER).at("initiative-1")
    play.spot("Destroyer")
    with pytest.raises(Refusal, match="nothing to intercept"):
        play.do("b", "naval-attack", rating="as")
    play.do("a", "move-path", path="2032")
    play.do("b", "naval-attack", rating="as", dice=[10, 10])
    with pytest.raises(Refusal, match="has had its move"):
        play.do("b", "naval-attack", rating="as")


@pytest.mark.parametrize(("die", "hits"), [(6, 1), (7, 0)])
def test_a_ship_that_is_found_by_firing_is_fired_back_at_once_its_hit_has_told(die, hits):
    """[Sequence of Play; Detection; Naval-Naval Combat] The cruiser's ASM of 7 is down to 6."""
    play = Gulf(DESTROYER, CRUISER).at("initiative-1")
    play.spot("Cruiser")
    play.do("a", "naval-attack", rating="as", dice=[1, 1])
    assert (play["Cruiser"].hits, play["Destroyer"].detected) == (1, True)
    play.answer("b", rating="as", dice=[die])
    assert play["Destroyer"].hits == hits


@pytest.mark.parametrize("needed", [0, 10])
def test_in_a_blind_game_a_ship_fires_back_only_if_its_own_attempt_finds_the_attacker(needed):
    """[Detection] A ship that has not moved gives nobody else an attempt."""
    box = {("detection", "Soviet surface v surface", "1"): needed, ("detection", "Soviet EWDA v surface", "1"): 10}
    play = Gulf(DESTROYER, CRUISER, "b|Moss|ewda|nation=USSR hex=6060", mode="blind", box=box)
    play.set(play.marker("Destroyer").name, hex="4040")
    play.at("initiative-1").spot("Cruiser")
    play.set(play.marker("Destroyer").name, hex="2031")
    play.set("Moss", hex="2032")
    play.do("a", "naval-attack", rating="as")
    assert (play["Destroyer"].detected, play["Cruiser"].fired) == (bool(needed), int(bool(needed)))


def test_an_interception_attacks_the_ship_that_moved():
    """[Naval-Naval Interception]"""
    play = Gulf(DESTROYER, DESTROYER.replace("Destroyer", "Idler").replace("2031", "2029"), CRUISER).at("initiative-1")
    play.spot("Destroyer", "Idler")
    play.do("a", "move-path", marker=play.marker("Destroyer").name, path="2032")
    with pytest.raises(Refusal, match="nothing to intercept"):
        play.do("b", "naval-attack", target="Idler")


def test_each_ship_of_an_intercepting_stack_has_its_one_attack():
    """[Naval-Naval Interception]"""
    play = Gulf(DESTROYER, CRUISER, CRUISER.replace("Cruiser", "Second")).at("initiative-1")
    play.spot("Destroyer")
    play.do("a", "move-path", path="2032")
    play.do("b", "move-path", path="2031")
    for name in ("Cruiser", "Second"):
        play.do(
            "b", "naval-attack", target="Destroyer", unit=name, rating="as", dice=[10, 10][: 2 - play["Cruiser"].fired]
        )
    assert [play[name].fired for name in ("Cruiser", "Second")] == [1, 1]


def test_a_ship_bombards_the_hex_of_a_landing_in_any_segment():
    """[Amphibious Landing]"""
    amph = "a|Amph|surface|role=amph nation=US capacity=3 ma=3 hex=2032"
    marines = "a|Marines|ground|role=marine nation=US strength=3"
    enemies = [f"b|Rifles {n}|ground|role=infantry size=division strength=3 hex=203{n}" for n in (0, 2)]
    play = Gulf(DESTROYER, amph, marines, *enemies).at("initiative-1")
    play.set("Marines", aboard="surface", base=play["Amph"].id)
    play.do("a", "unload", unit="Amph", terrain="clear")
    play.at("initiative-support-1")
    with pytest.raises(Refusal, match="only the hex of an amphibious landing"):
        play.do("a", "naval-attack", target="Rifles 0", unit="Destroyer")
    play.do("a", "naval-attack", target="Rifles 2", unit="Destroyer", dice=[4])
    assert play["Rifles 2"].hits == 1


@pytest.mark.parametrize("joins", [True, False])
def test_the_us_may_go_to_war_as_it_is_attacked_and_so_fire_back(joins):
    """[Scenario 1]"""
    ratings = "as=1 ecm=0 capacity=4 ma=4 hex=N11"
    units = (f"a|Frigate|surface|nation=Iran {ratings}", f"b|Picket|surface|nation=US {ratings}")
    play = Gulf(*units, start="gulf-strike-1").at("initiative-1")
    play.spot("Frigate", "Picket")
    play.do("a", "naval-attack", target="Picket", unit="Frigate", rating="as")
    play.answer("b", joins=joins)
    while play.question("b"):
        play.answer("b")
    assert (play.nation("US").active, play["Picket"].fired) == (joins, int(joins))


def test_a_ship_intercepts_in_a_hex_that_the_enemy_passed_and_is_fired_back_at_from_there():
    """[Naval-Naval Interception]"""
    play = Gulf(DESTROYER.replace("2031", "2028"), CRUISER).at("initiative-1")
    play.spot("Destroyer", "Cruiser")
    play.do("a", "move-path", path="2045")
    play.do("b", "naval-attack", target="Destroyer", rating="b", dice=[1])
    play.answer("a", rating="b", dice=[1])
    assert (play["Destroyer"].hits, play["Cruiser"].hits, play.marker("Destroyer").hex) == (1, 1, "2045")


def test_a_ship_that_sails_out_of_a_detection_range_is_not_intercepted_for_having_been_in_it():
    """[Naval-Naval Interception] The cruiser detects to 8 hexes."""
    play = Gulf(DESTROYER.replace("2031", "2038"), CRUISER).at("initiative-1")
    play.spot("Destroyer")
    play.do("a", "move-path", path="2039")
    with pytest.raises(Refusal, match="nothing to intercept"):
        play.do("b", "naval-attack", rating="as")


def test_a_ship_that_moved_only_to_intercept_is_not_intercepted_in_its_own_segment():
    """[Interception; Naval-Naval Interception]"""
    consort = "a|Consort|surface|role=dd nation=US as=5 capacity=3 ma=2 hex=2028"
    play = Gulf(DESTROYER, consort, CRUISER, solo=True).at("initiative-1")
    play.spot("Destroyer")
    play.spot("Cruiser")
    play.do("a", "move-path", marker=play.marker("Destroyer").name, path="2032")
    play.do("b", "move-path", path="2031")
    with pytest.raises(Refusal, match="intercept"):
        play.at("reaction-1").do("a", "naval-attack", target="Cruiser", unit="Consort")


def _unplaced():
    play = Gulf(DESTROYER.replace(" hex=2031", ""), CRUISER.replace(" hex=2030", "")).at("reaction-1")
    play.spot("Destroyer")
    return play


def test_a_ship_fires_from_the_range_given_where_the_app_lacks_the_hexes():
    """Guns give it away only in the target's hex [Detection]."""
    play = _unplaced()
    with pytest.raises(Refusal, match="out of range"):
        play.do("b", "naval-attack", target="Destroyer", unit="Cruiser", rating="b", range=2)
    play.do("b", "naval-attack", target="Destroyer", unit="Cruiser", rating="b", range=1, dice=[10, 10])
    assert not play["Cruiser"].detected


def test_a_ship_does_not_fire_back_beyond_the_range_given():
    play = _unplaced()
    play.spot("Cruiser")
    play.do("b", "naval-attack", target="Destroyer", unit="Cruiser", rating="as", range=12, dice=[10])
    assert not play.question("a")


def test_the_us_is_offered_no_attack_until_the_soviets_have_fired():
    """[Scenario 5]"""
    play = Gulf(start="gulf-strike-5-practice").at("initiative-1")
    play.do("a", "move-path", marker=play.marker("CV-63").name, path="I17")
    assert "naval-attack" not in offered_now(play, "a")
    play.run(lambda t: t.change(t.one(War), soviets_fired=True))
    assert "naval-attack" in offered_now(play, "a")
