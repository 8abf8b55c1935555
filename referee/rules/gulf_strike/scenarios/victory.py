"""Judging a scenario [Scenarios]."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.engine.actions import ending
from referee.engine.forms.fields import Field, Fields, Values, choice, choices, flag, number
from referee.engine.play.declare import Panel, action, display, step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import View, World
from referee.engine.steps import Gauge, Option
from referee.engine.things import Public
from referee.rules.gulf_strike.counters import clock, geography, minefields
from referee.rules.gulf_strike.counters.clock import War
from referee.rules.gulf_strike.counters.printed import BAGHDAD, FALLS_AT, TEHRAN, playing, printed
from referee.rules.gulf_strike.counters.units import Marker, Unit
from referee.rules.gulf_strike.ground.cardboard import BoardCombat
from referee.rules.gulf_strike.ground.combats import Combat
from referee.rules.gulf_strike.scenarios.special_rules import FRONTS, SOVIET_PORTS
from referee.rules.gulf_strike.territory import control
from referee.rules.strike import practice_score

RULE = "Victory Conditions"
LEVELS = ("marginal", "substantive", "decisive")
PORT_HITS = 3
Result = tuple[int | None, str]
"""The winner, 0 for Player A, and the level if it has one. No winner is a draw."""
NOBODY = "nobody"
"""Holds a hex that the map gave a side at the start, and that neither has now."""
LAST_TURN = Option(
    number("last_turn", "Last Game-Turn", 1, 99, default=3, help="Only for a scenario that has a score of ours."),
    "Victory",
    guards=True,
)


@dataclass(frozen=True, kw_only=True)
class Claim(Public):
    """An objective on the Straits, which is its name. It may count for one side while the other was in it last."""

    kind = "claim"

    holder: str = ""
    """The claim lapses when the hex changes hands."""
    is_taken: bool = False


def held(world: World, hexes: Sequence[str], side: str) -> list[str]:
    return [hex for hex in hexes if geography.holder(world, hex) == side]


def taken(world: World) -> list[str]:
    """The objectives that count for Player A."""
    claims = {c.name: c.is_taken for c in world.all(Claim) if c.holder == geography.holder(world, c.name)}
    return [hex for hex in printed(world).objectives if claims.get(hex, held(world, [hex], world.sides[0]))]


def straits(world: World) -> str:
    """The side that controls the Straits of Hormuz, if any."""
    side = world.one(War).straits_cover
    needed = printed(world).straits
    return (
        side
        if side and not minefields.level(world, geography.STRAITS) and len(held(world, needed, side)) == len(needed)
        else ""
    )


def _by_cities(world: World) -> Result:
    """The upper two levels need the Straits at least disputed."""
    b = world.sides[1]
    cities = taken(world)
    reached = [least for least in printed(world).levels if len(cities) >= least]
    if reached and (playing(world, 1) or TEHRAN in cities):
        if straits(world) == b:
            return 0, LEVELS[0]
        return 0, LEVELS[len(reached) - 1]
    return (1 if straits(world) == b else None), ""


def _horn_of_africa(world: World) -> dict[str, int]:
    us = world.all(Unit, world.sides[0])
    bases = [unit for unit in us if unit.type == "base" and unit.hex == geography.DIEGO_GARCIA]
    ports = [unit for unit in world.all(Unit) if unit.type == "port" and unit.hits >= PORT_HITS]
    return {
        "fallen": sum(geography.site(world, hex).pressure >= FALLS_AT for hex in FRONTS.values()),
        "carriers": sum(unit.is_heavy_carrier and unit.lost for unit in us),
        "diego": bool(bases) and all(base.lost for base in bases),
        "ports": len({port.hex for port in ports} & set(SOVIET_PORTS)),
    }


def standing(world: World) -> Result:
    """The result if the game ended now."""
    if playing(world, 4):
        return (0 if held(world, [BAGHDAD], world.sides[0]) or world.one(War).grid_hex_cleared else None), ""
    if not playing(world, 5):
        return _by_cities(world)
    facts = _horn_of_africa(world)
    feats = [facts["fallen"] == 2, facts["carriers"] >= 2, facts["diego"]]
    if all(feats):
        return 1, "decisive"
    if any(feats):
        return 1, "substantive"
    if facts["fallen"]:
        return 1, "marginal"
    return (0 if facts["ports"] == len(SOVIET_PORTS) else None), ""


def verdict(world: World) -> str:
    winner, level = standing(world)
    return (
        "A draw"
        if winner is None
        else f"{f'A {level} victory' if level else 'Victory'} for {world.side_name(world.sides[winner])}"
    )


def _control_fields(world: World) -> list[Field]:
    """What only the board can show, offered as the app has it."""
    a, b = world.sides
    scenario = printed(world)
    war = world.one(War)
    places = {hex: f"{name} {hex}" for hex, name in scenario.objectives.items()}
    help = "Last entered, or surrounded."
    if playing(world, 2, 3):
        help = "Soviet units were in it last, and a road joins it to a Soviet Supply Source."
    fields = [
        choices(
            "taken",
            f"Controlled by {world.side_name(a)}",
            places,
            optional=True,
            default=taken(world),
            help=help,
        )
    ]
    if playing(world, 4):
        return [*fields, flag("cleared", "No Iraqi unit is in a whole hex of F-06", default=war.grid_hex_cleared)]
    shores = {hex: hex for hex in scenario.straits}
    sides = {"nobody": "Nobody", **{side: world.side_name(side) for side in world.sides}}
    return [
        *fields,
        choices(
            "shores_a",
            f"Straits hexes held by {world.side_name(a)}",
            shores,
            optional=True,
            default=held(world, scenario.straits, a),
        ),
        choices(
            "shores_b",
            f"Straits hexes held by {world.side_name(b)}",
            shores,
            optional=True,
            default=held(world, scenario.straits, b),
        ),
        choice(
            "cover", "Whose detection alone covers all the sea of J-09", sides, default=war.straits_cover or "nobody"
        ),
    ]


def _record_control(t: Table, answers: Values) -> None:
    a, b = t.sides
    for hex in printed(t).straits:
        if hex in answers["shores_a"]:
            control.set_holders(t, {hex: a})
        elif hex in answers["shores_b"]:
            control.set_holders(t, {hex: b})
        else:
            control.set_holders(t, {hex: NOBODY if geography.first_holder(t, hex) else ""})
    for claim in t.all(Claim):
        t.remove(claim)
    for hex in printed(t).objectives:
        if hex in printed(t).straits:
            t.add(Claim(name=hex, holder=geography.holder(t, hex), is_taken=hex in answers["taken"]))
        elif hex in answers["taken"] or geography.holder(t, hex) == a:
            control.set_holders(t, {hex: a if hex in answers["taken"] else b})
    cover = answers.get("cover", "nobody")
    t.change(
        t.one(War), straits_cover="" if cover == "nobody" else cover, grid_hex_cleared=answers.get("cleared", False)
    )


def _control_form(view: View, chosen: Values) -> Fields:
    return _control_fields(view)


@action(
    "set-control",
    "Say who controls the objectives",
    group="Politics",
    rules=[RULE],
    form=_control_form,
    when=lambda view: playing(view, 1, 2, 3, 4) and not view.one(Turn).over,
    undo="free",
    umpire=True,
    verb="Save",
)
def set_control(t: Table, /, **answers: object) -> None:
    _record_control(t, answers)
    cities = [printed(t).objectives[hex] for hex in taken(t)]
    t.announce(
        f"{t.side_name(t.side)} has {t.side_name(t.sides[0])} in control of: {', '.join(cities) or 'nothing'}.",
        RULE,
        "notice",
    )


def _holder(world: World, hex: str) -> str:
    """A hex that falls to the Ethiopian offensive is the USSR's, though no unit enters it [Scenario 5]."""
    return world.sides[1] if geography.site(world, hex).pressure >= FALLS_AT else control.holder(world, hex)


