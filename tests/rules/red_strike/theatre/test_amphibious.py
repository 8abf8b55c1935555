"""Amphibious transport and landings [17.10]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike import events
from referee.rules.red_strike.battlefield.hits import hits_left
from referee.rules.red_strike.politics.escalation import Cloud
from referee.rules.red_strike.politics.world_opinion import Tension
from tests.support.air import AirWar
from tests.support.fleets import hex_of, marker_of, position, sail
from tests.support.ground import one_result, settle

MARINES = "nato Marines ground 1010 role=infantry strength=6 reduced=4 lift=marine"
COAST = "area: 0101-2020; sea: 0101-2020; clear: 0116-2020; port: 1010; coast: 1015"


def off_the_beach():
    play = position(
        MARINES, "nato Alder surface 1010 role=sag capacity=4", "wp Rifles ground 1015 strength=4", chart=COAST
    )
    play.do("nato", "sealift", units=["Marines"], each_turn=3)
    sail(play, "nato", "Amphibious transport", "Alder", hex="1014")
    play.do("nato", "land-troops", hex="1015")
    assert (play["Marines"].hex, play["Marines"].landing) == ("1014", "escorted")
    return play


def test_a_landing_on_an_empty_clear_beach():
    play = position(MARINES, chart=COAST, moves=1)
    play.do("nato", "sealift", units=["Marines"], each_turn=3)
    with pytest.raises(Refusal, match="Move the transport"):
        play.do("nato", "land-troops", hex="1015")
    sail(play, "nato", "Amphibious transport", hex="1015")
    play.do("nato", "land-troops")
    assert play["Marines"].hex == "1015" and play["Marines"].alighted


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


def test_an_opposed_landing_is_fought_with_its_escorts_modifier_and_settled():
    play = off_the_beach().go_to("combat-1")
    play.do("nato", "ground-attack", target="Rifles", attackers=["Marines"])
    while asked := play.question("umpire"):
        play.answer(asked.side, **{field.name: field.choices[0][0] for field in asked.fields if field.required})
    assert "+3 naval escort" in play.log() and play["Rifles"].flipped
    assert (play["Marines"].hex, play["Rifles"].hex != "1015") == ("1015", True)


def test_only_a_clear_beach_lets_marines_move_on():
    play = position(MARINES, chart=f"{COAST}; woods: 1015; coast: 1015")
    play.do("nato", "sealift", each_turn=3)
    sail(play, "nato", "Amphibious transport", hex="1015")
    play.do("nato", "land-troops")
    with pytest.raises(Refusal, match="moved in this turn already"):
        play.do("nato", "move-ground", units=["Marines"], hex="1016")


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
        forms.append(([field.stored() for field in play.fields("nato", "land-troops").values()], play.log("nato")))
    assert forms[0] == forms[1]


def test_hidden_troops_land_unnamed():
    play = position(MARINES, chart=COAST, mode="blind", hidden_ground=True)
    play.do("nato", "sealift", each_turn=3)
    play.do("nato", "move-path", marker=marker_of(play, "Amphibious transport"), path="1015", anyway=True)
    play.do("nato", "land-troops")
    assert play["Marines"].hex == "1015" and "Marines" not in play.log("wp") + play.log("table")


def test_an_escort_under_its_own_marker_follows_a_transport_that_stands_off():
    escort = "nato Alder surface 1010 role=sag capacity=4"
    play = position(MARINES, escort, "wp Army ground 1015 role=hq", chart=COAST, hidden_hqs=True)
    play.do("nato", "sealift", each_turn=3)
    for name in ("Alder", "Amphibious transport"):
        sail(play, "nato", name, hex="1015")
    play.do("nato", "land-troops")
    play.answer("nato", hex="1014")
    assert (hex_of(play, "Alder"), play["Marines"].landing) == ("1014", "escorted")


def test_troops_off_a_defended_beach_have_declared_their_combat():
    play = off_the_beach().go_to("combat-1")
    with pytest.raises(Refusal, match="must attack the beach"):
        play.do("nato", "next-phase")


def test_troops_go_ashore_if_the_defender_has_gone():
    play = off_the_beach()
    play.set("Rifles", hex="1018")
    assert play.go_to("initiative-2")["Marines"].hex == "1015"


def test_troops_aboard_cannot_march_off_and_are_in_supply_as_they_land():
    """[8.1, 11.4]"""
    play = position(MARINES, chart=COAST)
    play.set("Marines", supply="out")
    play.do("nato", "sealift", each_turn=3)
    with pytest.raises(Refusal, match="aboard"):
        play.do("nato", "move-ground", units=["Marines"], hex="1016")
    sail(play, "nato", "Amphibious transport", hex="1015")
    play.do("nato", "land-troops")
    assert play["Marines"].supply == "in"


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_a_transport_sails_thirty_hexes_in_all(mode):
    """[17.10]"""
    play = position(MARINES, chart="area: 0101-4020; sea: 0101-4020; coast: 1010; port: 1010", mode=mode)
    play.do("nato", "sealift", units=["Marines"], each_turn=3)

    def go(hex):
        if mode == "table":
            sail(play, "nato", "Amphibious transport", hex=hex)
        else:
            play.do("nato", "move-path", marker=marker_of(play, "Amphibious transport"), path=hex, stop=False)

    go("3010")
    go("2010")
    with pytest.raises(Refusal, match="30 hexes"):
        go("1810")


def test_troops_never_land_on_the_strategic_map():
    """[22.1]"""
    play = position(MARINES)
    play.do("nato", "sealift", units=["Marines"], each_turn=3)
    sail(play, "nato", "Amphibious transport", hex="D15")
    with pytest.raises(Refusal, match="strategic map"):
        play.do("nato", "land-troops", hex="D15")


@pytest.mark.parametrize(("aim", "hits"), [({"hex": "1010"}, 0), ({"target": "Marines"}, 0), ({"hex": "1013"}, 4)])
def test_a_nuclear_attack_hits_troops_where_their_transport_is(aim, hits):
    """[17.10, 18.2.2]"""
    play = position(MARINES, chart=COAST)
    play.do("nato", "sealift", units=["Marines"], each_turn=3)
    sail(play, "nato", "Amphibious transport", hex="1013")
    play.run(lambda t: t.change(t.one(Tension), released=("wp",)))
    play.do("wp", "nuclear-attack", **aim)
    assert play.go_to("reaction-1")["Marines"].hits == hits


@pytest.mark.parametrize(("defenders", "hex"), [((), "1015"), (("wp Rifles ground 1015 strength=4",), "1014")])
def test_troops_suffer_a_contaminated_hex_once_aboard_and_not_again_as_they_land(defenders, hex):
    """[17.10, 18.2.3]"""
    play = position(MARINES, "nato HQ ground 0116 role=hq size=corps support=none", *defenders, chart=COAST)
    play.run(lambda t: t.add(Cloud(side="wp", hex=hex)))
    play.do("nato", "sealift", units=["Marines"], each_turn=3)
    sail(play, "nato", "Amphibious transport", hex=hex)
    play.do("nato", "land-troops", hex="1015")
    assert (play["Marines"].hex, play["Marines"].hits) == (hex, 3)


def test_an_escort_that_stands_off_in_a_contaminated_hex_shares_its_hits():
    """[17.10, 18.2.3]"""
    escort = "nato Alder surface 1010 role=sag capacity=4"
    play = position(MARINES, escort, "wp Army ground 1015 role=hq", chart=COAST, hidden_hqs=True)
    play.run(lambda t: t.add(Cloud(side="wp", hex="1014")))
    play.do("nato", "sealift", each_turn=3)
    sail(play, "nato", "Amphibious transport", "Alder", hex="1015")
    play.do("nato", "land-troops")
    play.answer("nato", hex="1014")
    settle(play)
    assert sorted(play[name].hits for name in ("Alder", "Marines")) == [1, 2]


def test_a_strike_that_sinks_a_transport_still_meets_its_escorts_guns():
    marines = "nato Marines ground hex=1025 role=infantry strength=6 lift=marine"
    war = AirWar(f"{marines}\nnato Alder surface hex=1025 aa=5 capacity=9", flying="nato")
    war.do("nato", "sealift", units=["Marines"], each_turn=3, anyway=True)
    war.set("Marines", hits=hits_left(war["Marines"]) - 1)
    war.spot("Amphibious transport")
    war.launch("Fencer", at="1025", anyway=True)
    # Nobody detects it, so it bombs first. Then Alder fires, and misses.
    war.do("wp", "strike", target="Amphibious transport", anyway=True, dice=[10, 10, 10, 1, 10])
    assert war["Marines"].lost and "no longer applies" not in war.log("umpire")
    assert "Alder: AA 4" in war.log("umpire")


def cut_off_at_sea(raiders, **options):
    """The WP takes the port while the Marines lie off the beach."""
    chart = f"{COAST}; coast: 1010; coast: 0505; port: 0505"
    units = MARINES, "wp Rifles ground 1015 strength=4", f"wp Raiders ground 0118 {raiders}"
    play = position(*units, chart=chart, box=one_result(), **options)
    play.do("nato", "sealift", units=["Marines"], each_turn=3)
    sail(play, "nato", "Amphibious transport", hex="1014")
    play.do("nato", "land-troops", hex="1015")
    play.go_to("combat-1").set("Raiders", hex="1010")
    return play


@pytest.mark.parametrize(("raiders", "options"), [("strength=4", {}), ("role=hq", {"hidden_hqs": True})])
def test_repulsed_troops_do_not_return_to_a_port_that_enemy_troops_hold(raiders, options):
    """[10, 17.10]"""
    play = cut_off_at_sea(raiders, **options)
    play.do("nato", "ground-attack", target="Rifles", attackers=["Marines"])
    while (asked := play.question("umpire")) and "1010" not in asked.title:
        play.answer(asked.side, **{field.name: field.choices[0][0] for field in asked.fields if field.required})
    assert play["Marines"].hex == "1014" and play.knows("nato", "Raiders")
    for hex, reason in (("1010", "enemy holds"), ("0117", "no port")):
        with pytest.raises(Refusal, match=reason):
            play.answer("nato", hex=hex)
    play.answer("nato", hex="0505")
    assert play["Marines"].hex == "0505"


def test_nor_do_troops_that_give_up_their_landing():
    """[10, 17.10]"""
    play = cut_off_at_sea("strength=4")
    play.do("umpire", "next-phase", anyway=True)
    play.answer("nato", hex="0505")
    assert play.go_to("initiative-2")["Marines"].hex == "0505"


def test_without_hexes_the_lander_names_the_troops_that_hold_the_beach():
    play = position(MARINES.replace(" 1010", ""), "wp Rifles ground strength=4 reduced=3")
    play.do("nato", "sealift", units=["Marines"], each_turn=3)
    play.do("nato", "land-troops", hex="1015", held_by=["Rifles"])
    assert play["Marines"].landing == "opposed"
    play.go_to("combat-1").do("nato", "ground-attack", target="Rifles", attackers=["Marines"])
    while asked := play.question("umpire"):
        play.answer(asked.side, **{field.name: field.choices[0][0] for field in asked.fields if field.required})
    assert "17.10" in play.cited() and not play["Marines"].landing


@pytest.mark.parametrize("ground", ["neutral", "impassable"])
def test_no_landing_where_troops_cannot_be(ground):
    play = position(MARINES, chart=f"{COAST}; {ground}: 1015; coast: 1015")
    play.do("nato", "sealift", units=["Marines"], each_turn=3)
    play.submit("nato", "sail", anyway=True, marker=play["Amphibious transport"].marker, hex="1015")
    with pytest.raises(Refusal, match=f"Marines cannot be in 1015: it is {ground}"):
        play.do("nato", "land-troops", hex="1015")
