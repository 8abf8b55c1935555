"""Who may do what, and when [Sequence of Play]. The menus and the check before each action both read it."""

from referee.engine.play.timing import non_phasing, phasing
from referee.engine.timetable import Row, at_any_time, during
from referee.rules.gulf_strike import detection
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
from referee.rules.gulf_strike.counters import clock, nations
from referee.rules.gulf_strike.ground import ambush, assault, breakdown, combats, ground_movement, repair, withdrawal
from referee.rules.gulf_strike.joint import interception, moves, raids, special_forces, transport
from referee.rules.gulf_strike.naval import mines, naval_combat, naval_movement, ports
from referee.rules.gulf_strike.scenarios import special_arrivals, victory
from referee.rules.gulf_strike.supply import depots, supply_lines, supply_sources
from referee.rules.gulf_strike.territory import bridges, ground_modes
from referee.rules.strike import ledger
from referee.rules.strike.blind import giving_orders, readiness, walk
from referee.rules.strike.corrections import unit_corrections
from referee.rules.strike.detection import concealment, detect
from referee.rules.strike.orders import checkpoints

_OFFENSIVE = [air_bases.in_mode("offensive"), missions.LAST_CONCLUDED]
_ON_ALERT = [air_bases.in_mode("interception"), interception.TARGET_MOVED]
_SAILING = [naval_movement.UNDERWAY, naval_movement.MOVE_IN_HAND]
_GIVING_CHASE = [naval_movement.UNDERWAY, naval_movement.INTERCEPTING]
_ACTION_STAGE = ("movement", "combat", "assault")

TIMETABLE = (
    # In the air
    Row(
        [air_bases.assign_air_modes],
        [during("assignment")],
        "Modes are assigned in the Unit Assignment Stage.",
        "Air Unit Modes",
    ),
    Row(
        [ewda.place_ewda], [during("assignment")], "EWDA units are placed in the Unit Assignment Stage.", "EWDA Mission"
    ),
    Row(
        [missions.launch],
        [
            during("movement", who=phasing, needs=_OFFENSIVE),
            during("combat", who=phasing, needs=[missions.BOMBARDMENT_STRIKE, *_OFFENSIVE]),
        ],
        "Missions are flown in your own segments.",
        "Air Unit Missions",
        is_secret=True,
    ),
    Row(
        [strikes.strike],
        [
            during("movement", who=phasing, needs=[strikes.OUT_OF_COMBAT]),
            during("combat", who=phasing, needs=[strikes.IN_COMBAT]),
            during(*_ACTION_STAGE, who=strikes.while_landing, needs=[strikes.ON_THE_BEACH]),
        ],
        "Strikes are made in your own Movement and Close Air Support Segments.",
        "Air Unit Missions",
    ),
    Row(
        [interdiction.interdict, ewda.drive_off_ewda],
        [during("movement", who=phasing)],
        "That mission is flown in your own Movement Segments.",
        "Air Unit Missions",
    ),
    Row(
        [landing.land, soviet_air_defense.enter_ussr],
        [during("movement", "combat", who=phasing)],
        "Missions fly in your own segments. One that is still aloft comes home when the Action Stage ends.",
        "Air Unit Movement",
    ),
    Row(
        [interception.intercept],
        [
            during("movement", who=non_phasing, needs=_ON_ALERT),
            during("combat", who=non_phasing, needs=[interception.AT_A_FLIGHT, *_ON_ALERT]),
            during("movement", "combat", needs=[interception.BY_CAP, *_ON_ALERT]),
            during("assault", needs=[interception.AT_A_FLIGHT, *_ON_ALERT]),  # As missions still aloft come home
        ],
        "You intercept in the enemy's segments.",
        "Interception",
    ),
    Row([anti_air.anti_air], [during(*_ACTION_STAGE)], "Guns fire in the Action Stages.", "Ground-Air Combat"),
    # At sea
    Row(
        [naval_combat.naval_attack],
        [
            during("movement", who=phasing, needs=[naval_movement.UNDERWAY]),
            during("movement", who=non_phasing, needs=_GIVING_CHASE),
            during(*_ACTION_STAGE, who=strikes.while_landing, needs=[naval_movement.UNDERWAY, strikes.ON_THE_BEACH]),
        ],
        "Ships attack in the Movement Phases.",
        "Naval Unit Movement",
        is_secret=True,
    ),
    Row(
        [mines.work_mines],
        [during("movement", who=phasing, needs=[naval_movement.UNDERWAY])],
        "Mines are laid and swept in your own Movement Segments.",
        "Mines",
        is_secret=True,
    ),
    Row([mines.enter_minefield], [during("movement")], "Ships move in the Movement Phases.", "Mines"),
    Row(
        [ports.assign_naval_modes],
        [during("end"), during("assignment", who=lambda world, side: clock.turn(world) == 1)],
        "Ships change mode in the End Stage.",
        "Naval Unit Modes",
        is_secret=True,
    ),
    Row(
        [ports.reload],
        [during("end")],
        "Missiles are replenished in the End Stage.",
        "Naval Unit Supply",
        is_secret=True,
    ),
    # Moving and detecting flights and ships
    Row(
        [walk.move_path, unit_corrections.move_marker],
        [
            during("movement", who=phasing, needs=_SAILING),
            during("movement", who=non_phasing, needs=[*_GIVING_CHASE, naval_movement.MOVE_IN_HAND]),
            during("combat", who=phasing, needs=[moves.A_FLIGHT]),
            during(who=moves.has_unplaced, needs=[moves.FIRST_HEX]),
        ],
        "Flights and ships move in your own segments.",
        "Sequence of Play",
        is_secret=True,
    ),
    Row(
        [detect.detect],
        [during(*_ACTION_STAGE, needs=[detection.AFTER_A_MOVE])],
        "Detection attempts are made in the Action Stages.",
        "Detection",
    ),
    Row(
        [checkpoints.checkpoint],
        [during("movement", who=phasing)],
        "A side calls the checkpoint in its own Movement Segments.",
    ),
    # Orders, and records of what the board shows
    at_any_time(giving_orders.set_order, giving_orders.set_search, readiness.declare_ready, detect.reveal),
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
        raids.raid,
        special_forces.deploy,
        special_forces.detach,
        special_forces.recall,
        special_forces.reform,
        transport.load,
        transport.unload,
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
    # strike.detection
    at_any_time(
        concealment.show_ground_units,
    ),
    # strike
    at_any_time(
        ledger.adjust_supply,
    ),
)
