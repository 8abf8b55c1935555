"""The order of play: what the app does as each stage begins and ends, and after each event, from top to bottom."""

from referee.engine import events as engine_events
from referee.engine.map import terrain
from referee.engine.steps import Menu, StageName
from referee.rules.red_strike import events, norway, sequence
from referee.rules.red_strike.air import (
    air_defense,
    air_reactions,
    anti_air,
    interception,
    overflight,
    pursuit,
    recon,
    strike_plans,
    strikes,
)
from referee.rules.red_strike.battlefield import adn, air_bases, allowances, hexmarks, hits, moving_ships, weather
from referee.rules.red_strike.bookkeeping import correctable, false_contacts, forces, plots
from referee.rules.red_strike.detection import lost_tracks, sensors, sonobuoys
from referee.rules.red_strike.flights import base_status, cap, ewda, landing, missions, searches
from referee.rules.red_strike.ground import atgm, battle_hardened, headquarters, losses, movement, obstacles, reserves
from referee.rules.red_strike.naval import (
    activations,
    convoys,
    mines,
    naval_interception,
    sailing,
    ship_hunts,
    ship_modes,
)
from referee.rules.red_strike.politics import fallout, objectives, victory, world_opinion
from referee.rules.red_strike.theatre import (
    amphibious,
    income,
    nuclear,
    reinforcements,
    supply,
    taking_ground,
    transport,
)
from referee.rules.strike import events as strike_events
from referee.rules.strike import practice_score
from referee.rules.strike.corrections import planting, unit_corrections
from referee.rules.strike.counters import hit_capacity
from referee.rules.strike.detection import concealment, newcomers, sightings
from referee.rules.strike.detection import sensors as strike_sensors
from referee.rules.strike.orders import checkpoints


class Stage(StageName):
    """The ids and tags of the phases in sequence.py that have upkeep."""

    STRATEGIC = "strategic"
    ASSIGNMENT = "assignment"
    SUPPLY = "supply"
    MOVEMENT = "movement"
    ACTION_STAGE = "action-stage"
    COMBAT_1 = "combat-1"
    COMBAT = "combat"
    END = "end"


