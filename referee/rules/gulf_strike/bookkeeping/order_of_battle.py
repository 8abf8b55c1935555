"""The columns of an order of battle."""

from referee.engine.catalogue import COUNTER_ART, Roster
from referee.engine.forms.fields import Fields, choice, hex_field, number, text
from referee.rules.gulf_strike.counters import nations
from referee.rules.gulf_strike.counters.pieces import BATTALIONS, FORMATIONS, QUALITIES, ROLES, TYPES
from referee.rules.strike.counters.units import AIR_TYPES, NAVAL_TYPES, Column

_RATED = (*AIR_TYPES, *NAVAL_TYPES)
_TROOPS = ("ground",)
MODES = {"air": ("offensive", "interception"), "naval": ("at-sea", "in-port"), "ground": ("frontline", "reserve")}
PRINTED: tuple[Column, ...] = (
    (nations.NATION, tuple(TYPES)),
    (
        choice("role", "Role", dict.fromkeys(r for roles in ROLES.values() for r in roles).keys(), optional=True),
        tuple(ROLES),
    ),
    (choice("size", "Size", BATTALIONS.keys(), optional=True), _TROOPS),
    (number("strength", "Strength", optional=True), _TROOPS),
    (number("reduced", "Half strength", optional=True), _TROOPS),
    (choice("quality", "Troop Quality", QUALITIES, optional=True), _TROOPS),
    (number("aa", "AA", optional=True), (*_RATED, "ground", "adn", "base")),
    (number("b", "B", optional=True), _RATED),
    (number("as", "ASM", optional=True), _RATED),
    (number("ss", "SS", optional=True), _RATED),
    (number("ecm", "ECM", optional=True), _RATED),
    (number("capacity", "Hit Capacity", optional=True), (*_RATED, "installation")),
    (number("ma", "Movement Allowance", 0, 9999, optional=True), (*_RATED, "ground", "adn")),
    (number("reserve_capacity", "Reserve Capacity", optional=True, more=True), _TROOPS),
    (choice("lift", "Transport Capacity", BATTALIONS.keys(), optional=True, more=True), (*_RATED, "ground")),
    (choice("mines", "Mines", ("lay", "sweep", "both"), optional=True, more=True), _RATED),
)
COLUMNS: Fields = (
    text("name", "Name"),
    choice("type", "Type", TYPES),
    text("model", "Model", optional=True),
    hex_field(optional=True),
    text("base", "Base", optional=True),
    *(column for column, _ in PRINTED),
    choice(
        "mode",
        "Mode",
        {mode: mode for modes in MODES.values() for mode in modes} | {"at-sea": "Underway"},
        optional=True,
        more=True,
    ),
    choice("formation", "Formation", FORMATIONS, optional=True, more=True),
    number("hits", "Hits", default=0, more=True),
    number("arrives", "Arrives in GT", optional=True, more=True),
    text("set_up_area", "Set-up area", optional=True, more=True),
    COUNTER_ART,
)
ROSTER = Roster(
    individual=("set_up_area",),
    types={column.name: types for column, types in PRINTED} | {"base": (*AIR_TYPES, "ewda")},
    refers=("base",),
    headings={
        "ssm": "as",
        "anti-air": "aa",
        "bombardment": "b",
        "country": "nation",
        "airbase": "base",
        "gt": "arrives",
    },
    packed=("strength", "ma"),
    narrowed=lambda world, side, type: [nations.field_for(world, side, type)],
)
