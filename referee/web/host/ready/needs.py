"""What a scenario still lacks, in the order in which play will miss it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from flask import url_for

from referee.engine.catalogue import model_columns, roster_of
from referee.engine.forms.fields import Values
from referee.engine.map import painting, terrain
from referee.engine.words import count, listed
from referee.importers.forces.misplaced import bare_map
from referee.rules.aids import AidChart
from referee.web.host.box import first_charts
from referee.web.host.ready.chosen import BLIND, LIGHT, Chosen
from referee.web.site import site

_NAMED = 4


class WayIn(NamedTuple):
    label: str
    address: str
    is_posted: bool = False


@dataclass(frozen=True)
class Need:
    title: str
    state: str
    """How much of it is missing."""
    without: str
    """What becomes of a game that starts now."""
    ways_in: Sequence[WayIn]
    """The quickest first."""
    is_optional: bool = False


def _some(names: Sequence[str]) -> str:
    return listed([*names[:_NAMED], *([f"{len(names) - _NAMED} more"] if names[_NAMED:] else [])])


def _from_a_module(chosen: Chosen) -> WayIn:
    return WayIn("Import a VASSAL module", url_for("modules.page", rules=chosen.game.id, start=chosen.start))


def _importing(chosen: Chosen) -> list[WayIn]:
    id = chosen.scenario.id
    sheet = url_for("builder.import_forces", scenario=id) if chosen.is_own else url_for("builder.import_new", start=id)
    return [
        _from_a_module(chosen),
        WayIn("Scan a counter sheet", chosen.address("ready.scan"), is_posted=True),
        WayIn("Paste or import a list", sheet),
    ]


def _named_forces(chosen: Chosen) -> Iterator[Need]:
    for side, name in (chosen.scenario.sides or chosen.game.sides).items():
        if missing := [each.named.name for each in chosen.to_enter if each.side == side and not each.is_known]:
            yield Need(
                f"{name} forces",
                f"The rulebook names them. Give the number and ratings of {_some(missing)}.",
                "Its player is asked for the rest at set-up.",
                [WayIn("Enter them", chosen.address("named.page", side=side)), _from_a_module(chosen)],
            )


def _forces(chosen: Chosen) -> Iterator[Need]:
    scenario = chosen.scenario
    sides = scenario.sides or chosen.game.sides
    given = {unit["side"] for unit in scenario.units} | {each.side for each in chosen.named}
    if (bare := [name for side, name in sides.items() if side not in given]) and not scenario.position:
        yield Need(
            "Aircraft, ships and their bases" if chosen.way == LIGHT else "The forces",
            f"{listed(bare)} {'has' if len(bare) == 1 else 'have'} none yet.",
            "Each player can add or import their own from their seat, unseen by you.",
            _importing(chosen),
        )


def _ratings(chosen: Chosen) -> Iterator[Need]:
    roster = roster_of(chosen.game)
    numbers = [column.name for column in model_columns(chosen.game) if column.type == "number" and not column.more]

    def is_unrated(unit: Values) -> bool:
        """A type with only a rating or two, such as a base, may well have none."""
        printed = [name for name in numbers if roster.suits(name, unit["type"])]
        return len(printed) > 2 and not any(unit.get(name) for name in printed)

    if unrated := list(filter(is_unrated, chosen.scenario.units)):
        id = chosen.scenario.id
        reading = [WayIn("Read them from the pictures", url_for("ratings.page", scenario=id))]
        yield Need(
            "The counters' ratings",
            f"{count(len(unrated), 'unit')} with none: {_some([unit['name'] for unit in unrated])}.",
            "A unit with no ratings cannot fight, until its player corrects it.",
            [
                *(reading if any(unit.get("counter_art") for unit in unrated) else []),
                WayIn("Type them", url_for("builder.page", scenario=id)),
            ],
        )


def _map(chosen: Chosen) -> Iterator[Need]:
    scenario = chosen.scenario
    blank = terrain.unpainted(bare_map(scenario, site().store.box(chosen.game.id)))
    if blank == [] or scenario.position:
        return
    own = scenario.id if scenario.extras.get("map") else None
    painter = url_for("painter.page", rules=chosen.game.id, scenario=own, sheet=painting.SHEETS[0])
    yield Need(
        "The map",
        "Nothing is painted." if blank is None else f"{count(len(blank), 'hex', 'hexes')} without terrain.",
        "With no umpire, nothing moves until it is painted." if chosen.way == BLIND else "Terrain is asked for once.",
        [WayIn("Photograph or paint it", painter)],
        is_optional=chosen.way != BLIND,
    )


def _matters(chart: AidChart, chosen: Chosen) -> bool:
    if chosen.way == BLIND:
        return True  # The readiness check wants them all.
    return chart.only_for != BLIND and (chart.only_for != "ground" or chosen.may_have_ground_war)


def spared_charts(chosen: Chosen) -> list[str]:
    """The ids of the title's first charts that this game can do without."""
    return [each.chart.id for each in first_charts(chosen.game) if not _matters(each.chart, chosen)]


def _charts(chosen: Chosen) -> Iterator[Need]:
    for each in first_charts(chosen.game):
        chart = each.chart
        if _matters(chart, chosen) and not each.is_complete:
            entered = f"{each.done} of {each.total} cells" if each.total else "Nothing entered yet"
            yield Need(
                chart.title,
                f"{chart.needed_for}. {entered}; it is in your {chart.where}.",
                "With no umpire, nothing moves until it is in." if chosen.way == BLIND else "",
                [WayIn("Copy it", url_for("editor.page", rules=chosen.game.id, chart=chart.id))],
            )


def needs(chosen: Chosen) -> list[Need]:
    if chosen.scenario.practice:
        return []
    found = (need for part in (_named_forces, _forces, _ratings, _map, _charts) for need in part(chosen))
    return sorted(found, key=lambda need: need.is_optional)
