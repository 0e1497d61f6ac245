"""Getting into a room by its invitation link, and out again."""

import asyncio
import re
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Self
from uuid import uuid4

import aiohttp
from yarl import URL

from avalon.engine import AvalonError
from avalon.rooms.codes import read_code
from avalon.rooms.room import MAX_MEMBERS
from avalon.rooms.text import MAX_NAME

_ENTERING = aiohttp.ClientTimeout(total=20)
_LEAVING = aiohttp.ClientTimeout(total=3)
_NAME_IN_USE = ("name_taken", "seat_in_use")
# A seat can be asked for 20 seconds after its owner went, and when no other question is open.
_NOT_YET = ("seat_in_use", "motion_open")
_PATIENCE_SECONDS = 30
_RETRY_SECONDS = 2


def read_invitation(link: str) -> URL:
    """The room's address in the API, from the link that people are given."""
    link = link.strip()
    with suppress(ValueError):
        url = URL(link if "://" in link else f"http://{link}")
        page = re.fullmatch(r"/(?:r|tv|api/rooms)/([^/]+)/?", url.path)
        code = read_code(page[1]) if page else None
        if url.scheme in ("http", "https") and url.host and code:
            return url.origin().with_path(f"/api/rooms/{code}")
    message = f"{link!r} is not a room's invitation link, which looks like http://HOST:PORT/r/CODE."
    raise AvalonError("invalid_invitation", message)


def refusal_of(fields: dict[str, Any]) -> AvalonError:
    return AvalonError(fields["error"], fields["message"], **fields.get("details", {}))


@dataclass(frozen=True)
class Membership:
    session: aiohttp.ClientSession
    room: URL
    token: str = field(repr=False)
    # Let in under a player's name, only to ask the table for that player's seat.
    is_returning: bool = False

    @classmethod
    async def enter(
        cls,
        session: aiohttp.ClientSession,
        room: URL,
        name: str | None,
        bot_name: str,
        on_asking: Callable[[str], None],
    ) -> Self:
        """With no `name`, go by the bot's, and number it if the room has one already."""
        give_up = time.monotonic() + _PATIENCE_SECONDS

        async def enter_as(choice: str) -> Self:
            try:
                return cls(session, room, await _ask_for_token(session, room, choice))
            except AvalonError as refusal:
                if refusal.code != "name_playing":
                    raise
            on_asking(choice)
            token = await _ask_for_seat(session, room, choice, give_up)
            return cls(session, room, token, is_returning=True)

        *first_choices, last_choice = _numbered(bot_name) if name is None else [name]
        for choice in first_choices:
            try:
                return await enter_as(choice)
            except AvalonError as refusal:
                if refusal.code not in _NAME_IN_USE:
                    raise
        return await enter_as(last_choice)

    async def leave(self) -> None:
        """One try: if the server is out of reach, the table can still vote a stand-in in."""
        with suppress(aiohttp.ClientError, TimeoutError):
            answer = await self.session.post(
                self.room / "commands",
                json={"id": uuid4().hex, "type": "leave"},
                headers={"Authorization": f"Bearer {self.token}"},
                timeout=_LEAVING,
            )
            answer.release()


def _numbered(bot_name: str) -> list[str]:
    name = bot_name.rpartition(":")[2][: MAX_NAME - len(f" {MAX_MEMBERS}")]
    return [name, *(f"{name} {number}" for number in range(2, MAX_MEMBERS + 1))]


async def _ask_for_seat(
    session: aiohttp.ClientSession, room: URL, name: str, give_up: float
) -> str:
    while True:
        try:
            return await _ask_for_token(session, room, name, returning=True)
        except AvalonError as refusal:
            if refusal.code not in _NOT_YET or time.monotonic() > give_up:
                raise
        await asyncio.sleep(_RETRY_SECONDS)


async def _ask_for_token(
    session: aiohttp.ClientSession, room: URL, name: str, *, returning: bool = False
) -> str:
    body = {"name": name, "returning": returning}
    # Never repeated after a lost answer: that could put the bot in the room twice.
    request = session.post(room / "members", json=body, timeout=_ENTERING, allow_redirects=False)
    try:
        async with request as answer:
            fields: Any = await answer.json() if answer.content_type == "application/json" else {}
    except (aiohttp.ClientError, TimeoutError, ValueError) as error:
        message = f"{room.origin()} cannot be reached: {str(error) or 'it does not answer'}."
        raise AvalonError("unreachable", message) from None

    match fields:
        case {"token": str(token)}:
            return token
        case {"error": str(), "message": str()}:
            raise refusal_of(fields)
    moved = f", and points to {answer.headers['Location']}" if "Location" in answer.headers else ""
    message = f"{room.origin()} does not answer as Avalon does: it says {answer.status}{moved}."
    raise AvalonError("unreachable", message)
