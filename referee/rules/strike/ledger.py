"""Supply points: a pool's level, and a line for every point gained or spent."""

from dataclasses import dataclass

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice, flag, number, text
from referee.engine.forms.unit_fields import pick
from referee.engine.play.declare import Panel, action, display
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn, during
from referee.engine.state.world import View, World
from referee.engine.steps import Bars, Gauge, Option
from referee.engine.things import Card, Id, Thing
from referee.engine.words import signed

TRACK_SUPPLY = Option(flag("track_supply", "Supply points", default=True), "Kept by the app, not on cardboard")
SECRET_SUPPLY = Option(
    flag("secret_supply", "Keep supply points secret", help="What a mission costs hints at what is in it."), guards=True
)


def tracked(world: World) -> bool:
    return bool(world.option("track_supply"))


def is_public(world: World) -> bool:
    return not (world.blind or world.option("secret_supply"))


@dataclass(frozen=True, kw_only=True)
class Pool(Thing):
    """A stock of supply points. It has a name where a side keeps one per nation."""

    kind = "pool"

    points: int = 0

    def disclose(self, viewer: str, world: World) -> Thing | None:
        return self if viewer == self.side or is_public(world) else None

    def card(self, view: View) -> Card:
        return Card(self.name or view.side_name(self.side), f"{self.points} SP")


@dataclass(frozen=True, kw_only=True)
class LedgerLine(Thing):
    """The reason stays with its owner: it names units."""

    kind = "ledger-line"

    pool: str = ""
    turn: int = 0
    points: int = 0
    level: int = 0
    reason: str = ""


def pool_of(world: World, side: str, name: str = "") -> Pool:
    return next((pool for pool in world.all(Pool, side) if pool.name == name), Pool(side=side, name=name))


def can_pay(world: World, side: str, points: int, pool: str = "") -> bool:
    return not tracked(world) or pool_of(world, side, pool).points >= points


def record(t: Table, side: str, points: int, reason: str, rule: str = "", pool: str = "") -> None:
    """Gain or lose points. The level stops at 0."""
    if not tracked(t) or not points:
        return
    before = pool_of(t, side, pool)
    level = t.change(before, points=max(0, before.points + points)).points
    change = level - before.points
    t.add(LedgerLine(side=side, pool=pool, turn=t.one(Turn).number, points=change, level=level, reason=reason))
    t.tell(side, f"{signed(change)} SP, {reason}: {level} left.", rule, "working")


def spend(t: Table, side: str, points: int, reason: str, rule: str, pool: str = "") -> None:
    """Pay for the action being started; a shortfall is a rule check."""
    level = pool_of(t, side, pool).points
    t.require(can_pay(t, side, points, pool), f"This costs {points} SP and you have {level}.", rule)
    record(t, side, -points, reason, rule, pool)


def _adjust_form(view: View, chosen: Values) -> Fields:
    pools = view.mine(Pool)
    return [
        pick("pool", "Pool", pools, hidden=len(pools) == 1),
        choice("way", "Change", {"gain": "Gain", "spend": "Spend"}, default="gain"),
        number("points", "Supply points", 1, 9999),
        text("reason", "Reason", optional=True),
    ]


@action(
    "adjust-supply",
    "Gain or spend supply points",
    group="Supply",
    form=_adjust_form,
    when=tracked,
    # A title with a standing income needs this only for corrections.
    now=lambda view: during("supply")(view) and "set-income" not in view.game.actions,
    undo="free",
    umpire=True,
    verb="Record",
)
def adjust_supply(t: Table, pool: Id, way: str, points: int, reason: str) -> None:
    stock = t.get(Pool, pool)
    if way == "spend" and points > stock.points:
        raise Refusal(f"There are only {stock.points} SP to spend.")
    change = points if way == "gain" else -points
    record(t, stock.side, change, reason or "entered by hand", pool=stock.name)
    if is_public(t):
        others = [viewer for viewer in t.everyone if viewer != stock.side]
        t.tell(others, f"{t.side_name(stock.side)} records {signed(change)} SP.", style="working")


def _levels(view: View) -> list[tuple[str, str]]:
    pools = view.all(Pool) if tracked(view) else []
    return [(f"{pool.card(view).title} SP", str(pool.points)) for pool in pools]


def _bars(view: View) -> list[Bars]:
    pools = view.all(Pool) if tracked(view) else []
    return [Bars("Supply points", [(pool.card(view).title, pool.side, pool.points) for pool in pools])] if pools else []


LEVELS = Gauge(_levels, _bars)
SHOWN_LINES = 200


@display("ledger", "Supply ledger", when=lambda view: tracked(view) and bool(view.mine(Pool)))
def ledger(view: View) -> list[Panel]:
    panels = []
    for pool in view.mine(Pool):
        lines = [line for line in view.all(LedgerLine, pool.side) if line.pool == pool.name][::-1]
        rows = [(line.turn, line.reason, signed(line.points), line.level) for line in lines[:SHOWN_LINES]]
        note = (
            f"The newest {SHOWN_LINES} of {len(lines)} lines; the log has them all." if len(lines) > SHOWN_LINES else ""
        )
        panels.append(Panel(f"{pool.card(view).title}: {pool.points} SP", ("GT", "Reason", "SP", "Left"), rows, note))
    return panels
