"""An xls or ods workbook, through calamine.

Calamine lays out a whole sheet before anything can count its cells, and ends the process if memory runs out.
So it gets a process of its own: `main` takes the file as its input, and prints the sheets as JSON.
"""

import io
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from referee.engine.errors import Refusal
from referee.importers.spreadsheets import ods
from referee.importers.spreadsheets.rows import Allowance, Book, cell_at
from referee.importers.spreadsheets.worksheets import UNREADABLE, Area, Worksheet, as_seen, cell_text

_MAX_MEMORY = 200_000_000
_MAX_SECONDS = 60
_TOO_LARGE = (
    "This workbook is damaged, or too large to read: it may have a cell far from the others. Save it as xlsx or CSV."
)
_XLS_HIDES = "Hidden rows and columns of an xls file are read like the others. To leave them out, save it as xlsx."


def _fill(sheet: Worksheet, cells: Any) -> None:
    if not cells.end:
        return
    sheet.check_place(*cells.end)
    top, left = cells.start
    faults = [list(row) for row in sheet.rows]
    for r, row in enumerate(cells.to_python(preserve_errors=True), top):
        for c, value in enumerate(row, left):
            if value != "" and not (r < len(faults) and cell_at(faults[r], c)):
                sheet.put(r, c, value.value if isinstance(value, CellError) else cell_text(value))


def _worksheets(data: bytes, *, is_ods: bool) -> Iterator[Worksheet]:
    allowance = Allowance(len(data))
    outlined = ods.outline(data, allowance) if is_ods else {}
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for entry in book.sheets_metadata:
        if entry.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = outlined[entry.name] if is_ods else Worksheet(entry.name, allowance)
        sheet.is_hidden = entry.visible != SheetVisibleEnum.Visible
        if not sheet.is_hidden:
            cells = book.get_sheet_by_name(entry.name, load_merged_cells=not is_ods)
            _fill(sheet, cells)
            for (top, left), (bottom, right) in () if is_ods else cells.merged_cell_ranges:
                sheet.merged.append(Area(range(top, bottom + 1), range(left, right + 1)))
        yield sheet


def _answer(data: bytes) -> dict[str, Any]:
    is_ods = data.startswith(b"PK")
    try:
        book = as_seen(_worksheets(data, is_ods=is_ods))
    except Refusal as refusal:
        return {"refusal": str(refusal)}
    except MemoryError:
        return {"refusal": _TOO_LARGE}
    except Exception:
        return {"refusal": UNREADABLE}
    return {"sheets": book, "unread": book.unread if is_ods else [*book.unread, _XLS_HIDES]}


def read_xls_or_ods(data: bytes) -> Book:
    # It gets our own path, and so imports nothing from the folder in which we happen to be run.
    command = [sys.executable, "-c", f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as m; m.main()"]
    # Rust can hang when it has no memory left to print a backtrace.
    quiet = os.environ | {"RUST_BACKTRACE": "0"}
    try:
        done = subprocess.run(
            [*command, *sys.path], input=data, env=quiet, capture_output=True, timeout=_MAX_SECONDS, check=True
        )
    except subprocess.SubprocessError:
        raise Refusal(_TOO_LARGE) from None
    answer = json.loads(done.stdout)
    if "refusal" in answer:
        raise Refusal(answer["refusal"])
    return Book(answer["sheets"], answer["unread"])


def main() -> None:
    if sys.platform == "linux":  # The others do not enforce such a limit.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MAX_MEMORY, _MAX_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    print(json.dumps(_answer(sys.stdin.buffer.read())))
