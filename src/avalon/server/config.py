from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network

from platformdirs import user_data_path

DEFAULT_PORT = 8000


def default_database() -> str:
    return str(user_data_path("avalon", appauthor=False) / "avalon.db")


@dataclass(frozen=True, kw_only=True)
class Config:
    host: str = "0.0.0.0"
    port: int = DEFAULT_PORT
    database: str = field(default_factory=default_database)
    public_url: str | None = None
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    rate_limits: bool = True
    # Scales the server's own waits: bots' thinking, the long wait, and when someone counts as gone.
    pace: float = 1.0
