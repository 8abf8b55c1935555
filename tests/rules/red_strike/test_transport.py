"""Theatre and combat transport, special forces and anti-tank teams [11.4, 16.4.3.4, 17.10, 28, 30.16, 30.26]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike import events
from referee.rules.red_strike.battlefield import hexmarks
from referee.rules.red_strike.battlefield.allowances import allowance
from referee.rules.red_strike.battlefield.hits import take_hits
from referee.rules.red_strike.ground import atgm
from tests.support.fleets import detect, marker_of, position, sail
from tests.support.play import quick_roll

PARAS = "nato Paras ground 1010 role=infantry strength=4 reduced=2 lift=airborne"
MARINES = "nato Marines ground 1010 role=infantry strength=6 reduced=4 lift=marine"
COAST = "area: 0101-2020; sea: 0101-2020; clear: 0116-2020; port: 1010; coast: 1015"


def left(play, kind, side="nato"):
    return allowance(play.view(), side, kind).left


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


def test_the_books_mechanized_division_uses_six_re():
    play = position("nato Mech ground 1010 role=armor size=division strength=9 lift=marine")
    play.do("nato", "sealift", units=["Mech"], each_turn=7)
    assert left(play, "sea") == 1


def test_theatre_transport_counts_halves_needs_a_base_and_is_reset():
    units = PARAS + " size=battalion", MARINES, "nato Home base 1010 capacity=3", "nato Away base 1818 capacity=3"
    play = position(*units, chart="area: 0101-2020; clear: 0101-2020")
    with pytest.raises(Refusal, match="1817 has no working"):
        play.do("nato", "theatre-transport", units=["Paras"], hex="1817", each_turn=1)
    play.do("nato", "theatre-transport", units=["Paras"], hex="1818", each_turn=1)
    with pytest.raises(Refusal, match=r"takes 1 RE, and 0\.5 remain"):
        play.do("nato", "theatre-transport", units=["Marines"], hex="1818")
    assert (play["Paras"].hex, play["Paras"].moved_in, left(play.go_to("supply", 2), "theatre")) == ("1818", 1, 1)


def test_a_hit_on_the_transport_flips_its_troops_and_costs_lift_for_good():
    play = position(PARAS)
    play.do("nato", "airlift", units=["Paras"], each_turn=3)
    assert "Paras" not in play.last("wp")
    play.run(lambda t: take_hits(t, play["Transport aircraft"], 1))
    play.do("nato", "drop", hex="1030", dice=[7])
    assert (play["Paras"].hex, play["Paras"].flipped, play["Paras"].hits) == ("1030", True, 1)
    assert not play.knows("nato", "Transport aircraft") and left(play.go_to("supply", 2), "air") == 2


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


def test_a_landing_on_an_empty_clear_beach():
    play = position(MARINES, chart=COAST, moves=1)
    play.do("nato", "sealift", units=["Marines"], each_turn=3)
    with pytest.raises(Refusal, match="Move the transport"):
        play.do("nato", "land-troops", hex="1015")
    sail(play, "nato", "Amphibious transport", hex="1015")
    play.do("nato", "land-troops")
    assert play["Marines"].hex == "1015" and "half its MPs" in play.last()


def off_the_beach():
    play = position(
        MARINES, "nato Alder surface 1010 role=sag capacity=4", "wp Rifles ground 1015 strength=4", chart=COAST
    )
    play.do("nato", "sealift", units=["Marines"], each_turn=3)
    sail(play, "nato", "Amphibious transport", "Alder", hex="1014")
    play.do("nato", "land-troops", hex="1015")
    assert (play["Marines"].hex, play["Marines"].landing) == ("1014", "escorted")
    return play


@pytest.mark.parametrize(("ashore", "hex"), [(True, "1015"), (False, "1010")])
def test_an_opposed_landing_ends_ashore_or_back_in_port(ashore, hex):
    play = off_the_beach()
    play.run(lambda t: t.trigger(events.landing_fought, units=[play["Marines"].id], ashore=ashore))
    assert (play["Marines"].hex, play["Marines"].landing) == (hex, "")


def test_troops_that_do_not_attack_the_beach_sail_home():
    assert off_the_beach().go_to("initiative-2")["Marines"].hex == "1010"


def test_blind_a_sealift_is_not_heard_of():
    play = position(MARINES, chart=COAST, mode="blind")
    before = play.view("wp").seq
    play.do("nato", "sealift", units=["Marines"], each_turn=3)
    play.do("nato", "move-path", marker=marker_of(play, "Amphibious transport"), path="1015", anyway=True)
    assert play.view("wp").seq == before


@pytest.mark.parametrize(
    ("target", "fields", "dice", "result"),
    [
        ("lrmu", {}, [2, 3], (1, False)),
        ("lrmu", {}, [3, 4], (0, True)),
        ("hq", {"recon": "yes"}, [3, 3], (2, False)),
        ("hq", {"guarded": "yes"}, [3, 3], (0, True)),
        ("adn", {"guarded": "yes"}, [5, 3], (1, False)),
        ("installation", {}, [7, 0], (1, True)),
        ("installation", {}, [8, 1], (0, False)),
    ],
)
def test_the_raid_table(target, fields, dice, result):
    assert tuple(quick_roll("sf-raid", dice, target=target, **fields).values()) == result


def test_a_raid_kills_only_a_missile_unit_and_a_casualty_lowers_next_turns_limit():
    targets = "wp Scud ground 1020 role=missile", "wp Radar adn 1020 hits=2", "wp Far adn 1021"
    play = position(PARAS, *targets, advanced=True)
    with pytest.raises(Refusal, match="reaches 10 hexes"):
        play.do("nato", "sf-raid", target="Far", each_turn=2)
    play.do("nato", "sf-raid", target="Scud", each_turn=2, dice=[2, 4])
    play.do("nato", "sf-raid", target="Radar", recon=True, dice=[5, 1])
    with pytest.raises(Refusal, match="0 remain"):
        play.do("nato", "sf-raid", target="Radar")
    assert (play["Scud"].lost, play["Radar"].hits, left(play.go_to("supply", 2), "sf")) == (True, 3, 1)


@pytest.mark.parametrize(("dice", "found", "teams"), [([1, 6], True, 2), ([10, 7], False, 1)])
def test_reconnaissance_has_any_range_and_loses_a_team_on_seven(dice, found, teams):
    play = position(PARAS, "wp Rifles ground 4040 strength=4", advanced=True)
    play.do("nato", "sf-recon", target="Rifles", each_turn=2, dice=dice)
    assert hexmarks.reconnoitred(play.view(), play["Rifles"]) == found
    assert left(play.go_to("supply", 2), "sf") == teams


def test_spetsnaz_take_an_empty_base_and_a_casualty_costs_all_three():
    bases = (
        "nato Near base 1012 capacity=3",
        "nato Rear base 1002 capacity=3",
        "nato Eagle air aa=8 base=Near capacity=3",
    )
    play = position(*bases, "wp Tanks ground 1020 strength=8", initiative="wp", spetsnaz=True)
    play.do("wp", "seize-base", target="Near", each_turn=4, dice=[7, 4])
    while play.question("nato"):
        play.answer("nato")
    assert (play["Eagle"].base, play["Eagle"].sorties) == (play["Rear"].id, 0)
    play.do("wp", "theatre-transport", units=["Tanks"], hex="1012", each_turn=3)
    assert left(play.go_to("initiative-1", 2), "sf", "wp") == 1 and play.fields("wp", "seize-base") is None


@pytest.mark.parametrize(("die", "strength"), [(5, 1), (6, 2), (0, 2)])
def test_an_anti_tank_team_adds_strength_and_its_parent_takes_the_first_hit(die, strength):
    units = PARAS + " atgm=yes", "nato Line ground 1015 strength=4", "wp Tanks ground 1016 strength=8"
    play = position(*units, initiative="wp", phase="combat-1", atgm=True)
    play.do("nato", "set-allowances", air=2)
    play.do("wp", "ground-attack", target="Line")
    play.answer("nato", parent="Paras", dice=[die])
    held = [play["Line"].id]
    assert (atgm.bonus(play.view(), held), left(play, "air")) == (strength, 1)
    play.run(lambda t: t.say(f"{atgm.take_first_hit(t, held, 3)} left"))
    assert (play["Paras"].hits, play["Paras"].flipped) == (1, False) and "2 left" in play.last()


def test_special_forces_find_a_hidden_hq_by_its_hex():
    play = position(PARAS, "wp Army ground 3030 role=hq", advanced=True, hidden_hqs=True)
    assert not play.knows("nato", "Army")
    play.do("nato", "sf-recon", hex="3030", each_turn=1, dice=[1, 1])
    assert play.knows("nato", "Army")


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


def test_an_opposed_landing_is_fought_with_its_escorts_modifier_and_settled():
    play = off_the_beach().go_to("combat-1")
    play.do("nato", "ground-attack", target="Rifles", attackers=["Marines"])
    while asked := play.question("umpire"):
        play.answer(asked.side, **{field.name: field.choices[0][0] for field in asked.fields if field.required})
    assert "+3 naval escort" in play.log() and play["Rifles"].flipped
    assert (play["Marines"].hex, play["Rifles"].hex != "1015") == ("1015", True)


def test_hits_on_an_undetected_transport_show_on_its_troops_only_when_they_land():
    play = position(MARINES, chart=f"{COAST}; zone Channel: 0111-2015")
    play.do("wp", "set-mine-level", zone="Channel", level=3)
    play.do("nato", "sealift", each_turn=3)
    sail(play, "nato", "Amphibious transport", hex="1015", dice=[3])
    assert play["Marines"].hits == 0
    play.do("nato", "land-troops")
    assert (play["Marines"].hits, play["Marines"].hex) == (1, "1015")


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


def test_only_a_clear_beach_lets_marines_move_on():
    play = position(MARINES, chart=f"{COAST}; woods: 1015; coast: 1015")
    play.do("nato", "sealift", each_turn=3)
    sail(play, "nato", "Amphibious transport", hex="1015")
    play.do("nato", "land-troops")
    with pytest.raises(Refusal, match="moved in this turn already"):
        play.do("nato", "move-ground", units=["Marines"], hex="1016")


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


def test_a_beach_that_a_hidden_unit_holds_is_not_walked_onto_but_assaulted_from_the_sea():
    """Troops are ashore at once only in an empty hex; an occupied one is attacked from beside it [17.10]."""
    play = position(MARINES, "wp Army ground 1015 role=hq", chart=COAST, hidden_hqs=True)
    play.do("nato", "sealift", each_turn=3)
    sail(play, "nato", "Amphibious transport", hex="1015")
    assert not play.knows("nato", "Army")
    play.do("nato", "land-troops")
    assert play.knows("nato", "Army") and play["Marines"].aboard and play["Marines"].hex == "1010"
    with pytest.raises(Refusal, match="not one of"):
        play.answer("nato", hex="1016")

    play.answer("nato", hex="1014")
    assert (play["Marines"].hex, play["Marines"].landing, play["Marines"].beach) == ("1014", "opposed", "1015")


@pytest.mark.parametrize(("sea", "marines"), [("; sea: 1014", ("1014", "opposed")), ("", ("1010", ""))])
def test_a_transport_stands_off_unasked_in_the_only_sea_hex_and_with_none_keeps_its_troops(sea, marines):
    play = position(MARINES, "wp Army ground 1015 role=hq", chart=f"{COAST}; clear: 0914-1116; coast: 1015{sea}")
    play.do("nato", "sealift", each_turn=3)
    sail(play, "nato", "Amphibious transport", hex="1015")
    play.do("nato", "land-troops")
    assert (play["Marines"].hex, play["Marines"].landing) == marines and not play.question("nato")


def test_the_landing_form_does_not_betray_a_hidden_unit_on_the_beach():
    forms = []
    for hex in ("1015", "1919"):
        play = position(MARINES, f"wp Army ground {hex} role=hq", chart=COAST, hidden_hqs=True)
        play.do("nato", "sealift", each_turn=3)
        sail(play, "nato", "Amphibious transport", hex="1015")
        forms.append((play.fields("nato", "land-troops"), play.log("nato")))
    assert forms[0] == forms[1]


def test_theatre_transport_to_a_base_that_a_hidden_unit_holds_moves_nobody_and_is_no_free_look():
    """It goes only to a base under friendly control [11.4.1]."""
    bases = "nato Home base 1010 capacity=3", "nato Away base 1818 capacity=3", "nato Rear base 0303 capacity=3"
    play = position(MARINES, *bases, "wp Army ground 1818 role=hq", hidden_hqs=True)
    play.do("nato", "theatre-transport", units=["Marines"], hex="1818", each_turn=1)
    assert play.knows("nato", "Army") and play["Marines"].hex == "1010"
    assert left(play, "theatre") == 0
    with pytest.raises(Refusal, match="has moved"):
        play.do("nato", "theatre-transport", units=["Marines"], hex="0303")


def test_hidden_troops_land_unnamed():
    play = position(MARINES, chart=COAST, mode="blind", hidden_ground=True)
    play.do("nato", "sealift", each_turn=3)
    play.do("nato", "move-path", marker=marker_of(play, "Amphibious transport"), path="1015", anyway=True)
    play.do("nato", "land-troops")
    assert play["Marines"].hex == "1015" and "Marines" not in play.log("wp") + play.log("table")


def test_a_raid_needs_a_supplied_unit_and_the_spetsnaz_try_once():
    bases = "nato Near base 1012 capacity=3", "nato Next base 1013 capacity=3"
    play = position(*bases, "wp Tanks ground 1020 strength=8", initiative="wp", spetsnaz=True, advanced=True)
    play.do("wp", "seize-base", target="Near", each_turn=9, dice=[8, 1])
    assert play.fields("wp", "seize-base") is None
    play.set("Tanks", supply="out")
    with pytest.raises(Refusal, match="supplied assault unit"):
        play.do("wp", "sf-raid", target="Next")
