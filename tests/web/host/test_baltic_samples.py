"""A player's own copies of Baltic Approaches' data cards come in whole, as JSON and as sheets, by every way in."""

import csv
import io
import json
import re
from pathlib import Path

import pytest

from referee.importers.check import check
from referee.rules.baltic.counters.ships import Ship
from tests.importers.fixtures import workbook
from tests.support.baltic import GAME, resolve, two
from tests.support.pages import visit
from tests.support.served import Served

SAMPLES = Path(__file__).parents[4] / "shared" / "samples"
BOX = f"/host/box/{GAME}"
FORMS = ("json", "csv", "xlsx", "pasted")
SIZES = {"S": "small", "M": "medium", "L": "large"}
SHIP_COLUMNS = {
    **{"Nation": "nations", "Dmg": "limit", "Tgt": "target_class", "EW": "ew", "EWR": "ewr", "SAM": "sam"},
    **{"Shots": "sam_shots", "LOAL": "sam_loal", "Acq": "sam_acquisition", "Atk": "sam_attack", "Min": "sam_minimum"},
    **{"Long": "sam_long", "D": "sam_deck", "L": "sam_low", "M": "sam_medium", "H": "sam_high", "V": "sam_very_high"},
    **{"SSM": "ssm", "Ammo": "ssm_stock", "Notes": "notes"},
}


def lines_of(name):
    """A sample's lines, each as its cells by heading."""
    if not (SAMPLES / name).exists():
        pytest.skip(f"needs ../shared/samples/{name}")
    file = json.loads((SAMPLES / name).read_bytes())
    lines = file.get("radars") or [{"Type": key, **line} for key, line in file.items() if key[0] != "_"]
    return [
        {
            key: cell
            for head, part in line.items()
            for key, cell in (part if type(part) is dict else {head: part}).items()
        }
        for line in lines
    ]


def saved_as(form, name):
    lines = lines_of(name)
    if form == "json":
        return (SAMPLES / name).read_bytes()
    rows = [list(lines[0]), *(list(line.values()) for line in lines)]
    if form == "xlsx":
        # A spreadsheet makes a number of "+1".
        return workbook([[int(c) if re.fullmatch(r"[+-]?\d+", str(c)) else c for c in row] for row in rows])
    out = io.StringIO()
    csv.writer(out, delimiter="\t" if form == "pasted" else ",").writerows(rows)
    return out.getvalue() if form == "pasted" else out.getvalue().encode()


def as_stored(line):
    """Every value of a ship's line under its column. One with no place here fails the test."""
    line = {heading: cell for heading, cell in line.items() if cell is not None}
    model, type = re.fullmatch(r"(.+) \((\w+)\)", line.pop("Type")).groups()
    guns = " + ".join(line.pop(heading) for heading in ("AAA1", "AAA2") if heading in line)
    own = {"type": type.lower(), "size": SIZES[line.pop("Size")], "aaa": guns, "helo": bool(line.pop("Helo", None))}
    return model, {SHIP_COLUMNS[heading]: cell for heading, cell in line.items()} | {k: v for k, v in own.items() if v}


def imported(page, file):
    preview = page.send({"in:text" if isinstance(file, str) else "in:file": file})
    assert "How to read these" not in preview.text and "skipped" not in preview.text
    assert "Columns: 25 of 25 read" in preview.text
    return preview.send(press="in:confirm")


@pytest.fixture
def game(tmp_path):
    return Served(tmp_path, GAME, practice=False)


@pytest.mark.parametrize("form", FORMS)
def test_every_value_of_the_ships_is_kept_and_shown_by_the_catalogue(game, form):
    classes = dict(map(as_stored, lines_of("baltic-ships-wp.json")))
    page = imported(visit(game.host(), f"{BOX}/catalogue/import"), saved_as(form, "baltic-ships-wp.json"))
    assert len(classes) == 28
    assert dict(game.store.box(GAME)) == {
        ("catalogue", model, column): value for model, line in classes.items() for column, value in line.items()
    }
    shown = {row[0]: sorted(cell.casefold() for cell in row[1:] if cell) for row in page.table[1:]}
    assert shown == {
        model: sorted("yes" if value is True else str(value).casefold() for value in line.values())
        for model, line in classes.items()
    }
    before, first = dict(game.store.box(GAME)), next(iter(classes))
    entry = visit(game.host(), f"{BOX}/catalogue/entry?was={first}")
    assert f"{first} is saved" in entry.send(form="/entry").text
    for format in ("csv", "xlsx"):
        assert dict(game.store.box(GAME)) == before
        export = game.host().get(f"{BOX}/catalogue/export/{format}").data
        visit(game.host(), f"{BOX}/catalogue/import").send({"in:file": export}).send(press="in:confirm")
        assert dict(game.store.box(GAME)) == before


