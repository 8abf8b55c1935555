"""Air missions on two phones."""

from referee.engine.running.start import Setup
from tests.support.air import B52S, as_csv
from tests.support.play import scenario_of

MOST_TAPS = 25


def sit_down(evening, scenario, seed=1):
    game = evening.create(Setup(scenario), seed)
    evening.open_seats(game.id)
    phones = evening.seat("nato"), evening.seat("wp")
    for _ in range(2):
        evening.server.call(game.tokens["umpire"], "/api/actions", {"action": "next-phase", "key": f"k{_}"})
    for phone in phones:
        phone.sees("First Initiative Segment")
        phone.taps = 0
    return phones


def roll(phone, prompt, *faces):
    phone.sees(prompt)
    for field, face in zip(phone.page.locator(".question input:visible").all(), faces, strict=True):
        field.fill(str(face))
    phone.snap("real-dice")
    phone.tap("Send")


def test_an_escorted_strike_by_four_units_is_detected_and_intercepted(evening):
    nato, wp = sit_down(evening, scenario_of("red-strike-practice"), seed=7)
    wp.tap("Launch a mission")
    for name in ("Fencer 1", "Fencer 2", "Frogfoot 1"):
        wp.choose(name, "To strike or patrol")
    wp.choose("Fulcrum 2", "To escort or sweep")
    wp.type("Target hex", "1916")
    wp.snap("air-launch")
    wp.tap("Launch")
    wp.tap("Move a marker")
    wp.type("Now in hex", "2116")
    wp.tap("Move")
    nato.sees("Air A is at 2116")
    assert "Fencer" not in nato.page.content()

    nato.tap("Detect")
    nato.tap("Roll")
    nato.sees("Detected at 2116: Fencer 1")
    nato.snap("air-detected")
    nato.tap("Intercept")
    nato.choose("Eagle 1")
    nato.choose("Falcon 2")
    nato.snap("air-intercept")
    nato.tap("Intercept")
    wp.sees("is closing in")
    nato.snap("air-chase")
    nato.tap("They meet: fight")
    # The escort has seen them coming, and fires its missiles first [16.5.1].
    wp.sees("Allocate your attacks")
    wp.tap("Send")
    nato.sees("Allocate your attacks")
    nato.snap("air-allocate")
    nato.tap("Send")
    wp.sees("Eagle 1 at Fulcrum 2: AA 8")
    wp.snap("air-fought")

    wp.tap("Strike")
    wp.sees("Odds")
    wp.snap("air-strike")
    wp.tap("Strike")
    nato.sees("The strike scores")
    wp.tap("Land a mission")
    wp.tap("Land")
    nato.sees("WP's Air A lands")
    assert nato.taps <= MOST_TAPS
    assert wp.taps <= MOST_TAPS

    wp.tap("More")
    wp.tap("Air bases")
    eastmoor = wp.page.locator(".air-base", has_text="Eastmoor")
    assert "Fencer 1" in eastmoor.get_by_role("group", name="Offensive, sorties left: 1").inner_text()
    wp.snap("air-bases")


def test_the_b52_raid_with_the_books_dice(evening):
    nato, wp = sit_down(evening, scenario_of("red-strike", as_csv(B52S), initiative="nato", advanced=True))
    for phone in (nato, wp):
        phone.tap("More")
        phone.tap("Choose your dice")
        phone.choose("I roll real dice")
        phone.tap("Save")
    nato.tap("Launch a mission")
    for wing in ("379th", "416th", "97th"):
        nato.choose(wing, "To strike or patrol")
    nato.type("Target hex", "E20")
    nato.type("Entry hex", "E0")
    nato.tap("Launch")
    nato.sees("−6 SP")

    def fly_to_f19():
        nato.tap("Move a marker")
        nato.type("Now in hex", "F19")
        nato.tap("Move")

    fly_to_f19()
    wp.tap("Detect")
    wp.sees("needs 5 or less")
    wp.tap("Roll")
    roll(wp, "Radar for Air A", 6)
    nato.sees("Air A stays undetected")

    nato.tap("Strike")
    nato.snap("b52-strike")
    nato.tap("Strike")
    wp.sees("Air A is over a Line of Communication")
    wp.snap("b52-over-target")
    wp.tap("Send")
    roll(wp, "Hex E20: AA 6 at 97th, 379th and 416th, needs 6 or less", 4)
    wp.sees("NATO is rolling")
    roll(nato, "ECM: rating 7", 4)
    nato.sees("Hex E20: AA 6, rolled 4: box 2")
    nato.sees("ECM 7, rolled 4: off the track")
    roll(nato, "97th: B 9 at E20, needs 9 or less", 1, 1, 1)
    wp.sees("Box 8: 2 hits")
    wp.sees("E20 is interdicted")
    nato.tap("Line 1")

    fly_to_f19()
    roll(wp, "Radar: AA 4", 8)
    nato.sees("AA 4, rolled 8: a miss")
    nato.tap("Land a mission")
    nato.tap("Land")
    wp.sees("NATO's Air A lands")


def test_a_quick_attacker_waits_for_the_defender(evening):
    nato, wp = sit_down(evening, scenario_of("red-strike-practice"), seed=7)
    wp.tap("Launch a mission")
    wp.choose("Fencer 1", "To strike or patrol")
    wp.tap("Launch")
    wp.tap("Move a marker")
    wp.type("Now in hex", "2116")
    wp.tap("Move")
    nato.tap("Detect")
    nato.tap("Roll")
    wp.sees("Detected at 2116")
    wp.tap("Land a mission")
    wp.tap("Land")
    wp.sees("NATO may react")
    wp.snap("air-held")
    nato.sees("Air A is flying home")
    nato.snap("air-last-word")
    nato.choose("Eagle 1")
    nato.tap("Send")
    nato.tap("They meet: fight")
    wp.sees("Eagle 1 at Fencer 1: AA 8")
    wp.sees("Air A lands")
