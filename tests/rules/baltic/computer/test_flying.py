"""The computer's flights: how they move, search and bomb."""

from referee.engine.play import board_list
from tests.support.baltic_computer import RAIDER, defended, sighted, think

PATROL = "wp,Albatros,mpa,Practice patrol,6650"
BOMBER = "wp,Sokol,air,Practice bomber,{},,,,,,,,,,,,,4,naval-strike"
SEAD = "wp,Voron,air,Practice striker,5950,,,,,,,,,,,,,2,sead"
CONSORT = "nato,Yew,FFL,Yew,5250,5,7,small,P2"


def actions(sent):
    return [each.action for each in sent]


def test_a_flight_moves_once_a_turn_and_the_enemys_board_list_has_only_its_counter():
    play, computer = defended(RAIDER, PATROL, computer_speed=3)
    play.go_to("movement").do("nato", "board-done")
    assert actions(think(play, computer)) == ["update-flight"]
    assert play.view().distance("6650", play["Albatros"].hex) == 3
    (change,) = board_list.changes(play.view("nato"))
    assert (change.name, change.start, change.end) == ("WP flight 1", "6650", play["Albatros"].hex)


def test_35_732_a_patrol_identifies_only_from_eight_hexes_and_finds_out_a_dummy():
    play, computer = defended("nato,Decoy,dummy,,5250,6,,,,,,,,,,,1", PATROL)
    play.go_to("detection").do("nato", "reveal", force="TF 6", level="detected")
    assert not think(play, computer)
    searches = []
    for turn in range(1, 6):
        think(play.go_to("movement", turn), computer)
        searches += think(play.go_to("detection", turn + 1), computer)
    assert {each.fields["range"] for each in searches} == {8} and "is a dummy" in play.log("wp")


def test_a_bomber_closes_before_its_run_and_its_opponent_gives_the_modifiers():
    play, computer = sighted(CONSORT, BOMBER.format("6050"), ssms="neither")
    assert actions(think(play.go_to("movement"), computer)) == ["update-flight"]
    think(play.go_to("movement", 2), computer)
    play.answer("nato", fire="hold")
    think(play, computer)
    assert "2 at ship 2 and 2 at ship 1" in play.question("nato").help
    play.answer("nato", drm=20)
    assert not think(play, computer) and play["Sokol"].emptied and play["Alder"].dp + play["Yew"].dp


def test_arms_go_in_before_the_bombs_and_its_opponent_rolls_them():
    play, computer = sighted(BOMBER.format("5650"), SEAD, raider=f"{RAIDER},0,24/12/8", ssms="neither")
    play.go_to("movement").set("nato:TF 5", radar_on=True)
    assert actions(think(play, computer)) == ["update-flight", "arm-attack"]
    play.answer("nato", check="passed")
    play.answer("nato", arm_1="none", arm_2="none")
    assert actions(think(play, computer))[0] == "bomb-run"


def test_a_flight_that_is_hit_turns_for_home_and_is_recovered():
    play, computer = sighted(BOMBER.format("5650"), ssms="neither", last_turn=1)
    play.go_to("movement").set("Sokol", damaged=1)
    think(play, computer)
    assert play.view().distance(play["Sokol"].hex, "5250") == 8
    think(play.go_to("recovery"), computer)
    assert play["Sokol"].gone
