"""The arena's plan: one bot is judged, in a seat or on a whole side, perhaps beside a baseline."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from avalon.bots import Bot
from avalon.engine import Reason, Role, Side
from avalon.engine.deal import draw
from avalon.lab.arena.plan import Entrant, Finished, Plan, Seating, invalid_argument

SIDES_TAKEN = {"good": (Side.GOOD,), "evil": (Side.EVIL,), "both": (Side.GOOD, Side.EVIL)}
# What each entrant's letter stands for.
PARTS = {"A": "bot", "B": "others", "C": "baseline"}


class Played(NamedTuple):
    """One game, as it went for the bot that is being judged."""

    winner: Side
    reason: Reason
    # The side that it was dealt.
    side: Side
    won: bool
    won_as: Mapping[Role, bool]


class PlayedDeal(NamedTuple):
    """The games of one deal: the bot's, and the baseline's in the same seats."""

    games: Sequence[Played]
    baseline: Sequence[Played]


@dataclass(frozen=True, kw_only=True)
class Contest(Plan):
    bot: Bot | str
    others: Bot | str
    baseline: Bot | str | None
    side: str | None
    role: str | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.side is not None and self.side not in SIDES_TAKEN:
            message = f"`side` is one of {', '.join(SIDES_TAKEN)}, not {self.side!r}."
            raise invalid_argument(message)
        if self.side == "both" and self.games % 2:
            message = "On both sides each deal is played twice, so `games` must be even."
            raise invalid_argument(message)
        if self.role is not None and self.side is not None:
            raise invalid_argument("Give the bot a `role` or a `side`, but not both.")
        if self.role is not None and self.role not in self.setup.deck:
            deck = ", ".join(dict.fromkeys(self.setup.deck))
            raise invalid_argument(f"`role` is one of the deck's ({deck}), not {self.role!r}.")

    @property
    def entrants(self) -> list[Entrant]:
        baseline = [] if self.baseline is None else [Entrant("C", self.baseline)]
        return [Entrant("A", self.bot), Entrant("B", self.others), *baseline]

    @property
    def deals(self) -> int:
        return self.games // self._sides

    @property
    def games_a_deal(self) -> int:
        return self._sides * (1 if self.baseline is None else 2)

    @property
    def _sides(self) -> int:
        return 2 if self.side == "both" else 1

    def settings(self) -> dict[str, Any]:
        return super().settings() | {"side": self.side, "role": self.role}

    def seatings(self, deal_number: int) -> list[Seating]:
        rng = self.rng(deal_number, "deal")
        deal = draw(self.setup, rng)
        seats = range(self.setup.players)
        if self.side is None:
            places = [[rng.choice([s for s in seats if self.role in (None, deal.roles[s])])]]
        else:
            places = [
                [seat for seat in seats if deal.roles[seat].side is side]
                for side in SIDES_TAKEN[self.side]
            ]
        bot, others, *baseline = self.entrants
        tables = [
            tuple(judged if seat in taken else others for seat in seats)
            for judged in (bot, *baseline)
            for taken in places
        ]
        numbered = enumerate(tables, start=deal_number * self.games_a_deal)
        return [Seating(number, deal_number, deal, table) for number, table in numbered]

    def scored(self, games: Sequence[tuple[Seating, Finished]]) -> PlayedDeal:
        played = [self._played(seating, finished) for seating, finished in games]
        return PlayedDeal(played[: self._sides], played[self._sides :])

    def _played(self, seating: Seating, finished: Finished) -> Played:
        end, roles = finished.end, seating.deal.roles
        taken = [seat for seat, entrant in enumerate(seating.table) if entrant.letter != "B"]
        side = roles[taken[0]].side
        won_as = {roles[seat]: seat in end.winners for seat in taken}
        # A seat wins with the side that it ends on, which need not be the one that it was dealt.
        won = side is end.winner if self.side else won_as[roles[taken[0]]]
        return Played(end.winner, end.reason, side, won, won_as)
