"""A task force's one radar switch, its AAA's readiness, and jamming [19.6, 35.3, 35.52]."""

from collections.abc import Sequence

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values
from referee.engine.forms.unit_fields import pick_many
from referee.engine.play.declare import action, always
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.timetable import Prerequisite
from referee.rules import chores
from referee.rules.baltic.counters.acquisitions import Acquisition, drop_acquisitions
from referee.rules.baltic.counters.conditions import playing
from referee.rules.baltic.counters.ships import TaskForce, afloat, enemy_forces, has_radar, may_have, mounts


def switch_on(t: Table, force: TaskForce) -> None:
    if (force := t.fresh(force)).radar_on:
        return
    if not has_radar(t, force):
        raise Refusal(f"{force.name} has no working radar.", "35.3")
    t.require(not force.shutdown, "A radar that has shut down stays off until the Admin Phase.", "35.83", public=True)
    t.change(force, radar_on=True, shutdown=False)
    chores.give(t, t.everyone, f"Mark {force.located} Radar On.", "35.3", news=f"{force.located} has its radar on.")


def switch_off(t: Table, force: TaskForce, *, shutdown: bool = False) -> None:
    t.change(force, radar_on=False, shutdown=shutdown)
    marker = ", and mark it Radar Shutdown" if shutdown else ""
    chores.give(
        t,
        t.everyone,
        f"Remove Radar On from {force.located}{marker}.",
        "35.3",
        news=f"{force.located} has {'shut its radar down' if shutdown else 'its radar off'}.",
    )
    lift_what_needs_radar(t, force)


def lift_what_needs_radar(t: Table, force: TaskForce) -> None:
    t.change(force, jammed=False)  # [19.6]
    drop_acquisitions(t, t.referring(Acquisition, force, "force"), "35.6")


def fall_silent_if_sunk(t: Table, force: Id) -> None:
    """A sinking ship has no radar [35.82]. Where the enemy could not work that out, its owner lifts the marker."""
    found = t.find(TaskForce, force)
    if found and found.radar_on and not may_have(t, found, lambda system: system.radiates):
        switch_off(t, found)


def activate_aaa(t: Table, force: TaskForce) -> None:
    if not t.fresh(force).aaa_active:
        t.change(force, aaa_active=True)
        chores.give(
            t,
            t.everyone,
            f"Mark the organic AAA of {force.located} active.",
            "35.52",
            news=f"The organic AAA of {force.located} is active.",
        )


def _more_than_readying(world: World, side: str, values: Values) -> str:
    if values and all(
        force.radar_on == (force.id in values["radars"]) and (force.id in values["guns"] or not force.aaa_active)
        for force in afloat(world, side)
    ):
        return ""
    return "Radars are switched, and AAA stands down, in the Admin Phase."


ONLY_READIES_AAA = Prerequisite(_more_than_readying, "35.3")


def _switches_form(view: View, chosen: Values) -> Fields:
    own = afloat(view, view.viewer)
    radars = [force for force in own if force.radar_on or has_radar(view, force)]
    guns = [force for force in own if force.aaa_active or mounts(view, force, "organic")]
    return [
        pick_many("radars", "Radar on", radars, optional=True, default=tuple(f.id for f in own if f.radar_on)),
        pick_many("guns", "Organic AAA active", guns, optional=True, default=tuple(f.id for f in own if f.aaa_active)),
    ]


@action(
    "tf-radar",
    "Radars and AAA",
    group="Task forces",
    rules=["35.3", "35.52"],
    form=_switches_form,
    when=lambda view: playing(view) and any(not force.dummy for force in afloat(view, view.viewer)),
    now=always,
    verb="Switch",
    help="Both markers are seen by the enemy, and a dummy can have neither.",
)
def set_switches(t: Table, radars: Sequence[Id], guns: Sequence[Id]) -> None:
    for force in afloat(t, t.side):
        if force.radar_on != (force.id in radars):
            if force.radar_on:
                switch_off(t, force)
            else:
                switch_on(t, force)
        if force.id in guns:
            activate_aaa(t, force)
        elif force.aaa_active:
            t.change(force, aaa_active=False)
            chores.give(
                t,
                t.everyone,
                f"Mark the organic AAA of {force.located} inactive.",
                "35.52",
                news=f"The organic AAA of {force.located} is inactive.",
            )
    if not t.lines:
        raise Refusal("Nothing is different.")


@action(
    "radar-shutdown",
    "Shut down for an ARM",
    group="Defense",
    rules=["35.3", "35.83"],
    form=lambda view, chosen: [pick_many("forces", "Shut down", [f for f in afloat(view, view.viewer) if f.radar_on])],
    when=playing,
    verb="Shut down",
    help="When a detected flight launches one at a target on land, with these in its forward hemisphere.",
)
def shut_down(t: Table, forces: Sequence[Id]) -> None:
    t.announce(f"{t.side_name(t.side)} shuts down for an ARM that was launched on the board.", "35.3")
    for force in t.each(TaskForce, forces):
        switch_off(t, force, shutdown=True)


def _jamming_form(view: View, chosen: Values) -> Fields:
    lit = [force for force in enemy_forces(view) if force.radar_on]
    return [pick_many("forces", "Spot jammed", lit, optional=True, default=tuple(f.id for f in lit if f.jammed))]


@action(
    "spot-jam",
    "Place Spot Jamming",
    group="Flights",
    rules=["19.6"],
    form=_jamming_form,
    when=lambda view: playing(view) and any(force.radar_on for force in enemy_forces(view)),
    undo="free",
    verb="Place",
    help="Only on a task force whose radar is on. It affects all its radars, by Red Storm's rules.",
)
def spot_jam(t: Table, forces: Sequence[Id]) -> None:
    for force in afloat(t, t.enemy(t.side)):
        if force.jammed != (force.id in forces):
            t.change(force, jammed=not force.jammed)
            news = f"{force.located} is {'no longer' if force.jammed else 'now'} spot jammed."
            chores.give(
                t,
                t.everyone,
                f"{'Take Spot Jamming off' if force.jammed else 'Put Spot Jamming on'} {force.located}.",
                "19.6",
                news=news,
            )
    if not t.lines:
        raise Refusal("Nothing is different.")
