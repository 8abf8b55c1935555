"""A real game of Red Strike, from an empty box to its first combat, on two phones. Every value here is invented."""

from tests.support.browser import finish

HEADINGS = "Name,Type,Role,Hex,Strength,Reduced,Size,Formation,Support\n"
NATO = HEADINGS + "Anvil,ground,armor,1010,6,4,brigade,Blue,\nBlue HQ,ground,hq,0710,1,,corps,Blue,nbc"
WP = HEADINGS + "Hammer,ground,armor,1210,14,9,division,Red,\nRed HQ,ground,hq,1410,1,,army,Red,artillery"


def enter_forces(phone, rows):
    phone.tap("Forces")
    phone.tap("Import forces")
    phone.type("Or paste rows from a spreadsheet", rows)
    phone.tap("Preview")
    phone.tap("Import 2 units")
    phone.tap("Now")


def read_from_the_aid(phone, chart, value):
    phone.sees(chart)
    phone.page.locator(".question input:visible").first.fill(str(value))
    phone.tap("Send")


def test_a_first_combat_comes_out_as_worked_by_hand(evening):
    """Hasty Assault doubles 14 to 28, and 28 against 6 rounds to 5-1 [15.5.4]. Woods and Hasty Defense make it 3-1.

    The die is 4, +1 for the column and +2 for artillery in a Hasty Assault [15.5.3.3]: row 7, which is 0 and 1R.
    The hit flips Anvil [14.1.1], and each formation costs 2 SP [15.3].
    """
    evening.laptop.page.goto(f"{evening.server.url}/host/new/red-strike")
    evening.laptop.tap("Start")
    nato, wp = evening.seat("nato"), evening.seat("wp")
    enter_forces(nato, NATO)
    enter_forces(wp, WP)
    finish("Unit Assignment Phase", nato, wp)
    finish("Supply Phase", nato, wp)

    wp.tap("Move ground units")
    wp.choose("Hammer")
    wp.type("To hex", "1110")
    wp.tap("Move")
    finish("First Initiative Segment", wp)
    finish("First Reaction Segment", nato)

    wp.tap("More")
    wp.tap("Choose your dice")
    wp.choose("I roll real dice")
    wp.tap("Save")
    wp.tap("Declare a ground combat")
    wp.choose("Anvil", "Defender")
    wp.choose("Woods")
    wp.tap("Declare")
    wp.tap("Hasty Assault", exact=False)
    nato.tap("Hasty Defense", exact=False)
    wp.sees("Terrain Effects Chart")
    wp.snap("real-chart-question")
    read_from_the_aid(wp, "shifts left", 1)
    read_from_the_aid(wp, "strength multiplier", 1)
    nato.sees("28 against 6 is 5-1, −1 woods, −1 Hasty Defense: column 3-1")
    wp.tap("Roll")
    read_from_the_aid(wp, "Ground Combat Ratio Table", 1)
    wp.sees("(d10)")
    wp.snap("real-die")
    nato.snap("real-waiting")
    read_from_the_aid(wp, "(d10)", 4)
    read_from_the_aid(wp, "modified roll 7", 0)
    read_from_the_aid(wp, "Result for defender", "1R")
    nato.sees("The attacker: 0 hits. The defender: 1 hit and a retreat.")
    nato.tap("To 0910")
    wp.tap("Advance to 1010")
    wp.sees("WP wins the battle")
    wp.snap("real-result")

    for phone in (nato, wp):
        phone.sees("NATO SP 498")
        phone.sees("WP SP 498")
        phone.tap("Log")
        assert "practice" not in phone.text.casefold()
    nato.tap("Forces")
    nato.sees("0910 · CS\N{NO-BREAK SPACE}4")
    wp.tap("Forces")
    wp.sees("1010 · CS\N{NO-BREAK SPACE}14")
