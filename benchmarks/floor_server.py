"""The least that any server on this stack must do: one durable insert, a wake-up and a small page."""

import sqlite3
import sys
import threading
from collections.abc import Iterator

from flask import Flask, Response, request
from waitress.server import create_server

app, changed, version = Flask(__name__), threading.Condition(), [0]
database = sqlite3.connect(sys.argv[1], check_same_thread=False)
database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE IF NOT EXISTS log (text)")


@app.post("/api/actions")
def act() -> dict[str, int]:
    with changed, database:
        database.execute("INSERT INTO log VALUES (?)", (request.get_data(),))
        database.commit()
        version[0] += 1
        changed.notify_all()
        return {"seq": version[0]}


@app.get("/api/log")
def wait() -> dict[str, int]:
    with changed:
        changed.wait_for(lambda: version[0] > int(request.args["after"]), float(request.args["wait"]))
        return {"seq": version[0]}


@app.get("/play/stream")
def stream() -> Response:
    def events() -> Iterator[str]:
        seen = -1
        while True:
            with changed:
                if not changed.wait_for(lambda: version[0] != seen, 2):  # noqa: B023
                    return
                seen = version[0]
            yield f"data: {seen}\n\n"

    return Response(events(), mimetype="text/event-stream")


@app.get("/play")
def page() -> str:
    return f"<p>{version[0]}</p>"


server = create_server(app, host="127.0.0.1", port=0, threads=64, channel_request_lookahead=1)
print(server.effective_port, flush=True)
server.run()
