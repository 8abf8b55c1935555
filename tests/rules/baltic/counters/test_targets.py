"""Which flights may attack, and what [8.2, 35.81]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.baltic.counters.ships import DETECTED, RADAR
from tests.support.baltic import (
    raid,
)


def offered(play, action):
    fields = play.fields("nato", action)
    return [label.partition("\n")[0].split()[0] for _, label in fields["flight"].choices] if fields else []


@pytest.mark.parametrize(
    ("action", "fields", "rule"),
    [
        ("asm-launch", {"flight": "Osprey", "range": 6}, r"17\.82"),
        ("bomb-run", {"flight": "Kestrel"}, r"35\.81"),
        ("arm-attack", {"flight": "Shrike"}, r"35\.83"),
    ],
)
def test_no_override_attacks_an_unidentified_force_or_a_silent_radar(action, fields, rule):
    with pytest.raises(Refusal, match=rule):
        raid(level=DETECTED).do("nato", action, **fields, force="TF 1", anyway=True)


@pytest.mark.parametrize("state", [{"emptied": 1}, {"aborted": True}])
def test_a_flight_that_is_spent_or_has_aborted_is_offered_no_attack(state):
    play = raid(level=RADAR)
    attacks = "bomb-run", "arm-attack", "asm-launch"
    armed = [["Kestrel", "Shrike", "Osprey"], ["Shrike", "Kestrel"], ["Osprey"]]
    assert [offered(play, each) for each in attacks] == armed
    play.set("Kestrel", **state)
    play.set("Osprey", **state)
    assert [offered(play, each) for each in attacks] == [["Shrike"], ["Shrike"], []]


def test_a_flight_marked_as_spent_by_mistake_gets_its_attack_back():
    play = raid(level=RADAR)
    play.set("Kestrel", emptied=1)
    play.do("nato", "update-flight", flight="Kestrel", rearmed=True)
    assert "Kestrel" in offered(play, "bomb-run") and not play["Kestrel"].rejoin_by
