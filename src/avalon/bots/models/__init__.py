"""Language models as players, through any OpenAI-compatible endpoint.

Theory of operation
-------------------

`model=NAME` is a model alone: it reads its seat's view as prose, keeps notes, speaks and moves.
`hybrid=NAME` is the expert, which believes, moves and decides what to say. The model only words
its phrases, and hears typed lines for it. For that it is shown nothing but the public game.

- `questions.py` turns a view into a `Question`: the messages to send, filled in from the files in
  `prompts/`, and the function from `replies.py` that reads the answer. It does no I/O.
- `asking.py` puts a question, and puts it again with the reason if the reply is of no use.
- `endpoint.py` makes the calls. It alone touches the client library and the key.
- `players.py` is a seat through one game, for the arena and `avalon join`. A live table keeps the
  same things in its room's log instead (`rooms/model_play.py`, `live/model_runner.py`).

This module loads none of them.
"""

from typing import NamedTuple

from avalon.engine import Board, Heard, Said, Typed
from avalon.engine.talk import MAX_TYPED_LINES

KINDS = ("model", "hybrid")


class ModelBot(NamedTuple):
    kind: str
    model: str

    @property
    def is_hybrid(self) -> bool:
        return self.kind == "hybrid"


def model_bot(bot: object) -> ModelBot | None:
    """What `model=NAME` or `hybrid=NAME` means, or None for any other bot."""
    if not isinstance(bot, str):
        return None
    kind, _, model = bot.partition("=")
    return ModelBot(kind, model) if kind in KINDS and model else None


def may_type(board: Board, seat: int) -> bool:
    own = (event for event in board.history if isinstance(event, Typed) and event.seat == seat)
    return sum(1 for _ in own) < MAX_TYPED_LINES


def voiced(said: Said, text: str) -> Typed:
    """A phrase in the model's words. It counts as the phrase, whatever the words are."""
    return Typed(said.seat, text, (Heard(said.phrase, said.seats, said.role),))
