"""A room in memory, which is a cache of its log: decide, commit, and only then tell anyone."""

import asyncio
from enum import Enum, auto
from random import Random
from typing import Any

from avalon.engine import AvalonError
from avalon.live import logs
from avalon.live.broadcast import Broadcaster, Subscriber
from avalon.live.clock import now
from avalon.live.presence import Presence
from avalon.live.room_log import index_of, replayed, restored, with_places
from avalon.live.scheduler import Scheduler
from avalon.rooms import storage
from avalon.rooms.commands import Command, Context, outcome
from avalon.rooms.refusal import RefusedError, room_deleted
from avalon.rooms.room import SERVER, Room
from avalon.rooms.schedule import schedule
from avalon.rooms.views import SharedView, applicants_view, own_view, shared_view, whole_view
from avalon.store import Append, Appended, Entry, RoomIndex, Store, StoredGame, StoredRoom

# Opening a room replays at most this many entries.
SNAPSHOT_EVERY = 200
_MAX_CLASHES = 50


class _Attempt(Enum):
    STORED = auto()
    NO_CHANGE = auto()
    CLASH = auto()


class CodeTakenError(Exception):
    """A new room was given the code of one that exists."""


class LiveRoom:
    def __init__(self, code: str, store: Store, rng: Random, pace: float) -> None:
        self.room = Room(code)
        self.seq = 0
        self.broadcaster = Broadcaster()
        self.presence = Presence(self.broadcaster, pace)
        self.used_at = now()
        self.erased = False
        self.damaged = False
        self._store = store
        self._rng = rng
        self._pace = pace
        self._index = RoomIndex()
        self._lock = asyncio.Lock()
        self._scheduler = Scheduler(self.submit, self.publish, pace)

    def restore(self, stored: StoredRoom) -> None:
        self._take_in(restored(self.room.code, stored), stored.snapshot_seq + len(stored.entries))

    def member_with(self, token_hash: str) -> int | None:
        keys = self.room.keys_with(token_hash)
        return keys.member if keys and not keys.dormant else None

    def view(self, member: int) -> dict[str, Any]:
        if applicant := self.room.applicant(member):
            return applicants_view(self.room, applicant)
        return whole_view(self._shared_view(), own_view(self.room, member))

    async def submit(self, member: int, command: Command, token_hash: str | None = None) -> None:
        """Return once the command is stored, now or on an earlier try. Raise if it is refused."""
        self.used_at = now()
        async with self._lock:
            for _ in range(_MAX_CLASHES):
                refusal = None
                attempt = _Attempt.CLASH
                try:
                    # The token may have been withdrawn while this waited for its turn.
                    if token_hash and self.member_with(token_hash) != member:
                        raise RefusedError("not_a_member")
                    attempt = await self._try(member, command)
                except AvalonError as error:
                    refusal = error
                if attempt is _Attempt.STORED:
                    return
                if self.seq == 0:
                    raise refusal or CodeTakenError
                # Nothing else is final until the log has been consulted.
                repeated = await self._store.has_command(self.room.code, member, command.id)
                behind = await self._catch_up()
                if repeated or (attempt is _Attempt.NO_CHANGE and not behind):
                    return
                if refusal and not behind:
                    raise refusal
            raise RefusedError("try_again")

    async def refresh(self, up_to: int | None = None) -> None:
        """Take in whatever is in the log but not yet in memory."""
        async with self._lock:
            if up_to is None or up_to > self.seq:
                await self._catch_up()

    async def watch(self, subscriber: Subscriber) -> None:
        self.broadcaster.add(subscriber)
        await self._presence_changed()

    async def unwatch(self, subscriber: Subscriber) -> None:
        self.used_at = now()
        self.broadcaster.remove(subscriber)
        self.presence.heard(subscriber.member)
        await self._presence_changed()

    async def publish(self) -> None:
        if self.room.deleted_at is not None:
            for subscriber in self.broadcaster.subscribers:
                await self.broadcaster.dismiss(subscriber, room_deleted())
        elif self.broadcaster.subscribers:
            if self.broadcaster.follow_tokens(self.room):
                self._tell_peers_who_is_here()
            await self.broadcaster.show(self.room, self._shared_view())

    async def vanish(self) -> None:
        """The room is no longer in the store."""
        self.erased = True
        self.stop()
        for subscriber in self.broadcaster.subscribers:
            await self.broadcaster.dismiss(subscriber, RefusedError("no_such_room"))

    def stop(self) -> None:
        self._scheduler.stop()

    @property
    def is_busy(self) -> bool:
        has_actions = self._index.wake_at and not self.damaged
        return bool(self.broadcaster.subscribers or self._lock.locked() or has_actions)

    async def _presence_changed(self) -> None:
        self._tell_peers_who_is_here()
        await self.publish()

    def _tell_peers_who_is_here(self) -> None:
        if self._store.peers:
            self._store.peers.set_connected(self.room.code, self.presence.on_this_node())

    def _shared_view(self) -> SharedView:
        away = self.presence.away(self.room)
        return shared_view(self.room, away, self._scheduler.is_long_wait())

    async def _try(self, member: int, command: Command) -> _Attempt:
        at = now()
        if member != SERVER:
            self.presence.heard(member)
        context = Context(member, at, self._rng, self.presence.is_gone, self._pace)
        facts, room = outcome(command, self.room, context)
        if not facts:
            return _Attempt.NO_CHANGE
        entry = Entry(self.seq + 1, at, storage.encode_facts(facts))
        pending = schedule(room, self._pace)
        index = index_of(room, pending)
        game = self._finished_game(room)
        snapshot = storage.encode_room(room) if game or entry.seq % SNAPSHOT_EVERY == 0 else None
        new_index = None if index == self._index else index

        write = Append(room.code, entry, member, command.id, snapshot, new_index, game)
        if room.people is not self.room.people or room.keys is not self.room.keys:
            write = with_places(write, self.room, room)
        if await self._store.append(write) is Appended.CLASH:
            return _Attempt.CLASH
        self.room, self.seq, self._index = room, entry.seq, index
        self._scheduler.update(room, pending)
        await self.publish()
        if game:
            logs.info("game_ended", room=room.code, game=game.number)
        return _Attempt.STORED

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
            try:
                room = replayed(self.room, self.seq, entries)
            except Exception as error:
                raise self._damage(error) from None
            self._take_in(room, self.seq + len(entries))
            await self.publish()
        return bool(entries)

    def _take_in(self, room: Room, seq: int) -> None:
        self.room, self.seq, self.damaged = room, seq, False
        pending = schedule(room, self._pace)
        self._index = index_of(room, pending)
        self._scheduler.update(room, pending)

    def _damage(self, error: Exception) -> RefusedError:
        if not self.damaged:
            logs.failure("room_damaged", error, room=self.room.code)
        self.damaged = True
        self.stop()
        return RefusedError("room_damaged")
