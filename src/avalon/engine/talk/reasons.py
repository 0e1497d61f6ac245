"""Which reasons are true. One that cites the history must be; an opinion may be a lie."""

from collections.abc import Iterator
from itertools import chain

from avalon.engine.history import Proposal, proposals_of
from avalon.engine.table import MAX_REJECTIONS, QUESTS_TO_WIN
from avalon.engine.talk.phrases import (
    ReasonKind,
    Said,
    TalkReason,
    phrases_in,
    team_in_question,
    wrong_phrase,
)
from avalon.engine.view import Board

# The fields that each kind needs, and what to answer when it is not true.
_KINDS: dict[ReasonKind, tuple[tuple[str, ...], str]] = {
    "on_failed_quest": (("seat", "quest"), "seat {seat} was not on a failed quest {quest}"),
    "on_successful_quest": (("seat", "quest"), "seat {seat} was not on a successful quest {quest}"),
    "proposed": (("seat", "proposal"), "seat {seat} did not make proposal {proposal}"),
    "approved": (("seat", "proposal"), "seat {seat} was not seen to approve proposal {proposal}"),
    "rejected": (("seat", "proposal"), "seat {seat} was not seen to reject proposal {proposal}"),
    "voted_against_word": (
        ("seat", "proposal"),
        "seat {seat} was not seen to vote against their word on proposal {proposal}",
    ),
    "vouched": (("seat", "other"), "seat {seat} has not vouched for seat {other}"),
    "accused": (("seat", "other"), "seat {seat} has not accused seat {other}"),
    "reported_evil": (("seat", "other"), "seat {other} has not reported seat {seat} as evil"),
    "reported_good": (("seat", "other"), "seat {other} has not reported seat {seat} as good"),
    "claimed": (("seat", "role"), "seat {seat} has not claimed to be {role}"),
    "on_team": ((), "the speaker is not on that team"),
    "not_on_team": ((), "the speaker has not been left off that team"),
    "fifth_team": ((), "that is not the fifth team of a round"),
    "last_chance": ((), "evil was not one failed quest from winning"),
    "unknown": (("seat",), ""),
    "hunch": ((), ""),
}

OPINIONS = ("unknown", "hunch")

# These are about the team in question now, or about an earlier one if they have a `proposal`.
ABOUT_A_TEAM = ("on_team", "not_on_team", "fifth_team", "last_chance")

# These cite what was said, so correcting a typed line can make them untrue.
ABOUT_TALK = (
    "voted_against_word",
    "vouched",
    "accused",
    "reported_evil",
    "reported_good",
    "claimed",
)


def true_reasons(
    board: Board, speaker: int, about: int | None = None, *, proposal: int | None = None
) -> tuple[TalkReason, ...]:
    """The reasons that `speaker` may give now about a seat.

    With no seat, they are the reasons about the team in question and its members. With
    `proposal`, they are about that earlier team instead. Opinions come last.
    """
    proposals = proposals_of(board)
    if about is not None:
        facts = list(_about_seats(board, proposals, (about,)))
        if about != speaker:
            facts.append(TalkReason("unknown", about))
    else:
        team = _team(board, proposals, proposal)
        facts = list(_about_team(board, proposals, speaker, proposal))
        facts += _about_seats(board, proposals, team)
    return tuple(dict.fromkeys([*facts, TalkReason("hunch")]))


def check_reason(board: Board, speaker: int, reason: TalkReason) -> None:
    if not isinstance(reason.kind, str) or reason.kind not in _KINDS:
        kinds = ", ".join(_KINDS)
        raise wrong_phrase(f"There is no reason {reason.kind!r}. The reasons are: {kinds}.")
    needed, denial = _KINDS[reason.kind]
    fields = {name: getattr(reason, name) for name in reason.omitted}
    given = {name for name, value in fields.items() if value is not None}
    optional = {"proposal"} if reason.kind in ABOUT_A_TEAM else set()
    if given - optional != set(needed):
        takes = " and ".join(f"`{name}`" for name in (*needed, *optional)) or "no other field"
        raise wrong_phrase(f"The reason `{reason.kind}` takes {takes}.")
    if not {reason.seat, reason.other} <= {None, *range(board.players)}:
        raise wrong_phrase(f"The seats are 0 to {board.players - 1}.")
    if reason.kind == "unknown" and reason.seat == speaker:
        raise wrong_phrase("The reason `unknown` is about another seat.")
    if not is_true(board, speaker, reason):
        raise wrong_phrase(f"The reason is not true: {denial.format(**fields)}.")


