"""The score of ours that ends a practice game."""

from dataclasses import replace

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn, is_awaited
from referee.rules.strike.practice_score import Earned, counted, score_display
from tests.support.play import Play, on_map

MAP = """area: 0101-0909
clear: 0101-0905
sea: 0106-0909
name Ford: 0203
control {0}: 0101-0405
control {1}: 0501-0905"""
FORCES = """side,name,type,role,hex,strength,capacity,ma
    {0},Guards,ground,armor,0202,6,,8
    {1},Rifles,ground,armor,0802,6,,8
    {1},Boat,submarine,ssn,0808,,3,4
    {1},Other boat,submarine,ssn,0708,,2,4"""
SCORE = {"hit": 1, "loss": 2, "losses": {"submarine": 5}, "hexes": {"0203": 4, "0803": 3}}
SIDES = {"red-strike": ("nato", "wp"), "gulf-strike": ("a", "b")}
both_titles = pytest.mark.parametrize("title", SIDES)


def scored(title, score=SCORE, **options):
    scenario = on_map(title, MAP.format(*SIDES[title]))
    scenario = replace(scenario, extras={**scenario.extras, "score": score})
    return Play(scenario, FORCES.format(*SIDES[title]), last_turn=1, **options)


def finished(title, **options):
    """The first side has earned 1 + 2 for hits, 5 for a submarine and 4 for Ford; the second 3 for its hex."""
    play = scored(title, **options)
    play.set("Boat", hits=1)
    play.set("Other boat", hits=3, lost=True)
    while not play.view().one(Turn).over:
        for side in play.view().sides:
            if not play.view().one(Turn).over and is_awaited(play.view(side), side):
                play.do(side, "next-phase", anyway=True)
    return play


@both_titles
def test_it_ends_the_game_after_the_last_turn_and_says_that_it_is_ours(title):
    play = finished(title)
    turn = play.view().one(Turn)
    assert [counted(play.view("table"), side) for side in SIDES[title]] == [12, 3]
    assert turn.number == 1 and "ours" in turn.result and "12" in turn.result
    assert "4 for Ford 0203 held" in play.log("table")


@both_titles
def test_in_a_blind_game_the_count_waits_until_both_accept_the_result(title):
    play = finished(title, mode="blind")
    first, second = SIDES[title]
    play.answer(second, verdict="open")
    assert not play.view(first).all(Earned) and "12" not in play.view(first).one(Turn).result
    assert "eliminated" not in play.log(first)
    play.answer(first, verdict="open")
    assert counted(play.view(first), first) == 12 and "12" in play.view(first).one(Turn).result


@both_titles
def test_a_disputed_count_is_dropped(title):
    play = finished(title)
    play.answer(SIDES[title][1], verdict="dispute")
    assert not play.view().all(Earned)


def test_players_can_read_the_goals():
    (goals,) = score_display.build(scored("red-strike", mode="blind").view("wp"))
    assert ("Holding Ford 0203 at the end", 4) in goals.rows and "ours" in goals.note


@pytest.mark.parametrize(
    ("score", "message"),
    [
        (3, "must be a table"),
        ({"hits": 1}, "“hits” is not understood"),
        ({"hit": "many"}, "hit"),
        ({"hexes": ["0203"]}, "hexes must be a table"),
        ({"hexes": {"4040": 1}}, "4040 is off the map"),
        ({"losses": {"dragon": 1}}, "no type or role"),
    ],
)
def test_a_mistaken_score_is_refused(score, message):
    with pytest.raises(Refusal, match=message):
        scored("red-strike", score)
