import pytest

from referee.engine.errors import Refusal
from referee.importers.scenarios import read_scenario
from referee.rules.gulf_strike.counters.nations import Nation
from tests.support.play import Play


def test_an_adjective_is_its_nation_and_no_new_one():
    play = Play("gulf-strike-1", "side,name,type,nation\nb,Guard,ground,Kuwaiti")
    play.do("b", "add-unit", type="ground", name="Tank", nation="kuwaiti")
    assert [play[name].nation for name in ("Guard", "Tank")] == ["Kuwait", "Kuwait"]
    assert len(play.view().all(Nation)) == len(Play("gulf-strike-1").view().all(Nation))


@pytest.mark.parametrize(("nation", "cause"), [("", "is needed"), ("Kuwiat", "not one of"), ("Iran", "not one of")])
def test_a_side_of_several_nations_picks_one_that_is_not_the_enemys(nation, cause):
    with pytest.raises(Refusal, match=cause):
        Play("gulf-strike-1").do("b", "add-unit", type="ground", name="Tank", nation=nation)


def test_a_side_of_one_nation_has_it_preselected():
    assert Play("gulf-strike-4").fields("b", "add-unit")["nation"].default == "Iraq"


def test_red_strike_has_its_own_list():
    play = Play("red-strike", "side,name,type,nation\nwp,Tank,ground,G.D.R.")
    assert (play["Tank"].nation, play.fields("wp", "add-unit")["nation"].type) == ("East Germany", "choice")


@pytest.mark.parametrize(("title", "side"), [("red-strike", "wp"), ("gulf-strike", "a")])
def test_a_nation_that_was_typed_before_there_was_a_list_is_kept(title, side):
    text = f'game = "{title}"\nunits = "side,name,type,nation\\n{side},Tank,ground,Atlantis"'
    play = Play(read_scenario("", text.encode()))
    play.do(side, "edit-unit", unit="Tank", name="Armor")
    assert play["Armor"].nation == "Atlantis"
