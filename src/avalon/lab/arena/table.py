"""Play one game to its end, with the conversation that a live table has."""

from collections.abc import Sequence
from random import Random

from avalon.bots import Bot
from avalon.bots.running import ask_move, ask_phrase, ask_reply
from avalon.bots.talk import Level, converses, next_cue
from avalon.engine.game import Game


def play_out(
    game: Game,
    bots: Sequence[Bot],
    rngs: Sequence[Random],
    talk_rngs: Sequence[Random],
    talk: Level = "full",
) -> None:
    """Conversation draws on `talk_rngs`, so that it changes a move only by being heard."""
    while waiting := game.waiting:
        converse(game, bots, talk_rngs, talk)
        # The others move first, as people do at a live table, so that all they say is heard.
        seat = next((seat for seat in waiting if not converses(bots[seat])), waiting[0])
        if not converses(bots[seat]):
            said = ask_phrase(bots[seat], game.view(seat), rngs[seat])
            if said:
                game.say(said)
                converse(game, bots, talk_rngs, talk)
        game.play(seat, ask_move(bots[seat], game.view(seat), rngs[seat]))


def converse(game: Game, bots: Sequence[Bot], rngs: Sequence[Random], talk: Level = "full") -> None:
    """Let the bots speak until the floor is empty."""
    names = seat_names(len(bots))
    while cue := next_cue(game.view(), bots, names, talk):
        game.say(ask_reply(bots[cue.seat], game.view(cue.seat), cue, rngs[cue.seat]))


def seat_names(players: int) -> list[str]:
    # A temperament follows from a name. An entrant's name would tie it to the side that it plays.
    return [f"seat {seat}" for seat in range(players)]
