"""Setting task forces and dummies up in secret, and placing them all at once [31.2-31.4, 35.2]."""

from collections.abc import Sequence

from referee.engine import terrain
from referee.engine.declare import action, step
from referee.engine.errors import Refusal
from referee.engine.fields import Fields, Values, choice, flag, hex_field, number
from referee.engine.picks import pick, pick_many
from referee.engine.table import Table
from referee.engine.things import NONE, Id
from referee.engine.words import listed
from referee.engine.world import View, World
from referee.rules.baltic.airborne import flying, on_map
from referee.rules.baltic.conditions import Progress, planning
from referee.rules.baltic.rolls import at_random
from referee.rules.baltic.ships import MAX_SHIPS, SIZES, VISUAL, Ship, TaskForce, afloat, contents_of, ships_of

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


def form(
    t: Table, side: str, hex: str, ships: Sequence[Ship], number: int | None, *, claims: int | None, in_port: bool
) -> TaskForce:
    """A task force, or with no ships a dummy."""
    _check_size(hex, len(ships))
    check_hex(t, side, hex)
    taken = {force.name for force in t.all(TaskForce, side)}
    if f"TF {number}" in taken:
        raise Refusal(f"There is a TF {number} already.", "35.2")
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
        _deploy(t, side, [t.fresh(force)])
    return t.fresh(force)


def put_to_sea(t: Table, ship: Ship, hex: str) -> None:
    """A ship with no task force joins the one in a hex, or forms one there."""
    force = next((each for each in afloat(t, ship.side) if each.hex == hex and not each.dummy), None)
    if not force:
        form(t, ship.side, hex, [ship], None, claims=None, in_port=False)
        return
    if not planning(t):
        raise Refusal(f"{force.name} is in {hex}, and its contents cannot change during a scenario.", "35.21")
    _check_size(hex, force.count + 1)
    t.change(ship, force=force.id)
    force = t.change(force, count=force.count + 1)
    number_ships(t, force)
    t.tell(ship.side, f"{ship.name} joins {force.name} in {hex}: {contents_of(t, force)}.", "31.2")


def _deploy(t: Table, side: str, forces: Sequence[TaskForce]) -> None:
    if at_sea := [force.located for force in forces if not force.in_port]:
        t.announce(f"Place for {t.side_name(side)}: {listed(at_sea)}.", "31.4", "board")
    for force in forces:
        t.change(force, deployed=True)
        if force.in_port:
            placed = f"{t.side_name(side)} {force.name} in port in {force.hex}"
            t.announce(f"Place {placed}: {contents_of(t, force)}.", "35.81", "board")


def _check_set_up(t: Table, hex: str, in_port: bool = False) -> None:
    t.require(planning(t), "Task forces are set up in the Ground Planning Phase.", "31.2", public=True)
    at_sea = "sea" in (terrain.features(t, hex) or {"sea"})
    t.require(at_sea or in_port, f"{hex} is a Land hex, and task forces set up at sea.", "31.25")


def _force_form(view: View, chosen: Values) -> Fields:
    free = [ship for ship in view.mine(Ship) if not ship.force and ship.type != "battery"]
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
    now=planning,
    undo="free",
    verb="Set up",
    help="Up to five ships. The enemy sees nothing until both sides are done.",
    order=-1,
)
def form_task_force(t: Table, ships: Sequence[Id], hex: str, number: int | None, in_port: bool) -> None:
    _check_set_up(t, hex, in_port)
    members = t.each(Ship, ships)
    form(t, t.side, hex, members, number or members[0].assigned, claims=None, in_port=in_port)


def _may_add_dummy(world: World, side: str) -> bool:
    return bool(sum(force.dummy for force in afloat(world, side)) < world.option(f"{side}_dummies"))


def _dummy_form(view: View, chosen: Values) -> Fields:
    sizes = [str(n) for n in range(1, MAX_SHIPS + 1)]
    return [hex_field(), choice("claims", "Ships it will claim when detected", sizes), _NUMBER]


@action(
    "add-dummy",
    "Add a dummy",
    group="Set-up",
    rules=["35.22"],
    form=_dummy_form,
    now=lambda view: planning(view) and view.is_side and _may_add_dummy(view, view.viewer),
    undo="free",
    verb="Set up",
    help="Its size is chosen now, so that no pause gives it away later.",
)
def add_dummy(t: Table, hex: str, claims: str, number: int | None) -> None:
    t.require(planning(t), "A dummy cannot be placed once play has begun.", "35.22", public=True)
    _check_set_up(t, hex)
    allowance = f"The scenario's allowance of dummies is {t.option(f'{t.side}_dummies')}."
    t.require(_may_add_dummy(t, t.side), allowance, "35.22", public=True)
    form(t, t.side, hex, [], number, claims=int(claims), in_port=False)


@action(
    "disband",
    "Disband a task force",
    group="Set-up",
    form=lambda view, chosen: [pick("force", "Task force", afloat(view, view.viewer))],
    when=planning,
    undo="free",
    verb="Disband",
    help="Its ships can then be set up afresh.",
)
def disband(t: Table, force: Id) -> None:
    found = t.get(TaskForce, force)
    for ship in ships_of(t, found):
        t.change(ship, force=NONE, slot=0)
    t.remove(found)
    t.say(f"{found.name} is disbanded.")


def lift_dummy(t: Table, dummy: TaskForce) -> None:
    t.change(dummy, removed=True)
    t.announce(f"{dummy.called} is a dummy.", "35.22", "result")
    t.announce(f"Remove the counter in {dummy.hex}.", style="board")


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


@step("tf-setup", rules=["31.4"], on="leave:planning")
def deploy(t: Table) -> None:
    if not planning(t):
        return
    t.change(t.one(Progress), deployed=True)
    for side in t.sides:
        _deploy(t, side, afloat(t, side))
        for flight in sorted((each for each in flying(t, side) if each.hex), key=lambda each: (each.hex, each.id)):
            on_map(t, flight)
        if left := [ship.name for ship in t.all(Ship, side) if not ship.force and ship.type != "battery"]:
            t.tell(side, f"In no task force, and so not in play: {listed(left)}.", "35.2", "notice")
    first, second = ({force.hex for force in afloat(t, side)} for side in t.sides)
    for hex in sorted(first & second):
        t.announce(f"Both sides chose {hex}. The second player puts that task force in another hex.", "35.2", "notice")