def is_true(board: Board, speaker: int, reason: TalkReason) -> bool:
    if reason.kind in OPINIONS:
        return True
    proposals = proposals_of(board)
    if reason.seat is None:
        return reason in _about_team(board, proposals, speaker, reason.proposal)
    return reason in _about_seats(board, proposals, (reason.seat,))


def _team(board: Board, proposals: list[Proposal], number: int | None) -> tuple[int, ...]:
    if number is None:
        return team_in_question(board)
    if not 1 <= number <= len(proposals):
        raise wrong_phrase(f"There is no proposal {number}: there have been {len(proposals)}.")
    return proposals[number - 1].team


def _about_team(
    board: Board, proposals: list[Proposal], speaker: int, number: int | None
) -> Iterator[TalkReason]:
    if team := _team(board, proposals, number):
        yield TalkReason("on_team" if speaker in team else "not_on_team", proposal=number)
    if number is None:
        rejections, failures = board.rejections, board.quests.count("fail")
    else:
        rejections, failures = proposals[number - 1].rejections, proposals[number - 1].failures
    if rejections == MAX_REJECTIONS - 1:
        yield TalkReason("fifth_team", proposal=number)
    if failures == QUESTS_TO_WIN - 1:
        yield TalkReason("last_chance", proposal=number)


def _about_seats(
    board: Board, proposals: list[Proposal], seats: tuple[int, ...]
) -> Iterator[TalkReason]:
    phrases = list(phrases_in(board.history))
    for seat in seats:
        own = [(at, said) for at, said in phrases if said.seat == seat]
        yield from chain(_from_moves(proposals, own, seat), _from_talk(phrases, seat))


def _from_moves(
    proposals: list[Proposal], own_phrases: list[tuple[int, Said]], seat: int
) -> Iterator[TalkReason]:
    for number, proposal in enumerate(proposals, start=1):
        if proposal.leader == seat:
            yield TalkReason("proposed", seat, proposal=number)

        approved = _public_vote(proposal, seat)
        if approved is not None:
            yield TalkReason("approved" if approved else "rejected", seat, proposal=number)
            if _stated_vote(proposal, own_phrases) == (not approved):
                yield TalkReason("voted_against_word", seat, proposal=number)

        if proposal.ended and seat in proposal.team:
            failed = proposal.ended.result == "fail"
            kind: ReasonKind = "on_failed_quest" if failed else "on_successful_quest"
            yield TalkReason(kind, seat, quest=proposal.quest)


def _public_vote(proposal: Proposal, seat: int) -> bool | None:
    if proposal.approvals is None:
        return proposal.open_votes.get(seat)
    return seat in proposal.approvals


def _stated_vote(proposal: Proposal, own_phrases: list[tuple[int, Said]]) -> bool | None:
    """The vote that a seat's last word on a team implied, while that team was on the table."""
    stated = None
    for at, said in own_phrases:
        if not proposal.made_at <= at < proposal.voted_at:
            continue
        if said.phrase in ("for_team", "against_team"):
            stated = said.phrase == "for_team"
        elif said.phrase in ("suspect", "saw_evil") and set(said.seats) & set(proposal.team):
            stated = False
    return stated


def _from_talk(phrases: list[tuple[int, Said]], seat: int) -> Iterator[TalkReason]:
    for _, said in phrases:
        if said.seat == seat:
            others = [other for other in said.seats if other != seat]
            if said.phrase in ("trust", "saw_good"):
                yield from (TalkReason("vouched", seat, other=other) for other in others)
            elif said.phrase in ("suspect", "saw_evil"):
                yield from (TalkReason("accused", seat, other=other) for other in others)
            elif said.phrase == "claim":
                yield TalkReason("claimed", seat, role=said.role)
        elif said.phrase == "saw_evil" and seat in said.seats:
            yield TalkReason("reported_evil", seat, other=said.seat)
        elif said.phrase == "saw_good" and seat in said.seats:
            yield TalkReason("reported_good", seat, other=said.seat)
