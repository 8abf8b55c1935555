"""Who may do what, and when [Sequence of Play]. The menus and the check before each action both read it."""

from referee.engine.play.timing import non_phasing, phasing
from referee.engine.state.world import World
from referee.engine.timetable import Row, at_any_time, during
from referee.rules.gulf_strike import detection
from referee.rules.gulf_strike.air import (
    air_bases,
    anti_air,
    board_strikes,
    ewda,
    interdiction,
    landing,
    missions,
    soviet_air_defense,
    strike_plans,
    strikes,
)
from referee.rules.gulf_strike.bookkeeping import forces
from referee.rules.gulf_strike.counters import clock, nations
from referee.rules.gulf_strike.ground import (
    ambush,
    assault,
    breakdown,
    combats,
    ground_movement,
    ground_orders,
    repair,
    withdrawal,
)
from referee.rules.gulf_strike.joint import interception, raids, special_forces, transport
from referee.rules.gulf_strike.light import assaulting
from referee.rules.gulf_strike.naval import mines, naval_combat, naval_movement, ports
from referee.rules.gulf_strike.network import depots
from referee.rules.gulf_strike.scenarios import special_arrivals, special_rules, unentered, victory
from referee.rules.gulf_strike.supply import supply_lines, supply_sources
from referee.rules.gulf_strike.territory import bridges, control, ground_modes
from referee.rules.strike import ledger
from referee.rules.strike.blind import giving_orders, readiness, walk
from referee.rules.strike.corrections import unit_corrections
from referee.rules.strike.detection import concealment, detect
from referee.rules.strike.orders import checkpoints

_OFFENSIVE = [air_bases.in_mode("offensive"), missions.LAST_CONCLUDED]
_PLANNED = [*map(strike_plans.as_launch, _OFFENSIVE)]
_ON_ALERT = [air_bases.in_mode("interception"), interception.TARGET_MOVED]
_SAILING = [naval_movement.UNDERWAY, naval_movement.MOVE_IN_HAND]
_GIVING_CHASE = [naval_movement.UNDERWAY, naval_movement.INTERCEPTING]
_ACTION_STAGE = ("movement", "combat", "assault")
_MAY_MOVE = (ground_modes.AT_WAR, combats.UNENGAGED, ground_modes.UNMOVED)
_MAY_ATTACK = (ground_modes.AT_WAR, combats.UNENGAGED, combats.READY_TO_ATTACK)


def _at_set_up(world: World, side: str) -> bool:
    return clock.turn(world) == 1


