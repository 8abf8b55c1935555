import pytest

from referee.engine.errors import Refusal
from referee.engine.play import turns
from referee.engine.play.turns import Turn
from referee.rules.red_strike.naval import mines
from referee.rules.red_strike.naval.activations import Activations, Chase
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import where
from referee.rules.strike.orders import standing_orders
from tests.support.computer import Computer, Passer, RandomPlayer, against_computer, play_out, troubles
from tests.support.play import Play, on_map

SEA = on_map(
    "red-strike",
    "area: 4101-6416\nsea: 4101-6416\nclear: 6407-6409\ncoast: 6407-6409\nport: 6408\nzone Sound: 4101-6416",
)
HEAD = "side,name,type,role,hex,base,as,ss,ecm,capacity,ma,mines\n"
QUAY = "wp,Quay,installation,port,6408,,,,,,,\n"
PIKE = "wp,Pike,submarine,ssn,5008,,,8,5,2,20,\n"
HERON = "wp,Strip,base,,6407,,,,,2,,\nwp,Heron,mpa,,,Strip,,6,3,2,60,\n"
BARGE = "wp,Barge,surface,convoy,5608,,,,2,3,20,\n"
GUARD = "wp,Guard,surface,sag,5608,,6,6,4,4,30,\n"
PREY = "nato,Tanker,surface,convoy,4508,,,,1,3,20,\n"
EEL = "nato,Eel,submarine,ssn,5210,,,2,1,9,20,\n"
MODES = ["table", "blind"]


def game(units, *found, **options):
    play = against_computer(SEA, "wp", HEAD + units, **{"last_turn": 4, "initiative": "wp", **options})
    for name in found:
        play.run(lambda t, name=name: markers.reveal(t, [play[name]], ""))
    return play


def play_until(play, moment):
    computer = Computer(play, "wp")
    play_out(play, computer, Passer(play, "nato"), until=lambda: turns.moment(play.view()) == moment)
    assert not troubles(play)
    assert "WP went ahead anyway" not in play.log()
    return computer


def hex_of(play, name):
    return where(play.view(), play[name])


def given(computer, action):
    return [each.fields for each in computer.sent if each.action == action]


@pytest.mark.parametrize("mode", MODES)
def test_a_submarine_closes_on_a_convoy_and_attacks_it(mode):
    play = game(PIKE + PREY, "Tanker", mode=mode)
    play_until(play, "1/reaction-1")
    assert "Pike fires at Tanker" in play.log()


def test_a_submarine_lets_an_escort_pass_and_once_it_has_fired_slips_away():
    play = game(PIKE + PREY + "nato,Picket,surface,sag,4908,,,7,4,3,20,", "Tanker", "Picket", mode="blind")
    play_until(play, "1/reaction-1")
    assert "Pike fires at Picket" not in play.log()
    assert play.view().distance(hex_of(play, "Pike"), "4908") >= 3


def test_no_attack_is_made_at_bad_odds():
    play = game("wp,Skiff,surface,sag,5008,,,1,0,2,20,\nnato,Shark,submarine,ssn,5108,,,9,8,3,20,", "Shark")
    play_until(play, "1/end")
    assert "fires" not in play.log()


@pytest.mark.parametrize("mode", MODES)
def test_a_convoy_is_escorted_to_port_and_unloaded(mode):
    play = game(QUAY + BARGE + GUARD, mode=mode, naval_c3=True)
    play_until(play, "2/supply")
    assert play["Barge"].in_port
    assert play["Guard"].in_port
    play_until(play, "4/supply")
    assert "Barge has delivered" in play.log()
    assert not play["Guard"].in_port


def test_a_carrier_gets_an_escort_and_keeps_its_distance():
    play = game("wp,Flattop,surface,carrier,5310,,,,5,6,30,\n" + GUARD + EEL, "Eel", mode="blind")
    play.set("Guard", ss=None)
    play_until(play, "1/end")
    assert play.view().distance(hex_of(play, "Flattop"), "5210") == 8
    assert hex_of(play, "Guard") == hex_of(play, "Flattop")


def test_a_ship_with_nothing_left_to_fire_goes_in_and_reloads():
    play = game(QUAY + GUARD)
    play.set("Guard", ss=None, fired=2)
    play_until(play, "2/initiative-1")
    assert play["Guard"].fired == 0


@pytest.mark.parametrize("mode", MODES)
def test_a_patrol_finds_a_submarine_attacks_it_and_lands(mode):
    play = game(HERON + BARGE + EEL.replace("5210", "5709"), mode=mode)
    play_until(play, "3/end")
    assert "strikes Eel" in play.log()
    assert not play["Heron"].marker
    assert not play["Heron"].lost


@pytest.mark.parametrize("mode", MODES)
def test_mines_are_laid_once_a_turn(mode):
    play = game(PIKE.replace("20,", "20,lay"), mode=mode)
    play_until(play, "2/end")
    assert mines.minefield(play.view(), "wp", "Sound").level == 2


@pytest.mark.parametrize("mode", MODES)
def test_a_sweeper_clears_the_way_to_its_port(mode):
    play = game(QUAY + "wp,Broom,surface,minesweeper,6008,,,,1,9,20,sweep", mode=mode)
    play.do("nato", "set-mine-level", zone="Sound", level=1)
    play_until(play, "1/end")
    assert mines.minefield(play.view(), "nato", "Sound").level == 0


