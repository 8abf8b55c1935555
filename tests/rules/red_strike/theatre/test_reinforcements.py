"""Reinforcements [6.3, 12]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.battlefield.command import troops_in
from referee.rules.red_strike.battlefield.schedule import Reinforcement
from tests.support.fleets import position
from tests.support.ground import BIG, front, hit, is_allowed, reinforcement_row
from tests.support.play import Play


def is_on(play, name):
    return play[name].kind == "unit"


def test_reinforcements_are_listed_placed_or_delayed():
    play = front(
        "\n".join((reinforcement_row("A", "GT2"), reinforcement_row("B", "GT2"), reinforcement_row("C", "special"))),
        phase="assignment",
    )
    assert not play.knows("wp", "A")
    assert "due: A (0505) and B (0505)" in play.go_to("assignment", 2).last("nato")
    play.do("nato", "bring-on", units=["A"])
    assert play.knows("wp", "A")
    assert not is_on(play, "B")
    play.do("nato", "reschedule", units=["C"], turn=3)
    play.go_to("assignment", 3).do("nato", "bring-on")
    assert not play.view().all(Reinforcement)


def test_troops_by_sea_land_by_schedule():
    play = front(reinforcement_row("24th", "GT2-C3"))
    assert not is_on(play, "24th")
    assert is_on(play.go_to("assignment"), "24th")


def test_troops_whose_port_is_destroyed_land_at_another():
    play = front(f"{reinforcement_row('24th', 'GT2-C3')}\nnato,Port,installation,port,0505")
    hit(play, "Port", 8)
    assert not is_on(play.go_to("assignment"), "24th")
    play.do("nato", "bring-on", hex="0606")
    assert play["24th"].hex == "0606"


def test_territorials_roll_retry_and_are_lost_to_an_enemy_hex():
    play = front(
        "\n".join(
            (reinforcement_row("A", "GT2-T"), reinforcement_row("B", "GT2-T"), reinforcement_row("C", "GT2-T", "1110"))
        ),
        phase="end",
    )
    play.do("umpire", "next-phase", dice=[8, 9, 1])
    assert (is_on(play, "A"), play["B"].due, play.knows("nato", "C")) == (True, 3, False)


def test_pomcus_hits_pass_on_without_a_flip_and_four_forfeit_the_units():
    sites = "nato,POMCUS 1,installation,pomcus,0404\nnato,POMCUS 2,installation,pomcus,0303"
    play = front("\n".join((sites, reinforcement_row("A", "P1-GT2", ""), reinforcement_row("B", "P2-GT2", ""))))
    hit(play, "POMCUS 1", 3)
    hit(play, "POMCUS 2", 4)
    play.go_to("assignment").do("nato", "bring-on")
    assert (play["A"].hex, play["A"].hits, play["A"].flipped, play.knows("nato", "B")) == ("0404", 3, False, False)


def test_an_upgrade_keeps_hits_and_waits_outside_a_zone_of_control():
    play = front(reinforcement_row("Red A", "GT1", "", "wp", "Red"), phase="assignment")
    play.set("Blue", size="division")
    play.set("Red", hits=2, flipped=True)
    with pytest.raises(Refusal, match="zone of control"):
        play.do("wp", "bring-on")
    play.set("Red", hex="1310")
    play.do("wp", "bring-on")
    assert (play["Red A"].combat_strength, play["Red A"].hex) == (12, "1310")


def test_an_aircraft_arrives_with_a_sortie_used_and_may_take_another_base():
    units = "side,name,type,base,arrives\nnato,Home,base,,\nnato,Spare,base,,\nnato,Jet,air,Home,GT2"
    play = Play("red-strike", units).go_to("assignment", 2)
    play.set("Home", lost=True)
    with pytest.raises(Refusal, match="Home"):
        play.do("nato", "bring-on")
    play.set("Home", lost=True)
    play.do("nato", "bring-on", base="Spare")
    assert (play["Jet"].base, play["Jet"].sorties) == (play["Spare"].id, 2)


def test_an_upgrade_cannot_be_put_off():
    """[12]"""
    play = front(reinforcement_row("Big A", "GT2", replaces="Big") + "\n" + BIG).go_to("supply", 2)
    assert play.knows("nato", "Big A")


def test_troops_by_a_line_of_communication_enter_when_their_side_moves():
    """[12.5]"""
    play = front(reinforcement_row("Late", "GT1-L2", "2020", "wp"), phase="assignment", advanced=True)
    assert not is_allowed(play, "wp", "bring-on", units=["Late"])
    assert is_allowed(play.go_to("initiative-1"), "wp", "bring-on", units=["Late"])


def test_troops_do_not_disembark_in_a_mined_port():
    """[8.4, 12.2]"""
    play = front(reinforcement_row("Late", "GT2-C1") + "\nnato,Harbor,installation,port,0505")
    play.set("Harbor", mined=True)
    play.go_to("assignment", 2)
    assert not is_allowed(play, "nato", "bring-on", units=["Late"])
    assert is_allowed(play, "nato", "bring-on", units=["Late"], hex="0606")


def test_pomcus_troops_arrive_only_on_their_site():
    """[12.1]"""
    play = front(f"nato,POMCUS 1,installation,pomcus,0404\n{reinforcement_row('A', 'P1-GT1')}", phase="assignment")
    assert not is_allowed(play, "nato", "bring-on", units=["A"], hex="0606")
    assert is_allowed(play, "nato", "bring-on", units=["A"], hex="0404")


def test_an_aircraft_takes_another_base_only_for_want_of_its_own_and_of_its_nation():
    """[6.3]"""
    units = """side,name,type,base,arrives,nation
    nato,Home,base,,,UK
    nato,Spare,base,,,UK
    nato,Foreign,base,,,France
    nato,Jet,air,Home,GT1,UK"""
    play = Play("red-strike", units).go_to("assignment")
    assert not is_allowed(play, "nato", "bring-on", base="Spare")
    play.set("Home", lost=True)
    assert not is_allowed(play, "nato", "bring-on", base="Foreign")
    assert is_allowed(play, "nato", "bring-on", base="Spare")


@pytest.mark.parametrize(("kind", "may_land"), [("air", False), ("air vtol=yes", True), ("helicopter", True)])
def test_only_vtol_aircraft_come_on_at_a_small_carrier(kind, may_land):
    """[17.1.1.2]"""
    carriers = "nato Large surface 1010 role=carrier", "nato Small surface 1010 role=carrier vtol=yes"
    play = position(*carriers, f"nato Flight {kind} base=Large arrives=GT1", phase="assignment")
    play.do("nato", "remove-unit", unit="Large")
    assert is_allowed(play, "nato", "bring-on", units=["Flight"], base="Small") == may_land


def test_a_second_upgrade_waits_with_the_first_for_a_unit_in_a_zone_of_control():
    """The unit is still on the map, so neither counter is lost [12.3]."""
    rows = reinforcement_row("B", "GT1", replaces="Blue"), reinforcement_row("A", "GT1", replaces="B")
    play = front("\n".join(rows), phase="assignment")
    assert not is_allowed(play, "nato", "bring-on", units=["A"])
    play.set("Red", hex="1310")
    play.do("nato", "bring-on", units=["A", "B"])
    assert (is_on(play, "A"), play["A"].hex, len(play.view().all(Reinforcement))) == (True, "1010", 0)


@pytest.mark.parametrize(("roll", "comes"), [(8, True), (9, False)])
def test_a_territorial_that_is_called_up_early_still_rolls(roll, comes):
    """[12.3]"""
    play = front(reinforcement_row("Guard", "GT3-T"), phase="assignment")
    play.do("nato", "reschedule", units=["Guard"], turn=1)
    play.do("nato", "bring-on", dice=[roll])
    assert is_on(play, "Guard") == comes
    assert not play.fields("nato", "bring-on")


def test_troops_that_have_lost_their_port_land_only_at_another_port():
    """[12.2]"""
    units = "nato Harbor installation 1010 role=port", "nato Late ground 1010 strength=4 arrives=GT2-C1"
    play = position(*units, chart="area: 0101-2020; clear: 0101-2020; port: 1010 1212")
    hit(play, "Harbor", 8)
    play.go_to("assignment", 2)
    assert not is_allowed(play, "nato", "bring-on", units=["Late"], hex="0606")
    assert is_allowed(play, "nato", "bring-on", units=["Late"], hex="1212")


@pytest.mark.parametrize(
    "other", ["base capacity=1 hits=1", "surface 0101 role=carrier", "base role=airport", "base role=holding-box"]
)
def test_an_aircraft_that_has_lost_its_base_goes_to_an_open_air_base(other):
    """[6.3]"""
    play = position("nato Home base", f"nato Other {other}", "nato Jet air base=Home arrives=GT1", phase="assignment")
    play.set("Home", lost=True)
    assert not is_allowed(play, "nato", "bring-on", base="Other")


@pytest.mark.parametrize(("arrives", "waits"), [("GT2", True), ("GT2-C1", True), ("GT2-T", False)])
def test_nobody_comes_on_where_a_hidden_enemy_stands(arrives, waits):
    """[12.2, 12.3, 12.4]"""
    play = front(reinforcement_row("Late", arrives, "1410"), phase="end", hidden_hqs=True)
    assert play["3 Army HQ"].is_hidden(play.view())
    play.do("umpire", "next-phase", dice=[] if waits else [1])
    if arrives == "GT2":
        play.do("nato", "bring-on")
    assert [unit.name for unit in troops_in(play.view(), "1410")] == ["3 Army HQ"]
    assert (play.knows("nato", "3 Army HQ"), play.knows("nato", "Late")) == (True, waits)


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize("site", ["base", "adn"])
@pytest.mark.parametrize(("arrives", "waits"), [("GT2", True), ("GT2-C1", True), ("GT2-T", False)])
def test_nobody_comes_on_in_the_hex_of_an_enemy_base_or_adn_site(arrives, waits, site, mode):
    """[12.2, 12.3, 12.4]"""
    play = front(f"wp,Site,{site},,0505\n{reinforcement_row('Late', arrives)}", phase="end", mode=mode)
    play.do("umpire", "next-phase", dice=[] if waits else [1])
    assert (troops_in(play.view(), "0505"), play.knows("nato", "Late")) == ([], waits)
    if waits:
        assert not is_allowed(play, "nato", "bring-on", units=["Late"])
        assert is_allowed(play, "nato", "bring-on", units=["Late"], hex="0606")


def test_an_entry_hex_does_not_tell_that_an_enemy_site_is_secretly_destroyed():
    """[12.4, 30.24]"""
    play = front(f"wp,Site,adn,,0505\n{reinforcement_row('Late', 'GT1')}", phase="assignment", hidden_damage=True)
    hit(play, "Site", 4)
    assert not is_allowed(play, "nato", "bring-on", units=["Late"])


def test_an_aircraft_that_has_just_arrived_cannot_be_ferried():
    """Its arrival has used a sortie [6.3, 16.4.3.2]."""
    jet = "nato Jet air base=Home arrives=GT1 mode=offensive b=4"
    play = position("nato Home base", "nato Spare base", jet, phase="assignment")
    play.do("nato", "bring-on")
    assert not is_allowed(play.go_to("initiative-1"), "nato", "ferry", unit="Jet", to="Spare")


def test_an_aircraft_that_comes_by_sea_has_used_a_sortie_too():
    """[6.3]"""
    play = position("nato Home base", "nato Cobra helicopter base=Home arrives=GT2-C1")
    assert play.go_to("assignment", 2)["Cobra"].sorties == 2
    assert play.go_to("assignment", 3)["Cobra"].sorties == 3


def test_an_aircraft_that_is_scheduled_by_hex_is_due_at_the_base_there():
    """[4.1, 6.3]"""
    play = position("nato Home base 1010", "nato Spare base 1212", "nato Jet air 1010 arrives=GT1", phase="assignment")
    assert not is_allowed(play, "nato", "bring-on", base="Spare")
    play.set("Home", lost=True)
    assert not is_allowed(play, "nato", "bring-on")
    assert is_allowed(play, "nato", "bring-on", base="Spare")


def test_no_troops_come_on_in_a_strategic_hex():
    """[25]"""
    play = front(reinforcement_row("A", "GT1"), phase="assignment")
    assert not is_allowed(play, "nato", "bring-on", hex="I17")
    assert not is_allowed(play, "nato", "add-unit", type="ground", name="B", hex="I17")


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize(("arrives", "dice"), [("GT2-C3", []), ("GT2-T", [1])])
def test_troops_that_come_by_themselves_are_not_put_in_a_strategic_hex(arrives, dice, mode):
    """[25, 27.1]"""
    play = position(f"nato A ground I17 strength=8 arrives={arrives}", phase="end", mode=mode)
    play.do("umpire", "next-phase", dice=dice)
    assert (is_on(play, "A"), play["A"].hex) == (True, "")


@pytest.mark.parametrize("is_base_lost", [True, False])
@pytest.mark.parametrize("advanced", [True, False])
def test_a_convoys_troops_land_whatever_becomes_of_its_aircraft(advanced, is_base_lost):
    """The base is lost, or is a unit that comes with it [6.3, 12.2]."""
    cobra = f"nato Cobra helicopter base={'Home' if is_base_lost else 'Blue'} arrives=GT2-C1"
    convoy = ["nato Cedar surface 1010 role=convoy convoy=1"] if advanced else []
    troops = "nato Blue ground 1010 arrives=GT2-C1"
    play = position("nato Home base", "nato Spare base", cobra, troops, *convoy, advanced=advanced, phase="assignment")
    if advanced:
        play.do("nato", "assign-naval-modes", units=["Cedar"])
    play.set("Home", lost=True)
    assert is_on(play.go_to("assignment", 2), "Blue")
    if is_base_lost:
        play.do("nato", "bring-on", units=["Cobra"], base="Spare")
    assert is_on(play, "Cobra")


def test_a_flipped_unit_does_not_keep_the_back_of_its_old_counter():
    """[12.3]"""
    old, new = "wp Old ground 1010 strength=8 reduced=5", "wp New ground strength=12 arrives=GT2 replaces=Old"
    play = position(old, new)
    play.set("Old", flipped=True)
    assert play.go_to("supply", 2)["New"].combat_strength == 11


@pytest.mark.parametrize(("aboard", "enters"), [(1, True), (2, False)])
def test_a_convoy_with_troops_cannot_be_held_back(aboard, enters):
    """[12, 12.2]"""
    convoy, troops = "nato Cedar surface role=convoy convoy=1 arrives=GT2", f"nato Blue ground arrives=GT2-C{aboard}"
    play = position(convoy, troops, advanced=True).go_to("supply", 2)
    assert is_on(play, "Cedar") == enters


def test_a_finnish_base_is_a_soviet_one():
    """[6.3, 23.2]"""
    bases = "wp Home base nation=USSR", "wp Oulu base nation=Finland"
    play = position(*bases, "wp Jet air nation=USSR base=Home arrives=GT2", advanced=True)
    play.set("Home", lost=True)
    play.go_to("assignment", 2).do("wp", "bring-on", base="Oulu")
    assert play["Jet"].sorties == 1


@pytest.mark.parametrize("turn", [2, 3])
def test_an_upgrade_waits_for_a_unit_that_has_yet_to_arrive(turn):
    """[12.3]"""
    rows = reinforcement_row("B", "GT2", replaces="C"), reinforcement_row("C", f"GT{turn}")
    play = front("\n".join(rows), phase="assignment").go_to("assignment", turn)
    play.do("nato", "bring-on")
    assert is_on(play.go_to("supply", turn), "B")


@pytest.mark.parametrize("base", ["North", "South"])
def test_an_aircraft_that_is_scheduled_by_hex_chooses_among_the_bases_there(base):
    """[4.1]"""
    play = position("nato North base D15", "nato South base D15", "nato Jet air D15 arrives=GT1", phase="assignment")
    play.do("nato", "bring-on", base=base)
    assert play["Jet"].base == play[base].id
