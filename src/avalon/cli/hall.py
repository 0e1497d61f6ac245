"""`avalon hall`: read the hall's reports, and mute and ban, whether or not the server runs."""

import argparse
import asyncio
from datetime import datetime
from typing import TYPE_CHECKING

from avalon.cli.common import OK, Commands
from avalon.cli.hand_back import add_database, add_public_url
from avalon.engine import AvalonError
from avalon.store import Store
from avalon.store.moderation import ModerationStore
from avalon.text.terminal import aligned, printable

if TYPE_CHECKING:
    from avalon.server.hall.reports import Report

_LINK_LASTS = 3_600_000
_TAG_LENGTH = 8
_MOST_DAYS = 3650


def register(commands: Commands) -> None:
    summary = "read the hall's reports, and mute or ban players"
    parser = commands.add_parser("hall", help=summary, description=summary)
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    def action(
        name: str, act: object, summary: str, player: bool = False
    ) -> argparse.ArgumentParser:
        added = actions.add_parser(name, help=summary, description=summary)
        if player:
            added.add_argument(
                "player", metavar="PLAYER", help="a name, or a tag such as @k3Zq81Xa"
            )
        add_database(added)
        added.set_defaults(run=run, act=act, action=name)
        return added

    reports = action("reports", _print_reports, "print the open reports, with their lines")
    reports.add_argument("--closed", action="store_true", help="those dealt with instead")
    close = action("close", _close, "close a report without acting on it")
    close.add_argument("report", metavar="REPORT")
    mute = action("mute", _sanction, "stop a player typing at listed tables", player=True)
    ban = action("ban", _sanction, "put a player out of the hall", player=True)
    for sanction in (mute, ban):
        sanction.add_argument("--days", type=_days, help="(default: for good)")
    action("pardon", _pardon, "lift a mute or a ban", player=True)
    action("status", _print_status, "print the operators, and who is muted or banned")
    add_public_url(action("invite", _invite, "print a link that opens the operator's page"))
    action("dismiss", _dismiss, "take the operator's page away from someone", player=True)


def run(options: argparse.Namespace) -> int:
    asyncio.run(_run(options))
    return OK


async def _run(options: argparse.Namespace) -> None:
    from avalon.store.shared_file import open_beside_server

    store = await open_beside_server(options.database)
    try:
        await options.act(store, options)
    finally:
        await store.close()


async def _print_reports(store: Store, options: argparse.Namespace) -> None:
    from avalon.server.hall.reports import read_reports

    moderation = ModerationStore(store)
    for report, _ in await read_reports(moderation, options.closed):
        print(*map(printable, _report_lines(report)), sep="\n", end="\n\n")
    print(f"Open reports: {await moderation.count_open_reports()}")


def _report_lines(report: "Report") -> list[str]:
    accused = _called(report.accused.id, report.accused.name) if report.accused else "a guest"
    lines = [
        f"Report {report.id}, {_time(report.made_at)}, room {report.room}: {report.complaint}",
        f"  About: {accused}, there as {report.name}",
        f"  From: {report.reporter or '(no name)'}",
    ]
    if report.reporters > 1:
        lines.append(f"  Reported by {report.reporters} people in all")
    if report.note:
        lines.append(f"  Note: {report.note}")
    for line in report.lines:
        where = " (watching)" if line.in_gallery else ""
        lines.append(f"  {'>' if line.is_theirs else ' '} {line.name}{where}: {line.text}")
    return lines


async def _close(store: Store, options: argparse.Namespace) -> None:
    from avalon.live.clock import now
    from avalon.rooms.refusal import RefusedError

    if not await ModerationStore(store).close_report(printable(options.report), now()):
        raise RefusedError("no_such_report")
    print("Closed.")


async def _sanction(store: Store, options: argparse.Namespace) -> None:
    from avalon.server.hall.reports import impose

    player, called = await _find(store, options.player)
    await impose(ModerationStore(store), player, options.action, options.days)
    span = f"for {options.days} days" if options.days else "for good"
    done = "muted" if options.action == "mute" else "banned"
    print(f"{called} is {done} {'for a day' if options.days == 1 else span}.")


async def _pardon(store: Store, options: argparse.Namespace) -> None:
    player, called = await _find(store, options.player)
    await ModerationStore(store).pardon(player)
    print(f"{called} is neither muted nor banned now.")


async def _print_status(store: Store, _: argparse.Namespace) -> None:
    from avalon.server.hall.reports import read_sanctions

    moderation = ModerationStore(store)
    rows = [["Player", "Is", "Until"]]
    for player, name in (await moderation.operators()).items():
        rows.append([_called(player, name), "operator", ""])
    for each in await read_sanctions(moderation):
        state = "muted" if each.kind == "mute" else "banned"
        until = _time(each.until) if each.until else ""
        rows.append([_called(each.player.id, each.player.name), state, until])
    print(*aligned(rows), sep="\n")


async def _invite(store: Store, options: argparse.Namespace) -> None:
    from avalon.live.clock import now
    from avalon.server.access.tokens import hashed, new_secret
    from avalon.store.profiles import ProfileStore

    secret = new_secret()
    await ProfileStore(store).set_link("operator", "hall", hashed(secret), now() + _LINK_LASTS)
    print("Whoever opens this link becomes an operator of the hall. It works once, within an hour.")
    print(printable(f"{options.public_url.rstrip('/')}/hall/reports#operator={secret}"))


async def _dismiss(store: Store, options: argparse.Namespace) -> None:
    player, called = await _find(store, options.player)
    await ModerationStore(store).remove_operator(player)
    print(f"{called} is not an operator now.")


async def _find(store: Store, typed: str) -> tuple[str, str]:
    """A profile's id, and what to call it."""
    from avalon.rooms.text import clean_name

    wanted = clean_name(typed)
    found = await ModerationStore(store).profiles_called(wanted, _TAG_LENGTH)
    # A tag comes first, or a nuisance could shelter behind a second profile named like their tag.
    tagged = {player: name for player, name in found.items() if _tag(player) == wanted}
    choices = {player: _called(player, name) for player, name in (tagged or found).items()}
    if not choices:
        raise AvalonError("no_such_player", f"No profile is called {printable(wanted)}.")
    if len(choices) > 1:
        listed = ", ".join(choices.values())
        raise AvalonError("several_players", f"Say which, by their tag: {listed}.")
    return choices.popitem()


def _tag(player: str) -> str:
    return f"@{player[:_TAG_LENGTH]}"


def _called(player: str, name: str) -> str:
    return f"{printable(name)} {_tag(player)}".strip()


def _time(moment: int) -> str:
    return f"{datetime.fromtimestamp(moment / 1000):%Y-%m-%d %H:%M}"


def _days(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= _MOST_DAYS):
        raise argparse.ArgumentTypeError(f"give a number from 1 to {_MOST_DAYS}, not {text!r}")
    return int(text)