def test_at_one_board_it_owns_up_to_the_mines_on_its_way():
    play = game(QUAY + BARGE)
    play.do("nato", "set-mine-level", zone="Sound", level=1)
    assert given(play_until(play, "1/reaction-1"), "sail")[0]["through"] == ["Sound"]


def test_all_but_the_escorts_lie_in_wait():
    play = game(PIKE + BARGE + GUARD, mode="blind")
    play_until(play, "1/supply")
    ambush = standing_orders.reactions(play.view().game)["naval-intercept"]
    assert [standing_orders.order_for(play.view(), ambush, play[name]).answer for name in ("Pike", "Guard")] == [
        "yes",
        "no",
    ]


def test_a_submarine_that_has_found_a_convoy_keeps_its_attack_for_that():
    play = game(PIKE + PREY, "Tanker", mode="blind", initiative="nato")
    play_until(play, "1/initiative-1")
    ambush = standing_orders.reactions(play.view().game)["naval-intercept"]
    assert standing_orders.order_for(play.view(), ambush, play["Pike"]).answer == "no"


@pytest.mark.parametrize("seed", range(4))
def test_a_raider_that_cannot_attack_yet_lies_in_reach_of_its_prey_and_clear_of_the_escort(seed):
    """An attack takes 10 of its 20 MP [17.3], and the escort hears it at one hex [13.2]."""
    far = PIKE.replace("5008", "6012")
    picket = "nato,Picket,surface,sag,5210,,,7,4,3,20,"
    play = game(far + PREY + picket, "Tanker", "Picket", mode="blind", initiative="nato", seed=seed)
    play_until(play, "1/end")
    truth = play.view()
    assert "Pike fires" not in play.log()
    assert 3 <= truth.distance(hex_of(play, "Pike"), "4508") <= 11
    assert not play["Pike"].detected


def test_at_one_board_it_chases_a_convoy_that_passes_and_attacks_it():
    play = game(PIKE + PREY, "Tanker", initiative="nato")
    computer = play_until(play, "1/initiative-1")
    play.do("nato", "sail", marker=play["Tanker"].marker, hex="4608")
    while computer.move():
        pass
    assert len(given(computer, "sail")) == 2
    assert "Pike fires at Tanker" in play.log()


def intercepted():
    """The computer's convoy has sailed to 6108, and a submarine sets out after it."""
    play = game(QUAY + BARGE.replace("20", "5") + EEL.replace("5210", "5808"), "Barge")
    play_until(play, "1/initiative-1")
    play.run(lambda t: t.change(t.one(Activations, "nato"), rolled=5))
    computer = Computer(play, "wp")
    while computer.move():
        pass
    play.do("nato", "naval-intercept", units=["Eel"])
    assert not computer.move()
    return play, computer


def test_at_one_board_its_ships_wait_while_they_are_chased():
    play, computer = intercepted()
    play.do("nato", "sail", marker=play["Eel"].marker, hex="6008")
    assert not computer.move()
    play.do("nato", "naval-attack", target="Barge", unit="Eel")
    assert computer.move()


def test_a_chase_that_is_broken_off_lets_it_go_on():
    play, computer = intercepted()
    play.answer("nato", chase="off")
    assert not play.view().all(Chase)
    assert computer.move()


def test_its_approach_differs_from_game_to_game():
    plays = (against_computer("red-strike-hunt", "wp", seed=seed, mode="blind") for seed in range(3))
    approaches = {tuple(each["path"] for each in given(play_until(play, "1/end"), "move-path")) for play in plays}
    assert len(approaches) == 3


def test_it_searches_the_same_whatever_is_hidden_out_of_its_sight():
    """Submarines on the other map are beyond every search."""
    sent = []
    for hidden in (EEL.replace("5210", "B2"), EEL.replace("5210", "D9") + PREY.replace("4508", "C4")):
        play = game(QUAY + PIKE + HERON + BARGE + GUARD + hidden, mode="blind")
        if "Tanker" in hidden:
            play.do("nato", "set-order", reaction="naval-intercept", answer="yes")
        sent.append(play_until(play, "1/end").sent)
    assert sent[0] == sent[1]


def test_a_side_with_no_troops_captures_nothing_in_a_scenario_with_our_score():
    with pytest.raises(Refusal, match="Only a ground unit"):
        Play("red-strike-hunt").do("wp", "take-objective", what="port", hex="0208")


def test_the_first_hunt_ends_by_itself_with_our_score():
    play = against_computer("red-strike-hunt", "wp", mode="blind")
    play_out(play, Computer(play, "wp"), Computer(play, "nato"))
    assert play.view().one(Turn).number == 2
    assert "The scoring is ours" in play.view().one(Turn).result
    assert not troubles(play)


@pytest.mark.soak
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("side", ["nato", "wp"])
def test_it_plays_the_convoy_battle_to_its_end(side, mode):
    play = against_computer("red-strike-convoy", side, mode=mode)
    play_out(play, Computer(play, side), RandomPlayer(play, play.view().enemy(side)))
    assert not troubles(play)
    assert f"{play.view().side_name(side)} went ahead anyway" not in play.log()