def _has_our_score(world: World) -> bool:
    return bool(world.one(practice_score.Goals).id)


def last_turn(world: World) -> int:
    """0 for a game that has none."""
    return int(world.option("last_turn")) if _has_our_score(world) else printed(world).turns


def points(world: World, side: str) -> int:
    """If the game ended now: by the scenario's score of ours, or else the level of that side's victory."""
    if _has_our_score(world):
        return sum(practice_score.lines(world, side, _holder).values())
    winner, level = standing(world)
    return ("", "", *LEVELS).index(level, 1) if winner == world.sides.index(side) else 0


def _result(world: World, *, with_totals: bool) -> str:
    """The rulebook's verdict if it has one, and our points if the scenario has those."""
    by_the_book = f"{verdict(world)}." if printed(world).turns else ""
    if not _has_our_score(world):
        return by_the_book
    (low, _), (high, leader) = sorted((practice_score.counted(world, side), side) for side in world.sides)
    if by_the_book:
        result = "Level on points" if high == low else f"{world.side_name(leader)} leads on points"
    else:
        result = "A draw on points" if high == low else f"A victory on points for {world.side_name(leader)}"
    totals = f", {high} to {low}" if with_totals else ""
    return f"{by_the_book} {result}{totals}. {practice_score.OURS}".strip()


