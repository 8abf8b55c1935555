"""Missiles that get through attack their ships, one by one [17.84, 35.84]."""

from collections.abc import Mapping

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Values, flag, number
from referee.engine.play.declare import procedure, step
from referee.engine.play.table import Table
from referee.engine.state.results import Party, Result
from referee.engine.things import Id
from referee.engine.words import listed
from referee.rules.baltic.attacks import damage
from referee.rules.baltic.counters import ew, gaps, links
from referee.rules.baltic.counters.airborne import Missiles
from referee.rules.baltic.counters.rolls import DRM, ROUGH, modifier
from referee.rules.baltic.counters.ships import VISUAL, Ship, TaskForce, who_knows_classes

ATTACK_TABLE = "air-to-surface"


def _modifiers(t: Table, missile_ew: str, ship_ew: str, poor_link: bool, rough: bool, private: str = "") -> Values:
    return {
        "EW": ew.attack_modifier(t, missile_ew, ship_ew, private),
        "Poor Data Link": modifier(t, "Poor Data Link", poor_link),
        "Rough Sea": modifier(t, "Rough Sea, attack", rough),
    }


@procedure(
    "asm-attack",
    "One missile attacks a ship",
    ["17.84", "35.84"],
    ew.rating_field("missile_ew", "Missile's EW"),
    ew.rating_field("ship_ew", "Ship's EW"),
    number("bonus", "Damage Modifier", -9, 9, default=0),
    flag("poor_link", "Poor Data Link"),
    ROUGH,
    DRM,
)
def asm_attack(
    t: Table, missile_ew: str, ship_ew: str, bonus: int, poor_link: bool, rough_sea: bool, drm: int
) -> Values:
    modifiers = {**_modifiers(t, missile_ew, ship_ew, poor_link, rough_sea), "other": drm}
    letter = damage.damage_roll(t, damage.attack_roll(t, damage.GUIDED, modifiers), {"missile": bonus})
    return {"damage": letter, "dp": damage.POINTS.get(letter, 0)}


def read_ew_ratings(t: Table, missiles: Id) -> None:
    """Ask now for any cell that the impact will need, since a pause at one ship would tell its EW from another's."""
    if (flight := t.find(Missiles, missiles)) and (force := t.get(TaskForce, flight.target)).level < VISUAL:
        for ship in t.each(Ship, flight.aimed):
            ew.attack_modifier(t, flight.ew, ship.ew, force.side)


def _shots(flight: Missiles) -> list[tuple[Id, str]]:
    """Each missile's ship, and what the missile is called."""
    return [(ship, f"{flight.model} {flight.aimed[:n].count(ship)}") for n, ship in enumerate(flight.aimed, 1)]


def _attack_roll(t: Table, flight: Missiles, target: Ship, drm: int, shot: str, private: str) -> int:
    force = t.get(TaskForce, target.force)
    with t.among(who_knows_classes(t, force)):
        rough = force.in_rough_sea(t)
        modifiers = {**_modifiers(t, flight.ew, target.ew, flight.poor_link, rough, private), "other": drm}
        return damage.attack_roll(t, damage.GUIDED, modifiers, damage.aimed_at(t, target, shot), private=private)


def _read_attack_cells(t: Table, flight: Missiles, drm: int) -> None:
    """In one pause for them all, since a pause at one missile would tell something of its secret roll."""
    force = t.get(TaskForce, flight.target)
    rows = [damage.GUIDED]
    if force.level < VISUAL and flight.aimed and gaps.in_rows(t, ATTACK_TABLE, rows, force.side):
        with gaps.hidden(t, ATTACK_TABLE, rows, force.side, f"Missiles reach {force.name}", flight.id), t.rehearsal():
            for ship, shot in _shots(flight):
                _attack_roll(t, flight, t.get(Ship, ship), drm, shot, force.side)


@step("missile-impact", rules=["17.84"])
def impact(t: Table, missiles: Id, drm: int) -> None:
    if flight := t.find(Missiles, missiles):
        _read_attack_cells(t, flight, drm)
        t.change(t.get(TaskForce, flight.target), attacked=True)  # [24.4]
        for ship, shot in _shots(flight):
            t.then(attack, missiles=missiles, ship=ship, drm=drm, shot=shot)
        if len(flight.aimed) > 1:
            t.then(sum_up, missiles=missiles, before={id: t.get(Ship, id).dp for id in flight.aimed})
        t.then(expend, missiles=missiles)


@step("missile-attack", rules=["35.84"])
def attack(t: Table, missiles: Id, ship: Id, drm: int, shot: str = "") -> None:
    flight = t.get(Missiles, missiles)
    target = t.get(Ship, ship)
    if not flight.aimed:
        raise Refusal("Its run has been taken back.")
    force = t.get(TaskForce, target.force)
    t.announce(f"One {flight.model} attacks {target.with_side(t)}.", "17.84", "working")
    # The ship's EW rating would betray its class, and so would the dice beside the result.
    private = "" if force.level == VISUAL else force.side
    result = _attack_roll(t, flight, target, drm, shot, private)
    if private:
        others = [viewer for viewer in t.everyone if viewer != private]
        t.tell(
            others,
            f"Attack: result {result}. Its roll is secret until the ship is visually identified.",
            "35.84",
            "working",
        )
    is_first = (ship, shot) == _shots(flight)[0]
    damage.show(t, "Missile attack", flight.model, target, goes_on=not is_first)
    t.then(
        damage.strike,
        ship=ship,
        result=result,
        bonus=flight.damage,
        shot=shot,
        style="plain" if len(flight.aimed) > 1 else "result",
    )


@step("missiles-summed-up")
def sum_up(t: Table, missiles: Id, before: Mapping[Id, int]) -> None:
    """`before` is each ship's DP until these struck."""
    flight = t.get(Missiles, missiles)
    ships = sorted(t.each(Ship, before), key=lambda ship: ship.slot)
    harm = listed(f"{dp} DP on ship {s.slot}" for s in ships if (dp := s.dp - before[s.id]) > 0)
    t.announce(
        f"{flight.makeup} attack {t.get(TaskForce, flight.target).with_side}: {harm or 'no damage'}.", "17.84", "result"
    )
    force = t.get(TaskForce, flight.target)
    parties = Party(flight.side, flight.makeup), Party(force.side, force.called)
    with t.among(t.everyone):
        t.show_result(Result(parties=parties, outcome=harm or "No damage", goes_on=True))


@step("missiles-expended")
def expend(t: Table, missiles: Id) -> None:
    links.leave_map(t, t.get(Missiles, missiles))
