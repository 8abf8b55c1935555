"""Anti-radiation missiles and shutdowns [35.83]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.baltic.counters.ships import DETECTED, Ship
from tests.support.baltic import raid


def test_a_radar_may_shut_down_for_a_flight_that_the_attacker_did_not_mark_as_detected():
    play = raid(level=DETECTED, phase="admin")
    play.do("wp", "tf-radar", radars=["TF 1"])
    play.go_to("movement").do("nato", "arm-attack", flight="Shrike", force="TF 1")
    play.answer("wp", check="detected", dice=[])
    assert play["TF 1"].shutdown and not play.question("nato")


def test_35_83_one_radar_shuts_down_by_choice_and_the_other_by_morale():
    play = raid("wp,Gneiss,FF,,3616,2,,,,,12/6/6", level=DETECTED, phase="admin")
    play.do("wp", "reveal", force="TF 2", level="detected")
    play.do("wp", "tf-radar", radars=["TF 1", "TF 2"])
    play.go_to("movement").do("nato", "arm-attack", flight="Shrike", force="TF 2", detected=True, dice=[])
    assert "target is" not in play.last("wp")
    play.answer("wp", forces=["TF 1"], dice=[])
    assert "The target is TF 2" in play.last("wp")
    play.answer("wp", check="failed", dice=[])
    assert not play.rolled() and not play.question("nato") and not play["Gneiss"].out
    assert all(play[name].shutdown and not play[name].radar_on for name in ("TF 1", "TF 2"))
    with pytest.raises(Refusal, match="Admin Phase"):
        play.do("wp", "tf-radar", radars=["TF 1"])
    play.go_to("admin").do("wp", "tf-radar", radars=["TF 1", "TF 2"], dice=[])
    assert all(play[name].radar_on and not play[name].shutdown for name in ("TF 1", "TF 2"))


def test_35_83_an_arm_takes_out_a_corvettes_sam_in_secret():
    play = raid(level=DETECTED, phase="admin")
    play.do("wp", "tf-radar", radars=["TF 1"])
    play.go_to("movement").do("nato", "arm-attack", flight="Shrike", force="TF 1")
    play.answer("wp", check="passed")
    play.answer("nato", arm_1="H", dice=[3, 2])
    assert (play["Flint"].dp, play["Flint"].out, play["Flint"].undamaged("sam")) == (0, ("sam1",), [])
    assert "Flint's SAM Perch is damaged" in play.last("wp")
    assert "Heavy" in play.last("nato") and "SAM" not in play.last("nato")
    assert not play.view("nato").all(Ship)