@step("show-totals")
def show_totals(t: Table) -> None:
    """In a blind game they wait until the result is accepted."""
    if t.blind and t.all(practice_score.Earned):
        t.announce(t.change(t.one(Turn), result=_result(t, with_totals=True)).result, style="result")


@step("judge-scenario", rules=[RULE])
def judge(t: Table) -> None:
    """After a dispute it is judged again at the end of each Game-Turn."""
    if not 0 < last_turn(t) <= clock.turn(t) or t.one(Turn).over:
        return
    if playing(t, 1, 2, 3, 4):
        control.disclose(t, (*printed(t).objectives, *printed(t).straits))
        title = "The last Game-Turn is over: check the board together"
        reader = t.reader_for(t.sides[0])
        _record_control(t, t.ask(reader, title, *_control_fields(t), rule=RULE, waiting=f"{title}."))
        # Each side is told what it could see for itself: in a blind game, mines in the Straits may be a secret.
        t.then(show_facts)
    t.then(declare_result)


@step("show-victory-conditions", rules=[RULE])
def show_facts(t: Table) -> None:
    for viewer in t.everyone:
        for label, value in _facts(t.known_to(viewer)):
            t.tell(viewer, f"{label}: {value}.", RULE, "working")


@step("declare-result", rules=[RULE])
def declare_result(t: Table) -> None:
    if _has_our_score(t):
        practice_score.count_up(t, _holder)
    ending.declare(t, _result(t, with_totals=not t.blind), RULE if printed(t).turns else "")


def _unfinished(world: World) -> list[str]:
    flights = [f"{each.owned_name(world)} in the air" for each in world.all(Marker) if each.domain == "air"]
    on_the_board = [f"the combat at {each.hex}" for each in world.all(BoardCombat)]
    return [*(each.in_prose for each in world.all(Combat)), *on_the_board, *flights]


UNFINISHED = ending.Unfinished(_unfinished)


def _facts(world: World) -> list[tuple[str, str]]:
    if playing(world, 5):
        facts = _horn_of_africa(world)
        return [
            *((f"Hits on {hex}", f"{geography.site(world, hex).pressure} of {FALLS_AT}") for hex in FRONTS.values()),
            ("CVs and CVNs sunk", f"{facts['carriers']} of 2"),
            ("Diego Garcia's airbases", "Eliminated" if facts["diego"] else "Standing"),
            (f"Soviet ports with {PORT_HITS} Hits", f"{facts['ports']} of {len(SOVIET_PORTS)}"),
        ]
    scenario = printed(world)
    a = world.sides[0]
    cities = ", ".join(scenario.objectives[hex] for hex in taken(world))
    control = f"Controlled by {world.side_name(straits(world))}" if straits(world) else "Disputed"
    rest = (
        ("F-06", "Cleared" if world.one(War).grid_hex_cleared else "Not cleared")
        if playing(world, 4)
        else ("The Straits", control)
    )
    return [(f"Held by {world.side_name(a)}", cities or "Nothing"), rest]


@display("victory", "Victory conditions", when=lambda view: bool(printed(view).turns))
def victory(view: View) -> list[Panel]:
    title = view.one(Turn).result or view.one(War).result or f"If it ended now: {verdict(view)}"
    return [Panel(title, ("Condition", "Now"), _facts(view), f"The game ends with Game-Turn {last_turn(view)}.")]


def _readings(view: View) -> list[tuple[str, str]]:
    result = view.one(War).result
    return [("Result", result)] if result else []


RESULT = Gauge(_readings)
