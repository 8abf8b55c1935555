"""Serving the application with waitress."""

import errno
import ipaddress
import logging
import os
import signal
import socket
import webbrowser
from collections.abc import Sequence

import ifaddr
from waitress.server import create_server

from referee.engine.errors import Refusal
from referee.store.game_store import GameStore
from referee.web.app import create_app
from referee.web.site import SPARE_THREADS, Site

EVERYWHERE = "0.0.0.0"


def local_addresses() -> list[str]:
    """This machine's IPv4 addresses, those of home networks first."""
    found = {ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)}
    usable = [
        ip for ip in found if not (ipaddress.ip_address(ip).is_loopback or ipaddress.ip_address(ip).is_link_local)
    ]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10."), ip))


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(f"Port {port} is in use, perhaps by another Referee. Stop that, or give --port.") from None
        raise Refusal(f"Cannot listen on {host}, port {port}: {error.strerror or os.strerror(errno.EINVAL)}.") from None


def serve(store: GameStore, host: str, port: int, names: Sequence[str], *, browser: bool) -> None:
    listener = _listen(host, port)
    store.database.claim()
    port = listener.getsockname()[1]
    shown = f"[{host}]" if ":" in host else host

    def addresses() -> tuple[str, ...]:
        hosts = [*names, *(local_addresses() if host == EVERYWHERE else [shown])]
        return tuple(f"http://{each}:{port}" for each in hosts)

    site = Site(store, tuple(name.lower() for name in (*names, host)), addresses)
    # It warns of a queue whenever a phone reconnects before the threads have started.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # Lookahead lets a waiting thread notice that its phone has gone.
    server = create_server(
        create_app(site), sockets=[listener], threads=SPARE_THREADS, connection_limit=400, channel_request_lookahead=1
    )
    site.set_threads = server.task_dispatcher.set_thread_count
    link = f"http://{'127.0.0.1' if host == EVERYWHERE else shown}:{port}/?host={site.host_token}"
    print(f"Referee is running. Games are kept in {store.database.folder}")
    print(f"  Your page, as host:  {link}")
    print(f"  Phones reach it at:  {', '.join(site.addresses) or 'no address: this machine is on no network'}")
    print("If a phone cannot connect: put it on the same Wi-Fi (guest networks keep devices apart),")
    print("let Python through the firewall, or try another address. Ctrl-C stops it.", flush=True)

    def stop(*_: object) -> None:
        site.stop()
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    if browser:
        webbrowser.open(link)
    server.run()
