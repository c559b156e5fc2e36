"""The addresses under which other devices can reach this computer."""

import contextlib
import socket
from ipaddress import IPv4Address

import ifaddr

_ANYWHERE_ELSE = ("192.0.2.1", 9)
"""An address that is kept for examples. Nothing is sent to it."""


def own_addresses() -> list[str]:
    """This computer's IPv4 addresses on its networks, the likeliest first.

    That is the one on the way to the rest of the world. A router with no internet may give no such
    way, and then one in 192.168 is likelier than those of virtual machines and tunnels.
    """
    found = [
        IPv4Address(address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if address.is_IPv4
    ]
    usable = [
        str(address)
        for address in found
        if not (address.is_loopback or address.is_link_local or address.is_unspecified)
    ]
    usual = default_route_address()
    return sorted(
        dict.fromkeys(usable),
        key=lambda address: (address != usual, not address.startswith("192.168.")),
    )


def default_route_address() -> str | None:
    """This computer's address on the way to the rest of the world, if there is such a way."""
    with contextlib.suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as trial:
        trial.connect(_ANYWHERE_ELSE)  # For UDP, this only chooses a route.
        return str(trial.getsockname()[0])
    return None
