"""The five scenarios: supply, politics, special rules and victory."""

import random
from functools import partial

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from referee.rules.gulf_strike.counters import geography, nations
from referee.rules.gulf_strike.counters.clock import War
from referee.rules.gulf_strike.counters.printed import CAPITALS, CITIES
from referee.rules.gulf_strike.naval.mines import Minefield
from referee.rules.gulf_strike.scenarios import victory
from referee.rules.strike.ledger import Pool
from tests.support import bot
from tests.support.gulf import Gulf, always
from tests.support.impatient import ENDINGS
from tests.support.play import Play

STRAITS = ["4555", "3557", "4458", "4062", "3664"]


def in_turn(play, number):
    play.run(lambda t: t.change(t.one(Turn), number=number))
    return play


def finish(play):
    """End the present Game-Turn."""
    play.go_to("end").do("umpire", "next-phase")
    return play


def test_an_empty_game_takes_an_order_of_battle_with_nothing_but_the_required_columns():
    play = Play("gulf-strike", "side,name,type,hex\nPlayer A,Hunter,submarine,J-09\nb,Guards,ground,412\nb,SAM,adn,")
    assert not play.knows("b", "Hunter")
    assert play.knows("a", "Guards")
    play.go_to("assignment", 2)


@pytest.mark.parametrize(
    ("number", "first", "second"),
    [
        (
            1,
            {
                "USSR D": 100,
                "Iran": 80,
                "Kuwait": 20,
                "Saudi Arabia": 20,
                "Bahrain": 5,
                "Qatar": 10,
                "UAE": 15,
                "Oman": 20,
                "US": 40,
            },
            {
                "USSR D": 100,
                "Iran": 100,
                "Kuwait": 20,
                "Saudi Arabia": 30,
                "Bahrain": 5,
                "Qatar": 12,
                "UAE": 20,
                "Oman": 25,
                "US": 52,
            },
        ),
        (2, {"USSR": 100, "Iran": 80, "US": 40}, {"USSR": 60, "Iran": 100, "US": 52}),
        (3, {"USSR": 100, "Iran": 80, "US": 40, "Iraq": 80}, {"USSR": 60, "Iraq": 100}),
        (4, {"Iran": 30, "Iraq": 40}, {"Iran": 35, "Iraq": 50}),
        (5, {}, {}),
    ],
)
def test_printed_supply(number, first, second):
    play = Gulf(start=f"gulf-strike-{number}")
    assert {pool.name: pool.points for pool in play.view().all(Pool)} == first
    play.at("assignment", 2)
    assert {name: play.points(name) for name in second} == second


def test_soviet_supply_is_apportioned_takes_three_turns_to_transfer_and_falls_from_turn_16():
    play = Gulf(start="gulf-strike-2")
    play.do("a", "apportion-supply", a=50, b=20, c=0)
    play.do("a", "transfer-supply", pool="USSR A", to="C", points=10)
    assert [play.points(f"USSR {source}") for source in "ABD"] == [40, 20, 30]
    for turn in (2, 3):
        play.at("assignment", turn).do("a", "apportion-supply", a=0, b=0, c=0)
    assert play.at("assignment", 4).points("USSR C") == 10
    assert in_turn(play, 15).at("assignment", 16).points("USSR") == 40


def test_a_handicap_cuts_the_start_and_the_income_alike():
    play = Gulf(start="gulf-strike-2", handicap_a=20)
    assert (play.points("USSR"), play.points("Iran"), play.at("assignment", 2).points("USSR")) == (80, 80, 48)


def test_kuwait_entered_in_turn_one_brings_in_the_council_the_us_and_the_ussr():
    play = Gulf(
        "a|Tanks|ground|role=armor hex=1242",
        start="gulf-strike-1",
        box={("map", "", ""): "area: 1240-1250\nsector Kuwait: 1243-1245"},
    )
    play.at("initiative-1").do("a", "move-ground", units=["Tanks"], path="1243")
    play.at("assignment", 8)
    assert [play.nation(name).due for name in ("Kuwait", "Oman", "US", "USSR")] == [1, 2, 7, 8]
    assert play.nation("USSR").active
    assert play.points("USSR D") == 130


