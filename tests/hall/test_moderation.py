"""Blocks, reports, mutes and bans: on their routes, and from the command line."""

import pytest

from avalon.store import open_store
from avalon.store.moderation import ModerationStore
from avalon.store.profiles import ProfileStore
from harness.servers import Server, eventually
from tests.hall.steps import command_line, id_of, listed, new_operator, quick_play, tag_of
from tests.people.steps import play_out

FIVE = ("Ana", "Bo", "Cy", "Dev", "Eli")


@pytest.fixture(scope="module")
def operator(hall):
    return new_operator(hall)


def report(member, about, **more):
    return member.request("POST", "/reports", {"member": about, "complaint": "abuse", **more})


def reports_from(operator, code, query=""):
    reports = operator.request("GET", f"/api/hall/reports{query}").ok()["reports"]
    return [each for each in reports if each["room"] == code]


def sanction(operator, profile, kind, **more):
    path = f"/api/hall/sanctions/{id_of(profile)}"
    return operator.request("PUT", path, {"kind": kind, **more})


async def test_a_block_keeps_two_people_apart(hall, connect):
    ana, bo, _ = listed(hall)
    ana.request("POST", "/blocks", {"member": bo.id}).ok()
    ana.request("POST", "/blocks", {"member": bo.id}).ok()
    assert ana.request("GET", "/blocks").ok() == {"members": [bo.id]}
    assert bo.request("GET", "/blocks").ok() == {"members": []}
    assert bo.profile.request("GET", "/api/hall/me").ok()["blocked"] == []

    table = ana.profile.host()
    table.send("list", language="en")
    assert bo.profile.knock(table.code).refusal == (403, "table_closed")
    for language, pair in (("ko", (ana, bo)), ("ja", (bo, ana))):
        first = quick_play(pair[0].profile, language)
        await connect(first)
        assert quick_play(pair[1].profile, language).code != first.code

    [blocked] = ana.profile.request("GET", "/api/hall/me").ok()["blocked"]
    assert blocked == {"id": id_of(bo.profile), "name": "Bo"}
    assert ana.profile.me(path="/export").ok()["hall"]["blocked"] == [blocked]
    ana.profile.request("DELETE", f"/api/hall/blocks/{blocked['id']}").ok()
    bo.profile.join(table.code)


def test_a_report_keeps_its_lines_whatever_becomes_of_the_room(hall, operator):
    ana, bo, cy = listed(hall)
    for member, text in ((cy, "Unrelated"), (cy, "Hello"), (bo, "<b>Go away</b>"), (ana, "Rude")):
        member.send("chat", text=text)
    culprit = bo.id
    bo.send("leave")
    for _ in range(2):
        report(ana, culprit, note="Again and again").ok()
    report(cy, culprit).ok()
    ana.send("ban", member=culprit)
    ana.request("DELETE").ok()

    first, second = sorted(reports_from(operator, ana.code), key=lambda each: each["reporter"])
    assert (first["reporter"], first["note"], first["reporters"]) == ("Ana", "Again and again", 2)
    assert first["accused"] == {"id": id_of(bo.profile), "name": "Bo"}
    lines = [(line["name"], line["text"], line["is_theirs"]) for line in first["lines"]]
    assert lines == [("Cy", "Hello", False), ("Bo", "<b>Go away</b>", True), ("Ana", "Rude", False)]

    operator.request("DELETE", f"/api/hall/reports/{first['id']}").ok()
    assert reports_from(operator, ana.code) == [second]
    assert [each["id"] for each in reports_from(operator, ana.code, "?closed")] == [first["id"]]
    bo.profile.me("DELETE").ok()
    assert reports_from(operator, ana.code) == reports_from(operator, ana.code, "?closed") == []


async def test_only_an_operator_outside_the_game_sees_behind_an_alias(hall, operator, connect):
    playing = new_operator(hall)
    party = listed(hall, FIVE[:4])
    party.append(playing.join(party[0].code))
    await connect(*party)
    party[0].send("configure", anonymous=True)
    party.start()
    party[1].send("chat", text="Rude")
    line = party[4].room["chat"][-1]
    report(party[4], line["member"]).ok()

    [seen] = reports_from(operator, party[0].code)
    assert (seen["name"], seen["accused"]["name"]) == (line["name"], "Bo")
    assert seen["lines"][0]["is_theirs"]
    assert reports_from(playing, party[0].code) == []

    sanction(operator, party[1].profile, "ban").ok()
    room = party[0].room
    assert len(room["members"]) == 5
    assert [seat["name"] for seat in room["match"]["seats"] if seat["bot"]] == [line["name"]]
    del party[1]
    play_out(party)
    assert len(party[0].room["members"]) == 4
    assert len(reports_from(playing, party[0].code, "?closed")) == 1


