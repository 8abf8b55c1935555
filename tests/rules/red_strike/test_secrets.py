"""Nothing that one side does alone opens the other's secrets."""

import pytest

from referee.engine.actions.umpire import take_seat
from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from referee.rules.red_strike.air.recon import ReconReport
from referee.rules.red_strike.battlefield.allowances import allowance
from referee.rules.red_strike.naval.mines import minefield
from referee.rules.red_strike.politics.victory import Award, Outcome, award
from referee.rules.red_strike.politics.world_opinion import defcon
from referee.rules.strike.counters.units import Marker
from tests.support.air import MISS, AirWar
from tests.support.fleets import marker_of, position
from tests.support.ground import front
from tests.support.play import Play

SEA = "area: 0101-4040; sea: 0101-4040; clear: 0202; coast: 0202; port: 0202; zone Channel: 0101-4040"
FOUND = 1


def known(play, viewer):
    return play.log(viewer), play.view(viewer).things.by_id


def with_no_recon_left(mode):
    war = AirWar(mode=mode)
    war.do("wp", "recon", target="Spare", each_turn=1, dice=[MISS, 1])
    return war


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize(("answer", "dice", "reports"), [("no", [], 0), ("yes", [FOUND, 1], 1)])
def test_reconnaissance_by_override_waits_for_the_other_side(mode, answer, dice, reports):
    war = with_no_recon_left(mode)
    war.do("wp", "recon", target="Home", anyway=True, dice=[])
    assert "Home" not in war.question("nato").title + war.question("nato").help
    war.answer("nato", agree=answer, dice=dice)
    assert len(war.view("wp").all(ReconReport)) == reports


def test_a_seated_umpire_decides_on_it_unnoticed():
    war = with_no_recon_left("blind")
    war.run(take_seat)
    before = war.view("nato").seq
    war.do("wp", "recon", target="Home", anyway=True, dice=[])
    war.answer("umpire", agree="yes", dice=[FOUND, 1])
    assert war.view("wp").all(ReconReport) and war.view("nato").seq == before


def test_special_forces_out_of_turn_find_nobody_unasked():
    play = front(phase="reaction-1", mode="blind", advanced=True, hidden_hqs=True)
    play.do("wp", "sf-recon", hex="0710", each_turn=2, anyway=True, dice=[])
    play.answer("nato", agree="no", dice=[])
    assert not play.knows("wp", "V Corps HQ")


def test_a_side_cannot_give_itself_more_reconnaissance():
    war = with_no_recon_left("blind")
    war.do("wp", "set-allowances", recon=5)
    war.answer("nato", agree="no")
    assert allowance(war.view(), "wp", "recon").each_turn == 1
    war.do("wp", "set-allowances", recon=0)
    assert not war.question("nato")


def test_an_outlandish_first_figure_needs_agreement():
    war = AirWar(mode="blind")
    war.do("wp", "recon", target="Home", each_turn=99, dice=[])
    assert war.question("nato")


def test_a_failed_blind_reconnaissance_is_not_turned_by_leaving_out_the_air_defense():
    war = AirWar("nato Radar adn hex=1012", mode="blind")
    war.do("wp", "recon", target="Home", each_turn=3, network="out", dice=[])
    assert war.question("nato") and not war.view("wp").all(ReconReport)


def test_a_submarine_that_sails_by_override_detects_nothing_until_that_is_agreed():
    play = position("nato Elm submarine 0505 ma=5 capacity=2", "wp Cedar surface 0530 role=convoy", mode="blind")
    play.do("nato", "move-path", marker=marker_of(play, "Elm"), path="0530", anyway=True)
    assert not play.knows("nato", "Cedar")
    play.do("nato", "agree-to-placement")
    play.answer("wp", agree="yes", dice=[FOUND])
    assert play.knows("nato", "Cedar")