def test_an_event_needs_a_ten_is_rolled_again_if_it_repeats_and_brings_in_pakistan():
    box = {("political-events", "2", "event"): "Two", ("political-events", "2", "brings in"): "France"}
    play = Gulf(start="gulf-strike-1", box=box, political_events=True)
    play.run(lambda t: (t.change(t.one(War), events=(7,)), nations.activate(t, "USSR")))
    play.go_to("end").do("umpire", "next-phase", dice=[9])
    play.go_to("end").do("umpire", "next-phase", dice=[0, 7, 2])
    assert (play.view().one(War).events, play.nation("France").active, play.points("Pakistan")) == ((7, 2), True, 25)
    play.go_to("end").do("umpire", "next-phase", dice=[1])
    assert play.points("Pakistan") == 30


def test_a_lost_supply_head_returns_after_three_turns_with_half_the_points():
    play = Gulf("b|Head|supply-head|hex=S22", "b|Marines|ground|nation=US hex=4555", start="gulf-strike-2")
    play.do("b", "set-hits", unit="Head", hits=3)
    assert (play.at("assignment", 3).points("US"), play["Marines"].hits) == (40, 2)
    assert (play.at("assignment", 4).points("US"), play["Head"].lost) == (20 + 12, False)


@pytest.mark.parametrize(("dice", "hits"), [([6], 0), ([5, 1], 1)])
def test_militia_next_to_us_troops_may_attack_them(dice, hits):
    units = ("b|Militia|ground|nation=Iran quality=militia hex=2010", "b|Marines|ground|nation=US hex=2011")
    play = Gulf(*units, start="gulf-strike-2", box=always(0, 1)).at("initiative-3")
    play.do("umpire", "next-phase", dice=dice)
    assert (play["Marines"].hits, play.question("b")) == (hits, None)


def test_scenario_4_starts_iran_worn_and_is_won_by_taking_0235():
    units = ("a|Tanks|ground|role=armor size=division hex=0234", "a|F-4|air|capacity=3", "a|P-3|mpa|capacity=1")
    play = Gulf(*units, start="gulf-strike-4")
    assert (play["Tanks"].flipped, play["Tanks"].hits, play["F-4"].hits, play["P-3"].hits) == (True, 0, 1, 0)
    assert play.site("1239").bridges == ("1140",)
    assert victory.verdict(play.view()) == "A draw"
    in_turn(play, 5).at("initiative-1").do("a", "move-ground", units=["Tanks"], path="0235")
    assert play.points("Iraq") == 0
    finish(play).answer("a")
    assert (play.view("table").one(Turn).result, play.view().one(Turn).over) == ("Victory for Iran.", True)


@pytest.mark.parametrize(
    ("number", "taken", "is_straits_lost", "expected"),
    [
        (1, list(CAPITALS)[:2], False, (None, "")),
        (1, list(CAPITALS)[:2], True, (1, "")),
        (1, list(CAPITALS)[:3], False, (0, "marginal")),
        (1, list(CAPITALS)[:4], False, (0, "substantive")),
        (1, list(CAPITALS)[:4], True, (0, "marginal")),
        (1, list(CAPITALS), False, (0, "decisive")),
        (2, list(CITIES)[:11], False, (None, "")),
        (2, list(CITIES)[1:12], False, (0, "marginal")),
        (3, list(CITIES)[:14], False, (0, "substantive")),
        (2, list(CITIES)[:16], False, (0, "decisive")),
    ],
)
def test_levels_of_victory(number, taken, is_straits_lost, expected):
    play = Gulf(start=f"gulf-strike-{number}")
    play.do("a", "set-control", taken=taken, shores_b=STRAITS * is_straits_lost, cover="b")
    assert victory.standing(play.view()) == expected


