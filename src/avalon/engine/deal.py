"""All of a game's randomness, drawn once before it starts."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from avalon.engine.errors import InvalidSetupError
from avalon.engine.piles import LoyaltyCard, PlotCard, loyalty_pile, plot_pile, stacked
from avalon.engine.roles import DAGGER_ORDER, Role, in_deck_order, parse_role
from avalon.engine.setup import Setup

# The edition of the rules that new games are dealt under. A game is stored as its moves, so it must
# always replay under the edition that it began with. To change a ruling, raise this number, and
# keep the old ruling for deals of an earlier edition.
EDITION = 1


@dataclass(frozen=True)
class Deal:
    """Who is who, who leads first, and who holds the dagger.

    Left out, the dagger goes to the first seat that the rules allow. Without Merlin there is none.
    `loyalty` and `plot` are the top cards of those piles. Any others lie beneath, unshuffled.
    """

    roles: tuple[Role, ...]
    leader: int = 0
    dagger: int | None = None
    loyalty: tuple[LoyaltyCard, ...] = ()
    plot: tuple[PlotCard, ...] = ()
    # What was stored without an edition is of the first.
    edition: int = 1

    def __post_init__(self) -> None:
        roles = tuple(map(parse_role, self.roles))
        object.__setattr__(self, "roles", roles)
        object.__setattr__(self, "loyalty", tuple(self.loyalty))
        object.__setattr__(self, "plot", tuple(self.plot))
        if Role.MERLIN not in roles:
            object.__setattr__(self, "dagger", None)
        elif self.dagger is None:
            object.__setattr__(self, "dagger", next(iter(dagger_seats(roles)), None))


def dagger_seats(roles: Sequence[Role]) -> list[int]:
    """The seats that the rules may hand the dagger to."""
    holder = next((role for role in DAGGER_ORDER if role in roles), None)
    return [seat for seat, role in enumerate(roles) if role is holder]


def draw(setup: Setup, rng: Random) -> Deal:
    """Shuffle and deal. The caller owns the randomness."""
    roles = list(setup.deck)
    rng.shuffle(roles)
    leader = rng.randrange(setup.players)
    # Always taking the first minion would tell the others where that minion sits.
    dagger = rng.choice(dagger_seats(roles))
    loyalty, plot = loyalty_pile(setup), plot_pile(setup)
    rng.shuffle(loyalty)
    rng.shuffle(plot)
    return Deal(tuple(roles), leader, dagger, tuple(loyalty), tuple(plot), EDITION)


def check_deal(setup: Setup, deal: Deal) -> None:
    if deal.edition not in range(1, EDITION + 1):
        message = f"The game has rules edition {deal.edition}, and the latest here is {EDITION}."
        raise InvalidSetupError("unknown_version", message)
    if in_deck_order(deal.roles) != setup.deck:
        raise InvalidSetupError("wrong_deal", "The roles dealt are not the cards of the deck.")
    if not _is_seat(deal.leader, setup):
        message = f"The first leader must be a seat from 0 to {setup.players - 1}."
        raise InvalidSetupError("wrong_leader", message)
    stacked(deal.loyalty, loyalty_pile(setup))
    stacked(deal.plot, plot_pile(setup))
    dagger = deal.dagger
    if dagger is None:
        return
    if not _is_seat(dagger, setup) or deal.roles[dagger] not in DAGGER_ORDER:
        message = "The dagger must be held by an evil seat, and not by a Lancelot."
        raise InvalidSetupError("wrong_dagger", message)


def _is_seat(seat: object, setup: Setup) -> bool:
    return type(seat) is int and 0 <= seat < setup.players
