"""The data cards are read as printed, and the rules use what they say."""

import json

import pytest

from referee.engine.catalogue import CATALOGUE
from referee.engine.errors import Refusal
from referee.engine.game import Scenario
from referee.engine.migrations import upgraded_cells, upgraded_position
from referee.importers.charts.cards import in_own_headings
from referee.importers.charts.entering import Target, place
from referee.importers.check import check
from referee.importers.forces.mapping import ImportTarget
from referee.importers.forces.order_of_battle import read_whole
from referee.importers.scenarios import read_scenario, scenario_text
from referee.importers.spreadsheets.exports import csv_text
from referee.importers.spreadsheets.sheets import read_sheets, read_text
from referee.rules import game_named
from referee.rules.baltic.cards import search_radars
from referee.rules.baltic.counters import ew
from referee.rules.baltic.counters.airborne import Missiles
from referee.rules.baltic.counters.ships import Ship
from tests.support import baltic_cards as cards
from tests.support.baltic import GAME, resolve, two
from tests.support.play import Play

TITLE = game_named(GAME)
FORCES = """side,name,type,class,hex,force,aircraft
wp,Granite,,Tundra,3414,1
wp,Basalt,,Taiga (DDG),3414,1
nato,Alder,,Heath,3410,2
nato,Kestrel,air,X-1C,,,2
"""


def classes(text):
    units = read_whole(ImportTarget.catalogue(TITLE), read_sheets(text.encode())).units
    return {unit["model"]: {k: v for k, v in unit.items() if v is not False and v not in (None, "")} for unit in units}


def entered(chart, text):
    declared = TITLE.charts[chart]
    placing = place(Target.of(declared), in_own_headings(TITLE, declared, read_text(text)))
    assert (placing.wrong_headings, placing.wrong_cells) == ([], [])
    return {(chart, *cell): value for cell, value in placing.values.items()}


def box():
    ships = {(CATALOGUE, name, k): v for name, line in classes(cards.SHIPS).items() for k, v in line.items()}
    charts = entered("ssm", cards.SSMS) | entered("surface-radar", cards.RADARS) | entered("ew-attack", cards.EW)
    return ships | charts


def game(**options):
    play = Play(GAME, box=box(), **options)
    units = read_whole(ImportTarget.forces(TITLE, box=box()), read_sheets(FORCES.encode())).units
    play.run(lambda t: TITLE.add_units(t, units))
    play.go_to("detection")
    for side, force in (("wp", "TF 1"), ("nato", "TF 2")):
        play.do(side, "reveal", force=force, level="radar identified")
    return play


def test_a_line_of_the_naval_data_chart_is_read_whole():
    assert classes(cards.SHIPS)["Tundra"] == {
        **{"model": "Tundra", "type": "cg", "nations": "USSR", "limit": 19, "size": "large", "target_class": "A"},
        **{"ew": "B", "ewr": "Big Ear 2 [21/11/7]", "sam": "SA-X-9c", "sam_shots": 5, "sam_loal": "L"},
        **{"sam_acquisition": 11, "sam_attack": 9, "sam_minimum": 2, "sam_long": "8-9", "sam_deck": "NA"},
        **{"sam_low": "+2", "sam_medium": "0", "sam_high": "-2", "sam_very_high": "NA"},
        **{"aaa": "Radar AAA (M) + Close Defense {5}", "ssm": "P-120", "ssm_stock": 3, "helo": True, "notes": "B, E"},
    }
    assert classes(cards.SHIPS)["Steppe"]["capabilities"] == "Minelaying"


@pytest.mark.parametrize(
    ("was", "now"),
    [
        *(("Class,", f"{heading},") for heading in ("Ship", "Type", "Name", "")),
        ("AAA1,AAA2,SSM,Ammo,Helo", "AAA.AAA1,AAA.AAA2,capabilities.SSM,capabilities.Ammo,capabilities.Helo"),
        ("AAA1,AAA2", "AAA,AAA"),
        ("8-9", "2026-08-09"),
        ("8-9", "9-Aug"),
        ("+2,0,-2", "2,+0,−2"),
        ("Heavy AAA,,", "Heavy AAA,-,"),
    ],
)
def test_other_copies_of_the_chart_read_the_same(was, now):
    assert was in cards.SHIPS
    assert classes(cards.SHIPS.replace(was, now)) == classes(cards.SHIPS)


def test_a_scenario_file_keeps_its_ships_lines():
    units = read_whole(ImportTarget.forces(TITLE), read_sheets(cards.SHIPS.encode())).units
    assert [unit["side"] for unit in units] == ["wp", "wp", "wp", "nato"]
    assert read_scenario("", scenario_text(Scenario("", GAME, "Ours", units=units)).encode()).units == units