TIMETABLE = (
    # On land: before the Action Stages. The Global Military Phase passes by itself, so its work waits for the next.
    Row(
        [forces.reinforce, special_arrivals.land_7th_mab],
        [during("military", "assignment")],
        "Reinforcements enter at the start of the Game-Turn.",
        "Reinforcements",
        is_secret=True,
    ),
    Row(
        [supply_sources.apportion_supply],
        [during("military", "assignment")],
        "Soviet supply is apportioned as it arrives, at the start of the Game-Turn.",
        "Supply Networks",
    ),
    Row(
        [
            ground_modes.assign_reserves,
            breakdown.break_down,
            breakdown.recombine,
            special_forces.detach,
            special_forces.reform,
        ],
        [during("assignment")],
        "Units change mode, break down and re-form in the Unit Assignment Stage.",
        "Sequence of Play",
    ),
    # On land: the Movement Phases
    Row(
        [ground_movement.move_ground, withdrawal.withdraw],
        [
            during("initiative-1", who=phasing, needs=[*_MAY_MOVE, ground_modes.FRONTLINE]),
            during("initiative-2", who=phasing, needs=[*_MAY_MOVE, ground_modes.RESERVE]),
            during("reaction-3", who=phasing, needs=_MAY_MOVE),
            during(
                *("reaction-1", "reaction-2", "initiative-3"),
                who=phasing,
                needs=[*_MAY_MOVE, ground_modes.RESERVE, combats.INTO_COMBAT],
            ),
            # To change formation on the beach.
            during("movement", who=phasing, needs=[*_MAY_MOVE, ground_modes.JUST_ASHORE]),
        ],
        "Ground units move in their own side's Movement Segments.",
        "Ground Unit Modes",
    ),
    Row(
        [ambush.declare_path],
        [during("movement", who=phasing)],
        "Ground units move in their own side's Movement Segments. Going on asks the enemy.",
        "Ground Unit Modes",
    ),
    Row(
        [combats.declare_combat],
        [
            during("initiative-1", who=phasing, needs=[*_MAY_ATTACK, ground_modes.FRONTLINE]),
            during("initiative-2", who=phasing, needs=[*_MAY_ATTACK, combats.RESERVE_OR_PURSUER]),
            during("reaction-3", who=phasing, needs=_MAY_ATTACK),
        ],
        "Combat is declared by this stage's attacker, in its Movement Segment.",
        "Ground-Ground Combat",
    ),
    Row(
        [assaulting.declare],
        [during("initiative-1", "initiative-2", "reaction-3", who=phasing)],
        "Combat is declared by this stage's attacker, in its Movement Segment.",
        "Ground-Ground Combat",
    ),
    Row(
        [transport.load, transport.unload],
        [during("movement", who=phasing, needs=[transport.UNDER_WAY]), during("end", needs=[transport.BERTHED])],
        "Transports load and unload in their own side's Movement Segments, or In Port in the End Stage.",
        "Transport",
        is_secret=True,
    ),
    # On land: the Assault Segments
    Row(
        [assault.ground_attack, assaulting.attack],
        [during("assault", who=assault.is_attacker)],
        "The attacker resolves combats in the Assault Segment.",
        "Ground-Ground Combat",
    ),
    Row([raids.raid], [during("assault")], "Raids belong to the Assault Segments.", "Special Forces"),
    # On land: the End Stage
    Row([repair.repair], [during("end")], "Repairs are made in the End Stage.", "Repair", is_secret=True),
    Row(
        [depots.build_depot],
        [during("end"), during("assignment", who=_at_set_up)],
        "Depots are built at set-up and in the End Stage.",
        "Supply Networks",
    ),
    Row([depots.dismantle_depot], [during("end")], "Depots are cashed in during the End Stage.", "Supply Networks"),
    Row(
        [bridges.build_bridge],
        [during("end", needs=[bridges.RECONSTITUTING])],
        "Bridges are built in the End Stage.",
        "Bridges",
    ),
    Row(
        [bridges.destroy_bridge],
        [during("end", needs=[bridges.BOTH_ENDS_HELD])],
        "Bridges are destroyed in the End Stage.",
        "Bridges",
    ),
    # On land: what the rulebook allows at any time, and records of the board
    at_any_time(
        ground_orders.set_ground_order,
        nations.activate_nation,
        special_forces.deploy,
        special_forces.recall,
        supply_sources.transfer_supply,
        forces.add_unit,
        unentered.enter_named,
        supply_lines.set_supply,
        supply_sources.set_source,
        victory.set_control,
        control.correct_control,
    ),
    # In the air
    Row(
        [air_bases.assign_air_modes],
        [during("assignment")],
        "Modes are assigned in the Unit Assignment Stage.",
        "Air Unit Modes",
        is_secret=True,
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
        [strike_plans.fly_strike],
        [
            during("movement", who=phasing, needs=[strikes.OUT_OF_COMBAT, *_PLANNED]),
            during("combat", who=phasing, needs=[strikes.IN_COMBAT, *_PLANNED]),
        ],
        "Strikes are flown in your own Movement and Close Air Support Segments.",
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
        [board_strikes.bomb_board],
        [during("movement", "combat", who=phasing)],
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
            during("movement", needs=[interception.BY_CAP, *_ON_ALERT]),
            during("combat", needs=[interception.AT_A_FLIGHT, interception.BY_CAP, *_ON_ALERT]),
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
        [
            during("end", needs=[special_rules.SHADOW_UNDERWAY]),
            during("assignment", who=_at_set_up, needs=[special_rules.COUNCIL_IN_PORT, special_rules.SHADOW_UNDERWAY]),
        ],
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
            during("combat", who=phasing, needs=[naval_movement.NO_SHIPS]),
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
    at_any_time(concealment.show_ground_units, ledger.adjust_supply),
)
