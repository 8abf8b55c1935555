"""What the app does under each section that it cites, in our own words. The texts are in `referee/explanations/`."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any

from referee.engine.words import natural


@dataclass(frozen=True)
class Explanation:
    section: str
    part: str
    """The file that it is in."""
    title: str
    does: str
    rulings: tuple[str, ...]
    """Its own. The docs list each under this section alone."""
    shared_rulings: tuple[str, ...]

    @property
    def text(self) -> str:
        return " ".join((self.section, self.title, self.does, *self.rulings))


def _entries(title: str) -> dict[str, tuple[str, dict[str, Any]]]:
    folder = resources.files("referee") / "explanations" / title
    found: dict[str, tuple[str, dict[str, Any]]] = {}
    for file in sorted(folder.iterdir(), key=lambda file: file.name) if folder.is_dir() else ():
        for section, entry in tomllib.loads(file.read_text("utf-8")).items():
            if found.setdefault(section, (file.name.removesuffix(".toml"), entry))[1] is not entry:
                raise ValueError(f"{title} explains {section} twice.")
    return found


@cache
def explanations(title: str) -> dict[str, Explanation]:
    """By section. They are read when first wanted, so start-up does not pay for them."""
    entries = _entries(title)
    found: dict[str, Explanation] = {}
    for section, (part, entry) in entries.items():
        shared = tuple(ruling for other in entry.get("rulings_of", ()) for ruling in entries[other][1]["rulings"])
        does = " ".join(entry["does"].split())
        found[section] = Explanation(section, part, entry["title"], does, tuple(entry.get("rulings", ())), shared)
    return found


def in_order(title: str) -> list[Explanation]:
    return sorted(explanations(title).values(), key=lambda each: natural(each.section))


def sections_in(citation: str) -> list[str]:
    return [section for part in citation.split(",") if (section := part.strip())]


def cited(title: str, citation: str) -> list[Explanation]:
    known = explanations(title)
    return list(dict.fromkeys(known[section] for section in sections_in(citation) if section in known))


def search(title: str, wanted: str) -> list[Explanation]:
    """Those that have every word. A section or a title that has them comes before a mere mention."""
    words = wanted.casefold().strip("[] ").split()

    def has_all(text: str) -> bool:
        return all(word in text.casefold() for word in words)

    found = [each for each in in_order(title) if has_all(each.text)]
    return sorted(found, key=lambda each: not has_all(" ".join((each.section, each.title))))
