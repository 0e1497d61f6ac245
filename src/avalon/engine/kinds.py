"""Every class of move, prompt, event and secret by its tag, for reading and writing JSON."""

# This imports every rule, which registers its classes.
import avalon.engine.play  # noqa: F401
from avalon.engine.moves import Move, Prompt
from avalon.engine.view import Event, Secret

MOVES: dict[str, type[Move]] = Move.by_tag
PROMPTS: dict[str, type[Prompt]] = Prompt.by_tag
EVENTS: dict[str, type[Event]] = Event.by_tag
SECRETS: dict[str, type[Secret]] = Secret.by_tag
