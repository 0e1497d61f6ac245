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
    """The message `night.KEY`, spoken if the deck has all of `needs` and none of `unless`."""

    key: str
    needs: tuple[Role, ...]
    unless: tuple[Role, ...]
    # The Lancelot variants that it belongs to.
    variants: tuple[int, ...]


def _every_call() -> Iterator[Call]:
    declared = list(_EVERY_NIGHT)
    for role in Role:
        declared += [calls._replace(needs=(role, *calls.needs)) for calls in role.traits.calls]
    for calls in sorted(declared, key=lambda calls: calls.order):
        needs, unless = tuple(map(Role, calls.needs)), tuple(map(Role, calls.unless))
        for key in calls.keys.split():
            call = Call(key, needs, unless, calls.variants or LANCELOT_VARIANTS)
            rewording = [role for role in Role if key in role.traits.rewords]
            yield replace(call, unless=(*unless, *rewording))
            for role in rewording:
                yield replace(call, key=role.traits.rewords[key], needs=(*needs, role))


CALLS = tuple(_every_call())


def script(deck: Collection[Role], lancelot: int = 1) -> list[str]:
    """The message keys of the calls for this deck and Lancelot variant, in order."""
    return [
        f"night.{call.key}"
        for call in CALLS
        if lancelot in call.variants
        and all(role in deck for role in call.needs)
        and not any(role in deck for role in call.unless)
    ]