def test_mines_leave_the_straits_disputed():
    play = Gulf(start="gulf-strike-1")
    play.do("b", "set-control", shores_b=STRAITS, cover="b")
    play.run(lambda t: t.add(Minefield(side="a", hex="J9", level=1)))
    assert victory.standing(play.view()) == (None, "")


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
        play.do("b", "naval-attack", target="CV-63", unit="Cruiser Granite", rating="as", dice=[rating])
        while question := play.question("a"):
            play.answer("a", **({"rating": "hold"} if "fire back" in question.title else {}))
        assert play["CV-63"].hits == hits


def test_soviet_air_defense_does_not_start_the_war_unasked():
    play = Gulf(start="gulf-strike-5-practice").at("initiative-1")
    play.fly("a", "Warthog 1", to="C16")
    play.do("a", "strike", target="Offensive at C16", dice=[1])
    play.let_pass("b", dice=[3])
    assert (play["Offensive at C16"].hits, play.view().one(War).soviets_fired) == (2, False)
    play.do("b", "anti-air", units=["Air Defense North"], dice=[10])
    assert play.view().one(War).soviets_fired


def test_an_offensive_that_takes_under_three_hits_in_three_turns_takes_its_hex():
    play = Gulf(start="gulf-strike-5-practice")
    for turn in (2, 3, 4):
        play.set("Offensive at C16", hits=3)
        play.set("Offensive at D17", hits=2)
        play.at("assignment", turn)
    assert (play.site("D15").pressure, play.site("D18").pressure) == (0, 3)
    assert (play["South Airbase"].lost, play["Eagle 2"].lost, play["North Airbase"].lost) == (True, True, False)
    assert victory.standing(play.view()) == (1, "marginal")


def test_scenario_5_levels():
    play = Gulf("a|CVN-65|surface|hex=T20", start="gulf-strike-5-practice")
    assert victory.standing(play.view()) == (None, "")
    for port in ("Port B13", "Port C14", "Socotra"):
        play.set(port, hits=3)
    assert victory.standing(play.view()) == (0, "")
    for name in ("CV-63", "CVN-65"):
        play.set(name, lost=True)
    assert victory.standing(play.view()) == (1, "substantive")
    play.set("Diego Garcia Airbase", lost=True)
    play.run(lambda t: [geography.mark(t, hex, pressure=3) for hex in ("D15", "D18")])
    assert victory.standing(play.view()) == (1, "decisive")


def test_reinforcements_wait_in_secret_and_a_b52_flies_once_a_turn_from_the_east_edge():
    play = Gulf(start="gulf-strike-5-practice").at("initiative-1")
    assert not play.knows("b", "CVN-68")
    play.fly("a", "Stratofortress 1", hex="Z16")
    play.do("a", "land")
    assert "Stratofortress 1" not in str(play.at("initiative-2").fields("a", "launch")["units"].choices)
    play.at("assignment", 3).do("a", "reinforce")
    assert (play["Tomcat 3"].base, play.marker("CVN-68").hex) == (play["CVN-68"].id, "T20")


def test_a_seeded_bot_plays_scenario_5_to_its_result(monkeypatch):
    monkeypatch.setattr(bot, "HEXES", ["C16", "D17", "D15", "E14", "H14", "I16", "J17"])
    play, rng, played = Play("gulf-strike-5-practice", mode="blind"), random.Random(5), set()
    monkeypatch.setattr(bot, "choose", partial(bot.choose, skip=("set-options", "remove-unit", *ENDINGS)))
    for submission in bot.play_on(play, rng, 4000):
        played.add(submission.action)
        if play.view().one(Turn).over:
            break
    assert play.view().one(Turn).number == 7
    assert {"launch", "move-path", "naval-attack"} <= played
    # It bombs at random, so one hex falls or both do; and it leaves the other two Soviet aims undone.
    fallen = sum(geography.site(play.view(), hex).pressure >= 3 for hex in ("D15", "D18"))
    assert play.view("table").one(Turn).result == f"A {('marginal', 'substantive')[fallen - 1]} victory for USSR."
