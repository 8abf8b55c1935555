"""What fire does to flights and missiles [17.85, 35.93]."""

from referee.rules.baltic.counters.ships import RADAR
from tests.support.baltic import KILL, LONE, MISSILES, bomb_run, harpoons, raid, two


def test_aircraft_cannot_engage_a_harpoon():
    play = harpoons(raid(level=RADAR))
    play.do("wp", "engage-missiles", by="aircraft")
    assert not play.question("wp") and play[MISSILES].number == 1
    assert [line.rule for line in play.view("wp").log[-1].lines if line.style == "result"] == ["17.85"]


def test_a_lone_aircraft_is_lost_once_and_its_run_ends():
    play = bomb_run(LONE, flight="Merlin")
    play.answer("wp", fire="barrage", dice=KILL)
    assert (play["Merlin"].lost, play["Merlin"].gone, play["Merlin"].run_on) == (1, True, "")
    assert not play.question("nato") and not play.question("wp") and not play["TF 1"].attacked


def test_a_salvo_downs_no_more_aircraft_than_there_are():
    play = bomb_run(LONE, flight="Merlin")
    play.answer("wp", fire="1-sam1")
    play.answer("wp", shots=3)
    play.answer("wp", sam_1="D", sam_2="K", sam_3="K")
    assert play["Merlin"].lost == 1 and "Merlin" not in play.log("wp") and ": 1 Shot Down." in play.last("wp")
    assert not play.question("nato") and not play.question("wp")


def test_a_flight_of_unstated_size_is_counted_before_it_loses_an_aircraft():
    play = raid("nato,Hawk,air")
    play.do("nato", "set-hits", unit="Hawk", hits=2)
    play.do("nato", "update-flight", flight="Hawk")
    play.do("wp", "fire-aaa", force="TF 1", target="NATO flight 1", weapon="3-aaa1", dice=two(20, 20))
    play.answer("nato", number=4)
    assert (play["Hawk"].number, play["Hawk"].damaged, play["Hawk"].gone) == (3, 2, False)
