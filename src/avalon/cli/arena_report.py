"""The arena's result as a table, and why a run ended early."""

import argparse
from collections.abc import Iterator, Sequence

import msgspec

from avalon.bots.running import BotError
from avalon.cli.common import complain, print_json
from avalon.cli.game_table import game_table
from avalon.cli.own_bots import report_fault
from avalon.lab.arena import RunStoppedError
from avalon.lab.arena.results import Rate, Result, Standing
from avalon.lab.arena.tables import belief_rows, share, usage_rows
from avalon.records import read_game
from avalon.text import Translator
from avalon.text.terminal import aligned, printable


def show_early_end(error: BotError | RunStoppedError, options: argparse.Namespace) -> None:
    if isinstance(error, BotError):
        _show_fault(error, options)
    else:
        _show_stop(error, options)


def _show_fault(fault: BotError, options: argparse.Namespace) -> None:
    report_fault(fault)
    if options.json:
        refusal = {"ok": False, "error": fault.code, "message": fault.message}
        print_json({**refusal, "seat": fault.view.seat, "record": fault.record})
    else:
        print(*game_table(read_game(fault.record), fault.view, Translator(options.lang)), sep="\n")
        print_json(fault.record)


def _show_stop(stop: RunStoppedError, options: argparse.Namespace) -> None:
    complain(stop.message)
    if options.json:
        refusal = {"ok": False, "error": stop.code, "message": stop.message}
        print_json({**refusal, "games": stop.games, "usage": stop.usage})


def print_result(result: Result) -> None:
    """A run with no model and no probes has no keys for them."""
    fields = msgspec.to_builtins(result)
    unused = [key for key in ("usage", "beliefs") if fields[key] is None]
    print_json({key: value for key, value in fields.items() if key not in unused})


def report(result: Result, options: argparse.Namespace) -> Iterator[str]:
    t = Translator(options.lang)
    yield from _wins(result, options, t)
    if result.beliefs:
        names = {part: printable(getattr(options, part)) for part in result.beliefs}
        beliefs = [(names[part], scores) for part, scores in result.beliefs.items()]
        yield from ["", *aligned(belief_rows(beliefs, t)), t("arena.beliefs.about")]
    if result.usage:
        yield from ["", *aligned(usage_rows([(t("arena.usage.all"), result.usage)], t))]


def _wins(result: Result, options: argparse.Namespace, t: Translator) -> Iterator[str]:
    bot, others = printable(options.bot), printable(options.others)
    yield t(f"arena.title.{options.side or 'seat'}", bot=bot, others=others)
    yield t("arena.run", players=options.players, games=result.games, seed=result.seed)
    yield ""
    if result.baseline is None:
        yield from _table([bot], [result], t)
        return

    baseline = printable(options.baseline)
    yield from _table([bot, baseline], [result, result.baseline], t)
    yield ""
    assert result.difference is not None and result.difference_interval is not None
    points, low, high = map(_points, (result.difference, *result.difference_interval))
    yield t("arena.difference", bot=bot, baseline=baseline, points=points, low=low, high=high)


def _table(names: list[str], standings: list[Standing], t: Translator) -> list[str]:
    # Every column is of the same deals, so they all have the first one's sides and roles.
    first = standings[0]
    rows = [["", t("arena.games"), *names], _row(t("arena.wins"), standings)]
    for side in first.sides:
        rows.append(_row(t(f"side.{side}"), [each.sides[side] for each in standings]))
        for role in first.roles:
            if role.side is side:
                rows.append(
                    _row("  " + t(f"role.{role}"), [each.roles[role] for each in standings])
                )
    good = [share(each.good_win_rate, each.good_interval) for each in standings]
    rows.append([t("arena.good_wins"), str(first.games), *good])
    return aligned(rows)


def _points(difference: float) -> str:
    return f"{100 * difference:+.1f}"


def _row(title: str, rates: Sequence[Rate]) -> list[str]:
    return [title, str(rates[0].games), *(share(rate.win_rate, rate.interval) for rate in rates)]
