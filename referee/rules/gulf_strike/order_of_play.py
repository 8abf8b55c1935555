"""The order of play: what the app does as each stage begins and ends, and after each event, from top to bottom."""

from referee.engine import events as engine_events
from referee.engine.map import terrain
from referee.engine.steps import Menu, StageName
from referee.rules.gulf_strike import detection, events
from referee.rules.gulf_strike.air import (
    air_bases,
    anti_air,
    ewda,
    landing,
    reactions,
    reconnaissance,
    soviet_air_defense,
    strike_plans,
    strikes,
)
from referee.rules.gulf_strike.bookkeeping import correctable, false_contacts
from referee.rules.gulf_strike.counters import hits, initiative, nations
from referee.rules.gulf_strike.ground import assault, repair
from referee.rules.gulf_strike.joint import alert, interception, special_forces, transport
from referee.rules.gulf_strike.light import assaulting
from referee.rules.gulf_strike.naval import mines, naval_combat, naval_movement, ports
from referee.rules.gulf_strike.network import judging
from referee.rules.gulf_strike.scenarios import politics, special_arrivals, special_rules, unentered, victory
from referee.rules.gulf_strike.supply import supply_lines, supply_points, supply_sources
from referee.rules.gulf_strike.territory import control, ground_modes
from referee.rules.strike import events as strike_events
from referee.rules.strike import practice_score
from referee.rules.strike.corrections import planting, unit_corrections
from referee.rules.strike.counters import hit_capacity
from referee.rules.strike.detection import concealment, newcomers, sensors, sightings
from referee.rules.strike.orders import checkpoints


class Stage(StageName):
    """The ids and tags of the phases in sequence.py that have upkeep."""

    POLITICAL = "political"
    MILITARY = "military"
    ASSIGNMENT = "assignment"
    INITIATIVE = "initiative"
    ACTION_STAGE = "action-stage"
    MOVEMENT = "movement"
    COMBAT = "combat"
    ASSAULT = "assault"
    END = "end"


