"""Where Gulf Strike and Red Strike differ: each case is played in both, and expects each rulebook's answer."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from referee.rules.gulf_strike.air import air_bases as gulf_bases
from referee.rules.gulf_strike.counters.initiative import Tally
from referee.rules.red_strike.sequence import BattlesWon
from referee.rules.strike import ledger
from referee.rules.strike.counters import markers
from tests.support import ground
from tests.support.gulf import ONE_HIT_A_BOX, always, order
from tests.support.play import Play, quick_roll

GULF, RED = "gulf-strike", "red-strike"


class Either(Play):
    """One position in either game. Side `a` has the initiative."""

    def __init__(self, game, *units, box=None, start="", **options):
        self.is_gulf = game == GULF
        self.a, self.b = ("a", "b") if self.is_gulf else ("nato", "wp")
        rows = order(*(f"{getattr(self, line[0])}{line[1:]}" for line in units))
        rows = rows if self.is_gulf else rows.replace("Iran", "Poland").replace("Iraq", "Hungary")
        settings = {"political_events": False, "start_supply": 400} if self.is_gulf else {"initiative": "nato"}
        super().__init__(start or game, rows, box={**ONE_HIT_A_BOX, **(box or {})}, **settings, **options)

    def spot(self, name):
        unit = self[name]
        self.run(lambda t: markers.reveal(t, [unit], ""))

    def settle(self):
        while question := self.question("umpire"):
            fields = question.fields
            self.answer(question.side, **{f.name: f.choices[0][0] for f in fields if f.required and f.choices})

    def launch(self, *names, **more):
        self.do(self.a, "launch", **({"units": names} if self.is_gulf else {"strike": names}), **more)

    def points(self, side):
        return sum(pool.points for pool in self.view().all(ledger.Pool, side))


def both(*expected):
    return pytest.mark.parametrize(("game", "expected"), list(zip((GULF, RED), expected, strict=True)))


def refused(act):
    try:
        act()
    except Refusal:
        return True
    return False


BASE, JET = "a|Home|base|nation=US capacity=9 hex=1010", "a|Jet|air|nation=US b=6 as=6 capacity=3 base=Home"
SHIP, FOE = "a|Ship|surface|as=6 capacity=4 hex=1020", "b|Foe|surface|as=6 ss=6 capacity=4 hex=1021"
TANKS = "a|Tanks|ground|role=armor nation=US size=division strength=12 reduced=6 ma=8 hex=2014"
RIFLES = "b|Rifles|ground|role=infantry nation=Iran size=division strength=5 reduced=3 ma=4 hex=2015"


def duel(game):
    """An undetected ship fires a missile at a detected one."""
    play = Either(game, SHIP, FOE, track_sequence=False, box={("detection", "Other surface v surface", "0"): 0})
    play.spot("Foe")
    play.do(play.a, "place", unit="Ship", hex="1021")
    play.do(play.a, "naval-attack", target="Foe", unit="Ship", rating="as")
    return play


# Detection


@both(False, True)
def test_the_number_is_flat_at_every_range(game, expected):
    play = Either(
        game,
        "a|Picket|surface|nation=US hex=1010",
        "b|Field|base|hex=4040",
        "b|Raider|air|b=5 base=Field",
        track_sequence=False,
    )
    play.do(play.b, "launch", **{"units" if play.is_gulf else "strike": ["Raider"]})
    notes = [play.fields(play.a, "detect", hex=hex)["detectors"].choices[0][1] for hex in ("1011", "1014")]
    assert (notes[0].partition("needs")[2] == notes[1].partition("needs")[2]) == expected


@both(False, True)
def test_firing_a_missile_reveals_a_ship(game, expected):
    assert duel(game)["Ship"].detected == expected


@both(True, False)
def test_a_submarine_out_of_range_stays_detected(game, expected):
    play = Either(game, SHIP, "b|Boat|submarine|hex=5050")
    play.spot("Boat")
    assert play.go_to("assignment", 2)["Boat"].detected == expected


def test_only_gulf_strike_can_show_the_aircraft_at_a_base():
    assert Either(GULF, BASE, JET, open_displays=True).knows("b", "Jet")
    assert not Either(RED, BASE, JET).knows("wp", "Jet")
    with pytest.raises(Refusal):
        Either(RED, BASE, JET, open_displays=True)


# The track


@both(False, True)
def test_a_surprised_ship_replies(game, expected):
    play = duel(game)
    assert bool(play.question(play.b)) == expected


@both(False, True)
def test_an_interceptor_may_fire_beyond_visual_range(game, expected):
    play = Either(game, BASE, JET, "b|Field|base|hex=1014", "b|Fighter|air|aa=6 base=Field").go_to("initiative-1")
    play.launch("Jet")
    play.spot("Jet")
    assert ("bvr" in play.fields(play.b, "intercept")) == expected


def test_bombing_is_a_formula_in_one_and_a_row_of_the_track_in_the_other():
    assert quick_roll("bombardment", [2], game=GULF, rating=6, terrain="rough") == {"hits": 2}
    with pytest.raises(Refusal):
        quick_roll("track", [2], game=GULF, rating=6, target="ground")
    box = {("combat-track", "ground", "4"): 7}
    assert quick_roll("track", [2], game=RED, box=box, rating=6, ecm=5, target="ground") == {"box": 4, "hits": 7}


@both(True, False)
def test_a_submarine_in_port_has_an_ecm_roll(game, expected):
    play = Either(
        game,
        "a|Ship|surface|b=10 capacity=4 hex=1020",
        "b|Boat|submarine|ecm=5 capacity=9 mode=in-port hex=1020",
        track_sequence=False,
    )
    play.do(play.a, "naval-attack", target="Boat", unit="Ship", rating="b")
    assert ("ECM 1, rolled" in play.log()) == expected
    assert "ECM 5" not in play.log()


# The ground war


def test_seven_against_five_is_a_differential_in_one_and_rounds_to_a_ratio_in_the_other():
    headings = {("assault-columns", "top", "headings"): "1-2 0 +2 2-1 3-1"}
    results = [quick_roll("assault", [5], game=GULF, box=headings, attack=attack, defense=5) for attack in (7, 14)]
    assert [each["column"] for each in results] == ["+2", "2-1"]
    assert [quick_roll("odds", game=RED, attack=attack, defense=5)["column"] for attack in (7, 14)] == ["1-1", "3-1"]


def test_seven_formations_last_in_one_and_five_are_chosen_for_each_combat_in_the_other():
    gulf = Either(GULF, TANKS, RIFLES).go_to("initiative-1")
    assert len(gulf.fields("a", "move-ground")["formation"].choices) == 7
    gulf.do("a", "move-ground", units=["Tanks"], formation="hasty-assault")
    assert gulf.go_to("assignment", 2)["Tanks"].formation == "hasty-assault"
    red = Either(RED, TANKS, RIFLES).go_to("combat-1")
    red.do("nato", "ground-attack")
    offered = {value for side in ("nato", "wp") for field in red.question(side).fields for value, _ in field.choices}
    assert {"ac", "ha", "da", "hd", "dd"} <= offered


def assaulted(game, hits):
    """Rifles are assaulted, with this many Hits on them whatever the die."""
    if game == GULF:
        play = Either(game, TANKS, RIFLES, box=always(0, hits)).go_to("initiative-1")
        play.do("a", "declare-combat", target="Rifles", units=["Tanks"])
        play.go_to("assault-1").do("a", "ground-attack")
        return play
    play = Either(game, TANKS, RIFLES)
    play.run(lambda t: t.then(t.game.steps["share-hits"], units=[play["Rifles"].id], hits=hits, flips=True))
    return play


@both(False, True)
def test_the_first_assault_hit_flips_a_division(game, expected):
    play = assaulted(game, 1)
    play.settle()
    assert play["Rifles"].flipped == expected


def test_a_retreat_is_optional_in_one_and_can_be_a_result_that_costs_more_to_refuse_in_the_other():
    gulf = assaulted(GULF, 3)
    gulf.answer("b", retreat="stand")
    assert (gulf["Rifles"].hex, gulf["Rifles"].hits, gulf["Rifles"].combat_strength) == ("2015", 3, 5)
    red = ground.fight(ground.front(defender="R"))
    red.answer("nato", way="0h0r-stands")
    assert red["Blue"].flipped


def test_two_artillery_units_add_two_each_in_one_and_by_the_formation_in_the_other():
    guns = [f"a|Guns {n}|ground|role=artillery nation=US hex=2014" for n in (1, 2)]
    gulf = Either(GULF, TANKS, RIFLES, *guns, box=always(0, 0)).go_to("initiative-1")
    gulf.do("a", "declare-combat", target="Rifles")
    gulf.go_to("assault-1").do("a", "ground-attack")
    assert "+4 artillery" in gulf.last()
    red = ground.front()
    red.set("3 Army HQ", support=["artillery"])
    assert "+3 artillery" in ground.engage(red, "da").last()


# Supply


@both(2, 1)
def test_pools_for_a_side_of_two_nations(game, expected):
    play = Either(game, RIFLES, RIFLES.replace("Rifles", "Allies").replace("Iran", "Iraq"))
    assert len(play.view().all(ledger.Pool, play.b)) == expected


@both(1, 0)
def test_hits_on_a_unit_at_the_end_of_the_turn_in_which_it_is_cut_off(game, expected):
    play = Either(game, RIFLES)
    if not play.is_gulf:
        play.go_to("supply")
    play.do(play.b, "set-supply", units=["Rifles"])
    assert play.go_to("assignment", 2)["Rifles"].hits == expected


@both(True, False)
def test_a_supply_line_has_a_greatest_length(game, expected):
    """At 1 MP a hex, 0255 is 20 from Iraq's source at 0235. Each depot that is linked adds as much again."""
    places = {"Near": "0255", "Far": "0256"}
    troops = [f"b|{name}|ground|nation=Iraq hex={hex}" for name, hex in places.items()]
    start = "gulf-strike-4" * (game == GULF)
    play = Either(game, *troops, start=start).go_to("end")
    assert ("depot: Far. Set their Supply Lines" in play.log(play.b)) == expected
    assert ("any length" in play.state.game.actions["set-supply"].help) != expected
    if play.is_gulf:
        relayed = Either(game, *troops, "b|Dump|depot|nation=Iraq hex=0250", start=start).go_to("end")
        assert "Set their Supply Lines" not in relayed.log()


