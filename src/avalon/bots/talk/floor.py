"""Who has the floor, and on what occasion. It depends on public facts alone.

A *scene* is the talk since the last proposal, vote or quest. It opens with an agenda of cues. Each
line of a bot uses up one cue, and any line may provoke new ones, which go first. A bot's response
provokes no further response, so bots cannot talk in circles.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal, TypeGuard, get_args

from avalon.bots.talk.afterword import Afterword
from avalon.bots.talk.temperament import Temperament, temperament_of
from avalon.engine import (
    Board,
    DaggerShown,
    Event,
    LadyUsed,
    Move,
    QuestEnded,
    Said,
    TeamProposed,
    View,
)
from avalon.engine.rules.checks import SideChecked
from avalon.engine.rules.no_fifth_vote import VoteWaived
from avalon.engine.rules.secret_votes import VotesCounted
from avalon.engine.rules.show_evil import EVIL
from avalon.engine.rules.vote import VotesShown
from avalon.engine.rules.witch import QuestHidden
from avalon.engine.talk import REPORTS, phrases_in

# With "little", bots only answer questions, report checks, and advise a person who has the dagger.
Level = Literal["off", "little", "full"]
LEVELS: tuple[Level, ...] = get_args(Level)

Occasion = Literal[
    # Responses to the line in `Cue.heard`.
    "why",
    "whom",
    "accused",
    "claim",
    "remark",
    "suggestion",
    "advice",
    # What the game itself calls for.
    "report",
    "opening",
    "float",
    "vote",
    "result",
    "dagger",
]

_QUESTIONS = ("why", "whom")
_OPENS_A_SCENE = (
    TeamProposed,
    VotesShown,
    VotesCounted,
    VoteWaived,
    QuestEnded,
    QuestHidden,
    DaggerShown,
)
STANCES = ("for_team", "against_team", "swap")
_OBJECTIONS = ("swap", "against_team", "team")

# In one scene, bots respond to this many of people's lines. Questions are always answered.
_RESPONSES_TO_PEOPLE = 6
# Once bots have said this many lines in a game they grow brief, and later they grow terse.
_BRIEF_FROM = 45
_TERSE_FROM = 62


@dataclass(frozen=True)
class Cue:
    """The bot in `seat` has the floor."""

    seat: int
    occasion: Occasion
    temperament: Temperament = Temperament()  # noqa: RUF009
    # The phrase that it responds to, and who said it.
    heard: Said | None = None
    by_a_person: bool = False

    @property
    def is_answer(self) -> bool:
        """Whether it was asked a question, so that someone is waiting for it."""
        return self.occasion in _QUESTIONS


class ConversingBot(ABC):
    """One of our bots, which are given the floor. Any other is treated as a person is.

    They are known by this class and not by their methods, because someone else's bot may have a
    `reply` that means something else, or pass its attributes on to one of ours.
    """

    # Whether it speaks without having been asked.
    volunteers = True

    @abstractmethod
    def __call__(self, view: View, chance: Random) -> Move: ...

    @abstractmethod
    def reply(self, view: View, cue: Cue, rng: Random) -> Said: ...

    def afterword(self, view: View) -> Afterword | None:
        return None


def converses(bot: object) -> TypeGuard[ConversingBot]:
    return isinstance(bot, ConversingBot)


def next_cue(
    board: Board, bots: Sequence[object], names: Sequence[str], level: Level = "full"
) -> Cue | None:
    """Who speaks next, or None if the conversation has run out until something new happens.

    `bots` and `names` are by seat, and a person's place in `bots` holds None.
    """
    if level == "off" or board.winner or not any(map(converses, bots)):
        return None
    return _Scene(board, bots, names, level).next_cue()


def scene_start(history: Sequence[Event]) -> int:
    """The index just after the event that opened the last scene of this history."""
    for at in range(len(history), 0, -1):
        if isinstance(history[at - 1], _OPENS_A_SCENE):
            return at
    return 0


def floated_team(board: Board, seat: int) -> tuple[int, tuple[int, ...]]:
    """The team that a seat last suggested in this scene, if any, after the index of that line."""
    start = scene_start(board.history)
    at = start
    team: tuple[int, ...] = ()
    for offset, said in phrases_in(board.history[start:]):
        if said.seat == seat and said.phrase == "team":
            at, team = start + offset, said.seats
    return at, team


class _Scene:
    def __init__(
        self, board: Board, bots: Sequence[object], names: Sequence[str], level: Level
    ) -> None:
        self._board = board
        self._temperaments = {
            seat: temperament_of(names[seat]) for seat, bot in enumerate(bots) if converses(bot)
        }
        # The bots that speak without having been asked.
        self._volunteers = [
            seat for seat, bot in enumerate(bots) if converses(bot) and bot.volunteers
        ]
        self._is_full = level == "full"
        self._start = scene_start(board.history)
        self._phrases = list(phrases_in(board.history))

        earlier = [(at, said) for at, said in self._phrases if at < self._start]
        self._last_spoke = {said.seat: at for at, said in earlier}
        self._lines = sum(said.seat in self._temperaments for _, said in earlier)
        self._given: Counter[tuple[int, Occasion]] = Counter()
        self._responses_to_people = 0
        self._has_floated = False
        self._pending = self._unanswered(earlier)
        self._pending += self._agenda()

    def next_cue(self) -> Cue | None:
        for at, said in self._phrases:
            if at >= self._start:
                self._hear(at, said)
        answers = (cue for cue in self._pending if cue.is_answer)
        return next(answers, None) or self._report() or next(iter(self._pending), self._float())

    def _cue(self, seat: int, occasion: Occasion, heard: Said | None = None) -> Cue:
        self._given[seat, occasion] += 1
        by_a_person = heard is not None and heard.seat not in self._temperaments
        return Cue(seat, occasion, self._temperaments[seat], heard, by_a_person)

    def _quietest(self, count: int, *left_out: int) -> list[int]:
        """The bots that have kept quiet longest, allowing for how talkative each is."""
        if not self._is_full:
            return []
        now = max(self._last_spoke.values(), default=0) + 1

        def eagerness(seat: int) -> float:
            silence = now - self._last_spoke.get(seat, -self._board.players)
            return silence * (1 + self._temperaments[seat].talkative)

        free = [seat for seat in self._volunteers if seat not in left_out]
        return sorted(free, key=eagerness, reverse=True)[:count]

    def _voices(self) -> int:
        """How many bots give their view of a team: fewer as a round or the game drags on."""
        if self._lines >= _TERSE_FROM:
            return 0
        return 1 if self._board.rejections or self._lines >= _BRIEF_FROM else 2

    def _unanswered(self, earlier: list[tuple[int, Said]]) -> list[Cue]:
        """The questions of the scene before, if the game moved on before they were answered."""
        since = scene_start(self._board.history[: max(self._start - 1, 0)])
        cues = {}
        for at, said in earlier:
            if at >= since and said.phrase in _QUESTIONS and said.seats:
                [asked] = said.seats
                if asked in self._temperaments and self._last_spoke.get(asked, -1) < at:
                    cues[asked] = self._cue(asked, "why" if said.phrase == "why" else "whom", said)
        return list(cues.values())

    def _agenda(self) -> list[Cue]:
        board = self._board
        occasion: Occasion
        match board.history[self._start - 1] if self._start else None:
            case None:
                occasion, seats = "opening", self._quietest(1, board.leader)
            case TeamProposed(leader=leader, team=team):
                heard = self._took_a_side_on(team)
                occasion, seats = "vote", self._quietest(max(self._voices(), 1), leader, *heard)
            case QuestEnded(fewest_fails=fails):
                is_news = fails and self._lines < _TERSE_FROM
                occasion, seats = "result", self._quietest(2 if is_news else 1)
            case DaggerShown(seat=holder) if board.phase == "assassinate":
                occasion, seats = "dagger", self._advisers(holder)
            case _:
                return []
        return [self._cue(seat, occasion) for seat in seats]

    def _took_a_side_on(self, team: tuple[int, ...]) -> set[int]:
        """The seats that spoke for or against this team when it was floated, just before."""
        since = scene_start(self._board.history[: self._start - 1])
        seats: set[int] = set()
        is_floated = False
        for at, said in self._phrases:
            if said.phrase == "team":
                is_floated = set(said.seats) == set(team)
            elif since <= at < self._start and is_floated and said.phrase in STANCES:
                seats.add(said.seat)
        return seats

    def _advisers(self, holder: int) -> list[int]:
        """Evil confer with their cards still hidden, so every bot speaks unless evil are shown."""
        if not self._is_full and holder in self._temperaments:
            return []
        shown = {token.seat for token in self._board.tokens if token.kind == EVIL}
        others = [seat for seat in self._volunteers if seat != holder]
        return [seat for seat in others if seat in shown] if shown else others

    def _report(self) -> Cue | None:
        """A bot that was openly shown someone's side says what it saw, before the next quest."""
        board = self._board
        if board.phase == "show_side":
            return None
        for at in range(len(board.history) - 1, -1, -1):
            check = board.history[at]
            if isinstance(check, QuestEnded | QuestHidden):
                break
            if isinstance(check, LadyUsed | SideChecked) and check.seat in self._temperaments:
                assert check.seat is not None
                reports = (said for when, said in self._phrases if when > at)
                told = {(said.seat, *said.seats) for said in reports if said.phrase in REPORTS}
                if (check.seat, check.target) not in told and check.seat != check.target:
                    return self._cue(check.seat, "report")
        return None

    def _float(self) -> Cue | None:
        """Last of all, a bot that leads floats a team, or one bot suggests a team to a person."""
        board = self._board
        if board.phase != "propose" or self._has_floated or not self._is_full:
            return None
        if board.leader in self._volunteers:
            return self._cue(board.leader, "float") if self._voices() else None
        advisers = self._quietest(1) if self._voices() > 1 else []
        return self._cue(advisers[0], "float") if advisers else None

    def _hear(self, at: int, said: Said) -> None:
        """Use up the cue that this line answered, and add those that it provokes."""
        is_person = said.seat not in self._temperaments
        own = [cue for cue in self._pending if cue.seat == said.seat]
        used = None
        if own and said.phrase not in REPORTS:
            used = next((cue for cue in own if cue.is_answer), own[0])
            self._pending.remove(used)
        self._last_spoke[said.seat] = at

        provoked = self._questions(said)
        is_response = used is not None and used.heard is not None
        if is_person and not provoked and self._responses_to_people < _RESPONSES_TO_PEOPLE:
            provoked = self._responses(said) or self._remarks(said)
            self._responses_to_people += bool(provoked)
        elif used and used.occasion == "suggestion" and said.phrase == "swap":
            # The leader responds to a bot's advice once, when the others have had their say.
            self._pending += self._advice(said, limit=1)
        elif not is_person and not is_response and self._lines < _TERSE_FROM:
            provoked += self._responses(said)

        leader = self._board.leader
        if said.phrase == "team" and (said.seat == leader or leader not in self._volunteers):
            self._has_floated = True
        # A bot that is about to respond to one line does not queue up for another of the kind.
        replaced = {(cue.seat, cue.occasion) for cue in provoked if not cue.is_answer}
        kept = [cue for cue in self._pending if (cue.seat, cue.occasion) not in replaced]
        self._pending = provoked + kept

    def _questions(self, said: Said) -> list[Cue]:
        if said.phrase not in _QUESTIONS:
            return []
        others = [seat for seat in self._temperaments if seat != said.seat]
        asked = said.seats or self._quietest(2, said.seat) or others[:1]
        waiting = {(cue.seat, cue.heard) for cue in self._pending}
        return [
            self._cue(seat, "why" if said.phrase == "why" else "whom", said)
            for seat in asked
            if seat in others and (seat, said) not in waiting
        ]

    def _responses(self, said: Said) -> list[Cue]:
        board = self._board
        is_person = said.seat not in self._temperaments
        if not self._is_full or board.holder("dagger") is not None:
            return []
        if said.phrase == "claim":
            hearers = self._quietest(1 + is_person, said.seat)
            return [self._cue(seat, "claim", said) for seat in hearers]
        if said.phrase in ("suspect", "saw_evil"):
            accused = [seat for seat in said.seats if seat in self._volunteers]
            fresh = [seat for seat in accused if not self._given[seat, "accused"]]
            return [self._cue(seat, "accused", said) for seat in fresh[:2] if seat != said.seat]
        if said.phrase == "team" and said.seat == board.leader and board.phase == "propose":
            voices = max(self._voices(), is_person)
            hearers = self._quietest(voices, said.seat)
            return [self._cue(seat, "suggestion", said) for seat in hearers]
        return self._advice(said, limit=_RESPONSES_TO_PEOPLE) if is_person else []

    def _advice(self, said: Said, limit: int) -> list[Cue]:
        """A bot that leads responds to an objection."""
        leader = self._board.leader
        objects = said.phrase in _OBJECTIONS or (said.phrase, said.seats) == ("disagree", (leader,))
        is_open = self._board.phase == "propose" and leader in self._volunteers
        if objects and is_open and self._given[leader, "advice"] < limit:
            return [self._cue(leader, "advice", said)]
        return []

    def _remarks(self, said: Said) -> list[Cue]:
        """One bot tells a person what it makes of their opinion."""
        opinions = ("suspect", "trust", "one_of", "team", "swap", "for_team", "against_team")
        if said.phrase not in (*opinions, *REPORTS, "i_am_good"):
            return []
        if self._board.holder("dagger") is not None:
            return []
        named = said.seats if said.phrase != "team" else ()
        return [self._cue(seat, "remark", said) for seat in self._quietest(1, *named)]
