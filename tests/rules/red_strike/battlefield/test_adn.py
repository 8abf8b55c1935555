import pytest

from referee.rules.red_strike.battlefield import adn
from tests.support.air import ATAF, AirWar


def test_a_sector_is_limited_at_8_hits_and_out_at_12_counting_4_a_site():
    war = AirWar(ATAF)
    states = []
    for site, hits in (("Site0", 9), ("Site1", 3), ("Site1", 1), ("Site2", 3), ("Site2", 1)):
        war.hit(site, hits)
        states.append(adn.state(war.view(), war["Site3"]))
    assert states == ["full", "full", "limited", "limited", "out"]
    assert "2 ATAF has 12 hits: out of service" in war.log("wp")


@pytest.mark.parametrize(("hits", "state"), [(7, "full"), (8, "limited"), (11, "limited"), (12, "out")])
def test_4_ataf_has_the_thresholds_of_2_ataf(hits, state):
    """[16.8]"""
    war = AirWar(ATAF.replace("2ATAF", "4ATAF"))
    for n in range(3):
        war.hit(f"Site{n}", max(0, min(4, hits - 4 * n)))
    assert adn.state(war.view(), war["Site3"]) == state
