"""A session cookie's signature is checked once, which must let no browser change or borrow another's session."""

from tests.support.served import Served

COOKIE = "referee_session"


def test_a_cookie_with_a_changed_signature_is_not_the_one_that_was_checked(tmp_path):
    game = Served(tmp_path)
    host = game.host()
    assert host.get(f"/table/{game.id}").status_code == 200
    other = game.app.test_client()
    other.set_cookie(COOKIE, host.get_cookie(COOKIE).value.rpartition(".")[0] + ".forged")
    assert other.get(f"/table/{game.id}").status_code == 403


def test_what_one_browser_adds_to_its_empty_session_is_no_others(tmp_path):
    game = Served(tmp_path)
    assert game.host().get(f"/table/{game.id}").status_code == 200
    assert game.app.test_client().get(f"/table/{game.id}").status_code == 403
