"""Setting task forces and dummies up in secret, and placing them all at once [31.2-31.4, 35.2]."""

from collections.abc import Sequence

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice, flag, hex_field, number
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.map import placement
from referee.engine.play.declare import action, always, step
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.steps import Gauge
from referee.engine.things import NONE, Id
from referee.engine.timetable import Prerequisite
from referee.engine.words import count, listed
from referee.rules import chores
from referee.rules.baltic.counters.acquisitions import Acquisition, drop_acquisitions
from referee.rules.baltic.counters.airborne import incoming
from referee.rules.baltic.counters.conditions import Progress, planning
from referee.rules.baltic.counters.ratings import ensure_status, size_of
from referee.rules.baltic.counters.rolls import at_random
from referee.rules.baltic.counters.ships import (
    MAX_CLAIM,
    MAX_SHIPS,
    RADAR,
    SIZES,
    VISUAL,
    Ship,
    TaskForce,
    afloat,
    contents_of,
    ships_of,
    unassigned,
)

_NUMBER = number(
    "number", "Number on its counter", 1, 99, optional=True, more=True, help="Left empty, it is drawn at random."
)


def number_ships(t: Table, force: TaskForce) -> None:
    """Largest first, and within a size by id, which says nothing of class."""
    order = (*SIZES, "")
    for slot, ship in enumerate(sorted(ships_of(t, force), key=lambda s: (order.index(s.size), s.id)), 1):
        t.change(ship, slot=slot)


def check_hex(t: Table, side: str, hex: str, moving: TaskForce | None = None) -> None:
    """One counter a hex. The enemy's count only once they are on the map, or the refusal would find them."""
    others = [*afloat(t, side), *(force for force in afloat(t, t.enemy(side)) if force.deployed)]
    if any(force.hex == hex and force != moving for force in others):
        raise Refusal(f"There is a task force in {hex} already, and they do not stack.", "35.2")


def _check_size(hex: str, ships: int) -> None:
    if ships > MAX_SHIPS:
        raise Refusal(f"The task force in {hex} would have {ships} ships; the most is {MAX_SHIPS}.", "35.21")


def check_number(t: Table, side: str, number: int | None) -> None:
    if any(force.number == number for force in t.all(TaskForce, side)):
        raise Refusal(f"There is a TF {number} already.", "35.2")


def check_at_rest(t: Table, force: TaskForce) -> None:
    if any(each.attacking == force.id for each in incoming(t, force.side)):
        raise Refusal(f"{force.name} is under attack. Correct it once that is over, or undo the attack.", "35.81")


def new_task_force(
    t: Table, side: str, hex: str, ships: Sequence[Ship], number: int | None, *, claims: int | None, in_port: bool
) -> TaskForce:
    """A task force, or with no ships a dummy."""
    _check_size(hex, len(ships))
    check_hex(t, side, hex)
    check_number(t, side, number)
    taken = {force.name for force in t.all(TaskForce, side)}
    # Drawn, since numbers given in order of setting up would mark the dummies.
    taken |= {f"TF {ship.assigned}" for ship in t.all(Ship, side) if ship.assigned}
    free = [n for n in range(1, max(10, len(taken) + 2)) if f"TF {n}" not in taken]
    name = f"TF {number or at_random(t, free, f'{side} task force number')}"
    force = t.add(TaskForce(side=side, name=name, hex=hex, count=len(ships) or claims or 1, dummy=not ships))
    for ship in ships:
        t.change(ship, force=force.id)
    number_ships(t, force)
    if in_port and ships:
        t.change(force, in_port=True, level=VISUAL)
    t.tell(side, f"{name} sets up in {hex}: {contents_of(t, force)}.", "31.2")
    if not planning(t):
        t.announce(f"{t.side_name(side)} sets up a task force after play has begun.", "31.2", "notice")
        _deploy(t, side, [t.fresh(force)])
    return t.fresh(force)


def _check_may_be_dummy(t: Table, force: TaskForce) -> None:
    if force.deployed and (force.level >= RADAR or force.radar_on or force.aaa_active or force.attacked):
        raise Refusal(f"The enemy has seen that {force.name} is real. Disband it instead.", "35.22")
    _check_allowance(t, force.side)


