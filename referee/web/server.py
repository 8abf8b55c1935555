"""Serving the application with waitress."""

import errno
import logging
import os
import signal
import socket
import threading
import webbrowser
from collections.abc import Sequence

from waitress.server import create_server

from referee.engine.errors import Refusal
from referee.store import archive
from referee.store.computer import Computers
from referee.store.game_store import GameStore
from referee.web import network
from referee.web.app import create_app
from referee.web.site import SPARE_THREADS, Site

EVERYWHERE = "0.0.0.0"


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(f"Port {port} is in use, perhaps by another Referee. Stop that, or give --port.") from None
        raise Refusal(f"Cannot listen on {host}, port {port}: {error.strerror or os.strerror(errno.EINVAL)}.") from None


def serve(store: GameStore, host: str, port: int, names: Sequence[str], *, browser: bool) -> None:
    known = (*map(network.name_in, names), host.lower())
    listener = _listen(host, port)
    store.database.claim()
    port = listener.getsockname()[1]
    shown = f"[{host}]" if ":" in host else host

    def addresses() -> tuple[str, ...]:
        hosts = network.local_addresses() if host == EVERYWHERE else [shown]
        return (*network.allowed_addresses(names, port), *(f"http://{each}:{port}" for each in hosts))

    site = Site(store, known, addresses)
    site.computers = Computers(lambda: site.stopping)
    # It warns of a queue whenever a phone reconnects before the threads have started.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        create_app(site),
        sockets=[listener],
        threads=SPARE_THREADS,
        connection_limit=400,
        # Lets a waiting thread notice that its phone has gone.
        channel_request_lookahead=1,
        # A rescue must not pass through a temporary file on the disk that is full.
        outbuf_overflow=archive.MAX_BYTES,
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
    # Closing the terminal is a clean stop too, unless nohup has said to ignore it.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, stop)
    if browser:
        # The command in $BROWSER may not return until the browser is closed.
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
    server.run()