@pytest.mark.parametrize("form", FORMS)
def test_a_seat_and_check_read_the_same_ships_and_each_ships_page_shows_its_line(game, form):
    lines, file = lines_of("baltic-ships-wp.json"), saved_as(form, "baltic-ships-wp.json")
    seat = game.app.test_client()
    seat.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {game.tokens['wp']}"
    imported(visit(seat, "/play/import"), file)
    ships = {ship.model: ship for ship in game.view("wp").all(Ship)}
    checked = {unit["model"]: unit for unit in check(file.encode() if form == "pasted" else file, None)[0]["units"]}
    assert not game.view("nato").all(Ship)
    for line in lines:
        model, values = as_stored(line)
        assert {column: getattr(ships[model], column) for column in values} == values
        assert {column: checked[model][column] for column in values} == values
        rows = dict(ships[model].card(game.view("wp")).rows)
        data = dict(each.split("\xa0") for each in rows.get("SAM data", "").split(" · ") if each)
        headings = ("Shots", "LOAL", "Acq", "Atk", "Min", "Long", "D", "L", "M", "H", "V")
        assert data == {heading: str(line[heading]) for heading in headings if line[heading] is not None}
        for label, heading in (("Nation", "Nation"), ("Target Class", "Tgt"), ("EW", "EW"), ("Notes", "Notes")):
            assert rows.get(label) == line[heading]
        assert (rows["Size"], rows["Damage"]) == (values["size"], f"0/{line['Dmg']} DP")
        assert ("Helo" in rows) == bool(line["Helo"])
        named = [f"{heading} {line[heading]}" for heading in ("EWR", "SAM", "SSM") if line[heading]]
        guns = [gun_title(line[heading]) for heading in ("AAA1", "AAA2") if line[heading]]
        assert sorted(system.title for system in ships[model].systems) == sorted([*named, *guns])
        assert {*named, *guns} <= rows.keys()
        assert not line["SSM"] or rows[f"SSM {line['SSM']}"] == f"{line['Ammo']} of {line['Ammo']} left"


def gun_title(printed):
    titles = {"Radar AAA (M)": "Medium Radar AAA", "Radar AAA (H)": "Heavy Radar AAA", "Med AAA": "Medium AAA"}
    return titles.get(printed) or printed.replace("(", "{").replace(")", "}")


def entered(game, chart, name, form):
    """The chart's cells by row once the sample is saved, which its page and `referee check` must show too."""
    file = saved_as(form, name)
    brought = visit(game.host(), f"{BOX}/charts/{chart}").send(
        {"paste" if form == "pasted" else "file": file, "do": "bring"}
    )
    assert brought.status == 200
    assert "cells saved" in brought.send({"do": "save"}).text
    page, checked = (
        visit(game.host(), f"{BOX}/charts/{chart}"),
        check(file.encode() if form == "pasted" else file, None)[0],
    )
    assert checked["chart"] == chart
    assert all(re.search("gap: (relay beyond|nothing is entered)", warning) for warning in checked["warnings"])
    rows = {}
    for (id, row, column), value in game.store.box(GAME).items():
        assert (id, page.names[f"{row}, {column}"][1]) == (chart, str(value))
        assert checked["cells"][checked["rows"].index(row)][checked["columns"].index(column)] == value
        rows.setdefault(row, {})[column] = value
    return rows


@pytest.mark.parametrize("form", FORMS)
def test_every_value_of_the_ssms_is_kept(game, form):
    lines, rows = lines_of("baltic-ssms-wp.json"), entered(game, "ssm", "baltic-ssms-wp.json", form)
    assert len(lines) == len(rows) == 5
    for line in lines:
        name, other = re.fullmatch(r"(.+) \((.+)\)", line["Type"]).groups()
        # The file's note on data relays does not say which missiles it is for, so that is left to be asked.
        assert ("Relay" in rows[name].pop("footnote", "")) == (form == "json")
        assert rows[name] == {
            **{"also called": other, "max": line["Rng"], "min": line["Min"], "speed": line["Spd"], "ew": line["EW"]},
            **{"damage": int(line["DmgMod"]), "sight": int(line["Sight"]), "size": SIZES[line["Size"]]},
            "altitude": line["Alt"].lower().replace("med", "medium"),
            "profile": line["AttackProfile"].lower().replace("med", "medium").replace(" ", "-"),
        }


@pytest.mark.parametrize("form", FORMS)
def test_every_value_of_the_radars_is_kept_and_each_modifier_begins_where_it_says(game, form):
    lines, rows = lines_of("baltic-radars.json"), entered(game, "surface-radar", "baltic-radars.json", form)
    assert len(lines) == 29
    assert rows == {
        line["aircraft"]: {"radar": line["radar"], "column": line["col"], "range": line["detect"], "arcs": line["arcs"]}
        for line in lines
    }
    for line in lines:
        most, first, modifier = map(int, re.findall(r"-?\d+", line["detect"]))
        box = {**game.store.box(GAME), ("naval-detection", "needed", line["col"]): 10}
        search = {"box": box, "method": "radar", "aircraft": line["aircraft"]}
        tries = ((first - 1, 10), (first, 9 - modifier), (most, 10 - modifier))
        assert [resolve("naval-detection", two(roll), range=n, **search)["success"] for n, roll in tries] == [1, 0, 1]
        assert not resolve("naval-detection", range=most + 1, **search)["possible"]