def regroup(t: Table, force: TaskForce, ships: Sequence[Ship], claims: int = 1) -> None:
    """Make these its ships, or with none make it a dummy."""
    _check_size(force.hex, len(ships))
    check_at_rest(t, force)
    if not ships and not force.dummy:
        _check_may_be_dummy(t, force)
    for ship in ships_of(t, force):
        if ship not in ships:
            drop_acquisitions(t, t.referring(Acquisition, ship, "ship"), "35.6")
            t.change(ship, force=NONE, slot=0)
    for ship in ships:
        t.change(ship, force=force.id, size=size_of(t, ship) if force.deployed and force.level >= RADAR else ship.size)
    now = t.change(force, count=len(ships) or claims, dummy=not ships)
    number_ships(t, now)
    t.tell(force.side, f"{now.name} in {now.hex}: {contents_of(t, now)}.", "31.2")
    if not force.deployed:
        return
    # Its contents may not change in play, so that is always said; but of which counter only where the enemy can tell.
    can_tell = force.level >= RADAR or (force.level and now.count != force.count)
    what = f"{now.located}: {count(now.count, 'ship')}" if can_tell else "one of its counters"
    others = [viewer for viewer in t.everyone if viewer != force.side]
    t.tell(others, f"{t.side_name(force.side)} corrects the contents of {what}.", "35.21", "notice")


def _check_waters(t: Table, side: str, hex: str, in_port: bool) -> None:
    placement.check(t, hex, [TaskForce(side=side, name="A task force", in_port=in_port)], rule="31.25")


def put_to_sea(t: Table, ship: Ship, hex: str) -> None:
    """A ship with no task force joins the one in a hex, or forms one there."""
    force = next((each for each in afloat(t, ship.side) if each.hex == hex and not each.dummy), None)
    if not force:
        _check_waters(t, ship.side, hex, False)
        new_task_force(t, ship.side, hex, [ship], None, claims=None, in_port=False)
        return
    t.require(planning(t), f"{force.name} is in {hex}, and its contents cannot change during a scenario.", "35.21")
    regroup(t, force, [*ships_of(t, force), ship])


def _deploy(t: Table, side: str, forces: Sequence[TaskForce]) -> None:
    if at_sea := [force.located for force in forces if not force.in_port]:
        chores.give(
            t,
            t.everyone,
            f"Place for {t.side_name(side)}: {listed(at_sea)}.",
            "31.4",
            news=f"{t.side_name(side)} has at sea: {listed(at_sea)}.",
        )
    for force in forces:
        t.change(force, deployed=True)
        if force.in_port:
            for ship in ships_of(t, force):
                ensure_status(t, ship)  # [35.731]
            placed = f"{t.side_name(side)} {force.name} in port in {force.hex}"
            chores.give(
                t,
                t.everyone,
                f"Place {placed}: {contents_of(t, force)}.",
                "35.81",
                news=f"{placed}: {contents_of(t, force)}.",
            )


NOT_DEPLOYED = Prerequisite(lambda world, side, values: "" if planning(world) else "The set-up is over.", "31.2")


def _force_form(view: View, chosen: Values) -> Fields:
    free = unassigned(view, view.viewer)
    port = flag("in_port", "In port", more=True, help="If the scenario says so. It starts visually identified.")
    first = min((ship.assigned for ship in free if ship.assigned), default=None)
    together = tuple(ship.id for ship in free if first and ship.assigned == first)
    return [pick_many("ships", "Ships", free, default=together or None), hex_field(), _NUMBER, port]


@action(
    "form-task-force",
    "Form a task force",
    group="Set-up",
    rules=["31.2", "35.21"],
    form=_force_form,
    now=always,
    undo="free",
    verb="Set up",
    help="Up to five ships. The enemy sees nothing until both sides are done.",
)
def form_task_force(t: Table, ships: Sequence[Id], hex: str, number: int | None, in_port: bool) -> None:
    _check_waters(t, t.side, hex, in_port)
    members = t.each(Ship, ships)
    new_task_force(t, t.side, hex, members, number or members[0].assigned, claims=None, in_port=in_port)


def may_add_dummy(world: World, side: str) -> bool:
    dummies = [force for force in afloat(world, side) if force.dummy]
    return bool(len(dummies) < world.option(f"{side}_dummies"))


