"""Nuclear war, the tracks, cards, Norway and the end of the game [6.1, 18, 20, 25, 30]."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from referee.importers.scenarios import shipped
from referee.rules.red_strike.bookkeeping.plots import plots
from referee.rules.red_strike.ground.obstacles import Wallmeister
from referee.rules.red_strike.norway import Feba
from referee.rules.red_strike.politics import escalation
from referee.rules.red_strike.politics.escalation import Cloud, Ruin
from referee.rules.red_strike.politics.victory import Outcome, award, score
from referee.rules.red_strike.politics.world_opinion import defcon
from tests.support.ground import acting, engage, front, options_of, points, settle, supply, tension
from tests.support.play import Play

BIG = "nato,Big,ground,armor,0505,20,14,division,Far,,,US\nnato,Far HQ,ground,hq,0101,1,,division,Far,,nbc"


def armed(more=BIG, **options):
    play = front(more, **options)
    play.do("wp", "request-release", dice=[1, 1])
    return play


def nuke(play, magnitude="small", side="wp", **fields):
    play.do(side, "nuclear-attack", magnitude=magnitude, **fields)
    return play


def outcome(play):
    return play.view("table").one(Outcome)


def clouds(play):
    return [cloud.hex for cloud in play.view().all(Cloud)]


def test_release_takes_two_ones_once_a_turn_and_retaliation_is_free():
    play = front()
    play.do("wp", "request-release", dice=[1, 2])
    assert not play.fields("wp", "request-release")
    with pytest.raises(Refusal, match="no release"):
        nuke(play)
    play.go_to("assignment").do("wp", "request-release", dice=[1, 1])
    nuke(nuke(play), side="nato")


@pytest.mark.parametrize(("magnitude", "hits"), [("small", 4), ("medium", 7), ("massive", 10)])
def test_nuclear_hits_do_not_flip(magnitude, hits):
    play = nuke(armed(), magnitude, hex="0505")
    assert (play["Big"].hits, play["Big"].flipped) == (hits, False)


def test_assault_units_do_not_shield_an_hq_from_a_blast():
    play = armed()
    play.set("Far HQ", hex="0505")
    nuke(play, "massive", hex="0505")
    assert (play["Far HQ"].lost, play["Big"].hits) == (True, 6)


def test_a_small_and_a_massive_strike_move_opinion_four_and_defcon_one():
    play = nuke(nuke(armed()), "massive")
    assert (tension(play).opinion, defcon(play.view()), points(play)) == (4, 3, (15 + 5, 0))


def test_whoever_brings_defcon_1_loses():
    play = nuke(armed())
    nuke(play.go_to("supply"), side="nato")
    assert points(play) == (20, 5)
    nuke(play.go_to("assignment"))
    assert play.view().one(Turn).over
    assert (outcome(play).winner, outcome(play).text) == ("", "WP brought DEFCON 1 and loses. Nobody wins.")


def test_a_blast_cannot_have_a_target_in_another_hex():
    play = armed("nato,Strip,base,,0202")
    with pytest.raises(Refusal, match="Strip is in 0202, not in 0303"):
        nuke(play, hex="0303", target="Strip")
    assert not play["Strip"].lost
    assert nuke(play, hex="0202", target="Strip")["Strip"].lost


def test_a_corrected_track_names_the_sides():
    play = front()
    play.do("wp", "correct-tracks", released=["nato", "wp"])
    assert "Nuclear release: NATO and WP." in play.view("table").log[-1].text


def test_a_blast_destroys_a_port_and_a_base_only_if_it_was_the_target():
    more = "nato,Port,installation,port,0303\nnato,Field,base,,0303\nnato,Jet,air,,0303\nnato,Strip,base,,0202"
    play = settle(nuke(armed(more), hex="0303"))
    assert (play["Port"].lost, play["Field"].lost, play["Jet"].sorties) == (True, False, 0)
    assert [ruin.hex for ruin in play.view().all(Ruin)] == ["0303"]
    assert nuke(play, target="Strip")["Strip"].lost


def test_chemicals_cost_a_protected_base_one_sortie_however_often():
    play = front("nato,Field,base,,0810\nnato,Jet,air,,0810", phase="initiative-1")
    for _ in range(2):
        acting(play, "wp", lambda t: t.then(escalation.chemical_strike, target=play["Field"].id))
    assert (play["Jet"].sorties, points(play), tension(play).opinion) == (2, (5, 0), 3)


def test_nuclear_shells_can_end_a_combat_before_the_roll():
    play = armed()
    play.set("3 Army HQ", support=["artillery"])
    play.set("Blue", strength=4)
    engage(play).do("wp", "nuclear-artillery")
    assert play["Blue"].lost and not play.question("wp")
    assert "ends without a roll" in play.last()


@pytest.mark.parametrize(("hq", "hits"), [("0101", 3), ("0404", 1)])
def test_entering_a_contaminated_hex(hq, hits):
    play = nuke(armed(phase="reaction-3"), hex="0504")
    play.set("Far HQ", hex=hq)
    play.do("nato", "move-ground", units=["Big"], hex="0504")
    assert play["Big"].hits == hits


def test_fallout_drifts_in_the_next_two_end_stages_and_then_goes():
    play = nuke(armed(), hex="0504").go_to("end").go_to("combat-3")
    play.do("umpire", "next-phase", dice=[6])
    play.answer("wp", hex="0505")
    assert (clouds(play), play["Big"].hits) == (["0505"], 3)
    play.go_to("combat-3").do("umpire", "next-phase", dice=[7])
    assert (clouds(play), play["Big"].hits) == ([], 3)


def test_spreading_fallout_stays_and_the_wind_rose_is_learned_once():
    play = nuke(armed(spreading_fallout=True), hex="2010").go_to("end").go_to("combat-3")
    play.do("umpire", "next-phase", dice=[1])
    play.answer("wp", hex="2110")
    play.go_to("combat-3").do("umpire", "next-phase", dice=[9])
    assert clouds(play) == ["2010", "2110", "2209"]


def test_strangelove_allows_one_strike():
    play = front(phase="end")
    play.do("wp", "set-options", strangelove=True)
    play.do("umpire", "next-phase", dice=[1, 2, 1, 1])
    assert "WP must use nuclear weapons" in play.last("table")
    with pytest.raises(Refusal, match="no release"):
        nuke(nuke(play))


@pytest.mark.parametrize(("steps", "each_turn"), [(2, 0), (3, 1), (5, 1), (6, 2), (12, 2)])
def test_world_opinion_pays_every_turn(steps, each_turn):
    play = front(phase="end")
    play.do("wp", "move-opinion", toward="wp", steps=steps)
    assert points(play.go_to("assignment", 3)) == (0, 2 * each_turn)


def test_the_ruhr_and_other_objectives_count_while_they_are_held():
    play = front(phase="assignment")
    for n in range(7):
        play.do("wp", "take-objective", what="ruhr", hex=f"050{n}")
    assert points(play) == (0, 21)
    play.do("wp", "take-objective", what="ruhr", name="Last")
    assert points(play) == (0, 26)
    with pytest.raises(Refusal, match="8 hexes"):
        play.do("wp", "take-objective", what="ruhr")
    play.do("nato", "retake-objective", objective="Last")
    assert points(play) == (0, 21)
    for what, worth in (("bridgehead", 6), ("port", 10), ("oil-terminal", 5), ("oil-rig", 1), ("city", 1)):
        before = points(play)[1]
        play.do("wp", "take-objective", what=what, hex="0101")
        assert points(play)[1] - before == worth
        with pytest.raises(Refusal, match="already"):
            play.do("wp", "take-objective", what=what, hex="0101")


@pytest.mark.parametrize(("verdict", "winner"), [("open", "wp"), ("dispute", "")])
def test_the_channel_wins_at_once_if_nato_agrees(verdict, winner):
    play = front()
    play.do("wp", "take-objective", what="channel")
    play.answer("nato", verdict=verdict)
    assert (outcome(play).winner, play.view().one(Turn).over) == (winner, bool(winner))


@pytest.mark.parametrize(
    ("lead", "text"), [(0, "A draw"), (9, "A marginal victory for NATO"), (10, "A tactical"), (30, "A dominant")]
)
def test_the_score_decides_after_the_last_end_stage(lead, text):
    play = front(phase="end", last_turn=1, victory_margins="10, 20, 30")
    play.do("nato", "adjust-victory", points=lead)
    play.do("umpire", "next-phase")
    assert outcome(play).text.startswith(text)
    assert (play.view().one(Turn).number, play.fields("umpire", "next-phase")) == (1, None)


def test_secret_points_show_when_a_blind_game_ends():
    play = front(phase="end", last_turn=1, mode="blind")
    play.run(lambda t: award(t, "wp", 2, "mines", "20.4.6", secret=True))
    play.run(lambda t: award(t, "wp", 5, "a convoy", "20.4.7", secret=True, known_to="nato"))
    assert [score(play.view(viewer), "wp") for viewer in ("wp", "nato", "table")] == [2, 5, 0]
    play.do("umpire", "next-phase")
    assert (score(play.view("nato"), "wp"), outcome(play).winner) == (7, "wp")


def test_the_card_examples():
    play = front(phase="assignment", cards=True, wp_supply=30)
    play.do("nato", "play-card", use="supply", own_supply=50)
    play.do("nato", "play-card", use="event", name="Greenland Occupied", enemy_supply=-50)
    assert (supply(play, "nato"), supply(play, "wp")) == (550, 0)
    with pytest.raises(Refusal, match="have played"):
        play.do("nato", "play-card", use="supply", own_supply=50)


def test_a_card_is_a_massive_strike_or_may_win_at_defcon_5():
    play = front(phase="assignment", cards=True)
    play.do("nato", "play-card", use="event", nuclear=True)
    assert (tension(play).opinion, points(play)) == (-3, (0, 20))
    play.do("wp", "play-card", use="event", defcon=2)
    assert outcome(play).winner == "wp"


def test_the_feba_moves_on_a_lead_of_five_and_norway_falls_with_bergen():
    play = front("nato,Bodo,base,,O23\nnato,Viking,air,,0101,,,,,,,Norway", advanced=True)
    play.do("wp", "record-feba-hits", hits=5)
    play.do("nato", "record-feba-hits", hits=1)
    play.go_to("end").go_to("combat-3").do("wp", "record-feba-hits", hits=1)
    play.go_to("end").answer("wp", hex="O23")
    assert (play["Bodo"].lost, play["Viking"].lost, points(play), supply(play, "nato")) == (True, False, (0, 1), 495)
    play.go_to("combat-3").do("wp", "record-feba-hits", hits=12)
    play.go_to("end").answer("wp", hex="other")
    play.answer("wp", hex="I17")
    play.go_to("combat-3").do("nato", "record-feba-hits", hits=5)
    assert (play.go_to("end").view().one(Feba).place, play["Viking"].lost, points(play)) == (1, True, (0, 2))


def test_the_feba_is_corrected_and_norway_keeps_its_bases():
    play = front("nato,Sola,base,,H17,,,,,,,Norway\nnato,Viking,air,,0101,,,,,,,Norway", advanced=True)
    with pytest.raises(Refusal, match="Write it like"):
        play.do("nato", "correct-feba", path="1010")
    play.do("nato", "correct-feba", path="p23, O23 I17")
    play.do("nato", "correct-feba", path="P23 O23", wp=5)
    assert "in O23. Hits: NATO 0, WP 5" in play.last("table")
    assert (play.go_to("end")["Viking"].lost, play["Sola"].lost, points(play)) == (True, False, (0, 1))


def test_wallmeister_markers_and_the_nuclear_mine():
    play = front(phase="assignment", wallmeister=True)
    play.do("nato", "place-wallmeister", dice=[2, 2, 10], hex1="1111", hex2="1112", hex3="1113", hex10="1114")
    assert [each.hex for each in play.view().all(Wallmeister)] == ["1111", "1113"]
    assert not play.fields("nato", "place-wallmeister")
    play.go_to("initiative-1").do("wp", "move-ground", units=["Red"], hex="1111")
    assert options_of(play, "nato") == ["no", "yes"]
    play.answer("nato", fire="yes")
    assert (play["Red"].hits, points(play)) == (4, (0, 20))


@pytest.mark.parametrize(
    ("name", "level", "attacker"),
    [
        ("99-red-balloons", 500, "wp"),
        ("we-didnt-start-the-fire", 1000, "wp"),
        ("land-of-confusion", 1500, "wp"),
        ("two-tribes", 1500, "nato"),
    ],
)
def test_the_campaign_templates(name, level, attacker):
    play = Play(f"red-strike-{name}", practice=False)
    assert (supply(play, "nato"), supply(play, "wp"), play.view().one(Turn).initiative) == (level, level, attacker)
    assert "scenario book" in shipped()[f"red-strike-{name}"].about


def test_a_mission_strikes_the_feba_once():
    play = Play("red-strike", "side,name,type,role,b,capacity\nwp,Bear,air,bomber,9,3", advanced=True)
    play.go_to("initiative-1").do("wp", "launch", strike=["Bear"])
    play.do("wp", "strike-feba", dice=[1])  # As in the example in 26.1: two hits.
    assert (play.view().one(Feba).hits, play.fields("wp", "strike-feba")) == ({"wp": 2}, None)


def test_the_plots_follow_the_ledgers_and_keep_secret_supply_off_the_table():
    for mode, titles in (("table", ["Supply points", "Victory points"]), ("blind", ["Victory points"])):
        play = front(phase="supply", mode=mode)
        play.do("wp", "set-income", line1=40)
        play.do("wp", "take-objective", what="port")
        play.go_to("supply", 2).do("wp", "take-objective", what="city")
        drawn = {plot.title: {s.side: s.values for s in plot.series} for plot in plots.build(play.view("wp"))}
        assert (drawn["Supply points"]["wp"], drawn["Victory points"]["wp"]) == ([500, 540, 580], [0, 10, 11])
        assert [plot.title for plot in plots.build(play.view("table"))] == titles


def test_a_nuclear_attack_on_the_battle_hex_poisons_the_advance_through_it():
    play = armed(defender="2")
    play.set("Blue", strength=9)
    nuke(engage(play), hex="1010").answer("wp")
    play.answer("nato", way="0h2r")
    play.answer("nato", route="0810")
    play.answer("wp", advance="0910")
    assert play["Red"].hits == 3


def test_a_hidden_unit_is_found_by_the_mine_that_it_enters():
    play = front(phase="assignment", mode="blind", wallmeister=True, hidden_hqs=True)
    play.do("nato", "place-wallmeister", dice=[2, 2, 2], hex1="1411")
    assert not play.go_to("initiative-1").knows("nato", "3 Army HQ")
    play.do("wp", "move-ground", units=["3 Army HQ"], hex="1411")
    assert play.knows("nato", "3 Army HQ") and play.question("nato")
