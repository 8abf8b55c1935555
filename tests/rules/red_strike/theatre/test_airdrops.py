"""Airmobile and paradrop transport [16.4.3.4]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.air import air_combat
from referee.rules.red_strike.battlefield import hexmarks
from referee.rules.red_strike.flights import landing
from referee.rules.red_strike.politics import escalation
from tests.support.fleets import airborne, detect, hex_of, marker_of, position, supply
from tests.support.ground import hit, is_allowed
from tests.support.play import quick_roll

PARAS = "nato Paras ground 1010 role=infantry strength=4 reduced=2 lift=airborne"


@pytest.mark.parametrize(
    ("by", "terrain", "ezoc", "die", "outcome"),
    [
        ("aircraft", "clear", "no", 6, "safe"),
        ("aircraft", "clear", "no", 7, "hit"),
        ("aircraft", "clear", "no", 9, "hit"),
        ("aircraft", "clear", "no", 0, "lost"),
        ("helicopter", "clear", "no", 0, "hit"),
        ("aircraft", "city", "no", 5, "hit"),
        ("helicopter", "woods", "no", 5, "safe"),
        ("aircraft", "rough", "yes", 7, "lost"),
        ("aircraft", "wooded-rough", "yes", 3, "hit"),
        ("aircraft", "wooded-rough", "yes", 2, "safe"),
    ],
)
def test_the_drop_table(by, terrain, ezoc, die, outcome):
    assert quick_roll("airdrop", [die], by=by, terrain=terrain, ezoc=ezoc) == {"outcome": outcome}


@pytest.mark.parametrize(
    ("hex", "reason"), [("1021", "the most is 10"), ("1015", "held by Rifles"), ("1016", "interdicted")]
)
def test_where_helicopters_may_not_drop(hex, reason):
    play = position(PARAS, "wp Rifles ground 1015 strength=4")
    play.run(lambda t: hexmarks.interdict(t, "wp", "1016", 1))
    play.do("nato", "airlift", units=["Paras"], by="helicopter", each_turn=3)
    with pytest.raises(Refusal, match=reason):
        play.do("nato", "drop", hex=hex)


def test_only_suited_troops_fly_and_a_flight_that_does_not_drop_turns_back():
    play = position(PARAS, "nato Tanks ground 1010 role=armor strength=8")
    with pytest.raises(Refusal, match="troops qualify"):
        play.do("nato", "airlift", units=["Tanks"], each_turn=3)
    play.do("nato", "airlift", units=["Paras"], each_turn=3)
    play.go_to("reaction-1")
    assert (play["Paras"].hex, play["Paras"].aboard, play.knows("nato", "Transport aircraft")) == ("1010", "", False)


def test_an_escorted_transport_is_fired_on_without_ecm_and_flies_on():
    air = "nato Home base 1010 capacity=3", "nato Eagle air aa=8 base=Home mode=offensive capacity=3"
    play = position(PARAS, *air, "wp Flak ground 1020 role=support aa=5")
    play.do("nato", "airlift", units=["Paras"], escort=["Eagle"], each_turn=3)
    detect(play, "Transport aircraft")
    detect(play, "Eagle")
    play.do("wp", "anti-air", units=["Flak"], anyway=True, dice=[5])
    play.answer("nato", units=["Transport aircraft"])
    play.do("nato", "drop", hex="1030", dice=[1])
    play.do("nato", "land")
    assert (play["Paras"].hex, play["Paras"].flipped, play["Eagle"].marker) == ("1030", True, "")


@pytest.mark.parametrize("moves_at_once", [True, False])
def test_dropped_troops_may_still_move_in_that_segment_but_not_fly_again(moves_at_once):
    play = position(PARAS + " mode=reserve", phase="initiative-2")
    play.do("nato", "airlift", each_turn=3)
    play.do("nato", "drop", hex="1030", dice=[1])
    with pytest.raises(Refusal, match="has moved"):
        play.do("nato", "airlift", units=["Paras"])
    if moves_at_once:
        play.do("nato", "move-ground", units=["Paras"], hex="1031")
    else:
        play.go_to("initiative-3")
    with pytest.raises(Refusal, match="moved in this turn already"):
        play.do("nato", "move-ground", units=["Paras"], hex="1032")


def test_at_a_table_the_adn_fires_on_a_transport_before_it_drops():
    play = position(PARAS, "wp Radar adn 1031", "wp Field base 1035")
    play.do("nato", "airlift", each_turn=3)
    play.do("nato", "drop", hex="1030", dice=[4])
    assert play["Paras"].flipped and play["Paras"].hex == "1010"
    play.answer("wp", dice=[1])
    assert play["Paras"].hex == "1030"


def test_a_drop_onto_a_hidden_unit_finds_it_and_the_troops_stay_aboard():
    play = position(PARAS, "wp Army ground 1030 role=hq", hidden_hqs=True)
    play.do("nato", "airlift", each_turn=3)
    play.do("nato", "drop", hex="1030", dice=[10])
    assert play.knows("nato", "Army") and play["Paras"].aboard and play["Paras"].hex == "1010"


def test_what_was_queued_for_a_transport_that_has_left_the_game_does_nothing():
    play = position(PARAS, "wp Field base 1040 capacity=3", "wp MiG air aa=6 base=Field")
    play.do("nato", "airlift", units=["Paras"], each_turn=3)
    transport = play["Transport aircraft"].id
    terms = {"e3a": False, "drm": 0, "cover": "clear", "range": 0}
    play.go_to("reaction-1")

    def queue(t):
        t.then(escalation.irradiate, units=[transport], hits=4)
        t.then(
            air_combat.answer_attack,
            aims={play["MiG"].id: transport},
            targets={transport: 1},
            terms=terms,
            at_once=True,
        )

    airborne(play, "MiG", "1030")
    detect(play, "MiG")
    play.run(queue)
    assert "skipped" not in play.log()


def test_no_transport_takes_off_from_a_base_that_is_out_of_supply():
    """[8.2]"""
    play = position("nato Strip base 1010 capacity=3", "nato Paras ground 1010 strength=4 lift=paratroop")
    play.set("Strip", supply="out")
    with pytest.raises(Refusal, match="out of supply"):
        play.do("nato", "airlift", each_turn=3)


def test_helicopters_need_no_working_base_where_the_ground_may_be_open():
    """[16.4.3.4]"""
    play = position("nato Strip base 1010 capacity=1 hits=1", PARAS)
    play.do("nato", "airlift", by="helicopter", each_turn=3)
    assert play["Paras"].aboard


@pytest.mark.parametrize(("by", "flies"), [("helicopter", False), ("aircraft", True)])
def test_a_helicopters_path_is_ten_hexes_in_all(by, flies):
    play = position(PARAS, mode="blind")
    play.do("nato", "airlift", by=by, each_turn=3)
    marker = play[f"Transport {by}"].marker
    play.do("nato", "move-path", marker=marker, path="1018 1016")
    assert is_allowed(play, "nato", "move-path", marker=marker, path="1015") == flies
    play.do("nato", "drop", dice=[1])


def test_no_transport_aircraft_takes_off_from_a_destroyed_base():
    play = position(PARAS, "nato Home base 1010 capacity=3")
    play.set("Home", lost=True)
    assert not is_allowed(play, "nato", "airlift", each_turn=3)


ESCORT = "nato Home base 1014 capacity=3", "nato Eagle air aa=8 ma=60 base=Home mode=offensive capacity=3 ifr=yes"


def _fly(play, name, hex):
    if play.view().blind:
        play.do("nato", "move-path", marker=marker_of(play, name), path=hex)
    else:
        play.do("nato", "move-marker", marker=marker_of(play, name), hex=hex)


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize("first", ["Eagle", "Transport helicopter"])
def test_an_escort_from_another_hex_forms_up_with_the_transport(mode, first):
    """[16.4.2, 16.4.3.4]"""
    play = position(PARAS, *ESCORT, mode=mode)
    lift = {"by": "helicopter", "escort": ["Eagle"], "each_turn": 3}
    assert not is_allowed(play, "nato", "airlift", form_up="1014", **lift)
    play.do("nato", "airlift", form_up="1012", **lift)
    assert (hex_of(play, "Transport helicopter"), hex_of(play, "Eagle")) == ("1010", "1014")
    _fly(play, first, "1012")
    assert not is_allowed(play, "nato", "drop", **{} if mode == "blind" else {"hex": "1212"})
    _fly(play, "Transport helicopter" if first == "Eagle" else "Eagle", "1012")
    _fly(play, "Eagle", "1212")
    play.do("nato", "drop", dice=[1])
    play.do("nato", "land")
    assert (play["Paras"].hex, play["Eagle"].marker, play["Eagle"].lost) == ("1212", "", False)


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_an_escort_that_never_met_its_transport_goes_home(mode):
    play = position(PARAS, *ESCORT, mode=mode)
    play.do("nato", "airlift", escort=["Eagle"], form_up="1012", each_turn=3)
    assert not play.go_to("reaction-1")["Eagle"].marker


def test_an_escort_that_aborts_lands():
    """[14.2]"""
    play = position(PARAS.replace("1010", "1014"), *ESCORT)
    play.do("nato", "airlift", escort=["Eagle"], each_turn=3)
    hit(play, "Eagle", 1)
    play.run(lambda t: t.then(landing.regroup, marker=play["Eagle"].marker))
    play.do("nato", "drop", hex="1020", dice=[1])
    assert not play.go_to("reaction-1")["Eagle"].marker


def test_an_escort_needs_the_range_for_the_drop_hex():
    """[11.2]"""
    play = position(PARAS.replace("1010", "1014"), *ESCORT)
    play.do("nato", "airlift", escort=["Eagle"], each_turn=3)
    assert not is_allowed(play, "nato", "drop", hex="1045")
    assert is_allowed(play, "nato", "drop", hex="1044")


def test_an_escort_may_refuel():
    """[8.6, 30.7]"""
    play = position(PARAS.replace("1010", "1014"), *ESCORT, refueling=True)
    play.do("nato", "airlift", escort=["Eagle"], refuel=True, each_turn=3)
    play.do("nato", "drop", hex="1045")
    assert supply(play, "nato") == 498


def test_a_jammer_may_escort_a_transport():
    """[30.17]"""
    raven = "nato Raven air role=ew ecm=9 base=Home mode=offensive"
    play = position(PARAS, "nato Home base 1010 capacity=3", raven, jamming=True)
    play.do("nato", "airlift", escort=["Raven"], each_turn=3)
    assert (play["Raven"].task, supply(play, "nato")) == ("jammer", 498)


def test_a_blind_drop_is_questioned_until_the_transport_has_flown():
    play = position(PARAS, mode="blind")
    play.do("nato", "airlift", units=["Paras"], by="helicopter", each_turn=3)
    assert not is_allowed(play, "nato", "drop")
