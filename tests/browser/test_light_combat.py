"""A real game of Red Strike with no unit entered, from an empty box, on two phones. Every value here is invented."""

from tests.browser.test_red_strike_real_game import read_from_the_aid
from tests.support.browser import finish


def attack(wp, nato):
    wp.taps = nato.taps = 0
    wp.tap("Combat")
    wp.type("Attacking strength", 14)
    wp.type("Attacking units", 2)
    wp.choose("Woods")
    wp.snap("light-attack")
    wp.tap("Declare")
    wp.snap("light-formation")
    wp.tap("Hasty Assault", exact=False)
    nato.type("Defending strength", 6)
    nato.taps += 1
    nato.page.get_by_label("Defending units", exact=True).tap()
    nato.page.keyboard.type("2")  # It replaces the 1 that stands there.
    nato.choose("Hasty Defense")
    nato.snap("light-defense")
    nato.tap("Send")


def test_a_light_combat_takes_the_attacker_10_taps_and_the_defender_5(evening):
    """Hasty Assault doubles 14 to 28, and 28 against 6 rounds to 5-1 [15.5.4]. Woods and Hasty Defense make it 3-1.

    The first combat asks for the cells that the second finds in the box. Each side pays 2 SP a unit [15.3].
    """
    evening.laptop.page.goto(f"{evening.server.url}/host/new/red-strike")
    evening.laptop.tap("Start")
    nato, wp = evening.seat("nato"), evening.seat("wp")
    finish("Unit Assignment Phase", nato, wp)
    for phone in (nato, wp):
        phone.page.locator("#status h1", has_text="Supply Phase").wait_for()
        phone.tap("Pass")
    wp.sees("First Combat Phase")
    wp.tap("More")
    wp.tap("Choose your dice")
    wp.choose("I roll real dice")
    wp.tap("Save")

    attack(wp, nato)
    read_from_the_aid(wp, "shifts left", 1)
    read_from_the_aid(wp, "strength multiplier", 1)
    wp.tap("Roll")
    read_from_the_aid(wp, "Ground Combat Ratio Table", 1)
    read_from_the_aid(wp, "(d10)", 6)
    read_from_the_aid(wp, "modified roll 7", 0)
    read_from_the_aid(wp, "Result for defender", "1R")
    nato.sees("WP wins the battle")

    attack(wp, nato)
    nato.sees("28 against 6 is 5-1, −1 woods, −1 Hasty Defense: column 3-1")
    wp.snap("light-odds")
    wp.tap("Roll")
    read_from_the_aid(wp, "(d10)", 6)
    wp.taps += 1  # The die's field.
    for phone in (nato, wp):
        for text in ("WP +2", "NATO: take 1 hit", "NATO: retreat 1 hex", "WP: you may advance", "NATO SP 492"):
            phone.sees(text)
        assert "practice" not in phone.text.casefold() and "Set up your board" not in phone.text
    wp.snap("light-result")
    assert wp.taps <= 10 and nato.taps <= 5
