"""A real game, from an owner's charts to a first combat. Every value here is invented."""

from tests.browser.test_your_box import paste
from tests.support.browser import finish

HEADINGS = ["1-3", "1-2", "-2", "-1", "0", "+1", "+2", "+3", "+4", "2-1", "3-1", "4-1"]
CHARTS = {
    # No cell is like its neighbours, so a wrong row or column shows.
    "Combat Resolution Table": [
        ["Die", *HEADINGS],
        *([die, *(f"{die % 3}/{(n + 2 * die) % 5}" for n in range(12))] for die in range(1, 11)),
    ],
    "Formation Effects Table": [
        ["", "MP to enter", "Terrain multiple", "Attack multiple", "Defense multiple", "ZOC", "City ZOC"],
        ["Movement to Contact", 1, "x1", "x1", "-", "Fluid", "None"],
        ["Hasty Assault", 3, "x2", "x1.5", "-", "None", "None"],
    ],
    "Terrain Effects Chart": [
        ["", "Armor MP", "Non-armor MP", "Armor defense", "Non-armor defense"],
        ["Clear", 1, 1, "-", "-"],
        ["Rough", 3, 2, "-", "x2"],
    ],
    "Troop Quality Effects Matrix": [
        ["", "Militia", "Line", "Elite"],
        ["Militia", 0, "1L", "2L"],
        ["Line", "1R", 0, "1L"],
        ["Elite", "2R", "1R", 0],
    ],
}
FORCES = """side,name,type,role,nation,size,quality,strength,ma,hex
a,Hammer,ground,armor,Iraq,division,line,6,8,2013
b,Anvil,ground,infantry,Iran,division,militia,4,4,2015"""


def fill_the_box(laptop):
    laptop.page.get_by_role("navigation", name="Gulf Strike").get_by_role("link", name="Your box").click()
    for title, rows in CHARTS.items():
        laptop.page.get_by_role("link").filter(has_text=title).first.click()
        laptop.page.wait_for_load_state()
        corner = laptop.page.locator(".aid td input").first.get_attribute("aria-label")
        paste(laptop, corner, "".join("\t".join(map(str, row)) + "\r\n" for row in rows))
        laptop.snap(f"gulf-real-{title.split()[0].lower()}")
        laptop.tap("Save")


def look_up(phone, question, value):
    """A cell that the owner left out of the box is asked for once."""
    phone.sees(question)
    phone.page.locator(".question input:visible").first.fill(str(value))
    phone.tap("Send")


def test_a_real_game_reaches_a_combat_that_was_worked_by_hand(evening):
    laptop = evening.laptop
    fill_the_box(laptop)
    laptop.page.goto(f"{evening.server.url}/host/new/gulf-strike")
    laptop.type("Or paste rows from a spreadsheet", FORCES)
    laptop.choose("Random Political Events")
    laptop.tap("Start")
    laptop.tap("Start with 2 units")
    iraq, iran = evening.seat("a"), evening.seat("b")
    finish("Unit Assignment Stage", iraq, iran)

    iraq.page.locator("#status h1", has_text="First Initiative Segment").wait_for()
    iraq.tap("Move ground units")
    iraq.type("Path", "2014")
    iraq.choose("Hasty Assault")
    iraq.tap("Move")
    # 1 MP for a clear hex, and 3 to change formation.
    iran.sees("Put a Hasty Assault marker on Hammer, for 3 MP")
    iraq.tap("Declare a combat")
    iraq.choose("Rough")
    iraq.tap("Declare")
    iran.sees("Combat at 2015: Hammer against Anvil")
    iraq.tap("More")
    iraq.tap("Choose your dice")
    iraq.choose("I roll real dice")
    iraq.tap("Save")
    finish("First Initiative Segment", iraq)
    finish("First Reaction Segment", iran)
    finish("First Reaction Close Air Support Segment", iran)
    finish("First Initiative Close Air Support Segment", iraq)

    iraq.page.locator("#status h1", has_text="First Assault Segment").wait_for()
    iraq.tap("Resolve a combat")
    iraq.tap("Resolve")
    look_up(iraq, "Formation Effects Table: formation hasty-assault", 7)
    iraq.tap("The chart says so")
    look_up(iraq, "Formation Effects Table: formation movement-to-contact", 2)
    # 6 x 1.5 against 4 x 2 is +1. Line against Militia is one column right, and armor alone two more.
    iraq.type("Assault: Hammer at Anvil, column +4; high favors the attacker (d10)", 7)
    iran.sees("Player A is rolling.")
    iraq.snap("gulf-real-die")
    iraq.tap("Send")
    # Row 7 of the ninth column: 7 % 3 is 1 and (8 + 14) % 5 is 2.
    for phone in (iraq, iran):
        phone.sees("Column +4, die 7: 1 Hit on the attacker, 2 on the defender.")
    iran.snap("gulf-real-retreat")
    iran.tap("Retreat to 2016: 1 Hit")
    iraq.tap("To 2015")
    iran.sees("Advance Hammer to 2015")
    iran.snap("gulf-real-result")

    laptop.tap("Open the table view")
    laptop.sees("Iraq 33")
    laptop.sees("Iran 38")
    for phone in (iraq, iran):
        phone.tap("Log")
        assert "practice" not in phone.text.casefold()
