"""The addresses at which phones can reach this machine, likeliest first."""

import ipaddress
import re
from collections.abc import Iterable
from urllib.parse import urlsplit

import ifaddr

from referee.engine.errors import Refusal, quoted

_WIRELESS = re.compile(r"^wl|^en0$|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
_VIRTUAL = re.compile(
    r"^(br-|bridge|veth|virbr|vmnet|vbox|lx[cd]br|cni|u?tun|tap|wg|zt)|docker|podman|virtual|vmware|vethernet|tailscale|vpn",
    re.IGNORECASE,
)
_HOME_DOMAINS = ("local", "lan", "home", "arpa", "internal", "box", "test", "localhost", "localdomain")


def local_addresses() -> list[str]:
    """IPv4 only. Those of containers, virtual machines and VPNs come last."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        is_virtual = bool(_VIRTUAL.search(adapter.nice_name))
        is_wireless = bool(_WIRELESS.search(adapter.nice_name))
        for ip in (ipaddress.IPv4Address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
            # A machine is seldom the router of a real network, but always of one that it has made.
            is_router = ip.packed[-1] == 1
            if not (ip.is_loopback or ip.is_link_local):
                ranked.append((is_virtual, not is_wireless, is_router, not ip.is_private, ip.packed[0] != 192, ip))
    return list(dict.fromkeys(str(rank[-1]) for rank in sorted(ranked)))


def name_in(allowed: str) -> str:
    """The host name in what `--allow-host` was given."""
    try:
        parts = urlsplit(allowed if "://" in allowed else f"//{allowed}")
        if parts.hostname and parts.scheme in ("", "http", "https") and parts.path in ("", "/") and parts.port != 0:
            return parts.hostname
    except ValueError:
        pass
    raise Refusal(f"--allow-host takes a name, or an address such as https://name. {quoted(allowed)} is neither.")


def _is_at_home(name: str) -> bool:
    ending = name.rpartition(".")[2]
    return ending == name or ending in _HOME_DOMAINS or ending.isdigit()


def allowed_addresses(allowed: Iterable[str], port: int) -> list[str]:
    """A public name is likelier a tunnel's than this machine's own, but both are offered."""
    found = []
    for each in allowed:
        if "://" in each:
            found.append(each.rstrip("/"))
            continue
        ways = [f"https://{each}", f"http://{each}" if ":" in each else f"http://{each}:{port}"]
        found += reversed(ways) if _is_at_home(name_in(each)) else ways
    return found
