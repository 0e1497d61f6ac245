"""Every kind of move, prompt and event by its `type`, for those who read and write JSON."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

# Imported for their kinds, which are found below as subclasses.
import avalon.engine.plan
import avalon.engine.talk
import avalon.engine.turns  # noqa: F401
from avalon.engine.moves import Move, Prompt
from avalon.engine.view import Event, Secret

Kind = TypeVar("Kind")


def _descendants(base: type[Kind]) -> Iterator[type[Kind]]:
    for kind in base.__subclasses__():
        yield kind
        yield from _descendants(kind)


def _by_type(base: type[Kind]) -> Mapping[str, type[Kind]]:
    return {vars(kind)["type"]: kind for kind in _descendants(base) if "type" in vars(kind)}


MOVES = _by_type(Move)
PROMPTS = _by_type(Prompt)  # type: ignore[type-abstract]
EVENTS = _by_type(Event)
SECRETS = _by_type(Secret)
