"""The night's calls, for a table that plays with cards and shuts its eyes.

The script depends on the deck alone, so reading it aloud tells nobody anything.
"""

from collections.abc import Collection
from dataclasses import dataclass

from avalon.engine import Role


@dataclass(frozen=True)
class Call:
    """The message `night.KEY`, spoken if the deck has all of `needs` and none of `unless`."""

    key: str
    needs: tuple[Role, ...] = ()
    unless: tuple[Role, ...] = ()


_MERLIN, _PERCIVAL, _MORGANA = Role.MERLIN, Role.PERCIVAL, Role.MORGANA

CALLS = (
    Call("sleep"),
    Call("evil_look", unless=(Role.OBERON,)),
    Call("evil_look_but_oberon", needs=(Role.OBERON,)),
    Call("evil_sleep"),
    Call("evil_thumbs", needs=(_MERLIN,), unless=(Role.MORDRED,)),
    Call("evil_thumbs_but_mordred", needs=(_MERLIN, Role.MORDRED)),
    Call("merlin_look", needs=(_MERLIN,)),
    Call("merlin_sleep", needs=(_MERLIN,)),
    Call("merlin_thumb", needs=(_PERCIVAL, _MERLIN), unless=(_MORGANA,)),
    Call("merlin_morgana_thumbs", needs=(_PERCIVAL, _MERLIN, _MORGANA)),
    Call("morgana_thumb", needs=(_PERCIVAL, _MORGANA), unless=(_MERLIN,)),
    Call("percival_look", needs=(_PERCIVAL,)),
    Call("percival_sleep", needs=(_PERCIVAL,)),
    Call("wake"),
)


def script(deck: Collection[Role]) -> list[str]:
    """The message keys of the calls for this deck, in order."""
    return [
        f"night.{call.key}"
        for call in CALLS
        if all(role in deck for role in call.needs)
        and not any(role in deck for role in call.unless)
    ]
