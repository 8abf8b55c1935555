"""What one side cannot learn of the other, from what happens or by its own doing."""

import random

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from referee.rules.gulf_strike.naval.mines import Minefield
from tests.support import bot
from tests.support.ghosts import picture
from tests.support.gulf import CRUISER, DESTROYER, PIG, US_BASE, Gulf
from tests.support.play import Play
from tests.support.served import Served
from tests.support.twins import assert_twins

MODES = pytest.mark.parametrize("mode", ["table", "blind"])
KUWAIT = {("map", "", ""): "area: 4001-4060\nsector Kuwait: 4050-4060"}


def assert_alike(twins, side):
    assert picture(twins[0].view(side)) == picture(twins[1].view(side))


def intruder(path):
    units = ("a|Field|base|nation=Iran hex=4040", "a|Jet|air|nation=Iran b=5 capacity=3 base=Field")
    play = Gulf(*units, start="gulf-strike-1", mode="blind", box=KUWAIT).at("initiative-1")
    play.fly("a", "Jet", to=path)
    return play


@MODES
@pytest.mark.parametrize("target", [CRUISER, "b|Cruiser|depot|nation=USSR hex=2030"], ids=["ship", "shore"])
def test_an_undetected_ship_s_rating_does_not_show_when_it_fires(mode, target):
    blinded = {("detection", f"Soviet surface v {kind}", "range"): -1 for kind in ("surface", "submarine")}
    twins = [Gulf(DESTROYER.replace("as=5 b=3", f"as={n} b={n}"), target, mode=mode, box=blinded) for n in (3, 5)]
    for play in twins:
        play.at("initiative-1").spot("Cruiser")
        play.do("a", "naval-attack", target="Cruiser", dice=[10])
    assert_alike(twins, "b")


@MODES
def test_an_undetected_ship_s_rating_does_not_show_when_it_fires_at_aircraft(mode):
    twins = [Gulf(US_BASE, PIG, CRUISER.replace("aa=6", f"aa={n}"), mode=mode).at("initiative-1") for n in (3, 5)]
    for play in twins:
        play.fly("a", "Pig")
        play.run(lambda t, play=play: t.change(play.marker("Pig"), hex="2030"))
        play.spot("Pig")
        play.do("b", "anti-air", units=["Cruiser"], dice=[10])
    assert_alike(twins, "a")


def test_in_a_blind_game_a_side_still_sees_the_working_of_a_ship_that_it_has_detected():
    play = Gulf(DESTROYER, CRUISER, mode="blind").at("initiative-1")
    play.spot("Cruiser", "Destroyer")
    play.do("a", "naval-attack", rating="as", dice=[10, 10])
    assert "ASM 5, rolled 10" in play.log("b")


@MODES
@pytest.mark.parametrize("port", [(), ("b|Berth|port|nation=USSR hex=2030",)], ids=["unlisted", "listed"])
def test_with_optional_detection_replenishing_does_not_show_the_port(mode, port):
    twins = [Gulf(f"{CRUISER} mode=in-port", *port, mode=mode, lose_ships=True).at("end") for _ in range(2)]
    for play in twins:
        play.set("Cruiser", fired=2)
    twins[0].do("b", "reload")
    assert twins[0]["Cruiser"].fired == 0
    assert_alike(twins, "a")


def test_in_a_blind_game_an_unseen_intruder_activates_nobody():
    assert_alike([intruder("4045"), intruder("4052")], "b")


def test_in_a_blind_game_a_nation_that_sees_an_intruder_goes_to_war_on_its_player_s_word():
    twins = [intruder("4048"), intruder("4048")]
    twins[0].spot("Jet")
    for play in twins:
        play.do("a", "move-path", path="4052")
    assert_alike(twins, "a")
    twins[0].do("b", "activate-nation")
    assert twins[0].nation("Kuwait").active


def test_in_a_blind_game_ships_that_start_together_meet_only_when_play_begins():
    play = Gulf(start="gulf-strike-5-practice", mode="blind")
    assert not play.knows("b", "CV-63")
    assert play.at("initiative-1").knows("b", "CV-63")
    assert play["Cruiser Granite"].shadows


@pytest.mark.parametrize("action", ["mines", "enter-minefield"])
def test_in_a_blind_game_mines_cannot_be_sounded_from_afar(action):
    play = Gulf("a|Sweeper|surface|role=mcm nation=US capacity=2 ma=3 hex=N11", mode="blind").at("initiative-1")
    play.run(lambda t: [t.add(Minefield(side=side, name=f"Mines of {side}", hex="J9", level=3)) for side in "ab"])
    with pytest.raises(Refusal, match="is not in J9"):
        play.do("a", action, hex="J9", anyway=True)


@pytest.mark.parametrize(
    ("units", "phase", "path"),
    [((), "assignment", "2014"), ((), "initiative-1", "2050"), (("a|Foot|ground|hex=3030",), "initiative-1", "2014")],
    ids=["out of turn", "too long", "no unit is there"],
)
def test_a_path_that_no_unit_takes_springs_no_ambush_unless_its_owner_agrees(units, phase, path):
    play = Gulf("b|Rangers|ground|role=special-forces nation=US", *units)
    play.do("b", "detach", unit="Rangers")
    play.do("b", "deploy-detachment", mission="ambush", hex="2012")
    with pytest.raises(Refusal):
        play.at(phase).do("a", "declare-path", start="2010", path=path)
    play.do("a", "declare-path", start="2010", path=path, anyway=True, dice=[])
    play.answer("b", agree="no", dice=[])
    assert play["Rangers #1"].hex == "2012"


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_twins_that_differ_in_their_detachments_look_alike_on_every_route(mode, tmp_path):
    games = [Served(tmp_path / name, "gulf-strike-practice", mode=mode) for name in "ab"]
    for game, hexes in zip(games, (["2113"], ["1912", "2112", "2014"]), strict=True):
        game.do("b", "detach", unit="Rangers")
        for hex in hexes:
            game.do("b", "deploy-detachment", mission="ambush", hex=hex)
        game.go_to("initiative-1").do("a", "move-ground", units=["Red Trucks"], path="2013")
    assert_twins(*games, "a", "table")


@pytest.mark.parametrize("seed", range(2))
def test_whatever_is_played_unsprung_detachments_change_nothing_for_the_enemy(seed):
    twins, rng = [Play("gulf-strike-practice", political_events=False) for _ in range(2)], random.Random(seed)
    for play, hex in zip(twins, ("2605", "2606"), strict=True):
        play.do("b", "detach", unit="Rangers")
        play.do("b", "deploy-detachment", mission="ambush", hex=hex)
    state = rng.getstate()
    for play in twins:
        rng.setstate(state)
        assert len(list(bot.play_on(play, rng, 60))) > 15
    assert twins[0].view().one(Turn) == twins[1].view().one(Turn)
    assert picture(twins[0].view("a")) == picture(twins[1].view("a"))
