"""Support from the chain of command [15.1.3]."""

import pytest

from referee.rules.red_strike.battlefield.battles import Battle
from tests.support.ground import engage, front, options_of


@pytest.mark.parametrize(
    ("hq", "artillery", "deliberate"),
    [
        ({"hex": "0610"}, True, True),
        ({"hex": "0510"}, False, False),
        ({"hex": "0210", "size": "army"}, True, True),
        ({"size": "division"}, False, False),
        ({"hits": 2}, True, True),
        ({"hits": 3}, False, True),
        ({"supply": "out"}, False, True),
        ({"lost": True}, False, False),
    ],
)
def test_hq_support(hq, artillery, deliberate):
    play = front()
    play.set("V Corps HQ", support=["artillery"], **hq)
    play.do("wp", "ground-attack", target="Blue")
    assert ("dd" in options_of(play, "nato")) == deliberate
    assert ("with artillery" in play.question("nato").help) == artillery
    play.answer("nato")
    play.answer("wp")
    assert ("nato" in play.view().all(Battle)[0].artillery) == artillery


def test_support_comes_down_the_chain_but_not_across_it():
    play = front("nato,Army HQ,ground,hq,0310,1,,army,CENTAG,,artillery")
    assert "nato" not in engage(play).view().all(Battle)[0].artillery
    for change in ({"V Corps HQ": {"superior": "CENTAG"}}, {"Blue": {"formation": ""}}):
        play = front("nato,Army HQ,ground,hq,0310,1,,army,CENTAG,,artillery")
        for name, values in change.items():
            play.set(name, **values)
        assert "nato" in engage(play).view().all(Battle)[0].artillery
