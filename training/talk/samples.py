"""Play the simulated tables, and take from each game what the fitting needs."""

from random import Random
from typing import NamedTuple

import numpy as np

from avalon import Game, Options, Role, Side
from avalon.bots.learned.bot import EXPERT
from avalon.bots.learned.seat_features import public_odds
from avalon.engine.frozen import replace
from avalon.engine.history import proposals_of
from avalon.inference.arrays import Floats, evil_sets_of
from avalon.inference.talk_evidence import TalkFeatures, talk_evidence
from avalon.lab.arena.table import play_out
from training.talk.speakers import seat_table

_SIZES = (5, 5, 5, 6, 7, 7, 8)
_DECKS = (("merlin", "assassin"), *[("merlin", "percival", "morgana", "assassin")] * 3)
# The moments of one game are much alike, so only a few are kept.
_MOMENTS_A_GAME = 4


class Sample(NamedTuple):
    """One moment of a game: the talk, the belief without it, and the truth."""

    talk: TalkFeatures
    # By evil set, and by Merlin's seat within the true evil set.
    set_odds: Floats
    merlin_odds: Floats
    evil_set: int
    merlin: int


def play_table(rng: Random) -> Game:
    players, options = rng.choice(_SIZES), Options(lady=rng.random() < 0.5)
    game = Game(players, roles=rng.choice(_DECKS), options=options, seed=rng.getrandbits(32))
    play_out(game, seat_table(game.roles, rng), [rng] * players, [rng] * players)
    return game


def before_votes(game: Game, rng: Random) -> list[Sample]:
    """The moments at which it matters who is evil."""
    moments = [proposal.voted_at - 1 for proposal in proposals_of(game.view())]
    kept = rng.sample(moments, min(len(moments), _MOMENTS_A_GAME))
    return [sample for moment in kept for sample in _sample(game, moment)]


def before_the_end(game: Game) -> list[Sample]:
    """The moment at which it matters who is Merlin."""
    return _sample(game, len(game.view().history) - 1)


def _sample(game: Game, moment: int) -> list[Sample]:
    """Nothing, if nobody has made a statement."""
    view = replace(game.view(), history=game.view().history[:moment])
    talk, state = talk_evidence(view).features, EXPERT.network.read(view)
    if not len(talk.kind):
        return []
    is_evil = [role.side is Side.EVIL for role in game.roles]
    evil_set = int((evil_sets_of(view.players) @ is_evil).argmax())
    merlin_odds = np.log(state.chances()[1][0, evil_set] + 1e-30)
    return [Sample(talk, public_odds(state), merlin_odds, evil_set, game.roles.index(Role.MERLIN))]
