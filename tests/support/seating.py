"""Phones that take their seats in a `Served` game, through Flask's test client."""

import re


def send(client, page, address=None, **data):
    """Post as a browser would from `page`, with its CSRF token."""
    token = re.search(r'name="csrf_token" value="([^"]+)"', client.get(page).text)[1]
    return client.post(address or page, data={"csrf_token": token, **data})


def invite(game, role, id=None, **more):
    host, page = game.host(), f"/host/games/{id or game.id}/seats"
    shown = host.get(send(host, page, role=role, **more).location).text
    assert "<svg" in shown
    return re.search(r"/join/\w+", shown)[0]


def phone(game, role, **more):
    client = game.app.test_client()
    assert send(client, invite(game, role, **more)).location == f"/game/{game.id}"
    return client
