"""Run by an installed Referee's Python, outside the checkout: each practice game plays a turn and its pages load."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

COMMAND = str(Path(sys.executable).with_name("referee"))


def referee(*words: str) -> object:
    return json.loads(subprocess.check_output([COMMAND, *words, "--data", "data", "--json"]))


def fetch(token: str, url: str, body: dict | None = None) -> str:
    request = Request(url, body and json.dumps(body).encode(), {"Authorization": f"Bearer {token}"})
    return build_opener(ProxyHandler({})).open(request, timeout=60).read().decode(errors="replace")


def play_a_turn(address: str, umpire: str) -> None:
    """The umpire ends each phase, and answers each question with its defaults or else its first choices."""

    def turn() -> int:
        return json.loads(fetch(umpire, f"{address}/api/view"))["turn"]["number"]

    first = turn()
    for _ in range(200):
        offered = json.loads(fetch(umpire, f"{address}/api/actions"))
        action = next((each for each in offered if each.get("question")), {"id": "next-phase", "fields": []})
        fetch(umpire, f"{address}/api/actions", {"action": action["id"]})
        if turn() > first:
            return
    raise AssertionError("the turn never ended")


def load_pages(address: str, token: str) -> None:
    for path in ("/play", "/play/forces", "/play/log", "/play/more", "/play/map"):
        page = fetch(token, address + path)
        assert not re.search(r'(src|href)="(https?:)?//', page), f"{path} needs the network"
        for asset in re.findall(r'"(/static/[^"]+)"', page):
            fetch("", address + asset)


serve = [COMMAND, "serve", "--host", "127.0.0.1", "--port", "0", "--no-browser", "--data", "data"]
with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
    try:
        address = next(found[0] for line in server.stdout if (found := re.search(r"http://[\d.:]+", line)))
        practice = [each for each in referee("scenarios") if "practice" in each["id"]]
        for scenario in practice:
            seats = referee("new", scenario["id"])["seats"]
            play_a_turn(address, seats["umpire"])
            load_pages(address, next(iter(seats.values())))
        assert len({each["game"] for each in practice}) == 3, practice
        print(f"Installed: {len(practice)} practice scenarios each played a turn.")
    finally:
        server.terminate()
