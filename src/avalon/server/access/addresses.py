"""Where the server can be reached, and where a request comes from."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import ifaddr
from aiohttp import web

from avalon.server.config import Config

# Containers, virtual machines, hotspots and VPNs have real interfaces that phones cannot reach.
# Linux and macOS give an interface a short name, such as "bridge100" or "wg0".
_VIRTUAL_NAMES = re.compile(
    r"docker|podman|br-|bridge1\d\d|veth|virbr|lx[cd]br|cni|vmnet|vmenet|vbox|vnic"
    r"|u?tun|tap|wg|ppp|ipsec|tailscale|zt|nordlynx|proton"
)
# Windows gives the device's description, such as "Microsoft Wi-Fi Direct Virtual Adapter".
_VIRTUAL_WORDS = re.compile(r"virtual|vmware|hyper-v|tunnel|vpn|wintun|zerotier|bluetooth")
_WIRELESS = re.compile(r"^wl|^en0$|wi-?fi|wireless|wlan|802\.11")
_FORWARDING_HEADERS = ("X-Forwarded-For", "Forwarded", "X-Real-IP")
# Some proxies write 192.0.2.1:4711, [2001:db8::1]:4711 or [2001:db8::1].
_WITH_PORT = re.compile(r"([0-9.]+):[0-9]+|\[(.+)\](?::[0-9]+)?")


def local_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the one most likely to be on a home network first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                ranked.append((_doubts(adapter.nice_name.lower(), address), str(address)))
    return [address for _, address in sorted(ranked)]


def _doubts(adapter: str, address: IPv4Address) -> tuple[bool, ...]:
    """The signs that phones cannot reach this address, the strongest first."""
    return (
        bool(_VIRTUAL_NAMES.match(adapter) or _VIRTUAL_WORDS.search(adapter)),
        not address.is_private,
        # At home the router has the first address. A laptop has it on networks of its own making.
        str(address).endswith(".1"),
        not _WIRELESS.search(adapter),
        not str(address).startswith("192.168."),
    )


def join_urls(config: Config, port: int) -> list[str]:
    """The addresses to give to players, the best first."""
    if config.public_url:
        return [config.public_url]
    hosts = [config.host]
    if config.host in ("0.0.0.0", "::"):
        hosts = local_addresses() or ["localhost"]
    return [_url(host, port) for host in hosts]


def own_url(config: Config, port: int) -> str:
    """The address for this machine's own browser, whose cookie must outlast a change of network."""
    host = "localhost" if config.host in ("0.0.0.0", "::") else config.host
    return _url(host, port)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def local_port(request: web.Request) -> int | None:
    """The port that this request came in on, or None if its connection has closed."""
    name = request.get_extra_info("sockname")
    return int(name[1]) if isinstance(name, tuple) else None


def came_through_tunnel(request: web.Request, config: Config) -> bool:
    return config.tunnel_port is not None and local_port(request) == config.tunnel_port


def is_own_machine(request: web.Request, config: Config) -> bool:
    """Whether the sender sits at this machine. A proxy on it connects from loopback too."""
    is_forwarded = any(header in request.headers for header in _FORWARDING_HEADERS)
    if is_forwarded or came_through_tunnel(request, config):
        return False
    return _is_loopback(request.remote) and _is_loopback(request.url.host)


def _is_loopback(host: str | None) -> bool:
    address = _parse(host or "")
    return address.is_loopback if address else host == "localhost"


def visitor(request: web.Request, config: Config) -> str:
    """The address that limits count against. Forwarded ones count only from a trusted proxy."""
    entries = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
    address = _parse(request.remote or "")
    if came_through_tunnel(request, config):
        address = _parse(entries.pop()) or address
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
