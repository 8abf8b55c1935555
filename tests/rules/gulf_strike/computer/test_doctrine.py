"""The computer in small positions, on a map that is none of the shipped scenarios'."""

import pytest

from referee.engine.computer.player import check
from referee.engine.errors import Refusal
from referee.engine.game import Scenario
from referee.engine.play.turns import Turn
from referee.importers.scenarios import shipped
from referee.rules.gulf_strike.counters.units import Marker, Unit
from referee.rules.gulf_strike.ground.ambush import Detachment
from referee.rules.gulf_strike.ground.combats import Combat
from referee.rules.gulf_strike.territory import control
from referee.rules.strike.counters.units import where
from tests.support.computer import Computer, Passer, RandomPlayer, against_computer, play_out, troubles
from tests.support.play import Play

MAP = """
area: 3001-3845
clear: 3001-3836
sea: 3037-3845
coast: 3036-3836
town: 3420
city: 3434
supply USSR: 3401
supply Iran: 3434
control a: 3001-3816
control b: 3017-3836
complete: rivers roads sources control
"""
COLUMNS = "side,name,type,role,nation,hex,base,size,strength,aa,b,as,ss,ecm,capacity,ma,reserve_capacity,lift,mode"


def row(side, name, type, **values):
    values = {"side": side, "name": name, "type": type, "nation": "USSR" if side == "a" else "Iran", **values}
    return ",".join(str(values.get(column, "")) for column in COLUMNS.split(","))


def troops(side, name, hex, strength, role="armor"):
    return row(side, name, "ground", role=role, hex=hex, size="division", strength=strength, ma=8)


def plane(side, name, base, **ratings):
    return row(side, name, "air", base=base, **{"ecm": 4, "capacity": 3, "ma": 6, **ratings})


TANKS = troops("a", "Tanks", "3417", 12)
MILITIA = troops("b", "Militia", "3420", 3, "infantry")
FIELD = row("a", "Field", "base", hex="3410")


def game(side, *rows, map=MAP, **options):
    extras = {"map": map, "score": {"hit": 1, "loss": 2, "hexes": {"3420": 5, "3434": 5}}}
    scenario = Scenario("valley", "gulf-strike", "A valley", sides={"a": "North", "b": "South"}, extras=extras)
    return against_computer(scenario, side, "\n".join((COLUMNS, *rows)), **{"start_supply": 200, **options})


def play_to(play, phase, turn=1, enemy=Passer):
    """The computer's orders, up to the beginning of that phase."""
    side = play.view().settings.computer
    computer = Computer(play, side)

    def has_come():
        now = play.view().one(Turn)
        return now.over or (now.phase, now.number) == (phase, turn)

    play_out(play, computer, enemy(play, play.view().enemy(side)), until=has_come)
    assert not troubles(play)
    return computer.sent


def test_it_closes_attacks_at_good_odds_and_takes_the_town():
    play = game("a", TANKS, MILITIA)
    play_to(play, "reaction-1")
    assert [combat.hex for combat in play.view().all(Combat)] == ["3420"]
    play.set("Militia", hits=7)
    play_to(play, "end", 2)
    assert play["Militia"].lost
    assert control.holder(play.view(), "3420") == "a"


def test_it_does_not_attack_at_bad_odds():
    play = game("a", troops("a", "Few", "3419", 3, "infantry"), troops("b", "Many", "3420", 12))
    play_to(play, "end")
    assert "Combat at" not in play.log()


def test_the_weaker_side_garrisons_the_town_and_digs_in():
    play = game("b", TANKS, troops("b", "Militia", "3422", 3, "infantry"))
    play_to(play, "end")
    assert (play["Militia"].hex, play["Militia"].formation) == ("3420", "deliberate-defense")


def test_a_reserve_joins_the_defense():
    reserve = row("b", "Reserve", "ground", role="armor", hex="3423", size="brigade", strength=3, ma=8)
    hq = row("b", "HQ", "ground", role="hq", hex="3424", ma=6, reserve_capacity=3)
    play = game("b", troops("a", "Tanks", "3419", 12), MILITIA, reserve, hq)
    play_to(play, "initiative-1")
    play.do("a", "declare-combat", target="Militia", units=["Tanks"])
    play_to(play, "assault-1")
    assert play["Reserve"].hex == "3420"


def test_away_from_an_objective_it_gives_ground():
    play = game("b", troops("a", "Tanks", "3117", 12), troops("b", "Screen", "3118", 3, "infantry"))
    play_to(play, "initiative-1")
    play.do("a", "declare-combat", target="Screen", units=["Tanks"])
    play_to(play, "initiative-2")
    assert play["Screen"].hex != "3118"


def test_it_stops_where_its_supply_line_ends_until_a_truck_brings_a_depot():
    """A Supply Line is 20 armor MP long, which in clear terrain is 20 hexes [Supply Networks]."""
    far = troops("b", "Garrison", "3434", 3, "infantry")
    alone = game("a", TANKS, far)
    play_to(alone, "end", 2)
    assert alone.view().distance("3401", alone["Tanks"].hex) == 20
    truck = row("a", "Truck", "ground", role="truck", hex="3401", ma=8, lift="brigade")
    served = game("a", TANKS, far, truck, last_turn=9)
    play_to(served, "end", 5)
    assert served.view().distance("3401", served["Tanks"].hex) > 20
    assert "is out of supply" not in served.log("a")


