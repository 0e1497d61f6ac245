"""The night's calls, for a table that plays with real cards and shuts its eyes.

Each role declares its own calls. The script depends on the deck and options alone, so reading it
aloud tells nobody anything.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from avalon.engine import Role
from avalon.engine.setup import LANCELOT_VARIANTS
from avalon.engine.traits import Calls

_EVERY_NIGHT = (Calls(0, "sleep"), Calls(10, "evil_look evil_sleep"), Calls(100, "wake"))


@dataclass(frozen=True)
class Call:
    """The message `night.KEY`, spoken if the game has all of `needs` and none of `unless`."""

    key: str
    # Roles, and the names of options.
    needs: tuple[str, ...]
    unless: tuple[str, ...]
    # The Lancelot variants that it belongs to.
    variants: tuple[int, ...]


def _every_call() -> Iterator[Call]:
    declared = list(_EVERY_NIGHT)
    for role in Role:
        declared += [calls._replace(needs=(role, *calls.needs)) for calls in role.traits.calls]
    for calls in sorted(declared, key=lambda calls: calls.order):
        needs, unless = calls.needs, calls.unless
        for key in calls.keys.split():
            call = Call(key, needs, unless, calls.variants or LANCELOT_VARIANTS)
            rewording = [role for role in Role if key in role.traits.rewords]
            yield replace(call, unless=(*unless, *rewording))
            for role in rewording:
                yield replace(call, key=role.traits.rewords[key], needs=(*needs, role))


CALLS = tuple(_every_call())


def script(deck: Collection[Role], lancelot: int = 1, options: Collection[str] = ()) -> list[str]:
    """The message keys of the calls, in order, for a deck, Lancelot variant and other options."""
    in_play = {*deck, *options}
    return [
        f"night.{call.key}"
        for call in CALLS
        if lancelot in call.variants
        and in_play.issuperset(call.needs)
        and in_play.isdisjoint(call.unless)
    ]
