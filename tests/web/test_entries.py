"""The latest entries on the home page."""

from referee.store.game_store import GameStore
from referee.web import entries
from referee.web.app import create_app
from referee.web.site import Site
from tests.rules.red_strike.light.test_light_combat import empty, engage


def test_the_odds_are_shown_once_before_the_roll_and_once_after_it(tmp_path):
    app = create_app(Site(GameStore(tmp_path), (), tuple))
    play = engage(empty())
    with app.test_request_context():
        assert entries.latest(play.view("wp"), 5).count("15 against 6") == 1
        play.answer("wp", word="roll")
        assert entries.latest(play.view("wp"), 5).count("15 against 6") == 1
