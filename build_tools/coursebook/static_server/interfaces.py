"""Lists this computer's IPv4 addresses without network traffic: a classroom may be offline."""

from __future__ import annotations

import contextlib
import socket
import struct
import sys

_VIRTUAL_INTERFACE_PREFIXES = (
    "br-",
    "docker",
    "tailscale",
    "tap",
    "tun",
    "utun",
    "vbox",
    "veth",
    "virbr",
    "vmnet",
)


def _list_interfaces() -> list[tuple[str, str]]:
    """Return the (name, IPv4 address) of each network interface. Names are empty on Windows."""
    if sys.platform == "win32":
        return [("", address) for address in socket.gethostbyname_ex(socket.gethostname())[2]]
    else:  # noqa: RET505 (a type checker follows the platform only through an else)
        import fcntl

        request_code = 0x8915 if sys.platform == "linux" else 0xC0206921  # SIOCGIFADDR
        interfaces = []
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as ioctl_socket:
            for _, name in socket.if_nameindex():
                with contextlib.suppress(OSError):  # the interface has no IPv4 address
                    response = fcntl.ioctl(
                        ioctl_socket, request_code, struct.pack("256s", name.encode())
                    )
                    interfaces.append((name, socket.inet_ntoa(response[20:24])))
        return interfaces


def rank_addresses(interfaces: list[tuple[str, str]]) -> list[str]:
    """Return the non-loopback addresses, with the most probably reachable from a phone first.

    >>> rank_addresses([("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "10.1.2.3")])
    ['10.1.2.3', '172.17.0.1']
    >>> rank_addresses([("", "169.254.9.9"), ("", "172.28.16.1"), ("", "192.168.1.20")])
    ['192.168.1.20', '172.28.16.1', '169.254.9.9']
    """

    def get_sort_key(interface: tuple[str, str]) -> tuple[bool, bool, bool]:
        name, address = interface
        # A VM host has the .1 address of its virtual network. On Wi-Fi, the router has it.
        return (
            address.startswith("169.254."),
            name.startswith(_VIRTUAL_INTERFACE_PREFIXES),
            address.endswith(".1"),
        )

    ranked = [address for _, address in sorted(interfaces, key=get_sort_key)]
    return [address for address in ranked if not address.startswith("127.")]


def list_lan_addresses() -> list[str]:
    return rank_addresses(_list_interfaces())
