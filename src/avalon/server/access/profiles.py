"""Profiles: who a key belongs to, and carrying a change to a profile into each of its rooms."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import NamedTuple

from avalon.live.clock import now
from avalon.live.registry import RoomRegistry
from avalon.rooms.access import Introduction, Visitor
from avalon.rooms.commands import Command
from avalon.rooms.commands.profiles import ForgetProfile, RenameProfile, SignOut
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import SERVER, Room
from avalon.server.access.tokens import hashed, hashed_recovery_code, new_recovery_code, new_secret
from avalon.store.profiles import Profile, ProfileStore

MAX_DEVICES = 15
# In milliseconds.
LINK_LASTS = 10 * 60_000
_SEEN_PRECISION = 3_600_000


class SignedIn(NamedTuple):
    """A profile, and the key by which a request showed that it is theirs."""

    profile: Profile
    key: str


class ProfileRoom(NamedTuple):
    room: Room
    used_at: int


class Profiles:
    def __init__(self, registry: RoomRegistry) -> None:
        self._registry = registry
        self.store = ProfileStore(registry.store)

    async def create(self, name: str, label: str) -> tuple[str, str]:
        """Returns its first key, and its recovery code."""
        profile, recovery = new_secret(), new_recovery_code()
        await self.store.add(profile, name, hashed_recovery_code(recovery), now())
        return await self.add_device(profile, label), recovery

    async def with_key(self, key: str) -> SignedIn | None:
        profile = await self.store.with_key(hashed(key))
        if profile and now() - profile.seen_at > _SEEN_PRECISION:
            await self.store.note_seen(profile.device, now())
        return SignedIn(profile, key) if profile else None

    async def visitor(self, profile: Profile) -> Visitor:
        places = await self.store.introductions(profile.id)
        introductions = tuple(
            Introduction(place.stands_for, place.confirmed_by)
            for place in places
            if place.stands_for and place.confirmed_by
        )
        return Visitor(profile.id, profile.device, profile.name, introductions)

    async def add_device(self, profile: str, label: str) -> str:
        """Returns its key. Devices that were lost never stand in the way: the oldest goes."""
        for device in (await self.store.devices(profile))[MAX_DEVICES - 1 :]:
            await self.sign_out(profile, device.id)
        key = new_secret()
        await self.store.add_device(new_secret(), profile, hashed(key), label, now())
        return key

    async def sign_out(self, profile: str, device: str) -> None:
        # It stays on the list until it is out of every room, so that a failure can be tried again.
        await self.store.disable_device(device, profile)
        async for room, _ in self.rooms(profile):
            if any(keys.device == device for keys in room.keys):
                await self._submit(room.code, SignOut(device, id=new_secret()))
        await self.store.delete_device(device)

    async def new_link(self, profile: str) -> str:
        link = new_secret()
        await self.store.set_link("add_device", profile, hashed(link), now() + LINK_LASTS)
        return link

    async def new_recovery_code(self, profile: str) -> str:
        recovery = new_recovery_code()
        await self.store.set_recovery(profile, hashed_recovery_code(recovery), now())
        return recovery

    async def rename(self, profile: str, name: str) -> list[str]:
        """Returns the codes of the rooms that keep the old name, as where the new one is taken."""
        await self.store.rename(profile, name)
        unchanged = []
        async for room, _ in self.rooms(profile):
            try:
                await self._submit(room.code, RenameProfile(profile, name, id=new_secret()))
            except RefusedError:
                unchanged.append(room.code)
        return unchanged

    async def delete(self, profile: str) -> None:
        async for room, _ in self.rooms(profile):
            await self._submit(room.code, ForgetProfile(profile, id=new_secret()))
        await self.store.delete(profile)
        await self._registry.store.erase_deleted()

    async def rooms(self, profile: str, limit: int | None = None) -> AsyncIterator[ProfileRoom]:
        """The rooms where it has a place, the latest first."""
        used = await self.store.rooms(profile)
        for code in list(used)[:limit]:
            room = None
            # It may have been erased since the list was read.
            with suppress(RefusedError):
                room = await self._registry.read(code)
            if room:
                yield ProfileRoom(room, used[code])

    async def _submit(self, code: str, command: Command) -> None:
        await (await self._registry.open(code)).submit(SERVER, command)