ORDER_OF_PLAY = (
    # The set-up
    engine_events.start.runs(
        terrain.lay_out_map,
        unentered.name_forces,  # [Orders of Battle]
        special_rules.set_up_scenario,
        hit_capacity.eliminate_at_set_up,  # [Hits]
        nations.explain_first_shot,
        practice_score.set_goals,
    ),
    # A game turn. Where a phase is of several stages, its own comes first, then its tags in order.
    Stage.POLITICAL.begins.runs(
        politics.global_politics,  # [Political Events]
    ),
    Stage.MILITARY.begins.runs(
        politics.activate_superpowers,  # [Scenario 1]
        supply_sources.return_supply_head,  # [Supply Networks]
        supply_sources.collect_income,  # [Supply Networks]
        special_arrivals.offer_arrivals,  # [Scenarios]
    ),
    Stage.ASSIGNMENT.begins.runs(
        air_bases.reset_sorties,  # [Sortie Rate]
        ground_modes.lapse_reserves,  # [Ground Unit Modes]
    ),
    Stage.ASSIGNMENT.ends.runs(
        special_rules.finish_set_up,
        supply_sources.apportion_the_rest,
        naval_movement.stack_ships,  # [Naval Unit Movement]
        detection.opening_search,  # [General Scenario Rules]
    ),
    Stage.INITIATIVE.begins.runs(
        initiative.determine_initiative,  # [Initiative]
    ),
    Stage.ACTION_STAGE.begins.runs(
        naval_movement.stack_ships,  # [Naval Unit Movement] Those that were forced out of port
        naval_movement.roll_activations,  # [Naval Unit Movement]
    ),
    Stage.MOVEMENT.begins.runs(
        newcomers.release_all,
        concealment.contact_before_moves,
        planting.meet_flights,
        detection.lose_track,  # [Optional Detection]
        detection.search_shared_hexes,  # [Detection]
    ),
    Stage.MOVEMENT.ends.runs(
        reactions.meet_before_done,
        checkpoints.closing_checkpoint,
        naval_movement.end_moves,
        detection.lose_track,  # [Optional Detection]
        politics.find_intruders,  # [Scenario 1]
        sightings.forget_wakes,
    ),
    Stage.COMBAT.ends.runs(
        reactions.meet_before_support_ends,
    ),
    Stage.ASSAULT.ends.runs(
        false_contacts.land_false_flights,
        assault.resolve_remaining,  # [Ground-Ground Combat]
        assaulting.forget,
        landing.land_stragglers,
        anti_air.forget_flak,
    ),
    Stage.END.begins.runs(
        control.settle,  # [Victory Conditions]
        judging.trace_supply,  # [Supply Networks]
        supply_lines.check_lines,  # [Supply Networks]
        concealment.lose_ground_contact,
        supply_points.mend_supply_units,  # [Hits]
        special_rules.militia_incidents,  # [Scenario 2]
    ),
    Stage.END.ends.runs(
        judging.trace_again,  # [Supply Networks]
        repair.repair_airfields,  # [Repair]
        supply_lines.hit_unsupplied_units,  # [Ground Unit Supply]
        supply_points.mend_supply_units,  # [Hits] A militia incident's do not carry over either.
        sensors.forget_attempts,
        special_forces.recall_patrols,  # [Special Forces]
        special_rules.ethiopian_offensive,  # [Scenario 5]
        victory.judge,  # [Victory Conditions]
    ),
    # What follows from an action
    strike_events.moving_on.runs_nothing(),
    strike_events.leaving_hex.runs(
        mines.note_grid_hex,  # [Mines]
    ),
    strike_events.entered_hex.runs(
        detection.note_movement,
        anti_air.come_into_hex,  # [Ground-Air Combat, Combat Air Patrol, Abort]
        politics.activate_nation_entered,  # [Scenario 1]
        naval_movement.shadow_carrier,  # [Scenarios]
        soviet_air_defense.fire_on_intruders,
        mines.sail_into_mines,  # [Mines]
        ewda.follow_carrier,  # [EWDA Mission]
        detection.lose_track,  # [Optional Detection]
        alert.react,  # [Interception, Combat Air Patrol]
        naval_combat.intercept_at_sea,  # [Naval-Naval Interception]
        anti_air.pass_the_guns,  # [Ground-Air Combat]
        ewda.meet_ewda,  # [EWDA Mission]
        reconnaissance.reconnoitre,
    ),
    strike_events.detected.runs_nothing(),
    strike_events.ground_unit_moved.runs(
        concealment.contact_after_move,
        control.retake_source,  # [Supply Networks]
    ),
    strike_events.hit.runs(
        hits.pass_hits_on,  # [Hits, Airbases, Transport]
        landing.turn_back,  # [Abort]
        supply_sources.note_hit_on_head,  # [Scenarios]
    ),
    strike_events.eliminated.runs(
        special_arrivals.forfeit_7th_mab,  # [Scenarios]
        hits.lose_dependants,  # [Airbases, Aircraft Carriers, Transport]
        ports.close_port,  # [Hits]
        supply_sources.lose_supply_head,  # [Supply Networks]
        detection.lose_track,  # [Optional Detection]
    ),
    strike_events.corrected.runs(
        correctable.follow_correction,  # [Hits]
    ),
    strike_events.renamed.runs(
        correctable.follow_new_name,
    ),
    strike_events.false_contact_lifted.runs_nothing(),
    events.attacking.runs(
        alert.guard_shared_hex,  # [Combat Air Patrol]
    ),
    events.scrambled.runs(
        interception.send_picked,  # [Interception]
    ),
    events.struck.runs(
        anti_air.fire_after_strike,  # [Air-Ground Combat]
        alert.scramble_after_strike,  # [Interception, Combat Air Patrol]
    ),
    events.base_moved.runs(
        air_bases.take_in_where_moved,  # [Airbases, Mobile Supply Points]
    ),
    # Corrections, and the end
    engine_events.taken_back.runs(
        unit_corrections.tidy_after_undo,
    ),
    engine_events.forces_imported.runs(
        unentered.yield_to_imported,  # [Orders of Battle]
        newcomers.put_down_imported,
    ),
    engine_events.end_accepted.runs(
        practice_score.show_count,
        victory.show_totals,
    ),
    engine_events.end_disputed.runs(
        practice_score.drop_count,
    ),
)
MENU = Menu(
    first=(
        interception.intercept,
        strikes.strike,
        transport.unload,
        landing.land,
        strike_plans.fly_strike,
    )
)
