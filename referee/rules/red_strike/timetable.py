"""Who may do what, and when [5-9, 19]. The menus and the check before each action both read it."""

from referee.engine.play.timing import non_phasing, phasing
from referee.engine.timetable import Row, at_any_time, during
from referee.rules.red_strike import norway
from referee.rules.red_strike.air import (
    anti_air,
    base_status,
    cap,
    close_support,
    ewda,
    interception,
    landing,
    missions,
    recon,
    strikes,
    sweeps,
)
from referee.rules.red_strike.battlefield import air_bases, weather
from referee.rules.red_strike.bookkeeping import cards, forces, track_corrections
from referee.rules.red_strike.detection import range_charts, sonobuoys
from referee.rules.red_strike.ground import (
    ground_combat,
    headquarters,
    marching,
    movement,
    obstacles,
    repulse,
    reserves,
)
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
from referee.rules.red_strike.politics import objectives, victory, world_opinion
from referee.rules.red_strike.theatre import (
    airdrops,
    amphibious,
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

TIMETABLE = (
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
        [during("strategic", "assignment", "supply")],
        "The weather is settled before the Action Stages.",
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
        [missions.ferry],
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
            during("movement", who=phasing),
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
            during("movement", who=non_phasing, needs=[strikes.INTERCEPTING_A_SHIP]),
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
        readiness.declare_ready,
    ),
    # red_strike.bookkeeping
    at_any_time(
        cards.play_card,
        forces.add_unit,
        track_corrections.record_battle,
    ),
    # red_strike.ground
    at_any_time(
        ground_combat.declare,
        headquarters.clear_interdiction,
        headquarters.rebuild_hq,
        headquarters.repair_hq,
        marching.march,
        movement.move_ground,
        obstacles.place_wallmeister,
        repulse.repulse,
        reserves.assign_reserves,
    ),
    # red_strike.naval
    at_any_time(
        mines.work_mines,
        naval_combat.naval_attack,
        naval_guns.shell_feba,
        naval_guns.shore_bombardment,
        naval_interception.break_off,
        naval_interception.naval_intercept,
        sailing.form_stack,
        sailing.sail,
        ship_hunts.intercept_ship,
        ship_modes.assign_naval_modes,
        ship_modes.reload,
        ssbn.hide_ssbn,
    ),
    # red_strike.politics
    at_any_time(
        objectives.retake_objective,
        objectives.take_objective,
        victory.adjust_victory,
        world_opinion.move_opinion,
    ),
    # red_strike.theatre
    at_any_time(
        airdrops.airlift,
        airdrops.drop,
        amphibious.land_troops,
        amphibious.sealift,
        income.repair_line,
        income.set_income,
        missile_strikes.missile_strike,
        missile_strikes.reload_lrmu,
        nuclear.nuclear_artillery,
        nuclear.nuclear_attack,
        nuclear.request_release,
        reinforcements.bring_on,
        reinforcements.reschedule,
        special_forces.seize_base,
        special_forces.sf_raid,
        special_forces.sf_recon,
        supply.set_supply,
        transport.theatre_transport,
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
