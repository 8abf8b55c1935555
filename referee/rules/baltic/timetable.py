"""Who may do what, and when [31, 35]. The menus and the check before each action both read it."""

from referee.engine.timetable import at_any_time
from referee.rules.baltic.attacks import arms, asms, bombing, missile_runs, missiles, ssms
from referee.rules.baltic.bookkeeping import additions, assessment
from referee.rules.baltic.counters import acquisitions
from referee.rules.baltic.defense import aaa, sams
from referee.rules.baltic.detection import lookouts, radar, search
from referee.rules.baltic.flights import csar, losses, recovery, updates
from referee.rules.baltic.scenario import setup, victory, weather

TIMETABLE = (
    # baltic.attacks
    at_any_time(
        arms.launch,
        asms.launch_asms,
        bombing.bomb_run,
        missile_runs.start_run,
        missiles.move,
        ssms.launch_ssms,
    ),
    # baltic.bookkeeping
    at_any_time(
        additions.add_flight,
        additions.add_ship,
        assessment.end_scenario,
        assessment.recon_run,
    ),
    # baltic.counters
    at_any_time(
        acquisitions.release,
    ),
    # baltic.defense
    at_any_time(
        aaa.fire_aaa,
        sams.acquire,
        sams.fire,
    ),
    # baltic.detection
    at_any_time(
        lookouts.sight_flight,
        lookouts.watch,
        radar.set_switches,
        radar.spot_jam,
        search.detect,
        search.search,
    ),
    # baltic.flights
    at_any_time(
        csar.crew_down,
        csar.settle_crew,
        losses.engage,
        recovery.recover_flight,
        updates.update_flight,
    ),
    # baltic.scenario
    at_any_time(
        setup.add_dummy,
        setup.form_task_force,
        setup.remove_dummy,
        victory.score_points,
        weather.roll_weather,
    ),
)
