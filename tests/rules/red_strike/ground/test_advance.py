"""Advance after combat [15.6.2]."""

from tests.support.ground import battles_won, fight, flip_hits_hex, front, options_of


def test_hits_turned_into_a_retreat_still_lose_the_battle():
    play = fight(front(attacker="1", defender="2"))
    play.answer("nato", way="0h2r")
    play.answer("nato", route="0810")
    assert options_of(play, "wp") == ["1h0r", "0h0r-waives"]
    play.answer("wp", way="1h0r")
    assert options_of(play, "wp")[:2] == ["1010", "0910"]
    play.answer("wp", advance="0910")
    assert (flip_hits_hex(play, "Blue"), flip_hits_hex(play, "Red")) == ((False, 0, "0810"), (True, 0, "0910"))
    assert (battles_won(play), play["Red"].hardened) == ([0, 1], True)


def test_waiving_the_advance_cancels_a_hit_but_not_for_battles_won():
    play = fight(front(attacker="1", defender="1"))
    play.answer("nato", way="0h1r")
    play.answer("nato", route="0910")
    play.answer("wp", way="0h0r-waives")
    assert (flip_hits_hex(play, "Red"), battles_won(play), play.question("wp")) == ((False, 0, "1110"), [0, 0], None)
