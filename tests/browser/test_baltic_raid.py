"""A raid of the Baltic Approaches practice scenario, through two phones."""

from referee.engine.running.start import Setup
from referee.importers.scenarios import shipped
from tests.support.browser import finish

SEED = 1


def roll(phone, *faces):
    """Types real dice into the open question."""
    dice = phone.page.locator(".question .die input")
    for n, face in enumerate(faces):
        dice.nth(n).fill(str(face))
    phone.tap("Send")


def search(phone, force, range, method):
    phone.tap("Search with a flight")
    phone.choose(force, "Task force")
    phone.choose(method, "Search")
    phone.type("Range in hexes", range)
    phone.snap("baltic-search")
    phone.tap("Roll")
    roll(phone, 9, 9)


def test_a_raid(evening):
    game = evening.create(Setup(shipped()["baltic-practice"]), SEED)
    for side in ("nato", "wp"):
        evening.server.call(game.tokens[side], "/api/actions", {"action": "set-dice", "fields": {"use": "real"}})
    evening.open_seats(game.id)
    nato, wp = evening.seat("nato"), evening.seat("wp")

    # A dummy is set up in secret, and lands on the map like any other counter.
    wp.snap("baltic-planning")
    wp.tap("Add a dummy")
    wp.type("Hex", "3010")
    wp.choose("5")
    wp.tap("Set up")
    wp.sees("dummy, claims 5 ships")
    assert "3010" not in nato.page.content()
    finish("Ground Planning Phase", nato, wp)
    nato.sees("WP: TF ? in 3010")
    evening.skip_to(game, "detection")

    # It is detected as five ships, and exposed by radar identification.
    search(nato, "TF ? in 3010", 8, "Radar")
    nato.sees("in 3010, 5 ships")
    search(nato, "TF", 8, "Radar")
    nato.sees("is a dummy")

    # The real force gives its number, and then its sizes.
    search(nato, "TF ? in 3414", 8, "Radar")
    search(nato, "TF", 8, "Radar")
    nato.sees("radar identified: 1 large, 1 medium and 1 small")
    nato.snap("baltic-identified")
    evening.skip_to(game, "movement")

    nato.tap("Launch ASMs")
    nato.type("Missiles", 2)
    nato.type("Range in hexes", 4)
    nato.snap("baltic-launch")
    nato.tap("Launch")
    wp.sees("Place NATO missiles 1 undetected")
    assert "Harpoon" not in wp.page.content() and "Summit" not in nato.page.content()
    evening.skip_to(game, "detection")
    search(nato, "TF", 3, "Visual")
    nato.sees("1 Practice Summit CG")
    evening.skip_to(game, "movement")

    # Both missiles go for the cruiser. Close Defense downs one and runs dry; the other wrecks its EWR.
    nato.tap("Missiles attack")
    nato.tap("Start the run")
    roll(wp, 1, 1)
    wp.sees("2 × Harpoon in the hex")
    wp.snap("baltic-defense")
    wp.tap("Close Defense, then impact", exact=False)
    for dice in ((8, 8, 4, 5), (7, 7), (2,)):
        roll(wp, *dice)
    wp.sees("Close Defense is depleted")
    for dice in ((7, 7), (5, 5)):
        roll(nato, *dice)
    roll(wp, 4)
    wp.sees("Granite's EWR [24/12/8] is damaged")
    nato.sees("The Practice Summit CG has 6 of 18, and is damaged")
    nato.snap("baltic-hit")
    assert not any(secret in nato.page.content() for secret in ("EWR", "deplet", "Granite"))

    wp.tap("More")
    wp.tap("Naval log")
    wp.sees("8 of 8 left")
    wp.snap("baltic-log")
    wp.page.emulate_media(media="print")
    assert wp.page.locator(".ship").first.is_visible() and not wp.page.locator(".tabs").is_visible()
    wp.page.emulate_media(media="screen")
    wp.tap("Now")

    evening.skip_to(game, "admin")
    nato.tap("End the scenario")
    nato.tap("End it")
    wp.tap("End it, and assess the damage")
    nato.sees("EWR [24/12/8] out")
    nato.sees("NATO +2 VP")
    nato.sees("WP +3 VP: No successful BDA")
    nato.snap("baltic-assessment")
    nato.tap("More")
    nato.tap("Known task forces")
    nato.sees("Practice Summit CG · large · 6/18 DP")
    nato.snap("baltic-contacts")
