"""Commanders, on Red Strike's front: Anna has the north and the chief the south."""

import pytest

from referee.engine.actions import team, undo
from referee.engine.errors import Refusal
from referee.engine.play import board_list, holds
from referee.engine.play.turns import Turn
from referee.engine.running import offers
from referee.engine.running.match import Submission
from referee.rules.red_strike.battlefield.battles import Battle, open_battles
from tests.support.air import UNSEEN, AirWar
from tests.support.ground import front, supply
from tests.support.play import Play, named

SOUTH = """
nato,Grey,ground,armor,1020,6,4,brigade,3AD,,,US
nato,3AD HQ,ground,hq,0720,1,,division,3AD,VII Corps,,US
wp,Pink,ground,armor,1120,15,10,division,8 Army,,,USSR
wp,8 Army HQ,ground,hq,1420,1,,army,8 Army,,,USSR
"""
NATO, WP, ANNA, BORIS = "nato/chief", "wp/chief", "nato/1", "wp/1"


def club(phase="combat-1", **options):
    play = front(SOUTH, phase=phase, **options)
    play.team("nato", "Anna", "V Corps")
    play.team("wp", "Boris", "3 Army")
    return play


def names(field):
    return [label.partition("\n")[0] for _, label in field.choices]


def two_combats():
    play = club()
    play.do(BORIS, "ground-attack", target="Blue")
    play.do(WP, "ground-attack", target="Grey")
    return play


def asked(play, *viewers):
    return [len(offers.questions(play.view(each))) for each in viewers]


def test_a_side_is_done_when_all_its_commanders_are_and_the_enemy_hears_only_that():
    play = club("initiative-1")
    before = play.view("nato").seq
    play.do(BORIS, "next-phase")
    with pytest.raises(Refusal, match="waits for Chief"):
        play.do(BORIS, "next-phase")
    assert (play.view().one(Turn).phase, play.view("nato").seq) == ("initiative-1", before)
    play.do(BORIS, "not-done")
    play.do(WP, "next-phase")
    assert play.view().one(Turn).phase == "initiative-1"
    play.do(BORIS, "next-phase")
    assert play.view().one(Turn).phase == "reaction-1"


def test_a_pass_is_one_commanders_and_a_teammates_move_does_not_end_it():
    play = club("initiative-1")
    play.do(BORIS, "pass")
    play.do(WP, "move-ground", units=["8 Army HQ"], hex="1520")
    for _ in range(2):
        assert "wp" not in play.view().one(Turn).ready
        while play.view().one(Turn).phase.startswith("reaction"):
            play.do("nato", "next-phase")
        was = play.view().one(Turn).phase
        play.do(WP, "next-phase")
        assert play.view().one(Turn).phase != was


def test_forms_list_a_commanders_own_units_and_a_teammates_need_its_say_so():
    play = club("initiative-1")
    assert names(play.fields(BORIS, "move-ground")["units"]) == ["Red", "3 Army HQ"]
    assert set(names(play.fields(WP, "move-ground")["units"])) == {"Pink", "8 Army HQ"}
    move = {"units": ["8 Army HQ"], "hex": "1520"}
    with pytest.raises(Refusal, match="8 Army HQ is Chief's"):
        play.do(BORIS, "move-ground", **move)
    play.do(BORIS, "move-ground", **move, anyway=True)
    assert "Boris uses Chief's 8 Army HQ." in play.log(WP)
    play.do(BORIS, "set-hits", unit="Pink", hits=1)


def test_a_formation_takes_those_below_it_and_the_narrowest_command_wins():
    play = club("reaction-1")
    carl = play.team("nato", "Carl", "VII Corps")
    assert set(names(play.fields(carl, "move-ground")["units"])) == {"Grey", "3AD HQ"}
    play.do(NATO, "give-command", who="1", groups=["The ground forces"], units=["Grey"])
    assert names(play.fields(carl, "move-ground")["units"]) == ["3AD HQ"]


def test_undo_takes_back_a_commanders_own_move_and_never_a_teammates():
    play = club("initiative-1")
    play.do(BORIS, "place", unit="3 Army HQ", hex="1510")
    play.do(WP, "place", unit="8 Army HQ", hex="1520")
    theirs = undo.candidates(play.view(WP))[0].id
    with pytest.raises(Refusal):
        play.do(BORIS, "undo", deed=theirs)
    play.do(BORIS, "undo")
    assert (play["3 Army HQ"].hex, play["8 Army HQ"].hex) == ("1410", "1520")


