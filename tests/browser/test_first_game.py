"""From an empty data folder to the debrief of a game against the computer, whose dice are not seeded."""

from playwright.sync_api import expect

from tests.support import hunting
from tests.support.hunting import hint


def test_a_newcomer_follows_the_hints_to_the_debrief(evening):
    phone = evening.screen()
    phone.page.goto(evening.server.host_link)
    phone.tap("Play the computer")
    expect(hint(phone)).to_contain_text("keep the convoy afloat")
    phone.snap("hunt-goal")
    expect(hint(phone)).to_contain_text("only what you have detected")
    phone.tap("Got it")
    phone.tap("Map")
    expect(hint(phone)).to_contain_text("tap a sea hex, then Nimrod 1")

    has_attacked = False
    for number, segment in enumerate(hunting.SEGMENTS * 2):
        hunting.await_own_move(phone, segment)
        # The submarines are far off at first, and near by the third.
        if number in (0, 2) and not has_attacked:
            if contact := hunting.sweep(phone) if number else hunting.search_straight(phone, "0808"):
                expect(hint(phone)).to_contain_text("A contact!")
                hunting.aim(phone, contact)
                hunting.strike(phone)
                has_attacked = True
            elif number == 0:
                expect(hint(phone)).to_contain_text("rolled for you")
        if number == 3:
            phone.tap("No more hints")
            phone.page.reload()
            expect(hint(phone)).to_have_count(0)
        phone.tap("Done")

    phone.tap("open the debrief", exact=False)
    phone.sees("What was out there for NATO")
    phone.snap("hunt-debrief")
    # Four to begin and to end, one for the hints, six Dones, two and seven for the searches, and three for the attack.
    assert phone.taps <= 4 + 1 + 6 + 2 + 7 + 3

    phone.tap("Play again")
    phone.sees("your move")
    expect(hint(phone)).to_have_count(0)
    for name in ("More", "Help", "Show the hints again", "Now"):
        phone.tap(name)
    expect(hint(phone)).to_contain_text("keep the convoy afloat")


def test_done_closes_the_panel_and_a_slow_double_tap_ends_one_move(evening):
    phone = evening.screen()
    phone.page.goto(evening.server.host_link)
    phone.tap("Play the computer")
    phone.tap("No more hints")
    phone.tap("Map")
    hunting.tap_hex(phone, "0608")
    phone.sees("Search from the air")
    box = phone.page.get_by_role("button", name="Done").bounding_box()
    phone.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    phone.page.wait_for_timeout(450)
    phone.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    hunting.await_own_move(phone, hunting.SEGMENTS[1])
    expect(phone.page.get_by_role("button", name="Done")).to_be_enabled()
    expect(phone.page.locator("#status")).to_contain_text(hunting.SEGMENTS[1])
    expect(phone.page.locator("#panel")).to_be_hidden()
