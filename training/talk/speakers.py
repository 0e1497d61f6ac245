"""Scripted speakers. Each moves as one of our bots does, and talks in a style of its own.

No logged game has talk, so these stand in for people. What the listener learns follows from this
mix, which is our guess: it is the place to change if real tables prove different.
"""

from collections.abc import Sequence
from math import exp
from random import Random
from typing import NamedTuple

from avalon import Move, Role, Said, Side, View
from avalon.bots import BOTS, Bot
from avalon.bots.learned.bot import EXPERT
from avalon.bots.learned.seat_features import SeatFeatures
from avalon.bots.talk.reports import report
from avalon.engine import Phrase, Vote
from avalon.engine.frozen import replace
from avalon.engine.talk import legal_phrases
from avalon.inference.arrays import evil_sets_of


def deaf_to_itself(view: View) -> View:
    """The view with its own phrases blanked out, so that a bot does not feel bound by them."""
    blank = Said(view.seat or 0, "unsure")
    is_own = (isinstance(event, Said) and event.seat == view.seat for event in view.history)
    history = (blank if own else event for own, event in zip(is_own, view.history, strict=True))
    return replace(view, history=tuple(history))


class Reads(NamedTuple):
    """By seat: the log odds that a player takes from faces and voices, which no history holds."""

    evil: list[float]
    merlin: list[float]


class Silent:
    def __init__(self, mover: Bot, reads: Reads, rng: Random) -> None:
        self.mover, self.reads = mover, reads
        # It does not depend on the side, so that the amount of talk tells a listener nothing.
        self.talkativeness = rng.uniform(0.3, 1)
        self.claims = rng.random() < 0.3

    def __call__(self, view: View, rng: Random) -> Move:
        return self.mover(deaf_to_itself(view), rng)

    def talk(self, view: View, rng: Random) -> Said | None:
        return None


class Honest(Silent):
    """Says what it believes, and votes as it said. As Merlin or a traitor, it is far too frank."""

    def __call__(self, view: View, rng: Random) -> Move:
        return self.mover(view, rng)

    def talk(self, view: View, rng: Random) -> Said | None:
        assert view.seat is not None
        if view.phase == "quest":
            return None
        if said := report(view, rng):
            return said
        if rng.random() > self.talkativeness:
            return None
        if rng.random() < 0.3 and (role := self.role_to_claim(view, rng)):
            self.claims = False
            return Said(view.seat, "claim", role=role)
        if view.phase == "vote" and rng.random() < 0.35:
            return Said(view.seat, "for_team" if self.backs(view, rng) else "against_team")

        blame = self.blame(view)
        others = view.others(view.seat)
        worst = rng.choices(others, [exp(4 * blame[seat]) for seat in others], k=2)
        [best] = rng.choices(others, [exp(-4 * blame[seat]) for seat in others])
        if view.side is Side.EVIL and view.round > 3 and rng.random() < 0.3:
            return Said(view.seat, "merlin", (self.merlin_guess(view, rng),))
        if worst[0] != worst[1] and rng.random() < 0.2:
            return Said(view.seat, "one_of", tuple(worst))
        if worst[0] in view.team and best not in view.team and rng.random() < 0.4:
            return Said(view.seat, "swap", (worst[0], best))
        if rng.random() < 0.7:
            return Said(view.seat, "suspect", (worst[0],))
        return Said(view.seat, "trust", (best,))

    def role_to_claim(self, view: View, rng: Random) -> Role | None:
        assert view.role
        is_rash = view.role is Role.MERLIN and rng.random() < 0.7
        return view.role if (self.claims or view.side is Side.EVIL) and not is_rash else None

    def backs(self, view: View, rng: Random) -> bool:
        return self.mover(view, rng) == Vote(True)

    def blame(self, view: View) -> list[float]:
        """By seat, from 0 to 1: how much it wants to speak against them."""
        chances = SeatFeatures(view, EXPERT.network).belief() @ evil_sets_of(view.players)
        return [
            chance * exp(read) / (chance * exp(read) + 1 - chance)
            for chance, read in zip(chances.clip(0, 1).tolist(), self.reads.evil, strict=True)
        ]

    def merlin_guess(self, view: View, rng: Random) -> int:
        good = [seat for seat in view.others(view.seat) if seat not in view.sees.evil]
        return max(good, key=self.reads.merlin.__getitem__)