def test_an_aircraft_with_no_sortie_detects_nothing():
    war = AirWar("wp May mpa base=Drewitz as=3 capacity=2\nnato Cedar surface role=convoy hex=1031", mode="blind")
    war.run(lambda t: t.change(war["May"], sorties=0))
    war.do("wp", "launch", unready=["May"], anyway=True, dice=[MISS])
    assert not war.knows("wp", "Cedar")


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_troops_that_move_by_override_find_no_hidden_hq_unasked(mode):
    play = front(phase="reaction-1", mode=mode, hidden_hqs=True)
    play.do("wp", "move-ground", units=["Red"], hex="0810", anyway=True)
    assert play["Red"].hex == "0810" and not play.knows("wp", "V Corps HQ")
    play.do("wp", "agree-to-placement")
    play.answer("nato", agree="yes")
    assert play.knows("wp", "V Corps HQ")


def test_an_attack_from_afar_by_override_finds_no_hidden_hq():
    play = front("nato,Rear,ground,infantry,0710,3,2,brigade,V Corps,,,US", mode="blind", hidden_hqs=True)
    play.do("wp", "ground-attack", target="Rear", attackers=["Red"], anyway=True)
    assert not play.knows("wp", "V Corps HQ")


def test_an_ssbn_has_one_try_a_turn_at_hiding():
    boats = "nato Trident submarine 0808 role=ssbn capacity=2", "wp Onyx submarine 0809 capacity=2"
    play = position(*boats, mode="blind", ssbn=True)
    with pytest.raises(Refusal, match="once a game turn"):
        play.do("nato", "hide-ssbn", anyway=True)
    play.go_to("end").do("nato", "hide-ssbn")
    with pytest.raises(Refusal, match="once a game turn"):
        play.do("nato", "hide-ssbn", anyway=True)


@pytest.mark.parametrize("laid", [5, 8])
def test_a_minelayer_learns_nothing_of_sweepers(laid):
    seen = []
    for sweeps in (False, True):
        units = "wp Onyx submarine 3838 mines=lay capacity=2", "nato Harbour installation 0202 role=port"
        play = position(*units, "nato Plover surface 0505 mines=sweep capacity=9", chart=SEA, mode="blind")
        play.do("wp", "set-mine-level", zone="Channel", level=laid)
        if sweeps:
            play.do("nato", "mines", dice=[MISS])
        assert play.view("nato").lookup(play["Harbour"].id).mined == (laid - sweeps >= 5)
        play.go_to("reaction-1").do("wp", "mines")
        assert minefield(play.view(), "wp", "Channel").level == min(8, laid - sweeps + 1)
        seen.append(known(play, "wp"))
    assert seen[0] == seen[1]


def test_an_aircraft_that_sweeps_learns_nothing_of_the_mines():
    seen = []
    for level in (1, 4):
        play = position("nato Stallion helicopter 0505 mines=sweep b=1 capacity=2", chart=SEA, mode="blind")
        play.do("wp", "set-mine-level", zone="Channel", level=level)
        play.do("nato", "launch", strike=["Stallion"])
        play.do("nato", "mines")
        assert minefield(play.view(), "wp", "Channel").level == level - 1
        seen.append(known(play, "nato"))
    assert seen[0] == seen[1]


def test_the_missile_of_an_undetected_ship_is_not_named():
    play = position("nato Hazel surface 1010 missile=Practice_cruise capacity=9", "wp Depot installation 1030")
    play.do("nato", "missile-strike", target="Depot", dice=[1])
    assert play["Depot"].hits and "Practice cruise" in play.log("nato")
    assert "Practice cruise" not in play.log("wp") + play.log("table")


def test_nato_is_asked_for_an_anti_tank_team_though_it_has_no_transport_left():
    play = front("nato,Paras,ground,infantry,0910,2,1,brigade,,,,US", atgm=True)
    play.set("Paras", atgm=True)
    play.do("nato", "set-allowances", air=0)
    play.do("wp", "ground-attack", target="Blue")
    assert not play.question("wp") and not play.question("nato").fields[0].choices


