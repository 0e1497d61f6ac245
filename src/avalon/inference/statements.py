"""Boil a game's talk down to what each speaker still stands by, and to their track record.

A statement is about a group of seats, often of one. A newer statement on the same subject replaces
the older, so repeating a thing adds nothing. All of this is public.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, get_args

from avalon.engine import (
    DaggerShown,
    Event,
    Phrase,
    QuestEnded,
    Role,
    Said,
    Side,
    TeamProposed,
    Typed,
    VotesShown,
)

Kind = Literal[
    "accuses",
    "vouches",
    "one_of",
    "drops",
    "reports_evil",
    "reports_good",
    # A word on a team that has not been voted on by name, from a member of it or from another.
    "backs_own_team",
    "backs_team",
    "opposes_own_team",
    "opposes_team",
    "names_merlin",
    # The speaker claims the same role as this seat, and the deck has only one.
    "contests",
    # These are about the speaker alone.
    "claims_merlin",
    "claims_percival",
    "confesses",
    "broke_word",
]
KINDS: tuple[Kind, ...] = get_args(Kind)
BACKS: tuple[Kind, ...] = ("backs_team", "backs_own_team")
OPPOSES: tuple[Kind, ...] = ("opposes_team", "opposes_own_team")
_CLAIMS: dict[Role | None, Kind] = {
    Role.MERLIN: "claims_merlin",
    Role.MERLIN_PURE: "claims_merlin",
    Role.PERCIVAL: "claims_percival",
}

# What is counted for each speaker. Their credit is worked out from it.
TRACK_RECORD = ("borne_out", "refuted", "broken_words", "reversals", "opinions")

_OPPOSITES: dict[Phrase, Phrase] = {
    "suspect": "trust",
    "trust": "suspect",
    "for_team": "against_team",
    "against_team": "for_team",
}
_FAVOURABLE: tuple[Kind, ...] = ("vouches", "reports_good")
_UNFAVOURABLE: tuple[Kind, ...] = ("accuses", "reports_evil")


class Statement(NamedTuple):
    # The index in the history of the line, or for a broken word of the vote.
    at: int
    speaker: int
    kind: Kind
    seats: tuple[int, ...] = ()
    # Less than 1 if the line named several seats at once.
    weight: float = 1


class Statements(NamedTuple):
    standing: tuple[Statement, ...]
    # By seat, and then as in TRACK_RECORD.
    track_records: tuple[tuple[float, ...], ...]
    # By seat, the role that it last claimed. Saying "I am good" takes back an evil one.
    claims: dict[int, Role]

    def word_on(self, seat: int, team: Iterable[int]) -> Statement | None:
        """The seat's standing word for or against exactly this team."""
        members = tuple(sorted(team))
        own = (each for each in self.standing if each.speaker == seat and each.seats == members)
        return next((each for each in own if each.kind in BACKS + OPPOSES), None)


def statements_in(deck: tuple[Role, ...], history: tuple[Event, ...]) -> Statements:
    builder = _StatementBuilder(deck)
    for at, event in enumerate(history):
        builder.add(at, event)
    return builder.result()


