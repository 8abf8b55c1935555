"""The computer under attack."""

from referee.rules.baltic.counters.airborne import Missiles
from tests.support.baltic import harpoons
from tests.support.baltic_computer import found, roll_for_it, think

NEIGHBOUR = "wp,Gneiss,FF,,6052,2,9,medium,P1,0,,Pike r8 x16"


def test_it_meets_missiles_with_two_sams_each_and_its_opponent_rolls():
    play, computer = found()
    harpoons(play, 1).do("nato", "missile-run")
    think(play, computer)
    assert [field.name for field in play.question("nato").fields] == ["sam_1", "sam_2"]
    play.answer("nato", sam_1="K", sam_2="K")
    assert not think(play, computer) and not play.view().all(Missiles)


def test_what_gets_past_its_sams_meets_its_guns():
    play, computer = found(fleet="wp,Granite,CG,Summit,6050,1,18,large,P1,2,,Pike r8 x3,H + RH + CD4")
    harpoons(play, 4).do("nato", "missile-run")
    roll_for_it(play, computer, sam_1="none")
    fired = [each.fields["fire"] for each in computer.sent if "fire" in each.fields]
    assert fired == ["1-sam1", "barrage", "1-aaa2", "close-defense"]


def test_guns_hold_their_fire_at_what_is_too_high():
    play, computer = found(fleet="wp,Basalt,FF,Ridge,6050,1,10,medium,P1,0,,,L + RM")
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1", altitude="high")
    assert [each.fields for each in think(play, computer)] == [{"fire": "hold"}]


def test_a_hidden_neighbour_fires_only_for_ships_with_no_sam():
    for sam, shows_itself in (("Perch r3 x8", False), ("", True)):
        play, computer = found(NEIGHBOUR, fleet=f"wp,Basalt,FF,Ridge,6050,1,10,medium,P1,0,,{sam}")
        play.do("nato", "bomb-run", flight="Kestrel", force="TF 1")
        roll_for_it(play, computer, sam_1="none")
        assert play["TF 2"].radar_on == shows_itself


def test_it_shuts_down_for_an_arm_unless_missiles_are_coming():
    for are_coming in (False, True):
        play, computer = found()
        if are_coming:
            harpoons(play)
        play.set("TF 1", radar_on=True)
        play.do("nato", "arm-attack", flight="Shrike", force="TF 1", detected=True)
        checks = roll_for_it(play, computer, check="passed")
        assert (play["TF 1"].radar_on, len(checks)) == (are_coming, are_coming)
