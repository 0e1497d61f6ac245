"""The arena with language models, against an endpoint that misbehaves."""

import asyncio
import json
import subprocess
import sys
from collections import Counter
from math import log

import pytest

from avalon import AvalonError
from avalon.bots import BOTS
from avalon.cli import main
from avalon.lab.arena import ModelSettings, RunStoppedError, arena
from avalon.records import read_games
from harness.mock_model import KEY
from harness.servers import eventually

RUN = {"games": 4, "seed": 1, "discussion": 1}
COMMAND = ["arena", "--bot", "model=mock", "--games", "4", "--seed", "1", "--discussion", "1"]


def lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def talk(record):
    return [event for event in record.game.view().history if event.type in ("said", "typed")]


def test_every_call_is_transcribed_and_counted(mock, tmp_path, capsys):
    mock.nonsense = 0.5
    records, transcripts = tmp_path / "games.jsonl", tmp_path / "calls.jsonl"
    files = ["--records", str(records), "--transcripts", str(transcripts)]
    assert main([*COMMAND, *files, "--model-options", '{"temperature": 0}', "--json"]) == 0
    usage, calls = json.loads(capsys.readouterr().out)["usage"], lines(transcripts)

    sent = sorted(json.dumps(request.body["messages"]) for request in mock.requests)
    assert sent == sorted(json.dumps(call["prompt"]) for call in calls)
    assert {(each.body["model"], each.body["temperature"]) for each in mock.requests} == {
        ("mock", 0)
    }
    assert usage["calls"] == len(calls)
    assert usage["prompt_tokens"] == sum(call["prompt_tokens"] for call in calls) > 0
    assert usage["invalid_replies"] == sum(bool(call["error"]) for call in calls)
    in_records = sum(len(record.origin.fallbacks) for record in read_games(records))
    assert usage["fallbacks"] == sum(call["fallback"] for call in calls) == in_records > 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["calls.jsonl", "games.jsonl"]


def test_in_a_discussion_all_speak_in_turn_and_notes_stay_with_their_seat(mock, tmp_path):
    files = {"records": tmp_path / "games", "transcripts": tmp_path / "calls"}
    arena("model=a", "model=b", games=1, seed=1, discussion=2, **files)
    [record] = read_games(files["records"])
    leader = record.game.deal.leader
    assert [line.seat for line in talk(record)[:10]] == [(leader + n) % 5 for n in range(10)]

    notes = {}
    for call in lines(files["transcripts"]):
        prompt = call["prompt"][1]["content"]
        shown = {seat for seat, note in notes.items() if f'"{note}"' in prompt}
        assert shown == notes.keys() & {call["seat"]}
        if call["kind"] == "speak":
            notes[call["seat"]] = json.loads(call["reply"].splitlines()[2])["notes"]


def test_throttling_stalls_and_drops_change_no_game(mock, tmp_path):
    calm = arena("model=mock", "logic", **RUN, records=tmp_path / "calm")
    faults = ["throttle", "stall", "drop", "crash"] * 2
    mock.script = lambda body: faults.pop() if faults else None
    rough = arena(
        "model=mock", "logic", **RUN, records=tmp_path / "rough", models=ModelSettings(timeout=3)
    )
    assert faults == []
    assert rough == calm
    assert lines(tmp_path / "rough") == lines(tmp_path / "calm")


def test_it_waits_as_long_as_retry_after_says(mock):
    mock.retry_after = 1.5
    mock.script = lambda body: None if mock.requests else "throttle"
    arena("model=mock", "logic", games=1, seed=1)
    assert mock.requests[1].at - mock.requests[0].at >= 1.5


def test_calls_are_in_flight_together_up_to_the_limit(mock):
    mock.delay = 0.05
    arena("model=mock", "model=mock", games=2, seed=1, concurrency=6)
    assert 2 < mock.most_in_flight <= 6


@pytest.mark.parametrize("cap", [{"max_calls": 30}, {"max_tokens": 30_000}])
def test_a_capped_run_resumes_and_pays_for_nothing_twice(cap, mock, tmp_path):
    whole = arena("model=mock", "logic", **RUN, records=tmp_path / "whole")
    mock.requests.clear()
    files = {"records": tmp_path / "games", "transcripts": tmp_path / "calls"}
    with pytest.raises(RunStoppedError, match="--resume") as stop:
        arena("model=mock", "logic", **RUN, **files, **cap, concurrency=2)
    assert stop.value.usage.calls == len(mock.requests) <= cap.get("max_calls", 35)

    assert arena("model=mock", "logic", **RUN | {"seed": None}, **files, resume=True) == whole
    assert len(mock.requests) == len(lines(files["transcripts"])) == whole.usage.calls
    assert lines(files["records"]) == lines(tmp_path / "whole")


