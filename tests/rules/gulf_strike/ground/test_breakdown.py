"""Divisions into regiments and back [Division Breakdown and Recombination]."""

from tests.support.gulf import TANKS, Gulf


def test_breakdown_shares_hits_and_recombination_sums_them():
    play = Gulf(f"{TANKS} hits=4")
    play.do("a", "break-down", unit="Tanks", strength=4)
    assert [(play[f"Tanks/{n}"].hits, play[f"Tanks/{n}"].flipped) for n in (1, 2, 3)] == [
        (2, True),
        (1, False),
        (1, False),
    ]
    play.set("Tanks/3", hits=2)
    play.do("a", "recombine", unit="Tanks")
    assert (play["Tanks"].hits, play["Tanks"].hex) == (5, "2014")
    assert play.fields("a", "break-down")
    play.set("Tanks", flipped=True)
    assert play.fields("a", "break-down") is None


def test_a_soviet_infantry_division_has_no_regiment_counters():
    play = Gulf("a|Foot|ground|role=infantry size=division nation=USSR strength=6 hex=2010")
    assert not play.fields("a", "break-down")


def test_a_division_does_not_get_into_reserve_by_recombining_around_one_regiment_that_is():
    """[Ground Unit Modes]"""
    play = Gulf(TANKS, "a|HQ|ground|role=hq nation=USSR reserve_capacity=1 hex=2013")
    play.do("a", "break-down", unit="Tanks", strength=4)
    play.do("a", "assign-reserves", units=["Tanks/1"])
    play.do("a", "recombine", unit="Tanks")
    assert play["Tanks"].mode == "frontline"
