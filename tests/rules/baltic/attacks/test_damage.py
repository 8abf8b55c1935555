"""Damage to ships [35.81, 35.82]."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.rules.baltic.counters.ships import DETECTED, RADAR, VISUAL, Ship, status_of
from tests.support.baltic import (
    SURE,
    harpoons,
    raid,
    resolve,
    two,
)
from tests.support.baltic_cards import game_with_cards


@given(st.integers(1, 40), st.integers(0, 45), st.sampled_from("SHT"), st.booleans())
def test_ship_damage(limit, dp, result, hull):
    done = resolve("ship-damage", limit=limit, dp=dp, result=result, hull="yes" if hull else "no")
    assert done["dp"] == (dp if dp >= limit else dp + {"S": 3, "H": 6, "T": 10}[result] + hull)
    assert (done["status"] == "sinking") == (done["dp"] >= limit)
    assert (done["status"] == "damaged") == (2 * done["dp"] <= limit)


def test_each_die_of_a_hit_says_who_rolls_at_what_and_what_it_needs():
    play = game_with_cards(ssms="wp").go_to("first-ssms")
    play.do("nato", "reveal", force="TF 2", level="visually identified")
    play.do("wp", "ssm-launch", ship="Granite", force="nato:TF 2", range=7)
    play.go_to("movement").do("wp", "set-dice", use="real")
    play.do("wp", "missile-run")
    play.answer("nato", fire="impact")
    # The practice tables give a result from 8, and damage on column 2 from 7. EW A against A is 0; the P-120 is +3.
    for total, needs in ((11, 8), (7, 4)):
        dice = play.question("wp").fields
        assert all(f"P-120 1 at TF 2 ship 1, needs {needs} or more" in die.label for die in dice[:1])
        play.answer("wp", **{die.name: face for die, face in zip(dice, two(total), strict=True)})


def test_35_82_a_limit_of_seven():
    assert [status_of(dp, 7) for dp in range(1, 9)] == ["damaged"] * 3 + ["crippled"] * 3 + ["sinking"] * 2


def test_a_ship_with_only_the_required_columns_plays_and_its_owner_is_asked_the_rest():
    play = raid(fleet="wp,Plain,surface,,3414,1", level=DETECTED, phase="detection")
    play.do("nato", "search", force="TF 1", flight="Petrel", method="visual", range=1, **SURE)
    play.answer("wp", size="small")
    play.go_to("movement").do("nato", "bomb-run", flight="Kestrel", force="TF 1")
    play.answer("wp", fire="hold")
    play.answer("nato", result_1=3, dice=two(11))
    play.answer("wp", limit=7, target_class="p3", dice=[1])
    assert play["Plain"].status == "sinking"


def test_35_82_both_sides_know_that_a_sinking_ship_takes_no_more_dp():
    play = harpoons(raid(level=RADAR), 2)
    play.do("nato", "missile-run", dice=[10, 10])
    critical, ewr = two(20, 20), 4
    play.answer("wp", fire="impact", dice=[*critical, ewr, *critical, ewr])
    assert [max(ship.dp for ship in play.view(side).all(Ship)) for side in ("nato", "wp")] == [10, 10]


@pytest.mark.parametrize(("level", "is_on"), [(VISUAL, False), (RADAR, True)])
def test_35_82_a_task_force_that_is_seen_to_be_sinking_has_no_radar(level, is_on):
    play = raid(fleet="wp,A,FF,,3414,1,7,small,P1,,12/6/6", level=level, phase="admin")
    play.do("wp", "tf-radar", radars=["TF 1"])
    harpoons(play.go_to("movement")).do("nato", "missile-run")
    play.answer("wp", fire="impact", dice=[*two(20, 20), 1])
    assert (play["A"].status, play["TF 1"].radar_on) == ("sinking", is_on)


def test_35_82_a_ship_that_is_sinking_by_its_corrected_limit_has_no_radar():
    play = raid(fleet="wp,A,FF,,3414,1,7,small,P1,,12/6/6", level=VISUAL, phase="admin")
    play.do("wp", "tf-radar", radars=["TF 1"])
    play.do("wp", "set-hits", unit="A", hits=5)
    play.do("wp", "edit-ship", unit="A", limit=5)
    assert (play["A"].status, play["TF 1"].radar_on) == ("sinking", False)
