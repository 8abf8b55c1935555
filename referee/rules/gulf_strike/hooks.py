"""All that this title hands to the engine besides its things and steps. Hooks of a kind are used in this order."""

from referee.engine.running import hints
from referee.engine.running.outlook import LastTurn
from referee.rules import map_words
from referee.rules.gulf_strike import detection
from referee.rules.gulf_strike.air import air_bases, endurance, interdiction, soviet_air_defense, strikes
from referee.rules.gulf_strike.bookkeeping import (
    approaches,
    correctable,
    false_contacts,
    forces,
    ground_approaches,
    order_of_battle,
    uses,
)
from referee.rules.gulf_strike.bookkeeping.readiness import TROOPS
from referee.rules.gulf_strike.computer.doctrine import DOCTRINE
from referee.rules.gulf_strike.counters import geography, initiative, nations, options, printed
from referee.rules.gulf_strike.ground import (
    ambush,
    assault_table,
    bombardment,
    cardboard,
    ground_orders,
    paradrop,
    reach,
    withdrawal,
)
from referee.rules.gulf_strike.joint import alert, raids, special_forces
from referee.rules.gulf_strike.naval import mines, naval_combat, naval_movement
from referee.rules.gulf_strike.network import lines
from referee.rules.gulf_strike.scenarios import places, politics, unentered, victory
from referee.rules.gulf_strike.supply import source_hexes
from referee.rules.strike import ledger, migrations, on_the_map, practice_score
from referee.rules.strike.blind import giving_orders, readiness
from referee.rules.strike.corrections import correctable as strike_correctable
from referee.rules.strike.corrections import unit_corrections
from referee.rules.strike.detection import concealment
from referee.rules.strike.orders import standing_orders

HOOKS = (
    # The options, in the order of their form
    concealment.HIDDEN_GROUND,
    ledger.TRACK_SUPPLY,
    ledger.SECRET_SUPPLY,
    standing_orders.CHECKPOINTS,
    geography.STRATEGIC_GRID,
    nations.START,
    nations.HANDICAP_A,
    nations.HANDICAP_B,
    options.TRACK_GROUND,
    options.TRACK_SORTIES,
    options.OPEN_DISPLAYS,
    options.LOSE_SUBMARINES,
    options.LOSE_SHIPS,
    options.REFUELLING,
    options.MOBILE_SUPPLY,
    options.ARM,
    options.SSN_MINES,
    options.SH3_SWEEPS,
    politics.EVENTS,
    printed.SCENARIO,
    victory.LAST_TURN,
    # Rolls on typed values
    ambush.ambush_roll,
    assault_table.assault,
    assault_table.chemical,
    bombardment.bombardment,
    detection.detection_roll,
    interdiction.interdiction,
    mines.mine_attack,
    naval_movement.naval_activation,
    paradrop.paradrop,
    politics.political_event,
    raids.raid_roll,
    soviet_air_defense.soviet_air_defense,
    strikes.track_roll,
    withdrawal.withdrawal,
    # Displays
    giving_orders.standing_orders,
    ground_orders.ground_orders,
    ledger.ledger,
    readiness.readiness,
    air_bases.air_displays,
    nations.nations,
    naval_movement.naval_log,
    politics.alliances_display,
    special_forces.special_operations,
    victory.victory,
    practice_score.score_display,
    # Readings on the home page
    ledger.LEVELS,
    initiative.READINGS,
    naval_movement.MOVES_LEFT,
    victory.RESULT,
    # The map's words and layers
    *map_words.WORDS,
    *source_hexes.OWNERS,
    on_the_map.COUNTERS,
    ground_approaches.BY_LAND,
    approaches.FROM_AFAR,
    reach.GROUND_WAR,
    places.PLACES,
    # The order of battle and the data cards
    order_of_battle.ROSTER,
    unentered.NAMED,
    cardboard.LIGHT,
    forces.BASING,
    unentered.EXTRA,
    # Detection and movement
    detection.SENSORS,
    concealment.FOG,
    endurance.FLIGHT,
    naval_movement.SAILING,
    alert.SORTIES,
    # Standing orders, the readiness check and false contacts
    standing_orders.INTERCEPT,
    standing_orders.CAP,
    standing_orders.ANTI_AIR,
    standing_orders.SHIP_ANTI_AIR,
    standing_orders.SHIP_DEFENSE,
    alert.HUNT,
    naval_combat.RETURN_FIRE,
    naval_combat.ENGAGE,
    readiness.MAP,
    readiness.CHARTS,
    readiness.POSITIONS,
    readiness.TERRAIN,
    readiness.RATINGS,
    readiness.LAYERS,
    TROOPS,
    lines.SOURCES,
    false_contacts.BLUFF,
    # What the umpire can correct, and what the debrief marks as a correction
    strike_correctable.UNITS,
    strike_correctable.MARKERS,
    strike_correctable.POOLS,
    correctable.ACTIVATIONS,
    correctable.COMBATS,
    correctable.DETACHMENTS,
    correctable.TALLIES,
    correctable.MINES,
    correctable.NATIONS,
    correctable.REINFORCEMENTS,
    correctable.SITES,
    correctable.TRANSFERS,
    correctable.WAR,
    strike_correctable.BOOKKEEPING,
    correctable.BOOKKEEPING,
    correctable.STATE,
    unit_corrections.BY_HAND,
    # What an end of the game would cut short
    victory.UNFINISHED,
    # A score of ours
    practice_score.EXTRA,
    # How the computer plays
    DOCTRINE,
    # Hints for a newcomer
    *hints.OPENING,
    *hints.CLOSING,
    # What a unit's page says it can do
    *uses.USES,
    # How long the game lasts
    LastTurn(victory.last_turn),
    # Stored names that have changed
    migrations.FALSE_CONTACTS_ARE_UNITS,
    migrations.NO_CONTACT_AT_START,
    migrations.RATINGS_ARE_EMPTIED,
    assault_table.OWN_HEADINGS,
)
