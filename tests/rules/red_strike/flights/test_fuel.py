import pytest

from referee.engine.errors import Refusal
from tests.support.air import AirWar


def test_the_round_trip_must_fit_the_allowance_unless_refueled():
    war = AirWar("wp Fencer air ma=19 ifr=yes", refueling=True)
    with pytest.raises(Refusal, match="at least 20 MP, and Fencer has 19"):
        war.launch("Fencer", target="1020")
    war.launch("Fencer", target="1020", refuel=True)
    assert war.points("wp") == 494


def test_55_mp_are_six_strategic_hexes():
    war = AirWar("wp Kola base hex=C20\nwp Badger air base=Kola b=5 ma=55 capacity=3")
    with pytest.raises(Refusal, match="80 MP, and Badger has 60"):
        war.launch("Badger", target="C16")
    war.launch("Badger", target="C17")


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize(
    ("base", "ma", "target", "is_in_range"),
    [("D14", 55, "1805", True), ("D14", 64, "1807", False), ("1805", 55, "D14", False), ("1807", 64, "D14", True)],
)
def test_a_flight_across_both_maps_keeps_the_allowance_that_it_set_out_with(mode, base, ma, target, is_in_range):
    """[11.2, 22.1] D16 joins 1800, so the round trips take 60 and 64 MP."""
    forces = f"""
        wp Kola base hex={base}
        wp Badger air base=Kola b=5 ma={ma} capacity=3
        nato Rig installation role=oil-rig hex={target}
    """
    war = AirWar(forces=forces, mode=mode)
    war.launch("Badger")
    if not is_in_range:
        with pytest.raises(Refusal, match=r"at least|cannot get back"):
            war.do("wp", "strike", target="Rig")
        return
    war.do("wp", "strike", target="Rig")
    war.settle()
    war.do("wp", "land")
    war.settle()
    assert not war["Badger"].marker
    assert not war["Badger"].lost
