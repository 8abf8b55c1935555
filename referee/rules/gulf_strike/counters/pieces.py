"""The sides, nations and kinds of counter [Summary of Playing Pieces; Formations]."""

from referee.rules.strike.counters import units as strike

SIDES = {"a": "Player A", "b": "Player B"}
US, USSR, IRAN = "US", "USSR", "Iran"
TYPES = strike.TYPES | {
    "adn": "Air defense unit",
    "base": "Airbase",
    "depot": "Supply depot",
    "supply-head": "US Supply Head",
    "port": "Port",
    "installation": "Other target",
}
SHIPS = (
    *("bb", "ca", "cg", "cgn", "co", "dd", "ddg", "fac", "ff", "mcm"),
    *("cv", "cvn", "cvh", "lha", "amph", "hc", "trans"),
)
INFANTRY = ("infantry", "marine", "airborne", "airmobile", "engineer", "special-forces")
SUPPORT = ("artillery", "air-defense", "hq")
ROLES = {
    **dict.fromkeys(strike.AIR_TYPES, ("transport",)),
    "surface": SHIPS,
    "submarine": ("ss", "ssn", "ssgn"),
    "installation": ("airfield",),
    "ground": ("armor", *INFANTRY, *SUPPORT, "truck"),
}
BATTALIONS = {"division": 9, "brigade": 3, "regiment": 3, "battalion": 1}
QUALITIES = ("militia", "line", "elite")
ON_OPERATIONS = "on special operations"
"""Why a special forces battalion that has broken down is off the map."""
CONTACT = "movement-to-contact"
FORMATIONS = {
    CONTACT: "Movement to Contact",
    "hasty-assault": "Hasty Assault",
    "deliberate-assault": "Deliberate Assault",
    "hasty-defense": "Hasty Defense",
    "deliberate-defense": "Deliberate Defense",
    "travel": "Travel",
    "reconstitution": "Reconstitution",
}
