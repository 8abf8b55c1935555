"""The sequence of play."""

from referee.engine.play.turns import Turn
from referee.rules.baltic.counters.ships import TaskForce
from tests.support.baltic import FLEET, FLIGHTS, GAME, order, raid
from tests.support.play import Play


def test_with_the_sequence_on_cardboard_play_starts_in_turn_one_and_can_end():
    play = Play(GAME, order(FLEET, FLIGHTS), track_sequence=False)
    play.do("umpire", "next-phase")
    assert play.view().one(Turn).number == 1 and play.view("nato").all(TaskForce)
    play.do("umpire", "end-scenario")
    assert play["TF 1"].assessed and play.fields("nato", "recover-flight")


def test_the_sam_acquisition_phase_passes_by_itself_once_every_radar_has_shut_down():
    play = raid()
    play.set("TF 1", shutdown=True)
    play.do("umpire", "next-phase")
    assert play.view().one(Turn).phase == "admin"
