"""A bomb run in the Baltic Approaches practice scenario waits for the defender's card."""

from referee.engine.running.start import Setup
from referee.importers.scenarios import shipped

SEED = 1


def test_a_bomb_run_waits_for_the_defender(evening):
    game = evening.create(Setup(shipped()["baltic-practice"]), SEED)
    evening.open_seats(game.id)
    nato, wp = evening.seat("nato"), evening.seat("wp")
    evening.skip_to(game, "movement")
    wp.tap("More")
    wp.tap("Reveal a task force")
    wp.page.locator("label.option", has_text="Summit").click()
    wp.choose("Radar identified")
    wp.tap("Reveal")

    nato.tap("Start a bomb run")
    nato.snap("baltic-bomb-run")
    nato.tap("Start the run")
    nato.sees("defends itself against NATO flight")
    assert not nato.page.locator(".question").count()
    nato.snap("baltic-waiting")
    wp.sees("is on its bomb run on")
    wp.snap("baltic-card")

    wp.tap("Fire SAM Pike", exact=False)
    wp.snap("baltic-salvo")
    wp.tap("Fire 1")
    wp.tap("Shot Down")
    wp.tap("Hold fire")
    nato.sees("Aircraft hit in NATO flight")
    nato.snap("baltic-assign")
    nato.tap("Send")
    wp.sees("3 aircraft attack")
