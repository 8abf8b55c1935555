import pytest

from referee.engine.play.turns import Turn
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.flights import cap, missions
from referee.rules.strike import ledger
from tests.support.computer import Computer, Passer, against_computer, play_out, troubles
from tests.support.play import on_map

FIELD = on_map("red-strike", "area: 4101-7030\nclear: 4101-5530\nsea: 5601-7030")
HEAD = "side,name,type,model,role,hex,base,aa,b,as,ecm,capacity,ma,strength,size,missile\n"
WING = """
    wp,Tarn,base,,,5410,,2,,,,5,,,,
    wp,Kite,air,MiG-29,fighter,,Tarn,7,,,4,3,60,,,
    wp,Hawk,air,MiG-29,fighter,,Tarn,7,,,4,3,60,,,
    wp,Crow,air,Su-24,strike,,Tarn,,7,,4,3,60,,,
    wp,Rook,air,Su-24,strike,,Tarn,,7,,4,3,60,,,
"""
FOE = """
    nato,Moor,base,,,4210,,1,,,,4,,,,
    nato,Wasp,air,F-111,bomber,,Moor,,8,,6,3,120,,,
"""
ARMIES = """
    wp,Guards,ground,,armor,4910,,1,,,,,0,9,division,
    nato,Lancers,ground,,armor,4810,,1,,,,,0,8,brigade,
"""
BOMBER = """
    wp,Tarn,base,,,5510,,2,,,,5,,,,
    wp,Stork,air,Tu-22M,bomber,,Tarn,,,2,1,3,120,,,AS-4
    nato,Cutter,surface,DDG,sag,7028,,9,,,5,4,30,,,
"""
MODES = ["table", "blind"]


def game(units, **options):
    return against_computer(FIELD, "wp", HEAD + units, **{"last_turn": 3, **options})


def play_until(play, phase):
    computer = Computer(play, "wp")
    play_out(play, computer, Passer(play, "nato"), until=lambda: play.view().one(Turn).phase == phase)
    assert not troubles(play)
    assert "WP went ahead anyway" not in play.log()
    return computer


def given(computer, action):
    return [each.fields for each in computer.sent if each.action == action]


@pytest.mark.parametrize("mode", MODES)
def test_it_raids_with_an_escort_keeps_a_fighter_back_and_comes_home(mode):
    play = game(WING + FOE, mode=mode)
    (raid,) = given(play_until(play, "reaction-1"), "fly-strike")
    assert {*raid["strike"]} == {play["Crow"].id, play["Rook"].id}
    (escort,) = play.view().each(Unit, raid["escort"])
    assert play["Hawk" if escort.name == "Kite" else "Kite"].mode == "interception"
    assert "strikes Moor" in play.log()
    assert not missions.in_flight(play.view())


def test_it_flies_no_raid_with_its_last_supply_points():
    play = game(WING + FOE, wp_supply=7)
    assert not given(play_until(play, "reaction-1"), "fly-strike")
    assert ledger.pool_of(play.view(), "wp").points == 7


def test_its_cap_reaches_its_troops_and_keeps_out_of_the_enemys_missiles():
    more = "wp,Owl,air,MiG-29,fighter,,Tarn,7,,,4,3,60,,,\nnato,Radar,adn,,,4410,,5,,,,,,,,"
    play = game(WING + FOE + ARMIES + more)
    play_until(play, "supply")
    (patrol,) = cap.patrols(play.view(), "wp")
    assert play.view().distance(patrol.hex, "4910") <= 4
    assert play.view().distance(patrol.hex, "4410") > 6


@pytest.mark.parametrize("mode", MODES)
def test_it_fires_a_missile_from_out_of_reach_of_a_ships_guns(mode):
    play = game(BOMBER, mode=mode)
    play.set("Cutter", detected=True)
    play.set(play.view().lookup(play["Cutter"].marker).name, seen=True, covered=False)
    computer = play_until(play, "reaction-1")
    assert given(computer, "missile-strike")
    assert not play["Stork"].marker


def test_it_intercepts_a_raid_on_its_base():
    play = game(WING + FOE + "wp,Mast,adn,,,5110,,4,,,,,,,,", initiative="nato")
    play.set("Wasp", mode="offensive", ecm=20)
    computer = play_until(play, "initiative-1")
    play.do("nato", "fly-strike", target="Tarn", strike=["Wasp"])
    play_out(play, computer, Passer(play, "nato"), until=lambda: not missions.in_flight(play.view()))
    assert "intercepts" in play.log()


def test_the_player_says_whether_its_fighters_catch_a_mission_flown_by_hand():
    play = game(WING + FOE + "wp,Mast,adn,,,5110,,4,,,,,,,,", initiative="nato")
    play.set("Wasp", mode="offensive", ecm=20)
    computer = play_until(play, "initiative-1")
    play.do("nato", "launch", strike=["Wasp"])
    play.do("nato", "strike", target="Mast")
    while computer.move():
        pass
    assert "catch" in play.question("nato").title


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("attacker", ["wp", "nato"])
def test_it_flies_close_air_support_before_the_roll(mode, attacker):
    play = game(WING + FOE + ARMIES, initiative=attacker, mode=mode).go_to("combat-1")
    troops = ["Guards", "Lancers"] if attacker == "wp" else ["Lancers", "Guards"]
    play.do(attacker, "ground-attack", target=troops[1], attackers=troops[:1])
    if attacker == "nato":
        play.answer("wp", cas=True)
    play_until(play, "initiative-2")
    assert "flies CAS against Lancers" in play.log()


def test_it_parks_what_a_base_has_no_room_for_and_repairs_the_base():
    play = game(WING + FOE)
    play.set("Tarn", hits=3)
    play_until(play, "supply")
    assert sum(play[name].mode != "parked" for name in ("Kite", "Hawk", "Crow", "Rook")) == 2
    play_until(play, "assignment")
    assert play["Tarn"].hits == 2


def test_two_seeds_give_different_plans():
    def target(seed):
        play = game(WING + FOE + "nato,Fen,base,,,4212,,1,,,,4,,,,", seed=seed)
        (raid,) = given(play_until(play, "reaction-1"), "fly-strike")
        return play.view("wp").get(Unit, raid["target"]).name

    assert {target(seed) for seed in range(5)} == {"Moor", "Fen"}


@pytest.mark.parametrize("mode", MODES)
def test_its_plan_is_the_same_whatever_is_parked_at_the_enemys_bases(mode):
    def sent(base):
        hidden = f"nato,Fen,base,,,4212,,1,,,,4,,,,\nnato,Moth,air,A-10,strike,,{base},,7,,2,3,60,,,"
        computer = Computer(play := game(WING + FOE + hidden, mode=mode), "wp")
        play_out(play, computer, Passer(play, "nato"), until=lambda: given(computer, "fly-strike"))
        return computer.sent

    assert sent("Moor") == sent("Fen")


def test_it_tries_for_a_ship_that_comes_near_its_own():
    ships = "wp,Picket,surface,DDG,sag,6110,,4,,,4,4,30,,,\nnato,Cutter,surface,DDG,sag,6001,,4,,,4,4,30,,,"
    play = game(ships, initiative="nato").go_to("initiative-1")
    play.do("nato", "sail", hex="6011")
    computer = Computer(play, "wp")
    while computer.move():
        pass
    assert given(computer, "detect")[-1]["hex"] == "6011"
