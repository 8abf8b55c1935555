"""Keeping what was made of a VASSAL module: all of it, or none."""

from collections.abc import Mapping
from itertools import count

from sqlmodel import Session

from referee.engine.errors import Refusal
from referee.engine.map.terrain import BOX_KEY
from referee.importers.boxfile import Contents
from referee.importers.pictures.decoding import Picture
from referee.importers.scenarios import scenario_text
from referee.importers.vassal.draft import Made
from referee.store.game_store import GameStore
from referee.store.owned import scans, scenario_store
from referee.store.owned.box import restore_box


def _beside(store: GameStore, shelf: str, aids: Mapping[str, Picture]) -> dict[str, Picture]:
    """Those that the shelf lacks. One whose title another picture has is numbered."""
    versions = {name: each.version for name, each in scans.pictures(store.database, shelf).items()}
    new = {}
    for title, picture in aids.items():
        if picture.version not in versions.values():
            name = next(name for n in count(1) if (name := title if n == 1 else f"{title} {n}") not in versions)
            new[name], versions[name] = picture, picture.version
    return new


def has_map(store: GameStore, rules: str) -> bool:
    """Whether the box has a painting or a scan."""
    return bool(store.box(rules).get(BOX_KEY) or scans.names(store.database, scans.shelf_for(rules)))


@scenario_store.alone()
def keep(store: GameStore, made: Made) -> str:
    """Gives the scenario's id. Nothing that the owner has is replaced."""
    rules = made.scenario.game
    if made.box_map and has_map(store, rules):
        raise Refusal("Your box has got a map since you opened this page, and keeps it. Import again to go on.")
    scenario = scenario_store.beside(scenario_store.ScenarioStore(store.database).rows(), made.scenario)
    own = scans.shelf_for(rules, scenario.id)
    shelves = {scans.aid_shelf(rules): _beside(store, scans.aid_shelf(rules), made.aids)}
    for shelf, pictures in ((own, made.scans), (scans.counter_shelf(rules), made.faces)):
        held = scans.names(store.database, shelf)
        shelves[shelf] = {name: each for name, each in pictures.items() if name not in held}
    if made.box_map:
        shelves[scans.shelf_for(rules)] = made.scans

    def put_pictures(session: Session) -> None:
        for shelf, pictures in shelves.items():
            scans.put(session, shelf, pictures)

    cells = {BOX_KEY: made.box_map} if made.box_map else {}
    restore_box(store, {rules: Contents(cells, {scenario.id: scenario_text(scenario)})}, put_pictures)
    return scenario.id
