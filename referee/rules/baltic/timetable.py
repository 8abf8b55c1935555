"""Who may do what, and when [31, 35]. The menus and the check before each action both read it.

Both sides act in every phase but the SSM launches: flights take their turns on the board.
"""

from referee.engine.play.timing import phasing
from referee.engine.timetable import Row, at_any_time, during
from referee.rules.baltic.attacks import arms, asms, bombing, missile_runs, missiles, ssms
from referee.rules.baltic.bookkeeping import additions, assessment
from referee.rules.baltic.counters import acquisitions, targets
from referee.rules.baltic.defense import aaa, sams
from referee.rules.baltic.detection import lookouts, radar, search
from referee.rules.baltic.flights import csar, losses, recovery, updates
from referee.rules.baltic.scenario import setup, victory, weather

_SET_UP = during("planning", needs=[setup.NOT_DEPLOYED])
_ARMED_AND_IDENTIFIED = [targets.ARMED, targets.IDENTIFIED]

TIMETABLE = (
    # The set-up. A late counter is announced in the same words, whether it is real or a dummy.
    Row([weather.roll_weather], [_SET_UP], "Weather is rolled before play.", "22.21"),
    Row(
        [additions.add_ship, setup.form_task_force],
        [_SET_UP],
        "Ships and task forces are set up in the Ground Planning Phase.",
        "31.2",
        is_secret=True,
    ),
    Row([setup.add_dummy], [_SET_UP], "A dummy cannot be placed once play has begun.", "35.22", is_secret=True),
    # The Detection Phase
    Row([search.detect], [during("detection")], "Searches are made in the Detection Phase.", "35.72"),
    Row(
        [search.search],
        [during("detection", needs=[search.IN_GOOD_ORDER, search.A_TURN_AFTER_RADAR])],
        "Searches are made in the Detection Phase.",
        "35.72",
    ),
    Row(
        [lookouts.watch],
        [during("detection")],
        "Ships detect flights in the Detection Phase.",
        "35.4",
        is_secret=True,
    ),
    # The Movement Phase: attacks
    Row(
        [bombing.bomb_run],
        [during("movement", needs=_ARMED_AND_IDENTIFIED)],
        "Flights attack in the Movement Phase.",
        "35.81",
    ),
    Row(
        [asms.launch_asms],
        [during("movement", needs=_ARMED_AND_IDENTIFIED)],
        "Flights launch ASMs in the Movement Phase.",
        "17.82",
    ),
    Row(
        [arms.launch],
        [during("movement", needs=[targets.ARMED, arms.DETECTED_AND_RADIATING])],
        "Flights launch ARMs in the Movement Phase.",
        "35.83",
    ),
    Row(
        [missiles.move],
        [during("movement", needs=[missiles.LAUNCHED_EARLIER])],
        "Missiles move in the Movement Phase.",
        "17.82",
    ),
    Row(
        [missile_runs.start_run],
        [during("movement", needs=[missiles.LAUNCHED_EARLIER, missiles.ARRIVED])],
        "Missiles attack in the Movement Phase.",
        "17.84",
    ),
    Row([assessment.recon_run], [during("movement")], "Recon runs are flown in the Movement Phase.", "24.4"),
    # The Movement Phase: defense
    Row([aaa.fire_aaa], [during("movement")], "AAA fires in the Movement Phase.", "35.5"),
    Row([sams.fire], [during("movement")], "SAMs fire in the Movement Phase.", "35.6"),
    Row([losses.engage], [during("movement")], "Missiles are engaged in the Movement Phase.", "17.85"),
    Row([radar.shut_down], [during("movement")], "Radars shut down for an ARM in the Movement Phase.", "35.3"),
    # The end of the Movement Phase
    Row(
        [ssms.launch_ssms],
        [during("ssms", who=phasing, needs=[ssms.IN_THE_SCENARIO, targets.IDENTIFIED])],
        "SSMs are launched at the end of the Movement Phase, a side at a time.",
        "35.92",
    ),
    # The Fuel Phase passes by itself, so a flight that leaves is recovered as it goes.
    Row(
        [recovery.recover_flight],
        [during("movement", "fuel", "recovery")],
        "A flight is recovered as it lands or leaves the map, or in the Recovery Phase.",
        "20.3",
    ),
    # The SAM Acquisition Phase
    Row([sams.acquire], [during("acquisition")], "SAMs acquire in the SAM Acquisition Phase.", "35.6"),
    # The Admin Phase
    Row(
        [radar.set_switches],
        [during("radar", "admin"), during("movement", needs=[radar.ONLY_READIES_AAA])],
        "Radars and AAA are switched in the Admin Phase.",
        "35.3",
    ),
    Row([csar.crew_down], [during("admin", "recovery")], "Crews land in the Admin Phase.", "26.3"),
    # What the book allows at any time
    at_any_time(lookouts.sight_flight, setup.remove_dummy, setup.change_claim),  # [10.4, 35.22, 35.72]
    # Records of the board, and of what Red Storm's own rules or the scenario decide
    at_any_time(
        additions.add_flight,
        updates.update_flight,
        radar.spot_jam,
        acquisitions.release,
        csar.settle_crew,
        victory.score_points,
        assessment.end_scenario,
    ),
)
