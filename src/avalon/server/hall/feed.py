"""The sockets that watch the hall. All who watch one language are sent the same bytes."""

import asyncio
from dataclasses import dataclass, field

from msgspec.structs import replace

from avalon.live.broadcast import Recipient
from avalon.records.codec import encode
from avalon.server.hall.directory import Directory, HallTables

# A crowd is told a few at a time, so that no move waits for all of it.
_SENT_AT_ONCE = 5
_PAUSE_SECONDS = 0.002


@dataclass
class _Channel:
    # What its recipients have been told.
    page: HallTables
    recipients: set[Recipient] = field(default_factory=set)


class Feed:
    def __init__(self, directory: Directory) -> None:
        self._directory = directory
        self._channels: dict[str | None, _Channel] = {}

    async def add(self, recipient: Recipient, language: str | None) -> None:
        channel = self._channels.setdefault(language, _Channel(self._directory.page(language)))
        channel.recipients.add(recipient)
        await recipient.send(encode(channel.page))

    def remove(self, recipient: Recipient, language: str | None) -> None:
        self._channels[language].recipients.discard(recipient)

    async def publish(self) -> None:
        for language, channel in list(self._channels.items()):
            before, channel.page = channel.page, self._directory.page(language)
            if channel.page == before:
                continue
            known = {table.code: table for table in before.tables}
            changed = [table for table in channel.page.tables if known.get(table.code) != table]
            frame = encode(replace(channel.page, tables=changed))
            # Whoever is added during a pause gets the new page whole, and is not in this list.
            for count, recipient in enumerate(list(channel.recipients), start=1):
                await recipient.send(frame)
                if count % _SENT_AT_ONCE == 0:
                    await asyncio.sleep(_PAUSE_SECONDS)
