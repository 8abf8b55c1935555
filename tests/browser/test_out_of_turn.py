"""Two phones that do not wait for each other."""

from referee.engine.running.start import Setup
from tests.support.play import scenario_of


def sit_down(evening, mode):
    game = evening.create(Setup(scenario_of("red-strike-practice"), mode), 1)
    evening.open_seats(game.id)
    return game, evening.seat("nato"), evening.seat("wp")


def test_a_paused_move_says_so_and_a_stale_done_is_refused(evening):
    game, nato, wp = sit_down(evening, "table")
    evening.skip_to(game, "initiative-1")
    wp.sees("your move")
    stale = wp.page.context.new_page()
    stale.route("**/stream*", lambda route: route.abort())
    stale.goto(f"{evening.server.url}/play")

    wp.page.goto(f"{evening.server.url}/play/do/propose-end")
    wp.tap("Propose")
    nato.sees("WP proposes to end the game")
    wp.snap("request-open")
    assert not wp.page.get_by_role("button", name="Done").count()
    stale.get_by_role("button", name="Done").click()
    stale.get_by_text("The phase cannot end yet. WP proposes to end the game.").wait_for()
    wp.tap("Map")
    wp.sees("WP proposes to end the game.")
    wp.snap("paused-on-the-map")
    wp.tap("Now")
    wp.tap("Withdraw your request")
    wp.tap("Withdraw your request")
    nato.sees("WP withdraws its request")
    wp.tap("Done")


def test_undo_names_its_action_and_conceding_opens_nothing(evening):
    _, nato, wp = sit_down(evening, "blind")
    wp.page.goto(f"{evening.server.url}/play/do/set-hits")
    wp.choose("Fencer 1")
    wp.type("Hits", 1)
    wp.tap("Save")
    wp.sees("Set hits: Fencer 1")
    wp.snap("last-action")
    wp.tap("Undo")
    wp.snap("undo")
    wp.tap("Undo")
    wp.sees("leave Fencer 1 with no hit markers")
    wp.snap("undone")

    wp.tap("More")
    wp.tap("Concede the game")
    wp.tap("Concede")
    wp.sees("WP concedes, and NATO wins.")
    assert "open the debrief" not in wp.text
    wp.snap("conceded")
    nato.sees("Accept, and open the debrief")
    nato.snap("the-end")
    nato.tap("Accept, and open the debrief")
    wp.sees("The fog has lifted")