def test_capabilities_in_one_cell_are_given_to_their_columns():
    line = classes('Class,Dmg,Capabilities\nOak (FF),9,"Exocet (4), Helo, Minelaying"')["Oak"]
    assert (line["ssm"], line["ssm_stock"], line["helo"], line["capabilities"]) == ("Exocet", 4, True, "Minelaying")


@pytest.mark.parametrize(
    ("was", "now", "named"),
    [("8-9", "9-8", "column Long.*backwards"), ("19,L", "19,XL", "column Size"), ("Med AAA", "Flak", "column AAA1")],
)
def test_a_slip_is_refused_by_its_column(was, now, named):
    with pytest.raises(Refusal, match=named):
        classes(cards.SHIPS.replace(was, now))


@pytest.mark.parametrize(
    ("aaa", "guns"),
    [
        ("H + RM + CD4", ["heavy", "radar-medium", "close-defense"]),
        ("Light AAA / Med AAA, Hvy AAA", ["light", "medium", "heavy"]),
        ("H Radar AAA (M) Close Defence (2)", ["heavy", "radar-medium", "close-defense"]),
        ("heavy radar aaa l", ["radar-heavy", "light"]),
    ],
)
def test_guns_in_any_of_their_spellings(aaa, guns):
    line = classes(f'Class,AAA\nOak (FF),"{aaa}"')["Oak"]
    assert [system.gun for system in Ship(aaa=line["aaa"]).systems] == guns


def test_json_is_read_by_name_or_as_a_list_and_its_faults_are_named():
    line = {"Dmg": 9, "EW": None, "AAA": {"AAA1": "Light AAA", "AAA2": "Med AAA"}, "capabilities": {"Helo": "Helo"}}
    read = {"Oak": {"model": "Oak", "type": "ff", "limit": 9, "aaa": "Light AAA + Med AAA", "helo": True}}
    named, listed = {"Oak (FF)": line}, [{"Class": "Oak (FF)", **line}]
    for file in ({"_about": "Ours", **named}, {"ships": named}, listed, {"_about": "Ours", "ships": listed}):
        assert classes(json.dumps(file)) == classes(f"```json\n{json.dumps(file)}\n```\n") == read
    for text, reason in (
        ('{"Oak (FF)": {"Dmg": 9,}}', "Line 1, character 2[34]"),
        ('{"Oak (FF)": {"Dmg": 9, "Dmg": 8}}', "“Dmg” twice"),
        ('[{"Class": "Oak (FF)"}, 7]', "Entry 2"),
        ('{"about": "nothing"}', "no records"),
        ("[" * 100_000, "nested too deeply"),
    ):
        with pytest.raises(Refusal, match=reason):
            classes(text)


@pytest.mark.parametrize(("text", "chart"), [(cards.SSMS, "ssm"), (cards.RADARS, "surface-radar")])
def test_a_card_is_taken_for_its_own_chart_and_never_for_ships(text, chart):
    assert check(text.encode(), None)[0]["chart"] == chart
    with pytest.raises(Refusal, match=TITLE.charts[chart].title):
        classes(text)


def test_the_asm_table_is_told_from_the_ssm_table_by_its_missiles():
    text = cards.SSMS.replace("P-120 (Siren)", "AS-4 Kitchen").replace("Exocet", "Harpoon")
    assert check(text.encode(), None)[0]["chart"] == "asm"


def test_check_shows_every_value_of_a_class_whatever_its_nation():
    data, text = check(cards.SHIPS.replace(",UK,", ",All,").encode(), None)
    assert [unit["nations"] for unit in data["units"]] == ["USSR", "POL", "USSR, GDR", "All"]
    assert "Radar AAA (H) + Close Defense (3)\tExocet\t2" in text


@pytest.mark.parametrize(("text", "chart"), [(cards.SSMS, "ssm"), (cards.RADARS, "surface-radar")])
def test_a_cards_columns_may_come_in_any_order(text, chart):
    assert entered(chart, csv_text(row[::-1] for row in read_text(text))) == entered(chart, text)


def test_a_line_given_twice_must_agree():
    again = cards.RADARS.splitlines()[2]
    assert entered("surface-radar", cards.RADARS + again) == entered("surface-radar", cards.RADARS)
    with pytest.raises(Refusal, match=r"Rows 3 and 6 differ.*X-1A"):
        entered("surface-radar", cards.RADARS + again.replace("[9]", "[8]"))


