"""The tables. A released migration is never edited: a change is a new one at the end."""

from typing import Literal

from avalon.store.base import StoreError

Dialect = Literal["sqlite", "postgresql"]

_WORDS = {
    "sqlite": {"blob": "BLOB", "clustered": "WITHOUT ROWID", "unlogged": ""},
    "postgresql": {"blob": "BYTEA", "clustered": "", "unlogged": "UNLOGGED"},
}

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE rooms (
            code TEXT PRIMARY KEY,
            wake_at BIGINT,
            kept BOOLEAN NOT NULL DEFAULT FALSE
        ) {clustered}""",
        "CREATE INDEX rooms_by_wake ON rooms (wake_at) WHERE wake_at IS NOT NULL",
        """CREATE TABLE log (
            room TEXT NOT NULL REFERENCES rooms (code) ON DELETE CASCADE,
            seq BIGINT NOT NULL,
            at BIGINT NOT NULL,
            member BIGINT NOT NULL,
            command TEXT NOT NULL,
            facts {blob} NOT NULL,
            PRIMARY KEY (room, seq),
            UNIQUE (room, member, command)
        ) {clustered}""",
        """CREATE TABLE snapshots (
            room TEXT PRIMARY KEY REFERENCES rooms (code) ON DELETE CASCADE,
            seq BIGINT NOT NULL,
            snapshot {blob} NOT NULL
        )""",
        """CREATE TABLE games (
            id TEXT PRIMARY KEY,
            room TEXT NOT NULL REFERENCES rooms (code) ON DELETE CASCADE,
            number BIGINT NOT NULL,
            ended_at BIGINT NOT NULL,
            facts {blob} NOT NULL,
            UNIQUE (room, number)
        )""",
        "CREATE TABLE health (id BIGINT PRIMARY KEY, checks BIGINT NOT NULL)",
        "INSERT INTO health VALUES (1, 0)",
        # Who is connected to which node. With one node these stay empty.
        "CREATE {unlogged} TABLE nodes (node TEXT PRIMARY KEY, seen_at TIMESTAMPTZ NOT NULL)",
        """CREATE {unlogged} TABLE presence (
            node TEXT NOT NULL REFERENCES nodes (node) ON DELETE CASCADE,
            room TEXT NOT NULL,
            member BIGINT NOT NULL,
            PRIMARY KEY (room, node, member)
        )""",
    ),
    (
        "ALTER TABLE rooms ADD COLUMN erase_at BIGINT",
        # Keys, recovery codes and links are kept as hashes.
        """CREATE TABLE profiles (
            id TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            recovery TEXT NOT NULL UNIQUE,
            recovery_shown_at BIGINT,
            created_at BIGINT NOT NULL
        )""",
        """CREATE TABLE devices (
            id TEXT PRIMARY KEY,
            profile TEXT NOT NULL REFERENCES profiles (id) ON DELETE CASCADE,
            key TEXT UNIQUE,
            label TEXT NOT NULL,
            added_at BIGINT NOT NULL,
            seen_at BIGINT NOT NULL
        )""",
        "CREATE INDEX devices_by_profile ON devices (profile)",
        """CREATE TABLE links (
            purpose TEXT NOT NULL,
            target TEXT NOT NULL,
            secret TEXT NOT NULL UNIQUE,
            expires_at BIGINT NOT NULL,
            PRIMARY KEY (purpose, target)
        )""",
        # An index of the rooms' logs, written with them: where each profile has a place.
        """CREATE TABLE places (
            room TEXT NOT NULL REFERENCES rooms (code) ON DELETE CASCADE,
            profile TEXT NOT NULL,
            stands_for TEXT,
            confirmed_by TEXT,
            PRIMARY KEY (room, profile)
        ) {clustered}""",
        "CREATE INDEX places_by_profile ON places (profile)",
    ),
)


def latest_version() -> int:
    return len(MIGRATIONS)


def pending_statements(version: int, dialect: Dialect) -> list[str]:
    """What brings a database of this version up to date."""
    check_version(version)
    return [
        statement.format_map(_WORDS[dialect])
        for migration in MIGRATIONS[version:]
        for statement in migration
    ]


def check_version(version: int) -> None:
    if version > latest_version():
        raise StoreError(
            f"The database is of version {version}, from a newer Avalon than this one, which reads "
            f"up to version {latest_version()}. It has not been changed. Upgrade Avalon to open it."
        )
