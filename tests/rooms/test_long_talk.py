"""However much is said in a game, what it stores is bounded and no command replays it."""

from random import Random

import pytest

from avalon.analysis import belief_timeline
from avalon.engine import Move
from avalon.records.moments import move_moments
from avalon.rooms import play, storage
from avalon.rooms.commands.talk import CORRECTABLE_FOR, MAX_TYPED_BYTES
from avalon.rooms.play import Act, Play, StoredPlay
from tests.rooms.evening import Evening
from tests.tables import random_add_on_game, random_move


def test_a_seats_typed_words_fill_only_so_much_of_a_game_and_the_rest_is_still_read():
    evening = Evening().start()
    line = "😀" * 500
    for _ in range(20):
        evening.send(1, "chat", text=line)
    evening.send(2, "chat", text="Another seat has its own allowance")
    assert len(evening.room.chat) == 21
    stored = storage.encode_finished_game(evening.play_until("over").room)
    texts = storage.decode_finished_game(stored).texts
    assert texts[:-1] == (line,) * (MAX_TYPED_BYTES // len(line.encode()))
    assert texts[-1].startswith("Another seat")


def test_only_a_recent_line_can_be_corrected():
    evening = Evening().start().send(1, "chat", text="pizza?")
    at = evening.room.chat[-1].at
    for _ in range(CORRECTABLE_FOR):
        evening.send(2, "say", phrase="unsure")
    evening.send(1, "correct", at=at, heard=[{"phrase": "i_am_good"}])
    evening.send(2, "say", phrase="unsure")
    assert evening.refusal(1, "correct", at=at) == "too_late"


def test_taking_back_a_vote_and_banning_a_player_replay_nothing(monkeypatch):
    evening = Evening().start().play_until("vote").send(2, "chat", text="rude")
    turn = evening.game()["turn"]
    evening.send(1, "vote", prompt=turn, approve=True)
    for replaying in ("start", "apply", "amend"):
        monkeypatch.delattr(play, replaying)
    evening.send(1, "retract", prompt=turn).send(1, "ban", member=2)
    assert evening.game()["prompt"]["id"] == turn
    assert evening.game()["history"][-1]["text"] == ""


@pytest.mark.parametrize("seed", range(12))
def test_a_vote_that_is_taken_back_leaves_the_game_as_if_it_was_never_given(seed):
    rng = Random(seed)
    game = random_add_on_game(rng)
    now = Play.restore(StoredPlay("id", game.deal, game.view().options, after_turn=0))
    taken_back = 0
    while not now.state.board.winner:
        board = now.state.board
        seat = rng.choice([each for each in board.waiting if now.state.hands[each].prompt])
        now = now.after(Act(seat, random_move(now.state.view(seat), rng)))
        if board.phase == "vote" and now.state.answers and rng.random() < 0.2:
            now = now.without_last_move(rng.choice(now.state.answers)[0])
            assert now.state == Play.restore(now.stored()).state
            taken_back += 1
    assert taken_back


def talkative_game():
    evening = Evening().start()
    while evening.room.running:
        for speaker in (1, 2):
            evening.send(speaker, "say", phrase="suspect", seats=[evening.rng.randint(2, 4)])
        evening.step()
    return evening.room.play


def test_the_moments_of_moves_count_the_lines_between_them():
    played = talkative_game()
    acts = [(act.seat, act.made) for act in played.acts]
    moments = move_moments(played.dealt.deal, played.dealt.options, acts)
    first_event_after = {"propose": "team_proposed", "vote": "votes_shown"}
    history = played.state.board.history
    own_moves = [made for seat, made in acts if seat == 0 and isinstance(made, Move)]
    for move, moment in zip(own_moves, moments[0], strict=True):
        if move.type in first_event_after:
            assert history[moment - 1].type == first_event_after[move.type]


def test_a_review_weighs_late_lines_together_and_loses_none(monkeypatch):
    view = talkative_game().state.view(None)
    singly = belief_timeline.belief_timeline(view).evil
    monkeypatch.setattr(belief_timeline, "MOST_LINES_WEIGHED_SINGLY", 2)
    together = belief_timeline.belief_timeline(view).evil
    lines = [at + 1 for at, event in enumerate(view.history) if event.type == "said"]
    assert together != singly
    for moment, belief in enumerate(together):
        assert belief == (together[moment - 1] if moment in lines[2:] else singly[moment])