class Lying(Honest):
    """Evil blames the good, Merlin plays the fool, and others claim roles to draw the dagger."""

    def __init__(self, mover: Bot, reads: Reads, rng: Random) -> None:
        super().__init__(mover, reads, rng)
        self.claims = rng.random() < 0.5
        # At 0 it talks as a servant would. Below that, it blames its own side for cover.
        self.boldness = rng.uniform(-0.7, 0.7)

    def __call__(self, view: View, rng: Random) -> Move:
        return self.mover(deaf_to_itself(view) if view.side is Side.EVIL else view, rng)

    def role_to_claim(self, view: View, rng: Random) -> Role | None:
        if not self.claims:
            return None
        if Role.PERCIVAL in view.deck and rng.random() < (0.9 if view.role is Role.MERLIN else 0.6):
            return Role.PERCIVAL
        return Role.MERLIN

    def blame(self, view: View) -> list[float]:
        if view.side is Side.GOOD and view.role is not Role.MERLIN:
            return super().blame(view)
        apparent = SeatFeatures(view, EXPERT.network).servant_belief() @ evil_sets_of(view.players)
        return [
            chance + self.boldness * (0.5 - (seat in view.sees.evil))
            for seat, chance in enumerate(apparent.tolist())
        ]


class Noisy(Silent):
    """Says any legal phrase, though it seldom claims a role, and more seldom an evil one."""

    def talk(self, view: View, rng: Random) -> Said | None:
        assert view.seat is not None
        if view.phase == "quest" or rng.random() > self.talkativeness:
            return None
        legal = rng.choice(legal_phrases(view))
        seats = rng.sample(legal.seats, min(rng.choice((legal.fewest, 2)), legal.most))
        role = rng.choice(legal.roles) if legal.roles else None
        if role and role.side is Side.EVIL and rng.random() < 0.8:
            return None
        return Said(view.seat, legal.phrase, tuple(seats), role)


class Spamming(Silent):
    """Says one phrase at every turn, about many seats, and as evil about those that suit it."""

    def __init__(self, mover: Bot, reads: Reads, rng: Random) -> None:
        super().__init__(mover, reads, rng)
        self.phrase: Phrase = rng.choice(("suspect", "trust", "for_team", "against_team"))

    def talk(self, view: View, rng: Random) -> Said | None:
        assert view.seat is not None
        if self.phrase in ("for_team", "against_team"):
            return Said(view.seat, self.phrase) if view.phase == "vote" else None
        others = view.others(view.seat)
        if view.side is Side.EVIL and rng.random() < 0.5:
            suits = (
                seat for seat in others if (seat in view.sees.evil) == (self.phrase == "trust")
            )
            others = tuple(suits) or others
        return Said(view.seat, self.phrase, tuple(rng.sample(others, rng.randint(1, len(others)))))


# How common each style is, among the good and among the evil.
_STYLES = {
    Honest: (0.50, 0.08),
    Lying: (0.20, 0.62),
    Noisy: (0.10, 0.10),
    Silent: (0.12, 0.12),
    Spamming: (0.08, 0.08),
}
# A table's share of seats that converse as our own bots do.
_SHARES_OF_BOTS = (0, 0.4, 0.8, 1)
# How many standard deviations a good reader's impression of a traitor lies above the rest.
_SHARPEST_READ = 1.5


def _read(is_so: bool, sharpness: float, rng: Random) -> float:
    return sharpness * rng.gauss(sharpness * (is_so - 0.5), 1)


def seat_table(roles: Sequence[Role], rng: Random) -> list[Bot]:
    share_of_bots = rng.choice(_SHARES_OF_BOTS)
    table: list[Bot] = []
    for role in roles:
        mover = BOTS["expert" if rng.random() < 0.7 else "humanlike"]
        if rng.random() < share_of_bots:
            table.append(mover)
            continue
        sharpness = rng.uniform(0, _SHARPEST_READ)
        reads = Reads(
            [_read(each.side is Side.EVIL, sharpness, rng) for each in roles],
            [_read(each is Role.MERLIN, sharpness, rng) for each in roles],
        )
        shares = [by_side[role.side is Side.EVIL] for by_side in _STYLES.values()]
        [style] = rng.choices(list(_STYLES), shares)
        table.append(style(mover, reads, rng))
    return table
