"""Gulf Strike's rarer forms on a phone: a landing, mines, a withdrawal and a repair."""

from referee.engine.running.start import Setup
from tests.support.gulf import EAGLE, RIFLES, TANKS, US_BASE, order
from tests.support.play import scenario_of

SEED = 3
SHIP = "a|Gator|surface|role=amph nation=US ma=3 capacity=3 hex=2014"
MARINES = "a|Marines|ground|role=marine nation=US strength=4 hex=2014"
BOAT = "a|Boat|submarine|role=ssn nation=US mines=lay ma=4 hex=J9"


def seated(evening, side, phase, *units):
    scenario = scenario_of("gulf-strike", order(*units), political_events=False)
    game = evening.create(Setup(scenario), SEED)
    evening.skip_to(game, phase)
    evening.open_seats(game.id)
    return evening.seat(side)


def test_marines_embark_and_land_while_a_submarine_lays_mines(evening):
    us = seated(evening, "a", "initiative-1", SHIP, BOAT, MARINES, RIFLES)
    us.tap("More")
    us.tap("Load a truck or ship")
    us.snap("gulf-load")
    us.tap("Load")
    us.tap("Move along a path")
    us.choose("Naval A")
    us.type("Turning points", "2015")
    us.tap("Move")
    us.tap("Unload or drop")
    us.choose("Clear")
    us.snap("gulf-unload")
    us.tap("Unload")
    us.sees("Combat at 2015: Marines against Rifles")

    us.tap("More")
    us.tap("Lay or sweep mines")
    us.snap("gulf-mines")
    us.tap("Do it")
    us.sees("The mine level in J9 is 1")


def test_a_unit_is_offered_one_attempt_to_withdraw(evening):
    iran = seated(evening, "b", "reaction-3", f"{TANKS} formation=hasty-defense", RIFLES)
    iran.tap("Withdraw from enemy armor")
    iran.type("To hex", "2016")
    iran.snap("gulf-withdraw")
    iran.tap("Withdraw")
    iran.sees("Strength 12 against 4: needs 8 or more")
    assert not iran.page.get_by_role("link", name="Withdraw from enemy armor", exact=True).count()


def test_a_repair_costs_a_supply_point(evening):
    us = seated(evening, "a", "end", US_BASE, f"{EAGLE} hits=1")
    us.tap("Repair")
    us.snap("gulf-repair")
    us.tap("Repair")
    us.sees("1 SP, repair of Eagle: 39 left")
