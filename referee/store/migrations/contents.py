"""Rewriting stored games and boxes under today's names. A kept scenario says its own format, and is left as it is."""

import json

from sqlalchemy import Connection

from referee.engine.migrations import upgraded_cells, upgraded_records
from referee.rules import game_named


def upgrade_contents(connection: Connection, format: int) -> None:
    run = connection.exec_driver_sql
    for id, rules in run("SELECT id, rules FROM game").all():
        payloads = run("SELECT payload FROM record WHERE game = ? ORDER BY position", (id,)).scalars().all()
        for position, record in enumerate(upgraded_records(game_named(rules), format, map(json.loads, payloads))):
            payload = json.dumps(record, separators=(",", ":"))
            if payload != payloads[position]:
                run("UPDATE record SET payload = ? WHERE game = ? AND position = ?", (payload, id, position))
    for rules in run("SELECT DISTINCT rules FROM box_cell").scalars().all():
        stored = run('SELECT chart, "row", "column", value FROM box_cell WHERE rules = ?', (rules,))
        cells = {(chart, row, column): json.loads(value) for chart, row, column, value in stored}
        run("DELETE FROM box_cell WHERE rules = ?", (rules,))
        for place, value in upgraded_cells(game_named(rules), format, cells).items():
            insert = 'INSERT INTO box_cell (rules, chart, "row", "column", value) VALUES (?, ?, ?, ?, ?)'
            run(insert, (rules, *place, json.dumps(value)))
