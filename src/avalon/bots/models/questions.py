"""What a model is asked. Every question is made from one view, and so holds no more than that."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic, Literal, NamedTuple, TypeVar

from avalon.bots.models import replies
from avalon.bots.models.endpoint import Message
from avalon.bots.models.prompt_files import Prompts
from avalon.bots.models.replies import Chances
from avalon.engine import Hand, Heard, Move, Said, Typed, View
from avalon.engine.talk import legal_phrases
from avalon.engine.view import board_of
from avalon.prose import describe, player_names
from avalon.prose.moves import move_lines
from avalon.prose.past import quoted
from avalon.prose.replies import read_move
from avalon.text import Translator
from avalon.text.talk import phrase_words, said_words

Answer = TypeVar("Answer")
Kind = Literal["move", "speak", "probe", "voice", "hear"]

# At a live table only the latest lines of talk are told, which bounds what a call can cost.
LINES_TOLD_LIVE = 40


@dataclass(frozen=True)
class Question(Generic[Answer]):
    kind: Kind
    messages: list[Message]
    # Raises AvalonError if the reply is of no use.
    read: Callable[[str], Answer]
    # What to say to the model then, given the reason.
    complaint: Callable[[str], str]


class Moved(NamedTuple):
    move: Move
    # None leaves the seat's notes as they were.
    notes: str | None = None


class Spoken(NamedTuple):
    text: str
    notes: str | None = None


class Questions:
    def __init__(
        self, prompts: Prompts, names: Sequence[str] | None = None, talk: int | None = None
    ) -> None:
        """Without `names`, players go by their seats. `talk` limits the lines that are told."""
        self._prompts = prompts
        self._t = Translator(prompts.language)
        self._plain_names = names
        # People choose their own names, so those are quoted like all else that they type.
        self._names = names and [quoted(name) for name in names]
        self._talk = talk

    def move(self, view: View, notes: str) -> Question[Moved]:
        def read(reply: str) -> Moved:
            return Moved(read_move(view, reply), replies.read_notes(reply))

        moves = "\n".join(move_lines(view, self._players(view), self._t))
        return self._question("move", view, read, notes=quoted(notes), moves=moves)

    def speech(self, view: View, notes: str) -> Question[Spoken]:
        def read(reply: str) -> Spoken:
            return Spoken(replies.read_speech(reply), replies.read_notes(reply))

        assert view.seat is not None
        name = self._players(view)[view.seat]
        return self._question("speak", view, read, notes=quoted(notes), name=name)

    def chances(self, view: View, notes: str) -> Question[Chances]:
        def read(reply: str) -> Chances:
            return replies.read_chances(reply, view.players)

        even = {"evil": [0.5] * view.players, "merlin": [round(1 / view.players, 2)] * view.players}
        players = self._t.join(self._players(view))
        values = {"notes": quoted(notes), "players": players, "example": json.dumps(even)}
        return self._question("probe", view, read, **values)

    def wording(self, view: View, said: Said) -> Question[str]:
        """Put the expert's phrase in other words. The model is not told the speaker's secrets."""
        players = self._players(view)
        line = quoted(said_words(said, view.history, self._plain_names or players, self._t))
        public = _onlookers(view)
        return self._question(
            "voice", public, replies.read_wording, name=players[said.seat], line=line
        )

    def hearing(self, view: View, at: int) -> Question[tuple[Heard, ...]]:
        """Understand the typed line at this index of the history, from public facts alone."""
        typed, public = view.history[at], _onlookers(view)
        assert isinstance(typed, Typed)
        then = replace(public, history=public.history[:at])

        def read(reply: str) -> tuple[Heard, ...]:
            return replies.read_heard(reply, then, typed.seat)

        name, line = self._players(view)[typed.seat], quoted(typed.text)
        phrases = "\n".join(self._phrase_lines(replace(then, seat=typed.seat)))
        return self._question("hear", public, read, name=name, line=line, phrases=phrases)

    def _question(
        self, kind: Kind, view: View, read: Callable[[str], Answer], **values: str
    ) -> Question[Answer]:
        prompts = self._prompts
        unprompted = replace(view, prompt=None)
        game = describe(unprompted, prompts.language, names=self._names, talk=self._talk)
        messages: list[Message] = [
            {"role": "system", "content": prompts.fill("system")},
            {"role": "user", "content": prompts.fill(kind, game=game, **values)},
        ]
        return Question(
            kind,
            messages,
            lambda reply: read(replies.without_thinking(reply)),
            lambda error: prompts.fill("retry", error=error),
        )

    def _players(self, view: View) -> list[str]:
        return player_names(view, self._names, self._t)

    def _phrase_lines(self, view: View) -> Iterator[str]:
        """An example of each phrase that this seat may say, in JSON and then in words."""
        assert view.seat is not None
        for legal in legal_phrases(view):
            others_first = sorted(legal.seats, key=lambda seat: seat == view.seat)
            seats, role = tuple(others_first[: legal.fewest]), next(iter(legal.roles), None)
            fields = {"phrase": legal.phrase, "seats": seats, **({"role": role} if role else {})}
            example = Heard(legal.phrase, seats, role)
            words = phrase_words(example, view.seat, self._players(view), self._t)
            roles = f" (role: {', '.join(legal.roles)})" if role else ""
            yield f"{json.dumps(fields)} {words}{roles}"


def _onlookers(view: View) -> View:
    return View.of(board_of(view), Hand())
