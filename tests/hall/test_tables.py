"""Finding a table, quick play and the ladder, on real servers."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from harness.servers import Server, eventually
from tests.hall.steps import command_line, listed, quick_play, shown, tables, tag_of
from tests.people.steps import play_out, sabotage

FIVE = ("Ana", "Bo", "Cy", "Dev", "Eli")


async def test_a_listed_table_can_be_found_joined_and_watched(hall, connect):
    private = hall.friends(["Zed"])
    party = listed(hall, language="ko", pace="fast")
    host, code = party[0], party[0].code
    host.send("configure", roles=["merlin", "assassin", "percival"], options={"lady": True})
    host.send("add_bot")
    await connect(host, private[0])
    table = shown(
        hall, code, host="Ana", language="ko", pace="fast", people=3, bots=1, free_seats=6
    )
    assert (set(table["roles"]), table["options"]["lady"]) == (
        {"merlin", "assassin", "percival"},
        True,
    )
    assert private[0].code not in tables(hall)
    assert code in tables(hall, "?language=ko")
    assert code not in tables(hall, "?language=ja")

    player, onlooker = hall.profile("Dev").join(code), hall.profile("Eli").join(code, watching=True)
    assert [each.id in host.room["seating"] for each in (player, onlooker)] == [True, False]
    host.send("start")
    shown(hall, code, is_running=True, people=4, free_seats=0)
    assert host.request("DELETE").refusal == (409, "game_running")


async def test_a_table_is_shown_only_while_it_can_be_entered_and_someone_is_there(hall, connect):
    hosts = locked, deleted, unlisted, left, control = [listed(hall, ["Ana"])[0] for _ in range(5)]
    sockets = await connect(*hosts)
    shown(hall, control.code)
    assert {host.code for host in hosts} <= tables(hall).keys()
    locked.send("lock")
    deleted.request("DELETE").ok()
    unlisted.send("unlist")
    await sockets[3].raw.close()
    eventually(lambda: {host.code for host in hosts} & tables(hall).keys() == {control.code})
    locked.send("lock", locked=False)
    await connect(left)
    shown(hall, locked.code)
    shown(hall, left.code)


async def test_a_socket_is_sent_only_what_has_changed(hall, connect, session):
    quiet, busy = (listed(hall, ["Ana"], language="zh-Hans")[0] for _ in range(2))
    await connect(quiet, busy)
    shown(hall, busy.code)
    async with session.ws_connect(f"{hall.url}/api/hall/socket?language=zh-Hans") as socket:
        first = await socket.receive_json(timeout=30)
        assert {table["code"] for table in first["tables"]} == {quiet.code, busy.code}
        hall.profile("Bo").join(busy.code)
        change = await socket.receive_json(timeout=30)
        assert change["codes"] == [busy.code, quiet.code]
        assert [(table["code"], table["people"]) for table in change["tables"]] == [(busy.code, 2)]
        await socket.send_str("Hello")
        assert (await socket.receive(timeout=30)).data == 1003


async def test_a_listing_outlasts_a_restart_but_not_being_deserted(tmp_path, connect):
    with Server(tmp_path / "db", "--hall", pace=0.005) as server:
        kept, deserted = (listed(server, ["Ana"])[0] for _ in range(2))
        server.kill()
        server.start()
        await connect(kept)
        eventually(lambda: deserted.room["listing"] is None)
        assert list(tables(server)) == [kept.code]


def test_a_host_can_list_only_so_many_tables(hall):
    ana = hall.profile("Ana")
    rooms = [ana.host() for _ in range(6)]
    for room in rooms[:5]:
        room.send("list", language="en")
    assert rooms[5].attempt("list", language="en").refusal == (409, "too_many_listed")
    rooms[0].send("list", language="ja")
    rooms[0].send("unlist")
    rooms[5].send("list", language="en")


async def test_quick_play_seats_people_by_language_and_deals(hall, connect):
    other = quick_play(hall.profile("Min"), "ko")
    profiles = [hall.profile("Ken") for _ in range(5)]
    party = []
    for profile in profiles:
        party.append(quick_play(profile, "ja"))
        [socket] = await connect(party[-1])
        if len(party) == 2:
            assert quick_play(profile, "ja").id == party[1].id
    assert {member.code for member in party} == {party[0].code} != {other.code}
    await socket.until(lambda room: room["game"])
    names = sorted(seat["name"] for seat in socket.room["match"]["seats"])
    assert names == ["Ken", "Ken 2", "Ken 3", "Ken 4", "Ken 5"]
    assert socket.room["match"]["deadline"]
    assert quick_play(hall.profile("Late"), "ja").code != party[0].code


def test_nobody_is_left_alone_or_seated_with_someone_who_has_gone(hall):
    alone = quick_play(hall.profile("Lin"), "zh-Hant")
    gone = quick_play(hall.profile("Wei"), "zh-Hans")
    assert alone.attempt("fill_with_bots").refusal == (409, "no_bots_yet")
    alone.insist("fill_with_bots")
    assert sum(bool(seat["bot"]) for seat in alone.room["match"]["seats"]) == 4
    assert quick_play(hall.profile("Fang"), "zh-Hans").code != gone.code


def ladder(reader):
    answer = reader.request("GET", "/api/hall/ladder").ok()
    return {answer["names"][rung["player"]]: rung for rung in answer["ladder"]["rungs"]}


@pytest.fixture
def quick_hall(database, tmp_path):
    with Server(database, "--hall", log=tmp_path / "log", pace=0.002) as server:
        yield server


async def test_the_ladder_counts_listed_games_between_profiles(quick_hall, connect):
    server = quick_hall
    private, with_bot = server.friends(FIVE), listed(server, FIVE[:4])
    with_bot[0].send("add_bot")
    with_guest = server.friends(FIVE[:4])
    with_guest.append(with_guest[0].invite("Guest"))
    with_guest[0].send("list", language="en")
    party = listed(server, ("Fay", "Gus", "Hal", "Ivy", "Jo"))
    await connect(with_bot[0], with_guest[0], *party)
    for uncounted in (private, with_bot, with_guest):
        play_out(uncounted.start(), sabotage)

    wins = dict.fromkeys((member.profile.name for member in party), 0)
    for number in range(3):
        party[0].send("configure", anonymous=number == 1)
        winner = play_out(party.start())
        for member in party:
            wins[member.profile.name] += member.game["side"] == winner
    party[0].send("void", game=3)
    eventually(lambda: ladder(server).get("Fay", {}).get("rating"))
    rungs = ladder(server)
    assert {name: rung["games"] for name, rung in rungs.items()} == {
        name: {"wins": won, "of": 3} for name, won in wins.items()
    }
    own = party[1].profile.request("GET", "/api/hall/ladder").ok()
    assert own["names"][own["you"]] == "Gus"

    party[1].profile.me("PATCH", body={"name": "Gustav"}).ok()
    party[2].profile.me("DELETE").ok()
    command_line(server, "ban", tag_of(party[3].profile))
    eventually(lambda: ladder(server).keys() == {"Fay", "Gustav", "Jo"})
    assert next(iter(ladder(server).values()))["place"] == 1


async def test_several_nodes_have_one_hall(postgres, tmp_path, connect):
    url = postgres.new_database()
    with (
        Server(url, "--hall", log=tmp_path / "a", pace=0.05) as one,
        Server(url, "--hall", log=tmp_path / "b", pace=1) as other,
    ):
        party = listed(one, FIVE)
        [socket, _] = await connect(party[1].via(other), party[0])
        shown(other, party[0].code, people=5)
        play_out(party.start())
        rungs = eventually(lambda: ladder(one))
        assert [rung["games"]["of"] for rung in rungs.values()] == [1] * 5

        profiles = [one.profile(f"P{number}") for number in range(4)]
        with ThreadPoolExecutor(4) as pool:
            seated = list(pool.map(quick_play, profiles, ["ko"] * 4, [one, other] * 2))
        assert len({member.code for member in seated}) == 1

        assert command_line(one, "ban", "Bo")[0] == 0
        assert await socket.closed() == 4001
