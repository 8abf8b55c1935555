"""Ground movement, and what it does to a stack [11.1, 15.2, 15.4.1]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.ground.movement import relocate
from referee.rules.red_strike.politics.escalation import Cloud
from tests.support.fleets import position
from tests.support.ground import front, is_allowed, settle

GREY = "nato,Grey,ground,infantry,1010,4,2,brigade,V Corps"


def test_when_each_mode_moves():
    play = front(phase="initiative-1")
    moved = []
    for phase in ("initiative-1", "reaction-1", "initiative-2", "reaction-2", "reaction-3", "initiative-3"):
        play.go_to(phase)
        for side, name, hex in (("wp", "Red", "1111"), ("nato", "Blue", "0910")):
            for mode in ("frontline", "reserve"):
                play.set(name, mode=mode, moved_in=0)
                if is_allowed(play, side, "move-ground", units=[name], hex=hex):
                    moved.append(f"{phase} {side} {mode}")
    assert moved == [
        *("initiative-1 wp frontline", "reaction-1 nato reserve", "initiative-2 wp reserve", "reaction-2 nato reserve"),
        *("reaction-3 nato frontline", "reaction-3 nato reserve", "initiative-3 wp reserve"),
    ]


@pytest.mark.parametrize(("hex", "reminder"), [("1410", "7 RE: overstacked"), ("2611", "Ijsselmeer")])
def test_reminders_on_entering_a_hex(hex, reminder):
    more = "wp,Two,ground,armor,1410,9,6,division"
    play = front(more, phase="initiative-1", practice=False)
    play.do("wp", "move-ground", units=["Red"], hex=hex)
    assert reminder in play.last("wp")


def test_a_hex_that_is_only_passed_through_is_entered_too():
    """Ships in port put to sea, and an ADN site falls [16.8, 17.2.2]."""
    play = position("wp Red ground 1010 strength=6", "nato Alder surface 1011 mode=in-port", "nato Field adn 1011")
    play.run(lambda t: relocate(t, [play["Red"]], "1012", through=["1011", "1012"]))
    assert not play["Alder"].in_port and play["Field"].lost


def test_no_train_enters_a_place_that_the_enemy_controls():
    """[11.1.1]"""
    play = front(phase="initiative-1")
    play.do("nato", "take-objective", what="city", hex="1515")
    assert not is_allowed(play, "wp", "move-ground", units=["Red"], hex="1515", by="rail", capacity=9)


@pytest.mark.parametrize("site", ["base", "adn"])
def test_no_train_enters_the_hex_of_an_enemy_base_or_adn_site_until_it_is_overrun(site):
    """[11.1.1]"""
    play = front(f"nato,Site,{site},,0909", phase="initiative-1")
    assert not is_allowed(play, "wp", "move-ground", units=["Red"], hex="0909", by="rail", capacity=9)
    play.set("Site", lost=True)
    assert is_allowed(play, "wp", "move-ground", units=["Red"], hex="0909", by="rail", capacity=9)


def test_a_train_follows_hidden_troops_into_the_hex_of_an_enemy_site():
    """They have taken the hex, though the site stands so as not to betray them [1.4.1.1, 11.1.1, 30.18]."""
    play = front("nato,Site,adn,,1412", phase="initiative-1", hidden_hqs=True)
    play.do("wp", "move-ground", units=["3 Army HQ"], hex="1412")
    assert is_allowed(play, "wp", "move-ground", units=["Red"], hex="1412", by="rail", capacity=9)


def test_a_base_that_the_spetsnaz_seize_does_not_close_its_hex_to_trains():
    """A raid takes control of no hex [1.4.1.1, 11.1.1, 30.26]."""
    play = front("nato,Near,base,,0808", phase="initiative-1", spetsnaz=True)
    play.do("wp", "seize-base", target="Near", each_turn=4, dice=[1, 1])
    play.answer("nato")
    play.go_to("reaction-3")
    assert is_allowed(play, "nato", "move-ground", units=["Blue"], hex="0808", by="rail", capacity=9)


@pytest.mark.parametrize(
    ("action", "fields"),
    [("move-ground", {}), ("move-ground", {"by": "rail", "capacity": 9}), ("theatre-transport", {"each_turn": 9})],
)
def test_no_ground_unit_moves_to_the_strategic_map(action, fields):
    """[11.1.1, 11.4.1, 22.1]"""
    assert not is_allowed(front(phase="initiative-1"), "wp", action, units=["Red"], hex="E17", **fields)


def test_each_stack_that_enters_a_contaminated_hex_takes_its_own_hits():
    """[11.1.4]"""
    play = front("wp,Pink,ground,armor,1111,9,6,regiment,3 Army", phase="initiative-1")
    play.run(lambda t: t.add(Cloud(side="nato", hex="1210")))
    play.do("wp", "move-ground", units=["Red", "Pink"], hex="1210")
    assert (play["Red"].hits, play["Pink"].hits) == (3, 3)


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize("means", [{}, {"by": "rail", "capacity": 9}])
def test_a_move_does_not_end_in_the_hex_of_a_hidden_enemy(mode, means):
    """[10, 11.1.1, 30.18]"""
    play = front(phase="initiative-1", mode=mode, hidden_hqs=True)
    play.do("wp", "move-ground", units=["Red"], hex="0710", **means)
    with pytest.raises(Refusal, match="0710"):
        play.answer("wp", hex="0710")
    play.answer("wp", hex="0810")
    assert (play["Red"].hex, play.knows("wp", "V Corps HQ")) == ("0810", True)


@pytest.mark.parametrize(("hq", "units", "hits"), [("0710", 1, 1), ("2112", 1, 3), ("1012", 2, 1)])
def test_nbc_support_counts_in_the_contaminated_hex_and_not_where_the_move_ends(hq, units, hits):
    """[11.1.4]"""
    play = front(phase="reaction-3")
    play.set("Blue", hex="1012")
    play.set("V Corps HQ", hex=hq)
    play.run(lambda t: t.add(Cloud(side="wp", hex="1011")))
    play.do("nato", "move-ground", units=["Blue", "V Corps HQ"][:units], hex="2012", through=["1011"])
    assert settle(play)["Blue"].hits + play["V Corps HQ"].hits == hits


@pytest.mark.parametrize(("strength", "arrives"), [(3, False), (4, True)])
def test_troops_that_are_lost_on_the_way_drive_no_ship_from_port(strength, arrives):
    """[11.1.4, 17.2.2]"""
    play = position(f"wp Red ground 1010 strength={strength}", "nato Alder surface 1013 mode=in-port", initiative="wp")
    play.run(lambda t: t.add(Cloud(side="nato", hex="1011")))
    play.do("wp", "move-ground", units=["Red"], hex="1013", through=["1011"])
    assert settle(play)["Alder"].in_port != arrives


@pytest.mark.parametrize(("strength", "arrives"), [(3, False), (4, True)])
def test_troops_that_are_lost_on_the_way_alter_no_stack_at_its_end(strength, arrives):
    """[11.1.4, 15.4.1]"""
    play = front("wp,Veteran,ground,armor,1311,9,6,regiment,3 Army", phase="initiative-1")
    play.set("Veteran", hardened=True)
    play.set("Red", strength=strength)
    play.run(lambda t: t.add(Cloud(side="nato", hex="1211")))
    play.do("wp", "move-ground", units=["Red"], hex="1311", through=["1211"])
    assert play["Veteran"].hardened != arrives


def test_a_stack_that_loses_a_unit_on_the_way_is_altered():
    """[11.1.4, 15.4.1]"""
    play = front("wp,Weak,ground,armor,1110,1,,regiment,3 Army", phase="initiative-1")
    play.set("Red", hardened=True)
    play.run(lambda t: t.add(Cloud(side="nato", hex="1211")))
    play.do("wp", "move-ground", units=["Red", "Weak"], hex="1311", through=["1211"])
    assert (settle(play)["Weak"].lost, play["Red"].hardened) == (True, False)


@pytest.mark.parametrize(("hex", "is_legal"), [("0208", True), ("0802", False)])
def test_no_train_crosses_the_sea(hex, is_legal):
    """[11.1.1]"""
    chart = "area: 0101-0909;clear: 0101-0909;sea: 0501-0509"
    play = position("nato Blue ground 0202 strength=4", chart=chart)
    assert is_allowed(play, "nato", "move-ground", units=["Blue"], hex=hex, by="rail", capacity=9) == is_legal
