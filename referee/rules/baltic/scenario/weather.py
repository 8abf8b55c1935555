"""Rolling the weather [22]."""

from referee.engine.dice import D6, D10
from referee.engine.forms.fields import Values, choice, number
from referee.engine.play.declare import action, procedure
from referee.engine.play.table import Table
from referee.engine.words import listed, slug, titled
from referee.rules.baltic.counters.conditions import WEATHER, Progress, planning

_COLUMN = choice(
    "column", "Column", {"roll": "Roll for it", **{c: titled(c) for c in ("good", "moderate", "poor")}}, default="roll"
)
EFFECTS = {
    "mist": "Mist applies in Sea hexes too, collisions included [22.5].",
    "rain": "Rain markers go in cloud. Each projects Mist into its hex and two hexes around [22.8].",
    "rough_sea": "Rough Sea hinders detection, attacks, AAA, SAMs and CSAR in Sea hexes; collisions are at −1 "
    "[22.7, 23.22].",
}


def _roll_weather(t: Table, column: str) -> Values:
    if column == "roll":
        die = t.roll(D10, "weather column", prompt="for the column of the Weather Table")
        column = t.chart("weather-column", "column", die)
        t.say(f"Rolled {die} for the column: {titled(column)}.", "22.21", "working")
    die = t.roll(D10, "weather", prompt=f"on the {titled(column)} column")
    cell = slug(t.chart("weather", column, die))
    found = [label for label in WEATHER.values() if slug(label) in cell]
    t.say(f"Rolled {die} on the {titled(column)} column.", "22.21", "working")
    t.say(f"The weather: {listed(found) or 'Clear'}.", "22.21", "result")
    return {"column": column, "conditions": found}


@procedure("weather", "Weather", ["22.21"], _COLUMN)
def weather(t: Table, column: str) -> Values:
    return _roll_weather(t, column)


@action(
    "roll-weather",
    "Roll the weather",
    group="Set-up",
    rules=["22.21"],
    form=lambda view, chosen: [_COLUMN],
    now=lambda view: planning(view) and not view.one(Progress).weather_rolled,
    umpire=True,
    verb="Roll",
    help="Once, for both sides. Weather that the scenario fixes is set under the game's options.",
)
def roll_weather(t: Table, column: str) -> None:
    t.require(not t.one(Progress).weather_rolled, "The weather has been rolled already.", "22.21", public=True)
    t.change(t.one(Progress), weather_rolled=True)
    with t.among(t.everyone):
        found = _roll_weather(t, column)["conditions"]
    t.change(t.settings, options=t.settings.options | {name: label in found for name, label in WEATHER.items()})
    for name, effect in EFFECTS.items():
        if t.option(name):
            t.announce(effect)


@procedure("break-rain", "Place Break or Rain markers", ["22.9"], number("markers", "Markers", 1, 12, default=1))
def break_rain(t: Table, markers: int) -> Values:
    t.say("Count from the scenario's Break/Rain Hex by the map's diagram. One off the map is not placed.", "22.9")
    rolls = [
        (t.roll(D6, "direction", subject=each, prompt=each), t.roll(D10, "distance", subject=each, prompt=each))
        for each in (f"marker {n}" for n in range(1, markers + 1))
    ]
    return {"markers": [f"direction {direction}, distance {distance}" for direction, distance in rolls]}
