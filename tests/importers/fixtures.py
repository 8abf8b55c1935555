"""Files as owners keep them. Every rating and chart value here is made up."""

import io

import openpyxl

HEADER = "side,name,type,model,role,hex,base,aa,b,as,ss,ecm,strength,reduced,capacity"
TRACK = [1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6]


def large_order(count):
    """Half a side: a base for every 40 rows, then its aircraft, ships and ground units."""
    rows = [HEADER]
    for n in range(count):
        side, k = ("nato", "wp")[n % 2], n // 2
        hex, base = f"{k % 45 + 1 + 45 * (n % 2):02}{k // 45 % 90 + 1:02}", f"{side} field {k // 40}"
        if k % 40 == 0:
            rows.append(f"{side},{base},base,,,{hex},,3,,,,,,,20")
        elif k % 40 < 14:
            rows.append(f"{side},{side} squadron {k},air,Jet {k % 7},multirole,,{base},6,5,,,4,,,3")
        elif k % 40 < 18:
            rows.append(f"{side},{side} ship {k},surface,Frigate,sag,{hex},,4,2,5,6,4,,,3")
        else:
            rows.append(f"{side},{side} brigade {k},ground,,armor,{hex},,2,,,,,8,5,")
    return "\n".join(rows) + "\n"


def workbook(*sheets):
    book = openpyxl.Workbook()
    for n, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Sheet {n + 1}") if n else book.active
        for row in rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def saved_ways(text):
    """One comma-separated table, without quotes, as it comes from other hands and programs."""
    rows = [line.split(",") for line in text.splitlines()]

    def joined(separator, end="\n"):
        return "".join(separator.join(row) + end for row in rows)

    header, _, body = text.partition("\n")
    return {
        "semicolons": joined(";").encode(),
        "tabs": joined("\t").encode(),
        "spaces after commas": joined(", ").encode(),
        "markdown": "\n".join(f"| {' | '.join(r)} |" for r in (rows[0], ["---"] * len(rows[0]), *rows[1:])).encode(),
        "sep line": f"sep=;\r\n{joined(';')}".encode(),
        "all quoted": "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in rows).encode(),
        "CRLF": joined(",", "\r\n").encode(),
        "CR": joined(",", "\r").encode(),
        "byte-order mark": text.encode("utf-8-sig"),
        "UTF-16": joined("\t", "\r\n").encode("utf-16"),
        "Windows-1252": text.encode("cp1252"),
        "upper-case header": f"{header.upper()}\n{body}".encode(),
        "title rows": f"From my box\nTyped in May, checked twice\n\n{text}".encode(),
        "empty rows": text.replace("\n", f"\n\n{',' * (len(rows[0]) - 1)}\n").encode(),
        "empty first column": "".join(f",{line}\n" for line in text.splitlines()).encode(),
        "xlsx": workbook([[int(c) if c.lstrip("-").isdigit() else c or None for c in row] for row in rows]),
        "xlsx behind a cover": workbook([["Read me"]], [["My list"], [], *rows]),
    }


ODDS = ["1-3", "1-2", "-2", "-1", "0", "+1", "+2", "+3", "+4", "2-1", "3-1", "4-1"]


def assault_table():
    """Made up, so that every cell tells its place: the die, then the column counted from the left."""
    return [["Die", *ODDS], *([str(die), *(f"{die}/{n}" for n in range(1, 13))] for die in range(1, 11))]
