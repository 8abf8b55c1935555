"""The opening of the practice convoy battle, on two phones."""

from referee.engine.running.start import Setup
from referee.importers.scenarios import shipped

SEED = 1


def test_a_submarine_closes_on_a_screened_convoy(evening):
    game = evening.create(Setup(shipped()["red-strike-convoy"]), SEED)
    evening.open_seats(game.id)
    nato, wp = evening.seat("nato"), evening.seat("wp")
    for phase in ("Unit Assignment Phase", "Supply Phase"):
        for phone in (nato, wp):
            phone.page.locator("#status h1", has_text=phase).wait_for()
            phone.tap("Done")
    wp.sees("Naval moves")
    wp.snap("convoy-home")

    wp.tap("Move ships")
    wp.choose("Naval A")
    wp.type("To hex", "0208")
    wp.snap("convoy-sail")
    wp.tap("Move")
    nato.sees("Naval A moves to 0208")
    assert "Onyx" not in nato.page.content()

    wp.tap("Detect")
    wp.choose("Naval A")
    wp.tap("Roll")
    wp.sees("Detected at 0208: Convoy Cedar")

    wp.taps = 0
    wp.tap("Naval attack")
    wp.choose("Convoy Cedar")
    wp.sees("Odds")
    wp.snap("convoy-attack")
    wp.tap("Attack")
    assert wp.taps <= 6
    nato.sees("Raider Onyx at Convoy Cedar: SS 7")
    nato.snap("convoy-result")
