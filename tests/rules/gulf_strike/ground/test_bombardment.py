"""Aircraft and ships against ground targets: a formula, not the track [Air-Ground Combat; Naval-Ground Combat]."""

import pytest

from tests.support.gulf import PIG, RIFLES, TANKS, US_BASE, Gulf, rolled


@pytest.mark.parametrize(
    ("rating", "terrain", "formation", "die", "hits"),
    [
        (6, "rough", "movement-to-contact", 7, 0),
        (6, "rough", "movement-to-contact", 3, 1),
        (6, "rough", "movement-to-contact", 2, 2),
        (6, "mountain", "hasty-defense", 5, 0),
        (6, "city", "deliberate-assault", 6, 1),
        (6, "desert", "travel", 0, 1),
        (6, "clear", "reconstitution", 6, 2),
        (6, "impassable", "movement-to-contact", 4, 1),
        (6, "town", "deliberate-defense", 7, 0),
        (2, "mountain", "movement-to-contact", 1, 0),
        (0, "clear", "movement-to-contact", 1, 1),
        (10, "clear", "travel", 0, 2),
    ],
)
def test_bombardment(rating, terrain, formation, die, hits):
    assert rolled("bombardment", die, rating=rating, terrain=terrain, formation=formation) == {"hits": hits}


def test_bombardment_never_gives_an_assault_unit_its_last_hit_but_kills_a_truck():
    for role, is_lost in (("infantry", False), ("truck", True)):
        play = Gulf(US_BASE, PIG, f"b|Target|ground|role={role} hits=2 hex=2020").at("initiative-1")
        play.fly("a", "Pig", to="2020")
        play.do("a", "strike", dice=[10, 1])
        assert play["Target"].lost == is_lost


def test_assault_units_shield_a_fellow_defender_even_where_the_app_lacks_their_hex():
    """[Hits]"""
    units = (unit.rpartition(" hex=")[0] for unit in (TANKS, RIFLES))
    play = Gulf(*units, "b|Staff|ground|role=hq nation=Iran", US_BASE, PIG).at("initiative-1")
    play.do("a", "declare-combat", target="Rifles", units=["Tanks"], stacked=["Staff"])
    play.at("initiative-support-1").fly("a", "Pig")
    play.do("a", "strike", target="Staff", dice=[10, 1])
    assert (play["Staff"].hits, play["Rifles"].hits) == (0, 2)
