"""Citations that open."""

import pytest

from tests.support.served import Served


@pytest.fixture
def game(tmp_path):
    return Served(tmp_path)


def test_a_citation_in_the_log_leads_to_its_explanation_and_needs_no_seat(game):
    game.do("wp", "roll", procedure="track", rating=6, ecm=4)
    link = game.request("wp", "/play/log").text.partition('class="rule" href="')[2].partition('"')[0]
    page = game.app.test_client().get(f"{link}&title=red-strike")
    assert page.status_code == 200 and 'class="explanation"' in page.text and "<html" not in page.text
    assert game.app.test_client().get("/rules?at=99.9").status_code == 404


def test_only_a_known_section_in_a_sentence_becomes_a_link(game):
    with game.app.test_request_context():
        drawn = game.app.jinja_env.filters["with_citations"]("<b>A [tank]</b> may not. [15.3]")
    assert drawn == '&lt;b&gt;A [tank]&lt;/b&gt; may not. <a class="rule" href="/rules?at=15.3">15.3</a>'


def test_search_finds_rules_and_help(game):
    assert "<h2>Rules</h2>" in game.request("wp", "/play/more?find=retreat").text
    assert "/help" in game.request("wp", "/play/more?find=help").text
    assert "What do I do now?" in game.request("wp", "/play/help").text
