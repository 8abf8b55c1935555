"""Interceptors against a flight and its escort [Air-Air Combat; Interception]."""

import pytest

from referee.rules.strike.counters import markers
from tests.support.gulf_positions import intercepted


def test_escorts_are_fought_first_and_surplus_interceptors_reach_the_rest():
    play, marker = intercepted("Pig", escort=["Eagle"])
    play.do("b", "intercept", target=marker, units=["MiG 1", "MiG 2"])
    # Eagle detects them; both MiGs and Eagle miss; the one surplus MiG hits, past Eagle's ECM.
    play.answer("b", dice=[1, 10, 10, 10, 1, 10])
    assert (play["Eagle"].hits, play["Pig"].hits, play["Pig"].aborted) == (0, 1, True)
    assert not play["MiG 1"].marker


def test_interceptors_that_are_not_detected_are_not_fired_at():
    play, marker = intercepted("Eagle", mission="anti-air")
    play.do("b", "intercept", target=marker, units=["MiG 1"])
    play.answer("b", dice=[10, 10])
    # The Eagle's attempt to detect, and the MiG's shot.
    assert [side for side, _, _ in play.rolled()] == ["a", "b"]


def test_detected_fighters_fire_together():
    play, marker = intercepted("Eagle", mission="anti-air")
    play.do("b", "intercept", target=marker, units=["MiG 1"])
    play.answer("b", dice=[1, 1, 10, 8])
    assert (play["Eagle"].hits, play["MiG 1"].hits) == (1, 1)


def test_air_superiority_goes_on_after_an_unseen_miss_and_fights_on_its_way_home():
    """[Air Interception Combat Procedure; Air Unit Missions]"""
    play, marker = intercepted("Eagle", mission="anti-air")
    play.do("b", "intercept", target=marker, units=["MiG 1"])
    play.answer("b", dice=[10, 10])
    assert play["Eagle"].task == "anti-air"
    play.set("Eagle", task="done")
    play.do("b", "intercept", target=marker, units=["MiG 2"])
    play.answer("b", dice=[1, 10, 8])
    assert play["MiG 2"].hits == 1


def test_unseen_interceptors_fire_one_after_another():
    """[Air-Air Combat; Hits] The first Hit lowers the Eagle's ECM to 2, which a 2 does not beat."""
    play, marker = intercepted("Eagle", mission="anti-air")
    play.do("b", "intercept", target=marker, units=["MiG 1", "MiG 2"])
    play.answer("b", dice=[10, 6, 10, 6, 2])
    assert play["Eagle"].hits == 2


def test_any_unit_in_range_may_detect_the_interceptors():
    """[Detection] The Eagle fails, AWACS succeeds, and so the Eagle fires too."""
    play, marker = intercepted("Eagle", mission="anti-air")
    play.do("a", "add-unit", name="Sentry", type="ewda", nation="US", hex="2012", anyway=True)
    play.do("b", "intercept", target=marker, units=["MiG 1"])
    play.answer("b", dice=[10, 1, 10, 8])
    assert play["MiG 1"].hits == 1


@pytest.mark.parametrize(("is_detected", "hits"), [(True, 0), (False, 1)])
def test_another_flight_in_the_hex_lends_its_ecm(is_detected, hits):
    """[Air-Air Combat] An undetected one would give itself away."""
    play, _ = intercepted("Eagle")
    play.set("Eagle", task="done")
    if not is_detected:
        play.run(lambda t: markers.conceal(t, [play["Eagle"]]))
    marker = play.fly("a", "Pig", to="2016")
    play.spot("Pig")
    play.do("b", "intercept", target=marker, units=["MiG 1"])
    # Both flights fail to detect the MiG, and it fails to find the Eagle. Its 6 reaches box 0.
    play.answer("b", dice=[10, 10, 6, 2] if is_detected else [10, 10, 10, 6])
    assert play["Pig"].hits == hits
