"""Acting while a question is open."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.play import holds
from tests.support.ghosts import picture
from tests.support.gulf import MIGS, PIG, RIFLES, SOVIET_BASE, TANKS, US_BASE, Gulf, always
from tests.support.gulf_positions import real_dice


def waiting(play, side):
    return holds.waiting(play.view(side))


@pytest.mark.parametrize("hurry", ["strike", "land", "move-path", "next-phase"])
def test_air_combat_comes_before_the_bombs_or_an_escape(hurry):
    play = Gulf(US_BASE, PIG, SOVIET_BASE, *MIGS, "b|Moss|ewda|nation=USSR hex=2021", "b|Dump|depot|hex=2016")
    marker = play.at("initiative-1").fly("a", "Pig", to="2016")
    play.spot("Pig")
    play.do("b", "intercept", units=["MiG 1"])
    assert play.fields("a", hurry) is None
    with pytest.raises(Refusal, match="Interceptors are closing"):
        play.do("a", hurry, **({} if hurry == "next-phase" else {"marker": play[marker].id}), anyway=True)
    play.answer("b", outcome="fight", dice=[10, 1])
    assert (play["Pig"].aborted, play["Dump"].hits) == (True, 0)


def test_a_move_into_an_ask_me_ambush_is_paused_and_is_made_once():
    play = Gulf(start="gulf-strike-practice")
    play.do("b", "detach")
    play.do("b", "deploy-detachment", mission="ambush", hex="2013", order="ask")
    play.at("initiative-1").do("a", "move-ground", units=["Red Army HQ"], path="2013 2113")
    assert waiting(play, "a") == ["Your move is paused."]
    with pytest.raises(Refusal, match="Your move is paused"):
        play.do("a", "move-ground", units=[play["Red Army HQ"].id], path="2013", anyway=True)
    assert play.fields("b", "recall-detachment") is None
    play.answer("b", spring="no")
    assert (play["Red Army HQ"].hex, play["Red Army HQ"].spent, waiting(play, "a")) == ("2113", 2, [])


def test_in_a_real_game_a_strike_waits_on_the_defender_s_chart_question():
    play = Gulf(US_BASE, PIG, SOVIET_BASE, practice=False).at("initiative-1")
    marker = play.fly("a", "Pig", to="2020")
    play.do("a", "strike", target="Field")
    assert play.question("b").purpose == "cell"
    assert waiting(play, "a")
    assert play.fields("a", "strike") is None
    with pytest.raises(Refusal, match="paused"):
        play.do("a", "strike", marker=play[marker].id)


def test_a_combat_that_waits_for_its_die_holds_both_stacks_and_the_phase():
    play = real_dice(Gulf(TANKS, RIFLES, box=always(0, 0)).at("initiative-1"), "a")
    play.do("a", "declare-combat", target="Rifles", units=["Tanks"])
    play.at("assault-1").do("a", "ground-attack")
    assert waiting(play, "b") == ["Player A is rolling."]
    assert [play.fields(side, "move-ground") for side in "ab"] == [None, None]
    with pytest.raises(Refusal, match="cannot end yet"):
        play.do("a", "next-phase", anyway=True)


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_the_pause_after_a_hit_on_a_base_does_not_show_what_is_parked_there(mode):
    twins = [Gulf(US_BASE, PIG, SOVIET_BASE, *parked, mode=mode).at("initiative-1") for parked in (MIGS, ())]
    for play in twins:
        if mode == "blind":
            play.do("b", "set-order", reaction="intercept", answer="no")
        play.fly("a", "Pig")
        play.run(lambda t, play=play: t.change(play.marker("Pig"), hex="2020"))
        play.do("a", "strike", target="Field", dice=[10, 1, 10])
    assert picture(twins[0].view("a")) == picture(twins[1].view("a"))


def test_a_flight_is_shot_down_once_and_its_strike_ends():
    guns = [f"b|SAM {n}|adn|nation=USSR aa=9 hex=2016" for n in (1, 2)]
    play = Gulf(US_BASE, PIG.replace("capacity=3", "capacity=1"), *guns).at("initiative-1")
    play.fly("a", "Pig", to="2016")
    play.spot("Pig")
    play.run(lambda t: t.change(play.marker("Pig"), trail=("2016",), offered="asked"))
    play.do("a", "strike", target="SAM 1", dice=[1])
    assert (play["Pig"].lost, play["Pig"].hits, play["SAM 1"].hits, waiting(play, "a")) == (True, 1, 0, [])