def test_two_combats_are_open_at_once_and_each_asks_only_its_own_commanders():
    play = two_combats()
    assert asked(play, BORIS, WP, ANNA, NATO) == [1, 1, 1, 1]
    hers = play.question(ANNA)
    assert hers != play.question(NATO) and "Blue" in hers.help
    play.answer(NATO, stack1="hd")
    assert holds.waiting(play.view(NATO))
    with pytest.raises(Refusal, match="for Anna"):
        play._submit(Submission("nato", hers.id, {"stack1": "hd"}, seat="chief"), None)


def test_each_of_two_open_combats_takes_its_losses_as_its_own_defender_said():
    """[15.6.1]"""
    play = club(defender="1R")
    play.do(BORIS, "ground-attack", target="Blue")
    play.do(WP, "ground-attack", target="Grey")
    for attacker, defender, losses in ((BORIS, ANNA, "stand"), (WP, NATO, "yield")):
        play.answer(attacker, stack1="ac")
        play.answer(defender, stack1="ac", losses=losses)
    for attacker in (BORIS, WP):
        while play.question(attacker):
            play.answer(attacker)
    assert (play["Blue"].hex, play["Blue"].hits, play.question(NATO).title) == ("1010", 1, "Move Grey 2 hexes")
    assert "At 1010: The attacker" in play.log("table")


def test_a_combat_is_taken_back_though_a_teammate_has_fought_since():
    play = club()
    for attacker, defender, target in ((BORIS, ANNA, "Blue"), (WP, NATO, "Grey")):
        play.do(attacker, "ground-attack", target=target)
        play.answer(attacker, stack1="ac")
        play.answer(defender, stack1="ac", losses="stand")
        play.answer(attacker)
    play.do(BORIS, "undo")
    play.answer("nato", agree="yes")
    assert [each.hex for each in play.view().all(Battle)] == ["1020"]


def test_only_the_chief_concedes():
    with pytest.raises(Refusal, match="Only the chief"):
        club().do(ANNA, "concede")


def test_close_air_support_counts_for_the_combat_of_its_target_alone():
    """[15.5.2.3, 16.4.3.12]"""
    war = AirWar("nato Rifles ground role=armor hex=1023 strength=4\nwp Horde ground role=armor hex=1024 strength=9")
    boris = war.fight_on_the_ground().team("wp", "Boris", units=["Horde", "Fitter"])
    second = {"attackers": (war["Horde"].id,), "defenders": (war["Rifles"].id,), "hex": "1023"}
    war.run(lambda t: t.add(Battle(side="wp", stage="revealed", placed=True, **second)))
    assert war.fields(boris, "fly-strike")["target"].default == named(war.view("wp"), "Rifles").id
    war.do(boris, "fly-strike", target="Rifles", strike=["Fitter"], dice=[UNSEEN, 1])
    war.settle()
    assert [bool(each.cas_markers(war.view(), "wp")) for each in open_battles(war.view())] == [False, True]
    with pytest.raises(Refusal, match="defender flies CAS first"):
        war.do("nato", "launch", strike=["Warthog"], target="1024")
    with pytest.raises(Refusal, match="already succeeded"):
        war.do(WP, "launch", strike=["Fencer"], target="1023")
    war.do("nato", "launch", strike=["Warthog"], target="1021")
    war.do(WP, "launch", strike=["Fencer"], target="1020")


def test_each_commander_has_one_light_combat_open():
    play = Play("red-strike").go_to("combat-1")
    boris = play.team("wp", "Boris")
    play.do(boris, "light-combat", attack=15, hex="1010")
    play.do(WP, "light-combat", attack=9, hex="1020")
    assert asked(play, boris, WP) == [1, 1]
    with pytest.raises(Refusal, match="not finished"):
        play.do(boris, "light-combat", attack=4, hex="1030")


def test_a_stand_in_has_the_units_questions_and_done_until_the_other_acts():
    play = two_combats()
    play.do(NATO, "take-over")
    assert asked(play, NATO) == [2] and "Chief takes over for Anna." in play.log(ANNA)
    assert "takes over" not in play.log("wp")
    play.answer(ANNA, stack1="hd")
    assert "Anna is back." in play.log(NATO) and asked(play, NATO) == [1]

    play = club("initiative-1")
    play.do(WP, "take-over")
    play.do(WP, "next-phase")
    assert play.view().one(Turn).phase == "reaction-1"


