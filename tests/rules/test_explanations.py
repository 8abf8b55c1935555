"""Every citation has its explanation, and the docs have the same rulings."""

import pytest

from referee.rules import games
from referee.rules.explanations import cited, explanations, search
from tests.support import citations, rulings

TITLES = ("red-strike", "gulf-strike", "baltic-approaches")


@pytest.mark.parametrize("title", TITLES)
def test_every_citation_in_the_source_is_explained(title):
    assert len(citations.citations(games()[title])) > 50
    assert citations.unexplained(games()[title]) == {}


@pytest.mark.parametrize("title", TITLES)
def test_every_ruling_is_in_the_docs_as_it_is_in_the_app(title):
    docs = {doc: doc.read_text() for doc in rulings.DOCS.glob("*.md")}
    assert [doc.name for doc, text in docs.items() if rulings.rewritten(doc) != text] == [], rulings.__doc__
    whole = "".join(docs.values())
    assert all(whole.count(f"| {ruling} |") == 1 for each in explanations(title).values() for ruling in each.rulings)


def test_a_citation_of_several_sections_opens_each():
    assert [each.section for each in cited("red-strike", "15.3, 16.5")] == ["15.3", "16.5"]


def test_a_search_finds_a_rule_by_its_section_or_its_words():
    assert search("red-strike", "[16.5.1]")[0].section == "16.5.1"
    assert "Zones of Control" in [each.section for each in search("gulf-strike", "ZONE control")]
