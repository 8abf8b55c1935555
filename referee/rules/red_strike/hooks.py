"""All that this title hands to the engine besides its things and steps. Hooks of a kind are used in this order."""

from referee.engine.running.hints import CLOSING, OPENING
from referee.engine.running.outlook import LastTurn
from referee.engine.running.start import Extra
from referee.rules import map_words
from referee.rules.red_strike import migrations, norway, sequence
from referee.rules.red_strike.air import air_defense, air_rolls, recon
from referee.rules.red_strike.battlefield import adn, allowances, cardboard, crt, land, screening, weather
from referee.rules.red_strike.bookkeeping import (
    approaches,
    cards,
    correctable,
    false_contacts,
    forces,
    ground_approaches,
    ground_on_the_map,
    hints,
    on_the_map,
    packing,
    plots,
    track_roll,
    unfinished,
    uses,
)
from referee.rules.red_strike.computer.doctrine import DOCTRINE
from referee.rules.red_strike.counters import air_options, doctrine, options
from referee.rules.red_strike.detection import detection_table, range_charts, sensors, sonobuoys
from referee.rules.red_strike.flights import base_displays, endurance
from referee.rules.red_strike.ground import atgm, combat_odds, ground_orders, marching, obstacles, repulse, withdrawal
from referee.rules.red_strike.naval import (
    activations,
    convoys,
    mines,
    missile_table,
    naval_combat,
    naval_interception,
    sailing,
    ship_hunts,
    ship_modes,
    ssbn,
)
from referee.rules.red_strike.politics import fallout, objectives, victory, world_opinion
from referee.rules.red_strike.theatre import airdrops, missile_strikes, nuclear, reinforcements, special_forces
from referee.rules.strike import ledger, practice_score
from referee.rules.strike import migrations as strike_migrations
from referee.rules.strike import on_the_map as strike_on_the_map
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
    activations.CAPITAL_DAMAGE,
    activations.NAVAL_C3,
    air_options.FRIENDLY_FIRE,
    air_options.HARDENED,
    air_options.REFUELING,
    air_options.SINGLE_SORTIE,
    air_options.ACES,
    air_options.WEASELS,
    air_options.JAMMING,
    air_options.HIDDEN_DAMAGE,
    air_options.HELICOPTER_COVER,
    air_options.SWEDEN,
    air_options.STEALTH,
    atgm.OPTION,
    cards.CARDS,
    cards.EXPANDED,
    fallout.SPREADING,
    doctrine.DOCTRINE,
    missile_strikes.STOCKS,
    nuclear.STRANGELOVE,
    obstacles.BRIDGES,
    obstacles.REFUGEES,
    obstacles.WALLMEISTER,
    options.ADVANCED,
    range_charts.BY_BAND,
    screening.CIVIL_SHIPPING,
    sensors.HIDDEN_HQS,
    sequence.TRACK_GROUND,
    sequence.TRACK_SORTIES,
    sequence.MOVEMENT_ONLY,
    sequence.FIRST_INITIATIVE,
    sequence.NATO_SUPPLY,
    sequence.WP_SUPPLY,
    special_forces.SPETSNAZ,
    ssbn.OPTION,
    world_opinion.FIRST_DEFCON,
    victory.LAST_TURN,
    victory.MARGINS,
    weather.WEATHER,
    # Rolls on typed values
    activations.naval_activation,
    air_rolls.ground_air,
    air_rolls.adn_fire,
    air_rolls.air_air,
    air_rolls.air_ground,
    air_rolls.friendly_fire,
    airdrops.airdrop_roll,
    atgm.atgm_roll,
    combat_odds.chemical,
    convoys.convoy_entry,
    crt.odds,
    crt.ground_combat,
    detection_table.detection_roll,
    fallout.fallout,
    mines.mine_attack,
    missile_table.missile_roll,
    missile_table.patriot_roll,
    nuclear.nuclear_release,
    range_charts.band_roll,
    recon.recon_roll,
    reinforcements.mobilization,
    repulse.repulse_roll,
    sonobuoys.sonobuoy_roll,
    special_forces.raid_roll,
    special_forces.recon_roll,
    track_roll.track_roll,
    weather.weather_roll,
    withdrawal.tactical_withdrawal,
    # Displays
    giving_orders.standing_orders,
    ground_orders.ground_orders,
    ledger.ledger,
    readiness.readiness,
    adn.register,
    allowances.allowances_display,
    base_displays.bases_display,
    mines.mines_display,
    ship_modes.naval_log,
    packing.packing_up,
    plots.plots,
    reinforcements.schedule,
    victory.victory_points,
    practice_score.score_display,
    # Readings on the home page
    ledger.LEVELS,
    activations.READING,
    norway.FRONT,
    sequence.READINGS,
    world_opinion.TRACKS,
    victory.SCORES,
    weather.READING,
    # The map's words and layers
    *map_words.WORDS,
    land.NEUTRAL,
    land.WEST_BERLIN,
    objectives.RUHR,
    strike_on_the_map.COUNTERS,
    on_the_map.RANGES,
    ground_on_the_map.TRACING,
    ground_approaches.BY_LAND,
    approaches.FROM_AFAR,
    # The order of battle and the data cards
    forces.ROSTER,
    Extra("allowances", allowances.grant_allowances),
    practice_score.EXTRA,
    # Detection and movement
    sensors.SENSORS,
    concealment.FOG,
    sensors.HQ_COVER,
    endurance.AIR_MOBILITY,
    marching.ON_FOOT,
    sailing.SHIPS,
    # Standing orders, the readiness check and false contacts
    standing_orders.INTERCEPT,
    standing_orders.CAP,
    standing_orders.ANTI_AIR,
    standing_orders.SHIP_ANTI_AIR,
    standing_orders.SHIP_DEFENSE,
    air_defense.ALERT,
    air_defense.PASSING_ALERT,
    naval_combat.RETURN_FIRE,
    naval_interception.AMBUSH,
    ship_hunts.HUNT,
    readiness.MAP,
    readiness.CHARTS,
    readiness.POSITIONS,
    readiness.TERRAIN,
    readiness.RATINGS,
    range_charts.OWN_ROWS,
    readiness.LAYERS,
    readiness.troops_needed(lambda world, unit: unit.aboard),
    ground_on_the_map.COSTS,
    false_contacts.BLUFF,
    # What the umpire can correct, and what the debrief marks as a correction
    strike_correctable.UNITS,
    strike_correctable.MARKERS,
    strike_correctable.POOLS,
    correctable.ACTIVATIONS,
    correctable.ALLOWANCES,
    correctable.AWARDS,
    correctable.BATTLES,
    correctable.BATTLES_WON,
    correctable.CLOUDS,
    correctable.FEBA,
    correctable.MINES,
    correctable.RAILWAYS,
    correctable.REINFORCEMENTS,
    correctable.TENSION,
    correctable.WEATHER,
    strike_correctable.BOOKKEEPING,
    correctable.STATE,
    unit_corrections.BY_HAND,
    # Ground units that stay on the board
    cardboard.LIGHT,
    forces.BASING,
    # What an end of the game would cut short
    unfinished.UNDER_WAY,
    # The computer opponent
    DOCTRINE,
    # What a unit's page says it can do
    *uses.USES,
    # How long the game lasts
    LastTurn(lambda world: world.option("last_turn")),
    # Hints for a newcomer
    *OPENING,
    *hints.HINTS,
    *CLOSING,
    # Stored names that have changed
    strike_migrations.FALSE_CONTACTS_ARE_UNITS,
    strike_migrations.NO_CONTACT_AT_START,
    strike_migrations.RATINGS_ARE_EMPTIED,
    migrations.CHANNEL_CLAIM_IS_A_RESULT,
)
