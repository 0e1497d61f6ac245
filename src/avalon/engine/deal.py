"""All of a game's randomness, drawn once before it starts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from avalon.engine.errors import InvalidSetupError
from avalon.engine.piles import LoyaltyCard, PlotCard, loyalty_pile, plot_pile, stacked
from avalon.engine.powers import roles_imagined
from avalon.engine.roles import DAGGER_ORDER, Role, has_merlin, in_deck_order, parse_role
from avalon.engine.setup import Setup
from avalon.engine.traits import Side

# The edition of the rules that new games are dealt under. A game is stored as its moves, so it must
# always replay under the edition that it began with. To change a ruling, raise this number, and
# keep the old ruling for deals of an earlier edition.
#
# Edition 2 gives plot cards as the Big Box does: see rules/plot/dealing.py.
EDITION = 2


@dataclass(frozen=True)
class Deal:
    """Who is who, who leads first, and who holds the dagger.

    Left out, the dagger goes to the first seat that the rules allow. Without Merlin there is none.
    `loyalty` and `plot` are the top cards of those piles. Any others lie beneath, unshuffled.

    `delusions` pairs each deluded role with the seats that the night shows it, and may be given as
    a mapping. Left out, they are the seats to its left. `disguise` is the role that the Lady of the
    Sea shows for the Troublemaker: by default, the deck's first evil one.
    """

    roles: tuple[Role, ...]
    leader: int = 0
    dagger: int | None = None
    loyalty: tuple[LoyaltyCard, ...] = ()
    plot: tuple[PlotCard, ...] = ()
    # What was stored without an edition is of the first.
    edition: int = 1
    delusions: tuple[tuple[Role, tuple[int, ...]], ...] = ()
    disguise: Role | None = None

    def __post_init__(self) -> None:
        roles = tuple(map(parse_role, self.roles))
        object.__setattr__(self, "roles", roles)
        object.__setattr__(self, "loyalty", tuple(self.loyalty))
        object.__setattr__(self, "plot", tuple(self.plot))
        pairs = self.delusions.items() if isinstance(self.delusions, Mapping) else self.delusions
        delusions = tuple((parse_role(role), tuple(seats)) for role, seats in pairs)
        object.__setattr__(self, "delusions", delusions)
        if self.disguise is not None:
            object.__setattr__(self, "disguise", parse_role(self.disguise))
        if not has_merlin(roles):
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
    delusions = tuple(
        (role, tuple(rng.sample(_to_the_left(seat, setup), len(roles_imagined(role, setup)))))
        for seat, role in enumerate(roles)
        if role.traits.believes
    )
    is_disguised = setup.options.lady_of_the_sea and Role.TROUBLEMAKER in roles
    disguise = rng.choice(_evil_roles(setup)) if is_disguised else None
    piles = tuple(loyalty), tuple(plot)
    return Deal(tuple(roles), leader, dagger, *piles, EDITION, delusions, disguise)


def delusion_of(seat: int, setup: Setup, deal: Deal) -> dict[int, Role]:
    """For a deluded seat: the other seats that it is shown, each with its pretended role."""
    role = deal.roles[seat]
    seats = dict(deal.delusions).get(role, _to_the_left(seat, setup))
    return dict(zip(seats, roles_imagined(role, setup), strict=False))


def disguise_of(setup: Setup, deal: Deal) -> Role:
    return deal.disguise or _evil_roles(setup)[0]


def _to_the_left(seat: int, setup: Setup) -> list[int]:
    return [(seat + step) % setup.players for step in range(1, setup.players)]


def _evil_roles(setup: Setup) -> list[Role]:
    return [role for role in setup.deck if role.side is Side.EVIL]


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
    for role, seats in deal.delusions:
        _check_delusion(role, seats, setup, deal)
    if deal.disguise not in (None, *_evil_roles(setup)):
        raise InvalidSetupError("wrong_deal", "The disguise must be an evil role of the deck.")
    dagger = deal.dagger
    if dagger is None:
        return
    if not _is_seat(dagger, setup) or deal.roles[dagger] not in DAGGER_ORDER:
        message = "The dagger must be held by an evil seat, and not by a Lancelot."
        raise InvalidSetupError("wrong_dagger", message)


def _check_delusion(role: Role, seats: tuple[int, ...], setup: Setup, deal: Deal) -> None:
    if role not in deal.roles or not role.traits.believes:
        raise InvalidSetupError("wrong_deal", f"The deal has no deluded {role}.")
    count = len(roles_imagined(role, setup))
    others = {seat for seat in seats if _is_seat(seat, setup) and deal.roles[seat] is not role}
    if len(others) != count or len(seats) != count:
        message = f"The night must show {role} {count} other seats, not {list(seats)}."
        raise InvalidSetupError("wrong_deal", message)


def _is_seat(seat: object, setup: Setup) -> bool:
    return type(seat) is int and 0 <= seat < setup.players
