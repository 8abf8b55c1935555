"""An override that would show the enemy's task forces waits for their owner."""

import pytest

from referee.rules.baltic.counters.ships import DETECTED, RADAR, UNDETECTED, VISUAL
from tests.support.baltic import SURE, raid


@pytest.mark.parametrize(
    ("level", "phase", "action", "fields", "reached"),
    [
        (UNDETECTED, "movement", "detect", SURE, DETECTED),
        (DETECTED, "detection", "search", {"force": "TF 1", "method": "visual", "range": 30, **SURE}, VISUAL),
        (RADAR, "detection", "bomb-run", {"flight": "Kestrel", "force": "TF 1"}, VISUAL),
    ],
)
def test_an_override_shows_nothing_until_the_task_forces_owner_allows_it(level, phase, action, fields, reached):
    play = raid(level=level, phase=phase, nato_level="C")
    for verdict, expected in (("no", level), ("yes", reached)):
        play.do("nato", action, **fields, anyway=True)
        assert play["TF 1"].level == level
        play.answer("wp", agree=verdict)
        assert play["TF 1"].level == expected