def test_a_hidden_jammer_does_not_show_in_the_guns_dice():
    seen = []
    for orbit in ("1025", "1039"):
        war = AirWar("wp Brewer air role=ew base=Drewitz ecm=9 capacity=2", flying="", mode="blind", jamming=True)
        war.do("wp", "place-jammer", unit="Brewer", hex=orbit)
        war.do("nato", "assign-air-modes", base="Home", **{f"mode:{war[n].id}": "parked" for n in ("Eagle", "Hornet")})
        war.go_to("initiative-1").launch("Fencer", seen=True, at="1021")
        war.do("wp", "move-path", marker=war.marker("Fencer").id, path="1019", stop=False, dice=[1, 1])
        seen.append(war.log("nato"))
    assert seen[0] == seen[1]


def wp_ends_the_game_alone():
    play = Play("red-strike-practice", mode="blind").go_to("initiative-1")
    play.run(lambda t: award(t, "nato", 2, "an SSBN in hiding", "20.4.10", secret=True))
    play.do("wp", "correct-tracks", level=2, released=["wp"])
    play.do("wp", "nuclear-attack")
    return play


def knows_the_secret_points(play):
    return any(each.reason == "an SSBN in hiding" for each in play.view("wp").all(Award))


def test_defcon_1_declares_a_result_and_the_secrets_wait_for_the_other_side():
    play = wp_ends_the_game_alone()
    turn = play.view("wp").one(Turn)
    assert turn.over and turn.fog_stays and "DEFCON 1" in turn.result
    assert not knows_the_secret_points(play)
    play.answer("nato", verdict="open")
    assert not play.view("wp").one(Turn).fog_stays and knows_the_secret_points(play)


def test_the_other_side_may_dispute_defcon_1_and_play_on():
    play = wp_ends_the_game_alone()
    play.answer("nato", verdict="dispute")
    assert not (play.view().one(Turn).over or play.view().all(Outcome) or knows_the_secret_points(play))
    assert defcon(play.view()) == 2
    play.do("wp", "launch", strike=["Fencer 1"])


def test_a_card_that_brings_defcon_5_opens_nothing_either():
    play = front(phase="assignment", cards=True, mode="blind")
    play.do("wp", "play-card", use="event", defcon=1)
    assert play.view().one(Turn).fog_stays and play.question("nato")


def test_the_totals_of_a_blind_game_wait_until_the_result_is_accepted():
    play = front(phase="end", last_turn=1, mode="blind")
    play.run(lambda t: award(t, "nato", 73, "an SSBN in hiding", "20.4.10", secret=True))
    for side in ("nato", "wp"):
        play.do(side, "next-phase")
    play.answer("wp", verdict="open")
    assert "73" not in play.log("wp") + play.view("wp").one(Turn).result
    play.answer("nato", verdict="open")
    assert "73 VP to 0" in play.view("wp").one(Turn).result


def test_whoever_is_asked_to_end_the_game_is_told_what_is_in_the_air():
    war = AirWar()
    war.launch("Fencer")
    war.do("wp", "propose-end")
    assert "Air A in the air" in war.question("nato").help


@pytest.mark.parametrize("leaver", ["Alder", "Birch"])
def test_a_contact_keeps_its_label_as_it_joins_and_leaves_hidden_ships(leaver):
    play = position("nato Alder surface 1010", "nato Birch surface 1011", seen=["Birch"], mode="blind")
    (label,) = (marker.name for marker in play.view("wp").all(Marker))
    play.do("nato", "move-path", marker=marker_of(play, "Alder"), path="1011")
    play.run(lambda t: t.change(t.get(Marker, play["Alder"].marker), spent=0))
    play.do("nato", "form-stack", marker=marker_of(play, "Alder"))
    assert [marker.name for marker in play.view("wp").all(Marker)] == [label]
    play.do("nato", "move-path", marker=marker_of(play, "Alder"), units=[leaver], path="1012")
    assert [marker.name for marker in play.view("wp").all(Marker)] == [label]
