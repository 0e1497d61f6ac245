"""`avalon hand-back`: give a room or a club back to its people when none has a key left."""

import argparse
import asyncio
import os
from datetime import datetime

from avalon.cli.common import OK, Commands
from avalon.server.config import DEFAULT_PORT, default_database
from avalon.store import Store
from avalon.text.terminal import aligned, printable, shorten

_LINK_LASTS = 3_600_000
_ROOMS_LISTED = 30


def register(commands: Commands) -> None:
    summary = "print a link that makes whoever opens it the owner of a room or a club"
    parser = commands.add_parser("hand-back", help=summary, description=summary)
    parser.add_argument(
        "code",
        nargs="?",
        metavar="CODE",
        help="a room's code or a club's id; without it, list the latest rooms",
    )
    add_database(parser)
    add_public_url(parser)
    parser.set_defaults(run=run)


def add_database(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--database",
        default=os.environ.get("AVALON_DATABASE") or default_database(),
        help="the server's database (default: the one that `avalon serve` uses)",
    )


def add_public_url(parser: argparse.ArgumentParser) -> None:
    port = os.environ.get("AVALON_PORT") or DEFAULT_PORT
    parser.add_argument(
        "--public-url",
        default=os.environ.get("AVALON_PUBLIC_URL") or f"http://localhost:{port}",
        help="the server's address, for the link (default: %(default)s)",
    )


def run(options: argparse.Namespace) -> int:
    asyncio.run(_run(options))
    return OK


async def _run(options: argparse.Namespace) -> None:
    from avalon.store.shared_file import open_beside_server

    store = await open_beside_server(options.database)
    try:
        if options.code is None:
            await _list_rooms(store)
        else:
            await _print_link(store, options.code, options.public_url.rstrip("/"))
    finally:
        await store.close()


async def _list_rooms(store: Store) -> None:
    from avalon.live.room_log import load_room

    rows = [["Room", "Last used", "Games", "People"]]
    for code, used_at in await store.latest_rooms(_ROOMS_LISTED):
        row = [code, f"{datetime.fromtimestamp(used_at / 1000):%Y-%m-%d %H:%M}"]
        if loaded := await load_room(store, code):
            room = loaded.room
            names = ", ".join(member.name for member in room.members if member.is_person)
            state = "(deleted) " if room.deleted_at else "(damaged) " if loaded.damaged else ""
            rows.append([*row, str(room.games_finished), state + shorten(printable(names), 50)])
    print(*aligned(rows), sep="\n")


async def _print_link(store: Store, typed_code: str, site: str) -> None:
    from avalon.live.clock import now
    from avalon.rooms.codes import plain_letters, read_code
    from avalon.rooms.refusal import RefusedError
    from avalon.server.access.tokens import hashed, new_secret
    from avalon.store.clubs import ClubStore
    from avalon.store.profiles import ProfileStore

    code = plain_letters(typed_code)
    if read_code(code) and await store.load(code):
        page = "r"
    elif await ClubStore(store).load(code, known_revision=0):
        page = "c"
    else:
        raise RefusedError("no_such_room")
    secret = new_secret()
    await ProfileStore(store).set_link("hand_back", code, hashed(secret), now() + _LINK_LASTS)
    print(f"Whoever opens this link becomes the owner of {code}. It works once, within an hour.")
    print(printable(f"{site}/{page}/{code}#owner={secret}"))
