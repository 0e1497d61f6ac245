"""Tools for the engine's frozen dataclasses."""

from dataclasses import dataclass, field, fields
from inspect import get_annotations
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeVar, dataclass_transform

__all__ = ["Sparse", "Tagged", "assemble", "fill_defaults", "replace"]

Frozen = TypeVar("Frozen")

_new = object.__new__
_set = object.__setattr__


@dataclass_transform(frozen_default=True)
class Tagged:
    """The base of moves, prompts, events and secrets.

    `class Vote(Move, tag="vote")` makes a frozen dataclass with a last field, `type`, that holds
    the tag. JSON tells the classes apart by it. Tags are stored, so never change one.
    """

    # Each of the four families has its own registry.
    by_tag: ClassVar[dict[str, Any]]

    def __init_subclass__(cls: Any, tag: str | None = None) -> None:
        if Tagged in cls.__bases__:
            cls.by_tag = {}
        if tag:
            cls.by_tag[tag] = cls
            cls.__annotations__ = get_annotations(cls) | {"type": Literal[tag]}
            cls.type = field(default=tag, kw_only=True, repr=False, compare=False)
            dataclass(frozen=True, repr=not issubclass(cls, Sparse))(cls)

    if TYPE_CHECKING:

        @property
        def type(self) -> str: ...


class Sparse:
    """A dataclass whose `omitted` fields are left out of its JSON and its repr while None."""

    omitted: ClassVar[tuple[str, ...]] = ()

    def __post_init__(self) -> None:
        # msgspec encodes only what is in an instance's own dictionary. The class supplies the None.
        for name in self.omitted:
            if getattr(self, name) is None:
                self.__dict__.pop(name, None)

    def __repr__(self: Any) -> str:
        values = {each.name: getattr(self, each.name) for each in fields(self) if each.repr}
        shown = (name for name in values if name not in self.omitted or values[name] is not None)
        return f"{type(self).__name__}({', '.join(f'{name}={values[name]!r}' for name in shown)})"


def assemble(kind: type[Frozen], fields: dict[str, Any]) -> Frozen:
    """Make an instance that takes over these fields, unchecked. Far quicker than `__init__`."""
    instance = _new(kind)
    _set(instance, "__dict__", fields)
    return instance


def fill_defaults(instance: Any) -> None:
    """Copy missing fields' defaults from the class. msgspec leaves them there when it decodes, and
    would then leave them out when it encodes."""
    fields = instance.__dict__
    omitted = getattr(instance, "omitted", ())
    for name in instance.__dataclass_fields__:
        if name not in fields and name not in omitted:
            fields[name] = getattr(instance, name)


if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(original, /, **changes):
        # Several times quicker than dataclasses.replace, and the engine does little else.
        copy = _new(type(original))
        _set(copy, "__dict__", original.__dict__ | changes)
        return copy
