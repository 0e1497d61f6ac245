"""The hall's tables, which are part of migration 2."""

HALL_TABLES = (
    # An index of the rooms' logs, written with them. A table that has left the hall keeps a row
    # with no entry for a while, so that every node learns of it by reading only what has changed.
    """CREATE TABLE listings (
        room TEXT PRIMARY KEY REFERENCES rooms (code) ON DELETE CASCADE,
        changed_at BIGINT NOT NULL,
        host TEXT,
        quick_language TEXT,
        entry {blob}
    )""",
    "CREATE INDEX listings_by_change ON listings (changed_at)",
    "CREATE INDEX listings_by_host ON listings (host)",
    "CREATE INDEX listings_for_quick_play ON listings (quick_language)",
    # Finished games of listed tables that have yet to be put on the ladder.
    """CREATE TABLE ladder_queue (
        game TEXT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE
    )""",
    # The ladder's results know players by these ids, so a deleted profile leaves no trace in them.
    """CREATE TABLE ladder_players (
        profile TEXT PRIMARY KEY REFERENCES profiles (id) ON DELETE CASCADE,
        player TEXT NOT NULL UNIQUE
    )""",
    # Whichever node holds a language's lease may open a table for quick play in it.
    "CREATE TABLE quick_play_leases (language TEXT PRIMARY KEY, until BIGINT NOT NULL)",
    """CREATE TABLE blocks (
        profile TEXT NOT NULL REFERENCES profiles (id) ON DELETE CASCADE,
        blocked TEXT NOT NULL REFERENCES profiles (id) ON DELETE CASCADE,
        PRIMARY KEY (profile, blocked)
    ) {clustered}""",
    "CREATE INDEX blocks_by_blocked ON blocks (blocked)",
    # A report outlasts its room. `accused` is null for a guest.
    """CREATE TABLE reports (
        id TEXT PRIMARY KEY,
        made_at BIGINT NOT NULL,
        reporter TEXT REFERENCES profiles (id) ON DELETE SET NULL,
        accused TEXT REFERENCES profiles (id) ON DELETE CASCADE,
        closed_at BIGINT,
        evidence {blob} NOT NULL
    )""",
    "CREATE INDEX reports_by_accused ON reports (accused)",
    "CREATE INDEX reports_by_reporter ON reports (reporter)",
    # `until` is null for good. `enforced_at` is null until a server has acted on it.
    """CREATE TABLE sanctions (
        profile TEXT PRIMARY KEY REFERENCES profiles (id) ON DELETE CASCADE,
        kind TEXT NOT NULL,
        made_at BIGINT NOT NULL,
        until BIGINT,
        enforced_at BIGINT
    )""",
    "CREATE TABLE operators (profile TEXT PRIMARY KEY REFERENCES profiles (id) ON DELETE CASCADE)",
)
