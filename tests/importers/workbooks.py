"""One made-up sheet, saved as xlsx, xls or ods."""

import datetime
import io
import zipfile
from dataclasses import dataclass, field
from xml.sax.saxutils import escape

import openpyxl
import xlwt


@dataclass
class Sheet:
    """Rows and columns count from 0. A merged area is its top, bottom, left and right."""

    rows: list
    name: str = "Units"
    merged: list = field(default_factory=list)
    hidden_rows: tuple = ()
    hidden_columns: tuple = ()
    is_hidden: bool = False


def _saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def xlsx(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for each in sheets:
        sheet = book.create_sheet(each.name)
        sheet.sheet_state = "hidden" if each.is_hidden else "visible"
        for row in each.rows:
            sheet.append(row)
        for top, bottom, left, right in each.merged:
            sheet.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
        for r in each.hidden_rows:
            sheet.row_dimensions[r + 1].hidden = True
        for c in each.hidden_columns:
            sheet.column_dimensions["ABCDEFGHIJ"[c]].hidden = True
    return _saved(book)


def xls(*sheets):
    book = xlwt.Workbook()
    for each in sheets:
        sheet = book.add_sheet(each.name, cell_overwrite_ok=True)
        sheet.visibility = int(each.is_hidden)
        for area in each.merged:
            sheet.merge(*area)
        for r, row in enumerate(each.rows):
            for c, value in enumerate(row):
                if value == "#REF!":
                    sheet.row(r).set_cell_error(c, value)
                elif isinstance(value, datetime.date):
                    sheet.write(r, c, value, xlwt.easyxf(num_format_str="D-MMM"))
                elif isinstance(value, datetime.time):
                    sheet.write(r, c, value, xlwt.easyxf(num_format_str="h:mm"))
                elif value is not None:
                    sheet.write(r, c, value)
    return _saved(book)


def ods_cell(value, more=""):
    kind = 'office:value-type="string"'
    if value is None:
        return f"<table:table-cell {more}/>"
    if isinstance(value, int):
        kind = f'office:value-type="float" office:value="{value}"'
    elif isinstance(value, datetime.date):
        kind = f'office:value-type="date" office:date-value="{value}"'
    elif isinstance(value, datetime.time):
        kind = f'office:value-type="time" office:time-value="PT{value:%HH%MM%SS}"'
    elif value.startswith("="):
        return f'<table:table-cell table:formula="of:{value}"/>'
    elif value == "#REF!":
        kind += ' table:formula="of:=#REF!" office:string-value="" calcext:value-type="error"'
    return f"<table:table-cell {kind} {more}><text:p>{escape(str(value))}</text:p></table:table-cell>"


def _ods_table(sheet):
    def shown(is_hidden):
        return 'table:visibility="collapse"' if is_hidden else ""

    spans = {
        (top, left): f'table:number-rows-spanned="{bottom - top + 1}" table:number-columns-spanned="{right - left + 1}"'
        for top, bottom, left, right in sheet.merged
    }
    parts = [f"<table:table-column {shown(c in sheet.hidden_columns)}/>" for c in range(10)]
    for r, row in enumerate(sheet.rows):
        cells = "".join(ods_cell(value, spans.get((r, c), "")) for c, value in enumerate(row))
        parts.append(f"<table:table-row {shown(r in sheet.hidden_rows)}>{cells}</table:table-row>")
    # LibreOffice fills the sheet to its last row.
    blank = ods_cell(None, 'table:number-columns-repeated="1024"')
    parts.append(f'<table:table-row table:number-rows-repeated="1048000">{blank}</table:table-row>')
    style = "hidden" if sheet.is_hidden else "shown"
    return f'<table:table table:name="{sheet.name}" table:style-name="{style}">{"".join(parts)}</table:table>'


def ods(*sheets):
    return ods_of("".join(map(_ods_table, sheets)))


def ods_of(tables):
    spaces = " ".join(f'xmlns:{each}="urn:{each}"' for each in ("office", "table", "text", "style", "calcext"))
    styles = "".join(
        f'<style:style style:name="{name}" style:family="table">'
        f'<style:table-properties table:display="{display}"/></style:style>'
        for name, display in (("shown", "true"), ("hidden", "false"))
    )
    content = (
        f"<office:document-content {spaces}><office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest:manifest/>", "content.xml": content})


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def edited(data, old, new, part="xl/worksheets/sheet1.xml"):
    """A workbook with some of its XML replaced."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert old.encode() in parts[part]
    return zipped(parts | {part: parts[part].replace(old.encode(), new.encode())})


def one_string_everywhere(length, rows, columns):
    """An xlsx whose cells all refer to one shared string."""
    cells = ("<row>" + '<c t="s"><v>0</v></c>' * columns + "</row>") * rows
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    data = edited(xlsx(Sheet([["a"]])), "</sheetData>", f"{cells}</sheetData>")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    if kind not in parts["[Content_Types].xml"]:
        entry = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
        parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace("</Types>", entry)
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    return zipped(parts | {"xl/sharedStrings.xml": f'<sst xmlns="{space}"><si><t>{"x" * length}</t></si></sst>'})


def ods_repeating(value, rows, columns):
    cell = ods_cell(value, f'table:number-columns-repeated="{columns}"')
    row = f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'
    return ods_of(f'<table:table table:name="Units">{row}</table:table>')
