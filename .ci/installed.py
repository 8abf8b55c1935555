"""Run by an installed Referee's Python, outside the checkout: every practice scenario starts and its pages load."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

COMMAND = str(Path(sys.executable).with_name("referee"))


def referee(*words: str) -> object:
    return json.loads(subprocess.check_output([COMMAND, *words, "--data", "data", "--json"]))


serve = [COMMAND, "serve", "--host", "127.0.0.1", "--port", "0", "--no-browser", "--data", "data"]
with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
    try:
        address = next(found[0] for line in server.stdout if (found := re.search(r"http://[\d.:]+", line)))

        def fetch(token: str, path: str, body: dict | None = None) -> str:
            request = Request(address + path, body and json.dumps(body).encode(), {"Authorization": f"Bearer {token}"})
            return build_opener(ProxyHandler({})).open(request).read().decode(errors="replace")

        practice = [each for each in referee("scenarios") if "practice" in each["id"]]
        for scenario in practice:
            seats = referee("new", scenario["id"])["seats"]
            fetch(seats["umpire"], "/api/actions", {"action": "next-phase"})
            page = fetch(next(iter(seats.values())), "/play")
            assert not re.search(r'(src|href)="(https?:)?//', page), "a page needs the network"
            for asset in re.findall(r'"(/static/[^"]+)"', page):
                fetch("", asset)
        assert len({each["game"] for each in practice}) == 3, practice
        print(f"Installed: {len(practice)} practice scenarios ran.")
    finally:
        server.terminate()
