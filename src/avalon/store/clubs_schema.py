"""The tables of results and clubs, which are part of migration 2."""

CLUB_TABLES = (
    # A league is any set of results that has a ladder. Each club is one, under the club's id.
    # `revision` grows with every write. `rewritten` is the last that redated or deleted a result.
    """CREATE TABLE leagues (
        id TEXT PRIMARY KEY,
        revision BIGINT NOT NULL,
        rewritten BIGINT NOT NULL
    )""",
    # `players` has their ids, each between spaces. `batch` is the import that brought the result.
    """CREATE TABLE results (
        league TEXT NOT NULL REFERENCES leagues (id) ON DELETE CASCADE,
        id TEXT NOT NULL,
        played_at BIGINT NOT NULL,
        revision BIGINT NOT NULL,
        players TEXT NOT NULL,
        batch TEXT,
        result {blob} NOT NULL,
        PRIMARY KEY (league, id)
    )""",
    "CREATE INDEX results_in_order ON results (league, played_at, id)",
    "CREATE INDEX results_by_revision ON results (league, revision, played_at)",
    # A cache. Any row can be deleted, and is then worked out again from the results.
    """CREATE TABLE ladders (
        league TEXT NOT NULL REFERENCES leagues (id) ON DELETE CASCADE,
        span TEXT NOT NULL,
        basis TEXT NOT NULL,
        revision BIGINT NOT NULL,
        ladder {blob} NOT NULL,
        builder {blob} NOT NULL,
        PRIMARY KEY (league, span)
    )""",
    """CREATE TABLE clubs (
        id TEXT PRIMARY KEY REFERENCES leagues (id) ON DELETE CASCADE,
        revision BIGINT NOT NULL,
        changed_at BIGINT NOT NULL,
        deleted_at BIGINT,
        club {blob} NOT NULL
    )""",
    # These two are indexes of the clubs, written with them.
    """CREATE TABLE club_profiles (
        profile TEXT NOT NULL,
        club TEXT NOT NULL REFERENCES clubs (id) ON DELETE CASCADE,
        PRIMARY KEY (profile, club)
    ) {clustered}""",
    "CREATE INDEX club_profiles_by_club ON club_profiles (club)",
    """CREATE TABLE club_rooms (
        room TEXT PRIMARY KEY REFERENCES rooms (code) ON DELETE CASCADE,
        club TEXT NOT NULL REFERENCES clubs (id) ON DELETE CASCADE,
        games_taken BIGINT NOT NULL
    ) {clustered}""",
    "CREATE INDEX club_rooms_by_club ON club_rooms (club)",
)
