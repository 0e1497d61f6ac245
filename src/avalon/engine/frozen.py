"""Small tools for the engine's frozen dataclasses."""

from dataclasses import field
from typing import TYPE_CHECKING, Any, TypeVar

__all__ = ["assemble", "fill_defaults", "replace", "tag"]

Frozen = TypeVar("Frozen")

_new = object.__new__
_set = object.__setattr__


def assemble(kind: type[Frozen], fields: dict[str, Any]) -> Frozen:
    """An instance that takes over these fields, unchecked. It is far quicker than `__init__`."""
    instance = _new(kind)
    _set(instance, "__dict__", fields)
    return instance


def fill_defaults(instance: Any) -> None:
    """A decoder may leave a missing field's default on the class, where an encoder misses it."""
    fields = instance.__dict__
    for name in instance.__dataclass_fields__:
        if name not in fields:
            fields[name] = getattr(instance, name)


if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(original, /, **changes):
        # Several times quicker than dataclasses.replace, and the engine does little else.
        copy = _new(type(original))
        _set(copy, "__dict__", original.__dict__ | changes)
        return copy


def tag(name: str) -> Any:
    """The `type` field, which names a move, prompt or event in JSON."""
    return field(default=name, kw_only=True, repr=False, compare=False)
