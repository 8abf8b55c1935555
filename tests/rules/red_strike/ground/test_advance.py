"""Advance after combat [15.6.2]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.politics.escalation import Cloud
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


def test_stacks_may_advance_to_different_hexes_of_the_retreat():
    """[15.6.2]"""
    play = front("wp,Pink,ground,armor,1111,4,2,regiment,3 Army", defender="2")
    fight(play, ["ac", "ac"], attackers=["Red", "Pink"]).answer("nato", way="0h2r")
    play.answer("nato", route="0810")
    play.answer("wp", advance="some")
    play.answer("wp", units=["Red", "Pink"], hex="1010", others=["Pink"], other_hex="0910")
    assert (play["Red"].hex, play["Pink"].hex) == ("1010", "0910")


@pytest.mark.parametrize(
    ("way", "end", "astray", "along"), [("1h1r", "0910", "0810", "1010"), ("0h2r", "0810", "1009", "0910")]
)
def test_an_advance_keeps_to_a_retreat_of_which_only_the_end_was_named(way, end, astray, along):
    """[15.6.2]"""
    play = fight(front(defender="2"))
    play.answer("nato", way=way)
    play.answer("nato", route="other")
    play.answer("nato", hex1=end)
    play.answer("wp", advance="some")
    with pytest.raises(Refusal, match="defender's path"):
        play.answer("wp", units=["Red"], hex=astray)
    play.answer("wp", units=["Red"], hex=along)
    assert play["Red"].hex == along


def test_an_advance_to_the_end_of_a_retreat_enters_the_hex_between():
    """[11.1.4]"""
    play = front(defender="1R")
    play.set("Blue", flipped=True, hits=3)
    play.run(lambda t: t.add(Cloud(side="wp", hex="0910")))
    fight(play).answer("nato", way="0h2r")
    play.answer("nato", route="0809")
    play.answer("wp", advance="some")
    play.answer("wp", units=["Red"], hex="0809")
    assert (play["Blue"].lost, play["Red"].hex, play["Red"].hits) == (True, "0809", 3)


def test_an_advance_does_not_end_in_the_hex_of_a_hidden_enemy():
    """[10, 30.18]"""
    play = front(defender="2", hidden_hqs=True)
    play.set("V Corps HQ", hex="0910")
    fight(play).answer("nato", way="0h2r")
    play.answer("nato", route="0809")
    play.answer("wp", advance="0910")
    play.answer("wp", hex="1010")
    assert (play["Red"].hex, play.knows("wp", "V Corps HQ")) == ("1010", True)


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_an_advance_finds_an_hq_beside_the_hex_that_it_passes(mode):
    """[30.18]"""
    play = front(defender="2", hidden_hqs=True, mode=mode)
    play.set("V Corps HQ", hex="1011")
    fight(play).answer("nato", way="0h2r")
    play.answer("nato", route="0809")
    assert not play.knows("wp", "V Corps HQ")
    play.answer("wp", advance="0910")
    assert (play["Red"].hex, play.knows("wp", "V Corps HQ")) == ("0910", True)


def _lost_behind_its_hq(**options):
    """Blue retreats through its HQ's hex, and dies of contamination in the next."""
    play = front(defender="1R", **options)
    play.set("V Corps HQ", hex="0910")
    play.set("Blue", flipped=True, hits=3)
    play.run(lambda t: t.add(Cloud(side="wp", hex="0809")))
    fight(play).answer("nato", way="0h2r")
    play.answer("nato", route="0809")
    play.answer("wp", advance="some")
    return play


def test_an_advance_does_not_pass_through_an_enemy():
    """[10]"""
    with pytest.raises(Refusal, match="0910"):
        _lost_behind_its_hq().answer("wp", units=["Red"], hex="0809")


