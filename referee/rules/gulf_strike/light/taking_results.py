"""What to do on the board [Hits; Retreat; Pursuit]."""

from collections.abc import Sequence

from referee.engine.forms.fields import choice, number
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.words import count
from referee.rules.gulf_strike.counters.hits import hits_left
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground import assault, cardboard, retreat
from referee.rules.gulf_strike.ground.ground_orders import STAND, YIELD, GroundOrder
from referee.rules.strike.orders.ground_orders import order_for


def _tell(t: Table, side: str, job: str, rule: str) -> None:
    t.announce(f"{t.side_name(side)}: {job}.", rule, "board")


def apply(t: Table, attackers: Sequence[Unit], defenders: Sequence[Unit], suffered: int, inflicted: int) -> None:
    slips = retreat.farthest(attackers) if assault.may_slip(attackers, defenders) else 0
    t.then(take_result, side=t.side, hits=suffered, most=slips, room=sum(map(hits_left, attackers)))
    most = min(inflicted, retreat.farthest(defenders))
    t.then(take_result, side=t.enemy(t.side), hits=inflicted, most=most, room=sum(map(hits_left, defenders)))


def _retreat(t: Table, side: str, hits: int, most: int) -> tuple[int, int]:
    """The hexes retreated, and the Hits that remain. Only the board shows which ways are open."""
    order = order_for(t, GroundOrder, side).retreat if side != t.side else ""
    if not most or order == STAND:
        return 0, hits
    ways = {"0": f"Stand\n{count(hits, 'Hit')}"}
    ways |= {
        str(n): f"Retreat {count(n, 'hex', 'hexes')}\n{count(max(0, hits - n), 'Hit')}" for n in range(1, most + 1)
    }
    answer = t.ask(
        side,
        f"{count(hits, 'Hit')}: stand, or retreat?",
        choice("hexes", "Retreat", ways, default=str(most) if order == YIELD else "0"),
        number("fluid", "Fluid Zones of Control entered", 0, most, default=0, suggested=0),
        rule=retreat.RULE,
        help="Not into a Locking Zone of Control or an occupied hex. Each fluid zone adds a Hit.",
        waiting=f"{t.side_name(side)} may retreat.",
    )
    hexes = int(answer["hexes"])
    return hexes, max(0, hits - hexes) + min(hexes, answer["fluid"])


@step("light-result", rules=["Hits", retreat.RULE, "Pursuit"])
def take_result(t: Table, side: str, hits: int, most: int, room: int) -> None:
    """`room` is the Hits that would eliminate the stack if it had none yet."""
    hexes, due = _retreat(t, side, hits, most)
    if due:
        _tell(t, side, f"take {count(due, 'Hit')}, on assault units first", "Hits")
    if hexes:
        job = f"retreat {count(hexes, 'hex', 'hexes')}, and take off any Formation marker but Travel"
        _tell(t, side, job, retreat.RULE)
    if side != t.side and hexes:
        _tell(t, t.side, "you may pursue along its path, in Movement to Contact", "Pursuit")
    elif side != t.side and due > 1:
        _tell(t, t.side, "if it is eliminated, you may pursue a hex for each Hit that it could not take", "Pursuit")
    t.then(cardboard.count_hits, side=side, hits=min(due, room))
