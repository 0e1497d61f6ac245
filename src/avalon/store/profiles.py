"""Profiles, their devices, and links that work once. Every secret arrives here as a hash."""

from typing import Literal, NamedTuple

from avalon.store.base import Place, Store
from avalon.store.sql import LAST_USED

LinkPurpose = Literal["add_device", "hand_back", "operator"]


class Profile(NamedTuple):
    id: str
    name: str
    recovery_shown_at: int | None
    # The device whose key it was found by.
    device: str
    seen_at: int


class Device(NamedTuple):
    id: str
    label: str
    added_at: int
    seen_at: int


_WITH_KEY = """
    SELECT profiles.id, name, recovery_shown_at, devices.id, seen_at
    FROM devices JOIN profiles ON profiles.id = devices.profile WHERE key = $1"""
_DEVICES = """
    SELECT id, label, added_at, seen_at FROM devices
    WHERE profile = $1 ORDER BY seen_at DESC, added_at DESC"""
_ROOMS = f"""
    SELECT code, {LAST_USED} AS at FROM places JOIN rooms ON code = places.room
    WHERE profile = $1 ORDER BY at DESC"""
_INTRODUCTIONS = """
    SELECT DISTINCT profile, stands_for, confirmed_by FROM places
    WHERE profile = $1 AND stands_for IS NOT NULL AND confirmed_by IS NOT NULL"""
_SET_LINK = """
    INSERT INTO links (purpose, target, secret, expires_at) VALUES ($1, $2, $3, $4)
    ON CONFLICT (purpose, target) DO UPDATE
    SET secret = excluded.secret, expires_at = excluded.expires_at"""
_FIND_LINK = "SELECT target FROM links WHERE purpose = $1 AND secret = $2 AND expires_at > $3"
_USE_LINK = """
    DELETE FROM links WHERE purpose = $1 AND secret = $2 AND expires_at > $3 RETURNING target"""
_EXPIRE_PROFILES = """
    DELETE FROM profiles WHERE created_at < $1
    AND NOT EXISTS (SELECT 1 FROM places WHERE profile = profiles.id)
    AND NOT EXISTS (SELECT 1 FROM club_profiles WHERE profile = profiles.id)
    AND NOT EXISTS (SELECT 1 FROM devices WHERE profile = profiles.id AND seen_at >= $1)"""


class ProfileStore:
    def __init__(self, store: Store) -> None:
        self._rows = store.rows

    async def add(self, profile: str, name: str, recovery: str, now: int) -> None:
        insert = "INSERT INTO profiles (id, name, recovery, created_at) VALUES ($1, $2, $3, $4)"
        await self._rows(insert, profile, name, recovery, now)

    async def with_key(self, key: str) -> Profile | None:
        return next((Profile(*row) for row in await self._rows(_WITH_KEY, key)), None)

    async def with_recovery(self, recovery: str) -> str | None:
        return _only(await self._rows("SELECT id FROM profiles WHERE recovery = $1", recovery))

    async def rename(self, profile: str, name: str) -> None:
        await self._rows("UPDATE profiles SET name = $2 WHERE id = $1", profile, name)

    async def set_recovery(self, profile: str, recovery: str, now: int) -> None:
        update = "UPDATE profiles SET recovery = $2, recovery_shown_at = $3 WHERE id = $1"
        await self._rows(update, profile, recovery, now)

    async def delete(self, profile: str) -> None:
        await self._rows("DELETE FROM links WHERE target = $1", profile)
        await self._rows("DELETE FROM profiles WHERE id = $1", profile)

    async def add_device(self, device: str, profile: str, key: str, label: str, now: int) -> None:
        insert = "INSERT INTO devices VALUES ($1, $2, $3, $4, $5, $5)"
        await self._rows(insert, device, profile, key, label, now)

    async def devices(self, profile: str) -> list[Device]:
        """The one that was seen last comes first."""
        return [Device(*row) for row in await self._rows(_DEVICES, profile)]

    async def note_seen(self, device: str, now: int) -> None:
        await self._rows("UPDATE devices SET seen_at = $2 WHERE id = $1", device, now)

    async def disable_device(self, device: str, profile: str) -> None:
        """Its key stops working, and so does any link for adding a device that it may have made."""
        await self._rows("UPDATE devices SET key = NULL WHERE id = $1", device)
        await self._rows("DELETE FROM links WHERE target = $1", profile)

    async def delete_device(self, device: str) -> None:
        await self._rows("DELETE FROM devices WHERE id = $1", device)

    async def rooms(self, profile: str) -> dict[str, int]:
        """The codes of its rooms, each with when it was last used, the latest first."""
        return dict(await self._rows(_ROOMS, profile))

    async def introductions(self, profile: str) -> list[Place]:
        return [Place(*row) for row in await self._rows(_INTRODUCTIONS, profile)]

    async def set_link(self, purpose: LinkPurpose, target: str, secret: str, expires: int) -> None:
        """It replaces any earlier link for the same target."""
        await self._rows(_SET_LINK, purpose, target, secret, expires)

    async def find_link(self, purpose: LinkPurpose, secret: str, now: int) -> str | None:
        return _only(await self._rows(_FIND_LINK, purpose, secret, now))

    async def use_link(self, purpose: LinkPurpose, secret: str, now: int) -> str | None:
        return _only(await self._rows(_USE_LINK, purpose, secret, now))

    async def expire(self, unused_since: int, now: int) -> None:
        """Delete old links, and profiles that have no room or club and have long gone unused."""
        await self._rows("DELETE FROM links WHERE expires_at < $1", now)
        await self._rows(_EXPIRE_PROFILES, unused_since)


def _only(rows: list[tuple[str]]) -> str | None:
    return rows[0][0] if rows else None
