"""A blind game with an umpire: a standing order, a false contact, corrections and the debrief's maps."""

from playwright.sync_api import expect

from referee.engine.running.start import Setup
from tests.support.play import scenario_of

UNITS = """side,name,type,model,role,hex,base,aa,ss,ecm,capacity,ma
nato,Westfield,base,,,1216,,3,,,5,
nato,Eagle,air,F-15,fighter,,Westfield,8,,5,3,60
nato,Frigate,surface,FF group,sag,1505,,4,6,4,3,30
wp,Akula,submarine,SSN,ssn,2204,,,7,5,3,30
wp,Foxtrot,submarine,Diesel boat,,9999,,,5,4,1,20
"""


def test_a_blind_game_with_an_umpire(evening):
    game = evening.create(Setup(scenario_of("red-strike", UNITS, initiative="nato"), "blind"), 3)
    evening.open_seats(game.id)
    nato, wp, umpire = evening.seat("nato"), evening.seat("wp"), evening.seat("umpire")

    nato.tap("Give a standing order")
    nato.type("Only near hex", "1320")
    nato.type("Within this many hexes of it", 2)
    nato.tap("Save")
    nato.tap("Give a standing order")
    nato.type("Smallest raid or force", 2)
    nato.snap("order-reopened")
    nato.tap("Save")
    nato.sees("within 2 of 1320, against 2 or more units")
    # Another reaction's form shows that reaction's order.
    nato.tap("Give a standing order")
    nato.choose("Anti-air fire", "Reaction")
    expect(nato.page.get_by_label("Only near hex")).to_have_value("")
    nato.page.goto(f"{evening.server.url}/play")

    evening.skip_to(game, "initiative-1")
    umpire.page.goto(f"{evening.server.url}/play/do/plant-contact")
    umpire.choose("NATO", "Show it to")
    umpire.type("Name", "Sierra")
    umpire.type("Hex", "1506")
    umpire.snap("plant")
    umpire.tap("Plant")
    nato.sees("Detected at 1506: Sierra (SSN)")
    umpire.tap("Forces")
    umpire.tap("WP")
    umpire.sees("false contact")
    umpire.snap("false-in-forces")
    umpire.tap("Map")
    expect(umpire.page.locator("#board").get_by_text("false", exact=True)).to_be_in_viewport()
    umpire.snap("false-on-map")
    nato.tap("Naval attack")
    nato.tap("Attack")
    nato.sees("finds nothing in 1506")
    nato.snap("found-nothing")

    wp.page.goto(f"{evening.server.url}/play/do/place")
    wp.choose("Akula")
    wp.type("Hex", "2205")
    wp.tap("Save")
    wp.sees("Akula detects nothing until it moves")
    wp.snap("placed")
    wp.tap("Let placed units detect now")
    wp.tap("Go ahead")
    umpire.tap("Now")
    umpire.sees("Akula in 2205")
    umpire.tap("Yes")
    wp.sees("It is agreed")
    assert "Sierra" not in wp.text and "placed" not in nato.text

    umpire.tap("Correct anything")
    umpire.choose("Unit", "What")
    umpire.choose("Akula", "Which")
    umpire.type("Hits", 3)
    umpire.snap("correct-submarine")
    umpire.tap("Save")
    wp.sees("Akula is eliminated")

    evening.lift_the_fog(wp, nato)
    nato.sees("the debrief is open")
    nato.page.goto(f"{evening.server.url}/play/debrief")
    nato.page.get_by_label("Step", exact=True).press("End")
    nato.sees("9999 · beyond this map")
    assert float(nato.page.locator("#board > svg").get_attribute("viewBox").split()[2]) < 1000
    nato.snap("debrief-stray")
