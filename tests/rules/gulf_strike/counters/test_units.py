"""A unit and a marker: their state, and what each seat is shown of it [Summary of Playing Pieces]."""

from tests.support.gulf import Gulf


def test_only_the_named_navies_have_deep_magazines():
    ships = {"US cgn": 2, "USSR cgn": 10, "US bb": 10, "USSR cvh": 5, "France cv": 2}
    play = Gulf(*("a|{0} {1}|surface|nation={0} role={1}".format(*name.split()) for name in ships))
    assert {name: play[name].fires for name in ships} == ships
