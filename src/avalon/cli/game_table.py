"""A game as a table of leaders, teams, votes and results."""

from collections.abc import Iterator, Sequence

from avalon.engine import QuestEnded, Role, TeamProposed, View, VotesShown
from avalon.engine.rules.lancelot import FACE_UP_VARIANT
from avalon.engine.rules.plot.charge import VotedOpenly
from avalon.engine.rules.plot.kept import TeamCancelled
from avalon.engine.rules.secret_votes import VoteCast, VotesCounted
from avalon.engine.rules.witch import QuestHidden
from avalon.prose.past import ending_words
from avalon.records import Record
from avalon.text import Translator
from avalon.text.story import event_words, secret_words
from avalon.text.terminal import aligned, printable, shorten

_NAME_COLUMNS = 12


def game_table(record: Record, view: View, t: Translator) -> list[str]:
    names = [shorten(printable(name), _NAME_COLUMNS) for name in record.players]
    roles = _roles_known(record, view)
    rows = [
        [t("term.quest"), t("term.leader"), *names, t("replay.votes"), t("replay.result")],
        ["", "", *(t(f"role.{role}.short") if role else "?" for role in roles), "", ""],
        *_rounds(view, names, t),
    ]
    lines = [*aligned(rows), t("replay.key"), *_knowledge(view, names, t)]
    if record.origin.checks_left_out:
        lines.append(t("review.checks_left_out"))
    return [*lines, _outcome(view, t)]


def _roles_known(record: Record, view: View) -> Sequence[Role | None]:
    if view.seat is None or view.winner:
        return record.game.roles
    return [view.role if seat == view.seat else None for seat in range(view.players)]


def _rounds(view: View, names: list[str], t: Translator) -> list[list[str]]:
    rows: list[list[str]] = []
    row: list[str] = []
    hidden_rows: dict[int, list[str]] = {}
    team: tuple[int, ...] = ()
    own_votes = {vote.at: vote for vote in view.secrets if isinstance(vote, VoteCast)}

    def show_vote(seat: int, approve: bool) -> None:
        row[2 + seat] = _mark(t("term.approve" if approve else "term.reject"), seat in team)

    def show_count(count: int, approved: bool) -> None:
        row[-2] = f"{count}-{view.players - count}"
        row[-1] = "" if approved else t("replay.rejected")

    for at, event in enumerate(view.history):
        match event:
            case TeamProposed(leader, quest, team):
                marks = [_mark("·", seat in team) for seat in range(view.players)]
                row = [str(quest), names[leader], *marks, "", ""]
                rows.append(row)
            case VotesShown(approvals, approved):
                for seat in range(view.players):
                    show_vote(seat, seat in approvals)
                show_count(len(approvals), approved)
            case VotedOpenly(seat, approve):
                show_vote(seat, approve)
            case VotesCounted(count, approved):
                if own := own_votes.get(at):
                    show_vote(own.seat, own.approve)
                show_count(count, approved)
            case TeamCancelled():
                row[-1] = t("replay.cancelled")
            case QuestHidden(quest):
                row[-1] = t("term.hidden")
                hidden_rows[quest] = row
            case QuestEnded(quest, fails=fails, result=result, cards=special):
                row = hidden_rows.get(quest, row)
                row[-1] = t(f"term.{result}")
                if fails is None:
                    row[-1] += t("replay.uncounted")
                elif fails:
                    row[-1] += t("replay.fails", count=fails)
                row[-1] += "".join(f" [{t(f'term.{card}')}]" for card in special or ())
        if words := event_words(event, names, t, view.history[:at]):
            rows.append([f"  {words}"])
    return rows


def _mark(word: str, on_team: bool) -> str:
    return f"[{word}]" if on_team else f" {word}"


def _knowledge(view: View, names: list[str], t: Translator) -> Iterator[str]:
    if view.loyalty and view.options.lancelot == FACE_UP_VARIANT:
        yield t("replay.loyalty", cards=t.join(t(f"loyalty.{card}") for card in view.loyalty))
    if view.sees.evil:
        yield t("replay.sees_evil", names=t.join(names[seat] for seat in view.sees.evil))
    if view.sees.merlin:
        yield t("replay.sees_merlin", names=t.join(names[seat] for seat in view.sees.merlin))
    if view.sees.lancelots:
        yield t("replay.sees_lancelots", names=t.join(names[seat] for seat in view.sees.lancelots))
    for secret in view.secrets:
        if words := secret_words(secret, names, t):
            yield words


def _outcome(view: View, t: Translator) -> str:
    if view.winner is None:
        return t("replay.unfinished")
    return f"{t(f'ending.{view.winner}')} {ending_words(view, t)}"
