"""Which address goes in the QR code."""

import ifaddr
import pytest

from referee.engine.errors import Refusal
from referee.web import network


@pytest.mark.parametrize(
    ("adapters", "first"),
    [
        ({"docker0": "172.17.0.1", "vboxnet0": "192.168.56.1", "wlp2s0": "10.0.0.23"}, "10.0.0.23"),
        ({"VirtualBox Host-Only Adapter": "192.168.56.1", "Intel(R) Wi-Fi 6": "192.168.88.7"}, "192.168.88.7"),
        ({"bridge100": "192.168.64.1", "utun3": "100.64.0.2", "en0": "172.20.10.4"}, "172.20.10.4"),
        ({"lo": "127.0.0.1", "br-1f2e": "192.168.0.1", "enp3s0": "192.168.9.30"}, "192.168.9.30"),
        ({"Ethernet 2": "192.168.56.1", "Ethernet": "192.168.60.14"}, "192.168.60.14"),
    ],
)
def test_the_real_network_comes_first(monkeypatch, adapters, first):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert network.local_addresses()[0] == first
    assert set(network.local_addresses()) == set(adapters.values()) - {"127.0.0.1"}


@pytest.mark.parametrize(
    ("allowed", "first"),
    [
        ("club.example.org", "https://club.example.org"),
        ("https://club.example.org:8443/", "https://club.example.org:8443"),
        ("laptop.local", "http://laptop.local:8585"),
        ("laptop", "http://laptop:8585"),
    ],
)
def test_a_tunnels_link_has_neither_plain_http_nor_our_port(allowed, first):
    assert network.allowed_addresses([allowed], 8585)[0] == first


@pytest.mark.parametrize("allowed", ["", "ftp://club.example.org", "https://club.example.org/referee", "name:port"])
def test_a_name_that_is_no_address_is_refused(allowed):
    with pytest.raises(Refusal, match="--allow-host"):
        network.name_in(allowed)
