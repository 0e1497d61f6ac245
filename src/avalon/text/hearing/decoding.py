"""Turn the network's probabilities into the legal phrases that it is sure of."""

from collections.abc import Iterator
from typing import cast

from avalon.engine import Board, Heard, IllegalMoveError, Phrase, Role, Said, TeamProposed, Typed
from avalon.engine.talk import (
    MAX_HEARD,
    check_said,
    phrases_in,
    reportable_seats,
    team_in_question,
)
from avalon.text.hearing.labels import Subject
from avalon.text.hearing.network import Chances

# A label is heard at this probability or more, and ruled out at one minus this or less.
THRESHOLD = 0.8

_OF_ONE_SEAT: tuple[Phrase, ...] = ("merlin", "agree", "disagree", "why", "whom")
_OF_NO_SEAT: tuple[Phrase, ...] = ("i_am_good", "last_chance", "unsure", "for_team", "against_team")
_OPINION_OF_REPORT: dict[Phrase, Phrase] = {"saw_good": "trust", "saw_evil": "suspect"}
_OPPOSITES = (
    {"trust", "suspect"},
    {"saw_good", "saw_evil"},
    {"for_team", "against_team"},
    {"agree", "disagree"},
)


def decode(chances: Chances, speaker: int, board: Board) -> tuple[Heard, ...]:
    found = [
        *_opinions(chances, speaker, board),
        *_about_teams(chances, board),
        *(Heard("claim", role=cast(Role, role)) for role in _sure_of(chances, "claim")[:1]),
        *(Heard(each, (seat,)) for each in _OF_ONE_SEAT for seat in _seats(chances, each)),
        *_replies(chances, speaker, board),
        *(Heard(each) for each in _OF_NO_SEAT if chances[each, None] >= THRESHOLD),
    ]
    if chances["whom_anyone", None] >= THRESHOLD:
        found.append(Heard("whom"))
    legal = [heard for heard in dict.fromkeys(found) if _is_legal(heard, speaker, board)]
    consistent = [one for one in legal if not any(_contradict(one, other) for other in legal)]
    # Beside another phrase, as in "not sure, but I'll approve", doubt is only a hedge.
    definite = [heard for heard in consistent if heard.phrase != "unsure"]
    return tuple((definite or consistent)[:MAX_HEARD])


def _sure_of(chances: Chances, label: str) -> list[Subject]:
    """The subjects that have a label. A list with one doubtful member is doubtful as a whole."""
    by_subject = {subject: chance for (each, subject), chance in chances.items() if each == label}
    if any(1 - THRESHOLD < chance < THRESHOLD for chance in by_subject.values()):
        return []
    return [subject for subject, chance in by_subject.items() if chance >= THRESHOLD]


def _seats(chances: Chances, label: str) -> tuple[int, ...]:
    return tuple(sorted(cast(list[int], _sure_of(chances, label))))


def _opinions(chances: Chances, speaker: int, board: Board) -> Iterator[Heard]:
    reportable = reportable_seats(board, speaker)
    for report, opinion in _OPINION_OF_REPORT.items():
        reported = set(_seats(chances, report))
        checked = reported.intersection(reportable)
        yield from (Heard(report, (seat,)) for seat in sorted(checked))
        # To report a check that was never made is still to give an opinion.
        if seats := reported.union(_seats(chances, opinion)) - checked - {speaker}:
            yield Heard(opinion, tuple(sorted(seats)))


def _about_teams(chances: Chances, board: Board) -> Iterator[Heard]:
    yield Heard("team", _seats(chances, "team"))
    yield Heard("one_of", _seats(chances, "one_of"))
    if chances["one_of_this_team", None] >= THRESHOLD:
        yield Heard("one_of", tuple(sorted(team_in_question(board))))
    off, on = _seats(chances, "swap_off"), _seats(chances, "swap_on")
    if len(off) == len(on) == 1:
        yield Heard("swap", off + on)


def _replies(chances: Chances, speaker: int, board: Board) -> Iterator[Heard]:
    """A reply that names nobody is to whoever has just spoken."""
    proposals = [event for event in board.history if isinstance(event, TeamProposed)]
    if proposals and chances["why_leader", None] >= THRESHOLD:
        yield Heard("why", (proposals[-1].leader,))

    last = board.history[-1] if board.history else None
    if not isinstance(last, Said | Typed):
        return
    phrases: list[Phrase] = ["agree", "disagree", "why"]
    # An accusation of the wrong player would do harm, so "you" must have spoken of the speaker.
    if last.seat != speaker and any(speaker in said.seats for _, said in phrases_in([last])):
        phrases += ["trust", "suspect"]
    for phrase in phrases:
        if chances[f"{phrase}_you", None] >= THRESHOLD:
            yield Heard(phrase, (last.seat,))


def _is_legal(heard: Heard, speaker: int, board: Board) -> bool:
    try:
        check_said(board, heard.said_by(speaker))
    except IllegalMoveError:
        return False
    return True


def _contradict(one: Heard, other: Heard) -> bool:
    same_subject = not one.seats or not set(one.seats).isdisjoint(other.seats)
    return same_subject and {one.phrase, other.phrase} in _OPPOSITES