def _check_allowance(t: Table, side: str) -> None:
    allowance = f"The scenario's allowance of dummies is {t.option(f'{side}_dummies')}."
    t.require(may_add_dummy(t, side), allowance, "35.22", public=True)


def _dummy_form(view: View, chosen: Values) -> Fields:
    sizes = [str(n) for n in range(1, MAX_SHIPS + 1)]
    return [hex_field(), choice("claims", "Ships it will claim when detected", sizes), _NUMBER]


@action(
    "add-dummy",
    "Add a dummy",
    group="Set-up",
    rules=["35.22"],
    form=_dummy_form,
    now=lambda view: view.is_side and may_add_dummy(view, view.viewer),
    undo="free",
    verb="Set up",
    help="Its size is chosen now, so that no pause gives it away later. You can change it until it is detected.",
)
def add_dummy(t: Table, hex: str, claims: str, number: int | None) -> None:
    _check_waters(t, t.side, hex, False)
    _check_allowance(t, t.side)
    new_task_force(t, t.side, hex, [], number, claims=int(claims), in_port=False)


def _claim_form(view: View, chosen: Values) -> Fields:
    unseen = [force for force in afloat(view, view.viewer) if force.dummy and not force.level]
    help = f"More than {MAX_SHIPS} shows that it is a dummy."
    return [pick("force", "Dummy", unseen), number("claims", "Ships it will claim", 1, MAX_CLAIM, help=help)]


@action(
    "dummy-claim",
    "Change a dummy's size",
    group="Task forces",
    rules=["35.72"],
    form=_claim_form,
    undo="free",
    verb="Save",
    help="Until it is detected. The enemy hears nothing.",
)
def change_claim(t: Table, force: Id, claims: int) -> None:
    dummy = t.change(t.get(TaskForce, force), count=claims)
    t.say(f"{dummy.name} in {dummy.hex}: {contents_of(t, dummy)}.", "35.72")


def lift_dummy(t: Table, dummy: TaskForce) -> None:
    t.change(dummy, removed=True)
    t.announce(f"{dummy.with_side} is a dummy.", "35.22", "result")
    chores.give(t, t.everyone, f"Remove the counter in {dummy.hex}.")


@action(
    "remove-dummy",
    "Remove a dummy",
    group="Task forces",
    rules=["35.22"],
    form=lambda view, chosen: [pick("force", "Dummy", [f for f in afloat(view, view.viewer) if f.dummy])],
    when=lambda view: not planning(view),
    verb="Remove",
    help="It cannot be placed again.",
)
def remove_dummy(t: Table, force: Id) -> None:
    lift_dummy(t, t.get(TaskForce, force))


def _left_out(view: View) -> list[tuple[str, str]]:
    left = unassigned(view, view.viewer) if planning(view) else []
    names = listed(ship.name for ship in left) if len(left) <= 3 else count(len(left), "ship")
    return [("In no task force yet", names)] if left else []


LEFT_OUT = Gauge(_left_out)


def check_all_at_sea(t: Table) -> None:
    """When a side is done with set-up. A solo player is done for both."""
    sides = t.sides if t.settings.solo else [t.side]
    left = [ship for side in sides for ship in unassigned(t, side)] if planning(t) else []
    warning = f"In no task force, and so not in play: {listed(ship.name for ship in left)}."
    t.require(all(ship.spare for ship in left), warning, "35.2")


@step("tf-setup", rules=["31.4"])
def deploy(t: Table) -> None:
    if not planning(t):
        return
    t.change(t.one(Progress), deployed=True)
    for side in t.sides:
        _deploy(t, side, afloat(t, side))
        for ship in t.all(Ship, side):
            if ship.starting_dp != ship.dp:
                t.change(ship, starting_dp=ship.dp)
        if left := [ship.name for ship in unassigned(t, side)]:
            t.tell(side, f"In no task force, and so not in play: {listed(left)}.", "35.2", "notice")
    first, second = ({force.hex for force in afloat(t, side)} for side in t.sides)
    for hex in sorted(first & second):
        t.announce(f"Both sides chose {hex}. The second player puts that task force in another hex.", "35.2", "notice")
