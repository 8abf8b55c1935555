"""Moving an aircraft to another base [16.4.3.2]."""

from collections.abc import Sequence

from referee.engine.forms.fields import Fields, Values, choice, current
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.state.world import View
from referee.engine.things import Id
from referee.rules.red_strike.battlefield import air_bases
from referee.rules.red_strike.counters.air_counters import tracks_sorties
from referee.rules.red_strike.counters.units import Unit, own
from referee.rules.red_strike.flights import holding_boxes, landing, missions
from referee.rules.strike.counters.units import where
from referee.rules.strike.detection import scouting


def _ferry_form(view: View, chosen: Values) -> Fields:
    waiting = air_bases.on_ground(view, view.viewer)
    which = pick(
        "unit", "Aircraft", sorted(waiting, key=lambda u: bool(air_bases.grounded(view, u, "ferry"))), refresh=True
    )
    if not (unit := view.find(Unit, current(which, chosen))):
        return [which]
    homes = [u for u in own(view) if (u.is_base or u.type == "ground") and air_bases.can_land(u, unit)]
    fields = [which, pick("to", "To", sorted((u for u in homes if u.id != unit.base), key=lambda u: not u.is_base))]
    if any(home.is_box for home in homes):
        fields.append(holding_boxes.edge_field(more=not (unit.role == "bomber" and view.blind)))
    if parked := [u for u in waiting if u.base == unit.base and u.mode == "parked" and u is not unit]:
        fields.append(pick("relief", "A parked unit takes its place", parked, optional=True))
        fields.append(choice("mode", "In mode", ("offensive", "interception"), default="offensive"))
    ready = air_bases.ready(view, view.viewer, "offensive").having(lambda each: each.has("aa") or each.role == "ew")
    if fighters := ready.where(lambda each: each.id != unit.id):
        fields.append(pick_many("escort", "Escort", fighters, optional=True, more=True))
    return [*fields, *missions.refuel_field(view)]


@action(
    "ferry",
    "Ferry to another base",
    group="Air",
    rules=["16.4.3.2", "16.1.3", "16.1.4"],
    form=_ferry_form,
    verb="Launch",
    help="It flies like any mission, and then no more this turn.",
)
def ferry(
    t: Table,
    unit: Id,
    to: Id,
    relief: Id | None = None,
    mode: str = "",
    refuel: bool = False,
    escort: Sequence[Id] = (),
    entry: str = "",
) -> None:
    aircraft = t.get(Unit, unit)
    home = t.get(Unit, to)
    old = t.find(Unit, aircraft.base)
    missions.require_concluded(t)
    if old and old.role == "airport":
        t.require(not home.is_field, f"From an airport, {aircraft.name} may only fly on to an air base.", "16.1.4")
    elif tracks_sorties(t):
        t.require(not aircraft.worn, f"{aircraft.name} has used or lost a sortie this turn.", "16.4.3.2")
    t.require(not (home.is_field and air_bases.based_at(t, home)), f"{home.name} holds one air unit.", "10.2")
    air_bases.require_formation(t, home, aircraft)
    if refuel:
        missions.top_up(t, t.each(Unit, [unit, *escort]))
    if home.is_box or (old and old.is_box):
        holding_boxes.pass_through(t, [aircraft], entry)
    start = holding_boxes.start(t, t.fresh(aircraft))
    end = holding_boxes.end(t, t.fresh(aircraft), home)
    landing.require_eligible(t, t.fresh(aircraft), home, start)
    missions.require_range(t, aircraft, start, end)
    is_near = not home.is_box or landing.is_in_range(t, t.fresh(aircraft), start, home)
    t.require(is_near, f"{aircraft.name} has not the MP to reach {home.name}.", "26.1")
    for fighter in t.each(Unit, escort):
        t.require(where(t, fighter) == start, "An escort takes off from the ferried aircraft's hex.", "16.4.3.9")
        missions.require_range(t, fighter, start, end, start)
    tasks = {unit: "ferry"} | missions.with_jammers(t, dict.fromkeys(escort, "escort"))
    missions.require_stacking(t, tasks)
    marker = missions.fly(t, tasks, "ferry", "ferry", target=end)
    t.change(aircraft, bound=to, sorties=0, ferried=True)
    if next_up := t.find(Unit, relief):
        t.require(not next_up.held_back, f"{next_up.name} was parked by choice, not for lack of capacity.", "16.4.3.2")
        if next_up.sorties == air_bases.SORTIE_RATE[t.side]:
            air_bases.lose_sorties(t, next_up)  # It starts one box down.
        t.change(next_up, mode=mode)
        t.say(f"{next_up.name} takes its place, in {mode} mode.", "16.4.3.2")
    t.then(scouting.look_around, marker=marker.id)
