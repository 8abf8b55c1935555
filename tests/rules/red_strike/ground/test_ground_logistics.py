"""Modes, movement, supply, HQs and reinforcements [8, 11.1, 12, 15.1.3, 15.2, 21.2, 29]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.battlefield import hexmarks
from referee.rules.red_strike.battlefield.hits import take_hits
from referee.rules.red_strike.battlefield.railways import room_by_rail
from referee.rules.red_strike.battlefield.schedule import Reinforcement, read_code
from referee.rules.red_strike.bookkeeping.packing import packing_up
from referee.rules.red_strike.theatre.supply import off_the_chain
from tests.support.ground import acting, front, supply
from tests.support.play import Play

V_CORPS = """
nato,V Corps HQ,ground,hq,1020,1,,corps,V Corps
nato,3AD HQ,ground,hq,1120,1,,division,3AD,V Corps
nato,1/4,ground,armor,1022,6,4,brigade,V Corps
nato,ACR,ground,armor,1022,6,4,regiment,V Corps
nato,1/3,ground,armor,1021,6,4,brigade,3AD
nato,2/3,ground,armor,1021,6,4,brigade,3AD
nato,3/3,ground,armor,1021,6,4,brigade,3AD
"""


def hit(play, name, hits):
    play.run(lambda t: take_hits(t, play[name], hits))


def later(name, arrives, hex="0505", side="nato", replaces=""):
    return f"{side},{name},ground,armor,{hex},20,14,division,,,,,,{arrives},{replaces}"


def is_on(play, name):
    return play[name].kind == "unit"


@pytest.mark.parametrize(
    ("units", "legal"),
    [(["1/4", "ACR", "1/3"], True), (["1/4", "ACR", "1/3", "2/3"], True), (["1/4", "ACR", "1/3", "2/3", "3/3"], False)],
)
def test_the_reserve_capacity_example(units, legal):
    play = front(units=V_CORPS, phase="assignment")
    play.do("nato", "assign-reserves", anyway=True, units=units)
    assert ("anyway" not in play.last("nato")) == legal


def test_a_division_hq_holds_one_unit_of_its_own():
    play = front(units=V_CORPS, phase="assignment")
    play.set("V Corps HQ", lost=True)
    play.do("nato", "assign-reserves", units=["2/3"])
    for units in (["1/3", "2/3"], ["1/4"]):
        with pytest.raises(Refusal, match="Reserve capacity"):
            play.do("nato", "assign-reserves", units=units)


def test_twenty_reserve_markers_are_the_limit():
    play = front(units="\n".join(f"nato,U{n},ground,armor,,1" for n in range(21)), phase="assignment")
    play.do("nato", "assign-reserves", units=[f"U{n}" for n in range(20)])
    with pytest.raises(Refusal, match="At most 20"):
        play.do("nato", "assign-reserves", units=[f"U{n}" for n in range(21)])


def test_modes_show_when_the_phase_ends_and_carry_over_while_an_hq_is_in_range():
    play = front(phase="assignment")
    play.do("nato", "assign-reserves", units=["Blue"])
    assert play["Blue"].mode == "frontline"
    assert "NATO has in Reserve: Blue" in play.go_to("supply").last("wp")
    assert play.go_to("supply", 2)["Blue"].mode == "reserve"
    play.set("Blue", hex="2020")
    assert play.go_to("supply", 3)["Blue"].mode == "frontline"


def test_when_each_mode_moves():
    play, moved = front(phase="initiative-1"), []
    for phase in ("initiative-1", "reaction-1", "initiative-2", "reaction-2", "reaction-3", "initiative-3"):
        play.go_to(phase)
        for side, name, hex in (("wp", "Red", "1111"), ("nato", "Blue", "0910")):
            for mode in ("frontline", "reserve"):
                play.set(name, mode=mode, moved_in=0)
                play.do(side, "move-ground", anyway=True, units=[name], hex=hex)
                moved += [f"{phase} {side} {mode}"] * ("anyway" not in play.last(side))
    assert moved == [
        *("initiative-1 wp frontline", "reaction-1 nato reserve", "initiative-2 wp reserve", "reaction-2 nato reserve"),
        *("reaction-3 nato frontline", "reaction-3 nato reserve", "initiative-3 wp reserve"),
    ]


def test_rail_capacity_is_used_reset_and_lost():
    play = front(phase="initiative-1")
    play.do("wp", "move-ground", by="rail", units=["Red"], hex="1111", capacity=3)
    with pytest.raises(Refusal, match="has 0 left"):
        play.do("wp", "move-ground", by="rail", units=["3 Army HQ"], hex="1310")
    with pytest.raises(Refusal, match="by rail"):
        play.go_to("combat-1").do("wp", "ground-attack", target="Blue", attackers=["Red"])
    assert room_by_rail(play.go_to("assignment").view(), "wp") == 3
    play.do("nato", "take-objective", what="city", hex="2020")
    play.do("wp", "retake-objective")
    play.do("nato", "take-objective", what="city", hex="2020")
    assert room_by_rail(play.view(), "wp") == 2


def test_a_formation_is_cut_off_at_once_and_its_clock_runs():
    play = front(units=V_CORPS, phase="supply")
    play.do("nato", "set-supply", formations=["3AD"])
    assert [play[name].supply for name in ("3AD HQ", "1/3", "1/4")] == ["warned", "warned", "in"]
    assert play.go_to("supply", 2)["1/3"].supply == "out"
    play.do("nato", "set-supply", formations=["V Corps"])
    assert [play[name].supply for name in ("1/3", "1/4")] == ["out", "warned"]
    play.do("nato", "set-supply", formations=["V Corps"], state="in")
    assert play.go_to("supply", 3)["1/3"].supply == "in"


@pytest.mark.parametrize(
    ("red", "front_hq", "cut"),
    [("1010", "2210", []), ("0910", "2210", ["Red"]), ("1010", "2310", ["Red", "3 Army HQ"])],
)
def test_the_wp_supply_chain(red, front_hq, cut):
    play = front(f"wp,Front HQ,ground,hq,{front_hq},1,,front,West", phase="assignment", advanced=True)
    play.set("Red", hex=red)
    assert [unit.name for unit in off_the_chain(play.view())] == cut
    assert ("cannot trace" in play.go_to("supply").last("wp")) == bool(cut)


def test_income_stands_until_it_is_changed():
    play = front(phase="supply")
    play.do("nato", "set-income", ports=30)
    play.do("nato", "set-income", ports=20)
    assert supply(play, "nato") == 520
    assert supply(play.go_to("supply", 2), "nato") == 540


@pytest.mark.parametrize(("cards", "levels"), [(False, [515, 530, 555, 577]), (True, [504, 508, 528, 548])])
def test_the_wp_table_pays_by_turn_and_a_typed_figure_stands_until_its_next_one(cards, levels):
    cells = {("1", "line 1"): 10, ("1", "line 4"): 5, ("4", "line 1"): 17, ("1", "line 1 with cards"): 4}
    play = front(phase="supply", cards=cards, box={("wp-supply", *place): n for place, n in cells.items()})
    found = [supply(play, "wp"), supply(play.go_to("supply", 2), "wp")]
    play.go_to("supply", 3).do("wp", "set-income", line1=20)
    assert [*found, supply(play, "wp"), supply(play.go_to("supply", 4), "wp")] == levels


def test_the_nato_table_pays_for_each_source_that_works():
    sources = {"Westport 0815": 30, "Bayhead 1911": 20, "South edge": 5}
    play = front(phase="supply", box={("nato-supply", row, "SP"): n for row, n in sources.items()})
    assert supply(play, "nato") == 555
    play.do("nato", "set-income", closed=["South edge"])
    play.do("wp", "take-objective", what="port", hex="1911")
    assert (supply(play, "nato"), supply(play.go_to("supply", 2), "nato")) == (550, 580)
    play.run(lambda t: hexmarks.interdict(t, "wp", "0815", 1))
    play.do("nato", "retake-objective")
    play.go_to("supply", 3).do("nato", "set-income", closed=[])
    assert supply(play, "nato") == 605


def test_a_broken_line_pays_nothing_delays_its_troops_and_is_repaired():
    play = front(later("Far", "GT3-L2", side="wp"), phase="supply", advanced=True)
    play.do("wp", "set-income", line1=10, line2=20)
    play.go_to("initiative-1").do("wp", "move-ground", by="rail", units=["Red"], hex="1111", capacity=9)
    for hits, is_asked in ((4, False), (1, True)):
        acting(play, "nato", lambda t, hits=hits: hexmarks.interdict(t, "nato", "E20", hits))
        assert bool(play.question("nato")) == is_asked
    play.answer("nato", line="2")
    assert play["Far"].due == 4
    assert supply(play.go_to("end", 2), "wp") == 500 + 30 + 10
    play.do("wp", "repair-line")
    with pytest.raises(Refusal, match="this turn's repair"):
        play.do("wp", "repair-line")
    assert supply(play.go_to("supply"), "wp") == 540 - 2 + 30
    assert room_by_rail(play.view(), "wp") == 9 - 5


def test_hq_repair_and_clearing_interdiction():
    play = front(phase="end")
    hit(play, "V Corps HQ", 3)
    play.run(lambda t: [hexmarks.interdict(t, "wp", hex, 1) for hex in ("0710", "0810")])
    play.do("nato", "repair-hq", hits=2)
    play.do("nato", "clear-interdiction")
    assert (play["V Corps HQ"].hits, supply(play, "nato")) == (1, 500 - 20 - 2)
    assert [mark.hex for mark in play.view().all(hexmarks.HexMark)] == ["0810"]


def test_an_hq_destroyed_on_turn_2_is_back_on_turn_6():
    play = front().go_to("combat-1", 2)
    hit(play, "V Corps HQ", 4)
    with pytest.raises(Refusal, match="until GT 6"):
        play.go_to("assignment", 5).do("nato", "rebuild-hq", way="wait")
    play.go_to("assignment", 6).do("nato", "rebuild-hq", hex="0505")
    assert (play["V Corps HQ"].lost, play["V Corps HQ"].hits, supply(play, "nato")) == (False, 0, 500)


def test_an_hq_is_bought_back_or_swapped_for_a_like_one():
    play = front("nato,VII HQ,ground,hq,0505,1,,corps,VII,,,US\nnato,I HQ,ground,hq,0505,1,,corps,I,,,UK", phase="end")
    hit(play, "V Corps HQ", 4)
    play.do("nato", "rebuild-hq", way="pay")
    assert supply(play, "nato") == 460
    hit(play, "V Corps HQ", 4)
    play.go_to("assignment").do("nato", "rebuild-hq", way="swap")
    assert [play[name].lost for name in ("V Corps HQ", "VII HQ", "I HQ")] == [False, True, False]
    assert not play.fields("nato", "rebuild-hq")


@pytest.mark.parametrize(
    ("code", "read"),
    [
        ("GT6-C3", (6, "convoy", 3)),
        ("P1-GT5", (5, "pomcus", 1)),
        ("gt 12", (12, "", 0)),
        ("4", (4, "", 0)),
        ("GT3-LOC2", (3, "line", 2)),
        ("GT2-T", (2, "territorial", 0)),
        ("Special", (0, "", 0)),
    ],
)
def test_schedule_codes(code, read):
    assert read_code(code) == read


def test_a_bad_code_is_named():
    with pytest.raises(Refusal, match="soon"):
        front(later("Late", "soon"))


def test_reinforcements_are_listed_placed_or_delayed():
    play = front("\n".join((later("A", "GT2"), later("B", "GT2"), later("C", "special"))), phase="assignment")
    assert not play.knows("wp", "A")
    assert "due: A (0505) and B (0505)" in play.go_to("assignment", 2).last("nato")
    play.do("nato", "bring-on", units=["A"])
    assert play.knows("wp", "A")
    assert not is_on(play, "B")
    play.do("nato", "reschedule", units=["C"], turn=3)
    play.go_to("assignment", 3).do("nato", "bring-on")
    assert not play.view().all(Reinforcement)


def test_troops_by_sea_land_by_schedule():
    play = front(later("24th", "GT2-C3"))
    assert not is_on(play, "24th")
    assert is_on(play.go_to("assignment"), "24th")


def test_troops_whose_port_is_destroyed_land_at_another():
    play = front(f"{later('24th', 'GT2-C3')}\nnato,Port,installation,port,0505")
    hit(play, "Port", 8)
    assert not is_on(play.go_to("assignment"), "24th")
    play.do("nato", "bring-on", hex="0606")
    assert play["24th"].hex == "0606"


def test_territorials_roll_retry_and_are_lost_to_an_enemy_hex():
    play = front("\n".join((later("A", "GT2-T"), later("B", "GT2-T"), later("C", "GT2-T", "1110"))), phase="end")
    play.do("umpire", "next-phase", dice=[8, 9, 1])
    assert (is_on(play, "A"), play["B"].due, play.knows("nato", "C")) == (True, 3, False)


def test_pomcus_hits_pass_on_without_a_flip_and_four_forfeit_the_units():
    sites = "nato,POMCUS 1,installation,pomcus,0404\nnato,POMCUS 2,installation,pomcus,0303"
    play = front("\n".join((sites, later("A", "P1-GT2", ""), later("B", "P2-GT2", ""))))
    hit(play, "POMCUS 1", 3)
    hit(play, "POMCUS 2", 4)
    play.go_to("assignment").do("nato", "bring-on")
    assert (play["A"].hex, play["A"].hits, play["A"].flipped, play.knows("nato", "B")) == ("0404", 3, False, False)


def test_an_upgrade_keeps_hits_and_waits_outside_a_zone_of_control():
    play = front(later("Red A", "GT1", "", "wp", "Red"), phase="assignment")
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
    play.do("nato", "bring-on", base="Spare")
    assert (play["Jet"].base, play["Jet"].sorties) == (play["Spare"].id, 2)


def test_a_destroyed_port_costs_rail_capacity_once():
    play = front("wp,Port,installation,port,2020", phase="initiative-1")
    play.do("wp", "move-ground", by="rail", units=["Red"], hex="1111", capacity=9)
    hit(play, "Port", 7)
    assert room_by_rail(play.view(), "wp") == 6
    hit(play, "Port", 1)
    assert room_by_rail(play.view(), "wp") == 5


@pytest.mark.parametrize(
    ("hex", "reminder"), [("1410", "7 RE: overstacked"), ("2611", "Ijsselmeer"), ("0303", "Field is overrun")]
)
def test_reminders_on_entering_a_hex(hex, reminder):
    more = "wp,Two,ground,armor,1410,9,6,division\nnato,Field,base,,0303"
    play = front(more, phase="initiative-1", practice=False)
    play.do("wp", "move-ground", units=["Red"], hex=hex)
    assert reminder in play.last("wp")


def test_the_bridge_and_refugee_options_remind():
    for on in (False, True):
        play = front(bridges=on, refugees=on)
        play.run(lambda t: hexmarks.interdict(t, "nato", "1212", 1))
        log = play.go_to("end").log("table")
        assert ("bridge on a side of 1212" in log, "Refugees" in log) == (on, on)


def test_the_packing_up_sheet_has_own_counters_the_tracks_and_shared_markers():
    play = front(later("Late", "GT4"))
    play.set("Blue", flipped=True, hits=1, supply="out")
    play.run(lambda t: hexmarks.interdict(t, "wp", "0808", 1))
    rows = [row for panel in packing_up.build(play.view("nato")) for row in panel.rows]
    assert ("1010", "Blue", "1 hit, reduced, out of supply") in rows
    assert {("Phase", "First Combat Phase"), ("NATO SP", "500"), ("Late", "GT 4 · 0505")} <= set(rows)
    assert "0808" in str(rows)
    assert "Red" not in str(rows)
