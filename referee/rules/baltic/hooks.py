"""All that this title hands to the engine besides its things and steps. Hooks of a kind are used in this order."""

from referee.engine.map.terrain import HexesOnly
from referee.engine.running import hints
from referee.engine.running.outlook import LastTurn
from referee.rules import map_words
from referee.rules.baltic import upgrades
from referee.rules.baltic.attacks import damage, impact, launches, missile_runs, ssms
from referee.rules.baltic.bookkeeping import correctable, displays, forces, on_the_map, unfinished, uses
from referee.rules.baltic.cards import data_chart, missile_tables, search_radars
from referee.rules.baltic.computer import doctrine
from referee.rules.baltic.counters import conditions, ew, geography, rejoining
from referee.rules.baltic.defense import aaa, close_defense
from referee.rules.baltic.detection import lookouts, search
from referee.rules.baltic.flights import csar, recovery
from referee.rules.baltic.scenario import setup, weather

HOOKS = (
    # The options, in the order of their form
    conditions.MONTH,
    conditions.DAY,
    conditions.NIGHT,
    conditions.NATO_LEVEL,
    conditions.WP_LEVEL,
    conditions.NATO_DUMMIES,
    conditions.WP_DUMMIES,
    conditions.SSMS,
    conditions.DAMAGED_VP,
    conditions.CRIPPLED_VP,
    conditions.SUNK_VP,
    conditions.LAST_TURN,
    conditions.PRACTICE_SCORE,
    conditions.COMPUTER_SPEED,
    conditions.CSAR,
    conditions.HAZE,
    conditions.MIST,
    conditions.RAIN,
    conditions.CLOUDS,
    conditions.ROUGH_SEA,
    # Rolls on typed values
    aaa.naval_aaa,
    close_defense.close_defense,
    csar.csar_simple,
    csar.csar_trigger,
    damage.ship_damage,
    damage.ship_attack,
    damage.sub_target,
    geography.geography,
    impact.asm_attack,
    launches.missile_flights,
    lookouts.ship_detects_flight,
    lookouts.sea_horizon,
    missile_runs.missile_target,
    recovery.recovery,
    rejoining.way_home,
    search.naval_detection,
    ssms.ssm_order,
    weather.weather,
    weather.break_rain,
    # Displays
    displays.naval_log,
    displays.contacts,
    displays.conditions,
    # Readings on the home page
    displays.SKY,
    displays.SCORES,
    setup.LEFT_OUT,
    # The map's words and layers
    *map_words.WORDS,
    HexesOnly(),
    on_the_map.COUNTERS,
    # The order of battle and the data cards
    forces.ROSTER,
    data_chart.LINE,
    missile_tables.ASM_CARD,
    missile_tables.SSM_CARD,
    search_radars.CARD,
    ew.CARD,
    # What the umpire can correct, and what the debrief marks as a correction
    correctable.SHIPS,
    correctable.FORCES,
    correctable.FLIGHTS,
    correctable.MISSILES,
    correctable.AWARDS,
    # What an end of the game would cut short
    unfinished.UNFINISHED,
    # How the computer plays
    doctrine.DOCTRINE,
    # What a unit's page says it can do
    *uses.USES,
    # How long the game lasts
    LastTurn(lambda world: world.option("last_turn")),
    # Hints for a newcomer
    *hints.OPENING,
    *hints.CLOSING,
    # Stored names that have changed
    upgrades.RATINGS_AS_PRINTED,
)
