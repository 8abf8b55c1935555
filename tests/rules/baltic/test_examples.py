"""The rulebook's worked examples."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.baltic.counters.airborne import Missiles
from referee.rules.baltic.counters.ships import DETECTED, RADAR, VISUAL, Ship, status_of
from referee.rules.baltic.defense.aaa import barrages
from tests.support.baltic import SURE, harpoons, raid, resolve, two

FIVE = """
wp,A,DDG,Lütjens,3414,1,12,medium,P1
wp,B,FF,Koln,3414,1,9,medium,P1
wp,C,FF,Koln,3414,1,9,medium,P1
wp,D,FFL,Thetis,3414,1,5,small,P2
wp,E,FFL,Thetis,3414,1,5,small,P2
wp,Decoy,dummy,,3118,2,,,,,,,,,,,5
"""


def test_8_345_a_flight_that_empties_on_turn_8_rejoins_by_turn_13():
    assert resolve("naval-strike-task", emptied=8, rejoined=13) == {"due": 13, "extra_fuel": 0}
    play = raid().go_to("movement", turn=8)
    play.do("nato", "update-flight", flight="Kestrel", jettison=True)
    assert "by the end of turn 13" in play.last("nato")
    assert play.go_to("admin", turn=13)["Kestrel"].extra_fuel == 0
    assert play.go_to("movement", turn=16)["Kestrel"].extra_fuel == 2
    play.do("nato", "update-flight", flight="Kestrel", leg="rejoined")
    assert play.go_to("admin", turn=16)["Kestrel"].extra_fuel == 2
    assert resolve("naval-strike-task", emptied=8, rejoined=16)["extra_fuel"] == 2


def test_17_82_six_deck_missiles_from_low_are_flights_of_four_and_two_at_deck():
    play = raid(level=RADAR)
    play.do("nato", "asm-launch", flight="Osprey", force="TF 1", shots=6, range=6, altitude="low", heading=90)
    flights = [(m.number, m.altitude, m.heading, m.detected) for m in play.view().all(Missiles)]
    assert flights == [(4, "deck", 90, False), (2, "deck", 90, False)]


def test_35_4_three_ewrs_give_one_attempt_on_each_flight():
    play = raid(phase="admin")
    play.do("wp", "tf-radar", radars=["TF 1"])
    for name in ("Petrel", "Osprey"):
        play.do("nato", "update-flight", flight=name)
    play.go_to("detection")
    watch = {"force": "TF 1", "method": "ewr", "range": 11}
    play.do("wp", "watch", flight="NATO flight 1", **watch, radar="Flint", dice=two(2))
    with pytest.raises(Refusal, match=r"Only one .*35\.4"):
        play.do("wp", "watch", flight="NATO flight 1", **watch, radar="Granite")
    play.do("wp", "watch", flight="NATO flight 2", **watch, radar="Basalt", dice=two(20))
    assert (play["Petrel"].detected, play["Osprey"].detected) == (False, True)


@pytest.mark.parametrize(("destroyers", "light"), [(1, 0), (2, 1), (4, 3)])
def test_35_52_organic_aaa_combines_by_density(destroyers, light):
    fleet = "wp,Big,CG,,3414,1,,,,,,,H\n" + "".join(f"wp,D{n},DD,,3414,1,,,,,,,L\n" for n in range(destroyers))
    play = raid(fleet=fleet)
    assert barrages(play.view(), play["TF 1"]) == {"light": light, "heavy": 0}


def test_35_53_four_harpoons_against_a_kynda():
    fleet = """
    wp,Kynda,CG,Kynda,3414,1,18,large,P1,,,,H + CD{4}
    wp,One,DDG,Kashin,3414,1,12,medium,P1
    wp,Two,DDG,Kashin,3414,1,12,medium,P1
    """
    play = harpoons(raid(fleet=fleet, level=VISUAL), 4)
    play.do("nato", "missile-run", dice=[1, 1, 1, 5])
    assert "3 at ship 1 (large) and 1 at ship 2 (medium)" in play.last("table")
    play.answer("wp", fire="barrage", dice=[*two(20, 20), 4])
    assert "bound for ship 2 is shot down" in play.last("table")

    # 9 misses; 13 then 11; 16 then a final 12; 8 for depletion. Then two attacks, which miss.
    play.answer("wp", fire="close-defense", dice=[*two(9, 13, 11, 16, 14), 8, *two(2, 2)])
    told = play.last("wp")
    assert "rolled 9: a miss" in told
    assert "rolled 11, −1 speed 4, +1 bomb run, −2 small ASM → 9: No effect" in told
    assert "→ 12: Shot Down" in told
    assert "rolled 8, −2 attacks after the first → 6: not depleted" in told
    assert told.count("One Harpoon attacks TF 1 ship 1") == 2
    assert not play["Kynda"].depleted


def test_35_53_as_a_quick_roll():
    done = resolve("close-defense", [*two(9, 13, 11, 16, 14), 8], missiles=3, depletion=4, small="yes")
    assert done == {"shot_down": 1, "attacking": 2, "depleted": False}


def test_35_72_a_task_force_and_a_dummy_both_report_five_ships():
    play = raid(fleet=FIVE, phase="detection")
    for hex, name in (("3414", "TF 1"), ("3118", "TF 2")):
        play.do("nato", "search", force=f"TF ? in {hex}", flight="Petrel", range=12, **SURE)
        assert f"Detected: {name} in {hex}, 5 ships." in play.last("nato")
    assert not play.view("nato").all(Ship)


def test_35_732_visual_identification_gives_classes_and_damage():
    play = raid(fleet=FIVE, level=DETECTED, phase="detection")
    play.set("A", dp=7)
    play.do("nato", "search", force="TF 1", flight="Petrel", method="visual", range=3, **SURE)
    for part in ("1 Lütjens DDG", "2 Koln FF", "2 Thetis FFL", f"ship {play['A'].slot} is crippled"):
        assert part in play.last("nato")


def test_35_732_radar_identification_gives_sizes_and_visual_attempts_wait_a_turn():
    play = raid(fleet=FIVE, level=DETECTED, phase="detection")
    play.do("nato", "search", force="TF 1", flight="Petrel", method="radar", range=8, **SURE)
    assert "3 medium and 2 small" in play.last("nato")
    assert "Koln" not in play.log("nato")
    look = {"force": "TF 1", "flight": "Petrel", "method": "visual", "range": 2, **SURE}
    with pytest.raises(Refusal, match=r"next turn.*35\.732"):
        play.do("nato", "search", **look)
    play.go_to("detection", turn=2).do("nato", "search", **look)
    assert "2 Koln FF" in play.last("nato")


@pytest.mark.parametrize(("die", "dp", "out"), [(5, 6, ("sam1",)), (1, 7, ())])
def test_35_81_a_dive_bombing_attack_cripples_a_frigate(die, dp, out):
    fleet = "wp,F,FF,Koln,3414,1,10,medium,P1,,,Dart\nwp,M1,MS,Reed,3414,1,4,small,P3\nwp,M2,MS,Reed,3414,1,4,small,P3"
    play = raid(fleet=fleet, level=RADAR)
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1", profile="dive")
    assert "visually identified: 1 Koln FF and 2 Reed MS" in play.last("nato")
    play.answer("wp", fire="hold")
    play.answer("nato", result_1=3, dice=[*two(11), die])
    assert (play["F"].dp, play["F"].status, play["F"].out) == (dp, "crippled", out)
    told = play.last("nato")
    assert "rolled 11: H" in told and f"has {dp} of 10, and is crippled" in told
    assert ("Hull" in told) == (not out)
    assert "SAM" not in told and ("SAM Launcher" in play.last("wp")) == bool(out)


def test_35_82_a_limit_of_seven():
    assert [status_of(dp, 7) for dp in range(1, 9)] == ["damaged"] * 3 + ["crippled"] * 3 + ["sinking"] * 2


def test_35_83_one_radar_shuts_down_by_choice_and_the_other_by_morale():
    play = raid("wp,Gneiss,FF,,3616,2,,,,,12/6/6", level=DETECTED, phase="admin")
    play.do("wp", "reveal", force="TF 2", level="detected")
    play.do("wp", "tf-radar", radars=["TF 1", "TF 2"])
    play.go_to("movement").do("nato", "arm-attack", flight="Shrike", force="TF 2", detected=True, dice=[])
    assert "target is" not in play.last("wp")
    play.answer("wp", forces=["TF 1"], dice=[])
    assert "The target is TF 2" in play.last("wp")
    play.answer("wp", check="failed", dice=[])
    assert "a miss, with no roll" in play.last("nato") and not play.question("nato")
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
