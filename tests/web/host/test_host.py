"""What the host's pages and Quick roll say when something is amiss."""

import pytest

from tests.support.served import Served


@pytest.fixture
def game(tmp_path, toy):
    game = Served(tmp_path, *toy)
    game.app.config["WTF_CSRF_METHODS"] = set()
    return game


def test_a_code_that_no_phone_could_open_says_so(game):
    shown = game.host().post(f"/host/games/{game.id}/seats", data={"role": "blue"}, follow_redirects=True)
    assert "Only this laptop can open that link" in shown.text


def test_a_restore_with_no_turn_picked_restores_nothing(game):
    game.go_to("night").go_to("day")
    assert game.host().post(f"/host/games/{game.id}/files").status_code == 422
    assert len(game.store.games()) == 1


def test_quick_roll_keeps_refused_dice_to_be_put_right_and_never_uses_a_roll_twice(game):
    refused, rolled = (game.host().post("/quick/hide-and-seek/shot", data={"real-dice": die}) for die in ("7", "5"))
    assert (refused.status_code, 'name="real-dice" value="7"' in refused.text) == (422, True)
    assert "Rolled 5" in rolled.text and 'name="real-dice" value=""' in rolled.text
