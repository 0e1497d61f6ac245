"""Short ways to set up and play a game in tests."""

from contextlib import suppress
from functools import cache
from itertools import combinations
from random import Random

import pytest

from avalon import (
    Deal,
    Game,
    IllegalMoveError,
    InvalidSetupError,
    Options,
    Propose,
    Quest,
    Role,
    Vote,
)
from avalon.engine import Event, Hand, Setup, View
from avalon.engine.kinds import EVENTS, MOVES, SECRETS
from avalon.engine.setup import LANCELOT_VARIANTS, NEEDS
from avalon.engine.view import board_after, empty_board, hand_after

FIVE = "merlin servant servant assassin minion"
SEVEN = "merlin percival servant servant assassin morgana mordred"
TEN = "merlin percival servant servant servant servant assassin morgana mordred oberon"


SWITCHES = [name for name, value in vars(Options()).items() if value is False]
EVERY_OPTION = dict.fromkeys(SWITCHES, True)
_NOT_FROM_PLAY = ("said", "typed", "dagger_missed")


def table(roles=FIVE, leader=0, dagger=None, loyalty="", cards="", more=None, **options):
    """`loyalty` and `cards` are the tops of the loyalty and plot piles. `more` adds to the deal."""
    deal = Deal(
        tuple(roles.split()), leader, dagger, loyalty.split(), cards.split(), **(more or {})
    )
    return Game.from_deal(deal, Options(**options))


def awaited(game):
    return game.view().phase, *game.view().waiting


def answer(game, pick):
    """Answer the one prompt that is out with a seat, a named choice, or None to pass."""
    [seat] = game.waiting
    game.play(seat, game.view(seat).prompt.move(pick))


def cards(game, fails=()):
    for seat in game.waiting:
        game.play(seat, Quest(seat not in fails))


def learned(game, kind):
    """Every secret of this type that any seat holds."""
    views = map(game.view, range(len(game.roles)))
    return [secret for view in views for secret in view.secrets if secret.type == kind]


def propose(game, team=None, quest=None):
    view = game.view()
    size = view.team_sizes[(quest or view.open_quests[0]) - 1]
    game.play(view.leader, Propose(team or range(size), quest))


def vote(game, approvals):
    for seat in game.waiting:
        game.play(seat, Vote(seat in approvals))


def reject(game, quest=None):
    propose(game, quest=quest)
    vote(game, ())


def send(game, team=None, quest=None):
    propose(game, team, quest)
    vote(game, range(10))


def play_quest(game, fails=0, quest=None):
    """Send a team with that many evil players aboard, and have them all fail."""
    view = game.view()
    size = view.team_sizes[(quest or view.open_quests[0]) - 1]
    evil = [seat for seat, role in enumerate(game.roles) if role.side == "evil"][:fails]
    good = [seat for seat, role in enumerate(game.roles) if role.side == "good"]
    send(game, evil + good[: size - fails], quest)
    for seat in game.waiting:
        game.play(seat, Quest(seat not in evil))


def random_setup(rng: Random) -> Setup:
    """Any legal size, deck and options of the base box."""
    players = rng.randint(5, 10)
    plain = Setup.for_table(players, ())
    good = [role for role in (Role.MERLIN, Role.PERCIVAL) if rng.random() < 0.75]
    specials = [Role.ASSASSIN, Role.MORGANA, Role.MORDRED, Role.OBERON]
    evil = rng.sample(specials, rng.randint(0, plain.deck.count(Role.MINION)))
    options = Options(lady=rng.random() < 0.5, targeting=rng.random() < 0.5)
    return Setup.for_table(players, good + evil, options)


def random_game(rng: Random) -> Game:
    setup = random_setup(rng)
    seed = rng.getrandbits(32)
    return Game(setup.players, roles=setup.deck, options=setup.options, seed=seed)


def random_add_on_deck(players, rng: Random, *wanted):
    """A legal deck that has the wanted roles, and is crowded with other special ones."""
    roles = set()
    others = [role for role in Role if role not in ("servant", "minion")]
    rng.shuffle(others)
    usual = [rng.choice([Role.MERLIN] * 5 + [Role.MERLIN_PURE])] if rng.random() < 0.9 else []
    for role in [*wanted, *usual, *others[: rng.randint(2, len(others))]]:
        more = with_needs([role])
        with suppress(InvalidSetupError):
            Setup.for_table(players, roles | more)
            roles |= more
    return Setup.for_table(players, roles).deck


