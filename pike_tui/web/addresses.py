"""This computer's addresses that a phone might reach. Listing them sends no packet."""

import os
import re
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

from pike_tui.common.errors import PikeError

NO_NETWORK = "This computer is on no network. Join the phones' Wi-Fi, or a phone's hotspot, and try again"

_VIRTUAL = re.compile(
    r"^(br-|veth|virbr|lxc|lxd|cni|u?tun|tap|wg|zt|ppp|ipsec|awdl|llw)"
    r"|docker|podman|vbox|vmnet|vmware|virtual|hyper-v|wsl|vpn|tailscale|wireguard|zerotier|nordlynx",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless", re.IGNORECASE)


class Address(NamedTuple):
    ip: str
    adapter: str


def addresses() -> list[Address]:
    """Likeliest first, and empty if there is no network. `PIKE_SHARE_HOST`, if it is set, comes before them all."""
    found = [
        Address(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not IPv4Address(ip.ip).is_loopback
    ]
    found.sort(key=_unlikeliness)
    if chosen := os.environ.get("PIKE_SHARE_HOST", "").strip():
        return [Address(chosen, "PIKE_SHARE_HOST"), *(address for address in found if address.ip != chosen)]
    return found


def likeliest_host(last_used: str = "") -> str:
    """The address to start on. `last_used` keeps the links as they were, if this computer still has it."""
    ips = [address.ip for address in addresses()]
    if not ips:
        raise PikeError(NO_NETWORK)
    return last_used if last_used in ips and not os.environ.get("PIKE_SHARE_HOST", "").strip() else ips[0]


def _unlikeliness(address: Address) -> tuple[bool, ...]:
    ip = IPv4Address(address.ip)
    return (
        bool(_VIRTUAL.search(address.adapter)),
        ip.is_link_local,
        not ip.is_private,
        not _WIRELESS.search(address.adapter),
        not address.ip.startswith("192.168."),
    )
