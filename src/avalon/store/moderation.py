"""The hall's blocks, reports, mutes and bans, and its operators. Players are profiles' ids."""

from typing import Literal, NamedTuple

from avalon.store.base import Store

SanctionKind = Literal["mute", "ban"]


class StoredReport(NamedTuple):
    id: str
    made_at: int
    closed_at: int | None
    reporter_name: str | None
    accused: str | None
    accused_name: str | None
    # How many different people have reported them, in all the reports that are kept.
    reporters: int
    evidence: bytes


class StoredSanction(NamedTuple):
    profile: str
    name: str
    kind: SanctionKind
    until: int | None


_BLOCKED_BY = """
    SELECT id, name FROM blocks JOIN profiles ON id = blocked WHERE profile = $1 ORDER BY name"""
_BLOCKED_EITHER_WAY = """
    SELECT blocked FROM blocks WHERE profile = $1
    UNION SELECT profile FROM blocks WHERE blocked = $1"""
_BLOCK = "INSERT INTO blocks SELECT $1, id FROM profiles WHERE id = $2 ON CONFLICT DO NOTHING"
_ADD_REPORT = """
    INSERT INTO reports (id, made_at, reporter, accused, evidence)
    VALUES ($1, $2, $3, (SELECT id FROM profiles WHERE id = $4), $5) ON CONFLICT DO NOTHING"""
_REPORTS = """
    SELECT reports.id, made_at, closed_at, sender.name, accused, subject.name,
        (SELECT count(DISTINCT reporter) FROM reports AS others
            WHERE others.accused = reports.accused),
        evidence
    FROM reports
    LEFT JOIN profiles AS sender ON sender.id = reporter
    LEFT JOIN profiles AS subject ON subject.id = accused
    WHERE {} LIMIT $1"""
_OPEN = "closed_at IS NULL ORDER BY made_at"
_CLOSED = "closed_at IS NOT NULL ORDER BY closed_at DESC"
_CLOSE_REPORT = "UPDATE reports SET closed_at = coalesce(closed_at, $2) WHERE id = $1 RETURNING id"
_CLOSE_REPORTS_ON = "UPDATE reports SET closed_at = $2 WHERE accused = $1 AND closed_at IS NULL"
_SANCTIONS = """
    SELECT profile, name, kind, until FROM sanctions JOIN profiles ON id = profile
    WHERE (until IS NULL OR until > $1)"""
_SET_SANCTION = """
    INSERT INTO sanctions (profile, kind, made_at, until)
    SELECT id, $2, $3, $4 FROM profiles WHERE id = $1
    ON CONFLICT (profile) DO UPDATE
    SET kind = excluded.kind, made_at = excluded.made_at, until = excluded.until, enforced_at = NULL
    RETURNING profile"""
_BANS_TO_ENFORCE = "SELECT profile FROM sanctions WHERE kind = 'ban' AND enforced_at IS NULL"
_OPERATORS = "SELECT id, name FROM operators JOIN profiles ON id = profile ORDER BY name"
_PROFILES_CALLED = "SELECT id, name FROM profiles WHERE name = $1 OR '@' || substr(id, 1, $2) = $1"


class ModerationStore:
    def __init__(self, store: Store) -> None:
        self._rows = store.rows

    async def blocked_by(self, profile: str) -> dict[str, str]:
        """Their names, by id."""
        return dict(await self._rows(_BLOCKED_BY, profile))

    async def blocked_either_way(self, profile: str) -> set[str]:
        return {other for (other,) in await self._rows(_BLOCKED_EITHER_WAY, profile)}

    async def block(self, profile: str, other: str) -> None:
        await self._rows(_BLOCK, profile, other)

    async def unblock(self, profile: str, other: str) -> None:
        await self._rows("DELETE FROM blocks WHERE profile = $1 AND blocked = $2", profile, other)

    async def add_report(
        self, report: str, now: int, reporter: str, accused: str | None, evidence: bytes
    ) -> None:
        await self._rows(_ADD_REPORT, report, now, reporter, accused, evidence)

    async def reports(self, limit: int, *, closed: bool = False) -> list[StoredReport]:
        """The open ones, oldest first; or the closed ones, latest first."""
        query = _REPORTS.format(_CLOSED if closed else _OPEN)
        return [StoredReport(*row) for row in await self._rows(query, limit)]

    async def count_open_reports(self) -> int:
        [(count,)] = await self._rows("SELECT count(*) FROM reports WHERE closed_at IS NULL")
        return int(count)

    async def close_report(self, report: str, now: int) -> bool:
        """False if there is no such report."""
        return bool(await self._rows(_CLOSE_REPORT, report, now))

    async def sanction_of(self, profile: str, now: int) -> StoredSanction | None:
        rows = await self._rows(f"{_SANCTIONS} AND profile = $2", now, profile)
        return StoredSanction(*rows[0]) if rows else None

    async def sanctions(self, now: int) -> list[StoredSanction]:
        rows = await self._rows(f"{_SANCTIONS} ORDER BY made_at DESC", now)
        return [StoredSanction(*row) for row in rows]

    async def sanction(self, profile: str, kind: SanctionKind, now: int, until: int | None) -> bool:
        """Replace any earlier one, and close the reports on them. False if they are unknown."""
        is_known = bool(await self._rows(_SET_SANCTION, profile, kind, now, until))
        await self._rows(_CLOSE_REPORTS_ON, profile, now)
        return is_known

    async def pardon(self, profile: str) -> None:
        await self._rows("DELETE FROM sanctions WHERE profile = $1", profile)

    async def bans_to_enforce(self) -> list[str]:
        return [profile for (profile,) in await self._rows(_BANS_TO_ENFORCE)]

    async def note_enforced(self, profile: str, now: int) -> None:
        await self._rows("UPDATE sanctions SET enforced_at = $2 WHERE profile = $1", profile, now)

    async def operators(self) -> dict[str, str]:
        """Their names, by id."""
        return dict(await self._rows(_OPERATORS))

    async def add_operator(self, profile: str) -> None:
        await self._rows("INSERT INTO operators VALUES ($1) ON CONFLICT DO NOTHING", profile)

    async def remove_operator(self, profile: str) -> None:
        await self._rows("DELETE FROM operators WHERE profile = $1", profile)

    async def profiles_called(self, name_or_tag: str, tag_length: int) -> dict[str, str]:
        """Their names, by id. A tag is an @ and the start of an id."""
        return dict(await self._rows(_PROFILES_CALLED, name_or_tag, tag_length))

    async def expire(self, reported_before: int, now: int) -> None:
        await self._rows("DELETE FROM reports WHERE made_at < $1", reported_before)
        await self._rows("DELETE FROM sanctions WHERE until < $1", now)