@pytest.mark.parametrize(
    ("mark", "note", "beyond"),
    [("*", "* Data relay at ≥ 6 hexes", 5), ("*", "* Relay beyond 6", 6), ("", "Data relay at 6+ hexes", None)],
)
def test_a_footnote_gives_the_relay_only_of_the_missile_that_it_marks(mark, note, beyond):
    cells = entered("ssm", cards.SSMS.replace("(Siren)", f"(Siren){mark}") + note)
    assert (cells.get(("ssm", "P-120", "relay beyond")), cells.get(("ssm", "Exocet", "relay beyond"))) == (beyond, None)
    assert beyond or cells["ssm", "P-120", "footnote"] == note


def test_a_relay_column_is_read_as_printed():
    cells = entered("ssm", "Type,Rng,Min,Relay\nExocet,9,1,-\nP-120,17,3,8+\n3M44,40,3,always")
    assert [cells["ssm", each, "relay beyond"] for each in ("Exocet", "P-120", "3M44")] == [200, 7, 0]


@pytest.mark.parametrize(
    ("aircraft", "range", "needed"),
    [
        *(("X-1C", 12, 10), ("X-1C", 13, 13), ("X-1C", 25, 13), ("X-1C", 26, None)),
        *(("x-1a", 9, 11), ("x-1a", 10, None)),
        *(("Yak-9M", 10, 12), ("Yak-9M", 11, 13), ("Yak-9", 19, 13), ("Yak-9", 20, 16)),
        *(("Be-7K", 6, 11), ("Be-7K", 7, 10)),
    ],
)
def test_a_radars_modifier_begins_at_its_printed_range(aircraft, range, needed):
    columns = {("naval-detection", "needed", column): roll for column, roll in zip("BCD", (10, 11, 12), strict=True)}
    search = {"box": box() | columns, "method": "radar", "aircraft": aircraft, "range": range}
    if needed is None:
        assert not resolve("naval-detection", **search)["possible"]
    else:
        assert [resolve("naval-detection", two(n), **search)["success"] for n in (needed - 1, needed)] == [False, True]


def test_a_radar_in_the_released_columns_reads_as_it_did():
    cells = entered("surface-radar", "aircraft,range,column,modifier beyond,modifier,relay range\nOwl,20,B,12,-3,0")
    search = {"box": cells | {("naval-detection", "needed", "B"): 10}, "method": "radar", "aircraft": "Owl"}
    assert [resolve("naval-detection", two(10), range=n, **search)["success"] for n in (12, 13)] == [True, False]


def test_the_search_form_shows_its_owner_the_radars_arcs():
    assert search_radars.as_printed(game().view("nato"), "X-1C") == "Keen Eye: LD [25], 13+: -3. Search arcs: F/FB."


@pytest.mark.parametrize(("missile", "ship", "drm"), [("A", "C", -5), ("c", "a", 3), ("B", "", 2), ("B", "-", 2)])
@pytest.mark.parametrize(
    "table", [cards.EW.replace("None,A,B,C", each) for each in ("None,A,B,C", "No EW,EW A,EW B,EW C", "-,A,B,C")]
)
def test_ew_letters_find_the_headings_of_the_owners_table(table, missile, ship, drm):
    found = []
    Play(GAME, box=entered("ew-attack", table)).run(lambda t: found.append(ew.attack_modifier(t, missile, ship)))
    assert found == [drm]


@pytest.mark.parametrize(
    "head",
    [
        "Ship EW,A,B,C",
        "Ship EW \\ Missile EW,A,B,C",
        "Naval Unit \\ ASM/SSM,A,B,C",
        "Naval EW Attack Table [35.84],,,\n,ASM/SSM EW,,\n,A,B,C",
    ],
)
def test_the_ew_table_is_turned_when_its_titles_put_the_ships_down_the_side(head):
    text = f"{head}\nNone,1,2,4\nA,0,1,3\nB,-2,0,2\nC,-5,-2,0"
    assert entered("ew-attack", text) == entered("ew-attack", cards.EW)
    assert check(text.encode(), None)[0]["chart"] == "ew-attack"


def test_a_ships_systems_come_from_the_printed_words():
    play = game()
    radar, sam, gun, close, ssm = play["Granite"].systems
    assert (radar.title, sam.reach, sam.stock, ssm.stock) == ("EWR Big Ear 2 [21/11/7]", 9, 5, 3)
    assert (gun.gun, close.depletion, play["Basalt"].systems[1].stock) == ("radar-medium", 5, 7)
    reach = {"method": "ewr", "ewr": play["Granite"].ewr, "altitude": "deck"}
    assert not resolve("ship-detects-flight", range=8, **reach)["possible"]
    assert resolve("ship-detects-flight", two(20), range=7, **reach)["possible"]


