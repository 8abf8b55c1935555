from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.engine.play.odds import procedure_odds, resolve, typed_dice
from referee.rules import game_named
from tests.support.play import quick_roll

GAME = game_named("red-strike")


@pytest.mark.parametrize(
    ("rating", "ecm", "drm", "dice", "box"),
    [
        (3, 6, -2, [3, 4], 0),  # 15.7.1
        (3, 6, -2, [3, 3], None),
        (6, 7, 0, [4, 4], None),  # 26.1
        (4, 7, 0, [8], None),
        (5, 0, 0, [5], 0),
        (5, 0, 0, [6], None),
        (5, 4, 0, [5, 4], 0),
        (9, 0, 0, [0], None),
        (10, 9, 0, [0, 0], 0),
    ],
)
def test_the_track(rating, ecm, drm, dice, box):
    assert quick_roll("track", dice, rating=rating, ecm=ecm, drm=drm) == {"box": box, "hits": int(box is not None)}


def test_the_b52s_box_on_the_green_row_ignores_ecm():
    assert quick_roll("track", [1], rating=9, ecm=5, target="ground") == {"box": 8, "hits": 2}


def test_as_9_in_the_hex_hits_nine_times_in_ten():
    odds = procedure_odds(GAME, GAME.procedures["track"], {"rating": 9, "target": "naval"}, {})
    assert sum(chance for result, chance in odds.outcomes if result["hits"]) == Fraction(9, 10)


@given(st.integers(0, 12), st.integers(1, 9), st.integers(1, 10), st.integers(1, 10))
def test_ecm_never_helps_the_attacker(rating, ecm, attack, evasion):
    def box(ecm):
        done = resolve(
            GAME, GAME.procedures["track"], {"rating": rating, "ecm": ecm}, {}, typed_dice([attack, evasion])
        )
        return -1 if done.result["box"] is None else done.result["box"]

    assert box(ecm) <= box(ecm - 1) <= max(-1, rating - attack)


@pytest.mark.parametrize(
    ("defender", "box"),
    [("netherlands", 3), ("us", 2), ("france", 2), ("west-germany", 2), ("belgium", 1), ("wp", 1), ("other", 0)],
)
def test_close_air_defense_but_not_against_bombers(defender, box):
    assert quick_roll("ground-air", [3], aa=3, defender=defender)["box"] == box
    assert quick_roll("ground-air", [3], aa=3, defender=defender, bomber=True)["box"] == 0


@pytest.mark.parametrize(
    ("side", "state", "aa"), [("nato", "full", 5), ("nato", "limited", 4), ("wp", "full", 4), ("wp", "limited", 3)]
)
def test_adn_ratings(side, state, aa):
    assert quick_roll("adn", [aa], side=side, state=state)["box"] == 0


def test_air_combat_modifiers():
    assert quick_roll("air-combat", [3], aa=5, half=True)["box"] == 0
    assert quick_roll("air-combat", [8], aa=5, slow=True, ace=True, e3a="attacker")["box"] == 0
    assert quick_roll("air-combat", [5, 4], aa=5, ecm=4, e3a="target")["box"] is None
    assert quick_roll("air-combat", [2, 4], aa=5, ecm=4, cover="mountain")["box"] == 0
    assert quick_roll("air-combat", [3], aa=5, stealth=True, slow=True)["box"] == 0


@pytest.mark.parametrize(("terrain", "worst"), [("rough", 7), ("woods", 6), ("city", 6), ("mountain", 5)])
def test_bombardment_terrain(terrain, worst):
    assert quick_roll("air-ground", [worst], b=7, terrain=terrain)["hits"]
    assert not quick_roll("air-ground", [worst + 1], b=7, terrain=terrain)["hits"]


def test_the_first_hit_of_cas_is_its_marker_and_interdiction_has_no_other():
    assert quick_roll("air-ground", [1], b=9, purpose="cas") == {"marker": True, "hits": 1}
    assert quick_roll("air-ground", [1], b=9, purpose="interdiction") == {"marker": True, "hits": 0}


@pytest.mark.parametrize(("side", "die", "own"), [("nato", 2, 1), ("nato", 3, 0), ("wp", 3, 2), ("wp", 4, 0)])
def test_friendly_fire(side, die, own):
    assert quick_roll("friendly-fire", [die], side=side, hits=3) == {"on_the_enemy": 3 - own, "on_its_own": own}


def test_adn_fire_in_bad_weather_and_at_a_single_sortie():
    """[30.9, 30.14]"""
    assert quick_roll("adn", [7], side="nato", weather=True)["box"] == 0
    whole = quick_roll("adn", [1], side="nato", weather=True)["hits"]
    assert (whole, quick_roll("adn", [1], side="nato", weather=True, single=True)["hits"]) == (2, 1)