def test_a_removed_commanders_units_questions_and_undo_pass_to_the_chief():
    play = two_combats()
    play.team("wp", "Dmitri", units=["8 Army HQ"])
    play.do(WP, "remove-commander", who="1")
    assert asked(play, WP, "wp/2") == [2, 0]
    assert len([deed for deed in undo.candidates(play.view(WP)) if deed.action == "ground-attack"]) == 2
    assert play.refolded().view("wp").things.by_id == play.view("wp").things.by_id


def test_each_board_list_is_confirmed_alone_and_what_is_left_passes_on():
    play = club("initiative-1")

    def lists():
        return [[each.name for each in board_list.changes(play.view(seat))] for seat in (BORIS, WP)]

    play.do(WP, "board-done")
    assert lists() == [["Red", "3 Army HQ"], []]
    play.do(BORIS, "board-done")
    for side, unit, hex in (("wp", "3 Army HQ", "1510"), ("wp", "8 Army HQ", "1520"), ("nato", "3AD HQ", "0620")):
        play.do(side, "place", unit=unit, hex=hex)
    assert lists() == [["3 Army HQ"], ["3AD HQ", "8 Army HQ"]]
    play.do(WP, "board-done")
    play.run(lambda t: team.remove(t, "wp", "1"))
    assert [(each.name, each.start) for each in board_list.changes(play.view(WP))] == [("3 Army HQ", "1410")]


def test_each_commander_flies_one_mission_at_a_time():
    war = AirWar(flying="nato")
    spare = war.team("nato", "Anna", units=["Spare"])
    war.do(NATO, "launch", strike=["Warthog"])
    war.do(spare, "launch", strike=["Jaguar"])
    with pytest.raises(Refusal, match="yet to strike"):
        war.do(NATO, "launch", strike=["Falcon"])


def test_a_chance_to_react_goes_to_whoever_has_the_fighters():
    war = AirWar()
    air = war.team("nato", "Anna", "The air force")
    bomber = war.team("nato", "Carl", units=["Jaguar"])
    war.do("wp", "fly-strike", target="Tanks", strike=["Fencer"], dice=[1])
    assert asked(war, air, bomber) == [1, 0]


def test_a_task_force_takes_its_ships_with_it():
    play = Play("baltic-practice").go_to("movement")
    force = next(each for each in play.view("wp").mine(play.state.game.kinds["task-force"]) if not each.dummy)
    view = play.view(play.team("wp", "Boris", units=[force.id]))
    assert {ship.force for ship in view.mine(play.state.game.kinds["ship"])} == {force.id}


@pytest.mark.parametrize(
    ("side", "name", "cause"),
    [("nato", " anna ", "already"), ("nato", "", "needed"), ("nato", "x" * 25, "24"), ("un", "Zoe", "no side")],
)
def test_a_commander_needs_a_side_and_a_name_of_its_own(side, name, cause):
    with pytest.raises(Refusal, match=cause):
        club().run(lambda t: team.add(t, side, name))


def test_a_message_reaches_only_those_whom_it_is_for():
    play = club()
    carl = play.team("nato", "Carl")
    for to, text in ((ANNA, "Psst"), ("nato", "Fall back"), ("all", "Pizza")):
        play.do(carl, "message", to=to, message=text, hex="1010")
    heard = {
        seat: [text for text in ("Psst", "Fall back", "Pizza") if text in play.log(seat)]
        for seat in (ANNA, carl, NATO, WP)
    }
    assert list(heard.values()) == [["Psst", "Fall back", "Pizza"]] * 2 + [["Fall back", "Pizza"], ["Pizza"]]
    assert "Carl of NATO, about 1010: Pizza" in play.log("table")


def test_a_teammates_later_spending_does_not_block_an_undo():
    war = AirWar()
    boris = war.team("wp", "Boris", units=["Fitter"])
    start = supply(war, "wp")
    war.do(boris, "launch", strike=["Fitter"])
    cost = start - supply(war, "wp")
    war.do(WP, "launch", strike=["Fencer"])
    left = supply(war, "wp")
    war.do("umpire", "undo", deed=undo.candidates(war.view("umpire"))[1].id)
    assert cost and supply(war, "wp") == left + cost


def test_an_undo_that_a_teammates_action_blocks_says_which_action():
    play = club("initiative-1")
    play.do(BORIS, "place", unit="3 Army HQ", hex="1510")
    play.do(WP, "place", unit="3 Army HQ", hex="1610")
    with pytest.raises(Refusal, match=r"\(3 Army HQ and 1610\) depends on it"):
        play.do(BORIS, "undo")
