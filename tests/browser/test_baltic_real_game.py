"""A real game of Baltic Approaches: the cards go in as printed, and two phones play to a first missile attack."""

import csv
import io
import json

from playwright.sync_api import expect

from referee.rules import game_named
from tests.support import baltic_cards as cards
from tests.support.baltic import GAME
from tests.support.browser import finish

CHARTS = game_named(GAME).charts
PASTED = {
    "surface-radar": cards.RADARS,
    "ew-attack": cards.EW,
    "naval-detection": "Column,A,B,C,D,E,F,Visual\nneeded,8+,10+,12+,14+,16+,18+,9+",
    "air-to-surface": "Roll,ASM/EOGB/LGB\n≤7,Miss\n8-10,1\n11-12,2\n13-16,3\n17+,4",
    "ship-damage": "Roll,1,2,3,4\n≤6,-,-,-,S\n7-10,-,S,S,H\n11-15,S,S,H,H\n16+,H,H,T,T",
    "sub-target": "Target Class,EWR,SAM*,AAA*,SSM,Hull\nA,1-2,3,4-5,6-7,8+\nB,1,2,3-5,,6+",
    "missile-target": "Ships,1-7,8-10\n2,1,2",
    "naval-aaa": "AAA,Deck,Low\nClose Defense,12+,13+",
    "naval-aaa-damage": "Roll,Close Defense\n≤11,-\n12+,K",
    "aaa-speed": "Speed,≤3,4-7,8+\nDRM,0,-1,-3",
}


def as_json(card):
    """Each line under its name, as a player's file has them."""
    lines = {line.pop(next(iter(line))): line for line in csv.DictReader(io.StringIO(card))}
    return {"name": "card.json", "mimeType": "application/json", "buffer": json.dumps(lines).encode()}


def enter_chart(laptop, id, text="", file=None):
    laptop.page.get_by_role("link").filter(has_text=CHARTS[id].title).first.click()
    laptop.tap("Import or export")
    if file:
        laptop.page.locator("#file").set_input_files(file)
    else:
        laptop.page.get_by_label("Or pasted text").fill(text)
        laptop.tap("Bring it in")
    laptop.sees("brought in")
    laptop.snap(f"baltic-{id}")
    laptop.tap("Save")
    laptop.sees(f"{CHARTS[id].title}: ")


def fill_the_box(evening):
    laptop = evening.laptop
    laptop.page.goto(f"{evening.server.url}/host/box/{GAME}")
    laptop.tap("Open the catalogue")
    laptop.tap("Import or paste")
    laptop.page.get_by_label("Order of battle").set_input_files(as_json(cards.SHIPS))
    laptop.tap("Preview")
    laptop.snap("baltic-preview")
    laptop.tap("Import 4 rows")
    laptop.sees("Radar AAA (M) + Close Defense {5}")
    laptop.snap("baltic-catalogue")
    laptop.page.goto(f"{evening.server.url}/host/box/{GAME}")
    enter_chart(laptop, "ssm", file=as_json(cards.SSMS))
    for id, text in PASTED.items():
        enter_chart(laptop, id, text)


def add_ship(phone, model, name):
    phone.tap("Add ships")
    phone.choose(model, "Known class")
    phone.type("Name", name)
    phone.snap("baltic-add-ship")
    phone.tap("Add")
    phone.sees(f"{name} is on your log")


def form_task_force(phone, hex, *ships):
    phone.tap("Form a task force")
    for ship in ships:
        phone.choose(ship, "Ships")
    phone.type("Hex", hex)
    phone.tap("Set up")


def roll(phone, *faces):
    dice = phone.page.locator(".question .die input")
    expect(dice).to_have_count(len(faces), timeout=20_000)
    for n, face in enumerate(faces):
        dice.nth(n).fill(str(face))
    phone.tap("Send")


def search(phone, method, range, *faces):
    phone.tap("Search with a flight")
    phone.choose(method, "Search")
    phone.type("Range in hexes", range)
    phone.snap("baltic-real-search")
    phone.tap("Roll")
    roll(phone, *faces)


