"""What protects a ship: its ECM, and the SAGs stacked with it [17.9]."""

from referee.engine.forms.fields import flag
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import World
from referee.engine.steps import Option
from referee.engine.things import Id
from referee.engine.words import count
from referee.rules.red_strike.battlefield.hits import hits_left, take_hits
from referee.rules.red_strike.counters.naval_counters import naval_stack
from referee.rules.red_strike.counters.units import Unit
from referee.rules.strike import track
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.allotment import spread
from referee.rules.strike.counters.markers import combatants

CIVIL_SHIPPING = Option(
    flag("civil_shipping", "Civil shipping [30.20]", help="+1 on anti-ship missiles in game turn 1."), "Optional rules"
)


def show_stack(t: Table, ship: Unit) -> None:
    """Ships that have joined a detected one are part of its stack, and are found once it fights [13]."""
    if any(each.is_detected for each in naval_stack(t, t.fresh(ship))):
        markers.reveal(t, naval_stack(t, t.fresh(ship)), "13")


def screened_stack(world: World, ship: Unit) -> list[Unit]:
    """The surface ships in its stack, if there are several and one is a SAG. A submarine in port is one [17.2.2]."""
    ships = [] if ship.is_submerged else world.each(Unit, (each.id for each in naval_stack(world, ship)))
    return ships if len(ships) > 1 and any(each.is_sag for each in ships) else []


def civil_shipping(world: World) -> tuple[int, str]:
    is_about = world.option("civil_shipping") and world.one(Turn).number == 1
    return (1 if is_about else 0), "civil shipping [30.20]"


def shot_at(
    world: World, who: str, rating: str, value: int, target: Unit, rule: str, modifiers: track.Modifiers = ()
) -> track.Shot:
    """An attack on a naval unit with the rating named "as", "ss" or "b". A submarine in port has no ECM [17.1.3]."""
    ships = screened_stack(world, target)
    ecm = max(0 if u.type == "submarine" and u.in_port else u.rating("ecm") for u in (target, *ships))
    sags = sum(ship.is_sag for ship in ships)
    if rating == "as":
        modifiers = [*modifiers, civil_shipping(world)]
    screen = [(-sags, f"for {count(sags, 'SAG')} [17.9]")]
    return track.Shot(who, value, "air-naval", rule, ecm, modifiers, screen, defender=target.side, target=target.name)


@step("hit-ships", rules=["14.3", "17.9"])
def hit_ships(t: Table, target: Id, hits: int, missile: bool = False) -> None:
    """The target takes the hits, except that a screening SAG takes the first from a missile."""
    ship = t.get(Unit, target)
    show_stack(t, ship)
    sags = [each for each in screened_stack(t, ship) if each.is_sag]
    if hits and missile and sags and not ship.is_sag:
        (shield,) = t.each(Unit, spread(t, [sags], 1, hits_left, "17.9"))
        t.tell(combatants(t), f"{shield.name} screens {ship.name} from the first hit.", "17.9")
        take_hits(t, shield, 1)
        hits -= 1
    take_hits(t, ship, hits)
