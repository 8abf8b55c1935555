"""What a newcomer does first, and a phone that drops off the network."""

from playwright.sync_api import expect


def try_practice(laptop, button):
    laptop.taps += 1
    card = laptop.page.locator("section", has_text="Practice: a front in miniature")
    card.get_by_role("button", name=button).click()
    laptop.page.wait_for_load_state()


def test_a_newcomer_reaches_a_detection_roll_on_one_screen(evening):
    laptop = evening.laptop
    laptop.snap("first-page")
    try_practice(laptop, "Try on this screen")
    for name in ("Done", "Done", "Detect", "Roll"):
        laptop.tap(name)
    laptop.sees("tries to detect")
    laptop.sees("needs")
    laptop.snap("solo")
    assert laptop.taps == 5

    laptop.tap("More")
    laptop.tap("Pass the device to WP")
    expect(laptop.page.locator("main")).to_be_hidden()
    laptop.tap("Hidden. Tap to show WP.")
    laptop.sees("First Initiative Segment")


def test_a_phone_that_was_cut_off_says_so_and_catches_up(evening):
    try_practice(evening.laptop, "Play with phones")
    evening.laptop.snap("seats")
    nato, wp = evening.seat("nato"), evening.seat("wp")
    nato.tap("Place a CAP")
    nato.choose("Eagle 1")
    nato.type("AO hex", "18")
    wp.page.context.set_offline(True)
    wp.sees("Offline")

    nato.tap("Place")
    nato.sees("“18” is not a hex")
    nato.type("AO hex", "1817")
    nato.tap("Place")
    wp.page.context.set_offline(False)
    wp.sees("NATO places CAP")
    expect(wp.page.locator(".offline")).to_be_hidden()

    # More pages than a browser has connections: none may keep its stream.
    for name in ("Forces", "Log", "More", "Now") * 2:
        wp.tap(name)
    wp.tap("Hide")
    expect(wp.page.locator("main")).to_be_hidden()


def test_quick_roll_needs_no_seat(evening):
    phone = evening.screen()
    phone.page.goto(f"{evening.server.url}/quick/red-strike/track")
    phone.type("Combat rating", 3)
    phone.sees("70%")
    phone.type("Target's ECM", 6)
    phone.type("Die roll modifier", -2)
    phone.tap("Use real dice")
    phone.type("Dice, in the order they are rolled", "3 4")
    phone.tap("Roll")
    phone.sees("Box: 0 · Hits: 1")
    phone.snap("quick-roll")