@both(False, True)
def test_being_out_of_supply_halves_movement(game, expected):
    play = Either(game, TANKS)
    play.go_to("assignment" if play.is_gulf else "supply")
    play.set("Tanks", **{"line": "cut"} if play.is_gulf else {"supply": "out"})
    play.go_to("initiative-1")
    play.do(play.a, "move-ground", units=["Tanks"], **{"path": "2022"} if play.is_gulf else {"hex": "2018"})
    assert ("half its Movement Allowance" in play.log(play.a)) == expected
    assert play["Tanks"].hex == ("2018" if expected else "2022")


@both(2, 2)
def test_a_strike_costs_two_points_in_both(game, expected):
    play = Either(game, BASE, JET).go_to("initiative-1")
    before = play.points(play.a)
    play.launch("Jet")
    assert before - play.points(play.a) == expected


# Sorties


@both(1, 3)
def test_sorties_of_a_us_ally(game, expected):
    play = Either(game, BASE.replace("US", "UK"), JET.replace("US", "UK")).go_to("initiative-1")
    assert (gulf_bases.sortie_rate(play.view(), play["Jet"]) if play.is_gulf else play["Jet"].sorties) == expected


def two_bases(game):
    """Jets 0 and 1 are at Home, and Jets 2 and 3 Away."""
    jets = [
        JET.replace("Jet", f"Jet {n}").replace("Home", home) for n, home in enumerate(["Home", "Home", "Away", "Away"])
    ]
    return Either(game, BASE, BASE.replace("Home", "Away"), *jets).go_to("initiative-1")


