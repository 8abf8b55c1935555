"""A double-blind turn of Red Strike on two phones with no umpire, and its debrief."""

from referee.engine.running.start import Setup
from tests.support.browser import finish
from tests.support.play import scenario_of

SEED = 15
UNITS = """side,name,type,model,role,hex,base,aa,b,ss,ecm,capacity,ma
nato,Westfield,base,,,1216,,3,,,,5,
nato,Sentry,ewda,E-3A,,1418,,,,,3,,
nato,Eagle,air,F-15,fighter,,Westfield,8,,,5,3,60
nato,Frigate,surface,FF group,sag,1505,,4,,6,4,3,30
wp,Eastmoor,base,,,2816,,3,,,,5,
wp,Fencer,air,Su-24,strike,,Eastmoor,,7,,4,3,60
wp,Akula,submarine,SSN,ssn,1204,,,,7,5,2,30
wp,Foxtrot,submarine,Diesel boat,,1506,,,,5,4,1,20
"""
SEGMENTS = ("Initiative Segment", "Reaction Segment", "Combat Phase")
VIEW = "fetch('/api/view').then(reply => reply.text())"


def plot(phone, name, start, path):
    phone.tap("Move along a path")
    phone.page.locator("label.option", has_text=name).click()
    phone.sees(f"Hexes after {start}")
    phone.type("Turning points", path)
    phone.sees("Stop at a new contact")


def test_a_blind_turn_and_its_debrief(evening):
    game = evening.create(Setup(scenario_of("red-strike", UNITS), "blind"), SEED)
    evening.open_seats(game.id)
    nato, wp, laptop = evening.seat("nato"), evening.seat("wp"), evening.laptop
    laptop.tap("Open the table view")

    # NATO's CAP and its orders are secret.
    nato.tap("Place a CAP")
    nato.type("AO hex", "1817")
    nato.tap("Place")
    nato.tap("Give a standing order")
    nato.snap("blind-order")
    nato.choose("Never")
    nato.tap("Save")
    nato.sees("Intercept from a base: Never")
    finish("Unit Assignment Phase", nato, wp)
    finish("Supply Phase", nato, wp)
    assert "1817" not in wp.page.content() + laptop.page.locator("#live").inner_html()

    # The frigate hears the submarine next to it, whose owner is not told.
    nato.sees("Detected at 1506: Foxtrot")
    assert "Detected" not in wp.text + laptop.text

    # Another passes within its range, unseen.
    before = nato.page.evaluate(VIEW)
    plot(wp, "Akula", "1204", "1504 1804")
    wp.sees("6 hexes, 6 of 30 MP")
    wp.snap("blind-path")
    wp.tap("Move")
    wp.sees("is at 1804")
    assert nato.page.evaluate(VIEW) == before

    plot(wp, "Foxtrot", "1506", "1510")
    wp.tap("Move")
    nato.sees("is at 1510")

    # A raid is found, and the CAP meets it with no question asked.
    wp.tap("Launch a mission")
    wp.choose("Fencer", "To strike or patrol")
    wp.tap("Launch")
    plot(wp, "Fencer", "2816", "1916")
    wp.tap("Move")
    nato.sees("Fencer (Su-24)")
    nato.sees("intercepts")
    wp.sees("is attacked in")
    nato.snap("blind-intercepted-nato")
    wp.snap("blind-intercepted-wp")

    # In the End Stage the submarine is out of range.
    for stage, order in (("First", (wp, nato)), ("Second", (wp, nato)), ("Third", (nato, wp))):
        segments = SEGMENTS[:2] if stage != "Third" else SEGMENTS[1::-1]
        for segment, phone in zip((*segments, SEGMENTS[2]), (*order, order[0]), strict=True):
            finish(f"{stage} {segment}", phone)
    nato.sees("You lose track of Foxtrot, last known at 1510")
    nato.snap("blind-lost-track")
    assert "lose track" not in wp.text + laptop.text
    assert "Akula" not in nato.page.content() + laptop.page.content()

    evening.lift_the_fog(wp, nato)
    nato.sees("the debrief is open")
    nato.page.goto(f"{evening.server.url}/play/debrief")
    nato.sees("Akula")
    nato.snap("blind-debrief")
    assert nato.page.locator("#story").evaluate("box => box.scrollHeight <= box.clientHeight")
