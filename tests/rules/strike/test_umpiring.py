import pytest

from referee.engine.errors import Refusal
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


def test_a_false_contact_looks_like_a_real_one_and_only_its_victim_hears_of_it(play):
    real = Play("red-strike", UNITS, mode="blind")
    real.do("umpire", "umpire-reveal", units=["Boat"])
    seqs = [play.view(viewer).seq for viewer in ("wp", "table")]
    play.do("umpire", "plant-contact", fools="nato", type="submarine", name="Boat", hex="0909", ss=5, ecm=4)
    assert named(play.view("nato"), "Boat") == named(real.view("nato"), "Boat")
    assert play.last("nato") == real.last("nato")
    assert [play.view(viewer).seq for viewer in ("wp", "table")] == seqs

    with pytest.raises(Refusal):
        play.do("nato", "naval-attack", target="Boat", anyway=True)
    play.do("umpire", "lift-contact")
    assert not play.knows("nato", "Boat")
