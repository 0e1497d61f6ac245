"""Table talk on a real server: typed lines, corrections, reasons, and bots that converse."""

import json

import pytest

from avalon.records import read_game
from harness.servers import answer, eventually, peaceful

SUSPECTS_DEV = [{"phrase": "suspect", "seats": [3], "role": None}]


def with_bots(server, **settings):
    host = server.host("Ana")
    for _ in range(4):
        host.send("add_bot")
    host.send("configure", **settings)
    host.send("start")
    return host


def said_by_bots(game):
    return [event for event in game["history"] if event["type"] == "said" and event["seat"]]


def play_until(host, is_reached):
    def step():
        game = host.game
        if is_reached(game):
            return game
        if game["prompt"]:
            answer(host, game, peaceful)
        return None

    return eventually(step)


@pytest.mark.parametrize("text", ["I don't trust Dev", "Dev 수상한데", "Devが怪しい"])
def test_a_typed_line_is_heard_by_everyone(server, text):
    party = server.party().start()
    party[1].send("chat", text=text)
    room = party[4].room
    line = room["chat"][-1]
    assert (line["text"], line["heard"]) == (text, SUSPECTS_DEV)
    typed = {"type": "typed", "seat": 1, "text": text, "heard": SUSPECTS_DEV}
    assert room["game"]["history"][line["at"]] == typed


def test_only_its_speaker_can_correct_a_line(server):
    party = server.party().start()
    party[1].send("chat", text="pizza?")
    line = party[0].room["chat"][-1]
    assert line["heard"] == []

    correction = {"at": line["at"], "heard": SUSPECTS_DEV}
    assert party[2].attempt("correct", **correction).refusal == (403, "not_your_line")
    assert party[1].attempt("correct", at=99).refusal == (409, "wrong_phrase")
    unseen = [{"phrase": "saw_evil", "seats": [3]}]
    assert party[1].attempt("correct", at=line["at"], heard=unseen).refusal[1] == "wrong_phrase"
    party[1].send("correct", **correction)
    room = party[0].room
    assert room["chat"][-1]["heard"] == room["game"]["history"][-1]["heard"] == SUSPECTS_DEV


def test_typed_words_are_in_the_groups_export_and_not_behind_the_public_link(server):
    party = server.party().start()
    party[1].send("chat", text="my phone number is secret")
    party[1].send("correct", at=party[1].room["chat"][-1]["at"], heard=SUSPECTS_DEV)
    party.play_until("over")

    exported = json.loads(party[0].request("GET", "/history.jsonl").body)
    [line] = exported["talk"]
    assert (line["after"], line["seat"], line["text"]) == (0, 1, "my phone number is secret")
    assert read_game(exported).game.outcome
    for path in ("", "/record"):
        public = server.request("GET", f"/api/reviews/{party[0].room['review']}{path}")
        assert b'"suspect"' in public.body
        assert b"phone number" not in public.body


@pytest.mark.parametrize("phase", ["vote", "over"])
def test_a_ban_takes_typed_words_out_of_the_game_and_the_export(server, phase):
    party = server.party().start()
    party[4].send("chat", text="something vile")
    party[3].send("chat", text="something kind")
    party.play_until(phase)
    party[0].send("ban", member=5)
    assert "vile" not in json.dumps(party[1].room)
    if phase != "over":
        party.play_until("assassinate")
        assassin = party[party[0].game["waiting"][0]]
        answer(assassin, assassin.game, peaceful)
    exported = party[0].request("GET", "/history.jsonl").body
    assert (b"vile" in exported, b"kind" in exported) == (False, True)


def test_a_reason_must_be_true_and_a_swap_keeps_its_order(server):
    party = server.party().start()
    party.play_until("quest")
    party.step()
    reason = {"kind": "on_successful_quest", "seat": 1, "quest": 1}
    assert reason in party[2].request("GET", "/reasons?about=1").ok()["reasons"]

    party[2].send("say", phrase="swap", seats=[4, 1], reason=reason)
    said = party[0].game["history"][-1]
    assert (said["seats"], said["reason"]) == ([4, 1], reason)
    untrue = reason | {"kind": "on_failed_quest"}
    assert party[2].attempt("say", phrase="suspect", seats=[1], reason=untrue).status == 409


def test_the_view_offers_a_report_only_to_whoever_made_the_check(server):
    party = server.party().start(options={"lady": True})
    party.play_until("examine")
    [holder] = party[0].game["waiting"]
    target = party[holder].game["prompt"]["targets"][0]
    assert "saw_good" not in party[holder].room["phrases"]
    party.step()
    offered = [member.room["phrases"].get("saw_good") for member in party]
    assert offered == [[target] if seat == holder else None for seat in range(5)]


@pytest.mark.parametrize("level", ["little", "full"])
def test_a_bot_answers_a_typed_question(server, level):
    host = with_bots(server, bot_talk=level)
    play_until(host, lambda game: game["phase"] == "vote")
    host.send("chat", text="Kay, who do you suspect?")
    at = next(line["at"] for line in host.room["chat"] if line.get("text"))
    assert eventually(lambda: host.game["history"][at + 1 :])[0]["seat"] == 3


def test_bots_vote_after_the_people(server):
    host = with_bots(server)
    play_until(host, lambda game: game["phase"] == "vote")
    for _ in range(3):
        # Each answer shows that the bots have had time to act.
        host.send("say", phrase="why", seats=[1])
        eventually(lambda: host.game["history"][-1]["seat"] != 0)
    assert host.game["waiting"] == [0, 1, 2, 3, 4]
    answer(host, host.game, peaceful)
    eventually(lambda: any(event["type"] == "votes_shown" for event in host.game["history"]))


def test_bots_talk_through_a_game_and_have_a_word_after_it(server):
    host = with_bots(server)
    assert len(said_by_bots(play_until(host, lambda game: game["winner"]))) >= 5
    words = eventually(lambda: [line for line in host.room["chat"] if "afterword" in line])
    assert len({word["name"] for word in words}) == len(words)
    assert "bot_failed" not in server.log.read_text()


def test_bots_can_be_told_to_keep_quiet(server):
    host = with_bots(server, bot_talk="off")
    host.send("say", phrase="why", seats=[1])
    assert said_by_bots(play_until(host, lambda game: game["winner"])) == []