def test_special_forces_lie_in_wait_on_the_way_to_the_town():
    rangers = row("b", "Rangers", "ground", role="special-forces", hex="3434", size="battalion", strength=1, ma=4)
    play = game("b", TANKS, MILITIA, rangers, row("b", "Strip", "base", hex="3434"))
    play_to(play, "initiative-1")
    assert {each.hex for each in play.view().all(Detachment)} - {""} == {"3418", "3419"}


def test_one_fighter_is_on_alert_and_the_other_escorts_close_air_support():
    aircraft = plane("a", "Ace", "Field", aa=8), plane("a", "Wingman", "Field", aa=5), plane("a", "Mud", "Field", b=7)
    play = game("a", TANKS, MILITIA, FIELD, *aircraft)
    assert "fly-strike" not in [each.action for each in play_to(play, "reaction-1")]
    play_to(play, "assault-1")
    assert play["Ace"].mode == "interception"
    assert "Mud, escorted by Wingman" in play.log()
    assert not [marker for marker in play.view().all(Marker) if marker.domain == "air"]


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_it_intercepts_a_raid(mode):
    defense = FIELD, plane("a", "Ace", "Field", aa=8), row("a", "Eye", "ewda", hex="3412")
    raiders = row("b", "Strip", "base", hex="3434"), plane("b", "Raider", "Strip", b=7)
    play = game("a", troops("a", "Tanks", "3414", 1), troops("b", "Far", "3434", 9), *defense, *raiders, mode=mode)
    play_to(play, "reaction-1")
    play.do("b", "fly-strike", target="Field", strike=["Raider"])
    play_to(play, "initiative-2")
    assert "intercepts" in play.log()


def test_a_submarine_closes_on_a_transport_and_fires():
    boat = row("a", "Boat", "submarine", role="ssn", hex="3139", ss=7, ecm=3, capacity=2, ma=3)
    play = game("a", boat, row("b", "Tub", "surface", role="trans", hex="3743", ecm=1, capacity=4, ma=2))
    play_to(play, "end", 2)
    assert "Boat fires at Tub" in play.log()


def test_in_scenario_5_the_us_bombs_the_offensives_and_does_not_fire_first():
    play = against_computer("gulf-strike-5-practice", "a")
    sent = play_to(play, "end")
    assert "strikes at Offensive at C16" in play.log()
    assert "strikes at Offensive at D17" in play.log()
    assert not [unit for unit in play.view().all(Unit, "b") if unit.nation == "USSR" and unit.hits]
    assert not any(each.anyway for each in sent)
    assert where(play.view(), play["CV-63"]) != "J17"


def test_it_names_what_a_scenario_lacks():
    unrated = row("a", "Nowhere", "ground", role="armor", size="division", strength=5)
    with pytest.raises(Refusal, match=r"a painted map.*a hex for Nowhere.*the ratings of Nowhere"):
        check(Play("gulf-strike", f"{COLUMNS}\n{unrated}").view("a"))
    with pytest.raises(Refusal, match="that side's forces"):
        check(game("a", MILITIA).view("a"))
    with pytest.raises(Refusal, match="the chart “Combat Resolution Table”"):
        check(game("a", TANKS, MILITIA, practice=False).view("a"))


@pytest.mark.parametrize("side", ["a", "b"])
def test_it_does_not_play_a_scenario_whose_named_forces_are_not_entered(side):
    with pytest.raises(Refusal, match="the forces that it names"):
        check(Play(shipped()["gulf-strike-1"]).view(side))


def test_its_plan_differs_from_game_to_game():
    plays = [game("a", troops("a", "Tanks", "3218", 12), MILITIA, seed=seed) for seed in range(6)]
    for play in plays:
        play_to(play, "reaction-1")
    assert len({play["Tanks"].hex for play in plays}) > 1


def test_twin_games_whatever_the_enemy_hides():
    def orders(boat_hex, reserve_hex, answer):
        ours = TANKS, FIELD, plane("a", "Mud", "Field", b=7)
        ship = row("a", "Boat", "submarine", role="ssn", hex="3038", ss=7, ecm=3, capacity=2, ma=0)
        boat = row("b", "Lurker", "submarine", role="ss", hex=boat_hex, ss=4, ecm=1, capacity=2, ma=2)
        hidden = boat, troops("b", "Reserve", reserve_hex, 9)
        play = game("a", *ours, ship, MILITIA, *hidden, mode="blind", hidden_ground=True)
        play.do("b", "set-order", reaction="engage", answer=answer)
        return play_to(play, "end")

    first = orders("3845", "3133", "no")
    assert len(first) > 10
    assert first == orders("3844", "3735", "yes")


@pytest.mark.parametrize(
    ("scenario", "side", "options"),
    [
        ("gulf-strike-practice", "b", {}),
        pytest.param(
            "gulf-strike-practice",
            "a",
            {"mode": "blind", "checkpoints": True, "hidden_ground": True},
            marks=pytest.mark.soak,
        ),
        pytest.param("gulf-strike-5-practice", "a", {"mode": "blind"}, marks=pytest.mark.soak),
        pytest.param("gulf-strike-5-practice", "b", {}, marks=pytest.mark.soak),
    ],
)
def test_it_plays_a_whole_game_within_the_rules(scenario, side, options):
    play = against_computer(scenario, side, **options)
    computer = Computer(play, side)
    play_out(play, computer, RandomPlayer(play, play.view().enemy(side)))
    assert "The scoring is ours" in play.view().one(Turn).result
    assert not troubles(play)
    assert not any(each.anyway for each in computer.sent)
