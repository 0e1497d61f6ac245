"""A game as a table of leaders, teams, votes and results."""

from collections.abc import Iterator, Sequence

from avalon.engine import (
    DaggerUsed,
    Event,
    LadyUsed,
    LoyaltySeen,
    QuestEnded,
    Role,
    Said,
    TeamProposed,
    View,
    VotesShown,
)
from avalon.i18n import Translator
from avalon.records import Record
from avalon.terminal import aligned, printable, shorten

_NAME_COLUMNS = 12


def game_table(record: Record, view: View, t: Translator) -> list[str]:
    names = [shorten(printable(name), _NAME_COLUMNS) for name in record.players]
    roles = _roles_known(record, view)
    rows = [
        [t("term.quest"), t("term.leader"), *names, t("replay.votes"), t("replay.result")],
        ["", "", *(t(f"role.{role}.short") if role else "?" for role in roles), "", ""],
        *_rounds(view, names, t),
    ]
    return [*aligned(rows), t("replay.key"), *_knowledge(view, names, t), _outcome(view, t)]


def _roles_known(record: Record, view: View) -> Sequence[Role | None]:
    if view.seat is None or view.winner:
        return record.game.roles
    return [view.role if seat == view.seat else None for seat in range(view.players)]


def _rounds(view: View, names: list[str], t: Translator) -> list[list[str]]:
    rows: list[list[str]] = []
    row: list[str] = []
    team: tuple[int, ...] = ()
    for event in view.history:
        match event:
            case TeamProposed(leader, quest, team):
                marks = [_mark("·", seat in team) for seat in range(view.players)]
                row = [str(quest), names[leader], *marks, "", ""]
                rows.append(row)
            case VotesShown(approvals, approved):
                for seat in range(view.players):
                    word = t("term.approve" if seat in approvals else "term.reject")
                    row[2 + seat] = _mark(word, seat in team)
                row[-2] = f"{len(approvals)}-{view.players - len(approvals)}"
                row[-1] = "" if approved else t("replay.rejected")
            case QuestEnded(fails=fails, result=result):
                row[-1] = t(f"term.{result}")
                row[-1] += t("replay.fails", count=fails) if fails else ""
            case _:
                rows.extend([f"  {line}"] for line in _aside(event, names, t))
    return rows


def _mark(word: str, on_team: bool) -> str:
    return f"[{word}]" if on_team else f" {word}"


def _aside(event: Event, names: list[str], t: Translator) -> Iterator[str]:
    match event:
        case LadyUsed(seat, target):
            yield t("story.lady", name=names[seat], target=names[target])
        case DaggerUsed(seat, target):
            yield t("story.dagger", name=names[seat], target=names[target])
        case Said(seat, phrase, seats, role):
            about = t.join(names[other] for other in seats)
            words = t(f"claim.{role}") if role else t(f"phrase.{phrase}", names=about)
            yield t("story.said", name=names[seat], words=words)


def _knowledge(view: View, names: list[str], t: Translator) -> Iterator[str]:
    if view.sees.evil:
        yield t("replay.sees_evil", names=t.join(names[seat] for seat in view.sees.evil))
    if view.sees.merlin:
        yield t("replay.sees_merlin", names=t.join(names[seat] for seat in view.sees.merlin))
    for secret in view.secrets:
        if isinstance(secret, LoyaltySeen):
            yield t(f"story.saw_{secret.side}", name=names[secret.target])


def _outcome(view: View, t: Translator) -> str:
    if view.winner is None:
        return t("replay.unfinished")
    return f"{t(f'ending.{view.winner}')} {t(f'ending.{view.winner}.{view.reason}')}"
