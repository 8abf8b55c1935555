"""Recon of task forces, the end of a scenario and Bomb Damage Assessment [24.4, 35.82]."""

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, flag
from referee.engine.forms.unit_fields import pick
from referee.engine.play.consent import agreed
from referee.engine.play.declare import action, always, step
from referee.engine.play.table import Table
from referee.engine.play.turns import during, leave_phase, phase
from referee.engine.state.world import View
from referee.engine.things import Id
from referee.engine.words import listed
from referee.rules.baltic.bookkeeping.unfinished import check_not_asked, cut_short
from referee.rules.baltic.counters.airborne import Flight, Missiles
from referee.rules.baltic.counters.conditions import Progress, is_last_turn, playing
from referee.rules.baltic.counters.ratings import ensure_status
from referee.rules.baltic.counters.ships import Ship, TaskForce, afloat, enemy_forces, ships_of, status_of
from referee.rules.baltic.scenario import practice_score
from referee.rules.baltic.scenario.victory import award, standings

UNASSESSED = 3


def _recon_form(view: View, chosen: Values) -> Fields:
    return [
        pick("force", "Task force", [each for each in enemy_forces(view) if each.attacked and not each.photographed]),
        flag("success", "The run succeeded", default=True),
        flag("sar", "By Synthetic Aperture Radar", more=True),
    ]


@action(
    "recon-run",
    "Record a recon run",
    group="Flights",
    rules=["24.4"],
    form=_recon_form,
    when=playing,
    now=always,
    undo="free",
    verb="Record",
    help=f"An attacked task force with no successful BDA gives the enemy {UNASSESSED} VP.",
)
def recon_run(t: Table, force: Id, success: bool, sar: bool) -> None:
    t.require(not sar, "Synthetic Aperture Radar cannot be used on ships.", "24.4", public=True)
    target = t.change(t.get(TaskForce, force), photographed=success)
    t.announce(f"{t.side_name(t.side)}'s recon run on {target.with_side} {'succeeds' if success else 'fails'}.", "24.4")


def _may_be_over(view: View) -> bool:
    """For the home page: a raid has struck, and no missiles are left in the air."""
    return during("admin")(view) and any(force.attacked for force in view.all(TaskForce)) and not view.all(Missiles)


@action(
    "end-scenario",
    "End the scenario",
    group="Victory",
    rules=["24.4", "35.82"],
    when=playing,
    now=_may_be_over,
    umpire=True,
    verb="End it",
    help="Bomb Damage Assessment follows, and shows all sub-target damage. The other side must agree.",
)
def end_scenario(t: Table) -> None:
    check_not_asked(t)
    title = f"{t.side_name(t.side)} wants to end the scenario"
    if not agreed(t, title, cut_short(t), "Play goes on.", "End it, and assess the damage", "Play on"):
        return
    if not playing(t):
        raise Refusal("The scenario has ended already.")
    t.change(t.one(Progress), ended=True)
    t.announce("The scenario ends.")
    t.then(leave_phase, phase_id=phase(t).id)


@step("end-after-the-last-turn")
def end_after_the_last_turn(t: Table) -> None:
    if playing(t) and is_last_turn(t):
        t.change(t.one(Progress), ended=True)
        t.announce("That was the last turn, and the scenario ends.")


def _report(t: Table, ship: Ship, seen: Ship) -> None:
    """Worded from the enemy's copy, so that it says no more than that holds."""
    name = f"{t.side_name(seen.side)} {seen.name}"
    found = [each.replace("sinking", "sunk") for each in seen.badges]
    about = f"{seen.class_name or seen.size or 'unidentified'}, {seen.damage}"
    if seen.starting_dp:
        about += f", {seen.starting_dp} of them from the start"
    t.announce(f"{name} ({about}): {listed(found) or 'hit'}.", "35.82")
    if not ship.limit or ship.dp <= ship.starting_dp:
        return
    if ship.status == status_of(ship.starting_dp, ship.limit):
        return  # Only a status reached in play scores.
    status = ship.status.replace("sinking", "sunk")
    if points := t.option(f"{status}_vp"):
        award(t, t.enemy(ship.side), points, f"{name} {status}", "working")


def _is_naval_strike(flight: Flight) -> bool:
    """An order of battle may give no task, so ASMs or a bomb run on ships show it too."""
    has_made_a_run = bool(flight.speed)
    return flight.task == "naval-strike" or (flight.task == "other" and (bool(flight.asm) or has_made_a_run))


def _has_raided(t: Table, side: str) -> bool:
    """Only a Naval Strike Raid owes BDA of ships [24.4]."""
    return any(map(_is_naval_strike, t.all(Flight, side)))


@step("assessment", rules=["24.4", "32.1", "35.82"])
def assess_bomb_damage(t: Table) -> None:
    if not t.one(Progress).ended or any(force.assessed for force in t.all(TaskForce)):
        return
    for ship in t.all(Ship):
        if ship.force and ship.dp > ship.starting_dp:
            ensure_status(t, ship)
    t.announce("Bomb Damage Assessment:", "35.82")
    for side in t.sides:
        for force in afloat(t, side):
            t.change(force, assessed=True)
            for ship in ships_of(t, force):
                seen = ship.disclose(t.enemy(side), t)
                if isinstance(seen, Ship) and (seen.dp or seen.reported_out):
                    _report(t, ship, seen)
            if force.attacked and not force.photographed and _has_raided(t, t.enemy(side)):
                award(t, side, UNASSESSED, f"No successful BDA of {force.with_side}", "working")
    if t.option("practice_score"):
        practice_score.award_all(t)
    t.announce(f"VP after assessment: {standings(t)}.", "32.1", "result")
    if t.option("practice_score"):
        return
    t.announce("Recover each flight that is damaged, short of fuel or on the enemy side. The rest are safe.", "20.3")
    t.announce("Then score aircraft losses, and whatever else the scenario gives VP for.", "32.1")
