"""Bots at a real server. The people at the table play over HTTP, from a thread."""

import asyncio
import json
import signal
import subprocess
import sys
import threading
from asyncio import to_thread
from dataclasses import replace

import msgspec
import pytest

from avalon import AvalonError, Prompt
from avalon.bots.running import BotError
from avalon.cli import main
from avalon.client import join
from avalon.client.connection import Connection
from avalon.client.membership import read_invitation
from avalon.records import codec, read_game
from harness.servers import PATIENCE, Member, answer, eventually
from tests import own_bots
from tests.games import ROOT
from tests.tables import EVERY_OPTION, FIVE

ADD_ON_ROLES = "merlin cleric good_lancelot evil_lancelot trickster"


def link(member):
    return f"{member.server.url}/r/{member.code}"


def names(member):
    return [each["name"] for each in member.room["members"]]


async def until(check):
    return await to_thread(eventually, check)


@pytest.fixture
async def guest():
    """Starts a client, and waits until it is in the room."""
    tasks = []

    async def start(host, bot, **more):
        lines = []
        playing = join(link(host), bot, report=lines.append, **{"delay": 0, **more})
        tasks.append(asyncio.create_task(asyncio.wait_for(playing, 2 * PATIENCE)))
        await until(lambda: lines)
        return tasks[-1], lines

    yield start
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


def screen_with_bots(server, bots):
    host = server.host("", screen=True)
    for _ in range(bots):
        host.send("add_bot", bot="logic")
    return host


def first_move(game):
    fields = msgspec.to_builtins(codec.convert(game["prompt"], Prompt).moves()[0])
    return {name: value for name, value in fields.items() if name != "type"}


async def play_out(*people):
    def step():
        for person in people:
            if (game := person.game)["prompt"]:
                answer(person, game, first_move)
        return people[0].game["winner"]

    await until(step)


async def test_bots_play_game_after_game_beside_a_person(server, guest):
    ana = server.host("Ana")
    guests = [await guest(ana, "naive", games=2) for _ in range(4)]
    assert names(ana) == ["Ana", "naive", "naive 2", "naive 3", "naive 4"]
    games = []
    for roles, options in [(FIVE, {}), (ADD_ON_ROLES, EVERY_OPTION)]:
        ana.send("start", roles=roles.split(), options=options)
        await play_out(ana)
        record = server.request("GET", f"/api/reviews/{ana.room['review']}/record").ok()
        games.append(read_game(record).game)

    for seat, (task, lines) in enumerate(guests, start=1):
        for view, game in zip(await task, games, strict=True):
            # A room's turns count on from game to game.
            assert view == replace(game.view(seat), turn=view.turn)
        outcome = "won" if games[1].view(seat).side == games[1].outcome.winner else "lost"
        assert lines[-1].startswith(f"Game 2: {outcome} as ")
    assert names(ana) == ["Ana"]


