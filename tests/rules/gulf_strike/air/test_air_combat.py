"""Interceptors against a flight and its escort [Air-Air Combat; Interception]."""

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
