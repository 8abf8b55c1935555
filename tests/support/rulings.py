"""The docs' tables of rulings, from the explanations: `python -m tests.support.rulings` writes them."""

import re
from pathlib import Path

from referee.rules.explanations import explanations

DOCS = Path(__file__).parents[2] / "docs"
TABLE = re.compile(r"(<!-- rulings: ([a-z-]+)/([a-z-]+) -->\n).*?(<!-- end -->)", re.DOTALL)


def _table(found):
    opening, title, part, closing = found.groups()
    entries = [each for each in explanations(title).values() if each.part == part]
    rows = "".join(f"| {each.section} | {ruling} |\n" for each in entries for ruling in each.rulings)
    return f"{opening}\n| Section | Ruling |\n|---|---|\n{rows}\n{closing}"


def rewritten(doc):
    return TABLE.sub(_table, doc.read_text())


if __name__ == "__main__":
    for doc in DOCS.glob("*.md"):
        doc.write_text(rewritten(doc))
