"""A game behind the real application, reached through Flask's test client."""

from itertools import count

from referee.engine.running.start import Setup
from referee.engine.state.commands import as_seat
from referee.store import commanders
from referee.store.game_store import GameStore, utc_now
from referee.web.app import create_app
from referee.web.site import Site
from tests.support.play import named, scenario_of, with_ids

TODAY, LONG_AGO = utc_now(), "2000-01-01T00:00:00+00:00"
"""The clock stands still, so that twin games have the same times."""


class Served:
    def __init__(self, folder, start="red-strike-practice", units="", *, mode="table", seed=1, now=TODAY, **options):
        self.folder = folder
        self.now = now
        self._open()
        made = self.store.create(Setup(scenario_of(start, units, **options), mode), seed)
        self.id, self.tokens, self._keys = made.id, made.tokens, count()

    def _open(self):
        self.store = GameStore(self.folder, clock=lambda: self.now)
        self.site = Site(self.store)
        self.app = create_app(self.site)
        self.app.testing = True

    def restart(self):
        self.store.database.close()
        self._open()

    @property
    def open_game(self):
        return self.store.open(self.id)

    def view(self, viewer):
        side, _, seat = viewer.partition("/")
        return as_seat(self.open_game.view(side), seat)

    def team(self, side, name, *groups, units=()):
        """Add a commander with this command, and give the name of its seat."""
        token = commanders.token_for(self.store, self.id, side, name)
        role = self.store.seats.find(token, "api").role
        self.tokens[role] = token
        if groups or units:
            self.do(side, "give-command", who=role.partition("/")[2], groups=list(groups), units=list(units))
        return role

    def id_of(self, viewer, name):
        return named(self.view(viewer), name).id

    def request(self, seat, path, method="GET", **more):
        headers = {"Authorization": f"Bearer {self.tokens[seat]}"}
        return self.app.test_client(use_cookies=False).open(path, method=method, headers=headers, **more)

    def post(self, seat, action, fields=None, key=None, **more):
        body = {"action": action, "fields": fields or {}, "key": key or f"k{next(self._keys)}", **more}
        return self.request(seat, "/api/actions", "POST", json=body)

    def do(self, seat, action, /, **fields):
        """An action that must succeed, with units given by name."""
        view = self.view(seat)
        response = self.post(seat, action, with_ids(view, lambda c: view.game.actions[action].form(view, c), fields))
        assert response.status_code == 200, response.json
        return response

    def answer(self, seat, /, **fields):
        view = self.view(seat)
        question = view.lookup(self.request(seat, "/api/actions").json[0]["id"])
        response = self.post(seat, question.id, with_ids(view, lambda _: question.fields, fields))
        assert response.status_code == 200, response.json

    def go_to(self, phase):
        for _ in range(100):
            if self.request("table", "/api/view").json["turn"]["phase"] == phase:
                return self
            self.do("umpire", "next-phase")
        raise AssertionError(f"{phase} never came")

    def host(self):
        """A browser that has opened the host's link."""
        client = self.app.test_client()
        client.get(f"/?host={self.site.host_token}")
        return client
