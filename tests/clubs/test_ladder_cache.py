"""However its results change, a stored ladder is the one that counting them all afresh gives."""

from random import Random

import pytest
from msgspec.structs import replace

from avalon.analysis.sheets import read_sheet
from avalon.clubs.ladder import LadderBuilder, Span
from avalon.clubs.results import Result
from avalon.server import ladders as module
from avalon.server.ladders import Ladders, stored_result
from avalon.server.workers import Workers
from avalon.store import open_store
from avalon.store.results import result_steps
from harness.clubs import made_up_sheet

GAMES = [each.result for each in read_sheet(made_up_sheet("12345678", 150).encode()).games]


@pytest.fixture
async def store(database):
    opened = await open_store(database)
    yield opened
    await opened.close()


@pytest.fixture
def ladders(store, monkeypatch):
    monkeypatch.setattr(module, "_RECENT_RESULTS", 3)
    workers = Workers()
    yield Ladders(store, workers)
    workers.stop()


async def put(store, results, **more):
    await store.transaction(result_steps("league", list(map(stored_result, results)), **more))


async def test_any_changes_leave_the_ladder_right(store, ladders):
    rng, results, now = Random(1), {}, 0
    for number, game in enumerate(GAMES):
        # Many results share a moment, and a checkpoint must not fall between them.
        now += rng.random() < 0.4
        changed, more = Result(f"{rng.random():.9f}", now, "box", game), {}
        if number > 10 and rng.random() < 0.4:
            old = rng.choice(list(results.values())[-rng.choice([3, 8, 1000]) :])
            changed = replace(old, game=replace(game, void=rng.random() < 0.5))
            if rng.random() < 0.3:
                changed, more = replace(changed, played_at=rng.randint(0, now)), {"rewrites": True}
        results[changed.id] = changed
        await put(store, [changed], **more)
        if rng.random() < 0.7:
            afresh = LadderBuilder(Span())
            for result in sorted(results.values(), key=lambda each: (each.played_at, each.id)):
                afresh.add(result)
            assert await ladders.career("league", Span(), "1", "") == afresh.career("1")
            assert await ladders.ladder("league", Span(), "") == afresh.ladder()


async def test_a_new_game_or_a_recent_correction_counts_only_the_latest(
    store, ladders, monkeypatch
):
    results = [Result(str(at), at, "box", game) for at, game in enumerate(GAMES)]
    await put(store, results[:-1])
    await ladders.ladder("league", Span(), "")
    counted, add = [], LadderBuilder.add
    monkeypatch.setattr(LadderBuilder, "add", lambda *args: counted.append(add(*args)))
    for result in (results[-1], replace(results[-2], game=GAMES[0])):
        await put(store, [result])
        await ladders.ladder("league", Span(), "")
        await ladders.ladder("league", Span(), "")
    assert len(counted) == 4 + 4
