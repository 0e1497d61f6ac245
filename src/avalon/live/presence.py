"""Who is connected to a room. It is not in the log: a restart finds it out afresh."""

from avalon.live.broadcast import Broadcaster
from avalon.live.clock import now
from avalon.rooms.room import Room

GONE_AFTER = 20_000


class Presence:
    def __init__(self, broadcaster: Broadcaster, pace: float) -> None:
        self._broadcaster = broadcaster
        self._patience = GONE_AFTER * pace
        self._since = now()
        self._last_heard: dict[int, int] = {}
        self._elsewhere: frozenset[int] = frozenset()
        self._away: tuple[object, tuple[int, ...]] = (None, ())

    def heard(self, member: int) -> None:
        self._last_heard[member] = now()

    def set_elsewhere(self, members: frozenset[int]) -> bool:
        """Take note of who is connected to other nodes, and return whether that is news."""
        before, self._elsewhere = self._elsewhere, members
        for member in before - members:
            self.heard(member)
        return before != members

    def on_this_node(self) -> set[int]:
        return {subscriber.member for subscriber in self._broadcaster.subscribers}

    def connected(self) -> set[int]:
        return self.on_this_node() | self._elsewhere

    def away(self, room: Room) -> tuple[int, ...]:
        subscribers = self._broadcaster.subscribers
        basis = (room.members, room.keys, room.aliases, subscribers, self._elsewhere)
        if self._away[0] != basis:
            # An anonymous player who was seen to be away would be known by their silent seat.
            here = self.connected() | {alias.member for alias in room.aliases}
            away = (
                member.id for member in room.members if not member.bot and member.id not in here
            )
            self._away = (basis, tuple(away))
        return self._away[1]

    def is_gone(self, member: int) -> bool:
        silent_for = now() - self._last_heard.get(member, self._since)
        return member not in self.connected() and silent_for > self._patience
