"""Who may do what, and when [5-9, 19]. The menus and the check before each action both read it."""

from referee.engine.play.timing import non_phasing, phasing
from referee.engine.timetable import Prerequisite, Row, Window, at_any_time, during
from referee.rules.red_strike import norway
from referee.rules.red_strike.air import anti_air, interception, recon, strike_plans, strikes, sweeps
from referee.rules.red_strike.battlefield import air_bases, weather
from referee.rules.red_strike.battlefield.modes import AT_SEA, FRONTLINE, FRONTLINE_ATTACKERS, RESERVE
from referee.rules.red_strike.bookkeeping import cards, forces, track_corrections
from referee.rules.red_strike.detection import range_charts, sonobuoys
from referee.rules.red_strike.flights import base_status, cap, close_support, ewda, ferries, landing, missions, searches
from referee.rules.red_strike.ground import (
    ground_combat,
    ground_orders,
    headquarters,
    marching,
    obstacles,
    repulse,
    reserves,
)
from referee.rules.red_strike.light import declaring
from referee.rules.red_strike.naval import (
    mines,
    naval_combat,
    naval_guns,
    naval_interception,
    sailing,
    ship_hunts,
    ship_modes,
    ssbn,
)
from referee.rules.red_strike.naval.activations import INTERCEPTING, TARGET_MOVING
from referee.rules.red_strike.politics import objectives, victory, world_opinion
from referee.rules.red_strike.theatre import (
    airdrops,
    amphibious,
    channel,
    income,
    missile_strikes,
    nuclear,
    reinforcements,
    special_forces,
    supply,
    transport,
)
from referee.rules.strike import ledger
from referee.rules.strike.blind import giving_orders, readiness, walk
from referee.rules.strike.corrections import unit_corrections
from referee.rules.strike.detection import concealment, detect
from referee.rules.strike.orders import checkpoints


def _by_ground_mode(*needs: Prerequisite) -> list[Window]:
    """A side's own segments, each for the ground units whose mode allows it [9, 15.2]."""
    return [
        during("initiative-1", who=phasing, needs=[FRONTLINE, *needs]),
        during("reaction-1", "initiative-2", "reaction-2", "initiative-3", who=phasing, needs=[RESERVE, *needs]),
        during("reaction-3", who=phasing, needs=needs),
    ]


