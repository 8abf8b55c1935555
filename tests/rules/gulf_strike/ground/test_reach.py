"""Who has yet to move, and taking a move back [Ground Unit Modes]."""

from referee.engine.map import map_layers
from tests.support.gulf import RIFLES
from tests.support.gulf_maps import ARMOR, FOOT, drawn, mapped

OURS = (f"a|Tanks|ground|{ARMOR} hex=2010", f"a|Foot|ground|{FOOT} hex=2110")


def unmoved(play):
    view = play.view("a")
    return {view.lookup(id).name for id in map_layers.unmoved(view)}


def test_only_units_that_may_yet_move_stand_out():
    play = mapped(drawn(), *OURS, RIFLES)
    assert not unmoved(play)
    assert unmoved(play.at("initiative-1")) == {"Tanks", "Foot"}
    play.do("a", "move-ground", units=["Tanks"], path="2011")
    assert unmoved(play) == {"Foot"}
    assert not unmoved(play.at("initiative-2"))


def test_at_one_board_a_move_is_taken_back_without_asking():
    play = mapped(drawn(), *OURS, RIFLES).at("initiative-1")
    play.do("a", "move-ground", units=["Tanks"], path="2012")
    play.do("a", "undo")
    assert (play["Tanks"].hex, unmoved(play)) == ("2010", {"Tanks", "Foot"})


def test_a_move_that_could_have_met_an_ambush_is_taken_back_only_with_consent():
    rangers = ("b|Rangers|ground|role=special-forces nation=US hex=2040", "b|Camp|base|nation=US hex=2040")
    play = mapped(drawn(), *OURS, *rangers)
    play.do("b", "detach", unit="Rangers")
    play.at("initiative-1").do("a", "move-ground", units=["Tanks"], path="2012")
    play.do("a", "undo")
    assert play["Tanks"].hex == "2012"
    assert play.question("b")
