import pytest

from tests.support.play import Play, named

UNITS = """side,name,type,hex,ss,ecm,capacity
nato,Frigate,surface,0404,6,,3
wp,Boat,submarine,0909,5,4,2"""


@pytest.fixture
def play():
    return Play("red-strike", UNITS, mode="blind")


def test_the_umpire_reveals_and_hides_without_telling_the_owner(play):
    seq = play.view("wp").seq
    play.do("umpire", "umpire-reveal", units=["Boat"])
    assert play.last("nato") == "Detected at 0909: Boat."
    play.do("umpire", "umpire-hide", units=["Boat"])
    assert named(play.view("nato"), "Boat").kind == "last-known"
    assert play.view("wp").seq == seq