def test_an_advance_does_not_pass_through_a_hidden_enemy():
    """[10, 30.18]"""
    play = _lost_behind_its_hq(hidden_hqs=True)
    play.answer("wp", units=["Red"], hex="0809")
    with pytest.raises(Refusal, match="0910"):
        play.answer("wp", hex="0809")
    play.answer("wp", hex="1010")
    assert (play["Red"].hex, play.knows("wp", "V Corps HQ")) == ("1010", True)


def _pursuit_through_fallout(more="", **options):
    """Blue retreats by 0910 to 0809 and is destroyed there. Its own hex is contaminated, and its HQ is hidden."""
    play = front(more, defender="2R", hidden_hqs=True, **options)
    play.set("Blue", flipped=True, hits=2)
    play.run(lambda t: [t.add(Cloud(side="wp", hex=hex)) for hex in ("1010", "0809")])
    return play


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize(("hits", "hq", "is_found"), [(7, "1011", True), (7, "0810", False), (6, "0810", True)])
def test_an_advance_finds_nothing_beyond_the_hex_in_which_it_is_destroyed(mode, hits, hq, is_found):
    """[11.1.4, 30.18]"""
    play = _pursuit_through_fallout(mode=mode)
    play.set("Red", flipped=True, hits=hits)
    fight(play).answer("nato", way="1h2r")
    play.answer("nato", route="0809")
    play.set("V Corps HQ", hex=hq)
    play.answer("wp", advance="some")
    play.answer("wp", units=["Red"], hex="0809")
    assert (play["Red"].lost, play.knows("wp", "V Corps HQ")) == (True, is_found)


def test_one_columns_arrival_gives_another_no_look_from_a_hex_that_it_never_reaches():
    """[11.1.4, 30.18]"""
    play = _pursuit_through_fallout("wp,Pink,ground,armor,1111,2,1,regiment,3 Army")
    fight(play, ["ac", "ac"], attackers=["Red", "Pink"]).answer("nato", way="1h2r")
    play.answer("nato", route="0809")
    play.set("V Corps HQ", hex="0810")
    play.answer("wp", advance="some")
    play.answer("wp", units=["Red", "Pink"], hex="1010", others=["Pink"], other_hex="0910")
    assert (play["Red"].hex, play["Pink"].lost, play.knows("wp", "V Corps HQ")) == ("1010", True, False)


def test_a_hidden_enemy_that_one_column_finds_stops_the_other_too():
    """[10, 30.18]"""
    play = front("wp,Pink,ground,armor,1111,4,2,regiment,3 Army", defender="1R", hidden_hqs=True)
    play.set("V Corps HQ", hex="0910")
    play.set("Blue", flipped=True, hits=3)
    play.run(lambda t: t.add(Cloud(side="wp", hex="0809")))
    fight(play, ["ac", "ac"], attackers=["Red", "Pink"]).answer("nato", way="0h2r")
    play.answer("nato", route="0809")
    play.answer("wp", advance="some")
    play.answer("wp", units=["Red", "Pink"], hex="0809", others=["Pink"], other_hex="0910")
    play.answer("wp", hex="1010")
    assert play.question("wp")
    play.answer("wp", hex="1010")
    assert (play["Red"].hex, play["Pink"].hex) == ("1010", "1010")


def test_a_column_does_not_enter_the_hex_of_an_enemy_that_the_one_before_it_would_find():
    """[10, 30.18]"""
    play = front("wp,Pink,ground,armor,1111,4,2,regiment,3 Army", defender="2", hidden_hqs=True)
    play.set("V Corps HQ", hex="0910")
    fight(play, ["ac", "ac"], attackers=["Red", "Pink"]).answer("nato", way="0h2r")
    play.answer("nato", route="0809")
    play.answer("wp", advance="some")
    play.answer("wp", units=["Red", "Pink"], hex="1010", others=["Pink"], other_hex="0910")
    play.answer("wp", hex="1010")
    assert (play["Red"].hex, play["Pink"].hex) == ("1010", "1010")
