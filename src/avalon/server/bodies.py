"""The bodies of HTTP requests and answers. Their docstrings go into the OpenAPI description."""

from msgspec import Struct


class NewRoom(Struct):
    """A person gives a `name`. A shared `screen` has none, never sits, and is told no secret."""

    name: str = ""
    screen: bool = False


class NewMember(NewRoom):
    """As for a new room; or a `returning` player who asks for their seat; or a member's `link`."""

    returning: bool = False
    link: str | None = None


class Created(Struct):
    """The room's code, and its host's token."""

    code: str
    token: str


class Admitted(Struct):
    """The new member's token."""

    token: str


class Done(Struct):
    ok: bool = True


class Link(Struct):
    """A secret that works once, for moving a member to another device."""

    link: str


class Site(Struct):
    """The address for invitations, or null if the one that was used will do."""

    url: str | None


class Refused(Struct):
    """`error` is a stable code, `message` is in English, and `details` are the facts in it."""

    error: str
    message: str
    details: dict[str, int | str]
