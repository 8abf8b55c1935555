"""Nothing loses track of a unit that is given another name."""

import pytest

from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import LastKnown
from tests.support.ground import front, reinforcement_row
from tests.support.gulf import EAGLE, US_BASE, Gulf
from tests.support.play import Play


@pytest.mark.parametrize("undone", [False, True])
def test_an_upgrade_finds_its_unit(undone):
    play = front(reinforcement_row("New", "GT1", replaces="Blue"), phase="assignment")
    play.set("Red", hex="1310")
    play.do("nato", "edit-unit", unit="Blue", name="Navy")
    if undone:
        play.do("nato", "undo")
    play.do("nato", "bring-on")
    assert (play["New"].kind, play["New"].hex) == ("unit", "1010")


def test_a_second_upgrade_may_name_the_first_counter():
    rows = reinforcement_row("B", "GT1", replaces="Blue"), reinforcement_row("A", "GT2", replaces="Blue")
    play = front("\n".join(rows), phase="assignment")
    play.set("Red", hex="1310")
    play.go_to("supply", 2)
    assert (play["A"].kind, play["A"].hex) == ("unit", "1010")


def test_an_aircraft_finds_its_base_though_another_takes_the_old_name():
    rows = "nato,Home,base,,\nnato,Spare,base,,\nnato,Jet,air,Home,GT2"
    play = Play("red-strike", f"side,name,type,base,arrives\n{rows}")
    play.do("nato", "edit-unit", unit="Home", name="Hahn")
    play.do("nato", "edit-unit", unit="Spare", name="Home")
    play.go_to("assignment", 2).do("nato", "bring-on")
    assert play["Jet"].base == play["Hahn"].id


def test_a_pomcus_site_keeps_its_number():
    play = front(f"nato,POMCUS 1,installation,pomcus,0404\n{reinforcement_row('A', 'P1-GT1')}", phase="assignment")
    play.do("nato", "edit-unit", unit="POMCUS 1", name="Mannheim")
    play.do("nato", "bring-on")
    assert play["A"].hex == "0404"


def test_gulf_strikes_aircraft_find_their_base_and_a_port_keeps_its_missiles():
    play = Gulf(US_BASE, f"{EAGLE} arrives=2", "a|Diego Garcia|port|nation=US").at("assignment", 2)
    play.do("a", "edit-unit", unit="Home", name="Dhahran")
    play.do("a", "edit-unit", unit="Diego Garcia", name="The atoll")
    play.do("a", "reinforce")
    assert (play["Eagle"].base, play["The atoll"].stock[1]) == (play["Dhahran"].id, 10)


def test_a_lost_track_tells_nothing_of_a_new_name_and_ends_when_the_unit_is_found():
    units = "side,name,type,hex,strength\nnato,Cavalry,ground,1010,4\nwp,Tanks,ground,1015,4"
    play = Play("red-strike", units, mode="blind", hidden_ground=True)
    play.run(lambda t: markers.conceal(t, [t.change(play["Tanks"], detected=True)]))
    play.do("wp", "edit-unit", unit="Tanks", name="Guards")
    assert [trace.name for trace in play.view("nato").all(LastKnown)] == ["Tanks"]
    play.run(lambda t: markers.reveal(t, [play["Guards"]], ""))
    assert not play.view("nato").all(LastKnown)
