"""The umpire's desk, in the Baltic Approaches practice scenario."""

from referee.engine.running.start import Setup
from referee.importers.scenarios import shipped


def test_the_umpires_desk(evening):
    game = evening.create(Setup(shipped()["baltic-practice"]), 1)
    evening.open_seats(game.id)
    nato, wp, umpire = evening.seat("nato"), evening.seat("wp"), evening.seat("umpire")
    nato.sees("The umpire's seat is in use")
    umpire.tap("Done")
    nato.sees("WP: TF ? in 3118")
    umpire.snap("desk-home")

    # The umpire has the truth. Through NATO's eyes the dummy is one more counter.
    umpire.tap("Forces")
    umpire.tap("WP")
    umpire.sees("dummy, claims 4 ships")
    umpire.sees("Granite")
    umpire.tap("Now")
    umpire.tap("See as NATO")
    umpire.snap("desk-as-nato")
    umpire.tap("Forces")
    umpire.tap("WP")
    umpire.sees("TF ? in 3118")
    assert not any(secret in umpire.page.content() for secret in ("claims", "Granite"))
    umpire.tap("Back to the desk")

    umpire.tap("Correct anything")
    umpire.choose("Ship", "What")
    umpire.choose("Granite", "Which")
    umpire.type("DP", 4)
    umpire.snap("desk-correct")
    umpire.tap("Save")
    wp.sees("The umpire corrects Granite: DP 4")

    umpire.tap("Send a message")
    umpire.choose("WP", "To")
    umpire.type("Message", "A trawler reports <engines>.")
    umpire.snap("desk-message")
    umpire.tap("Send")
    wp.sees("The umpire, in private: A trawler reports <engines>.")

    umpire.tap("Roll in secret")
    umpire.type("What for", "fog")
    umpire.tap("Roll")
    umpire.sees("The umpire rolls 1d10 for fog")
    umpire.snap("desk-rolled")

    # The WP's player has stepped out when NATO needs an answer.
    nato.tap("More")
    nato.tap("End the scenario")
    nato.tap("End it")
    umpire.sees("For WP: NATO wants to end the scenario")
    umpire.snap("desk-question")
    umpire.tap("Play on")
    wp.sees("The umpire answered for you")

    # NATO has heard this last line, and so would have heard any before it.
    nato.sees("Play goes on")
    nato.tap("Log")
    nato.sees("The umpire's seat is in use")
    assert not any(secret in nato.text for secret in ("corrects", "trawler", "fog"))
    wp.tap("Log")
    wp.sees("trawler")
    assert "fog" not in wp.text
