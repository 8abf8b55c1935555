"""What fire does to flights and to missiles [17.85, 32.1, 35.93]."""

from collections.abc import Iterable, Sequence

from referee.engine.forms.fields import Fields, Values, choice, number
from referee.engine.forms.unit_fields import pick
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.state.world import View
from referee.engine.things import Id
from referee.engine.words import count
from referee.rules import chores
from referee.rules.baltic.counters.airborne import Airborne, Flight, Missiles, ensure_counted
from referee.rules.baltic.counters.conditions import playing
from referee.rules.baltic.counters.rolls import at_random
from referee.rules.baltic.counters.ships import Ship, tally
from referee.rules.baltic.detection import flight_state
from referee.rules.baltic.flights import updates
from referee.rules.baltic.scenario import victory

EFFECTS = {"none": "No effect", "D": "Damaged", "C": "Crippled", "K": "Shot Down"}
_HIGH_FLYING_SSMS = ("RB-08", "P-15U", "P-15M", "3M44", "P-120")
_ENGAGERS = {"aircraft": "Aircraft", "sam": "A SAM on land", "aaa": "AAA on land"}


def shoot_down(t: Table, missiles: Missiles, aimed_at: Id | None = None) -> None:
    """One missile: the one aimed at a given ship, or any."""
    flight = t.fresh(missiles)
    aimed = list(flight.aimed)
    shot = f"One missile of {flight.label}"
    if aimed:
        with t.among(t.everyone):
            if aimed_at:
                ship = aimed_at
            elif len(set(aimed)) == 1:
                ship = aimed[0]
            else:
                ship = at_random(t, aimed, "missile hit", flight.label)
        aimed.remove(ship)
        shot = f"One {flight.model} bound for ship {t.get(Ship, ship).slot}"
    t.announce(f"{shot} is shot down.", "17.85", "result")
    victory.award(t, t.enemy(flight.side), 1, "A missile shot down")
    flight_state.change(t, flight, number=flight.number - 1, aimed=aimed)


def is_destroyed(target: Airborne | None, effects: Sequence[str]) -> bool:
    """Whether these results leave nothing of it. Any hit downs a missile [17.85]."""
    if isinstance(target, Flight):
        return not target.uncounted and effects.count("K") >= target.number
    return target is not None and len(effects) - effects.count("none") >= target.number


def apply_fire(t: Table, target: Airborne | None, effects: Iterable[str], rule: str) -> None:
    """The results of one round of fire. `target` is None for a flight that is kept only on the board."""
    if target and ((target := t.find(Airborne, target.id)) is None or target.gone):
        return
    label = target.label if target else "the flight"
    hits = [each for each in effects if each != "none"]
    if not hits:
        t.announce(f"No effect on {label}.", rule, "result")
    elif isinstance(target, Missiles):
        for _ in hits[: target.number]:
            shoot_down(t, target)
    else:
        _hit_aircraft(t, ensure_counted(t, target) if isinstance(target, Flight) else None, label, hits, rule)


def _hit_aircraft(t: Table, flight: Flight | None, label: str, hits: list[str], rule: str) -> None:
    survivors = " Any survivors take a Morale Check."
    if flight and is_destroyed(flight, hits):
        hits = ["K"] * flight.number
        survivors = ""
    t.announce(f"Aircraft hit in {label}: {tally([EFFECTS[each] for each in hits])}.", rule, "result")
    chores.give(t, t.everyone, f"Note it on the log of {label}.{survivors}", "13.0", news=survivors.strip())
    if flight:
        for effect in hits:
            t.then_as(flight.side, note_loss, flight=flight.id, effect=effect)


@step("note-loss")
def note_loss(t: Table, flight: Id, effect: str) -> None:
    """Which aircraft is hit, and what a second hit does, is the base game's; the simple case is noted."""
    hit = t.get(Flight, flight)
    if hit.gone:
        return
    hit = ensure_counted(t, hit)
    number = hit.number
    crippled = hit.crippled
    damaged = hit.damaged
    if effect == "K":
        number -= 1
    elif effect == "C":
        crippled += 1
    elif effect == "D":
        damaged += 1
    # Each aircraft that is left has one state, and the worse one counts first.
    crippled = min(crippled, number)
    damaged = min(damaged, number - crippled)
    flight_state.change(t, hit, **updates.strength(hit, number, damaged, crippled))
    if number and (hit.damaged or hit.crippled):
        t.say(f"If an aircraft of {hit.name} is hit twice, apply Red Storm's rule and use Update a flight.", "13.0")


def _engage_form(view: View, chosen: Values) -> Fields:
    return [pick("missiles", "Missile flight", view.theirs(Missiles)), choice("by", "With", _ENGAGERS)]


@action(
    "engage-missiles",
    "Engage missiles from air or land",
    group="Defense",
    rules=["17.85", "35.93"],
    form=_engage_form,
    when=playing,
    either_amends=True,
    verb="Engage",
    help="Red Storm's rules resolve it. Both sides are told whether these missiles can be engaged, and how.",
)
def engage(t: Table, missiles: Id, by: str) -> None:
    flight = t.get(Missiles, missiles)
    t.announce(f"{t.side_name(t.side)} engages {flight.label}: {_ENGAGERS[by]}.", "17.85")
    # An outcome and not a refusal, since it rests on the missiles' secret type.
    if by == "aircraft" and flight.model not in ("AS-4", "AS-6", *_HIGH_FLYING_SSMS):
        t.announce("Aircraft cannot engage these missiles.", "17.85", "result")
        return
    if by == "aircraft" and flight.model in _HIGH_FLYING_SSMS:
        t.announce("Engage them as Cruise Missiles, with +10 on your Morale Checks.", "35.93")
    elif by == "sam":
        t.announce("SAM Avoidance is a damage roll, and there is no modifier for line of sight.", "17.85")
    elif by == "aaa" and flight.small:
        t.announce("Against Barrage AAA they count as GLCM Cruise Missiles.", "17.85")
    t.then(count_kills, missiles=missiles)


@step("count-missiles-downed")
def count_kills(t: Table, missiles: Id) -> None:
    if not (flight := t.find(Missiles, missiles)):
        return
    kills = number("kills", "Damaged, Crippled or Shot Down results", 0, 4, default=0, amendable=True)
    waiting = f"{t.side_name(t.side)} rolls its attack on {flight.label}."
    scored = t.ask(t.side, f"Your attack on {flight.label}", kills, rule="17.85", waiting=waiting)["kills"]
    t.announce(f"{count(scored, 'hit')} on {flight.label}.", "17.85")
    for _ in range(min(scored, flight.number)):
        shoot_down(t, flight)
