"""A turn of Scenario 5 and an ambush, each on two phones."""

from referee.engine.running.start import Setup
from referee.importers.scenarios import shipped
from tests.support.browser import finish

SEED = 1


def seated(evening, scenario):
    game = evening.create(Setup(shipped()[scenario]), SEED)
    evening.open_seats(game.id)
    return evening.seat("a"), evening.seat("b")


def take_defaults(phone):
    phone.page.reload()
    while phone.page.locator(".question").count():
        phone.press(phone.page.locator(".question button").first)


def test_a_turn_of_scenario_5(evening):
    us, ussr = seated(evening, "gulf-strike-5-practice")
    us.snap("gulf-assignment")
    finish("Unit Assignment Stage", us, ussr)

    # A strike on the Ethiopian offensive, unseen until it bombs.
    us.page.locator("#status h1", has_text="First Initiative Segment").wait_for()
    us.snap("gulf-home")
    us.tap("Launch a mission")
    us.choose("Warthog 1", "Air units")
    us.choose("Phantom 1", "Air units")
    us.type("Fly to", "C-16")
    us.snap("gulf-launch")
    us.tap("Launch")
    ussr.sees("Air A is at C16")
    assert "Warthog" not in ussr.page.content()
    us.tap("Strike")
    us.snap("gulf-strike")
    us.tap("Strike")
    us.sees("USSR may react to US's Air A.")
    ussr.sees("React to US's Air A?")
    us.snap("gulf-waiting")
    ussr.snap("gulf-react")
    ussr.tap("Let it go on, and fly home")
    ussr.sees("Warthog 1 bombards Offensive at C16: B 7")
    take_defaults(us)
    us.snap("gulf-struck")
    us.tap("Land a mission")
    us.tap("Land")
    finish("First Initiative Segment", us)

    # The cruiser that shadows CV-63 fires first.
    ussr.tap("Naval attack")
    ussr.choose("CV-63")
    ussr.choose("Cruiser Granite")
    ussr.snap("gulf-naval")
    ussr.tap("Attack")
    us.sees("with 3 for firing first, ASM 10")
    us.snap("gulf-reply")
    take_defaults(us)
    ussr.sees("CV-63 fires at Cruiser Granite")

    for phase, phone in (
        ("First Reaction Segment", ussr),
        ("Second Initiative Segment", us),
        ("Second Reaction Segment", ussr),
        ("Third Reaction Segment", ussr),
        ("Third Initiative Segment", us),
    ):
        finish(phase, phone)
    finish("End Stage", us, ussr)
    us.sees("D18 has 1 Hit")
    us.sees("Game turn 2 begins")

    evening.lift_the_fog(ussr, us)
    ussr.sees("the debrief is open")
    ussr.page.goto(f"{evening.server.url}/play/debrief")
    ussr.sees("Warthog 1")
    ussr.snap("gulf-debrief-strategic")


def test_an_ambush(evening):
    ussr, us = seated(evening, "gulf-strike-practice")
    us.snap("gulf-ground-assignment")
    us.tap("Send special forces on operations")
    us.tap("Break down")
    us.tap("Deploy a detachment")
    us.type("Hex", "2113")
    us.snap("gulf-deploy")
    us.tap("Deploy")
    us.sees("Ambush in 2113")
    finish("Unit Assignment Stage", ussr, us)
    assert "2113" not in ussr.page.content()

    ussr.page.locator("#status h1", has_text="First Initiative Segment").wait_for()
    ussr.snap("gulf-ground-home")
    ussr.tap("Move ground units")
    ussr.choose("Red Trucks")
    ussr.type("Path", "2112 2114")
    ussr.snap("gulf-move")
    ussr.tap("Move")
    for phone in (ussr, us):
        phone.sees("Ambush in 2113!")
        phone.sees("was written in GT 1, Unit Assignment Stage")
    ussr.sees("Move Red Trucks to 2113")
    ussr.snap("gulf-ambush")

    # The debrief shows the secret deployment, and that it came before the move.
    evening.lift_the_fog(us, ussr)
    ussr.sees("the debrief is open")
    ussr.page.goto(f"{evening.server.url}/play/debrief")
    ussr.sees("Raider Quartz")
    ussr.snap("gulf-debrief")
    story = ussr.page.content()
    assert 0 < story.index("Rangers #1: Ambush in 2113") < story.index("Ambush in 2113!")
