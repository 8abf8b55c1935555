"""What holds for more than one data card."""

import pytest

from referee.engine.errors import Refusal
from referee.importers.check import check
from referee.importers.spreadsheets.exports import csv_text
from referee.importers.spreadsheets.sheets import read_text
from tests.support import baltic_cards as cards
from tests.support.baltic_cards import TITLE, classes, entered


@pytest.mark.parametrize(("text", "chart"), [(cards.SSMS, "ssm"), (cards.RADARS, "surface-radar")])
def test_a_card_is_taken_for_its_own_chart_and_never_for_ships(text, chart):
    assert check(text.encode(), None)[0]["chart"] == chart
    with pytest.raises(Refusal, match=TITLE.charts[chart].title):
        classes(text)


@pytest.mark.parametrize(("text", "chart"), [(cards.SSMS, "ssm"), (cards.RADARS, "surface-radar")])
def test_a_cards_columns_may_come_in_any_order(text, chart):
    assert entered(chart, csv_text(row[::-1] for row in read_text(text))) == entered(chart, text)
