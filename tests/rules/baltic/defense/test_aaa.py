"""Radar AAA and organic AAA [35.51, 35.52]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.baltic.counters.ships import VISUAL
from referee.rules.baltic.defense.aaa import barrages
from tests.support.baltic import (
    raid,
    throw,
    two,
)


def test_real_dice_say_who_rolls_at_what_and_what_they_need():
    play = raid(level=VISUAL)
    play.do("wp", "set-dice", use="real")
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1", speed=6, jamming=-2)
    play.answer("wp", fire="1-aaa2")
    # 13 at Low, and 2 more for the jamming. The first result is at 10, and 1 more for speed 6 on a bomb run.
    assert "Heavy Radar AAA of TF 1 at NATO flight 1, needs 15 or more" in throw(play, "wp", 8, 7)
    assert "Heavy Radar AAA of TF 1 at NATO flight 1, needs 11 or more" in throw(play, "wp", 5, 5)
    assert not play["Kestrel"].damaged


def test_real_dice_for_a_barrage_go_on_one_screen_and_each_gun_keeps_its_own():
    play = raid(level=VISUAL)
    play.do("wp", "set-dice", use="real")
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1")
    play.answer("wp", fire="barrage")
    # At Low, Light AAA needs 18 and Heavy 15.
    throw(play, "wp", *two(14, 16))
    assert "AAA damage, die 1 of 2: Heavy AAA" in throw(play, "wp", *two(20))
    assert play["Kestrel"].number == 1


def test_an_amended_barrage_leaves_each_gun_its_own_dice():
    play = raid(level=VISUAL)
    play.do("nato", "update-flight", flight="Kestrel")
    # At Low, Light AAA needs 18 and misses with 17. Heavy needs 15; its damage of 11, −1 for speed 4, is Damaged.
    play.do("wp", "fire-aaa", force="TF 1", target="NATO flight 1", weapon="barrage", dice=two(17, 15, 11))
    assert play["Kestrel"].damaged == 1
    play.do("wp", "amend", drm=1, dice=two(2))
    assert (play["Kestrel"].damaged, play["Kestrel"].number) == (1, 2)


def test_radar_aaa_fires_once_a_turn_and_any_damage_aborts_a_patrol():
    play = raid()
    play.do("nato", "update-flight", flight="Petrel")
    shot = {"force": "TF 1", "target": "NATO flight 1", "weapon": "3-aaa1", "altitude": "deck", "speed": 3}
    with pytest.raises(Refusal, match=r"one hex.*35\.51"):
        play.do("wp", "fire-aaa", **shot, range=2)
    play.do("wp", "fire-aaa", **shot, range=1, dice=two(20, 11))
    assert play["TF 1"].radar_on and play["TF 1"].aaa_fired and play["Petrel"].aborted
    assert "medium" not in play.log("nato").lower()
    with pytest.raises(Refusal, match="has fired"):
        play.do("wp", "fire-aaa", **shot)
    play.go_to("movement", turn=2).do("wp", "fire-aaa", **shot, dice=two(2))


@pytest.mark.parametrize(("given", "needs"), [({}, 10), ({"bomb_run": False}, 11)])
def test_aaa_at_a_flight_on_its_bomb_run_has_the_modifier(given, needs):
    """Heavy Radar AAA does damage from 10. Speed 4 is −1, and the run +1."""
    for total, damaged in ((needs - 1, 0), (needs, 1)):
        play = raid(level=VISUAL)
        play.do("nato", "bomb-run", flight="Kestrel", force="TF 1")
        play.do("wp", "fire-aaa", weapon="1-aaa2", **given, dice=two(20, total))
        assert play["Kestrel"].damaged == damaged


def test_aaa_at_a_flight_on_its_bomb_run_leaves_the_survivors_to_attack():
    play = raid(level=VISUAL)
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1", ship="2")
    play.do("wp", "fire-aaa", weapon="1-aaa2", dice=two(20, 20))
    assert play["Kestrel"].number == 1
    play.answer("wp", fire="hold")
    play.answer("nato", ship="2", result_2=3, dice=[*two(11), 4])
    assert [play[name].dp for name in ("Basalt", "Flint")] == [6, 0]
    assert not play.fields("wp", "fire-aaa", target="NATO flight 1")["bomb_run"].default


@pytest.mark.parametrize(("destroyers", "light"), [(1, 0), (2, 1), (4, 3)])
def test_35_52_organic_aaa_combines_by_density(destroyers, light):
    fleet = "wp,Big,CG,,3414,1,,,,,,,H\n" + "".join(f"wp,D{n},DD,,3414,1,,,,,,,L\n" for n in range(destroyers))
    play = raid(fleet=fleet)
    assert barrages(play.view(), play["TF 1"]) == {"light": light, "heavy": 0}


def test_35_51_aaa_starts_from_the_range_that_the_hexes_give():
    play = raid()
    play.do("nato", "update-flight", flight="Petrel", hex="3420")
    with pytest.raises(Refusal, match="one hex"):
        play.do("wp", "fire-aaa", force="TF 1", target="NATO flight 1", weapon="3-aaa1")


def test_a_shot_is_told_before_its_markers():
    play = raid(level=VISUAL)
    play.do("wp", "fire-aaa", force="TF 1", dice=two(2, 2))
    assert play.last("nato").startswith("WP TF 1 fires organic AAA")
