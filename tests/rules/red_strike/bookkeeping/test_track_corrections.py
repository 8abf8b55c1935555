"""Setting the shared tracks by hand."""

from referee.engine.play.turns import Turn
from tests.support.ground import front


def test_a_corrected_track_names_the_sides():
    play = front()
    play.do("wp", "correct-tracks", released=["nato", "wp"])
    assert "Nuclear release: NATO and WP." in play.view("table").log[-1].text


def test_battles_on_cardboard_and_corrections_decide_the_initiative():
    play = front(track_ground=False)
    play.do("wp", "record-battle", winner="nato")
    assert play.go_to("assignment").view().one(Turn).initiative == "nato"
    play.do("nato", "correct-tracks", wp=2, released=["wp"])
    assert "WP battles won: 2; Nuclear release: WP" in play.last("table")
    assert play.go_to("assignment", 3).view().one(Turn).initiative == "wp"
