"""What a land turn costs in taps on a phone, with 490 units on a painted map."""

import re

import pytest
from playwright.sync_api import expect

from referee.engine.running.start import Setup
from tests.support.armies import army

MOVES = {
    **{f"35{row}": f"34{row}" for row in (19, 20, 22, 23, 24)},
    **{f"32{row}": f"33{row}" for row in (20, 24)},
    "3121": "3221",
    "3622": "3522",
    "3624": "3625",
}


def seated(evening, phase, *sides, mode="table"):
    game = evening.create(Setup(army("red-strike", 490), mode), 1)
    evening.skip_to(game, phase)
    evening.open_seats(game.id)
    phones = [evening.seat(side) for side in sides]
    for phone in phones:
        phone.taps = 0
    return game, *phones


def hexes(evening, game):
    return {unit["name"]: unit["hex"] for unit in evening.server.call(game.tokens["wp"], "/api/view")[1]["units"]}


def test_ten_moves_take_22_taps_and_the_last_is_taken_back_with_one(evening):
    game, wp = seated(evening, "initiative-1", "wp")
    before = hexes(evening, game)
    wp.tap("Map")
    wp.page.evaluate("window.isTheSamePage = true")
    for start, end in MOVES.items():
        wp.tap_hex(start)
        wp.sees("Tap a hex")
        wp.snap("land-reach")
        wp.tap_hex(end)
        expect(wp.page.locator(f".pile[data-hex='{start}']")).to_have_count(0)
    assert wp.taps <= 22
    moved = {name: MOVES.get(hex, hex) for name, hex in before.items()}
    assert hexes(evening, game) == moved
    expect(wp.page.locator(".pile[data-hex='3419'] .ready")).to_have_count(0)
    expect(wp.page.locator(".pile[data-hex='3521'] .ready")).to_have_count(1)
    wp.snap("land-moved")

    wp.tap("Undo the move")
    expect(wp.page.locator(".pile[data-hex='3624']")).to_have_count(1)
    assert hexes(evening, game) == moved | {name: hex for name, hex in before.items() if hex == "3624"}

    wp.tap_hex("3624")
    wp.page.context.set_offline(True)
    wp.tap_hex("3625")
    expect(wp.page.locator("#panel .error")).to_contain_text("laptop")
    expect(wp.page.locator(".pile[data-hex='3625'], .sending")).to_have_count(0)
    wp.snap("land-offline")
    wp.page.context.set_offline(False)
    wp.tap_hex("3625")
    expect(wp.page.locator(".pile[data-hex='3624']")).to_have_count(0)
    assert hexes(evening, game) == moved

    # The segment ends while the phone still shows a reach.
    wp.tap_hex("3521")
    wp.page.route("**/map/hex*", lambda route: route.abort())
    evening.skip_to(game, "reaction-1")
    wp.tap_hex("3621")
    expect(wp.page.locator("#panel .error")).to_contain_text("their own side's segments")
    expect(wp.page.locator(".sending")).to_have_count(0)
    assert hexes(evening, game) == moved
    assert wp.page.evaluate("window.isTheSamePage")


def attack(wp, hex):
    wp.taps = 0
    wp.tap_hex(hex)
    wp.snap("land-target")
    wp.tap("Hasty Assault", exact=False)


def finish_the_combat(wp):
    wp.sees("Give the word")
    wp.snap("land-odds")
    wp.tap("Roll")
    wp.sees("The attacker:")
    wp.snap("land-result")
    while (answers := wp.page.locator(".question .answers button")).count():
        wp.tap(answers.first.inner_text().splitlines()[0], exact=False)
    expect(wp.page.locator(".question, .waiting")).to_have_count(0)


def test_a_combat_takes_four_taps_and_one_or_none_under_a_standing_order(evening):
    game, wp, nato = seated(evening, "combat-1", "wp", "nato")
    wp.tap("Map")
    attack(wp, "3020")
    nato.sees("Choose your formation")
    nato.snap("land-defend")
    nato.tap("Hasty Defense", exact=False)
    finish_the_combat(wp)
    assert wp.taps <= 4 and nato.taps == 1

    order = {"action": "set-ground-order", "fields": {"formation": "hd", "losses": "fall"}}
    assert evening.server.call(game.tokens["nato"], "/api/actions", order)[0] == 200
    attack(wp, "3023")
    finish_the_combat(wp)
    assert wp.taps <= 4 and nato.taps == 1


@pytest.mark.parametrize(("mode", "most"), [("table", 2), ("blind", 8)])
def test_a_quiet_turn(evening, mode, most):
    _, *phones = seated(evening, "assignment", "wp", "nato", mode=mode)
    for phone in phones:
        phone.tap("Pass")
    for ordinal, order in (("First", phones), ("Second", phones), ("Third", phones[::-1])) if mode == "blind" else ():
        for phone in order:
            expect(phone.page.locator("#status")).to_contain_text(re.compile(f"{ordinal} .*your move", re.S))
            phone.tap("Pass")
    for phone in phones:
        phone.sees("Turn 2")
    assert sum(phone.taps for phone in phones) <= most