async def test_a_bot_talks_before_each_move(server, guest):
    host = screen_with_bots(server, 4)
    task, _ = await guest(host, own_bots.chatty, games=1)
    host.send("start")
    await task
    record = server.request("GET", f"/api/reviews/{host.room['review']}/record").ok()
    own = [act.type == "said" for seat, act in read_game(record).game.played if seat == 4]
    assert own == [True, False] * (len(own) // 2) != []


async def test_one_of_our_bots_answers_a_question_as_a_guest(server, guest):
    ana = server.host("Ana")
    for _ in range(3):
        ana.send("add_bot", bot="logic")
    await guest(ana, "expert")
    ana.send("start")
    ana.send("say", phrase="why", seats=[4])

    def answers():
        said = [event for event in ana.game["history"] if event["type"] == "said"]
        return [event["seat"] for event in said if "reason" in event]

    assert await until(answers) == [4]


async def test_it_outlives_the_server_and_loses_no_move(own_server, guest):
    thinking, may_go_on = threading.Event(), threading.Event()
    asked = []

    def slow(view, chance):
        asked.append(view.prompt.id)
        thinking.set()
        assert may_go_on.wait(PATIENCE)
        return own_bots.agreeable(view, chance)

    host = screen_with_bots(own_server, 4)
    task, lines = await guest(host, slow, games=1)
    host.send("start")
    await until(thinking.is_set)
    own_server.kill()
    # The bot is still thinking, so this also shows that it does so off the event loop.
    await until(lambda: "out of reach" in lines[-1])
    may_go_on.set()
    await to_thread(own_server.start)

    [view] = await task
    assert view.winner == host.game["winner"]
    assert "Connected again." in lines
    assert len(asked) == len(set(asked))


async def test_it_takes_its_seat_back_from_a_stand_in(server, guest, monkeypatch):
    tokens = []
    monkeypatch.setattr("avalon.client.Connection", spying_on(tokens))
    party = server.party(["Ana", "Bo", "Cy", "Di"])
    await guest(party[0], "logic")
    party.start()
    as_guest = Member(server, party[0].code, tokens[0])
    as_guest.send("ask", motion="bot", seat=4)
    await until(lambda: party[0].room["chat"][-1].get("notice") == "player_back")
    assert party[0].room["match"]["seats"][4]["bot"] is None


def spying_on(tokens):
    def connection(membership, progress):
        tokens.append(membership.token)
        return Connection(membership, progress)

    return connection


async def test_a_move_that_comes_after_time_ran_out_is_dropped(server, guest):
    thinking, may_go_on = threading.Event(), threading.Event()

    def slow(view, chance):
        thinking.set()
        assert may_go_on.wait(PATIENCE)
        return own_bots.agreeable(view, chance)

    host = screen_with_bots(server, 4)
    host.send("configure", timers={"propose": 1, "vote": 1})
    task, _ = await guest(host, slow, games=1)
    host.send("start")
    await until(thinking.is_set)
    turn = host.game["turn"]
    await until(lambda: host.game["turn"] > turn)
    may_go_on.set()
    [view] = await task
    assert view.phase == "over"


async def test_it_waits_for_a_running_game_to_end_and_then_sits(server, guest):
    party = server.party().start()
    _, lines = await guest(party[0], "logic", name="늦은 봇")
    assert lines == [f"In room {party[0].code} as 늦은 봇, waiting for a seat."]
    await play_out(*party)
    await until(lambda: len(party[0].room["seating"]) == 6)


async def test_it_never_takes_the_seat_of_a_namesake_who_is_there(server, guest, monkeypatch):
    monkeypatch.setattr("avalon.client.membership._PATIENCE_SECONDS", 0)
    party = server.party(["Ana", "Bo", "Cy", "Di"])
    await guest(party[0], "logic")
    party.start()
    with pytest.raises(AvalonError, match="logic is still here"):
        await join(link(party[0]), "logic", name="logic")
    _, lines = await guest(party[0], "logic")
    await until(lambda: "as logic 2, waiting for a seat" in lines[-1])
    assert party[0].room["motion"] is None


async def test_it_follows_the_people_on_a_motion_and_hands_on_the_hosting(server, guest):
    ana = server.host("Ana")
    for _ in range(3):
        await guest(ana, "logic")
    bo = ana.invite("Bo")
    ana.send("start")
    bo.send("ask", motion="abandon")
    await until(lambda: ana.game is None)

    ana.send("leave")
    await until(lambda: (room := bo.room)["host"] == room["you"])


async def test_it_hands_the_hosting_back_to_someone_who_came_before_it(server, guest):
    ana = server.host("Ana")
    for _ in range(2):
        await guest(ana, "logic")
    you, first, _ = ana.room["seating"]
    ana.send("make_host", member=first)
    await until(lambda: ana.room["host"] == you)


async def test_two_bots_alone_do_not_swap_the_hosting_for_ever(server, guest):
    screen = screen_with_bots(server, 0)
    for _ in range(2):
        await guest(screen, "logic")
    screen.send("make_host", member=screen.room["seating"][0])

    def hosts():
        return [line["name"] for line in screen.room["chat"]]

    await until(lambda: len(hosts()) >= 4)
    await asyncio.sleep(0.2)
    assert hosts() == ["logic", "logic 2", "logic", "logic 2"]


async def test_a_host_who_only_watches_can_end_a_game_of_bots_but_not_take_a_seat(server, guest):
    ana = server.host("Ana")
    ana.send("sit", seated=False)
    for _ in range(2):
        await guest(ana, "logic", delay=PATIENCE)
    for _ in range(3):
        ana.send("add_bot", bot="logic")
    ana.send("start")

    ana.send("ask", motion="seat", seat=4)
    await asyncio.sleep(0.2)
    motion = ana.room["motion"]
    assert motion["yes"] == []
    ana.send("consent", motion=motion["id"], agree=False)

    ana.send("ask", motion="abandon")
    await until(lambda: ana.game is None)


@pytest.mark.parametrize(
    ("bot", "code"),
    [(lambda view, chance: 1 / 0, "bot_raised"), (own_bots.impostor, "wrong_phrase")],
)
async def test_a_faulty_bot_is_reported_and_the_table_plays_on(bot, code, server, guest):
    host = screen_with_bots(server, 4)
    task, _ = await guest(host, bot)
    host.send("start")
    with pytest.raises(BotError) as raised:
        await task
    assert (raised.value.code, raised.value.view.seat) == (code, 4)
    await until(lambda: host.game["winner"])


@pytest.mark.parametrize("deleted", [False, True])
async def test_it_ends_when_it_is_removed_or_the_room_deleted(deleted, server, guest):
    host = server.host()
    task, lines = await guest(host, "logic")
    if deleted:
        host.request("DELETE").ok()
    else:
        host.send("remove", member=host.room["seating"][1])
    assert await task == []
    assert "removed" in lines[-1]


async def test_a_refusal_to_let_it_in_is_the_servers_own(server):
    host = server.host("Ana")
    for url, name, code in [
        (link(host), "ana", "name_taken"),
        (f"{server.url}/r/CCCCCC", None, "no_such_room"),
    ]:
        with pytest.raises(AvalonError) as raised:
            await join(url, "logic", name=name)
        assert raised.value.code == code


@pytest.mark.parametrize(
    "typed",
    ["http://host:8000/r/CFHJKM", " host:8000/r/cfh-jkm/ ", "http://host:8000/tv/CFHJKM?lang=ko#x"],
)
def test_an_invitation_is_read_as_people_paste_it(typed):
    assert str(read_invitation(typed)) == "http://host:8000/api/rooms/CFHJKM"


@pytest.mark.parametrize(
    "typed", ["", "CFHJKM", "http://host", "http://host/r/AB", "ftp://host/r/CFHJKM", "http://[/r/"]
)
def test_anything_else_is_refused(typed):
    with pytest.raises(AvalonError, match="not a room's invitation link"):
        read_invitation(typed)


class TestCommand:
    def start(self, host, bot):
        command = [sys.executable, "-m", "avalon", "join", link(host), "--bot", bot, "--lang", "en"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        # A shell's background job ignores SIGINT, and so would its children.
        previous = signal.signal(signal.SIGINT, signal.default_int_handler)
        process = subprocess.Popen([*command, "--delay", "0"], cwd=ROOT, text=True, **pipes)
        signal.signal(signal.SIGINT, previous)
        assert process.stdout.readline().startswith("Seated in room")
        return process

    @pytest.mark.parametrize(("sent", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 0)])
    def test_told_to_stop_it_leaves_the_room(self, sent, status, server):
        host = server.host("Ana")
        process = self.start(host, "logic")
        process.send_signal(sent)
        assert process.communicate(timeout=PATIENCE) == ("", "")
        assert (process.returncode, names(host)) == (status, ["Ana"])

    def killed_in_mid_game(self, server):
        party = server.party(["Ana", "Bo", "Cy", "Di"])
        process = self.start(party[0], "logic")
        party.start()
        process.kill()
        process.communicate()
        return party

    async def test_killed_and_started_again_it_gets_its_seat_by_consent(self, server, guest):
        party = self.killed_in_mid_game(server)
        task, lines = await guest(party[0], "logic", games=1)
        motion = await until(lambda: party[0].room["motion"])
        await until(lambda: "waiting for a seat" in lines[-1])
        for person in party[:3]:
            assert party[0].room["match"]["seats"][4]["member"] != motion["by"]
            person.send("consent", motion=motion["id"], agree=True)
        assert names(party[0]) == ["Ana", "Bo", "Cy", "Di", "logic"]
        await play_out(*party)
        [view] = await task
        assert view.seat == 4

    @pytest.mark.parametrize("lapses", [False, True])
    async def test_without_consent_it_says_so_and_goes(self, lapses, server, guest):
        party = self.killed_in_mid_game(server)
        task, _ = await guest(party[0], "logic")
        motion = await until(lambda: party[0].room["motion"])
        if lapses:
            party[3].send("leave")
        else:
            for person in party[:2]:
                person.send("consent", motion=motion["id"], agree=False)
        with pytest.raises(AvalonError, match="did not give the seat back"):
            await task
        assert names(party[0]).count("logic") == 1

    def test_a_fault_is_printed_with_the_view(self, server):
        host = screen_with_bots(server, 4)
        process = self.start(host, "tests.own_bots:impostor")
        host.send("start")
        out, err = process.communicate(timeout=PATIENCE)
        assert process.returncode == 1
        assert "speaks only for its own seat" in err
        assert json.loads(out.splitlines()[-1])["seat"] == 4

    def test_a_server_that_is_down_is_named(self, own_server, capsys):
        host = own_server.host()
        own_server.kill()
        assert main(["join", link(host), "--bot", "logic"]) == 2
        assert f"{own_server.url} cannot be reached" in capsys.readouterr().err
