"""The server's settings. docs/hosting.md describes them."""

from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network

from platformdirs import user_data_path

from avalon.bots.models.settings import ModelOffer

DEFAULT_PORT = 8000
DEFAULT_BACKUPS = 3


def default_database() -> str:
    return str(user_data_path("avalon", appauthor=False) / "avalon.db")


@dataclass(frozen=True, kw_only=True)
class Config:
    host: str = "0.0.0.0"
    port: int = DEFAULT_PORT
    database: str = field(default_factory=default_database)
    # How many daily backups of an SQLite file to keep.
    backups: int = DEFAULT_BACKUPS
    public_url: str | None = None
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    # Whether to start a tunnel. Once it is up, `public_url` and `tunnel_port` describe it.
    share: bool = False
    tunnel_port: int | None = None
    rate_limits: bool = True
    # Whether strangers can find tables here.
    hall: bool = False
    # Multiplies the server's own delays, such as bots' thinking time, but not the host's timers.
    pace: float = 1.0
    models: ModelOffer = field(default_factory=ModelOffer)
