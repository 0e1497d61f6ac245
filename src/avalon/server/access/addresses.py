"""Where the server can be reached, and where a request comes from."""

import re
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import ifaddr
from aiohttp import web

from avalon.server.config import Config

# Containers, virtual machines and VPNs: real interfaces, but not ones that phones can reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "hyper-v")
_TUNNELS = ("tun", "tap", "utun", "wg", "tailscale", "zt")
# Some proxies write 192.0.2.1:4711, [2001:db8::1]:4711 or [2001:db8::1].
_WITH_PORT = re.compile(r"([0-9.]+):[0-9]+|\[(.+)\](?::[0-9]+)?")


def local_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the one most likely to be on a home network first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(_VIRTUAL + _TUNNELS)
        for address in (ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                at_home = str(address).startswith("192.168.")
                ranked.append((virtual, not address.is_private, not at_home, str(address)))
    return [address for *_, address in sorted(ranked)]


def join_urls(config: Config, port: int) -> list[str]:
    """The addresses to give to players, the best first."""
    if config.public_url:
        return [config.public_url]
    hosts = [config.host]
    if config.host in ("0.0.0.0", "::"):
        hosts = local_addresses() or ["localhost"]
    return [f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}" for host in hosts]


def is_loopback(host: str | None) -> bool:
    with suppress(ValueError):
        return ip_address(host or "").is_loopback
    return host == "localhost"


def visitor(request: web.Request, config: Config) -> str:
    """The address that limits count against. Forwarded ones count only from a trusted proxy."""
    entries = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
    address = _parse(request.remote or "")
    # Each proxy appends the address that it was reached from, so we work back from the end.
    for entry in reversed(entries):
        if address is None or not any(address in net for net in config.trusted_proxies):
            break
        forwarded = _parse(entry)
        if forwarded is None:
            # Going past it would reach entries that the visitor could have made up.
            break
        address = forwarded
    if isinstance(address, IPv6Address):
        # One household can use any address in its /64.
        return str(ip_network((address, 64), strict=False))
    return str(address)


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    text = text.strip()
    if match := _WITH_PORT.fullmatch(text):
        text = match[1] or match[2]
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
