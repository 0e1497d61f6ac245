"""Understand a typed line as set phrases, in any of our languages.

The line is normalised (spelling.py), the players and roles in it are found (mentions.py), and it is
cut into tokens (tokens.py). A small network gives probabilities to labels such as "suspects this
player" (network.py), and the sure ones become phrases (decoding.py). training/hearing trains it.
"""

from collections.abc import Sequence

from avalon.engine import Board, Heard, Setup
from avalon.engine.talk import MAX_TEXT
from avalon.engine.view import empty_board
from avalon.text.hearing.decoding import decode
from avalon.text.hearing.mentions import MentionFinder
from avalon.text.hearing.network import Network, shipped_network
from avalon.text.hearing.spelling import normalise
from avalon.text.hearing.tokens import tokenise


def hear(
    text: str,
    names: Sequence[Sequence[str]],
    speaker: int,
    board: Board,
    network: Network | None = None,
) -> tuple[Heard, ...]:
    """The legal phrases in a line. `names` has, for each seat, every name that it goes by."""
    network = network or shipped_network()
    # One character can normalise to eighteen, so the length is limited afterwards.
    line = normalise(text)[:MAX_TEXT]
    mentions = MentionFinder(names, network.vocabulary).find(line, speaker)
    return decode(network.chances(tokenise(line, mentions)), speaker, board)


def warm_up() -> None:
    """Load the weights and the word lists, which would make the first line fifty times slower."""
    hear("Hello", [(name,) for name in "ABCDE"], 0, empty_board(Setup.for_table(5, ())))