def random_add_on_game(rng: Random, **options) -> Game:
    """Any size and deck, beyond the base box too. Options that are not given are left to chance."""
    players = rng.randint(5, 10)
    drawn = {name: rng.random() < 0.5 for name in SWITCHES} | {
        "lancelot": rng.choice(LANCELOT_VARIANTS)
    }
    deck = random_add_on_deck(players, rng)
    seed = rng.getrandbits(32)
    return Game(players, roles=deck, options=Options(**drawn | options), seed=seed)


def pairs_of_add_ons():
    """Every two special roles or options, each as a name and, for an option, its value."""
    roles = [(role, None) for role in Role if role not in ("servant", "minion")]
    variants = [("lancelot", variant) for variant in LANCELOT_VARIANTS]
    add_ons = [*roles, *((name, True) for name in SWITCHES), *variants]
    return [pair for pair in combinations(add_ons, 2) if pair[0][0] != pair[1][0]]


def add_ons_of(setup):
    options = {(name, value) for name, value in vars(setup.options).items() if value}
    return {(role, None) for role in setup.deck} | options


def setup_with(players, add_ons):
    """The smallest setup that has these, and all that they need. It raises if there is none."""
    roles = {name for name, value in add_ons if value is None}
    options = {name: value for name, value in add_ons if value is not None}
    if "lancelot" in options:
        roles.add(Role.GOOD_LANCELOT)
    return Setup.for_table(players, with_needs(roles), Options(**options))


def with_needs(roles):
    roles = set(map(Role, roles))
    while missing := {NEEDS[role][0] for role in roles if role in NEEDS} - roles:
        roles |= missing
    return roles


def covering_setups(rng: Random):
    """Setups of all sizes, so few as to be quick, in which every legal pair of add-ons meets."""
    unmet = pairs_of_add_ons()
    rng.shuffle(unmet)
    while unmet:
        players, chosen, setup = rng.randint(5, 10), set(), None
        for pair in unmet[:40]:
            with suppress(InvalidSetupError):
                setup = setup_with(players, chosen | set(pair))
                chosen |= set(pair)
        if setup:
            yield setup
            met = add_ons_of(setup)
            unmet = [pair for pair in unmet if not met.issuperset(pair)]
        elif players == 10:
            return


def random_move(view, rng: Random):
    """A legal move, leaning to approval and success so that games reach their late steps."""
    moves = view.prompt.moves()
    if view.phase in ("vote", "quest") and rng.random() < 0.3:
        return moves[0]
    return rng.choice(moves)


def play_randomly(game, rng: Random):
    """Yield after every move, until the game ends."""
    while game.waiting:
        seat = rng.choice(game.waiting)
        game.play(seat, random_move(game.view(seat), rng))
        yield game


@cache
def games_with_everything():
    """A few finished games, in which every role, move, event and secret comes up."""
    rng, games = Random(1), []
    told = {kind for kind in [*EVENTS.values(), *SECRETS.values()] if kind.kept}
    unmet = {*Role, *MOVES.values(), *told} - {EVENTS.get(tag) for tag in _NOT_FROM_PLAY}
    for _ in range(2000):
        game = random_add_on_game(rng)
        list(play_randomly(game, rng))
        secrets = [each for seat in range(len(game.roles)) for each in game.view(seat).secrets]
        facts = [*game.view().history, *secrets, *(move for _, move in game.played)]
        if met := unmet & {*game.roles, *map(type, facts)}:
            games.append(game)
            unmet -= met
        if not unmet:
            return games
    raise AssertionError(f"Random play never met {unmet}.")


def folded(setup, seat, events):
    """The view that these events alone give a seat."""
    board, hand = empty_board(setup), Hand(seat=seat)
    for event in events:
        if isinstance(event, Event):
            board = board_after(board, event)
        elif event.seat == seat:
            hand = hand_after(hand, event)
    return View.of(board, hand)


def refusal(game, seat, move):
    """The code that an illegal move is refused with, having checked that it changed nothing."""
    seats = range(len(game.roles))
    before = [game.view(seat) for seat in seats], game.played
    with pytest.raises(IllegalMoveError) as error:
        game.play(seat, move)
    assert ([game.view(seat) for seat in seats], game.played) == before
    return error.value.code
