"""Building and destroying bridges [Bridges]."""

import pytest

from referee.engine.errors import Refusal
from tests.support.gulf import TANKS, Gulf


def test_a_river_needs_engineers_or_their_bridge():
    play = Gulf(TANKS, "a|Sappers|ground|role=engineer nation=USSR hex=2014 formation=reconstitution").at(
        "initiative-1"
    )
    with pytest.raises(Refusal, match="river"):
        play.do("a", "move-ground", units=["Tanks"], path="2015", rivers=["2015"])
    play.at("end").do("a", "build-bridge", hex="2015")
    play.at("initiative-1", 2).do("a", "move-ground", units=["Tanks"], path="2015", rivers=["2015"])
    assert play["Tanks"].hex == "2015"
    play.set("Sappers", hex="2013")
    with pytest.raises(Refusal, match="at each end"):
        play.at("end").do("a", "destroy-bridge", bridge="2014/2015")
    play.set("Sappers", hex="2014")
    play.do("a", "destroy-bridge", bridge="2014/2015")
    assert play.site("2014").bridges == ()
