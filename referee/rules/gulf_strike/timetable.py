"""Who may do what, and when [Sequence of Play]. The menus and the check before each action both read it."""

from referee.engine.timetable import at_any_time
from referee.rules.gulf_strike.air import (
    air_bases,
    anti_air,
    ewda,
    interdiction,
    landing,
    missions,
    soviet_air_defense,
    strikes,
)
from referee.rules.gulf_strike.bookkeeping import forces
from referee.rules.gulf_strike.counters import nations
from referee.rules.gulf_strike.ground import ambush, assault, breakdown, combats, ground_movement, repair, withdrawal
from referee.rules.gulf_strike.joint import interception, raids, special_forces, transport
from referee.rules.gulf_strike.naval import mines, naval_combat, ports
from referee.rules.gulf_strike.scenarios import special_arrivals, victory
from referee.rules.gulf_strike.supply import depots, supply_lines, supply_sources
from referee.rules.gulf_strike.territory import bridges, ground_modes
from referee.rules.strike import ledger
from referee.rules.strike.blind import giving_orders, readiness, walk
from referee.rules.strike.corrections import unit_corrections
from referee.rules.strike.detection import concealment, detect
from referee.rules.strike.orders import checkpoints

TIMETABLE = (
    # gulf_strike.air
    at_any_time(
        air_bases.assign_air_modes,
        anti_air.anti_air,
        ewda.drive_off_ewda,
        ewda.place_ewda,
        interdiction.interdict,
        landing.land,
        missions.launch,
        soviet_air_defense.enter_ussr,
        strikes.strike,
    ),
    # gulf_strike.bookkeeping
    at_any_time(
        forces.add_unit,
        forces.reinforce,
    ),
    # gulf_strike.counters
    at_any_time(
        nations.activate_nation,
    ),
    # gulf_strike.ground
    at_any_time(
        ambush.declare_path,
        assault.ground_attack,
        breakdown.break_down,
        breakdown.recombine,
        combats.declare_combat,
        ground_movement.move_ground,
        repair.repair,
        withdrawal.withdraw,
    ),
    # gulf_strike.joint
    at_any_time(
        interception.intercept,
        raids.raid,
        special_forces.deploy,
        special_forces.detach,
        special_forces.recall,
        special_forces.reform,
        transport.load,
        transport.unload,
    ),
    # gulf_strike.naval
    at_any_time(
        mines.enter_minefield,
        mines.work_mines,
        naval_combat.naval_attack,
        ports.assign_naval_modes,
        ports.reload,
    ),
    # gulf_strike.scenarios
    at_any_time(
        special_arrivals.land_7th_mab,
        victory.set_control,
    ),
    # gulf_strike.supply
    at_any_time(
        depots.build_depot,
        depots.dismantle_depot,
        supply_lines.set_supply,
        supply_sources.apportion_supply,
        supply_sources.set_source,
        supply_sources.transfer_supply,
    ),
    # gulf_strike.territory
    at_any_time(
        bridges.build_bridge,
        bridges.destroy_bridge,
        ground_modes.assign_reserves,
    ),
    # strike.blind
    at_any_time(
        giving_orders.set_order,
        giving_orders.set_search,
        readiness.declare_ready,
        walk.move_path,
    ),
    # strike.corrections
    at_any_time(
        unit_corrections.move_marker,
    ),
    # strike.detection
    at_any_time(
        concealment.show_ground_units,
        detect.detect,
        detect.reveal,
    ),
    # strike
    at_any_time(
        ledger.adjust_supply,
    ),
    # strike.orders
    at_any_time(
        checkpoints.checkpoint,
    ),
)
