import pytest

from referee.engine.errors import Refusal
from referee.rules.strike.counters import bands
from referee.rules.strike.counters.bands import Span
from tests.support.blind import airborne
from tests.support.detecting import detects, table


@pytest.mark.parametrize(("range", "band"), [(0, 0), (1, 1), (5, 1), (6, 2), (15, 2), (16, 3), (25, 3)])
def test_the_bands(range, band):
    assert bands.band(Span(range)) == band


@pytest.mark.parametrize(
    ("detector", "target", "tries"),
    [
        ("nato,Finder,surface,,,US", "wp,Target,air", [(6, 4), (1, 9), (0, 6)]),
        ("nato,Finder,ground,,hq,US", "wp,Target,air", [(1, 5)]),
        ("nato,Finder,ewda,E-3A,,US", "wp,Target,air", [(20, 7), (15, 3)]),
        ("nato,Finder,mpa,Br.1150 Atlantic,,France", "wp,Target,submarine", [(2, 1)]),
        ("wp,Finder,surface,,,USSR", "nato,Target,air", [(9, 6), (5, 4)]),
    ],
)
def test_the_examples_of_section_24_need_only_printed_cells(detector, target, tries):
    play = table(f"{detector},1010\n{target},,,,1040", range_bands=True)
    if "mpa" in detector:
        play.do("nato", "enter-ranges", row="Br1150 v surface", max=-1)
    for name in ("Finder", "Target"):
        if play[name].is_air:
            airborne(play, name)
    found = [detects(play, play["Finder"].side, "Target", f"10{10 + range}", die) for range, die in tries]
    assert found == [False] * (len(tries) - 1) + [True]
    assert not play.question("umpire")


def test_the_two_submarines_of_rule_24_5():
    play = table("nato,US boat,submarine,,,US,1010\nwp,Soviet boat,submarine,,,USSR,1012", range_bands=True)
    # The example gives no numbers against surface ships, which are read too lest the asking say what is there.
    for side, row in (("nato", "US"), ("wp", "Soviet")):
        play.do(side, "enter-ranges", row=f"{row} submarine v surface", max=-1)
    assert not detects(play, "nato", "Soviet boat", "1012", 8)
    assert detects(play, "wp", "US boat", "1010", 1)
    with pytest.raises(Refusal, match="in this range band"):
        detects(play, "nato", "Soviet boat", "1011", [], others=["US boat"])


def test_out_of_range_and_a_second_try_in_one_band_are_refused():
    play = table("nato,Finder,surface,,,US,1010\nwp,Target,air,,,,1040", range_bands=True)
    airborne(play, "Target")
    with pytest.raises(Refusal, match="cannot detect at range 10"):
        detects(play, "nato", "Target", "1020", [], others=["Finder"])
    assert not detects(play, "nato", "Target", "1019", 2)
    with pytest.raises(Refusal, match="in this range band"):
        detects(play, "nato", "Target", "1016", [], others=["Finder"])


def test_a_missing_number_is_asked_of_the_detector_alone_and_kept():
    play = table("nato,Finder,surface,,,US,1010\nwp,Target,air,,,,1013", range_bands=True)
    airborne(play, "Target")
    before = play.view("wp").seq
    detects(play, "nato", "Target", "1013", [])
    assert play.view("wp").seq == before
    play.answer("nato", dice=[6], **{"cell:3": 6})
    assert play["Target"].detected
    assert play.view("wp").cell("range-detection", "US surface v air", "3", "wp") is None


def test_the_e2_traces_its_range_through_a_transitional_hex():
    play = table("nato,Hawkeye,ewda,E-2C,,US,D15\nwp,Target,air,,,,1800", advanced=True)
    airborne(play, "Target")
    assert bands.span(play.view(), "D15", "1800") == Span(15)
    assert "detectors" in play.fields("nato", "detect", marker="Air A", hex="1800")
    assert "detectors" not in play.fields("nato", "detect", marker="Air A", hex="1801")