class _StatementBuilder:
    def __init__(self, deck: tuple[Role, ...]) -> None:
        self._deck = deck
        # By speaker and subject.
        self._standing: dict[tuple[int, object], Statement] = {}
        self._records = [dict.fromkeys(TRACK_RECORD, 0.0) for _ in deck]
        self._claims: dict[int, tuple[int, Role]] = {}
        # By seat: its last phrase, for others to agree with.
        self._last: dict[int, Said] = {}
        # The team that "this team" means, and who backed it or not when it was voted on.
        self._team: tuple[int, ...] = ()
        self._is_on_table = False
        self._voted_at = 0
        self._backed: dict[int, bool] = {}
        self._dagger_is_shown = False

    def add(self, at: int, event: Event) -> None:
        if isinstance(event, Said):
            self._hear(at, event)
        elif isinstance(event, Typed):
            for heard in event.heard:
                self._hear(at, heard.said_by(event.seat))
        elif isinstance(event, TeamProposed):
            self._team, self._is_on_table, self._backed = tuple(sorted(event.team)), True, {}
            self._forget_old_words()
        elif isinstance(event, VotesShown):
            self._compare_with_votes(at, event.approvals)
            self._is_on_table, self._voted_at = False, at
        elif isinstance(event, QuestEnded):
            self._compare_with_quest(event.team, failed=event.fewest_fails > 0)
            self._is_on_table = False
        elif isinstance(event, DaggerShown):
            self._dagger_is_shown = True
        elif event.type in ("votes_counted", "vote_waived"):
            self._is_on_table, self._voted_at = False, at

    def result(self) -> Statements:
        standing = list(self._standing.values())
        for each in standing:
            self._records[each.speaker]["opinions"] += each.kind in ("accuses", "vouches")
        for seat, (at, role) in self._claims.items():
            if role in _CLAIMS:
                standing.append(Statement(at, seat, _CLAIMS[role]))
            if role.side is Side.GOOD and self._deck.count(role) == 1:
                rivals = [other for other, (_, same) in self._claims.items() if same is role]
                rivals.remove(seat)
                standing += [Statement(at, seat, "contests", (other,)) for other in rivals]
        records = tuple(tuple(record.values()) for record in self._records)
        claims = {seat: role for seat, (_, role) in self._claims.items()}
        return Statements(tuple(standing), records, claims)

    def _hear(self, at: int, said: Said) -> None:
        # Once the dagger is out, good has every reason to mislead and nothing left to win.
        if self._dagger_is_shown and said.phrase != "merlin":
            return
        if said.phrase in ("agree", "disagree"):
            said = self._in_own_words(said)
        self._last[said.seat] = said
        speaker = said.seat
        others = tuple(seat for seat in said.seats if seat != speaker)
        match said.phrase:
            case "suspect" | "trust":
                kind: Kind = "accuses" if said.phrase == "suspect" else "vouches"
                for seat in others:
                    opinion = Statement(at, speaker, kind, (seat,), len(others) ** -0.5)
                    self._state(("opinion", seat), opinion)
            case "saw_evil" | "saw_good":
                kind = "reports_evil" if said.phrase == "saw_evil" else "reports_good"
                self._state(("report", others), Statement(at, speaker, kind, others))
            case "one_of":
                self._state("one_of", Statement(at, speaker, "one_of", others))
            case "merlin":
                self._state("merlin", Statement(at, speaker, "names_merlin", others))
            case "for_team" | "against_team":
                self._take_side(at, speaker, backs=said.phrase == "for_team")
            case "swap" if said.seats[0] in self._team:
                self._take_side(at, speaker, backs=False)
                # Whoever wants a place must ask for someone's, so that is no word against them.
                if said.seats[1] != speaker:
                    self._state("swap", Statement(at, speaker, "drops", said.seats[:1]))
            case "team" if not self._is_on_table:
                self._team = tuple(sorted(said.seats))
            case "i_am_good" if speaker in self._claims:
                if self._claims[speaker][1].side is Side.EVIL:
                    del self._claims[speaker]
            case "claim" if said.role:
                self._claims[speaker] = at, said.role
                if said.role.side is Side.EVIL:
                    self._state("confession", Statement(at, speaker, "confesses"))

    def _in_own_words(self, said: Said) -> Said:
        """To agree with an opinion is to hold it too, and to disagree is to hold its opposite."""
        other = self._last.get(said.seats[0])
        if other is None or other.phrase not in _OPPOSITES:
            return said
        if said.phrase == "agree":
            return Said(said.seat, other.phrase, other.seats)
        if len(other.seats) > 1:
            return said
        return Said(said.seat, _OPPOSITES[other.phrase], other.seats)

    def _take_side(self, at: int, speaker: int, backs: bool) -> None:
        if self._team:
            kind = (BACKS if backs else OPPOSES)[speaker in self._team]
            self._state(("team", self._team), Statement(at, speaker, kind, self._team))

    def _state(self, subject: object, statement: Statement) -> None:
        before = self._standing.get((statement.speaker, subject))
        if before and before.kind != statement.kind:
            self._records[statement.speaker]["reversals"] += 1
        self._standing[statement.speaker, subject] = statement

    def _forget_old_words(self) -> None:
        """Nobody is held to what they said of this team when it came up before an earlier vote."""
        for seat in range(len(self._deck)):
            word = self._standing.get((seat, ("team", self._team)))
            if word and word.at < self._voted_at:
                del self._standing[seat, ("team", self._team)]

    def _compare_with_votes(self, at: int, approvals: Sequence[int]) -> None:
        """A vote says more than the word before it, which now matters only if it was broken."""
        for seat, record in enumerate(self._records):
            word = self._standing.pop((seat, ("team", self._team)), None)
            if word is None:
                continue
            self._backed[seat] = word.kind in BACKS
            if self._backed[seat] != (seat in approvals):
                record["broken_words"] += 1
                self._standing[seat, "broke_word"] = Statement(at, seat, "broke_word")

    def _compare_with_quest(self, team: Sequence[int], failed: bool) -> None:
        for seat, backed in self._backed.items():
            self._records[seat]["refuted" if backed == failed else "borne_out"] += 0.5
        for each in self._standing.values():
            if each.kind in _FAVOURABLE + _UNFAVOURABLE and each.seats[0] in team:
                was_right = (each.kind in _UNFAVOURABLE) == failed
                self._records[each.speaker]["borne_out" if was_right else "refuted"] += each.weight