def test_a_muted_player_plays_on_but_types_nothing_in_the_hall(hall, operator):
    party = listed(hall, FIVE)
    bo, code = party[1], party[0].code
    guest = bo.profile.join(code, name="Guest", token=bo.token)
    sanction(operator, bo.profile, "mute", days=1).ok()
    assert bo.profile.request("GET", "/api/hall/me").ok()["sanction"]["kind"] == "mute"
    for refused in (
        bo.attempt("chat", text="Hello"),
        guest.attempt("chat", text="Hello"),
        bo.attempt("rename", name="Rude"),
        bo.profile.me("PATCH", body={"name": "Rude"}),
    ):
        assert refused.refusal == (403, "hall_muted")
    bo.profile.host().send("chat", text="In a private room")
    party.start()
    bo.send("say", phrase="suspect", seats=[0])
    operator.request("DELETE", f"/api/hall/sanctions/{id_of(bo.profile)}").ok()
    bo.send("chat", text="Sorry")


async def test_a_ban_puts_a_player_out_of_the_hall_and_of_nothing_else(hall, operator, connect):
    party = listed(hall, FIVE).start()
    ana, bo = party[:2]
    private = bo.profile.host()
    bo.send("chat", text="Rude")
    [socket] = await connect(bo)
    sanction(operator, bo.profile, "ban").ok()
    assert await socket.closed() == 4001
    assert ana.room["match"]["seats"][1]["bot"]
    assert b"Rude" not in ana.request("GET").body
    for refused in (
        bo.profile.knock(ana.code),
        bo.profile.request("POST", "/api/hall/quick-play", {"language": "en"}),
        private.attempt("list", language="en"),
    ):
        assert refused.refusal == (403, "hall_banned")
    private.send("chat", text="Still here")


def test_the_command_line_does_all_that_the_page_does(database, tmp_path):
    with Server(database, "--hall", log=tmp_path / "log") as server:
        ana, bo, _ = listed(server)
        namesake = server.profile("Bo")
        bo.send("chat", text="Rude")
        report(ana, bo.id, note="See for yourself").ok()
        report(bo, ana.id).ok()

        status, printed = command_line(server, "reports")
        assert (status, printed.count("Report ")) == (0, 2)
        assert f"About: Bo {tag_of(bo.profile)}" in printed
        assert "  Note: See for yourself\n  > Bo: Rude\n" in printed
        assert command_line(server, "close", printed.split("Report ")[2][:12])[0] == 0

        status, printed = command_line(server, "mute", "Bo")
        assert status == 2
        assert tag_of(namesake) in printed
        assert command_line(server, "mute", "Nobody") == (
            2,
            "avalon: No profile is called Nobody.\n",
        )
        assert "muted for 2 days" in command_line(server, "mute", tag_of(bo.profile), "--days=2")[1]
        assert bo.attempt("chat", text="Hello").refusal == (403, "hall_muted")
        assert command_line(server, "reports")[1] == "Open reports: 0\n"
        assert command_line(server, "reports", "--closed")[1].count("Report ") == 2

        command_line(server, "ban", tag_of(bo.profile))
        eventually(lambda: len(ana.room["members"]) == 2)
        operator = new_operator(server)
        rows = [row.split() for row in command_line(server, "status")[1].splitlines()[1:]]
        assert [(row[0], row[2]) for row in rows] == [("Operator", "operator"), ("Bo", "banned")]
        command_line(server, "pardon", tag_of(bo.profile))
        bo.profile.join(ana.code)
        command_line(server, "dismiss", "Operator")
        assert operator.request("GET", "/api/hall/reports").refusal == (403, "operators_only")


async def test_mutes_end_and_reports_are_not_kept_for_ever(database):
    store = await open_store(database)
    moderation = ModerationStore(store)
    await ProfileStore(store).add("bo", "Bo", "recovery", now=0)
    await moderation.sanction("bo", "mute", now=10, until=20)
    assert [bool(await moderation.sanction_of("bo", now)) for now in (19, 20)] == [True, False]
    for report_id, made_at in (("old", 10), ("new", 30)):
        await moderation.add_report(report_id, made_at, "bo", None, b"{}")
    await moderation.expire(reported_before=20, now=40)
    assert [each.id for each in await moderation.reports(10)] == ["new"]
    await store.close()


def test_reports_are_rationed(tmp_path):
    with Server(tmp_path / "db", "--hall", limits=True) as server:
        ana, bo, cy = listed(server)
        statuses = [report(ana, bo.id, note=str(number)).status for number in range(11)]
        assert statuses == [200] * 10 + [429]
        report(cy, bo.id).ok()
