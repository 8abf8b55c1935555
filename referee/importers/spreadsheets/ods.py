"""What calamine does not tell of an ods file: merged cells, hidden rows and columns, and formulas that failed."""

import io
import zipfile
from xml.parsers import expat

from referee.importers.spreadsheets.cells import UNSAVED
from referee.importers.spreadsheets.rows import Allowance
from referee.importers.spreadsheets.worksheets import Area, Worksheet

Attributes = dict[str, str]
_CELLS = ("table:table-cell", "table:covered-table-cell")


def _run(start: int, attributes: Attributes, name: str) -> range:
    return range(start, start + int(attributes.get(f"table:number-{name}", 1)))


def _is_hidden(attributes: Attributes) -> bool:
    return attributes.get("table:visibility") in ("collapse", "filter")


class _Outline:
    """Follows the tags of content.xml. It counts repeated cells too, so calamine never has to make too many."""

    def __init__(self, allowance: Allowance) -> None:
        self.allowance = allowance
        self.sheets: dict[str, Worksheet] = {}
        self.repeated = Allowance(allowance.file_size)
        self.rows = self.columns = self.declared = range(0)
        self.fault = ""

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "table:table":
            name = attributes.get("table:name", "")
            self.sheet = self.sheets[name] = Worksheet(name, self.allowance)
            self.rows = self.declared = range(0)
        elif tag == "table:table-column":
            self.declared = _run(self.declared.stop, attributes, "columns-repeated")
            if _is_hidden(attributes):
                self.sheet.hidden_columns.append(self.declared)
        elif tag == "table:table-row":
            self.rows = _run(self.rows.stop, attributes, "rows-repeated")
            self.columns = range(0)
            if _is_hidden(attributes):
                self.sheet.hidden_rows.append(self.rows)
        elif tag in _CELLS:
            self.columns = _run(self.columns.stop, attributes, "columns-repeated")
            if "office:value-type" in attributes or "table:formula" in attributes:
                self._cell(attributes)

    def _cell(self, attributes: Attributes) -> None:
        self.sheet.check_place(self.rows[-1], self.columns[-1])
        copies = len(self.rows) * len(self.columns)
        self.repeated.spend(cells=copies, characters=copies)
        rows = _run(self.rows.start, attributes, "rows-spanned")
        columns = _run(self.columns.start, attributes, "columns-spanned")
        if len(rows) * len(columns) > 1:
            self.sheet.merged.append(Area(rows, columns))
        if attributes.get("calcext:value-type") == "error":
            self.fault = "#ERROR!"
        elif "office:value-type" not in attributes:
            self.fault = f"{UNSAVED} {attributes['table:formula'].removeprefix('of:')}"

    def end(self, tag: str) -> None:
        if tag == "text:p" and self.fault.startswith(UNSAVED):
            # A formula whose value is the empty text is saved as a paragraph with no type.
            self.fault = ""
        if tag in _CELLS and self.fault:
            for r in self.rows:
                for c in self.columns:
                    self.sheet.put(r, c, self.fault)
            self.fault = ""


def outline(data: bytes, allowance: Allowance) -> dict[str, Worksheet]:
    """Each sheet, with no cells but those at fault."""
    found = _Outline(allowance)
    parser = expat.ParserCreate()
    parser.StartElementHandler = found.start
    parser.EndElementHandler = found.end
    with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open("content.xml") as content:
        parser.ParseFile(content)
    return found.sheets
