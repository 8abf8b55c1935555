"""A whole game turn of the practice scenario, on a laptop and two phones."""

from referee.engine.running.start import Setup
from referee.importers.scenarios import shipped
from tests.support.browser import finish

SEED = 2


def test_a_whole_turn(evening):
    game = evening.create(Setup(shipped()["red-strike-practice"]), SEED)
    evening.open_seats(game.id)
    nato, wp, laptop = evening.seat("nato"), evening.seat("wp"), evening.laptop
    laptop.tap("Open the table view")
    nato.snap("assignment")

    # A CAP: everyone sees the marker, and only NATO what is under it.
    nato.tap("Place a CAP")
    nato.choose("Eagle 1")
    nato.type("AO hex", "1817")
    nato.snap("cap-form")
    nato.tap("Place")
    nato.sees("CAP A is Eagle 1")
    for other in (wp, laptop):
        other.sees("NATO places CAP A in 1817")
        assert "Eagle" not in other.page.content()
    finish("Unit Assignment Phase", nato, wp)

    # Supply is traced by the app, and a player overrules it.
    nato.tap("More")
    nato.tap("Set supply states")
    nato.choose("Orange Infantry")
    nato.tap("Save")
    wp.sees("Out of supply in 1 GT: Orange Infantry")
    wp.tap("Set supply income")
    wp.type("By line 1", 12)
    wp.snap("income-form")
    wp.tap("Save")
    nato.sees("WP's income this turn is 12 SP")
    finish("Supply Phase", nato, wp)

    # A strike is launched, detected and intercepted, and goes on to its target.
    wp.tap("Launch a mission")
    for name in ("Fencer 1", "Fencer 2"):
        wp.choose(name, "To strike or patrol")
    wp.choose("Fulcrum 2", "To escort or sweep")
    wp.snap("launch-form")
    wp.tap("Launch")
    wp.tap("Move a marker")
    wp.type("Now in hex", "2117")
    wp.tap("Move")
    nato.sees("Air A is at 2117")
    assert "Fencer" not in nato.page.content()

    nato.taps = 0
    nato.tap("Detect")
    nato.snap("detect-form")
    nato.tap("Roll")
    assert nato.taps <= 4
    nato.sees("Detected at 2117: Fencer 1 (Su-24), Fencer 2 (Su-24) and Fulcrum 2 (MiG-29)")
    nato.snap("detected")

    nato.tap("Intercept")
    nato.choose("Eagle 1")
    nato.tap("Intercept")
    wp.sees("Eagle 1 at Fulcrum 2: AA 8")
    wp.snap("intercepted")

    wp.taps = 0
    wp.tap("Strike")
    wp.choose("Blue Cavalry")
    wp.sees("Odds")
    wp.snap("strike-form")
    wp.tap("Strike")
    assert wp.taps <= 6
    nato.sees("The strike scores")
    wp.tap("Land a mission")
    wp.tap("Land")
    finish("First Initiative Segment", wp)

    # A submarine hunt: a patrol aircraft joins the frigates over the marker at 1605.
    nato.tap("Launch a mission")
    nato.choose("Nimrod 1", "To strike or patrol")
    nato.tap("Launch")
    nato.tap("Move a marker")
    nato.type("Now in hex", "1605")
    nato.tap("Move")
    nato.tap("Detect")
    nato.choose("Naval B")
    nato.tap("Roll")
    nato.sees("Detected at 1605: Raider Onyx")

    # It finds another on its way home, which no ship is near enough to hold.
    nato.tap("Move a marker")
    nato.type("Now in hex", "1203")
    nato.tap("Move")
    nato.tap("Detect")
    nato.choose("Naval A")
    nato.snap("second-hunt")
    nato.tap("Roll")
    nato.sees("Detected at 1203: Raider Quartz")
    nato.tap("Land a mission")
    nato.tap("Land")

    nato.taps = 0
    nato.tap("Naval attack")
    nato.choose("Raider Onyx")
    nato.choose("Frigate Group Birch", "Attacker")
    nato.tap("Attack")
    assert nato.taps <= 6
    wp.sees("Frigate Group Birch at Raider Onyx: SS 6")
    wp.sees("Mark 1 hit on Raider Onyx")
    nato.sees("Raider Onyx may fire back")
    wp.tap("Hold fire")
    finish("First Reaction Segment", nato)

    # A ground combat. The server is killed with one formation sealed and the other still to choose.
    wp.tap("Declare a ground combat")
    wp.choose("1st Blue Armored", "Defender")
    wp.snap("declare-form")
    wp.tap("Declare")
    wp.snap("formations")
    wp.tap("Hasty Assault", exact=False)
    nato.sees("Choose your formation")
    assert "Hasty Assault" not in nato.page.content() + laptop.page.content()

    evening.server.kill()
    nato.sees("Offline")
    evening.server.start()
    nato.page.locator(".offline").wait_for(state="hidden")
    nato.tap("Hasty Defense", exact=False)
    wp.sees("Give the word")
    wp.tap("Roll")
    for screen in (nato, wp, laptop):
        screen.sees("1st Blue Armored: Hasty Defense")
        screen.sees("On the CRT")
    wp.snap("losses")
    while "the battle" not in wp.text:
        asked = next(phone for phone in (wp, nato) if phone.page.locator(".question").count())
        asked.press(asked.page.locator(".question button").first)
        for phone in (wp, nato):
            phone.page.reload()
    laptop.sees("the battle")
    laptop.snap("table-view")

    finish("First Combat Phase", wp)
    for phase, phone in (
        ("Second Initiative Segment", wp),
        ("Second Reaction Segment", nato),
        ("Second Combat Phase", wp),
        ("Third Reaction Segment", nato),
        ("Third Initiative Segment", wp),
        ("Third Combat Phase", nato),
    ):
        finish(phase, phone)

    # The End Stage: a track is lost, the CAP goes home, and the next turn's upkeep is done.
    nato.sees("still within your detection range")
    nato.snap("lost-track")
    nato.tap("Send")
    wp.sees("NATO loses track of Raider Quartz")
    nato.tap("Forces")
    assert "Raider Quartz" not in nato.page.content()
    nato.page.go_back()
    wp.sees("CAP A lands")
    finish("End Stage", nato, wp)
    laptop.sees("Game turn 2 begins")
    nato.tap("Forces")
    nato.snap("forces")
    nato.tap("Eagle 1", exact=False)
    nato.sees("3 sorties")
    nato.snap("unit")
