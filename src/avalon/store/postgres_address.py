"""Adapting a PostgreSQL address, as hosting services write it for libpq, to asyncpg.

asyncpg sends any parameter that it does not know to the server, which refuses the connection. So
each of libpq's own is applied here, left out with a line in the log, or refused by name.
"""

import logging
import os
import ssl
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from avalon.store.base import StoreError

# None of these protects anything. Each query has a time limit, which finds a dead connection.
_NOT_NEEDED = (
    "client_encoding",
    "fallback_application_name",
    "gssdelegation",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "load_balance_hosts",
    "sslcompression",
    "sslsni",
)
# asyncpg cannot enforce these, so each is accepted only with a value that demands nothing.
_CANNOT_ENFORCE = {
    "channel_binding": ("disable", "prefer"),
    "gssencmode": ("disable", "prefer"),
    "hostaddr": (),
    "require_auth": (),
    "requirepeer": (),
    "sslcertmode": ("allow",),
    "sslcrldir": (),
}

_logger = logging.getLogger("avalon")


class Address(NamedTuple):
    url: str
    connect_timeout: int | None


def read_address(url: str) -> Address:
    """Raises ValueError if it is malformed."""
    base, _, query = url.partition("?")
    parameters = dict(parse_qsl(query.strip("&"), strict_parsing=True))

    timeout = parameters.pop("connect_timeout", "0")
    if not timeout.isdecimal():
        raise StoreError("In the PostgreSQL address, connect_timeout must be a number of seconds.")
    _adapt_tls(parameters)
    for name, accepted in _CANNOT_ENFORCE.items():
        if name in parameters and parameters[name] not in accepted:
            raise StoreError(
                f"Avalon's PostgreSQL driver cannot enforce the address's {name}. "
                "Remove it, and use sslmode=verify-full to be sure of the server."
            )
    for name in (*_NOT_NEEDED, *_CANNOT_ENFORCE):
        if parameters.pop(name, None):
            _logger.info("database_parameter_ignored", extra={"fields": {"name": name}})
    return Address(f"{base}?{urlencode(parameters)}", int(timeout) or None)


def _adapt_tls(parameters: dict[str, str]) -> None:
    # Two older ways to write sslmode=require.
    for name, on, off in (("ssl", "true", "false"), ("requiressl", "1", "0")):
        if parameters.get(name) in (on, off) and parameters.pop(name) == on:
            parameters.setdefault("sslmode", "require")

    # Channel binding keeps out a man in the middle. asyncpg has none, but checking the server's
    # certificate and name does the same job.
    if parameters.get("channel_binding", os.environ.get("PGCHANNELBINDING")) == "require":
        parameters.pop("channel_binding", None)
        parameters["sslmode"] = "verify-full"
        if not _has_own_root_certificate():
            parameters.setdefault("sslrootcert", "system")
        fields = {"given": "channel_binding=require", "used": "sslmode=verify-full"}
        _logger.warning("database_parameter_replaced", extra={"fields": fields})

    if parameters.get("sslrootcert") == "system":
        authorities = ssl.get_default_verify_paths().cafile
        if authorities is None:
            raise StoreError(
                "This system has no file of certificate authorities to check PostgreSQL's "
                "certificate against. Add sslrootcert=FILE to the address."
            )
        # As in libpq: anyone can get a certificate from these, so the name must be checked too.
        parameters.update(sslrootcert=authorities, sslmode="verify-full")


def _has_own_root_certificate() -> bool:
    return "PGSSLROOTCERT" in os.environ or (Path.home() / ".postgresql/root.crt").exists()
