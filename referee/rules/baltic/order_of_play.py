"""The order of play: what the app does as each stage begins and ends, and after each event, from top to bottom."""

from referee.engine import events as engine_events
from referee.engine.map import terrain
from referee.engine.steps import Menu, StageName
from referee.rules.baltic.attacks import missile_runs, missiles, ssms
from referee.rules.baltic.bookkeeping import admin, assessment, unfinished
from referee.rules.baltic.computer import needs
from referee.rules.baltic.counters import attempts, rejoining, volleys
from referee.rules.baltic.defense import aaa, sams
from referee.rules.baltic.detection import flight_state, lookouts
from referee.rules.baltic.flights import updates
from referee.rules.baltic.scenario import setup, victory


class Stage(StageName):
    """The ids and tags of the phases in sequence.py that have upkeep."""

    PLANNING = "planning"
    DETECTION = "detection"
    MOVEMENT = "movement"
    FUEL = "fuel"
    TRACK = "track"
    ADMIN = "admin"
    ASSESSMENT = "assessment"
    FINAL_SCORE = "final-score"


ORDER_OF_PLAY = (
    # The set-up
    engine_events.start.runs(
        terrain.lay_out_map,
        needs.explain,
    ),
    # A game turn. Where a phase is of several stages, its own comes first, then its tags in order.
    Stage.PLANNING.ends.runs(
        setup.deploy,  # [31.4]
        flight_state.place_flights,  # [10.4]
    ),
    Stage.DETECTION.ends.runs(
        attempts.forget_attempts,  # [35.4, 35.72]
    ),
    Stage.MOVEMENT.ends.runs(
        missiles.forget_old_hexes,
        volleys.forget_volleys,  # [35.52, 35.6]
        ssms.roll_for_first_launch,  # [35.92]
    ),
    Stage.FUEL.begins.runs(
        rejoining.charge_fuel_for_not_rejoining,  # [8.345]
    ),
    Stage.TRACK.begins.runs(
        lookouts.lose_track_of_deck_missiles,  # [10.3]
    ),
    Stage.ADMIN.begins.runs(
        admin.lift_markers_and_ready_weapons,  # [35.51, 35.83]
    ),
    Stage.ADMIN.ends.runs(
        assessment.end_after_the_last_turn,
    ),
    Stage.ASSESSMENT.begins.runs(
        unfinished.remove_missiles_in_flight,
        assessment.assess_bomb_damage,  # [24.4, 32.1, 35.82]
        victory.declare_practice_score,
    ),
    Stage.FINAL_SCORE.begins.runs(
        victory.declare_final_score,  # [32.1]
    ),
    # Corrections, and the end
    engine_events.taken_back.runs_nothing(),
    engine_events.forces_imported.runs(
        flight_state.place_flights,
    ),
    engine_events.end_accepted.runs_nothing(),
    engine_events.end_disputed.runs(
        victory.reopen_the_score,
    ),
)
MENU = Menu(
    first=(setup.form_task_force,),
    last=(
        missiles.move,
        missile_runs.start_run,
        aaa.fire_aaa,
        sams.fire,
        assessment.end_scenario,
        assessment.recon_run,
        updates.update_flight,
    ),
)
