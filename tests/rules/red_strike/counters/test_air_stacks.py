import pytest

from tests.support.air import MISS, SEEN, AirWar


def test_a_striker_that_is_given_away_by_its_missile_keeps_its_escort():
    """[13, 16.4.3.9]"""
    war = AirWar("nato Sentry ewda model=E-2 hex=1015\nwp Fencer air missile=SSM")
    war.set("Fencer", missile="Practice SSM")
    war.launch("Fencer", escort=["Fulcrum"], at="1024")
    war.do("wp", "missile-strike", unit="Fencer", target="Tanks", dice=[MISS, 99])
    assert war["Fulcrum"].detected
    war.intercept("nato", "Eagle", dice=[SEEN, MISS, MISS])
    assert ("Eagle", "Fulcrum") in war.attacks()


@pytest.mark.parametrize(("hex", "is_stacked"), [("1025", True), ("1026", False)])
def test_the_aircraft_in_a_hex_are_detected_together_and_share_their_ecm(hex, is_stacked):
    """[13, 16.5]. The CAP's ECM of 9 turns a roll of 8 that the Fitter's own would not."""
    war = AirWar("wp Flogger air ecm=9", flying="")
    war.do("wp", "place-cap", unit="Flogger", hex=hex)
    war.go_to("initiative-1").launch("Fitter")
    war.fly("Fitter", "1025")
    war.spot("Fitter")
    assert war["Flogger"].detected == is_stacked
    war.intercept("nato", "Eagle", dice=[SEEN, 8, 8])
    assert war["Fitter"].hits == (not is_stacked)