ORDER_OF_PLAY = (
    # The set-up
    engine_events.start.runs(
        terrain.lay_out_map,
        forces.lift_set_up_troops,  # [25]
        hit_capacity.eliminate_at_set_up,  # [14]
        forces.moor_ships,  # [4.1]
        allowances.grant_allowances,
        practice_score.set_goals,
        sequence.set_initiative_and_supply,
        ewda.find_carriers,
        convoys.load_convoys,
    ),
    # A game turn. Where a phase is of several stages, its own comes first, then its tags in order.
    Stage.STRATEGIC.begins.runs(
        plots.note_supply_levels,
        world_opinion.score_opinion,  # [6.1]
        sequence.determine_initiative,  # [6.2]
        reinforcements.assess_reinforcements,  # [6.3]
        convoys.land_troops,  # [17.8]
    ),
    Stage.ASSIGNMENT.begins.runs(
        air_bases.reset_sorties,  # [16.1.2, 19]
        fallout.ground_dusted_bases,  # [18.2.4, 19]
        reserves.review_reserves,  # [15.2.2]
        nuclear.roll_for_strangelove,  # [30.21]
        weather.determine_weather,  # [30.14]
    ),
    Stage.ASSIGNMENT.ends.runs(
        air_bases.park_excess,  # [16.1]
        reinforcements.complete_upgrades,  # [12.3]
        reinforcements.send_troop_convoys,  # [12, 12.2]
        reserves.reveal_reserves,  # [15.2]
        ship_modes.leave_closed_ports,  # [17.2.2]
    ),
    Stage.SUPPLY.begins.runs(
        convoys.land_supply,  # [17.8]
        income.pay_income,  # [8.6]
        supply.mark_out_of_supply,  # [1.4.1.1, 8.1-8.4, 29]
        supply.check_wp_supply_chain,  # [29]
    ),
    Stage.MOVEMENT.begins.runs(
        newcomers.release_all,
        concealment.contact_before_moves,
        sensors.keep_watch,  # [13.2, 24]
        planting.meet_flights,
    ),
    Stage.MOVEMENT.ends.runs(
        checkpoints.closing_checkpoint,
        transport.transports_turn_back,  # [11.4.2]
        false_contacts.LAND_AFTER_MOVEMENT,
        sailing.end_chases,  # [17.4]
        movement.end_moves,  # [11.1, 16.4.3.4, 17.10]
        landing.RECALL_AFTER_MOVEMENT,
        sightings.forget_wakes,
    ),
    Stage.ACTION_STAGE.begins.runs(
        activations.roll_activations,  # [11.3]
        transport.forget_repulses,  # [11.4.1]
    ),
    Stage.COMBAT_1.begins.runs(
        nuclear.remind_of_strangelove,  # [30.21]
    ),
    Stage.COMBAT.ends.runs(
        false_contacts.LAND_AFTER_COMBAT,
        landing.RECALL_AFTER_COMBAT,
        amphibious.abandon_landings,  # [17.10]
        air_bases.drop_sortie_boxes,  # [16.1.2]
        losses.forget_battles,
        hexmarks.lift_cas_markers,  # [15.5.7]
        atgm.recall_teams,
    ),
    Stage.END.begins.runs(
        fallout.check_fallout,  # [18.2.3, 18.2.4]
        concealment.lose_ground_contact,
        lost_tracks.lose_track,  # [13.3, 24]
        norway.move_feba,  # [25, 20.4.11]
        obstacles.move_refugees,  # [30.8]
        cap.recall_cap,  # [16.4.3.6.2, 19]
    ),
    Stage.END.ends.runs(
        strike_sensors.forget_attempts,
        activations.ready_ships,  # [11.3, 19]
        allowances.reset_allowances,  # [19]
        victory.count_victory_points,  # [19.1, 20.2, 20.3]
    ),
    # What follows from an action
    strike_events.moving_on.runs(
        air_reactions.before_flying_on,  # [13.2, 15.7.3, 16.4.3.6]
    ),
    strike_events.leaving_hex.runs(
        air_defense.parting_shots,  # [15.7.3]
        overflight.watch,  # [13.2, 15.7.3, 16.4.3.5]
        strike_plans.reconsider,  # [14.2, 16.4.3.5]
    ),
    strike_events.entered_hex.runs(
        air_reactions.enter_afresh,  # [15.7.1, 15.7.3, 16.4.3.3]
        air_reactions.note_reported_hex,
        cap.quarry_moves,  # [16.4.3.6]
        moving_ships.open_to_interception,  # [16.4.3.7, 17.4]
        sonobuoys.enter_sonobuoys,  # [24.8]
        ewda.follow_carrier,  # [16.4.3.1]
        sailing.log_voyage,  # [17.10]
        mines.mines_on_entry,  # [17.7.2]
        fallout.sail_into_contamination,  # [18.2.2, 18.2.3]
        sensors.pass_coastal_city,  # [13.2]
        hexmarks.lose_sight_of_ships,  # [16.4.3.16]
        pursuit.keep_pace,
        air_defense.adn_watches,  # [16.8, 16.8.1, 24.6]
        sailing.alert_quarry,  # [17.4]
        naval_interception.intercept_on_orders,  # [17.4]
        air_defense.meet_mission,  # [15.7, 16.4.3.5, 16.4.3.6]
        overflight.watch,  # [13.2, 15.7.3, 16.4.3.5]
        strike_plans.reconsider,  # [14.2, 16.4.3.5]
        missions.join_raid,  # [16.4.2]
        ship_hunts.intercept_on_orders,  # [16.4.3.7]
    ),
    strike_events.detected.runs(
        air_defense.meet_once_detected,
    ),
    strike_events.ground_unit_moved.runs(
        concealment.contact_after_move,
        hexmarks.lose_sight_of_unit,  # [16.4.3.16]
    ),
    strike_events.hit.runs(
        convoys.convoy_is_hit,  # [17.8]
        sailing.shorten_course,  # [30.22]
        hits.hit_parked_aircraft,  # [14.4.2, 17.1.1]
        landing.divert_homing,  # [16.1, 16.4.3.5]
        ship_modes.hit_ships_in_port,  # [8.4]
        adn.register_hits,  # [14.4.3, 16.8]
        transport.transport_is_hit,  # [11.4.2, 16.4.3.4, 17.10]
    ),
    strike_events.eliminated.runs(
        convoys.convoy_sinks,  # [17.8, 20.4.7]
        naval_interception.end_with_sinking,  # [17.4]
        headquarters.hq_falls,  # [15.1.3]
        landing.divert_homing,  # [16.4.3.5]
        hits.lose_parked_aircraft,  # [16.1, 16.1.1, 16.1.3]
        objectives.port_destroyed,  # [11.1.1.1]
        battle_hardened.stack_loses_a_unit,  # [15.4.1]
    ),
    strike_events.corrected.runs(
        correctable.follow_correction,
    ),
    strike_events.renamed.runs(
        reinforcements.follow_new_name,
    ),
    strike_events.false_contact_lifted.runs(
        false_contacts.end_chase,
    ),
    events.closed_in.runs(
        air_reactions.enter_afresh,  # [15.7.1, 15.7.3, 16.4.3.3]
        air_defense.adn_watches,  # [16.8, 16.8.1, 24.6]
    ),
    events.flying_home.runs(
        cap.quarry_moves,  # [16.4.3.6]
        air_reactions.before_flying_home,  # [16.4.2, 16.4.3.5]
    ),
    events.sailed.runs(
        naval_interception.offer_interception,  # [16.4.3.7, 17.4]
    ),
    events.ground_entered.runs(
        fallout.enter_contaminated_hex,  # [11.1.4]
        obstacles.enter_wallmeister_hex,  # [30.10]
        base_status.troops_overrun,  # [16.1, 16.1.4, 16.8]
        taking_ground.take_ground,  # [1.4.1.1]
        objectives.notice_objective,  # [1.4.1.1]
        movement.remind_on_entry,  # [10.1, 11.1.3, 11.1.5]
        ship_modes.ships_flee_troops,  # [17.2.2, 17.8]
        obstacles.stir_refugees,  # [30.8]
        battle_hardened.stack_gains_a_reinforcement,  # [15.4.1]
    ),
    events.combat_declared.runs(
        atgm.offer_team,  # [30.16]
    ),
    events.landing_fought.runs(
        amphibious.settle_landing,  # [17.10]
    ),
    events.interdicted.runs(
        income.break_line,  # [21.2, 12.5]
        obstacles.drop_bridges,  # [30.1]
        base_status.interdicted_base,  # [11.1.3]
    ),
    events.reconnoitred.runs(
        recon.report_findings,  # [2.4, 30.24]
    ),
    events.captured.runs(
        ship_modes.ships_flee_capture,  # [17.2.2, 17.8]
        mines.mine_prize,  # [8.4, 17.7.2]
    ),
    events.arrived.runs(
        convoys.convoy_enters,  # [17.8, 27.1]
    ),
    events.bad_weather.runs(
        air_bases.weather_grounds_wp,  # [30.14]
    ),
    # Corrections, and the end
    engine_events.taken_back.runs(
        unit_corrections.tidy_after_undo,
    ),
    engine_events.forces_imported.runs(
        forces.lift_imported_troops,  # [25]
        newcomers.put_down_imported,
    ),
    engine_events.end_accepted.runs(
        practice_score.show_count,
        victory.show_secret_points,  # [20.2]
    ),
    engine_events.end_disputed.runs(
        practice_score.drop_count,
        victory.drop_disputed_result,
        world_opinion.step_back_from_the_end,  # [18.1]
    ),
)
MENU = Menu(
    first=(
        interception.intercept,
        strikes.strike,
        anti_air.anti_air,
        landing.land,
        searches.fly_search,
        strike_plans.fly_strike,
    )
)
