"""The night's calls, for a table that plays with cards and shuts its eyes.

The script depends on the set-up alone, so reading it aloud tells nobody anything.
"""

from collections.abc import Collection
from dataclasses import dataclass

from avalon.engine import Role
from avalon.engine.setup import LANCELOT_VARIANTS


@dataclass(frozen=True)
class Call:
    """The message `night.KEY`, spoken if the deck has all of `needs` and none of `unless`."""

    key: str
    needs: tuple[Role, ...] = ()
    unless: tuple[Role, ...] = ()
    # The Lancelot variants that it belongs to.
    variants: tuple[int, ...] = LANCELOT_VARIANTS


_MERLIN, _PERCIVAL, _MORGANA = Role.MERLIN, Role.PERCIVAL, Role.MORGANA
_LANCELOT, _UNTRUSTWORTHY, _CLERIC = Role.EVIL_LANCELOT, Role.UNTRUSTWORTHY_SERVANT, Role.CLERIC

CALLS = (
    Call("sleep"),
    Call("lancelot_thumb", needs=(_LANCELOT,), variants=(1, 2)),
    Call("evil_look", unless=(Role.OBERON,)),
    Call("evil_look_but_oberon", needs=(Role.OBERON,)),
    Call("evil_sleep"),
    Call("thumb_down", needs=(_LANCELOT,), variants=(1, 2)),
    Call("evil_thumbs", needs=(_MERLIN,), unless=(Role.MORDRED,)),
    Call("evil_thumbs_but_mordred", needs=(_MERLIN, Role.MORDRED)),
    Call("untrustworthy_thumb", needs=(_MERLIN, _UNTRUSTWORTHY)),
    Call("merlin_look", needs=(_MERLIN,), unless=(_UNTRUSTWORTHY,)),
    Call("merlin_look_warily", needs=(_MERLIN, _UNTRUSTWORTHY)),
    Call("merlin_sleep", needs=(_MERLIN,)),
    Call("merlin_thumb", needs=(_PERCIVAL, _MERLIN), unless=(_MORGANA,)),
    Call("merlin_morgana_thumbs", needs=(_PERCIVAL, _MERLIN, _MORGANA)),
    Call("morgana_thumb", needs=(_PERCIVAL, _MORGANA), unless=(_MERLIN,)),
    Call("percival_look", needs=(_PERCIVAL,)),
    Call("percival_sleep", needs=(_PERCIVAL,)),
    Call("assassin_thumb", needs=(_UNTRUSTWORTHY, Role.ASSASSIN)),
    Call("untrustworthy_look", needs=(_UNTRUSTWORTHY, Role.ASSASSIN)),
    Call("untrustworthy_sleep", needs=(_UNTRUSTWORTHY, Role.ASSASSIN)),
    Call("lancelots_look", needs=(Role.GOOD_LANCELOT, _LANCELOT), variants=(3,)),
    Call("lancelots_sleep", needs=(Role.GOOD_LANCELOT, _LANCELOT), variants=(3,)),
    Call("lovers_look", needs=(Role.TRISTAN, Role.ISOLDE)),
    Call("lovers_sleep", needs=(Role.TRISTAN, Role.ISOLDE)),
    Call("leader_thumb", needs=(_CLERIC,)),
    Call("leader_troublemaker", needs=(_CLERIC, Role.TROUBLEMAKER)),
    Call("leader_trickster", needs=(_CLERIC, Role.TRICKSTER)),
    Call("cleric_look", needs=(_CLERIC,)),
    Call("cleric_sleep", needs=(_CLERIC,)),
    Call("wake"),
)


def script(deck: Collection[Role], lancelot: int = 1) -> list[str]:
    """The message keys of the calls for this deck and Lancelot variant, in order."""
    return [
        f"night.{call.key}"
        for call in CALLS
        if lancelot in call.variants
        and all(role in deck for role in call.needs)
        and not any(role in deck for role in call.unless)
    ]
