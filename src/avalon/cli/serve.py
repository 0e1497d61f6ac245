"""`avalon serve`. Each flag can also be set in the environment, as AVALON_PORT and so on."""

import argparse
import os
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any
from urllib.parse import urlsplit

from avalon.bots.models import KINDS, model_bot
from avalon.bots.models.settings import LIVE_TIMEOUT, ModelOffer
from avalon.cli.common import OK, WRONG_CALL, Commands, add_language, complain
from avalon.cli.model_flags import add_model_flags, model_settings
from avalon.server.config import DEFAULT_BACKUPS, DEFAULT_PORT, Config, default_database
from avalon.text import Translator

_MOST_CALLS = 10**9


def register(commands: Commands) -> None:
    summary = "serve the game to the phones on this network"
    parser = commands.add_parser(
        "serve",
        help=summary,
        description=summary,
        epilog="Each flag can be set in the environment instead: AVALON_PORT, AVALON_PUBLIC_URL, …",
    )

    def setting(flag: str, default: str, help: str, **more: Any) -> None:
        parser.add_argument(flag, default=_environment(flag) or default, help=help, **more)

    def switch(flag: str, help: str) -> None:
        is_on = _environment(flag).lower() in ("1", "true", "yes", "on")
        parser.add_argument(flag, action="store_true", default=is_on, help=help)

    switch("--share", "let friends join over the internet, through cloudflared")
    switch("--no-browser", "do not open this machine's browser")
    setting("--host", "0.0.0.0", "the address to listen on (default: all)")
    setting("--port", str(DEFAULT_PORT), f"(default: {DEFAULT_PORT}; 0 picks one)", type=_port)
    setting(
        "--database",
        default_database(),
        "an SQLite file, or a postgresql:// address (default: avalon.db in your data folder)",
        type=_database,
    )
    setting(
        "--backups",
        str(DEFAULT_BACKUPS),
        f"how many daily backups of an SQLite file to keep (default: {DEFAULT_BACKUPS}; 0 is none)",
        type=_backups,
    )
    setting("--public-url", "", "the address that links and QR codes give", type=_public_url)
    setting("--trusted-proxies", "", "networks whose X-Forwarded-For counts", type=_networks)
    setting("--pace", "1", "scales bots' thinking and other waits (default: 1)", type=_pace)
    setting("--log-format", "text", "text or json", type=_one_of("text", "json"))
    setting("--log-level", "warning", "info or warning", type=_one_of("info", "warning"))
    switch("--hall", "let strangers find tables here, with quick play and a ladder")
    switch("--no-rate-limits", "for load tests and bot tournaments")
    setting(
        "--models",
        "",
        "language models for the lobby, with commas: NAME, model=NAME or hybrid=NAME",
        type=_models,
    )
    add_model_flags(setting, LIVE_TIMEOUT)
    for whose, calls in (("room", ModelOffer.room_budget), ("day", ModelOffer.day_budget)):
        rooms = "one room" if whose == "room" else "all rooms together"
        help = f"the calls that {rooms} may make in a day (default: {calls})"
        setting(f"--model-{whose}-budget", str(calls), help, type=_calls, metavar="N")
    add_language(parser, _environment("--lang"))
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    # Imported here, so that the other commands start without loading a web server.
    from avalon.cli.invitation import invite, is_at_a_desktop, open_browser
    from avalon.live import logs
    from avalon.server.run import CannotListenError, serve
    from avalon.server.tunnel import TunnelError

    if options.share and options.public_url:
        complain("--share makes the public address itself, so leave out --public-url.")
        return WRONG_CALL
    config = Config(
        host=options.host,
        port=options.port,
        database=options.database,
        backups=options.backups,
        public_url=options.public_url,
        trusted_proxies=options.trusted_proxies,
        share=options.share,
        rate_limits=not options.no_rate_limits,
        pace=options.pace,
        hall=options.hall,
        models=ModelOffer(
            bots=options.models,
            # A table cannot wait for a retry, and each would be a call outside the budgets.
            settings=model_settings(options, retries=0),
            room_budget=options.model_room_budget,
            day_budget=options.model_day_budget,
        ),
    )
    logs.configure(options.log_format, options.log_level)
    t = Translator(options.lang)

    def on_ready(config: Config, port: int) -> None:
        invite(config, port, t)
        if is_at_a_desktop() and not options.no_browser and not options.public_url:
            open_browser(config, port)

    if options.share:
        print(t("share.starting"), flush=True)
    try:
        serve(config, on_ready)
    except TunnelError as error:
        complain(t(error.key, output=error.output))
        return WRONG_CALL
    except CannotListenError as error:
        complain(str(error))
        return WRONG_CALL
    return OK


def _environment(flag: str) -> str:
    return os.environ.get("AVALON" + flag[1:].replace("-", "_").upper(), "")


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)


def _database(text: str) -> str:
    if os.path.isdir(text):  # noqa: PTH112 (unlike Path's, it never raises)
        raise argparse.ArgumentTypeError(f"give a file's name, not the folder {text!r}")
    return text


def _backups(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"give a number of days, or 0 for none, not {text!r}")
    return int(text)


def _models(text: str) -> tuple[str, ...]:
    """A bare name offers that model in both ways."""
    bots = []
    for name in filter(None, map(str.strip, text.split(","))):
        if not name.isprintable() or ("=" in name and not model_bot(name)):
            raise argparse.ArgumentTypeError(f"give NAME, model=NAME or hybrid=NAME, not {name!r}")
        bots += [name] if model_bot(name) else [f"{kind}={name}" for kind in KINDS]
    return tuple(dict.fromkeys(bots))


def _calls(text: str) -> int:
    if not text.isdecimal() or int(text) > _MOST_CALLS:
        raise argparse.ArgumentTypeError(f"give a number from 0 to {_MOST_CALLS}, not {text!r}")
    return int(text)


def _pace(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or float(text) > 100:
        raise argparse.ArgumentTypeError(f"the pace is a number from 0 to 100, not {text!r}")
    return float(text)


def _public_url(text: str) -> str | None:
    if not text:
        return None
    url = urlsplit(text)
    origin = f"{url.scheme}://{url.netloc}"
    if url.scheme not in ("http", "https") or not url.hostname or text.rstrip("/") != origin:
        raise argparse.ArgumentTypeError(f"give one like https://avalon.example.org, not {text!r}")
    return origin


def _networks(text: str) -> tuple[IPv4Network | IPv6Network, ...]:
    try:
        return tuple(ip_network(part.strip(), strict=False) for part in text.split(",") if part)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _one_of(*choices: str) -> Any:
    # Unlike `choices`, a type also checks a value that comes from the environment.
    def check(text: str) -> str:
        if text not in choices:
            raise argparse.ArgumentTypeError(f"choose {' or '.join(choices)}, not {text!r}")
        return text

    return check
