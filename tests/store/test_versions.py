import asyncio
import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from avalon.cli import main
from avalon.records import read_game, read_games
from avalon.records.record import VERSION
from avalon.store import StoreError, is_postgres, open_store, schema
from harness.servers import Member, Party, Profile, Server
from harness.stacked import MASKS, eager

FIXTURES = Path(__file__).parent.parent / "fixtures"
DATABASE_VERSIONS = range(1, len(schema.MIGRATIONS) + 1)


def contains(now, then):
    """Whether all that was shown then is still shown. Later versions may add keys."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(contains(now.get(key), then[key]) for key in then)
    if isinstance(then, list):
        return isinstance(now, list) and len(now) == len(then) and all(map(contains, now, then))
    return now == then


def unpack(name, file):
    file.write_bytes(gzip.decompress((FIXTURES / f"{name}.db.gz").read_bytes()))
    return file


def parties_as_stored(name, server):
    expected = json.loads(gzip.decompress((FIXTURES / f"{name}.json.gz").read_bytes()))
    for code, views in expected.items():
        party = Party(Member(server, code, token) for token in views)
        for member, view in zip(party, views.values(), strict=True):
            room = member.room
            # Advice on a deck is not stored, and later versions give more of it.
            assert set(room["deck"]["remarks"]) >= set(view["deck"].pop("remarks"))
            assert contains(room, view)
        yield party


@pytest.mark.parametrize("version", DATABASE_VERSIONS)
def test_a_stored_database_opens_whole_and_plays_on(version, opened):
    with opened(version) as server:
        for party in parties_as_stored(f"database-{version}", server):
            if party[0].game["winner"]:
                party.start()
            party.play_until("over")


@pytest.mark.parametrize("version", DATABASE_VERSIONS)
def test_so_does_one_with_add_ons(version, tmp_path):
    name = f"database-{version}-add-ons"
    with Server(unpack(name, tmp_path / "avalon.db")) as server:
        finished, running = parties_as_stored(name, server)
        record = server.request("GET", f"/api/reviews/{finished[0].room['review']}/record").ok()
        assert read_game(record).game.outcome.reason == "assassination"
        assert finished[0].request("GET", "/history").ok()["games"][0]["roles"] == MASKS
        running.play_until("over", eager)


@pytest.fixture
def opened(database, tmp_path):
    """A server on a stored database, moved to PostgreSQL first if that is the kind being tested."""

    def open_version(version):
        file = unpack(f"database-{version}", tmp_path / "avalon.db")
        if is_postgres(database):
            assert main(["transfer", database, "--database", str(file)]) == 0
        return Server(database, log=tmp_path / "log")

    return open_version


def test_in_a_database_of_version_1_the_host_is_owner_and_tokens_become_profiles(opened):
    as_released = json.loads((FIXTURES / "database-1-history.json").read_text(encoding="utf-8"))
    with opened(1) as server:
        party, _ = parties_as_stored("database-1", server)
        assert contains(party[1].request("GET", "/history").ok(), as_released)

        party[1].insist("make_host", member=2)
        assert (party[0].room["rank"], party[1].request("DELETE").status) == ("owner", 403)
        ana = server.profile("Ana")
        assert ana.knock(party[0].code, party[0].token).ok()["token"] == party[0].token
        assert ana.on_new_device().join(party[0].code).room["rank"] == "owner"
        assert ana.me(path="/results").ok()["standing"]["games"]["of"] == 1
        assert contains(party[1].request("GET", "/history").ok(), as_released)


def test_stored_keys_and_recovery_codes_still_work(opened):
    with opened(2) as server:
        party, _ = parties_as_stored("database-2", server)
        stored = json.loads((FIXTURES / "database-2-profiles.json").read_text(encoding="utf-8"))
        for member, fields in zip(party, stored, strict=True):
            profile = Profile(**fields | {"server": server})
            devices = profile, profile.on_new_device()
            assert [device.join(member.code).id for device in devices] == [member.id] * 2


def test_version_1_tables_in_postgresql_are_migrated_in_place(postgres, monkeypatch, tmp_path):
    url, file = postgres.new_database(), unpack("database-1", tmp_path / "avalon.db")
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:1])
        assert main(["transfer", url, "--database", str(file)]) == 0
    with Server(url, log=tmp_path / "log") as server:
        party, _ = parties_as_stored("database-1", server)
        assert server.profile("Fay").join(party[0].code).room["owner"] == 1


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_stored_records_replay(version):
    records = list(read_games(FIXTURES / f"records-{version}.jsonl"))
    assert [record.game.outcome and record.game.outcome.reason for record in records] == [
        "quests",
        "assassination",
        None,
    ]


async def test_a_migration_runs_once_when_nodes_start_together(postgres, monkeypatch):
    url = postgres.new_database()
    for _ in ("a new database", "one that is a version behind"):
        stores = await asyncio.gather(*(open_store(url) for _ in range(4)))
        await asyncio.gather(*(store.close() for store in stores))
        later = ("CREATE TABLE later (n INT)", "INSERT INTO later VALUES (1)")
        monkeypatch.setattr(
            schema, "MIGRATIONS", (*schema.MIGRATIONS[: DATABASE_VERSIONS[-1]], later)
        )
    assert postgres.query(url, "SELECT count(*) FROM later") == "1"


async def test_a_failed_migration_changes_nothing(database, monkeypatch):
    await (await open_store(database)).close()
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, ("DROP TABLE health", "NONSENSE")))
        with pytest.raises(StoreError):
            await open_store(database)
    store = await open_store(database)
    await store.check()
    await store.close()


async def test_a_database_from_a_newer_version_is_refused_untouched(database, monkeypatch, request):
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, ("CREATE TABLE later (n INT)",)))
        await (await open_store(database)).close()

    def content():
        if not is_postgres(database):
            return Path(database).read_bytes()
        dump = request.getfixturevalue("postgres").run("pg_dump", database, check=True).stdout
        return [line for line in dump.splitlines() if "restrict" not in line]

    before = content()
    with pytest.raises(StoreError, match="from a newer Avalon"):
        await open_store(database)
    assert content() == before


@pytest.mark.parametrize("kind", ["another program's database", "not a database"])
def test_a_file_that_is_not_ours_is_refused_untouched(tmp_path, kind):
    file = tmp_path / "precious"
    if kind == "not a database":
        file.write_text("Dear diary, " * 100)
    else:
        with closing(sqlite3.connect(file)) as other:
            other.execute("CREATE TABLE recipes (name TEXT)")
    before = file.read_bytes()
    with pytest.raises(StoreError, match=kind):
        asyncio.run(open_store(str(file)))
    assert file.read_bytes() == before
