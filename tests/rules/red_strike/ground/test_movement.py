"""Ground movement, and what it does to a stack [11.1, 15.2, 15.4.1]."""

import pytest

from tests.support.ground import front, is_allowed

GREY = "nato,Grey,ground,infantry,1010,4,2,brigade,V Corps"


def test_when_each_mode_moves():
    play = front(phase="initiative-1")
    moved = []
    for phase in ("initiative-1", "reaction-1", "initiative-2", "reaction-2", "reaction-3", "initiative-3"):
        play.go_to(phase)
        for side, name, hex in (("wp", "Red", "1111"), ("nato", "Blue", "0910")):
            for mode in ("frontline", "reserve"):
                play.set(name, mode=mode, moved_in=0)
                if is_allowed(play, side, "move-ground", units=[name], hex=hex):
                    moved.append(f"{phase} {side} {mode}")
    assert moved == [
        *("initiative-1 wp frontline", "reaction-1 nato reserve", "initiative-2 wp reserve", "reaction-2 nato reserve"),
        *("reaction-3 nato frontline", "reaction-3 nato reserve", "initiative-3 wp reserve"),
    ]


@pytest.mark.parametrize(("hex", "reminder"), [("1410", "7 RE: overstacked"), ("2611", "Ijsselmeer")])
def test_reminders_on_entering_a_hex(hex, reminder):
    more = "wp,Two,ground,armor,1410,9,6,division"
    play = front(more, phase="initiative-1", practice=False)
    play.do("wp", "move-ground", units=["Red"], hex=hex)
    assert reminder in play.last("wp")