def test_printed_cards_resolve_a_missile_attack_in_a_real_game(evening):
    fill_the_box(evening)
    evening.laptop.page.goto(f"{evening.server.url}/host/new/{GAME}")
    evening.laptop.tap("Start")
    nato, wp = evening.seat("nato"), evening.seat("wp")
    for phone in (nato, wp):
        phone.page.goto(f"{evening.server.url}/play/do/set-dice")
        phone.choose("I roll real dice")
        phone.tap("Save")

    add_ship(wp, "Tundra", "Granite")
    add_ship(wp, "Taiga", "Basalt")
    form_task_force(wp, "3414", "Granite")
    wp.snap("baltic-left-out")
    wp.tap("Done")
    wp.sees("In no task force, and so not in play: Basalt")
    wp.snap("baltic-warning")
    wp.page.goto(f"{evening.server.url}/play/do/edit-force")
    wp.choose("Basalt", "Ships")
    wp.snap("baltic-edit-force")
    wp.tap("Save")
    add_ship(nato, "Heath", "Alder")
    form_task_force(nato, "3410")
    nato.tap("Add a flight")
    nato.type("Callsign", "Petrel")
    nato.type("Aircraft type", "X-1C")
    nato.tap("Add")
    finish("Ground Planning Phase", nato, wp)
    finish("Radar Phase", nato, wp)

    # Column B needs 10. At 13 hexes the radar's "13+: -3" applies, so 13 is just enough; at 8 hexes, 10 is.
    search(nato, "Radar", 13, 6, 7)
    nato.sees("rolled 13, −3 range → 10")
    search(nato, "Radar", 8, 5, 5)
    nato.sees("radar identified: 1 large and 1 medium")
    finish("Detection Phase", nato, wp)
    finish("Movement Phase", nato, wp)
    nato.tap("Launch SSMs")
    nato.type("Missiles", 2)
    nato.tap("Launch")
    nato.snap("baltic-relay")
    nato.type("relay beyond", 200)
    nato.tap("Send")
    nato.sees("2 × Exocet")
    assert "Exocet" not in wp.page.content() and "Tundra" not in nato.page.content()
    finish("SSM launches", nato)
    finish("SAM Acquisition Phase", nato, wp)
    finish("Admin Phase", nato, wp)
    search(nato, "Visual", 3, 4, 5)
    nato.sees("1 Tundra CG")
    finish("Detection Phase", nato, wp)

    # Both missiles roll the cruiser, whose SAM is NA at Deck.
    nato.tap("Missiles attack")
    nato.tap("Start the run")
    roll(wp, 7, 1)
    wp.sees("2 × Exocet in the hex")
    assert "Fire SAM" not in wp.text
    wp.snap("baltic-real-card")
    wp.tap("Close Defense, then impact", exact=False)
    # 12 hits. Then 16, +1 for the run, −2 for size S and −3 for speed 9, is 12: K. The second shot's 11 misses.
    # The depletion die is 6, −1 for the second shot: within {5}.
    for faces in ((6, 6, 5, 6), (8, 8), (6,)):
        roll(wp, *faces)
    wp.sees("Close Defense is depleted")
    # EW C against B is +2, so 11 is 13: result 3. Then 10, +1 for the missile, is H: 6 DP. Class A's 8 is the hull.
    roll(nato, 5, 6)
    roll(nato, 5, 5)
    roll(wp, 8)
    nato.sees("The Tundra CG has 7 of 19, and is damaged")
    nato.snap("baltic-real-hit")
    wp.tap("More")
    wp.tap("Naval log")
    wp.sees("Tundra CG · large · 7/19 DP")
    wp.sees("Acq\N{NO-BREAK SPACE}11")
    wp.snap("baltic-real-log")
    for phone in (nato, wp):
        phone.page.goto(f"{evening.server.url}/play/log")
        assert "practice" not in phone.text.casefold()