@both(True, False)
def test_four_units_from_two_bases_are_too_many_for_one_mission(game, expected):
    play = two_bases(game)
    assert refused(lambda: play.launch(*(f"Jet {n}" for n in range(4)))) == expected


@both(True, False)
def test_a_mission_flies_from_one_base(game, expected):
    play = two_bases(game)
    assert refused(lambda: play.launch("Jet 0", "Jet 2")) == expected
    assert not refused(lambda: two_bases(game).launch("Jet 0", "Jet 1"))


@both(True, False)
def test_a_fourth_unit_at_a_large_base_has_no_mode(game, expected):
    play = Either(game, BASE, *(JET.replace("Jet", f"Jet {n}") for n in range(4))).go_to("initiative-1")
    assert refused(lambda: play.launch("Jet 3")) == expected


@both(False, True)
def test_a_land_base_can_fly_cap(game, expected):
    play = Either(game, BASE, "a|Fighter|air|nation=US aa=8 base=Home")
    assert ("place-cap" in play.state.game.actions and bool(play.fields(play.a, "place-cap"))) == expected


# Other


def test_the_initiative_passes_on_hits_in_one_and_on_battles_won_in_the_other():
    gulf, red = Either(GULF, TANKS).go_to("end"), Either(RED, TANKS).go_to("end")
    gulf.run(lambda t: t.change(t.one(Tally, "a"), hits=15))
    red.run(lambda t: t.change(t.one(BattlesWon, "wp"), count=1))
    assert [play.go_to("initiative-1", 2).view().one(Turn).initiative for play in (gulf, red)] == ["b", "wp"]


@both([0, 1, 4, 5], [1, 2, 5, 5])
def test_the_naval_die_is_halved(game, expected):
    assert [quick_roll("naval-activation", [die], game=game)["units"] for die in (1, 3, 9, 0)] == expected


def test_missile_fires():
    gulf = Either(GULF, *(f"a|{role}|surface|role={role} as=5" for role in ("bb", "cv", "dd")))
    red = Either(RED, "a|Big|surface|shots=8 as=5", "a|Small|surface|model=DD as=5")
    assert [gulf[name].fires for name in ("bb", "cv", "dd")] == [10, 5, 2]
    assert [red[name].shots for name in ("Big", "Small")] == [8, 2]


@pytest.mark.parametrize("game", [GULF, RED])
def test_a_counter_is_corrected_alike_in_both(game):
    play = Either(game, FOE)
    play.do(play.b, "edit-unit", unit="Foe", ecm=3, ss="")
    assert (play["Foe"].rating("as"), play["Foe"].rating("ecm"), play["Foe"].has("ss")) == (6, 3, False)
    assert "Foe" not in play.log(play.a)
