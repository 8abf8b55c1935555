"""What Gulf Strike's ground war costs in taps on a phone, with 490 units on a painted map."""

from playwright.sync_api import expect

from referee.engine.running.start import Setup
from tests.support.armies import army

MOVES = {
    **{f"26{row}": f"27{row}" for row in (20, 22, 23, 24)},
    "2626": "2727",
    "2522": "2421",
    "2524": "2424",
    "2926": "2927",
    "2924": "2824",
    "2922": "2821",
}


def answer_all(phone, choice):
    """With the button that starts so, where there is one."""
    while (question := phone.page.locator(".question")).count():
        phone.snap(f"gulf-taps-question-{choice.split()[0].lower()}-{phone.taps}")
        wanted = question.get_by_role("button", name=choice).or_(question.get_by_role("button", name="Send"))
        phone.taps += 1
        phone.press(wanted.last)


def test_moves_and_combats(evening):
    game = evening.create(Setup(army("gulf-strike", 490, political_events=False)), 1)
    evening.skip_to(game, "initiative-1")
    evening.open_seats(game.id)
    red, blue = evening.seat("a"), evening.seat("b")

    def call(side, action, **fields):
        assert evening.server.call(game.tokens[side], "/api/actions", {"action": action, "fields": fields})[0] == 200

    def hexes():
        return {unit["name"]: unit["hex"] for unit in evening.server.call(game.tokens["a"], "/api/view")[1]["units"]}

    before = hexes()
    red.taps = 0
    red.tap("Map")
    for start, end in MOVES.items():
        red.tap_hex(start)
        red.sees("Tap a hex")
        red.snap("gulf-taps-reach")
        red.tap_hex(end)
        expect(red.page.locator(f".pile[data-hex='{start}']")).to_have_count(0)
    assert red.taps <= 22
    assert hexes() == {name: MOVES.get(hex, hex) for name, hex in before.items()}
    expect(red.page.locator(".pile[data-hex='2720'] .ready")).to_have_count(0)
    expect(red.page.locator(".pile[data-hex='2621'] .ready")).to_have_count(1)
    red.snap("gulf-taps-moved")
    red.tap("Undo the move")
    expect(red.page.locator(".pile[data-hex='2922']")).to_have_count(1)

    red.taps = blue.taps = 0
    for hex in ("3121", "3123"):
        red.tap_hex(hex)
        red.sees("Declare a combat with")
        red.snap("gulf-taps-target")
        red.taps += 1
        red.press(red.page.locator("button.approach").first)
        blue.sees(f"Combat at {hex}")
    declaring = red.taps // 2

    # One by one, against a standing order.
    evening.skip_to(game, "assault-1")
    call("b", "set-ground-order", retreat="stand", losses="even")
    red.sees("First Assault Segment")
    red.taps = declaring
    red.tap_hex("3123")
    red.snap("gulf-taps-resolve")
    red.tap("Resolve", exact=False)
    red.sees("on the defender")
    answer_all(red, "To ")
    expect(red.page.locator(".waiting")).to_have_count(0)
    assert red.taps <= 4 and blue.taps == 0

    # By Done, which the segment needs in any case.
    call("b", "set-ground-order", retreat="ask", losses="ask")
    red.tap("Done")
    red.taps = declaring
    answer_all(red, "To ")
    blue.sees("Stand")
    answer_all(blue, "Retreat to")
    red.sees("Pursue?")
    answer_all(red, "To ")
    red.sees("Second Initiative Segment")
    red.snap("gulf-taps-pursued")
    assert red.taps <= 4 and blue.taps == 1
