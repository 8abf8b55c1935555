"""From an empty data folder to the first strike of Gulf Strike's Scenario 5. Every value here is invented."""

import re

from playwright.sync_api import expect

from tests.support.browser import finish

# Each counter: how many, unless the rulebook says; then AA, B, ASM, SS, ECM, Hit Capacity and Movement.
# A space ends a 1.
US = [
    "2",  # The airbase's AA
    *("1 ..472220", "284..536.", "1 .96.5460"),  # P-3, F-15, B-52
    "5.4.6124.",  # CV-63
    *("28...536.", "1 .77.436.", "1 265.336.", "1 ...51 22.", "1 ", "1 ..36228.", "1 ....826."),
    *("..58624.", "5356534."),  # SSN, DD
]
USSR = [
    *("1 2", "1 .78.5330", "1 ....2240", "264..334."),  # In the north
    *("1 1 01 ", "1 1 00"),  # In the south and the east, whose ratings are known by now
    *("6274454.", "1 33..222.", "1 ...51 22.", "6374444."),  # CVH, Yak-36, Ka-25, CG
    *("1 ...5422.", "1 ..57524.", "1 ..85423.", "5365434."),  # SS, SSN, SSGN, DDG
    *("1 46.", "1"),  # Air defense
]
# A starred hex is in sight by then, and is tapped.
SET_UP = {"US": "F17 *F17 H16", "USSR": "N4 D1 E14 F17 H14 *H14 K15 *L16 M17"}
TRACK = "1*4\n2*3\n3*3\n4*3\n"


def test_scenario_5_reaches_its_first_strike_within_150_taps_and_300_characters(evening):
    laptop = evening.laptop
    typed = []

    def type_on(text):
        typed.append(text)
        laptop.page.keyboard.type(text)

    laptop.taps += 1
    laptop.press(laptop.page.get_by_role("navigation", name="Gulf Strike").get_by_role("link", name="Get ready"))
    laptop.tap("Scenario 5: The Horn of Africa")
    laptop.snap("ready-missing")
    laptop.tap("Enter them")
    type_on("".join(US))
    expect(laptop.page.get_by_label("Hit Capacity").nth(3)).to_have_value("12")
    laptop.snap("ready-named")
    laptop.tap("Save, then USSR")
    type_on("".join(USSR))
    laptop.tap("Save")
    laptop.tap("Copy it")
    laptop.taps += 1
    laptop.page.locator(".aid td input").first.click()
    type_on(TRACK)
    laptop.tap("Save")
    expect(laptop.page.locator(".needs h2")).to_contain_text(["detection", "The map"])
    expect(laptop.page.locator(".needs h2")).to_have_count(2)
    laptop.snap("ready-enough")
    laptop.tap("Play now")
    us, ussr = evening.seat("a"), evening.seat("b")
    laptop.taps += 2  # Show code, twice.

    for phone, hexes in zip((us, ussr), SET_UP.values(), strict=True):
        phone.tap("Map")
        phone.tap("Set up (", exact=False)
        phone.snap("ready-set-up")
        for hex in hexes.split():
            if hex.startswith("*"):
                phone.tap_hex(hex[1:])
                continue
            phone.type("Go to a hex", hex)
            phone.page.get_by_label("Go to a hex").press("Enter")
            typed.append(f"{hex}\n")
        phone.sees("Every unit is placed.")
        phone.tap("Now")
    finish("Unit Assignment Stage", us, ussr)
    us.tap("Fly a strike")
    us.choose("Offensive at C16")
    us.snap("ready-strike")
    us.tap("Fly it")
    # What is asked on the way depends on the dice: a cell of a chart, or a reaction, which the defender lets pass.
    for _ in range(100):
        if re.search("bombards|aborts", us.text):
            break
        us.page.wait_for_timeout(200)
        for phone in (phone for phone in (us, ussr) if phone.page.locator(".question").count()):
            if (cell := phone.page.locator(".question input[type=number]:visible")).count():
                phone.taps += 1
                cell.first.fill("0")
                typed.append("0")
            phone.taps += 1
            phone.press(phone.page.locator(".question button:visible").first)
    assert re.search("bombards|aborts", us.text) and "practice" not in us.text.casefold()
    taps, characters = laptop.taps + us.taps + ussr.taps, len("".join(typed))
    assert taps <= 150 and characters <= 300, (taps, characters)
