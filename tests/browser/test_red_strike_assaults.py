"""An airdrop, a landing and a missile strike on a phone."""

from referee.engine.running.start import Setup
from tests.support.fleets import rows
from tests.support.play import scenario_of

FORCES = rows(
    "nato Paras ground 1010 role=infantry strength=4 reduced=2 lift=airborne",
    "nato Marines ground 1212 role=infantry strength=6 reduced=4 lift=marine",
    "nato Lance ground 1011 role=missile missile=Lance",
    "wp Depot installation 1016 capacity=4",
)


def test_an_airdrop_a_landing_and_a_missile(evening):
    scenario = scenario_of("red-strike", FORCES, initiative="nato")
    game = evening.create(Setup(scenario), 1)
    for _ in range(2):
        evening.server.call(game.tokens["umpire"], "/api/actions", {"action": "next-phase"})
    evening.open_seats(game.id)
    nato = evening.seat("nato")

    nato.tap("More")
    nato.tap("Launch an airmobile or paradrop transport")
    nato.choose("Paras")
    nato.type("Air combat transport: RE each turn", 3)
    nato.snap("assault-airlift")
    nato.tap("Take off")
    nato.tap("Drop the troops")
    nato.type("Hex", "1030")
    nato.snap("assault-drop")
    nato.tap("Drop")
    nato.sees("Paras drops into 1030")

    nato.tap("More")
    nato.tap("Launch an amphibious transport")
    nato.type("Amphibious combat transport: RE each turn", 3)
    nato.tap("Embark")
    nato.tap("Move ships")
    nato.type("To hex", "1220")
    nato.snap("assault-sail")
    nato.tap("Move")
    nato.tap("Land the troops")
    nato.snap("assault-land")
    nato.tap("Land")
    nato.sees("Marines lands in 1220")

    nato.tap("More")
    nato.tap("Fire a missile")
    nato.snap("assault-missile-row")
    nato.choose("Ground")
    nato.type("Its range", 8)
    nato.type("HE Hit Number", 100)
    nato.choose("Depot")
    nato.snap("assault-missile")
    nato.tap("Fire")
    nato.sees("Depot takes 1 hit")