def test_the_enemy_reads_a_class_line_only_once_it_has_seen_the_ship():
    play = game()
    assert not any(ship.nations or ship.notes or str(ship.sam_data) for ship in play.view("nato").all(Ship, "wp"))
    play.do("wp", "reveal", force="TF 1", level="visually identified")
    assert sorted(ship.sam_attack for ship in play.view("nato").all(Ship, "wp")) == [4, 9]


@pytest.mark.parametrize(
    ("mount", "altitude", "range", "reason"),
    [
        ("1-sam1", "low", 10, "range is 9"),
        ("1-sam1", "low", 1, "minimum range is 2"),
        ("1-sam1", "deck", 5, "at Deck"),
        ("2-sam1", "low", 3, "LOAL"),
    ],
)
def test_a_sam_keeps_to_its_data(mount, altitude, range, reason):
    play = game(ssms="neither").go_to("movement")
    play.do("nato", "update-flight", flight="Kestrel", altitude=altitude)
    with pytest.raises(Refusal, match=reason):
        play.do("wp", "naval-sam", force="TF 1", target="NATO flight 1", mount=mount, range=range, loal=True)


def test_a_sam_acquires_within_its_range_and_its_firer_alone_is_told_its_modifiers():
    play = game(ssms="neither").go_to("movement")
    play.do("nato", "update-flight", flight="Kestrel", altitude="high")
    at = {"force": "TF 1", "target": "NATO flight 1", "mount": "1-sam1"}
    with pytest.raises(Refusal, match="acquisition range is 11"):
        play.go_to("acquisition").do("wp", "sam-acquire", **at, range=12, state="full", quick=True)
    play.do("wp", "sam-acquire", **at, range=11, state="full", quick=True)
    play.go_to("movement").do("wp", "naval-sam", **at, range=8)
    assert "at High is -2. 8 hexes is long range" in play.last("wp") and "long range" not in play.log("nato")


def test_the_defenders_card_leaves_out_a_sam_that_its_data_rule_out():
    """One has a minimum range of two hexes; the other has no acquisition, and makes no LOAL attacks."""
    play = game(ssms="neither").go_to("movement")
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1", altitude="low")
    assert [key for key, _ in play.question("wp").fields[0].choices] == ["1-aaa1", "barrage", "hold"]


def test_an_ssm_flies_by_its_printed_line():
    play = game(ssms="wp").go_to("first-ssms")
    launch = {"ship": "Granite", "force": "nato:TF 2"}
    for range in (2, 18):
        with pytest.raises(Refusal, match="3 to 17"):
            play.do("wp", "ssm-launch", **launch, range=range)
    play.do("wp", "ssm-launch", **launch, range=7)
    (flight,) = play.view().all(Missiles)
    assert (flight.speed, flight.altitude, flight.damage, flight.ew, flight.small) == (7, "medium", 3, "A", False)
    play.go_to("movement").do("wp", "missile-run")
    assert (play[flight.name].profile, play[flight.name].altitude) == ("dive", "low")


def test_each_die_of_a_hit_says_who_rolls_at_what_and_what_it_needs():
    play = game(ssms="wp").go_to("first-ssms")
    play.do("nato", "reveal", force="TF 2", level="visually identified")
    play.do("wp", "ssm-launch", ship="Granite", force="nato:TF 2", range=7)
    play.go_to("movement").do("wp", "set-dice", use="real")
    play.do("wp", "missile-run")
    play.answer("nato", fire="impact")
    # The practice tables give a result from 8, and damage on column 2 from 7. EW A against A is 0; the P-120 is +3.
    for total, needs in ((11, 8), (7, 4)):
        dice = play.question("wp").fields
        assert all(f"P-120 1 at TF 2 ship 1, needs {needs} or more" in die.label for die in dice[:1])
        play.answer("wp", **{die.name: face for die, face in zip(dice, two(total), strict=True)})


def test_a_released_ew_number_becomes_its_label():
    old = {(CATALOGUE, "Oak", "ew"): 0, ("ssm", "Exocet", "ew"): 3, ("ssm", "Exocet", "max"): 9}
    old["surface-radar", "Owl", "range"] = 20
    assert list(upgraded_cells(TITLE, 1, old).values()) == ["0", "3", 9, "20"]
    things = [
        {"kind": "ship", "ew": 2},
        {"kind": "missiles", "ew": 1},
        {"kind": "ship", "ew": None},
        {"kind": "cell", "name": "asm", "column": "ew", "value": 3},
    ]
    assert [each.get("ew", each.get("value")) for each in upgraded_position(TITLE, 1, things)] == ["2", "1", "", "3"]
