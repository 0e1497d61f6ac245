"""A room in memory, which is a cache of its log: decide, commit, and only then tell anyone."""

import asyncio
from random import Random
from typing import Any

from avalon.engine import AvalonError
from avalon.rooms import storage
from avalon.rooms.commands import Command, Context, outcome
from avalon.rooms.duties import Duty, duties
from avalon.rooms.facts import after
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import SERVER, Room
from avalon.rooms.views import SharedView, own_view, shared_view, whole_view
from avalon.server import logs
from avalon.server.audience import Audience, Watcher
from avalon.server.clock import now
from avalon.server.presence import Presence
from avalon.server.steward import Steward
from avalon.store import Append, Appended, Entry, Marks, Store, StoredGame, StoredRoom

# Opening a room replays at most this many entries.
SNAPSHOT_EVERY = 200
_MAX_CLASHES = 50


class CodeTakenError(Exception):
    """A new room was given the code of one that exists."""


class LiveRoom:
    def __init__(self, code: str, store: Store, chance: Random, pace: float) -> None:
        self.room = Room(code)
        self.seq = 0
        self.audience = Audience()
        self.presence = Presence(self.audience, pace)
        self.used_at = now()
        self.deleted = False
        self.damaged = False
        self._store = store
        self._chance = chance
        self._pace = pace
        self._marks = Marks()
        self._lock = asyncio.Lock()
        self._steward = Steward(self, pace)

    def restore(self, stored: StoredRoom) -> None:
        try:
            self.room = storage.decode_room(stored.snapshot) if stored.snapshot else self.room
        except Exception as error:
            raise self._damage(error) from None
        self.seq = stored.snapshot_seq
        self._replay(stored.entries)

    def member_with(self, token_hash: str) -> int | None:
        return next((keys.member for keys in self.room.keys if keys.token == token_hash), None)

    def view(self, member: int) -> dict[str, Any]:
        return whole_view(self._shared_view(), own_view(self.room, member))

    async def submit(self, member: int, command: Command, token_hash: str | None = None) -> None:
        """Return once the command is stored, now or on an earlier try. Raise if it is refused."""
        self.used_at = now()
        async with self._lock:
            for _ in range(_MAX_CLASHES):
                refusal = None
                try:
                    # The token may have been withdrawn while this waited for its turn.
                    if token_hash and self.member_with(token_hash) != member:
                        raise RefusedError("not_a_member")
                    if await self._try(member, command):
                        return
                except AvalonError as error:
                    refusal = error
                if self.seq == 0:
                    raise refusal or CodeTakenError
                # Neither a refusal nor a clash is final until the log has been consulted.
                repeated = await self._store.has_command(self.room.code, member, command.id)
                behind = await self._catch_up()
                if repeated:
                    return
                if refusal and not behind:
                    raise refusal
            raise RefusedError("try_again")

    async def refresh(self, up_to: int | None = None) -> None:
        """Take in whatever is in the log but not yet in memory."""
        async with self._lock:
            if up_to is None or up_to > self.seq:
                await self._catch_up()

    async def watch(self, watcher: Watcher) -> None:
        self.audience.add(watcher)
        await self._presence_changed()

    async def unwatch(self, watcher: Watcher) -> None:
        self.used_at = now()
        self.audience.remove(watcher)
        self.presence.heard(watcher.member)
        await self._presence_changed()

    async def publish(self) -> None:
        if self.audience.watchers:
            await self.audience.show(self.room, self._shared_view())

    async def vanish(self) -> None:
        """The room has been deleted."""
        self.deleted = True
        self.stop()
        for watcher in self.audience.watchers:
            await self.audience.dismiss(watcher, "no_such_room")

    def stop(self) -> None:
        self._steward.stop()

    @property
    def is_busy(self) -> bool:
        has_duties = self._marks.wake_at and not self.damaged
        return bool(self.audience.watchers or self._lock.locked() or has_duties)

    async def _presence_changed(self) -> None:
        if self._store.peers:
            self._store.peers.set_connected(self.room.code, self.presence.on_this_node())
        await self.publish()

    def _shared_view(self) -> SharedView:
        away = self.presence.away(self.room)
        return shared_view(self.room, away, self._steward.is_long_wait())

    async def _try(self, member: int, command: Command) -> bool:
        at = now()
        if member != SERVER:
            self.presence.heard(member)
        context = Context(member, at, self._chance, self.presence.is_gone)
        facts, room = outcome(command, self.room, context)
        entry = Entry(self.seq + 1, at, storage.encode_facts(facts))
        pending = duties(room, self._pace)
        marks = _marks_of(room, pending)
        game = self._finished_game(room)
        snapshot = storage.encode_room(room) if game or entry.seq % SNAPSHOT_EVERY == 0 else None
        new_marks = None if marks == self._marks else marks

        write = Append(room.code, entry, member, command.id, snapshot, new_marks, game)
        if await self._store.append(write) is Appended.CLASH:
            return False
        self.room, self.seq, self._marks = room, entry.seq, marks
        self._steward.review(room, pending)
        await self.publish()
        if game:
            logs.info("game_ended", room=room.code, game=game.number)
        return True

    def _finished_game(self, room: Room) -> StoredGame | None:
        if room.games_finished == self.room.games_finished:
            return None
        assert room.play
        facts = storage.encode_finished_game(room)
        return StoredGame(room.play.dealt.id, room.games_finished, facts)

    async def _catch_up(self) -> bool:
        entries = await self._store.entries_after(self.room.code, self.seq)
        if entries is None:
            await self.vanish()
            raise RefusedError("no_such_room")
        if entries:
            self._replay(entries)
            await self.publish()
        return bool(entries)

    def _replay(self, entries: list[Entry]) -> None:
        room = self.room
        try:
            for seq, entry in enumerate(entries, start=self.seq + 1):
                if entry.seq != seq:
                    raise LookupError(seq)
                room = after(room, storage.decode_facts(entry.facts), entry.at)
        except Exception as error:
            raise self._damage(error) from None
        self.room, self.seq, self.damaged = room, self.seq + len(entries), False
        pending = duties(room, self._pace)
        self._marks = _marks_of(room, pending)
        self._steward.review(room, pending)

    def _damage(self, error: Exception) -> RefusedError:
        if not self.damaged:
            logs.failure("room_damaged", error, room=self.room.code)
        self.damaged = True
        self.stop()
        return RefusedError("room_damaged")


def _marks_of(room: Room, pending: list[Duty]) -> Marks:
    kept = bool(room.games_finished or room.play)
    return Marks(min(pending).due if pending else None, kept)
