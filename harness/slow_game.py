"""A legal game whose review is about as slow as a review can be."""

from random import Random

from avalon import Deal, Game, Options, Quest, Role, Vote
from avalon.records import Record

_GOOD = ["merlin", "percival", "servant", "servant", "servant", "servant"]
_EVIL = ["assassin", "morgana", "mordred", "oberon"]
_A_SPY = 9


def slow_game():
    """The record of ten players who turn down four teams for each of five quests."""
    rng = Random(0)
    game = Game.from_deal(Deal(tuple(map(Role, _GOOD + _EVIL))), Options(lady=True))
    while game.waiting:
        seat = game.waiting[0]
        view = game.view(seat)
        moves = view.prompt.moves()
        if view.phase == "vote":
            move = Vote(view.rejections == 4)
        elif view.phase == "quest":
            # Only the first two quests fail, so that all five are played.
            move = Quest(view.quest > 2 or Quest(False) not in moves)
        elif view.phase == "propose":
            move = rng.choice([each for each in moves if _A_SPY in each.team])
        else:
            move = rng.choice(moves)
        game.play(seat, move)
    return Record([f"Player {seat}" for seat in range(10)], game).to_json()
