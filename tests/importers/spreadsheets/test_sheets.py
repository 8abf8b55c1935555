"""Text files as rows."""

import json

import pytest

from referee.engine.errors import Refusal
from referee.importers.charts.grids import MAX_CHART_ROWS, bare_block
from referee.importers.charts.ranges import Range, as_range
from referee.importers.check import check
from referee.importers.spreadsheets.sheets import decode, read_sheets, read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["nato,Søværnet,Légère", "1,3,2,nato\n2,nato,2,nato\n€,3,1,2", "†,½,•,×2\n°,°,°,°"])
def test_a_table_of_signs_or_names_keeps_them_in_every_encoding(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_utf_16_with_no_mark_gets_a_message():
    with pytest.raises(Refusal, match="Save it in UTF-8"):
        decode("side,name".encode("utf-16-le"))


def test_a_long_line_of_dashes_is_one_cell_that_cannot_be_read():
    rows = read_text("a|b\n---|---\n1|2\n" + "-" * 25_000 + "x")
    assert rows == [["a", "b"], [], ["1", "2"], [f"#LONG! {'-' * 20}…"]]


@pytest.mark.parametrize("rule", [":-:", ":--", "-:"])
def test_a_markdown_rule_may_be_short_but_plain_dashes_are_cells(rule):
    assert read_text(f"a|b\n{rule}|{rule}\n-|-") == [["a", "b"], [], ["-", "-"]]


def test_blank_lines_change_nothing_and_make_no_more_of_a_chart():
    assert check(b"side,name,type" + b"\n" * 20_000 + b"nato,A,ground", None)[0]["units"][0]["name"] == "A"
    assert len(bare_block([["1"], *[[]] * 20_000, ["2"]]).cells) == MAX_CHART_ROWS + 1


def test_the_limits_hold_for_all_of_a_jsons_tables_together():
    file = {f"note {n}": "x" for n in range(2_000)} | {f"table {n}": [{"a": 1}] for n in range(100)}
    with pytest.raises(Refusal, match="more than 100,000 rows"):
        read_sheets(json.dumps(file).encode())


def test_two_json_tables_of_one_name_are_both_kept():
    assert len(read_sheets(b'{"units": [{"a": 1}], "units": [{"a": 2}]}')) == 2


def test_half_a_character_is_refused():
    with pytest.raises(Refusal, match="half of a character"):
        read_sheets(rb'[{"name": "\ud83d"}]')


@pytest.mark.parametrize("text", ["Aug-00", "2000-08-01"])
def test_a_range_up_to_the_zero_of_a_d10_that_became_a_month(text):
    assert as_range(text) == Range(8, 10)


def test_results_that_became_dates_under_plain_odds_wait_for_one_note():
    table = "Die;1 to 2;0;2 to 1\n1;2-Jan;0/2;Feb-00\n2;1-Mar;0/1;0/3\n"
    with pytest.raises(Refusal, match=r"Is it 1/2 or 2/1\?.*“month first” or “day first”"):
        check(table.encode(), None)
    for note, expected in (("month first", ["1/2", "0/2", "2/0"]), ("Day first", ["2/1", "0/2", "2/0"])):
        assert check(f"{table}{note}".encode(), None)[0]["cells"][0] == expected
