"""The one check of a hex."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.map.terrain import ScenarioMap
from tests.support.play import Play


@pytest.fixture
def play(toy):
    game = Play(*toy)
    game.run(lambda t: t.add(ScenarioMap(text="area: 0101-2020\nclear: 0101-2020\nsea: 0303 0504")))
    game.do("blue", "seek", hex="0505")
    return game


@pytest.mark.parametrize(
    ("hex", "cause"),
    [
        ("9999", "9999 is off the map"),
        ("0303", "Robin cannot be in 0303: it is sea"),
        ("0505", "0505 is held by Fox"),
        ("0111", "0111 is 10 hexes from 0101, and the most is 9"),
    ],
)
def test_a_bad_hex_is_refused_with_its_cause_and_can_be_overridden(play, hex, cause):
    with pytest.raises(Refusal, match=cause) as caught:
        play.do("blue", "patrol", unit="Robin", hex=hex)
    assert (caught.value.overridable, play["Robin"].hex) == (True, "0101")
    play.do("blue", "patrol", unit="Robin", hex=hex, anyway=True)
    assert f"went ahead anyway: {cause}" in play.log("blue")


def test_an_enemy_that_the_seat_does_not_know_bars_nothing(play):
    play.do("blue", "patrol", unit="Robin", hex="0506")
    assert play.question("red").title == "Pounce?"


def test_every_hex_field_is_held_to_the_map(play):
    with pytest.raises(Refusal, match="off the map"):
        play.do("blue", "seek", hex="2121")


def test_a_bad_hex_in_an_answer_leaves_the_question_open_whatever_the_attacker_overrode(play):
    play.do("blue", "storm", anyway=True)
    play.answer("red")
    play.answer("blue", dice=[6])
    question = play.question("red")
    for hex, cause in (("0504", "it is sea"), ("0509", "the most is 2"), ("0599", "off the map")):
        with pytest.raises(Refusal, match=cause):
            play.answer("red", hex=hex)
        assert (play.question("red"), play.state.is_mid_record) == (question, False)
    play.submit("red", question.id, anyway=True, hex="0504")
    assert play["Fox"].hex == "0504"
    assert "Red went ahead anyway" in play.last("red")