def test_a_killed_run_resumes_and_repeats_only_the_call_in_flight(mock, tmp_path):
    whole = arena("model=mock", "logic", **RUN, records=tmp_path / "whole")
    mock.requests.clear()
    kill_at = whole.usage.calls * 2 // 3
    mock.script = lambda body: "stall" if len(mock.requests) == kill_at else None
    records = tmp_path / "games.gz"
    command = [*COMMAND, "--records", str(records), "--concurrency", "1"]
    with subprocess.Popen([sys.executable, "-m", "avalon", *command]) as process:
        try:
            eventually(lambda: len(mock.requests) > kill_at, patience=120)
            assert main([*command, "--resume"]) == 2
        finally:
            process.kill()
    assert KEY.encode() not in b"".join(path.read_bytes() for path in tmp_path.iterdir())

    assert arena("model=mock", "logic", **RUN, records=records, resume=True) == whole
    assert len(mock.replies) == whole.usage.calls


def test_a_run_is_resumed_only_with_its_own_settings(mock, tmp_path):
    records = tmp_path / "games"
    arena("model=mock", "logic", **RUN | {"games": 1}, records=records)
    before = records.read_bytes()
    warmer = ModelSettings(options={"temperature": 2})
    for change in ({"seed": 2}, {"discussion": 0}, {"models": warmer}):
        with pytest.raises(AvalonError, match="cannot be resumed"):
            arena("model=mock", "logic", **RUN | change, records=records, resume=True)
    assert records.read_bytes() == before
    assert arena("model=mock", "logic", **RUN, records=records, resume=True).games == 4
    assert records.read_bytes().startswith(before)


def test_a_cache_answers_a_second_run(mock, tmp_path):
    first, again = (arena("model=mock", "logic", **RUN, cache=tmp_path / "c") for _ in range(2))
    assert (again.usage.calls, again.usage.cached) == (0, len(mock.requests))
    assert again.endings == first.endings


@pytest.mark.parametrize("status", [400, 401, 404, 500])
def test_a_refusing_endpoint_stops_the_run_and_the_key_is_not_shown(status, mock, capsys):
    mock.script = lambda body: status
    assert main([*COMMAND, "--model-retries", "1", "--json"]) == 1
    out, err = capsys.readouterr()
    assert json.loads(out)["error"] == "model_failed"
    assert mock.requests[0].authorization == f"Bearer {KEY}"
    assert "Bearer [key]" in err
    assert KEY not in out + err


def test_there_is_no_default_endpoint(monkeypatch, tmp_path, capsys):
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    assert main([*COMMAND, "--records", str(tmp_path / "games")]) == 2
    assert "--model-url" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_a_hybrid_plays_as_the_expert_does_and_speaks_in_its_models_words(mock, tmp_path):
    arena("hybrid=mock", "logic", baseline="expert", games=1, seed=1, records=tmp_path / "games")
    hybrids, experts = read_games(tmp_path / "games")
    assert hybrids.to_json()["moves"] == experts.to_json()["moves"]
    meant = [(line.heard[0].phrase, line.heard[0].seats) for line in talk(hybrids)]
    assert meant == [(said.phrase, said.seats) for said in talk(experts)] != []
    assert all(line.text.startswith("I suspect Player") for line in talk(hybrids))


def test_the_preset_is_avalonbenchs_table_and_scores_beliefs(mock, tmp_path, capsys):
    records = tmp_path / "games"
    command = ["arena", "--bot", "model=mock", "--preset", "avalonbench", "--games", "1"]
    assert main([*command, "--seed", "1", "--records", str(records), "--json"]) == 0
    result, [record] = json.loads(capsys.readouterr().out), read_games(records)
    assert list(result["roles"]) == ["servant"]
    assert Counter(name[3:] for name in record.players) == {"naive": 4, "model=mock": 1}
    assert record.game.view().options.no_fifth_vote

    # The mock gives even chances, and to a servant Merlin is one of four.
    beliefs = result["beliefs"]["bot"]
    assert beliefs["probes"] == sum(each is not None for each in record.game.view().quests)
    assert beliefs["evil_log_loss"]["agent"] == pytest.approx(log(2), abs=1e-4)
    assert beliefs["merlin_log_loss"]["agent"] == pytest.approx(log(4), abs=1e-4)
    assert 0 < beliefs["evil_log_loss"]["logic"] < log(2)


def test_an_async_bot_remembers_within_a_game_and_is_probed():
    turns_at_first_sight = []

    async def bot(view, rng, memory):
        await asyncio.sleep(0)
        if not memory:
            turns_at_first_sight.append(view.turn)
        assert memory.setdefault("seat", view.seat) == view.seat
        return BOTS["logic"](view, rng)

    def sure_of_what_it_saw(view, rng):
        return [seat in view.sees.evil for seat in range(5)], [0.2] * 5

    bot.believe = sure_of_what_it_saw
    table = {"games": 6, "seed": 1, "role": "merlin"}
    result = arena(bot, "logic", **table, probes=True)
    assert result.endings == arena("logic", "logic", **table).endings
    assert len(turns_at_first_sight) == 6
    scores = result.beliefs["bot"]
    assert (scores.evil_log_loss.agent, scores.evil_log_loss.logic) == (0, 0)
    assert (scores.accuracy.agent, scores.merlin_log_loss) == (1, None)