TIMETABLE = (
    # As the turn begins. The app runs the Strategic Stage, so its cards and reinforcements wait for the next phase.
    Row([cards.play_card], [during("assignment")], "Cards are played as the turn begins.", "30.23"),
    Row(
        [reinforcements.bring_on],
        [
            during("assignment", needs=[reinforcements.NOT_BY_LINE]),
            during("movement", who=phasing, needs=[reinforcements.BY_LINE]),
        ],
        "Reinforcements are placed as the turn begins.",
        "6.3",
        is_secret=True,
    ),
    Row(
        [reserves.assign_reserves],
        [during("assignment")],
        "Modes are assigned in the Unit Assignment Phase.",
        "15.2",
        is_secret=True,
    ),
    Row(
        [ship_modes.assign_naval_modes],
        [during("assignment")],
        "Modes are assigned in the Unit Assignment Phase.",
        "17.2",
    ),
    Row(
        [obstacles.place_wallmeister],
        [during("assignment", "supply")],
        "They are placed in the Administrative Stage.",
        "30.10",
    ),
    # The Supply Phase
    Row(
        [supply.set_supply],
        [during("supply")],
        "A supply state changes only in the Supply Phase.",
        "8.1",
        is_secret=True,
    ),
    Row([income.set_income], [during("supply")], "Income arrives in the Supply Phase.", "8.6", is_secret=True),
    Row([ship_modes.reload], [during("supply")], "Ships reload in the Supply Phase.", "17.3.1.2"),
    # The Movement Phases, on land
    Row(
        [marching.move_ground, marching.march, transport.theatre_transport, airdrops.airlift, amphibious.sealift],
        _by_ground_mode(),
        "Ground units move in their own side's segments.",
        "15.2",
        is_secret=True,
    ),
    Row([repulse.repulse], _by_ground_mode(), "A repulse is part of a move, in your own segment.", "11.1.2"),
    Row(
        [airdrops.drop, amphibious.land_troops],
        [during("movement", who=phasing)],
        "Troops are put down in their own side's segment.",
        "11.4",
        is_secret=True,
    ),
    Row(
        [special_forces.sf_raid, special_forces.sf_recon, special_forces.seize_base],
        [during("movement", who=phasing)],
        "Special forces go out in your own Movement Segments.",
        "28",
    ),
    Row(
        [missile_strikes.missile_strike],
        [
            *_by_ground_mode(AT_SEA, strikes.OFFENSIVE),
            during(
                "movement",
                who=non_phasing,
                needs=[missile_strikes.FROM_SEA_OR_AIR, AT_SEA, TARGET_MOVING, strikes.INTERCEPTING_A_SHIP],
            ),
            during("combat", needs=[missile_strikes.FROM_THE_AIR, *close_support.NEEDS]),
        ],
        "Missiles are fired in the Action Stages.",
        "15.1.4",
        is_secret=True,
    ),
    # The Movement Phases, at sea
    Row(
        [sailing.sail],
        [
            during("movement", who=phasing, needs=[AT_SEA]),
            during("movement", who=non_phasing, needs=[AT_SEA, INTERCEPTING]),
        ],
        "Naval units spend MPs in the Movement Phases.",
        "11.3",
    ),
    Row(
        [naval_combat.naval_attack],
        [
            during("movement", who=phasing, needs=[AT_SEA]),
            during("movement", who=non_phasing, needs=[AT_SEA, TARGET_MOVING]),
        ],
        "Naval units spend MPs in the Movement Phases.",
        "17.3",
        is_secret=True,
    ),
    Row(
        [naval_guns.shore_bombardment, naval_guns.shell_feba, mines.work_mines],
        [during("movement", who=phasing, needs=[AT_SEA, strikes.OFFENSIVE])],
        "Shelling and mine work belong to your own Movement Segments.",
        "11.3",
    ),
    Row(
        [naval_interception.naval_intercept, naval_interception.break_off],
        [during("movement", who=non_phasing, needs=[AT_SEA])],
        "Ships are intercepted in their own side's segment.",
        "17.4",
    ),
    Row(
        [ship_hunts.intercept_ship],
        [during("movement", who=non_phasing, needs=[TARGET_MOVING])],
        "Ships are intercepted in their own side's segment.",
        "16.4.3.7",
    ),
    # The Combat Phases, on land
    Row(
        [ground_combat.declare],
        [
            during("combat-1", who=phasing, needs=[ground_combat.LAST_COMBAT_OVER, FRONTLINE_ATTACKERS]),
            during("combat-2", "combat-3", who=phasing, needs=[ground_combat.LAST_COMBAT_OVER]),
        ],
        "It is not your Combat Phase.",
        "15.5.1.1",
    ),
    Row(
        [declaring.declare],
        [during("combat", who=phasing, needs=[ground_combat.LAST_COMBAT_OVER])],
        "It is not your Combat Phase.",
        "15.5.1.1",
    ),
    Row([track_corrections.record_battle], [during("combat")], "Battles are fought in the Combat Phases.", "15.5.6"),
    # Nuclear weapons
    Row(
        [nuclear.nuclear_artillery],
        [during("movement", "combat")],
        "Nuclear attacks are made in the Action Stages.",
        "18.2.2",
    ),
    Row(
        [nuclear.nuclear_attack],
        [during("movement", "combat"), during("assignment", needs=[nuclear.STRATEGIC])],
        "Nuclear attacks are made in the Action Stages.",
        "18.2.2",
    ),
    # The End Stage
    Row(
        [headquarters.repair_hq, headquarters.clear_interdiction, income.repair_line],
        [during("end")],
        "Repairs are made in the End Stage.",
        "19",
        is_secret=True,
    ),
    Row(
        [headquarters.rebuild_hq],
        [during("end", needs=[headquarters.BOUGHT_BACK]), during("assignment", needs=[headquarters.COMES_BACK])],
        "An HQ comes back in the End Stage, or as a turn begins.",
        "15.1.3",
        is_secret=True,
    ),
    Row(
        [missile_strikes.reload_lrmu],
        [during("end")],
        "Missile units reload in the End Stage.",
        "30.19",
        is_secret=True,
    ),
    Row([ssbn.hide_ssbn], [during("end")], "SSBNs go into hiding in the End Stage.", "30.12.1", is_secret=True),
    # Release may be asked for at any moment [18.2]. The rest record the board, a card or a scenario's rule.
    at_any_time(
        nuclear.request_release,
        forces.add_unit,
        reinforcements.reschedule,
        sailing.form_stack,
        objectives.retake_objective,
        victory.adjust_victory,
        world_opinion.move_opinion,
        ledger.adjust_supply,
    ),
    Row([objectives.take_objective], [during(needs=[channel.REACHED])]),
    # The air war: before the Action Stages
    Row(
        [air_bases.assign_air_modes],
        [during("assignment")],
        "Modes are assigned in the Unit Assignment Phase.",
        "16.3",
        is_secret=True,
    ),
    Row(
        [cap.place_cap, cap.repeat_cap],
        [during("assignment", needs=[air_bases.in_mode("interception", "unit", "units")])],
        "CAP is placed in the Unit Assignment Phase.",
        "16.4.3.6.2",
        is_secret=True,
    ),
    Row([ewda.place_ewda], [during("assignment")], "EWDA move only in the Unit Assignment Phase.", "16.4.3.1"),
    Row(
        [ewda.place_jammer],
        [during("assignment")],
        "Jammers are placed in the Unit Assignment Phase.",
        "30.17",
        is_secret=True,
    ),
    Row(
        [weather.declare_bad_weather],
        [during("assignment", "supply")],
        "The weather is settled in the Administrative Stage.",
        "30.14",
    ),
    # The air war: missions
    Row(
        [missions.launch],
        [
            during("movement", who=phasing, needs=[missions.IN_OFFENSIVE_MODE]),
            during("combat", needs=[*close_support.NEEDS, missions.IN_OFFENSIVE_MODE]),
        ],
        "Missions are flown in your own movement segments, and CAS in a Combat Phase.",
        "16.4.1",
        is_secret=True,
    ),
    Row(
        [searches.fly_search],
        [during("movement", who=phasing, needs=[air_bases.in_mode("offensive", "unit")])],
        "Searches are flown in your own movement segments.",
        "16.4.1",
        is_secret=True,
    ),
    Row(
        [strike_plans.fly_strike],
        [
            during("movement", who=phasing, needs=[close_support.NOT_CAS, missions.IN_OFFENSIVE_MODE]),
            during("combat", needs=[*strike_plans.AS_CAS, missions.IN_OFFENSIVE_MODE]),
        ],
        "Strikes are flown in your own movement segments, and CAS in a Combat Phase.",
        "16.4.1",
        is_secret=True,
    ),
    Row(
        [ferries.ferry],
        [during("movement", who=phasing, needs=[air_bases.in_mode("offensive", "unit")])],
        "Aircraft are ferried in your own movement segments.",
        "16.4.3.2",
        is_secret=True,
    ),
    Row(
        [recon.recon, recon.recon_hex],
        [during("movement", who=phasing)],
        "Reconnaissance is flown in your own movement segments.",
        "16.4.3.16",
    ),
    Row(
        [unit_corrections.move_marker, walk.move_path],
        [
            during("movement", who=phasing, needs=[AT_SEA]),
            during("movement", who=non_phasing, needs=[missions.REACTING]),
            during("combat", needs=[missions.AIRBORNE]),
        ],
        "Units move in the Action Stages.",
        "9",
    ),
    Row(
        [strikes.strike],
        [
            during("combat", needs=close_support.NEEDS),
            during("movement", who=phasing, needs=[close_support.NOT_CAS, strikes.OFFENSIVE]),
            during("movement", who=non_phasing, needs=[strikes.INTERCEPTING_A_SHIP, TARGET_MOVING]),
        ],
        "Aircraft strike in the Action Stages.",
        "16.4.1",
    ),
    Row(
        [norway.strike_feba],
        [during("movement", who=phasing, needs=[strikes.OFFENSIVE])],
        "The FEBA is struck in your own movement segments.",
        "16.4.1",
    ),
    Row(
        [sweeps.air_attack],
        [during("movement", who=phasing), during("combat")],
        "A mission attacks aircraft in your own movement segments, or as it escorts CAS.",
        "16.4.1",
    ),
    Row([landing.land], [during("movement", "combat")], "Missions land in the Action Stages.", "11.2"),
    # The air war: the defence
    at_any_time(detect.detect),  # [24.2]
    Row(
        [sonobuoys.cross_sonobuoys],
        [during("movement")],
        "Submarines cross the sonobuoys in a movement segment.",
        "24.8",
        is_secret=True,
    ),
    Row(
        [interception.intercept],
        [
            during("movement", who=non_phasing),
            during("movement", who=phasing, needs=[interception.SHIELDING_SHIPS]),
            during("combat"),
        ],
        "Aircraft intercept in the Action Stages.",
        "16.3.1",
    ),
    Row([anti_air.anti_air], [during("movement", "combat")], "Guns fire at aircraft in the Action Stages.", "15.7"),
    Row(
        [checkpoints.checkpoint],
        [during("movement", who=phasing)],
        "The checkpoint is called in your own movement segments.",
    ),
    Row([base_status.repair], [during("end")], "Repairs are made in the End Stage.", "19.2", is_secret=True),
    at_any_time(base_status.deploy_eab),  # [16.1.1]
    # Records of the air war and of detection, and standing orders
    at_any_time(
        base_status.overrun,
        norway.record_feba_hits,
        detect.reveal,
        range_charts.enter_ranges,
        sonobuoys.destroy_sonobuoys,
        giving_orders.set_order,
        giving_orders.set_search,
        ground_orders.set_ground_order,
        readiness.declare_ready,
        concealment.show_ground_units,
    ),
)
