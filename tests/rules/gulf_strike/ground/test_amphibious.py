"""Landing troops over a beach [Amphibious Landing]."""

import pytest

from tests.support.gulf import RIFLES, Gulf, always


@pytest.mark.parametrize(("result", "is_ashore", "hits"), [((1, 1), True, 1), ((1, 0), False, 2)])
def test_a_landing_needs_a_hit_or_it_stays_aboard_with_its_own_doubled(result, is_ashore, hits):
    ship, marines = (
        "a|Gator|surface|role=amph nation=US ma=3 capacity=3 hex=2014",
        "a|Marines|ground|role=marine nation=US strength=4 hex=2014",
    )
    play = Gulf(ship, marines, RIFLES, box=always(*result)).at("initiative-1")
    play.do("a", "load", units=["Marines"])
    play.do("a", "move-path", path="2015")
    play.do("a", "unload", terrain="clear")
    play.at("assault-1").do("a", "ground-attack", dice=[5])
    if is_ashore:
        play.answer("b")
        assert play["Rifles"].hex != "2015"
    assert (play["Marines"].hex == "2015", bool(play["Marines"].aboard), play["Marines"].hits) == (
        is_ashore,
        not is_ashore,
        hits,
    )
