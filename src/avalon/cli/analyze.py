"""`avalon analyze`: how likely each player was to be evil, and the turning points."""

import argparse

from avalon.analysis.belief_timeline import belief_timeline
from avalon.analysis.review import review
from avalon.analysis.turning_points import TurningPoint
from avalon.cli.common import (
    Commands,
    add_files,
    add_language,
    for_each_game,
    print_json,
    seat_number,
)
from avalon.engine import Event, QuestEnded, Role
from avalon.engine.rules.lancelot import LoyaltyTurned
from avalon.engine.rules.untrustworthy import RecruitNamed
from avalon.records import Record
from avalon.text import Translator
from avalon.text.story import event_words
from avalon.text.terminal import aligned, printable, shorten


def register(commands: Commands) -> None:
    summary = "work out who was likely to be evil, and who Merlin"
    parser = commands.add_parser("analyze", help=summary, description=summary)
    add_files(parser)
    parser.add_argument("--seat", type=seat_number, help="as this seat saw it (default: onlooker)")
    add_language(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from avalon.inference.belief import believe

    def show(record: Record, place: str) -> None:
        if options.json:
            print_json(believe(record.game.view(options.seat)))
        else:
            lines = _report(record, options.seat, Translator(options.lang))
            print(printable(place), *lines, "", sep="\n")

    return for_each_game(options.files, options.json, show)


def _report(record: Record, seat: int | None, t: Translator) -> list[str]:
    view = record.game.view(seat)
    names = [shorten(printable(name), 24) for name in record.players]
    ends = {at: event for at, event in enumerate(view.history, 1) if isinstance(event, QuestEnded)}
    beliefs = belief_timeline(view, [0, *ends, len(view.history)])

    stages = [t("action.quest", quest=event.quest) for event in ends.values()]
    rows = [[t("review.suspicion"), t("review.night"), *stages, t("review.now"), t("notes.merlin")]]
    for other, name in enumerate(names):
        evil = [_chance(each[other], t("side.good"), t("side.evil")) for each in beliefs.evil]
        rows.append([name, *evil, _chance(beliefs.merlin[-1][other], "-", t("role.merlin"))])
    lines = [*aligned(rows), t("review.certain_or_likely")]
    if record.origin.checks_left_out:
        lines.append(t("review.checks_left_out"))
    if view.loyalty or Role.UNTRUSTWORTHY_SERVANT in view.deck:
        changes = (event_words(event, names, t) for event in view.history if _changes_sides(event))
        lines += [t("review.sides_change"), *filter(None, changes)]

    # Turning points reveal roles, so only a finished game has them.
    if view.winner:
        found = review(record)
        points = [*found.turning_points, *filter(None, [found.merlins_worst_vote])]
        lines += [f"* {_describe(point, names, t)}" for point in points]
    return lines


def _changes_sides(event: Event) -> bool:
    match event:
        case LoyaltyTurned(card="switch") | RecruitNamed(found=True):
            return True
    return False


def _chance(percent: int, never: str, always: str) -> str:
    """A certainty is put in words, and anything else as a percentage."""
    return {0: never, 100: always}.get(percent, f"{percent}%")


def _describe(point: TurningPoint, names: list[str], t: Translator) -> str:
    return t(
        f"moment.{point.kind}",
        name=names[point.seat],
        leader=names[point.leader],
        other="" if point.other is None else names[point.other],
        quest=point.quest,
        before=point.before,
        after=point.after,
    )
