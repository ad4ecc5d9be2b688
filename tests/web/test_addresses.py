import ifaddr
import pytest

from pike_tui.common.errors import PikeError
from pike_tui.web.addresses import addresses, likeliest_host


@pytest.fixture
def adapters(monkeypatch):
    monkeypatch.delenv("PIKE_SHARE_HOST", raising=False)

    def have(*pairs):
        found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in pairs]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return have


def test_the_wireless_network_comes_before_cables_and_virtual_adapters(adapters):
    adapters(
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("eth1", "169.254.3.4"),
        ("eth0", "192.168.1.9"),
        ("wlan0", ("fe80::1", 0, 3)),
        ("wlan0", "10.0.0.7"),
    )
    assert [each.ip for each in addresses()] == ["10.0.0.7", "192.168.1.9", "169.254.3.4", "192.168.56.1", "172.17.0.1"]


def test_the_last_address_is_kept_while_the_computer_has_it_unless_one_is_set(adapters, monkeypatch):
    adapters(("wlan0", "10.0.0.7"), ("eth0", "192.168.1.9"))
    assert (likeliest_host("192.168.1.9"), likeliest_host("192.168.5.5")) == ("192.168.1.9", "10.0.0.7")
    monkeypatch.setenv("PIKE_SHARE_HOST", "127.0.0.1")
    assert likeliest_host("192.168.1.9") == "127.0.0.1"


def test_no_network_is_said_plainly(adapters):
    adapters(("lo", "127.0.0.1"))
    with pytest.raises(PikeError, match="on no network"):
        likeliest_host()
