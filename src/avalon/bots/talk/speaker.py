"""A bot that has the floor: what it believes, what it wants believed, and what it has said."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import exp
from random import Random
from typing import TypeVar

from avalon.bots.learned.bot import LearnedBot
from avalon.bots.learned.seat_features import SeatFeatures
from avalon.bots.talk.cover import Cover
from avalon.bots.talk.floor import Cue, scene_start
from avalon.bots.talk.reasons import HUNCH, OPINION_FROM, cites_hearsay, reasons_about
from avalon.engine import Phrase, Role, Said, Side, TalkReason, View
from avalon.engine.talk import phrases_in
from avalon.engine.talk.reasons import is_true
from avalon.engine.view import board_of

Option = TypeVar("Option")

# How strongly private knowledge tilts the choice among things that a servant might have said.
# More makes its talk worth more to its own side, and easier for the other to read.
_BEND = {Side.GOOD: 12.0, Side.EVIL: 1.0}
# Merlin knows far more than Percival does, so he bends less in order to stand out no more.
_MERLINS_BEND = 5.0
# How strongly it prefers the seats that its cover is surest about.
_CONVICTION = 5.0


class Speaker:
    def __init__(self, bot: LearnedBot, view: View, cue: Cue, rng: Random, listens: bool) -> None:
        self.bot, self.view, self.cue, self.rng = bot, view, cue, rng
        self.seat = cue.seat
        self.others = view.others(cue.seat)
        self.cover = Cover(board_of(view), cue.seat, bot.network, listens)

        start = scene_start(view.history)
        phrases = list(phrases_in(view.history))
        self.own_phrases = [said for _, said in phrases if said.seat == self.seat]
        self.scene = [said for at, said in phrases if at >= start]

    @cached_property
    def accused(self) -> set[int]:
        """The seats that it has spoken against since the last quest, and not cleared."""
        since = max((each.over_at for each in self.cover.proposals if each.ended), default=0)
        standing = self.cover.talk.statements.standing
        own = (each for each in standing if each.speaker == self.seat and each.at >= since)
        return {each.seats[0] for each in own if each.kind in ("accuses", "reports_evil")}

    @cached_property
    def features(self) -> SeatFeatures:
        return SeatFeatures(self.view, self.bot.network, None if self.cover.listens else 0)

    @cached_property
    def suspicion(self) -> list[float]:
        """By seat, the chance of being evil, from all that it knows."""
        suspicion: list[float] = (self.features.belief() @ self.cover.sets).tolist()
        return suspicion

    def wish_to_blame(self, seat: int) -> float:
        """The log odds of speaking against this seat, and not another: its cover, a little bent."""
        assert self.view.side
        knows = self.suspicion[seat] - float(self.cover.suspicion[seat])
        aim = knows if self.view.side is Side.GOOD else -knows
        bend = _MERLINS_BEND if self.view.role is Role.MERLIN else _BEND[self.view.side]
        return _CONVICTION * self.cover.lean[seat] + bend * aim

    def draw(self, options: Sequence[tuple[float, Option]]) -> Option:
        """One of the options, each of which comes after its log odds."""
        top = max(odds for odds, _ in options)
        chances = [exp(odds - top) for odds, _ in options]
        return self.rng.choices(options, chances)[0][1]

    def say(
        self, phrase: Phrase, seats: Iterable[int] = (), reasons: Iterable[TalkReason] = ()
    ) -> Said:
        """The phrase, with the first of these reasons that is true and new to this scene."""
        is_answer = self.cue.is_answer
        given = {said.reason for said in self.scene if said.seat == self.seat or not is_answer}
        usable = (
            each for each in self._in_order(reasons) if each not in given and self.can_cite(each)
        )
        return Said(self.seat, phrase, tuple(seats), reason=next(usable, None))

    def _in_order(self, reasons: Iterable[TalkReason]) -> Iterable[TalkReason]:
        """Asked why, it gives what weighed most. Otherwise it argues from facts before hearsay."""
        if self.cue.occasion == "why":
            return reasons
        return sorted(reasons, key=lambda each: (each == HUNCH, cites_hearsay(each, self.seat)))

    def can_cite(self, reason: TalkReason) -> bool:
        return is_true(self.view, self.seat, reason)

    def claim(self, role: Role) -> Said:
        return Said(self.seat, "claim", role=role)

    def opinion_of(self, seat: int) -> Said:
        against = self.cover.lean[seat] > 0
        reason, *_ = self._in_order([*reasons_about(self.cover, seat, against), HUNCH])
        return Said(self.seat, "suspect" if against else "trust", (seat,), reason=reason)

    def has_opinion_of(self, seat: int) -> bool:
        return abs(self.cover.lean[seat]) >= OPINION_FROM

    def has_said(self, phrase: Phrase, *seats: int) -> bool:
        return any((said.phrase, said.seats) == (phrase, seats) for said in self.own_phrases)

    def is_new(self, phrase: Phrase, *seats: int) -> bool:
        """Whether it has never said this, and nobody has in this scene."""
        in_scene = any((said.phrase, said.seats) == (phrase, seats) for said in self.scene)
        return not in_scene and not self.has_said(phrase, *seats)
