"""Air Defense Networks and their hit register [16.8]."""

from functools import lru_cache

from referee.engine.hexes import is_lettered
from referee.engine.map import terrain
from referee.engine.play.declare import Link, Panel, display, step
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.words import count, natural, slug
from referee.rules.red_strike.counters.units import Unit
from referee.rules.strike.counters.units import where
from referee.rules.strike.detection import pickets

REGISTER = "adn-register"
SITE_HITS = 4
ALONE = (3, 4)
"""The thresholds of a site outside any sector, as on the strategic map."""
RATING = {"nato": {"full": 5, "limited": 4}, "wp": {"full": 4, "limited": 3}}
RANGE = {"nato": 6, "wp": 5}
STATES = {"full": "fully operational", "limited": "limited operational", "out": "out of service"}


def sites(world: World, side: str | None = None) -> list[Unit]:
    """Destroyed ones too: their hits stay on the register."""
    return sorted(world.select(Unit, side).having(lambda unit: unit.type == "adn"), key=lambda unit: natural(unit.name))


def _as_printed(world: World, sector: str) -> str:
    """ "2ataf" is the register's "2 ATAF"."""
    return _among(world.game.charts[REGISTER].rows, sector)


@lru_cache(maxsize=1024)
def _among(rows: tuple[str, ...], sector: str) -> str:
    return next((row for row in rows if slug(row).replace("-", "") == slug(sector).replace("-", "")), sector)


def sector_of(world: World, unit: Unit) -> str:
    """The sector of a site or a base, if it has one."""
    return "" if is_lettered(unit.hex) else _as_printed(world, unit.sector or terrain.sector(world, unit.hex))


def network(world: World, site: Unit) -> list[Unit]:
    sector = sector_of(world, site)

    def members() -> list[Unit]:
        return [each for each in sites(world, site.side) if sector_of(world, each) == sector]

    return world.once((network, site.side, sector), members) if sector else [site]


def network_name(world: World, site: Unit) -> str:
    return sector_of(world, site) or site.name


def _hits(world: World, site: Unit) -> int:
    return sum(SITE_HITS if each.lost else min(SITE_HITS, each.hits) for each in network(world, site))


def _thresholds(world: World, site: Unit, private: str | None = None) -> tuple[int | None, ...]:
    if not (sector := sector_of(world, site)):
        return ALONE
    cells = (
        world.cell(REGISTER, sector, column, site.side if private is None else private) for column in ("limited", "out")
    )
    return tuple(int(cell.value) if cell else None for cell in cells)


def state(world: World, site: Unit) -> str:
    """The state of a site's sector: "full", "limited" or "out"."""
    hits = _hits(world, site)
    (limited, out) = _thresholds(world, site)
    if (out and hits >= out) or all(each.lost for each in network(world, site)):
        return "out"
    return "limited" if limited and hits >= limited else "full"


def reaches(world: World, site: Unit, hex: str) -> bool:
    """Whether a working site can fire into a hex. On the strategic map that is its own alone [16.8.1]."""
    apart = world.distance(site.hex, hex)
    in_range = apart is not None and apart <= (0 if is_lettered(hex) else RANGE[site.side])
    return in_range and not site.lost and state(world, site) != "out"


def thought_to_reach(world: World, site: Unit, hex: str) -> bool:
    """`reaches`, as far as the enemy knows: a rule check must not give hidden damage away [30.24]."""
    if not site.damage_hidden(world):
        return reaches(world, site, hex)
    apart = world.distance(site.hex, hex)
    (_, out) = _thresholds(world, site, "")
    known_out = out and sum(min(SITE_HITS, each.assessed) for each in network(world, site)) >= out
    return apart is not None and apart <= RANGE[site.side] and site.assessed < SITE_HITS and not known_out


def _site_range(unit: Unit) -> int | None:
    return RANGE[unit.side] if unit.type == "adn" else None


def _site_in(world: World, side: str, sector: str) -> Unit | None:
    return next((site for site in sites(world, side) if sector_of(world, site) == sector), None)


def guarding(world: World, side: str, hex: str) -> Unit | None:
    """A site of the sector that a hex lies in. Where no sectors are painted, that is the nearest site in range."""
    if painted := _as_printed(world, terrain.sector(world, hex)):
        return _site_in(world, side, painted)
    unmapped = [s for s in pickets.near(world, Unit, side, hex, _site_range) if not terrain.sector(world, s.hex)]
    near = [site for site in unmapped if reaches(world, site, hex)]
    return min(near, key=lambda site: (world.distance(site.hex, hex) or 0, site.name), default=None)


def covering(world: World, unit: Unit) -> Unit | None:
    """A site of the sector that a unit is in. A site or a base may tell that with no hex."""
    if unit.type == "adn":
        return unit
    if sector := sector_of(world, unit):
        return _site_in(world, unit.side, sector)
    return guarding(world, unit.side, where(world, unit))


@step("register-adn-hits", rules=["14.4.3", "16.8"])
def register_hits(t: Table, unit: Id, hits: int) -> None:
    site = t.get(Unit, unit)
    if site.type != "adn":
        return
    hidden = site.damage_hidden(t)
    with t.among((site.side,) if hidden else t.everyone):
        # A secret hit must not stop for a question: the register then waits for its owner to fill it in.
        if (sector := sector_of(t, site)) and not hidden:
            for column in ("limited", "out"):
                t.chart(REGISTER, sector, column)
        t.say(f"{network_name(t, site)} has {count(_hits(t, site), 'hit')}: {STATES[state(t, site)]}.", "16.8")
        if None in _thresholds(t, site):
            t.say(f"Enter the thresholds of {sector} with “Correct a chart”.", "16.8", "notice")


@display("adn", "Air defense register", when=lambda view: bool(sites(view)))
def register(view: View) -> list[Panel]:
    panels = []
    for site in {(each.side, network_name(view, each)): each for each in sites(view)}.values():
        now = state(view, site)
        (limited, out) = _thresholds(view, site)
        facts = [
            STATES[now].capitalize(),
            f"AA {RATING[site.side][now]}" if now != "out" else "",
            count(_hits(view, site), "hit"),
            f"limited at {limited}, out at {out}" if limited and out else "thresholds not entered yet",
            "as last reconnoitred" if site.damage_hidden(view) and not view.owns(site) else "",
        ]
        rows = [
            (Link(each.name, each.id), each.hex, "destroyed" if each.lost else f"{each.hits} of {SITE_HITS}")
            for each in network(view, site)
        ]
        title = f"{view.side_name(site.side)}: {network_name(view, site)}"
        panels.append(Panel(title, ("Site", "Hex", "Hits"), rows, " · ".join(filter(None, facts))))
    return sorted(panels, key=lambda panel: natural(panel.title))
