"""Two small tools for the engine's frozen dataclasses."""

from dataclasses import field
from typing import TYPE_CHECKING, Any

__all__ = ["replace", "tag"]

if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(original, /, **changes):
        # Several times quicker than dataclasses.replace, and the engine does little else.
        copy = object.__new__(type(original))
        copy.__dict__.update(original.__dict__, **changes)
        return copy


def tag(name: str) -> Any:
    """The `type` field, which names a move, prompt or event in JSON."""
    return field(default=name, kw_only=True, repr=False, compare=False)
