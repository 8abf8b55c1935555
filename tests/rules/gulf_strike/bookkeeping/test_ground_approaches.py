"""What a tapped enemy can be attacked with by land [Ground-Ground Combat]."""

from referee.engine.map import map_layers
from tests.support.gulf import RIFLES, TANKS, only
from tests.support.gulf_maps import drawn, hidden, mapped
from tests.support.play import named

FLANK = "a|Flank|ground|role=infantry nation=USSR strength=4 ma=4 hex=2016"
GUNS = "a|Guns|ground|role=artillery nation=USSR ma=4 hex=2016"


def offered(play):
    view = play.view("a")
    return {each.title: each for each in map_layers.approaches(view, named(view, "Rifles"))}


def test_all_who_can_attack_come_first_and_then_each_stack_with_its_column():
    play = mapped(drawn(), TANKS, FLANK, GUNS, RIFLES, box=only({})).at("initiative-1")
    ways = offered(play)
    assert list(ways) == ["Flank, Guns and Tanks", "Flank and Guns", "Tanks", "Other attackers…"]
    # 16 against 4, and two columns for armor. Artillery adds 2 to the die.
    assert ways["Flank, Guns and Tanks"].note.startswith("Column 6-1, +2 to the die.")
    assert ways["Flank and Guns"].note.startswith("Column 0, +2 to the die.")
    assert ways["Tanks"].is_complete
    play.submit("a", ways["Tanks"].action, **ways["Tanks"].values)
    assert offered(play)["Flank and Guns"].note.startswith("Column 6-1, +2")

    resolve = offered(play.at("assault-1"))["Resolve"]
    assert resolve.note.startswith("Column 5-1.")
    play.submit("a", resolve.action, **resolve.values)
    assert not offered(play)


def test_nothing_is_offered_that_cannot_be_done():
    dug_in = f"{TANKS} formation=hasty-defense"
    assert not offered(mapped(drawn(), dug_in, GUNS, RIFLES).at("initiative-1"))
    assert not offered(mapped(drawn(), TANKS, RIFLES).at("reaction-1"))
    assert list(offered(mapped(drawn("blocked: 2014/2015"), TANKS, FLANK, RIFLES).at("initiative-1"))) == ["Flank"]


def test_the_form_opens_where_the_map_lacks_the_terrain():
    way = offered(mapped("gulf-strike", TANKS, RIFLES).at("initiative-1"))["Tanks"]
    assert (way.is_complete, way.note) == (False, "")


def test_the_column_does_not_show_the_defender_s_supply():
    twins = [hidden(drawn(), TANKS, RIFLES, box=only({})).at("initiative-1") for _ in range(2)]
    twins[0].stock("Iran", 0)
    assert offered(twins[0]) == offered(twins[1])
    assert offered(twins[0])["Tanks"].note.startswith("Column 5-1, if it is in supply.")
