"""Who may do what, and when [5-9, 19]. The menus and the check before each action both read it."""

from referee.engine.timetable import at_any_time
from referee.rules.red_strike import norway
from referee.rules.red_strike.air import (
    anti_air,
    base_status,
    cap,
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
    # red_strike.air
    at_any_time(
        anti_air.anti_air,
        base_status.deploy_eab,
        base_status.overrun,
        base_status.repair,
        cap.place_cap,
        cap.repeat_cap,
        ewda.place_ewda,
        ewda.place_jammer,
        interception.intercept,
        landing.land,
        missions.ferry,
        missions.launch,
        recon.recon,
        recon.recon_hex,
        strikes.strike,
        sweeps.air_attack,
    ),
    # red_strike.battlefield
    at_any_time(
        air_bases.assign_air_modes,
        weather.declare_bad_weather,
    ),
    # red_strike.bookkeeping
    at_any_time(
        cards.play_card,
        forces.add_unit,
        track_corrections.record_battle,
    ),
    # red_strike.detection
    at_any_time(
        range_charts.enter_ranges,
        sonobuoys.cross_sonobuoys,
        sonobuoys.destroy_sonobuoys,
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
    # red_strike
    at_any_time(
        norway.record_feba_hits,
        norway.strike_feba,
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
